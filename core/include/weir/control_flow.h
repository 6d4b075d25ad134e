// Control flow in any dialect: the interfaces that describe it, and the functions that build it.
#ifndef WEIR_CONTROL_FLOW_H
#define WEIR_CONTROL_FLOW_H

#include <weir/builder.h>

WEIR_BEGIN_DECLS

// ---- Regions that control flows through

typedef struct weir_region_edge {
  weir_region *target; ///< NULL leaves the op.
  weir_values passed;
  /// What gets them: the op's results, or the target's arguments but for any that the op supplies.
  weir_values received;
} weir_region_edge;

/// Offered by an op that runs its regions in place. `from` is the op itself, when it starts, or
/// else a terminator without successors in one of its regions. The verifier checks each edge's
/// types.
typedef struct weir_region_branch {
  size_t (*edge_count)(const weir_op *op, const weir_op *from);
  weir_region_edge (*edge)(const weir_op *op, const weir_op *from, size_t index);
  WEIR_RESERVED(2);
} weir_region_branch;

WEIR_API const weir_interface weir_region_branch_interface;

/// Offered by an op that has several successors, or that several region edges leave.
typedef struct weir_conditional {
  /// The index of the one that is taken, or -1. `constants` has each operand's value, or NULL.
  int64_t (*taken)(const weir_op *op, weir_attrs constants);
  WEIR_RESERVED(2);
} weir_conditional;

WEIR_API const weir_interface weir_conditional_interface;

// ---- Loops that are ops

/// `counter` goes from `lower` while it is below `upper`, by a positive `step`.
typedef struct weir_loop_bounds {
  weir_value *counter, *lower, *upper, *step;
  bool is_unsigned;
  WEIR_RESERVED(2);
} weir_loop_bounds;

/// Offered by an op whose regions may run more than once.
typedef struct weir_loop_like {
  /// NULL for a loop that does not count.
  weir_loop_bounds (*bounds)(const weir_op *loop);
  WEIR_RESERVED(2);
} weir_loop_like;

WEIR_API const weir_interface weir_loop_like_interface;

// ---- Calls

/// Offered by an op that calls, but not in the way of WEIR_CALL.
typedef struct weir_call_like {
  weir_op *(*callee)(const weir_op *call); ///< Gives NULL if only a run can tell.
  weir_values (*arguments)(const weir_op *call);
  WEIR_RESERVED(2);
} weir_call_like;

WEIR_API const weir_interface weir_call_like_interface;

/// Of a function whose entry block may have more arguments after those of its signature.
WEIR_API const weir_interface weir_extra_args_trait;

/// These go by the interface or the trait. The callee is NULL if unknown.
WEIR_API bool weir_op_is_call(const weir_op *op);
WEIR_API weir_op *weir_call_callee(const weir_op *call);
WEIR_API weir_values weir_call_arguments(const weir_op *call);

// ---- Building branches

/// Offered by a dialect that has branches. The first two are required.
typedef struct weir_branching {
  weir_op *(*build_branch)(weir_builder *b, weir_successor target);
  weir_op *(*build_conditional)(weir_builder *b, weir_value *condition, weir_successor if_true,
                                weir_successor if_false);
  /// Tells the branch that heads a selection where it merges, or one that heads a loop where it
  /// merges and continues.
  void (*mark_construct)(weir_op *branch, weir_block *merge, weir_block *continue_target);
  /// Runs before the builder's block is split there, and may first move those ops to another.
  void (*prepare_split)(weir_builder *b);
  /// What weir_for_begin() counts with.
  weir_value *(*build_less)(weir_builder *b, weir_value *lhs, weir_value *rhs, bool is_unsigned);
  weir_value *(*build_add)(weir_builder *b, weir_value *lhs, weir_value *rhs);
  WEIR_RESERVED(4);
} weir_branching;

WEIR_API const weir_interface weir_branching_interface;

/// An `if` or a loop that is being built. Its functions split the builder's block, and move the
/// builder from part to part, and at last to the ops that were after it. Constructs may nest. They
/// take time for the ops that they move, so go from a block's end to its start.
typedef struct weir_structure {
  weir_value *counter; ///< Of a `for`.
  weir_values carried; ///< Of a loop: the values of this iteration, and after it the last ones.
  weir_block *otherwise, *header, *latch, *merge; ///< NULL where it has none.
  const weir_branching *methods;
  weir_value *step;
  WEIR_RESERVED(2);
} weir_structure;

/// Each branch ends with values of the types in `results`. With no results, weir_if_else() may be
/// left out. weir_if_end() returns the values of the branch that ran.
WEIR_API weir_structure weir_if_begin(weir_builder *b, const weir_dialect_def *dialect,
                                      weir_value *condition, weir_types results);
WEIR_API void weir_if_else(weir_builder *b, weir_structure *s, weir_values values);
WEIR_API weir_values weir_if_end(weir_builder *b, weir_structure *s, weir_values values);

/// Build the condition after weir_while_begin(), and the body after weir_while_do(). What the
/// condition computes may be used after the loop.
WEIR_API weir_structure weir_while_begin(weir_builder *b, const weir_dialect_def *dialect,
                                         weir_values initial);
WEIR_API void weir_while_do(weir_builder *b, weir_structure *s, weir_value *condition);
/// Build the body after it. `bounds.counter` is ignored.
WEIR_API weir_structure weir_for_begin(weir_builder *b, const weir_dialect_def *dialect,
                                       weir_loop_bounds bounds, weir_values initial);
/// Ends either loop with the next iteration's values, and returns the last ones.
WEIR_API weir_values weir_loop_end(weir_builder *b, weir_structure *s, weir_values next);

// ---- Changing blocks. To clone them, see <weir/builder.h> and weir_ssa_repair().

/// Moves the ops after the builder to a new block, which it returns, and branches there. The
/// builder is left ahead of that branch.
WEIR_API weir_block *weir_split_at(weir_builder *b, const weir_dialect_def *dialect);
/// Puts a new block on the way to successor `index`, and returns it. NULL after an error.
WEIR_API weir_block *weir_split_edge(weir_op *branch, size_t index,
                                     const weir_dialect_def *dialect);
/// Moves all ops of `block` but its terminator to the builder, with `args` for its arguments.
/// Returns the terminator's operands.
WEIR_API weir_values weir_inline_block(weir_builder *b, weir_block *block, weir_values args);

WEIR_END_DECLS
#endif
