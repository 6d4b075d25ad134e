// Compiles the dialect's definitions, with what their folders need beyond the C library.
#include <math.h>
#include <weir/dialect/math_ops.h>

static bool is_normal(const weir_op *op, double x) {
  // A subnormal number has no bits in its exponent, and infinity has all of them.
  const weir_type *type = weir_element_type(weir_operand_type(op, 0));
  int64_t exponent = weir_attr_int(weir_float_attr(type, INFINITY));
  return isfinite(x) && weir_attr_int(weir_float_attr(type, x)) & exponent;
}

static double fused(const weir_op *op, const double *x) {
  if (weir_element_width(weir_result_type(op)) != 32) return fma(x[0], x[1], x[2]);
  return fmaf((float)x[0], (float)x[1], (float)x[2]);
}

static weir_folded fold_bits(const weir_op *op, weir_attrs constants) {
  const weir_type *type = weir_result_type(op);
  if (!weir_attr_is_splat(constants.at[0]) || !weir_is_integer(weir_element_type(type)) ||
      weir_element_width(type) > 64)
    return (weir_folded){0};
  unsigned width = weir_element_width(type);
  uint64_t bits = weir_zero_extend((uint64_t)weir_attr_int_at(constants.at[0], 0), width), result;
  if (weir_op_is(op, &weir_math_absi_op)) result = weir_sign_extend(bits, width) < 0 ? -bits : bits;
  else if (weir_op_is(op, &weir_math_ctpop_op)) result = (uint64_t)__builtin_popcountll(bits);
  else if (!bits) result = width;
  else if (weir_op_is(op, &weir_math_cttz_op)) result = (uint64_t)__builtin_ctzll(bits);
  else result = (uint64_t)__builtin_clzll(bits) - (64 - width);
  return (weir_folded){.constant = weir_integer_attr(type, (int64_t)result)};
}

static weir_status verify_fpowi(const weir_op *op) {
  if (weir_arith_same_shape(weir_operand_type(op, 0), weir_operand_type(op, 1))) return WEIR_OK;
  return weir_op_error(op, "has operands of different shapes");
}

#include "math_ops.def"
