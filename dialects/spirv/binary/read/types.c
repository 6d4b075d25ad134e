// Reads type declarations. Arrays and structs that repeat another stay distinct from it, as in
// SPIR-V, where OpCopyLogical can tell them apart. Repeated pointers become one.
#include "reader.h"

static const weir_type *read_part(reader *r, cursor *c, global *whole) {
  uint32_t id = read_id(r, c);
  const weir_type *type = weir_reader_value_type(r, c, id);
  weir_reader_add_part(r, c, whole, global_of(r, c, id));
  return type;
}

/// How often `key` has been seen before.
static uint32_t *distinct_counter(reader *r, const void *key) {
  void **slot = weir_map_slot(r->arena, &r->next_distinct, WEIR_KEY(key));
  if (!*slot) *slot = WEIR_NEW(r->arena, uint32_t, 1);
  return *slot;
}

/// Removes a decoration that the type keeps as a number, and returns that.
static int64_t take_number(reader *r, const cursor *c, notes *from, weir_spirv_decoration kind,
                           int64_t absent) {
  int64_t number = absent;
  size_t kept = 0;
  for (size_t i = 0; i < from->decorations.count; i++) {
    const weir_attr *decoration = from->decorations.at[i];
    weir_spirv_decoration found = weir_spirv_decoration_kind(decoration);
    int64_t word = found == kind ? weir_spirv_decoration_word(decoration, absent) : absent;
    if (word == absent) from->decorations.at[kept++] = decoration;
    else if (number == absent) number = word;
    else
      weir_reader_refuse(r, c, "has two different %s decorations",
                         weir_enum_name(&weir_spirv_decoration_attr_def, kind));
  }
  from->decorations.count = kept;
  return number;
}

/// Without names, since only a struct keeps its own.
static notes read_type_notes(reader *r, const cursor *c) {
  notes found = weir_read_notes(r, c->result_id);
  size_t kept = 0;
  for (size_t i = 0; i < found.decorations.count; i++)
    if (weir_spirv_decoration_kind(found.decorations.at[i]) != WEIR_SPIRV_DECORATION_NAME)
      found.decorations.at[kept++] = found.decorations.at[i];
  found.decorations.count = kept;
  return found;
}

static const weir_type *decorated_type(reader *r, const cursor *c, weir_spirv_type_spec spec) {
  notes found = read_type_notes(r, c);
  if (spec.def != &weir_spirv_matrix_type_def)
    spec.stride = (uint32_t)take_number(r, c, &found, WEIR_SPIRV_DECORATION_ARRAY_STRIDE, 0);
  spec.decorations = WEIR_AS(weir_attrs, found.decorations);
  const weir_type *type = weir_spirv_type_from_spec(&spec);
  if (spec.def == &weir_spirv_pointer_type_def || spec.def == &weir_spirv_matrix_type_def)
    return type;
  spec.distinct = (*distinct_counter(r, type))++;
  return spec.distinct ? weir_spirv_type_from_spec(&spec) : type;
}

// ---- Builtin types

static const weir_type *read_integer(reader *r, cursor *c) {
  uint32_t width = read_word(r, c), signedness = read_word(r, c);
  if (width < 2 || width > 64 || signedness > 1)
    weir_reader_refuse(r, c, "needs a width from 2 to 64 and a signedness of 0 or 1");
  return weir_integer_type_with_sign(r->ctx, width, signedness ? WEIR_SIGNED : WEIR_SIGNLESS);
}

static const weir_type *read_float(reader *r, cursor *c) {
  float_encoding type = {.width = read_word(r, c)};
  type.is_ieee = !has_more(c);
  if (!type.is_ieee) type.encoding = read_word(r, c);
  if (weir_spirv_decode_float(&type)) return weir_float_type(r->ctx, type.format);
  if (type.is_ieee) weir_reader_refuse(r, c, "has the unsupported width %u", type.width);
  weir_reader_refuse(r, c, "has the unknown encoding %u of %u bits; " NEWER_HEADERS_HINT,
                     type.encoding, type.width);
}

