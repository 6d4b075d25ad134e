// Clean-up of one region's control flow. Regions nested in it are left as they are.
//
// Each function takes about linear time, and returns whether it changed anything.
#ifndef WEIR_INTERNAL_CFG_H
#define WEIR_INTERNAL_CFG_H

#include <weir/ir.h>

/// Erases unreachable blocks and dead or trivial block arguments, and merges straight-line blocks.
/// A block that a live op references stays, and is never merged into its predecessor.
WEIR_API bool weir_simplify_region(weir_region *region);

/// Keeps the blocks that the entry reaches through branches and references, and those that define a
/// value which such a block uses.
WEIR_API bool weir_erase_unreachable_blocks(weir_region *region);

/// Whether blocks may be added to the region and taken from it.
WEIR_API bool weir_region_has_free_blocks(const weir_region *region);

#endif
