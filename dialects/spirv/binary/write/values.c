// Gives a function's values their ids. Constants and addresses are no instructions of the function:
// they stand for ids from outside it, which are written at their first use.
#include "writer.h"

#define IS_DEFINED UINT32_C(0x80000000)

const weir_op *weir_phi_copy_of(const weir_value *arg) {
  if (weir_value_op(arg) || !weir_value_has_one_use(arg) ||
      !weir_block_first_edge(weir_value_block(arg)))
    return NULL;
  const weir_op *user = weir_use_op(weir_value_first_use(arg));
  return weir_op_is(user, &weir_spirv_copy_object_op) && weir_op_attr(user, "phi") ? user : NULL;
}

bool weir_is_stand_in(const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  if (def == &weir_spirv_copy_object_op) return weir_phi_copy_of(weir_op_operand(op, 0)) == op;
  if (def == &weir_spirv_undef_op) return !weir_op_extra_attrs(op);
  return def == &weir_spirv_constant_op || def == &weir_spirv_addressof_op ||
         def == &weir_spirv_referenceof_op || def == &weir_spirv_operand_op ||
         def == &weir_spirv_constant_composite_replicate_ext_op;
}

static uint32_t undefined_id(writer *w, const weir_value *value) {
  return weir_writer_constant_id(w, weir_spirv_undef_attr(w->ctx), weir_value_type(value));
}

static uint32_t constant_id(writer *w, const weir_op *op) {
  const weir_type *type = weir_value_type(weir_op_result(op, 0));
  const weir_attr *value = weir_op_attr_field(op, 0);
  if (!weir_op_is(op, &weir_spirv_constant_op)) value = weir_spirv_replicate_attr(value);
  if (!weir_op_extra_attrs(op) || !weir_spirv_op_decorations(op).count)
    return weir_writer_constant_id(w, value, type);
  uint32_t id = new_id(w);
  weir_write_op_notes(w, id, op);
  weir_write_distinct_constant(w, id, value, type);
  return id;
}

static uint32_t global_id(writer *w, const weir_op *op) {
  const weir_op *user = w->op;
  w->op = op;
  uint32_t id = 0;
  if (weir_op_is(op, &weir_spirv_undef_op)) id = undefined_id(w, weir_op_result(op, 0));
  else if (weir_op_is(op, &weir_spirv_addressof_op) || weir_op_is(op, &weir_spirv_referenceof_op))
    id = weir_writer_symbol_id(w, weir_op_attr_field(op, 0));
  else id = constant_id(w, op);
  w->op = user;
  return id;
}

static uint32_t *id_slot(const writer *w, const weir_value *value) {
  return &w->value_ids[weir_value_id(value)];
}

static uint32_t reserve_id(writer *w, const weir_value *value) {
  uint32_t *slot = id_slot(w, value);
  if (!*slot) *slot = new_id(w);
  return *slot & ~IS_DEFINED;
}

uint32_t weir_writer_define(writer *w, const weir_value *value) {
  uint32_t id = reserve_id(w, value);
  weir_writer_alias(w, value, id);
  return id;
}

void weir_writer_alias(writer *w, const weir_value *value, uint32_t id) {
  *id_slot(w, value) = id | IS_DEFINED;
}

static inline void put_value(writer *w, const weir_value *value, bool may_come_later);

WEIR_OUT_OF_LINE static void put_new_value(writer *w, const weir_value *value,
                                           bool may_come_later) {
  const weir_op *op = weir_value_op(value);
  // Only code that never runs can use a value that is not defined by then.
  if (!op || !weir_is_stand_in(op))
    put(w, may_come_later ? reserve_id(w, value) : undefined_id(w, value));
  else if (weir_op_is(op, &weir_spirv_copy_object_op))
    put_value(w, weir_op_operand(op, 0), may_come_later);
  else if (weir_op_is(op, &weir_spirv_operand_op)) weir_put_operand(w, weir_op_attr_field(op, 0));
  else {
    uint32_t id = global_id(w, op);
    weir_writer_alias(w, value, id);
    put(w, id);
  }
}

static inline void put_value(writer *w, const weir_value *value, bool may_come_later) {
  uint32_t known = *id_slot(w, value);
  if (known & IS_DEFINED) put(w, known & ~IS_DEFINED);
  else put_new_value(w, value, may_come_later);
}

void weir_put_value(writer *w, const weir_value *value) { put_value(w, value, false); }

void weir_put_phi_value(writer *w, const weir_value *value) { put_value(w, value, true); }