/// NULL, with nothing read, if it is no builtin vector.
static const weir_type *read_vector(reader *r, cursor *c, global *whole) {
  cursor ahead = *c;
  const weir_type *component = weir_reader_value_type(r, c, read_id(r, &ahead));
  if (!weir_spirv_is_plain_vector(component, read_word(r, &ahead))) return NULL;
  read_part(r, c, whole);
  return weir_vector_type(component, read_word(r, c));
}

static const weir_type *read_function_type(reader *r, cursor *c, global *whole) {
  cursor ahead = *c;
  bool is_void = defining_opcode(r, read_id(r, &ahead)) == OP(TYPE_VOID);
  const weir_type *result = is_void ? NULL : read_part(r, c, whole);
  c->at = ahead.at;
  weir_type_vector inputs = {0};
  while (has_more(c)) weir_push(r->arena, &inputs, read_part(r, c, whole));
  return weir_function_type(r->ctx, WEIR_AS(weir_types, inputs), (weir_types){&result, !is_void});
}

static const weir_type *read_builtin_type(reader *r, cursor *c, global *whole) {
  switch (c->opcode) {
  case OP(TYPE_VOID): return weir_none_type(r->ctx);
  case OP(TYPE_BOOL): return weir_integer_type(r->ctx, 1);
  case OP(TYPE_INT): return read_integer(r, c);
  case OP(TYPE_FLOAT): return read_float(r, c);
  case OP(TYPE_VECTOR): return read_vector(r, c, whole);
  case OP(TYPE_FUNCTION): return read_function_type(r, c, whole);
  default: return NULL;
  }
}

// ---- Structs

/// A struct that is known by its name alone, so that pointers to it can be made ahead of its body.
static const weir_type *declare_struct(reader *r, uint32_t id) {
  weir_string name = weir_read_name(r, id);
  uint32_t *distinct = distinct_counter(r, weir_string_attr(r->ctx, name));
  if (!name.count && !*distinct) ++*distinct;
  for (;;) {
    const weir_type *type = weir_spirv_identified_struct_type(r->ctx, name, (*distinct)++);
    if (!weir_type_body(type)) return type;
  }
}

static const weir_type *identify_struct(reader *r, weir_string name,
                                        const weir_spirv_struct_body *body) {
  if (!name.count) {
    const weir_type *literal = weir_spirv_struct_type(r->ctx, body);
    if ((*distinct_counter(r, literal))++ == 0) return literal;
  }
  uint32_t *distinct = distinct_counter(r, weir_string_attr(r->ctx, name));
  const weir_type *type =
      weir_spirv_named_struct_type(r->ctx, name, WEIR_MAX(*distinct, !name.count), body);
  *distinct = weir_spirv_struct_distinct(type) + 1;
  return type;
}

static const weir_type *read_struct(reader *r, cursor *c, global *whole) {
  size_t count = c->end - c->at;
  weir_spirv_member *members = WEIR_NEW(r->arena, weir_spirv_member, count);
  notes *member_notes = weir_read_member_notes(r, c->result_id, count);
  for (size_t i = 0; i < count; i++) {
    members[i].type = read_part(r, c, whole);
    members[i].offset =
        take_number(r, c, &member_notes[i], WEIR_SPIRV_DECORATION_OFFSET, WEIR_SPIRV_NO_OFFSET);
    members[i].decorations = WEIR_AS(weir_attrs, member_notes[i].decorations);
    members[i].name = member_notes[i].name;
  }
  notes own = weir_read_notes(r, c->result_id);
  weir_spirv_struct_body body = {
      .members = members, .count = count, .decorations = WEIR_AS(weir_attrs, own.decorations)};
  if (!whole->type) return identify_struct(r, own.name, &body);
  weir_spirv_struct_set_body(whole->type, &body);
  return whole->type;
}

// ---- Other types

static const weir_type *read_pointee(reader *r, cursor *c, global *pointer) {
  uint32_t id = read_id(r, c);
  global *pointee = global_of(r, c, id);
  if (defining_opcode(r, id) == OP(TYPE_STRUCT) && !pointee->is_done &&
      (pointer->is_forward_pointer || pointee->is_begun)) {
    if (!pointee->type) pointee->type = declare_struct(r, id);
    return pointee->type;
  }
  const weir_type *type = weir_reader_type(r, c, id);
  // A forward pointer may close a cycle, so what it points to is no part of it.
  if (!pointer->is_forward_pointer || !weir_type_body(type))
    weir_reader_add_part(r, c, pointer, pointee);
  return type;
}

