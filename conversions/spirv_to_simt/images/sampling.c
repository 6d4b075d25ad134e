// Sampling and gathering, in the steps of Vulkan's chapter "Sampling".
//
// A sample is a weighted sum of taps: 1, 2, 4 or 8 texels in each of one or two levels. Nearest
// filtering is the case in which the first tap has all the weight. Where the state is fixed the
// taps are unrolled; otherwise they are a loop, so that the code for any format stands once.
#include "images.h"

enum { CUBE_FACES = 6, MOST_LOD_BIAS = 16 };

static const weir_type *f32_type(const weir_builder *b) {
  return weir_float_type(b->context, WEIR_F32);
}

static weir_value *to_float(weir_builder *b, weir_value *x) {
  return weir_llvm_sitofp(b, f32_type(b), x);
}

static weir_value *to_int(weir_builder *b, weir_value *x) {
  return weir_llvm_fptosi(b, weir_int_type(b, 32), x);
}

static weir_value *is_set(weir_builder *b, weir_value *field) {
  return weir_llvm_icmp_imm(b, WEIR_LLVM_NE, field, 0);
}

#define FLOAT_FIELD(use, member)                                                                   \
  weir_llvm_bitcast((use)->b, f32_type((use)->b), WEIR_IMAGE_FIELD(use, member))

/// Into [0, count - 1].
static weir_value *clamp_index(weir_builder *b, weir_value *index, weir_value *count) {
  return weir_llvm_smax_imm(b, weir_llvm_smin(b, index, weir_llvm_add_imm(b, count, -1)), 0);
}

// ---- Cubes

typedef struct cube_face {
  weir_value *is_y, *is_z, *is_negative;
} cube_face;

static weir_value *by_axis(weir_builder *b, cube_face face, weir_value *x, weir_value *y,
                           weir_value *z) {
  return weir_llvm_select(b, face.is_z, z, weir_llvm_select(b, face.is_y, y, x));
}

static weir_value *negate_if(weir_builder *b, weir_value *condition, weir_value *x) {
  return weir_llvm_select(b, condition, weir_llvm_fneg(b, x), x);
}

static cube_face select_face(weir_builder *b, weir_value *const *r) {
  weir_value *x = weir_llvm_fabs(b, r[0]), *y = weir_llvm_fabs(b, r[1]);
  cube_face face = {.is_y = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGE, y, x)};
  weir_value *larger = weir_llvm_select(b, face.is_y, y, x);
  face.is_z = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGE, weir_llvm_fabs(b, r[2]), larger);
  face.is_negative =
      weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, by_axis(b, face, r[0], r[1], r[2]), 0);
  return face;
}

static weir_value *face_number(weir_builder *b, cube_face face) {
  weir_value *first[3];
  for (int axis = 0; axis < 3; axis++) first[axis] = weir_llvm_i32(b, (int64_t)2 * axis);
  weir_value *positive = by_axis(b, face, first[0], first[1], first[2]);
  return weir_llvm_add(b, positive, weir_llvm_to_width(b, 32, face.is_negative));
}

/// Turns a direction, or its derivative, into (sc, tc, |rc|).
static void onto_face(weir_builder *b, cube_face face, weir_value **r) {
  weir_value *x = negate_if(b, face.is_negative, r[0]), *y = negate_if(b, face.is_negative, r[1]);
  weir_value *z = negate_if(b, face.is_negative, r[2]), *down = weir_llvm_fneg(b, r[1]);
  r[0] = by_axis(b, face, weir_llvm_fneg(b, z), r[0], x);
  r[1] = by_axis(b, face, down, z, down);
  r[2] = by_axis(b, face, x, y, z);
}

/// The inverse.
static void off_face(weir_builder *b, cube_face face, weir_value **r) {
  weir_value *s = negate_if(b, face.is_negative, r[0]), *t = negate_if(b, face.is_negative, r[1]);
  weir_value *major = negate_if(b, face.is_negative, r[2]), *down = weir_llvm_fneg(b, r[1]);
  r[0] = by_axis(b, face, major, r[0], s);
  r[1] = by_axis(b, face, down, major, down);
  r[2] = by_axis(b, face, weir_llvm_fneg(b, s), t, major);
}

