// Accesses with an address of its own in each lane: gathers and scatters.
#include "widen/memory.h"

enum { QUAD = 4 };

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

static bool suits_gather(const weir_transfer *t) {
  const weir_access *access = t->access;
  return !access->is_store && t->element >= 4 && !access->is_volatile && !weir_reads_quads(access);
}

static void gather(weir_transfer *t, const weir_lane_places *s, unsigned slice) {
  weir_builder *b = t->w->b;
  // A checked lane that is off has been given a valid offset.
  weir_pieces readable = is_raw(t->access) ? t->w->mask : (weir_pieces){0};
  weir_value *on = weir_bools_from_mask(b, weir_explicit_mask(t->w, readable).at[slice]);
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
  const weir_lane_places *s = data;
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

void weir_transfer_scattered(weir_transfer *t) {
  weir_lane_places places = weir_locate_lanes(t);
  bool needs_every_lane =
      is_raw(t->access) ? !suits_gather(t) : t->access->is_store && !t->access->allocation;
  weir_value *every = needs_every_lane ? weir_every_lane(t->w, t->w->mask) : NULL;
  weir_transfer_guarded(t, weir_emit_both(t->w->b, places.are_valid, every), transfer_spread,
                        &places);
}
