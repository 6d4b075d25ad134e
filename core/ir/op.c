// Reading and changing the parts of an op. A failed builder's placeholder answers every question
// harmlessly and ignores every change.
#include "ir/storage.h"

const weir_op_def *weir_op_def_of(const weir_op *op) { return op->kind->def; }
const char *weir_op_name(const weir_op *op) { return op->kind->def->name; }
weir_context *weir_op_context(const weir_op *op) { return op->kind->context; }
weir_module *weir_op_module(const weir_op *op) { return op->block->module; }
weir_location weir_op_location(const weir_op *op) { return op->location; }
void weir_op_set_location(weir_op *op, weir_location location) { op->location = location; }
uint32_t weir_op_kind_id(const weir_op *op) { return op->kind->id; }
uint32_t weir_op_id(const weir_op *op) { return op->id; }
bool weir_op_is_placeholder(const weir_op *op) { return op->placeholder; }
bool weir_op_is(const weir_op *op, const weir_op_def *def) { return op && op->kind->def == def; }

bool weir_op_has_trait(const weir_op *op, weir_traits traits) {
  return op && op->kind->traits & traits;
}

/// Whether the op has such a part to change. A placeholder has none, and says nothing.
static bool can_set(const weir_op *op, const char *part, size_t index, size_t count) {
  if (op->placeholder) return false;
  if (index >= count) weir_op_error(op, "has no %s #%zu to set", part, index);
  return index < count;
}

// ---- Operands and results

weir_values weir_op_operands(const weir_op *op) {
  return (weir_values){op_operands(op), op_declared_operand_count(op)};
}

weir_values weir_op_all_operands(const weir_op *op) {
  return (weir_values){op_operands(op), op_operand_count(op)};
}

weir_value *weir_op_operand(const weir_op *op, size_t index) {
  if (index < op_operand_count(op)) return op_operands(op)[index];
  return op->placeholder ? op_results(op)[0] : NULL;
}

weir_ints weir_op_operand_segments(const weir_op *op) {
  if (!(op->kind->traits & WEIR_OPERAND_SEGMENTS)) return (weir_ints){NULL, 0};
  return weir_attr_ints(op_attrs(op)[op->kind->attr_slots - 1]);
}

void weir_op_set_segments(weir_op *op, weir_ints segments, size_t operand_count) {
  weir_fields fields = op->kind->def->operands;
  int64_t sizes[WEIR_MAX_FIELDS];
  if (!segments.count) {
    segments = (weir_ints){sizes, WEIR_MIN(fields.count, (size_t)WEIR_MAX_FIELDS)};
    for (size_t i = 0; i < segments.count; i++)
      sizes[i] = (int64_t)weir_field_range(fields, operand_count, i).count;
  }
  op_attrs(op)[op->kind->attr_slots - 1] =
      weir_int_array_attr(weir_integer_type(op->kind->context, 32), segments);
}

static weir_range operand_range(const weir_op *op, size_t field) {
  size_t count = op_declared_operand_count(op);
  if (op->kind->fixed_operands) return (weir_range){WEIR_MIN(field, count), field < count};
  if (!(op->kind->traits & WEIR_OPERAND_SEGMENTS))
    return weir_field_range(op->kind->def->operands, count, field);
  weir_range range = weir_segment_range(weir_op_operand_segments(op), field);
  return range.first <= count && range.count <= count - range.first ? range : (weir_range){0, 0};
}

weir_values weir_op_operand_field(const weir_op *op, size_t field) {
  weir_range range = operand_range(op, field);
  return (weir_values){op_operands(op) + range.first, range.count};
}

void weir_op_set_operand(weir_op *op, size_t index, weir_value *value) {
  if (!can_set(op, "operand", index, op_operand_count(op)) || op_operands(op)[index] == value)
    return;
  detach_operand(op, index);
  attach_operand(op, index, value);
  note_change(op);
}

