// Accesses whose lanes lie at constant distances: whole vectors of memory, and shuffles.
#include "vectorize/memory.h"

// The longest stretch of memory that is loaded whole for a slice to pick from.
enum { LARGEST_WINDOW = 256 };

typedef struct rows {
  weir_pieces addresses; // Of `low`.
  int64_t low;
} rows;

// Where the lanes of one slice have the access's first byte.
typedef struct footprint {
  weir_value *address; // The lowest.
  int64_t distances[SLICE], reach;
  unsigned distinct;
  bool is_aligned; // Each distance is a whole number of elements.
} footprint;

static footprint measure(const weir_transfer *t, unsigned slice, int64_t *lowest) {
  footprint f = {.is_aligned = true};
  *lowest = INT64_MAX;
  for (unsigned lane = 0; lane < SLICE; lane++)
    *lowest = WEIR_MIN(*lowest, step_of(t->w, t->root.shape, slice, lane));
  for (unsigned lane = 0; lane < SLICE; lane++) {
    int64_t distance = f.distances[lane] = step_of(t->w, t->root.shape, slice, lane) - *lowest;
    unsigned same = 0;
    while (f.distances[same] != distance) same++;
    f.distinct += same == lane;
    f.reach = WEIR_MAX(f.reach, distance);
    f.is_aligned &= distance % t->element == 0;
  }
  return f;
}

static footprint footprint_of(const weir_transfer *t, const rows *r, unsigned slice) {
  int64_t lowest;
  footprint f = measure(t, slice, &lowest);
  f.address = weir_llvm_byte_offset_imm(t->w->b, r->addresses.at[row_of(t->w, slice)],
                                        lowest + t->access->low - r->low);
  return f;
}

static int64_t member_offset(const weir_transfer *t, size_t member) {
  return t->access->deltas[member] - t->access->low;
}

static void transfer_each_lane(weir_transfer *t, unsigned slice, const footprint *f) {
  weir_value *addresses[SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++) {
    bool repeats = lane && f->distances[lane] == f->distances[lane - 1];
    addresses[lane] = repeats ? addresses[lane - 1]
                              : weir_llvm_byte_offset_imm(t->w->b, f->address, f->distances[lane]);
  }
  weir_transfer_at(t, slice, addresses);
}

// ---- Loads

static weir_value *pick(const weir_transfer *t, weir_value *window, const footprint *f,
                        int64_t offset) {
  int64_t picks[SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++)
    picks[lane] = (f->distances[lane] + offset) / t->element;
  return weir_llvm_shuffle(t->w->b, window, NULL, (weir_ints){picks, SLICE});
}

static weir_value *load_window(const weir_transfer *t, weir_value *address, int64_t bytes) {
  return weir_transfer_load(t, weir_vector_type(t->access->type, (size_t)(bytes / t->element)),
                            address);
}

static void load_slice(weir_transfer *t, unsigned slice, const footprint *f) {
  const weir_access *access = t->access;
  int64_t whole = f->reach + access->high - access->low, wanted = SLICE * t->element;
  if (f->is_aligned && f->reach < wanted) {
    for (size_t i = 0; i < access->count; i++) {
      weir_value *address = weir_llvm_byte_offset_imm(t->w->b, f->address, member_offset(t, i));
      t->members[i].at[slice] = pick(t, load_window(t, address, f->reach + t->element), f, 0);
    }
  } else if (f->is_aligned && f->distinct > 2 && !weir_reads_quads(access) &&
             whole <= WEIR_MIN(4 * wanted * (int64_t)access->count, (int64_t)LARGEST_WINDOW)) {
    weir_value *window = load_window(t, f->address, whole);
    for (size_t i = 0; i < access->count; i++)
      t->members[i].at[slice] = pick(t, window, f, member_offset(t, i));
  } else {
    transfer_each_lane(t, slice, f);
  }
}

static void load_slices(weir_transfer *t, const void *data) {
  for_each_slice (slice, t->w) {
    footprint f = footprint_of(t, data, slice);
    load_slice(t, slice, &f);
  }
}

// ---- Stores

// If a slice writes each element of a stretch exactly once: which member and lane goes where.
typedef struct tiling {
  int64_t sources[WEIR_MAX_MEMBERS * SLICE], lanes[WEIR_MAX_MEMBERS * SLICE];
  size_t count;
} tiling;

static bool find_tiling(const weir_transfer *t, const footprint *f, tiling *tiles) {
  tiles->count = t->access->count * SLICE;
  bool taken[WEIR_MAX_MEMBERS * SLICE] = {0};
  for (size_t source = 0; source < tiles->count; source++) {
    size_t place =
        (size_t)((f->distances[source % SLICE] + member_offset(t, source / SLICE)) / t->element);
    if (!f->is_aligned || place >= tiles->count || taken[place]) return false;
    taken[place] = true;
    tiles->sources[place] = (int64_t)source;
    tiles->lanes[place] = (int64_t)(source % SLICE);
  }
  return true;
}

