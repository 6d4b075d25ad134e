// Widening loads, stores and atomics.
//
// In a buffer, one test covers all of an access's lanes and members, and what fails it goes lane by
// lane through a shared routine. In an allocation, which one thread owns and where an index out of
// range may give any value, there is no test: offsets are clamped, vectors overhang into margins,
// and a masked store reads, blends and writes back.
//
// Each file below uses only those above it. access.c and atomics.c choose among them.
#ifndef WEIR_SIMT_MEMORY_H
#define WEIR_SIMT_MEMORY_H

#include "vectorize/widener.h"

enum {
  // Scratch memory starts with the operands of loops over lanes.
  SCRATCH_OFFSETS = 0,
  SCRATCH_DATA = SCRATCH_OFFSETS + 8 * WEIR_MAX_LANES,
  SCRATCH_MORE_DATA = SCRATCH_DATA + 8 * WEIR_MAX_LANES,
  SCRATCH_RESERVED = SCRATCH_DATA + WEIR_MAX_EXTENT * WEIR_MAX_LANES,
  // The room on each side of an allocation.
  SMALLEST_MARGIN = 2 * WEIR_MAX_EXTENT,
  LARGEST_MARGIN = 4096,
};

/// An access while it is widened.
typedef struct weir_transfer {
  weir_widener *w;
  const weir_access *access;
  weir_wide base, root, size;
  int64_t element;                      ///< Its bytes.
  unsigned lanes;                       ///< In each vector of `members`.
  bool may_be_staged;                   ///< The addresses may be of a copy in scratch memory.
  weir_parts members[WEIR_MAX_MEMBERS]; ///< What is to be stored, or has been loaded.
} weir_transfer;

static inline const weir_access *weir_access_of(const weir_widener *w, const weir_op *op) {
  return weir_id_map_get(&w->accesses, weir_op_id(op));
}

static inline bool weir_is_one_memory(const weir_transfer *t) {
  return t->base.shape.kind == WEIR_UNIFORM && t->size.shape.kind == WEIR_UNIFORM;
}

// ---- moves.c: one vector of each member, to or from memory that is known to be there

weir_transfer weir_begin_transfer(weir_widener *w, const weir_op *op);
weir_value *weir_transfer_load(const weir_transfer *t, const weir_type *type, weir_value *address);
void weir_transfer_store(const weir_transfer *t, weir_value *value, weir_value *address);
/// The bytes that each lane touches, from `access->low` on.
int64_t weir_extent_of(const weir_access *access);

/// If the narrow members of a load fill whole words, each is replaced by its word, and back again.
void weir_pack_members(weir_transfer *t);
void weir_unpack_members(weir_transfer *t);

/// Where the lanes of one vector have the access's first byte.
typedef struct weir_footprint {
  int64_t lowest;                         ///< The least of their steps.
  int64_t distances[WEIR_MAX_PART_LANES]; ///< From there.
} weir_footprint;

/// Whether a store writes each element of one stretch of memory exactly once, and so can be masked.
bool weir_is_contiguous(const weir_transfer *t, const weir_footprint *footprint);
/// For lanes at constant distances from `address`. `mask` may be NULL.
void weir_move_nearby(weir_transfer *t, unsigned vector, const weir_footprint *footprint,
                      weir_value *address, weir_value *mask);
/// Whether weir_move_apart() loads one element at a time, and so can leave lanes out.
bool weir_is_gathered(const weir_access *access);
/// The bytes that weir_move_apart() touches for each lane.
int64_t weir_extent_apart(const weir_transfer *t);
/// For lanes at `offsets` from `origin`. `mask` may be NULL.
void weir_move_apart(weir_transfer *t, unsigned vector, weir_value *origin, weir_value *offsets,
                     weir_value *mask);

// ---- allocations.c

/// Whether an access that is not clamped still stays within its allocation's margins.
bool weir_stays_in_margins(const weir_widener *w, const weir_access *access);
/// The bytes from the first that a row of a uniform or linear access touches, to the last.
int64_t weir_row_span(const weir_widener *w, const weir_access *access);

// ---- addresses.c: where an access goes, and whether it may. A NULL condition needs no test.

typedef struct weir_row_place {
  weir_value *address; ///< Of the lowest byte that any lane of the row touches.
  weir_value *is_valid;
} weir_row_place;

typedef struct weir_lane_places {
  weir_value *origin;
  weir_parts offsets; ///< Of `access->low`: i32 and not negative, or i64.
  weir_value *are_valid;
} weir_lane_places;

/// Each lane's `access->low` is at `start` + its index * `scale`.
typedef struct weir_lane_indices {
  weir_value *start;
  int64_t scale;      ///< It fits an i32.
  weir_parts indices; ///< Signed, of 32 bits if they can be, or else of 64.
} weir_lane_indices;

/// For any access to one memory.
weir_lane_indices weir_index_lanes(const weir_transfer *t);
/// For a uniform or linear access.
weir_row_place weir_locate_row(const weir_transfer *t, unsigned row);
/// For any access to one memory. Lanes that are off get a place that does no harm, unless it is
/// raw.
weir_lane_places weir_locate_lanes(const weir_transfer *t);
/// For any access to an allocation. Lanes that are off in `mask` go to the margin.
weir_lane_places weir_confine_lanes(const weir_transfer *t, weir_parts mask);
/// For any access to a buffer: each lane's address of a member as an i64, and the active lanes
/// where that is in range.
weir_parts weir_lane_addresses(const weir_transfer *t, int64_t delta, weir_parts *valid);

/// What is built between these two runs only if `condition` holds. Otherwise the result, if there
/// is one, is zero.
weir_block *weir_open_check(weir_builder *b, weir_value *condition, const weir_type *result);
weir_value *weir_close_check(weir_builder *b, weir_block *join, weir_value *result);

// ---- lane_loops.c: one lane at a time, through scratch memory

void weir_stage(weir_widener *w, int64_t place, weir_parts parts);
weir_parts weir_unstage(weir_widener *w, int64_t place, const weir_type *element);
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

// ---- slow_path.c

/// Serves any load or store.
void weir_transfer_by_lanes(weir_transfer *t);
/// For a load from one memory: copies each lane's members to SCRATCH_DATA + its number * `stride`,
/// with the gaps that they have between them.
void weir_stage_records(const weir_transfer *t, int64_t stride);

// ---- prefetch.c

/// Asks for what the row at `address` is likely to want soon, if that helps.
void weir_prefetch_ahead(const weir_transfer *t, weir_value *address);

#endif
