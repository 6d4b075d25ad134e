// Where an access goes, and the test that it lies within its buffer or the clamp that keeps it near
// its allocation.
//
// Nearly every offset into a buffer is a 32-bit index times a stride. Then the index is tested,
// against a count that stays the same through loops.
#include "vectorize/memory.h"

// The i32 number of indices whose offsets are below `room`, up to `most`.
static weir_value *count_indices(weir_builder *b, weir_value *room, int64_t stride, int64_t most) {
  room = weir_llvm_umin_imm(b, room, most * stride);
  weir_value *count = weir_llvm_udiv_imm(b, weir_llvm_add_imm(b, room, stride - 1), stride);
  return weir_llvm_trunc(b, weir_int_type(b, 32), count);
}

static weir_linear_form form_of_root(const weir_transfer *t) {
  return weir_linear_form_at(t->w->offsets, t->access->root, t->w->op);
}

weir_block *weir_open_check(weir_builder *b, weir_value *condition, const weir_type *result) {
  if (!condition) return NULL;
  weir_block *join = weir_llvm_next_block(b), *body = weir_llvm_next_block(b);
  weir_value *zero = result ? weir_llvm_zero_bits(b, result) : NULL;
  if (result) weir_block_add_arg(join, result, b->location);
  weir_llvm_expect_first(weir_llvm_cond_br(b, condition, (weir_successor){.block = body},
                                           (weir_successor){join, {&zero, result != NULL}}));
  weir_builder_move_to_end(b, body);
  return join;
}

weir_value *weir_close_check(weir_builder *b, weir_block *join, weir_value *result) {
  if (!join) return result;
  weir_llvm_jump(b, join, (weir_values){&result, result != NULL});
  weir_builder_move_to_end(b, join);
  return weir_block_arg(join, 0);
}

// ---- Rows

// The address of `low`, with all up to `low + span` kept within the margins.
static weir_value *confine_row(const weir_transfer *t, unsigned row, int64_t low, int64_t span) {
  weir_builder *b = t->w->b;
  weir_value *offset = t->root.bases.at[row];
  if (weir_stays_in_margins(t->w, t->access)) {
    // The base need not be any lane's offset, but it is within a step of one, so it has not
    // wrapped.
    offset = weir_llvm_sext(b, weir_int_type(b, 64), offset);
  } else {
    // If this changes it, then every lane was out of range.
    int64_t size = weir_simt_allocate_size(t->access->allocation);
    offset = weir_llvm_umin_imm(b, weir_llvm_add_imm(b, offset, low + span), size + span);
    offset = weir_llvm_zext(b, weir_int_type(b, 64), offset);
    low = -span;
  }
  return weir_llvm_byte_offset_imm(b, weir_llvm_byte_offset(b, t->base.bases.at[0], offset), low);
}

// The test refuses negative indices. With a constant part below the stride those are out of range
// whatever the size, and a row of several lanes has the slow path to fall back on.
static bool suits_index_test(const weir_transfer *t, const weir_linear_form *root) {
  if (!t->access->size || !weir_is_indexed(root) || root->constant) return false;
  weir_interval steps =
      weir_step_range(weir_shape_at(t->w->shapes, root->terms[0].index, t->w->op));
  return t->access->low >= 0 && (t->access->low < root->terms[0].scale || t->root.shape.steps) &&
         steps.high - steps.low < INT32_MAX / 2;
}

static weir_row_place locate_row_by_index(const weir_transfer *t, unsigned row, weir_term term,
                                          int64_t span) {
  weir_builder *b = t->w->b;
  weir_wide index = weir_wide_of(t->w, term.index);
  weir_interval steps = weir_step_range(index.shape);
  weir_value *room = weir_room_for(b, t->size.bases.at[0], t->access->low + span);
  // The limit also rules out that the index wraps within the row.
  weir_value *count =
      count_indices(b, room, term.scale, (INT64_C(1) << 31) - (steps.high - steps.low));
  weir_value *first = weir_llvm_add_imm(b, index.bases.at[row], steps.low);
  weir_row_place place = {
      .is_valid = weir_llvm_both(b, index.guard, weir_llvm_icmp(b, WEIR_LLVM_ULT, first, count))};
  weir_value *offset =
      weir_llvm_mul_imm(b, weir_llvm_zext(b, weir_int_type(b, 64), first), term.scale);
  place.address = weir_llvm_byte_offset_imm(b, weir_llvm_address(b, t->base.bases.at[0], offset),
                                            t->access->low);
  return place;
}

