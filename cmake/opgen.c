// Prints a dialect's header: for each op a builder, typed accessors and a view of its converted
// operands. It is compiled together with the dialect's .def file:
//
//   cc -DWEIR_GENERATING_HEADER -DWEIR_DEF_FILE='"toy_ops.def"' -DWEIR_DIALECT=toy_dialect opgen.c
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/builder.h>
#include <weir/define.h>

#include WEIR_DEF_FILE

// A .def file may define this as the #include lines that its constraints' C types need.
#ifndef WEIR_EXTRA_INCLUDES
#define WEIR_EXTRA_INCLUDES ""
#endif

#define QUOTED_(name) #name
#define QUOTED(name) QUOTED_(name)

typedef struct c_name {
  char text[160];
} c_name;

typedef struct generator {
  FILE *out;
  const weir_op_def *def;
  const char *stem; // The op's C name without "_op".
  c_name *stems;
  size_t op_count;
} generator;

// A failed write shows when the file is closed.
WEIR_PRINTF(2) static void emit(generator *g, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vfprintf(g->out, format, arguments);
  va_end(arguments);
}

// How C sees an attribute of each form.
typedef struct attr_view {
  const char *type, *reader;
  bool is_number;
} attr_view;

static attr_view view_of(const weir_field *field) {
  static const attr_view views[] = {
      [WEIR_FORM_ANY] = {"const weir_attr *", "", false},
      [WEIR_FORM_I32] = {"int32_t ", "(int32_t)weir_attr_int", true},
      [WEIR_FORM_I64] = {"int64_t ", "weir_attr_int", true},
      [WEIR_FORM_BOOL] = {"bool ", "0 != weir_attr_int", true},
      [WEIR_FORM_FLAG] = {"bool ", "NULL != ", true},
      [WEIR_FORM_ENUM] = {"int64_t ", "weir_attr_int", true},
      [WEIR_FORM_STRING] = {"weir_string ", "weir_attr_string", false},
      [WEIR_FORM_SYMBOL] = {"const weir_attr *", "", false},
      [WEIR_FORM_TYPE] = {"const weir_type *", "weir_attr_type", false},
      [WEIR_FORM_I32_ARRAY] = {"weir_ints ", "weir_attr_ints", false},
      [WEIR_FORM_I64_ARRAY] = {"weir_ints ", "weir_attr_ints", false},
  };
  return views[field->constraint ? field->constraint->form : WEIR_FORM_ANY];
}

static c_name attr_type(const weir_field *field) {
  c_name type;
  if (field->constraint && field->constraint->c_type)
    (void)snprintf(type.text, sizeof type.text, "%s ", field->constraint->c_type);
  else (void)snprintf(type.text, sizeof type.text, "%s", view_of(field).type);
  return type;
}

static bool is_flag(const weir_field *field) {
  return field->constraint && field->constraint->form == WEIR_FORM_FLAG;
}

static c_name snake_case(const char *name) {
  c_name result = {{0}};
  for (size_t i = 0, length = 0; name[i] && length < 100; i++) {
    unsigned char c = (unsigned char)name[i];
    if (i && isupper(c) && islower((unsigned char)name[i - 1])) result.text[length++] = '_';
    result.text[length++] = (char)(isalnum(c) ? tolower(c) : '_');
  }
  return result;
}

// A field's name as a parameter or member, clear of the keywords of C and C++.
static c_name variable_name(const weir_field *field) {
  static const char reserved[] = " and auto b bool break case char class complex const continue "
                                 "default delete do double else enum explicit false float for if "
                                 "inline int long namespace new not operator or private public "
                                 "restrict return short signed static struct switch template this "
                                 "true union unsigned void volatile while xor ";
  c_name name = snake_case(field->name), spaced;
  (void)snprintf(spaced.text, sizeof spaced.text, " %.100s ", name.text);
  if (strstr(reserved, spaced.text)) name.text[strlen(name.text)] = '_';
  return name;
}

// Starts an accessor, unless its name is that of an op's builder or definition.
static bool open_accessor(generator *g, const char *type, const char *prefix,
                          const weir_field *field, const char *suffix, const char *parameters) {
  char name[400];
  (void)snprintf(name, sizeof name, "%s_%s%s%s", g->stem, prefix, snake_case(field->name).text,
                 suffix);
  for (size_t i = 0; i < g->op_count; i++) {
    size_t length = strlen(g->stems[i].text);
    if (!strncmp(name, g->stems[i].text, length) &&
        (!name[length] || !strcmp(name + length, "_op")))
      return false;
  }
  emit(g, "static inline %s%s(%s) { ", type, name, parameters);
  return true;
}

