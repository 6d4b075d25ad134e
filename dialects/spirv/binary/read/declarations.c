// Makes the ops of a module other than its functions.
#include "reader.h"

weir_op *weir_reader_declare(reader *r, const cursor *c, const weir_op_def *def, weir_attrs attrs) {
  weir_op_spec spec = {.def = def, .attrs = attrs, .region_count = def->regions.count};
  weir_op *op = weir_op_create(&spec, weir_reader_location(r, c), r->module_body, NULL);
  if (c->result_id) weir_reader_annotate(r, op, c->result_id);
  return op;
}

static const weir_attr *result_type_attr(reader *r, const cursor *c) {
  return weir_type_attr(weir_reader_value_type(r, c, c->type_id));
}

static const weir_attr *read_operand_attr(reader *r, cursor *c) {
  return weir_reader_operand_attr(r, c, read_id(r, c));
}

static const weir_attr *operand_list(reader *r, const cursor *c, operand_vector operands) {
  return weir_array_attr(r->ctx, weir_reader_operand_attrs(r, c, operands));
}

static const weir_attr *read_id_list(reader *r, cursor *c) {
  return operand_list(r, c, weir_read_operands(r, c, NULL));
}

static const weir_attr *read_function_symbol(reader *r, cursor *c) {
  uint32_t id = read_id(r, c);
  if (defining_opcode(r, id) != OP(FUNCTION))
    weir_reader_refuse(r, c, "takes %s for a function, which it is not",
                       weir_reader_id_text(r, id));
  return weir_reader_operand_attr(r, c, id);
}

static void read_entry_point(reader *r, cursor *c) {
  const weir_attr *model = weir_read_enumerant(r, c, &weir_spirv_execution_model_attr_def);
  const weir_attr *function = read_function_symbol(r, c);
  weir_string name = weir_read_string(r, c);
  const weir_attr *interface = read_id_list(r, c);
  bool is_renamed = !weir_string_equal(name, weir_attr_string(function));
  weir_reader_declare(
      r, c, &weir_spirv_entry_point_op,
      WEIR_ATTRS(model, function, interface, is_renamed ? weir_string_attr(r->ctx, name) : NULL));
}

static void read_execution_mode(reader *r, cursor *c) {
  const weir_attr *function = read_function_symbol(r, c);
  const weir_attr *mode = weir_read_enumerant(r, c, &weir_spirv_execution_mode_attr_def);
  cursor words = *c;
  operand_vector parameters = {0};
  weir_read_parameters(r, c, mode, &parameters);
  bool takes_ids = c->opcode == OP(EXECUTION_MODE_ID);
  for (size_t i = 0; i < parameters.count; i++)
    if (parameters.at[i].id && !takes_ids)
      weir_reader_refuse(r, c, "has a mode that takes ids, which needs OpExecutionModeId");
  const weir_attr *values =
      takes_ids ? operand_list(r, c, parameters) : weir_read_remaining_words(r, &words);
  weir_reader_declare(r, c,
                      takes_ids ? &weir_spirv_execution_mode_id_op : &weir_spirv_execution_mode_op,
                      WEIR_ATTRS(function, mode, values));
}

static void read_variable(reader *r, cursor *c) {
  const weir_attr *type = result_type_attr(r, c);
  const weir_type *pointer = weir_attr_type(type);
  uint32_t storage_class = read_word(r, c);
  if (!weir_spirv_is_pointer(pointer) || weir_spirv_pointer_storage_class(pointer) != storage_class)
    weir_reader_refuse(r, c, "needs a pointer type of its own storage class");
  bool has_data_type = c->opcode != OP(VARIABLE) && has_more(c);
  const weir_type *data_type = has_data_type ? weir_reader_value_type(r, c, read_id(r, c)) : NULL;
  const weir_attr *initializer = has_more(c) ? read_operand_attr(r, c) : NULL;
  weir_op *op = weir_reader_declare(r, c, &weir_spirv_global_variable_op,
                                    WEIR_ATTRS(type, weir_reader_symbol_name(r, c), initializer));
  if (data_type) weir_op_set_attr(op, "data_type", weir_type_attr(data_type));
  const weir_type *block = weir_spirv_interface_struct(pointer);
  if (block && !weir_spirv_is_block(block))
    weir_op_set_attr(op, NOT_BLOCK_ATTR, weir_unit_attr(r->ctx));
}

static void declare_constant(reader *r, const cursor *c, const weir_op_def *def,
                             const weir_attr *first, const weir_attr *second) {
  const weir_attr *attrs[] = {result_type_attr(r, c), weir_reader_symbol_name(r, c), first, second};
  weir_reader_declare(r, c, def, (weir_attrs){attrs, second ? 4 : 3});
}

