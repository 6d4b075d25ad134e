// The analyses, against their definitions: on random control flow, on every small range, and on
// short programs.
#include "runner.h"
#include <flow_ops.h>
#include <weir/analysis.h>
#include <weir/control_flow.h>
#include <weir/dataflow.h>
#include <weir/dialect/func.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/ssa.h>
#include <weir/text.h>

enum { BLOCKS = 9, SEEDS = 1500 };

static weir_context *ctx;
static weir_arena *arena;

static void set_up(void) {
  ctx = weir_context_create(NULL);
  arena = weir_arena_create(ctx);
  weir_context_add_dialect(ctx, &flow_dialect);
  weir_context_add_dialect(ctx, &weir_func_dialect);
  weir_context_add_dialect(ctx, &weir_spirv_dialect);
}

static void tear_down(void) { weir_context_destroy(ctx); }

static weir_op *parse(const char *text) {
  weir_module *module = weir_parse(ctx, weir_str("test"), weir_str(text));
  ck_assert_ptr_nonnull(module);
  return weir_module_op(module);
}

/// The op that has a discardable attribute of this name.
static weir_op *marked(const weir_op *root, const char *name) {
  weir_for_each_op_within (op, root)
    if (weir_op_attr(op, name)) return op;
  ck_abort_msg("no op has '%s'", name);
}

// ---- Random control flow. Each block defines a value, and uses that of some block.

typedef struct graph {
  weir_op *function;
  weir_region *body;
  weir_block *blocks[BLOCKS];
  weir_value *values[BLOCKS];
  size_t used[BLOCKS];
  unsigned successors[BLOCKS]; // As bits.
} graph;

static size_t below(uint64_t *random, size_t limit) {
  return (*random = weir_hash_mix(*random, 1)) % limit;
}

static graph random_graph(uint64_t random) {
  graph g = {.function = marked(parse("flow.func @f() attributes {f} { flow.br }"), "f")};
  g.body = weir_op_region(g.function, 0);
  weir_op_erase(weir_block_last_op(weir_region_entry(g.body)));
  weir_builder builders[BLOCKS];
  for (size_t i = 0; i < BLOCKS; i++) {
    g.blocks[i] = i ? weir_block_create(g.body, NULL) : weir_region_entry(g.body);
    builders[i] = weir_builder_at_end(g.blocks[i], (weir_location){0});
    g.values[i] = flow_vote(&builders[i]);
  }
  for (size_t i = 0; i < BLOCKS; i++) {
    flow_use(&builders[i], WEIR_VALUES(g.values[g.used[i] = below(&random, BLOCKS)]));
    weir_successor targets[2] = {0};
    size_t count = (below(&random, 6) + 2) / 3;
    for (size_t j = 0; j < count; j++) {
      size_t target = 1 + below(&random, BLOCKS - 1);
      targets[j].block = g.blocks[target];
      g.successors[i] |= 1U << target;
    }
    weir_build(&builders[i], &(weir_op_spec){.def = &flow_br_op, .successors = {targets, count}});
  }
  return g;
}

/// The blocks that paths from those in `from` reach without entering any in `avoided`.
static unsigned reached(const graph *g, unsigned from, unsigned avoided) {
  from &= ~avoided;
  for (int round = 0; round < BLOCKS; round++)
    for (size_t i = 0; i < BLOCKS; i++)
      if (from >> i & 1) from |= g->successors[i] & ~avoided;
  return from;
}

START_TEST(post_dominators_are_on_every_way_out) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    graph g = random_graph(seed);
    const weir_dominance *post = weir_post_dominance_compute(arena, g.body);
    ck_assert_uint_eq(weir_dominance_order(post).count, BLOCKS);
    unsigned exits = 0;
    bool all_can_leave = true;
    for (size_t i = 0; i < BLOCKS; i++) exits |= (unsigned)!g.successors[i] << i;
    for (size_t i = 0; i < BLOCKS; i++) all_can_leave &= (reached(&g, 1U << i, 0) & exits) != 0;
    for (size_t i = 0; i < BLOCKS; i++)
      for (size_t j = 0; j < BLOCKS; j++) {
        bool is_unavoidable = !(reached(&g, 1U << j, 1U << i) & exits);
        bool is_claimed = weir_block_dominates(post, g.blocks[i], g.blocks[j]);
        if (all_can_leave ? is_claimed != is_unavoidable : is_claimed && !is_unavoidable)
          ck_abort_msg("seed %zu: blocks %zu and %zu", (size_t)seed, i, j);
      }
  }
}
END_TEST

