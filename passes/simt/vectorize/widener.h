// Widening gives a kernel a new body, in which one run through the code serves a gang.
//
// A varying value becomes parts: vectors with as many lanes as a register has of 32 bits. A varying
// condition is a mask. Without mask registers that has 32-bit lanes, each all ones or all zeros,
// which is how such CPUs compare and blend; LLVM would pack and unpack a vector of i1 at every
// block boundary.
#ifndef WEIR_SIMT_WIDENER_H
#define WEIR_SIMT_WIDENER_H

#include "analysis/accesses.h"
#include <weir/internal/simt_target.h>

enum {
  WEIR_MIN_PART_LANES = 4,
  WEIR_MAX_PART_LANES = 16,
  WEIR_MAX_PARTS = WEIR_MAX_LANES / WEIR_MIN_PART_LANES,
};

/// One value for each part of a gang, or for each row. In a mask, NULL has every lane on.
typedef struct weir_parts {
  weir_value *at[WEIR_MAX_PARTS];
} weir_parts;

#define WEIR_ALL_LANES ((weir_parts){0})

/// What stands for one of the original values.
typedef struct weir_wide {
  weir_shape shape;
  const weir_type *type;
  weir_parts bases;  ///< If uniform or linear. A uniform value is the base of every row.
  weir_value *guard; ///< If speculative: whether the bases may be used.
  weir_parts parts;  ///< If varying or speculative.
} weir_wide;

typedef struct weir_wide_variable weir_wide_variable;

/// What the choice of a gang, and other decisions, need to know of a kernel.
typedef struct weir_kernel_facts {
  weir_simt_target target;
  int64_t width; ///< The workgroup's size along x.
  int64_t invocations;
  unsigned subgroup_size; ///< 0 if no op depends on it.
  bool has_barriers;      ///< For the whole workgroup.
  bool has_matrices;
  int64_t workspace; ///< The most scratch memory that an op needs while it runs.
} weir_kernel_facts;

typedef struct weir_widener {
  weir_builder builder, *b;
  weir_arena *arena;
  weir_op *kernel;
  weir_region *body; ///< Its new one.
  weir_kernel_facts facts;
  weir_gang gang;
  unsigned part_lanes, part_count, row_count; ///< A scalar gang has no parts.
  int64_t gang_count;
  const weir_schedule *schedule;
  weir_offsets *offsets;
  const weir_shapes *shapes;
  weir_id_map accesses;
  weir_id_map group_dependents; ///< The values that follow from the workgroup's id.
  weir_map placements;          ///< Of each allocation in scratch memory, by its id.
  weir_ssa *ssa;
  weir_id_map values;
  weir_map votes;
  weir_value *frame; ///< For a debugger, once a scalar gang has selected its own.

  const weir_node *node; ///< Where the op that is being widened stands.
  const weir_op *op;
  weir_parts mask; ///< Never all off while anything but a few pure ops runs.
} weir_widener;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `part`.
#define for_each_part(part, w) for (unsigned part = 0; part < (w)->part_count; part++)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `row`.
#define for_each_row(row, w) for (unsigned row = 0; row < (w)->row_count; row++)

// ---- gang.c

weir_kernel_facts weir_kernel_facts_of(const weir_op *kernel);
/// The gang that is expected to be fastest. `lanes`, unless 0, is its size if subgroups allow.
weir_gang weir_choose_gang(const weir_widener *w, unsigned lanes);
/// How many workgroups along x had best run as one.
int64_t weir_choose_joined_groups(const weir_widener *w);

static inline unsigned weir_part_lanes(weir_simt_target target, unsigned gang_lanes) {
  return WEIR_MIN(target.register_bits / 32, gang_lanes);
}

// ---- parts.c: vectors and masks

static inline unsigned weir_lanes_in(const weir_value *vector) {
  return (unsigned)weir_element_count(weir_value_type(vector));
}

/// A mask's, for bool.
const weir_type *weir_part_type(const weir_widener *w, const weir_type *scalar);
/// The vectors end to end. With a count that is no power of two, the last ones repeat.
weir_value *weir_concatenate(weir_builder *b, weir_values vectors);
/// The same lanes of the gang, in vectors of `lanes` each.
weir_parts weir_regroup(weir_widener *w, weir_parts parts, unsigned lanes);
/// From one scalar for each `lanes` lanes of the gang.
weir_parts weir_broadcast_each(weir_widener *w, weir_parts scalars, unsigned lanes);
weir_value *weir_fold_parts(weir_widener *w, const weir_op_def *def, weir_parts parts);

