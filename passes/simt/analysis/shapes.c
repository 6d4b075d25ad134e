// Sweeps over the schedule until neither a shape nor the divergence of a loop changes.
#include "analysis/shapes.h"

// Sweeps after which whatever still changes is given up on, to bound the time.
enum { PATIENCE = 24 };

weir_interval weir_step_range(weir_shape shape) {
  weir_ints steps = weir_attr_ints(shape.steps);
  weir_interval range = {weir_step(shape, 0), weir_step(shape, 0)};
  for (size_t i = 1; i < steps.count; i++)
    range = (weir_interval){WEIR_MIN(range.low, steps.at[i]), WEIR_MAX(range.high, steps.at[i])};
  return range;
}

bool weir_is_carry_free(weir_shape shape, unsigned width) {
  weir_interval range = weir_step_range(shape);
  return range.low >= 0 && range.high >> WEIR_MIN(WEIR_MIN(shape.low_zeros, width - 1), 62U) == 0;
}

weir_shape weir_shape_join(weir_shape a, weir_shape b) {
  if (a.kind == WEIR_UNSEEN || b.kind == WEIR_UNSEEN) return a.kind == WEIR_UNSEEN ? b : a;
  if (a.kind == WEIR_VARYING || b.kind == WEIR_VARYING || a.steps != b.steps)
    return WEIR_VARYING_SHAPE;
  return (weir_shape){WEIR_MAX(a.kind, b.kind), a.is_speculative || b.is_speculative,
                      WEIR_MIN(a.low_zeros, b.low_zeros), a.steps};
}

// ---- Queries

bool weir_leaves_divergent_loop(const weir_shapes *shapes, const weir_node *from,
                                const weir_node *to) {
  for (const weir_simt_loop *loop = from->loop; !weir_is_in_loop(to, loop); loop = loop->parent)
    if (weir_is_divergent_loop(shapes, loop)) return true;
  return false;
}

bool weir_outlives_divergent_loop(const weir_shapes *shapes, const weir_value *value,
                                  const weir_op *user) {
  const weir_block *from = weir_value_block(value), *to = weir_op_block(user);
  if (from == to) return false;
  const weir_node *use = weir_node_of(shapes->schedule, to);
  return use && weir_leaves_divergent_loop(shapes, weir_node_of(shapes->schedule, from), use);
}

bool weir_mixes_lanes(const weir_shapes *shapes, const weir_node *from, const weir_node *target) {
  return (weir_divergence_at(shapes, target)->is_deferred && target->edge_count > 1) ||
         weir_leaves_divergent_loop(shapes, from, target);
}

weir_shape weir_shape_of(const weir_shapes *shapes, const weir_value *value) {
  const weir_shape *shape = weir_id_map_get(&shapes->by_value, weir_value_id(value));
  return shape ? *shape : (weir_shape){.kind = WEIR_UNSEEN};
}

weir_shape weir_shape_at(const weir_shapes *shapes, const weir_value *value, const weir_op *user) {
  if (weir_outlives_divergent_loop(shapes, value, user)) return WEIR_VARYING_SHAPE;
  return weir_shape_of(shapes, value);
}

// ---- Deferred nodes. Their queue is a binary heap by position.

static void defer(weir_shapes *shapes, const weir_node *node) {
  weir_divergence *divergence = weir_divergence_at(shapes, node);
  if (divergence->is_queued) return;
  divergence->is_deferred = divergence->is_queued = true;
  weir_push(shapes->arena, &shapes->queue, node);
  const weir_node **heap = shapes->queue.at;
  size_t at = shapes->queue.count - 1;
  for (; at && heap[(at - 1) / 2]->position > node->position; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = node;
}

static void remove_earliest(weir_shapes *shapes) {
  const weir_node **heap = shapes->queue.at;
  weir_divergence_at(shapes, heap[0])->is_queued = false;
  const weir_node *moved = weir_pop(&shapes->queue);
  size_t count = shapes->queue.count, at = 0;
  for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
    child += child + 1 < count && heap[child + 1]->position < heap[child]->position;
    if (heap[child]->position > moved->position) break;
    heap[at] = heap[child];
  }
  heap[at] = moved;
}

static const weir_node *earliest(const weir_shapes *shapes) {
  return shapes->queue.count ? shapes->queue.at[0] : NULL;
}