static void read_spec_constant(reader *r, cursor *c) {
  const weir_attr *value = weir_read_scalar(r, c, weir_reader_value_type(r, c, c->type_id));
  weir_reader_declare(r, c, &weir_spirv_spec_constant_op,
                      WEIR_ATTRS(weir_reader_symbol_name(r, c), value));
}

static void read_spec_constant_op(reader *r, cursor *c) {
  uint32_t opcode = read_word(r, c);
  const weir_spirv_instruction *inner = weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode);
  if (!inner) weir_reader_refuse(r, c, "has the unknown opcode %u; " NEWER_HEADERS_HINT, opcode);
  if (!(inner->flags & WEIR_SPIRV_IS_REGULAR) || !(inner->flags & WEIR_SPIRV_HAS_RESULT_TYPE))
    weir_reader_refuse(r, c, "cannot hold Op%s", weir_spirv_opcode_name(opcode));
  declare_constant(r, c, &weir_spirv_spec_constant_op_op,
                   weir_enum_attr(r->ctx, &weir_spirv_opcode_attr_def, opcode),
                   operand_list(r, c, weir_read_operands(r, c, inner)));
}

static const weir_attr *read_extended_arguments(reader *r, cursor *c) {
  extended_instruction extended = weir_read_extended_instruction(r, c);
  operand_vector operands = {0}, rest = weir_read_extended_operands(r, c, extended);
  weir_push(r->arena, &operands, (operand){0, weir_string_attr(r->ctx, extended.set_name)});
  weir_push(r->arena, &operands, (operand){0, weir_spirv_literal_attr(r->ctx, extended.number)});
  for (size_t i = 0; i < rest.count; i++) weir_push(r->arena, &operands, rest.at[i]);
  return operand_list(r, c, operands);
}

static void read_other_declaration(reader *r, cursor *c) {
  const char *fault = weir_spirv_declaration_fault(c->opcode);
  if (fault) weir_reader_refuse(r, c, "%s", fault);
  const weir_attr *arguments = weir_spirv_is_extended(c->opcode)
                                   ? read_extended_arguments(r, c)
                                   : operand_list(r, c, weir_read_operands(r, c, c->grammar));
  bool has_type = c->grammar->flags & WEIR_SPIRV_HAS_RESULT_TYPE;
  const weir_attr *type = has_type ? weir_type_attr(weir_reader_type(r, c, c->type_id)) : NULL;
  const weir_attr *name = c->result_id ? weir_reader_symbol_name(r, c) : NULL;
  weir_reader_declare(r, c, &weir_spirv_declaration_op,
                      WEIR_ATTRS(weir_enum_attr(r->ctx, &weir_spirv_opcode_attr_def, c->opcode),
                                 arguments, type, name));
}

static void read_symbol(reader *r, cursor *c) {
  if (c->opcode == OP(VARIABLE) || c->opcode == r->recent.untyped_variable) read_variable(r, c);
  else if (c->opcode == OP(SPEC_CONSTANT) || c->opcode == OP(SPEC_CONSTANT_TRUE) ||
           c->opcode == OP(SPEC_CONSTANT_FALSE))
    read_spec_constant(r, c);
  else if (c->opcode == OP(SPEC_CONSTANT_OP)) read_spec_constant_op(r, c);
  else if (c->opcode == OP(SPEC_CONSTANT_COMPOSITE))
    declare_constant(r, c, &weir_spirv_spec_constant_composite_op, read_id_list(r, c), NULL);
  else if (c->opcode == OP(SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT))
    declare_constant(r, c, &weir_spirv_spec_constant_composite_replicate_ext_op,
                     read_operand_attr(r, c), NULL);
  else read_other_declaration(r, c);
}

static void read_definition(reader *r, cursor *c) {
  const global *defined = weir_reader_resolve(r, c, c->result_id);
  if (!weir_attr_is(defined->operand, &weir_symbol_attr_def)) c->at = c->end;
  else if (!defined->constant) read_symbol(r, c);
  else {
    declare_constant(r, c, &weir_spirv_global_constant_op, defined->constant, NULL);
    c->at = c->end;
  }
}

void weir_read_declaration(reader *r, cursor *c) {
  if (c->opcode == OP(ENTRY_POINT)) read_entry_point(r, c);
  else if (c->opcode == OP(EXECUTION_MODE) || c->opcode == OP(EXECUTION_MODE_ID))
    read_execution_mode(r, c);
  else if (c->result_id) read_definition(r, c);
  else read_other_declaration(r, c);
  expect_end(r, c);
}
