// Removal of block arguments that carry no information.
#ifndef WEIR_TRANSFORM_BLOCK_ARGS_H
#define WEIR_TRANSFORM_BLOCK_ARGS_H

#include <weir/internal/ir.h>

/// Whether every branch to the block is known to pass its arguments.
bool weir_block_args_are_passed(const weir_block *block);
/// Takes `args` out of every branch. weir_drop_block_args() follows, once they are unused.
void weir_stop_passing_args(weir_arena *arena, weir_values args);
void weir_drop_block_args(weir_arena *arena, weir_values args);

/// Removes those of `args`, all of reachable blocks, that only ever receive one other value.
bool weir_remove_trivial_args(weir_arena *arena, const weir_dominance *dominance, weir_values args);
/// Removes the arguments that reach no effect, with the ops that depend on them.
bool weir_remove_dead_args(weir_arena *arena, weir_region *region);

#endif
