// Comparisons, tests of floats, and ops on bools.
#include <math.h>

#include "formula.h"

static weir_value *integer_comparison(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_icmp(b, (weir_llvm_predicate)in->variant, in->x, in->y);
}

static weir_value *float_comparison(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_fcmp(b, (weir_llvm_float_predicate)in->variant, in->x, in->y ? in->y : in->x);
}

static weir_value *comparison_with_infinity(weir_builder *b, const weir_formula_args *in) {
  weir_value *magnitude = weir_llvm_fabs(b, in->x);
  return weir_llvm_fcmp_imm(b, (weir_llvm_float_predicate)in->variant, magnitude, INFINITY);
}

static weir_value *is_normal(weir_builder *b, const weir_formula_args *in) {
  double least_normal = weir_float_limits_of(type_of(in->x)).least_normal;
  weir_value *magnitude = weir_llvm_fabs(b, in->x);
  weir_value *is_large = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGE, magnitude, least_normal);
  weir_value *is_finite = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, magnitude, INFINITY);
  return weir_llvm_and(b, is_large, is_finite);
}

static weir_value *has_sign_bit(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_has_sign_bit(b, in->x);
}

static weir_value *complement(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_not(b, in->x);
}

static weir_value *any_component(weir_builder *b, const weir_formula_args *in) {
  return weir_reduce(b, weir_llvm_or, in->x);
}

static weir_value *every_component(weir_builder *b, const weir_formula_args *in) {
  return weir_reduce(b, weir_llvm_and, in->x);
}

static weir_value *expected_value(weir_builder *b, const weir_formula_args *in) {
  (void)b;
  return in->x;
}

#define ICMP(op, predicate) FORMULA(op, integer_comparison, WEIR_LLVM_##predicate)
#define FCMP(op, predicate) FORMULA(op, float_comparison, WEIR_LLVM_FCMP_##predicate)

// clang-format off
const weir_patterns weir_spirv_logic_to_llvm = WEIR_PATTERNS(
    ICMP(iequal, EQ),               ICMP(inot_equal, NE),
    ICMP(logical_equal, EQ),        ICMP(logical_not_equal, NE),
    ICMP(sless_than, SLT),          ICMP(uless_than, ULT),
    ICMP(sless_than_equal, SLE),    ICMP(uless_than_equal, ULE),
    ICMP(sgreater_than, SGT),       ICMP(ugreater_than, UGT),
    ICMP(sgreater_than_equal, SGE), ICMP(ugreater_than_equal, UGE),

    FCMP(ford_equal, OEQ),              FCMP(funord_equal, UEQ),
    FCMP(ford_not_equal, ONE),          FCMP(funord_not_equal, UNE),
    FCMP(ford_less_than, OLT),          FCMP(funord_less_than, ULT),
    FCMP(ford_less_than_equal, OLE),    FCMP(funord_less_than_equal, ULE),
    FCMP(ford_greater_than, OGT),       FCMP(funord_greater_than, UGT),
    FCMP(ford_greater_than_equal, OGE), FCMP(funord_greater_than_equal, UGE),
    FCMP(ordered, ORD),                 FCMP(unordered, UNO),
    FCMP(less_or_greater, ONE),         FCMP(is_nan, UNO),

    FORMULA(is_inf, comparison_with_infinity, WEIR_LLVM_FCMP_OEQ),
    FORMULA(is_finite, comparison_with_infinity, WEIR_LLVM_FCMP_OLT),
    FORMULA(is_normal, is_normal),
    FORMULA(sign_bit_set, has_sign_bit),

    BECOMES(logical_and, and),
    BECOMES(logical_or, or),
    BECOMES(select, select),
    FORMULA(logical_not, complement),
    FORMULA(not, complement),
    FORMULA(any, any_component),
    FORMULA(all, every_component),
    FORMULA(expect_khr, expected_value),
    // LLVM would turn a false assumption into undefined behaviour.
    REWRITE(assume_true_khr, weir_drop_op));
// clang-format on