START_TEST(loops_hold_what_reaches_their_latches) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    graph g = random_graph(seed);
    const weir_loop_forest *forest = weir_loops_compute(arena, g.body);
    for (size_t header = 0; header < BLOCKS; header++) {
      unsigned dominated = reached(&g, 1, 0) & ~reached(&g, 1, 1U << header), latches = 0;
      for (size_t i = 0; i < BLOCKS; i++)
        latches |= (g.successors[i] >> header & 1) << i & dominated;
      const weir_natural_loop *loop = weir_innermost_loop(forest, g.blocks[header]);
      ck_assert(!latches == (!loop || loop->header != g.blocks[header]));
      if (!latches) continue;
      unsigned members = 1U << header, targets = 0;
      for (size_t i = 0; i < BLOCKS; i++) {
        if (dominated >> i & 1 && reached(&g, 1U << i, 1U << header) & latches) members |= 1U << i;
        if (members >> i & 1) targets |= g.successors[i];
        ck_assert(weir_block_is_in_loop(forest, g.blocks[i], loop) == (members >> i & 1));
      }
      ck_assert_uint_eq(loop->blocks.count, __builtin_popcount(members));
      ck_assert_uint_eq(loop->latches.count, __builtin_popcount(latches));
      ck_assert_uint_eq(weir_loop_exits(arena, forest, loop).count,
                        __builtin_popcount(targets & ~members));
      ck_assert_uint_eq(loop->depth, loop->parent ? loop->parent->depth + 1 : 1);
    }
  }
}
END_TEST

START_TEST(values_are_live_on_the_way_to_their_uses) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    graph g = random_graph(seed);
    const weir_liveness *liveness = weir_liveness_compute(arena, g.body);
    for (size_t block = 0; block < BLOCKS; block++) {
      size_t live_in = 0;
      for (size_t value = 0; value < BLOCKS; value++) {
        unsigned users = 0;
        for (size_t i = 0; i < BLOCKS; i++) users |= (unsigned)(g.used[i] == value) << i;
        live_in += (reached(&g, 1U << block, 1U << value) & users) != 0;
        if (weir_is_live_after(liveness, g.values[value], weir_block_last_op(g.blocks[block])) !=
            ((reached(&g, g.successors[block], 1U << value) & users) != 0))
          ck_abort_msg("seed %zu: value %zu after block %zu", (size_t)seed, value, block);
      }
      ck_assert_uint_eq(weir_live_in(liveness, g.blocks[block]).count, live_in);
    }
  }
}
END_TEST

static weir_value *build_undef(weir_builder *b, const weir_type *type, void *data) {
  (void)data;
  return flow_undef(b, type);
}

START_TEST(repair_makes_every_use_valid) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    graph g = random_graph(seed);
    ck_assert_int_eq(weir_ssa_repair(g.body, NULL, build_undef, NULL), WEIR_OK);
    ck_assert_int_eq(weir_verify(g.function), WEIR_OK);
  }
}
END_TEST

START_TEST(repair_merges_a_value_with_its_copy) {
  weir_op *root =
      parse("flow.func @f() { flow.br ^a, ^a {fork} ^a: %v = flow.vote {def} flow.br ^b "
            "^b: flow.use {use} %v : i32 flow.br }");
  weir_block *original = weir_op_block(marked(root, "def"));
  weir_mapping *copies = weir_mapping_create(arena);
  weir_clone_blocks((weir_blocks){&original, 1}, weir_block_region(original), NULL, copies);
  weir_block *copy = weir_mapped_block(copies, original);
  weir_op_set_successor(marked(root, "fork"), 1, (weir_successor){.block = copy});
  ck_assert_int_eq(weir_ssa_repair(weir_block_region(copy), copies, build_undef, NULL), WEIR_OK);
  ck_assert_ptr_null(weir_value_op(weir_op_operand(marked(root, "use"), 0)));
  ck_assert_ptr_eq(weir_value_block(weir_op_operand(weir_block_last_op(copy), 0)), copy);
  ck_assert_ptr_eq(weir_value_block(weir_op_operand(weir_block_last_op(original), 0)), original);
}
END_TEST

// ---- Symbols, calls and effects

