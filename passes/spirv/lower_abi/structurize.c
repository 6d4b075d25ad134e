// spirv-structurize: any control flow, as selections and loops that have merge blocks.
//
// The blocks are put in a line, in topological order and with each loop in one piece. A variable
// says which block comes next, and each is guarded by a test of it. A loop repeats while its
// header is next, and an irreducible region repeats as a whole. The result is linear in size, no
// deeper than its loops, and invocations meet again at the first block that they share.
#include <weir/analysis.h>
#include <weir/containers.h>
#include <weir/control_flow.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/lower_abi.h>
#include <weir/ssa.h>

typedef struct node {
  int64_t number;
  weir_variable **args;
} node;

typedef struct structurizer {
  weir_arena *arena;
  weir_builder b;
  const weir_loop_forest *loops;
  const weir_dominance *post_dominance;
  const weir_block *entry;
  weir_ssa *ssa;
  weir_variable *next;
  weir_map nodes;
  const weir_op *exit; // One of the terminators that leave the region. All are of its kind.
  node end;            // Number 0, with what that one passes.
} structurizer;

static weir_value *number(structurizer *s, int64_t value) {
  return weir_spirv_constant_int(&s->b, weir_integer_type(s->b.context, 32), value);
}

static weir_variable **variables_like(structurizer *s, weir_values values) {
  weir_variable **variables = WEIR_NEW(s->arena, weir_variable *, values.count);
  for (size_t i = 0; i < values.count; i++)
    variables[i] =
        weir_ssa_variable(s->ssa, weir_value_type(values.at[i]), weir_value_location(values.at[i]));
  return variables;
}

static const node *node_of(structurizer *s, const weir_block *block) {
  void **slot = weir_map_slot(s->arena, &s->nodes, WEIR_KEY(block));
  if (!*slot) {
    node *added = *slot = WEIR_NEW(s->arena, node, 1);
    *added = (node){(int64_t)s->nodes.count, variables_like(s, weir_block_args(block))};
  }
  return *slot;
}

static weir_values read_all(structurizer *s, weir_variable **variables, size_t count) {
  weir_value **values = WEIR_NEW(s->arena, weir_value *, count);
  for (size_t i = 0; i < count; i++) values[i] = weir_ssa_read(s->ssa, variables[i], s->b.block);
  return (weir_values){values, count};
}

static weir_value *is_next(structurizer *s, const node *target) {
  return weir_spirv_iequal(&s->b, weir_ssa_read(s->ssa, s->next, s->b.block),
                           number(s, target->number));
}

// ---- Branches become assignments

static void go_to(structurizer *s, const node *target, weir_values args) {
  for (size_t i = 0; i < args.count; i++)
    weir_ssa_write(s->ssa, target->args[i], s->b.block, args.at[i]);
  weir_ssa_write(s->ssa, s->next, s->b.block, number(s, target->number));
}

static void assign_successor(structurizer *s, const weir_op *branch) {
  weir_builder *b = &s->b;
  size_t count = weir_op_successor_count(branch);
  if (!count) {
    go_to(s, &s->end, weir_op_operands(branch));
    return;
  }
  // The fallback is a switch's first successor, and another branch's last.
  bool is_switch = weir_op_is(branch, &weir_spirv_switch_op);
  weir_successor fallback = weir_op_successor(branch, is_switch ? 0 : count - 1);
  go_to(s, node_of(s, fallback.block), fallback.args);
  for (size_t i = 1; i < count; i++) {
    weir_value *is_taken = weir_op_operand(branch, 0);
    if (is_switch) {
      int64_t literal = weir_attr_int_at(weir_spirv_switch_literals(branch), i - 1);
      is_taken = weir_spirv_iequal(b, is_taken,
                                   weir_spirv_constant_int(b, weir_value_type(is_taken), literal));
    }
    weir_successor taken = weir_op_successor(branch, is_switch ? i : 0);
    weir_structure choice = weir_if_begin(b, &weir_spirv_dialect, is_taken, WEIR_NO_TYPES);
    go_to(s, node_of(s, taken.block), taken.args);
    weir_if_end(b, &choice, WEIR_NO_VALUES);
  }
}

// ---- The line

static void place_loop(structurizer *s, const weir_natural_loop *loop);

static void place_block(structurizer *s, weir_block *block) {
  const weir_op *last = weir_block_last_op(block);
  s->b.location = weir_op_location(last);
  weir_inline_block(&s->b, block,
                    read_all(s, node_of(s, block)->args, weir_block_args(block).count));
  assign_successor(s, last);
}

/// In an irreducible region a branch may lead back into the middle of any loop, so none counts.
static const weir_natural_loop *loop_of(const structurizer *s, const weir_block *block) {
  return weir_loops_are_reducible(s->loops) ? weir_innermost_loop(s->loops, block) : NULL;
}

/// Places a block, or the whole loop that it heads, under a guard unless it is sure to be next.
static void place(structurizer *s, weir_block *block) {
  const weir_natural_loop *loop = loop_of(s, block);
  bool heads_loop = loop && loop->header == block;
  bool is_certain = !(heads_loop ? loop->parent : loop) && weir_loops_are_reducible(s->loops) &&
                    weir_block_dominates(s->post_dominance, block, s->entry);
  weir_structure guard = {0};
  if (!is_certain)
    guard = weir_if_begin(&s->b, &weir_spirv_dialect, is_next(s, node_of(s, block)), WEIR_NO_TYPES);
  if (heads_loop) place_loop(s, loop);
  else place_block(s, block);
  if (!is_certain) weir_if_end(&s->b, &guard, WEIR_NO_VALUES);
}

