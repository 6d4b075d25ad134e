// Erases unreachable blocks and merges straight-line ones.
#include "block_args.h"
#include <weir/interfaces.h>
#include <weir/internal/cfg.h>
#include <weir/internal/value_rules.h>

bool weir_region_has_free_blocks(const weir_region *region) {
  const weir_op *parent = weir_region_parent(region);
  return !weir_op_has_trait(parent, WEIR_SINGLE_BLOCK | WEIR_GRAPH_REGIONS | WEIR_UNREGISTERED) &&
         !weir_op_interface(parent, &weir_fixed_blocks_trait);
}

// ---- Unreachable blocks

typedef struct kept_blocks {
  weir_arena *arena;
  const weir_region *region;
  weir_id_map set;
  weir_block_vector list;
} kept_blocks;

static void keep(kept_blocks *kept, weir_block *block) {
  if (!block || weir_block_region(block) != kept->region) return;
  void **slot = weir_id_map_slot(kept->arena, &kept->set, weir_block_id(block));
  if (!*slot) weir_push(kept->arena, &kept->list, block);
  *slot = block;
}

static void keep_successors(kept_blocks *kept, const weir_op *op) {
  for (size_t i = 0; op && i < weir_op_successor_count(op); i++)
    keep(kept, weir_op_successor(op, i).block);
}

static void keep_needs_of(kept_blocks *kept, const weir_op *op) {
  keep_successors(kept, op);
  for (size_t i = 0; i < weir_op_def_of(op)->references.count; i++)
    keep(kept, weir_op_reference(op, i));
  weir_values operands = weir_op_all_operands(op);
  for (size_t i = 0; i < operands.count; i++) keep(kept, weir_value_block(operands.at[i]));
}

static bool needs_nothing(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_PURE) && !weir_op_operands(op).count &&
         !weir_op_region_count(op);
}

// Has a terminator that never runs use nothing that is computed. A branch passes the target's own
// arguments, since not every type has an undefined value.
static bool cut_loose(weir_arena *arena, weir_op *terminator) {
  bool changed = false;
  for (size_t i = 0; i < weir_op_operands(terminator).count; i++) {
    if (needs_nothing(weir_value_op(weir_op_operand(terminator, i)))) continue;
    weir_op_set_operand(terminator, i,
                        weir_undefined_for(terminator, weir_operand_type(terminator, i)));
    changed = true;
  }
  size_t count = weir_op_successor_count(terminator);
  weir_successor *successors = WEIR_NEW(arena, weir_successor, count);
  for (size_t i = 0; i < count; i++) {
    successors[i] = weir_op_successor(terminator, i);
    weir_values own = weir_block_args(successors[i].block);
    for (size_t j = 0; j < own.count; j++) changed |= successors[i].args.at[j] != own.at[j];
    successors[i].args = own;
  }
  if (changed) weir_op_set_all_operands(terminator, weir_op_operands(terminator), successors);
  return changed;
}

// A block that never runs stays while an op references it. Its ops go all the same: what they use
// no longer dominates them, and a dialect may not allow an undefined value in its place.
static bool empty_unreachable(const kept_blocks *reachable) {
  weir_arena *arena = reachable->arena;
  weir_op_vector doomed = {0};
  bool changed = false;
  weir_for_each_block (block, reachable->region) {
    if (weir_id_map_get(&reachable->set, weir_block_id(block))) continue;
    weir_op *terminator = weir_block_last_op(block);
    const weir_value_rules *rules =
        terminator ? weir_op_interface(terminator, &weir_value_rules_interface) : NULL;
    if (!rules || !rules->build_undefined) return false;
    weir_for_each_op (op, block) {
      if (op != terminator && !needs_nothing(op)) weir_push(arena, &doomed, op);
    }
  }
  weir_for_each_block (block, reachable->region) {
    if (!weir_id_map_get(&reachable->set, weir_block_id(block)))
      changed |= cut_loose(arena, weir_block_last_op(block));
  }
  weir_erase_together(doomed);
  return changed || doomed.count;
}

