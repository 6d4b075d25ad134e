// The maths functions of OpenCL.std that GLSL lacks, at the precision of OpenCL's full profile.
//
// Where a short formula would lose digits, floats and halves compute it in doubles, which still
// vectorizes. Doubles have nothing wider, and call libm.
#include <math.h>

#include "formula.h"

static bool is_double(const weir_type *type) { return weir_element_width(type) == 64; }

static weir_value *as_double(weir_builder *b, weir_value *x) {
  return x ? weir_llvm_to_format(b, WEIR_F64, x) : NULL;
}

/// Lets expand-math use its quick form.
static weir_value *approximate(weir_builder *b, weir_value *result) {
  weir_op *op = weir_value_op(result);
  if (b->status == WEIR_OK)
    weir_op_set_attr_from_field(op, 0, (int64_t)(weir_llvm_fastmath(op) | WEIR_LLVM_AFN));
  return result;
}

weir_value *weir_call_libm(weir_builder *b, const char *name, weir_value *x, weir_value *y) {
  weir_value *arguments[] = {weir_at_least_f32(b, x), NULL};
  if (y) arguments[1] = weir_at_least_f32(b, y);
  weir_value *result = weir_llvm_libm(b, (weir_values){arguments, y ? 2 : 1}, weir_str(name));
  return weir_llvm_resize_float(b, type_of(x), result);
}

// ---- Formulas in doubles

static weir_value *exp_minus_one(weir_builder *b, weir_value *x, weir_value *y) {
  (void)y;
  weir_value *power = weir_llvm_exp(b, x);
  weir_value *direct = weir_llvm_fsub_imm(b, power, 1);
  weir_value *half = weir_llvm_fmul_imm(b, x, 0.5);
  weir_value *factor = weir_llvm_fadd_imm(b, half, 1);
  weir_value *series = weir_llvm_fmul(b, x, factor);
  weir_value *is_small = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, weir_llvm_fabs(b, x), 1e-5);
  return weir_llvm_select(b, is_small, series, direct);
}

static weir_value *log_one_plus(weir_builder *b, weir_value *x, weir_value *y) {
  (void)y;
  return weir_log_of_one_plus(b, x);
}

/// |x| to the power of `exponent`.
static weir_value *raise_magnitude(weir_builder *b, weir_value *x, weir_value *exponent) {
  weir_value *logarithm = weir_llvm_log2(b, weir_llvm_fabs(b, x));
  return weir_llvm_exp2(b, weir_llvm_fmul(b, logarithm, exponent));
}

/// A step of Newton's method gives the estimate a double's precision. At 0 and infinity it is NaN.
static weir_value *cube_root(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = as_double(b, in->x);
  weir_value *root =
      weir_llvm_copysign(b, raise_magnitude(b, x, weir_llvm_float_like(b, x, 1.0 / 3)), x);
  if (!is_double(in->type)) return weir_llvm_resize_float(b, in->type, root);
  weir_value *other = weir_llvm_fdiv(b, x, weir_llvm_fmul(b, root, root));
  weir_value *step = weir_llvm_fmul_imm(b, weir_llvm_fsub(b, other, root), 1.0 / 3);
  weir_value *has_step = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_ORD, step, step);
  return weir_llvm_select(b, has_step, weir_llvm_fadd(b, root, step), root);
}

/// An infinite side decides even against a NaN.
static weir_value *hypotenuse(weir_builder *b, weir_value *x, weir_value *y) {
  weir_value *x_squared = weir_llvm_fmul(b, x, x);
  weir_value *y_squared = weir_llvm_fmul(b, y, y);
  weir_value *length = weir_llvm_sqrt(b, weir_llvm_fadd(b, x_squared, y_squared));
  weir_value *larger = weir_llvm_maxnum(b, x_squared, y_squared);
  weir_value *is_infinite = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, larger, INFINITY);
  return weir_llvm_select(b, is_infinite, larger, length);
}

enum { EXPM1, LOG1P, HYPOT, ERF, ERFC, TGAMMA, LGAMMA, REMAINDER };

