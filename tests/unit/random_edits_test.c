// Random edits of a function keep its lists of uses and edges exact, and dominance agrees with its
// definition: a block dominates those that cannot be reached without it.
#include "runner.h"

#include <flow_ops.h>
#include <weir/internal/ir.h>

enum { SEEDS = 60, EDITS = 80, MOST_OPERANDS = 12, MOST_TARGETS = 3 };

typedef struct editor {
  weir_arena *arena;
  weir_op *function;
  weir_region *body;
  uint64_t random;
  // Gathered afresh after each edit.
  weir_block_vector blocks;
  weir_op_vector ops;
  weir_value_vector values;
} editor;

static size_t below(editor *e, size_t limit) {
  e->random = weir_hash_mix(e->random, 1);
  return e->random % limit;
}

static weir_block *any_block(editor *e) { return e->blocks.at[below(e, e->blocks.count)]; }
static weir_op *any_op(editor *e) { return e->ops.at[below(e, e->ops.count)]; }
static weir_value *any_value(editor *e) { return e->values.at[below(e, e->values.count)]; }
static bool is_branch(const weir_op *op) { return weir_op_is(op, &flow_br_op); }

static weir_values some_values(editor *e, size_t count) {
  weir_value_vector chosen = {0};
  while (chosen.count < count) weir_push(e->arena, &chosen, any_value(e));
  return WEIR_AS(weir_values, chosen);
}

static weir_successor any_successor(editor *e) {
  weir_block *block = any_block(e);
  return (weir_successor){block, some_values(e, weir_block_args(block).count)};
}

static void add_values(editor *e, weir_values values) {
  for (size_t i = 0; i < values.count; i++) weir_push(e->arena, &e->values, values.at[i]);
}

static void gather(editor *e) {
  e->blocks.count = e->ops.count = e->values.count = 0;
  weir_for_each_block (block, e->body) {
    weir_push(e->arena, &e->blocks, block);
    add_values(e, weir_block_args(block));
    weir_for_each_op (op, block) {
      weir_push(e->arena, &e->ops, op);
      add_values(e, weir_op_results(op));
    }
  }
}

// ---- Edits

static void terminate(editor *e, weir_block *block) {
  weir_successor targets[MOST_TARGETS];
  size_t count = 1 + below(e, MOST_TARGETS);
  for (size_t i = 0; i < count; i++) targets[i] = any_successor(e);
  weir_builder b = weir_builder_at_end(block, (weir_location){0});
  weir_build(&b, &(weir_op_spec){.def = &flow_br_op, .successors = {targets, count}});
}

static void add_op(editor *e) {
  weir_builder b = weir_builder_before(any_op(e));
  if (below(e, 2)) flow_vote(&b);
  else flow_use(&b, some_values(e, below(e, MOST_OPERANDS)));
}

static void change_operands(editor *e) {
  weir_op *op = any_op(e);
  if (weir_op_is(op, &flow_use_op))
    weir_op_set_operand_field(op, 0, some_values(e, below(e, MOST_OPERANDS)));
  size_t count = weir_op_all_operands(op).count;
  if (!count) return;
  size_t index = below(e, count);
  weir_op_set_operand(op, index, any_value(e));
}

static void replace_uses(editor *e) {
  weir_value *old = any_value(e), *replacement = any_value(e);
  if (old != replacement) weir_value_replace_uses(old, replacement);
}

static void move_op(editor *e) {
  weir_op *op = any_op(e), *before = any_op(e);
  if (op != before && !is_branch(op)) weir_op_move(op, weir_op_block(before), before);
}

static void erase_op(editor *e) {
  weir_op *op = any_op(e);
  weir_block *block = weir_op_block(op);
  bool ends_block = is_branch(op);
  if (weir_op_results(op).count)
    weir_value_replace_uses(weir_op_result(op, 0), weir_block_arg(e->blocks.at[0], 0));
  ck_assert_int_eq(weir_op_erase(op), WEIR_OK);
  if (ends_block) terminate(e, block);
}

static void split_block(editor *e) {
  weir_op *from = any_op(e);
  weir_block *block = weir_op_block(from);
  weir_block *rest = weir_block_split(block, from);
  for (size_t count = below(e, 3); count--;)
    weir_block_add_arg(rest, weir_value_type(e->values.at[0]), (weir_location){0});
  weir_push(e->arena, &e->blocks, rest);
  terminate(e, block);
}

static void redirect_branch(editor *e) {
  weir_op *branch = weir_block_last_op(any_block(e));
  size_t index = below(e, weir_op_successor_count(branch));
  weir_op_set_successor(branch, index, any_successor(e));
}

