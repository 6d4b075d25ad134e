// Folds the functions of floats whose results differ from device to device.
//
// Each is computed in double precision and rounded once, which is within every bound that Vulkan
// sets. An op stays if it is precise, or if a value on the way is not an ordinary number or is
// outside the function's domain.
#include "simplify.h"
#include <math.h>

typedef struct numbers {
  double at[WEIR_SPIRV_MAX_COMPONENTS];
  size_t count;
} numbers;

// A function of components, which gives NaN where it is undefined.
typedef struct function {
  double (*of_one)(double x);
  double (*of_two)(double x, double y);
  double (*of_three)(double x, double y, double z);
} function;

static double fraction(double x) { return x - floor(x); }
static double sign(double x) { return x == 0 ? x : copysign(1, x); }
static double inverse_root(double x) { return 1 / sqrt(x); }
static double radians(double x) { return x * (M_PI / 180); }
static double degrees(double x) { return x * (180 / M_PI); }
static double power(double x, double y) { return x < 0 || (x == 0 && y <= 0) ? NAN : pow(x, y); }
static double angle(double y, double x) { return x == 0 && y == 0 ? NAN : atan2(y, x); }
static double step(double edge, double x) { return x >= edge; }
static double product(double x, double y) { return x * y; }
static double modulo(double x, double y) { return x - y * floor(x / y); }
static double mix(double x, double y, double share) { return x * (1 - share) + y * share; }

static double clamp(double x, double low, double high) {
  return low > high ? NAN : fmin(fmax(x, low), high);
}

static double smooth_step(double low, double high, double x) {
  double share = clamp((x - low) / (high - low), 0, 1);
  return low >= high ? NAN : share * share * (3 - 2 * share);
}

static bool is_ordinary(double x) { return x == 0 || isnormal((float)x); }

static bool read_numbers(const weir_attr *constant, const weir_type *type, numbers *read) {
  read->count = weir_element_count(type);
  if (!constant || read->count > WEIR_COUNT_OF(read->at) ||
      weir_element_type(type) != weir_float_type(weir_type_context(type), WEIR_F32))
    return false;
  for (size_t i = 0; i < read->count; i++) {
    const weir_attr *each =
        weir_is_vector(type) ? weir_spirv_constant_element(constant, type, i) : constant;
    if (!weir_attr_is(each, &weir_float_attr_def)) return false;
    read->at[i] = weir_attr_float(each);
    if (!is_ordinary(read->at[i])) return false;
  }
  return true;
}

static bool read_operands(const weir_match *m, numbers operands[3]) {
  for (size_t i = 0; i < m->operands.count; i++)
    if (!read_numbers(weir_value_constant(m->operands.at[i]), weir_value_type(m->operands.at[i]),
                      &operands[i]))
      return false;
  return !weir_spirv_is_pinned(m->op) &&
         !weir_spirv_op_decoration(m->op, WEIR_SPIRV_DECORATION_NO_CONTRACTION) &&
         !weir_spirv_declares(m->op, WEIR_SPIRV_CAPABILITY_ROUNDING_MODE_RTZ);
}

static weir_status replace_by_numbers(weir_builder *b, weir_op *op, const double *result) {
  const weir_type *type = weir_result_type(op);
  int64_t bits[WEIR_SPIRV_MAX_COMPONENTS];
  size_t count = weir_element_count(type);
  for (size_t i = 0; i < count; i++) {
    if (!is_ordinary(result[i])) return weir_no_match(b, "the result is no ordinary number");
    bits[i] = weir_attr_int(weir_float_attr(weir_element_type(type), result[i]));
  }
  return weir_replace(b, op,
                      weir_spirv_constant(b, type, weir_bits_attr(type, (weir_ints){bits, count})));
}

static weir_status fold_components(weir_builder *b, const weir_match *m) {
  const function *f = m->pattern->arg_pointer;
  numbers operands[3] = {0}, result = {0};
  if (!read_operands(m, operands)) return weir_no_match(b, "the operands are not all known");
  for (size_t i = 0; i < operands[0].count; i++) {
    double x = operands[0].at[i], y = operands[1].at[operands[1].count > 1 ? i : 0];
    if (f->of_one) result.at[i] = f->of_one(x);
    else result.at[i] = f->of_two ? f->of_two(x, y) : f->of_three(x, y, operands[2].at[i]);
  }
  return replace_by_numbers(b, m->op, result.at);
}

