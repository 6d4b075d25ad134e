// --test-convert: a conversion that uses every feature of targets, type converters and patterns.
#include "rationing.h"
#include "test_dialect.h"
#include "test_ops.h"

// ---- Types: index becomes an integer, a pair its halves, a token nothing; bf16 is refused

static weir_status convert_index(weir_type_query *query, const weir_type *type) {
  unsigned width = (unsigned)weir_pass_int(weir_type_query_data(query), "index-width");
  return weir_type_becomes(query, weir_integer_type(weir_type_context(type), width));
}

static weir_status convert_pair(weir_type_query *query, const weir_type *type) {
  for (size_t half = 0; half < 2; half++) {
    weir_types parts;
    if (weir_type_query_nested(query, weir_type_type_param(type, half), &parts)) return WEIR_FAILED;
    for (size_t i = 0; i < parts.count; i++) weir_type_becomes(query, parts.at[i]);
  }
  return WEIR_OK;
}

static weir_status drop_token(weir_type_query *query, const weir_type *type) {
  (void)query, (void)type;
  return WEIR_OK;
}

static weir_status refuse_bf16(weir_type_query *query, const weir_type *type) {
  if (weir_float_type_format(type) != WEIR_BF16) return WEIR_NO_MATCH;
  return weir_type_refuse(query, "the target has no such numbers");
}

static weir_status materialize(weir_builder *b, weir_op_spec spec, weir_value **results) {
  weir_op *op = weir_build(b, &spec);
  for (size_t i = 0; i < spec.results.count; i++) results[i] = weir_op_result(op, i);
  return b->status;
}

static weir_status to_source(weir_builder *b, weir_values inputs, weir_types types,
                             weir_value **results, void *data) {
  weir_op_spec spec = {.def = &test_to_source_op, .operands = inputs, .results = types};
  return weir_pass_bool(data, "materialize") ? materialize(b, spec, results) : WEIR_NO_MATCH;
}

static weir_status to_target(weir_builder *b, weir_values inputs, weir_types types,
                             weir_value **results, void *data) {
  weir_op_spec spec = {.def = &test_to_target_op, .operands = inputs, .results = types};
  return weir_pass_bool(data, "materialize") ? materialize(b, spec, results) : WEIR_NO_MATCH;
}

static const weir_type_converter builtin_types = {
    .rules = WEIR_TYPE_RULES({.root = &weir_index_type_def, .convert = convert_index},
                             {.root = &weir_float_type_def, .convert = refuse_bf16}),
    .to_target = to_target,
};

static const weir_type_converter test_types = {
    .rules = WEIR_TYPE_RULES({.root = &test_pair_type_def, .convert = convert_pair},
                             {.root = &test_token_type_def, .convert = drop_token}),
    .fallback = &builtin_types,
    .to_source = to_source,
};

// ---- Patterns

static weir_status lower_constant(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_converted_result_type(m);
  if (!type) return WEIR_NO_MATCH;
  int64_t value = weir_attr_int(test_constant_value(m->op));
  return weir_replace(b, m->op, test_constant(b, weir_integer_attr(type, value)));
}

static weir_status lower_make_pair(weir_builder *b, const weir_match *m) {
  weir_values parts = weir_converted_operands(m);
  return weir_replace_with_many(b, m->op, &parts);
}

/// Needs the original operands: the index's constant and the pair's type.
static weir_status lower_get(weir_builder *b, const weir_match *m) {
  const weir_attr *index = weir_value_constant(test_get_index(m->op));
  if (!index) return weir_no_match(b, "the index is not a constant");
  weir_types first;
  weir_convert_type_to_many(m, weir_type_type_param(weir_value_type(test_get_pair(m->op)), 0),
                            &first);
  weir_values all = weir_converted_operand(m, 0), half = {all.at, first.count};
  if (weir_attr_int(index)) half = (weir_values){all.at + first.count, all.count - first.count};
  return weir_replace_with_many(b, m->op, &half);
}

static weir_status forward(weir_builder *b, const weir_match *m) {
  return weir_replace_all(b, m->op, m->operands);
}

static weir_status mark_done(weir_builder *b, const weir_match *m) {
  weir_op_set_attr(m->op, "done", weir_unit_attr(b->context));
  return WEIR_OK;
}

/// Erases the definitions first, while the op still uses them.
static weir_status consume(weir_builder *b, const weir_match *m) {
  weir_values originals = weir_op_operands(m->op);
  for (size_t i = 0; i < originals.count; i++)
    if (weir_value_op(originals.at[i])) weir_erase(b, weir_value_op(originals.at[i]));
  return weir_erase(b, m->op);
}

/// Applies to ops with as many operands as its row says, and signs its work.
static weir_status lower_middle(weir_builder *b, const weir_match *m) {
  if (m->operands.count < (size_t)m->pattern->arg)
    return weir_no_match(b, "it has fewer than %d operands", (int)m->pattern->arg);
  const weir_type *type = weir_converted_result_type(m);
  if (!type) return WEIR_NO_MATCH;
  weir_value *result = test_build(b, &test_legal_op, weir_converted_operands(m), type);
  weir_op_set_attr(weir_value_op(result), "by",
                   weir_string_attr(b->context, weir_str(m->pattern->name)));
  return weir_replace(b, m->op, result);
}

// ---- The target

