// A widened kernel, divided into phases. Every gang of a workgroup runs one before any goes on.
//
// A phase starts after a barrier, or wherever control could come from more than one phase, so that
// no code is duplicated. If all gangs provably go through the same phases, they are in lockstep:
// each phase is a plain loop over the gangs, and what is the same for all stays in registers.
// Otherwise each gang records the position in the schedule at which it waits.
#ifndef WEIR_SIMT_PHASES_H
#define WEIR_SIMT_PHASES_H

#include "analysis/shapes.h"
#include <weir/internal/llvm_build.h>

/// A jump to the start of a phase, or a return, alone in its block.
typedef struct weir_phase_exit {
  weir_op *op;
  struct weir_phase *target; ///< NULL for a return.
  uint32_t position;         ///< Where the gang then waits: for a back edge, at the latch.
} weir_phase_exit;

typedef struct weir_phase {
  weir_block *entry;
  const weir_node *node;
  WEIR_VECTOR(weir_phase_exit) exits;
  weir_block *preheader, *header; ///< Of its loop over gangs.
  bool has_work;                  ///< Without any, all its values are the same for all gangs.
} weir_phase;

typedef struct weir_phases {
  weir_arena *arena;
  weir_op *kernel;
  weir_simt_layout layout;
  const weir_shapes *shapes; ///< Across gangs, not lanes.
  bool in_lockstep;
  WEIR_VECTOR(weir_phase *) all; ///< In the schedule's order.
  weir_id_map by_block;
} weir_phases;

/// Removes the barriers and finds the phases. The kernel's entry block is left in none, with what
/// all gangs share.
weir_status weir_find_phases(weir_phases *p);

/// NULL for the kernel's entry block.
static inline weir_phase *weir_phase_of(const weir_phases *p, const weir_block *block) {
  return block ? weir_id_map_get(&p->by_block, weir_block_id(block)) : NULL;
}

/// Room for a value of each gang. Returns its offset in scratch memory.
int64_t weir_reserve_slot(weir_phases *p, const weir_type *type);
weir_value *weir_slot_address(weir_builder *b, int64_t slot, const weir_type *type,
                              weir_value *gang);

/// Moves through scratch memory, or computes again, whatever one phase hands to another. Only
/// arguments that all gangs share are left on the phases' entries.
void weir_carry_values(weir_phases *p);

#endif
