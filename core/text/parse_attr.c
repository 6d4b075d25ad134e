// The builtin attributes, but for numbers and dense elements.
#include "kinds.h"
#include "parser.h"

const weir_attr *weir_opaque_attr(weir_parser *p, weir_string text, const weir_type *type) {
  weir_params params = {.types = {&type, type != NULL}, .text = text};
  return weir_attr_get(p->ctx, &weir_opaque_attr_def, &params);
}

const weir_type *weir_expect_attr_type(weir_parser *p, const weir_type *implied) {
  if (implied) return implied;
  weir_expect(p, ":");
  return weir_expect_type(p);
}

static const weir_attr *parse_string(weir_parser *p, const weir_type *implied) {
  weir_string text = weir_expect_string(p);
  if (implied || !weir_accept_kind(p, ':')) return weir_string_attr(p->ctx, text);
  const weir_type *type = weir_expect_type(p);
  weir_params params = {.types = {&type, !weir_type_is(type, &weir_none_type_def)}, .text = text};
  return weir_attr_get(p->ctx, &weir_string_attr_def, &params);
}

static bool accept_double_colon(weir_parser *p) {
  if (!weir_at(p, ':') || weir_look_ahead(p).kind != ':') return false;
  weir_advance(p);
  weir_advance(p);
  return true;
}

static const weir_attr *parse_symbol(weir_parser *p) {
  weir_attr_vector path = {0};
  do {
    weir_push(p->op->scratch, &path, weir_expect_symbol_name(p));
  } while (accept_double_colon(p));
  if (path.count == 1) return weir_symbol_attr(path.at[0]);
  weir_params params = {.attrs = WEIR_AS(weir_attrs, path)};
  return weir_attr_get(p->ctx, &weir_symbol_attr_def, &params);
}

static const weir_attr *parse_array(weir_parser *p) {
  weir_attr_vector elements = {0};
  for (bool more = weir_list_begin(p, "[", "]"); more; more = weir_list_next(p, "]"))
    weir_push(p->op->scratch, &elements, weir_expect_attr(p, NULL));
  return weir_array_attr(p->ctx, WEIR_AS(weir_attrs, elements));
}

const weir_attr *weir_expect_dictionary(weir_parser *p) {
  WEIR_VECTOR(weir_named_attr) entries = {0};
  weir_map seen = {0};
  for (bool more = weir_list_begin(p, "{", "}"); more; more = weir_list_next(p, "}")) {
    weir_lexer start = p->token;
    weir_string name = weir_expect_keyword_or_string(p, "an attribute name");
    weir_named_attr entry = {.name = weir_string_attr(p->ctx, name)};
    if (name.count == 0)
      weir_error_at(p, weir_token_location(p, &start), "an attribute's name cannot be empty");
    if (weir_map_get(&seen, WEIR_KEY(entry.name)))
      weir_error_at(p, weir_token_location(p, &start),
                    "duplicate key '%.*s' in dictionary attribute", WEIR_QUOTE(name));
    entry.value = weir_accept_kind(p, '=') ? weir_expect_attr(p, NULL) : weir_unit_attr(p->ctx);
    weir_push(p->op->scratch, &entries, entry);
    if (weir_at(p, ',')) weir_map_put(p->op->scratch, &seen, WEIR_KEY(entry.name), entry.name);
  }
  return weir_dictionary_attr(p->ctx, entries.at, entries.count);
}

// ---- Attributes that start with a keyword

static const weir_attr *parse_location_value(weir_parser *p) {
  weir_location location = weir_parse_location(p);
  weir_params params = {.ints = WEIR_INTS((int64_t)location.bits)};
  return weir_attr_get(p->ctx, &weir_location_value_attr_def, &params);
}

