// The math dialect. What GLSL.std.450 lacks, or leaves undefined where C does not, is a formula.
#include "lowering.h"
#include <math.h>
#include <weir/dialect/math_ops.h>

// A formula is on the builder `b`, and its constants have the type of `x`.
#define K(value) weir_spirv_constant_float(b, weir_value_type(x), value)
#define GL(name, ...) weir_spirv_gl_##name(b, __VA_ARGS__)
#define ADD(p, q) weir_spirv_fadd(b, p, q)
#define SUB(p, q) weir_spirv_fsub(b, p, q)
#define MUL(p, q) weir_spirv_fmul(b, p, q)
#define DIV(p, q) weir_spirv_fdiv(b, p, q)
#define NEG(p) weir_spirv_fnegate(b, p)
#define LESS(p, q) weir_spirv_ford_less_than(b, p, q)
#define EQUAL(p, q) weir_spirv_ford_equal(b, p, q)
#define BOTH(p, q) weir_spirv_logical_and(b, p, q)
#define EITHER(p, q) weir_spirv_logical_or(b, p, q)
#define IF(condition, p, q) weir_spirv_select(b, condition, p, q)
#define POLYNOMIAL(at, ...)                                                                        \
  polynomial(b, at, (const double[]){__VA_ARGS__}, WEIR_COUNT_OF(((const double[]){__VA_ARGS__})))

typedef weir_value *formula_fn(weir_builder *b, weir_value *x, weir_value *const *rest);

#define FORMULA(name)                                                                              \
  static weir_value *name(weir_builder *b, weir_value *x,                                          \
                          __attribute__((unused)) weir_value *const *rest)

/// The constant term is first.
static weir_value *polynomial(weir_builder *b, weir_value *x, const double *coefficients,
                              size_t count) {
  weir_value *sum = K(coefficients[--count]);
  while (count) sum = GL(fma, sum, x, K(coefficients[--count]));
  return sum;
}

/// Also true of -0.
static weir_value *has_sign(weir_builder *b, weir_value *x) {
  const weir_type *type = weir_value_type(x);
  if (weir_element_width(type) != 32)
    x = weir_spirv_fconvert(b, weir_with_element_type(type, weir_float_type(b->context, WEIR_F32)),
                            x);
  weir_value *bits =
      weir_spirv_bitcast(b, weir_with_element_type(type, weir_integer_type(b->context, 32)), x);
  return weir_spirv_sless_than(b, bits, weir_gpu_int_like(b, bits, 0));
}

static weir_value *with_sign_of(weir_builder *b, weir_value *magnitude, weir_value *x) {
  return IF(has_sign(b, x), NEG(magnitude), magnitude);
}

// ---- Exact in any type

FORMULA(build_copysign) { return with_sign_of(b, GL(fabs, x), rest[0]); }
FORMULA(build_isfinite) { return LESS(GL(fabs, x), K(INFINITY)); }
FORMULA(build_clamp) { return IF(LESS(x, rest[0]), rest[0], IF(LESS(rest[1], x), rest[1], x)); }

FORMULA(build_round) {
  weir_value *whole = GL(trunc, x);
  return IF(weir_spirv_ford_greater_than_equal(b, GL(fabs, SUB(x, whole)), K(0.5)),
            ADD(whole, GL(fsign, x)), whole);
}

// ---- Approximations, in f32

FORMULA(build_log10) { return MUL(GL(log2, x), K(M_LN2 / M_LN10)); }

FORMULA(build_expm1) {
  weir_value *series =
      MUL(x, POLYNOMIAL(x, 1, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320));
  return IF(LESS(GL(fabs, x), K(0.5)), series, SUB(GL(exp, x), K(1)));
}

/// Near 0 it is 2 atanh(x / (2 + x)).
FORMULA(build_log1p) {
  weir_value *s = DIV(x, ADD(x, K(2)));
  weir_value *series =
      MUL(s, POLYNOMIAL(MUL(s, s), 2, 2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11, 2. / 13));
  return IF(LESS(GL(fabs, x), K(0.5)), series, GL(log, ADD(x, K(1))));
}

