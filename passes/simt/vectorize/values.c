// Widened values, and the variables that carry them where control flow has changed.
#include "vectorize/widener.h"

weir_wide weir_wide_uniform(weir_value *scalar) {
  weir_wide wide = {.shape = WEIR_UNIFORM_SHAPE, .type = weir_value_type(scalar)};
  for (unsigned row = 0; row < WEIR_MAX_PARTS; row++) wide.bases.at[row] = scalar;
  return wide;
}

weir_wide weir_wide_varying(const weir_type *type, weir_parts parts) {
  return (weir_wide){.shape = WEIR_VARYING_SHAPE, .type = type, .parts = parts};
}

static bool has_parts(weir_shape shape) {
  return shape.kind == WEIR_VARYING || shape.is_speculative;
}

weir_parts weir_spread(weir_widener *w, const weir_wide *wide) {
  if (has_parts(wide->shape)) return wide->parts;
  bool is_uniform = wide->shape.kind == WEIR_UNIFORM;
  weir_parts parts =
      weir_broadcast_each(w, wide->bases, is_uniform ? w->gang.lanes : w->gang.row_length);
  for (unsigned part = 0; wide->shape.steps && part < w->part_count; part++) {
    int64_t steps[WEIR_MAX_PART_LANES];
    for (unsigned lane = 0; lane < w->part_lanes; lane++)
      steps[lane] = weir_step(wide->shape, part * w->part_lanes + lane);
    weir_value *added = weir_llvm_numbers(w->b, wide->type, (weir_ints){steps, w->part_lanes});
    parts.at[part] = weir_llvm_add(w->b, parts.at[part], added);
  }
  return parts;
}

// ---- A wide value as a list of its components: the bases, the guard and the parts

enum { MOST_COMPONENTS = 2 * WEIR_MAX_PARTS + 1 };

// Gives the places of those that its shape has, and returns their number.
static size_t list_components(const weir_widener *w, weir_wide *wide, weir_value ***places) {
  size_t count = 0;
  if (wide->shape.kind == WEIR_UNIFORM) places[count++] = &wide->bases.at[0];
  if (wide->shape.kind == WEIR_LINEAR)
    for_each_row (row, w) places[count++] = &wide->bases.at[row];
  if (wide->shape.is_speculative) places[count++] = &wide->guard;
  if (has_parts(wide->shape)) for_each_part(part, w) places[count++] = &wide->parts.at[part];
  return count;
}

static weir_wide assemble(const weir_widener *w, weir_shape shape, const weir_type *type,
                          weir_value *const *components) {
  weir_wide wide = {.shape = shape, .type = type};
  if (shape.kind == WEIR_UNIFORM) wide.bases = weir_wide_uniform(components[0]).bases;
  weir_value **places[MOST_COMPONENTS];
  for (size_t i = 0, count = list_components(w, &wide, places); i < count; i++)
    *places[i] = components[i];
  return wide;
}

// ---- Variables

struct weir_wide_variable {
  weir_shape shape;
  const weir_type *type;
  size_t count;
  weir_variable **components;
};

weir_wide_variable *weir_wide_variable_create(weir_widener *w, weir_shape shape,
                                              const weir_type *type) {
  weir_wide model = {.shape = shape};
  weir_value **places[MOST_COMPONENTS];
  size_t count = list_components(w, &model, places);
  weir_wide_variable *variable = WEIR_NEW(w->arena, weir_wide_variable, 1);
  *variable = (weir_wide_variable){shape, type, count, WEIR_NEW(w->arena, weir_variable *, count)};
  for (size_t i = 0; i < count; i++) {
    const weir_type *held = places[i] == &model.guard ? weir_int_type(w->b, 1) : type;
    if (has_parts(shape) && i + w->part_count >= count) held = weir_part_type(w, type);
    variable->components[i] = weir_ssa_variable(w->ssa, held, w->b->location);
  }
  return variable;
}

weir_wide weir_wide_read(weir_widener *w, const weir_wide_variable *variable) {
  weir_value *components[MOST_COMPONENTS] = {0};
  for (size_t i = 0; i < variable->count; i++)
    components[i] = weir_ssa_read(w->ssa, variable->components[i], w->b->block);
  return assemble(w, variable->shape, variable->type, components);
}

