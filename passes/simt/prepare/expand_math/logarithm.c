// Logarithms, from x = 2^exponent * mantissa with the mantissa between sqrt(1/2) and sqrt(2).
#include "expansion.h"

typedef struct log_parts {
  weir_value *exponent, *ln_mantissa;
} log_parts;

/// For a positive, finite x. The mantissa's part is finite for any x.
static log_parts take_apart(const weir_math *m, weir_value *x) {
  const weir_math_constants *c = m->constants;
  weir_value *is_denormal = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, x, m->limits.least_normal);
  x = weir_llvm_select(m->b, is_denormal,
                       weir_llvm_fmul_imm(m->b, x, ldexp(1, m->limits.fraction_bits)), x);
  weir_value *bias = weir_llvm_select_float(
      m->b, is_denormal, m->limits.bias + m->limits.fraction_bits, number(m, m->limits.bias));

  // Adding the distance from sqrt(1/2) to 1 carries into the exponent just where it should step.
  int64_t one = (int64_t)m->limits.bias << m->limits.fraction_bits;
  int64_t distance = (int64_t)ldexp(2 - M_SQRT2, m->limits.fraction_bits);
  weir_value *bits = weir_llvm_add_imm(m->b, weir_llvm_bits_of(m->b, x), distance);
  weir_value *biased = weir_llvm_lshr_imm(m->b, bits, m->limits.fraction_bits);
  biased = weir_llvm_to_width(m->b, 32, biased); // AVX2 cannot convert wider integers.
  weir_value *exponent = weir_llvm_fsub(m->b, weir_llvm_sitofp(m->b, m->floats, biased), bias);
  weir_value *fraction = weir_llvm_and_imm(m->b, bits, (INT64_C(1) << m->limits.fraction_bits) - 1);
  weir_value *mantissa = from_bits(m, weir_llvm_add_imm(m->b, fraction, one - distance));
  weir_value *excess = weir_llvm_fadd_imm(m->b, mantissa, -1);
  return (log_parts){exponent, weir_series_times(m, c->log1p, excess, excess)};
}

/// Zero, infinity and NaN go into the exponent, whose steps run beside those of the polynomial.
static log_parts take_magnitude_apart(const weir_math *m, weir_value *x) {
  log_parts parts = take_apart(m, x);
  weir_value *is_finite = weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, x, INFINITY);
  parts.exponent = weir_llvm_select(m->b, is_finite, parts.exponent, x);
  parts.exponent = weir_llvm_select_float(m->b, weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OEQ, x, 0),
                                          -INFINITY, parts.exponent);
  return parts;
}

static log_parts take_any_apart(const weir_math *m, weir_value *x) {
  log_parts parts = take_magnitude_apart(m, x);
  parts.exponent = weir_llvm_select_float(m->b, weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, x, 0),
                                          NAN, parts.exponent);
  return parts;
}

static weir_value *in_base_2(const weir_math *m, log_parts parts) {
  return scale_add(m, parts.ln_mantissa, M_LOG2E, parts.exponent);
}

weir_value *weir_log2_of_magnitude(const weir_math *m, weir_value *x) {
  return in_base_2(m, take_magnitude_apart(m, x));
}

weir_value *weir_expand_log2(const weir_math *m, weir_value *x) {
  return in_base_2(m, take_any_apart(m, x));
}

weir_value *weir_expand_log(const weir_math *m, weir_value *x) {
  log_parts parts = take_any_apart(m, x);
  return scale_add(m, parts.exponent, M_LN2, parts.ln_mantissa);
}

weir_value *weir_expand_log10(const weir_math *m, weir_value *x) {
  log_parts parts = take_any_apart(m, x);
  weir_numbers unit = m->constants->base_10.log_of_2;
  weir_value *sum = weir_llvm_fmul_imm(m->b, parts.ln_mantissa, M_LOG10E);
  for (size_t i = unit.count; i-- > 0;) sum = scale_add(m, parts.exponent, unit.at[i], sum);
  return sum;
}
