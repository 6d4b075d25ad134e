// Propagates shapes, and with them divergence, to a fixed point.
#include "analysis/shapes.h"

// Sweeps after which whatever still changes is given up on, to bound the time.
enum { PATIENCE = 24 };

static const weir_shape unaligned_uniform = {.kind = WEIR_UNIFORM},
                        varying = {.kind = WEIR_VARYING};

weir_step_range weir_step_range_of(weir_shape shape) {
  weir_ints steps = weir_attr_ints(shape.steps);
  weir_step_range range = {weir_step(shape, 0), weir_step(shape, 0)};
  for (size_t i = 1; i < steps.count; i++)
    range = (weir_step_range){WEIR_MIN(range.low, steps.at[i]), WEIR_MAX(range.high, steps.at[i])};
  return range;
}

weir_shape weir_shape_of(const weir_shapes *shapes, const weir_value *value) {
  const weir_shape *shape = weir_id_map_get(&shapes->by_value, weir_value_id(value));
  return shape ? *shape : (weir_shape){.kind = WEIR_UNSEEN};
}

bool weir_outlives_divergent_loop(const weir_shapes *shapes, const weir_value *value,
                                  const weir_op *user) {
  const weir_block *from = weir_value_block(value), *to = weir_op_block(user);
  if (from == to) return false;
  const weir_stop *use = weir_stop_of(shapes->schedule, to);
  return use && weir_leaves_divergent_loop(weir_stop_of(shapes->schedule, from), use);
}

weir_shape weir_shape_at(const weir_shapes *shapes, const weir_value *value, const weir_op *user) {
  if (weir_outlives_divergent_loop(shapes, value, user)) return varying;
  return weir_shape_of(shapes, value);
}

const weir_op *weir_source_seen_by(const weir_shapes *shapes, const weir_value *value,
                                   const weir_op *user) {
  const weir_stop *from = weir_stop_of(shapes->schedule, weir_value_block(value));
  const weir_stop *to = weir_stop_of(shapes->schedule, weir_op_block(user));
  return weir_loop_contains(from->loop, to) ? weir_value_op(value) : NULL;
}

weir_shape weir_shape_join(weir_shape a, weir_shape b) {
  if (a.kind == WEIR_UNSEEN || b.kind == WEIR_UNSEEN) return a.kind == WEIR_UNSEEN ? b : a;
  if (a.kind == WEIR_VARYING || b.kind == WEIR_VARYING || a.steps != b.steps) return varying;
  return (weir_shape){WEIR_MAX(a.kind, b.kind), a.is_guess || b.is_guess,
                      WEIR_MIN(a.alignment, b.alignment), a.steps};
}

// Returns whether that changed it.
static bool set_shape(weir_shapes *shapes, const weir_value *value, weir_shape shape) {
  void **slot = weir_id_map_slot(shapes->arena, &shapes->by_value, weir_value_id(value));
  if (!*slot) *slot = WEIR_NEW(shapes->arena, weir_shape, 1);
  weir_shape *known = *slot, old = *known;
  *known = shape;
  return old.kind != shape.kind || old.is_guess != shape.is_guess ||
         old.alignment != shape.alignment || old.steps != shape.steps;
}

bool weir_mixes_lanes(const weir_stop *from, const weir_stop *target) {
  return (target->has_waiters && target->edge_count > 1) ||
         weir_leaves_divergent_loop(from, target);
}

// Returns whether an argument of a loop's header has changed.
static bool pass_arguments(weir_shapes *shapes, const weir_stop *stop, bool is_patient) {
  const weir_op *branch = weir_block_last_op(stop->block);
  bool changed = false;
  for (size_t i = 0; i < weir_op_successor_count(branch); i++) {
    weir_successor successor = weir_op_successor(branch, i);
    const weir_stop *target = weir_stop_target(shapes->schedule, stop, i);
    bool mixes = successor.args.count && weir_mixes_lanes(stop, target);
    bool gives_up = !is_patient && !target->block;
    for (size_t j = 0; j < successor.args.count; j++) {
      const weir_value *arg = weir_block_arg(successor.block, j);
      weir_shape passed = mixes ? varying : weir_shape_at(shapes, successor.args.at[j], branch);
      if (gives_up) passed = shapes->gang.lanes == 1 ? unaligned_uniform : varying;
      bool grew = set_shape(shapes, arg, weir_shape_join(weir_shape_of(shapes, arg), passed));
      changed |= grew && !target->block;
    }
  }
  return changed;
}

static bool visit_block(weir_shapes *shapes, weir_stop *stop, bool is_patient) {
  weir_for_each_op (op, stop->block) {
    weir_values results = weir_op_results(op);
    weir_shape shape = results.count ? shapes->rule(shapes, op) : varying;
    for (size_t i = 0; i < results.count; i++) set_shape(shapes, results.at[i], shape);
  }
  const weir_op *branch = weir_block_last_op(stop->block);
  if (weir_op_successor_count(branch) > 1)
    stop->diverges |=
        weir_shape_at(shapes, weir_op_operand(branch, 0), branch).kind != WEIR_UNIFORM;
  bool changed = weir_sweep_leave(shapes->schedule, stop);
  return pass_arguments(shapes, stop, is_patient) || changed;
}

static bool sweep(weir_shapes *shapes, bool is_patient) {
  bool changed = false;
  for (size_t i = 0; i < shapes->schedule->stops.count; i++) {
    weir_stop *stop = shapes->schedule->stops.at[i];
    weir_sweep_enter(shapes->schedule, stop);
    if (stop->block) changed |= visit_block(shapes, stop, is_patient);
  }
  return changed;
}

void weir_find_shapes(weir_shapes *shapes) {
  weir_schedule_reset(shapes->schedule);
  for (unsigned round = 0; sweep(shapes, round < PATIENCE);) round++;
}