static const weir_type *read_pointer(reader *r, cursor *c, global *whole) {
  weir_spirv_type_spec spec = {.def = &weir_spirv_pointer_type_def};
  spec.storage_class = (weir_spirv_storage_class)weir_attr_int(
      weir_read_enumerant(r, c, &weir_spirv_storage_class_attr_def));
  spec.element = read_pointee(r, c, whole);
  return decorated_type(r, c, spec);
}

static const weir_attr *read_array_length(reader *r, cursor *c) {
  const weir_attr *length = weir_reader_operand_attr(r, c, read_id(r, c));
  if (weir_attr_is(length, &weir_symbol_attr_def)) return length;
  if (!weir_attr_is(length, &weir_integer_attr_def) || weir_is_bool(weir_attr_type(length)))
    weir_reader_refuse(r, c, "needs an integer constant for its length");
  const weir_type *type = weir_attr_type(length);
  uint64_t count = weir_zero_extend((uint64_t)weir_attr_int(length), weir_bit_width(type));
  if (count == 0 || (weir_integer_signedness(type) == WEIR_SIGNED && weir_attr_int(length) < 0))
    weir_reader_refuse(r, c, "needs a length of at least 1");
  if (count > INT64_MAX) weir_reader_refuse(r, c, "needs a length below 2^63");
  return length;
}

static const weir_type *read_sequence(reader *r, cursor *c, global *whole,
                                      const weir_type_def *def) {
  weir_spirv_type_spec spec = {.def = def, .element = read_part(r, c, whole)};
  if (def == &weir_spirv_array_type_def) spec.length = read_array_length(r, c);
  if (def == &weir_spirv_matrix_type_def)
    spec.length = weir_integer_attr(weir_integer_type(r->ctx, 32), read_word(r, c));
  return decorated_type(r, c, spec);
}

static const weir_type *read_other_type(reader *r, cursor *c, global *whole) {
  operand_vector operands = weir_read_operands(r, c, c->grammar);
  weir_attrs attrs = weir_reader_operand_attrs(r, c, operands);
  for (size_t i = 0; i < operands.count; i++)
    if (operands.at[i].id) weir_reader_add_part(r, c, whole, global_of(r, c, operands.at[i].id));
  notes found = read_type_notes(r, c);
  return weir_spirv_instruction_type(r->ctx, (weir_spirv_opcode)c->opcode, attrs,
                                     WEIR_AS(weir_attrs, found.decorations));
}

static const weir_type *read_spirv_type(reader *r, cursor *c, global *whole) {
  switch (c->opcode) {
  case OP(TYPE_STRUCT): return read_struct(r, c, whole);
  case OP(TYPE_POINTER): return read_pointer(r, c, whole);
  case OP(TYPE_ARRAY): return read_sequence(r, c, whole, &weir_spirv_array_type_def);
  case OP(TYPE_RUNTIME_ARRAY):
    return read_sequence(r, c, whole, &weir_spirv_runtime_array_type_def);
  case OP(TYPE_MATRIX): return read_sequence(r, c, whole, &weir_spirv_matrix_type_def);
  default: return read_other_type(r, c, whole);
  }
}

void weir_read_type(reader *r, cursor *c, global *type) {
  const weir_type *found = read_builtin_type(r, c, type);
  if (found) weir_reader_warn_if_decorated(r, c->result_id);
  else found = read_spirv_type(r, c, type);
  expect_end(r, c);
  const weir_type_def *def = weir_type_def_of(found);
  const char *fault = def->verify ? def->verify(found) : NULL;
  if (fault) weir_reader_refuse(r, c, "is not valid: %s", fault);
  if (weir_type_depth(found) > WEIR_MAX_NESTING - 2)
    weir_reader_refuse(r, c, "is past the limit of %d levels of nesting", WEIR_MAX_NESTING - 2);
  type->type = found;
}
