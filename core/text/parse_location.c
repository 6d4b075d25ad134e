// loc(...), in all its kinds.
#include "ir/location.h"
#include "kinds.h"
#include "parser.h"

static weir_location parse_instance(weir_parser *p);

static weir_location compound(weir_parser *p, const weir_attr_def *def, weir_params params) {
  return weir_attr_location(weir_attr_get(p->ctx, def, &params));
}

static uint32_t parse_coordinate(weir_parser *p) {
  int64_t value = weir_expect_int(p);
  if (value < 0 || value > UINT32_MAX) weir_parser_error(p, "a line or column is out of range");
  return (uint32_t)value;
}

/// After `"file":`
static weir_location parse_place(weir_parser *p, weir_string file) {
  uint32_t line = parse_coordinate(p);
  uint32_t column = weir_accept_kind(p, ':') ? parse_coordinate(p) : 0;
  weir_location start = weir_file_location(p->ctx, file, line, column);
  if (!weir_accept(p, "to")) return start;
  if (!weir_at(p, ':')) line = parse_coordinate(p);
  weir_expect(p, ":");
  column = parse_coordinate(p);
  return compound(p, &weir_range_location_attr_def,
                  (weir_params){.ints = WEIR_INTS((int64_t)start.bits, line, column)});
}

static weir_location parse_place_or_name(weir_parser *p) {
  weir_string text = weir_expect_string(p);
  if (weir_accept_kind(p, ':')) return parse_place(p, text);
  weir_location named = weir_at(p, '(') ? weir_parse_location(p) : (weir_location){0};
  return compound(p, &weir_name_location_attr_def,
                  (weir_params){.ints = WEIR_INTS((int64_t)named.bits), .text = text});
}

static weir_location parse_call_site(weir_parser *p) {
  weir_expect(p, "(");
  weir_location callee = parse_instance(p);
  weir_expect(p, "at");
  weir_location caller = parse_instance(p);
  weir_expect(p, ")");
  return compound(p, &weir_call_site_attr_def,
                  (weir_params){.ints = WEIR_INTS((int64_t)callee.bits, (int64_t)caller.bits)});
}

static weir_location parse_fused(weir_parser *p) {
  const weir_attr *metadata = NULL;
  if (weir_accept_kind(p, '<')) {
    metadata = weir_expect_attr(p, NULL);
    weir_expect(p, ">");
  }
  weir_int_vector parts = {0};
  for (bool more = weir_list_begin(p, "[", "]"); more; more = weir_list_next(p, "]")) {
    weir_location part = parse_instance(p);
    if (part.bits) weir_push(p->op->scratch, &parts, (int64_t)part.bits);
  }
  if (!metadata && parts.count < 2) return (weir_location){parts.count ? (uint64_t)parts.at[0] : 0};
  weir_params params = {.ints = WEIR_AS(weir_ints, parts), .attrs = {&metadata, metadata != NULL}};
  return compound(p, &weir_fused_location_attr_def, params);
}

static weir_location aliased_location(weir_parser *p, weir_string name, weir_location use) {
  const weir_attr *attr = weir_find_attr_alias(p, name);
  if (weir_attr_is(attr, &weir_location_value_attr_def))
    return (weir_location){(uint64_t)weir_attr_int(attr)};
  weir_error_at(p, use, "the location alias '%.*s' is %s", WEIR_QUOTE(name),
                attr ? "not a location" : "never defined");
  return use;
}

static weir_location parse_instance(weir_parser *p) {
  weir_location location = {0};
  if (!weir_enter_item(p)) return location;
  if (weir_at(p, '#')) {
    location = aliased_location(p, p->token.text, weir_parser_location(p));
    weir_advance(p);
  } else if (weir_at(p, '"')) location = parse_place_or_name(p);
  else if (weir_accept(p, "callsite")) location = parse_call_site(p);
  else if (weir_accept(p, "fused")) location = parse_fused(p);
  else if (!weir_accept(p, "unknown")) weir_expected(p, "a location");
  p->item_depth--;
  return location;
}

weir_location weir_parse_location(weir_parser *p) {
  weir_expect(p, "(");
  weir_location location = parse_instance(p);
  weir_expect(p, ")");
  return location;
}

weir_parsed_location weir_accept_location(weir_parser *p, weir_location otherwise) {
  weir_parsed_location parsed = {.location = otherwise};
  if (!weir_accept(p, "loc")) return parsed;
  weir_lexer inner = weir_look_ahead(p);
  if (inner.kind != '#' || weir_string_map_get(&p->aliases, inner.text)) {
    parsed.location = weir_parse_location(p);
    return parsed;
  }
  weir_expect(p, "(");
  weir_advance(p);
  weir_expect(p, ")");
  parsed.pending_alias = inner.text;
  return parsed;
}

void weir_defer_location(weir_parser *p, weir_location_fixup fixup) {
  if (fixup.location.pending_alias.count) weir_push(p->arena, &p->fixups, fixup);
}

void weir_resolve_locations(weir_parser *p) {
  for (size_t i = 0; i < p->fixups.count && !weir_failed(p); i++) {
    const weir_location_fixup *fixup = &p->fixups.at[i];
    weir_location location =
        aliased_location(p, fixup->location.pending_alias, fixup->location.location);
    if (fixup->op) weir_op_set_location(fixup->op, location);
    else weir_block_arg_set_location(fixup->argument, location);
  }
}