static const weir_attr *parse_distinct(weir_parser *p) {
  weir_expect(p, "[");
  weir_text_buffer text = {.arena = p->op->scratch};
  weir_append_format(&text, "distinct[%lld]<", (long long)weir_expect_int(p));
  weir_expect(p, "]");
  weir_expect(p, "<");
  if (!weir_at(p, '>'))
    weir_append(&text, weir_str(weir_whole_text(p, NULL, weir_expect_attr(p, NULL))));
  weir_expect(p, ">");
  weir_append(&text, weir_str(">"));
  return weir_opaque_attr(p, WEIR_AS(weir_string, text), NULL);
}

static bool at_opaque_keyword(weir_parser *p) {
  return weir_peek(p, "affine_map") || weir_peek(p, "affine_set") || weir_peek(p, "sparse");
}

static const weir_attr *parse_opaque_builtin(weir_parser *p, const weir_type *implied) {
  bool has_type = weir_peek(p, "sparse");
  weir_string text = weir_parse_opaque(p);
  if (!memchr(text.at, '<', text.count)) weir_expected(p, "'<'");
  return weir_opaque_attr(p, text, has_type ? weir_expect_attr_type(p, implied) : NULL);
}

static const weir_attr *parse_named(weir_parser *p, const weir_type *implied) {
  if (weir_accept(p, "true")) return weir_bool_attr(p->ctx, true);
  if (weir_accept(p, "false")) return weir_bool_attr(p->ctx, false);
  if (weir_accept(p, "unit")) return weir_unit_attr(p->ctx);
  if (weir_accept(p, "dense")) return weir_parse_dense(p, implied);
  if (weir_accept(p, "array")) return weir_parse_dense_array(p);
  if (weir_accept(p, "dense_resource")) return weir_parse_resource(p, implied);
  if (weir_accept(p, "loc")) return parse_location_value(p);
  if (weir_accept(p, "distinct")) return parse_distinct(p);
  if (weir_accept(p, "strided")) return weir_strided_attr_def.parse(p);
  if (at_opaque_keyword(p)) return parse_opaque_builtin(p, implied);
  return weir_at_type(p) ? weir_type_attr(weir_expect_type(p)) : NULL;
}

// ---- Any attribute

bool weir_at_attr(const weir_parser *p) {
  static const char *const keywords[] = {"true",    "false",    "unit",          "dense",
                                         "array",   "sparse",   "affine_map",    "affine_set",
                                         "strided", "distinct", "dense_resource"};
  if (p->token.kind < WEIR_TOKEN_END) return strchr("\"@#[-(!", p->token.kind) != NULL;
  for (size_t i = 0; weir_at(p, WEIR_TOKEN_WORD) && i < WEIR_COUNT_OF(keywords); i++)
    if (weir_spells(p->token.text, keywords[i])) return true;
  return weir_at(p, WEIR_TOKEN_INTEGER) || weir_at(p, WEIR_TOKEN_FLOAT) || weir_at_type(p);
}

static const weir_attr *parse_attr(weir_parser *p, const weir_type *implied) {
  switch (p->token.kind) {
  case '"': return parse_string(p, implied);
  case '@': return parse_symbol(p);
  case '[': return parse_array(p);
  case '{': return weir_expect_dictionary(p);
  case '#': return weir_parse_dialect_attr(p, implied);
  case '(':
  case '!': return weir_type_attr(weir_expect_type(p));
  case '-':
  case WEIR_TOKEN_INTEGER:
  case WEIR_TOKEN_FLOAT: return weir_parse_number(p, implied);
  case WEIR_TOKEN_WORD: return parse_named(p, implied);
  default: return NULL;
  }
}

const weir_attr *weir_expect_attr(weir_parser *p, const weir_type *type) {
  if (!weir_enter_item(p)) return weir_unit_attr(p->ctx);
  const weir_attr *attr = parse_attr(p, type);
  p->item_depth--;
  if (!attr) weir_expected(p, "an attribute value");
  else weir_check_item_depth(p, weir_attr_depth(attr));
  return weir_failed(p) ? weir_unit_attr(p->ctx) : attr;
}