static void erase_argument(editor *e) {
  weir_block *block = any_block(e);
  weir_values args = weir_block_args(block);
  if (block == e->blocks.at[0] || !args.count) return;
  bool *erase = WEIR_NEW(e->arena, bool, args.count);
  size_t index = below(e, args.count);
  erase[index] = true;
  weir_value_replace_uses(args.at[index], e->values.at[0]);
  weir_block_erase_args(block, erase);
}

static void (*const edits[])(editor *e) = {add_op,       add_op,          change_operands,
                                           replace_uses, move_op,         erase_op,
                                           split_block,  redirect_branch, erase_argument};

// ---- Checks. Each listed use or edge is real, and as many are listed as there are.

static bool uses_are_exact(const editor *e) {
  size_t listed = 0, actual = 0;
  for (size_t i = 0; i < e->values.count; i++) {
    weir_for_each_use (use, e->values.at[i]) {
      weir_values operands = weir_op_all_operands(weir_use_op(use));
      size_t index = weir_use_index(use);
      if (index >= operands.count || operands.at[index] != e->values.at[i]) return false;
      listed++;
    }
  }
  for (size_t i = 0; i < e->ops.count; i++) actual += weir_op_all_operands(e->ops.at[i]).count;
  return listed == actual;
}

static bool edges_are_exact(const editor *e) {
  size_t listed = 0, actual = 0;
  for (size_t i = 0; i < e->blocks.count; i++) {
    weir_block *block = e->blocks.at[i];
    weir_for_each_edge (edge, block) {
      weir_successor target = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge));
      if (target.block != block || target.args.count != weir_block_args(block).count) return false;
      listed++;
    }
    actual += weir_op_successor_count(weir_block_last_op(block));
  }
  return listed == actual;
}

static void reach(editor *e, weir_map *reached, const weir_block *from, const weir_block *avoided) {
  if (from == avoided || weir_map_get(reached, WEIR_KEY(from))) return;
  weir_map_put(e->arena, reached, WEIR_KEY(from), from);
  const weir_op *branch = weir_block_last_op(from);
  for (size_t i = 0; i < weir_op_successor_count(branch); i++)
    reach(e, reached, weir_op_successor(branch, i).block, avoided);
}

static bool dominance_is_exact(editor *e) {
  const weir_dominance *dominance = weir_dominance_compute(e->arena, e->body);
  for (size_t i = 0; i < e->blocks.count; i++) {
    weir_map reached = {0};
    reach(e, &reached, e->blocks.at[0], e->blocks.at[i]);
    for (size_t j = 0; j < e->blocks.count; j++) {
      bool is_cut_off = !weir_map_get(&reached, WEIR_KEY(e->blocks.at[j]));
      if (weir_block_dominates(dominance, e->blocks.at[i], e->blocks.at[j]) != is_cut_off)
        return false;
    }
  }
  return true;
}

static bool order_is_exact(const editor *e) {
  for (size_t i = 0; i < e->ops.count; i++) {
    const weir_op *op = e->ops.at[i], *next = weir_op_next(op);
    if (next && (!weir_op_is_before(op, next) || weir_op_is_before(next, op))) return false;
  }
  return true;
}

static void start_function(editor *e, weir_context *ctx) {
  const weir_type *i32 = weir_integer_type(ctx, 32);
  weir_module *module = weir_module_create(ctx, (weir_location){0});
  weir_builder b = weir_builder_at_end(weir_op_body(weir_module_op(module)), (weir_location){0});
  e->function =
      flow_func(&b, weir_str("f"), weir_function_type(ctx, WEIR_TYPES(i32), WEIR_NO_TYPES));
  e->body = weir_op_region(e->function, 0);
  weir_block *entry = weir_block_create(e->body, NULL);
  weir_block_add_arg(entry, i32, b.location);
  gather(e);
  terminate(e, entry);
  gather(e);
}

START_TEST(lists_and_dominance_stay_exact) {
  weir_context *ctx = weir_context_create(NULL);
  weir_context_add_dialect(ctx, &flow_dialect);
  editor e = {.arena = weir_arena_create(ctx), .random = (uint64_t)_i};
  start_function(&e, ctx);
  for (int i = 0; i < EDITS; i++) {
    edits[below(&e, WEIR_COUNT_OF(edits))](&e);
    gather(&e);
    ck_assert_msg(uses_are_exact(&e), "uses, after edit %d", i);
    ck_assert_msg(edges_are_exact(&e), "edges, after edit %d", i);
    ck_assert_msg(order_is_exact(&e), "order, after edit %d", i);
    ck_assert_msg(dominance_is_exact(&e), "dominance, after edit %d", i);
  }
  weir_context_destroy(ctx);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("random edits");
  tcase_add_loop_test(tests, lists_and_dominance_stay_exact, 2, 2 + SEEDS);
  return run_test_case(tests);
}
