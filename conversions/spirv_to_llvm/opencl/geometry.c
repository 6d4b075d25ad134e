// The geometric functions of OpenCL.std. Unless they are fast_, no square may overflow or vanish.
// Halves have too little range to be scaled, and are widened.
#include <math.h>

#include "formula.h"

enum { CAREFUL, FAST };

static weir_value *largest_magnitude(weir_builder *b, weir_value *x) {
  return weir_reduce(b, weir_llvm_maxnum, weir_llvm_fabs(b, x));
}

/// A power of two that brings `largest` to where its square is safe; with -1, its reciprocal.
static weir_value *safe_scale(weir_builder *b, weir_value *largest, int direction) {
  int bias = weir_float_limits_of(type_of(largest)).bias;
  weir_value *is_huge = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGT, largest, ldexp(1, bias / 2 - 3));
  weir_value *is_tiny = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, largest, ldexp(1, -bias * 2 / 5));
  weir_value *down = weir_llvm_float_like(b, largest, ldexp(1, -direction * (bias / 2 + 7)));
  weir_value *up = weir_llvm_float_like(b, largest, ldexp(1, direction * (bias * 4 / 5)));
  weir_value *scale = weir_llvm_select(b, is_huge, down, weir_llvm_float_like(b, largest, 1));
  return weir_llvm_select(b, is_tiny, up, scale);
}

static weir_value *plain_length(weir_builder *b, weir_value *x) {
  return weir_llvm_sqrt(b, weir_dot(b, x, x));
}

/// Of x, or of x - y.
static weir_value *length(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = weir_at_least_f32(b, in->x);
  if (in->y) x = weir_llvm_fsub(b, x, weir_at_least_f32(b, in->y));
  if (!weir_is_vector(type_of(x))) return weir_llvm_resize_float(b, in->type, weir_llvm_fabs(b, x));
  if (in->variant == FAST) return weir_llvm_resize_float(b, in->type, plain_length(b, x));
  weir_value *largest = largest_magnitude(b, x);
  weir_value *scaled = plain_length(b, weir_scale(b, x, safe_scale(b, largest, 1)));
  return weir_llvm_resize_float(b, in->type, weir_llvm_fmul(b, scaled, safe_scale(b, largest, -1)));
}

/// If any components are infinite, they alone count, and count alike.
static weir_value *without_infinities(weir_builder *b, weir_value *x) {
  weir_value *has_infinity =
      weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, largest_magnitude(b, x), INFINITY);
  weir_value *rest = weir_llvm_select(b, has_infinity, weir_llvm_fmul_imm(b, x, 0), x);
  weir_value *unit = weir_llvm_copysign(b, weir_llvm_float_like(b, x, 1), x);
  weir_value *is_infinite =
      weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, weir_llvm_fabs(b, x), INFINITY);
  return weir_llvm_select(b, is_infinite, unit, rest);
}

/// x over `size`, or x itself if that is 0.
static weir_value *divide(weir_builder *b, weir_value *x, weir_value *size) {
  weir_value *one = weir_llvm_float_like(b, size, 1);
  size = weir_llvm_select(b, weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, size, 0), one, size);
  return weir_scale(b, x, weir_llvm_fdiv(b, one, size));
}

/// Scaling up comes before the division and scaling down after it, so no small component is lost.
static weir_value *normalize(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = weir_at_least_f32(b, in->x);
  if (in->variant == FAST)
    return weir_llvm_resize_float(b, in->type, divide(b, x, plain_length(b, x)));
  x = without_infinities(b, x);
  weir_value *scale = safe_scale(b, largest_magnitude(b, x), 1);
  weir_value *size = plain_length(b, weir_scale(b, x, scale));
  x = divide(b, weir_scale(b, x, weir_llvm_maxnum_imm(b, scale, 1)), size);
  x = weir_scale(b, x, weir_llvm_minnum_imm(b, scale, 1));
  return weir_llvm_resize_float(b, in->type, x);
}

/// A fourth component is 0.
static weir_value *cross(weir_builder *b, const weir_formula_args *in) {
  if (weir_element_count(in->type) == 3) return weir_cross(b, in->x, in->y);
  weir_value *x = weir_llvm_shufflevector(b, in->x, in->x, WEIR_INTS(0, 1, 2));
  weir_value *y = weir_llvm_shufflevector(b, in->y, in->y, WEIR_INTS(0, 1, 2));
  weir_value *product = weir_cross(b, x, y);
  return weir_llvm_shufflevector(b, product, weir_llvm_float_like(b, x, 0), WEIR_INTS(0, 1, 2, 3));
}

// clang-format off
const weir_patterns weir_opencl_geometry_to_llvm = WEIR_PATTERNS(
    CONTRACTING(cl_length, length),       CONTRACTING(cl_fast_length, length, FAST),
    CONTRACTING(cl_distance, length),     CONTRACTING(cl_fast_distance, length, FAST),
    CONTRACTING(cl_normalize, normalize), CONTRACTING(cl_fast_normalize, normalize, FAST),
    FORMULA(cl_cross, cross));
// clang-format on
