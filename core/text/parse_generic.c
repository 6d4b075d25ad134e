// The generic form: "name"(operands)[successors] <{properties}> (regions) {attributes} : type.
//
// Its operand list also holds the successors' arguments, which are handed back to them here.
#include "parser.h"

static void refuse(weir_parser *p, const char *name, const char *problem) {
  weir_error_at(p, p->op->location, "'%s' op attribute '%s' %s", p->op->def->name, name, problem);
}

/// Takes an attribute that parts `total` operands into `count` groups.
static weir_ints take_sizes(weir_parser *p, const char *name, size_t count, size_t total) {
  const weir_attr *attr = weir_op_draft_take_attr(p, name);
  if (!attr && total == 0) return (weir_ints){WEIR_NEW(p->op->scratch, int64_t, count), count};
  weir_ints sizes =
      weir_attr_is(attr, &weir_int_array_attr_def) ? weir_attr_ints(attr) : (weir_ints){0};
  if (!attr) refuse(p, name, "is required");
  if (sizes.count != count)
    refuse(p, name, weir_arena_format(p->arena, "must be an array<i32> of %zu sizes", count));
  size_t sum = 0;
  for (size_t i = 0; i < sizes.count; i++) sum += WEIR_MIN((uint64_t)sizes.at[i], total + 1);
  if (sum != total) refuse(p, name, weir_arena_format(p->arena, "must add up to %zu", total));
  return sizes;
}

/// For each operand field and then each successor field.
static weir_ints group_sizes(weir_parser *p) {
  const weir_op_def *def = p->op->def;
  size_t fields = def->operands.count, total = p->op->operands.count;
  if (weir_has_segment_sizes(def))
    return take_sizes(p, WEIR_SEGMENT_SIZES, fields + def->successors.count, total);
  // One successor field, after operands that are all required.
  int64_t *sizes = WEIR_NEW(p->op->scratch, int64_t, fields + 1);
  for (size_t i = 0; i < fields; i++) sizes[i] = i < total;
  sizes[fields] = total > fields ? (int64_t)(total - fields) : 0;
  return (weir_ints){sizes, fields + 1};
}

static void give_arguments(weir_parser *p, size_t field_index, weir_values args) {
  weir_op_draft *op = p->op;
  const weir_field *field = &op->def->successors.at[field_index];
  weir_range range = weir_field_range(op->def->successors, op->successors.count, field_index);
  if (range.first + range.count > op->successors.count ||
      (field->arity != WEIR_VARIADIC && range.count == 0 && args.count))
    weir_error_at(p, op->location, "'%s' op lacks the successor '%s'", op->def->name, field->name);
  int64_t all = (int64_t)args.count;
  weir_ints sizes = {&all, range.count != 0};
  if (field->arity == WEIR_VARIADIC)
    sizes = take_sizes(p, weir_successor_segments_name(field), range.count, args.count);
  for (size_t i = 0; i < sizes.count && !weir_failed(p); args.at += sizes.at[i++])
    op->successors.at[range.first + i].args = (weir_values){args.at, (size_t)sizes.at[i]};
}

/// Without the trait an op keeps no sizes, so they must be those that its operand count implies.
static void keep_segments(weir_parser *p, weir_ints sizes) {
  weir_op_draft *op = p->op;
  bool are_implied = weir_has_segment_sizes(op->def) && !(op->def->traits & WEIR_OPERAND_SEGMENTS);
  for (size_t i = 0; i < op->def->operands.count; i++) {
    weir_push(p->arena, &op->segments, sizes.at[i]);
    if (are_implied &&
        weir_field_range(op->def->operands, op->operands.count, i).count != (size_t)sizes.at[i])
      refuse(
          p, WEIR_SEGMENT_SIZES,
          weir_arena_format(p->arena, "has a wrong size for '%s'", op->def->operands.at[i].name));
  }
}