static bool is_tiled(const weir_transfer *t) {
  tiling tiles;
  int64_t lowest;
  for_each_slice (slice, t->w) {
    footprint f = measure(t, slice, &lowest);
    if (!find_tiling(t, &f, &tiles)) return false;
  }
  return true;
}

static void store_slice(weir_transfer *t, unsigned slice, const footprint *f, weir_value *mask) {
  weir_builder *b = t->w->b;
  tiling tiles;
  if (!find_tiling(t, f, &tiles)) {
    transfer_each_lane(t, slice, f);
    return;
  }
  weir_value *value = weir_concatenate_members(t, slice);
  value = weir_llvm_shuffle(b, value, NULL, (weir_ints){tiles.sources, tiles.count});
  if (mask) mask = weir_llvm_shuffle(b, mask, NULL, (weir_ints){tiles.lanes, tiles.count});
  if (!mask) {
    weir_transfer_store(t, value, f->address);
  } else if (t->access->allocation) {
    weir_value *old = weir_llvm_load_unaligned(b, weir_value_type(value), f->address);
    weir_transfer_store(t, weir_blend(b, mask, value, old), f->address);
  } else {
    weir_llvm_masked_store(b, value, f->address, weir_bools_from_mask(b, mask), 1);
  }
}

static void store_slices_under(weir_transfer *t, const rows *r, weir_pieces mask) {
  for_each_slice (slice, t->w) {
    footprint f = footprint_of(t, r, slice);
    store_slice(t, slice, &f, mask.at[slice]);
  }
}

static void store_slices_unmasked(weir_transfer *t, const void *data) {
  store_slices_under(t, data, (weir_pieces){0});
}

// A masked store is slow enough on some CPUs to be worth avoiding.
static void store_slices(weir_transfer *t, const void *data) {
  weir_widener *w = t->w;
  if (!w->mask.at[0] || t->access->allocation) {
    store_slices_under(t, data, w->mask);
    return;
  }
  weir_block *join = weir_llvm_next_block(w->b), *some = weir_llvm_next_block(w->b),
             *all = weir_llvm_next_block(w->b);
  weir_llvm_branch(w->b, weir_every_lane(w, w->mask), all, some);
  weir_builder_move_to_end(w->b, all);
  store_slices_unmasked(t, data);
  weir_llvm_jump(w->b, join, WEIR_NO_VALUES);
  weir_builder_move_to_end(w->b, some);
  store_slices_under(t, data, w->mask);
  weir_llvm_jump(w->b, join, WEIR_NO_VALUES);
  weir_builder_move_to_end(w->b, join);
}

void weir_transfer_consecutive(weir_transfer *t, unsigned slice, weir_value *address) {
  footprint f = {.address = address, .distinct = SLICE, .is_aligned = true};
  for (unsigned lane = 0; lane < SLICE; lane++)
    f.distances[lane] = lane * (t->access->high - t->access->low);
  f.reach = f.distances[SLICE - 1];
  if (t->access->is_store) store_slice(t, slice, &f, NULL);
  else load_slice(t, slice, &f);
}

// ---- The test

// Fills in the addresses, and returns the condition for using them.
static weir_value *locate_rows(const weir_transfer *t, rows *r, int64_t span) {
  weir_value *condition = NULL;
  weir_row_place place = {0};
  for_each_row (row, t->w) {
    if (!row || t->root.bases.at[row] != t->root.bases.at[row - 1]) {
      place = weir_locate_row(t, row);
      weir_prefetch_ahead(t, place.address, span);
      condition = weir_llvm_both(t->w->b, condition, place.is_valid);
    }
    r->addresses.at[row] = place.address;
  }
  return condition;
}

static bool can_store_under_mask(const weir_transfer *t) {
  if (!is_tiled(t)) return false;
  return t->access->allocation ||
         (t->access->count == 1 && t->element >= 4 && !t->access->is_volatile);
}

bool weir_transfer_linear(weir_transfer *t) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  weir_step_range steps = weir_step_range_of(t->root.shape);
  int64_t span = steps.high - steps.low + weir_extent_of(access);
  bool needs_every_lane = access->is_store ? !can_store_under_mask(t) : is_raw(access);
  if (access->allocation &&
      ((needs_every_lane && w->mask.at[0]) || !weir_can_confine(w, access, span)))
    return false;

  rows r = {.low = access->low + steps.low};
  weir_value *condition = locate_rows(t, &r, span);

  if (needs_every_lane) condition = weir_llvm_both(w->b, condition, weir_every_lane(w, w->mask));
  weir_transfer_guarded(t, condition,
                        !access->is_store  ? load_slices
                        : needs_every_lane ? store_slices_unmasked
                                           : store_slices,
                        &r);
  return true;
}
