// Builds selections and loops out of a dialect's branches, in the shapes that SPIR-V requires:
//
//   if:    before -> then, otherwise -> merge
//   loop:  before -> header -> condition -> body -> latch -> header, and condition -> merge
//
// Once the builder has failed these do nothing, and give back values that were passed in.
#include <weir/control_flow.h>
#include <weir/internal/cfg.h>
#include <weir/internal/ir.h>

static const weir_branching *branching_of(weir_builder *b, const weir_dialect_def *dialect) {
  const weir_branching *methods = weir_dialect_interface(dialect, &weir_branching_interface);
  if (!methods) weir_builder_fail(b, "dialect '%s' offers no branches", dialect->name);
  else if (!weir_region_has_free_blocks(weir_block_region(b->block)))
    weir_builder_fail(b, "'%s' takes no more blocks", weir_op_name(weir_block_parent(b->block)));
  return b->status == WEIR_OK ? methods : NULL;
}

/// Returns the block of the ops that were after the builder, which is left at the end of its own.
static weir_block *split(weir_builder *b, const weir_branching *methods) {
  if (methods->prepare_split) methods->prepare_split(b);
  weir_block *head = b->before ? weir_op_block(b->before) : b->block;
  weir_block *rest = weir_block_split(head, b->before);
  weir_builder_move_to_end(b, head);
  return rest;
}

static weir_block *block_ahead_of(weir_block *next) {
  return weir_block_create(weir_block_region(next), next);
}

static weir_op *branch_to(weir_builder *b, const weir_structure *s, weir_block *target,
                          weir_values args) {
  return s->methods->build_branch(b, (weir_successor){target, args});
}

static void mark(const weir_builder *b, const weir_structure *s, weir_op *branch) {
  if (s->methods->mark_construct && b->status == WEIR_OK)
    s->methods->mark_construct(branch, s->merge, s->latch);
}

static void resume_at_merge(weir_builder *b, const weir_structure *s) {
  b->block = s->merge;
  b->before = weir_block_first_op(s->merge);
}

// ---- Selections

weir_structure weir_if_begin(weir_builder *b, const weir_dialect_def *dialect,
                             weir_value *condition, weir_types results) {
  weir_structure s = {.methods = branching_of(b, dialect)};
  if (!s.methods) return s;
  s.merge = split(b, s.methods);
  for (size_t i = 0; i < results.count; i++)
    weir_block_add_arg(s.merge, results.at[i], b->location);
  s.header = b->block;
  weir_block *then = block_ahead_of(s.merge);
  mark(b, &s,
       s.methods->build_conditional(b, condition, (weir_successor){.block = then},
                                    (weir_successor){.block = s.merge}));
  weir_builder_move_to_end(b, then);
  return s;
}

void weir_if_else(weir_builder *b, weir_structure *s, weir_values values) {
  if (b->status != WEIR_OK) return;
  branch_to(b, s, s->merge, values);
  s->otherwise = block_ahead_of(s->merge);
  weir_op_set_successor(weir_block_last_op(s->header), 1, (weir_successor){.block = s->otherwise});
  weir_builder_move_to_end(b, s->otherwise);
}

weir_values weir_if_end(weir_builder *b, weir_structure *s, weir_values values) {
  if (b->status == WEIR_OK && values.count && !s->otherwise)
    weir_builder_fail(b, "an 'if' with results needs an 'else'");
  if (b->status != WEIR_OK) return values;
  branch_to(b, s, s->merge, values);
  resume_at_merge(b, s);
  return weir_block_args(s->merge);
}

// ---- Loops

/// The first and the next `counter` lead the header's arguments, unless NULL.
static void branch_to_header(weir_builder *b, const weir_structure *s, weir_value *counter,
                             weir_values carried) {
  weir_op *branch = branch_to(b, s, s->header, counter ? (weir_values){&counter, 1} : carried);
  for (size_t i = 0; counter && b->status == WEIR_OK && i < carried.count; i++)
    weir_op_add_successor_arg(branch, 0, carried.at[i]);
}

