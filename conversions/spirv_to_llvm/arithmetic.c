// Integer and float arithmetic, with its extended forms and the dot products.
#include "formula.h"

static weir_value *float_sum(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_fadd(b, in->x, in->y);
}

static weir_value *float_difference(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_fsub(b, in->x, in->y);
}

static weir_value *float_product(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_fmul(b, in->x, in->y);
}

static weir_value *scaled_vector(weir_builder *b, const weir_formula_args *in) {
  return weir_scale(b, in->x, in->y);
}

static weir_value *float_dot(weir_builder *b, const weir_formula_args *in) {
  return weir_dot(b, in->x, in->y);
}

static weir_value *negation(weir_builder *b, const weir_formula_args *in) {
  weir_value *zero = weir_llvm_int_like(b, in->x, 0);
  return weir_llvm_sub(b, zero, in->x);
}

// ---- Remainders with the divisor's sign

static weir_value *signed_modulo(weir_builder *b, const weir_formula_args *in) {
  weir_value *rest = weir_llvm_srem(b, in->x, in->y);
  weir_value *signs = weir_llvm_xor(b, rest, in->y);
  weir_value *signs_differ = weir_llvm_icmp_imm(b, WEIR_LLVM_SLT, signs, 0);
  weir_value *is_nonzero = weir_llvm_icmp_imm(b, WEIR_LLVM_NE, rest, 0);
  weir_value *is_off = weir_llvm_and(b, signs_differ, is_nonzero);
  weir_value *moved = weir_llvm_add(b, rest, in->y);
  return weir_llvm_select(b, is_off, moved, rest);
}

static weir_value *float_modulo(weir_builder *b, const weir_formula_args *in) {
  if (weir_options_of(in->match).approximate) {
    weir_value *quotient = weir_llvm_fdiv(b, in->x, in->y);
    weir_value *whole = weir_llvm_floor(b, quotient);
    weir_value *multiple = weir_llvm_fmul(b, in->y, whole);
    return weir_llvm_fsub(b, in->x, multiple);
  }
  weir_value *rest = weir_llvm_frem(b, in->x, in->y);
  weir_value *like_divisor = weir_llvm_copysign(b, rest, in->y);
  weir_value *is_off = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_ONE, rest, like_divisor);
  weir_value *moved = weir_llvm_fadd(b, rest, in->y);
  return weir_llvm_select(b, is_off, moved, like_divisor);
}

// ---- Results of two words

static weir_value *with_carry(weir_builder *b, const weir_formula_args *in, weir_value *low,
                              weir_value *carries) {
  weir_value *carry = weir_llvm_zext(b, type_of(low), carries);
  return weir_llvm_compose(b, in->type, WEIR_VALUES(low, carry));
}

static weir_value *sum_and_carry(weir_builder *b, const weir_formula_args *in) {
  weir_value *sum = weir_llvm_add(b, in->x, in->y);
  weir_value *carries = weir_llvm_icmp(b, WEIR_LLVM_ULT, sum, in->x);
  return with_carry(b, in, sum, carries);
}

static weir_value *difference_and_borrow(weir_builder *b, const weir_formula_args *in) {
  weir_value *difference = weir_llvm_sub(b, in->x, in->y);
  weir_value *borrows = weir_llvm_icmp(b, WEIR_LLVM_ULT, in->x, in->y);
  return with_carry(b, in, difference, borrows);
}

/// Long multiplication in halves, since no vector unit has integers of 128 bits.
static weir_value *high_product_64(weir_builder *b, weir_value *x, weir_value *y, bool is_signed) {
  __typeof__(weir_llvm_ashr_imm) *shift = is_signed ? weir_llvm_ashr_imm : weir_llvm_lshr_imm;
  weir_value *x_low = weir_llvm_and_imm(b, x, UINT32_MAX);
  weir_value *y_low = weir_llvm_and_imm(b, y, UINT32_MAX);
  weir_value *x_high = shift(b, x, 32);
  weir_value *y_high = shift(b, y, 32);
  weir_value *bottom = weir_llvm_mul(b, x_low, y_low);
  weir_value *bottom_carry = weir_llvm_lshr_imm(b, bottom, 32);

  weir_value *first = weir_llvm_mul(b, x_high, y_low);
  first = weir_llvm_add(b, first, bottom_carry);
  weir_value *first_low = weir_llvm_and_imm(b, first, UINT32_MAX);
  weir_value *second = weir_llvm_mul(b, x_low, y_high);
  second = weir_llvm_add(b, second, first_low);

  weir_value *first_carry = shift(b, first, 32);
  weir_value *second_carry = shift(b, second, 32);
  weir_value *top = weir_llvm_mul(b, x_high, y_high);
  top = weir_llvm_add(b, top, first_carry);
  return weir_llvm_add(b, top, second_carry);
}

