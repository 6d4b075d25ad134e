// Folds integer arithmetic and comparisons: constants, and identities such as x + 0.
#include "fold.h"

typedef __int128 wide;
typedef unsigned __int128 unsigned_wide;

/// The result before it is cut to the op's width. Sets `defined` to false for poison or a trap.
typedef wide evaluator(wide a, wide b, const weir_llvm_lane *lane, bool *defined);

#define EVALUATOR(name, condition, result)                                                         \
  static wide name(wide a, wide b, const weir_llvm_lane *lane, bool *defined) {                    \
    (void)a, (void)b, (void)lane;                                                                  \
    if (condition) return (result);                                                                \
    *defined = false;                                                                              \
    return 0;                                                                                      \
  }

static wide lowest(const weir_llvm_lane *lane) { return -((wide)1 << (lane->width - 1)); }
static bool has_flag(const weir_llvm_lane *lane) {
  weir_attrs attrs = weir_op_attr_fields(lane->op);
  if (attrs.count == 0 || !attrs.at[0]) return false;
  return weir_attr_is(attrs.at[0], &weir_unit_attr_def) || weir_attr_int(attrs.at[0]);
}
static bool can_shift(const weir_llvm_lane *lane) { return lane->bits[1] < lane->width; }
static wide scale(const weir_llvm_lane *lane) { return (wide)1 << lane->bits[1]; }
static bool can_divide(wide a, wide b, const weir_llvm_lane *lane) {
  return b != 0 && !(b == -1 && a == lowest(lane));
}
static bool is_exact_enough(wide a, wide divisor, const weir_llvm_lane *lane) {
  return !has_flag(lane) || a % divisor == 0;
}
static wide clamp(wide value, wide low, wide high) { return WEIR_MIN(WEIR_MAX(value, low), high); }
static wide clamp_signed(wide value, const weir_llvm_lane *lane) {
  return clamp(value, lowest(lane), -lowest(lane) - 1);
}
static wide clamp_unsigned(wide value, const weir_llvm_lane *lane) {
  return clamp(value, 0, -2 * lowest(lane) - 1);
}
static uint64_t reverse(const weir_llvm_lane *lane, unsigned unit) {
  uint64_t reversed = 0;
  for (unsigned at = 0; at < lane->width; at += unit)
    reversed = reversed << unit | weir_zero_extend(lane->bits[0] >> at, unit);
  return reversed;
}
static wide funnel(const weir_llvm_lane *lane, uint64_t right_shift) {
  unsigned_wide both = (unsigned_wide)lane->bits[0] << lane->width | lane->bits[1];
  return (wide)(uint64_t)(both >> right_shift);
}

// clang-format off
EVALUATOR(sum, true, a + b)
EVALUATOR(difference, true, a - b)
EVALUATOR(product, true, (wide)((unsigned_wide)a * (unsigned_wide)b))
EVALUATOR(quotient, can_divide(a, b, lane) && is_exact_enough(a, b, lane), a / b)
EVALUATOR(modulus, can_divide(a, b, lane), a % b)
EVALUATOR(both, true, a & b)
EVALUATOR(either, !(has_flag(lane) && (a & b)), a | b)
EVALUATOR(differing, true, a ^ b)
EVALUATOR(shifted_left, can_shift(lane), a * scale(lane))
EVALUATOR(shifted_right, can_shift(lane) && is_exact_enough(a, scale(lane), lane), a >> lane->bits[1])
EVALUATOR(least, true, WEIR_MIN(a, b))
EVALUATOR(greatest, true, WEIR_MAX(a, b))
EVALUATOR(signed_saturated_sum, true, clamp_signed(a + b, lane))
EVALUATOR(signed_saturated_difference, true, clamp_signed(a - b, lane))
EVALUATOR(unsigned_saturated_sum, true, clamp_unsigned(a + b, lane))
EVALUATOR(unsigned_saturated_difference, true, clamp_unsigned(a - b, lane))
EVALUATOR(magnitude, !(has_flag(lane) && a == lowest(lane)), a < 0 ? -a : a)
EVALUATOR(population, true, __builtin_popcountll(lane->bits[0]))
EVALUATOR(leading_zeros, a || !has_flag(lane),
          a ? __builtin_clzll(lane->bits[0]) - (64 - lane->width) : lane->width)
EVALUATOR(trailing_zeros, a || !has_flag(lane),
          a ? (unsigned)__builtin_ctzll(lane->bits[0]) : lane->width)
