// Reads an instruction inside a block. The grammar's slots say which field each operand goes to.
#include "reader.h"

enum { MOST_FIELDS = 32 };

typedef struct op_fields {
  const weir_attr *attrs[MOST_FIELDS];
  int64_t segments[MOST_FIELDS];
  bool needs_raw_form; ///< As when an operand that the op keeps as an attribute is no constant.
} op_fields;

static void add_value(reader *r, weir_value *value) { weir_push(r->arena, &r->values, value); }

/// NULL if only a value can stand for it.
static const weir_attr *id_as_attr(reader *r, cursor *c, op_fields *fields) {
  uint32_t id = read_id(r, c);
  fields->needs_raw_form |= r->ids[id].is_local;
  return r->ids[id].is_local ? NULL : weir_reader_operand_attr(r, c, id);
}

static const weir_attr *id_as_enumerant(reader *r, cursor *c, const weir_attr_def *def,
                                        op_fields *fields) {
  const weir_attr *attr = id_as_attr(r, c, fields);
  if (weir_attr_is(attr, &weir_symbol_attr_def) ||
      (weir_attr_is(attr, &weir_integer_attr_def) && weir_bit_width(weir_attr_type(attr)) == 32))
    return weir_spirv_id_enum_attr(def, attr);
  fields->needs_raw_form = true;
  return NULL;
}

static const weir_attr *read_word_attr(reader *r, cursor *c) {
  return weir_integer_attr(weir_integer_type(r->ctx, 32), read_word(r, c));
}

static void read_memory_access(reader *r, cursor *c, weir_spirv_slot slot, op_fields *fields) {
  const weir_attr_def *def = weir_spirv_slot_enum(slot);
  const weir_attr **attrs = &fields->attrs[slot.field];
  attrs[0] = weir_read_enumerant(r, c, def);
  weir_attr_vector ids = {0};
  for (uint32_t bits = (uint32_t)weir_attr_int(attrs[0]); bits; bits &= bits - 1) {
    weir_spirv_slots parameters =
        weir_spirv_enumerant_parameters(weir_spirv_enumerant_find(def, lowest_bit(bits)));
    for (size_t i = 0; i < parameters.count; i++) {
      weir_spirv_slot parameter = parameters.at[i];
      if (parameter.encoding == WEIR_SPIRV_ENCODE_WORD) attrs[1] = read_word_attr(r, c);
      else if (parameter.encoding == WEIR_SPIRV_ENCODE_ID_ENUM)
        weir_push(r->function_arena, &ids,
                  id_as_enumerant(r, c, weir_spirv_slot_enum(parameter), fields));
      else weir_push(r->function_arena, &ids, id_as_attr(r, c, fields));
    }
  }
  if (ids.count && !fields->needs_raw_form)
    attrs[2] = weir_array_attr(r->ctx, WEIR_AS(weir_attrs, ids));
}

static void read_values(reader *r, cursor *c, size_t count, uint8_t field, op_fields *fields) {
  fields->segments[field] += (int64_t)count;
  for (size_t i = 0; i < count; i++) add_value(r, weir_reader_value(r, c, read_word(r, c)));
}

static void check_storage_class(reader *r, cursor *c) {
  const weir_type *type = weir_reader_type(r, c, c->type_id);
  if (!weir_spirv_is_pointer(type) || weir_spirv_pointer_storage_class(type) != read_word(r, c))
    weir_reader_refuse(r, c, "needs a pointer type of its own storage class");
}

static const weir_attr *read_attr(reader *r, cursor *c, weir_spirv_slot slot, op_fields *fields) {
  switch (slot.encoding) {
  case WEIR_SPIRV_ENCODE_ID_ATTR: return id_as_attr(r, c, fields);
  case WEIR_SPIRV_ENCODE_ID_ENUM: return id_as_enumerant(r, c, weir_spirv_slot_enum(slot), fields);
  case WEIR_SPIRV_ENCODE_STRING: return weir_string_attr(r->ctx, weir_read_string(r, c));
  case WEIR_SPIRV_ENCODE_ENUM: return weir_read_enumerant(r, c, weir_spirv_slot_enum(slot));
  default:
    return slot.arity == WEIR_VARIADIC ? weir_read_remaining_words(r, c) : read_word_attr(r, c);
  }
}

