// Sparse forward dataflow analysis, and two analyses that are built on it.
//
// The solver keeps one state for each value. It starts from nothing and follows only the branches
// and region edges that may be taken (Wegman and Zadeck, "Constant propagation with conditional
// branches", 1991). It does not follow calls.
#ifndef WEIR_DATAFLOW_H
#define WEIR_DATAFLOW_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

typedef struct weir_dataflow weir_dataflow;

/// A lattice, and how ops act on it. States are plain bytes, which the solver copies.
typedef struct weir_dataflow_def {
  size_t state_size;
  /// Sets the zeroed `state` to what holds for any value of the type.
  void (*set_unknown)(void *state, const weir_type *type);
  /// Refines that for a result, or for a region's argument that no edge supplies, from the states
  /// of the op's operands, which are all there. It runs again when one of them changes.
  void (*transfer)(const weir_dataflow *flow, const weir_value *value, void *state);
  /// Makes `state` cover `other` too, and returns whether it changed.
  bool (*join)(void *state, const void *other);
  /// Replaces `join` once a state has changed a few times. After a few more it becomes unknown.
  bool (*widen)(void *state, const void *other);
  /// The only value that the state allows, or NULL. Without it, every branch may be taken.
  const weir_attr *(*constant)(const void *state, const weir_type *type);
  WEIR_RESERVED(4);
} weir_dataflow_def;

/// Analyses all within `root`. The result lives in `arena`. `data` is for `transfer`.
WEIR_API const weir_dataflow *weir_dataflow_solve(weir_arena *arena, weir_op *root,
                                                  const weir_dataflow_def *def, void *data);
WEIR_API void *weir_dataflow_data(const weir_dataflow *flow);
/// NULL if no run computes the value.
WEIR_API const void *weir_dataflow_state(const weir_dataflow *flow, const weir_value *value);
/// What `constant` gives for that state, or NULL.
WEIR_API const weir_attr *weir_dataflow_constant(const weir_dataflow *flow,
                                                 const weir_value *value);
WEIR_API bool weir_dataflow_reaches(const weir_dataflow *flow, const weir_block *block);

// ---- Constants, by the ops' folders

WEIR_API const weir_dataflow_def weir_constant_dataflow;
WEIR_API const weir_analysis_def weir_constants_analysis;
WEIR_API const weir_dataflow *weir_pass_constants(weir_pass *pass, weir_op *root);

// ---- Integer ranges. A state is a weir_int_range.

/// Bounds on an integer, or on each element of a vector, read as signed and as unsigned. Both ends
/// are included. `width` is 0, and the bounds say nothing, for other types and past 64 bits.
typedef struct weir_int_range {
  unsigned width;
  int64_t signed_min, signed_max;
  uint64_t unsigned_min, unsigned_max;
} weir_int_range;

/// What an op does to integers, with results that wrap. Comparisons give 0 or 1.
typedef enum weir_int_operator {
  WEIR_INT_OTHER,
  WEIR_INT_ADD,
  WEIR_INT_SUB,
  WEIR_INT_MUL,
  WEIR_INT_UDIV,
  WEIR_INT_SDIV,
  WEIR_INT_UREM,
  WEIR_INT_SREM,
  WEIR_INT_AND,
  WEIR_INT_OR,
  WEIR_INT_XOR,
  WEIR_INT_SHL,
  WEIR_INT_LSHR,
  WEIR_INT_ASHR,
  WEIR_INT_UMIN,
  WEIR_INT_UMAX,
  WEIR_INT_SMIN,
  WEIR_INT_SMAX,
  WEIR_INT_EQ,
  WEIR_INT_NE,
  WEIR_INT_SLT,
  WEIR_INT_SLE,
  WEIR_INT_SGT,
  WEIR_INT_SGE,
  WEIR_INT_ULT,
  WEIR_INT_ULE,
  WEIR_INT_UGT,
  WEIR_INT_UGE,
  WEIR_INT_ZEXT, ///< To any width: it truncates too.
  WEIR_INT_SEXT,
  WEIR_INT_SELECT,
} weir_int_operator;

/// Offered by ops, or by a dialect for all of its own. Either hook may be NULL.
typedef struct weir_integer_semantics {
  weir_int_operator (*operator_of)(const weir_op *op);
  /// For any other op: narrows `range`, which starts as all of the result's type.
  void (*infer)(const weir_dataflow *ranges, const weir_value *result, weir_int_range *range);
  WEIR_RESERVED(2);
} weir_integer_semantics;

WEIR_API const weir_interface weir_integer_semantics_interface;

/// Both fill in the other pair of bounds.
WEIR_API weir_int_range weir_signed_range(unsigned width, int64_t min, int64_t max);
WEIR_API weir_int_range weir_unsigned_range(unsigned width, uint64_t min, uint64_t max);
/// For the operators from WEIR_INT_ADD to WEIR_INT_UGE. Two single values give a single value,
/// unless the result is undefined: a division by zero or one that overflows, or too long a shift.
WEIR_API weir_int_range weir_int_range_apply(weir_int_operator op, weir_int_range lhs,
                                             weir_int_range rhs);

WEIR_API const weir_dataflow_def weir_range_dataflow;
WEIR_API const weir_analysis_def weir_ranges_analysis;
WEIR_API const weir_dataflow *weir_pass_ranges(weir_pass *pass, weir_op *root);

WEIR_END_DECLS
#endif
