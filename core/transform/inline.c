// Replaces a call by a copy of its callee.
#include <weir/internal/inline.h>
#include <weir/internal/ir.h>

typedef struct copier {
  weir_arena *arena;
  weir_op *call;
  const weir_inlining *methods;
  weir_mapping *mapping;
  weir_copied_calls *calls;
} copier;

bool weir_is_straight_line(const weir_op *function) {
  const weir_block *entry = weir_op_body(function);
  return !weir_block_next(entry) && weir_op_has_trait(weir_block_last_op(entry), WEIR_RETURN);
}

static void adapt(const copier *c, const weir_op *original, weir_op *copy) {
  weir_context *ctx = weir_op_context(copy);
  const weir_op *from = original;
  for (weir_op *op = copy; op;
       op = weir_op_next_within(op, copy), from = weir_op_next_within(from, original)) {
    weir_op_set_location(
        op, weir_call_site_location(ctx, weir_op_location(op), weir_op_location(c->call)));
    if (c->methods->adapt_copy) c->methods->adapt_copy(op, c->call);
    if (weir_op_has_trait(op, WEIR_CALL))
      weir_push(c->arena, c->calls, (weir_copied_call){from, op});
  }
}

static weir_status copy_one_block(const copier *c, const weir_block *body) {
  weir_builder b = weir_builder_before(c->call);
  const weir_op *exit = weir_block_last_op(body);
  weir_for_each_op (op, body) {
    if (op != exit) adapt(c, op, weir_clone(&b, op, c->mapping));
  }
  weir_values results = weir_op_results(c->call);
  for (size_t i = 0; i < results.count; i++) {
    weir_value *returned = weir_mapped_value(c->mapping, weir_op_operand(exit, i));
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

static weir_status copy_blocks(const copier *c, const weir_region *body) {
  weir_block *head = weir_op_block(c->call);
  weir_block *continuation = split_after(c->call);
  weir_clone_region(body, weir_block_region(head), continuation, c->mapping);
  weir_builder b = weir_builder_at_end(head, weir_op_location(c->call));
  c->methods->build_branch(&b, (weir_successor){weir_block_next(head), WEIR_NO_VALUES});

  weir_for_each_block (block, body) {
    weir_block *copy = weir_mapped_block(c->mapping, block);
    const weir_op *original = weir_block_first_op(block);
    weir_for_each_op (op, copy) {
      adapt(c, original, op);
      original = weir_op_next(original);
    }
    weir_op *exit = weir_block_last_op(copy);
    if (!weir_op_has_trait(exit, WEIR_RETURN)) continue;
    weir_builder_move_before(&b, exit);
    b.location = weir_op_location(exit);
    c->methods->build_branch(&b, (weir_successor){continuation, weir_op_operands(exit)});
    weir_op_erase(exit);
  }
  return b.status;
}

weir_status weir_inline_call(weir_arena *arena, weir_op *call, const weir_op *callee,
                             const weir_inlining *methods, weir_copied_calls *calls) {
  copier c = {arena, call, methods, weir_mapping_create(arena), calls};
  weir_values parameters = weir_block_args(weir_op_body(callee));
  for (size_t i = 0; i < parameters.count; i++)
    weir_map_value(c.mapping, parameters.at[i], weir_op_operand(call, i));
  weir_status status = weir_is_straight_line(callee) ? copy_one_block(&c, weir_op_body(callee))
                                                     : copy_blocks(&c, weir_op_region(callee, 0));
  return status == WEIR_OK ? weir_op_erase(call) : status;
}
