// The {-# ... #-} section at a file's end. Its builtin resources become part of the attributes that
// name them, so it is read ahead of time when the first of those comes.
#include "kinds.h"
#include "parser.h"

static void parse_resource_group(weir_parser *p, bool is_of_dialects) {
  weir_location location = weir_parser_location(p);
  weir_string owner = weir_expect_keyword_or_string(p, "the name of a group of resources");
  bool is_kept = is_of_dialects && weir_spells(owner, "builtin");
  weir_expect(p, ":");
  if (!is_kept && !weir_failed(p))
    weir_report(p->ctx, WEIR_WARNING, location, "ignoring the resources of '%.*s'",
                WEIR_QUOTE(owner));
  for (bool more = weir_list_begin(p, "{", "}"); more; more = weir_list_next(p, "}")) {
    weir_string key = weir_expect_keyword_or_string(p, "the name of a resource");
    weir_expect(p, ":");
    const weir_attr *value = weir_expect_attr(p, NULL);
    key = weir_attr_string(weir_string_attr(p->ctx, key)); // So that it lasts.
    if (is_kept) *weir_string_map_slot(p->arena, &p->resources, key) = (void *)value;
  }
}

void weir_parse_metadata(weir_parser *p) {
  if (p->token.text.at == p->metadata_start) {
    weir_lexer_seek(&p->token, p->metadata_end);
    return;
  }
  p->metadata_start = p->token.text.at;
  for (bool more = weir_list_begin(p, "{-#", "#-}"); more; more = weir_list_next(p, "#-}")) {
    bool is_of_dialects = weir_accept(p, "dialect_resources");
    if (!is_of_dialects && !weir_accept(p, "external_resources"))
      weir_expected(p, "'dialect_resources' or 'external_resources'");
    weir_expect(p, ":");
    for (bool group = weir_list_begin(p, "{", "}"); group; group = weir_list_next(p, "}"))
      parse_resource_group(p, is_of_dialects);
  }
  p->metadata_end = p->token.previous_end;
}

static void read_metadata_ahead(weir_parser *p) {
  if (p->metadata_start || weir_failed(p)) return;
  weir_lexer resume = p->token;
  while (!weir_at(p, WEIR_TOKEN_METADATA_BEGIN) && !weir_at(p, WEIR_TOKEN_END)) weir_advance(p);
  if (weir_at(p, WEIR_TOKEN_END)) p->metadata_start = p->token.end;
  else weir_parse_metadata(p);
  if (!weir_failed(p)) p->token = resume;
}

const weir_attr *weir_parse_resource(weir_parser *p, const weir_type *type) {
  weir_expect(p, "<");
  weir_string name = weir_expect_keyword_or_string(p, "the name of a resource");
  weir_expect(p, ">");
  type = weir_expect_attr_type(p, type);
  read_metadata_ahead(p);
  const weir_attr *blob = weir_string_map_get(&p->resources, name);
  weir_params params = {.types = {&type, 1}, .attrs = {&blob, blob != NULL}, .text = name};
  return weir_attr_get(p->ctx, &weir_resource_attr_def, &params);
}
