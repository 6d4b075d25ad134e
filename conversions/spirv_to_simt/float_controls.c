// The execution modes about floats. Contraction and the rounding of conversions are options of the
// value patterns. Ordering zeros, flushing, and rounding arithmetic towards zero rewrite the
// converted kernel.
//
// The last two are computed, since the processor's own controls cover every width at once, and LLVM
// folds constants without regard to them.
#include "lowering.h"
#include <math.h>
#include <weir/internal/rewrite.h>

/// Older grammars lack them.
enum { FP_FAST_MATH_DEFAULT = 6028, FLOAT_CONTROLS_2 = 6029 };

void weir_read_float_control(weir_lowering *lowering, const weir_op *mode) {
  weir_spirv_to_llvm_options *options = &lowering->value_options;
  weir_attrs values = weir_attr_elements(weir_op_attr(mode, "values"));
  const weir_attr *first = values.count ? values.at[0] : NULL;
  int64_t width = weir_attr_is(first, &weir_integer_attr_def) ? weir_attr_int(first) : 0;
  unsigned format =
      (width == 16) << WEIR_F16 | (width == 32) << WEIR_F32 | (width == 64) << WEIR_F64;
  switch (weir_attr_int(weir_op_attr(mode, "execution_mode"))) {
  case WEIR_SPIRV_EXECUTION_MODE_CONTRACTION_OFF: options->contract = false; break;
  case WEIR_SPIRV_EXECUTION_MODE_DENORM_FLUSH_TO_ZERO: lowering->flushed_formats |= format; break;
  case WEIR_SPIRV_EXECUTION_MODE_SIGNED_ZERO_INF_NAN_PRESERVE:
    lowering->signed_zero_formats |= format;
    break;
  case WEIR_SPIRV_EXECUTION_MODE_ROUNDING_MODE_RTZ: options->truncated_formats |= format; break;
  case FP_FAST_MATH_DEFAULT: // Once any type has a default, those without one allow nothing.
    if (!options->strict_formats) options->strict_formats = ~0u;
    if (values.count == 2 && weir_attr_type(first) &&
        weir_attr_is(values.at[1], &weir_integer_attr_def) &&
        weir_fast_math_allows_contraction(weir_attr_int(values.at[1]), weir_attr_type(first)))
      options->strict_formats &= ~weir_format_bit(weir_attr_type(first));
    break;
  default: break; // The other float controls ask for what always holds.
  }
}

static bool is_in(unsigned formats, const weir_value *value) {
  return formats & weir_format_bit(weir_value_type(value));
}

static weir_value *is_smaller(weir_builder *b, weir_value *x, double limit) {
  return weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, weir_llvm_fabs(b, x), limit);
}

// ---- Signed zeros: -0 is the smaller, where LLVM's minnum and maxnum give either

static weir_status order_zeros(weir_builder *b, const weir_match *m) {
  const weir_lowering *lowering = m->data;
  weir_value *x = m->operands.at[0], *y = m->operands.at[1];
  if (!is_in(lowering->signed_zero_formats, x)) return WEIR_NO_MATCH;
  bool is_least = m->pattern->root == &weir_llvm_minnum_op;
  weir_value *x_bits = weir_llvm_bits_of(b, x), *y_bits = weir_llvm_bits_of(b, y);
  weir_value *tie = weir_llvm_bitcast(b, weir_value_type(x),
                                      (is_least ? weir_llvm_or : weir_llvm_and)(b, x_bits, y_bits));
  weir_value *are_equal = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OEQ, x, y);
  return weir_replace(b, m->op,
                      weir_llvm_select(b, are_equal, tie,
                                       (is_least ? weir_llvm_minnum : weir_llvm_maxnum)(b, x, y)));
}

static const weir_patterns ordering =
    WEIR_PATTERNS({.root = &weir_llvm_minnum_op, .rewrite = order_zeros},
                  {.root = &weir_llvm_maxnum_op, .rewrite = order_zeros});

// ---- Flushing

static weir_value *flush(weir_builder *b, const weir_lowering *lowering, weir_value *x) {
  if (!is_in(lowering->flushed_formats, x)) return x;
  weir_value *is_subnormal =
      is_smaller(b, x, weir_float_limits_of(weir_value_type(x)).least_normal);
  weir_value *zero = weir_llvm_copysign(b, weir_llvm_float_like(b, x, 0), x);
  return weir_llvm_select(b, is_subnormal, zero, x);
}

