// Reads and prints regular ops by their templates in grammar/ops.txt.
//
// The core's formats will not do here, because the types that these leave out are only defaults:
// `spirv.IAdd %a, %b : i32` is short for `: (i32, i32) -> i32`, and one operand may as well be
// si32.
//
//   $0 $*     operand field 0; all operands         #0 '0   attribute 0; the same enumerant, quoted
//   @0 @* @r  their types; that of the result       {...}   only if the first of these in it is
//   there ;         a colon and the types that follow, or else a colon and the function type & the
//   other attributes, if they are not just ahead of the `;` or at the end
//
// All else stands for itself.
#include "parts.h"
#include "signature.h"

typedef struct range {
  size_t first, end;
} range;

static const char *template_of(const weir_op_def *def) {
  const char *syntax = weir_spirv_signature_of(def)->syntax;
  if (syntax) return syntax;
  return def->operands.count ? "$*;" : def->results.count ? ";" : "";
}

// Optional and variadic fields come last, so a field's number is that of its first operand.
static bool takes_the_rest(const weir_op_def *def, char field) {
  return field == '*' || def->operands.at[field - '0'].arity == WEIR_VARIADIC;
}

static range operands_of(const weir_op_def *def, char field, size_t count) {
  size_t first = field == '*' ? 0 : (size_t)(field - '0');
  return (range){first, takes_the_rest(def, field) ? count : WEIR_MIN(first + 1, count)};
}

