// Splits blocks at barriers, and gives each block the phase of its predecessors if they have one.
#include "barriers/phases.h"

// Memory that can change is never taken as the same for all gangs, even where only a race could
// make it differ: gangs that parted unexpectedly would read slots that they never wrote.
static weir_shape shape_across_gangs(const weir_shapes *shapes, const weir_op *op) {
  bool is_constant_load = weir_op_is(op, &weir_llvm_load_op) && weir_llvm_load_invariant(op);
  if (weir_op_is(op, &weir_simt_gang_id_op) ||
      !(weir_op_has_trait(op, WEIR_PURE) || is_constant_load))
    return WEIR_VARYING_SHAPE;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (!weir_is_uniform_at(shapes, operands.at[i], op)) return WEIR_VARYING_SHAPE;
  return WEIR_UNIFORM_SHAPE;
}

// The ops from `checked` to the end of its block are known to have none.
static bool ends_without_effect(const weir_op *op, const weir_op *checked) {
  for (op = weir_op_next(op); op != checked && weir_op_next(op); op = weir_op_next(op))
    if (!weir_op_has_trait(op, WEIR_PURE)) return false;
  return op == checked || weir_op_is(op, &weir_llvm_br_op);
}

// The loops around the blocks in `marked`.
static weir_map find_loops_around(weir_arena *arena, const weir_schedule *schedule,
                                  const weir_map *marked) {
  weir_map loops = {0};
  for (size_t i = 0; i < schedule->nodes.count; i++) {
    const weir_node *node = schedule->nodes.at[i];
    if (!weir_map_get(marked, WEIR_KEY(node->block))) continue;
    for (const weir_simt_loop *loop = node->loop; loop && !weir_map_get(&loops, WEIR_KEY(loop));
         loop = loop->parent)
      weir_map_put(arena, &loops, WEIR_KEY(loop), loop);
  }
  return loops;
}

// Ends a block at each barrier, and notes the block that follows. A barrier with only pure ops
// between it and a place that starts a phase anyway may as well be there.
static void split_at_barriers(weir_phases *p, const weir_schedule *schedule,
                              weir_map *follows_barrier) {
  weir_op_vector barriers = {0};
  weir_map holders = {0};
  weir_for_each_op_within (op, p->kernel) {
    if (!weir_op_is(op, &weir_simt_barrier_op)) continue;
    weir_push(p->arena, &barriers, op);
    weir_map_put(p->arena, &holders, WEIR_KEY(weir_op_block(op)), op);
  }
  weir_map divided = find_loops_around(p->arena, schedule, &holders);
  const weir_op *checked = NULL;
  while (barriers.count) {
    weir_op *barrier = weir_pop(&barriers);
    weir_block *block = weir_op_block(barrier);
    weir_block *next = weir_op_successor(weir_block_last_op(block), 0).block;
    const weir_node *node = weir_node_of(schedule, next);
    bool starts_phase =
        weir_map_get(follows_barrier, WEIR_KEY(next)) ||
        (node && weir_is_header(node) && weir_map_get(&divided, WEIR_KEY(node->loop)));
    if (!starts_phase || !ends_without_effect(barrier, checked)) {
      next = weir_block_split(block, weir_op_next(barrier));
      weir_builder b = weir_builder_at_end(block, weir_op_location(barrier));
      weir_llvm_jump(&b, next, WEIR_NO_VALUES);
    }
    weir_map_put(p->arena, follows_barrier, WEIR_KEY(next), next);
    checked = weir_op_next(barrier);
    weir_op_erase(barrier);
  }
}

static void add_prologue(weir_phases *p) {
  weir_block *entry = weir_op_body(p->kernel);
  weir_block *rest = weir_block_split(entry, weir_block_first_op(entry));
  weir_builder b = weir_builder_at_end(entry, weir_op_location(p->kernel));
  weir_llvm_jump(&b, rest, WEIR_NO_VALUES);
}