static bool open_reader(generator *g, const char *type, const weir_field *field) {
  return open_accessor(g, type, "", field, "", "const weir_op *op");
}

static bool has_fixed_place(weir_fields fields, size_t index) {
  for (size_t i = 0; i <= index; i++)
    if (fields.at[i].arity != WEIR_ONE) return false;
  return true;
}

static const char *value_type(const weir_field *field) {
  return field->arity == WEIR_VARIADIC ? "weir_values " : "weir_value *";
}

static void print_value_readers(generator *g, weir_fields fields, const char *noun) {
  for (size_t i = 0; i < fields.count; i++) {
    if (!open_reader(g, value_type(&fields.at[i]), &fields.at[i])) continue;
    if (has_fixed_place(fields, i)) emit(g, "return weir_op_%s(op, %zu); }\n", noun, i);
    else
      emit(g, "return %s(weir_op_%s_field(op, %zu)); }\n",
           fields.at[i].arity == WEIR_VARIADIC ? "" : "weir_first_value", noun, i);
  }
}

static void print_attr_accessors(generator *g, const weir_field *field, size_t index) {
  attr_view view = view_of(field);
  c_name type = attr_type(field);
  bool is_named = field->constraint && field->constraint->c_type;
  if (open_reader(g, type.text, field))
    emit(g, "return %s%s%s%s(weir_op_attr_field(op, %zu)); }\n", is_named ? "(" : "",
         is_named ? field->constraint->c_type : "", is_named ? ")" : "", view.reader, index);
  if (field->arity != WEIR_ONE && !is_flag(field) && *view.reader &&
      open_accessor(g, "const weir_attr *", "", field, "_attr", "const weir_op *op"))
    emit(g, "return weir_op_attr_field(op, %zu); }\n", index);
  char parameters[200];
  (void)snprintf(parameters, sizeof parameters, "weir_op *op, %svalue", type.text);
  if (open_accessor(g, "void ", "set_", field, "", parameters))
    emit(g, "weir_op_set_attr_from_field(op, %zu, %svalue); }\n", index,
         view.is_number ? "(int64_t)" : "");
}

static void print_accessors(generator *g) {
  const weir_op_def *def = g->def;
  print_value_readers(g, def->operands, "operand");
  print_value_readers(g, def->results, "result");
  for (size_t i = 0; i < def->attrs.count; i++) print_attr_accessors(g, &def->attrs.at[i], i);
  for (size_t i = 0; i < def->successors.count; i++)
    if (has_fixed_place(def->successors, i) &&
        open_reader(g, "weir_successor ", &def->successors.at[i]))
      emit(g, "return weir_op_successor(op, %zu); }\n", i);
  for (size_t i = 0; i < def->references.count; i++) {
    const weir_field *field = &def->references.at[i];
    if (open_reader(g, "weir_block *", field)) emit(g, "return weir_op_reference(op, %zu); }\n", i);
    if (open_accessor(g, "void ", "set_", field, "", "weir_op *op, weir_block *block"))
      emit(g, "weir_op_set_reference(op, %zu, block); }\n", i);
  }
  for (size_t i = 0; i < def->regions.count; i++)
    if (has_fixed_place(def->regions, i) && open_reader(g, "weir_region *", &def->regions.at[i]))
      emit(g, "return weir_op_region(op, %zu); }\n", i);
}

// The builder's parameters after the first, declared or passed on.
static void print_parameters(generator *g, bool declare) {
  const weir_op_def *def = g->def;
  for (size_t i = 0; i < def->results.count; i++) {
    bool many = def->results.at[i].arity == WEIR_VARIADIC;
    const char *type = many ? "weir_types " : "const weir_type *";
    if (!weir_result_is_inferred(def, i))
      emit(g, ", %s%s_type%s", declare ? type : "", snake_case(def->results.at[i].name).text,
           many ? "s" : "");
  }
  for (size_t i = 0; i < def->operands.count; i++)
    emit(g, ", %s%s", declare ? value_type(&def->operands.at[i]) : "",
         variable_name(&def->operands.at[i]).text);
  for (size_t i = 0; i < def->attrs.count; i++) {
    const weir_field *field = &def->attrs.at[i];
    c_name type = attr_type(field);
    const char *cast = view_of(field).is_number ? "(int64_t)" : "";
    if (field->arity == WEIR_ONE && !is_flag(field))
      emit(g, ", %s%s", declare ? type.text : cast, variable_name(field).text);
  }
  for (size_t i = 0; i < def->successors.count; i++) {
    const weir_field *field = &def->successors.at[i];
    const char *type = field->arity == WEIR_VARIADIC ? "weir_successors " : "weir_successor ";
    emit(g, ", %s%s", declare ? type : "", variable_name(field).text);
  }
}

