// Widening loads and stores.
//
// In a buffer, one test covers all of an access's lanes and members, and what fails it goes lane by
// lane through a shared routine. In an allocation, which one thread owns and where an index out of
// range may give any value, there is no test: offsets are clamped, vectors overhang into margins,
// and a masked store reads, blends and writes back.
#ifndef WEIR_SIMT_MEMORY_H
#define WEIR_SIMT_MEMORY_H

#include "vectorize/widener.h"

enum {
  // Scratch memory starts with the operands of loops over lanes.
  SCRATCH_OFFSETS = 0,
  SCRATCH_DATA = SCRATCH_OFFSETS + 8 * WEIR_MAX_LANES,
  SCRATCH_MORE_DATA = SCRATCH_DATA + 8 * WEIR_MAX_LANES,
  SCRATCH_RESERVED = SCRATCH_MORE_DATA + 8 * WEIR_MAX_LANES,
  // The room on each side of an allocation.
  SMALLEST_MARGIN = 2 * WEIR_MAX_EXTENT,
  LARGEST_MARGIN = 4096,
};

/// An access while it is widened.
typedef struct weir_transfer {
  weir_widener *w;
  const weir_access *access;
  weir_wide base, root, size;
  int64_t element;                       ///< Its bytes.
  weir_pieces members[WEIR_MAX_MEMBERS]; ///< What is to be stored, or has been loaded.
} weir_transfer;

weir_transfer weir_begin_transfer(weir_widener *w, const weir_op *op);

static inline bool is_raw(const weir_access *access) {
  return !access->allocation && !access->size;
}

static inline bool weir_is_one_memory(const weir_transfer *t) {
  return t->base.shape.kind == WEIR_UNIFORM && t->size.shape.kind == WEIR_UNIFORM;
}

/// Whether the members leave no gap.
static inline bool weir_is_dense(const weir_access *access) {
  return access->high - access->low == (int64_t)access->count * weir_byte_size(access->type);
}

/// Whether each lane moves all its members as one scalar or short vector.
bool weir_moves_whole_records(const weir_access *access);
/// Whether each lane reads groups of four 32-bit elements at once, to be transposed.
bool weir_reads_quads(const weir_access *access);
/// The bytes that each lane touches, from `access->low` on.
int64_t weir_extent_of(const weir_access *access);

weir_value *weir_transfer_load(const weir_transfer *t, const weir_type *type, weir_value *address);
void weir_transfer_store(const weir_transfer *t, weir_value *value, weir_value *address);

/// What is built between these two runs only if `condition`, which may be NULL, holds. Otherwise
/// the result, if there is one, is zero.
weir_block *weir_open_check(weir_builder *b, weir_value *condition, const weir_type *result);
weir_value *weir_close_check(weir_builder *b, weir_block *join, weir_value *result);

/// Runs `fast` if `condition`, which may be NULL, holds, and otherwise goes lane by lane.
void weir_transfer_guarded(weir_transfer *t, weir_value *condition,
                           void (*fast)(weir_transfer *t, const void *data), const void *data);

/// Loads or stores every member of one slice, given each lane's address of `access->low`.
void weir_transfer_at(weir_transfer *t, unsigned slice, weir_value *const *addresses);

/// The same for a dense access whose lanes follow each other from `address` on.
void weir_transfer_consecutive(weir_transfer *t, unsigned slice, weir_value *address);
/// One slice of each member, end to end.
weir_value *weir_concatenate_members(const weir_transfer *t, unsigned slice);
/// Ends one of two paths. What it loaded into those slices becomes the arguments of `join`.
void weir_join_paths(weir_transfer *t, weir_block *join, weir_range slices);

/// Returns false, having built nothing, if the lanes lie too far apart.
bool weir_transfer_linear(weir_transfer *t);
void weir_transfer_scattered(weir_transfer *t);
void weir_transfer_by_lanes(weir_transfer *t);

/// Asks for the `span` bytes that an access to `address` is likely to want soon, if that helps.
void weir_prefetch_ahead(const weir_transfer *t, weir_value *address, int64_t span);

// ---- range_test.c. A condition that is NULL needs no test.

typedef struct weir_row_place {
  weir_value *address; ///< Of the lowest byte that any lane of the row touches.
  weir_value *is_valid;
} weir_row_place;

typedef struct weir_lane_places {
  weir_value *origin;
  weir_pieces offsets; ///< Of `access->low`: i32 and not negative, or i64.
  weir_value *are_valid;
} weir_lane_places;

/// For a uniform or linear access.
weir_row_place weir_locate_row(const weir_transfer *t, unsigned row);
weir_lane_places weir_locate_lanes(const weir_transfer *t);
/// How many offsets leave room for `bytes` in `size`, so that one unsigned comparison tests both
/// ends.
weir_value *weir_room_for(weir_builder *b, weir_value *size, int64_t bytes);

// ---- by_lanes.c

/// The absolute address of a member in each lane, as i64, and the active lanes where it is in
/// range.
weir_pieces weir_lane_addresses(weir_transfer *t, int64_t delta, weir_pieces *valid);
void weir_stage(weir_widener *w, int64_t place, weir_pieces slices);
weir_pieces weir_unstage(weir_widener *w, int64_t place, const weir_type *element);
/// The address of element number `lane` of an array of `element` at `place` in `scratch`.
weir_value *weir_staged_element(weir_builder *b, weir_value *scratch, int64_t place,
                                const weir_type *element, weir_value *lane);

/// A loop over the set bits of an i64.
typedef struct weir_lane_loop {
  weir_block *header, *exit;
  weir_value *lane;
} weir_lane_loop;

weir_lane_loop weir_open_lane_loop(weir_builder *b, weir_value *bits);
void weir_close_lane_loop(weir_builder *b, const weir_lane_loop *loop);

// ---- allocations.c

/// Whether margins can hold what a row of `span` bytes may overhang.
bool weir_can_confine(const weir_widener *w, const weir_access *access, int64_t span);
/// For a uniform or linear access to an allocation: the address of `low` in a row, with all up to
/// `high` kept within the margins.
weir_value *weir_confined_address(const weir_transfer *t, unsigned row, int64_t low, int64_t high);
/// For any access to an allocation: clamped i32 offsets of `access->low` from `origin`. That lies
/// in the margin, and lanes that are off in `mask` go there.
weir_pieces weir_confined_offsets(const weir_transfer *t, weir_pieces mask, weir_value **origin);

#endif
