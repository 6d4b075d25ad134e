// A whole file: aliases, metadata, and ops that go into a module unless they are one.
#include "parser.h"

#include <weir/text.h>

/// Aliases may stand for this much text, plus this many times the file's own size.
enum { BASE_EXPANSION = 64 << 20, EXPANSION_FACTOR = 256 };

static void parse_top_level(weir_parser *p) {
  weir_op *root = weir_module_op(p->module);
  weir_block *body = weir_op_body(root);
  weir_region_scope scope;
  weir_scope_enter(p, &scope, weir_op_region(root, 0), true);
  while (!weir_at(p, WEIR_TOKEN_END) && !weir_failed(p)) {
    if (weir_at(p, '#') || weir_at(p, '!')) weir_parse_alias_definition(p);
    else if (weir_at(p, WEIR_TOKEN_METADATA_BEGIN)) weir_parse_metadata(p);
    else weir_parse_op(p, body);
  }
  weir_scope_leave(p);
  weir_resolve_locations(p);
  weir_op *first = weir_block_first_op(body);
  if (!weir_failed(p) && weir_op_is(first, &weir_builtin_module_op) && !weir_op_next(first))
    weir_module_set_op(p->module, first);
}

static weir_status parse_file(void *data) {
  weir_parser *p = data;
  p->module = weir_module_create(p->ctx, weir_file_location(p->ctx, p->file, 0, 0));
  if (!p->module) return WEIR_FAILED;
  p->arena = weir_arena_create(p->ctx);
  weir_op_draft *outermost = p->op = weir_op_draft_create(p);
  parse_top_level(p);
  for (weir_op_draft *draft = outermost; draft; draft = draft->inner)
    weir_arena_destroy(draft->scratch);
  weir_arena_destroy(p->arena);
  if (weir_failed(p)) weir_module_destroy(p->module);
  return p->status;
}

weir_module *weir_parse_with(weir_context *ctx, weir_string name, weir_string text,
                             const weir_parse_options *options) {
  const char *foreign = weir_describe_foreign_input(text);
  if (foreign) {
    weir_error(ctx, (weir_location){0}, "cannot read '%.*s': %s", (int)name.count, name.at,
               foreign);
    return NULL;
  }
  weir_parser p = {.token = weir_lexer_start(text, 1 + (options ? options->lines_before : 0)),
                   .ctx = ctx,
                   .file = name,
                   .text_size = text.count,
                   .max_expansion = BASE_EXPANSION + (uint64_t)EXPANSION_FACTOR * text.count};
  if (weir_protect(ctx, parse_file, &p) != WEIR_OK) return NULL;
  if (weir_verify(weir_module_op(p.module)) == WEIR_OK) return p.module;
  weir_module_destroy(p.module);
  return NULL;
}

weir_module *weir_parse(weir_context *ctx, weir_string name, weir_string text) {
  return weir_parse_with(ctx, name, text, NULL);
}