// An op whose name ends in "Op" may have the stem that is another's definition.
static bool stem_names_a_definition(const generator *g) {
  for (size_t i = 0; i < g->op_count; i++) {
    size_t length = strlen(g->stems[i].text);
    if (!strncmp(g->stem, g->stems[i].text, length) && !strcmp(g->stem + length, "_op"))
      return true;
  }
  return false;
}

static void print_builder(generator *g) {
  if (stem_names_a_definition(g)) return;
  bool gives_value = g->def->results.count == 1 && g->def->results.at[0].arity == WEIR_ONE;
  emit(g, "static inline %s *%s(weir_builder *b", gives_value ? "weir_value" : "weir_op", g->stem);
  print_parameters(g, true);
  emit(g, ") { return %sweir_build_from_fields(b, &%s_op", gives_value ? "weir_op_result(" : "",
       g->stem);
  print_parameters(g, false);
  emit(g, "%s); }\n", gives_value ? "), 0" : "");
}

static void print_converted(generator *g) {
  weir_fields fields = g->def->operands;
  if (!fields.count) return;
  emit(g, "struct %s_converted_operands {", g->stem);
  for (size_t i = 0; i < fields.count; i++)
    emit(g, " %s%s;", value_type(&fields.at[i]), variable_name(&fields.at[i]).text);
  emit(g,
       " };\nstatic inline struct %s_converted_operands %s_converted(const weir_match *m) "
       "{ struct %s_converted_operands all = {",
       g->stem, g->stem, g->stem);
  for (size_t i = 0; i < fields.count; i++) {
    if (has_fixed_place(fields, i)) emit(g, "m->operands.at[%zu], ", i);
    else
      emit(g, "%s(weir_match_field(m, %zu)), ",
           fields.at[i].arity == WEIR_VARIADIC ? "" : "weir_first_value", i);
  }
  emit(g, "}; return all; }\n");
}

// WEIR_OPS() leaves its own text, "&a_op, &b_op", past the end of the list.
static bool read_stems(generator *g, weir_op_defs ops) {
  const char *spelling = ops.count ? (const char *)ops.at[ops.count] : "";
  for (size_t i = 0; i < ops.count; i++) {
    spelling += strspn(spelling, "&, ");
    size_t length = strcspn(spelling, ", ");
    if (length <= 3 || length >= sizeof(c_name) || strncmp(spelling + length - 3, "_op", 3) != 0) {
      (void)fprintf(stderr, "%s: the definition of '%s' must be listed as &NAME_op\n",
                    WEIR_DEF_FILE, ops.at[i]->name);
      return false;
    }
    memcpy(g->stems[i].text, spelling, length - 3);
    spelling += length;
  }
  return true;
}

static void print_header(generator *g, weir_op_defs ops) {
  const char *dialect = QUOTED(WEIR_DIALECT);
  emit(g,
       "// Generated from the definitions of the %s dialect. Do not edit.\n"
       "#ifndef WEIR_OPS_OF_%s\n#define WEIR_OPS_OF_%s\n\n#include "
       "<weir/rewrite.h>\n" WEIR_EXTRA_INCLUDES "\n"
       "WEIR_BEGIN_DECLS\n\nWEIR_API const weir_dialect_def %s;\n",
       WEIR_DIALECT.name, dialect, dialect, dialect);
  for (size_t i = 0; i < ops.count; i++) {
    g->def = ops.at[i];
    g->stem = g->stems[i].text;
    emit(g, "\n/// %s%s%s\nWEIR_API const weir_op_def %s_op;\n", g->def->name,
         g->def->summary ? ": " : "", g->def->summary ? g->def->summary : "", g->stem);
    if (g->def->traits & WEIR_NO_ACCESSORS) continue;
    print_builder(g);
    print_accessors(g);
    print_converted(g);
  }
  emit(g, "\nWEIR_END_DECLS\n#endif\n");
}

int main(int argc, char **argv) {
  weir_op_defs ops = WEIR_DIALECT.ops;
  generator g = {.stems = calloc(ops.count + 1, sizeof(c_name)), .op_count = ops.count};
  g.out = argc == 2 ? fopen(argv[1], "w") : stdout;
  bool printed = g.stems && g.out && read_stems(&g, ops);
  if (printed) print_header(&g, ops);
  if (g.out && fclose(g.out) != 0) printed = false;
  free(g.stems);
  return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}