static void part_operands(weir_parser *p) {
  weir_op_draft *op = p->op;
  const weir_op_def *def = op->def;
  if (def->traits & WEIR_UNREGISTERED) return;
  if (!def->successors.count && !weir_has_segment_sizes(def)) return;
  weir_ints sizes = group_sizes(p);
  if (weir_failed(p)) return;
  op->operands.count = 0;
  for (size_t i = 0; i < def->operands.count; i++) op->operands.count += (size_t)sizes.at[i];
  keep_segments(p, sizes);
  size_t first = op->operands.count;
  for (size_t i = 0; i < def->successors.count; i++) {
    size_t count = (size_t)sizes.at[def->operands.count + i];
    give_arguments(p, i, count ? (weir_values){op->operands.at + first, count} : WEIR_NO_VALUES);
    first += count;
  }
}

static void parse_successors(weir_parser *p) {
  for (bool more = weir_list_begin(p, "[", "]"); more; more = weir_list_next(p, "]"))
    weir_push(p->arena, &p->op->successors, (weir_successor){.block = weir_expect_block_use(p)});
}

static const weir_attr *accept_properties(weir_parser *p) {
  if (!weir_accept_kind(p, '<')) return NULL;
  const weir_attr *properties = weir_expect_attr(p, NULL);
  weir_expect(p, ">");
  return properties;
}

static void keep_properties(weir_parser *p, const weir_attr *properties) {
  const weir_attr *name = weir_attr_is(properties, &weir_dictionary_attr_def)
                              ? weir_dictionary_find(properties, weir_str("sym_name"))
                              : NULL;
  p->op->attrs.count = 0;
  weir_push(p->arena, &p->op->attrs, properties);
  weir_push(p->arena, &p->op->attrs, weir_attr_is(name, &weir_string_attr_def) ? name : NULL);
}

static bool has_references(const weir_op_draft *op) {
  for (size_t i = 0; i < op->references.count; i++)
    if (op->references.at[i]) return true;
  return false;
}

/// Gives the op its attributes. One that its dialect cannot describe becomes unregistered.
static void take_properties(weir_parser *p, const weir_attr *properties) {
  weir_op_draft *op = p->op;
  if (!(op->def->traits & WEIR_UNREGISTERED) && properties &&
      !weir_attr_is(properties, &weir_dictionary_attr_def))
    weir_error_at(p, op->location, "expected a dictionary of properties");
  if (weir_failed(p)) return;
  const weir_generic_form *form = weir_generic_form_of(p->ctx, op->def);
  weir_op_spec spec = weir_op_draft_spec(op);
  const weir_attr *attrs = form ? form->read(p->ctx, &spec, properties) : properties;
  if (form && form->covers && weir_context_options_of(p->ctx)->allow_unregistered_dialects &&
      !has_references(op) && !form->covers(&spec, attrs)) {
    op->def = weir_unregistered_op_def(p->ctx, weir_str(op->def->name));
    op->references.count = 0;
  }
  if (op->def->traits & WEIR_UNREGISTERED) keep_properties(p, properties);
  else weir_op_draft_add_attrs(p, attrs);
}

static void parse_regions(weir_parser *p) {
  for (bool more = weir_list_begin(p, "(", ")"); more; more = weir_list_next(p, ")"))
    weir_parse_region(p);
}

static void check_region_count(weir_parser *p) {
  weir_fields fields = p->op->def->regions;
  for (size_t i = 0; i < fields.count; i++)
    if (fields.at[i].arity == WEIR_ONE && i >= p->op->regions.count)
      weir_error_at(p, p->op->location, "'%s' op requires the region '%s'", p->op->def->name,
                    fields.at[i].name);
}

void weir_parse_generic_form(weir_parser *p) {
  weir_expect(p, "(");
  weir_operand_names operands = weir_accept_operands(p);
  weir_expect(p, ")");
  if (weir_at(p, '[')) parse_successors(p);
  weir_accept_references(p);
  const weir_attr *properties = accept_properties(p);
  if (weir_at(p, '(')) parse_regions(p);
  const weir_attr *attrs = weir_at(p, '{') ? weir_expect_dictionary(p) : NULL;
  weir_expect(p, ":");
  weir_functional_type type = weir_expect_functional_type(p);
  weir_parser_add_operands(p, operands, type.inputs);
  for (size_t i = 0; i < type.results.count; i++) weir_parser_add_result(p, type.results.at[i]);
  take_properties(p, properties);
  weir_op_draft_add_attrs(p, attrs);
  check_region_count(p);
  if (!weir_failed(p)) part_operands(p);
}
