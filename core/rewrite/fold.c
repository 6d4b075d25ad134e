// Folding, for the greedy driver.
#include "rewrite/fold.h"

static weir_folded run_folder(weir_rewriter *rewriter, const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  if (!def->fold || weir_op_results(op).count != 1) return (weir_folded){0};
  weir_values operands = weir_op_operands(op);
  const weir_attr *few[8], **constants = few;
  if (operands.count > WEIR_COUNT_OF(few))
    constants = WEIR_NEW(weir_rewriter_scratch(rewriter), const weir_attr *, operands.count);
  for (size_t i = 0; i < operands.count; i++) constants[i] = weir_value_constant(operands.at[i]);
  rewriter->folding = op;
  weir_folded folded = def->fold(op, (weir_attrs){constants, operands.count});
  rewriter->folding = NULL;
  return folded;
}

static bool is_usable(const weir_op *op, weir_folded folded) {
  if (!folded.value) {
    const weir_dialect_def *dialect = folded.constant ? weir_op_dialect(op) : NULL;
    return dialect && dialect->materialize_constant;
  }
  weir_value *result = weir_op_result(op, 0);
  return folded.value != result && weir_value_type(folded.value) == weir_value_type(result);
}

static weir_status replace_by_folded(weir_op *op, weir_folded folded) {
  weir_value *value = folded.value;
  if (!value) {
    weir_builder b = weir_builder_before(op);
    const weir_type *type = weir_value_type(weir_op_result(op, 0));
    value = weir_op_dialect(op)->materialize_constant(&b, folded.constant, type);
    if (b.status != WEIR_OK) return WEIR_FAILED;
    if (!value) return WEIR_NO_MATCH;
  }
  return weir_replace_at_once(op, &WEIR_VALUES(value));
}

static bool has_constant_on_left(const weir_op *op) {
  if (!weir_op_has_trait(op, WEIR_COMMUTATIVE)) return false;
  weir_values operands = weir_op_operands(op);
  return operands.count == 2 && weir_value_constant(operands.at[0]) &&
         !weir_value_constant(operands.at[1]) &&
         weir_value_type(operands.at[0]) == weir_value_type(operands.at[1]);
}

static weir_status swap_operands(weir_op *op) {
  weir_value *left = weir_op_operand(op, 0);
  weir_op_set_operand(op, 0, weir_op_operand(op, 1));
  weir_op_set_operand(op, 1, left);
  return WEIR_OK;
}

weir_status weir_fold(weir_rewriter *rewriter, weir_op *op) {
  weir_folded folded = run_folder(rewriter, op);
  bool replaces = is_usable(op, folded);
  if (!replaces && !has_constant_on_left(op)) return WEIR_NO_MATCH;

  weir_rewrite_event event = {"fold", weir_op_name(op), weir_op_location(op)};
  if (!weir_observer_allows(rewriter, &event)) return WEIR_NO_MATCH;
  weir_status status = replaces ? replace_by_folded(op, folded) : swap_operands(op);
  weir_observer_tell(rewriter, &event, status == WEIR_OK);
  return status;
}
