// Widened values, and the variables that carry them where control flow has changed.
#include "vectorize/widener.h"

static const weir_shape varying = {.kind = WEIR_VARYING};

// A value that is used after its loop has one variable for users that see its last value, and one
// for those that see each lane's own last value.
typedef struct definition {
  weir_wide wide;
  weir_wide_variable *after_loop, *after_divergent_loop;
} definition;

static bool has_slices(weir_shape shape) { return shape.kind == WEIR_VARYING || shape.is_guess; }

static unsigned base_count(const weir_widener *w, weir_shape shape) {
  return shape.kind == WEIR_VARYING ? 0 : shape.kind == WEIR_UNIFORM ? 1 : w->row_count;
}

const weir_type *weir_slice_type(const weir_type *scalar) {
  if (weir_is_bool(scalar)) scalar = weir_integer_type(weir_type_context(scalar), 32);
  return weir_vector_type(scalar, SLICE);
}

weir_wide weir_wide_uniform(weir_value *scalar) {
  weir_wide wide = {.shape.kind = WEIR_UNIFORM, .type = weir_value_type(scalar)};
  for (unsigned row = 0; row < WEIR_MAX_SLICES; row++) wide.bases.at[row] = scalar;
  return wide;
}

weir_wide weir_wide_varying(const weir_type *type, weir_pieces slices) {
  return (weir_wide){.shape = varying, .type = type, .slices = slices};
}

static weir_value *splat(weir_builder *b, weir_value *scalar) {
  if (weir_is_bool(weir_value_type(scalar)))
    scalar = weir_llvm_sext(b, weir_int_type(b, 32), scalar);
  const weir_attr *constant = weir_value_constant(scalar);
  if (!weir_attr_is_splat(constant)) return weir_llvm_splat(b, scalar, SLICE);
  const weir_type *type = weir_slice_type(weir_value_type(scalar));
  return weir_llvm_constant(b, type, weir_bits_attr(type, weir_attr_ints(constant)));
}

weir_pieces weir_spread(weir_widener *w, const weir_wide *wide) {
  if (has_slices(wide->shape)) return wide->slices;
  weir_pieces slices = {0};
  weir_value *base = NULL, *repeated = NULL;
  for_each_slice (slice, w) {
    if (base != wide->bases.at[row_of(w, slice)]) {
      base = wide->bases.at[row_of(w, slice)];
      repeated = splat(w->b, base);
    }
    slices.at[slice] = repeated;
    if (!wide->shape.steps) continue;
    int64_t steps[SLICE];
    for (unsigned lane = 0; lane < SLICE; lane++)
      steps[lane] = step_of(w, wide->shape, slice, lane);
    weir_value *added = weir_llvm_numbers(w->b, wide->type, (weir_ints){steps, SLICE});
    slices.at[slice] = weir_llvm_add(w->b, repeated, added);
  }
  return slices;
}

// ---- Variables

weir_wide_variable *weir_wide_variable_create(weir_widener *w, weir_shape shape,
                                              const weir_type *type) {
  weir_wide_variable *variable = WEIR_NEW(w->arena, weir_wide_variable, 1);
  *variable = (weir_wide_variable){.shape = shape, .type = type};
  weir_location location = w->b->location;
  for (unsigned row = 0; row < base_count(w, shape); row++)
    variable->bases[row] = weir_ssa_variable(w->ssa, type, location);
  if (shape.is_guess) variable->holds = weir_ssa_variable(w->ssa, weir_int_type(w->b, 1), location);
  if (has_slices(shape))
    for_each_slice (slice, w)
      variable->slices[slice] = weir_ssa_variable(w->ssa, weir_slice_type(type), location);
  return variable;
}

static weir_value *read_piece(weir_widener *w, weir_variable *variable) {
  return variable ? weir_ssa_read(w->ssa, variable, w->b->block) : NULL;
}

static void write_piece(weir_widener *w, weir_variable *variable, weir_value *value) {
  weir_ssa_write(w->ssa, variable, w->b->block, value);
}

