// Textual pipelines.
//
//   list    ::= (element (`,` element)*)?
//   element ::= pass-name (`{` options `}`)? | (op-name | `any`) `(` list `)`
#include "pipeline.h"

typedef struct pipeline_parser {
  weir_pipeline *pipeline;
  weir_pass_defs known;
  weir_string text;
  size_t offset;
  unsigned depth;
} pipeline_parser;

static const weir_location nowhere;

const weir_pass_def *weir_find_pass(weir_pass_defs known, weir_string name) {
  for (size_t i = 0; i < known.count; i++)
    if (weir_string_equal(weir_str(known.at[i]->name), name)) return known.at[i];
  return NULL;
}

static weir_status report_unknown(weir_context *ctx, const char *what, weir_suggestion found) {
  return weir_error(ctx, nowhere, "unknown %s '%.*s'%s%s%s", what, (int)found.typed.count,
                    found.typed.at, found.best ? "; did you mean '" : "",
                    found.best ? found.best : "", found.best ? "'?" : "");
}

weir_status weir_unknown_pass(weir_context *ctx, weir_pass_defs known, weir_string name) {
  weir_suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < known.count; i++) weir_suggestion_offer(&suggestion, known.at[i]->name);
  return report_unknown(ctx, "pass", suggestion);
}

static weir_status check_op_name(weir_context *ctx, weir_string name) {
  if (weir_context_options_of(ctx)->allow_unregistered_dialects) return WEIR_OK;
  weir_suggestion suggestion = {.typed = name};
  weir_dialect_defs dialects = weir_context_dialects(ctx);
  for (size_t i = 0; i < dialects.count; i++)
    for (size_t j = 0; j < dialects.at[i]->ops.count; j++)
      weir_suggestion_offer(&suggestion, dialects.at[i]->ops.at[j]->name);
  return report_unknown(ctx, "op", suggestion);
}

static weir_status expected(const pipeline_parser *parser, const char *what) {
  return weir_error(parser->pipeline->context, nowhere,
                    "expected %s at column %zu of the pass pipeline '%.*s'", what,
                    parser->offset + 1, (int)parser->text.count, parser->text.at);
}

static bool next_is_one_of(const pipeline_parser *parser, const char *set) {
  if (parser->offset == parser->text.count) return false;
  char next = parser->text.at[parser->offset];
  return next && strchr(set, next);
}

static void skip_spaces(pipeline_parser *parser) {
  while (next_is_one_of(parser, " \t\r\n")) parser->offset++;
}

static bool accept(pipeline_parser *parser, const char *punctuation) {
  skip_spaces(parser);
  if (!next_is_one_of(parser, punctuation)) return false;
  parser->offset++;
  return true;
}

static weir_string parse_name(pipeline_parser *parser) {
  skip_spaces(parser);
  size_t start = parser->offset;
  while (parser->offset < parser->text.count && !next_is_one_of(parser, " \t\r\n,(){}"))
    parser->offset++;
  return (weir_string){parser->text.at + start, parser->offset - start};
}

static weir_status parse_pass(pipeline_parser *parser, weir_string name, weir_steps *steps) {
  weir_arena *arena = parser->pipeline->arena;
  const weir_pass_def *pass = weir_find_pass(parser->known, name);
  if (!pass) return weir_unknown_pass(parser->pipeline->context, parser->known, name);
  weir_settings settings = {0};
  if (accept(parser, "{")) {
    weir_string rest = {parser->text.at + parser->offset, parser->text.count - parser->offset};
    weir_string options = {rest.at, weir_span_until(rest, "}")};
    if (options.count >= rest.count) return expected(parser, "options that end in '}'");
    if (weir_parse_settings(arena, pass, options, &settings)) return WEIR_FAILED;
    parser->offset += options.count + 1;
  }
  return weir_steps_add_pass(arena, steps, pass, settings);
}

static weir_status parse_list(pipeline_parser *parser, weir_steps *steps);

static weir_status parse_nest(pipeline_parser *parser, weir_string name, weir_steps *steps) {
  weir_context *ctx = parser->pipeline->context;
  if (++parser->depth > WEIR_MAX_NESTING)
    return weir_error(ctx, nowhere, "the pass pipeline nests deeper than the limit of %d",
                      WEIR_MAX_NESTING);
  weir_step *nest = WEIR_NEW(parser->pipeline->arena, weir_step, 1);
  const weir_op_def *op = weir_find_op_def(ctx, name);
  if (op) {
    nest->nest_op = op->name;
  } else if (!weir_string_equal(name, weir_str("any"))) {
    if (check_op_name(ctx, name)) return WEIR_FAILED;
    nest->nest_op = weir_arena_format(parser->pipeline->arena, "%.*s", (int)name.count, name.at);
  }
  if (parse_list(parser, &nest->children)) return WEIR_FAILED;
  if (!accept(parser, ")")) return expected(parser, "',' or ')'");
  parser->depth--;
  weir_steps_append(steps, (weir_steps){nest, nest});
  return WEIR_OK;
}

static weir_status parse_list(pipeline_parser *parser, weir_steps *steps) {
  skip_spaces(parser);
  if (parser->offset == parser->text.count || next_is_one_of(parser, ")")) return WEIR_OK;
  do {
    weir_string name = parse_name(parser);
    if (!name.count) return expected(parser, "the name of a pass or an op");
    if ((accept(parser, "(") ? parse_nest : parse_pass)(parser, name, steps)) return WEIR_FAILED;
  } while (accept(parser, ","));
  return WEIR_OK;
}

static weir_status parse(void *data) {
  pipeline_parser *parser = data;
  weir_steps steps = {0};
  if (parse_list(parser, &steps)) return WEIR_FAILED;
  if (parser->offset < parser->text.count) return expected(parser, "',' or the end");
  weir_steps_append(&parser->pipeline->steps, steps);
  return WEIR_OK;
}

weir_status weir_pipeline_parse(weir_pipeline *pipeline, weir_string text, weir_pass_defs known) {
  pipeline_parser parser = {.pipeline = pipeline, .known = known, .text = text};
  return weir_protect(pipeline->context, parse, &parser);
}
