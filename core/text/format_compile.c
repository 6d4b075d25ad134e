// Reads the format language (docs/dialects.md) into elements, and decides where spaces go.
#include "format.h"
#include "lexer.h"

typedef struct compiler {
  weir_arena *arena;
  weir_format *format;
  const weir_op_def *def;        ///< NULL for a type or an attribute,
  const weir_param_list *params; ///< which has these instead.
  const char *at;
  weir_element *group; ///< The one whose first branch is being read.
  bool wants_space, after_punctuation;
} compiler;

WEIR_PRINTF(2) static void fail(compiler *c, const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  if (!c->format->problem) c->format->problem = weir_arena_vformat(c->arena, message, arguments);
  va_end(arguments);
  c->at = "";
}

static char peek(compiler *c) {
  while (weir_is_space(*c->at)) c->at++;
  return *c->at;
}

static bool accept(compiler *c, char character) {
  if (peek(c) != character) return false;
  c->at++;
  return true;
}

static void expect(compiler *c, char character) {
  if (!accept(c, character)) fail(c, "expected '%c' at \"%.20s\"", character, c->at);
}

static const char *read_name(compiler *c) {
  const char *start = c->at;
  while (weir_is_letter(*c->at) || weir_is_digit(*c->at) || *c->at == '-') c->at++;
  if (c->at == start) fail(c, "expected an element at \"%.20s\"", start);
  return c->format->problem ? "" : weir_arena_format(c->arena, "%.*s", (int)(c->at - start), start);
}

static weir_element *new_element(compiler *c, weir_element_kind kind) {
  weir_element *element = WEIR_NEW(c->arena, weir_element, 1);
  element->kind = kind;
  element->index = WEIR_ALL_FIELDS;
  return element;
}

// ---- Elements

static weir_element *literal(compiler *c, const char *text) {
  weir_element_kind kind = WEIR_ELEMENT_LITERAL;
  if (strcmp(text, "\\n") == 0 || strcmp(text, "\n") == 0) kind = WEIR_ELEMENT_NEWLINE;
  if (!*text || strcmp(text, " ") == 0) kind = WEIR_ELEMENT_SPACE;
  weir_lexer lexer = weir_lexer_start(weir_str(text), 1);
  bool is_token = lexer.text.count == strlen(text) && lexer.kind != WEIR_TOKEN_INVALID;
  if (kind == WEIR_ELEMENT_LITERAL && (!is_token || strchr("%^@#!\"", *text)))
    fail(c, "`%s` is not a keyword or punctuation", text);
  weir_element *element = new_element(c, kind);
  element->text = text;
  return element;
}

static weir_element *read_literal(compiler *c) {
  const char *start = c->at, *end = strchr(start, '`');
  if (!end) {
    fail(c, "a literal has no closing '`'");
    return literal(c, "");
  }
  c->at = end + 1;
  return literal(c, weir_arena_format(c->arena, "%.*s", (int)(end - start), start));
}

static weir_element *param(compiler *c, size_t index) {
  weir_element *element = new_element(c, WEIR_ELEMENT_PARAM);
  element->text = c->params->at[index].name;
  element->param_kind = c->params->at[index].kind;
  element->index = 0;
  for (size_t i = 0; i < index; i++) element->index += c->params->at[i].kind == element->param_kind;
  return element;
}

static weir_element *find_field(compiler *c, const char *name) {
  const struct {
    weir_fields fields;
    weir_element_kind kind;
  } lists[] = {{c->def->operands, WEIR_ELEMENT_OPERANDS},
               {c->def->results, WEIR_ELEMENT_RESULTS},
               {c->def->attrs, WEIR_ELEMENT_ATTR},
               {c->def->regions, WEIR_ELEMENT_REGIONS},
               {c->def->successors, WEIR_ELEMENT_SUCCESSORS}};
  for (size_t i = 0; i < WEIR_COUNT_OF(lists); i++) {
    int index = weir_field_index(lists[i].fields, name);
    if (index < 0) continue;
    weir_element *element = new_element(c, lists[i].kind);
    element->index = index;
    element->field = &lists[i].fields.at[index];
    return element;
  }
  return NULL;
}

static weir_element *read_variable(compiler *c) {
  const char *name = read_name(c);
  weir_element *element = c->def ? find_field(c, name) : NULL;
  for (size_t i = 0; !c->def && i < c->params->count; i++)
    if (strcmp(c->params->at[i].name, name) == 0) element = param(c, i);
  if (element) return element;
  fail(c, "$%s is not declared", name);
  return literal(c, "");
}

static weir_element *read_primary(compiler *c);

static weir_element *read_values(compiler *c, const char *directive) {
  weir_element *element = read_primary(c);
  if (element->kind != WEIR_ELEMENT_OPERANDS && element->kind != WEIR_ELEMENT_RESULTS)
    fail(c, "%s() takes operands or results", directive);
  return element;
}