/// Replaces the direction and its gradients by those within the face.
static cube_face project_onto_cube(weir_builder *b, weir_sampling *s) {
  cube_face face = select_face(b, s->coordinate);
  onto_face(b, face, s->coordinate);
  for (int i = 0; i < 2 && s->gradients[0][0]; i++) onto_face(b, face, s->gradients[i]);
  for (int axis = 0; axis < 2; axis++) {
    weir_value *ratio = weir_llvm_fdiv(b, s->coordinate[axis], s->coordinate[2]);
    for (int i = 0; i < 2 && s->gradients[0][0]; i++) {
      weir_value **gradient = s->gradients[i];
      weir_value *change = weir_llvm_fsub(b, gradient[axis], weir_llvm_fmul(b, ratio, gradient[2]));
      gradient[axis] = weir_llvm_fmul_imm(b, weir_llvm_fdiv(b, change, s->coordinate[2]), 0.5);
    }
    s->coordinate[axis] = weir_llvm_fadd_imm(b, weir_llvm_fmul_imm(b, ratio, 0.5), 0.5);
  }
  return face;
}

/// A texel past an edge is the one round that edge. With the cube's centre as the origin and half
/// texels as the unit, it lies on the plane of the next face, one unit below this one.
static weir_texel_position cross_cube_edge(weir_builder *b, cube_face face,
                                           weir_value *const *texel, weir_value *size) {
  weir_value *last = weir_llvm_fsub_imm(b, size, 1), *r[3], *has_crossed = weir_llvm_bool(b, false);
  for (int axis = 0; axis < 2; axis++) {
    weir_value *centred = weir_llvm_fsub(b, weir_llvm_fadd(b, texel[axis], texel[axis]), last);
    weir_value *reach = weir_llvm_select(b, has_crossed, last, size); // Only one edge is crossed.
    r[axis] = weir_llvm_at_most(b, weir_llvm_at_least(b, centred, weir_llvm_fneg(b, reach)), reach);
    weir_value *crosses = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGT, weir_llvm_fabs(b, r[axis]), last);
    has_crossed = weir_llvm_or(b, has_crossed, crosses);
  }
  r[2] = weir_llvm_select(b, has_crossed, last, size);
  off_face(b, face, r);
  face = select_face(b, r);
  onto_face(b, face, r);
  weir_texel_position position = {.at[2] = face_number(b, face)};
  for (int axis = 0; axis < 2; axis++)
    position.at[axis] = weir_llvm_ashr_imm(b, to_int(b, weir_llvm_fadd(b, r[axis], last)), 1);
  return position;
}

// ---- The level of detail

/// Before it is clamped.
static weir_value *biased_lod(const weir_image_use *use, const weir_sampling *s) {
  weir_builder *b = use->b;
  weir_value *lod = s->lod;
  if (!lod) {
    weir_value *squares[2];
    for (int i = 0; i < 2; i++) {
      squares[i] = weir_llvm_f32(b, 0);
      for (size_t axis = 0; axis < use->dimensions; axis++) {
        weir_value *extent = to_float(b, WEIR_IMAGE_FIELD(use, extent[axis]));
        weir_value *texels = weir_llvm_fmul(b, s->gradients[i][axis], extent);
        squares[i] = weir_llvm_fmuladd(b, texels, texels, squares[i]);
      }
    }
    lod = weir_llvm_log2(b, weir_llvm_at_least(b, squares[0], squares[1]));
    lod = weir_llvm_fmul_imm(b, lod, 0.5);
  }
  weir_value *bias = FLOAT_FIELD(use, sampler.lod_bias);
  if (s->bias) bias = weir_llvm_fadd(b, bias, s->bias);
  return weir_llvm_fadd(b, lod, weir_llvm_fclamp_imm(b, bias, -MOST_LOD_BIAS, MOST_LOD_BIAS));
}

static weir_value *clamp_lod(const weir_image_use *use, const weir_sampling *s, weir_value *lod) {
  weir_builder *b = use->b;
  lod = weir_llvm_at_least(b, lod, FLOAT_FIELD(use, sampler.min_lod));
  if (s->min_lod) lod = weir_llvm_at_least(b, lod, s->min_lod);
  return weir_llvm_at_most(b, lod, FLOAT_FIELD(use, sampler.max_lod));
}