static bool erase_unreachable(weir_arena *arena, weir_region *region) {
  kept_blocks kept = {.arena = arena, .region = region};
  keep(&kept, weir_region_entry(region));
  for (size_t i = 0; i < kept.list.count; i++)
    keep_successors(&kept, weir_block_last_op(kept.list.at[i]));
  size_t block_count = 0;
  weir_for_each_block (block, region) block_count++;
  if (kept.list.count == block_count) return false;
  bool emptied = empty_unreachable(&kept);

  for (size_t i = 0; i < kept.list.count; i++) {
    weir_for_each_op (op, kept.list.at[i]) {
      keep_needs_of(&kept, op);
      weir_for_each_op_within (inner, op) keep_needs_of(&kept, inner);
    }
  }
  weir_block_vector doomed = {0};
  weir_for_each_block (block, region) {
    if (!weir_id_map_get(&kept.set, weir_block_id(block))) weir_push(arena, &doomed, block);
  }
  return (doomed.count && weir_blocks_erase(WEIR_AS(weir_blocks, doomed)) == WEIR_OK) || emptied;
}

// ---- Straight lines

bool weir_is_plain_branch(const weir_op *op) {
  if (!op || weir_op_successor_count(op) != 1 || weir_op_operands(op).count ||
      weir_op_results(op).count || weir_op_region_count(op) ||
      weir_op_has_trait(op, WEIR_UNREGISTERED | WEIR_CONVERGENT))
    return false;
  for (size_t i = 0; i < weir_op_def_of(op)->references.count; i++)
    if (weir_op_reference(op, i)) return false;
  return true;
}

// The block that is only ever a continuation of `block`, or NULL.
static weir_block *sole_continuation(const weir_block *block) {
  const weir_op *branch = weir_block_last_op(block);
  if (!weir_is_plain_branch(branch)) return NULL;
  weir_block *next = weir_op_successor(branch, 0).block;
  bool is_shared = weir_edge_next(weir_block_first_edge(next)) || weir_block_first_reference(next);
  return is_shared || next == block || weir_block_args(next).count ? NULL : next;
}

// In reverse post-order a line is met at its head, so that no op moves twice.
static bool merge_straight_lines(weir_arena *arena, weir_blocks order) {
  weir_block_vector emptied = {0};
  for (size_t i = 0; i < order.count; i++) {
    for (weir_block *next; (next = sole_continuation(order.at[i]));) {
      weir_op_erase(weir_block_last_op(order.at[i]));
      weir_for_each_op (op, next) weir_op_move(op, order.at[i], NULL);
      weir_push(arena, &emptied, next);
    }
  }
  return emptied.count && weir_blocks_erase(WEIR_AS(weir_blocks, emptied)) == WEIR_OK;
}

// ---- Entry points

static weir_values removable_args(weir_arena *arena, weir_blocks blocks) {
  weir_value_vector all = {0};
  for (size_t i = 0; i < blocks.count; i++) {
    weir_values args = weir_block_args(blocks.at[i]);
    if (!args.count || !weir_block_args_are_passed(blocks.at[i])) continue;
    for (size_t j = 0; j < args.count; j++) weir_push(arena, &all, args.at[j]);
  }
  return WEIR_AS(weir_values, all);
}

static bool simplify(weir_arena *arena, weir_region *region) {
  bool changed = erase_unreachable(arena, region);
  const weir_dominance *dominance = weir_dominance_compute(arena, region);
  weir_blocks order = weir_dominance_order(dominance);
  changed |= weir_remove_trivial_args(arena, dominance, removable_args(arena, order));
  changed |= weir_remove_dead_args(arena, region);
  changed |= merge_straight_lines(arena, order);
  return changed;
}

static bool clean_up(weir_region *region, bool (*step)(weir_arena *, weir_region *)) {
  if (!weir_block_next(weir_region_entry(region)) || !weir_region_has_free_blocks(region))
    return false;
  weir_arena *arena = weir_arena_create(weir_op_context(weir_region_parent(region)));
  bool changed = step(arena, region);
  weir_arena_destroy(arena);
  return changed;
}

bool weir_simplify_region(weir_region *region) { return clean_up(region, simplify); }

bool weir_erase_unreachable_blocks(weir_region *region) {
  return clean_up(region, erase_unreachable);
}
