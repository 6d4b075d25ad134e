// The vectors that hold a gang's lanes, and masks, which say which lanes are on.
#include "vectorize/widener.h"

const weir_type *weir_part_type(const weir_widener *w, const weir_type *scalar) {
  if (weir_is_bool(scalar) && !w->facts.target.masks) scalar = weir_int_type(w->b, 32);
  return weir_vector_type(scalar, w->part_lanes);
}

static weir_value *take_lanes(weir_builder *b, weir_value *first, weir_value *second,
                              unsigned start, unsigned count) {
  int64_t picks[WEIR_MAX_MEMBERS * WEIR_MAX_PART_LANES];
  for (unsigned i = 0; i < count; i++) picks[i] = start + i;
  return weir_llvm_shuffle(b, first, second, (weir_ints){picks, count});
}

weir_value *weir_concatenate(weir_builder *b, weir_values vectors) {
  weir_value *joined[WEIR_MAX_MEMBERS + WEIR_MAX_PARTS] = {0};
  for (size_t i = 0; i < vectors.count; i++) joined[i] = vectors.at[i];
  for (size_t count = vectors.count; count > 1; count = (count + 1) / 2)
    for (size_t i = 0; i < count; i += 2)
      joined[i / 2] = take_lanes(b, joined[i], i + 1 < count ? joined[i + 1] : NULL, 0,
                                 2 * weir_lanes_in(joined[i]));
  return joined[0];
}

weir_parts weir_regroup(weir_widener *w, weir_parts parts, unsigned lanes) {
  if (!parts.at[0] || w->b->status || weir_lanes_in(parts.at[0]) == lanes) return parts;
  unsigned old = weir_lanes_in(parts.at[0]);
  weir_parts regrouped = {0};
  for (unsigned first = 0; first < w->gang.lanes; first += lanes)
    regrouped.at[first / lanes] =
        lanes < old ? take_lanes(w->b, parts.at[first / old], NULL, first % old, lanes)
                    : weir_concatenate(w->b, (weir_values){&parts.at[first / old], lanes / old});
  return regrouped;
}

static weir_value *splat(weir_widener *w, weir_value *scalar, unsigned lanes) {
  const weir_type *element = weir_element_type(weir_part_type(w, weir_value_type(scalar)));
  if (element != weir_value_type(scalar)) scalar = weir_llvm_sext(w->b, element, scalar);
  const weir_attr *constant = weir_value_constant(scalar);
  if (!weir_attr_is_splat(constant)) return weir_llvm_splat(w->b, scalar, lanes);
  const weir_type *type = weir_vector_type(element, lanes);
  return weir_llvm_constant(w->b, type, weir_bits_attr(type, weir_attr_ints(constant)));
}

weir_parts weir_broadcast_each(weir_widener *w, weir_parts scalars, unsigned lanes) {
  unsigned length = WEIR_MIN(lanes, w->part_lanes);
  weir_parts parts = {0};
  for (unsigned i = 0; i < w->gang.lanes / length; i++) {
    weir_value *scalar = scalars.at[i * length / lanes];
    bool repeats = i && scalar == scalars.at[(i - 1) * length / lanes];
    parts.at[i] = repeats ? parts.at[i - 1] : splat(w, scalar, length);
  }
  return weir_regroup(w, parts, w->part_lanes);
}

weir_value *weir_fold_parts(weir_widener *w, const weir_op_def *def, weir_parts parts) {
  for (size_t count = w->part_count; count > 1; count /= 2)
    for (size_t i = 0; i < count / 2; i++)
      parts.at[i] = weir_llvm_binary(w->b, def, parts.at[2 * i], parts.at[2 * i + 1]);
  return parts.at[0];
}

// ---- Masks

static bool holds_bools(const weir_value *mask) {
  return weir_is_bool(weir_element_type(weir_value_type(mask)));
}

weir_value *weir_mask_from_bools(weir_widener *w, weir_value *bools) {
  if (w->facts.target.masks) return bools;
  return weir_llvm_sext(w->b, weir_integers_like(weir_value_type(bools), 32), bools);
}

weir_value *weir_bools_from_mask(weir_builder *b, weir_value *mask) {
  if (holds_bools(mask)) return mask;
  const weir_op *source = weir_value_op(mask);
  bool is_fresh = weir_op_is(source, &weir_llvm_sext_op) && weir_op_block(source) == b->block;
  return is_fresh ? weir_op_operand(source, 0) : weir_llvm_icmp_imm(b, WEIR_LLVM_SLT, mask, 0);
}

weir_value *weir_blend(weir_builder *b, weir_value *mask, weir_value *if_on, weir_value *if_off) {
  return mask ? weir_llvm_select(b, weir_bools_from_mask(b, mask), if_on, if_off) : if_on;
}

weir_value *weir_zero_if_off(weir_builder *b, weir_value *mask, weir_value *integers) {
  if (!mask) return integers;
  return weir_llvm_and(b, integers, weir_llvm_resize(b, weir_value_type(integers), mask, true));
}

weir_parts weir_explicit_mask(weir_widener *w, weir_parts mask) {
  for_each_part(part, w) if (!mask.at[part]) mask.at[part] =
      weir_llvm_constant_int(w->b, weir_part_type(w, weir_int_type(w->b, 1)), -1);
  return mask;
}

weir_value *weir_mask_bits(weir_builder *b, weir_value *mask) {
  return weir_llvm_bitcast(b, weir_int_type(b, weir_lanes_in(mask)), weir_bools_from_mask(b, mask));
}

weir_value *weir_all_are_on(weir_builder *b, weir_value *mask) {
  return weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_mask_bits(b, mask), -1);
}

weir_value *weir_lane_bits(weir_widener *w, weir_parts mask) {
  if (!mask.at[0]) return weir_llvm_i64(w->b, (int64_t)weir_zero_extend(UINT64_MAX, w->gang.lanes));
  for_each_part(part, w) {
    weir_value *bits =
        weir_llvm_zext(w->b, weir_int_type(w->b, 64), weir_mask_bits(w->b, mask.at[part]));
    mask.at[part] = weir_llvm_shl_imm(w->b, bits, (int64_t)part * w->part_lanes);
  }
  return weir_fold_parts(w, &weir_llvm_or_op, mask);
}
