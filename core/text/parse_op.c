// One op: the names of its results, its custom or generic form, and its location.
#include "parser.h"

/// `%name` or `%name:count`
typedef struct result_group {
  weir_operand_name name;
  size_t count;
} result_group;

typedef WEIR_VECTOR(result_group) result_groups;

weir_op_draft *weir_op_draft_create(weir_parser *p) {
  weir_op_draft *draft = WEIR_NEW(p->arena, weir_op_draft, 1);
  draft->scratch = weir_arena_create(p->ctx);
  return draft;
}

static void begin_draft(weir_parser *p, const weir_op_def *def, weir_location location) {
  weir_op_draft *op = p->op;
  op->def = def;
  op->location = location;
  op->operands.count = op->segments.count = op->results.count = op->attrs.count = 0;
  op->extra_attrs.count = op->successors.count = op->references.count = op->regions.count = 0;
  op->entry_arguments.count = 0;
  for (size_t i = 0; i < def->attrs.count; i++) weir_push(p->arena, &op->attrs, NULL);
  for (size_t i = 0; i < def->references.count; i++) weir_push(p->arena, &op->references, NULL);
}

weir_op_spec weir_op_draft_spec(const weir_op_draft *draft) {
  bool has_segments = draft->def->traits & WEIR_OPERAND_SEGMENTS;
  return (weir_op_spec){
      .def = draft->def,
      .operands = WEIR_AS(weir_values, draft->operands),
      .operand_segments = {draft->segments.at, has_segments ? draft->segments.count : 0},
      .results = WEIR_AS(weir_types, draft->results),
      .attrs = WEIR_AS(weir_attrs, draft->attrs),
      .successors = WEIR_AS(weir_successors, draft->successors),
      .references = WEIR_AS(weir_blocks, draft->references),
      .region_count = draft->regions.count};
}

// ---- The op's name

/// A name with no dialect is builtin, or else an op's alias, such as "return".
static const weir_op_def *find_bare_op(weir_parser *p, weir_string name) {
  weir_dialect_defs dialects = weir_context_dialects(p->ctx);
  for (size_t i = 0; i < dialects.count; i++) {
    const char *whole =
        weir_arena_format(p->op->scratch, "%s.%.*s", dialects.at[i]->name, WEIR_QUOTE(name));
    const weir_op_def *def = weir_find_op_def(p->ctx, weir_str(whole));
    if (def && (weir_is_builtin_name(def->name) || weir_bare_alias(def))) return def;
  }
  return NULL;
}

static const weir_op_def *find_custom_op(weir_parser *p) {
  weir_string name = p->token.text;
  const weir_op_def *def = weir_find_op_def(p->ctx, name);
  if (!def && !memchr(name.at, '.', name.count)) def = find_bare_op(p, name);
  if (!def || (def->traits & WEIR_UNREGISTERED)) weir_report_unknown(p, "op", name);
  else if (!def->parse && !def->format)
    weir_parser_error(p, "'%s' has no custom form; write it as \"%s\"(...) : (...) -> (...)",
                      def->name, def->name);
  weir_advance(p);
  return def;
}

static const weir_op_def *find_generic_op(weir_parser *p) {
  weir_lexer start = p->token;
  weir_string name = weir_expect_string(p);
  const weir_op_def *def = weir_find_op_def(p->ctx, name);
  if (weir_failed(p) || (def && !(def->traits & WEIR_UNREGISTERED))) return def;
  bool is_valid = name.count && !memchr(name.at, 0, name.count);
  if (is_valid && weir_context_options_of(p->ctx)->allow_unregistered_dialects)
    return weir_unregistered_op_def(p->ctx, name);
  p->token = start;
  if (is_valid) weir_report_unknown(p, "op", name);
  else weir_parser_error(p, "an op's name cannot be empty or hold a NUL");
  return NULL;
}

// ---- The custom form

static size_t required_count(weir_fields fields) {
  size_t count = 0;
  for (size_t i = 0; i < fields.count; i++) count += fields.at[i].arity == WEIR_ONE;
  return count;
}

static void infer_results(weir_parser *p) {
  weir_op_draft *op = p->op;
  size_t count = op->def->results.count;
  weir_op_spec spec = weir_op_draft_spec(op);
  weir_reserve(p->arena, &op->results, count);
  if (op->operands.count >= required_count(op->def->operands) &&
      weir_infer_results(p->ctx, &spec, op->results.at))
    op->results.count = count;
  else
    weir_error_at(p, op->location, "'%s' op has operands or attributes that admit no result type",
                  op->def->name);
}

