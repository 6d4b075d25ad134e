// Effects and speculation, from an op's interfaces or else from its traits.
#include "analysis/effects.h"
#include <weir/control_flow.h>
#include <weir/interfaces.h>
#include <weir/internal/value_rules.h>

const weir_interface weir_memory_effects_interface = {.name = "memory effects"};
const weir_interface weir_recursive_effects_trait = {.name = "recursive effects"};

typedef struct visitor {
  const weir_call_graph *graph; ///< May be NULL.
  weir_effect_fn *found;
  void *data;
} visitor;

static weir_effects implied_effects(const weir_op *op) {
  if (weir_op_has_trait(op, WEIR_PURE | WEIR_RETURN)) return 0;
  if (weir_op_has_trait(op, WEIR_TERMINATOR) && weir_op_successor_count(op)) return 0;
  if (weir_is_annotation(op)) return 0;
  const weir_memory_read *read = weir_op_interface(op, &weir_memory_read_interface);
  if (read)
    return WEIR_EFFECT_READ | (read->kind(op) == WEIR_READ_VOLATILE ? WEIR_EFFECT_OTHER : 0);
  return weir_op_has_trait(op, WEIR_REMOVABLE) ? WEIR_REMOVABLE_EFFECTS : WEIR_ALL_EFFECTS;
}

static void visit_regions(const visitor *v, const weir_op *op);

static void visit(const visitor *v, const weir_op *op) {
  const weir_memory_effects *own = weir_op_interface(op, &weir_memory_effects_interface);
  bool is_recursive =
      weir_op_region_count(op) && weir_op_interface(op, &weir_recursive_effects_trait);
  if (own) own->list(op, v->found, v->data);
  if (is_recursive) visit_regions(v, op);
  if (own || is_recursive) return;
  const weir_call_node *callee =
      v->graph && weir_op_is_call(op) ? weir_call_node_of(v->graph, weir_call_callee(op)) : NULL;
  weir_effects effects = callee ? callee->effects : implied_effects(op);
  if (effects) v->found(effects, NULL, v->data);
}

static void visit_regions(const visitor *v, const weir_op *op) {
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    weir_for_each_block (block, weir_op_region(op, i))
      weir_for_each_op (inner, block) visit(v, inner);
}

static void accumulate(weir_effects effects, weir_value *address, void *data) {
  (void)address;
  *(weir_effects *)data |= effects;
}

void weir_op_for_each_effect(const weir_op *op, weir_effect_fn *found, void *data) {
  visit(&(visitor){NULL, found, data}, op);
}

weir_effects weir_op_effects(const weir_op *op) { return weir_effects_through_calls(NULL, op); }

weir_effects weir_effects_through_calls(const weir_call_graph *graph, const weir_op *op) {
  weir_effects effects = 0;
  visit(&(visitor){graph, accumulate, &effects}, op);
  return effects;
}

weir_effects weir_effects_within(const weir_call_graph *graph, const weir_op *op) {
  weir_effects effects = 0;
  visit_regions(&(visitor){graph, accumulate, &effects}, op);
  return effects;
}

/// Leaves aside what is in the op's regions.
static bool is_harmless(const weir_op *op) {
  if (weir_op_has_trait(op, WEIR_CONVERGENT)) return false;
  if (weir_op_region_count(op))
    return weir_op_interface(op, &weir_recursive_effects_trait) &&
           !weir_op_interface(op, &weir_memory_effects_interface) &&
           !weir_op_interface(op, &weir_loop_like_interface);
  if (!weir_op_has_trait(op, WEIR_PURE) || weir_op_successor_count(op)) return false;
  return weir_op_has_trait(op, WEIR_CONSTANT | WEIR_TERMINATOR) || weir_may_speculate(op);
}

bool weir_op_is_speculatable(const weir_op *op) {
  for (const weir_op *each = op; each; each = weir_op_next_within(each, op))
    if (!is_harmless(each)) return false;
  return !weir_op_has_trait(op, WEIR_TERMINATOR);
}
