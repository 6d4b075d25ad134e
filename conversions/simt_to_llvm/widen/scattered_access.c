// Accesses with an address of its own in each lane: gathers and scatters.
#include "widen/memory.h"

enum { DEEPEST_TERM = 6, QUAD = 4 };

// ---- From eight addresses

static weir_value *interleave(weir_builder *b, weir_value *x, weir_value *y, bool high,
                              int64_t run) {
  int64_t picks[SLICE];
  for (int64_t i = 0; i < SLICE; i++) {
    int64_t half = i / QUAD * QUAD, place = i % QUAD;
    picks[i] = place / run % 2 * SLICE + half + (high ? 2 : 0) + (run == 1 ? place / 2 : place % 2);
  }
  return weir_emit_shuffle(b, x, y, (weir_ints){picks, SLICE});
}

// Four elements from each address, as four slices: a 4x4 transposition in each half of the vectors.
static void load_quads(const weir_transfer *t, weir_value *const *addresses, int64_t offset,
                       weir_value **columns) {
  weir_builder *b = t->w->b;
  weir_value *quads[SLICE], *pairs[QUAD], *mixed[QUAD];
  for (unsigned lane = 0; lane < SLICE; lane++)
    quads[lane] = weir_transfer_load(t, weir_vector_type(t->access->type, QUAD),
                                     weir_emit_displaced(b, addresses[lane], offset));
  for (unsigned i = 0; i < QUAD; i++)
    pairs[i] = weir_emit_shuffle(b, quads[i], quads[i + QUAD], WEIR_INTS(0, 1, 2, 3, 4, 5, 6, 7));
  for (size_t i = 0; i < QUAD; i++)
    mixed[i] = interleave(b, pairs[i / 2 * 2], pairs[i / 2 * 2 + 1], i % 2, 1);
  for (size_t i = 0; i < QUAD; i++)
    columns[i] = interleave(b, mixed[i / 2], mixed[i / 2 + 2], i % 2, 2);
}

static void load_transposed(weir_transfer *t, unsigned slice, weir_value *const *addresses) {
  const weir_access *access = t->access;
  weir_value *columns[WEIR_MAX_EXTENT / 4];
  for (int64_t first = 0; first < weir_extent_of(access) / 4; first += QUAD)
    load_quads(t, addresses, 4 * first, &columns[first]);
  for (size_t i = 0; i < access->count; i++)
    t->members[i].at[slice] = columns[(access->deltas[i] - access->low) / 4];
}

void weir_transfer_at(weir_transfer *t, unsigned slice, weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  const weir_access *access = t->access;
  if (weir_reads_quads(access)) {
    load_transposed(t, slice, addresses);
    return;
  }
  weir_value *loaded[WEIR_MAX_MEMBERS][SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++) {
    for (size_t i = 0; i < access->count; i++) {
      weir_value *address =
          weir_emit_displaced(b, addresses[lane], access->deltas[i] - access->low);
      if (access->is_store)
        weir_transfer_store(t, weir_llvm_extract(b, t->members[i].at[slice], lane), address);
      else if (lane && addresses[lane] == addresses[lane - 1])
        loaded[i][lane] = loaded[i][lane - 1];
      else loaded[i][lane] = weir_transfer_load(t, access->type, address);
    }
  }
  for (size_t i = 0; !access->is_store && i < access->count; i++)
    t->members[i].at[slice] =
        weir_llvm_compose(b, weir_slice_type(access->type), (weir_values){loaded[i], SLICE});
}

// ---- From vectors of offsets

typedef struct spread {
  weir_value *origin;
  weir_pieces offsets;  // Of `access->low`: i32 and not negative, or i64.
  weir_pieces readable; // NULL where every lane has a valid address.
} spread;

static bool suits_gather(const weir_transfer *t) {
  const weir_access *access = t->access;
  return !access->is_store && t->element >= 4 && !access->is_volatile && !weir_reads_quads(access);
}

static void gather(weir_transfer *t, const spread *s, unsigned slice) {
  weir_builder *b = t->w->b;
  weir_value *on = weir_bools_from_mask(b, weir_explicit_mask(t->w, s->readable).at[slice]);
  weir_value *zero = weir_emit_zero(b, weir_slice_type(t->access->type));
  for (size_t i = 0; i < t->access->count; i++) {
    int64_t delta = t->access->deltas[i] - t->access->low;
    bool is_absolute = weir_op_is(weir_value_op(s->origin), &weir_llvm_zero_op);
    weir_value *origin = weir_emit_displaced(b, s->origin, is_absolute ? 0 : delta);
    weir_value *offsets = weir_emit_plus(b, s->offsets.at[slice], is_absolute ? delta : 0);
    t->members[i].at[slice] =
        weir_llvm_masked_gather(b, weir_emit_address(b, origin, offsets), on, zero, 1);
  }
}

static void transfer_spread(weir_transfer *t, const void *data) {
  const spread *s = data;
  weir_builder *b = t->w->b;
  for_each_slice(slice, t->w) {
    if (suits_gather(t)) {
      gather(t, s, slice);
      continue;
    }
    weir_value *addresses[SLICE];
    for (unsigned lane = 0; lane < SLICE; lane++) {
      weir_value *offset = weir_llvm_extract(b, s->offsets.at[slice], lane);
      addresses[lane] =
          weir_emit_address(b, s->origin, weir_llvm_resize(b, int_type(b, 64), offset, false));
    }
    weir_transfer_at(t, slice, addresses);
  }
}