static void fill_prologue(weir_phases *p) {
  weir_block *prologue = weir_op_body(p->kernel);
  weir_for_each_op (op, weir_block_next(prologue)) {
    const weir_value *result = weir_op_result(op, 0);
    if (result && weir_shape_of(p->shapes, result).kind == WEIR_UNIFORM)
      weir_op_move(op, prologue, weir_block_last_op(prologue));
  }
}

// NULL if the block's predecessors so far are in several.
static weir_phase *common_phase(const weir_phases *p, const weir_node *node) {
  weir_phase *common = NULL;
  weir_for_each_edge (edge, node->block) {
    weir_phase *phase = weir_phase_of(p, weir_op_block(weir_edge_op(edge)));
    if (phase && common && phase != common) return NULL;
    if (phase) common = phase;
  }
  return common;
}

static void assign_phases(weir_phases *p, const weir_map *follows_barrier) {
  weir_map divided = find_loops_around(p->arena, p->shapes->schedule, follows_barrier);
  weir_node_vector nodes = p->shapes->schedule->nodes;
  p->in_lockstep = true;
  for (size_t i = 1; i < nodes.count; i++) {
    const weir_node *node = nodes.at[i];
    if (!node->block) continue;
    bool heads_divided_loop = weir_is_header(node) && weir_map_get(&divided, WEIR_KEY(node->loop));
    bool starts = heads_divided_loop || weir_map_get(follows_barrier, WEIR_KEY(node->block));
    weir_phase *phase = starts ? NULL : common_phase(p, node);
    if (!phase) {
      phase = WEIR_NEW(p->arena, weir_phase, 1);
      *phase = (weir_phase){.entry = node->block, .node = node};
      weir_push(p->arena, &p->all, phase);
      p->in_lockstep &= !weir_divergence_at(p->shapes, node)->next_deferred;
    }
    weir_id_map_put(p->arena, &p->by_block, weir_block_id(node->block), phase);
  }
}

static void add_exit(weir_phases *p, const weir_node *node, weir_op *branch, size_t index,
                     const weir_node *target) {
  weir_phase *phase = weir_phase_of(p, node->block);
  weir_successor edge = weir_op_successor(branch, index);
  weir_builder b = weir_builder_before(branch);
  weir_block *block = weir_llvm_next_block(&b);
  weir_id_map_put(p->arena, &p->by_block, weir_block_id(block), phase);
  if (edge.block) {
    weir_builder_move_to_end(&b, block);
    weir_llvm_jump(&b, edge.block, edge.args);
    weir_op_set_successor(branch, index, (weir_successor){.block = block});
  } else {
    weir_llvm_jump(&b, block, WEIR_NO_VALUES);
    weir_op_move(branch, block, NULL);
  }
  weir_phase_exit exit = {weir_block_last_op(block), weir_phase_of(p, edge.block),
                          target->position};
  weir_push(p->arena, &phase->exits, exit);
}

static void find_exits(weir_phases *p, const weir_node *node) {
  weir_op *branch = weir_block_last_op(node->block);
  for (size_t i = 0, count = weir_target_count(node); i < count; i++) {
    const weir_block *block = weir_op_successor(branch, i).block;
    if (!block || weir_phase_of(p, block)->entry == block)
      add_exit(p, node, branch, i, weir_node_target(p->shapes->schedule, node, i));
  }
}

weir_status weir_find_phases(weir_phases *p) {
  weir_map follows_barrier = {0};
  const weir_schedule *uncut = weir_schedule_create(p->arena, p->kernel);
  if (!uncut) return WEIR_FAILED;
  split_at_barriers(p, uncut, &follows_barrier);
  add_prologue(p);
  const weir_schedule *schedule = weir_schedule_create(p->arena, p->kernel);
  if (!schedule) return WEIR_FAILED;
  p->shapes = weir_find_shapes(p->arena, schedule, (weir_gang){0}, shape_across_gangs);
  fill_prologue(p);
  assign_phases(p, &follows_barrier);
  for (size_t i = 1; i < schedule->nodes.count; i++)
    if (schedule->nodes.at[i]->block) find_exits(p, schedule->nodes.at[i]);
  return WEIR_OK;
}