void weir_wide_write(weir_widener *w, const weir_wide_variable *variable, const weir_wide *value,
                     weir_parts mask) {
  weir_wide written = *value;
  written.shape = variable->shape;
  if (written.shape.is_speculative && !written.guard) written.guard = weir_llvm_bool(w->b, true);
  if (has_parts(written.shape)) written.parts = weir_spread(w, value);
  if (mask.at[0]) {
    weir_parts old = weir_wide_read(w, variable).parts;
    for_each_part(part, w) written.parts.at[part] =
        weir_blend(w->b, mask.at[part], written.parts.at[part], old.at[part]);
  }
  weir_value **places[MOST_COMPONENTS];
  for (size_t i = 0, count = list_components(w, &written, places); i < count; i++)
    weir_ssa_write(w->ssa, variable->components[i], w->b->block, *places[i]);
}

void weir_wide_clear(weir_widener *w, const weir_wide_variable *variable) {
  weir_wide zero = weir_wide_uniform(weir_llvm_zero_bits(w->b, variable->type));
  weir_wide_write(w, variable, &zero, WEIR_ALL_LANES);
}

// ---- The original values

// A value that is used after its loop has one variable for users that see its last value, and one
// for those that see each lane's own last value.
typedef struct definition {
  weir_wide_variable *after_loop, *after_divergent_loop;
  weir_value *components[];
} definition;

void weir_define(weir_widener *w, const weir_value *original, weir_wide wide) {
  wide.shape = weir_shape_of(w->shapes, original);
  wide.type = weir_value_type(original);
  weir_value **places[MOST_COMPONENTS];
  size_t count = list_components(w, &wide, places);
  definition *d = weir_arena_alloc(w->arena, 1, sizeof *d + count * sizeof(weir_value *));
  for (size_t i = 0; i < count; i++) d->components[i] = *places[i];
  weir_id_map_put(w->arena, &w->values, weir_value_id(original), d);
}

static void keep_live_outs(weir_widener *w, weir_values originals) {
  for (size_t i = 0; i < originals.count && !w->b->status; i++) {
    const weir_value *original = originals.at[i];
    definition *d = weir_id_map_get(&w->values, weir_value_id(original));
    weir_for_each_use (use, original) {
      if (!weir_outlives_loop(w->schedule, original, weir_use_op(use))) continue;
      bool by_lane = weir_outlives_divergent_loop(w->shapes, original, weir_use_op(use));
      weir_wide_variable **variable = by_lane ? &d->after_divergent_loop : &d->after_loop;
      if (*variable) continue;
      weir_wide wide = weir_wide_of(w, original);
      *variable =
          weir_wide_variable_create(w, by_lane ? WEIR_VARYING_SHAPE : wide.shape, wide.type);
      weir_wide_write(w, *variable, &wide, by_lane ? w->mask : WEIR_ALL_LANES);
    }
  }
}

void weir_keep_live_outs(weir_widener *w, const weir_block *block) {
  keep_live_outs(w, weir_block_args(block));
  weir_for_each_op (op, block) keep_live_outs(w, weir_op_results(op));
}

void weir_define_each(weir_widener *w, const weir_value *original, weir_parts scalars,
                      unsigned lanes) {
  weir_wide wide = {0};
  for_each_row (row, w) wide.bases.at[row] = scalars.at[row * w->gang.row_length / lanes];
  if (weir_shape_of(w->shapes, original).kind == WEIR_VARYING)
    wide.parts = weir_broadcast_each(w, scalars, lanes);
  weir_define(w, original, wide);
}

weir_wide weir_wide_of(weir_widener *w, const weir_value *original) {
  const definition *d = weir_id_map_get(&w->values, weir_value_id(original));
  if (!(d->after_loop || d->after_divergent_loop) ||
      !weir_outlives_loop(w->schedule, original, w->op))
    return assemble(w, weir_shape_of(w->shapes, original), weir_value_type(original),
                    d->components);
  bool by_lane = weir_outlives_divergent_loop(w->shapes, original, w->op);
  return weir_wide_read(w, by_lane ? d->after_divergent_loop : d->after_loop);
}

weir_parts weir_parts_of(weir_widener *w, const weir_value *original) {
  weir_wide wide = weir_wide_of(w, original);
  return weir_spread(w, &wide);
}

weir_value *weir_scalar_of(weir_widener *w, const weir_value *original) {
  return weir_wide_of(w, original).bases.at[0];
}

weir_value *weir_first_active(weir_widener *w, const weir_value *original) {
  weir_wide wide = weir_wide_of(w, original);
  if (wide.shape.kind == WEIR_UNIFORM) return wide.bases.at[0];
  weir_value *all = weir_regroup(w, weir_spread(w, &wide), w->gang.lanes).at[0];
  return weir_llvm_extractelement(w->b, all,
                                  weir_llvm_cttz(w->b, weir_lane_bits(w, w->mask), true));
}
