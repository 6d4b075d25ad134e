// Pointers of which only the address is known. Their size means nothing, so every access that may
// go through one loses its check.
#include "opencl/opencl.h"

weir_values weir_parts_of_address(weir_builder *b, weir_arena *arena, weir_value *address) {
  weir_value **parts = WEIR_NEW(arena, weir_value *, 3);
  parts[0] = weir_llvm_inttoptr(b, weir_llvm_ptr_type(b->context), address);
  parts[1] = parts[2] = weir_llvm_i64(b, 0);
  return (weir_values){parts, 3};
}

typedef struct tracer {
  weir_arena *arena;
  weir_map receivers; ///< From a value's id to the block arguments that it is passed for.
  weir_map reached;
  weir_value_vector pending;
} tracer;

static bool may_hold_base(const weir_value *value) {
  return !weir_bit_width(weir_element_type(weir_value_type(value)));
}

static void reach(tracer *t, weir_value *value) {
  if (!may_hold_base(value) || weir_map_get(&t->reached, weir_value_id(value))) return;
  weir_map_put(t->arena, &t->reached, weir_value_id(value), value);
  weir_push(t->arena, &t->pending, value);
}

static void note_edge(tracer *t, weir_successor edge) {
  for (size_t i = 0; i < edge.args.count; i++) {
    if (!may_hold_base(edge.args.at[i])) continue;
    weir_value_vector **list = (weir_value_vector **)weir_map_slot(t->arena, &t->receivers,
                                                                   weir_value_id(edge.args.at[i]));
    if (!*list) *list = WEIR_NEW(t->arena, weir_value_vector, 1);
    weir_push(t->arena, *list, weir_block_arg(edge.block, i));
  }
}

static void follow(tracer *t, const weir_value *value, weir_op_vector *accesses) {
  const weir_value_vector *receivers = weir_map_get(&t->receivers, weir_value_id(value));
  for (size_t i = 0; receivers && i < receivers->count; i++) reach(t, receivers->at[i]);
  weir_for_each_use (use, value) {
    weir_op *user = weir_use_op(use);
    if (weir_op_dialect(user) == &weir_simt_dialect) weir_push(t->arena, accesses, user);
    else if (weir_op_results(user).count) reach(t, weir_op_result(user, 0));
  }
}

void weir_uncheck_addresses(const weir_lowering *lowering) {
  tracer t = {.arena = lowering->arena};
  weir_for_each_op_within (op, lowering->kernel) {
    if (weir_op_is(op, &weir_llvm_inttoptr_op)) reach(&t, weir_op_result(op, 0));
    for (size_t i = 0; i < weir_op_successor_count(op); i++)
      note_edge(&t, weir_op_successor(op, i));
  }
  weir_op_vector accesses = {0};
  while (t.pending.count) follow(&t, weir_pop(&t.pending), &accesses);
  for (size_t i = 0; i < accesses.count; i++) {
    size_t size_field = weir_op_def_of(accesses.at[i])->operands.count - 1;
    weir_op_set_operand_field(accesses.at[i], size_field, WEIR_NO_VALUES);
  }
}
