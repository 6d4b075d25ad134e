// Gives the ids that a function uses their values. An id from outside the function gets one
// stand-in op, such as spirv.Constant, at the top of the entry block.
#include "reader.h"

typedef struct stand_in {
  const weir_op_def *def;
  const weir_attr *attr; ///< May be NULL.
  const weir_type *type;
  weir_location location;
} stand_in;

static weir_value *add_stand_in(reader *r, const stand_in *op) {
  function_reader *f = &r->function;
  weir_block *entry = weir_region_entry(f->body);
  weir_op *before = f->last_stand_in ? weir_op_next(f->last_stand_in) : weir_block_first_op(entry);
  weir_op_spec spec = {
      .def = op->def, .results = {&op->type, 1}, .attrs = {&op->attr, op->attr != NULL}};
  f->last_stand_in = weir_op_create(&spec, op->location, entry, before);
  return weir_op_result(f->last_stand_in, 0);
}

static stand_in operand_stand_in(reader *r, const cursor *c, const weir_attr *attr) {
  return (stand_in){&weir_spirv_operand_op, attr, weir_none_type(r->ctx),
                    weir_reader_offset(r, c->start)};
}

weir_value *weir_reader_operand_value(reader *r, const cursor *user, const weir_attr *attr) {
  stand_in op = operand_stand_in(r, user, attr);
  return add_stand_in(r, &op);
}

static stand_in stand_in_for(reader *r, const cursor *user, uint32_t id) {
  const weir_attr *attr = weir_reader_operand_attr(r, user, id);
  cursor c = definition_of(r, id);
  bool is_value = c.type_id && c.opcode != OP(FUNCTION);
  const weir_type *type = is_value ? weir_reader_type(r, &c, c.type_id) : NULL;
  if (!is_value || weir_type_is(type, &weir_none_type_def)) return operand_stand_in(r, &c, attr);
  weir_location location = weir_reader_offset(r, c.start);
  if (c.opcode == OP(VARIABLE) || c.opcode == r->recent.untyped_variable)
    return (stand_in){&weir_spirv_addressof_op, attr, type, location};
  if (weir_attr_is(attr, &weir_symbol_attr_def))
    return (stand_in){&weir_spirv_referenceof_op, attr, type, location};
  if (c.opcode == OP(UNDEF)) return (stand_in){&weir_spirv_undef_op, NULL, type, location};
  return (stand_in){&weir_spirv_constant_op, weir_spirv_typed_value(attr), type, location};
}

WEIR_OUT_OF_LINE static weir_value *first_use_of_global(reader *r, const cursor *user,
                                                        uint32_t id) {
  global *found = global_of(r, user, id);
  if (!found->stand_in) {
    stand_in op = stand_in_for(r, user, id);
    found->stand_in = weir_arena_copy(r->arena, &op, 1, sizeof op);
  }
  found->value_function = r->function.start;
  return found->value = add_stand_in(r, found->stand_in);
}

static void **checked_local_slot(reader *r, const cursor *user, uint32_t id) {
  const id_entry *entry = entry_of(r, user, id);
  if (!entry->is_local || entry->place < r->function.start || entry->place >= r->function.end)
    weir_reader_refuse(r, user, "uses %s, which is not part of this function",
                       weir_reader_id_text(r, id));
  return local_slot(r, id);
}

WEIR_OUT_OF_LINE static weir_value *forward_value(reader *r, const cursor *user, uint32_t id) {
  cursor c = definition_of(r, id);
  const weir_type *type = c.type_id ? weir_reader_type(r, &c, c.type_id) : NULL;
  bool is_kept_void = weir_spirv_is_extended(c.opcode) && r->ids[id].is_extended_operand;
  if (!type || (weir_type_is(type, &weir_none_type_def) && !is_kept_void))
    weir_reader_refuse(r, user, "takes %s for a value, which it is not",
                       weir_reader_id_text(r, id));
  return weir_forward_value(r->module, type);
}

weir_value *weir_reader_value(reader *r, const cursor *user, uint32_t id) {
  if (!entry_of(r, user, id)->is_local) {
    const global *found = global_of(r, user, id);
    return found->value_function == r->function.start ? found->value
                                                      : first_use_of_global(r, user, id);
  }
  void **slot = checked_local_slot(r, user, id);
  if (!*slot || defining_opcode(r, id) == OP(LABEL)) *slot = forward_value(r, user, id);
  return *slot;
}

void weir_reader_define(reader *r, uint32_t id, weir_value *value) {
  void **slot = local_slot(r, id);
  if (*slot) weir_value_replace_uses(*slot, value);
  *slot = value;
}

weir_block *weir_reader_block(reader *r, const cursor *user, uint32_t id) {
  void **slot = checked_local_slot(r, user, id);
  if (defining_opcode(r, id) != OP(LABEL))
    weir_reader_refuse(r, user, "takes %s for a block, which it is not",
                       weir_reader_id_text(r, id));
  return *slot;
}