static weir_value *library_function(weir_builder *b, const weir_formula_args *in) {
  static const struct {
    const char *name;
    weir_binary_builder *in_doubles;
  } functions[] = {[EXPM1] = {"expm1", exp_minus_one},
                   [LOG1P] = {"log1p", log_one_plus},
                   [HYPOT] = {"hypot", hypotenuse},
                   [ERF] = {"erf", NULL},
                   [ERFC] = {"erfc", NULL},
                   [TGAMMA] = {"tgamma", NULL},
                   [LGAMMA] = {"lgamma", NULL},
                   [REMAINDER] = {"remainder", NULL}};
  weir_binary_builder *formula = functions[in->variant].in_doubles;
  if (!formula || is_double(in->type))
    return weir_call_libm(b, functions[in->variant].name, in->x, in->y);
  weir_value *x = as_double(b, in->x);
  weir_value *y = as_double(b, in->y);
  return weir_llvm_resize_float(b, in->type, formula(b, x, y));
}

// ---- Angles in half turns

/// Exactly the same angle, from -1 to 1.
static weir_value *within_one_turn(weir_builder *b, weir_value *x) {
  weir_value *turns = weir_llvm_roundeven(b, weir_llvm_fmul_imm(b, x, 0.5));
  return weir_llvm_fsub(b, x, weir_llvm_fadd(b, turns, turns));
}

/// For at most a quarter of a turn, where the quick sine is precise.
static weir_value *sine_of_small(weir_builder *b, weir_value *x) {
  return approximate(b, weir_llvm_sin(b, weir_llvm_fmul_imm(b, x, M_PI)));
}

/// A zero has the sign of x.
static weir_value *sine_pi(weir_builder *b, weir_value *x) {
  weir_value *angle = within_one_turn(b, x);
  weir_value *magnitude = weir_llvm_fabs(b, angle);
  weir_value *rest = weir_llvm_fsub(b, weir_llvm_float_like(b, x, 1), magnitude);
  weir_value *sine = sine_of_small(b, weir_llvm_minnum(b, magnitude, rest));
  weir_value *is_zero = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, sine, 0);
  return weir_llvm_copysign(b, sine, weir_llvm_select(b, is_zero, x, angle));
}

static weir_value *cosine_pi(weir_builder *b, weir_value *x) {
  weir_value *magnitude = weir_llvm_fabs(b, within_one_turn(b, x));
  return sine_of_small(b, weir_llvm_fsub(b, weir_llvm_float_like(b, x, 0.5), magnitude));
}

enum { SINE, COSINE, TANGENT };

static weir_value *of_half_turns(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = as_double(b, in->x);
  weir_value *result = in->variant == COSINE ? cosine_pi(b, x) : sine_pi(b, x);
  if (in->variant == TANGENT) result = weir_llvm_fdiv(b, result, cosine_pi(b, x));
  return weir_llvm_resize_float(b, in->type, result);
}

static weir_value *in_half_turns(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = as_double(b, in->x);
  weir_value *y = as_double(b, in->y);
  weir_value *angle = y                       ? weir_llvm_atan2(b, x, y)
                      : in->variant == SINE   ? weir_llvm_asin(b, x)
                      : in->variant == COSINE ? weir_llvm_acos(b, x)
                                              : weir_llvm_atan(b, x);
  return weir_llvm_resize_float(b, in->type, weir_llvm_fdiv_imm(b, angle, M_PI));
}

// ---- Powers

/// `magnitude`, with the sign of x if the integer y is odd. A negative x has no even roots.
static weir_value *sign_by_parity(weir_builder *b, const weir_formula_args *in,
                                  weir_value *magnitude, bool is_root) {
  weir_value *is_odd = weir_llvm_icmp_imm(b, WEIR_LLVM_NE, weir_llvm_and_imm(b, in->y, 1), 0);
  weir_value *if_odd = weir_llvm_copysign(b, magnitude, in->x);
  if (is_root)
    magnitude = weir_llvm_select_float(b, weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, in->x, 0), NAN,
                                       magnitude);
  return weir_llvm_select(b, is_odd, if_odd, magnitude);
}

static weir_value *integer_power(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = as_double(b, in->x);
  weir_value *exponent = weir_llvm_sitofp(b, type_of(x), in->y);
  if (is_double(in->type)) return weir_llvm_pow(b, x, exponent);
  weir_value *magnitude = weir_llvm_resize_float(b, in->type, raise_magnitude(b, x, exponent));
  weir_value *power = sign_by_parity(b, in, magnitude, false);
  return weir_llvm_select_float(b, weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, in->y, 0), 1, power);
}

