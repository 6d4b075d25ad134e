// --print-reference: the manual's pages on passes and dialects, from their definitions.
#include "session.h"

static const char *or_empty(const char *text) { return text ? text : ""; }

/// Within a table, where a bar would end the cell and angle brackets would be taken for HTML.
static void print_prose(const char *text) {
  for (const char *c = or_empty(text); *c; c++) {
    if (strchr("|<*", *c)) putchar('\\');
    putchar(*c == '\n' ? ' ' : *c);
  }
}

static void print_title(const char *title, const char *topic) {
  printf("# %s\n\n<!-- Generated with --print-reference=%s. Do not edit. -->\n", title, topic);
}

// ---- Passes

static void print_options(weir_arena *arena, weir_options options) {
  if (options.count) printf("\n| Option | Default | Meaning |\n| --- | --- | --- |\n");
  for (size_t i = 0; i < options.count; i++) {
    const weir_option *option = &options.at[i];
    printf("| `%s` | %s | ", weir_option_usage(arena, option), or_empty(option->default_value));
    print_prose(option->summary);
    printf(" |\n");
  }
}

static void print_pass(weir_arena *arena, const weir_pass_def *pass) {
  printf("\n## `--%s`\n\n", pass->name);
  print_prose(pass->summary);
  if (pass->anchor) printf(" Runs on each `%s`.", pass->anchor->name);
  for (size_t i = 0; i < pass->pipeline.count; i++)
    printf("%s`%s`", i ? ", " : "\n\nIts steps: ", pass->pipeline.at[i]->name);
  printf("%s\n", pass->pipeline.count ? "." : "");
  print_options(arena, pass->options);
}

// ---- Dialects

static void print_params(weir_param_list params) {
  static const char *const kinds[] = {[WEIR_PARAM_INT] = "integer",
                                      [WEIR_PARAM_TYPE] = "type",
                                      [WEIR_PARAM_ATTR] = "attribute",
                                      [WEIR_PARAM_TEXT] = "text"};
  for (size_t i = 0; i < params.count; i++)
    printf("%s`%s` (%s)", i ? ", " : "", params.at[i].name, kinds[params.at[i].kind]);
}

static void print_types(weir_type_defs types) {
  if (types.count) printf("\n## Types\n\n| Type | Parameters | Meaning |\n| --- | --- | --- |\n");
  for (size_t i = 0; i < types.count; i++) {
    printf("| `%s` | ", types.at[i]->name);
    print_params(types.at[i]->params);
    printf(" | ");
    print_prose(types.at[i]->summary);
    printf(" |\n");
  }
}

static void print_attrs(weir_attr_defs attrs) {
  if (attrs.count)
    printf(
        "\n## Attributes\n\n| Attribute | Parameters or cases | Meaning |\n| --- | --- | --- |\n");
  for (size_t i = 0; i < attrs.count; i++) {
    const weir_attr_def *attr = attrs.at[i];
    printf("| `%s` | ", attr->name);
    if (!attr->cases.count) print_params(attr->params);
    for (size_t c = 0; c < attr->cases.count; c++)
      printf("%s%s", c ? ", " : "", attr->cases.at[c].name);
    printf(" | ");
    print_prose(attr->summary);
    printf(" |\n");
  }
}

/// Continues a cell that has `earlier` fields in it already.
static void print_fields(weir_fields fields, const char *prefix, size_t earlier) {
  static const char *const marks[] = {
      [WEIR_ONE] = "", [WEIR_OPTIONAL] = "?", [WEIR_VARIADIC] = "..."};
  for (size_t i = 0; i < fields.count; i++) {
    const weir_field *field = &fields.at[i];
    printf("%s%s`%s%s`", earlier + i ? "<br>" : "", prefix, field->name, marks[field->arity]);
    if (field->type_from && !field->derive) {
      printf(": of the type of `%s`", field->type_from);
    } else if (field->constraint && field->constraint->description) {
      printf(": ");
      print_prose(field->constraint->description);
    }
  }
}