void weir_op_set_operand_field(weir_op *op, size_t field, weir_values values) {
  if (!can_set(op, "operand field", field, op->kind->def->operands.count)) return;
  weir_range range = operand_range(op, field);
  weir_ints segments = weir_op_operand_segments(op);
  if (field < segments.count && segments.count <= WEIR_MAX_FIELDS) {
    int64_t sizes[WEIR_MAX_FIELDS];
    memcpy(sizes, segments.at, segments.count * sizeof *sizes);
    sizes[field] = (int64_t)values.count;
    weir_op_set_segments(op, (weir_ints){sizes, segments.count}, 0);
  }
  weir_op_splice_operands(op, range, values, 0);
  note_change(op);
}

weir_values weir_op_results(const weir_op *op) {
  return (weir_values){op_results(op), op_result_count(op)};
}

weir_value *weir_op_result(const weir_op *op, size_t index) {
  if (index < op_result_count(op)) return op_results(op)[index];
  return op->placeholder ? op_results(op)[0] : NULL;
}

weir_values weir_op_result_field(const weir_op *op, size_t field) {
  if (op->placeholder) return weir_op_results(op);
  weir_range range = weir_field_range(op->kind->def->results, op_result_count(op), field);
  return (weir_values){op_results(op) + range.first, range.count};
}

// ---- Attributes

weir_attrs weir_op_attr_fields(const weir_op *op) {
  return (weir_attrs){op_attrs(op), op->kind->def->attrs.count};
}

const weir_attr *weir_op_attr_field(const weir_op *op, size_t field) {
  return field < op->kind->attr_slots ? op_attrs(op)[field] : NULL;
}

void weir_op_set_attr_field(weir_op *op, size_t field, const weir_attr *value) {
  if (!can_set(op, "attribute field", field, op->kind->attr_slots) || op_attrs(op)[field] == value)
    return;
  bool renames = (int)field == op->kind->symbol_field;
  if (renames) weir_symbol_leave(op);
  op_attrs(op)[field] = value;
  if (renames) weir_symbol_enter(op);
  note_change(op);
}

const weir_attr *weir_op_extra_attrs(const weir_op *op) { return op_extra_attrs(op); }

void weir_op_set_extra_attrs(weir_op *op, const weir_attr *dictionary) {
  if (!weir_dictionary_count(dictionary)) dictionary = NULL;
  if (op->placeholder || op_extra_attrs(op) == dictionary) return;
  weir_op_shape shape = op->kind->shape;
  shape.extra_attrs = dictionary;
  op->kind = weir_op_kind_with_shape(op->kind, shape);
  note_change(op);
}

const weir_attr *weir_op_attr(const weir_op *op, const char *name) {
  int field = weir_field_index(op->kind->def->attrs, name);
  if (field >= 0 && (op_attrs(op)[field] || !(op->kind->traits & WEIR_UNREGISTERED)))
    return op_attrs(op)[field];
  const weir_attr *found =
      op_extra_attrs(op) ? weir_dictionary_find(op_extra_attrs(op), weir_str(name)) : NULL;
  if (found) return found;
  if (op->kind->traits & WEIR_UNREGISTERED)
    return weir_dictionary_find(op_attrs(op)[0], weir_str(name));
  const weir_context *ctx = weir_op_context(op);
  if (ctx->on_missing_attr) ctx->on_missing_attr(ctx->lookup_data, op, name);
  return NULL;
}

void weir_op_set_attr(weir_op *op, const char *name, const weir_attr *value) {
  int field = weir_field_index(op->kind->def->attrs, name);
  if (field >= 0) weir_op_set_attr_field(op, (size_t)field, value);
  else if (value || op_extra_attrs(op))
    weir_op_set_extra_attrs(
        op, weir_dictionary_with(op->kind->context, op_extra_attrs(op), weir_str(name), value));
}

// ---- Successors, references and regions

size_t weir_op_successor_count(const weir_op *op) { return op_successor_count(op); }

weir_successor weir_op_successor(const weir_op *op, size_t index) {
  if (index >= op_successor_count(op)) return (weir_successor){0};
  const weir_edge *edge = &op_edges(op)[index];
  return (weir_successor){edge->block, {op_operands(op) + edge->first_arg, edge->arg_count}};
}

