// Sine, cosine and tangent, and their inverses.
#include "expansion.h"

/// x = quadrant * pi/2 + rest. The sine and the cosine of one x share all of this after cse.
typedef struct angle {
  weir_value *quadrant, *sin_rest, *cos_rest;
} angle;

static angle reduce_angle(const weir_math *m, weir_value *x) {
  weir_reduced reduced = weir_reduce_argument(m, x, m->constants->half_pi);
  // The rest of a huge x is meaningless, but must still give a point on the circle.
  weir_value *rest = at_least(m, at_most(m, reduced.rest, 1), -1);
  weir_value *square = weir_llvm_fmul(m->b, rest, rest);
  weir_value *sine = weir_llvm_fmul(m->b, rest, weir_series(m, m->constants->sin, square, 1));
  return (angle){reduced.whole_bits, sine, weir_series(m, m->constants->cos, square, 1)};
}

/// Moves bit number `bit` of the quadrant to where a float has its sign.
static weir_value *bit_as_sign(const weir_math *m, weir_value *quadrant, unsigned bit) {
  unsigned sign_bit = weir_bit_width(weir_element_type(m->integers)) - 1;
  return weir_llvm_shl_imm(m->b, quadrant, sign_bit - bit);
}

static weir_value *is_odd(const weir_math *m, weir_value *quadrant) {
  return weir_llvm_has_sign_bit(m->b, bit_as_sign(m, quadrant, 0));
}

static weir_value *sine_in(const weir_math *m, angle angle, weir_value *quadrant) {
  weir_value *value = weir_llvm_select(m->b, is_odd(m, quadrant), angle.cos_rest, angle.sin_rest);
  weir_value *sign = bit_as_sign(m, weir_llvm_and_imm(m->b, quadrant, 2), 1);
  return from_bits(m, weir_llvm_xor(m->b, weir_llvm_bits_of(m->b, value), sign));
}

weir_value *weir_expand_sin(const weir_math *m, weir_value *x) {
  angle angle = reduce_angle(m, x);
  return sine_in(m, angle, angle.quadrant);
}

weir_value *weir_expand_cos(const weir_math *m, weir_value *x) {
  angle angle = reduce_angle(m, x);
  return sine_in(m, angle, weir_llvm_add_imm(m->b, angle.quadrant, 1));
}

weir_value *weir_expand_tan(const weir_math *m, weir_value *x) {
  angle angle = reduce_angle(m, x);
  weir_value *sine = sine_in(m, angle, angle.quadrant);
  weir_value *cosine = sine_in(m, angle, weir_llvm_add_imm(m->b, angle.quadrant, 1));
  return weir_llvm_fdiv(m->b, sine, cosine);
}

// ---- Inverses

/// `total - x` where the condition holds, and `x` elsewhere.
static weir_value *reflect(const weir_math *m, weir_value *x, weir_value *condition, double total) {
  return weir_llvm_select(m->b, condition, weir_llvm_fsub(m->b, number(m, total), x), x);
}

/// asin(|x|) up to 1/2, and above that acos(|x|), which is 2 asin(sqrt((1 - |x|) / 2)).
typedef struct arc {
  weir_value *value, *is_acos;
} arc;

static arc shorter_arc(const weir_math *m, weir_value *x) {
  weir_value *magnitude = weir_llvm_fabs(m->b, x);
  weir_value *is_acos = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OGT, magnitude, 0.5);
  weir_value *gap = scale_add(m, magnitude, -0.5, number(m, 0.5));
  weir_value *square = weir_llvm_select(m->b, is_acos, gap, weir_llvm_fmul(m->b, x, x));
  weir_value *chord = weir_llvm_fmul_imm(m->b, weir_llvm_sqrt(m->b, gap), 2);
  weir_value *first = weir_llvm_select(m->b, is_acos, chord, magnitude);
  return (arc){weir_series_times(m, m->constants->asin, square, first), is_acos};
}

weir_value *weir_expand_asin(const weir_math *m, weir_value *x) {
  arc arc = shorter_arc(m, x);
  return weir_llvm_copysign(m->b, reflect(m, arc.value, arc.is_acos, M_PI_2), x);
}

weir_value *weir_expand_acos(const weir_math *m, weir_value *x) {
  arc arc = shorter_arc(m, x);
  weir_value *outer = reflect(m, arc.value, weir_llvm_has_sign_bit(m->b, x), M_PI);
  weir_value *arcsine = weir_llvm_copysign(m->b, arc.value, x);
  weir_value *inner = weir_llvm_fsub(m->b, number(m, M_PI_2), arcsine);
  return weir_llvm_select(m->b, arc.is_acos, outer, inner);
}

/// The angle of a slope up to 1, or of its reciprocal where `is_steep`.
static weir_value *angle_of_slope(const weir_math *m, weir_value *slope, weir_value *is_steep) {
  weir_value *square = weir_llvm_fmul(m->b, slope, slope);
  return reflect(m, weir_series_times(m, m->constants->atan, square, slope), is_steep, M_PI_2);
}

weir_value *weir_expand_atan(const weir_math *m, weir_value *x) {
  weir_value *magnitude = weir_llvm_fabs(m->b, x);
  weir_value *is_steep = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OGT, magnitude, 1);
  weir_value *reciprocal = weir_llvm_fdiv(m->b, number(m, 1), magnitude);
  weir_value *slope = weir_llvm_select(m->b, is_steep, reciprocal, magnitude);
  return weir_llvm_copysign(m->b, angle_of_slope(m, slope, is_steep), x);
}

weir_value *weir_expand_atan2(const weir_math *m, weir_value *y, weir_value *x) {
  weir_value *rise = weir_llvm_fabs(m->b, y);
  weir_value *run = weir_llvm_fabs(m->b, x);
  weir_value *is_steep = weir_llvm_fcmp(m->b, WEIR_LLVM_FCMP_OGT, rise, run);
  weir_value *shorter = weir_llvm_select(m->b, is_steep, run, rise);
  weir_value *longer = weir_llvm_select(m->b, is_steep, rise, run);
  weir_value *slope = weir_llvm_fdiv(m->b, shorter, longer);
  // Two infinities have the slope 1, and two zeros the slope 0.
  weir_value *is_diagonal = weir_llvm_fcmp(m->b, WEIR_LLVM_FCMP_OEQ, rise, run);
  weir_value *diagonal = weir_llvm_select_float(
      m->b, weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OEQ, run, 0), 0, number(m, 1));
  slope = weir_llvm_select(m->b, is_diagonal, diagonal, slope);
  weir_value *acute = angle_of_slope(m, slope, is_steep);
  return weir_llvm_copysign(m->b, reflect(m, acute, weir_llvm_has_sign_bit(m->b, x), M_PI), y);
}
