// Writes plain constants, each once and after its constituents.
#include "writer.h"

enum { CONSTITUENT_LIMIT = INSTRUCTION_LIMIT - 3, LONG_CONSTITUENT_LIMIT = 1 << 22 };

static size_t begin_constant(writer *w, uint32_t opcode, uint32_t id, const weir_type *type) {
  size_t start = weir_writer_begin(w, opcode);
  put(w, weir_writer_type_id(w, type));
  put(w, id);
  return start;
}

size_t weir_begin_scalar(writer *w, bool is_specializable, uint32_t id, const weir_attr *value,
                         const weir_type *type) {
  static const uint32_t opcodes[2][3] = {
      {OP(CONSTANT_FALSE), OP(CONSTANT_TRUE), OP(CONSTANT)},
      {OP(SPEC_CONSTANT_FALSE), OP(SPEC_CONSTANT_TRUE), OP(SPEC_CONSTANT)}};
  int form = weir_is_bool(type) ? weir_attr_int(value) != 0 : 2;
  size_t start = begin_constant(w, opcodes[is_specializable][form], id, type);
  if (!weir_is_bool(type)) weir_put_number(w, type, weir_attr_int(value));
  return start;
}

static size_t begin_replicate(writer *w, uint32_t id, const weir_attr *value,
                              const weir_type *type) {
  const weir_attr *element = weir_attr_params(value)->attrs.at[0];
  const weir_type *element_type = weir_spirv_element_type(type, 0);
  // MLIR lets one value fill a composite of composites.
  if (weir_attr_type(element) && weir_attr_type(element) != element_type &&
      !weir_type_is(weir_attr_type(element), &weir_tensor_type_def) &&
      weir_spirv_is_composite(element_type))
    element = value;
  size_t start = begin_constant(w, OP(CONSTANT_COMPOSITE_REPLICATE_EXT), id, type);
  put(w, weir_writer_constant_id(w, element, element_type));
  return start;
}

static size_t begin_composite(writer *w, uint32_t id, const weir_attr *value,
                              const weir_type *type) {
  bool is_list = weir_attr_is(value, &weir_array_attr_def);
  weir_attrs listed = is_list ? weir_attr_elements(value) : (weir_attrs){0};
  size_t count = is_list ? listed.count : WEIR_MAX(weir_spirv_element_count(type), 1);
  bool may_continue = weir_writer_has_capability(w, WEIR_SPIRV_CAPABILITY_LONG_COMPOSITES_INTEL);
  int limit = may_continue ? LONG_CONSTITUENT_LIMIT : CONSTITUENT_LIMIT;
  if (count > (size_t)limit)
    weir_writer_fail(w, "has a constant of %zu constituents, past %s limit of %d", count,
                     may_continue ? "Weir's" : "SPIR-V's", limit);
  size_t start = begin_constant(w, OP(CONSTANT_COMPOSITE), id, type);
  for (size_t i = 0; i < count; i++) {
    const weir_attr *element = is_list ? listed.at[i] : weir_spirv_constant_element(value, type, i);
    put(w, weir_writer_constant_id(w, element, weir_spirv_element_type(type, i)));
  }
  return start;
}

static size_t begin_value(writer *w, uint32_t id, const weir_attr *value, const weir_type *type) {
  if (weir_attr_is(value, &weir_spirv_null_attr_def))
    return begin_constant(w, OP(CONSTANT_NULL), id, type);
  if (weir_attr_is(value, &weir_spirv_undef_attr_def))
    return begin_constant(w, OP(UNDEF), id, type);
  if (weir_is_integer(type) || weir_is_float(type))
    return weir_begin_scalar(w, false, id, value, type);
  if (weir_attr_is(value, &weir_spirv_replicate_attr_def))
    return begin_replicate(w, id, value, type);
  return begin_composite(w, id, value, type);
}

void weir_write_distinct_constant(writer *w, uint32_t id, const weir_attr *value,
                                  const weir_type *type) {
  weir_writer_finish(w, begin_value(w, id, value, type), GLOBALS);
}

uint32_t weir_writer_constant_id(writer *w, const weir_attr *value, const weir_type *type) {
  if (!value || !type) weir_writer_fail(w, "has a constant that does not fit its type");
  uint64_t key = constant_key(value, type);
  const uint32_t *known = weir_map_get(&w->constant_ids, key);
  if (known) return *known;
  weir_writer_descend(w);
  uint32_t id = new_id(w);
  weir_write_distinct_constant(w, id, value, type);
  ascend(w);
  weir_map_put(w->arena, &w->constant_ids, key, weir_arena_copy(w->arena, &id, 1, sizeof id));
  return id;
}
