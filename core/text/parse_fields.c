// The variables of formats that are not values: an op's attributes, each as short as its constraint
// allows, and the parameters of types and attributes.
#include "parser.h"

static bool at_integer(const weir_parser *p) {
  return weir_at(p, WEIR_TOKEN_INTEGER) || weir_at(p, '-');
}

// ---- Attributes

static const weir_type *integer_type_of(weir_context *ctx, weir_attr_form form) {
  bool is_wide = form == WEIR_FORM_I64 || form == WEIR_FORM_I64_ARRAY;
  return weir_integer_type(ctx, form == WEIR_FORM_BOOL ? 1 : is_wide ? 64 : 32);
}

const weir_attr *weir_zero_attr(weir_context *ctx, const weir_field *field) {
  weir_attr_form form = weir_field_form(field);
  return form == WEIR_FORM_ENUM ? weir_enum_attr(ctx, field->constraint->attr, 0)
                                : weir_integer_attr(integer_type_of(ctx, form), 0);
}

static bool at_case(const weir_parser *p, const weir_attr_def *def) {
  weir_string name = p->token.text;
  if (weir_at(p, '"')) name = weir_span(name.at + 1, name.at + name.count - 1);
  int64_t value;
  return !weir_failed(p) && (at_integer(p) || weir_enum_find(def, name, &value));
}

static bool at_plain_attr(weir_parser *p, const weir_field *field) {
  switch (weir_field_form(field)) {
  case WEIR_FORM_I32:
  case WEIR_FORM_I64: return at_integer(p);
  case WEIR_FORM_BOOL: return weir_peek(p, "true") || weir_peek(p, "false");
  case WEIR_FORM_FLAG: return weir_peek(p, "unit");
  case WEIR_FORM_STRING: return weir_at(p, '"');
  case WEIR_FORM_SYMBOL: return weir_at(p, '@');
  case WEIR_FORM_TYPE: return weir_at_type(p);
  case WEIR_FORM_ENUM: return false;
  default: return weir_at_attr(p);
  }
}

bool weir_at_attr_field(weir_parser *p, const weir_element *element) {
  if (weir_at_next_op(p)) return false;
  switch (element->spelling) {
  case WEIR_SPELL_SYMBOL: return weir_at(p, '@');
  case WEIR_SPELL_QUOTED: return weir_at(p, '"');
  case WEIR_SPELL_KEYWORD: return at_case(p, element->field->constraint->attr);
  default:
    return weir_at(p, '#') || (weir_stripped_attr_def(element) && weir_at(p, '<')) ||
           at_plain_attr(p, element->field);
  }
}

static const weir_attr *parse_bracketed_ints(weir_parser *p, const weir_type *element) {
  if (!weir_list_begin(p, "[", "]")) return weir_int_array_attr(element, (weir_ints){0});
  const weir_attr *array = weir_parse_array_elements(p, element);
  weir_expect(p, "]");
  return array;
}

static const weir_attr *parse_plain_attr(weir_parser *p, const weir_element *element) {
  const weir_attr_def *stripped = weir_stripped_attr_def(element);
  if (stripped && !weir_at(p, '#')) return weir_parse_attr_body(p, stripped);
  weir_attr_form form = weir_field_form(element->field);
  if (form == WEIR_FORM_I32 || form == WEIR_FORM_I64)
    return weir_expect_attr(p, integer_type_of(p->ctx, form));
  if ((form == WEIR_FORM_I32_ARRAY || form == WEIR_FORM_I64_ARRAY) && weir_at(p, '['))
    return parse_bracketed_ints(p, integer_type_of(p->ctx, form));
  if (form == WEIR_FORM_STRING && weir_at(p, '"'))
    return weir_string_attr(p->ctx, weir_expect_string(p));
  if (form == WEIR_FORM_TYPE && !weir_at(p, '#')) return weir_type_attr(weir_expect_type(p));
  return weir_expect_attr(p, NULL);
}

const weir_attr *weir_parse_attr_field(weir_parser *p, const weir_element *element) {
  const weir_constraint *constraint = element->field->constraint;
  switch (element->spelling) {
  case WEIR_SPELL_NOTHING: return weir_unit_attr(p->ctx);
  case WEIR_SPELL_SYMBOL: return weir_expect_symbol_name(p);
  case WEIR_SPELL_QUOTED:
  case WEIR_SPELL_KEYWORD: {
    int64_t value = weir_expect_enum(p, constraint->attr);
    if (constraint->form == WEIR_FORM_ENUM) return weir_enum_attr(p->ctx, constraint->attr, value);
    return weir_integer_attr(integer_type_of(p->ctx, constraint->form), value);
  }
  default: return parse_plain_attr(p, element);
  }
}

// ---- Parameters

typedef struct params_reader {
  weir_parser *p;
  weir_int_vector ints;
  weir_type_vector types;
  weir_attr_vector attrs;
  weir_string text;
} params_reader;

/// Makes room for each parameter, since those of a group that is left out are 0 or NULL.
static void add_defaults(params_reader *r, const weir_element *element) {
  weir_arena *arena = r->p->op->scratch;
  for (; element; element = element->next) {
    add_defaults(r, element->first);
    add_defaults(r, element->second);
    if (element->kind != WEIR_ELEMENT_PARAM) continue;
    if (element->param_kind == WEIR_PARAM_INT) weir_push(arena, &r->ints, 0);
    if (element->param_kind == WEIR_PARAM_TYPE) weir_push(arena, &r->types, NULL);
    if (element->param_kind == WEIR_PARAM_ATTR) weir_push(arena, &r->attrs, NULL);
  }
}

static bool at_params(weir_parser *p, const weir_element *element) {
  if (element->kind == WEIR_ELEMENT_LITERAL) return weir_peek(p, element->text);
  if (element->kind != WEIR_ELEMENT_PARAM) return element->next && at_params(p, element->next);
  switch (element->param_kind) {
  case WEIR_PARAM_INT: return at_integer(p);
  case WEIR_PARAM_TYPE: return weir_at_type(p);
  case WEIR_PARAM_ATTR: return weir_at_attr(p);
  default: return weir_at(p, '"');
  }
}

static void read_param(params_reader *r, const weir_element *element) {
  switch (element->param_kind) {
  case WEIR_PARAM_INT: r->ints.at[element->index] = weir_expect_int(r->p); break;
  case WEIR_PARAM_TYPE: r->types.at[element->index] = weir_expect_type(r->p); break;
  case WEIR_PARAM_ATTR: r->attrs.at[element->index] = weir_expect_attr(r->p, NULL); break;
  case WEIR_PARAM_TEXT: r->text = weir_expect_string(r->p); break;
  }
}

static void read_params(params_reader *r, const weir_element *element) {
  for (; element; element = element->next) {
    if (element->kind == WEIR_ELEMENT_PARAM) read_param(r, element);
    else if (element->kind == WEIR_ELEMENT_GROUP)
      read_params(r, at_params(r->p, element->first) ? element->first : element->second);
    else if (element->kind == WEIR_ELEMENT_LITERAL && strcmp(element->text, "x") == 0)
      weir_expect_x(r->p);
    else if (element->kind == WEIR_ELEMENT_LITERAL) weir_expect(r->p, element->text);
  }
}

weir_params weir_parse_params(weir_parser *p, const weir_format *format) {
  if (!format) return (weir_params){0};
  params_reader r = {.p = p};
  add_defaults(&r, format->elements);
  read_params(&r, format->elements);
  return (weir_params){WEIR_AS(weir_ints, r.ints), WEIR_AS(weir_types, r.types),
                       WEIR_AS(weir_attrs, r.attrs), r.text};
}
