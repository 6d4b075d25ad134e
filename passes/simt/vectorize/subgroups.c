// Subgroup ops. Each slice is one subgroup.
#include "vectorize/widener.h"
#include <math.h>

static const weir_op_def *const combiners[] = {
    [WEIR_SIMT_ADD] = &weir_llvm_add_op,     [WEIR_SIMT_MUL] = &weir_llvm_mul_op,
    [WEIR_SIMT_SMIN] = &weir_llvm_smin_op,   [WEIR_SIMT_SMAX] = &weir_llvm_smax_op,
    [WEIR_SIMT_UMIN] = &weir_llvm_umin_op,   [WEIR_SIMT_UMAX] = &weir_llvm_umax_op,
    [WEIR_SIMT_AND] = &weir_llvm_and_op,     [WEIR_SIMT_OR] = &weir_llvm_or_op,
    [WEIR_SIMT_XOR] = &weir_llvm_xor_op,     [WEIR_SIMT_FADD] = &weir_llvm_fadd_op,
    [WEIR_SIMT_FMUL] = &weir_llvm_fmul_op,   [WEIR_SIMT_FMIN] = &weir_llvm_minnum_op,
    [WEIR_SIMT_FMAX] = &weir_llvm_maxnum_op,
};

weir_value *weir_combine(weir_builder *b, weir_simt_combine kind, weir_value *x, weir_value *y) {
  return weir_llvm_binary(b, combiners[kind], x, y);
}

weir_value *weir_identity(weir_builder *b, weir_simt_combine kind, const weir_type *type) {
  int64_t greatest =
      (int64_t)weir_zero_extend(INT64_MAX, weir_bit_width(weir_element_type(type)) - 1);
  switch (kind) {
  case WEIR_SIMT_MUL: return weir_llvm_constant_int(b, type, 1);
  case WEIR_SIMT_SMIN: return weir_llvm_constant_int(b, type, greatest);
  case WEIR_SIMT_SMAX: return weir_llvm_constant_int(b, type, ~greatest);
  case WEIR_SIMT_UMIN:
  case WEIR_SIMT_AND: return weir_llvm_constant_int(b, type, -1);
  case WEIR_SIMT_FMUL: return weir_llvm_constant_float(b, type, 1);
  case WEIR_SIMT_FMIN: return weir_llvm_constant_float(b, type, INFINITY);
  case WEIR_SIMT_FMAX: return weir_llvm_constant_float(b, type, -INFINITY);
  default: return weir_llvm_zero_bits(b, type);
  }
}

// Each lane gets the value `distance` lanes before it in its cluster, or else `filler`'s.
static weir_value *shift_up(weir_builder *b, weir_value *slice, weir_value *filler,
                            unsigned distance, unsigned cluster) {
  int64_t picks[SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++)
    picks[lane] = lane % cluster >= distance ? lane - distance : SLICE + lane;
  return weir_llvm_shuffle(b, slice, filler, (weir_ints){picks, SLICE});
}

static weir_value *swap_lanes(weir_builder *b, weir_value *slice, unsigned distance) {
  int64_t picks[SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++) picks[lane] = lane ^ distance;
  return weir_llvm_shuffle(b, slice, NULL, (weir_ints){picks, SLICE});
}

weir_value *weir_scan(weir_builder *b, weir_simt_combine kind, weir_simt_scan scan,
                      unsigned cluster, weir_value *slice) {
  weir_value *identity = weir_identity(b, kind, weir_value_type(slice));
  if (scan == WEIR_SIMT_EXCLUSIVE) slice = shift_up(b, slice, identity, 1, cluster);
  for (unsigned distance = 1; distance < cluster; distance *= 2) {
    weir_value *other = scan == WEIR_SIMT_NO_SCAN ? swap_lanes(b, slice, distance)
                                                  : shift_up(b, slice, identity, distance, cluster);
    slice = weir_combine(b, kind, slice, other);
  }
  return slice;
}

// From one element of a slice for each subgroup.
static void define_by_subgroups(weir_widener *w, const weir_op *op, weir_pieces elements) {
  const weir_value *result = weir_op_result(op, 0);
  const weir_type *type = weir_value_type(result);
  if (weir_shape_of(w->shapes, result).kind == WEIR_VARYING) {
    for_each_slice (slice, w) elements.at[slice] = weir_llvm_splat(w->b, elements.at[slice], SLICE);
    weir_define(w, result, weir_wide_varying(type, elements));
    return;
  }
  if (weir_is_bool(type))
    elements.at[0] = weir_llvm_icmp_imm(w->b, WEIR_LLVM_NE, elements.at[0], 0);
  weir_define_by_rows(w, result, elements);
}