static weir_structure begin_loop(weir_builder *b, const weir_dialect_def *dialect,
                                 weir_value *first, weir_values initial) {
  weir_structure s = {.counter = first, .carried = initial, .methods = branching_of(b, dialect)};
  if (!s.methods) return s;
  s.merge = split(b, s.methods);
  s.header = block_ahead_of(s.merge);
  weir_block *condition = block_ahead_of(s.merge);
  s.latch = block_ahead_of(s.merge);
  if (first) s.counter = weir_block_add_arg(s.header, weir_value_type(first), b->location);
  for (size_t i = 0; i < initial.count; i++)
    weir_block_add_arg(s.header, weir_value_type(initial.at[i]), b->location);
  if (initial.count) s.carried.at = weir_block_args(s.header).at + (first != NULL);

  branch_to_header(b, &s, first, initial);
  weir_builder_move_to_end(b, s.header);
  mark(b, &s, branch_to(b, &s, condition, WEIR_NO_VALUES));
  weir_builder_move_to_end(b, condition);
  return s;
}

weir_structure weir_while_begin(weir_builder *b, const weir_dialect_def *dialect,
                                weir_values initial) {
  return begin_loop(b, dialect, NULL, initial);
}

void weir_while_do(weir_builder *b, weir_structure *s, weir_value *condition) {
  if (b->status != WEIR_OK) return;
  weir_block *body = block_ahead_of(s->latch);
  s->methods->build_conditional(b, condition, (weir_successor){.block = body},
                                (weir_successor){.block = s->merge});
  weir_builder_move_to_end(b, body);
}

weir_structure weir_for_begin(weir_builder *b, const weir_dialect_def *dialect,
                              weir_loop_bounds bounds, weir_values initial) {
  weir_structure s = begin_loop(b, dialect, bounds.lower, initial);
  s.step = bounds.step;
  if (s.methods && (!s.methods->build_less || !s.methods->build_add))
    weir_builder_fail(b, "dialect '%s' offers nothing to count with", dialect->name);
  if (s.methods && b->status == WEIR_OK)
    weir_while_do(b, &s, s.methods->build_less(b, s.counter, bounds.upper, bounds.is_unsigned));
  return s;
}

weir_values weir_loop_end(weir_builder *b, weir_structure *s, weir_values next) {
  if (b->status != WEIR_OK) return next;
  branch_to(b, s, s->latch, WEIR_NO_VALUES);
  weir_builder_move_to_end(b, s->latch);
  branch_to_header(b, s, s->counter ? s->methods->build_add(b, s->counter, s->step) : NULL, next);
  resume_at_merge(b, s);
  return s->carried;
}

// ---- Changing blocks

weir_block *weir_split_at(weir_builder *b, const weir_dialect_def *dialect) {
  const weir_branching *methods = branching_of(b, dialect);
  if (!methods) return b->block;
  weir_block *rest = split(b, methods);
  weir_op *branch = methods->build_branch(b, (weir_successor){.block = rest});
  if (b->status == WEIR_OK) weir_builder_move_before(b, branch);
  return rest;
}

weir_block *weir_split_edge(weir_op *branch, size_t index, const weir_dialect_def *dialect) {
  weir_builder b = weir_builder_before(branch);
  const weir_branching *methods = branching_of(&b, dialect);
  if (!methods) return NULL;
  weir_block *middle = weir_block_create(weir_block_region(b.block), weir_block_next(b.block));
  weir_builder_move_to_end(&b, middle);
  methods->build_branch(&b, weir_op_successor(branch, index));
  weir_op_set_successor(branch, index, (weir_successor){.block = middle});
  return b.status == WEIR_OK ? middle : NULL;
}

weir_values weir_inline_block(weir_builder *b, weir_block *block, weir_values args) {
  weir_op *terminator = weir_block_last_op(block);
  if (args.count != weir_block_args(block).count)
    weir_builder_fail(b, "%zu values for a block of %zu arguments", args.count,
                      weir_block_args(block).count);
  if (b->status != WEIR_OK) return weir_op_operands(terminator);
  for (size_t i = 0; i < args.count; i++)
    weir_value_replace_uses(weir_block_arg(block, i), args.at[i]);
  weir_for_each_op (op, block)
    if (op != terminator)
      weir_op_move(op, b->before ? weir_op_block(b->before) : b->block, b->before);
  return weir_op_operands(terminator);
}
