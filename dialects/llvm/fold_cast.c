// Folds casts of constants, and casts that undo one another.
#include <math.h>

#include "fold.h"

static bool truncate_lane(const weir_llvm_lane *lane, uint64_t *result) {
  unsigned width = weir_bit_width(lane->to);
  int64_t flags = int_attr(lane->op, "overflowFlags");
  *result = lane->bits[0];
  if ((flags & WEIR_LLVM_NSW) && weir_sign_extend(*result, width) != lane->ints[0]) return false;
  return !(flags & WEIR_LLVM_NUW) || weir_zero_extend(*result, width) == lane->bits[0];
}

static bool breaks_promise(const weir_llvm_lane *lane) {
  return lane->ints[0] < 0 && weir_op_attr(lane->op, "nonNeg");
}

typedef struct cast_rule {
  const weir_op_def *def;
  weir_llvm_lane_folder *fold;
  bool is_signed, saturates;
} cast_rule;

static bool extend_lane(const weir_llvm_lane *lane, uint64_t *result) {
  const cast_rule *rule = lane->rule;
  *result = rule->is_signed ? (uint64_t)lane->ints[0] : lane->bits[0];
  return !breaks_promise(lane);
}

static bool resize_float_lane(const weir_llvm_lane *lane, uint64_t *result) {
  *result = float_bits(lane->to, lane->floats[0]);
  return !isnan(lane->floats[0]);
}

static bool integer_to_float_lane(const weir_llvm_lane *lane, uint64_t *result) {
  const cast_rule *rule = lane->rule;
  __int128 exact = rule->is_signed ? (__int128)lane->ints[0] : (__int128)lane->bits[0];
  double value = weir_bit_width(lane->to) == 32 ? (float)exact : (double)exact;
  *result = float_bits(lane->to, value);
  bool rounds_twice = weir_float_type_format(lane->to) == WEIR_BF16 && (__int128)value != exact;
  return !rounds_twice && !breaks_promise(lane);
}

static bool float_to_integer_lane(const weir_llvm_lane *lane, uint64_t *result) {
  const cast_rule *rule = lane->rule;
  unsigned magnitude_bits = weir_bit_width(lane->to) - rule->is_signed;
  double end = ldexp(1, (int)magnitude_bits), lowest = rule->is_signed ? -end : 0;
  double value = trunc(lane->floats[0]);
  if (value >= end) *result = weir_zero_extend(UINT64_MAX, magnitude_bits);
  else if (isnan(value)) *result = 0;
  else *result = (uint64_t)(__int128)fmax(value, lowest);
  return rule->saturates || (value >= lowest && value < end);
}

static const cast_rule rules[] = {
    {&weir_llvm_sext_op, extend_lane, .is_signed = true},
    {&weir_llvm_zext_op, extend_lane, .is_signed = false},
    {&weir_llvm_trunc_op, .fold = truncate_lane},
    {&weir_llvm_fpext_op, .fold = resize_float_lane},
    {&weir_llvm_fptrunc_op, .fold = resize_float_lane},
    {&weir_llvm_sitofp_op, integer_to_float_lane, .is_signed = true},
    {&weir_llvm_uitofp_op, integer_to_float_lane, .is_signed = false},
    {&weir_llvm_fptosi_op, float_to_integer_lane, .is_signed = true},
    {&weir_llvm_fptoui_op, float_to_integer_lane, .is_signed = false},
    {&weir_llvm_fptosi_sat_op, float_to_integer_lane, .is_signed = true, .saturates = true},
    {&weir_llvm_fptoui_sat_op, float_to_integer_lane, .saturates = true},
};

static bool undoes(const weir_op *op, const weir_op *source) {
  if (weir_op_is(op, &weir_llvm_trunc_op))
    return weir_op_is(source, &weir_llvm_sext_op) || weir_op_is(source, &weir_llvm_zext_op);
  if (weir_op_is(op, &weir_llvm_fptrunc_op)) return weir_op_is(source, &weir_llvm_fpext_op);
  return weir_op_is(op, &weir_llvm_bitcast_op) && weir_op_is(source, &weir_llvm_bitcast_op);
}

static weir_folded fold_round_trip(const weir_op *op) {
  const weir_op *source = weir_value_op(weir_op_operand(op, 0));
  if (!undoes(op, source) || operand_type(source, 0) != result_type(op)) return NOT_FOLDED;
  return TO_VALUE(weir_op_operand(source, 0));
}

weir_folded weir_llvm_fold_cast(const weir_op *op, weir_attrs constants) {
  if (!constants.at[0]) return fold_round_trip(op);
  for (const cast_rule *rule = rules; rule < rules + WEIR_COUNT_OF(rules); rule++)
    if (weir_op_is(op, rule->def)) return weir_llvm_fold_lanes(op, constants, rule->fold, rule);
  return NOT_FOLDED;
}

/// Element 0 has the lowest bits, as on every target that Weir compiles for.
static weir_folded regroup_bits(const weir_attr *constant, const weir_type *from,
                                const weir_type *to) {
  unsigned from_width = weir_bit_width(weir_element_type(from));
  unsigned to_width = weir_bit_width(weir_element_type(to));
  size_t count = weir_element_count(to);
  if (!from_width || from_width > 64 || to_width > 64 || count > MAX_FOLDED_ELEMENTS)
    return NOT_FOLDED;
  uint64_t elements[MAX_FOLDED_ELEMENTS] = {0};
  for (size_t bit = 0; bit < count * to_width; bit++) {
    uint64_t source = (uint64_t)weir_attr_int_at(constant, bit / from_width);
    elements[bit / to_width] |= (source >> bit % from_width & 1) << bit % to_width;
  }
  return TO_CONSTANT(weir_bits_attr(to, (weir_ints){(const int64_t *)elements, count}));
}

weir_folded weir_llvm_fold_bitcast(const weir_op *op, weir_attrs constants) {
  if (operand_type(op, 0) == result_type(op)) return TO_VALUE(weir_op_operand(op, 0));
  if (!constants.at[0]) return fold_round_trip(op);
  return regroup_bits(constants.at[0], operand_type(op, 0), result_type(op));
}
