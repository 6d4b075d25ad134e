// Reads the constants that are plain values. One that is decorated, or made of symbols, is a
// symbol.
#include "reader.h"

const weir_attr *weir_read_scalar(reader *r, cursor *c, const weir_type *type) {
  if (c->opcode == OP(CONSTANT) || c->opcode == OP(SPEC_CONSTANT))
    return weir_bits_attr(type, WEIR_INTS(weir_read_number(r, c, type)));
  if (!weir_is_bool(type))
    weir_reader_refuse(r, c, "needs a boolean type, not %s", weir_type_text(type));
  return weir_bool_attr(r->ctx,
                        c->opcode == OP(CONSTANT_TRUE) || c->opcode == OP(SPEC_CONSTANT_TRUE));
}

/// NULL if it is a symbol.
static const weir_attr *read_constituent(reader *r, cursor *c, const weir_type *type, size_t index,
                                         global *whole) {
  uint32_t id = read_id(r, c);
  const weir_attr *part = weir_reader_operand_attr(r, c, id);
  if (weir_attr_is(part, &weir_symbol_attr_def)) return NULL;
  const weir_type *expected = weir_spirv_element_type(type, index);
  if (expected && weir_spirv_typed_type(part) != expected)
    weir_reader_refuse(r, c, "needs a constant of type %s for constituent %zu",
                       weir_type_text(expected), index);
  if (!weir_spirv_typed_value(part))
    weir_reader_refuse(r, c, "takes %s, which is no constant", weir_reader_id_text(r, id));
  weir_reader_add_part(r, c, whole, global_of(r, c, id));
  return weir_spirv_typed_value(part);
}

/// NULL if one of them is null or undefined.
static const weir_attr *dense_vector(reader *r, const weir_type *type, weir_attrs parts) {
  int64_t *bits = WEIR_NEW(r->arena, int64_t, parts.count);
  for (size_t i = 0; i < parts.count; i++) {
    if (!weir_attr_type(parts.at[i])) return NULL;
    bits[i] = weir_attr_int(parts.at[i]);
  }
  return weir_bits_attr(type, (weir_ints){bits, parts.count});
}

static const weir_attr *read_composite(reader *r, cursor *c, const weir_type *type, global *whole) {
  size_t count = c->end - c->at, expected = weir_spirv_element_count(type);
  if (expected && count != expected)
    weir_reader_refuse(r, c, "has %zu constituents, but its type has %zu", count, expected);
  const weir_attr **parts = WEIR_NEW(r->arena, const weir_attr *, count);
  for (size_t i = 0; i < count; i++) {
    parts[i] = read_constituent(r, c, type, i, whole);
    if (!parts[i]) return NULL;
  }
  const weir_attr *dense =
      weir_is_vector(type) ? dense_vector(r, type, (weir_attrs){parts, count}) : NULL;
  return dense ? dense : weir_array_attr(r->ctx, (weir_attrs){parts, count});
}

static bool is_plain_constant(uint32_t opcode) {
  return opcode == OP(CONSTANT) || opcode == OP(CONSTANT_TRUE) || opcode == OP(CONSTANT_FALSE) ||
         opcode == OP(CONSTANT_COMPOSITE) || opcode == OP(CONSTANT_NULL) || opcode == OP(UNDEF) ||
         opcode == OP(CONSTANT_COMPOSITE_REPLICATE_EXT);
}

static const weir_attr *read_value(reader *r, cursor *c, const weir_type *type, global *whole) {
  if (c->opcode == OP(CONSTANT_NULL)) return weir_spirv_null_attr(r->ctx);
  if (c->opcode == OP(UNDEF)) return weir_spirv_undef_attr(r->ctx);
  if (c->opcode == OP(CONSTANT_COMPOSITE)) return read_composite(r, c, type, whole);
  if (c->opcode != OP(CONSTANT_COMPOSITE_REPLICATE_EXT)) return weir_read_scalar(r, c, type);
  const weir_attr *element = read_constituent(r, c, type, 0, whole);
  return element ? weir_spirv_replicate_attr(element) : NULL;
}

static bool is_decorated(reader *r, uint32_t id) {
  for (const annotation *entry = annotations_of(r, id); entry; entry = entry->next)
    if ((r->words[entry->instruction] & OPCODE_MASK) != OP(NAME)) return true;
  return false;
}

void weir_read_constant(reader *r, cursor *c, global *constant) {
  if (!is_plain_constant(c->opcode)) return;
  const weir_type *type = weir_reader_value_type(r, c, c->type_id);
  constant->constant = read_value(r, c, type, constant);
  if (!constant->constant) return;
  expect_end(r, c);
  if (!is_decorated(r, c->result_id))
    constant->operand = weir_spirv_typed_attr(constant->constant, type);
}
