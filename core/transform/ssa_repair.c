// SSA repair: each value with a misplaced use, or with a copy, becomes a variable.
#include <weir/internal/ir.h>
#include <weir/ssa.h>

typedef struct repairer {
  weir_arena *arena;
  const weir_region *region;
  const weir_mapping *copies;
  const weir_dominance *dominance;
  weir_ssa *ssa;
  weir_id_map variables; // Of originals and copies alike.
} repairer;

static weir_variable *variable_for(repairer *r, weir_value *value) {
  void **slot = weir_id_map_slot(r->arena, &r->variables, weir_value_id(value));
  if (*slot) return *slot;
  *slot = weir_ssa_variable(r->ssa, weir_value_type(value), weir_value_location(value));
  weir_ssa_write(r->ssa, *slot, weir_value_block(value), value);
  return *slot;
}

static void pair_with_copies(repairer *r, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    weir_value *copy = weir_mapped_value(r->copies, values.at[i]);
    if (copy == values.at[i] || weir_block_region(weir_value_block(copy)) != r->region) continue;
    weir_variable *variable = variable_for(r, values.at[i]);
    // An argument that was left out of the copy stands for an older value, whose uses stay.
    weir_block *copied_block = weir_mapped_block(r->copies, weir_value_block(values.at[i]));
    weir_ssa_write(r->ssa, variable, copied_block, copy);
    if (weir_value_block(copy) == copied_block)
      weir_id_map_put(r->arena, &r->variables, weir_value_id(copy), variable);
  }
}

static void repair_operands(repairer *r, weir_op *op, weir_block *block) {
  for (size_t i = 0; i < weir_op_all_operands(op).count; i++) {
    weir_value *value = weir_op_operand(op, i);
    weir_block *home = weir_value_block(value);
    if (home == block || weir_block_region(home) != r->region) continue;
    if (weir_id_map_get(&r->variables, weir_value_id(value)) ||
        !weir_block_dominates(r->dominance, home, block))
      weir_op_set_operand(op, i, weir_ssa_read(r->ssa, variable_for(r, value), block));
  }
}

weir_status weir_ssa_repair(weir_region *region, const weir_mapping *copies,
                            weir_initial_value_fn *initial, void *data) {
  weir_arena *arena = weir_arena_create(weir_op_context(weir_region_parent(region)));
  repairer r = {.arena = arena,
                .region = region,
                .copies = copies,
                .dominance = weir_dominance_compute(arena, region),
                .ssa = weir_ssa_create(arena, region, initial, data)};
  for (weir_block *block = weir_region_entry(region); copies && block;
       block = weir_block_next(block)) {
    pair_with_copies(&r, weir_block_args(block));
    weir_for_each_op (op, block) pair_with_copies(&r, weir_op_results(op));
  }
  weir_blocks order = weir_dominance_order(r.dominance);
  for (size_t i = 0; i < order.count; i++)
    weir_for_each_op (op, order.at[i])
      for (weir_op *each = op; each; each = weir_op_next_within(each, op))
        repair_operands(&r, each, order.at[i]);
  weir_status status = weir_ssa_finish(r.ssa);
  weir_arena_destroy(arena);
  return status;
}