weir_value *weir_mask_from_bools(weir_widener *w, weir_value *bools);
weir_value *weir_bools_from_mask(weir_builder *b, weir_value *mask);
/// `mask` may be NULL in both.
weir_value *weir_blend(weir_builder *b, weir_value *mask, weir_value *if_on, weir_value *if_off);
weir_value *weir_zero_if_off(weir_builder *b, weir_value *mask, weir_value *integers);
/// A mask with no NULL in it.
weir_parts weir_explicit_mask(weir_widener *w, weir_parts mask);
/// An integer with a bit for each lane of one vector of a mask, or of bools.
weir_value *weir_mask_bits(weir_builder *b, weir_value *mask);
weir_value *weir_all_are_on(weir_builder *b, weir_value *mask);
/// An i64 with a bit for each lane of the gang.
weir_value *weir_lane_bits(weir_widener *w, weir_parts mask);

// ---- votes.c

/// Scalar bools that say whether every lane of a mask is on, and any. NULL if only its vectors
/// tell.
typedef struct weir_votes {
  weir_value *every, *any;
} weir_votes;

weir_votes weir_known_votes(const weir_widener *w, weir_parts mask);
void weir_note_votes(weir_widener *w, weir_parts mask, weir_votes votes);
/// For an op that gives a varying bool.
weir_votes weir_derive_votes(weir_widener *w, const weir_op *op, const weir_wide *operands);
weir_value *weir_any_lane(weir_widener *w, weir_parts mask);
/// NULL for WEIR_ALL_LANES.
weir_value *weir_every_lane(weir_widener *w, weir_parts mask);
/// These two keep track of the votes.
weir_parts weir_intersect(weir_widener *w, weir_parts first, weir_parts second);
weir_parts weir_complement(weir_widener *w, weir_parts mask);

// ---- values.c

weir_wide weir_wide_uniform(weir_value *scalar);
weir_wide weir_wide_varying(const weir_type *type, weir_parts parts);
/// An operand of the current op.
weir_wide weir_wide_of(weir_widener *w, const weir_value *original);
weir_parts weir_spread(weir_widener *w, const weir_wide *wide);
weir_parts weir_parts_of(weir_widener *w, const weir_value *original);
/// An operand that is known to be uniform.
weir_value *weir_scalar_of(weir_widener *w, const weir_value *original);
/// What the first active lane has.
weir_value *weir_first_active(weir_widener *w, const weir_value *original);
void weir_define(weir_widener *w, const weir_value *original, weir_wide wide);
/// Saves the active lanes of the block's values that are used after the current loop.
void weir_keep_live_outs(weir_widener *w, const weir_block *block);
/// Defines a result from one scalar for each `lanes` lanes, in whichever shape it was found to
/// have.
void weir_define_each(weir_widener *w, const weir_value *original, weir_parts scalars,
                      unsigned lanes);

weir_wide_variable *weir_wide_variable_create(weir_widener *w, weir_shape shape,
                                              const weir_type *type);
weir_wide weir_wide_read(weir_widener *w, const weir_wide_variable *variable);
/// Lanes that are off in `mask` keep their value, which needs a varying variable.
void weir_wide_write(weir_widener *w, const weir_wide_variable *variable, const weir_wide *value,
                     weir_parts mask);
void weir_wide_clear(weir_widener *w, const weir_wide_variable *variable);

// ---- The ops

typedef void weir_widen_fn(weir_widener *w, const weir_op *op);

weir_widen_fn weir_widen_arithmetic, weir_widen_ballot, weir_widen_shuffle,
    weir_widen_broadcast_first, weir_widen_reduce, weir_widen_access, weir_widen_atomic,
    weir_widen_call, weir_widen_watch, weir_widen_statement, weir_widen_allocate,
    weir_widen_matrix_access, weir_widen_matrix_multiply;

int64_t weir_matrix_workspace(const weir_op *op);

/// Builds the new body's control flow, and calls `widen` for each op but the terminators.
void weir_linearize(weir_widener *w, weir_widen_fn *widen);

// ---- routines.c

typedef struct weir_routine {
  const char *name; ///< It starts with "weir.", and tells all that the body depends on.
  void (*build)(weir_builder *b, weir_value *const *args, const void *data);
  const void *data;
  /// So a call should not cost the common path its registers. It must then use no vector: on x86,
  /// LLVM would end it with a vzeroupper that spoils them.
  bool is_rare;
} weir_routine;

/// Builds it first, if the module lacks it.
weir_op *weir_call_routine(weir_widener *w, const weir_routine *routine, weir_values args);

// ---- allocations.c

/// Makes each private allocation serve a whole gang, ahead of the analysis of shapes.
weir_status weir_share_out_private_memory(weir_widener *w);
/// Gives each allocation its place in scratch memory, and fills that part of `layout` in.
weir_status weir_place_allocations(weir_widener *w, weir_simt_layout *layout);

// ---- prefetch.c

/// Makes `group_dependents`.
void weir_find_group_dependents(weir_widener *w);

// ---- subgroups.c

/// Over each cluster of one vector, in which inactive lanes hold the identity.
weir_value *weir_scan(weir_builder *b, weir_simt_combine kind, weir_simt_scan scan,
                      unsigned cluster, weir_value *vector);

#endif
