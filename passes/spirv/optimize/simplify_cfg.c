// spirv-simplify-cfg: leaves the fewest blocks and constructs that keep control flow structured.
//
// The generic clean-up of regions leaves alone whatever a header names. This pass knows when a
// construct is needless, and when a merge block or continue target may be another block. No step
// changes which invocations run an op together.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/cfg.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_constructs.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>

// Each round takes linear time. One step enables another only a few levels deep in real code.
enum { MAX_ROUNDS = 8 };

typedef struct simplifier {
  weir_arena *arena;
  weir_constructs all;
  weir_block_vector emptied;
  weir_builder b;
} simplifier;

static weir_op *terminator_of(const weir_block *block) { return weir_block_last_op(block); }

static weir_op *only_branch_to(const weir_block *block) {
  const weir_edge *edge = weir_block_first_edge(block);
  return edge && !weir_edge_next(edge) ? weir_edge_op(edge) : NULL;
}

/// The header that has the block as its merge block or continue target, or NULL.
static weir_op *header_naming(const weir_block *block, size_t field) {
  for (weir_edge *edge = weir_block_first_reference(block); edge; edge = weir_edge_next(edge))
    if (weir_edge_index(edge) == field) return weir_edge_op(edge);
  return NULL;
}

/// Whether a conditional branch may go there with no merge block of its own.
static bool is_break_or_continue(const weir_block *block) {
  const weir_op *header = header_naming(block, WEIR_MERGE_FIELD);
  return header_naming(block, WEIR_CONTINUE_FIELD) || weir_spirv_continue_of(header) ||
         weir_op_is(header, &weir_spirv_switch_op);
}

static bool are_same(weir_successor a, weir_successor b) {
  for (size_t i = 0; a.block == b.block && i < a.args.count; i++)
    if (a.args.at[i] != b.args.at[i]) return false;
  return a.block == b.block;
}

static void replace_by_branch(simplifier *s, weir_op *terminator, weir_successor target) {
  s->b.location = weir_op_location(terminator);
  weir_builder_move_before(&s->b, terminator);
  weir_spirv_build_plain_branch(&s->b, target);
  weir_op_erase(terminator);
}

// ---- Needless constructs

// All that a block needs which never runs is to end, or as a continue target to branch back.
static void reduce_if_unreached(simplifier *s, weir_block *block, const weir_block_role *role) {
  weir_op *terminator = terminator_of(block);
  if (weir_block_first_edge(block) || !weir_block_first_reference(block)) return;
  const weir_op *loop = header_naming(block, WEIR_CONTINUE_FIELD);
  if (loop) {
    weir_block *header = weir_op_block(loop);
    if (!weir_is_plain_branch(terminator) || weir_op_successor(terminator, 0).block != header)
      replace_by_branch(s, terminator, (weir_successor){header, weir_block_args(header)});
  } else if (!role->within->is_in_continue && !weir_op_is(terminator, &weir_spirv_unreachable_op)) {
    weir_builder_move_before(&s->b, terminator);
    weir_spirv_unreachable(&s->b);
    weir_op_erase(terminator);
  }
}

static const weir_construct *construct_of_branch(const simplifier *s, const weir_op *branch) {
  const weir_block_role *role = weir_spirv_role_of(&s->all, weir_op_block(branch));
  return !role ? NULL : role->heads ? role->heads : role->within;
}

/// The back edge's branch, if the loop never takes that edge.
static weir_op *idle_latch(const simplifier *s, const weir_construct *loop) {
  weir_block *header = weir_op_block(loop->header);
  weir_for_each_edge (edge, header) {
    weir_op *latch = weir_edge_op(edge);
    const weir_construct *from = construct_of_branch(s, latch);
    if (!from || from->loop != loop) continue;
    int64_t condition;
    if (!weir_block_first_edge(weir_op_block(latch))) return latch;
    bool leaves = weir_op_is(latch, &weir_spirv_branch_conditional_op) &&
                  weir_value_is_int(weir_op_operand(latch, 0), &condition) &&
                  weir_op_successor(latch, !condition).block != header;
    return leaves ? latch : NULL;
  }
  return NULL;
}

