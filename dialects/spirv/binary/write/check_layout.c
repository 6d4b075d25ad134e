// Checks that a shader's buffer is laid out explicitly. Which offsets are allowed is for the
// client API to say.
#include "writer.h"

/// Newer extensions give offsets and strides by id.
static bool is_laid_out_by_id(weir_attrs decorations) {
  for (size_t i = 0; i < decorations.count; i++) {
    weir_attrs parameters = weir_spirv_decoration_parameters(decorations.at[i]);
    if (parameters.count && weir_operand_is_id(parameters.at[0])) return true;
  }
  return false;
}

static bool is_array(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_runtime_array_type_def);
}

static _Noreturn void refuse_member(writer *w, const weir_type *owner, size_t index,
                                    const char *lacking) {
  weir_writer_fail(w, "is a buffer, so it needs an explicit layout, but member %zu of %s has no %s",
                   index, weir_type_text(owner), lacking);
}

static void check_member(writer *w, const weir_type *owner, size_t index) {
  weir_spirv_member member = weir_spirv_struct_member(owner, index);
  if (member.offset == WEIR_SPIRV_NO_OFFSET && !is_laid_out_by_id(member.decorations))
    refuse_member(w, owner, index, "Offset");
  const weir_type *type = member.type;
  for (; is_array(type); type = weir_spirv_element_type(type, 0))
    if (!weir_spirv_type_stride(type) && !is_laid_out_by_id(weir_spirv_type_decorations(type)))
      refuse_member(w, owner, index, "ArrayStride");
  if (weir_type_is(type, &weir_spirv_matrix_type_def) &&
      !weir_spirv_find_decoration(member.decorations, WEIR_SPIRV_DECORATION_MATRIX_STRIDE))
    refuse_member(w, owner, index, "MatrixStride");
  if (weir_type_is(type, &weir_spirv_struct_type_def)) weir_require_layout(w, type);
}

void weir_require_layout(writer *w, const weir_type *block) {
  if (!weir_writer_has_capability(w, WEIR_SPIRV_CAPABILITY_SHADER) ||
      weir_map_get(&w->laid_out, WEIR_KEY(block)))
    return;
  weir_map_put(w->arena, &w->laid_out, WEIR_KEY(block), w);
  weir_writer_descend(w);
  for (size_t i = 0; i < weir_spirv_element_count(block); i++) check_member(w, block, i);
  ascend(w);
}
