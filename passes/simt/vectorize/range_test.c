// Tests that an access lies within its buffer. Nearly every offset is a 32-bit index times a
// stride, and then the index is tested instead, against a count that stays the same through loops.
#include "vectorize/memory.h"

enum { DEEPEST_TERM = 6 };

// An offset as a uniform part plus one index of at most 32 bits times a scale.
typedef struct indexed_offset {
  weir_value *uniform;
  const weir_value *index;
  bool is_signed;
  int64_t scale;
} indexed_offset;

static bool match_scaled_index(const weir_widener *w, const weir_value *value, indexed_offset *x) {
  const weir_op *op = weir_source_seen_by(w->shapes, value, w->op);
  x->scale = 1;
  if (weir_op_is(op, &weir_llvm_mul_op) && weir_value_is_int(weir_op_operand(op, 1), &x->scale))
    op = weir_source_seen_by(w->shapes, weir_op_operand(op, 0), w->op);
  x->is_signed = weir_op_is(op, &weir_llvm_sext_op);
  if (!x->is_signed && !weir_op_is(op, &weir_llvm_zext_op)) return false;
  x->index = weir_op_operand(op, 0);
  unsigned width = weir_bit_width(weir_value_type(x->index));
  return width > 1 && width <= 32 && x->scale > 0 && x->scale <= INT32_MAX;
}

weir_value *weir_room_for(weir_builder *b, weir_value *size, int64_t bytes) {
  return bytes == 1 ? size : weir_llvm_usub_sat_imm(b, size, bytes - 1);
}

// The i32 number of indices whose offsets are below `room`, up to `most`.
static weir_value *count_indices(weir_builder *b, weir_value *room, int64_t scale, int64_t most) {
  room = weir_llvm_umin_imm(b, room, most * scale);
  weir_value *count = weir_llvm_udiv_imm(b, weir_llvm_add_imm(b, room, scale - 1), scale);
  return weir_llvm_trunc(b, weir_int_type(b, 32), count);
}

// ---- Rows

static weir_row_place locate_by_index(const weir_transfer *t, unsigned row, const indexed_offset *x,
                                      int64_t span) {
  weir_builder *b = t->w->b;
  weir_wide index = weir_wide_of(t->w, x->index);
  weir_step_range steps = weir_step_range_of(index.shape);
  weir_value *room = weir_room_for(b, t->size.bases.at[0], t->access->low + span);
  // The limit also rules out that the index wraps within the row.
  weir_value *count =
      count_indices(b, room, x->scale, (INT64_C(1) << 31) - (steps.high - steps.low));
  weir_value *first = weir_llvm_add_imm(b, index.bases.at[row], steps.low);
  weir_row_place place = {
      .is_valid = weir_llvm_both(b, index.holds, weir_llvm_icmp(b, WEIR_LLVM_ULT, first, count))};
  weir_value *offset =
      weir_llvm_mul_imm(b, weir_llvm_zext(b, weir_int_type(b, 64), first), x->scale);
  place.address = weir_llvm_byte_offset_imm(b, weir_llvm_address(b, t->base.bases.at[0], offset),
                                            t->access->low);
  return place;
}

// With a constant part below the scale, a negative index is out of range whatever the size.
static bool suits_index_test(const weir_transfer *t, indexed_offset *x) {
  const weir_access *access = t->access;
  if (!access->size || !match_scaled_index(t->w, access->root, x) || !x->is_signed ||
      weir_bit_width(weir_value_type(x->index)) != 32)
    return false;
  weir_step_range steps = weir_step_range_of(weir_shape_at(t->w->shapes, x->index, t->w->op));
  return access->low >= 0 && (access->low < x->scale || t->root.shape.steps) &&
         steps.high - steps.low < INT32_MAX / 2;
}

