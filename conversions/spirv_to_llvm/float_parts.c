// Takes floats apart and puts them together: Modf, Frexp and Ldexp. LLVM's own intrinsics for these
// are library calls, one for each component.
#include <math.h>

#include "formula.h"

weir_value *weir_fraction_and_whole(weir_builder *b, const weir_formula_args *in) {
  weir_value *whole = weir_llvm_ftrunc(b, in->x);
  weir_value *rest = weir_llvm_fsub(b, in->x, whole);
  weir_value *is_whole = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OEQ, in->x, whole); // As infinity is.
  weir_value *zero = weir_llvm_float_like(b, in->x, 0);
  weir_value *magnitude = weir_llvm_select(b, is_whole, zero, rest);
  weir_value *fraction = weir_llvm_copysign(b, magnitude, in->x);
  return weir_llvm_compose(b, in->type, WEIR_VALUES(fraction, whole));
}

// ---- Frexp

/// The same sign and digits, from a half up to one.
static weir_value *significand_of_normal(weir_builder *b, weir_value *bits, const weir_type *type) {
  int64_t unit = INT64_C(1) << weir_float_limits_of(type).fraction_bits,
          bias = weir_float_limits_of(type).bias;
  weir_value *digits = weir_llvm_and_imm(b, bits, ~((2 * bias + 1) * unit));
  weir_value *scaled = weir_llvm_or_imm(b, digits, (bias - 1) * unit);
  return weir_llvm_bitcast(b, type, scaled);
}

static weir_value *exponent_of_normal(weir_builder *b, weir_value *bits, const weir_type *type) {
  int64_t bias = weir_float_limits_of(type).bias;
  weir_value *shifted = weir_llvm_lshr_imm(b, bits, weir_float_limits_of(type).fraction_bits);
  weir_value *biased = weir_llvm_and_imm(b, shifted, 2 * bias + 1);
  return weir_llvm_add_imm(b, biased, 1 - bias);
}

/// Zero, infinity and NaN give themselves and 0.
weir_value *weir_significand_and_exponent(weir_builder *b, const weir_formula_args *in) {
  const weir_type *type = type_of(in->x);
  int boost = weir_float_limits_of(type).fraction_bits;
  double least_normal = weir_float_limits_of(type).least_normal;
  weir_value *magnitude = weir_llvm_fabs(b, in->x);
  weir_value *is_subnormal = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, magnitude, least_normal);
  weir_value *boosted = weir_llvm_fmul_imm(b, in->x, ldexp(1, boost));
  weir_value *normal = weir_llvm_select(b, is_subnormal, boosted, in->x);
  weir_value *bits = weir_llvm_bits_of(b, normal);

  weir_value *significand = significand_of_normal(b, bits, type);
  weir_value *exponent = exponent_of_normal(b, bits, type);
  weir_value *unboosted = weir_llvm_add_imm(b, exponent, -boost);
  exponent = weir_llvm_select(b, is_subnormal, unboosted, exponent);

  weir_value *twice = weir_llvm_fadd(b, in->x, in->x);
  weir_value *has_parts = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_ONE, in->x, twice);
  weir_value *zero = weir_llvm_int_like(b, exponent, 0);
  significand = weir_llvm_select(b, has_parts, significand, in->x);
  exponent = weir_llvm_select(b, has_parts, exponent, zero);
  exponent = weir_llvm_resize(b, weir_llvm_member_type(in->type, 1), exponent, true);
  return weir_llvm_compose(b, in->type, WEIR_VALUES(significand, exponent));
}

// ---- Ldexp

static weir_value *power_of_two(weir_builder *b, weir_value *exponent, const weir_type *type) {
  const weir_type *integers = weir_integers_like(type, weir_element_width(type));
  weir_value *resized = weir_llvm_resize(b, integers, exponent, true);
  weir_value *biased = weir_llvm_add_imm(b, resized, weir_float_limits_of(type).bias);
  weir_value *bits = weir_llvm_shl_imm(b, biased, weir_float_limits_of(type).fraction_bits);
  return weir_llvm_bitcast(b, type, bits);
}

/// Three normal factors reach from the largest float to the least. The extreme ones come last, so
/// an earlier product is inexact only where the result is zero or infinite anyway.
static weir_value *scale_by_power(weir_builder *b, const weir_formula_args *in) {
  enum { FACTOR_COUNT = 3 };
  int bias = weir_float_limits_of(in->type).bias;
  const weir_type *exponents =
      weir_integers_like(in->type, WEIR_MAX(weir_element_width(type_of(in->y)), 32));
  weir_value *left = weir_llvm_resize(b, exponents, in->y, true);
  weir_value *steps[FACTOR_COUNT];
  for (int i = 0; i < FACTOR_COUNT; i++) {
    if (i) left = weir_llvm_sub(b, left, steps[i - 1]);
    steps[i] = weir_llvm_clamp_imm(b, left, 1 - bias, bias);
  }
  weir_value *result = in->x;
  for (int i = FACTOR_COUNT; i-- > 0;) {
    weir_value *factor = power_of_two(b, steps[i], in->type);
    result = weir_llvm_fmul(b, result, factor);
  }
  return result;
}

// ---- The forms that store their second part

static weir_status split_and_store(weir_builder *b, const weir_match *m) {
  weir_value *x = weir_op_operand(m->op, 0), *pointer = weir_op_operand(m->op, 1);
  const weir_type *stored = weir_spirv_pointee(type_of(pointer));
  if (!stored) return weir_no_match(b, "the pointer has no type");
  const weir_type *pair = weir_spirv_plain_struct_type(b->context, WEIR_TYPES(type_of(x), stored));
  weir_value *parts = weir_op_is(m->op, &weir_spirv_gl_modf_op)
                          ? weir_spirv_gl_modf_struct(b, pair, x)
                          : weir_spirv_gl_frexp_struct(b, pair, x);
  weir_value *members[2];
  for (int i = 0; i < 2; i++)
    members[i] =
        weir_spirv_composite_extract(b, parts, weir_spirv_words_attr(b->context, WEIR_INTS(i)));
  weir_spirv_store(b, pointer, members[1]);
  return weir_replace(b, m->op, members[0]);
}

// clang-format off
const weir_patterns weir_spirv_float_parts_to_llvm = WEIR_PATTERNS(
    FORMULA(gl_modf_struct, weir_fraction_and_whole),
    FORMULA(gl_frexp_struct, weir_significand_and_exponent),
    FORMULA(gl_ldexp, scale_by_power),
    FORMULA(cl_ldexp, scale_by_power),
    REWRITE(gl_modf, split_and_store),
    REWRITE(gl_frexp, split_and_store));
// clang-format on
