// Finds the construct that each block of a structured function lies in.
//
// A header labels its merge block and continue target before any block inside it is looked at, so
// every other block simply inherits the construct of whichever branch reaches it first.
#include "semantics.h"

static weir_block *reference_of(const weir_op *op, size_t field) {
  return op && field < weir_op_def_of(op)->references.count ? weir_op_reference(op, field) : NULL;
}

weir_block *weir_spirv_merge_of(const weir_op *terminator) {
  return reference_of(terminator, WEIR_MERGE_FIELD);
}

weir_block *weir_spirv_continue_of(const weir_op *terminator) {
  return reference_of(terminator, WEIR_CONTINUE_FIELD);
}

const weir_construct *weir_spirv_construct_of(const weir_constructs *all, const weir_block *block) {
  return weir_map_get(&all->innermost, WEIR_KEY(block));
}

static void label(weir_arena *arena, weir_constructs *all, weir_block *block,
                  const weir_construct *construct) {
  if (weir_spirv_construct_of(all, block)) return;
  weir_map_put(arena, &all->innermost, WEIR_KEY(block), construct);
  weir_push(arena, &all->blocks, block);
}

static const weir_construct *open_construct(weir_arena *arena, weir_constructs *all,
                                            const weir_op *header, const weir_construct *outer) {
  weir_construct *inner = weir_arena_copy(arena, outer, 1, sizeof *outer);
  inner->outer = outer;
  inner->merge = weir_spirv_merge_of(header);
  label(arena, all, inner->merge, outer);
  if (weir_spirv_continue_of(header)) {
    inner->is_in_loop = true;
    inner->breakable = inner;
    weir_construct *continuing = weir_arena_copy(arena, inner, 1, sizeof *inner);
    continuing->is_in_continue = true;
    label(arena, all, weir_spirv_continue_of(header), continuing);
  } else if (weir_op_is(header, &weir_spirv_switch_op) && !outer->is_in_loop) {
    inner->breakable = inner;
  }
  return inner;
}

static bool has_headers(const weir_op *function) {
  weir_for_each_block (block, weir_op_region(function, 0)) {
    if (weir_spirv_merge_of(weir_block_last_op(block))) return true;
  }
  return false;
}

weir_constructs weir_spirv_find_constructs(weir_arena *arena, const weir_op *function) {
  weir_constructs all = {.is_structured =
                             !weir_spirv_is_in_kernel(function) && has_headers(function)};
  if (!all.is_structured) return all;
  weir_construct *body = WEIR_NEW(arena, weir_construct, 1);
  body->breakable = body;
  label(arena, &all, weir_op_body(function), body);
  for (size_t i = 0; i < all.blocks.count; i++) {
    const weir_op *branch = weir_block_last_op(all.blocks.at[i]);
    const weir_construct *construct = weir_spirv_construct_of(&all, all.blocks.at[i]);
    const weir_block *merge = weir_spirv_merge_of(branch);
    if (merge && !weir_spirv_construct_of(&all, merge))
      construct = open_construct(arena, &all, branch, construct);
    for (size_t j = 0; j < weir_op_successor_count(branch); j++)
      label(arena, &all, weir_op_successor(branch, j).block, construct);
  }
  return all;
}
