// The interfaces that describe control flow, with their checks and their defaults.
#include <weir/control_flow.h>

static weir_status check_edges(const weir_op *op, const weir_region_branch *methods,
                               const weir_op *from) {
  for (size_t i = 0; i < methods->edge_count(op, from); i++) {
    weir_region_edge edge = methods->edge(op, from, i);
    const char *receiver = edge.target ? "a region" : "the results";
    if (edge.passed.count != edge.received.count)
      return weir_op_error(from, "passes %zu values to %s of '%s', where %zu are expected",
                           edge.passed.count, receiver, weir_op_name(op), edge.received.count);
    for (size_t j = 0; j < edge.passed.count; j++) {
      const weir_type *passed = weir_value_type(edge.passed.at[j]);
      const weir_type *expected = weir_value_type(edge.received.at[j]);
      if (passed != expected)
        return weir_op_error(from, "passes %s as value #%zu to %s of '%s', where %s is expected",
                             weir_type_text(passed), j, receiver, weir_op_name(op),
                             weir_type_text(expected));
    }
  }
  return WEIR_OK;
}

static weir_status verify_region_branch(const weir_op *op, const void *methods) {
  if (check_edges(op, methods, op) != WEIR_OK) return WEIR_FAILED;
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    weir_for_each_block (block, weir_op_region(op, i)) {
      const weir_op *last = weir_block_last_op(block);
      if (last && !weir_op_successor_count(last) && check_edges(op, methods, last) != WEIR_OK)
        return WEIR_FAILED;
    }
  return WEIR_OK;
}

const weir_interface weir_region_branch_interface = {.name = "region branch",
                                                     .verify = verify_region_branch};
const weir_interface weir_conditional_interface = {.name = "conditional"};
const weir_interface weir_loop_like_interface = {.name = "loop-like"};
const weir_interface weir_call_like_interface = {.name = "call-like"};
const weir_interface weir_extra_args_trait = {.name = "extra arguments"};
const weir_interface weir_branching_interface = {.name = "branching"};

bool weir_op_is_call(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_CALL) || weir_op_interface(op, &weir_call_like_interface);
}

weir_op *weir_call_callee(const weir_op *call) {
  const weir_call_like *methods = weir_op_interface(call, &weir_call_like_interface);
  if (methods) return methods->callee(call);
  const weir_attr *name = weir_op_attr(call, "callee");
  return name ? weir_symbol_lookup(call, name) : NULL;
}

weir_values weir_call_arguments(const weir_op *call) {
  const weir_call_like *methods = weir_op_interface(call, &weir_call_like_interface);
  return methods ? methods->arguments(call) : weir_op_operands(call);
}
