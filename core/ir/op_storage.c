// An op's memory, and its links to blocks and values.
#include "ir/storage.h"

// Room between neighbours' order numbers, so that most insertions need no renumbering.
enum { ORDER_GAP = 64, LAST_ORDER = (2 << WEIR_OP_ID_BITS) - 1 };

static size_t far_operand_bytes(size_t capacity) {
  return sizeof(weir_far_operands) + capacity * (sizeof(weir_far_use) + sizeof(weir_value *));
}

static void release_far_operands(weir_module *module, weir_far_operands *far) {
  if (far) weir_module_give_back(module, far, far_operand_bytes(far->capacity));
}

/// Gives the op empty room for operands. The old list can be read until its memory is released.
static void replace_operand_room(weir_op *op, size_t capacity) {
  assert(op->kind->results_at > sizeof(weir_op) && "its definition has no operands");
  if (capacity >> 28) weir_out_of_memory(op->kind->context);
  weir_far_operands *far = weir_module_take(op->block->module, far_operand_bytes(capacity));
  far->count = (uint32_t)op_operand_count(op);
  far->capacity = (uint32_t)capacity;
  for (size_t i = 0; i < capacity; i++) far->uses[i].op = op;
  for (size_t i = 0; i < op_operand_count(op); i++) unlink_use(op, i);
  memcpy(op + 1, (const void *)&far, sizeof(weir_far_operands *)); // Over what was a use.
  op->has_far_operands = true;
}

void weir_edge_set_block(weir_edge *edge, weir_block *block) {
  if (edge->block) {
    *edge->link = edge->next;
    if (edge->next) edge->next->link = edge->link;
  }
  edge->block = block;
  if (!block) return;
  bool is_branch = edge < op_edges(edge->op) + op_successor_count(edge->op);
  edge->link = is_branch ? &block->first_edge : &block->first_reference;
  edge->next = *edge->link;
  if (edge->next) edge->next->link = &edge->next;
  *edge->link = edge;
}

static size_t count_operands(weir_values operands, const weir_successor *successors, size_t count) {
  size_t total = operands.count;
  for (size_t i = 0; i < count; i++) total += successors[i].args.count;
  return total;
}

// The op must hold no operand, and have room for these.
static void attach_operands(weir_op *op, weir_values operands, const weir_successor *successors) {
  uint32_t count = 0;
  for (size_t i = 0; i < operands.count; i++) attach_operand(op, count++, operands.at[i]);
  for (size_t i = 0; i < op_successor_count(op); i++) {
    weir_edge *edge = &op_edges(op)[i];
    weir_values args = successors[i].args;
    edge->first_arg = count;
    edge->arg_count = (uint32_t)args.count;
    for (size_t j = 0; j < args.count; j++) attach_operand(op, count++, args.at[j]);
    if (edge->block != successors[i].block) weir_edge_set_block(edge, successors[i].block);
  }
  set_operand_count(op, count);
}

// The same for a new op with few operands and no successor, as most are.
static void attach_near_operands(weir_op *op, weir_values operands) {
  weir_use *uses = op_near_uses(op);
  weir_value **values = (weir_value **)(uses + operands.count);
  for (size_t i = 0; i < operands.count; i++) {
    values[i] = operands.at[i];
    if (operands.at[i]) link_use(&uses[i], i, operands.at[i]);
  }
  op->near_operand_count = (uint32_t)operands.count;
}

static size_t required_regions(const weir_op_def *def) {
  size_t count = 0;
  for (size_t i = 0; i < def->regions.count; i++) count += def->regions.at[i].arity == WEIR_ONE;
  return count;
}

static void fill_results(weir_op *op, weir_types types) {
  for (uint32_t i = 0; i < types.count; i++) {
    weir_value *result = (weir_value *)op - 1 - i;
    *result =
        (weir_value){.type = types.at[i], .id = op->block->module->limits.values++, .index = i};
    op_results(op)[i] = result;
  }
}