/// How many ids follow the enumerant in the slot before, or -1 if they are not its parameters.
static int64_t parameter_count(weir_spirv_slots slots, size_t index, const op_fields *fields) {
  if (index == 0 || slots.at[index - 1].encoding != WEIR_SPIRV_ENCODE_ENUM) return -1;
  const weir_attr *enumerant = fields->attrs[slots.at[index - 1].field];
  if (!enumerant) return 0;
  size_t count =
      weir_spirv_parameter_count(weir_attr_def_of(enumerant), (uint32_t)weir_attr_int(enumerant));
  return count || index + 1 < slots.count ? (int64_t)count : -1;
}

static void read_field(reader *r, cursor *c, weir_spirv_slots slots, size_t index,
                       op_fields *fields) {
  weir_spirv_slot slot = slots.at[index];
  if (slot.arity == WEIR_OPTIONAL && !has_more(c)) return;
  if (slot.encoding == WEIR_SPIRV_ENCODE_VALUE) {
    int64_t count = slot.arity == WEIR_VARIADIC ? parameter_count(slots, index, fields) : 1;
    read_values(r, c, count < 0 ? c->end - c->at : (size_t)count, slot.field, fields);
  } else if (slot.encoding == WEIR_SPIRV_ENCODE_MEMORY_ACCESS)
    read_memory_access(r, c, slot, fields);
  else if (slot.encoding == WEIR_SPIRV_ENCODE_RESULT_STORAGE_CLASS) check_storage_class(r, c);
  else fields->attrs[slot.field] = read_attr(r, c, slot, fields);
}

/// Its operands are in `r->values`.
static weir_op *create_op(reader *r, const cursor *c, weir_op_spec *spec) {
  bool has_type = c->grammar->flags & WEIR_SPIRV_HAS_RESULT_TYPE;
  const weir_type *type = has_type ? weir_reader_type(r, c, c->type_id) : NULL;
  bool has_result =
      type && (defining_opcode(r, c->type_id) != OP(TYPE_VOID) ||
               (weir_spirv_is_extended(c->opcode) && r->ids[c->result_id].is_extended_operand));
  spec->operands = WEIR_AS(weir_values, r->values);
  spec->results = (weir_types){&type, has_result};
  weir_op *op = weir_op_create(spec, weir_reader_location(r, c), r->function.block, NULL);
  spec->results = WEIR_NO_TYPES; // `type` does not outlive this call.
  if (has_result) weir_reader_define(r, c->result_id, weir_op_result(op, 0));
  if (c->result_id) weir_reader_annotate(r, op, c->result_id);
  return op;
}

/// An op that takes all of the instruction's operands as values, literals included.
static weir_op *create_uniform_op(reader *r, const cursor *c, operand_vector operands,
                                  const weir_op_def *def, weir_attrs attrs) {
  r->values.count = 0;
  for (size_t i = 0; i < operands.count; i++)
    add_value(r, operands.at[i].id ? weir_reader_value(r, c, operands.at[i].id)
                                   : weir_reader_operand_value(r, c, operands.at[i].literal));
  return create_op(r, c, &(weir_op_spec){.def = def, .attrs = attrs});
}

static weir_op *read_raw_op(reader *r, cursor *c) {
  const weir_attr *opcode = weir_enum_attr(r->ctx, &weir_spirv_opcode_attr_def, c->opcode);
  return create_uniform_op(r, c, weir_read_operands(r, c, c->grammar),
                           &weir_spirv_raw_instruction_op, WEIR_ATTRS(opcode));
}