/// One step of Newton's method follows the first guess.
FORMULA(build_cbrt) {
  weir_value *magnitude = GL(fabs, x), *guess = GL(exp2, MUL(GL(log2, magnitude), K(1. / 3)));
  weir_value *root = MUL(ADD(ADD(guess, guess), DIV(magnitude, MUL(guess, guess))), K(1. / 3));
  return IF(BOTH(LESS(K(0), magnitude), build_isfinite(b, x, NULL)), with_sign_of(b, root, x), x);
}

/// For |x| < 0.5.
static weir_value *small_erf(weir_builder *b, weir_value *x) {
  return MUL(MUL(x, K(M_2_SQRTPI)),
             POLYNOMIAL(MUL(x, x), 1, -1. / 3, 1. / 10, -1. / 42, 1. / 216, -1. / 1320));
}

/// For x >= 0.5: t exp(-x^2) P(t) with t = 2 / (2 + x), where P interpolates at Chebyshev's nodes
/// up to x = 10.1.
static weir_value *large_erfc(weir_builder *b, weir_value *x) {
  weir_value *t = DIV(K(2), ADD(x, K(2)));
  return MUL(MUL(t, GL(exp, NEG(MUL(x, x)))),
             POLYNOMIAL(t, 0.282071733, 0.282679538, 0.240494183, 0.21481029, -0.0600805621,
                        0.334410718, -0.543962134, 0.315962075, -0.0663872002));
}

FORMULA(build_erf) {
  weir_value *magnitude = GL(fabs, x);
  return IF(LESS(magnitude, K(0.5)), small_erf(b, x),
            with_sign_of(b, SUB(K(1), large_erfc(b, magnitude)), x));
}

FORMULA(build_erfc) {
  weir_value *magnitude = GL(fabs, x), *tail = large_erfc(b, magnitude);
  return IF(LESS(magnitude, K(0.5)), SUB(K(1), small_erf(b, x)),
            IF(LESS(x, K(0)), SUB(K(2), tail), tail));
}

FORMULA(build_atan2) {
  weir_value *on_axis = with_sign_of(b, IF(has_sign(b, rest[0]), K(M_PI), K(0)), x);
  return IF(BOTH(EQUAL(x, K(0)), EQUAL(rest[0], rest[0])), on_axis, GL(atan2, x, rest[0]));
}

static weir_value *power(weir_builder *b, weir_value *x, weir_value *y, weir_value *y_is_odd) {
  weir_value *base = GL(fabs, x), *is_zero = EQUAL(base, K(0));
  weir_value *limit = IF(weir_spirv_logical_equal(b, is_zero, LESS(y, K(0))), K(INFINITY), K(0));
  weir_value *is_extreme = BOTH(EITHER(is_zero, weir_spirv_is_inf(b, x)), EQUAL(y, y));
  weir_value *result =
      IF(EITHER(EQUAL(y, K(0)), EQUAL(base, K(1))), K(1), IF(is_extreme, limit, GL(pow, base, y)));
  return IF(BOTH(y_is_odd, has_sign(b, x)), NEG(result), result);
}

FORMULA(build_powf) {
  weir_value *y = rest[0], *half = MUL(y, K(0.5)), *is_whole = EQUAL(GL(floor, y), y);
  weir_value *has_no_root =
      BOTH(BOTH(LESS(x, K(0)), LESS(K(-INFINITY), x)), weir_spirv_logical_not(b, is_whole));
  return IF(has_no_root, K(NAN), power(b, x, y, BOTH(is_whole, LESS(GL(floor, half), half))));
}

static weir_value *is_odd(weir_builder *b, weir_value *n) {
  return weir_gpu_narrowed(b, n, weir_integer_type(b->context, 1));
}

FORMULA(build_fpowi) {
  weir_value *n = weir_gpu_as_number(b, rest[0]);
  return power(b, x, weir_spirv_convert_s_to_f(b, weir_value_type(x), n), is_odd(b, n));
}

// ---- The patterns for floats

typedef struct recipe {
  const weir_op_def *op; // Or else the formula.
  formula_fn *formula;
} recipe;

enum { APPROXIMATE, EXACT };

static weir_value *with_float(weir_builder *b, weir_value *x, const weir_type *element) {
  const weir_type *type = weir_value_type(x);
  if (!weir_is_float(weir_element_type(type)) || weir_element_type(type) == element) return x;
  return weir_spirv_fconvert(b, weir_with_element_type(type, element), x);
}

