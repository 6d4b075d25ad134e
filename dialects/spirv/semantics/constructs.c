// Orders a function's blocks, and finds the construct that each lies in.
//
// The order is reverse post-order, with merge and continue references counted as edges. They are
// followed first, which puts them last, after the construct's body. So a header claims its merge
// block and continue target before any block inside it is looked at, and every other block simply
// inherits the construct of whichever branch reaches it first.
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

static weir_block_role *role_of(const weir_constructs *all, const weir_block *block) {
  return block ? weir_id_map_get(&all->roles, weir_block_id(block)) : NULL;
}

const weir_block_role *weir_spirv_role_of(const weir_constructs *all, const weir_block *block) {
  return role_of(all, block);
}

const weir_construct *weir_spirv_construct_of(const weir_constructs *all, const weir_block *block) {
  const weir_block_role *role = role_of(all, block);
  return role ? role->within : NULL;
}

// ---- Order

typedef struct visit {
  weir_block *block;
  size_t edges_left;
} visit;

/// The successors, then the continue target, then the merge block. May be NULL.
static weir_block *edge_target(const weir_op *terminator, size_t edge) {
  size_t successors = weir_op_successor_count(terminator);
  if (edge < successors) return weir_op_successor(terminator, edge).block;
  return edge == successors ? weir_spirv_continue_of(terminator) : weir_spirv_merge_of(terminator);
}

static visit enter(weir_arena *arena, weir_constructs *all, weir_block *block) {
  weir_id_map_put(arena, &all->roles, weir_block_id(block), WEIR_NEW(arena, weir_block_role, 1));
  return (visit){block, weir_op_successor_count(weir_block_last_op(block)) + 2};
}

static void order_blocks(weir_arena *arena, weir_constructs *all, weir_block *entry) {
  WEIR_VECTOR(visit) stack = {0};
  weir_block_vector post_order = {0};
  weir_push(arena, &stack, enter(arena, all, entry));
  while (stack.count) {
    visit *top = &stack.at[stack.count - 1];
    if (top->edges_left == 0) {
      weir_push(arena, &post_order, weir_pop(&stack).block);
      continue;
    }
    weir_block *target = edge_target(weir_block_last_op(top->block), --top->edges_left);
    if (target && !role_of(all, target)) weir_push(arena, &stack, enter(arena, all, target));
  }
  while (post_order.count) {
    weir_block *block = weir_pop(&post_order);
    role_of(all, block)->position = (uint32_t)all->blocks.count;
    weir_push(arena, &all->blocks, block);
  }
}

// ---- Constructs

static void open_loop(weir_arena *arena, weir_construct *loop, weir_block_role *continue_target) {
  loop->loop = loop->breakable = loop;
  loop->continuing = loop->inner_switch = NULL;
  loop->is_in_loop = true;
  if (continue_target->within) return;
  weir_construct *continuing = weir_arena_copy(arena, loop, 1, sizeof *loop);
  continuing->continuing = continuing;
  continuing->is_in_continue = true;
  continue_target->within = continuing;
  continue_target->continues = loop;
}

static const weir_construct *open_construct(weir_arena *arena, const weir_constructs *all,
                                            const weir_op *header, const weir_block_role *own) {
  weir_construct *inner = weir_arena_copy(arena, own->within, 1, sizeof *inner);
  inner->header = header;
  inner->merge = weir_spirv_merge_of(header);
  inner->outer = own->within;

  weir_block_role *merge = role_of(all, inner->merge);
  bool is_free = !merge->within || merge->continues;
  if (is_free && !merge->merges && merge->position > own->position) merge->merges = inner;
  if (!merge->within) merge->within = inner->outer;

  if (weir_spirv_continue_of(header)) {
    open_loop(arena, inner, role_of(all, weir_spirv_continue_of(header)));
  } else if (weir_op_is(header, &weir_spirv_switch_op)) {
    inner->inner_switch = inner;
    if (!inner->loop) inner->breakable = inner;
  }
  return inner;
}

static bool is_structured(const weir_op *function) {
  if (weir_spirv_is_in_kernel(function)) return false;
  weir_for_each_block (block, weir_op_region(function, 0)) {
    if (weir_spirv_merge_of(weir_block_last_op(block))) return true;
  }
  return false;
}

weir_constructs weir_spirv_find_structure(weir_arena *arena, const weir_op *function) {
  weir_constructs all = {.is_structured = is_structured(function)};
  order_blocks(arena, &all, weir_op_body(function));
  weir_construct *body = WEIR_NEW(arena, weir_construct, 1);
  body->breakable = body;
  role_of(&all, all.blocks.at[0])->within = body;
  for (size_t i = 0; i < all.blocks.count; i++) {
    const weir_op *branch = weir_block_last_op(all.blocks.at[i]);
    weir_block_role *role = role_of(&all, all.blocks.at[i]);
    if (weir_spirv_merge_of(branch)) role->heads = open_construct(arena, &all, branch, role);
    for (size_t edge = 0; edge <= weir_op_successor_count(branch); edge++) {
      weir_block_role *target = role_of(&all, edge_target(branch, edge));
      if (target && !target->within) target->within = role->heads ? role->heads : role->within;
    }
  }
  return all;
}

weir_constructs weir_spirv_find_constructs(weir_arena *arena, const weir_op *function) {
  return is_structured(function) ? weir_spirv_find_structure(arena, function)
                                 : (weir_constructs){0};
}
