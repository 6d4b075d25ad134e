// A widened kernel, divided into pieces that each gang of a workgroup runs in turn.
//
// A piece starts after a barrier, or wherever control could come from more than one piece, so that
// no code is duplicated. If all gangs provably go through the same pieces, they are in lockstep:
// each piece is a plain loop, and what is the same for all gangs stays in registers. Otherwise each
// gang records its next piece, and the earliest of those runs next.
#ifndef WEIR_SIMT_PIECES_H
#define WEIR_SIMT_PIECES_H

#include "analysis/shapes.h"
#include <weir/internal/llvm_build.h>

/// A jump to the start of a piece, or a return, alone in its block.
typedef struct weir_exit {
  weir_op *op;
  struct weir_piece *target; ///< NULL for a return.
  uint32_t rank;             ///< Of where the gang then waits. The lowest goes on first.
} weir_exit;

typedef struct weir_piece {
  weir_block *entry;
  const weir_stop *stop;
  WEIR_VECTOR(weir_exit) exits;
  weir_block *start, *turn; ///< Of its loop over gangs: the block ahead of it, and its header.
  bool has_work;            ///< Without any, all its values are the same for all gangs.
} weir_piece;

typedef struct weir_division {
  weir_arena *arena;
  weir_op *kernel;
  weir_shapes shapes; ///< Across gangs, not lanes.
  int64_t gang_count, scratch_size;
  bool in_lockstep;
  WEIR_VECTOR(weir_piece *) pieces;
  weir_id_map by_block;
} weir_division;

/// Removes the barriers and fills in `pieces`, but for their loops. The kernel's entry
/// block is left in no piece, with what all gangs share.
weir_status weir_divide_kernel(weir_division *d);

/// NULL for the kernel's entry block.
static inline weir_piece *weir_piece_of(const weir_division *d, const weir_block *block) {
  return block ? weir_id_map_get(&d->by_block, weir_block_id(block)) : NULL;
}

/// Room for a value of each gang. Returns its offset in scratch memory.
int64_t weir_reserve_slot(weir_division *d, const weir_type *type);
weir_value *weir_slot_address(weir_builder *b, int64_t slot, const weir_type *type,
                              weir_value *gang);

/// Moves through scratch memory, or computes again, whatever one piece hands to another. Only
/// arguments that all gangs share are left on the pieces' entries.
void weir_carry_values(weir_division *d);

#endif
