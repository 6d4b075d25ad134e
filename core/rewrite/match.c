// What a pattern calls to read its match, to decline, and to replace ops, under either driver.
#include "rewrite/rewriter.h"
#include <weir/conversion.h>

// ---- Reading

weir_rewriter *weir_rewriter_of(const weir_match *m) {
  // A pattern may make a match of its own, to hand another op to a second pattern.
  return m->attempt_ ? m->attempt_->rewriter : weir_running_rewriter(weir_op_context(m->op));
}

weir_arena *weir_match_arena(const weir_match *m) {
  return weir_rewriter_scratch(weir_rewriter_of(m));
}

static weir_values part_of(weir_values values, size_t first, size_t count) {
  return count ? (weir_values){values.at + first, count} : WEIR_NO_VALUES;
}

weir_values weir_match_field(const weir_match *m, size_t field) {
  weir_values original = weir_op_operand_field(m->op, field);
  if (!original.count) return WEIR_NO_VALUES;
  return part_of(m->operands, (size_t)(original.at - weir_op_operands(m->op).at), original.count);
}

static weir_values converted_range(const weir_match *m, size_t first, size_t count) {
  const weir_attempt *attempt = m->attempt_;
  if (!attempt || m->op != attempt->match.op || m->operands.at != attempt->match.operands.at)
    return part_of(first < m->operands.count ? m->operands : weir_op_all_operands(m->op), first,
                   count);
  const size_t *starts = attempt->starts;
  if (!starts) return part_of(attempt->converted, first, count);
  return part_of(attempt->converted, starts[first], starts[first + count] - starts[first]);
}

weir_values weir_converted_operand(const weir_match *m, size_t index) {
  return index < weir_op_all_operands(m->op).count ? converted_range(m, index, 1) : WEIR_NO_VALUES;
}

weir_values weir_converted_operands(const weir_match *m) {
  return converted_range(m, 0, m->operands.count);
}

weir_successor weir_converted_successor(const weir_match *m, size_t index) {
  weir_successor successor = weir_op_successor(m->op, index);
  if (!successor.args.count) return successor;
  size_t first = (size_t)(successor.args.at - weir_op_all_operands(m->op).at);
  successor.args = converted_range(m, first, successor.args.count);
  return successor;
}

// ---- Declining

weir_status weir_no_match(weir_builder *b, const char *format, ...) {
  weir_rewriter *rewriter = weir_running_rewriter(b->context);
  if (!rewriter || !rewriter->wants_reasons) return WEIR_NO_MATCH;
  va_list arguments;
  va_start(arguments, format);
  rewriter->reason = weir_arena_vformat(weir_rewriter_scratch(rewriter), format, arguments);
  va_end(arguments);
  return WEIR_NO_MATCH;
}

// ---- Replacing

static weir_status fail(weir_builder *b, const weir_op *op, const char *what) {
  weir_builder_fail(b, "cannot replace '%s' %s", weir_op_name(op), what);
  return WEIR_FAILED;
}

/// The driver that is to hear of a change to `op`, or NULL.
static weir_rewriter *driver_of(const weir_builder *b, const weir_op *op) {
  weir_rewriter *rewriter = weir_running_rewriter(b->context);
  return rewriter && rewriter->module == weir_op_module(op) ? rewriter : NULL;
}

static weir_status hand_over(weir_builder *b, weir_rewriter *rewriter, weir_op *op,
                             const weir_values *replacements) {
  // So that the builder can still be used once the op is gone.
  if (b->before == op) b->before = weir_op_next(op);
  if (rewriter) {
    rewriter->replacement_count++;
    b->status = rewriter->hooks->replace(rewriter, op, replacements);
  } else {
    b->status = weir_replace_at_once(op, replacements);
  }
  return b->status;
}

static bool is_usable(const weir_op *op, weir_values replacement) {
  for (size_t i = 0; i < replacement.count; i++)
    if (!replacement.at[i] || weir_value_op(replacement.at[i]) == op) return false;
  return true;
}

weir_status weir_replace_with_many(weir_builder *b, weir_op *op, const weir_values *replacements) {
  if (b->status != WEIR_OK) return b->status;
  for (size_t i = 0, count = weir_op_results(op).count; i < count; i++)
    if (!is_usable(op, replacements[i])) return fail(b, op, "by NULL or by its own result");
  return hand_over(b, driver_of(b, op), op, replacements);
}

typedef struct many_results {
  weir_builder *b;
  weir_op *op;
  weir_values replacements;
} many_results;

static weir_status replace_each(weir_builder *b, weir_op *op, weir_values replacements,
                                weir_values *room) {
  for (size_t i = 0; i < replacements.count; i++) room[i] = part_of(replacements, i, 1);
  return weir_replace_with_many(b, op, room);
}

static weir_status replace_many_results(void *data) {
  many_results *request = data;
  weir_arena *arena = weir_arena_create(request->b->context);
  weir_values *room = WEIR_NEW(arena, weir_values, request->replacements.count);
  weir_status status = replace_each(request->b, request->op, request->replacements, room);
  weir_arena_destroy(arena);
  return status;
}

weir_status weir_replace_all(weir_builder *b, weir_op *op, weir_values replacements) {
  if (b->status != WEIR_OK) return b->status;
  size_t count = weir_op_results(op).count;
  if (replacements.count != count) {
    weir_builder_fail(b, "cannot replace the %zu results of '%s' by %zu values", count,
                      weir_op_name(op), replacements.count);
    return WEIR_FAILED;
  }
  weir_values few[4] = {0};
  if (count <= WEIR_COUNT_OF(few)) return replace_each(b, op, replacements, few);
  return weir_protect(b->context, replace_many_results, &(many_results){b, op, replacements});
}

weir_status weir_replace(weir_builder *b, weir_op *op, weir_value *replacement) {
  return weir_replace_all(b, op, (weir_values){&replacement, 1});
}

weir_status weir_replace_with_op(weir_builder *b, weir_op *op, weir_op *replacement) {
  if (b->status != WEIR_OK) return b->status;
  if (!replacement || replacement == op) return fail(b, op, "by NULL or by itself");
  return weir_replace_all(b, op, weir_op_results(replacement));
}

weir_status weir_erase(weir_builder *b, weir_op *op) {
  if (b->status != WEIR_OK) return b->status;
  return hand_over(b, driver_of(b, op), op, NULL);
}

weir_status weir_replace_at_once(weir_op *op, const weir_values *replacements) {
  weir_values results = weir_op_results(op);
  for (size_t i = 0; replacements && i < results.count; i++) {
    const weir_type *type = weir_value_type(results.at[i]);
    if (replacements[i].count != 1 || weir_value_type(replacements[i].at[0]) != type)
      return weir_op_error(op,
                           "result #%zu must be replaced by one value of type %s, except in a "
                           "conversion",
                           i, weir_type_text(type));
  }
  for (size_t i = 0; replacements && i < results.count; i++)
    weir_value_replace_uses(results.at[i], replacements[i].at[0]);
  return weir_op_erase(op);
}