START_TEST(call_graph_orders_components_and_sums_effects) {
  weir_op *root = parse("func.func @top() attributes {top} { call @ping() : () -> () return }"
                        "func.func @ping() attributes {ping} { call @pong() : () -> () return }"
                        "func.func @pong() attributes {pong} { call @ping() : () -> ()"
                        "  call @reader() {call} : () -> () return }"
                        "func.func @reader() attributes {reader} {"
                        "  %s = flow.slot %v = flow.load %s return }");
  const weir_call_graph *calls = weir_call_graph_compute(arena, root);
  const weir_call_node *top = weir_call_node_of(calls, marked(root, "top"));
  const weir_call_node *ping = weir_call_node_of(calls, marked(root, "ping"));
  const weir_call_node *reader = weir_call_node_of(calls, marked(root, "reader"));
  ck_assert_ptr_eq(weir_callees_first(calls).at[0], reader);
  ck_assert_ptr_eq(weir_callees_first(calls).at[3], top);
  ck_assert_uint_eq(ping->component, weir_call_node_of(calls, marked(root, "pong"))->component);
  ck_assert(ping->is_recursive && !top->is_recursive && !reader->is_recursive);
  ck_assert_uint_eq(ping->callers.count, 2);
  ck_assert_uint_eq(top->effects, WEIR_REMOVABLE_EFFECTS | WEIR_EFFECT_OTHER);
  ck_assert_uint_eq(weir_op_effects(marked(root, "call")), WEIR_ALL_EFFECTS);
  ck_assert_uint_eq(weir_effects_through_calls(calls, marked(root, "call")),
                    WEIR_REMOVABLE_EFFECTS);

  weir_ops users = weir_symbol_users(weir_symbol_uses_compute(arena, root), reader->function);
  ck_assert(users.count == 1 && users.at[0] == marked(root, "call"));
}
END_TEST

static void list_write(const weir_op *op, weir_effect_fn *found, void *data) {
  found(WEIR_EFFECT_WRITE, flow_store_address(op), data);
}

START_TEST(an_interface_can_be_attached_from_outside) {
  static const weir_memory_effects write = {.list = list_write};
  static const weir_attachment attachment = {&flow_store_op, &weir_memory_effects_interface,
                                             &write};
  static const weir_dialect_def outsider = {.name = "outsider", .attachments = {&attachment, 1}};
  const weir_op *store = marked(
      parse("flow.func @f() { %s = flow.slot %v = flow.vote flow.store %s, %v {s} flow.br }"), "s");
  ck_assert_uint_eq(weir_op_effects(store), WEIR_ALL_EFFECTS);
  weir_context_add_dialect(ctx, &outsider);
  ck_assert_uint_eq(weir_op_effects(store), WEIR_EFFECT_WRITE);
}
END_TEST

// ---- Dataflow

enum { WIDTH = 3, VALUES = 1 << WIDTH };

/// False if the result is undefined.
static bool evaluate(weir_int_operator op, int a, int b, int *result) {
  int sa = (int)weir_sign_extend((uint64_t)a, WIDTH),
      sb = (int)weir_sign_extend((uint64_t)b, WIDTH);
  bool is_signed_division = op == WEIR_INT_SDIV || op == WEIR_INT_SREM;
  if (op >= WEIR_INT_UDIV && op <= WEIR_INT_SREM && !b) return false;
  if (is_signed_division && sa == -VALUES / 2 && sb == -1) return false;
  if (op >= WEIR_INT_SHL && op <= WEIR_INT_ASHR && b >= WIDTH) return false;
  // clang-format off
  const int results[] = {
      0, a + b, a - b, a * b, b ? a / b : 0, b ? sa / sb : 0, b ? a % b : 0, b ? sa % sb : 0,
      a & b, a | b, a ^ b, a << b, a >> b, sa >> b,
      WEIR_MIN(a, b), WEIR_MAX(a, b), WEIR_MIN(sa, sb), WEIR_MAX(sa, sb), a == b, a != b,
      sa < sb, sa <= sb, sa > sb, sa >= sb, a < b, a <= b, a > b, a >= b};
  // clang-format on
  *result = results[op] & (VALUES - 1);
  return true;
}

static bool holds(weir_int_range range, int value) {
  int64_t as_signed = weir_sign_extend((uint64_t)value, range.width);
  return (uint64_t)value >= range.unsigned_min && (uint64_t)value <= range.unsigned_max &&
         as_signed >= range.signed_min && as_signed <= range.signed_max;
}

START_TEST(ranges_hold_every_result) {
  WEIR_VECTOR(weir_int_range) all = {0};
  for (int min = 0; min < VALUES; min++)
    for (int max = min; max < VALUES; max++) {
      weir_push(arena, &all, weir_unsigned_range(WIDTH, (uint64_t)min, (uint64_t)max));
      weir_push(arena, &all, weir_signed_range(WIDTH, min - VALUES / 2, max - VALUES / 2));
    }
  for (weir_int_operator op = WEIR_INT_ADD; op <= WEIR_INT_UGE; op++)
    for (size_t i = 0; i < all.count * all.count; i++) {
      weir_int_range lhs = all.at[i / all.count], rhs = all.at[i % all.count];
      weir_int_range range = weir_int_range_apply(op, lhs, rhs);
      bool must_be_exact =
          lhs.unsigned_min == lhs.unsigned_max && rhs.unsigned_min == rhs.unsigned_max;
      for (int pair = 0, result; pair < VALUES * VALUES; pair++) {
        int a = pair / VALUES, b = pair % VALUES;
        if (holds(lhs, a) && holds(rhs, b) && evaluate(op, a, b, &result) &&
            (!holds(range, result) || (must_be_exact && range.unsigned_min != range.unsigned_max)))
          ck_abort_msg("operator %d on %d and %d", op, a, b);
      }
    }
}
END_TEST