EVALUATOR(reversed_bits, true, reverse(lane, 1))
EVALUATOR(reversed_bytes, true, reverse(lane, 8))
EVALUATOR(funnel_left, true, funnel(lane, lane->width - lane->bits[2] % lane->width))
EVALUATOR(funnel_right, true, funnel(lane, lane->bits[2] % lane->width))
// clang-format on

typedef enum special { NONE, ZERO, ONE, ALL_ONES, ITSELF } special;

typedef struct integer_rule {
  const weir_op_def *def;
  evaluator *evaluate;
  bool is_signed, may_wrap;
  special identity;  ///< x op this is x.
  special absorbing; ///< x op this is this.
  special with_self; ///< x op x is this.
} integer_rule;

static const integer_rule rules[] = {
    {&weir_llvm_add_op, sum, .may_wrap = true, .identity = ZERO},
    {&weir_llvm_mul_op, product, .may_wrap = true, .identity = ONE, .absorbing = ZERO},
    {&weir_llvm_sub_op, difference, .may_wrap = true, .identity = ZERO, .with_self = ZERO},
    {&weir_llvm_and_op, both, .identity = ALL_ONES, .absorbing = ZERO, .with_self = ITSELF},
    {&weir_llvm_or_op, either, .identity = ZERO, .absorbing = ALL_ONES, .with_self = ITSELF},
    {&weir_llvm_xor_op, differing, .identity = ZERO, .with_self = ZERO},
    {&weir_llvm_shl_op, shifted_left, .may_wrap = true, .identity = ZERO},
    {&weir_llvm_lshr_op, shifted_right, .identity = ZERO},
    {&weir_llvm_ashr_op, shifted_right, .is_signed = true, .identity = ZERO},
    {&weir_llvm_udiv_op, quotient, .identity = ONE},
    {&weir_llvm_sdiv_op, quotient, .is_signed = true, .identity = ONE},
    {&weir_llvm_urem_op, modulus, .is_signed = false},
    {&weir_llvm_srem_op, modulus, .is_signed = true},
    {&weir_llvm_umin_op, least, .identity = ALL_ONES, .absorbing = ZERO, .with_self = ITSELF},
    {&weir_llvm_umax_op, greatest, .identity = ZERO, .absorbing = ALL_ONES, .with_self = ITSELF},
    {&weir_llvm_smin_op, least, .is_signed = true, .with_self = ITSELF},
    {&weir_llvm_smax_op, greatest, .is_signed = true, .with_self = ITSELF},
    {&weir_llvm_sadd_sat_op, signed_saturated_sum, .is_signed = true, .identity = ZERO},
    {&weir_llvm_ssub_sat_op, signed_saturated_difference, .is_signed = true, .identity = ZERO},
    {&weir_llvm_uadd_sat_op, unsigned_saturated_sum, .identity = ZERO, .absorbing = ALL_ONES},
    {&weir_llvm_usub_sat_op, unsigned_saturated_difference, .identity = ZERO, .with_self = ZERO},
    {&weir_llvm_abs_op, magnitude, .is_signed = true},
    {&weir_llvm_ctpop_op, population, .is_signed = false},
    {&weir_llvm_ctlz_op, leading_zeros, .is_signed = false},
    {&weir_llvm_cttz_op, trailing_zeros, .is_signed = false},
    {&weir_llvm_bitreverse_op, reversed_bits, .is_signed = false},
    {&weir_llvm_bswap_op, reversed_bytes, .is_signed = false},
    {&weir_llvm_fshl_op, funnel_left, .is_signed = false},
    {&weir_llvm_fshr_op, funnel_right, .is_signed = false},
};

static wide evaluate(const weir_llvm_lane *lane, bool is_signed, bool *defined) {
  const integer_rule *rule = lane->rule;
  return is_signed ? rule->evaluate(lane->ints[0], lane->ints[1], lane, defined)
                   : rule->evaluate(lane->bits[0], lane->bits[1], lane, defined);
}

static bool fold_lane(const weir_llvm_lane *lane, uint64_t *result) {
  const integer_rule *rule = lane->rule;
  bool defined = true;
  *result = (uint64_t)evaluate(lane, rule->is_signed, &defined);
  int64_t flags = rule->may_wrap ? int_attr(lane->op, "overflowFlags") : 0;
  if ((flags & WEIR_LLVM_NSW) &&
      evaluate(lane, true, &defined) != weir_sign_extend(*result, lane->width))
    return false;
  if ((flags & WEIR_LLVM_NUW) &&
      evaluate(lane, false, &defined) != weir_zero_extend(*result, lane->width))
    return false;
  return defined;
}

