// Blocks, their arguments and edges, and regions.
#include "ir/storage.h"

static void link_block(weir_block *block, weir_region *region, weir_block *before) {
  assert(!before || before->region == region);
  block->region = region;
  block->next = before;
  block->previous = before ? before->previous : region->last;
  *(block->previous ? &block->previous->next : &region->first) = block;
  *(before ? &before->previous : &region->last) = block;
  block->module->version++;
}

void weir_block_unlink(weir_block *block) {
  *(block->previous ? &block->previous->next : &block->region->first) = block->next;
  *(block->next ? &block->next->previous : &block->region->last) = block->previous;
}

weir_block *weir_block_create(weir_region *region, weir_block *before) {
  weir_block *block = weir_module_take(region->module, sizeof *block);
  block->module = region->module;
  block->id = region->module->limits.blocks++;
  link_block(block, region, before);
  return block;
}

const char *weir_move_fault(const weir_block *block, const weir_op *op, const weir_region *to) {
  if (to->module != block->module) return "to another module; clone it instead";
  if (to == block->region || (op && !op_region_count(op))) return NULL;
  for (const weir_op *around = to->parent; around; around = weir_op_parent(around))
    if (op ? around == op : around->block == block) return "into itself";
  return NULL;
}

void weir_block_move(weir_block *block, weir_region *region, weir_block *before) {
  if (block == before) return;
  const char *fault = before && before->region != region ? "ahead of a block of another region"
                                                         : weir_move_fault(block, NULL, region);
  if (fault) {
    weir_error(block->module->context, block->first ? block->first->location : (weir_location){0},
               "a block cannot be moved %s", fault);
    return;
  }
  weir_block_unlink(block);
  link_block(block, region, before);
}

weir_block *weir_block_split(weir_block *block, weir_op *from) {
  weir_block *rest = weir_block_create(block->region, block->next);
  for (weir_op *op = from, *next; op; op = next) {
    next = op->next;
    weir_op_unlink(op);
    weir_op_link(op, rest, NULL);
  }
  return rest;
}

weir_region *weir_block_region(const weir_block *block) { return block->region; }
weir_op *weir_block_parent(const weir_block *block) { return block->region->parent; }
weir_module *weir_block_module(const weir_block *block) { return block->module; }
uint32_t weir_block_id(const weir_block *block) { return block->id; }
weir_block *weir_block_next(const weir_block *block) { return block ? block->next : NULL; }
weir_block *weir_block_previous(const weir_block *block) { return block ? block->previous : NULL; }
weir_op *weir_block_first_op(const weir_block *block) { return block ? block->first : NULL; }
weir_op *weir_block_last_op(const weir_block *block) { return block ? block->last : NULL; }

// ---- Arguments

weir_values weir_block_args(const weir_block *block) { return WEIR_AS(weir_values, block->args); }

weir_value *weir_block_arg(const weir_block *block, size_t index) {
  return index < block->args.count ? block->args.at[index] : NULL;
}

weir_value *weir_block_add_arg(weir_block *block, const weir_type *type, weir_location location) {
  weir_module *module = block->module;
  weir_argument *arg = weir_module_take(module, sizeof *arg);
  *arg = (weir_argument){{.type = type,
                          .id = module->limits.values++,
                          .index = (uint32_t)block->args.count,
                          .kind = WEIR_ARGUMENT},
                         block,
                         location};
  weir_push(module->arena, &block->args, &arg->value);
  module->version++;
  return &arg->value;
}

void weir_block_keep_args(weir_block *block, weir_values args) {
  if (args.count)
    memmove((void *)block->args.at, (const void *)args.at, args.count * sizeof *args.at);
  block->args.count = args.count;
  for (uint32_t i = 0; i < args.count; i++) block->args.at[i]->index = i;
  block->module->version++;
}

// Serves all of the op's edges to `block` in one sweep, as a switch may have thousands.
static void erase_passed_args(weir_op *op, const weir_block *block, const bool *erase) {
  uint32_t kept = (uint32_t)op_declared_operand_count(op);
  for (size_t i = 0; i < op_successor_count(op); i++) {
    weir_edge *edge = &op_edges(op)[i];
    bool affected = edge->block == block && edge->arg_count == block->args.count;
    uint32_t first = kept;
    for (uint32_t j = 0; j < edge->arg_count; j++) {
      weir_value *value = op_operands(op)[edge->first_arg + j];
      detach_operand(op, edge->first_arg + j);
      if (!affected || !erase[j]) attach_operand(op, kept++, value);
    }
    edge->first_arg = first;
    edge->arg_count = kept - first;
  }
  set_operand_count(op, kept);
  note_change(op);
}

void weir_block_erase_args(weir_block *block, const bool *erase) {
  size_t count = block->args.count, kept = 0;
  while (kept < count && !erase[kept]) kept++;
  if (kept == count) return;
  for (weir_edge *edge = block->first_edge; edge; edge = edge->next)
    if (edge->arg_count == count) erase_passed_args(edge->op, block, erase);
  for (size_t i = kept; i < count; i++)
    if (!erase[i]) block->args.at[kept++] = block->args.at[i];
  weir_block_keep_args(block, (weir_values){block->args.at, kept});
}

// ---- Edges

weir_edge *weir_block_first_edge(const weir_block *block) { return block->first_edge; }
weir_edge *weir_block_first_reference(const weir_block *block) { return block->first_reference; }
weir_edge *weir_edge_next(const weir_edge *edge) { return edge ? edge->next : NULL; }
weir_op *weir_edge_op(const weir_edge *edge) { return edge->op; }

size_t weir_edge_index(const weir_edge *edge) {
  size_t index = (size_t)(edge - op_edges(edge->op));
  return index < op_successor_count(edge->op) ? index : index - op_successor_count(edge->op);
}

// ---- Regions

weir_op *weir_region_parent(const weir_region *region) { return region->parent; }
weir_block *weir_region_entry(const weir_region *region) { return region->first; }
weir_block *weir_region_last_block(const weir_region *region) { return region->last; }

void weir_region_move_blocks(weir_region *from, weir_region *to, weir_block *before) {
  if (from == to) return;
  weir_for_each_block (block, from) weir_block_move(block, to, before);
}
