// Checks whole IR: each op by itself, then the structure of regions, dominance, branches, symbols
// and functions, and last the hooks that rely on all of that.
#include "ir/storage.h"
#include <weir/control_flow.h>

// A region that is being checked.
typedef struct scope {
  const struct scope *outer;
  const weir_region *region;
  const weir_dominance *dominance; // NULL for a single block.
  const weir_op *current;
  bool is_graph, is_reachable;
  unsigned depth;
} scope;

static bool is_visible(const scope *s, const weir_value *value) {
  const weir_block *block = value_block(value);
  if (s->is_graph || !s->is_reachable) return true;
  if (block != s->current->block)
    return weir_block_dominates(s->dominance, block, s->current->block);
  return value->kind != WEIR_RESULT || weir_op_is_before(result_op(value), s->current);
}

static weir_status misplaced_operand(const weir_op *op, size_t index, const char *fault) {
  weir_op_error(op, "operand #%zu %s", index, fault);
  weir_report(op->kind->context, WEIR_NOTE, weir_value_location(op_operands(op)[index]),
              "operand defined here");
  return WEIR_FAILED;
}

/// Most operands are results from earlier in the block, or from the entry block.
static bool is_plainly_visible(const weir_op *op, const weir_value *value) {
  if (value->kind != WEIR_RESULT) return false;
  const weir_op *source = result_op(value);
  if (source->block != op->block) return source->block == op->block->region->first;
  return !op->block->order_is_stale && source->order < op->order;
}

WEIR_OUT_OF_LINE static weir_status check_operand(const scope *s, const weir_op *op, size_t index) {
  const weir_value *value = op_operands(op)[index];
  if (value->kind == WEIR_FORWARD) return weir_op_error(op, "operand #%zu is never defined", index);
  const weir_block *block = value_block(value);
  if (value->kind == WEIR_ARGUMENT && weir_block_arg(block, value->index) != value)
    return weir_op_error(op, "operand #%zu is a block argument that was erased", index);

  const weir_op *user = op;
  for (; user && user->block->region != block->region; s = s ? s->outer : NULL) {
    user = weir_op_parent(user);
    if (weir_op_has_trait(user, WEIR_ISOLATED))
      return misplaced_operand(op, index, "is defined outside the isolated region");
  }
  // Without a scope, the value lies outside what was asked to be verified.
  if (user && (!s || is_visible(s, value))) return WEIR_OK;
  return misplaced_operand(op, index, "does not dominate this use");
}

static weir_status check_passed_args(const weir_op *op, size_t index) {
  weir_successor successor = weir_op_successor(op, index);
  weir_values args = weir_block_args(successor.block);
  if (successor.args.count != args.count)
    return weir_op_error(op, "branch has %zu operands for successor #%zu, but target block has %zu",
                         successor.args.count, index, args.count);
  for (size_t i = 0; i < args.count; i++)
    if (successor.args.at[i]->type != args.at[i]->type)
      return weir_op_error(op, "passes %s for argument #%zu of successor #%zu, which is %s",
                           weir_type_text(successor.args.at[i]->type), i, index,
                           weir_type_text(args.at[i]->type));
  return WEIR_OK;
}