void weir_op_set_successor(weir_op *op, size_t index, weir_successor successor) {
  if (!can_set(op, "successor", index, op_successor_count(op))) return;
  weir_edge *edge = &op_edges(op)[index];
  weir_op_splice_operands(op, (weir_range){edge->first_arg, edge->arg_count}, successor.args,
                          index + 1);
  edge->arg_count = (uint32_t)successor.args.count;
  if (edge->block != successor.block) weir_edge_set_block(edge, successor.block);
  note_change(op);
}

void weir_op_add_successor_arg(weir_op *op, size_t index, weir_value *value) {
  weir_edge *edge = &op_edges(op)[index];
  weir_range end = {edge->first_arg + edge->arg_count, 0};
  weir_op_splice_operands(op, end, (weir_values){&value, 1}, index + 1);
  edge->arg_count++;
  note_change(op);
}

weir_block *weir_op_reference(const weir_op *op, size_t field) {
  if (field >= op->kind->def->references.count) return NULL;
  return op_edges(op)[op_successor_count(op) + field].block;
}

void weir_op_set_reference(weir_op *op, size_t field, weir_block *block) {
  if (weir_op_reference(op, field) == block ||
      !can_set(op, "block reference", field, op->kind->def->references.count))
    return;
  weir_edge_set_block(&op_edges(op)[op_successor_count(op) + field], block);
  note_change(op);
}

size_t weir_op_region_count(const weir_op *op) { return op_region_count(op); }

weir_region *weir_op_region(const weir_op *op, size_t index) {
  if (index < op_region_count(op)) return &op_regions(op)[index];
  return op->placeholder ? op_regions(op) : NULL;
}

weir_block *weir_op_body(const weir_op *op) {
  return op_region_count(op) ? op_regions(op)->first : NULL;
}

// ---- Its place

weir_block *weir_op_block(const weir_op *op) { return op->block; }
weir_op *weir_op_parent(const weir_op *op) { return op->block->region->parent; }
weir_op *weir_op_next(const weir_op *op) { return op ? op_next(op) : NULL; }
weir_op *weir_op_previous(const weir_op *op) { return op ? op->previous : NULL; }

weir_op *weir_op_ancestor(const weir_op *op, weir_traits traits) {
  weir_op *ancestor = weir_op_parent(op);
  while (ancestor && !(ancestor->kind->traits & traits)) ancestor = weir_op_parent(ancestor);
  return ancestor;
}

// The first op in `block` or in any later block of the same op, starting at `region`.
static weir_op *first_op_from(const weir_region *region, const weir_block *block) {
  const weir_op *parent = region->parent;
  for (;;) {
    for (; block; block = block->next)
      if (block->first) return block->first;
    if (!parent || ++region == op_regions(parent) + op_region_count(parent)) return NULL;
    block = region->first;
  }
}

weir_op *weir_op_next_within(const weir_op *op, const weir_op *root) {
  if (!op) return NULL;
  weir_op *found =
      op_region_count(op) ? first_op_from(op_regions(op), op_regions(op)->first) : NULL;
  for (; !found && op && op != root; op = weir_op_parent(op))
    found = op->next ? op_next(op) : first_op_from(op->block->region, op->block->next);
  return found;
}

static bool holds_only_empty_dictionaries(const weir_attr *list) {
  if (!weir_attr_is(list, &weir_array_attr_def)) return false;
  weir_attrs all = weir_attr_elements(list);
  for (size_t i = 0; i < all.count; i++)
    if (!weir_attr_is(all.at[i], &weir_dictionary_attr_def) || weir_dictionary_count(all.at[i]))
      return false;
  return true;
}

void weir_drop_empty_signature_attrs(weir_op *function) {
  static const char *const names[] = {"arg_attrs", "res_attrs"};
  for (size_t i = 0; i < WEIR_COUNT_OF(names); i++)
    if (holds_only_empty_dictionaries(weir_op_attr(function, names[i])))
      weir_op_set_attr(function, names[i], NULL);
}
