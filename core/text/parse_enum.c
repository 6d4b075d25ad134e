// Enumerants: a case, or bits joined by '|' or ',', quoted or bare. A number stands for itself.
#include "parser.h"

static weir_string trim(weir_string text) {
  while (text.count && weir_is_space(text.at[0])) text = weir_drop(text, 1);
  while (text.count && weir_is_space(text.at[text.count - 1])) text.count--;
  return text;
}

static bool is_number(weir_string text, int64_t *value) {
  weir_lexer token = weir_lexer_start(text, 1);
  return token.kind == WEIR_TOKEN_INTEGER && token.text.count == text.count &&
         weir_read_count(text, UINT64_MAX, (uint64_t *)value);
}

static int64_t case_value(weir_parser *p, const weir_attr_def *def, weir_string name,
                          const weir_lexer *token) {
  int64_t value = 0;
  if (weir_enum_find(def, name, &value) || is_number(name, &value)) return value;
  weir_suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < def->cases.count; i++)
    weir_suggestion_offer(&suggestion, def->cases.at[i].name);
  weir_error_at(p, weir_token_location(p, token), "'%.*s' is not a case of #%s%s", WEIR_QUOTE(name),
                def->name, weir_suggestion_text(p, &suggestion));
  return 0;
}

static int64_t parse_term(weir_parser *p, const weir_attr_def *def) {
  int64_t value = 0;
  if (weir_accept_int(p, &value)) return value;
  weir_lexer token = p->token;
  weir_string text = weir_expect_keyword_or_string(p, "the name of an enumerant");
  const char *start = text.at, *end = text.at + text.count;
  for (const char *at = start; def->bit_separator && at < end; at++) {
    if (*at != '|' && *at != ',') continue;
    value |= case_value(p, def, trim(weir_span(start, at)), &token);
    start = at + 1;
  }
  return value | case_value(p, def, trim(weir_span(start, end)), &token);
}

static bool accept_separator(weir_parser *p, const weir_attr_def *def) {
  if (!def->bit_separator) return false;
  if (def->bit_separator[0] != ',' || !weir_at(p, ',')) return weir_accept_kind(p, '|');
  // A comma may also belong to the syntax around the enumerant.
  weir_lexer next = weir_look_ahead(p);
  int64_t value;
  bool continues = next.kind == WEIR_TOKEN_INTEGER ? weir_starts_with(next.text, "0x")
                                                   : weir_enum_find(def, next.text, &value);
  return continues && weir_accept_kind(p, ',');
}

int64_t weir_expect_enum(weir_parser *p, const weir_attr_def *def) {
  int64_t value = parse_term(p, def);
  while (accept_separator(p, def)) value |= parse_term(p, def);
  return value;
}