static weir_element *read_type_directive(compiler *c, const char *name, weir_element_kind kind) {
  weir_element *element = new_element(c, kind);
  expect(c, '(');
  element->first = read_values(c, name);
  if (kind == WEIR_ELEMENT_FUNCTIONAL_TYPE) {
    expect(c, ',');
    element->second = read_values(c, name);
  }
  expect(c, ')');
  return element;
}

static weir_element *read_spelled(compiler *c, const char *name, weir_spelling spelling) {
  expect(c, '(');
  weir_element *element = read_primary(c);
  expect(c, ')');
  element->spelling = spelling;
  if (spelling == WEIR_SPELL_QUALIFIED) return element;
  bool is_attr = element->kind == WEIR_ELEMENT_ATTR;
  if (spelling == WEIR_SPELL_SYMBOL && !is_attr) fail(c, "symbol() takes a string attribute");
  if (spelling != WEIR_SPELL_SYMBOL &&
      (!is_attr || !element->field->constraint || !element->field->constraint->attr ||
       !element->field->constraint->attr->cases.count))
    fail(c, "%s() takes an enumeration attribute", name);
  return element;
}

static const struct directive {
  const char *name;
  weir_element_kind kind;
  weir_spelling spelling;
  const char *keyword;
} directives[] = {
    {.name = "attr-dict", .kind = WEIR_ELEMENT_ATTR_DICT},
    {.name = "attr-dict-with-keyword", .kind = WEIR_ELEMENT_ATTR_DICT, .keyword = "attributes"},
    {.name = "operands", .kind = WEIR_ELEMENT_OPERANDS},
    {.name = "results", .kind = WEIR_ELEMENT_RESULTS},
    {.name = "regions", .kind = WEIR_ELEMENT_REGIONS},
    {.name = "successors", .kind = WEIR_ELEMENT_SUCCESSORS},
    {.name = "references", .kind = WEIR_ELEMENT_REFERENCES},
    {.name = "signature", .kind = WEIR_ELEMENT_SIGNATURE},
    {.name = "type", .kind = WEIR_ELEMENT_TYPES},
    {.name = "functional-type", .kind = WEIR_ELEMENT_FUNCTIONAL_TYPE},
    {.name = "qualified", .spelling = WEIR_SPELL_QUALIFIED},
    {.name = "quoted", .spelling = WEIR_SPELL_QUOTED},
    {.name = "keyword", .spelling = WEIR_SPELL_KEYWORD},
    {.name = "symbol", .spelling = WEIR_SPELL_SYMBOL},
};

static weir_element *read_directive(compiler *c) {
  const char *name = read_name(c);
  for (size_t i = 0; i < WEIR_COUNT_OF(directives); i++) {
    const struct directive *directive = &directives[i];
    if (strcmp(directive->name, name) != 0) continue;
    if (directive->spelling) return read_spelled(c, name, directive->spelling);
    if (!c->def) break;
    if (directive->kind == WEIR_ELEMENT_TYPES || directive->kind == WEIR_ELEMENT_FUNCTIONAL_TYPE)
      return read_type_directive(c, name, directive->kind);
    weir_element *element = new_element(c, directive->kind);
    element->text = directive->keyword;
    return element;
  }
  fail(c, "there is no directive '%s' here; a keyword goes in `backquotes`", name);
  return literal(c, "");
}

static weir_element *read_primary(compiler *c) {
  if (accept(c, '`')) return read_literal(c);
  return accept(c, '$') ? read_variable(c) : read_directive(c);
}

// ---- Spacing, by MLIR's rules. It depends on the format alone, not on which groups are present.

static void space_literal(compiler *c, weir_element *element) {
  const char *text = element->text;
  bool is_single = !text[1];
  bool touches = is_single && strchr(c->after_punctuation ? ">)}]," : "<>(){}[],", *text);
  element->space_before = c->wants_space && !touches;
  c->wants_space = !is_single || !strchr("<({[", *text);
  c->after_punctuation = !weir_is_letter(*text);
}

static void space(compiler *c, weir_element *element) {
  if (element->spelling == WEIR_SPELL_NOTHING) return;
  switch (element->kind) {
  case WEIR_ELEMENT_LITERAL: space_literal(c, element); return;
  case WEIR_ELEMENT_SPACE:
  case WEIR_ELEMENT_NEWLINE:
    c->wants_space = false;
    c->after_punctuation = true;
    return;
  case WEIR_ELEMENT_ATTR_DICT:
  case WEIR_ELEMENT_REFERENCES: c->after_punctuation = false; return;
  case WEIR_ELEMENT_SIGNATURE: break;
  default: element->space_before = c->wants_space || !c->after_punctuation;
  }
  c->wants_space = true;
  c->after_punctuation = false;
}

// ---- Sequences and optional groups