static void fill_attrs(weir_op *op, const weir_op_spec *spec) {
  assert(spec->attrs.count <= spec->def->attrs.count);
  for (size_t i = 0; i < spec->attrs.count; i++) op_attrs(op)[i] = spec->attrs.at[i];
  if (op->kind->traits & WEIR_OPERAND_SEGMENTS)
    weir_op_set_segments(op, spec->operand_segments, spec->operands.count);
}

static size_t op_bytes(const weir_op_kind *kind) {
  return kind->shape.results * sizeof(weir_value) + kind->end_at;
}

weir_op *weir_op_allocate(const weir_op_kind *kind, const weir_op_spec *spec,
                          weir_location location, weir_block *block) {
  weir_module *module = block->module;
  size_t results = spec->results.count, successors = spec->successors.count;
  size_t edges = successors + kind->def->references.count;
  size_t regions = spec->region_count ? spec->region_count : required_regions(kind->def);
  size_t operands = count_operands(spec->operands, spec->successors.at, successors);
  if (regions > WEIR_MAX_REGIONS || (results | edges | operands) >> 30 ||
      module->limits.ops >> WEIR_OP_ID_BITS)
    weir_out_of_memory(module->context);
  bool is_far = operands > WEIR_MAX_NEAR_OPERANDS;
  const weir_attr *extra_attrs = spec->extra_attrs;
  kind = weir_op_kind_with_shape(
      kind,
      (weir_op_shape){(uint32_t)results, (uint32_t)successors, (uint32_t)regions,
                      is_far ? 1 : (uint32_t)operands,
                      extra_attrs && weir_dictionary_count(extra_attrs) ? extra_attrs : NULL});

  weir_op *op = (weir_op *)((weir_value *)weir_module_take(module, op_bytes(kind)) + results);
  op->block = block;
  op->kind = kind;
  op->location = location;
  op->id = module->limits.ops++;
  if (is_far) replace_operand_room(op, operands);

  fill_results(op, spec->results);
  fill_attrs(op, spec);
  for (size_t i = 0; i < edges; i++) op_edges(op)[i].op = op;
  if (is_far || successors) attach_operands(op, spec->operands, spec->successors.at);
  else attach_near_operands(op, spec->operands);
  for (size_t i = 0; i < spec->references.count && successors + i < edges; i++)
    weir_edge_set_block(&op_edges(op)[successors + i], spec->references.at[i]);
  for (size_t i = 0; i < regions; i++)
    op_regions(op)[i] = (weir_region){.parent = op, .module = module};
  return op;
}

weir_op *weir_op_create(const weir_op_spec *spec, weir_location location, weir_block *block,
                        weir_op *before) {
  const weir_op_kind *kind = weir_op_kind_of(block->module->context, spec->def);
  weir_op *op = weir_op_allocate(kind, spec, location, block);
  weir_op_link(op, block, before);
  note_creation(op);
  return op;
}

static void choose_order(weir_op *op) {
  uint64_t low = op->previous ? op->previous->order : 0;
  uint64_t high = op->next ? op->next->order : low + 2 * (uint64_t)ORDER_GAP;
  if (high < low + 2 || high > LAST_ORDER) op->block->order_is_stale = true;
  else op->order = (uint32_t)((low + high) / 2);
}

bool weir_op_is_before(const weir_op *op, const weir_op *other) {
  weir_block *block = op->block;
  if (block->order_is_stale) {
    uint32_t order = 0;
    for (weir_op *each = block->first; each; each = each->next)
      each->order = order += order < LAST_ORDER / 2 - ORDER_GAP ? ORDER_GAP : 1;
    block->order_is_stale = false;
  }
  return op->order < other->order;
}

void weir_op_link(weir_op *op, weir_block *block, weir_op *before) {
  assert(!before || before->block == block);
  op->block = block;
  op->next = before;
  op->previous = before ? before->previous : block->last;
  *(op->previous ? &op->previous->next : &block->first) = op;
  *(before ? &before->previous : &block->last) = op;
  choose_order(op);
  if (op->kind->symbol_field >= 0) weir_symbol_enter(op);
}

