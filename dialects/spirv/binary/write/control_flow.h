// The order in which a function's blocks are written, and SPIR-V's rules for structured control
// flow.
#ifndef WEIR_SPIRV_CONTROL_FLOW_H
#define WEIR_SPIRV_CONTROL_FLOW_H

#include <weir/internal/ir.h>

/// The references of a terminator that heads a selection or a loop, or NULL.
weir_block *weir_spirv_merge_block_of(const weir_op *terminator);
weir_block *weir_spirv_continue_block_of(const weir_op *terminator);

typedef struct block_order {
  weir_block_vector blocks;
  size_t reachable_count; ///< By branches or references. The others come last.
  uint32_t *positions;    ///< By block id, from 1. The caller allocates it, zeroed, for the module.
} block_order;

/// Each block comes after its dominators, and each construct ahead of its merge block.
void weir_spirv_order_blocks(weir_arena *arena, const weir_region *body, block_order *order);

weir_status weir_spirv_check_structure(weir_arena *arena, const block_order *order);

#endif
