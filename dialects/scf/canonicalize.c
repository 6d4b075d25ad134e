// Canonical patterns: a region that runs exactly once takes its op's place, and one that never runs
// goes.
#include "hooks.h"
#include <weir/containers.h>
#include <weir/conversion.h>
#include <weir/dialect/arith_ops.h>

static weir_status replace_by_block(weir_builder *b, weir_op *op, weir_block *block,
                                    weir_values args) {
  return weir_replace_all(b, op, block ? weir_inline_block(b, block, args) : WEIR_NO_VALUES);
}

static weir_status inline_chosen_region(weir_builder *b, const weir_match *m) {
  int64_t taken = weir_scf_way_taken(m->op, WEIR_ATTRS(weir_value_constant(m->operands.at[0])));
  if (taken < 0) return WEIR_NO_MATCH;
  return replace_by_block(b, m->op, weir_region_entry(weir_op_region(m->op, (size_t)taken)),
                          WEIR_NO_VALUES);
}

static weir_status inline_only_block(weir_builder *b, const weir_match *m) {
  weir_block *body = weir_op_body(m->op);
  if (weir_block_next(body) || weir_scf_execute_region_no_inline(m->op)) return WEIR_NO_MATCH;
  return replace_by_block(b, m->op, body, WEIR_NO_VALUES);
}

static weir_status select_yielded_values(weir_builder *b, const weir_match *m) {
  size_t count = weir_op_results(m->op).count;
  if (!count) return WEIR_NO_MATCH;
  const weir_op *then = weir_block_first_op(weir_op_body(m->op));
  const weir_op *otherwise = weir_block_first_op(weir_region_entry(weir_op_region(m->op, 1)));
  if (weir_op_next(then) || weir_op_next(otherwise)) return WEIR_NO_MATCH;
  weir_value **selected = WEIR_NEW(weir_match_arena(m), weir_value *, count);
  for (size_t i = 0; i < count; i++)
    selected[i] = weir_arith_select(b, m->operands.at[0], weir_op_operand(then, i),
                                    weir_op_operand(otherwise, i));
  return weir_replace_all(b, m->op, (weir_values){selected, count});
}

static weir_status unroll_short_loop(weir_builder *b, const weir_match *m) {
  weir_values initial = weir_scf_for_init_args(m->op);
  int64_t lower, upper, step;
  if (m->operands.at[0] == m->operands.at[1]) return weir_replace_all(b, m->op, initial);
  if (!weir_value_is_int(m->operands.at[0], &lower) ||
      !weir_value_is_int(m->operands.at[1], &upper) ||
      !weir_value_is_int(m->operands.at[2], &step) ||
      (weir_scf_for_unsigned_cmp(m->op) && (lower | upper) < 0))
    return WEIR_NO_MATCH;
  if (upper <= lower) return weir_replace_all(b, m->op, initial);
  if (step <= 0 || (uint64_t)upper - (uint64_t)lower > (uint64_t)step) return WEIR_NO_MATCH;
  weir_value_vector args = {0};
  weir_push(weir_match_arena(m), &args, m->operands.at[0]);
  for (size_t i = 0; i < initial.count; i++) weir_push(weir_match_arena(m), &args, initial.at[i]);
  return replace_by_block(b, m->op, weir_op_body(m->op), WEIR_AS(weir_values, args));
}

/// A value that a loop carries unchanged is its initial one, inside and after.
static weir_status forward_invariant_values(weir_builder *b, const weir_match *m) {
  (void)b;
  weir_block *body = weir_op_body(m->op);
  weir_values initial = weir_scf_for_init_args(m->op);
  weir_status status = WEIR_NO_MATCH;
  for (size_t i = 0; i < initial.count; i++) {
    weir_value *arg = weir_block_arg(body, i + 1), *result = weir_op_result(m->op, i);
    weir_value *next = weir_op_operand(weir_block_last_op(body), i);
    if ((next != arg && next != initial.at[i]) ||
        (!weir_value_first_use(arg) && !weir_value_first_use(result)))
      continue;
    weir_value_replace_uses(arg, initial.at[i]);
    weir_value_replace_uses(result, initial.at[i]);
    status = WEIR_OK;
  }
  return status;
}

const weir_patterns weir_scf_canonical_patterns =
    WEIR_PATTERNS({.root = &weir_scf_if_op, .rewrite = inline_chosen_region},
                  {.root = &weir_scf_if_op, .rewrite = select_yielded_values},
                  {.root = &weir_scf_index_switch_op, .rewrite = inline_chosen_region},
                  {.root = &weir_scf_execute_region_op, .rewrite = inline_only_block},
                  {.root = &weir_scf_for_op, .rewrite = unroll_short_loop},
                  {.root = &weir_scf_for_op, .rewrite = forward_invariant_values});
