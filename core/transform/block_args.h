// Changes to block arguments in bulk, and removal of those that carry no information.
#ifndef WEIR_TRANSFORM_BLOCK_ARGS_H
#define WEIR_TRANSFORM_BLOCK_ARGS_H

#include <weir/internal/ir.h>

/// Values that branches are to pass after those that they do. Set `arena` before use.
typedef struct weir_new_args {
  weir_arena *arena;
  weir_map lists; ///< For each branch, a weir_value_vector for each successor.
  weir_op_vector branches;
} weir_new_args;

void weir_queue_arg(weir_new_args *queue, const weir_edge *edge, weir_value *value);
void weir_pass_queued_args(const weir_new_args *queue);

/// Whether every branch to the block is known to pass its arguments.
bool weir_block_args_are_passed(const weir_block *block);
/// Takes `args` out of every branch. weir_drop_block_args() follows, once they are unused.
void weir_stop_passing_args(weir_arena *arena, weir_values args);
void weir_drop_block_args(weir_arena *arena, weir_values args);

/// Removes those of `args`, all of reachable blocks, that only ever receive one other value.
bool weir_remove_trivial_args(weir_arena *arena, const weir_dominance *dominance, weir_values args);
/// Erases ops that only each other use, in any order.
void weir_erase_together(weir_op_vector ops);
/// Removes the arguments that reach no effect, with the ops that depend on them.
bool weir_remove_dead_args(weir_arena *arena, weir_region *region);

#endif
