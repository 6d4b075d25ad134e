// What no dialect defines: kept as text where that is allowed, and otherwise explained.
#include "parser.h"

static char closer_of(char c) {
  switch (c) {
  case '<': return '>';
  case '[': return ']';
  case '(': return ')';
  case '{': return '}';
  default: return 0;
  }
}

/// Appends a string, an arrow, an alias or else one character, and returns where that ends.
static const char *copy_piece(weir_parser *p, weir_text_buffer *text, const char *at) {
  const char *end = p->token.end, *after = at + 1, *replacement = NULL;
  if (*at == '"') after = weir_skip_string(at, end);
  if (!after) return end;
  if (*at == '\r') return after;
  if (weir_starts_with(weir_span(at, end), "->")) after++;
  if (*at == '#' || *at == '!') {
    after = weir_skip_suffix(after, end);
    if (after == end || *after != '<') replacement = weir_alias_text(p, weir_span(at, after));
  }
  weir_append(text, replacement ? weir_str(replacement) : weir_span(at, after));
  return after;
}

weir_string weir_parse_opaque(weir_parser *p) {
  weir_text_buffer text = {.arena = p->op->scratch};
  weir_append(&text, p->token.text);
  bool is_set = weir_peek(p, "affine_set");
  weir_advance(p);
  if (!weir_at(p, '<')) return WEIR_AS(weir_string, text);

  WEIR_VECTOR(char) closers = {0};
  const char *at = p->token.text.at;
  do {
    bool is_comparison = is_set && closers.count > 1 && (*at == '<' || *at == '>');
    if (!is_comparison && closer_of(*at)) weir_push(p->op->scratch, &closers, closer_of(*at));
    if (!is_comparison && *at && strchr(">])}", *at) && weir_pop(&closers) != *at)
      weir_parser_error(p, "unbalanced '%c' after this '<'", *at);
    at = copy_piece(p, &text, at);
    if (closers.count && at == p->token.end) weir_parser_error(p, "this '<' is never closed");
  } while (closers.count && !weir_failed(p));
  if (!weir_failed(p)) weir_lexer_seek(&p->token, at);
  return WEIR_AS(weir_string, text);
}

static void offer_names(weir_suggestion *suggestion, const weir_dialect_def *dialect, char kind) {
  for (size_t i = 0; kind == 'o' && i < dialect->ops.count; i++)
    weir_suggestion_offer(suggestion, dialect->ops.at[i]->name);
  for (size_t i = 0; kind == 't' && i < dialect->types.count; i++)
    weir_suggestion_offer(suggestion, dialect->types.at[i]->name);
  for (size_t i = 0; kind == 'a' && i < dialect->attrs.count; i++)
    weir_suggestion_offer(suggestion, dialect->attrs.at[i]->name);
}

void weir_report_unknown(weir_parser *p, const char *kind, weir_string name) {
  weir_suggestion suggestion = {.typed = name};
  weir_dialect_defs dialects = weir_context_dialects(p->ctx);
  for (size_t i = 0; i < dialects.count; i++) offer_names(&suggestion, dialects.at[i], kind[0]);
  if (kind[0] == 'o') weir_suggestion_offer(&suggestion, "module");

  const char *dot = memchr(name.at, '.', name.count);
  weir_string dialect = dot ? weir_span(name.at, dot) : name;
  const char *advice = weir_suggestion_text(p, &suggestion);
  bool is_custom_op = weir_at(p, WEIR_TOKEN_WORD);
  if (!suggestion.best && (dot || !is_custom_op) && !weir_context_find_dialect(p->ctx, dialect))
    advice = weir_arena_format(
        p->arena, ": there is no dialect '%.*s'; %s --allow-unregistered-dialect",
        WEIR_QUOTE(dialect),
        is_custom_op ? "its generic form can be read with" : "to keep it as text, use");
  weir_parser_error(p, "%s%s '%.*s' is unknown%s", is_custom_op ? "custom " : "", kind,
                    WEIR_QUOTE(name), advice);
}
