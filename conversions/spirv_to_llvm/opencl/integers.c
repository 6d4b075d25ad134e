// The integer functions of OpenCL.std that GLSL lacks, and those that choose bits or components.
#include "formula.h"

enum { UNSIGNED, SIGNED, ROUNDS_UP };

static bool is_signed(const weir_formula_args *in) { return in->variant & SIGNED; }

static weir_value *unchanged(weir_builder *b, const weir_formula_args *in) {
  (void)b;
  return in->x;
}

static weir_value *absolute_difference(weir_builder *b, const weir_formula_args *in) {
  weir_value *high = (is_signed(in) ? weir_llvm_smax : weir_llvm_umax)(b, in->x, in->y);
  weir_value *low = (is_signed(in) ? weir_llvm_smin : weir_llvm_umin)(b, in->x, in->y);
  return weir_llvm_sub(b, high, low);
}

/// The bits that both have count fully, and those that differ count half.
static weir_value *mean(weir_builder *b, const weir_formula_args *in) {
  weir_value *differing = weir_llvm_xor(b, in->x, in->y);
  weir_value *half = (is_signed(in) ? weir_llvm_ashr_imm : weir_llvm_lshr_imm)(b, differing, 1);
  if (in->variant & ROUNDS_UP) return weir_llvm_sub(b, weir_llvm_or(b, in->x, in->y), half);
  return weir_llvm_add(b, weir_llvm_and(b, in->x, in->y), half);
}

static weir_value *leading_zeros(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_ctlz(b, in->x, false);
}

static weir_value *trailing_zeros(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_cttz(b, in->x, false);
}

static weir_value *rotate(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_fshl(b, in->x, in->x, in->y);
}

static weir_value *upsample(weir_builder *b, const weir_formula_args *in) {
  weir_value *high = weir_llvm_zext(b, in->type, in->x);
  high = weir_llvm_shl_imm(b, high, weir_element_width(type_of(in->x)));
  return weir_llvm_or(b, high, weir_llvm_zext(b, in->type, in->y));
}

// ---- Products. Each adds z, if there is one.

static weir_value *low_product(weir_builder *b, const weir_formula_args *in) {
  weir_value *product = weir_llvm_mul(b, in->x, in->y);
  return in->z ? weir_llvm_add(b, product, in->z) : product;
}

static weir_value *high_product(weir_builder *b, const weir_formula_args *in) {
  weir_value *product = weir_high_product(b, in->x, in->y, is_signed(in));
  return in->z ? weir_llvm_add(b, product, in->z) : product;
}

/// Adds in two words. The sum fits if the high word only extends the low one.
static weir_value *saturated_product(weir_builder *b, const weir_formula_args *in) {
  int64_t top = weir_element_width(in->type) - 1;
  weir_value *low = low_product(b, in);
  weir_value *carry = weir_llvm_zext(b, in->type, weir_llvm_icmp(b, WEIR_LLVM_ULT, low, in->z));
  weir_value *high = weir_llvm_add(b, weir_high_product(b, in->x, in->y, is_signed(in)), carry);
  if (!is_signed(in)) {
    weir_value *fits = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, high, 0);
    return weir_llvm_select(b, fits, low, weir_llvm_int_like(b, low, -1));
  }
  high = weir_llvm_add(b, high, weir_llvm_ashr_imm(b, in->z, top));
  weir_value *extension = weir_llvm_ashr_imm(b, low, top);
  weir_value *fits = weir_llvm_icmp(b, WEIR_LLVM_EQ, high, extension);
  weir_value *sign = weir_llvm_ashr_imm(b, high, top);
  weir_value *limit = weir_llvm_xor_imm(b, sign, (int64_t)((UINT64_C(1) << top) - 1));
  return weir_llvm_select(b, fits, low, limit);
}

// ---- Choices

static weir_value *select_bits(weir_builder *b, const weir_formula_args *in) {
  const weir_type *bits = weir_integers_like(in->type, weir_element_width(in->type));
  weir_value *x = weir_llvm_reinterpret(b, bits, in->x);
  weir_value *differing = weir_llvm_xor(b, x, weir_llvm_reinterpret(b, bits, in->y));
  weir_value *flipped = weir_llvm_and(b, differing, weir_llvm_reinterpret(b, bits, in->z));
  return weir_llvm_reinterpret(b, in->type, weir_llvm_xor(b, x, flipped));
}

/// A scalar is true unless it is 0, and a component if it is negative.
static weir_value *select_components(weir_builder *b, const weir_formula_args *in) {
  weir_llvm_predicate test = weir_is_vector(in->type) ? WEIR_LLVM_SLT : WEIR_LLVM_NE;
  return weir_llvm_select(b, weir_llvm_icmp_imm(b, test, in->z, 0), in->y, in->x);
}

/// From x alone with the mask in y, or from x and y with the mask in z.
static weir_value *shuffle(weir_builder *b, const weir_formula_args *in) {
  int64_t length = (int64_t)weir_element_count(type_of(in->x));
  weir_value *result = weir_llvm_poison(b, in->type);
  for (size_t i = 0; i < weir_element_count(in->type); i++) {
    weir_value *index = weir_llvm_extract(b, in->z ? in->z : in->y, i);
    weir_value *place = weir_llvm_and_imm(b, index, length - 1);
    weir_value *component = weir_llvm_extractelement(b, in->x, place);
    if (in->z) {
      weir_value *side = weir_llvm_and_imm(b, index, length);
      weir_value *is_first = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, side, 0);
      component =
          weir_llvm_select(b, is_first, component, weir_llvm_extractelement(b, in->y, place));
    }
    result = weir_llvm_insert(b, result, component, i);
  }
  return result;
}

#define BOTH_SIGNS(op, formula, ...)                                                               \
  FORMULA(cl_s_##op, formula, SIGNED + __VA_ARGS__ + 0), FORMULA(cl_u_##op, formula, __VA_ARGS__)

// clang-format off
const weir_patterns weir_opencl_integers_to_llvm = WEIR_PATTERNS(
    BECOMES(cl_s_add_sat, sadd_sat), BECOMES(cl_u_add_sat, uadd_sat),
    BECOMES(cl_s_sub_sat, ssub_sat), BECOMES(cl_u_sub_sat, usub_sat),
    BECOMES(cl_popcount, ctpop),
    FORMULA(cl_u_abs, unchanged),
    FORMULA(cl_clz, leading_zeros),
    FORMULA(cl_ctz, trailing_zeros),
    FORMULA(cl_rotate, rotate),
    BOTH_SIGNS(abs_diff, absolute_difference),
    BOTH_SIGNS(hadd, mean),
    BOTH_SIGNS(rhadd, mean, ROUNDS_UP),
    BOTH_SIGNS(upsample, upsample),
    BOTH_SIGNS(mul24, low_product),   BOTH_SIGNS(mad24, low_product),
    BOTH_SIGNS(mul_hi, high_product), BOTH_SIGNS(mad_hi, high_product),
    BOTH_SIGNS(mad_sat, saturated_product),
    FORMULA(cl_bitselect, select_bits),
    FORMULA(cl_select, select_components),
    FORMULA(cl_shuffle, shuffle),
    FORMULA(cl_shuffle2, shuffle));
// clang-format on