static weir_legality legal_when_done(const weir_op *op, void *data) {
  (void)data;
  return weir_op_attr(op, "done") ? WEIR_LEGAL : WEIR_ILLEGAL;
}

static weir_legality scope_legality(const weir_op *op, void *data) {
  (void)data;
  return test_scope_sealed(op) ? WEIR_RECURSIVELY_LEGAL : WEIR_LEGAL;
}

static weir_legality legal_if_marked(const weir_op *op, void *data) {
  (void)data;
  return weir_op_attr(op, "legal") ? WEIR_LEGAL : WEIR_UNDECIDED;
}

#define BY_TYPES(kind) {.op = &(kind), .if_types_are_legal = true}

static const weir_target by_dialect = {.illegal = WEIR_DIALECTS(&test_dialect),
                                       .legal = WEIR_DIALECTS(&weir_builtin_dialect),
                                       .legal_ops = WEIR_OPS(&test_legal_op)};

static const weir_conversion conversion = {
    .target = {.legal_ops = WEIR_OPS(&test_legal_op, &test_to_source_op, &test_to_target_op),
               .illegal_ops =
                   WEIR_OPS(&test_illegal_op, &test_high_op, &test_middle_op, &test_doomed_op,
                            &test_consume_op, &test_forward_op, &test_ping_op, &test_pong_op,
                            &test_countdown_op, &test_misuse_op, &test_make_pair_op, &test_get_op),
               .rules = WEIR_RULES(
                   {.op = &test_dynamic_op, .decide = legal_when_done},
                   {.op = &test_scope_op, .decide = scope_legality}, BY_TYPES(test_func_op),
                   BY_TYPES(test_return_op), BY_TYPES(test_call_op), BY_TYPES(test_br_op),
                   BY_TYPES(test_cond_br_op), BY_TYPES(test_typed_op), BY_TYPES(test_constant_op),
                   BY_TYPES(test_add_op), {.decide = legal_if_marked})},
    .types = &test_types,
    .patterns = WEIR_PATTERNS(
        {.root_traits = WEIR_FUNCTION, .rewrite = weir_convert_op_types},
        {.root_traits = WEIR_TERMINATOR, .rewrite = weir_convert_op_types},
        {.root = &test_call_op, .rewrite = weir_convert_op_types},
        {.root = &test_typed_op, .rewrite = weir_convert_op_types},
        {.root = &test_add_op, .rewrite = weir_convert_op_types},
        {.root = &test_constant_op, .rewrite = lower_constant},
        {.root = &test_make_pair_op, .rewrite = lower_make_pair},
        {.root = &test_get_op, .rewrite = lower_get},
        {.root = &test_forward_op, .rewrite = forward},
        {.root = &test_dynamic_op, .rewrite = mark_done},
        {.root = &test_consume_op, .rewrite = consume},
        {.root = &test_high_op, .becomes = &test_middle_op},
        {.root = &test_doomed_op, .becomes = &test_illegal_op},
        {.root = &test_middle_op, .rewrite = lower_middle, .arg = 1, .name = "plain"},
        {.root = &test_middle_op, .rewrite = lower_middle, .arg = 1, .name = "later"},
        {.root = &test_middle_op, .rewrite = lower_middle, .arg = 2, .name = "best", .benefit = 1},
        {.include = &test_faulty_patterns}),
};

// ---- The passes

static void remark_legalizable(weir_op *op, void *data) {
  const weir_pass *pass = data;
  weir_report(pass->context, WEIR_REMARK, weir_op_location(op), "'%s' is legalizable",
              weir_op_name(op));
}

static weir_status convert(weir_pass *pass) {
  weir_conversion configured = conversion;
  configured.data = pass;
  configured.keep_casts = weir_pass_bool(pass, "keep-casts");
  configured.restore_on_failure = weir_pass_bool(pass, "restore");
  if (weir_pass_bool(pass, "by-dialect")) configured.target = by_dialect;
  const char *mode = weir_pass_string(pass, "mode");
  if (strcmp(mode, "analysis") == 0)
    return weir_convert_analysis(pass->root, &configured, remark_legalizable);
  if (strcmp(mode, "full") == 0) return weir_convert_full(pass->root, &configured);
  return weir_convert_partial(pass->root, &configured);
}

static weir_status run(weir_pass *pass) { return test_run_rationed(pass, convert); }

const weir_pass_def test_convert_pass = {
    .name = "test-convert",
    .summary = "Converts the test dialect",
    .options = WEIR_OPTIONS(
        {.name = "mode", .summary = "partial, full or analysis", .default_value = "partial"},
        {.name = "index-width", .kind = WEIR_OPTION_INT, .summary = "Bits", .default_value = "64"},
        {.name = "materialize", .kind = WEIR_OPTION_BOOL, .summary = "Builds materializations"},
        {.name = "keep-casts", .kind = WEIR_OPTION_BOOL, .summary = "Tolerates casts"},
        {.name = "restore", .kind = WEIR_OPTION_BOOL, .summary = "Undoes a failure"},
        {.name = "by-dialect", .kind = WEIR_OPTION_BOOL, .summary = "Allows only test.legal"},
        TEST_ALLOW_OPTION),
    .run = run,
};

static weir_status reconcile(weir_pass *pass) {
  weir_reconcile_casts(pass->root);
  return WEIR_OK;
}

const weir_pass_def test_reconcile_casts_pass = {
    .name = "test-reconcile-casts", .summary = "Removes casts that cancel out", .run = reconcile};
