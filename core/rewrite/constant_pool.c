// Uniques and hoists constants for the greedy driver.
#include "rewrite/constant_pool.h"

/// The entry block of the nearest region around `op` that it may not leave.
static weir_block *home_of(const weir_op *op, const weir_op *root) {
  weir_op *parent = weir_op_parent(op);
  while (parent != root && !weir_op_has_trait(parent, WEIR_ISOLATED | WEIR_UNREGISTERED)) {
    op = parent;
    parent = weir_op_parent(op);
  }
  return weir_region_entry(weir_block_region(weir_op_block(op)));
}

static uint64_t mix_attr(uint64_t hash, const weir_attr *attr) {
  return weir_hash_mix(hash, attr ? weir_attr_id(attr) + UINT64_C(1) : 0);
}

static uint64_t key_of(const weir_op *op, const weir_block *home) {
  uint64_t hash = weir_hash_mix(1, weir_block_id(home));
  hash = weir_hash_mix(hash, weir_op_kind_id(op));
  hash = weir_hash_mix(hash, weir_type_id(weir_value_type(weir_op_result(op, 0))));
  weir_attrs attrs = weir_op_attr_fields(op);
  for (size_t i = 0; i < attrs.count; i++) hash = mix_attr(hash, attrs.at[i]);
  return mix_attr(hash, weir_op_extra_attrs(op)) >> 1;
}

static bool are_equal(const weir_op *a, const weir_op *b) {
  if (weir_op_def_of(a) != weir_op_def_of(b) || weir_op_extra_attrs(a) != weir_op_extra_attrs(b) ||
      weir_value_type(weir_op_result(a, 0)) != weir_value_type(weir_op_result(b, 0)))
    return false;
  weir_attrs first = weir_op_attr_fields(a), second = weir_op_attr_fields(b);
  for (size_t i = 0; i < first.count; i++)
    if (first.at[i] != second.at[i]) return false;
  return true;
}

static bool is_pooled(const weir_constant_pool *pool, const weir_op *op, const weir_block *home) {
  if (!weir_op_has_trait(op, WEIR_CONSTANT)) return false;
  const weir_op_handle *known = weir_map_get(pool, key_of(op, home));
  return known && known->id == weir_op_id(op);
}

static void move_to_start(weir_op *op, weir_block *block) {
  weir_op *first = weir_block_first_op(block);
  if (op != first) weir_op_move(op, block, first);
}

/// Looks only a short way back from `pooled`, since comparing places can renumber the whole block.
static bool may_precede(const weir_op *op, const weir_op *pooled) {
  for (int i = 0; i < 32 && pooled && pooled != op; i++) pooled = weir_op_previous(pooled);
  return pooled != NULL;
}

void weir_pool_constant(weir_rewriter *rewriter, weir_constant_pool *pool, weir_op *op) {
  weir_block *home = home_of(op, rewriter->root);
  bool is_at_home = weir_op_block(op) == home;
  void **slot = weir_map_slot(rewriter->arena, pool, key_of(op, home));
  if (!*slot) *slot = WEIR_NEW(rewriter->arena, weir_op_handle, 1);
  weir_op_handle *known = *slot;

  if (known->op && weir_handle_is_live(rewriter, *known) && weir_op_block(known->op) == home &&
      are_equal(known->op, op)) {
    if (known->op == op) return;
    if (is_at_home && may_precede(op, known->op)) move_to_start(known->op, home);
    weir_value_replace_uses(weir_op_result(op, 0), weir_op_result(known->op, 0));
    weir_op_erase(op);
    return;
  }
  // Constants that lead their block already keep their order.
  if (!is_at_home || !is_pooled(pool, weir_op_previous(op), home)) move_to_start(op, home);
  *known = weir_handle_of(op);
}
