// The functions of GLSL.std.450 that work on each component, and those of OpenCL.std that match
// them. Transcendental functions become intrinsics.
#include <math.h>

#include "formula.h"

static weir_value *integer_magnitude(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_abs(b, in->x, false);
}

static weir_value *integer_sign(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_clamp_imm(b, in->x, -1, 1);
}

/// Zeros stay as they are, and NaN must not.
static weir_value *float_sign(weir_builder *b, const weir_formula_args *in) {
  weir_value *one = weir_llvm_float_like(b, in->x, 1);
  weir_value *unit = weir_llvm_copysign(b, one, in->x);
  weir_value *has_sign = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_UNE, in->x, 0);
  return weir_llvm_select(b, has_sign, unit, in->x);
}

static weir_value *fraction(weir_builder *b, const weir_formula_args *in) {
  weir_value *whole = weir_llvm_floor(b, in->x);
  return weir_llvm_fsub(b, in->x, whole);
}

/// Vulkan defines these as a product in the operand's format. For halves OpenCL asks for more.
enum { IN_OWN_FORMAT, IN_F32 };

static weir_value *scale_angle(weir_builder *b, const weir_formula_args *in, double factor) {
  weir_value *x = in->variant == IN_F32 ? weir_at_least_f32(b, in->x) : in->x;
  return weir_llvm_resize_float(b, in->type, weir_llvm_fmul_imm(b, x, factor));
}

static weir_value *to_radians(weir_builder *b, const weir_formula_args *in) {
  return scale_angle(b, in, M_PI / 180);
}

static weir_value *to_degrees(weir_builder *b, const weir_formula_args *in) {
  return scale_angle(b, in, 180 / M_PI);
}

static weir_value *inverse_root(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = weir_at_least_f32(b, in->x);
  weir_value *one = weir_llvm_float_like(b, x, 1);
  return weir_llvm_resize_float(b, in->type, weir_llvm_fdiv(b, one, weir_llvm_sqrt(b, x)));
}

/// Where contraction is a choice, a target with no fused instruction need not call a library.
static weir_value *multiply_add(weir_builder *b, const weir_formula_args *in) {
  if (weir_may_contract(in->match)) return weir_llvm_fmuladd(b, in->x, in->y, in->z);
  return weir_llvm_fma(b, in->x, in->y, in->z);
}

// ---- Clamps and blends

enum { FLOATS, SIGNED, UNSIGNED };

static weir_value *clamp(weir_builder *b, const weir_formula_args *in) {
  static const struct {
    weir_binary_builder *max, *min;
  } orders[] = {[FLOATS] = {weir_llvm_maxnum, weir_llvm_minnum},
                [SIGNED] = {weir_llvm_smax, weir_llvm_smin},
                [UNSIGNED] = {weir_llvm_umax, weir_llvm_umin}};
  weir_value *raised = orders[in->variant].max(b, in->x, in->y);
  return orders[in->variant].min(b, raised, in->z);
}

/// x * (1 - z) + y * z, which is exact at both ends.
static weir_value *mix(weir_builder *b, const weir_formula_args *in) {
  weir_value *one = weir_llvm_float_like(b, in->z, 1);
  weir_value *rest = weir_llvm_fsub(b, one, in->z);
  weir_value *first = weir_llvm_fmul(b, in->x, rest);
  weir_value *second = weir_llvm_fmul(b, in->y, in->z);
  return weir_llvm_fadd(b, first, second);
}

static weir_value *step(weir_builder *b, const weir_formula_args *in) {
  weir_value *is_below = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, in->y, in->x);
  weir_value *zero = weir_llvm_float_like(b, in->x, 0);
  weir_value *one = weir_llvm_float_like(b, in->x, 1);
  return weir_llvm_select(b, is_below, zero, one);
}

