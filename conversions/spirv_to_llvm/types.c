// What SPIR-V's types become as values. Memory may hold them otherwise: see layout.c.
#include "formula.h"

static weir_status convert_part(weir_type_query *query, const weir_type *type,
                                const weir_type **converted) {
  weir_types types;
  if (weir_type_query_nested(query, type, &types) != WEIR_OK) return WEIR_FAILED;
  if (types.count != 1 || !weir_llvm_is_value_type(types.at[0]))
    return weir_type_refuse(query, "%s cannot be part of an LLVM aggregate", weir_type_text(type));
  *converted = types.at[0];
  return WEIR_OK;
}

static weir_status convert_pointer(weir_type_query *query, const weir_type *type) {
  if (!weir_spirv_is_pointer(type)) return WEIR_NO_MATCH;
  return weir_type_becomes(query, weir_llvm_ptr_type(weir_type_context(type)));
}

static weir_status convert_array(weir_type_query *query, const weir_type *type) {
  size_t length = weir_spirv_element_count(type);
  if (length == 0 && !weir_type_is(type, &weir_spirv_runtime_array_type_def))
    return weir_type_refuse(query, "its length is a specialization constant");
  const weir_type *element = NULL;
  if (convert_part(query, weir_spirv_element_type(type, 0), &element) != WEIR_OK)
    return WEIR_FAILED;
  return weir_type_becomes(query, weir_llvm_array_type(element, length));
}

/// As in MLIR, a struct with no offsets is packed.
static weir_status convert_struct(weir_type_query *query, const weir_type *type) {
  weir_types members = weir_spirv_struct_member_types(type);
  const weir_type **converted =
      WEIR_NEW(weir_type_query_arena(query), const weir_type *, members.count);
  for (size_t i = 0; i < members.count; i++)
    if (convert_part(query, members.at[i], &converted[i]) != WEIR_OK) return WEIR_FAILED;
  bool packed = !members.count || weir_spirv_struct_member(type, 0).offset == WEIR_SPIRV_NO_OFFSET;
  weir_types list = {converted, members.count};
  return weir_type_becomes(query, weir_llvm_struct_type(weir_type_context(type), list, packed));
}

static weir_status refuse_opaque(weir_type_query *query, const weir_type *type) {
  (void)type;
  return weir_type_refuse(query, "it is opaque, and LLVM has nothing like it");
}

const weir_type_converter weir_spirv_to_llvm_type_converter = {
    .rules =
        WEIR_TYPE_RULES({.convert = convert_pointer},
                        {.root = &weir_spirv_array_type_def, .convert = convert_array},
                        {.root = &weir_spirv_runtime_array_type_def, .convert = convert_array},
                        {.root = &weir_spirv_matrix_type_def, .convert = convert_array},
                        {.root = &weir_spirv_struct_type_def, .convert = convert_struct},
                        {.root = &weir_spirv_image_type_def, .convert = refuse_opaque},
                        {.root = &weir_spirv_sampled_image_type_def, .convert = refuse_opaque},
                        {.root = &weir_spirv_cooperative_matrix_type_def, .convert = refuse_opaque},
                        {.root = &weir_spirv_instruction_type_def, .convert = refuse_opaque}),
    .fallback = &weir_llvm_type_converter,
};