// A loop that never repeats only gives its breaks a target, as a switch with no cases does.
static void open_loop(simplifier *s, const weir_construct *loop) {
  weir_op *latch = idle_latch(s, loop), *branch = (weir_op *)loop->header;
  if (!latch) return;
  weir_block *header = weir_op_block(branch), *next = weir_spirv_continue_of(branch);
  weir_for_each_edge (edge, loop->merge) {
    const weir_construct *from = construct_of_branch(s, weir_edge_op(edge));
    if (!from || (from->loop == loop && from->inner_switch)) return;
  }
  if (next != header && weir_block_first_edge(next)) {
    const weir_op *into = only_branch_to(next);
    if (!into || construct_of_branch(s, into) != loop) return;
    // Only one way of a conditional branch may do without a merge block.
    if (weir_op_successor_count(into) > 1 && weir_op_successor(into, 0).block != loop->merge &&
        weir_op_successor(into, 1).block != loop->merge)
      return;
  }
  if (branch != latch && weir_op_successor_count(branch) > 1 &&
      weir_op_successor(branch, 0).block != loop->merge &&
      weir_op_successor(branch, 1).block != loop->merge)
    return;

  weir_spirv_stop_heading(branch);
  weir_block *body = weir_block_split(header, branch);
  weir_builder_move_to_end(&s->b, header);
  weir_spirv_build_breakable(&s->b, (weir_successor){.block = body}, loop->merge);
  if (weir_op_successor_count(latch) > 1)
    replace_by_branch(s, latch,
                      weir_op_successor(latch, weir_op_successor(latch, 0).block == header));
}

static void drop_default_cases(simplifier *s, weir_op *branch) {
  const weir_attr *literals = weir_spirv_switch_literals(branch);
  WEIR_VECTOR(weir_successor) targets = {0};
  weir_int_vector kept = {0};
  for (size_t i = 0; i < weir_op_successor_count(branch); i++) {
    if (i && are_same(weir_op_successor(branch, i), targets.at[0])) continue;
    weir_push(s->arena, &targets, weir_op_successor(branch, i));
    if (i) weir_push(s->arena, &kept, weir_attr_int_at(literals, i - 1));
  }
  if (targets.count == weir_op_successor_count(branch)) return;
  const weir_type *type = weir_operand_type(branch, 0);
  literals = kept.count
                 ? weir_bits_attr(weir_vector_type(type, kept.count), WEIR_AS(weir_ints, kept))
                 : NULL;
  weir_block *merge = weir_spirv_merge_of(branch);
  s->b.location = weir_op_location(branch);
  weir_builder_move_before(&s->b, branch);
  weir_build(&s->b, &(weir_op_spec){.def = &weir_spirv_switch_op,
                                    .operands = weir_op_operands(branch),
                                    .attrs = WEIR_ATTRS(literals, weir_op_attr_field(branch, 1)),
                                    .successors = WEIR_AS(weir_successors, targets),
                                    .references = {&merge, 1}});
  weir_op_erase(branch);
}

static bool is_plain_exit_of(const simplifier *s, const weir_op *branch,
                             const weir_construct *construct) {
  return weir_is_plain_branch(branch) && construct_of_branch(s, branch) == construct;
}

// `switch (0) { ... if (c) { A; break; } B; }` is `... if (c) A else B`.
static bool hand_merge_to_selection(const simplifier *s, const weir_construct *breakable) {
  const weir_construct *selection = NULL;
  weir_op *last = NULL;
  weir_for_each_edge (edge, breakable->merge) {
    weir_op *branch = weir_edge_op(edge);
    const weir_construct *from = construct_of_branch(s, branch);
    if (from == breakable && !last) last = branch;
    else if (from && from->outer == breakable && !selection) selection = from;
    else return false;
    if (!weir_is_plain_branch(branch) && branch != from->header) return false;
  }
  if (!last) return false;
  // A selection is its own header's, since no step so far has replaced a conditional branch.
  if (!selection || !weir_op_is(selection->header, &weir_spirv_branch_conditional_op) ||
      selection->loop == selection)
    return false;
  const weir_op *into = only_branch_to(selection->merge);
  if (!into || (into != selection->header && !weir_is_plain_branch(into))) return false;
  weir_op_set_reference((weir_op *)selection->header, WEIR_MERGE_FIELD, breakable->merge);
  return true;
}

