// Types and attributes of dialects: !dialect.name<...> and #dialect.name<...>.
#include "kinds.h"
#include "parser.h"

enum { MAX_CACHED_SPELLING = 4096 };

static const weir_format *params_format(weir_parser *p, const char *name,
                                        const weir_param_list *params, const char *text) {
  const weir_format *format =
      weir_params_format(p->ctx, name, params, text, weir_parser_location(p));
  if (!format) weir_parser_stop(p);
  return format;
}

static void check(weir_parser *p, const weir_lexer *start, const char *name, const char *problem) {
  if (problem) weir_error_at(p, weir_token_location(p, start), "invalid %s: %s", name, problem);
}

const weir_type *weir_parse_type_body(weir_parser *p, const weir_type_def *def) {
  weir_lexer start = p->token;
  const weir_type *type;
  if (def->parse) {
    type = def->parse(p);
  } else {
    weir_params params =
        weir_parse_params(p, params_format(p, def->name, &def->params, def->format));
    type = weir_type_get(p->ctx, def, &params);
  }
  if (!type) check(p, &start, def->name, "its text cannot be read");
  if (!weir_failed(p) && def->verify) check(p, &start, def->name, def->verify(type));
  return weir_failed(p) ? weir_none_type(p->ctx) : type;
}

const weir_attr *weir_parse_attr_body(weir_parser *p, const weir_attr_def *def) {
  weir_lexer start = p->token;
  const weir_attr *attr;
  if (def->parse) {
    attr = def->parse(p);
  } else if (def->cases.count) {
    weir_expect(p, "<");
    attr = weir_enum_attr(p->ctx, def, weir_expect_enum(p, def));
    weir_expect(p, ">");
  } else {
    weir_params params =
        weir_parse_params(p, params_format(p, def->name, &def->params, def->format));
    attr = weir_attr_get(p->ctx, def, &params);
  }
  if (!attr) check(p, &start, def->name, "its text cannot be read");
  if (!weir_failed(p) && def->verify) check(p, &start, def->name, def->verify(attr));
  return weir_failed(p) ? weir_unit_attr(p->ctx) : attr;
}

// ---- Names

static bool body_follows(const weir_parser *p) {
  const char *after = p->token.text.at + p->token.text.count;
  return after < p->token.end && *after == '<';
}

/// "dialect.name" from `!dialect.name`, or from the long form, `!dialect<name ...>`.
static weir_string item_name(weir_parser *p, bool *is_long) {
  weir_string name = weir_drop(p->token.text, 1);
  *is_long = !memchr(name.at, '.', name.count);
  if (!*is_long) return name;
  if (!body_follows(p)) {
    weir_parser_error(p, "undefined symbol alias id '%.*s'", WEIR_QUOTE(name));
    return name;
  }
  weir_lexer inner = weir_look_ahead(p);
  weir_lexer_advance(&inner);
  if (inner.kind != WEIR_TOKEN_WORD) return name;
  return weir_str(
      weir_arena_format(p->op->scratch, "%.*s.%.*s", WEIR_QUOTE(name), WEIR_QUOTE(inner.text)));
}

static void skip_name(weir_parser *p, bool is_long) {
  for (int tokens = is_long ? 3 : 1; tokens > 0; tokens--) weir_advance(p);
}

static weir_string parse_unknown(weir_parser *p, const char *kind, weir_string name) {
  if (!weir_context_options_of(p->ctx)->allow_unregistered_dialects)
    weir_report_unknown(p, kind, name);
  return weir_parse_opaque(p);
}

// ---- Types

static const weir_type *parse_type(weir_parser *p) {
  bool is_long;
  weir_string name = item_name(p, &is_long);
  const weir_type_def *def = weir_find_type_def(p->ctx, name);
  if (!def || weir_is_builtin_name(def->name)) {
    weir_params params = {.text = parse_unknown(p, "type", name)};
    return weir_type_get(p->ctx, &weir_opaque_type_def, &params);
  }
  skip_name(p, is_long);
  const weir_type *type = weir_parse_type_body(p, def);
  if (is_long) weir_expect(p, ">");
  return type;
}

/// A guess at the next type's whole text, by its angle brackets; or nothing.
static weir_string guess_spelling(const weir_parser *p) {
  const char *start = p->token.text.at;
  size_t limit = WEIR_MIN((size_t)(p->token.end - start), (size_t)MAX_CACHED_SPELLING);
  size_t depth = 0;
  for (size_t i = p->token.text.count; i < limit && start[i] != '\n'; i++) {
    depth += start[i] == '<';
    if (start[i] == '>' && --depth == 0) return (weir_string){start, i + 1};
  }
  return (weir_string){start, 0};
}

// Long types come again and again, so each spelling is parsed once. That holds for outermost types
// alone: within a recursive type, the same text may mean something else.
const weir_type *weir_parse_dialect_type(weir_parser *p) {
  if (!body_follows(p)) {
    const weir_type *aliased = weir_accept_alias(p);
    return aliased ? aliased : parse_type(p);
  }
  weir_string spelling = p->item_depth == 1 ? guess_spelling(p) : (weir_string){0};
  if (spelling.count == 0) return parse_type(p);
  const char *end = spelling.at + spelling.count;
  const weir_type *type = weir_string_map_get(&p->known_types, spelling);
  if (type) {
    weir_lexer_seek(&p->token, end);
    return type;
  }
  uint64_t expansion = p->expansion;
  type = parse_type(p);
  if (p->token.previous_end == end && p->expansion == expansion)
    *weir_string_map_slot(p->arena, &p->known_types, spelling) = (void *)type;
  return type;
}

// ---- Attributes

/// `#dialect.name<Case>`, with a case that may be kept as text since `def` lacks it.
static bool at_unknown_case(const weir_parser *p, const weir_attr_def *def) {
  if (!def->cases.count || !weir_context_options_of(p->ctx)->allow_unregistered_dialects)
    return false;
  weir_lexer word = weir_look_ahead(p);
  weir_lexer_advance(&word);
  int64_t value;
  return word.kind == WEIR_TOKEN_WORD && !weir_enum_find(def, word.text, &value);
}

const weir_attr *weir_parse_dialect_attr(weir_parser *p, const weir_type *type) {
  const weir_attr *attr = body_follows(p) ? NULL : weir_accept_alias(p);
  if (attr) return attr;
  bool is_long;
  weir_string name = item_name(p, &is_long);
  const weir_attr_def *def = weir_find_attr_def(p->ctx, name);
  if (!def || weir_is_builtin_name(def->name) ||
      (!is_long && body_follows(p) && at_unknown_case(p, def))) {
    weir_string text = parse_unknown(p, "attribute", name);
    bool has_type = !type && weir_accept_kind(p, ':');
    return weir_opaque_attr(p, text, has_type ? weir_expect_type(p) : NULL);
  }
  skip_name(p, is_long);
  if (is_long && def->cases.count && !weir_at(p, '<'))
    attr = weir_enum_attr(p->ctx, def, weir_expect_enum(p, def));
  else attr = weir_parse_attr_body(p, def);
  if (is_long) weir_expect(p, ">");
  return attr;
}
