// Finds the blocks that a pass changed, and marks them so that a run says which it reached.
//
// A pass works in place and ids are never reused, so an op is unchanged if its id is still there,
// with the same parts and after the same neighbour.
#include "check.h"

#include <weir/control_flow.h>
#include <weir/dataflow.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_semantics.h>

typedef struct past_op {
  const weir_op *copy;
  uint64_t fingerprint;
} past_op;

struct weir_snapshot {
  weir_id_limits limits;
  past_op *ops; ///< By id.
};

/// Passes add, merge and move these freely, and running them shows nothing.
static bool is_inert(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_CONSTANT) || weir_op_is(op, &weir_spirv_addressof_op) ||
         weir_op_is(op, &weir_spirv_referenceof_op) || weir_op_is(op, &weir_spirv_undef_op) ||
         weir_spirv_debug_instruction(op) >= 0;
}

static uint64_t fingerprint(const weir_op *op) {
  const weir_op *previous = weir_op_previous(op);
  while (previous && is_inert(previous)) previous = weir_op_previous(previous);
  uint64_t hash = weir_hash_mix(weir_block_id(weir_op_block(op)), 1);
  hash = weir_hash_mix(hash, previous ? weir_op_id(previous) : UINT64_MAX);
  hash = weir_hash_mix(hash, WEIR_KEY(weir_op_extra_attrs(op)));
  weir_attrs attrs = weir_op_attr_fields(op);
  for (size_t i = 0; i < attrs.count; i++) hash = weir_hash_mix(hash, WEIR_KEY(attrs.at[i]));
  weir_values operands = weir_op_all_operands(op), results = weir_op_results(op);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_attr *constant = weir_value_constant(operands.at[i]);
    hash = weir_hash_mix(hash, constant ? WEIR_KEY(constant) : weir_value_id(operands.at[i]));
  }
  for (size_t i = 0; i < results.count; i++)
    hash = weir_hash_mix(hash, WEIR_KEY(weir_value_type(results.at[i])));
  for (size_t i = 0; i < weir_op_successor_count(op); i++)
    hash = weir_hash_mix(hash, weir_block_id(weir_op_successor(op, i).block));
  return hash;
}

const weir_snapshot *weir_take_snapshot(weir_arena *arena, const weir_module *module,
                                        const weir_module *copy) {
  weir_snapshot *snapshot = WEIR_NEW(arena, weir_snapshot, 1);
  snapshot->limits = weir_module_id_limits(module);
  snapshot->ops = WEIR_NEW(arena, past_op, snapshot->limits.ops);
  const weir_op *twin = weir_module_op(copy);
  weir_for_each_op_within (op, weir_module_op(module)) {
    twin = weir_op_next_within(twin, weir_module_op(copy));
    if (!is_inert(op)) snapshot->ops[weir_op_id(op)] = (past_op){twin, fingerprint(op)};
  }
  return snapshot;
}

// ---- Finding

/// Whether a mark may stand in the block, and a valid run may come there.
static bool can_be_marked(const weir_block *block) {
  const weir_op *last = weir_block_last_op(block), *parent = weir_block_parent(block);
  if (weir_op_is(last, &weir_spirv_unreachable_op)) return false;
  if (weir_op_has_trait(parent, WEIR_FUNCTION)) return true;
  return weir_block_first_op(block) != last &&
         !weir_op_is(parent, &weir_spirv_spec_constant_operation_op);
}

/// Adds the first of the `changed` ops in each block that constants do not cut off from the entry.
static void collect(weir_check *check, const weir_op *entry_point, const weir_map *changed) {
  weir_arena *arena = check->tool.arena;
  weir_map seen = {0}; // Functions and blocks.
  weir_op_vector pending = {0};
  weir_push(arena, &pending, weir_symbol_lookup(entry_point, weir_op_attr(entry_point, "fn")));
  while (pending.count) {
    weir_op *function = weir_pop(&pending);
    if (!function || weir_map_get(&seen, WEIR_KEY(function))) continue;
    weir_map_put(arena, &seen, WEIR_KEY(function), function);
    const weir_dataflow *flow = weir_dataflow_solve(arena, function, &weir_constant_dataflow, NULL);
    weir_for_each_op_within (op, function) {
      const weir_block *block = weir_op_block(op);
      if (!weir_dataflow_reaches(flow, block)) continue;
      if (weir_op_is_call(op)) weir_push(arena, &pending, weir_call_callee(op));
      if (!weir_map_get(changed, WEIR_KEY(op)) || weir_map_get(&seen, WEIR_KEY(block)) ||
          !can_be_marked(block))
        continue;
      weir_map_put(arena, &seen, WEIR_KEY(block), block);
      weir_push(arena, &check->changes, (weir_change){.op = op});
    }
  }
}

void weir_find_changes(weir_check *check, const weir_snapshot *snapshot) {
  weir_arena *arena = check->tool.arena;
  bool *is_same = WEIR_NEW(arena, bool, snapshot->limits.ops);
  weir_map changed = {0};
  const weir_op *later_entry_point = NULL;
  weir_for_each_op_within (op, weir_module_op(check->after)) {
    if (is_inert(op)) continue;
    uint32_t id = weir_op_id(op);
    if (id < snapshot->limits.ops) is_same[id] = snapshot->ops[id].fingerprint == fingerprint(op);
    if (id < snapshot->limits.ops && snapshot->ops[id].copy == check->entry_point)
      later_entry_point = op;
    if (weir_block_id(weir_op_block(op)) >= snapshot->limits.blocks)
      weir_map_put(arena, &changed, WEIR_KEY(op), op);
  }
  for (uint32_t id = 0; id < snapshot->limits.ops; id++)
    if (snapshot->ops[id].copy && !is_same[id])
      weir_map_put(arena, &changed, WEIR_KEY(snapshot->ops[id].copy), snapshot);
  collect(check, check->entry_point, &changed);
  if (later_entry_point) collect(check, later_entry_point, &changed);
}

// ---- Marking

static weir_status mark(weir_op *op, size_t number) {
  while (weir_op_is(op, &weir_spirv_variable_op)) op = weir_op_next(op);
  weir_builder b = weir_builder_before(op);
  b.location = weir_file_location(b.context, weir_str(WEIR_MARK_TAG), (uint32_t)number, 0);
  weir_spirv_memory_barrier(&b, WEIR_SPIRV_SCOPE_INVOCATION, 0);
  return b.status;
}

weir_status weir_mark_changes(const weir_check *check, const weir_module *module,
                              const weir_module *copy) {
  weir_arena *arena = check->tool.arena;
  weir_map twins = {0};
  const weir_op *twin = weir_module_op(copy);
  weir_for_each_op_within (op, weir_module_op(module)) {
    twin = weir_op_next_within(twin, weir_module_op(copy));
    weir_map_put(arena, &twins, WEIR_KEY(op), twin);
  }
  for (size_t i = 0; i < check->changes.count; i++) {
    weir_op *op = weir_map_get(&twins, WEIR_KEY(check->changes.at[i].op));
    if (op && mark(op, i + 1)) return WEIR_FAILED;
  }
  return WEIR_OK;
}