/// Integers are never filtered.
#define IS_LINEAR(use, filter)                                                                     \
  ((use)->has_floats ? is_set((use)->b, WEIR_IMAGE_FIELD(use, sampler.filter))                     \
                     : weir_llvm_bool((use)->b, false))

/// The level to sample, as a float. It has a fraction only if two levels are blended.
static weir_value *select_level(const weir_image_use *use, weir_value *lod) {
  weir_builder *b = use->b;
  if (use->fixed & WEIR_FIXED_ONE_LEVEL) return weir_llvm_f32(b, 0);
  weir_value *last = to_float(b, weir_llvm_usub_sat_imm(b, WEIR_IMAGE_FIELD(use, level_count), 1));
  weir_value *level = weir_llvm_at_most(b, weir_llvm_at_least(b, lod, weir_llvm_f32(b, 0)), last);
  weir_value *nearest = weir_llvm_fabs(b, weir_llvm_ceil(b, weir_llvm_fsub_imm(b, level, 0.5)));
  return weir_llvm_select(b, IS_LINEAR(use, mip_filter), level, nearest);
}

weir_texel weir_query_lod(const weir_image_use *use, weir_sampling operands) {
  if (use->is_cube) project_onto_cube(use->b, &operands);
  weir_value *lod = biased_lod(use, &operands);
  return (weir_texel){{select_level(use, clamp_lod(use, &operands, lod)), lod, lod, lod}};
}

// ---- One tap

/// What the taps in one level share.
typedef struct footprint {
  const weir_image_use *use;
  weir_sampling operands;
  cube_face face;
  weir_value *slice; ///< The layer's first, or NULL.
  weir_level level;
  weir_value *size[3], *first[3], *fraction[3]; ///< Floats, along each axis.
  weir_value *whole[3]; ///< Integers in place of `first`, if there is one tap and they are known.
  bool has_pairs; ///< The two taps along x are neighbours even at an edge, and so share a load.
} footprint;

static footprint begin_footprint(const weir_image_use *use, weir_sampling operands) {
  weir_builder *b = use->b;
  footprint f = {.use = use, .operands = operands};
  if (use->is_cube) f.face = project_onto_cube(b, &f.operands);
  if (!use->is_arrayed) return f;
  int faces = use->is_cube ? CUBE_FACES : 1;
  weir_value *layers = weir_llvm_udiv_imm(b, WEIR_IMAGE_FIELD(use, layers), faces);
  weir_value *layer = to_int(b, weir_llvm_roundeven(b, operands.layer));
  f.slice = weir_llvm_mul_imm(b, clamp_index(b, layer, layers), faces);
  return f;
}

static void place_footprint(footprint *f, weir_value *level, weir_value *is_linear) {
  const weir_image_use *use = f->use;
  weir_builder *b = use->b;
  weir_value *zero = weir_llvm_f32(b, 0);
  weir_value *counts_texels = is_set(b, WEIR_IMAGE_FIELD(use, sampler.unnormalized));
  f->level = weir_level_of(use, level);
  for (size_t axis = 0; axis < use->dimensions; axis++) {
    f->size[axis] = to_float(b, f->level.extent[axis]);
    weir_value *scale = weir_llvm_select_float(b, counts_texels, 1, f->size[axis]);
    weir_value *u = weir_llvm_fmul(b, f->operands.coordinate[axis], scale);
    weir_value *unfiltered = u;
    if (use->is_cube) unfiltered = weir_llvm_at_most(b, u, weir_llvm_fsub_imm(b, f->size[axis], 1));
    u = weir_llvm_select(b, is_linear, weir_llvm_fsub_imm(b, u, 0.5), unfiltered);
    f->first[axis] = weir_llvm_floor(b, u);
    if (f->has_pairs && axis == 0) {
      weir_value *last = weir_llvm_fsub_imm(b, f->size[0], 1);
      u = weir_llvm_at_most(b, weir_llvm_at_least(b, u, zero), last);
      f->first[0] = weir_llvm_at_most(b, weir_llvm_floor(b, u),
                                      weir_llvm_at_least(b, weir_llvm_fsub_imm(b, last, 1), zero));
    }
    weir_value *fraction = weir_llvm_at_least(b, weir_llvm_fsub(b, u, f->first[axis]), zero);
    f->fraction[axis] = weir_llvm_select(b, is_linear, fraction, zero);
  }
}