static weir_status flush_around(weir_builder *b, const weir_match *m) {
  const weir_lowering *lowering = m->data;
  bool applies = is_in(lowering->flushed_formats, m->operands.at[0]) ||
                 is_in(lowering->flushed_formats, weir_op_result(m->op, 0));
  if (!applies || weir_op_dialect(m->op) != &weir_llvm_dialect ||
      weir_op_is(m->op, &weir_llvm_select_op) || weir_op_is(m->op, &weir_llvm_freeze_op))
    return WEIR_NO_MATCH;
  weir_value **operands = WEIR_NEW(weir_match_arena(m), weir_value *, m->operands.count);
  for (size_t i = 0; i < m->operands.count; i++)
    operands[i] = flush(b, lowering, m->operands.at[i]);
  weir_op *copy = weir_build_like(b, m->op, (weir_values){operands, m->operands.count},
                                  WEIR_TYPES(weir_result_type(m->op)));
  return weir_replace(b, m->op, flush(b, lowering, weir_op_result(copy, 0)));
}

static const weir_patterns flushing =
    WEIR_PATTERNS({.root_traits = WEIR_ELEMENTWISE, .rewrite = flush_around});

// ---- Rounding towards zero: to nearest, then a step back if that went past the exact result
//
// Narrower floats find the error in doubles. Doubles are scaled by a power of two where the error
// would underflow.

/// `error` has the sign of the exact result less `rounded`, or is a NaN if there is none.
static weir_value *step_back(weir_builder *b, weir_value *rounded, weir_value *error) {
  weir_value *sign = weir_llvm_copysign(b, weir_llvm_float_like(b, rounded, 1), rounded);
  sign = weir_llvm_resize_float(b, weir_value_type(error), sign);
  weir_value *went_past =
      weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, weir_llvm_fmul(b, error, sign), 0);
  weir_value *bits = weir_llvm_bits_of(b, rounded);
  bits = weir_llvm_sub(b, bits, weir_llvm_zext(b, weir_value_type(bits), went_past));
  return weir_llvm_bitcast(b, weir_value_type(rounded), bits);
}

/// The nearest float to a result, and the rest of it.
typedef struct exact {
  weir_value *rounded, *error;
} exact;

/// The error is exact when the larger term is taken off first (Dekker's Fast2Sum).
static exact exact_sum(weir_builder *b, weir_value *x, weir_value *y) {
  weir_value *sum = weir_llvm_fadd(b, x, y);
  weir_value *size = weir_llvm_fabs(b, x);
  weir_value *is_larger = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGE, size, weir_llvm_fabs(b, y));
  weir_value *larger = weir_llvm_select(b, is_larger, x, y);
  weir_value *smaller = weir_llvm_select(b, is_larger, y, x);
  return (exact){sum, weir_llvm_fsub(b, smaller, weir_llvm_fsub(b, sum, larger))};
}

static weir_value *add(weir_builder *b, weir_value *x, weir_value *y) {
  exact sum = exact_sum(b, x, y);
  return step_back(b, sum.rounded, sum.error);
}

static bool is_double(const weir_value *x) { return weir_element_width(weir_value_type(x)) == 64; }

static weir_value *product_in_doubles(weir_builder *b, weir_value *x, weir_value *y) {
  x = weir_llvm_to_format(b, WEIR_F64, x);
  return weir_llvm_fmul(b, x, weir_llvm_to_format(b, WEIR_F64, y));
}

/// The error of a product below this size may underflow. The boost is enough for any that is not 0.
#define TINY 0x1p-700
#define BOOST 0x1p200

static weir_value *multiply(weir_builder *b, weir_value *x, weir_value *y) {
  weir_value *product = weir_llvm_fmul(b, x, y);
  if (!is_double(x)) {
    weir_value *whole = product_in_doubles(b, x, y);
    return step_back(b, product,
                     weir_llvm_fsub(b, whole, weir_llvm_to_format(b, WEIR_F64, product)));
  }
  weir_value *is_tiny = is_smaller(b, product, TINY);
  weir_value *scale = weir_llvm_select_float(b, is_tiny, BOOST, weir_llvm_float_like(b, x, 1));
  weir_value *negated = weir_llvm_fneg(b, weir_llvm_fmul(b, product, scale));
  return step_back(b, product, weir_llvm_fma(b, weir_llvm_fmul(b, x, scale), y, negated));
}

