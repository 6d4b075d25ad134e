// Masks: which lanes are on.
#include "vectorize/widener.h"

weir_value *weir_mask_from_bools(weir_builder *b, weir_value *bools) {
  return weir_llvm_sext(b, weir_with_element_type(weir_value_type(bools), weir_int_type(b, 32)),
                        bools);
}

weir_value *weir_bools_from_mask(weir_builder *b, weir_value *mask) {
  const weir_op *source = weir_value_op(mask);
  bool is_fresh = weir_op_is(source, &weir_llvm_sext_op) && weir_op_block(source) == b->block;
  return is_fresh ? weir_op_operand(source, 0) : weir_llvm_icmp_imm(b, WEIR_LLVM_SLT, mask, 0);
}

weir_value *weir_blend(weir_builder *b, weir_value *mask, weir_value *if_on, weir_value *if_off) {
  return mask ? weir_llvm_select(b, weir_bools_from_mask(b, mask), if_on, if_off) : if_on;
}

weir_pieces weir_explicit_mask(weir_widener *w, weir_pieces mask) {
  for_each_slice (slice, w)
    if (!mask.at[slice])
      mask.at[slice] = weir_llvm_constant_int(w->b, weir_slice_type(weir_int_type(w->b, 1)), -1);
  return mask;
}

weir_pieces weir_intersect(weir_widener *w, weir_pieces first, weir_pieces second) {
  for_each_slice (slice, w)
    first.at[slice] = weir_llvm_both(w->b, first.at[slice], second.at[slice]);
  return first;
}

weir_value *weir_fold_slices(weir_widener *w, const weir_op_def *def, weir_pieces slices) {
  for (size_t count = w->slice_count; count > 1; count /= 2)
    for (size_t i = 0; i < count / 2; i++)
      slices.at[i] = weir_llvm_binary(w->b, def, slices.at[2 * i], slices.at[2 * i + 1]);
  return slices.at[0];
}

weir_value *weir_slice_bits(weir_builder *b, weir_value *mask) {
  if (!mask) return weir_llvm_constant_int(b, weir_int_type(b, SLICE), -1);
  return weir_llvm_bitcast(b, weir_int_type(b, SLICE), weir_bools_from_mask(b, mask));
}

weir_value *weir_lane_bits(weir_widener *w, weir_pieces mask) {
  if (!mask.at[0]) return weir_llvm_i64(w->b, (int64_t)weir_zero_extend(UINT64_MAX, w->gang.lanes));
  for_each_slice (slice, w) {
    weir_value *bits =
        weir_llvm_zext(w->b, weir_int_type(w->b, 64), weir_slice_bits(w->b, mask.at[slice]));
    mask.at[slice] = weir_llvm_shl_imm(w->b, bits, (int64_t)slice * SLICE);
  }
  return weir_fold_slices(w, &weir_llvm_or_op, mask);
}

weir_value *weir_any_lane(weir_widener *w, weir_pieces mask) {
  weir_value *any = mask.at[0] ? weir_fold_slices(w, &weir_llvm_or_op, mask) : NULL;
  return weir_llvm_icmp_imm(w->b, WEIR_LLVM_NE, weir_slice_bits(w->b, any), 0);
}

weir_value *weir_every_lane(weir_widener *w, weir_pieces mask) {
  if (!mask.at[0]) return NULL;
  weir_value *every = weir_fold_slices(w, &weir_llvm_and_op, mask);
  return weir_llvm_icmp_imm(w->b, WEIR_LLVM_EQ, weir_slice_bits(w->b, every), -1);
}