/// A hook gives the sizes of its operand fields as the attribute that the generic form has.
static void take_segments(weir_parser *p) {
  weir_op_draft *op = p->op;
  weir_ints sizes = weir_attr_ints(weir_op_draft_take_attr(p, WEIR_SEGMENT_SIZES));
  if (op->segments.count) return;
  size_t total = 0;
  for (size_t i = 0; i < op->def->operands.count; i++) {
    size_t size = i < sizes.count
                      ? (uint32_t)sizes.at[i]
                      : weir_field_range(op->def->operands, op->operands.count, i).count;
    weir_push(p->arena, &op->segments, (int64_t)size);
    total += size;
  }
  if (total != op->operands.count)
    weir_error_at(p, op->location, "'" WEIR_SEGMENT_SIZES "' does not add up to the operands");
}

static void parse_custom_form(weir_parser *p) {
  weir_op_draft *op = p->op;
  if (op->def->parse) {
    size_t errors = weir_context_error_count(p->ctx);
    weir_status status = op->def->parse(p);
    if (weir_context_error_count(p->ctx) != errors) weir_parser_stop(p);
    if (status != WEIR_OK) weir_error_at(p, op->location, "invalid '%s' op", op->def->name);
  } else {
    const weir_format *format = weir_op_format(p->ctx, op->def, op->location);
    if (format) weir_parse_by_format(p, format);
    else weir_parser_stop(p);
  }
  if (weir_failed(p)) return;
  if (op->def->traits & WEIR_OPERAND_SEGMENTS) take_segments(p);
  while (op->regions.count < required_count(op->def->regions))
    weir_push(p->arena, &op->regions, NULL);
  if (!weir_failed(p) && op->results.count == 0 && required_count(op->def->results))
    infer_results(p);
}

// ---- Results

static result_groups parse_result_names(weir_parser *p) {
  result_groups groups = {0};
  if (!weir_at(p, '%')) return groups;
  do {
    result_group group = {{.name = p->token.text, .location = weir_parser_location(p)}, 1};
    if (!weir_accept_kind(p, '%')) weir_expected(p, "a result's name");
    int64_t count = weir_accept_kind(p, ':') ? weir_expect_int(p) : 1;
    if (count < 1 || count > INT32_MAX)
      weir_error_at(p, group.name.location, "expected named operation to have at least 1 result");
    group.count = (size_t)count;
    weir_push(p->op->scratch, &groups, group);
  } while (weir_accept_kind(p, ','));
  weir_expect(p, "=");
  return groups;
}

static void name_results(weir_parser *p, const weir_op *op, result_groups groups) {
  if (groups.count == 0) return;
  weir_values results = weir_op_results(op);
  size_t named = 0;
  for (size_t i = 0; i < groups.count; i++) named += groups.at[i].count;
  if (named != results.count)
    weir_error_at(p, groups.at[0].name.location,
                  "operation defines %zu results but was provided %zu to bind", results.count,
                  named);
  for (size_t i = 0, first = 0; i < groups.count && !weir_failed(p); first += groups.at[i++].count)
    weir_define_values(p, groups.at[i].name, (weir_values){results.at + first, groups.at[i].count});
}

// ---- The whole op

static weir_op *create_op(weir_parser *p, weir_block *block, weir_location location) {
  const weir_op_draft *draft = p->op;
  weir_op_spec spec = weir_op_draft_spec(draft);
  if (draft->extra_attrs.count)
    spec.extra_attrs =
        weir_dictionary_attr(p->ctx, draft->extra_attrs.at, draft->extra_attrs.count);
  weir_op *op = weir_op_create(&spec, location, block, NULL);
  for (size_t i = 0; i < draft->regions.count; i++)
    if (draft->regions.at[i])
      weir_region_move_blocks(draft->regions.at[i], weir_op_region(op, i), NULL);
  if (draft->def->traits & WEIR_FUNCTION) weir_drop_empty_signature_attrs(op);
  return op;
}

void weir_parse_op(weir_parser *p, weir_block *block) {
  weir_arena_reset(p->op->scratch);
  result_groups groups = parse_result_names(p);
  weir_location start = weir_parser_location(p);
  bool is_generic = weir_at(p, '"');
  if (!is_generic && !weir_at(p, WEIR_TOKEN_WORD)) weir_expected(p, "an op's name");
  if (weir_failed(p)) return;
  const weir_op_def *def = is_generic ? find_generic_op(p) : find_custom_op(p);
  if (weir_failed(p)) return;

  begin_draft(p, def, start);
  if (is_generic) weir_parse_generic_form(p);
  else parse_custom_form(p);
  weir_parsed_location location = weir_accept_location(p, start);
  if (weir_failed(p)) return;
  weir_op *op = create_op(p, block, location.location);
  weir_defer_location(p, (weir_location_fixup){.op = op, .location = location});
  name_results(p, op, groups);
}