/// t * t * (3 - 2 * t), where t goes from 0 to 1 as z goes from x to y.
static weir_value *smooth_step(weir_builder *b, const weir_formula_args *in) {
  weir_value *distance = weir_llvm_fsub(b, in->z, in->x);
  weir_value *range = weir_llvm_fsub(b, in->y, in->x);
  weir_value *ratio = weir_llvm_fdiv(b, distance, range);
  weir_value *t = weir_llvm_fclamp_imm(b, ratio, 0, 1);
  weir_value *falling = weir_llvm_fmul_imm(b, t, -2);
  weir_value *slope = weir_llvm_fadd_imm(b, falling, 3);
  weir_value *square = weir_llvm_fmul(b, t, t);
  return weir_llvm_fmul(b, square, slope);
}

// ---- Inverse hyperbolic functions, which LLVM lacks. Halves would round too often, and are
// widened.

/// log(1 + x). What the sum lost of x is added back, times the slope there.
weir_value *weir_log_of_one_plus(weir_builder *b, weir_value *x) {
  weir_value *sum = weir_llvm_fadd_imm(b, x, 1);
  weir_value *kept = weir_llvm_fsub_imm(b, sum, 1);
  weir_value *logarithm = weir_llvm_log(b, sum);
  weir_value *lost = weir_llvm_fsub(b, x, kept);
  weir_value *corrected = weir_llvm_fadd(b, logarithm, weir_llvm_fdiv(b, lost, sum));
  weir_value *is_exact = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OEQ, kept, x);
  weir_value *result = weir_llvm_select(b, is_exact, logarithm, corrected);
  weir_value *is_tiny = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, kept, 0);
  return weir_llvm_select(b, is_tiny, x, result);
}

/// log(1 + excess); or log(2 * x), if x is so large that the two agree and `excess` may overflow.
static weir_value *hyperbolic_log(weir_builder *b, weir_value *x, weir_value *excess) {
  int half_precision = weir_float_limits_of(type_of(x)).fraction_bits / 2 + 1;
  weir_value *is_large = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGT, x, ldexp(1, half_precision));
  weir_value *large_excess = weir_llvm_fsub_imm(b, x, 1);
  weir_value *chosen = weir_llvm_select(b, is_large, large_excess, excess);
  weir_value *logarithm = weir_log_of_one_plus(b, chosen);
  weir_value *of_double = weir_llvm_fadd_imm(b, logarithm, M_LN2);
  return weir_llvm_select(b, is_large, of_double, logarithm);
}

/// log(1 + x + x * x / (1 + sqrt(1 + x * x)))
static weir_value *inverse_sinh(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = weir_at_least_f32(b, weir_llvm_fabs(b, in->x));
  weir_value *square = weir_llvm_fmul(b, x, x);
  weir_value *radicand = weir_llvm_fadd_imm(b, square, 1);
  weir_value *root = weir_llvm_sqrt(b, radicand);
  weir_value *divisor = weir_llvm_fadd_imm(b, root, 1);
  weir_value *root_excess = weir_llvm_fdiv(b, square, divisor);
  weir_value *excess = weir_llvm_fadd(b, x, root_excess);
  weir_value *magnitude = hyperbolic_log(b, x, excess);
  return weir_llvm_copysign(b, weir_llvm_resize_float(b, in->type, magnitude), in->x);
}

/// log(1 + t + sqrt(t * t + 2 * t)), where t = x - 1
static weir_value *inverse_cosh(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = weir_at_least_f32(b, in->x), *t = weir_llvm_fsub_imm(b, x, 1);
  weir_value *root = weir_llvm_sqrt(b, weir_llvm_fmuladd(b, t, t, weir_llvm_fadd(b, t, t)));
  weir_value *result = hyperbolic_log(b, x, weir_llvm_fadd(b, t, root));
  result = weir_llvm_select_float(b, weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, x, 1), NAN, result);
  return weir_llvm_resize_float(b, in->type, result);
}

