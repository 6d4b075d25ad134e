// The functions of OpenCL.std that take a float apart, or give a second result through a pointer.
#include <math.h>

#include "formula.h"

static weir_value *pair(weir_builder *b, const weir_formula_args *in, weir_value *first,
                        weir_value *second) {
  return weir_llvm_compose(b, in->type, WEIR_VALUES(first, second));
}

static const weir_type *second_type(const weir_formula_args *in) {
  return weir_llvm_member_type(in->type, 1);
}

static const weir_type *pair_type(const weir_type *first, const weir_type *second) {
  return weir_llvm_struct_type(weir_type_context(first), WEIR_TYPES(first, second), false);
}

static weir_value *sine_and_cosine(weir_builder *b, const weir_formula_args *in) {
  weir_value *sine = weir_llvm_sin(b, in->x);
  return pair(b, in, sine, weir_llvm_cos(b, in->x));
}

/// The fraction stays below 1. For zero and infinity it is a zero of their sign.
static weir_value *fraction_and_floor(weir_builder *b, const weir_formula_args *in) {
  weir_value *whole = weir_llvm_floor(b, in->x);
  weir_value *rest = weir_llvm_fsub(b, in->x, whole);
  weir_value *limit = weir_llvm_float_like(
      b, rest, 1 - ldexp(0.5, -weir_float_limits_of(type_of(rest)).fraction_bits));
  rest = weir_llvm_select(b, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGT, rest, limit), limit, rest);
  weir_value *half = weir_llvm_fmul_imm(b, in->x, 0.5);
  weir_value *has_none = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OEQ, in->x, half);
  weir_value *zero = weir_llvm_copysign(b, weir_llvm_float_like(b, rest, 0), in->x);
  return pair(b, in, weir_llvm_select(b, has_none, zero, rest), whole);
}

/// Gamma changes its sign at each pole, where the sign is 0.
static weir_value *log_gamma_and_sign(weir_builder *b, const weir_formula_args *in) {
  weir_value *whole = weir_llvm_floor(b, in->x);
  weir_value *half = weir_llvm_fmul_imm(b, whole, 0.5);
  weir_value *is_odd = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_ONE, half, weir_llvm_floor(b, half));
  weir_value *one = weir_llvm_constant_int(b, second_type(in), 1);
  weir_value *sign = weir_llvm_select(b, is_odd, weir_llvm_int_like(b, one, -1), one);
  weir_value *is_whole = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OEQ, whole, in->x);
  sign = weir_llvm_select(b, is_whole, weir_llvm_int_like(b, one, 0), sign);
  sign = weir_llvm_select(b, weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGT, in->x, 0), one, sign);
  return pair(b, in, weir_call_libm(b, "lgamma", in->x, NULL), sign);
}

/// OpenCL wants seven bits of the quotient, where C's remquo gives three.
static weir_value *remainder_and_quotient(weir_builder *b, const weir_formula_args *in) {
  enum { QUOTIENTS = 128 };
  const weir_type *doubles = weir_floats_like(type_of(in->x), WEIR_F64);
  weir_value *rest = weir_call_libm(b, "remainder", in->x, in->y);
  weir_value *x = weir_llvm_resize_float(b, doubles, in->x);
  weir_value *y = weir_llvm_resize_float(b, doubles, in->y);
  weir_value *reduced = weir_llvm_frem(b, x, weir_llvm_fmul_imm(b, y, QUOTIENTS));
  weir_value *ratio = weir_llvm_fdiv(b, reduced, y);
  weir_value *excess = weir_llvm_fdiv(b, weir_llvm_resize_float(b, doubles, rest), y);
  weir_value *whole = weir_llvm_roundeven(b, weir_llvm_fsub(b, ratio, excess));
  weir_value *quotient = weir_llvm_fptosi_sat(b, second_type(in), whole);
  return pair(b, in, rest, weir_llvm_srem_imm(b, quotient, QUOTIENTS));
}

/// Its formula gives both results as a struct. The store is a SPIR-V op, which is lowered next.
static weir_status lower_with_output(weir_builder *b, const weir_match *m) {
  size_t last = m->operands.count - 1;
  weir_value *pointer = weir_op_operand(m->op, last);
  const weir_type *stored = weir_spirv_pointee(type_of(pointer));
  if (!stored || weir_convert_type(m, stored) != stored)
    return weir_no_match(b, "it needs a pointer to floats or signless integers");
  weir_formula_args in = {.x = m->operands.at[0],
                          .y = last > 1 ? m->operands.at[1] : NULL,
                          .type = pair_type(weir_converted_result_type(m), stored),
                          .match = m};
  weir_value *both = ((weir_formula *)m->pattern->arg_pointer)(b, &in);
  weir_spirv_store(b, pointer, weir_llvm_extract(b, both, 1));
  return weir_replace(b, m->op, weir_llvm_extract(b, both, 0));
}

// ---- Exponents

/// Of a finite float other than zero, as an i32.
static weir_value *exponent_of(weir_builder *b, weir_value *x) {
  weir_formula_args in = {.x = x,
                          .type = pair_type(type_of(x), weir_integers_like(type_of(x), 32))};
  weir_value *exponent = weir_llvm_extract(b, weir_significand_and_exponent(b, &in), 1);
  return weir_llvm_add_imm(b, exponent, -1);
}

/// Zero gives the least integer; infinity and NaN give the greatest.
static weir_value *integer_exponent(weir_builder *b, const weir_formula_args *in) {
  weir_value *exponent = exponent_of(b, in->x);
  weir_value *magnitude = weir_llvm_fabs(b, in->x);
  weir_value *is_finite = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, magnitude, INFINITY);
  exponent = weir_llvm_select(b, is_finite, exponent, weir_llvm_int_like(b, exponent, INT32_MAX));
  weir_value *is_zero = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, in->x, 0);
  exponent = weir_llvm_select(b, is_zero, weir_llvm_int_like(b, exponent, INT32_MIN), exponent);
  return weir_llvm_resize(b, in->type, exponent, true);
}

static weir_value *float_exponent(weir_builder *b, const weir_formula_args *in) {
  weir_value *exponent = weir_llvm_sitofp(b, in->type, exponent_of(b, in->x));
  weir_value *magnitude = weir_llvm_fabs(b, in->x);
  weir_value *is_finite = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, magnitude, INFINITY);
  exponent = weir_llvm_select(b, is_finite, exponent, magnitude);
  weir_value *is_zero = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, in->x, 0);
  return weir_llvm_select(b, is_zero, weir_llvm_float_like(b, exponent, -INFINITY), exponent);
}

#define WITH_OUTPUT(op, formula) FORMULA_ROW_(op, lower_with_output, formula, )

// clang-format off
const weir_patterns weir_opencl_parts_to_llvm = WEIR_PATTERNS(
    WITH_OUTPUT(cl_modf, weir_fraction_and_whole),
    WITH_OUTPUT(cl_frexp, weir_significand_and_exponent),
    WITH_OUTPUT(cl_fract, fraction_and_floor),
    WITH_OUTPUT(cl_sincos, sine_and_cosine),
    WITH_OUTPUT(cl_lgamma_r, log_gamma_and_sign),
    WITH_OUTPUT(cl_remquo, remainder_and_quotient),
    FORMULA(cl_ilogb, integer_exponent),
    FORMULA(cl_logb, float_exponent));
// clang-format on