static weir_status lower_float_function(weir_builder *b, const weir_match *m) {
  const recipe *how = m->pattern->arg_pointer;
  const weir_type *own = weir_element_type(weir_value_type(m->operands.at[0]));
  if (m->pattern->arg != EXACT && weir_bit_width(own) > 32)
    return weir_no_match(b, "Vulkan has this function only up to f32");
  weir_value *x[3] = {0};
  for (size_t i = 0; i < m->operands.count; i++)
    x[i] = with_float(b, m->operands.at[i],
                      m->pattern->arg == EXACT ? own : weir_float_type(b->context, WEIR_F32));
  weir_value *result =
      how->formula
          ? how->formula(b, x[0], x + 1)
          : weir_op_result(
                weir_build(b, &(weir_op_spec){.def = how->op, .operands = {x, m->operands.count}}),
                0);
  return weir_replace(b, m->op,
                      weir_gpu_narrowed(b, with_float(b, result, own), weir_result_type(m->op)));
}

static weir_status lower_isnormal(weir_builder *b, const weir_match *m) {
  weir_float_format format = weir_float_type_format(weir_element_type(weir_operand_type(m->op, 0)));
  double least = format == WEIR_F16 ? 0x1p-14 : format == WEIR_F64 ? 0x1p-1022 : 0x1p-126;
  weir_value *x = m->operands.at[0];
  return weir_replace(b, m->op,
                      BOTH(weir_spirv_ford_greater_than_equal(b, GL(fabs, x), K(least)),
                           build_isfinite(b, x, NULL)));
}

static weir_status split_sincos(weir_builder *b, const weir_match *m) {
  weir_value *sine = weir_math_sin(b, weir_op_operand(m->op, 0)),
             *cosine = weir_math_cos(b, weir_op_operand(m->op, 0));
  return weir_replace_all(b, m->op, WEIR_VALUES(sine, cosine));
}

// ---- Integers. Vulkan counts bits only in 32 of them.

static weir_value *count_ones(weir_builder *b, weir_value *x) {
  weir_value *count = weir_spirv_bit_count(b, weir_gpu_resized(b, x, 32, false));
  if (weir_element_width(weir_value_type(x)) <= 32) return count;
  weir_value *high = weir_spirv_shift_right_logical(b, x, weir_gpu_int_like(b, x, 32));
  return weir_spirv_iadd(b, count, count_ones(b, weir_gpu_resized(b, high, 32, false)));
}

/// The number of bits up to the highest one.
static weir_value *length_of(weir_builder *b, weir_value *x) {
  weir_value *low = GL(find_umsb, weir_gpu_resized(b, x, 32, false));
  low = weir_spirv_iadd(b, low, weir_gpu_int_like(b, low, 1));
  if (weir_element_width(weir_value_type(x)) <= 32) return low;
  weir_value *high = length_of(
      b, weir_gpu_resized(b, weir_spirv_shift_right_logical(b, x, weir_gpu_int_like(b, x, 32)), 32,
                          false));
  return IF(weir_spirv_iequal(b, high, weir_gpu_int_like(b, high, 0)), low,
            weir_spirv_iadd(b, high, weir_gpu_int_like(b, high, 32)));
}

static weir_status lower_bit_count(weir_builder *b, const weir_match *m) {
  const weir_type *source = weir_result_type(m->op);
  weir_value *x = weir_gpu_as_number(b, m->operands.at[0]);
  unsigned container = weir_element_width(weir_value_type(x)), width = weir_element_width(source);
  if (weir_op_is(m->op, &weir_math_cttz_op))
    x = weir_spirv_bitwise_and(b, weir_spirv_not(b, x),
                               weir_spirv_isub(b, x, weir_gpu_int_like(b, x, 1)));
  x = weir_gpu_zero_extended(b, x, source);
  bool is_leading = weir_op_is(m->op, &weir_math_ctlz_op);
  weir_value *count = is_leading ? length_of(b, x) : count_ones(b, x);
  if (is_leading)
    count = weir_spirv_isub(b, weir_gpu_int_like(b, count, width < container ? width : container),
                            count);
  return weir_replace(b, m->op,
                      weir_gpu_narrowed(b, weir_gpu_resized(b, count, container, false), source));
}

