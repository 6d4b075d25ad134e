// Constant propagation. A state is an attribute, or NULL for a value that is not a constant.
#include <weir/dataflow.h>
#include <weir/internal/ir.h>

static void set_unknown(void *state, const weir_type *type) {
  (void)type;
  *(const weir_attr **)state = NULL;
}

static const weir_attr *fold(const weir_dataflow *flow, const weir_op *op) {
  weir_values operands = weir_op_operands(op);
  const weir_attr *few[8], **constants = few;
  weir_arena *arena =
      operands.count > WEIR_COUNT_OF(few) ? weir_arena_create(weir_op_context(op)) : NULL;
  if (arena) constants = WEIR_NEW(arena, const weir_attr *, operands.count);
  for (size_t i = 0; i < operands.count; i++)
    constants[i] = weir_dataflow_constant(flow, operands.at[i]);
  weir_folded folded = weir_op_def_of(op)->fold(op, (weir_attrs){constants, operands.count});
  weir_arena_destroy(arena);
  if (!folded.value) return folded.constant;
  // A folder may look further back, but the solver would not notice when that value changes.
  for (size_t i = 0; i < operands.count; i++)
    if (operands.at[i] == folded.value && weir_operand_type(op, i) == weir_result_type(op))
      return weir_dataflow_constant(flow, folded.value);
  return weir_value_constant(folded.value);
}

static void transfer(const weir_dataflow *flow, const weir_value *value, void *state) {
  const weir_op *op = weir_value_op(value);
  const weir_attr *constant = weir_value_constant(value);
  if (!constant && op && weir_op_def_of(op)->fold && weir_op_results(op).count == 1)
    constant = fold(flow, op);
  *(const weir_attr **)state = constant;
}

static bool join(void *state, const void *other) {
  const weir_attr **constant = state;
  if (!*constant || *constant == *(const weir_attr *const *)other) return false;
  *constant = NULL;
  return true;
}

static const weir_attr *constant_of(const void *state, const weir_type *type) {
  (void)type;
  return *(const weir_attr *const *)state;
}

const weir_dataflow_def weir_constant_dataflow = {.state_size = sizeof(const weir_attr *),
                                                  .set_unknown = set_unknown,
                                                  .transfer = transfer,
                                                  .join = join,
                                                  .constant = constant_of};