/// Of `blocks` after the first, those that are directly in `around` or head a loop that is.
static void place_rest(structurizer *s, weir_blocks blocks, const weir_natural_loop *around) {
  for (size_t i = 1; i < blocks.count && s->b.status == WEIR_OK; i++) {
    const weir_natural_loop *loop = loop_of(s, blocks.at[i]);
    if (loop == around || (loop->header == blocks.at[i] && loop->parent == around))
      place(s, blocks.at[i]);
  }
}

static void place_loop(structurizer *s, const weir_natural_loop *loop) {
  enum { MAX_DEPTH = 256 };
  if (loop->depth > MAX_DEPTH)
    weir_builder_fail(&s->b, "loops nest deeper than the limit of %d", MAX_DEPTH);
  weir_structure repetition = weir_while_begin(&s->b, &weir_spirv_dialect, WEIR_NO_VALUES);
  place_block(s, loop->header);
  place_rest(s, loop->blocks, loop);
  weir_while_do(&s->b, &repetition, is_next(s, node_of(s, loop->header)));
  weir_loop_end(&s->b, &repetition, WEIR_NO_VALUES);
}

static weir_value *build_undefined(weir_builder *b, const weir_type *type, void *data) {
  (void)data;
  return weir_spirv_undef(b, type);
}

static weir_status find_exit(structurizer *s, const weir_region *region) {
  weir_for_each_block (block, region) {
    const weir_op *last = weir_block_last_op(block);
    if (weir_op_successor_count(last) || weir_op_is(last, &weir_spirv_unreachable_op)) continue;
    if (s->exit && !weir_op_is(last, weir_op_def_of(s->exit)))
      return weir_op_error(last, "and '%s' both leave a region that has no structure",
                           weir_op_name(s->exit));
    s->exit = last;
  }
  if (s->exit) s->end.args = variables_like(s, weir_op_operands(s->exit));
  return WEIR_OK;
}

static weir_status structurize(weir_arena *arena, weir_region *region) {
  weir_block *entry = weir_region_entry(region);
  structurizer s = {.arena = arena,
                    .entry = entry,
                    .loops = weir_loops_compute(arena, region),
                    .post_dominance = weir_post_dominance_compute(arena, region),
                    .ssa = weir_ssa_create(arena, region, build_undefined, NULL)};
  weir_blocks order = weir_dominance_order(weir_dominance_compute(arena, region));
  if (find_exit(&s, region) != WEIR_OK) return WEIR_FAILED;
  weir_block *first_branch = weir_block_split(entry, weir_block_last_op(entry));
  weir_block_vector old = {0};
  weir_for_each_block (block, region)
    if (block != entry) weir_push(arena, &old, block);
  s.b = weir_builder_at_end(entry, weir_op_location(weir_region_parent(region)));
  s.next = weir_ssa_variable(s.ssa, weir_integer_type(s.b.context, 32), s.b.location);

  place_block(&s, first_branch);
  if (weir_loops_are_reducible(s.loops)) {
    place_rest(&s, order, NULL);
  } else {
    weir_structure repetition = weir_while_begin(&s.b, &weir_spirv_dialect, WEIR_NO_VALUES);
    place_rest(&s, order, NULL);
    weir_while_do(&s.b, &repetition, weir_spirv_logical_not(&s.b, is_next(&s, &s.end)));
    weir_loop_end(&s.b, &repetition, WEIR_NO_VALUES);
  }
  if (s.exit)
    weir_build_like(&s.b, s.exit, read_all(&s, s.end.args, weir_op_operands(s.exit).count),
                    WEIR_NO_TYPES);
  else weir_spirv_unreachable(&s.b);
  if (s.b.status != WEIR_OK || weir_blocks_erase(WEIR_AS(weir_blocks, old)) ||
      weir_ssa_finish(s.ssa))
    return WEIR_FAILED;
  return weir_ssa_repair(region, NULL, build_undefined, NULL);
}

/// A mere chain of blocks is valid as it is.
static bool lacks_structure(weir_arena *arena, const weir_region *region) {
  const weir_op *parent = weir_region_parent(region);
  if (!weir_block_next(weir_region_entry(region)) || weir_op_is(parent, &weir_spirv_selection_op) ||
      weir_op_is(parent, &weir_spirv_loop_op))
    return false;
  bool forks = false;
  weir_for_each_block (block, region) {
    const weir_op *last = weir_block_last_op(block);
    if (weir_block_first_reference(block) ||
        (weir_op_successor_count(last) && weir_op_dialect(last) != &weir_spirv_dialect))
      return false;
    forks |= weir_op_operands(last).count && weir_op_successor_count(last);
  }
  return forks || weir_loops_inner_first(weir_loops_compute(arena, region)).count;
}

weir_status weir_spirv_structurize(weir_op *root) {
  weir_arena *arena = weir_arena_create(weir_op_context(root));
  WEIR_VECTOR(weir_region *) regions = {0};
  for (const weir_op *op = root; op; op = weir_op_next_within(op, root))
    for (size_t i = 0; i < weir_op_region_count(op); i++)
      if (lacks_structure(arena, weir_op_region(op, i)))
        weir_push(arena, &regions, weir_op_region(op, i));
  weir_status status = WEIR_OK;
  while (regions.count && status == WEIR_OK) status = structurize(arena, weir_pop(&regions));
  weir_arena_destroy(arena);
  return status;
}

static weir_status run(weir_pass *pass) { return weir_spirv_structurize(pass->root); }

const weir_pass_def weir_spirv_structurize_pass = {
    .name = "spirv-structurize",
    .summary = "Turns branches that name no merge blocks into selections and loops that do.",
    .run = run,
};