static void set_anchor(compiler *c, weir_element *element) {
  if (!c->group || c->group->anchor) {
    fail(c, "'^' marks one element in the first branch of an optional group");
    return;
  }
  c->group->anchor = element;
  const weir_element *subject = element->kind == WEIR_ELEMENT_TYPES ? element->first : element;
  switch (subject->kind) {
  case WEIR_ELEMENT_ATTR:
    if (weir_field_form(subject->field) == WEIR_FORM_FLAG) element->spelling = WEIR_SPELL_NOTHING;
    else if (subject->field->arity == WEIR_ONE && !weir_field_defaults_to_zero(subject->field))
      fail(c, "the anchor $%s is never absent", subject->field->name);
    return;
  case WEIR_ELEMENT_OPERANDS:
  case WEIR_ELEMENT_RESULTS:
  case WEIR_ELEMENT_SUCCESSORS:
    if (subject->field && subject->field->arity == WEIR_ONE)
      fail(c, "the anchor $%s is never absent", subject->field->name);
    return;
  case WEIR_ELEMENT_REGIONS:
  case WEIR_ELEMENT_PARAM: return;
  default: fail(c, "an anchor is a variable or a type()");
  }
}

static weir_element *read_sequence(compiler *c);

static weir_element *read_branch(compiler *c, weir_element *group) {
  weir_element *outer = c->group;
  c->group = group;
  weir_element *elements = read_sequence(c);
  c->group = outer;
  expect(c, ')');
  return elements;
}

static weir_element *read_group(compiler *c) {
  weir_element *group = new_element(c, WEIR_ELEMENT_GROUP);
  group->first = read_branch(c, group);
  if (accept(c, ':')) {
    expect(c, '(');
    group->second = read_branch(c, NULL);
  }
  expect(c, '?');
  if (!group->anchor) fail(c, "an optional group has no '^' anchor");
  if (group->first && group->first->spelling == WEIR_SPELL_NOTHING)
    fail(c, "an optional group cannot start with a flag, which has no text");
  return group;
}

static weir_element *read_element(compiler *c) {
  if (accept(c, '(')) return read_group(c);
  weir_element *element = read_primary(c);
  if (element->kind == WEIR_ELEMENT_RESULTS) fail(c, "results can only appear within type()");
  if (accept(c, '^')) set_anchor(c, element);
  space(c, element);
  return element;
}

static weir_element *read_sequence(compiler *c) {
  weir_element *first = NULL;
  for (weir_element **link = &first; peek(c) && peek(c) != ')'; link = &(*link)->next)
    *link = read_element(c);
  return first;
}

// ---- Whole formats

static bool mentions(const weir_element *element, const char *param_name) {
  for (; element; element = element->next)
    if ((element->kind == WEIR_ELEMENT_PARAM && element->text == param_name) ||
        mentions(element->first, param_name) || mentions(element->second, param_name))
      return true;
  return false;
}

static const char *default_params_text(weir_arena *arena, const weir_param_list *params) {
  weir_text_buffer text = {.arena = arena};
  for (size_t i = 0; i < params->count; i++)
    weir_append_format(&text, "`%s` $%s ", i ? "," : "<", params->at[i].name);
  weir_append(&text, weir_str(params->count ? "`>`" : " "));
  return text.at;
}

static weir_format *compile(compiler *c) {
  c->format = WEIR_NEW(c->arena, weir_format, 1);
  c->wants_space = true;
  if (!c->at) c->at = default_params_text(c->arena, c->params);
  c->format->elements = read_sequence(c);
  if (peek(c)) fail(c, "a ')' closes nothing");
  if (c->def && !c->format->problem) weir_format_check_op(c->arena, c->format, c->def);
  for (size_t i = 0; !c->def && i < c->params->count; i++)
    if (!mentions(c->format->elements, c->params->at[i].name))
      fail(c, "$%s is missing", c->params->at[i].name);
  return c->format;
}

static const weir_format *compile_once(weir_context *ctx, compiler c, const char *name,
                                       weir_location location) {
  void **slot = weir_context_slot(ctx, c.def ? (const void *)&c.def->format : c.params);
  c.arena = weir_context_arena(ctx);
  if (!*slot) *slot = compile(&c);
  const weir_format *format = *slot;
  if (!format->problem) return format;
  weir_error(ctx, location, "the format of '%s' is invalid: %s", name, format->problem);
  return NULL;
}

const weir_format *weir_op_format(weir_context *ctx, const weir_op_def *def,
                                  weir_location location) {
  return compile_once(ctx, (compiler){.def = def, .at = def->format}, def->name, location);
}

const weir_format *weir_params_format(weir_context *ctx, const char *name,
                                      const weir_param_list *params, const char *text,
                                      weir_location location) {
  return compile_once(ctx, (compiler){.params = params, .at = text}, name, location);
}
