// Copying ops and blocks. Copies are made without operands, and get them once every value has its
// counterpart, since a use may come ahead of its definition.
#include "ir/storage.h"

struct weir_mapping {
  weir_arena *arena;
  weir_map values, blocks;
};

weir_mapping *weir_mapping_create(weir_arena *arena) {
  weir_mapping *mapping = WEIR_NEW(arena, weir_mapping, 1);
  mapping->arena = arena;
  return mapping;
}

void weir_map_value(weir_mapping *mapping, const weir_value *from, weir_value *to) {
  weir_map_put(mapping->arena, &mapping->values, from->id, to);
}

void weir_map_block(weir_mapping *mapping, const weir_block *from, weir_block *to) {
  weir_map_put(mapping->arena, &mapping->blocks, from->id, to);
}

weir_value *weir_mapped_value(const weir_mapping *mapping, const weir_value *value) {
  weir_value *mapped = mapping && value ? weir_map_get(&mapping->values, value->id) : NULL;
  return mapped ? mapped : (weir_value *)value;
}

weir_block *weir_mapped_block(const weir_mapping *mapping, const weir_block *block) {
  weir_block *mapped = mapping && block ? weir_map_get(&mapping->blocks, block->id) : NULL;
  return mapped ? mapped : (weir_block *)block;
}

typedef struct copied_op {
  const weir_op *original;
  weir_op *copy;
} copied_op;

typedef struct cloner {
  weir_arena *arena;
  weir_mapping *mapping;
  WEIR_VECTOR(copied_op) ops;
  WEIR_VECTOR(weir_successor) successors;
  weir_type_vector types;
  weir_value_vector nulls;
} cloner;

static cloner begin(weir_context *ctx, weir_mapping *mapping) {
  weir_arena *arena = weir_arena_create(ctx);
  return (cloner){.arena = arena, .mapping = mapping ? mapping : weir_mapping_create(arena)};
}

static void copy_blocks(cloner *c, weir_blocks blocks, weir_region *to, weir_block *before);

static weir_blocks blocks_of(cloner *c, const weir_region *region) {
  weir_block_vector blocks = {0};
  weir_for_each_block (block, region) weir_push(c->arena, &blocks, block);
  return WEIR_AS(weir_blocks, blocks);
}

static weir_op *copy_op(cloner *c, const weir_op *op, weir_block *block, weir_op *before) {
  while (c->nulls.count < op_operand_count(op)) weir_push(c->arena, &c->nulls, NULL);
  c->types.count = c->successors.count = 0;
  for (size_t i = 0; i < op_result_count(op); i++)
    weir_push(c->arena, &c->types, op_results(op)[i]->type);
  for (size_t i = 0; i < op_successor_count(op); i++)
    weir_push(c->arena, &c->successors,
              (weir_successor){NULL, {c->nulls.at, op_edges(op)[i].arg_count}});
  weir_op_spec spec = {.def = op->kind->def,
                       .operands = {c->nulls.at, op_declared_operand_count(op)},
                       .operand_segments = weir_op_operand_segments(op),
                       .results = WEIR_AS(weir_types, c->types),
                       .attrs = weir_op_attr_fields(op),
                       .extra_attrs = op_extra_attrs(op),
                       .successors = WEIR_AS(weir_successors, c->successors),
                       .region_count = op_region_count(op)};
  weir_op *copy = weir_op_allocate(op->kind, &spec, op->location, block);
  weir_op_link(copy, block, before);
  weir_push(c->arena, &c->ops, (copied_op){op, copy});
  for (size_t i = 0; i < op_result_count(op); i++)
    weir_map_value(c->mapping, op_results(op)[i], op_results(copy)[i]);
  for (size_t i = 0; i < op_region_count(op); i++) {
    weir_blocks inner = blocks_of(c, &op_regions(op)[i]);
    // An earlier copy through the same mapping must not stand in for this one's arguments.
    for (size_t j = 0; j < inner.count; j++)
      for (size_t k = 0; k < inner.at[j]->args.count; k++)
        weir_map_value(c->mapping, inner.at[j]->args.at[k], NULL);
    copy_blocks(c, inner, &op_regions(copy)[i], NULL);
  }
  return copy;
}

static void copy_blocks(cloner *c, weir_blocks blocks, weir_region *to, weir_block *before) {
  for (size_t i = 0; i < blocks.count; i++) {
    const weir_block *block = blocks.at[i];
    weir_block *copy = weir_block_create(to, before);
    weir_map_block(c->mapping, block, copy);
    for (size_t j = 0; j < block->args.count; j++) {
      const weir_value *arg = block->args.at[j];
      if (weir_mapped_value(c->mapping, arg) == arg)
        weir_map_value(c->mapping, arg,
                       weir_block_add_arg(copy, arg->type, weir_value_location(arg)));
    }
    for (const weir_op *op = block->first; op; op = op->next) copy_op(c, op, copy, NULL);
  }
}

static void finish(cloner *c) {
  for (size_t i = 0; i < c->ops.count; i++) {
    const weir_op *op = c->ops.at[i].original;
    weir_op *copy = c->ops.at[i].copy;
    for (size_t j = 0; j < op_operand_count(op); j++)
      attach_operand(copy, j, weir_mapped_value(c->mapping, op_operands(op)[j]));
    for (size_t j = 0; j < op_edge_count(op); j++)
      weir_edge_set_block(&op_edges(copy)[j], weir_mapped_block(c->mapping, op_edges(op)[j].block));
  }
  for (size_t i = 0; i < c->ops.count; i++) note_creation(c->ops.at[i].copy);
  weir_arena_destroy(c->arena);
}

weir_op *weir_clone(weir_builder *b, const weir_op *op, weir_mapping *mapping) {
  if (b->status == WEIR_FAILED) return weir_module_placeholder(b->block->module);
  cloner c = begin(b->context, mapping);
  weir_op *copy = copy_op(&c, op, b->before ? b->before->block : b->block, b->before);
  finish(&c);
  return copy;
}

void weir_clone_blocks(weir_blocks blocks, weir_region *to, weir_block *before,
                       weir_mapping *mapping) {
  cloner c = begin(to->module->context, mapping);
  copy_blocks(&c, blocks, to, before);
  finish(&c);
}

void weir_clone_region(const weir_region *from, weir_region *to, weir_block *before,
                       weir_mapping *mapping) {
  cloner c = begin(to->module->context, mapping);
  copy_blocks(&c, blocks_of(&c, from), to, before);
  finish(&c);
}