static double dot(const numbers *x, const numbers *y) {
  double sum = -0.0;
  for (size_t i = 0; i < x->count; i++) sum += x->at[i] * y->at[i];
  return sum;
}

static weir_status fold_geometry(weir_builder *b, const weir_match *m) {
  numbers operands[3] = {0}, result = {0};
  if (!read_operands(m, operands)) return weir_no_match(b, "the operands are not all known");
  double length = sqrt(dot(&operands[0], &operands[0]));
  if (weir_op_is(m->op, &weir_spirv_dot_op)) result.at[0] = dot(&operands[0], &operands[1]);
  else if (weir_op_is(m->op, &weir_spirv_gl_length_op)) result.at[0] = length;
  else
    for (size_t i = 0; i < operands[0].count; i++) result.at[i] = operands[0].at[i] / length;
  return replace_by_numbers(b, m->op, result.at);
}

// The product is a sum over the matrix's columns, or has a component for each.
static weir_status fold_matrix_product(weir_builder *b, const weir_match *m) {
  size_t matrix_at = weir_op_is(m->op, &weir_spirv_vector_times_matrix_op);
  const weir_value *matrix = m->operands.at[matrix_at];
  const weir_type *type = weir_value_type(matrix);
  weir_match rest = {.op = m->op, .operands = {&m->operands.at[1 - matrix_at], 1}};
  numbers vector[3], column, result = {0};
  if (!weir_value_constant(matrix) || !read_operands(&rest, vector))
    return weir_no_match(b, "the operands are not all known");
  for (size_t i = 0; i < weir_spirv_element_count(type); i++) {
    if (!read_numbers(weir_spirv_constant_element(weir_value_constant(matrix), type, i),
                      weir_spirv_element_type(type, i), &column))
      return weir_no_match(b, "the operands are not all known");
    if (matrix_at) result.at[i] = dot(vector, &column);
    for (size_t row = 0; !matrix_at && row < column.count; row++)
      result.at[row] += column.at[row] * vector->at[i];
  }
  return replace_by_numbers(b, m->op, result.at);
}

#define FOLD(stem, arity, c_function)                                                              \
  {                                                                                                \
    .root = &weir_spirv_##stem##_op, .rewrite = fold_components, .name = "fold_components",        \
    .arg_pointer = &(const function) {                                                             \
      .of_##arity = (c_function)                                                                   \
    }                                                                                              \
  }

// clang-format off
const weir_patterns weir_spirv_math_patterns = WEIR_PATTERNS(
    FOLD(gl_fabs, one, fabs),         FOLD(gl_fsign, one, sign),       FOLD(gl_floor, one, floor),
    FOLD(gl_ceil, one, ceil),         FOLD(gl_trunc, one, trunc),      FOLD(gl_fract, one, fraction),
    FOLD(gl_radians, one, radians),   FOLD(gl_degrees, one, degrees),  FOLD(gl_sin, one, sin),
    FOLD(gl_cos, one, cos),           FOLD(gl_tan, one, tan),          FOLD(gl_asin, one, asin),
    FOLD(gl_acos, one, acos),         FOLD(gl_atan, one, atan),        FOLD(gl_exp, one, exp),
    FOLD(gl_exp2, one, exp2),         FOLD(gl_log, one, log),          FOLD(gl_log2, one, log2),
    FOLD(gl_sqrt, one, sqrt),         FOLD(gl_inverse_sqrt, one, inverse_root),
    FOLD(gl_pow, two, power),         FOLD(gl_atan2, two, angle),      FOLD(gl_step, two, step),
    FOLD(gl_fmin, two, fmin),         FOLD(gl_fmax, two, fmax),        FOLD(gl_nmin, two, fmin),
    FOLD(gl_nmax, two, fmax),         FOLD(fmod, two, modulo),
    FOLD(vector_times_scalar, two, product),
    FOLD(gl_fclamp, three, clamp),    FOLD(gl_nclamp, three, clamp),   FOLD(gl_fmix, three, mix),
    FOLD(gl_fma, three, fma),         FOLD(gl_smooth_step, three, smooth_step),
    {.root = &weir_spirv_dot_op, .rewrite = fold_geometry},
    {.root = &weir_spirv_gl_length_op, .rewrite = fold_geometry},
    {.root = &weir_spirv_gl_normalize_op, .rewrite = fold_geometry},
    {.root = &weir_spirv_matrix_times_vector_op, .rewrite = fold_matrix_product},
    {.root = &weir_spirv_vector_times_matrix_op, .rewrite = fold_matrix_product});
// clang-format on