/// After Boldo and Muller, "Exact and approximated error of the FMA" (2011).
static weir_value *error_of_double_fma(weir_builder *b, weir_value *x, weir_value *y, weir_value *z,
                                       weir_value *fused) {
  weir_value *plain = weir_llvm_fmul(b, x, y);
  weir_value *is_tiny = is_smaller(b, plain, TINY);
  is_tiny = weir_llvm_and(b, is_tiny, is_smaller(b, z, TINY));
  weir_value *is_huge = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGT, weir_llvm_fabs(b, z), 1 / TINY);
  weir_value *scale = weir_llvm_select_float(b, is_tiny, BOOST, weir_llvm_float_like(b, x, 1));
  scale = weir_llvm_select_float(b, is_huge, 0.25, scale);

  weir_value *scaled = weir_llvm_fmul(b, x, scale), *product = weir_llvm_fmul(b, scaled, y);
  weir_value *rest = weir_llvm_fma(b, scaled, y, weir_llvm_fneg(b, product));
  exact low = exact_sum(b, weir_llvm_fmul(b, z, scale), rest);
  exact high = exact_sum(b, product, low.rounded);
  weir_value *error = weir_llvm_fsub(b, high.rounded, weir_llvm_fmul(b, fused, scale));
  error = weir_llvm_fadd(b, weir_llvm_fadd(b, error, high.error), low.error);

  // A product that is too small even so cannot change z, and is itself the error.
  weir_value *signs[2] = {x, y};
  for (size_t i = 0; i < 2; i++)
    signs[i] = weir_llvm_fclamp_imm(b, weir_llvm_fmul_imm(b, signs[i], 1 / TINY), -1, 1);
  weir_value *is_lost = is_smaller(b, product, 0x1p-950);
  error = weir_llvm_select(b, is_lost, weir_llvm_fmul(b, signs[0], signs[1]), error);

  // An infinite result is exact only if an operand is infinite.
  weir_value *nothing =
      weir_llvm_fma(b, weir_llvm_fmul_imm(b, x, 0), y, weir_llvm_fmul_imm(b, z, 0));
  weir_value *is_finite = is_smaller(b, fused, INFINITY);
  return weir_llvm_select(b, is_finite, error, weir_llvm_fsub(b, nothing, fused));
}

static weir_value *fuse(weir_builder *b, weir_value *x, weir_value *y, weir_value *z) {
  if (is_double(x)) {
    weir_value *fused = weir_llvm_fma(b, x, y, z);
    return step_back(b, fused, error_of_double_fma(b, x, y, z, fused));
  }
  weir_value *product = product_in_doubles(b, x, y);
  weir_value *wide = add(b, product, weir_llvm_to_format(b, WEIR_F64, z));
  weir_value *nearest = weir_llvm_resize_float(b, weir_value_type(x), wide);
  return step_back(b, nearest, weir_llvm_fsub(b, wide, weir_llvm_to_format(b, WEIR_F64, nearest)));
}

static weir_status round_towards_zero(weir_builder *b, const weir_match *m) {
  const weir_lowering *lowering = m->data;
  weir_value *const *in = m->operands.at;
  if (!is_in(lowering->value_options.truncated_formats, in[0])) return WEIR_NO_MATCH;
  const weir_op_def *def = m->pattern->root;
  return weir_replace(b, m->op,
                      def == &weir_llvm_fadd_op   ? add(b, in[0], in[1])
                      : def == &weir_llvm_fsub_op ? add(b, in[0], weir_llvm_fneg(b, in[1]))
                      : def == &weir_llvm_fmul_op ? multiply(b, in[0], in[1])
                      : def == &weir_llvm_fma_op  ? fuse(b, in[0], in[1], in[2])
                                                  : add(b, multiply(b, in[0], in[1]), in[2]));
}

/// The other ops need not round correctly, or do not round.
static const weir_patterns truncating =
    WEIR_PATTERNS({.root = &weir_llvm_fadd_op, .rewrite = round_towards_zero},
                  {.root = &weir_llvm_fsub_op, .rewrite = round_towards_zero},
                  {.root = &weir_llvm_fmul_op, .rewrite = round_towards_zero},
                  {.root = &weir_llvm_fma_op, .rewrite = round_towards_zero},
                  {.root = &weir_llvm_fmuladd_op, .rewrite = round_towards_zero});

weir_status weir_apply_float_controls(weir_lowering *lowering) {
  if (weir_spirv_declares(weir_block_first_op(weir_op_body(lowering->module)),
                          (weir_spirv_capability)FLOAT_CONTROLS_2))
    lowering->signed_zero_formats = ~0u;
  if (lowering->signed_zero_formats &&
      weir_apply_patterns_once(lowering->kernel, &ordering, lowering))
    return WEIR_FAILED;
  if (lowering->flushed_formats && weir_apply_patterns_once(lowering->kernel, &flushing, lowering))
    return WEIR_FAILED;
  if (!lowering->value_options.truncated_formats) return WEIR_OK;
  return weir_apply_patterns_once(lowering->kernel, &truncating, lowering);
}
