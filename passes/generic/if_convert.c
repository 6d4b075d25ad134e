// if-convert: replaces a branch whose two ways only compute a little by computing both and
// selecting.
//
// Branches are taken last to first, so an inner one has become a straight line by the time that the
// one around it is looked at.
#include "functions.h"
#include <weir/control_flow.h>
#include <weir/internal/cfg.h>
#include <weir/internal/ir.h>
#include <weir/internal/optimizer.h>
#include <weir/internal/value_rules.h>
#include <weir/passes.h>

// A divergent branch runs both ways anyway, and a uniform one costs about this many ops.
enum { MAX_SPECULATED_OPS = 8, MAX_BLOCKS_OF_ARM = 8 };

typedef struct arm {
  weir_block *blocks[MAX_BLOCKS_OF_ARM];
  size_t count, cost;
  weir_successor end;
} arm;

static bool is_only_continuation(const weir_block *block) {
  return !weir_edge_next(weir_block_first_edge(block)) && !weir_block_first_reference(block) &&
         !weir_block_args(block).count;
}

static bool follow(arm *way, weir_successor start) {
  for (way->end = start; is_only_continuation(way->end.block);) {
    const weir_op *last = weir_block_last_op(way->end.block);
    if (way->count == MAX_BLOCKS_OF_ARM || !weir_is_plain_branch(last)) return false;
    weir_for_each_op (op, way->end.block) {
      if (op == last || weir_is_annotation(op)) continue;
      way->cost += weir_op_operands(op).count > 0;
      if (way->cost > MAX_SPECULATED_OPS || !weir_may_speculate(op)) return false;
    }
    way->blocks[way->count++] = way->end.block;
    way->end = weir_op_successor(last, 0);
  }
  return true;
}

// What an annotation says would no longer hold only on its own way.
static void hoist(const arm *way, weir_op *branch) {
  for (size_t i = 0; i < way->count; i++) {
    weir_for_each_op (op, way->blocks[i]) {
      if (weir_is_annotation(op)) weir_op_erase(op);
      else if (weir_op_next(op)) weir_op_move(op, weir_op_block(branch), branch);
    }
  }
}

static weir_status convert(weir_arena *arena, const weir_nesting *nesting, weir_op *branch) {
  arm ways[2] = {0};
  if (weir_op_successor_count(branch) != 2 || !follow(&ways[0], weir_op_successor(branch, 0)) ||
      !follow(&ways[1], weir_op_successor(branch, 1)))
    return WEIR_NO_MATCH;
  weir_block *join = ways[0].end.block;
  if (join != ways[1].end.block || !nesting->may_flatten(branch, join)) return WEIR_NO_MATCH;

  hoist(&ways[0], branch);
  hoist(&ways[1], branch);
  weir_builder b = weir_builder_before(branch);
  size_t count = weir_block_args(join).count;
  weir_value **chosen = WEIR_NEW(arena, weir_value *, count);
  for (size_t i = 0; i < count; i++) {
    weir_value *first = ways[0].end.args.at[i], *second = ways[1].end.args.at[i];
    chosen[i] = first == second ? first : nesting->build_select(&b, branch, first, second);
  }
  weir_block *head = weir_op_block(branch);
  const weir_branching *branching = weir_op_interface(branch, &weir_branching_interface);
  weir_op_erase(branch);
  for (size_t i = 0; i < 2; i++)
    if (weir_blocks_erase((weir_blocks){ways[i].blocks, ways[i].count})) return WEIR_FAILED;
  if (!weir_block_first_edge(join)) {
    for (size_t i = 0; i < count; i++) weir_value_replace_uses(weir_block_arg(join, i), chosen[i]);
    weir_block_keep_args(join, WEIR_NO_VALUES);
    count = 0;
  }
  weir_builder_move_to_end(&b, head);
  branching->build_branch(&b, (weir_successor){join, {chosen, count}});
  return b.status;
}

static weir_status convert_all(weir_pass *pass, weir_arena *arena, weir_op *function) {
  (void)pass;
  const weir_nesting *nesting = weir_op_interface(function, &weir_nesting_interface);
  weir_region *body = weir_op_region(function, 0);
  if (!nesting || !weir_block_next(weir_region_entry(body))) return WEIR_OK;
  // The blocks that a branch absorbs come after its own, so none is met once it is erased.
  weir_blocks order = weir_dominance_order(weir_dominance_compute(arena, body));
  bool has_changed = false;
  for (size_t i = order.count; i-- > 0;) {
    weir_status status = convert(arena, nesting, weir_block_last_op(order.at[i]));
    if (status == WEIR_FAILED) return status;
    has_changed |= status == WEIR_OK;
  }
  if (has_changed) weir_simplify_region(body);
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) { return weir_run_on_functions(pass, convert_all); }

const weir_pass_def weir_if_convert_pass = {
    .name = "if-convert",
    .summary = "Turns branches that only choose between cheap values into selects.",
    .run = run,
};