// `if (c) break;` as the only early exit: the rest is what `if (!c)` guards.
static bool hand_merge_to_break(const simplifier *s, const weir_construct *breakable) {
  weir_op *conditional = NULL;
  size_t count = 0;
  weir_for_each_edge (edge, breakable->merge) {
    weir_op *branch = weir_edge_op(edge);
    if (++count > 2 || construct_of_branch(s, branch) != breakable) return false;
    if (weir_is_plain_branch(branch)) continue;
    if (conditional && conditional != branch) return false;
    conditional = branch;
  }
  if (!weir_op_is(conditional, &weir_spirv_branch_conditional_op)) return false;
  weir_op_set_reference(conditional, WEIR_MERGE_FIELD, breakable->merge);
  return true;
}

static void open_switch(simplifier *s, const weir_construct *breakable) {
  weir_op *branch = (weir_op *)breakable->header;
  if (weir_op_successor_count(branch) > 1) {
    drop_default_cases(s, branch);
    return;
  }
  const weir_op *exit = only_branch_to(breakable->merge);
  if (!weir_block_first_edge(breakable->merge) || exit == branch ||
      (exit && is_plain_exit_of(s, exit, breakable)) || hand_merge_to_selection(s, breakable) ||
      hand_merge_to_break(s, breakable))
    replace_by_branch(s, branch, weir_op_successor(branch, 0));
}

// Outer constructs go first, while what is known about the inner ones still holds.
static void open_constructs(simplifier *s, const weir_op *function) {
  s->all = weir_spirv_find_constructs(s->arena, function);
  for (size_t i = 0; i < s->all.blocks.count; i++) {
    const weir_construct *headed = weir_spirv_role_of(&s->all, s->all.blocks.at[i])->heads;
    if (!headed || weir_spirv_merge_of(terminator_of(s->all.blocks.at[i])) != headed->merge)
      continue;
    if (headed->loop == headed) open_loop(s, headed);
    else if (weir_op_is(headed->header, &weir_spirv_switch_op)) open_switch(s, headed);
  }
  for (size_t i = 0; i < s->all.blocks.count; i++)
    reduce_if_unreached(s, s->all.blocks.at[i], weir_spirv_role_of(&s->all, s->all.blocks.at[i]));
}

// ---- Needless blocks

static void skip_empty_targets(simplifier *s, weir_op *branch) {
  bool is_switch = weir_op_is(branch, &weir_spirv_switch_op);
  size_t count = weir_op_successor_count(branch);
  for (size_t i = 0; i < count; i++) {
    weir_block *empty = weir_op_successor(branch, i).block;
    const weir_op *onward = weir_block_first_op(empty);
    if (!weir_is_plain_branch(onward) || only_branch_to(empty) != branch ||
        weir_block_first_reference(empty) || weir_block_args(empty).count)
      continue;
    weir_successor target = weir_op_successor(onward, 0);
    // A phi takes one value from each block, so two edges may not pass different ones.
    bool is_allowed = is_switch ? target.block == weir_spirv_merge_of(branch) && !target.args.count
                                : target.block != weir_op_successor(branch, 1 - i).block &&
                                      (target.block == weir_spirv_merge_of(branch) ||
                                       (is_break_or_continue(target.block) &&
                                        !weir_spirv_continue_of(terminator_of(target.block))));
    if (!is_allowed) continue;
    weir_op_set_successor(branch, i, target);
    weir_op_erase((weir_op *)onward);
    weir_push(s->arena, &s->emptied, empty);
  }
}

// With one way out of it already, a selection whose other way simply goes on is a conditional
// break.
static void drop_merge_of_break(weir_op *branch) {
  const weir_block *merge = weir_spirv_merge_of(branch);
  if (!merge || weir_spirv_continue_of(branch) || weir_op_is(branch, &weir_spirv_switch_op)) return;
  const weir_op *into = only_branch_to(merge);
  if (weir_block_first_edge(merge) && into != branch && !weir_is_plain_branch(into)) return;
  for (size_t i = 0; i < 2; i++) {
    const weir_block *target = weir_op_successor(branch, i).block;
    if (target != merge && is_break_or_continue(target)) {
      weir_spirv_stop_heading(branch);
      return;
    }
  }
}