WEIR_OUT_OF_LINE static weir_op *read_op_by_slots(reader *r, cursor *c,
                                                  const weir_spirv_instruction *grammar) {
  const weir_op_def *def = weir_spirv_instruction_op_def(grammar);
  weir_spirv_slots slots = weir_spirv_instruction_slots(grammar);
  cursor start = *c;
  op_fields fields;
  fields.needs_raw_form = false;
  memset((void *)fields.attrs, 0, def->attrs.count * sizeof *fields.attrs);
  memset(fields.segments, 0, def->operands.count * sizeof *fields.segments);
  r->values.count = 0;
  for (size_t i = 0; i < slots.count; i++) read_field(r, c, slots, i, &fields);
  expect_end(r, c);
  if (c->opcode == OP(COMPOSITE_CONSTRUCT) || c->opcode == OP(VECTOR_SHUFFLE))
    fields.needs_raw_form = weir_spirv_joins_other_vectors(weir_reader_type(r, c, c->type_id),
                                                           WEIR_AS(weir_values, r->values));
  if (fields.needs_raw_form) return read_raw_op(r, &start);
  weir_op_spec spec = {.def = def, .attrs = {fields.attrs, def->attrs.count}};
  if (def->traits & WEIR_OPERAND_SEGMENTS)
    spec.operand_segments = (weir_ints){fields.segments, def->operands.count};
  return create_op(r, c, &spec);
}

/// Whether an instruction with this many operands has only values, and so gives no attribute.
static bool has_only_values(weir_spirv_slots slots, size_t count) {
  size_t required = 0;
  while (required < slots.count && slots.at[required].encoding == WEIR_SPIRV_ENCODE_VALUE &&
         slots.at[required].arity == WEIR_ONE)
    required++;
  if (required == slots.count) return count == required;
  if (required + 1 < slots.count || count < required) return false;
  weir_spirv_slot last = slots.at[required];
  return last.encoding == WEIR_SPIRV_ENCODE_VALUE
             ? last.arity == WEIR_VARIADIC
             : last.arity == WEIR_OPTIONAL && count == required;
}

static weir_op *read_regular_op(reader *r, cursor *c, const weir_spirv_instruction *grammar) {
  const weir_op_def *def = weir_spirv_instruction_op_def(grammar);
  size_t count = c->end - c->at;
  if (!has_only_values(weir_spirv_instruction_slots(grammar), count) ||
      def->traits & WEIR_OPERAND_SEGMENTS || c->opcode == OP(COMPOSITE_CONSTRUCT))
    return read_op_by_slots(r, c, grammar);
  weir_reserve(r->arena, &r->values, count);
  for (size_t i = 0; i < count; i++) r->values.at[i] = weir_reader_value(r, c, r->words[c->at + i]);
  r->values.count = count;
  return create_op(r, c, &(weir_op_spec){.def = def});
}

static weir_op *read_extended_op(reader *r, cursor *c) {
  extended_instruction extended = weir_read_extended_instruction(r, c);
  if (extended.grammar && extended.grammar->flags & WEIR_SPIRV_IS_REGULAR)
    return read_regular_op(r, c, extended.grammar);
  const weir_attr *set = weir_string_attr(r->ctx, extended.set_name);
  const weir_attr *number = weir_integer_attr(weir_integer_type(r->ctx, 32), extended.number);
  return create_uniform_op(r, c, weir_read_extended_operands(r, c, extended),
                           &weir_spirv_ext_inst_op, WEIR_ATTRS(set, number));
}

static weir_op *read_call(reader *r, cursor *c) {
  uint32_t callee = read_id(r, c);
  if (defining_opcode(r, callee) != OP(FUNCTION))
    weir_reader_refuse(r, c, "takes %s for a function, which it is not",
                       weir_reader_id_text(r, callee));
  return create_uniform_op(r, c, weir_read_operands(r, c, NULL), &weir_spirv_function_call_op,
                           WEIR_ATTRS(weir_reader_operand_attr(r, c, callee)));
}

weir_op *weir_read_instruction(reader *r, cursor *c) {
  if (weir_spirv_is_extended(c->opcode)) return read_extended_op(r, c);
  if (c->opcode == OP(FUNCTION_CALL)) return read_call(r, c);
  if (c->grammar->flags & WEIR_SPIRV_IS_REGULAR) return read_regular_op(r, c, c->grammar);
  weir_reader_refuse(r, c, "cannot appear at this place in a function");
}
