// pow and frem, with the special cases of C.
#include "expansion.h"

/// Shaders often write a square or a cube as pow(). NULL for any other exponent.
static weir_value *small_power(const weir_math *m, weir_value *x, const weir_value *y) {
  const weir_op *widening = weir_value_op(y);
  if (weir_op_is(widening, &weir_llvm_fpext_op)) y = weir_op_operand(widening, 0);
  const weir_attr *constant = weir_value_constant(y);
  if (!constant || !weir_attr_is_splat(constant)) return NULL;
  double exponent = weir_attr_float_at(constant, 0);
  if (exponent != 2 && exponent != 3 && exponent != 4) return NULL;
  weir_value *square = weir_llvm_fmul(m->b, x, x);
  return exponent == 2 ? square : weir_llvm_fmul(m->b, square, exponent == 3 ? x : square);
}

static weir_value *has_fraction(const weir_math *m, weir_value *x) {
  return weir_llvm_fcmp(m->b, WEIR_LLVM_FCMP_UNE, weir_llvm_ftrunc(m->b, x), x);
}

/// |x|^y. It is 1 if x is 1 or y is 0, even where the other is infinite or NaN.
static weir_value *power_of_magnitude(const weir_math *m, weir_value *x, weir_value *y) {
  weir_value *logarithm = weir_log2_of_magnitude(m, weir_llvm_fabs(m->b, x));
  weir_value *product = weir_llvm_fmul(m->b, logarithm, y);
  weir_value *is_unit = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OEQ, logarithm, 0);
  weir_value *is_one =
      weir_llvm_or(m->b, is_unit, weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OEQ, y, 0));
  return weir_expand_exp2(m, weir_llvm_select_float(m->b, is_one, 0, product));
}

weir_value *weir_expand_pow(const weir_math *m, weir_value *x, weir_value *y) {
  weir_value *power = small_power(m, x, y);
  if (power) return power;
  power = power_of_magnitude(m, x, y);
  weir_value *is_not_even = has_fraction(m, weir_llvm_fmul_imm(m->b, y, 0.5));
  weir_value *signed_power = weir_llvm_copysign(m->b, power, x);
  weir_value *whole_power = weir_llvm_select(m->b, is_not_even, signed_power, power);

  weir_value *is_negative = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, x, 0);
  weir_value *is_finite = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OGT, x, -INFINITY);
  weir_value *root =
      weir_llvm_select_float(m->b, weir_llvm_and(m->b, is_negative, is_finite), NAN, power);
  return weir_llvm_select(m->b, has_fraction(m, y), root, whole_power);
}

/// x - y * trunc(x / y), in a type so much wider than the operands that this is exact for
/// quotients up to 2^29. What a larger one leaves outside the range of remainders becomes 0.
weir_value *weir_expand_frem(const weir_math *m, weir_value *x, weir_value *y) {
  weir_value *dividend = weir_llvm_fabs(m->b, x);
  weir_value *divisor = weir_llvm_fabs(m->b, y);
  weir_value *quotient = weir_llvm_ftrunc(m->b, weir_llvm_fdiv(m->b, dividend, divisor));
  weir_value *rest = weir_llvm_fmuladd(m->b, weir_llvm_fneg(m->b, quotient), divisor, dividend);
  rest = at_least(m, rest, 0);
  rest = weir_llvm_select_float(m->b, weir_llvm_fcmp(m->b, WEIR_LLVM_FCMP_OGE, rest, divisor), 0,
                                rest);
  weir_value *is_smaller = weir_llvm_fcmp(m->b, WEIR_LLVM_FCMP_OLT, dividend, divisor);
  return weir_llvm_copysign(m->b, weir_llvm_select(m->b, is_smaller, dividend, rest), x);
}