static weir_status check_edges(const weir_op *op) {
  if (op->next && (op_successor_count(op) || op->kind->traits & WEIR_TERMINATOR))
    return weir_op_error(op, "must be the last operation in its block");
  for (size_t i = 0; i < op_edge_count(op); i++) {
    const weir_block *block = op_edges(op)[i].block;
    if (block && block->region != op->block->region)
      return weir_op_error(op, "refers to a block in another region");
    if (i >= op_successor_count(op)) continue;
    if (block == block->region->first) return weir_op_error(op, "may not branch to an entry block");
    if (!(op->kind->traits & WEIR_UNREGISTERED) && check_passed_args(op, i)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status check_symbol(const weir_op *op) {
  if (op->kind->symbol_field < 0 || !weir_op_has_trait(weir_op_parent(op), WEIR_SYMBOL_TABLE))
    return WEIR_OK;
  const weir_op *previous = weir_symbol_predecessor(op);
  if (!previous) return WEIR_OK;
  weir_error(op->kind->context, op->location, "redefinition of symbol named '%s'",
             weir_attr_string(weir_symbol_name(op)).at);
  weir_op_note(previous, "see existing symbol definition here");
  return WEIR_FAILED;
}

// A dialect with a function type of its own checks this for itself.
WEIR_OUT_OF_LINE static weir_status check_signature(const weir_op *function) {
  const weir_type *type = weir_attr_type(weir_op_attr(function, "function_type"));
  const weir_block *entry = weir_op_body(function);
  if (!entry || !weir_type_is(type, &weir_function_type_def)) return WEIR_OK;
  weir_types inputs = weir_function_inputs(type);
  if (entry->args.count < inputs.count ||
      (entry->args.count > inputs.count && !weir_op_interface(function, &weir_extra_args_trait)))
    return weir_op_error(function, "entry block must have %zu arguments to match the signature",
                         inputs.count);
  for (size_t i = 0; i < inputs.count; i++)
    if (entry->args.at[i]->type != inputs.at[i])
      return weir_op_error(function, "entry block argument #%zu is %s, but the signature has %s", i,
                           weir_type_text(entry->args.at[i]->type), weir_type_text(inputs.at[i]));
  return WEIR_OK;
}

static weir_status check_terminator(const weir_block *block) {
  const weir_op *parent = block->region->parent;
  bool is_only_block = block->region->first == block->region->last;
  if (weir_op_has_trait(block->last, WEIR_TERMINATOR | WEIR_UNREGISTERED) ||
      (is_only_block && weir_op_has_trait(parent, WEIR_NO_TERMINATOR | WEIR_UNREGISTERED)))
    return WEIR_OK;
  if (!block->last) return weir_op_error(parent, "has an empty block; it needs a terminator");
  return weir_op_error(block->last, "ends a block but is not a terminator");
}

static inline weir_status check_op(const scope *s, const weir_op *op);

static weir_status check_blocks(scope *s) {
  for (const weir_block *block = s->region->first; block; block = block->next) {
    s->is_reachable = !s->dominance || weir_block_is_reachable(s->dominance, block);
    for (s->current = block->first; s->current; s->current = op_next(s->current))
      if (check_op(s, s->current)) return WEIR_FAILED;
    if (check_terminator(block)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

WEIR_OUT_OF_LINE static weir_status check_region(const scope *outer, const weir_region *region) {
  const weir_op *parent = region->parent;
  bool has_several = region->first != region->last;
  scope s = {.outer = outer, .region = region, .depth = outer ? outer->depth + 1 : 1};
  s.is_graph = !has_several && parent->kind->traits & (WEIR_GRAPH_REGIONS | WEIR_UNREGISTERED);
  if (s.depth > WEIR_MAX_NESTING)
    return weir_op_error(parent, "has regions nested deeper than the limit of %d",
                         WEIR_MAX_NESTING);
  if (has_several && parent->kind->traits & (WEIR_SINGLE_BLOCK | WEIR_SYMBOL_TABLE))
    return weir_op_error(parent, "expects a region of at most one block");

  weir_arena *arena = has_several ? weir_arena_create(parent->kind->context) : NULL;
  if (arena) s.dominance = weir_dominance_compute(arena, region);
  weir_status status = check_blocks(&s);
  weir_arena_destroy(arena);
  return status;
}

static inline weir_status check_op(const scope *s, const weir_op *op) {
  if (!op->verified && weir_verify_op_alone((weir_op *)op)) return WEIR_FAILED;
  weir_value *const *operands = op_operands(op);
  for (size_t i = 0, count = op_operand_count(op); i < count; i++)
    if (!is_plainly_visible(op, operands[i]) && check_operand(s, op, i)) return WEIR_FAILED;
  if (check_edges(op) || check_symbol(op)) return WEIR_FAILED;
  if (op->kind->traits & WEIR_FUNCTION && check_signature(op)) return WEIR_FAILED;
  for (size_t i = 0; i < op_region_count(op); i++)
    if (check_region(s, &op_regions(op)[i])) return WEIR_FAILED;
  return WEIR_OK;
}

static weir_status check_interfaces(const weir_op *op, weir_implementations offered) {
  for (size_t i = 0; i < offered.count; i++) {
    weir_implementation each = offered.at[i];
    if (each.interface->verify && each.interface->verify(op, each.methods)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

// Interfaces come last, so that their methods can count on all that the op itself checks.
static weir_status run_hooks(const weir_op *op) {
  const weir_op_def *def = op->kind->def;
  if (def->verify_in_place && def->verify_in_place(op)) return WEIR_FAILED;
  if (check_interfaces(op, def->interfaces)) return WEIR_FAILED;
  return check_interfaces(op, weir_attached_interfaces(op->kind));
}

static weir_status verify(void *data) {
  const weir_op *root = data;
  if (check_op(NULL, root)) return WEIR_FAILED;
  for (const weir_op *op = root; op; op = weir_op_next_within(op, root))
    if (run_hooks(op)) return WEIR_FAILED;
  return WEIR_OK;
}

weir_status weir_verify(const weir_op *op) {
  return weir_protect(op->kind->context, verify, (void *)op);
}
