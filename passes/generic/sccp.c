// sccp: replaces each value that sparse conditional constant propagation finds to be constant.
// Unlike folding, that sees through loops and ignores the branches that are never taken.
// canonicalize then removes those.
#include <weir/dataflow.h>
#include <weir/internal/value_rules.h>
#include <weir/passes.h>

static weir_status replace_constants(const weir_dataflow *flow, weir_values values,
                                     weir_op *before) {
  const weir_dialect_def *dialect = weir_op_dialect(before);
  if (!dialect || !dialect->materialize_constant) return WEIR_OK;
  weir_builder b = weir_builder_before(before);
  for (size_t i = 0; i < values.count && b.status == WEIR_OK; i++) {
    const weir_attr *known = weir_dataflow_constant(flow, values.at[i]);
    if (!known || !weir_value_first_use(values.at[i])) continue;
    if (weir_value_op(values.at[i]) && weir_is_pinned(before)) continue;
    weir_value *constant = dialect->materialize_constant(&b, known, weir_value_type(values.at[i]));
    if (constant && b.status == WEIR_OK) weir_value_replace_uses(values.at[i], constant);
  }
  return b.status;
}

static weir_status run(weir_pass *pass) {
  const weir_dataflow *flow = weir_pass_constants(pass, pass->root);
  if (!flow) return WEIR_FAILED;
  weir_for_each_op_within (op, pass->root) {
    if (!weir_op_previous(op) && replace_constants(flow, weir_block_args(weir_op_block(op)), op))
      return WEIR_FAILED;
    if (weir_op_has_trait(op, WEIR_CONSTANT) || !weir_op_results(op).count) continue;
    if (replace_constants(flow, weir_op_results(op), op) != WEIR_OK) return WEIR_FAILED;
    if (!weir_op_region_count(op) && weir_op_is_dead(op)) weir_op_erase(op);
  }
  return WEIR_OK;
}

const weir_pass_def weir_sccp_pass = {
    .name = "sccp",
    .summary = "Replaces the values that are constant on every path that can be taken.",
    .run = run,
};