weir_row_place weir_locate_row(const weir_transfer *t, unsigned row) {
  weir_builder *b = t->w->b;
  weir_step_range steps = weir_step_range_of(t->root.shape);
  int64_t low = t->access->low + steps.low,
          span = steps.high - steps.low + weir_extent_of(t->access);
  if (t->access->allocation)
    return (weir_row_place){weir_confined_address(t, row, low, low + span), t->root.holds};
  indexed_offset x;
  if (suits_index_test(t, &x)) return locate_by_index(t, row, &x, span);

  weir_value *offset = weir_llvm_add_imm(b, t->root.bases.at[row], low);
  weir_row_place place = {weir_llvm_address(b, t->base.bases.at[0], offset), t->root.holds};
  if (!t->access->size) return place;
  weir_value *fits =
      weir_llvm_icmp(b, WEIR_LLVM_ULT, offset, weir_room_for(b, t->size.bases.at[0], span));
  place.is_valid = weir_llvm_both(b, place.is_valid, fits);
  return place;
}

// ---- Lanes

static bool split_offset(weir_widener *w, const weir_value *value, unsigned depth,
                         indexed_offset *x) {
  if (weir_shape_at(w->shapes, value, w->op).kind == WEIR_UNIFORM) {
    x->uniform = weir_llvm_add(w->b, x->uniform, weir_scalar_of(w, value));
    return true;
  }
  const weir_op *op = depth < DEEPEST_TERM ? weir_source_seen_by(w->shapes, value, w->op) : NULL;
  if (!weir_op_is(op, &weir_llvm_add_op)) return !x->index && match_scaled_index(w, value, x);
  return split_offset(w, weir_op_operand(op, 0), depth + 1, x) &&
         split_offset(w, weir_op_operand(op, 1), depth + 1, x);
}

// Sets lanes that are off to 0, and returns whether all are then below `limit`.
static weir_value *test_below(weir_widener *w, weir_pieces *indices, weir_value *limit) {
  weir_builder *b = w->b;
  for_each_slice (slice, w) {
    if (!w->mask.at[slice]) continue;
    weir_value *on =
        weir_llvm_resize(b, weir_value_type(indices->at[slice]), w->mask.at[slice], true);
    indices->at[slice] = weir_llvm_and(b, indices->at[slice], on);
  }
  weir_value *greatest = weir_fold_slices(w, &weir_llvm_umax_op, *indices);
  weir_value *below = weir_llvm_icmp(b, WEIR_LLVM_ULT, greatest, weir_llvm_splat(b, limit, SLICE));
  return weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_llvm_bitcast(b, weir_int_type(b, SLICE), below),
                            -1);
}

static weir_lane_places locate_lanes_by_index(const weir_transfer *t, const indexed_offset *x) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  weir_value *room = weir_llvm_usub_sat(b, t->size.bases.at[0], x->uniform);
  room = weir_room_for(b, room, weir_extent_of(t->access));
  weir_value *count = count_indices(b, room, x->scale, INT32_MAX / x->scale);

  weir_lane_places places = {.origin = weir_llvm_address(b, t->base.bases.at[0], x->uniform)};
  places.offsets = weir_slices_of(w, x->index);
  for_each_slice (slice, w)
    places.offsets.at[slice] = weir_llvm_resize(b, weir_slice_type(weir_int_type(b, 32)),
                                                places.offsets.at[slice], x->is_signed);
  places.are_valid = test_below(w, &places.offsets, count);
  for_each_slice (slice, w)
    places.offsets.at[slice] = weir_llvm_mul_imm(b, places.offsets.at[slice], x->scale);
  return places;
}

weir_lane_places weir_locate_lanes(const weir_transfer *t) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  weir_lane_places places = {.origin = t->base.bases.at[0]};
  if (access->allocation) {
    places.offsets =
        weir_confined_offsets(t, access->is_store ? w->mask : (weir_pieces){0}, &places.origin);
    return places;
  }
  indexed_offset x = {.uniform = weir_llvm_i64(w->b, access->low)};
  if (access->size && split_offset(w, access->root, 0, &x) && x.index)
    return locate_lanes_by_index(t, &x);

  places.offsets = weir_spread(w, &t->root);
  for_each_slice (slice, w)
    places.offsets.at[slice] = weir_llvm_add_imm(w->b, places.offsets.at[slice], access->low);
  if (access->size)
    places.are_valid = test_below(w, &places.offsets,
                                  weir_room_for(w->b, t->size.bases.at[0], weir_extent_of(access)));
  return places;
}
