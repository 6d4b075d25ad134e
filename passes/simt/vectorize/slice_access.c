// Moves one slice of an access's members to or from eight separate addresses, in as few pieces for
// each lane as the members allow.
#include "vectorize/memory.h"

enum { QUAD = 4, LARGEST_RECORD = 16 };

// ---- Loading by fours

static weir_value *interleave(weir_builder *b, weir_value *x, weir_value *y, bool high,
                              int64_t run) {
  int64_t picks[SLICE];
  for (int64_t i = 0; i < SLICE; i++) {
    int64_t half = i / QUAD * QUAD, place = i % QUAD;
    picks[i] = place / run % 2 * SLICE + half + (high ? 2 : 0) + (run == 1 ? place / 2 : place % 2);
  }
  return weir_llvm_shuffle(b, x, y, (weir_ints){picks, SLICE});
}

// Four elements from each address, as four slices: a 4x4 transposition in each half of the vectors.
static void load_quads(const weir_transfer *t, weir_value *const *addresses, int64_t offset,
                       weir_value **columns) {
  weir_builder *b = t->w->b;
  weir_value *quads[SLICE], *pairs[QUAD], *mixed[QUAD];
  for (unsigned lane = 0; lane < SLICE; lane++)
    quads[lane] = weir_transfer_load(t, weir_vector_type(t->access->type, QUAD),
                                     weir_llvm_byte_offset_imm(b, addresses[lane], offset));
  for (unsigned i = 0; i < QUAD; i++)
    pairs[i] = weir_llvm_shuffle(b, quads[i], quads[i + QUAD], WEIR_INTS(0, 1, 2, 3, 4, 5, 6, 7));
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

// ---- Whole records

weir_value *weir_concatenate_members(const weir_transfer *t, unsigned slice) {
  weir_value *parts[WEIR_MAX_MEMBERS];
  int64_t in_order[WEIR_MAX_MEMBERS * SLICE];
  for (size_t i = 0; i < WEIR_COUNT_OF(in_order); i++) in_order[i] = (int64_t)i;
  for (size_t i = 0; i < t->access->count; i++) parts[i] = t->members[i].at[slice];
  for (size_t count = t->access->count, length = SLICE; count > 1; count = (count + 1) / 2) {
    length *= 2;
    for (size_t i = 0; i < count; i += 2)
      parts[i / 2] = weir_llvm_shuffle(t->w->b, parts[i], i + 1 < count ? parts[i + 1] : NULL,
                                       (weir_ints){in_order, length});
  }
  return parts[0];
}

bool weir_moves_whole_records(const weir_access *access) {
  int64_t bytes = access->high - access->low;
  return access->count > 1 && weir_is_dense(access) && !(bytes & (bytes - 1)) &&
         bytes <= (access->is_store ? LARGEST_RECORD : LARGEST_RECORD / 2) &&
         !weir_llvm_is_ptr(access->type);
}

// Where a lane's member lies when the eight records are laid end to end.
static int64_t place_in_records(const weir_transfer *t, size_t member, unsigned lane) {
  return (int64_t)(lane * t->access->count) +
         (t->access->deltas[member] - t->access->low) / t->element;
}

static void load_records(weir_transfer *t, unsigned slice, weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  const weir_access *access = t->access;
  const weir_type *record = weir_int_type(b, 8 * (unsigned)(access->high - access->low));
  weir_value *records[SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++)
    records[lane] = weir_transfer_load(t, record, addresses[lane]);
  weir_value *all = weir_llvm_compose(b, weir_slice_type(record), (weir_values){records, SLICE});
  all = weir_llvm_bitcast(b, weir_vector_type(access->type, SLICE * access->count), all);
  for (size_t i = 0; i < access->count; i++) {
    int64_t picks[SLICE];
    for (unsigned lane = 0; lane < SLICE; lane++) picks[lane] = place_in_records(t, i, lane);
    t->members[i].at[slice] = weir_llvm_shuffle(b, all, NULL, (weir_ints){picks, SLICE});
  }
}

static void store_records(const weir_transfer *t, unsigned slice, weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  size_t count = t->access->count;
  int64_t picks[WEIR_MAX_MEMBERS * SLICE];
  for (size_t i = 0; i < count * SLICE; i++)
    picks[place_in_records(t, i / SLICE, i % SLICE)] = (int64_t)i;
  weir_value *all = weir_llvm_shuffle(b, weir_concatenate_members(t, slice), NULL,
                                      (weir_ints){picks, count * SLICE});
  const weir_type *record = weir_int_type(b, 8 * (unsigned)(t->access->high - t->access->low));
  bool fits_integer = weir_bit_width(record) <= 64;
  if (fits_integer) all = weir_llvm_bitcast(b, weir_slice_type(record), all);
  for (unsigned lane = 0; lane < SLICE; lane++) {
    for (size_t i = 0; i < count; i++) picks[i] = (int64_t)(lane * count + i);
    weir_value *value = fits_integer ? weir_llvm_extract(b, all, lane)
                                     : weir_llvm_shuffle(b, all, NULL, (weir_ints){picks, count});
    weir_transfer_store(t, value, addresses[lane]);
  }
}

// ---- Single elements

static void transfer_elements(weir_transfer *t, unsigned slice, weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  const weir_access *access = t->access;
  weir_value *loaded[WEIR_MAX_MEMBERS][SLICE];
  for (unsigned lane = 0; lane < SLICE; lane++) {
    for (size_t i = 0; i < access->count; i++) {
      weir_value *address =
          weir_llvm_byte_offset_imm(b, addresses[lane], access->deltas[i] - access->low);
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

void weir_transfer_at(weir_transfer *t, unsigned slice, weir_value *const *addresses) {
  if (weir_reads_quads(t->access)) load_transposed(t, slice, addresses);
  else if (!weir_moves_whole_records(t->access)) transfer_elements(t, slice, addresses);
  else if (t->access->is_store) store_records(t, slice, addresses);
  else load_records(t, slice, addresses);
}