static bool is_word(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

// Copies the keyword or punctuation at `at`, and returns what follows it.
static const char *read_token(const char *at, char token[16]) {
  size_t length = *at == '-' ? 2 : 1;
  while (is_word(*at) && is_word(at[length])) length++;
  memcpy(token, at, length);
  token[length] = '\0';
  return at + length;
}

static const char *skip_types(const char *at) { return at + strcspn(at, "&"); }

// ---- Parsing

typedef struct reader {
  weir_parser *p;
  const weir_op_def *def;
  WEIR_VECTOR(weir_operand_name) names;
  weir_spirv_op_types types;
  size_t type_capacity;
  bool has_dictionary, has_function_type;
} reader;

static void set_name(reader *r, size_t index, weir_operand_name name) {
  while (r->names.count <= index) weir_push(weir_parser_arena(r->p), &r->names, name);
  r->names.at[index] = name;
}

static void read_operands(reader *r, char field) {
  size_t first = operands_of(r->def, field, 0).first;
  if (!takes_the_rest(r->def, field)) {
    set_name(r, first, weir_expect_operand(r->p));
    return;
  }
  weir_operand_names names = weir_accept_operands(r->p);
  for (size_t i = 0; i < names.count; i++) set_name(r, first + i, names.at[i]);
}

static void make_room_for_types(reader *r) {
  weir_type_vector types = {r->types.operands, r->types.operand_count, r->type_capacity};
  while (types.count < r->names.count) weir_push(weir_parser_arena(r->p), &types, NULL);
  r->types.operands = types.at;
  r->types.operand_count = types.count;
  r->type_capacity = types.capacity;
}

static void read_types(reader *r, char field) {
  if (field == 'r') {
    r->types.result = weir_expect_type(r->p);
    return;
  }
  make_room_for_types(r);
  range operands = operands_of(r->def, field, r->names.count);
  for (size_t i = operands.first; i < operands.end; i++) {
    if (i > operands.first) weir_expect(r->p, ",");
    r->types.operands[i] = weir_expect_type(r->p);
  }
}

static const weir_attr *read_attr(weir_parser *p, const weir_constraint *constraint) {
  if (constraint->form == WEIR_FORM_I32) return weir_spirv_expect_word_attr(p);
  if (constraint->form != WEIR_FORM_ENUM || weir_peek(p, "#")) return weir_expect_attr(p, NULL);
  if (constraint->attr->parse) return constraint->attr->parse(p);
  weir_expect(p, "<");
  int64_t value = weir_expect_enum(p, constraint->attr);
  weir_expect(p, ">");
  return weir_enum_attr(weir_parser_context(p), constraint->attr, value);
}

static void read_dictionary(reader *r) {
  if (!r->has_dictionary) weir_accept_attr_dict(r->p, NULL);
  r->has_dictionary = true;
}

static const char *read_colon(reader *r, const char *at) {
  if (!*skip_types(at)) read_dictionary(r);
  weir_expect(r->p, ":");
  if (*at && !weir_peek(r->p, "(")) return at;
  weir_spirv_expect_functional_type(r->p, WEIR_AS(weir_operand_names, r->names));
  r->has_function_type = true;
  return skip_types(at);
}

static bool group_is_ahead(reader *r, const char *group) {
  const char *directive = strpbrk(group, "$@#'");
  if (*directive == '@') return (size_t)(directive[1] - '0') < r->names.count;
  char token[16];
  read_token(group + strspn(group, " "), token);
  return weir_peek(r->p, *token == '$' ? "%" : token);
}

// Reads what the template's next element stands for, and returns the rest of the template.
static const char *read_element(reader *r, const char *at) {
  const weir_field *attr = *at == '#' || *at == '\'' ? &r->def->attrs.at[at[1] - '0'] : NULL;
  char token[16];
  switch (*at) {
  case ' ':
  case '}': return at + 1;
  case '{': return group_is_ahead(r, at + 1) ? at + 1 : strchr(at, '}');
  case ';': return read_colon(r, at + 1);
  case '&': read_dictionary(r); return at + 1;
  case '$': read_operands(r, at[1]); return at + 2;
  case '@': read_types(r, at[1]); return at + 2;
  case '#':
    weir_parser_set_attr(r->p, attr->name, read_attr(r->p, attr->constraint));
    return at + 2;
  case '\'': weir_spirv_expect_enum_attr(r->p, attr->name, attr->constraint->attr); return at + 2;
  default:
    at = read_token(at, token);
    weir_expect(r->p, token);
    return at;
  }
}

static weir_status add_typed_values(reader *r) {
  make_room_for_types(r);
  weir_spirv_complete_types(weir_parser_context(r->p), r->def, &r->types);
  for (size_t i = 0; i < r->names.count; i++) {
    if (!r->types.operands[i])
      return weir_parser_error(r->p, "the types given do not tell that of operand %zu", i);
    weir_parser_add_operand(r->p, r->names.at[i], r->types.operands[i]);
  }
  if (r->def->results.count && r->types.result) weir_parser_add_result(r->p, r->types.result);
  return weir_parser_status(r->p);
}

weir_status weir_spirv_parse_instruction(weir_parser *p) {
  reader r = {.p = p, .def = weir_parser_op_def(p)};
  for (const char *at = template_of(r.def); *at;) at = read_element(&r, at);
  read_dictionary(&r);
  if (weir_parser_status(p) != WEIR_OK || r.has_function_type) return weir_parser_status(p);
  return add_typed_values(&r);
}

// ---- Printing

typedef struct writer {
  weir_printer *p;
  const weir_op *op;
  const weir_op_def *def;
  weir_values operands;
  bool has_dictionary;
} writer;

static weir_values values_of(const writer *w, char field) {
  if (field == 'r') return weir_op_results(w->op);
  range all = operands_of(w->def, field, w->operands.count);
  return all.first < all.end ? (weir_values){w->operands.at + all.first, all.end - all.first}
                             : WEIR_NO_VALUES;
}

// Whether reading the types that the template shows would give all the others back.
static bool shows_enough(const writer *w, const char *types) {
  const weir_type *operands[WEIR_SPIRV_RESULT] = {0};
  weir_spirv_op_types shown = {operands, WEIR_MIN(w->operands.count, WEIR_SPIRV_RESULT), NULL};
  for (const char *at = strchr(types, '@'); at; at = strchr(at + 1, '@')) {
    range all = at[1] == 'r' ? (range){0} : operands_of(w->def, at[1], shown.operand_count);
    for (size_t i = all.first; i < all.end; i++) operands[i] = weir_spirv_input_type(w->op, i);
    if (at[1] == 'r') shown.result = weir_spirv_output_type(w->op);
  }
  weir_spirv_complete_types(weir_op_context(w->op), w->def, &shown);
  for (size_t i = 0; i < shown.operand_count; i++)
    if (operands[i] != weir_spirv_input_type(w->op, i)) return false;
  return !w->def->results.count || shown.result == weir_spirv_output_type(w->op);
}

static void write_dictionary(writer *w) {
  if (!w->has_dictionary)
    weir_print_attr_dict(w->p, w->op, NULL, weir_spirv_signature_of(w->def)->shown_attrs);
  w->has_dictionary = true;
}

static const char *write_colon(writer *w, const char *at) {
  if (!*skip_types(at)) write_dictionary(w);
  weir_print_text(w->p, " : ");
  if (*at && shows_enough(w, at)) return at;
  weir_print_functional_type(w->p, w->op);
  return skip_types(at);
}

static void write_attr(weir_printer *p, const weir_attr *attr) {
  const weir_attr_def *def = weir_attr_def_of(attr);
  if (def->cases.count) weir_spirv_print_id_enum(p, attr);
  else weir_print_attr_without_type(p, attr);
}

static bool group_is_present(const writer *w, const char *group) {
  const char *directive = strpbrk(group, "$@#'");
  if (*directive == '$' || *directive == '@') return values_of(w, directive[1]).count;
  return weir_op_attr_field(w->op, (size_t)(directive[1] - '0'));
}

static const char *write_element(writer *w, const char *at) {
  const weir_attr *attr =
      *at == '#' || *at == '\'' ? weir_op_attr_field(w->op, (size_t)(at[1] - '0')) : NULL;
  switch (*at) {
  case '}': return at + 1;
  case '{': return group_is_present(w, at + 1) ? at + 1 : strchr(at, '}');
  case ';': return write_colon(w, at + 1);
  case '&': write_dictionary(w); return at + 1;
  case '$': weir_print_values(w->p, values_of(w, at[1])); return at + 2;
  case '@': weir_print_value_types(w->p, values_of(w, at[1])); return at + 2;
  case '#': write_attr(w->p, attr); return at + 2;
  case '\'':
    weir_spirv_print_quoted_enum(w->p, weir_attr_def_of(attr), weir_attr_int(attr));
    return at + 2;
  default: weir_print_text(w->p, (char[]){*at, '\0'}); return at + 1;
  }
}

void weir_spirv_print_instruction(weir_printer *p, const weir_op *op) {
  writer w = {.p = p, .op = op, .def = weir_op_def_of(op), .operands = weir_op_operands(op)};
  const char *at = template_of(w.def);
  if (*at == '#' || (*at == '$' && w.operands.count)) weir_print_text(p, " ");
  while (*at) at = write_element(&w, at);
  write_dictionary(&w);
}