/// 1 / n is rounded, and the logarithm multiplies that error; the second factor takes it back.
static weir_value *root_of_double(weir_builder *b, weir_value *x, weir_value *degree,
                                  weir_value *exponent) {
  weir_value *magnitude = weir_llvm_fabs(b, x);
  weir_value *root = weir_llvm_pow(b, magnitude, exponent);
  weir_value *minus_one = weir_llvm_float_like(b, x, -1);
  weir_value *excess = weir_llvm_fma(b, exponent, degree, minus_one);
  weir_value *error = weir_llvm_fmul(b, excess, exponent);
  weir_value *logarithm = weir_llvm_fclamp_imm(b, weir_llvm_log(b, magnitude), -1000, 1000);
  weir_value *relative = weir_llvm_fmul(b, error, logarithm);
  weir_value *factor = weir_llvm_fsub(b, weir_llvm_float_like(b, x, 1), relative);
  return weir_llvm_fmul(b, root, factor);
}

static weir_value *integer_root(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = as_double(b, in->x);
  weir_value *degree = weir_llvm_sitofp(b, type_of(x), in->y);
  weir_value *exponent = weir_llvm_fdiv(b, weir_llvm_float_like(b, x, 1), degree);
  weir_value *magnitude = is_double(in->type) ? root_of_double(b, x, degree, exponent)
                                              : raise_magnitude(b, x, exponent);
  weir_value *root = sign_by_parity(b, in, weir_llvm_resize_float(b, in->type, magnitude), true);
  return weir_llvm_select_float(b, weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, in->y, 0), NAN, root);
}

/// Unlike pow, it is undefined wherever y * log(x) is.
static weir_value *power_of_positive(weir_builder *b, const weir_formula_args *in) {
  weir_value *exponent = weir_llvm_fmul(b, weir_llvm_log2(b, in->x), in->y);
  weir_value *is_undefined = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_UNO, exponent, exponent);
  weir_value *power = weir_llvm_pow(b, weir_llvm_fabs(b, in->x), in->y);
  return weir_llvm_select(b, is_undefined, exponent, power);
}

// ---- Differences, signs and neighbours

static weir_value *positive_difference(weir_builder *b, const weir_formula_args *in) {
  weir_value *is_none = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLE, in->x, in->y);
  return weir_llvm_select_float(b, is_none, 0, weir_llvm_fsub(b, in->x, in->y));
}

/// The variant is the comparison that the winner's magnitude passes.
static weir_value *by_magnitude(weir_builder *b, const weir_formula_args *in) {
  weir_llvm_float_predicate wins = (weir_llvm_float_predicate)in->variant;
  weir_value *x_size = weir_llvm_fabs(b, in->x);
  weir_value *y_size = weir_llvm_fabs(b, in->y);
  weir_value *result =
      (wins == WEIR_LLVM_FCMP_OGT ? weir_llvm_maxnum : weir_llvm_minnum)(b, in->x, in->y);
  result = weir_llvm_select(b, weir_llvm_fcmp(b, wins, y_size, x_size), in->y, result);
  return weir_llvm_select(b, weir_llvm_fcmp(b, wins, x_size, y_size), in->x, result);
}

static weir_value *sign(weir_builder *b, const weir_formula_args *in) {
  weir_value *unit = weir_llvm_copysign(b, weir_llvm_float_like(b, in->x, 1), in->x);
  weir_value *is_zero = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, in->x, 0);
  weir_value *of_number = weir_llvm_select(b, is_zero, in->x, unit);
  return weir_llvm_select_float(b, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_UNO, in->x, in->x), 0,
                                of_number);
}

static weir_value *next_after(weir_builder *b, const weir_formula_args *in) {
  weir_value *is_zero = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, in->x, 0);
  weir_value *zero = weir_llvm_copysign(b, in->x, in->y);
  weir_value *start = weir_llvm_select(b, is_zero, zero, in->x);
  weir_value *bits = weir_llvm_bits_of(b, start);
  weir_value *is_negative = weir_llvm_icmp_imm(b, WEIR_LLVM_SLT, bits, 0);
  weir_value *rises = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, in->x, in->y);
  weir_value *outwards = weir_llvm_add_imm(b, bits, 1);
  weir_value *inwards = weir_llvm_add_imm(b, bits, -1);
  weir_value *moved = weir_llvm_select(b, weir_llvm_xor(b, rises, is_negative), outwards, inwards);
  weir_value *next = weir_llvm_bitcast(b, in->type, moved);
  next = weir_llvm_select(b, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OEQ, in->x, in->y), in->y, next);
  return weir_llvm_select_float(b, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_UNO, in->x, in->y), NAN, next);
}

