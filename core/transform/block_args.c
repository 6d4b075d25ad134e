// Adds or erases many block arguments, rewriting each branch once however many successors it has.
#include "block_args.h"

void weir_queue_arg(weir_new_args *queue, const weir_edge *edge, weir_value *value) {
  weir_op *branch = weir_edge_op(edge);
  void **lists = weir_map_slot(queue->arena, &queue->lists, WEIR_KEY(branch));
  if (!*lists) {
    *lists = WEIR_NEW(queue->arena, weir_value_vector, weir_op_successor_count(branch));
    weir_push(queue->arena, &queue->branches, branch);
  }
  weir_value_vector *list = (weir_value_vector *)*lists + weir_edge_index(edge);
  weir_values old = weir_op_successor(branch, weir_edge_index(edge)).args;
  while (list->count < old.count) weir_push(queue->arena, list, old.at[list->count]);
  weir_push(queue->arena, list, value);
}

void weir_pass_queued_args(const weir_new_args *queue) {
  for (size_t i = 0; i < queue->branches.count; i++) {
    weir_op *branch = queue->branches.at[i];
    const weir_value_vector *lists = weir_map_get(&queue->lists, WEIR_KEY(branch));
    size_t count = weir_op_successor_count(branch);
    weir_successor *successors = WEIR_NEW(queue->arena, weir_successor, count);
    for (size_t j = 0; j < count; j++) {
      successors[j] = weir_op_successor(branch, j);
      if (lists[j].count) successors[j].args = WEIR_AS(weir_values, lists[j]);
    }
    weir_op_set_all_operands(branch, weir_op_operands(branch), successors);
  }
}

bool weir_block_args_are_passed(const weir_block *block) {
  if (block == weir_region_entry(weir_block_region(block))) return false;
  weir_for_each_edge (edge, block) {
    if (weir_op_has_trait(weir_edge_op(edge), WEIR_UNREGISTERED)) return false;
  }
  return true;
}

typedef struct doomed_args {
  weir_map set; // Holds the arguments and their blocks.
  weir_block_vector blocks;
} doomed_args;

static doomed_args group_by_block(weir_arena *arena, weir_values args) {
  doomed_args doomed = {0};
  for (size_t i = 0; i < args.count; i++) {
    weir_block *block = weir_value_block(args.at[i]);
    weir_map_put(arena, &doomed.set, WEIR_KEY(args.at[i]), block);
    if (weir_map_get(&doomed.set, WEIR_KEY(block))) continue;
    weir_map_put(arena, &doomed.set, WEIR_KEY(block), block);
    weir_push(arena, &doomed.blocks, block);
  }
  return doomed;
}

// Those of `values` whose place in the block's argument list survives.
static weir_values survivors(weir_arena *arena, const doomed_args *doomed, const weir_block *block,
                             weir_values values) {
  weir_value **kept = WEIR_NEW(arena, weir_value *, values.count);
  size_t count = 0;
  for (size_t i = 0; i < values.count; i++)
    if (!weir_map_get(&doomed->set, WEIR_KEY(weir_block_arg(block, i))))
      kept[count++] = values.at[i];
  return (weir_values){kept, count};
}

static void rewrite_branch(weir_arena *arena, const doomed_args *doomed, weir_op *branch) {
  size_t count = weir_op_successor_count(branch);
  weir_successor *successors = WEIR_NEW(arena, weir_successor, count);
  for (size_t i = 0; i < count; i++) {
    successors[i] = weir_op_successor(branch, i);
    successors[i].args = survivors(arena, doomed, successors[i].block, successors[i].args);
  }
  weir_op_set_all_operands(branch, weir_op_operands(branch), successors);
}

void weir_stop_passing_args(weir_arena *arena, weir_values args) {
  doomed_args doomed = group_by_block(arena, args);
  weir_map seen = {0};
  weir_op_vector branches = {0};
  for (size_t i = 0; i < doomed.blocks.count; i++) {
    weir_for_each_edge (edge, doomed.blocks.at[i]) {
      void **slot = weir_map_slot(arena, &seen, WEIR_KEY(weir_edge_op(edge)));
      if (!*slot) weir_push(arena, &branches, weir_edge_op(edge));
      *slot = edge;
    }
  }
  for (size_t i = 0; i < branches.count; i++) rewrite_branch(arena, &doomed, branches.at[i]);
}

void weir_drop_block_args(weir_arena *arena, weir_values args) {
  doomed_args doomed = group_by_block(arena, args);
  for (size_t i = 0; i < doomed.blocks.count; i++) {
    weir_block *block = doomed.blocks.at[i];
    weir_block_keep_args(block, survivors(arena, &doomed, block, weir_block_args(block)));
  }
}