static weir_status lower_absi(weir_builder *b, const weir_match *m) {
  return weir_replace(b, m->op,
                      weir_gpu_narrowed(b, GL(sabs, weir_gpu_as_number(b, m->operands.at[0])),
                                        weir_result_type(m->op)));
}

/// By squaring. A negative power of 1 or -1 comes out right that way, and of others is 0.
static weir_status lower_ipowi(weir_builder *b, const weir_match *m) {
  weir_value *base = weir_gpu_as_number(b, m->operands.at[0]),
             *n = weir_gpu_as_number(b, m->operands.at[1]);
  weir_value *zero = weir_gpu_int_like(b, n, 0), *one = weir_gpu_int_like(b, n, 1);
  weir_value *result =
      IF(BOTH(weir_spirv_sless_than(b, n, zero), weir_spirv_inot_equal(b, GL(sabs, base), one)),
         zero, one);
  for (unsigned bit = 0; bit < weir_element_width(weir_value_type(one)); bit++) {
    result = weir_spirv_imul(b, result, IF(is_odd(b, n), base, one));
    base = weir_spirv_imul(b, base, base);
    n = weir_spirv_shift_right_logical(b, n, one);
  }
  return weir_replace(b, m->op, weir_gpu_narrowed(b, result, weir_result_type(m->op)));
}

#define FUNCTION(math, precision, ...)                                                             \
  {                                                                                                \
    .root = &weir_math_##math##_op, .rewrite = lower_float_function, .name = #math,                \
    .arg = (precision), .arg_pointer = &(const recipe) {                                           \
      __VA_ARGS__                                                                                  \
    }                                                                                              \
  }
#define AS(math, precision, spirv) FUNCTION(math, precision, .op = &weir_spirv_##spirv##_op)
#define SAME(math, precision) AS(math, precision, gl_##math)
#define BY(math, precision, function) FUNCTION(math, precision, .formula = (function))

const weir_patterns weir_gpu_math_patterns = WEIR_PATTERNS(
    AS(absf, EXACT, gl_fabs), SAME(ceil, EXACT), SAME(floor, EXACT), SAME(trunc, EXACT),
    AS(roundeven, EXACT, gl_round_even), SAME(sqrt, EXACT), AS(rsqrt, EXACT, gl_inverse_sqrt),
    SAME(fma, EXACT), AS(isnan, EXACT, is_nan), AS(isinf, EXACT, is_inf),
    BY(round, EXACT, build_round), BY(copysign, EXACT, build_copysign),
    BY(isfinite, EXACT, build_isfinite), BY(clampf, EXACT, build_clamp), SAME(exp, APPROXIMATE),
    SAME(exp2, APPROXIMATE), SAME(log, APPROXIMATE), SAME(log2, APPROXIMATE),
    SAME(sin, APPROXIMATE), SAME(cos, APPROXIMATE), SAME(tan, APPROXIMATE), SAME(asin, APPROXIMATE),
    SAME(acos, APPROXIMATE), SAME(atan, APPROXIMATE), SAME(sinh, APPROXIMATE),
    SAME(cosh, APPROXIMATE), SAME(tanh, APPROXIMATE), SAME(asinh, APPROXIMATE),
    SAME(acosh, APPROXIMATE), SAME(atanh, APPROXIMATE), BY(log10, APPROXIMATE, build_log10),
    BY(expm1, APPROXIMATE, build_expm1), BY(log1p, APPROXIMATE, build_log1p),
    BY(cbrt, APPROXIMATE, build_cbrt), BY(erf, APPROXIMATE, build_erf),
    BY(erfc, APPROXIMATE, build_erfc), BY(atan2, APPROXIMATE, build_atan2),
    BY(powf, APPROXIMATE, build_powf), BY(fpowi, APPROXIMATE, build_fpowi),
    {.root = &weir_math_isnormal_op, .rewrite = lower_isnormal},
    {.root = &weir_math_sincos_op, .rewrite = split_sincos},
    {.root = &weir_math_absi_op, .rewrite = lower_absi},
    {.root = &weir_math_ctlz_op, .rewrite = lower_bit_count},
    {.root = &weir_math_cttz_op, .rewrite = lower_bit_count},
    {.root = &weir_math_ctpop_op, .rewrite = lower_bit_count},
    {.root = &weir_math_ipowi_op, .rewrite = lower_ipowi});