static weir_value *quiet_nan(weir_builder *b, const weir_formula_args *in) {
  unsigned width = weir_element_width(in->type);
  int64_t quiet = INT64_C(1) << (weir_float_limits_of(in->type).fraction_bits - 1);
  weir_value *code = weir_llvm_resize(b, weir_integers_like(in->type, width), in->x, false);
  weir_value *payload = weir_llvm_and_imm(b, code, quiet - 1);
  int64_t rest = (int64_t)weir_zero_extend((uint64_t)-quiet, width - 1);
  return weir_llvm_bitcast(b, in->type, weir_llvm_or_imm(b, payload, rest));
}

// ---- The native_ and half_ functions, which promise little

static weir_value *reciprocal(weir_builder *b, const weir_formula_args *in) {
  weir_value *divisor = in->variant ? weir_llvm_sqrt(b, in->x) : in->x;
  return weir_llvm_fdiv(b, weir_llvm_float_like(b, divisor, 1), divisor);
}

static weir_status lower_approximately(weir_builder *b, const weir_match *m) {
  weir_op *op =
      weir_build(b, &(weir_op_spec){.def = m->pattern->arg_pointer, .operands = m->operands});
  return weir_replace(b, m->op, approximate(b, weir_op_result(op, 0)));
}

#define LIBRARY(op, name) FORMULA(cl_##op, library_function, name)
#define QUICK(op, to)                                                                              \
  {.root = &weir_spirv_##op##_op,                                                                  \
   .rewrite = lower_approximately,                                                                 \
   .arg_pointer = &weir_llvm_##to##_op}
#define RELAXED(row, op, ...) row(cl_native_##op, __VA_ARGS__), row(cl_half_##op, __VA_ARGS__)

// clang-format off
const weir_patterns weir_opencl_maths_to_llvm = WEIR_PATTERNS(
    BECOMES(cl_copysign, copysign),    BECOMES(cl_fmod, frem),
    BECOMES(cl_exp10, exp10),          BECOMES(cl_log10, log10),
    BECOMES(cl_fmax_common, maxnum),   BECOMES(cl_fmin_common, minnum),
    BECOMES(cl_mad, fmuladd),

    LIBRARY(expm1, EXPM1),   LIBRARY(log1p, LOG1P),   FORMULA(cl_cbrt, cube_root),
    LIBRARY(hypot, HYPOT),   LIBRARY(erf, ERF),       LIBRARY(erfc, ERFC),
    LIBRARY(tgamma, TGAMMA), LIBRARY(lgamma, LGAMMA), LIBRARY(remainder, REMAINDER),

    FORMULA(cl_sinpi, of_half_turns, SINE),    FORMULA(cl_asinpi, in_half_turns, SINE),
    FORMULA(cl_cospi, of_half_turns, COSINE),  FORMULA(cl_acospi, in_half_turns, COSINE),
    FORMULA(cl_tanpi, of_half_turns, TANGENT), FORMULA(cl_atanpi, in_half_turns, TANGENT),
    FORMULA(cl_atan2pi, in_half_turns, TANGENT),

    FORMULA(cl_pown, integer_power),
    FORMULA(cl_rootn, integer_root),
    FORMULA(cl_powr, power_of_positive),
    FORMULA(cl_fdim, positive_difference),
    FORMULA(cl_maxmag, by_magnitude, WEIR_LLVM_FCMP_OGT),
    FORMULA(cl_minmag, by_magnitude, WEIR_LLVM_FCMP_OLT),
    FORMULA(cl_sign, sign),
    FORMULA(cl_nextafter, next_after),
    FORMULA(cl_nan, quiet_nan),

    RELAXED(QUICK, sin, sin),       RELAXED(QUICK, cos, cos),     RELAXED(QUICK, tan, tan),
    RELAXED(QUICK, exp, exp),       RELAXED(QUICK, exp2, exp2),   RELAXED(QUICK, exp10, exp10),
    RELAXED(QUICK, log, log),       RELAXED(QUICK, log2, log2),   RELAXED(QUICK, log10, log10),
    RELAXED(BECOMES, divide, fdiv), RELAXED(BECOMES, sqrt, sqrt),
    RELAXED(FORMULA, recip, reciprocal, false), RELAXED(FORMULA, rsqrt, reciprocal, true),
    QUICK(cl_native_powr, pow),     FORMULA(cl_half_powr, power_of_positive));
// clang-format on