// In every lane, whether it is on or not.
static bool is_known_to_fit(const weir_transfer *t) {
  const weir_op *resource = weir_value_op(t->access->base);
  weir_ints sizes = weir_simt_kernel_least_sizes(t->w->kernel);
  if (!weir_op_is(resource, &weir_simt_resource_op) ||
      t->access->size != weir_op_result(resource, 1) ||
      (size_t)weir_simt_resource_slot(resource) >= sizes.count)
    return false;
  weir_interval root = weir_interval_of(t->w->offsets, t->access->root);
  int64_t room =
      sizes.at[weir_simt_resource_slot(resource)] - t->access->low - weir_extent_of(t->access);
  return root.low >= -t->access->low && root.high <= room;
}

weir_row_place weir_locate_row(const weir_transfer *t, unsigned row) {
  weir_builder *b = t->w->b;
  int64_t low = t->access->low + weir_step_range(t->root.shape).low;
  int64_t span = weir_row_span(t->w, t->access);
  if (t->access->allocation) return (weir_row_place){confine_row(t, row, low, span), t->root.guard};
  weir_linear_form root = form_of_root(t);
  bool needs_test = t->access->size && !is_known_to_fit(t);
  if (needs_test && suits_index_test(t, &root))
    return locate_row_by_index(t, row, root.terms[0], span);

  weir_value *offset = weir_llvm_add_imm(b, t->root.bases.at[row], low);
  weir_row_place place = {weir_llvm_address(b, t->base.bases.at[0], offset), t->root.guard};
  if (!needs_test) return place;
  weir_value *fits =
      weir_llvm_icmp(b, WEIR_LLVM_ULT, offset, weir_room_for(b, t->size.bases.at[0], span));
  place.is_valid = weir_llvm_both(b, place.is_valid, fits);
  return place;
}

// ---- Lanes

weir_lane_places weir_confine_lanes(const weir_transfer *t, weir_parts mask) {
  weir_widener *w = t->w;
  int64_t end = weir_simt_allocate_size(t->access->allocation) + WEIR_MAX_EXTENT;
  weir_lane_places places = {
      .origin = weir_llvm_byte_offset_imm(w->b, t->base.bases.at[0], -WEIR_MAX_EXTENT)};
  places.offsets = weir_spread(w, &t->root);
  for_each_part(part, w) {
    weir_value *offset =
        weir_llvm_add_imm(w->b, places.offsets.at[part], t->access->low + WEIR_MAX_EXTENT);
    places.offsets.at[part] =
        weir_zero_if_off(w->b, mask.at[part], weir_llvm_umin_imm(w->b, offset, end));
  }
  return places;
}

// Sets lanes that are off to 0, and returns whether all are then below `limit`.
static weir_value *test_below(weir_widener *w, weir_parts *indices, weir_value *limit) {
  for_each_part(part, w) indices->at[part] =
      weir_zero_if_off(w->b, w->mask.at[part], indices->at[part]);
  weir_value *greatest = weir_fold_parts(w, &weir_llvm_umax_op, *indices);
  weir_value *limits = weir_llvm_splat(w->b, limit, w->part_lanes);
  return weir_all_are_on(w->b, weir_llvm_icmp(w->b, WEIR_LLVM_ULT, greatest, limits));
}

// The one term that is not uniform, if that is an index times a positive stride.
static const weir_term *varying_index(const weir_widener *w, const weir_linear_form *root) {
  const weir_term *found = NULL;
  for (const weir_term *term = root->terms; term < root->terms + root->count; term++) {
    if (weir_is_uniform_at(w->shapes, term->value, w->op)) continue;
    if (found || !term->index || term->scale <= 0 || term->scale > INT32_MAX) return NULL;
    found = term;
  }
  return found;
}

// What the lanes share is in the start. An unsigned index of 32 bits would come out negative
// from 2^31 on.
static weir_lane_indices split_off_index(const weir_transfer *t, const weir_linear_form *root,
                                         const weir_term *index) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  weir_lane_indices lanes = {
      weir_llvm_i64(b, (int64_t)((uint64_t)t->access->low + (uint64_t)root->constant)),
      index->scale, weir_parts_of(w, index->index)};
  for (const weir_term *term = root->terms; term < root->terms + root->count; term++)
    if (term != index)
      lanes.start = weir_llvm_add(
          b, lanes.start, weir_llvm_mul_imm(b, weir_scalar_of(w, term->value), term->scale));
  for_each_part(part, w) lanes.indices.at[part] = weir_llvm_resize(
      b, weir_part_type(w, weir_int_type(b, 32)), lanes.indices.at[part], index->is_signed);
  return lanes;
}

