// Replaces a call by a copy of its callee.
#include <weir/internal/cfg.h>
#include <weir/internal/inline.h>
#include <weir/internal/ir.h>

static bool is_one_block(const weir_op *callee) {
  const weir_block *entry = weir_op_body(callee);
  return !weir_block_next(entry) && weir_op_has_trait(weir_block_last_op(entry), WEIR_RETURN);
}

const char *weir_inlining_obstacle(const weir_op *call, const weir_op *callee) {
  if (!weir_op_body(callee)) return "the callee has no body";
  const weir_type *type = weir_attr_type(weir_op_attr(callee, "function_type"));
  if (!weir_values_have_types(weir_op_operands(call), weir_function_inputs(type)) ||
      !weir_values_have_types(weir_op_results(call), weir_function_results(type)))
    return "its types are not the callee's";
  if (!is_one_block(callee) && !weir_region_has_free_blocks(weir_block_region(weir_op_block(call))))
    return "the callee has several blocks, and the region of the call takes no more";
  return NULL;
}

static void relocate(weir_op *op, weir_location site) {
  weir_context *ctx = weir_op_context(op);
  weir_op_set_location(op, weir_call_site_location(ctx, weir_op_location(op), site));
}

static void relocate_all(weir_op *op, weir_location site) {
  relocate(op, site);
  weir_for_each_op_within (inner, op) relocate(inner, site);
}

static weir_status copy_one_block(weir_op *call, const weir_block *body, weir_mapping *mapping) {
  weir_builder b = weir_builder_before(call);
  const weir_op *exit = weir_block_last_op(body);
  weir_for_each_op (op, body) {
    if (op != exit) relocate_all(weir_clone(&b, op, mapping), weir_op_location(call));
  }
  weir_values results = weir_op_results(call);
  for (size_t i = 0; i < results.count; i++) {
    weir_value *returned = weir_mapped_value(mapping, weir_op_operand(exit, i));
    if (returned != results.at[i]) weir_value_replace_uses(results.at[i], returned);
  }
  return b.status;
}

static weir_block *split_after(weir_op *call) {
  weir_block *continuation = weir_block_split(weir_op_block(call), weir_op_next(call));
  weir_values results = weir_op_results(call);
  for (size_t i = 0; i < results.count; i++) {
    const weir_type *type = weir_value_type(results.at[i]);
    weir_value_replace_uses(results.at[i],
                            weir_block_add_arg(continuation, type, weir_op_location(call)));
  }
  return continuation;
}

static weir_status copy_blocks(weir_op *call, const weir_op *callee, weir_mapping *mapping,
                               const weir_inlining *methods) {
  weir_block *head = weir_op_block(call);
  weir_block *continuation = split_after(call);
  weir_clone_region(weir_op_region(callee, 0), weir_block_region(head), continuation, mapping);
  weir_builder b = weir_builder_at_end(head, weir_op_location(call));
  methods->build_branch(&b, (weir_successor){weir_block_next(head), WEIR_NO_VALUES});

  for (weir_block *copy = weir_block_next(head); copy != continuation;
       copy = weir_block_next(copy)) {
    weir_for_each_op (op, copy) relocate_all(op, weir_op_location(call));
    weir_op *exit = weir_block_last_op(copy);
    if (!weir_op_has_trait(exit, WEIR_RETURN)) continue;
    weir_builder_move_before(&b, exit);
    b.location = weir_op_location(exit);
    methods->build_branch(&b, (weir_successor){continuation, weir_op_operands(exit)});
    weir_op_erase(exit);
  }
  return b.status;
}

weir_status weir_inline_call(weir_arena *arena, weir_op *call, const weir_op *callee,
                             const weir_inlining *methods) {
  weir_mapping *mapping = weir_mapping_create(arena);
  weir_values parameters = weir_block_args(weir_op_body(callee));
  for (size_t i = 0; i < parameters.count; i++)
    weir_map_value(mapping, parameters.at[i], weir_op_operand(call, i));
  weir_status status = is_one_block(callee) ? copy_one_block(call, weir_op_body(callee), mapping)
                                            : copy_blocks(call, callee, mapping, methods);
  return status == WEIR_OK ? weir_op_erase(call) : status;
}
