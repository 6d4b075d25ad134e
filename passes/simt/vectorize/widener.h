// Widening gives a kernel a new body, in which one run through the code serves a gang.
//
// A varying value becomes slices: one vector of eight lanes for each subgroup of the gang. A
// varying condition is kept as a mask of 32-bit lanes, each all ones or all zeros, which is how
// AVX2 and NEON compare and blend; LLVM would pack and unpack a vector of i1 at every block
// boundary.
#ifndef WEIR_SIMT_WIDENER_H
#define WEIR_SIMT_WIDENER_H

#include "analysis/accesses.h"
#include "analysis/bounds.h"
#include "analysis/gang.h"
#include <weir/internal/llvm_build.h>
#include <weir/internal/ssa.h>

enum { SLICE = WEIR_SUBGROUP_SIZE };

/// One value for each slice, or for each row. In a mask, NULL has every lane on.
typedef struct weir_pieces {
  weir_value *at[WEIR_MAX_SLICES];
} weir_pieces;

/// What stands for one of the original values.
typedef struct weir_wide {
  weir_shape shape;
  const weir_type *type;
  weir_pieces bases;  ///< If uniform or linear. A uniform value is the base of every row.
  weir_value *holds;  ///< Whether a guess is right.
  weir_pieces slices; ///< If varying, or a guess.
} weir_wide;

typedef struct weir_wide_variable {
  weir_shape shape;
  const weir_type *type;
  weir_variable *bases[WEIR_MAX_SLICES], *holds, *slices[WEIR_MAX_SLICES];
} weir_wide_variable;

typedef struct weir_widener {
  weir_builder builder, *b;
  weir_arena *arena;
  weir_op *kernel;
  weir_region *body; ///< Its new one.
  weir_kernel_facts facts;
  weir_gang gang;
  unsigned slice_count, row_count;
  int64_t gang_count;
  weir_schedule *schedule;
  const weir_shapes *shapes;
  const weir_bounds *bounds;
  weir_id_map accesses;
  weir_map placements; ///< The scratch offset of each allocation, by its id.
  weir_ssa *ssa;
  weir_id_map values;

  const weir_stop *stop; ///< Where the op that is being widened stands.
  const weir_op *op;
  weir_pieces mask; ///< Never all off while anything but a few pure ops runs.
} weir_widener;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `slice`.
#define for_each_slice(slice, w) for (unsigned slice = 0; slice < (w)->slice_count; slice++)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `row`.
#define for_each_row(row, w) for (unsigned row = 0; row < (w)->row_count; row++)

static inline unsigned row_of(const weir_widener *w, unsigned slice) {
  return slice * SLICE / w->gang.row_length;
}

/// The step of lane number `lane` of a slice.
static inline int64_t step_of(const weir_widener *w, weir_shape shape, unsigned slice,
                              unsigned lane) {
  return weir_step(shape, (slice * SLICE + lane) % w->gang.row_length);
}

// ---- values.c

const weir_type *weir_slice_type(const weir_type *scalar);
weir_wide weir_wide_uniform(weir_value *scalar);
weir_wide weir_wide_varying(const weir_type *type, weir_pieces slices);
/// An operand of the current op.
weir_wide weir_wide_of(weir_widener *w, const weir_value *original);
weir_pieces weir_spread(weir_widener *w, const weir_wide *wide);
weir_pieces weir_slices_of(weir_widener *w, const weir_value *original);
/// An operand that is known to be uniform.
weir_value *weir_scalar_of(weir_widener *w, const weir_value *original);
void weir_define(weir_widener *w, const weir_value *original, weir_wide wide);
/// Defines a result from one scalar for each row, in whichever shape it was found to have.
void weir_define_by_rows(weir_widener *w, const weir_value *original, weir_pieces scalars);

weir_wide_variable *weir_wide_variable_create(weir_widener *w, weir_shape shape,
                                              const weir_type *type);
weir_wide weir_wide_read(weir_widener *w, const weir_wide_variable *variable);
/// Lanes that are off in `mask` keep their value, which needs a varying variable.
void weir_wide_write(weir_widener *w, const weir_wide_variable *variable, const weir_wide *value,
                     weir_pieces mask);
void weir_wide_clear(weir_widener *w, const weir_wide_variable *variable);

// ---- masks.c

weir_value *weir_mask_from_bools(weir_builder *b, weir_value *bools);
weir_value *weir_bools_from_mask(weir_builder *b, weir_value *mask);
/// `mask` may be NULL.
weir_value *weir_blend(weir_builder *b, weir_value *mask, weir_value *if_on, weir_value *if_off);
/// A mask with no NULL in it.
weir_pieces weir_explicit_mask(weir_widener *w, weir_pieces mask);
weir_pieces weir_intersect(weir_widener *w, weir_pieces first, weir_pieces second);
weir_value *weir_fold_slices(weir_widener *w, const weir_op_def *def, weir_pieces slices);
/// An i8 with a bit for each lane of one slice.
weir_value *weir_slice_bits(weir_builder *b, weir_value *mask);
/// An i64 with a bit for each lane of the gang.
weir_value *weir_lane_bits(weir_widener *w, weir_pieces mask);
weir_value *weir_any_lane(weir_widener *w, weir_pieces mask);
/// NULL if that is known.
weir_value *weir_every_lane(weir_widener *w, weir_pieces mask);

// ---- The ops

/// Reports the first op that widening does not know.
weir_status weir_check_widenable(const weir_op *kernel);
void weir_widen_body(weir_widener *w);
void weir_widen_op(weir_widener *w, const weir_op *op);
void weir_widen_arithmetic(weir_widener *w, const weir_op *op);
void weir_widen_ballot(weir_widener *w, const weir_op *op);
void weir_widen_shuffle(weir_widener *w, const weir_op *op);
void weir_widen_broadcast_first(weir_widener *w, const weir_op *op);
void weir_widen_reduce(weir_widener *w, const weir_op *op);
void weir_widen_access(weir_widener *w, const weir_op *op);
void weir_widen_atomic(weir_widener *w, const weir_op *op);
void weir_widen_allocate(weir_widener *w, const weir_op *op);

/// Gives each allocation its place in scratch memory, and records that in the kernel.
weir_status weir_place_allocations(weir_widener *w);

// ---- subgroups.c

weir_value *weir_combine(weir_builder *b, weir_simt_combine kind, weir_value *x, weir_value *y);
weir_value *weir_identity(weir_builder *b, weir_simt_combine kind, const weir_type *type);
/// Over one slice, in which inactive lanes hold the identity.
weir_value *weir_scan(weir_builder *b, weir_simt_combine kind, weir_simt_scan scan,
                      unsigned cluster, weir_value *slice);

#endif