// Returns whether the op's first operand is uniform, and has been made its result.
static bool passes_uniform_value(weir_widener *w, const weir_op *op) {
  weir_wide value = weir_wide_of(w, weir_op_operand(op, 0));
  if (value.shape.kind == WEIR_UNIFORM) weir_define(w, weir_op_result(op, 0), value);
  return value.shape.kind == WEIR_UNIFORM;
}

void weir_widen_ballot(weir_widener *w, const weir_op *op) {
  weir_pieces votes = weir_intersect(w, w->mask, weir_slices_of(w, weir_simt_ballot_predicate(op)));
  for_each_slice (slice, w)
    votes.at[slice] =
        weir_llvm_zext(w->b, weir_int_type(w->b, 32), weir_slice_bits(w->b, votes.at[slice]));
  define_by_subgroups(w, op, votes);
}

static weir_value *lane_of(weir_builder *b, weir_value *slice, weir_value *lane) {
  return weir_llvm_extractelement(b, slice, weir_llvm_and_imm(b, lane, SLICE - 1));
}

void weir_widen_broadcast_first(weir_widener *w, const weir_op *op) {
  if (passes_uniform_value(w, op)) return;
  weir_pieces values = weir_slices_of(w, weir_simt_broadcast_first_value(op));
  for_each_slice (slice, w) {
    weir_value *first = weir_llvm_cttz(w->b, weir_slice_bits(w->b, w->mask.at[slice]), false);
    values.at[slice] = lane_of(w->b, values.at[slice], first);
  }
  define_by_subgroups(w, op, values);
}

// LLVM knows this as one variable permutation.
static weir_value *permute(weir_builder *b, weir_value *slice, weir_value *lanes) {
  lanes = weir_llvm_and_imm(b, lanes, SLICE - 1);
  weir_value *elements[SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++)
    elements[lane] = weir_llvm_extractelement(b, slice, weir_llvm_extract(b, lanes, lane));
  return weir_llvm_compose(b, weir_value_type(slice), (weir_values){elements, SLICE});
}

void weir_widen_shuffle(weir_widener *w, const weir_op *op) {
  if (passes_uniform_value(w, op)) return;
  weir_pieces values = weir_slices_of(w, weir_simt_shuffle_value(op));
  weir_wide source = weir_wide_of(w, weir_simt_shuffle_lane(op));
  if (source.shape.kind == WEIR_UNIFORM) {
    for_each_slice (slice, w)
      values.at[slice] = lane_of(w->b, values.at[slice], source.bases.at[0]);
    define_by_subgroups(w, op, values);
    return;
  }
  bool is_fixed =
      source.shape.kind == WEIR_LINEAR && !source.shape.is_guess && source.shape.alignment >= 3;
  weir_pieces lanes = weir_spread(w, &source);
  for_each_slice (slice, w) {
    int64_t picks[SLICE];
    for (unsigned lane = 0; lane < SLICE; lane++)
      picks[lane] = step_of(w, source.shape, slice, lane) & (SLICE - 1);
    values.at[slice] =
        is_fixed ? weir_llvm_shuffle(w->b, values.at[slice], NULL, (weir_ints){picks, SLICE})
                 : permute(w->b, values.at[slice], lanes.at[slice]);
  }
  weir_define(w, weir_op_result(op, 0), weir_wide_varying(NULL, values));
}

void weir_widen_reduce(weir_widener *w, const weir_op *op) {
  weir_simt_combine kind = weir_simt_reduce_kind(op);
  weir_pieces values = weir_slices_of(w, weir_simt_reduce_value(op));
  bool is_varying = weir_shape_of(w->shapes, weir_op_result(op, 0)).kind == WEIR_VARYING;
  for_each_slice (slice, w) {
    weir_value *identity = weir_identity(w->b, kind, weir_value_type(values.at[slice]));
    weir_value *active = weir_blend(w->b, w->mask.at[slice], values.at[slice], identity);
    weir_value *combined = weir_scan(w->b, kind, weir_simt_reduce_scan(op),
                                     (unsigned)weir_simt_reduce_cluster(op), active);
    values.at[slice] = is_varying ? combined : weir_llvm_extract(w->b, combined, 0);
  }
  if (is_varying) weir_define(w, weir_op_result(op, 0), weir_wide_varying(NULL, values));
  else define_by_subgroups(w, op, values);
}
