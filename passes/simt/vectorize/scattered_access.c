// Accesses with an address of its own in each lane: gathers and scatters.
#include "vectorize/memory.h"

enum { DEEPEST_TERM = 8 };

static bool suits_gather(const weir_transfer *t) {
  const weir_access *access = t->access;
  return !access->is_store && t->element >= 4 && !access->is_volatile &&
         !weir_reads_quads(access) && !weir_moves_whole_records(access);
}

static void gather(weir_transfer *t, const weir_lane_places *s, unsigned slice) {
  weir_builder *b = t->w->b;
  // A checked lane that is off has been given a valid offset.
  weir_pieces readable = is_raw(t->access) ? t->w->mask : (weir_pieces){0};
  weir_value *on = weir_bools_from_mask(b, weir_explicit_mask(t->w, readable).at[slice]);
  weir_value *zero = weir_llvm_zero_bits(b, weir_slice_type(t->access->type));
  for (size_t i = 0; i < t->access->count; i++) {
    int64_t delta = t->access->deltas[i] - t->access->low;
    bool is_absolute = weir_op_is(weir_value_op(s->origin), &weir_llvm_zero_op);
    weir_value *origin = weir_llvm_byte_offset_imm(b, s->origin, is_absolute ? 0 : delta);
    weir_value *offsets = weir_llvm_add_imm(b, s->offsets.at[slice], is_absolute ? delta : 0);
    t->members[i].at[slice] =
        weir_llvm_masked_gather(b, weir_llvm_address(b, origin, offsets), on, zero, 1);
  }
}

static weir_value *lane_address(weir_builder *b, const weir_lane_places *s, unsigned slice,
                                unsigned lane) {
  weir_value *offset = weir_llvm_extract(b, s->offsets.at[slice], lane);
  return weir_llvm_address(b, s->origin, weir_llvm_resize(b, weir_int_type(b, 64), offset, false));
}

static void transfer_apart(weir_transfer *t, const weir_lane_places *s, unsigned slice) {
  if (suits_gather(t)) {
    gather(t, s, slice);
    return;
  }
  weir_value *addresses[SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++)
    addresses[lane] = lane_address(t->w->b, s, slice, lane);
  weir_transfer_at(t, slice, addresses);
}

// ---- Lanes that may be side by side after all

typedef enum origin { FROM_ARITHMETIC, FROM_SHUFFLED_BITS, FROM_DATA } origin;

static origin origin_of(const weir_widener *w, const weir_value *value, unsigned depth) {
  const weir_op *op = weir_value_op(value);
  if (weir_shape_at(w->shapes, value, w->op).kind != WEIR_VARYING) return FROM_ARITHMETIC;
  if (depth == DEEPEST_TERM || !weir_op_has_trait(op, WEIR_PURE)) return FROM_DATA;
  bool shuffles = weir_op_is(op, &weir_llvm_and_op) || weir_op_is(op, &weir_llvm_xor_op) ||
                  weir_op_is(op, &weir_llvm_or_op) || weir_op_is(op, &weir_llvm_lshr_op);
  origin found = shuffles ? FROM_SHUFFLED_BITS : FROM_ARITHMETIC;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count && found != FROM_DATA; i++) {
    origin part = origin_of(w, operands.at[i], depth + 1);
    found = WEIR_MAX(found, part);
  }
  return found;
}

// The butterflies of an FFT or a sorting network, such as id ^ distance, are consecutive whenever
// the distance is a slice or more.
static bool may_be_consecutive(const weir_transfer *t) {
  return weir_is_dense(t->access) && !(is_raw(t->access) && t->w->mask.at[0]) &&
         origin_of(t->w, t->access->root, 0) == FROM_SHUFFLED_BITS;
}

static weir_value *test_consecutive(const weir_transfer *t, weir_value *offsets) {
  weir_builder *b = t->w->b;
  int64_t steps[SLICE], first[SLICE] = {0};
  for (unsigned lane = 0; lane < SLICE; lane++)
    steps[lane] = lane * (t->access->high - t->access->low);
  weir_value *start = weir_llvm_shuffle(b, offsets, NULL, (weir_ints){first, SLICE});
  weir_value *added =
      weir_llvm_numbers(b, weir_element_type(weir_value_type(offsets)), (weir_ints){steps, SLICE});
  weir_value *equal = weir_llvm_icmp(b, WEIR_LLVM_EQ, offsets, weir_llvm_add(b, start, added));
  return weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_llvm_bitcast(b, weir_int_type(b, SLICE), equal),
                            -1);
}

static void transfer_as_found(weir_transfer *t, const weir_lane_places *s, unsigned slice) {
  weir_builder *b = t->w->b;
  weir_block *join = weir_llvm_next_block(b), *apart = weir_llvm_next_block(b),
             *together = weir_llvm_next_block(b);
  weir_llvm_branch(b, test_consecutive(t, s->offsets.at[slice]), together, apart);
  weir_builder_move_to_end(b, together);
  weir_transfer_consecutive(t, slice, lane_address(b, s, slice, 0));
  weir_join_paths(t, join, (weir_range){slice, 1});
  weir_builder_move_to_end(b, apart);
  transfer_apart(t, s, slice);
  weir_join_paths(t, join, (weir_range){slice, 1});
  weir_builder_move_to_end(b, join);
}

static void transfer_spread(weir_transfer *t, const void *data) {
  bool is_worth_testing = may_be_consecutive(t);
  for_each_slice (slice, t->w)
    (is_worth_testing ? transfer_as_found : transfer_apart)(t, data, slice);
}

void weir_transfer_scattered(weir_transfer *t) {
  weir_lane_places places = weir_locate_lanes(t);
  bool needs_every_lane =
      is_raw(t->access) ? !suits_gather(t) : t->access->is_store && !t->access->allocation;
  weir_value *every = needs_every_lane ? weir_every_lane(t->w, t->w->mask) : NULL;
  weir_transfer_guarded(t, weir_llvm_both(t->w->b, places.are_valid, every), transfer_spread,
                        &places);
}