void weir_op_unlink(weir_op *op) {
  if (op->kind->symbol_field >= 0) weir_symbol_leave(op);
  *(op->previous ? &op->previous->next : &op->block->first) = op->next;
  *(op->next ? &op->next->previous : &op->block->last) = op->previous;
}

void weir_op_move(weir_op *op, weir_block *block, weir_op *before) {
  if (op == before || op->placeholder || (op->block == block && op->next == before)) return;
  const char *fault = before && before->block != block
                          ? "ahead of an op of another block"
                          : weir_move_fault(op->block, op, block->region);
  if (fault) {
    weir_op_error(op, "cannot be moved %s", fault);
    return;
  }
  bool was_verified = op->verified;
  weir_op_unlink(op);
  weir_op_link(op, block, before);
  note_change(op);
  op->verified = was_verified;
}

void weir_op_detach(weir_op *op) {
  for (size_t i = 0; i < op_operand_count(op); i++) detach_operand(op, i);
  for (size_t i = 0; i < op_edge_count(op); i++) weir_edge_set_block(&op_edges(op)[i], NULL);
}

void weir_op_free(weir_op *op) {
  weir_module *module = op->block->module;
  release_far_operands(module, op_far_operands(op));
  weir_module_give_back(module, (weir_value *)op - op_result_count(op), op_bytes(op->kind));
}

void weir_op_set_all_operands(weir_op *op, weir_values operands, const weir_successor *successors) {
  if (op->placeholder) return;
  // The new lists may point into the old ones, so they go to fresh memory.
  weir_far_operands *old = op_far_operands(op);
  size_t count = count_operands(operands, successors, op_successor_count(op));
  bool has_any = count || op_operand_count(op);
  if (has_any) replace_operand_room(op, count);
  attach_operands(op, operands, successors);
  if (has_any) release_far_operands(op->block->module, old);
  note_change(op);
}

static void move_operand(weir_op *op, size_t from, size_t to) {
  weir_value *value = op_operands(op)[from];
  detach_operand(op, from);
  attach_operand(op, to, value);
}

static void reserve_operands(weir_op *op, size_t needed) {
  weir_far_operands *old = op_far_operands(op);
  size_t capacity = old ? old->capacity : op->kind->shape.near_operands;
  if (needed <= capacity) return;
  weir_value **values = op_operands(op);
  replace_operand_room(op, WEIR_MAX(needed, 2 * capacity));
  for (size_t i = 0; i < op_operand_count(op); i++) attach_operand(op, i, values[i]);
  release_far_operands(op->block->module, old);
}

void weir_op_splice_operands(weir_op *op, weir_range range, weir_values values,
                             size_t first_moved_successor) {
  weir_module *module = op->block->module;
  size_t bytes = values.count * sizeof(weir_value *); // `values` may be among the operands.
  weir_value **copy = (weir_value **)weir_module_take(module, bytes);
  for (size_t i = 0; i < values.count; i++) copy[i] = values.at[i];

  size_t end = range.first + range.count, tail = op_operand_count(op) - end;
  size_t new_end = range.first + values.count;
  reserve_operands(op, new_end + tail);
  for (size_t i = range.first; i < end; i++) detach_operand(op, i);
  if (new_end < end)
    for (size_t i = 0; i < tail; i++) move_operand(op, end + i, new_end + i);
  if (new_end > end)
    for (size_t i = tail; i-- > 0;) move_operand(op, end + i, new_end + i);
  for (size_t i = 0; i < values.count; i++) attach_operand(op, range.first + i, copy[i]);
  set_operand_count(op, new_end + tail);
  for (size_t i = first_moved_successor; new_end != end && i < op_successor_count(op); i++)
    op_edges(op)[i].first_arg += (uint32_t)(new_end - end);
  weir_module_give_back(module, (void *)copy, bytes);
}
