// Branches. Loop and selection controls are hints, and are dropped.
#include "formula.h"

static weir_status replace_branch(weir_builder *b, const weir_match *m, weir_op *branch) {
  if (b->status != WEIR_OK) return b->status;
  // Both dialects list merge and then continue. A spirv.Switch has only the first.
  size_t count = weir_options_of(m).keep_references ? weir_op_def_of(m->op)->references.count : 0;
  for (size_t i = 0; i < count; i++) weir_op_set_reference(branch, i, weir_op_reference(m->op, i));
  return weir_erase(b, m->op);
}

static weir_status lower_branch(weir_builder *b, const weir_match *m) {
  return replace_branch(b, m, weir_llvm_br(b, weir_converted_successor(m, 0)));
}

static weir_status lower_conditional(weir_builder *b, const weir_match *m) {
  weir_successor if_true = weir_converted_successor(m, 0);
  weir_successor if_false = weir_converted_successor(m, 1);
  weir_op *branch = weir_llvm_cond_br(b, m->operands.at[0], if_true, if_false);
  const weir_attr *weights = weir_op_attr(m->op, "branch_weights");
  if (weir_attr_elements(weights).count == 2)
    weir_llvm_cond_br_set_branch_weights(branch,
                                         WEIR_INTS((int32_t)weir_spirv_word_at(weights, 0),
                                                   (int32_t)weir_spirv_word_at(weights, 1)));
  return replace_branch(b, m, branch);
}

static weir_status lower_switch(weir_builder *b, const weir_match *m) {
  size_t count = weir_op_successor_count(m->op) - 1;
  const weir_attr *literals = weir_op_attr(m->op, "literals");
  int64_t *values = WEIR_NEW(weir_match_arena(m), int64_t, count);
  weir_successor *cases = WEIR_NEW(weir_match_arena(m), weir_successor, count);
  for (size_t i = 0; i < count; i++) {
    values[i] = weir_attr_int_at(literals, i);
    cases[i] = weir_converted_successor(m, i + 1);
  }
  weir_op *branch = weir_llvm_switch(b, m->operands.at[0], weir_converted_successor(m, 0),
                                     (weir_ints){values, count}, (weir_successors){cases, count});
  return replace_branch(b, m, branch);
}

// clang-format off
const weir_patterns weir_spirv_branches_to_llvm = WEIR_PATTERNS(
    REWRITE(branch, lower_branch),
    REWRITE(branch_conditional, lower_conditional),
    REWRITE(switch, lower_switch),
    BECOMES(unreachable, unreachable));
// clang-format on
