// Argument reduction and polynomials.
#include "expansion.h"

weir_reduced weir_reduce_argument(const weir_math *m, weir_value *x, weir_numbers unit) {
  double sum = 0;
  for (size_t i = 0; i < unit.count; i++) sum += unit.at[i];
  // A sum of this size has no bits after the point, so adding it rounds to an integer.
  double rounder = ldexp(1.5, m->limits.fraction_bits);
  weir_value *rounded = scale_add(m, x, 1 / sum, number(m, rounder));
  weir_value *whole = weir_llvm_fadd_imm(m->b, rounded, -rounder);
  for (size_t i = 0; i < unit.count; i++) x = scale_add(m, whole, -unit.at[i], x);
  return (weir_reduced){weir_llvm_bits_of(m->b, rounded), x};
}

/// P(factor * x) * factor, with the factor moved into the coefficients.
static weir_value *polynomial(const weir_math *m, weir_numbers p, weir_value *x, double factor) {
  weir_value *sum = NULL;
  for (size_t i = p.count; i-- > 0;) {
    double coefficient = p.at[i];
    for (size_t power = 0; power <= i; power++) coefficient *= factor;
    weir_value *term = number(m, coefficient);
    sum = sum ? weir_llvm_fmuladd(m->b, sum, x, term) : term;
  }
  return sum;
}

weir_value *weir_series(const weir_math *m, weir_numbers p, weir_value *x, double factor) {
  weir_value *tail = polynomial(m, p, x, factor);
  return weir_llvm_fmuladd(m->b, tail, x, number(m, 1));
}

weir_value *weir_series_times(const weir_math *m, weir_numbers p, weir_value *x,
                              weir_value *first) {
  weir_value *tail = polynomial(m, p, x, 1);
  return weir_llvm_fmuladd(m->b, tail, weir_llvm_fmul(m->b, first, x), first);
}
