// Mends uses after control flow has changed. Data goes through block arguments. Pointers and
// images may not, so the ops that make them are repeated where they are needed.
#include "semantics.h"
#include <weir/internal/ssa.h>

typedef struct repairer {
  weir_arena *arena;
  const weir_dominance *dominance;
  weir_ssa *ssa;
  weir_map variables;
  weir_op_vector unchecked;
} repairer;

static weir_op *repeat_ahead_of(weir_op *user, size_t index, weir_status *status) {
  weir_value *value = weir_op_operand(user, index);
  weir_builder b = weir_builder_before(user);
  weir_op *copy = weir_clone(&b, weir_value_op(value), NULL);
  if (b.status != WEIR_OK) *status = b.status;
  else weir_op_set_operand(user, index, weir_op_result(copy, weir_value_index(value)));
  return copy;
}

static bool is_better_repeated(const weir_value *value) {
  const weir_op *op = weir_value_op(value);
  if (!op) return false;
  if (weir_spirv_is_access_chain(op)) return true;
  if (weir_op_has_trait(op, WEIR_PURE) && !weir_op_operands(op).count) return true;
  if (weir_spirv_may_be_phi(op, weir_value_type(value))) return false;
  if (weir_op_is(op, &weir_spirv_select_op)) return false;
  return weir_op_has_trait(op, WEIR_PURE) || weir_op_is(op, &weir_spirv_load_op);
}

static weir_value *carried_to(repairer *r, weir_value *value, weir_block *block) {
  weir_variable *variable = weir_map_get(&r->variables, WEIR_KEY(value));
  if (!variable) {
    variable = weir_ssa_variable(r->ssa, weir_value_type(value), weir_value_location(value));
    weir_ssa_write(r->ssa, variable, weir_value_block(value), value);
    weir_map_put(r->arena, &r->variables, WEIR_KEY(value), variable);
  }
  return weir_ssa_read(r->ssa, variable, block);
}

static weir_status repair_operands(repairer *r, weir_op *op) {
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < weir_op_all_operands(op).count && status == WEIR_OK; i++) {
    weir_value *value = weir_op_operand(op, i);
    if (weir_block_dominates(r->dominance, weir_value_block(value), weir_op_block(op))) continue;
    if (is_better_repeated(value) && weir_block_is_reachable(r->dominance, weir_value_block(value)))
      weir_push(r->arena, &r->unchecked, repeat_ahead_of(op, i, &status));
    else weir_op_set_operand(op, i, carried_to(r, value, weir_op_block(op)));
  }
  return status;
}

static weir_value *build_undef(weir_builder *b, const weir_type *type, void *data) {
  (void)data;
  return weir_spirv_undef(b, type);
}

weir_status weir_spirv_repair_dominance(weir_arena *arena, weir_region *region) {
  repairer r = {.arena = arena, .dominance = weir_dominance_compute(arena, region)};
  r.ssa = weir_ssa_create(arena, region, build_undef, NULL);
  weir_blocks order = weir_dominance_order(r.dominance);
  for (size_t i = 0; i < order.count; i++) {
    weir_for_each_op (op, order.at[i]) weir_push(arena, &r.unchecked, op);
  }
  // Last to first, so that an op is repeated before its own operands become stand-ins.
  while (r.unchecked.count)
    if (repair_operands(&r, weir_pop(&r.unchecked)) != WEIR_OK) return WEIR_FAILED;
  return weir_ssa_finish(r.ssa);
}

weir_status weir_spirv_repair_block_locals(weir_op *function) {
  weir_status status = WEIR_OK;
  weir_for_each_op_within (op, function) {
    if (!weir_op_is(op, &weir_spirv_sampled_image_op)) continue;
    weir_for_each_use (use, weir_op_result(op, 0)) {
      if (weir_op_block(weir_use_op(use)) != weir_op_block(op))
        repeat_ahead_of(weir_use_op(use), weir_use_index(use), &status);
    }
  }
  return status;
}
