// Exponential and hyperbolic functions, from base^x = 2^whole * base^rest.
#include "expansion.h"

/// The integer in the low bits of `whole_bits`, moved to where a float has its exponent.
static weir_value *as_exponent(const weir_math *m, weir_value *whole_bits) {
  return weir_llvm_shl_imm(m->b, whole_bits, m->limits.fraction_bits);
}

static weir_value *power_of_two(const weir_math *m, weir_value *whole_bits, int offset) {
  weir_value *biased = weir_llvm_add_imm(m->b, whole_bits, m->limits.bias + offset);
  return from_bits(m, as_exponent(m, biased));
}

/// base^x * 2^offset, with gradual underflow. The power of two may not fit one float, so it is
/// applied in halves.
static weir_value *careful_power(const weir_math *m, weir_value *x, weir_math_base base,
                                 int offset) {
  const weir_math_constants *c = m->constants;
  double limit = (m->limits.bias + m->limits.fraction_bits + 4) * M_LN2 / base.ln;
  x = at_least(m, at_most(m, x, limit), -limit);
  weir_reduced reduced = weir_reduce_argument(m, x, base.log_of_2);
  weir_value *rest = base.ln == 1 ? reduced.rest : weir_llvm_fmul_imm(m->b, reduced.rest, base.ln);
  weir_value *power = weir_llvm_fadd_imm(m->b, weir_series_times(m, c->expm1, rest, rest), 1);
  weir_value *half = weir_llvm_lshr_imm(m->b, reduced.whole_bits, 1);
  weir_value *other_half = weir_llvm_sub(m->b, reduced.whole_bits, half);
  power = weir_llvm_fmul(m->b, power, power_of_two(m, half, offset));
  return weir_llvm_fmul(m->b, power, power_of_two(m, other_half, 0));
}

/// Adds to the exponent's bits, and gives 0 in place of a denormal. Products that underflow take a
/// hundred cycles on many CPUs, and a softmax is full of them.
static weir_value *quick_power(const weir_math *m, weir_value *x, weir_math_base base) {
  const weir_math_constants *c = m->constants;
  weir_reduced reduced = weir_reduce_argument(m, x, base.log_of_2);
  weir_value *bits = weir_llvm_bits_of(m->b, weir_series(m, c->quick_exp, reduced.rest, base.ln));
  bits = weir_llvm_add(m->b, bits, as_exponent(m, reduced.whole_bits));
  weir_value *power = from_bits(m, bits);

  power = weir_llvm_select_float(
      m->b, weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, x, base.least_normal), 0, power);
  weir_value *fits = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, x, base.overflow);
  return weir_llvm_select(m->b, fits, power, weir_llvm_fadd_imm(m->b, x, INFINITY));
}

static weir_value *power(const weir_math *m, weir_value *x, weir_math_base base) {
  return m->is_precise ? careful_power(m, x, base, 0) : quick_power(m, x, base);
}

weir_value *weir_expand_exp(const weir_math *m, weir_value *x) {
  return power(m, x, m->constants->base_e);
}

weir_value *weir_expand_exp2(const weir_math *m, weir_value *x) {
  return power(m, x, m->constants->base_2);
}

weir_value *weir_expand_exp10(const weir_math *m, weir_value *x) {
  return power(m, x, m->constants->base_10);
}

// ---- Hyperbolic functions

/// (exp(x) + sign * exp(-x)) / 2, which stays finite a little longer than exp(x) does.
static weir_value *mean_of_powers(const weir_math *m, weir_value *magnitude, double sign) {
  weir_value *rising = careful_power(m, magnitude, m->constants->base_e, -1);
  weir_value *falling = weir_llvm_fdiv(m->b, number(m, sign / 4), rising);
  return weir_llvm_fadd(m->b, rising, falling);
}

weir_value *weir_expand_cosh(const weir_math *m, weir_value *x) {
  return mean_of_powers(m, weir_llvm_fabs(m->b, x), 1);
}

/// Below 1 the two powers would cancel.
weir_value *weir_expand_sinh(const weir_math *m, weir_value *x) {
  weir_value *magnitude = weir_llvm_fabs(m->b, x);
  weir_value *large = mean_of_powers(m, magnitude, -1);
  weir_value *square = weir_llvm_fmul(m->b, x, x);
  weir_value *small = weir_series_times(m, m->constants->sinh, square, magnitude);
  weir_value *is_small = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, magnitude, 1);
  return weir_llvm_copysign(m->b, weir_llvm_select(m->b, is_small, small, large), x);
}

/// e / (e + 2), where e = exp(2 |x|) - 1. From 20 on that is 1 in every format.
weir_value *weir_expand_tanh(const weir_math *m, weir_value *x) {
  weir_value *twice = weir_llvm_fmul_imm(m->b, at_most(m, weir_llvm_fabs(m->b, x), 20), 2);
  weir_reduced reduced = weir_reduce_argument(m, twice, m->constants->base_e.log_of_2);
  weir_value *of_rest = weir_series_times(m, m->constants->expm1, reduced.rest, reduced.rest);
  weir_value *scale = power_of_two(m, reduced.whole_bits, 0);
  weir_value *excess = weir_llvm_fmuladd(m->b, of_rest, scale, weir_llvm_fadd_imm(m->b, scale, -1));
  return weir_llvm_copysign(m->b, weir_llvm_fdiv(m->b, excess, weir_llvm_fadd_imm(m->b, excess, 2)),
                            x);
}