/// Has `block` take over the ops and the roles of `next`, its only successor.
static void absorb(simplifier *s, weir_block *block, weir_block *next) {
  weir_op *branch = terminator_of(block), *last = terminator_of(next);
  if (weir_spirv_continue_of(branch)) weir_spirv_head_loop_like(last, branch);
  weir_op_erase(branch);
  weir_for_each_op (op, next) weir_op_move(op, block, NULL);
  for (weir_edge *edge; (edge = weir_block_first_reference(next));)
    weir_op_set_reference(weir_edge_op(edge), weir_edge_index(edge), block);
  weir_push(s->arena, &s->emptied, next);
}

static bool may_absorb(const weir_block *block, const weir_block *next) {
  const weir_op *branch = terminator_of(block), *last = terminator_of(next);
  if (only_branch_to(next) != branch || weir_block_args(next).count || next == block) return false;
  const weir_op *merged = header_naming(next, WEIR_MERGE_FIELD);
  const weir_op *continued = header_naming(next, WEIR_CONTINUE_FIELD);
  if (weir_spirv_continue_of(branch)) {
    if (merged || weir_spirv_merge_of(last) || !weir_op_successor_count(last) ||
        weir_op_is(last, &weir_spirv_switch_op))
      return false;
    bool branches_back = false;
    for (size_t i = 0; i < weir_op_successor_count(last); i++)
      branches_back |= weir_op_successor(last, i).block == block;
    return !continued || (continued == branch && branches_back);
  }
  if (!merged && !continued) return true;
  const weir_op *into = only_branch_to(block);
  if (!into || weir_block_first_reference(block) || (merged && continued)) return false;
  if (continued) return into == continued || !weir_spirv_merge_of(into);
  return into == merged && weir_op_is(into, &weir_spirv_branch_conditional_op) &&
         !weir_spirv_continue_of(into);
}

static void remove_blocks(simplifier *s, weir_region *body) {
  weir_blocks order = weir_dominance_order(weir_dominance_compute(s->arena, body));
  for (size_t i = 0; i < order.count; i++) {
    weir_op *branch = terminator_of(order.at[i]);
    if (!branch || weir_op_successor_count(branch) < 2) continue;
    skip_empty_targets(s, branch);
    drop_merge_of_break(branch);
  }
  for (size_t i = 0; i < order.count; i++) {
    for (weir_op *branch; weir_op_is(branch = terminator_of(order.at[i]), &weir_spirv_branch_op) &&
                          may_absorb(order.at[i], weir_op_successor(branch, 0).block);)
      absorb(s, order.at[i], weir_op_successor(branch, 0).block);
  }
  if (s->emptied.count && weir_blocks_erase(WEIR_AS(weir_blocks, s->emptied)))
    s->b.status = WEIR_FAILED;
}

static weir_status run(weir_pass *pass) {
  weir_region *body = weir_op_region(pass->root, 0);
  weir_module *module = weir_op_module(pass->root);
  weir_simplify_region(body);
  for (int round = 0; round < MAX_ROUNDS && weir_block_next(weir_region_entry(body)); round++) {
    uint64_t version = weir_module_version(module);
    simplifier s = {.arena = pass->arena, .b = weir_builder_before(pass->root)};
    open_constructs(&s, pass->root);
    if (!s.all.is_structured) break;
    if (weir_module_version(module) != version) weir_simplify_region(body);
    remove_blocks(&s, body);
    if (s.b.status != WEIR_OK) return s.b.status;
    if (weir_module_version(module) == version) break;
    weir_erase_unreachable_blocks(body);
    weir_arena_reset(pass->arena);
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_simplify_cfg_pass = {
    .name = "spirv-simplify-cfg",
    .summary = "Merges blocks, and removes the constructs that control flow can do without.",
    .anchor = &weir_spirv_func_op,
    .run = run,
};