static void print_traits(weir_traits traits) {
  static const weir_enum_case shown[] = {
      {"pure", WEIR_PURE},
      {"removable", WEIR_REMOVABLE},
      {"convergent", WEIR_CONVERGENT},
      {"constant", WEIR_CONSTANT},
      {"commutative", WEIR_COMMUTATIVE},
      {"elementwise", WEIR_ELEMENTWISE},
      {"same operand types", WEIR_SAME_OPERAND_TYPES},
      {"same operand and result type", WEIR_SAME_OPERAND_AND_RESULT_TYPE},
      {"terminator", WEIR_TERMINATOR},
      {"call", WEIR_CALL},
      {"function", WEIR_FUNCTION},
      {"symbol", WEIR_SYMBOL},
      {"symbol table", WEIR_SYMBOL_TABLE},
      {"isolated", WEIR_ISOLATED}};
  const char *separator = "";
  for (size_t i = 0; i < WEIR_COUNT_OF(shown); i++) {
    if (!(traits & (weir_traits)shown[i].value)) continue;
    printf("%s%s", separator, shown[i].name);
    separator = ", ";
  }
}

static void print_op(const weir_op_def *op) {
  printf("| `%s`", op->name);
  for (size_t i = 0; i < op->aliases.count; i++) printf("<br>or `%s`", op->aliases.at[i]);
  if (op->summary) printf("<br>");
  print_prose(op->summary);
  printf(" | ");
  print_fields(op->operands, "", 0);
  size_t count = op->operands.count;
  print_fields(op->successors, "successor ", count);
  print_fields(op->references, "reference ", count + op->successors.count);
  print_fields(op->regions, "region ", count + op->successors.count + op->references.count);
  printf(" | ");
  print_fields(op->attrs, "", 0);
  printf(" | ");
  print_fields(op->results, "", 0);
  printf(" | ");
  print_traits(op->traits);
  printf(" |\n");
}

static void print_dialect(weir_arena *arena, const weir_dialect_def *dialect) {
  print_title(weir_arena_format(arena, "The %s dialect", dialect->name), dialect->name);
  if (dialect->summary) printf("\n%s\n", dialect->summary);
  print_types(dialect->types);
  print_attrs(dialect->attrs);
  printf(
      "\n## Ops\n\nA field that ends in `?` is optional, and one that ends in `...` is a list.\n\n"
      "| Op | Operands | Attributes | Results | Traits |\n| --- | --- | --- | --- | --- |\n");
  for (size_t i = 0; i < dialect->ops.count; i++) print_op(dialect->ops.at[i]);
}

static const weir_dialect_def *find_dialect(weir_dialect_defs dialects, const char *name) {
  for (size_t i = 0; i < dialects.count; i++)
    if (strcmp(name, dialects.at[i]->name) == 0) return dialects.at[i];
  return strcmp(name, weir_builtin_dialect.name) == 0 ? &weir_builtin_dialect : NULL;
}

weir_status weir_opt_print_reference(const weir_opt_session *session, const char *topic) {
  const weir_dialect_def *dialect = find_dialect(session->dialects, topic);
  if (dialect) {
    print_dialect(session->tool.arena, dialect);
    return WEIR_OK;
  }
  if (strcmp(topic, "spirv-opt") == 0) {
    print_title("The flags of spirv-opt", topic);
    weir_print_spirv_opt_flags();
    return WEIR_OK;
  }
  if (strcmp(topic, "passes") != 0)
    return weir_tool_error(
        &session->tool,
        "--print-reference takes passes, spirv-opt, or one of --show-dialects, not '%s'", topic);
  print_title("Passes", topic);
  weir_pass_defs passes = weir_opt_sorted_passes(session);
  for (size_t i = 0; i < passes.count; i++) print_pass(session->tool.arena, passes.at[i]);
  return WEIR_OK;
}