/// log(1 + 2 * x / (1 - x)) / 2
static weir_value *inverse_tanh(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = weir_at_least_f32(b, weir_llvm_fabs(b, in->x));
  weir_value *one = weir_llvm_float_like(b, x, 1);
  weir_value *gap = weir_llvm_fsub(b, one, x);
  weir_value *twice = weir_llvm_fadd(b, x, x);
  weir_value *excess = weir_llvm_fdiv(b, twice, gap);
  weir_value *logarithm = weir_log_of_one_plus(b, excess);
  weir_value *magnitude = weir_llvm_fmul_imm(b, logarithm, 0.5);
  return weir_llvm_copysign(b, weir_llvm_resize_float(b, in->type, magnitude), in->x);
}

// The GLSL and the OpenCL instruction, where the two sets share a name.
#define BOTH(row, op, ...) row(gl_##op, __VA_ARGS__), row(cl_##op, __VA_ARGS__)
#define INTRINSIC(op) BOTH(BECOMES, op, op)

// clang-format off
const weir_patterns weir_spirv_maths_to_llvm = WEIR_PATTERNS(
    INTRINSIC(fabs), INTRINSIC(floor), INTRINSIC(ceil), INTRINSIC(round), INTRINSIC(sqrt),
    INTRINSIC(sin),  INTRINSIC(cos),   INTRINSIC(tan),
    INTRINSIC(asin), INTRINSIC(acos),  INTRINSIC(atan), INTRINSIC(atan2),
    INTRINSIC(sinh), INTRINSIC(cosh),  INTRINSIC(tanh),
    INTRINSIC(exp),  INTRINSIC(exp2),  INTRINSIC(log),  INTRINSIC(log2),  INTRINSIC(pow),

    BOTH(BECOMES, trunc, ftrunc),
    BOTH(BECOMES, fmin, minnum),
    BOTH(BECOMES, fmax, maxnum),
    BOTH(FORMULA, asinh, inverse_sinh),
    BOTH(FORMULA, acosh, inverse_cosh),
    BOTH(FORMULA, atanh, inverse_tanh),
    BOTH(FORMULA, fclamp, clamp, FLOATS),
    BOTH(FORMULA, step, step),

    BECOMES(gl_round_even, roundeven),        BECOMES(cl_rint, rint),
    BECOMES(gl_smin, smin),                   BECOMES(cl_s_min, smin),
    BECOMES(gl_smax, smax),                   BECOMES(cl_s_max, smax),
    BECOMES(gl_umin, umin),                   BECOMES(cl_u_min, umin),
    BECOMES(gl_umax, umax),                   BECOMES(cl_u_max, umax),
    FORMULA(gl_sabs, integer_magnitude),      FORMULA(cl_s_abs, integer_magnitude),
    FORMULA(gl_sclamp, clamp, SIGNED),        FORMULA(cl_s_clamp, clamp, SIGNED),
    FORMULA(gl_uclamp, clamp, UNSIGNED),      FORMULA(cl_u_clamp, clamp, UNSIGNED),
    FORMULA(gl_inverse_sqrt, inverse_root),   FORMULA(cl_rsqrt, inverse_root),
    FORMULA(gl_fma, multiply_add),            BECOMES(cl_fma, fma),
    CONTRACTING(gl_radians, to_radians),      CONTRACTING(cl_radians, to_radians, IN_F32),
    CONTRACTING(gl_degrees, to_degrees),      CONTRACTING(cl_degrees, to_degrees, IN_F32),
    CONTRACTING(gl_fmix, mix),                CONTRACTING(cl_mix, mix),
    CONTRACTING(gl_smooth_step, smooth_step), CONTRACTING(cl_smoothstep, smooth_step),

    BECOMES(gl_nmin, minnum),
    BECOMES(gl_nmax, maxnum),
    FORMULA(gl_nclamp, clamp, FLOATS),
    FORMULA(gl_fsign, float_sign),
    FORMULA(gl_ssign, integer_sign),
    FORMULA(gl_fract, fraction));
// clang-format on