/// Applies the address modes that repeat to a whole float, and gives an integer.
static weir_value *wrap(const footprint *f, size_t axis, weir_value *i) {
  weir_builder *b = f->use->b;
  weir_value *size = f->size[axis], *mode = WEIR_IMAGE_FIELD(f->use, sampler.address[axis]);
  weir_value *repeats = weir_llvm_icmp_imm(b, WEIR_LLVM_ULE, mode, WEIR_ADDRESS_MIRRORED_REPEAT);
  if (weir_may_hold(repeats)) {
    weir_value *is_mirrored =
        weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, mode, WEIR_ADDRESS_MIRRORED_REPEAT);
    weir_value *period = weir_llvm_select(b, is_mirrored, weir_llvm_fadd(b, size, size), size);
    // From the texel's centre, the quotient is too far from a whole number to be rounded past one.
    weir_value *centre = weir_llvm_fadd_imm(b, i, 0.5);
    weir_value *inverse = weir_llvm_fdiv(b, weir_llvm_f32(b, 1), period);
    weir_value *periods = weir_llvm_floor(b, weir_llvm_fmul(b, centre, inverse));
    weir_value *rest = weir_llvm_fsub(b, i, weir_llvm_fmul(b, periods, period));
    weir_value *back = weir_llvm_fsub(b, weir_llvm_fsub_imm(b, period, 1), rest);
    rest = weir_llvm_select(b, is_mirrored, weir_llvm_at_most(b, rest, back), rest);
    i = weir_llvm_select(b, repeats, rest, i);
  }
  return to_int(b, i);
}

/// Applies the address modes that clamp. The result is within the level for any input.
static weir_value *confine(const footprint *f, size_t axis, weir_value *index,
                           weir_value **is_border) {
  weir_builder *b = f->use->b;
  weir_value *mode = WEIR_IMAGE_FIELD(f->use, sampler.address[axis]);
  weir_value *reflects =
      weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, mode, WEIR_ADDRESS_MIRROR_CLAMP_TO_EDGE);
  if (weir_may_hold(reflects))
    index = weir_llvm_select(b, reflects, weir_llvm_smax(b, index, weir_llvm_not(b, index)), index);
  weir_value *has_border = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, mode, WEIR_ADDRESS_CLAMP_TO_BORDER);
  if (weir_may_hold(has_border)) {
    weir_value *is_outside = weir_llvm_icmp(b, WEIR_LLVM_UGE, index, f->level.extent[axis]);
    weir_value *is_on_border = weir_llvm_and(b, has_border, is_outside);
    *is_border = *is_border ? weir_llvm_or(b, *is_border, is_on_border) : is_on_border;
  }
  return clamp_index(b, index, f->level.extent[axis]);
}

static weir_value *compare_depth(const weir_image_use *use, weir_value *reference,
                                 weir_value *depth) {
  static const weir_llvm_float_predicate outcomes[] = {WEIR_LLVM_FCMP_OLT, WEIR_LLVM_FCMP_OEQ,
                                                       WEIR_LLVM_FCMP_OGT};
  weir_builder *b = use->b;
  weir_value *is_normalized = weir_llvm_icmp_imm(
      b, WEIR_LLVM_EQ, WEIR_IMAGE_FIELD(use, format.numeric), WEIR_NUMERIC_UNORM);
  reference =
      weir_llvm_select(b, is_normalized, weir_llvm_fclamp_imm(b, reference, 0, 1), reference);
  weir_value *wanted = WEIR_IMAGE_FIELD(use, sampler.compare);
  // A NaN passes only "not equal" and "always".
  enum { UNEQUAL = WEIR_COMPARE_LESS | WEIR_COMPARE_GREATER };
  weir_value *passes =
      weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_llvm_and_imm(b, wanted, UNEQUAL), UNEQUAL);
  passes = weir_llvm_and(b, passes, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_UNO, reference, depth));
  for (size_t i = 0; i < WEIR_COUNT_OF(outcomes); i++) {
    weir_value *counts = is_set(b, weir_llvm_and_imm(b, wanted, 1 << i));
    weir_value *holds = weir_llvm_fcmp(b, outcomes[i], reference, depth);
    passes = weir_llvm_or(b, passes, weir_llvm_and(b, counts, holds));
  }
  return weir_llvm_select_float(b, passes, 1, weir_llvm_f32(b, 0));
}