weir_wide weir_wide_read(weir_widener *w, const weir_wide_variable *variable) {
  if (variable->shape.kind == WEIR_UNIFORM)
    return weir_wide_uniform(read_piece(w, variable->bases[0]));
  weir_wide wide = {variable->shape, variable->type, .holds = read_piece(w, variable->holds)};
  for_each_row (row, w) wide.bases.at[row] = read_piece(w, variable->bases[row]);
  for_each_slice (slice, w) wide.slices.at[slice] = read_piece(w, variable->slices[slice]);
  return wide;
}

void weir_wide_write(weir_widener *w, const weir_wide_variable *variable, const weir_wide *value,
                     weir_pieces mask) {
  for (unsigned row = 0; row < base_count(w, variable->shape); row++)
    write_piece(w, variable->bases[row], value->bases.at[row]);
  if (variable->holds)
    write_piece(w, variable->holds,
                value->holds ? value->holds
                             : weir_llvm_constant_int(w->b, weir_int_type(w->b, 1), 1));
  if (!has_slices(variable->shape)) return;
  weir_pieces slices = weir_spread(w, value);
  for_each_slice (slice, w) {
    weir_value *old = mask.at[slice] ? read_piece(w, variable->slices[slice]) : NULL;
    write_piece(w, variable->slices[slice],
                weir_blend(w->b, mask.at[slice], slices.at[slice], old));
  }
}

void weir_wide_clear(weir_widener *w, const weir_wide_variable *variable) {
  weir_wide zero = weir_wide_uniform(weir_llvm_zero_bits(w->b, variable->type));
  weir_wide_write(w, variable, &zero, (weir_pieces){0});
}

// ---- The original values

static bool is_outside(const weir_widener *w, const weir_value *value, const weir_op *user) {
  const weir_stop *use = weir_stop_of(w->schedule, weir_op_block(user));
  return use && !weir_loop_contains(weir_stop_of(w->schedule, weir_value_block(value))->loop, use);
}

static void keep_for_later(weir_widener *w, const weir_value *original, definition *d) {
  weir_for_each_use (use, original) {
    if (!is_outside(w, original, weir_use_op(use))) continue;
    bool by_lane = weir_outlives_divergent_loop(w->shapes, original, weir_use_op(use));
    weir_wide_variable **variable = by_lane ? &d->after_divergent_loop : &d->after_loop;
    if (*variable) continue;
    *variable = weir_wide_variable_create(w, by_lane ? varying : d->wide.shape, d->wide.type);
    weir_wide_write(w, *variable, &d->wide, by_lane ? w->mask : (weir_pieces){0});
  }
}

void weir_define(weir_widener *w, const weir_value *original, weir_wide wide) {
  definition *d = WEIR_NEW(w->arena, definition, 1);
  d->wide = wide;
  d->wide.shape = weir_shape_of(w->shapes, original);
  d->wide.type = weir_value_type(original);
  weir_id_map_put(w->arena, &w->values, weir_value_id(original), d);
  if (w->stop->loop) keep_for_later(w, original, d);
}

void weir_define_by_rows(weir_widener *w, const weir_value *original, weir_pieces scalars) {
  weir_wide wide = {.shape.kind = WEIR_LINEAR, .type = weir_value_type(original), .bases = scalars};
  weir_shape_kind kind = weir_shape_of(w->shapes, original).kind;
  if (kind == WEIR_UNIFORM) wide = weir_wide_uniform(scalars.at[0]);
  if (kind == WEIR_VARYING) wide = weir_wide_varying(wide.type, weir_spread(w, &wide));
  weir_define(w, original, wide);
}

weir_wide weir_wide_of(weir_widener *w, const weir_value *original) {
  const definition *d = weir_id_map_get(&w->values, weir_value_id(original));
  if (!(d->after_loop || d->after_divergent_loop) || !is_outside(w, original, w->op))
    return d->wide;
  bool by_lane = weir_outlives_divergent_loop(w->shapes, original, w->op);
  return weir_wide_read(w, by_lane ? d->after_divergent_loop : d->after_loop);
}

weir_pieces weir_slices_of(weir_widener *w, const weir_value *original) {
  weir_wide wide = weir_wide_of(w, original);
  return weir_spread(w, &wide);
}

weir_value *weir_scalar_of(weir_widener *w, const weir_value *original) {
  return weir_wide_of(w, original).bases.at[0];
}
