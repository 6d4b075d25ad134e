// Removes block arguments that reach no effect, such as a counter that only feeds itself.
//
// Only what depends on an argument can be part of a dead cycle, so the search first spreads forward
// from the arguments, and then marks what is live backward from the uses that have an effect.
#include "block_args.h"

typedef struct liveness {
  weir_arena *arena;
  weir_id_map suspected; // Values that are dead unless found live.
  weir_value_vector suspects, live;
} liveness;

static bool is_suspected(const liveness *l, const weir_value *value) {
  return weir_id_map_get(&l->suspected, weir_value_id(value));
}

static void suspect(liveness *l, weir_value *value) {
  void **slot = weir_id_map_slot(l->arena, &l->suspected, weir_value_id(value));
  if (!*slot) weir_push(l->arena, &l->suspects, value);
  *slot = value;
}

static void mark_live(liveness *l, weir_value *value) {
  if (!is_suspected(l, value)) return;
  weir_id_map_put(l->arena, &l->suspected, weir_value_id(value), NULL);
  weir_push(l->arena, &l->live, value);
}

static bool only_computes(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_PURE) && !weir_op_has_trait(op, WEIR_TERMINATOR) &&
         weir_op_results(op).count == 1 && weir_op_region_count(op) == 0;
}

// Suspects what is computed from `value`, and returns whether it has a use that is more than that.
static bool spread(liveness *l, const weir_region *region, const weir_value *value) {
  bool has_effect = false;
  weir_for_each_use (use, value) {
    weir_op *user = weir_use_op(use);
    bool is_nested = weir_block_region(weir_op_block(user)) != region;
    if (!is_nested && only_computes(user)) suspect(l, weir_op_result(user, 0));
    else has_effect |= is_nested || weir_use_index(use) < weir_op_operands(user).count;
  }
  return has_effect;
}

static void mark_sources_live(liveness *l, const weir_value *value) {
  if (weir_value_op(value)) {
    weir_values operands = weir_op_operands(weir_value_op(value));
    for (size_t i = 0; i < operands.count; i++) mark_live(l, operands.at[i]);
    return;
  }
  weir_for_each_edge (edge, weir_value_block(value)) {
    weir_values passed = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge)).args;
    if (weir_value_index(value) < passed.count) mark_live(l, passed.at[weir_value_index(value)]);
  }
}

static void suspect_args(liveness *l, const weir_region *region) {
  weir_for_each_block (block, region) {
    weir_values args = weir_block_args(block);
    if (!args.count || block == weir_region_entry(region)) continue;
    bool is_fixed = !weir_block_args_are_passed(block);
    for (size_t i = 0; i < args.count; i++) {
      suspect(l, args.at[i]);
      if (is_fixed) weir_push(l->arena, &l->live, args.at[i]);
    }
  }
}

static void find_live(liveness *l, const weir_region *region) {
  suspect_args(l, region);
  for (size_t i = 0; i < l->suspects.count; i++)
    if (spread(l, region, l->suspects.at[i])) weir_push(l->arena, &l->live, l->suspects.at[i]);
  while (l->live.count) {
    weir_value *value = weir_pop(&l->live);
    weir_id_map_put(l->arena, &l->suspected, weir_value_id(value), NULL);
    mark_sources_live(l, value);
  }
}

void weir_erase_together(weir_op_vector ops) {
  if (!ops.count) return;
  weir_value *nothing =
      weir_forward_value(weir_op_module(ops.at[0]), weir_none_type(weir_op_context(ops.at[0])));
  for (size_t i = 0; i < ops.count; i++) {
    weir_values results = weir_op_results(ops.at[i]);
    for (size_t j = 0; j < results.count; j++) weir_value_replace_uses(results.at[j], nothing);
  }
  for (size_t i = 0; i < ops.count; i++) weir_op_erase(ops.at[i]);
}

bool weir_remove_dead_args(weir_arena *arena, weir_region *region) {
  liveness l = {.arena = arena};
  find_live(&l, region);
  weir_value_vector args = {0};
  weir_op_vector ops = {0};
  for (size_t i = 0; i < l.suspects.count; i++) {
    weir_value *value = l.suspects.at[i];
    if (!is_suspected(&l, value)) continue;
    if (weir_value_op(value)) weir_push(arena, &ops, weir_value_op(value));
    else weir_push(arena, &args, value);
  }
  weir_stop_passing_args(arena, WEIR_AS(weir_values, args));
  weir_erase_together(ops);
  weir_drop_block_args(arena, WEIR_AS(weir_values, args));
  return args.count + ops.count > 0;
}