weir_lane_indices weir_index_lanes(const weir_transfer *t) {
  weir_linear_form root = form_of_root(t);
  const weir_term *index = t->access->allocation ? NULL : varying_index(t->w, &root);
  if (index && (index->is_signed || weir_bit_width(weir_value_type(index->index)) < 32))
    return split_off_index(t, &root, index);
  return (weir_lane_indices){weir_llvm_i64(t->w->b, t->access->low), 1,
                             weir_spread(t->w, &t->root)};
}

static bool is_natural(const weir_widener *w, const weir_value *value) {
  return weir_interval_of(w->offsets, value).low >= 0;
}

// Whether the index is row + column, where the row is uniform and neither is negative.
static bool is_in_a_row(const weir_widener *w, const weir_term *index, weir_term *row,
                        weir_term *column) {
  weir_linear_form sum = weir_linear_form_at(w->offsets, index->index, w->op);
  if (sum.count != 2 || sum.constant || weir_bit_width(weir_value_type(index->index)) != 32)
    return false;
  bool is_row_first = weir_is_uniform_at(w->shapes, sum.terms[0].value, w->op);
  *row = sum.terms[!is_row_first];
  *column = sum.terms[is_row_first];
  return row->scale == 1 && column->scale == 1 && is_natural(w, row->value) &&
         is_natural(w, column->value) && weir_is_uniform_at(w->shapes, row->value, w->op);
}

static weir_lane_places locate_lanes_by_index(const weir_transfer *t, const weir_linear_form *root,
                                              const weir_term *index) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  weir_lane_indices lanes = split_off_index(t, root, index);
  weir_value *room = weir_llvm_usub_sat(b, t->size.bases.at[0], lanes.start);
  room = weir_room_for(b, room, weir_extent_apart(t));
  weir_value *count = count_indices(b, room, lanes.scale, INT32_MAX / lanes.scale);
  weir_lane_places places = {.origin = weir_llvm_address(b, t->base.bases.at[0], lanes.start),
                             .offsets = lanes.indices};

  // Accesses to the same columns of several rows then take each lane's offset out only once.
  weir_term row, column;
  if (is_in_a_row(w, index, &row, &column)) {
    weir_value *first = weir_scalar_of(w, row.value);
    count = weir_llvm_usub_sat(b, count, first);
    first = weir_llvm_mul_imm(b, weir_llvm_zext(b, weir_int_type(b, 64), first), lanes.scale);
    places.origin = weir_llvm_address(b, places.origin, first);
    places.offsets = weir_parts_of(w, column.value);
  }
  places.are_valid = test_below(w, &places.offsets, count);
  for_each_part(part, w) places.offsets.at[part] =
      weir_llvm_mul_imm(b, places.offsets.at[part], lanes.scale);
  return places;
}

weir_lane_places weir_locate_lanes(const weir_transfer *t) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  if (access->allocation) return weir_confine_lanes(t, access->is_store ? w->mask : WEIR_ALL_LANES);
  weir_linear_form root = form_of_root(t);
  const weir_term *index = access->size ? varying_index(w, &root) : NULL;
  if (index) return locate_lanes_by_index(t, &root, index);

  weir_lane_places places = {.origin = t->base.bases.at[0], .offsets = weir_spread(w, &t->root)};
  for_each_part(part, w) places.offsets.at[part] =
      weir_llvm_add_imm(w->b, places.offsets.at[part], access->low);
  if (access->size)
    places.are_valid = test_below(w, &places.offsets,
                                  weir_room_for(w->b, t->size.bases.at[0], weir_extent_apart(t)));
  return places;
}

weir_parts weir_lane_addresses(const weir_transfer *t, int64_t delta, weir_parts *valid) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  weir_parts bases = weir_spread(w, &t->base), addresses = weir_spread(w, &t->root), sizes = {0};
  if (t->access->size) sizes = weir_spread(w, &t->size);
  *valid = w->mask;
  for_each_part(part, w) {
    weir_value *offset = weir_llvm_add_imm(b, addresses.at[part], delta);
    addresses.at[part] =
        weir_llvm_add(b, weir_llvm_ptrtoint(b, weir_value_type(offset), bases.at[part]), offset);
    if (!t->access->size) continue;
    weir_value *in_range =
        weir_llvm_icmp(b, WEIR_LLVM_ULT, offset, weir_room_for(b, sizes.at[part], t->element));
    valid->at[part] = weir_llvm_both(b, valid->at[part], weir_mask_from_bools(w, in_range));
  }
  return addresses;
}
