// The vload and vstore functions of OpenCL.std. They become SPIR-V accesses to each component, so
// they suit any lowering of memory.
#include "formula.h"

/// With PADDED, three components take the room of four.
enum { TIGHT, PADDED };

static weir_status check_pointer(weir_builder *b, const weir_value *pointer,
                                 const weir_type *data) {
  const weir_type *stored = weir_spirv_pointee(type_of(pointer)),
                  *element = weir_element_type(data);
  if (stored == element || (stored && weir_is_float(stored) && weir_is_float(element)))
    return WEIR_OK;
  return weir_no_match(b, "%s cannot be kept at a %s", weir_type_text(data),
                       weir_type_text(type_of(pointer)));
}

static weir_value *first_component(weir_builder *b, const weir_match *m, size_t offset_operand,
                                   const weir_type *data) {
  weir_value *offset = weir_op_operand(m->op, offset_operand);
  size_t count = weir_element_count(data);
  int64_t stride = m->pattern->arg == PADDED && count == 3 ? 4 : (int64_t)count;
  weir_value *index =
      weir_spirv_imul(b, offset, weir_spirv_constant_int(b, type_of(offset), stride));
  return weir_spirv_ptr_access_chain(b, weir_op_operand(m->op, offset_operand + 1), index,
                                     WEIR_NO_VALUES);
}

static weir_value *component_at(weir_builder *b, weir_value *first, size_t index) {
  if (!index) return first;
  weir_value *step = weir_spirv_constant_int(b, weir_integer_type(b->context, 32), (int64_t)index);
  return weir_spirv_ptr_access_chain(b, first, step, WEIR_NO_VALUES);
}

static weir_status lower_load(weir_builder *b, const weir_match *m) {
  const weir_type *type = type_of(weir_op_result(m->op, 0)), *element = weir_element_type(type);
  if (check_pointer(b, weir_op_operand(m->op, 1), type)) return WEIR_NO_MATCH;
  size_t count = weir_element_count(type);
  weir_value **components = WEIR_NEW(weir_match_arena(m), weir_value *, count);
  weir_value *first = first_component(b, m, 0, type);
  for (size_t i = 0; i < count; i++) {
    weir_value *stored = weir_spirv_load(b, component_at(b, first, i));
    components[i] = type_of(stored) == element ? stored : weir_spirv_fconvert(b, element, stored);
  }
  if (!weir_is_vector(type)) return weir_replace(b, m->op, components[0]);
  return weir_replace(b, m->op,
                      weir_spirv_composite_construct(b, type, (weir_values){components, count}));
}

static weir_value *as_stored(weir_builder *b, const weir_match *m, weir_value *data) {
  const weir_type *stored = weir_spirv_pointee(type_of(weir_op_operand(m->op, 2)));
  if (weir_element_type(type_of(data)) == stored) return data;
  data = weir_spirv_fconvert(b, weir_with_element_type(type_of(data), stored), data);
  const weir_attr *mode = weir_op_attr(m->op, "mode");
  if (mode && b->status == WEIR_OK)
    weir_spirv_decorate(weir_value_op(data), weir_spirv_decoration_with_word(
                                                 b->context, WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE,
                                                 (uint32_t)weir_attr_int(mode)));
  return data;
}

static weir_status lower_store(weir_builder *b, const weir_match *m) {
  const weir_type *type = type_of(weir_op_operand(m->op, 0));
  if (check_pointer(b, weir_op_operand(m->op, 2), type)) return WEIR_NO_MATCH;
  weir_value *data = as_stored(b, m, weir_op_operand(m->op, 0));
  weir_value *first = first_component(b, m, 1, type);
  for (size_t i = 0; i < weir_element_count(type); i++) {
    const weir_attr *place = weir_spirv_words_attr(b->context, WEIR_INTS((int64_t)i));
    weir_value *component =
        weir_is_vector(type) ? weir_spirv_composite_extract(b, data, place) : data;
    weir_spirv_store(b, component_at(b, first, i), component);
  }
  return weir_erase(b, m->op);
}

// clang-format off
const weir_patterns weir_opencl_memory_to_llvm = WEIR_PATTERNS(
    REWRITE(cl_vloadn, lower_load),               REWRITE(cl_vstoren, lower_store),
    REWRITE(cl_vload_half, lower_load),           REWRITE(cl_vstore_half, lower_store),
    REWRITE(cl_vload_halfn, lower_load),          REWRITE(cl_vstore_halfn, lower_store),
    REWRITE(cl_vloada_halfn, lower_load, PADDED), REWRITE(cl_vstorea_halfn, lower_store, PADDED),
    REWRITE(cl_vstore_half_r, lower_store),       REWRITE(cl_vstore_halfn_r, lower_store),
    REWRITE(cl_vstorea_halfn_r, lower_store, PADDED),
    REWRITE(cl_prefetch, weir_drop_op));
// clang-format on
