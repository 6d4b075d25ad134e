// The functions of a rule's expressions, each in C for the rewriter and in SMT-LIB for the prover.
// They wrap at the width of their constants, and take those as unsigned unless their name says not.
#include "rules.h"

#define FUNCTION(name, result)                                                                     \
  static uint64_t name(uint64_t a, uint64_t b, unsigned width) {                                   \
    (void)a, (void)b, (void)width;                                                                 \
    return (result);                                                                               \
  }

// clang-format off
FUNCTION(sum, a + b)
FUNCTION(difference, a - b)
FUNCTION(product, a * b)
FUNCTION(negation, 0 - a)
FUNCTION(complement, ~a)
FUNCTION(both, a & b)
FUNCTION(either, a | b)
FUNCTION(differing, a ^ b)
FUNCTION(shifted_left, b < width ? a << b : 0)
FUNCTION(shifted_right, b < width ? a >> b : 0)
FUNCTION(is_equal, a == b)
FUNCTION(is_unequal, a != b)
FUNCTION(is_less, a < b)
FUNCTION(is_at_most, a <= b)
FUNCTION(is_greater, a > b)
FUNCTION(is_at_least, a >= b)
FUNCTION(is_signed_less, weir_sign_extend(a, width) < weir_sign_extend(b, width))
FUNCTION(is_power_of_two, weir_is_power_of_two(a))
FUNCTION(logarithm, a ? 63 - (unsigned)__builtin_clzll(a) : 0)
FUNCTION(bits_in, width)
// The middle quarter of the exponents, which start 011 or 100.
FUNCTION(is_moderate, (a >> (width - 4) & 7) == 3 || (a >> (width - 4) & 7) == 4)

#define ROW(name, types, term, ...) {{.op = (name), .signature = (types), .value = (term)}, __VA_ARGS__}

// Unlike C's, the bitwise operators bind tighter than comparisons.
static const weir_rule_function functions[] = {
    ROW("||", "bb>b", "(or a b)", 1, either),
    ROW("&&", "bb>b", "(and a b)", 2, both),
    ROW("==", "ii>b", "(= a b)", 3, is_equal),
    ROW("!=", "ii>b", "(distinct a b)", 3, is_unequal),
    ROW("<", "ii>b", "(bvult a b)", 3, is_less),
    ROW("<=", "ii>b", "(bvule a b)", 3, is_at_most),
    ROW(">", "ii>b", "(bvugt a b)", 3, is_greater),
    ROW(">=", "ii>b", "(bvuge a b)", 3, is_at_least),
    ROW("|", "ii>i", "(bvor a b)", 4, either),
    ROW("^", "ii>i", "(bvxor a b)", 5, differing),
    ROW("&", "ii>i", "(bvand a b)", 6, both),
    ROW("<<", "ii>i", "(bvshl a b)", 7, shifted_left),
    ROW(">>", "ii>i", "(bvlshr a b)", 7, shifted_right),
    ROW("+", "ii>i", "(bvadd a b)", 8, sum),
    ROW("-", "ii>i", "(bvsub a b)", 8, difference),
    ROW("*", "ii>i", "(bvmul a b)", 9, product),
    ROW("-", "i>i", "(bvneg a)", 0, negation),
    ROW("~", "i>i", "(bvnot a)", 0, complement),
    ROW("!", "b>b", "(not a)", 0, complement),
    ROW("signed_less", "ii>b", "(bvslt a b)", 0, is_signed_less),
    ROW("power_of_two", "i>b", "(and (distinct a a.zero) (= (bvand a (bvneg a)) a))", 0, is_power_of_two),
    ROW("log2", "i>i", "a.log2", 0, logarithm),
    ROW("width", "t>i", "a.bits", 0, bits_in),
    ROW("moderate", "f>b", "a.moderate", 0, is_moderate),
};
// clang-format on

const weir_rule_function *weir_find_rule_function(weir_string name, size_t operand_count) {
  for (const weir_rule_function *f = functions; f < functions + WEIR_COUNT_OF(functions); f++)
    if (weir_string_equal(name, weir_str(f->meaning.op)) &&
        strcspn(f->meaning.signature, ">") == operand_count)
      return f;
  return NULL;
}