static const char looping[] =
    "spirv.func @f(%x: i32) \"None\" {\n"
    "  %one = spirv.Constant 1 : i32\n"
    "  %ten = spirv.Constant 10 : i32\n"
    "  spirv.Branch ^loop(%one, %one : i32, i32)\n"
    "^loop(%same: i32, %grows: i32):\n"
    "  %kept = spirv.IMul %same, %one {kept} : i32\n"
    "  %next = spirv.IAdd %grows, %one {next} : i32\n"
    "  %digit = spirv.UMod %next, %ten {digit} : i32\n"
    "  %is_one = spirv.IEqual %kept, %one : i32\n"
    "  spirv.BranchConditional %is_one, ^loop(%kept, %next : i32, i32), ^never\n"
    "^never:\n"
    "  %dead = spirv.IAdd %x, %x {dead} : i32\n"
    "  spirv.Branch ^loop(%dead, %dead : i32, i32)\n"
    "}";

START_TEST(dataflow_follows_only_what_may_run) {
  weir_op *root = parse(looping);
  const weir_dataflow_def *def = _i ? &weir_range_dataflow : &weir_constant_dataflow;
  const weir_dataflow *flow = weir_dataflow_solve(arena, root, def, NULL);
  const weir_attr *one = weir_integer_attr(weir_integer_type(ctx, 32), 1);
  ck_assert_ptr_eq(weir_dataflow_constant(flow, weir_op_result(marked(root, "kept"), 0)), one);
  ck_assert_ptr_null(weir_dataflow_constant(flow, weir_op_result(marked(root, "next"), 0)));
  ck_assert(!weir_dataflow_reaches(flow, weir_op_block(marked(root, "dead"))));
  if (def != &weir_range_dataflow) return;
  const weir_int_range *digit = weir_dataflow_state(flow, weir_op_result(marked(root, "digit"), 0));
  ck_assert(digit->signed_min == 0 && digit->signed_max == 9);
}
END_TEST

// ---- Caching

static const void *latest_loops;
static int computations;

static weir_status ask_for_loops(weir_pass *pass) {
  const weir_region *body = weir_op_region(weir_block_first_op(weir_op_body(pass->root)), 0);
  const weir_loop_forest *forest = weir_pass_loops(pass, body);
  computations += forest != latest_loops;
  latest_loops = forest;
  ck_assert_uint_eq(weir_loops_inner_first(forest).count, 1);
  if (computations == 1 && weir_pass_bool(pass, "invalidate")) {
    weir_pass_invalidate(pass);
    return ask_for_loops(pass);
  }
  return WEIR_OK;
}

START_TEST(results_are_kept_until_invalidated) {
  static const weir_option invalidate = {.name = "invalidate", .kind = WEIR_OPTION_BOOL};
  static const weir_pass_def ask = {
      .name = "ask", .options = {&invalidate, 1}, .run = ask_for_loops};
  weir_pipeline *pipeline = weir_pipeline_create(ctx);
  for (int i = 0; i < 4; i++)
    ck_assert_int_eq(weir_pipeline_add(pipeline, &ask, i == 2 ? "invalidate" : NULL), WEIR_OK);
  ck_assert_int_eq(weir_pipeline_run(pipeline, parse(looping)), WEIR_OK);
  ck_assert_int_eq(computations, 2);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("analysis");
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_test(tests, post_dominators_are_on_every_way_out);
  tcase_add_test(tests, loops_hold_what_reaches_their_latches);
  tcase_add_test(tests, values_are_live_on_the_way_to_their_uses);
  tcase_add_test(tests, repair_makes_every_use_valid);
  tcase_add_test(tests, repair_merges_a_value_with_its_copy);
  tcase_add_test(tests, call_graph_orders_components_and_sums_effects);
  tcase_add_test(tests, an_interface_can_be_attached_from_outside);
  tcase_add_test(tests, ranges_hold_every_result);
  tcase_add_loop_test(tests, dataflow_follows_only_what_may_run, 0, 2);
  tcase_add_test(tests, results_are_kept_until_invalidated);
  return run_test_case(tests);
}
