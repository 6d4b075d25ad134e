// What the expansions share. Each is written once, for f32 and f64.
//
// They use no branch, no table and no op that can give poison, and their bounds hold whether or not
// fmuladd fuses. No op has fastmath flags, because the order of the roundings matters.
#ifndef WEIR_EXPAND_MATH_EXPANSION_H
#define WEIR_EXPAND_MATH_EXPANSION_H

#include <math.h>
#include <weir/internal/llvm_build.h>

// clang-format off
typedef struct weir_numbers { const double *at; size_t count; } weir_numbers;
// clang-format on

typedef struct weir_math_base {
  weir_numbers log_of_2; ///< A sum whose leading term is so short that its multiples are exact.
  double ln;
  double least_normal, overflow; ///< The least exponents that give a normal float, and infinity.
} weir_math_base;

typedef struct weir_math_constants {
  weir_math_base base_e, base_2, base_10;
  weir_numbers half_pi; ///< A sum, like log_of_2.
  /// Each is the P in 1 + x P(x), which approximates:
  weir_numbers quick_exp;             ///< exp(x)
  weir_numbers expm1, log1p;          ///< f(x) / x
  weir_numbers cos;                   ///< cos(sqrt(x))
  weir_numbers sin, asin, atan, sinh; ///< f(sqrt(x)) / sqrt(x)
} weir_math_constants;

extern const weir_math_constants weir_f32_constants, weir_f64_constants;

typedef struct weir_math {
  weir_builder *b;
  const weir_type *floats, *integers; ///< Of one width and shape.
  weir_float_limits limits;
  const weir_math_constants *constants;
  bool is_precise;
} weir_math;

typedef weir_value *weir_expansion(const weir_math *m, weir_value *x);
typedef weir_value *weir_binary_expansion(const weir_math *m, weir_value *lhs, weir_value *rhs);

weir_expansion weir_expand_exp, weir_expand_exp2, weir_expand_exp10;
weir_expansion weir_expand_sinh, weir_expand_cosh, weir_expand_tanh;
weir_expansion weir_expand_log, weir_expand_log2, weir_expand_log10;
weir_expansion weir_expand_sin, weir_expand_cos, weir_expand_tan;
weir_expansion weir_expand_asin, weir_expand_acos, weir_expand_atan;
weir_binary_expansion weir_expand_atan2, weir_expand_pow, weir_expand_frem;

/// log2(x) for an x that is not negative.
weir_value *weir_log2_of_magnitude(const weir_math *m, weir_value *x);

// ---- Ops with a constant operand

static inline weir_value *number(const weir_math *m, double value) {
  return weir_llvm_constant_float(m->b, m->floats, value);
}
/// x * factor + addend
static inline weir_value *scale_add(const weir_math *m, weir_value *x, double factor,
                                    weir_value *addend) {
  return weir_llvm_fmuladd(m->b, x, number(m, factor), addend);
}
/// These two keep a NaN, and are one instruction on x86, unlike minnum and maxnum.
static inline weir_value *at_most(const weir_math *m, weir_value *x, double limit) {
  return weir_llvm_select_float(m->b, weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OGT, x, limit), limit,
                                x);
}
static inline weir_value *at_least(const weir_math *m, weir_value *x, double limit) {
  return weir_llvm_select_float(m->b, weir_llvm_fcmp_imm(m->b, WEIR_LLVM_FCMP_OLT, x, limit), limit,
                                x);
}

static inline weir_value *from_bits(const weir_math *m, weir_value *bits) {
  return weir_llvm_bitcast(m->b, m->floats, bits);
}

// ---- Steps

/// x = whole * unit + rest, with `whole` the nearest integer.
typedef struct weir_reduced {
  weir_value *whole_bits; ///< An integer whose low bits are those of `whole`.
  weir_value *rest;
} weir_reduced;

/// `unit` is the sum of its terms.
weir_reduced weir_reduce_argument(const weir_math *m, weir_value *x, weir_numbers unit);
/// 1 + x P(x), at factor * x.
weir_value *weir_series(const weir_math *m, weir_numbers p, weir_value *x, double factor);
/// first * (1 + x P(x)), with less error than that product has. A zero may lose its sign.
weir_value *weir_series_times(const weir_math *m, weir_numbers p, weir_value *x, weir_value *first);

#endif
