// Liveness, one value at a time: from each use, backwards until the definition (Brandner et al.,
// "Computing liveness sets for SSA-form programs", 2011). A set has the value in hand exactly if
// that is its last element.
#include <weir/analysis.h>
#include <weir/internal/ir.h>

typedef struct live_sets {
  weir_value_vector in, out;
} live_sets;

struct weir_liveness {
  weir_arena *arena;
  const weir_region *region;
  weir_id_map sets;
  weir_block_vector pending;
};

static live_sets *sets_of(const weir_liveness *liveness, const weir_block *block) {
  return weir_id_map_get(&liveness->sets, weir_block_id(block));
}

/// The op of the region that is or holds the user.
static const weir_op *user_within(const weir_region *region, const weir_use *use) {
  const weir_op *user = weir_use_op(use);
  while (user && weir_block_region(weir_op_block(user)) != region) user = weir_op_parent(user);
  return user;
}

static bool add(weir_arena *arena, weir_value_vector *set, weir_value *value) {
  if (set->count && set->at[set->count - 1] == value) return false;
  weir_push(arena, set, value);
  return true;
}

static void trace(weir_liveness *liveness, weir_values values) {
  weir_arena *arena = liveness->arena;
  for (size_t i = 0; i < values.count; i++) {
    weir_value *value = values.at[i];
    weir_for_each_use (use, value) {
      const weir_op *user = user_within(liveness->region, use);
      if (user) weir_push(arena, &liveness->pending, weir_op_block(user));
    }
    while (liveness->pending.count) {
      weir_block *block = weir_pop(&liveness->pending);
      if (block == weir_value_block(value) || !add(arena, &sets_of(liveness, block)->in, value))
        continue;
      weir_for_each_edge (edge, block) {
        weir_block *source = weir_op_block(weir_edge_op(edge));
        if (add(arena, &sets_of(liveness, source)->out, value))
          weir_push(arena, &liveness->pending, source);
      }
    }
  }
}

const weir_liveness *weir_liveness_compute(weir_arena *arena, const weir_region *region) {
  weir_liveness *liveness = WEIR_NEW(arena, weir_liveness, 1);
  *liveness = (weir_liveness){.arena = arena, .region = region};
  weir_for_each_block (block, region)
    weir_id_map_put(arena, &liveness->sets, weir_block_id(block), WEIR_NEW(arena, live_sets, 1));
  weir_for_each_block (block, region) {
    trace(liveness, weir_block_args(block));
    weir_for_each_op (op, block) trace(liveness, weir_op_results(op));
  }
  return liveness;
}

weir_values weir_live_in(const weir_liveness *liveness, const weir_block *block) {
  return WEIR_AS(weir_values, sets_of(liveness, block)->in);
}

weir_values weir_live_out(const weir_liveness *liveness, const weir_block *block) {
  return WEIR_AS(weir_values, sets_of(liveness, block)->out);
}

bool weir_is_live_after(const weir_liveness *liveness, const weir_value *value, const weir_op *op) {
  const weir_block *block = weir_op_block(op);
  const weir_op *definition = weir_value_op(value);
  if (definition && weir_op_block(definition) == block && weir_op_is_before(op, definition))
    return false;
  weir_for_each_use (use, value) {
    const weir_op *user = user_within(liveness->region, use);
    if (user && weir_op_block(user) == block && weir_op_is_before(op, user)) return true;
  }
  weir_values out = weir_live_out(liveness, block);
  for (size_t i = 0; i < out.count; i++)
    if (out.at[i] == value) return true;
  return false;
}