/// The texel at `distance`, in floats, from the footprint's first.
static weir_texel read_tap(const footprint *f, weir_value *const *distance) {
  const weir_image_use *use = f->use;
  weir_builder *b = use->b;
  weir_value *texel[3] = {0}, *is_border = NULL;
  weir_texel_position position = {.at[2] = f->slice};
  for (size_t axis = 0; axis < use->dimensions; axis++) {
    double known = 1;
    texel[axis] = weir_value_is_float(distance[axis], &known) && known == 0
                      ? f->first[axis]
                      : weir_llvm_fadd(b, f->first[axis], distance[axis]);
    if (f->has_pairs && axis == 0) {
      position.at[0] = weir_llvm_smax_imm(b, to_int(b, f->first[0]), 0);
      position.further = (int64_t)known;
    } else if (!use->is_cube) {
      weir_value *index = f->whole[axis] ? f->whole[axis] : wrap(f, axis, texel[axis]);
      position.at[axis] = confine(f, axis, index, &is_border);
    }
  }
  if (use->is_cube) position = cross_cube_edge(b, f->face, texel, f->size[0]);
  if (use->is_cube && f->slice) position.at[2] = weir_llvm_add(b, position.at[2], f->slice);

  weir_texel value = weir_read_texel(use, &f->level, position);
  if (is_border) // A null descriptor has no border either.
    is_border = weir_llvm_and(b, is_border, is_set(b, WEIR_IMAGE_FIELD(use, extent[0])));
  for (size_t i = 0; is_border && i < 4; i++) {
    weir_value *is_replaced =
        weir_llvm_and(b, is_border, is_set(b, WEIR_IMAGE_FIELD(use, format.bits[i])));
    weir_value *border = weir_llvm_reinterpret(b, weir_value_type(value.at[i]),
                                               WEIR_IMAGE_FIELD(use, sampler.border.u32[i]));
    value.at[i] = weir_llvm_select(b, is_replaced, border, value.at[i]);
  }
  if (f->operands.reference) value.at[0] = compare_depth(use, f->operands.reference, value.at[0]);
  return value;
}

static bool unrolls_taps(const weir_image_use *use) {
  return use->fixed & WEIR_FIXED_FORMAT && use->fixed & WEIR_FIXED_SAMPLER && !use->is_cube &&
         !use->known.format.decompress;
}

/// `offset`, which may be NULL, plus 0 or 1.
static weir_value *step_from(weir_builder *b, weir_value *offset, weir_value *step) {
  weir_value *steps[] = {weir_llvm_f32(b, 0), weir_llvm_f32(b, 1)};
  weir_value *distance = weir_pick(b, step, steps, 2);
  return offset ? weir_llvm_fadd(b, offset, distance) : distance;
}

static weir_value *bit_of(weir_builder *b, weir_value *bits, weir_value *number) {
  return weir_llvm_and_imm(b, weir_llvm_lshr(b, bits, number), 1);
}

// ---- Filters

/// The weight of the first or the second of two neighbours.
static weir_value *weight_of(weir_builder *b, weir_value *step, weir_value *fraction) {
  weir_value *weights[] = {weir_llvm_fsub(b, weir_llvm_f32(b, 1), fraction), fraction};
  return weir_pick(b, step, weights, 2);
}

/// A cube has no texel past a corner. It counts as the mean of the other three taps.
static weir_value *share_out_corner(const footprint *f, weir_value *const *steps,
                                    weir_value *weight) {
  weir_builder *b = f->use->b;
  weir_value *share = weir_llvm_f32(b, 1.0 / 3), *is_corner = NULL, *zero = weir_llvm_f32(b, 0);
  for (size_t axis = 0; axis < 2; axis++) {
    weir_value *last = weir_llvm_fsub_imm(b, f->size[axis], 1);
    weir_value *is_before = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, f->first[axis], zero);
    weir_value *is_after = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGE, f->first[axis], last);
    weir_value *outer_step = weir_llvm_to_width(b, 32, is_after);
    weir_value *has_outer = weir_llvm_or(b, is_before, is_after);
    weir_value *outer_weight = weight_of(b, outer_step, f->fraction[axis]);
    share = weir_llvm_fmul(b, share, weir_llvm_select(b, has_outer, outer_weight, zero));
    weir_value *is_outer = weir_llvm_icmp(b, WEIR_LLVM_EQ, steps[axis], outer_step);
    is_corner = weir_llvm_both(b, is_corner, weir_llvm_and(b, has_outer, is_outer));
  }
  return weir_llvm_select(b, is_corner, zero, weir_llvm_fadd(b, weight, share));
}