static bool is_special(const weir_attr *constant, const weir_type *type, special which) {
  static const uint64_t bits[] = {[ZERO] = 0, [ONE] = 1, [ALL_ONES] = UINT64_MAX};
  return which != NONE && weir_llvm_is_all(constant, type, bits[which]);
}

static weir_folded fold_identity(const weir_op *op, weir_attrs constants,
                                 const integer_rule *rule) {
  const weir_type *type = result_type(op);
  weir_values operands = weir_op_operands(op);
  size_t first_side = weir_op_has_trait(op, WEIR_COMMUTATIVE) ? 0 : 1;
  for (size_t side = first_side; side < 2; side++) {
    if (is_special(constants.at[side], type, rule->identity))
      return TO_VALUE(operands.at[1 - side]);
    if (is_special(constants.at[side], type, rule->absorbing)) return TO_VALUE(operands.at[side]);
  }
  bool with_self = operands.at[0] == operands.at[1];
  if (with_self && rule->with_self == ITSELF) return TO_VALUE(operands.at[0]);
  if ((with_self && rule->with_self == ZERO) ||
      (rule->evaluate == modulus && is_special(constants.at[1], type, ONE)))
    return TO_CONSTANT(weir_integer_attr(type, 0));
  return NOT_FOLDED;
}

weir_folded weir_llvm_fold_integer(const weir_op *op, weir_attrs constants) {
  const weir_op_def *def = weir_op_def_of(op);
  for (const integer_rule *rule = rules; rule < rules + WEIR_COUNT_OF(rules); rule++) {
    if (rule->def != def) continue;
    weir_folded folded = weir_llvm_fold_lanes(op, constants, fold_lane, rule);
    return folded.constant || constants.count != 2 ? folded : fold_identity(op, constants, rule);
  }
  return NOT_FOLDED;
}

// ---- icmp

enum { LESS = 1, EQUAL = 2, GREATER = 4 };

/// The orders of its operands for which each predicate holds.
static const uint8_t holds_for[] = {
    [WEIR_LLVM_EQ] = EQUAL,    [WEIR_LLVM_NE] = LESS | GREATER,
    [WEIR_LLVM_SLT] = LESS,    [WEIR_LLVM_SLE] = LESS | EQUAL,
    [WEIR_LLVM_SGT] = GREATER, [WEIR_LLVM_SGE] = GREATER | EQUAL,
    [WEIR_LLVM_ULT] = LESS,    [WEIR_LLVM_ULE] = LESS | EQUAL,
    [WEIR_LLVM_UGT] = GREATER, [WEIR_LLVM_UGE] = GREATER | EQUAL,
};

static bool compare_lane(const weir_llvm_lane *lane, uint64_t *result) {
  weir_llvm_predicate predicate = weir_llvm_icmp_predicate(lane->op);
  bool less =
      predicate >= WEIR_LLVM_ULT ? lane->bits[0] < lane->bits[1] : lane->ints[0] < lane->ints[1];
  unsigned order = lane->bits[0] == lane->bits[1] ? EQUAL : less ? LESS : GREATER;
  *result = (holds_for[predicate] & order) != 0;
  return true;
}

/// The orders that the operands may be in, from what is known of the second.
static unsigned possible_orders(const weir_op *op, const weir_attr *bound) {
  if (weir_op_operand(op, 0) == weir_op_operand(op, 1)) return EQUAL;
  if (weir_llvm_icmp_predicate(op) >= WEIR_LLVM_ULT) {
    if (is_special(bound, operand_type(op, 1), ZERO)) return EQUAL | GREATER;
    if (is_special(bound, operand_type(op, 1), ALL_ONES)) return EQUAL | LESS;
  }
  return LESS | EQUAL | GREATER;
}

weir_folded weir_llvm_fold_icmp(const weir_op *op, weir_attrs constants) {
  unsigned possible = possible_orders(op, constants.at[1]);
  unsigned holding = holds_for[weir_llvm_icmp_predicate(op)] & possible;
  if (holding == 0 || holding == possible)
    return TO_CONSTANT(weir_integer_attr(result_type(op), holding != 0));
  return weir_llvm_fold_lanes(op, constants, compare_lane, NULL);
}
