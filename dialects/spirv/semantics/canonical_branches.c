// Canonical patterns for branches whose way is known. They keep every loop's back edge, and every
// construct that something may still break out of.
#include "semantics.h"
#include <weir/internal/cfg.h>

static bool is_in_flat_function(const weir_op *branch) {
  return weir_region_has_free_blocks(weir_block_region(weir_op_block(branch)));
}

// A conditional branch to the merge block is valid only while a header names that block.
static bool is_left_conditionally(const weir_op *header) {
  weir_for_each_edge (edge, weir_spirv_merge_of(header)) {
    const weir_op *branch = weir_edge_op(edge);
    if (branch != header && !weir_op_is(branch, &weir_spirv_branch_op)) return true;
  }
  return false;
}

static weir_status fold_conditional(weir_builder *b, const weir_match *m) {
  int64_t condition;
  if (!weir_spirv_splat_of(m->operands.at[0], &condition) || !is_in_flat_function(m->op))
    return weir_no_match(b, "the condition is not a constant");
  weir_successor taken = weir_op_successor(m->op, condition ? 0 : 1);
  const weir_block *dropped = weir_op_successor(m->op, condition ? 1 : 0).block;
  bool heads_loop = weir_spirv_continue_of(m->op);
  bool heads_selection = !heads_loop && weir_spirv_merge_of(m->op);
  if (!heads_selection && weir_spirv_continue_of(weir_block_last_op(dropped)))
    return weir_no_match(b, "the other way may be a back edge");
  if (heads_selection && is_left_conditionally(m->op))
    return weir_no_match(b, "the selection is left from within");
  weir_spirv_build_branch(b, taken, heads_loop ? m->op : NULL);
  return weir_erase(b, m->op);
}

static weir_status fold_switch(weir_builder *b, const weir_match *m) {
  int64_t selector;
  if (!weir_spirv_splat_of(m->operands.at[0], &selector) || !is_in_flat_function(m->op))
    return weir_no_match(b, "the selector is not a constant");
  weir_successor taken = weir_op_successor(m->op, weir_spirv_chosen_case(m->op, selector));
  weir_block *merge = weir_spirv_merge_of(m->op);
  if (!merge || merge == taken.block) weir_spirv_build_branch(b, taken, NULL);
  else if (weir_op_successor_count(m->op) > 1) weir_spirv_build_breakable(b, taken, merge);
  else return weir_no_match(b, "the switch only gives its breaks a target");
  return weir_erase(b, m->op);
}

const weir_patterns weir_spirv_branch_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_branch_conditional_op, .rewrite = fold_conditional},
                  {.root = &weir_spirv_switch_op, .rewrite = fold_switch});