/// Adds tap number `tap`, whose bits say along which axes it is the second.
static void add_tap(const footprint *f, weir_value *tap, weir_value *level_weight,
                    bool may_be_unwanted, weir_texel *sum) {
  const weir_image_use *use = f->use;
  weir_builder *b = use->b;
  weir_value *steps[3] = {0}, *distance[3] = {0}, *weight = weir_llvm_f32(b, 1);
  for (size_t axis = 0; axis < use->dimensions; axis++) {
    steps[axis] = bit_of(b, tap, weir_llvm_i32(b, (int64_t)axis));
    distance[axis] = step_from(b, f->operands.offsets[0][axis], steps[axis]);
    weight = weir_llvm_fmul(b, weight, weight_of(b, steps[axis], f->fraction[axis]));
  }
  if (use->is_cube) weight = share_out_corner(f, steps, weight);
  weight = weir_llvm_fmul(b, weight, level_weight);
  weir_texel texel = read_tap(f, distance);
  weir_value *counts = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGT, weight, 0);
  for (size_t i = 0; i < 4; i++) {
    weir_value *added = weir_llvm_fmuladd(b, weight, texel.at[i], sum->at[i]);
    sum->at[i] = may_be_unwanted ? weir_llvm_select(b, counts, added, sum->at[i]) : added;
  }
}

static weir_value *has_any_border(const weir_image_use *use) {
  weir_builder *b = use->b;
  weir_value *found = weir_llvm_bool(b, false);
  for (size_t axis = 0; axis < use->dimensions; axis++)
    found = weir_llvm_or(b, found,
                         weir_llvm_icmp_imm(b, WEIR_LLVM_EQ,
                                            WEIR_IMAGE_FIELD(use, sampler.address[axis]),
                                            WEIR_ADDRESS_CLAMP_TO_BORDER));
  return found;
}

/// Along every axis or along none.
static bool find_whole_coordinates(footprint *f) {
  weir_value *found[3] = {0};
  for (size_t axis = 0; axis < f->use->dimensions; axis++) {
    found[axis] = weir_whole_coordinate(f->use, &f->operands, axis);
    if (!found[axis]) return false;
  }
  for (size_t axis = 0; axis < 3; axis++) f->whole[axis] = found[axis];
  return true;
}

