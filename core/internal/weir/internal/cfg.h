// Clean-up of one region's control flow. Regions nested in it are left as they are.
//
// Each function takes about linear time, and returns whether it changed anything.
#ifndef WEIR_INTERNAL_CFG_H
#define WEIR_INTERNAL_CFG_H

#include <weir/internal/containers.h>
#include <weir/ir.h>

/// Erases unreachable blocks and dead or trivial block arguments, and merges straight-line blocks.
/// A block that a live op references stays, and is never merged into its predecessor.
WEIR_API bool weir_simplify_region(weir_region *region);

/// Keeps the blocks that the entry reaches through branches and references, and those that define a
/// value which such a block uses.
WEIR_API bool weir_erase_unreachable_blocks(weir_region *region);

/// Whether blocks may be added to the region and taken from it.
WEIR_API bool weir_region_has_free_blocks(const weir_region *region);

/// Whether all that the op does is go on to one block. False for NULL.
WEIR_API bool weir_is_plain_branch(const weir_op *op);

// ---- Erasing in bulk

/// Whether every branch to the block is known to pass its arguments.
WEIR_API bool weir_block_args_are_passed(const weir_block *block);
/// Takes `args` out of every branch. weir_drop_block_args() follows, once they are unused.
WEIR_API void weir_stop_passing_args(weir_arena *arena, weir_values args);
WEIR_API void weir_drop_block_args(weir_arena *arena, weir_values args);
/// Erases ops that are used only by each other, and by what is about to be erased too.
WEIR_API void weir_erase_together(weir_op_vector ops);

#endif
