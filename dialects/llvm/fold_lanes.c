// Evaluates an elementwise op on constants, one element at a time.
#include "fold.h"

bool weir_llvm_is_all(const weir_attr *constant, const weir_type *type, uint64_t bits) {
  unsigned width = weir_bit_width(weir_element_type(type));
  if (!constant || width == 0 || width > 64 || !weir_attr_is_splat(constant)) return false;
  return weir_zero_extend((uint64_t)weir_attr_int_at(constant, 0) ^ bits, width) == 0;
}

/// How many elements must be computed; 0 if the op cannot be folded.
static size_t count_lanes(const weir_op *op, weir_attrs constants) {
  size_t count = 1;
  for (size_t i = 0; i < constants.count; i++) {
    if (!constants.at[i]) return 0;
    if (!weir_attr_is_splat(constants.at[i])) count = weir_element_count(result_type(op));
  }
  return count <= MAX_FOLDED_ELEMENTS ? count : 0;
}

static void read_lane(weir_llvm_lane *lane, weir_attrs constants, size_t index) {
  for (size_t i = 0; i < constants.count; i++) {
    uint64_t bits = (uint64_t)weir_attr_int_at(constants.at[i], index);
    lane->bits[i] = weir_zero_extend(bits, lane->width);
    lane->ints[i] = weir_sign_extend(bits, lane->width);
    if (weir_is_float(lane->from)) lane->floats[i] = weir_attr_float_at(constants.at[i], index);
  }
}

weir_folded weir_llvm_fold_lanes(const weir_op *op, weir_attrs constants,
                                 weir_llvm_lane_folder *fold, const void *rule) {
  size_t count = count_lanes(op, constants);
  if (count == 0) return NOT_FOLDED;
  weir_llvm_lane lane = {.op = op,
                         .rule = rule,
                         .from = weir_element_type(operand_type(op, 0)),
                         .to = weir_element_type(result_type(op))};
  lane.width = weir_bit_width(lane.from);
  unsigned result_width = weir_bit_width(lane.to);
  if (lane.width == 0 || lane.width > 64 || result_width == 0 || result_width > 64)
    return NOT_FOLDED;

  int64_t results[MAX_FOLDED_ELEMENTS];
  for (size_t i = 0; i < count; i++) {
    uint64_t bits;
    read_lane(&lane, constants, i);
    if (!fold(&lane, &bits)) return NOT_FOLDED;
    results[i] = (int64_t)weir_zero_extend(bits, result_width);
  }
  return TO_CONSTANT(weir_bits_attr(result_type(op), (weir_ints){results, count}));
}