weir_texel weir_sample(const weir_image_use *use, weir_sampling operands) {
  weir_builder *b = use->b;
  footprint f = begin_footprint(use, operands);
  weir_value *lod = clamp_lod(use, &f.operands, biased_lod(use, &f.operands));
  weir_value *magnifies = IS_LINEAR(use, mag_filter), *minifies = IS_LINEAR(use, min_filter);
  weir_value *is_linear = magnifies, *is_ever_linear = weir_llvm_or(b, magnifies, minifies);
  bool may_vary = weir_may_hold(weir_llvm_xor(b, magnifies, minifies));
  if (may_vary)
    is_linear =
        weir_llvm_select(b, weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGT, lod, 0), minifies, magnifies);
  weir_value *level = select_level(use, lod), *first_level = weir_llvm_floor(b, level);
  weir_value *level_count = WEIR_IMAGE_FIELD(use, level_count), *one = weir_llvm_i32(b, 1);
  weir_value *blends = weir_llvm_icmp_imm(b, WEIR_LLVM_UGT, level_count, 1);
  blends = weir_llvm_and(b, blends, IS_LINEAR(use, mip_filter));

  if (!weir_may_hold(blends) && (find_whole_coordinates(&f) || !weir_may_hold(is_ever_linear))) {
    weir_value *distance[3];
    for (size_t axis = 0; axis < 3; axis++)
      distance[axis] = step_from(b, operands.offsets[0][axis], weir_llvm_i32(b, 0));
    place_footprint(&f, to_int(b, first_level), is_linear);
    return weir_swizzle_texel(use, read_tap(&f, distance));
  }

  // Scaling the sum is quicker than scaling each tap.
  weir_value *has_border = has_any_border(use);
  weir_image_use of_taps = *use;
  of_taps.leaves_unscaled = use->fixed & WEIR_FIXED_FORMAT && !operands.reference &&
                            use->known.format.numeric == WEIR_NUMERIC_UNORM &&
                            !weir_may_hold(has_border);
  f.use = &of_taps;
  f.has_pairs = of_taps.leaves_unscaled && unrolls_taps(use) && !may_vary &&
                use->known.sampler.mag_filter == WEIR_FILTER_LINEAR && !operands.offsets[0][0] &&
                use->known.sampler.address[0] == WEIR_ADDRESS_CLAMP_TO_EDGE;
  weir_value *nothing = weir_llvm_f32(b, -0.0); // Adding to it keeps even the sign of a zero.
  weir_texel sum = {{nothing, nothing, nothing, nothing}};
  weir_value *levels = weir_llvm_select(b, blends, weir_llvm_i32(b, 2), one);
  weir_value *taps =
      weir_llvm_select(b, is_ever_linear, weir_llvm_i32(b, 1 << use->dimensions), one);
  // A tap that the filter does not name must not spoil the sum with an infinity.
  bool has_unwanted_taps = may_vary || weir_may_hold(blends);
  for (weir_stage each = weir_repeat(b, levels, false, &sum); weir_stage_runs(&each);) {
    weir_value *number = weir_llvm_add(b, to_int(b, first_level), each.index);
    weir_value *weight = weight_of(b, each.index, weir_llvm_fsub(b, level, first_level));
    place_footprint(&f, clamp_index(b, number, level_count), is_linear);
    for (weir_stage tap = weir_repeat(b, taps, unrolls_taps(use), &sum); weir_stage_runs(&tap);)
      add_tap(&f, tap.index, weight, has_unwanted_taps, &sum);
  }
  sum = weir_scale_texel(&of_taps, sum);
  // The weights' sum may be rounded past 1.
  weir_value *is_signed = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, WEIR_IMAGE_FIELD(use, format.numeric),
                                             WEIR_NUMERIC_SNORM);
  weir_value *is_bounded = weir_llvm_and(b, is_signed, weir_llvm_not(b, has_border));
  for (size_t i = 0; i < 4 && weir_may_hold(is_bounded); i++)
    sum.at[i] =
        weir_llvm_select(b, is_bounded, weir_llvm_fclamp_imm(b, sum.at[i], -1, 1), sum.at[i]);
  return weir_swizzle_texel(use, sum);
}

weir_texel weir_gather(const weir_image_use *use, weir_sampling operands, weir_value *component) {
  // Bit N says whether result N is the second texel along x, and along y.
  static const int steps[] = {0x6, 0x3, 0};
  weir_builder *b = use->b;
  footprint f = begin_footprint(use, operands);
  weir_value *level = weir_llvm_i32(b, 0);
  place_footprint(&f, level, weir_llvm_bool(b, true));
  weir_value *zero = use->has_floats ? weir_llvm_f32(b, 0) : level;
  weir_texel gathered = {{zero, zero, zero, zero}};
  weir_stage tap = weir_repeat(b, weir_llvm_i32(b, 4), unrolls_taps(use), &gathered);
  while (weir_stage_runs(&tap)) {
    weir_value *distance[3] = {0};
    for (size_t axis = 0; axis < use->dimensions; axis++) {
      weir_value *offsets[4];
      for (size_t i = 0; i < 4; i++) offsets[i] = operands.offsets[i][axis];
      distance[axis] = offsets[1] ? weir_pick(b, tap.index, offsets, 4)
                                  : step_from(b, offsets[0],
                                              bit_of(b, weir_llvm_i32(b, steps[axis]), tap.index));
    }
    weir_texel texel = weir_swizzle_texel(use, read_tap(&f, distance));
    weir_value *picked = weir_pick(b, component, texel.at, 4);
    for (int i = 0; i < 4; i++)
      gathered.at[i] = weir_llvm_select(b, weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, tap.index, i),
                                        picked, gathered.at[i]);
  }
  return gathered;
}