weir_value *weir_high_product(weir_builder *b, weir_value *x, weir_value *y, bool is_signed) {
  unsigned width = weir_element_width(type_of(x));
  if (width == 64) return high_product_64(b, x, y, is_signed);
  const weir_type *wide = weir_integers_like(type_of(x), 2 * width);
  weir_value *wide_x = weir_llvm_resize(b, wide, x, is_signed);
  weir_value *wide_y = weir_llvm_resize(b, wide, y, is_signed);
  weir_value *product = weir_llvm_mul(b, wide_x, wide_y);
  weir_value *high = weir_llvm_lshr_imm(b, product, width);
  return weir_llvm_trunc(b, type_of(x), high);
}

enum { FIRST_IS_SIGNED = 1, SECOND_IS_SIGNED = 2, BOTH_ARE_SIGNED = 3 };

static weir_value *extended_product(weir_builder *b, const weir_formula_args *in) {
  weir_value *low = weir_llvm_mul(b, in->x, in->y);
  weir_value *high = weir_high_product(b, in->x, in->y, in->variant == BOTH_ARE_SIGNED);
  return weir_llvm_compose(b, in->type, WEIR_VALUES(low, high));
}

// ---- Integer dot products

/// A scalar holds four packed bytes.
static weir_value *widen_factors(weir_builder *b, weir_value *factors, const weir_type *element,
                                 bool is_signed) {
  if (!weir_is_vector(type_of(factors)))
    factors = weir_llvm_bitcast(b, weir_vector_type(weir_integer_type(b->context, 8), 4), factors);
  const weir_type *type = weir_with_element_type(type_of(factors), element);
  return weir_llvm_resize(b, type, factors, is_signed);
}

static weir_value *integer_dot(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = widen_factors(b, in->x, in->type, in->variant & FIRST_IS_SIGNED);
  weir_value *y = widen_factors(b, in->y, in->type, in->variant & SECOND_IS_SIGNED);
  weir_value *products = weir_llvm_mul(b, x, y);
  weir_value *dot = weir_reduce(b, weir_llvm_add, products);
  if (!in->z) return dot;
  return in->variant ? weir_llvm_sadd_sat(b, dot, in->z) : weir_llvm_uadd_sat(b, dot, in->z);
}

#ifdef WEIR_SPIRV_HAS_FMA_KHR
#define NEWER_OPS BECOMES(fma_khr, fma),
#else
#define NEWER_OPS
#endif

// clang-format off
const weir_patterns weir_spirv_arithmetic_to_llvm = WEIR_PATTERNS(
    NEWER_OPS
    BECOMES(iadd, add),
    BECOMES(isub, sub),
    BECOMES(imul, mul),
    BECOMES(sdiv, sdiv),
    BECOMES(udiv, udiv),
    BECOMES(srem, srem),
    BECOMES(umod, urem),
    BECOMES(fdiv, fdiv),
    BECOMES(frem, frem),
    BECOMES(fnegate, fneg),
    FORMULA(snegate, negation),
    FORMULA(smod, signed_modulo),
    FORMULA(fmod, float_modulo),
    CONTRACTING(fadd, float_sum),
    CONTRACTING(fsub, float_difference),
    CONTRACTING(fmul, float_product),
    CONTRACTING(vector_times_scalar, scaled_vector),
    CONTRACTING(dot, float_dot),
    FORMULA(iadd_carry, sum_and_carry),
    FORMULA(isub_borrow, difference_and_borrow),
    FORMULA(umul_extended, extended_product),
    FORMULA(smul_extended, extended_product, BOTH_ARE_SIGNED),
    FORMULA(udot, integer_dot),
    FORMULA(sdot, integer_dot, BOTH_ARE_SIGNED),
    FORMULA(su_dot, integer_dot, FIRST_IS_SIGNED),
    FORMULA(udot_acc_sat, integer_dot),
    FORMULA(sdot_acc_sat, integer_dot, BOTH_ARE_SIGNED),
    FORMULA(su_dot_acc_sat, integer_dot, FIRST_IS_SIGNED));
// clang-format on
