// Changes to block arguments in bulk, and removal of those that carry no information.
#ifndef WEIR_TRANSFORM_BLOCK_ARGS_H
#define WEIR_TRANSFORM_BLOCK_ARGS_H

#include <weir/internal/cfg.h>
#include <weir/internal/ir.h>

/// Values that branches are to pass after those that they do. Set `arena` before use.
typedef struct weir_new_args {
  weir_arena *arena;
  weir_map lists; ///< For each branch, a weir_value_vector for each successor.
  weir_op_vector branches;
} weir_new_args;

void weir_queue_arg(weir_new_args *queue, const weir_edge *edge, weir_value *value);
void weir_pass_queued_args(const weir_new_args *queue);

/// Removes those of `args`, all of reachable blocks, that only ever receive one other value.
bool weir_remove_trivial_args(weir_arena *arena, const weir_dominance *dominance, weir_values args);
/// Removes the arguments that reach no effect, with the ops that depend on them.
bool weir_remove_dead_args(weir_arena *arena, weir_region *region);

#endif