// ---- Testing the range

// An offset as a uniform part plus one varying index of at most 32 bits times a scale, which can be
// tested and used without 64-bit vectors.
typedef struct indexed_offset {
  weir_value *uniform;
  const weir_value *index;
  bool is_signed;
  int64_t scale;
} indexed_offset;

static bool split_offset(weir_widener *w, const weir_value *value, unsigned depth,
                         indexed_offset *x) {
  if (weir_shape_at(w->shapes, value, w->op).kind == WEIR_UNIFORM) {
    x->uniform = weir_llvm_add(w->b, x->uniform, weir_scalar_of(w, value));
    return true;
  }
  const weir_op *op = depth < DEEPEST_TERM ? weir_source_seen_by(w->shapes, value, w->op) : NULL;
  if (weir_op_is(op, &weir_llvm_add_op))
    return split_offset(w, weir_op_operand(op, 0), depth + 1, x) &&
           split_offset(w, weir_op_operand(op, 1), depth + 1, x);
  if (x->index) return false;
  x->scale = 1;
  if (weir_op_is(op, &weir_llvm_mul_op) && is_int_constant(weir_op_operand(op, 1), &x->scale))
    op = weir_source_seen_by(w->shapes, weir_op_operand(op, 0), w->op);
  x->is_signed = weir_op_is(op, &weir_llvm_sext_op);
  if (!x->is_signed && !weir_op_is(op, &weir_llvm_zext_op)) return false;
  x->index = weir_op_operand(op, 0);
  unsigned width = weir_bit_width(weir_value_type(x->index));
  return width > 1 && width <= 32 && x->scale > 0 && x->scale <= INT32_MAX;
}

// Sets lanes that are off to 0, and returns whether all are then below `limit`.
static weir_value *test_below(weir_widener *w, weir_pieces *indices, weir_value *limit) {
  weir_builder *b = w->b;
  for_each_slice(slice, w) {
    if (!w->mask.at[slice]) continue;
    weir_value *on =
        weir_llvm_resize(b, weir_value_type(indices->at[slice]), w->mask.at[slice], true);
    indices->at[slice] = weir_llvm_and(b, indices->at[slice], on);
  }
  weir_value *greatest = weir_fold_slices(w, &weir_llvm_umax_op, *indices);
  weir_value *below = weir_llvm_icmp(b, WEIR_LLVM_ULT, greatest, weir_llvm_splat(b, limit, SLICE));
  return weir_emit_compare(b, WEIR_LLVM_EQ, weir_llvm_bitcast(b, int_type(b, SLICE), below), -1);
}

static weir_value *spread_indices(const weir_transfer *t, const indexed_offset *x, spread *s) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  weir_value *room = weir_llvm_usub_sat(b, t->size.bases.at[0], x->uniform);
  room = weir_room_for(b, room, weir_extent_of(t->access));
  room = weir_emit_with_constant(b, &weir_llvm_umin_op, room, INT32_MAX);
  weir_value *count = weir_emit_with_constant(b, &weir_llvm_udiv_op,
                                              weir_emit_plus(b, room, x->scale - 1), x->scale);

  s->origin = weir_emit_address(b, s->origin, x->uniform);
  s->offsets = weir_slices_of(w, x->index);
  for_each_slice(slice, w) s->offsets.at[slice] =
      weir_llvm_resize(b, weir_slice_type(int_type(b, 32)), s->offsets.at[slice], x->is_signed);
  weir_value *condition = test_below(w, &s->offsets, weir_llvm_trunc(b, int_type(b, 32), count));
  for_each_slice(slice, w) s->offsets.at[slice] =
      weir_emit_times(b, s->offsets.at[slice], x->scale);
  return condition;
}

// Returns the condition for using them.
static weir_value *spread_buffer_offsets(const weir_transfer *t, spread *s) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  s->origin = t->base.bases.at[0];
  indexed_offset x = {.uniform = i64_constant(w->b, access->low)};
  if (access->size && split_offset(w, access->root, 0, &x) && x.index)
    return spread_indices(t, &x, s);

  s->offsets = weir_spread(w, &t->root);
  for_each_slice(slice, w) s->offsets.at[slice] =
      weir_emit_plus(w->b, s->offsets.at[slice], access->low);
  if (!access->size) return NULL;
  return test_below(w, &s->offsets,
                    weir_room_for(w->b, t->size.bases.at[0], weir_extent_of(access)));
}

void weir_transfer_scattered(weir_transfer *t) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  spread s = {0};
  weir_value *condition = NULL;
  if (access->allocation) {
    s.offsets = weir_confined_offsets(t, access->is_store ? w->mask : (weir_pieces){0}, &s.origin);
  } else {
    condition = spread_buffer_offsets(t, &s);
    if (is_raw(access) && suits_gather(t)) s.readable = w->mask;
    else if (is_raw(access) || access->is_store)
      condition = weir_emit_both(w->b, condition, weir_every_lane(w, w->mask));
  }
  weir_transfer_guarded(t, condition, transfer_spread, &s);
}
