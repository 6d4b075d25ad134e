// licm: moves what a loop of branches computes alike on every trip to the block that enters it.
//
// Each op moves once, straight out of all the loops that it can leave, so nesting costs no time.
#include "functions.h"
#include <weir/analysis.h>
#include <weir/internal/ir.h>
#include <weir/internal/value_rules.h>
#include <weir/passes.h>

// How many loops an op may leave at once.
enum { MAX_LEVELS = 8 };

static bool is_invariant(const weir_loop_forest *forest, const weir_natural_loop *loop,
                         const weir_op *op) {
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (weir_block_is_in_loop(forest, weir_value_block(operands.at[i]), loop)) return false;
  return true;
}

static void hoist(const weir_loop_forest *forest, const weir_natural_loop *loop, weir_op *op) {
  weir_block *outside = NULL;
  for (int i = 0; i < MAX_LEVELS && loop && loop->entering && is_invariant(forest, loop, op); i++) {
    outside = loop->entering;
    loop = loop->parent;
  }
  if (outside && weir_may_speculate(op)) weir_op_move(op, outside, weir_block_last_op(outside));
}

static weir_status hoist_all(weir_pass *pass, weir_arena *arena, weir_op *function) {
  (void)pass;
  const weir_region *body = weir_op_region(function, 0);
  if (!weir_block_next(weir_region_entry(body))) return WEIR_OK;
  const weir_loop_forest *forest = weir_loops_compute(arena, body);
  weir_natural_loops loops = weir_loops_inner_first(forest);
  for (size_t i = 0; i < loops.count; i++) {
    // In this order, an op's operands have moved before it is looked at.
    weir_blocks blocks = loops.at[i]->parent ? (weir_blocks){0} : loops.at[i]->blocks;
    for (size_t j = 0; j < blocks.count; j++) {
      const weir_natural_loop *loop = weir_innermost_loop(forest, blocks.at[j]);
      weir_for_each_op (op, blocks.at[j]) hoist(forest, loop, op);
    }
  }
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) { return weir_run_on_functions(pass, hoist_all); }

const weir_pass_def weir_licm_pass = {
    .name = "licm",
    .summary = "Moves ops whose operands a loop does not change out of that loop.",
    .run = run,
};