static void enter_node(weir_shapes *shapes, const weir_node *node) {
  weir_divergence *here = weir_divergence_at(shapes, node);
  if (here->is_queued) remove_earliest(shapes);
  const weir_node *next = earliest(shapes);
  const weir_simt_loop *around = weir_is_header(node) ? node->loop->parent : node->loop;
  bool may_be_empty = here->is_deferred && !node->reconverges;
  here->bypass = may_be_empty && next && weir_is_in_loop(next, around) ? next : NULL;
  // No exit may jump out of a divergent loop, past the lanes that left it in earlier iterations.
  if (here->of_loop) defer(shapes, node->loop->latch);
  here->next_deferred = earliest(shapes);
}

// Defers each target that the node's lanes cannot go to at once. Returns whether a loop has turned
// out to be divergent.
static bool leave_node(weir_shapes *shapes, const weir_node *node) {
  const weir_divergence *here = weir_divergence_at(shapes, node);
  bool changed = false;
  for (size_t i = 0; i < weir_target_count(node); i++) {
    const weir_node *target = weir_node_target(shapes->schedule, node, i);
    bool is_held_up = here->next_deferred && here->next_deferred->position < target->position;
    if (!here->of_branch && !is_held_up) continue;
    defer(shapes, target);
    for (const weir_simt_loop *left = node->loop; !weir_is_in_loop(target, left);
         left = left->parent) {
      if (!here->of_branch && !weir_is_in_loop(here->next_deferred, left)) continue;
      changed |= !weir_is_divergent_loop(shapes, left);
      weir_divergence_at(shapes, left->header)->of_loop = true;
    }
  }
  return changed;
}

// ---- Values

// Returns whether that changed it.
static bool set_shape(weir_shapes *shapes, const weir_value *value, weir_shape shape) {
  void **slot = weir_id_map_slot(shapes->arena, &shapes->by_value, weir_value_id(value));
  if (!*slot) *slot = WEIR_NEW(shapes->arena, weir_shape, 1);
  weir_shape *known = *slot, old = *known;
  *known = shape;
  return old.kind != shape.kind || old.is_speculative != shape.is_speculative ||
         old.low_zeros != shape.low_zeros || old.steps != shape.steps;
}

// Returns whether an argument of a loop's header has changed.
static bool pass_arguments(weir_shapes *shapes, const weir_node *node, bool is_patient) {
  const weir_op *branch = weir_block_last_op(node->block);
  bool changed = false;
  for (size_t i = 0; i < weir_op_successor_count(branch); i++) {
    weir_successor successor = weir_op_successor(branch, i);
    const weir_node *target = weir_node_target(shapes->schedule, node, i);
    bool mixes = successor.args.count && weir_mixes_lanes(shapes, node, target);
    bool is_back_edge = !target->block;
    for (size_t j = 0; j < successor.args.count; j++) {
      const weir_value *arg = weir_block_arg(successor.block, j);
      weir_shape passed =
          mixes ? WEIR_VARYING_SHAPE : weir_shape_at(shapes, successor.args.at[j], branch);
      if (is_back_edge && !is_patient)
        passed = shapes->gang.lanes == 1 ? WEIR_UNIFORM_SHAPE : WEIR_VARYING_SHAPE;
      bool grew = set_shape(shapes, arg, weir_shape_join(weir_shape_of(shapes, arg), passed));
      changed |= grew && is_back_edge;
    }
  }
  return changed;
}

static bool sweep(weir_shapes *shapes, weir_shape_rule *rule, bool is_patient) {
  bool changed = false;
  for (size_t i = 0; i < shapes->schedule->nodes.count; i++) {
    const weir_node *node = shapes->schedule->nodes.at[i];
    enter_node(shapes, node);
    if (!node->block) continue;
    weir_for_each_op (op, node->block) {
      weir_values results = weir_op_results(op);
      weir_shape shape = results.count ? rule(shapes, op) : WEIR_VARYING_SHAPE;
      for (size_t j = 0; j < results.count; j++) set_shape(shapes, results.at[j], shape);
    }
    const weir_op *branch = weir_block_last_op(node->block);
    if (weir_op_successor_count(branch) > 1)
      weir_divergence_at(shapes, node)->of_branch |=
          !weir_is_uniform_at(shapes, weir_op_operand(branch, 0), branch);
    changed |= leave_node(shapes, node);
    changed |= pass_arguments(shapes, node, is_patient);
  }
  return changed;
}

weir_shapes *weir_find_shapes(weir_arena *arena, const weir_schedule *schedule, weir_gang gang,
                              weir_shape_rule *rule) {
  weir_shapes *shapes = WEIR_NEW(arena, weir_shapes, 1);
  *shapes = (weir_shapes){.arena = arena, .schedule = schedule, .gang = gang};
  shapes->by_position = WEIR_NEW(arena, weir_divergence, schedule->nodes.count);
  for (unsigned round = 0; sweep(shapes, rule, round < PATIENCE);) round++;
  return shapes;
}
