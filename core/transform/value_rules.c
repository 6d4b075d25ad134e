// Asks an op's dialect for its rules on values, and answers for one that has none.
#include <weir/interfaces.h>
#include <weir/internal/value_rules.h>

const weir_interface weir_value_rules_interface = {.name = "value rules"};

static const weir_value_rules *rules_of(const weir_op *op) {
  static const weir_value_rules none;
  const weir_value_rules *rules = weir_op_interface(op, &weir_value_rules_interface);
  return rules ? rules : &none;
}

bool weir_may_merge(const weir_op *op, const weir_type *type) {
  const weir_value_rules *rules = rules_of(op);
  return !rules->may_merge || rules->may_merge(op, type);
}

bool weir_is_block_local(const weir_op *op) {
  const weir_value_rules *rules = rules_of(op);
  if (rules->is_block_local) return rules->is_block_local(op);
  return weir_op_interface(op, &weir_block_local_trait);
}

bool weir_is_pinned(const weir_op *op) {
  const weir_value_rules *rules = rules_of(op);
  return rules->is_pinned && rules->is_pinned(op);
}

bool weir_may_speculate(const weir_op *op) {
  const weir_value_rules *rules = rules_of(op);
  return rules->may_speculate && rules->may_speculate(op);
}

bool weir_is_annotation(const weir_op *op) {
  const weir_value_rules *rules = rules_of(op);
  return rules->is_annotation && rules->is_annotation(op);
}

weir_value *weir_undefined_for(weir_op *user, const weir_type *type) {
  const weir_value_rules *rules = rules_of(user);
  weir_builder b = weir_builder_before(user);
  return rules->build_undefined ? rules->build_undefined(&b, type) : NULL;
}

weir_status weir_restore_values(weir_op *function) {
  const weir_value_rules *rules = rules_of(function);
  return rules->restore ? rules->restore(function) : WEIR_OK;
}
