// Orders blocks in reverse post-order, with merge and continue references counted as edges. They
// are followed first, which puts them last, after the construct's body.
#include "control_flow.h"

static weir_block *reference_of(const weir_op *terminator, const char *name) {
  int field = weir_field_index(weir_op_def_of(terminator)->references, name);
  return field < 0 ? NULL : weir_op_reference(terminator, (size_t)field);
}

weir_block *weir_spirv_merge_block_of(const weir_op *terminator) {
  return reference_of(terminator, "merge");
}

weir_block *weir_spirv_continue_block_of(const weir_op *terminator) {
  return reference_of(terminator, "continue");
}

typedef struct visit {
  weir_block *block;
  size_t edges_left;
} visit;

/// The successors, then the continue block, then the merge block. May be NULL.
static weir_block *edge_target(const weir_op *terminator, size_t edge) {
  size_t successors = weir_op_successor_count(terminator);
  if (edge < successors) return weir_op_successor(terminator, edge).block;
  return edge == successors ? weir_spirv_continue_block_of(terminator)
                            : weir_spirv_merge_block_of(terminator);
}

static visit enter(block_order *order, weir_block *block) {
  order->positions[weir_block_id(block)] = 1;
  return (visit){block, weir_op_successor_count(weir_block_last_op(block)) + 2};
}

static void list_in_post_order(weir_arena *arena, weir_block *entry, block_order *order) {
  WEIR_VECTOR(visit) stack = {0};
  weir_push(arena, &stack, enter(order, entry));
  while (stack.count) {
    visit *top = &stack.at[stack.count - 1];
    if (top->edges_left == 0) {
      weir_push(arena, &order->blocks, weir_pop(&stack).block);
      continue;
    }
    weir_block *target = edge_target(weir_block_last_op(top->block), --top->edges_left);
    if (target && !order->positions[weir_block_id(target)])
      weir_push(arena, &stack, enter(order, target));
  }
}

void weir_spirv_order_blocks(weir_arena *arena, const weir_region *body, block_order *order) {
  order->blocks = (weir_block_vector){0};
  list_in_post_order(arena, weir_region_entry(body), order);
  size_t count = order->reachable_count = order->blocks.count;
  for (size_t i = 0; i < count / 2; i++) {
    weir_block *swapped = order->blocks.at[i];
    order->blocks.at[i] = order->blocks.at[count - 1 - i];
    order->blocks.at[count - 1 - i] = swapped;
  }
  weir_for_each_block (block, body) {
    if (!order->positions[weir_block_id(block)]) weir_push(arena, &order->blocks, block);
  }
  for (size_t i = 0; i < order->blocks.count; i++)
    order->positions[weir_block_id(order->blocks.at[i])] = (uint32_t)i + 1;
}
