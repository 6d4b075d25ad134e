// Pieces of syntax that several ops, types and attributes have.
#include "parts.h"

#include <stdio.h>

#include <stdio.h>

#include "type_classes.h"

void weir_spirv_check_fit(weir_parser *p, int64_t number, const weir_type *type) {
  unsigned width = weir_bit_width(type);
  bool fits = weir_sign_extend((uint64_t)number, width) == number ||
              weir_zero_extend((uint64_t)number, width) == (uint64_t)number;
  if (!fits)
    weir_parser_error(p, "%lld does not fit in %s", (long long)number, weir_type_text(type));
}

uint32_t weir_spirv_expect_word(weir_parser *p) {
  int64_t value = weir_expect_int(p);
  weir_spirv_check_fit(p, value, weir_spirv_word_type(weir_parser_context(p)));
  return (uint32_t)value;
}

const weir_attr *weir_spirv_expect_word_attr(weir_parser *p) {
  return weir_integer_attr(weir_spirv_word_type(weir_parser_context(p)), weir_spirv_expect_word(p));
}

int64_t weir_spirv_expect_enum_attr(weir_parser *p, const char *name, const weir_attr_def *def) {
  int64_t value = weir_expect_enum(p, def);
  weir_parser_set_attr(p, name, weir_enum_attr(weir_parser_context(p), def, value));
  return value;
}

void weir_spirv_print_quoted_enum(weir_printer *p, const weir_attr_def *def, int64_t value) {
  weir_print_text(p, "\"");
  weir_print_enum(p, def, value);
  weir_print_text(p, "\"");
}

// ---- Operand attributes and constants

const weir_attr *weir_spirv_expect_operand_attr(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  int64_t number;
  if (weir_peek(p, "-") || weir_peek_second(p, ":") || !weir_accept_int(p, &number))
    return weir_expect_attr(p, NULL);
  weir_spirv_check_fit(p, number, weir_spirv_word_type(ctx));
  return weir_spirv_literal_attr(ctx, (uint32_t)number);
}

void weir_spirv_print_operand_attr(weir_printer *p, const weir_attr *operand) {
  if (weir_spirv_is_literal(operand) && weir_attr_is(operand, &weir_integer_attr_def))
    weir_print_int(p, weir_attr_int(operand));
  else weir_print_attr(p, operand);
}

weir_attrs weir_spirv_expect_operand_attrs(weir_parser *p) {
  weir_attr_vector operands = {0};
  weir_expect(p, "(");
  if (!weir_peek(p, ")")) do {
      weir_push(weir_parser_arena(p), &operands, weir_spirv_expect_operand_attr(p));
    } while (weir_accept(p, ","));
  weir_expect(p, ")");
  return WEIR_AS(weir_attrs, operands);
}

void weir_spirv_print_operand_attrs(weir_printer *p, weir_attrs operands) {
  weir_print_text(p, "(");
  for (size_t i = 0; i < operands.count; i++) {
    if (i) weir_print_text(p, ", ");
    weir_spirv_print_operand_attr(p, operands.at[i]);
  }
  weir_print_text(p, ")");
}

const weir_attr *weir_spirv_expect_constant(weir_parser *p, const weir_type **type) {
  const weir_attr *value = weir_expect_attr(p, NULL);
  if (weir_attr_is(value, &weir_spirv_typed_attr_def)) {
    *type = weir_spirv_typed_type(value);
    return weir_spirv_typed_value(value);
  }
  *type = weir_attr_type(value);
  if (!*type || weir_peek(p, ":")) {
    weir_expect(p, ":");
    *type = weir_expect_type(p);
  }
  return value;
}

static const weir_attr *read_constant_properties(weir_context *ctx, const weir_op_spec *op,
                                                 const weir_attr *properties) {
  (void)op;
  const weir_attr *value = weir_dictionary_find(properties, weir_str("value"));
  if (!weir_attr_is(value, &weir_spirv_typed_attr_def)) return properties;
  return weir_dictionary_with(ctx, properties, weir_str("value"), weir_spirv_typed_value(value));
}

/// The number that fills a cooperative matrix, or NULL.
static const weir_attr *splat_element(const weir_attr *value, const weir_type *type) {
  if (!weir_type_is(type, &weir_spirv_cooperative_matrix_type_def) ||
      !weir_attr_is(value, &weir_array_attr_def))
    return NULL;
  weir_attrs elements = weir_attr_elements(value);
  if (elements.count != 1) return NULL;
  bool is_number = weir_attr_is(elements.at[0], &weir_integer_attr_def) ||
                   weir_attr_is(elements.at[0], &weir_float_attr_def);
  return is_number ? elements.at[0] : NULL;
}

static const weir_attr *write_constant_properties(const weir_op *op, const weir_attr *attrs) {
  if (weir_op_results(op).count != 1) return attrs;
  const weir_type *type = weir_value_type(weir_op_result(op, 0));
  const weir_attr *value = weir_op_attr(op, "value");
  const weir_attr *element = value ? splat_element(value, type) : NULL;
  if (!element) return attrs;
  // The number without its type.
  const char *number = weir_attr_text(element);
  char text[64];
  (void)snprintf(text, sizeof text, "dense<%.*s>", (int)strcspn(number, " "), number);
  return weir_dictionary_with(weir_op_context(op), attrs, weir_str("value"),
                              weir_text_attr(weir_str(text), type));
}

const weir_generic_form weir_spirv_constant_generic_form = {.read = read_constant_properties,
                                                            .write = write_constant_properties};

void weir_spirv_print_constant_value(weir_printer *p, const weir_attr *value,
                                     const weir_type *type) {
  const weir_attr *element = splat_element(value, type);
  if (element) {
    weir_print_text(p, "dense<");
    weir_print_attr_without_type(p, element);
    weir_print_text(p, ">");
  } else {
    weir_print_attr(p, value);
  }
  if (weir_attr_type(value) == type) return;
  weir_print_text(p, " : ");
  weir_print_type(p, type);
}

const weir_attr *weir_spirv_expect_id_enum(weir_parser *p, const weir_attr_def *def) {
  if (weir_peek(p, "@") || weir_peek(p, "#"))
    return weir_spirv_id_enum_attr(def, weir_expect_attr(p, NULL));
  int64_t value = weir_expect_enum(p, def);
  if (!weir_accept(p, ":")) return weir_enum_attr(weir_parser_context(p), def, value);
  const weir_type *type = weir_expect_type(p);
  if (!weir_is_integer(type)) {
    weir_parser_error(p, "an enumerant's constant must be an integer, not %s",
                      weir_type_text(type));
    type = weir_spirv_word_type(weir_parser_context(p));
  }
  return weir_spirv_id_enum_attr(def, weir_integer_attr(type, value));
}

void weir_spirv_print_bare_id_enum(weir_printer *p, const weir_attr *enumerant) {
  weir_attrs source = weir_attr_params(enumerant)->attrs;
  if (source.count && !weir_attr_is(source.at[0], &weir_integer_attr_def)) {
    weir_print_attr(p, source.at[0]);
    return;
  }
  weir_print_enum(p, weir_attr_def_of(enumerant), weir_attr_int(enumerant));
  if (!source.count) return;
  weir_print_text(p, " : ");
  weir_print_type(p, weir_attr_type(source.at[0]));
}

// ---- Decorations

static const weir_attr *expect_parameter(weir_parser *p, weir_spirv_slots slots, size_t index) {
  weir_context *ctx = weir_parser_context(p);
  weir_spirv_slot slot = {.encoding = WEIR_SPIRV_ENCODE_SPECIAL};
  if (slots.count) slot = slots.at[WEIR_MIN(index, slots.count - 1)];
  if (slot.encoding == WEIR_SPIRV_ENCODE_ENUM && weir_peek(p, "\""))
    return weir_enum_attr(ctx, weir_spirv_slot_enum(slot),
                          weir_expect_enum(p, weir_spirv_slot_enum(slot)));
  // MLIR may give a literal a type.
  const weir_attr *parameter = weir_spirv_expect_operand_attr(p);
  bool is_word = slot.encoding == WEIR_SPIRV_ENCODE_WORD || slot.encoding == WEIR_SPIRV_ENCODE_ENUM;
  return is_word && weir_attr_is(parameter, &weir_integer_attr_def)
             ? weir_spirv_literal_attr(ctx, (uint32_t)weir_attr_int(parameter))
             : parameter;
}

const weir_attr *weir_spirv_expect_decoration(weir_parser *p) {
  const weir_attr_def *def = &weir_spirv_decoration_attr_def;
  weir_spirv_decoration kind = (weir_spirv_decoration)weir_expect_enum(p, def);
  weir_attr_vector parameters = {0};
  if (weir_accept(p, "=")) {
    const weir_spirv_enumerant *known = weir_spirv_enumerant_find(def, kind);
    weir_spirv_slots slots = known ? weir_spirv_enumerant_parameters(known) : (weir_spirv_slots){0};
    bool is_list = weir_accept(p, "(");
    do {
      weir_push(weir_parser_arena(p), &parameters, expect_parameter(p, slots, parameters.count));
    } while (is_list && weir_accept(p, ","));
    if (is_list) weir_expect(p, ")");
  }
  return weir_spirv_decoration_attr(weir_parser_context(p), kind, WEIR_AS(weir_attrs, parameters));
}

static void print_decoration(weir_printer *p, const weir_attr *decoration) {
  weir_attrs parameters = weir_spirv_decoration_parameters(decoration);
  weir_print_enum(p, &weir_spirv_decoration_attr_def, weir_spirv_decoration_kind(decoration));
  // A function type starts with a parenthesis of its own.
  bool is_list =
      parameters.count > 1 ||
      (parameters.count && weir_type_is(weir_attr_type(parameters.at[0]), &weir_function_type_def));
  for (size_t i = 0; i < parameters.count; i++) {
    const weir_attr_def *def = weir_attr_def_of(parameters.at[i]);
    weir_print_text(p, i ? ", " : is_list ? "=(" : "=");
    // MLIR has a member's BuiltIn as a number, and can write a binary from nothing else.
    if (def == &weir_spirv_built_in_attr_def) weir_print_int(p, weir_attr_int(parameters.at[i]));
    else if (def->cases.count)
      weir_spirv_print_quoted_enum(p, def, weir_attr_int(parameters.at[i]));
    else weir_spirv_print_operand_attr(p, parameters.at[i]);
  }
  if (is_list) weir_print_text(p, ")");
}

void weir_spirv_print_decorations(weir_printer *p, const char *first, weir_attrs decorations) {
  for (size_t i = 0; i < decorations.count; i++) {
    weir_print_text(p, i ? ", " : first);
    print_decoration(p, decorations.at[i]);
  }
}

// ---- Variables

void weir_spirv_accept_variable_attrs(weir_parser *p) {
  if (weir_accept(p, "bind")) {
    weir_expect(p, "(");
    weir_parser_set_attr(p, "descriptor_set", weir_spirv_expect_word_attr(p));
    weir_expect(p, ",");
    weir_parser_set_attr(p, "binding", weir_spirv_expect_word_attr(p));
    weir_expect(p, ")");
  }
  if (weir_accept(p, "built_in")) {
    weir_expect(p, "(");
    weir_parser_set_attr(p, "built_in",
                         weir_string_attr(weir_parser_context(p), weir_expect_string(p)));
    weir_expect(p, ")");
  }
  weir_accept_attr_dict(p, NULL);
}

void weir_spirv_print_variable_attrs(weir_printer *p, const weir_op *op, const char *omit) {
  const weir_attr *set = weir_op_attr(op, "descriptor_set"), *binding = weir_op_attr(op, "binding");
  const weir_attr *built_in = weir_op_attr(op, "built_in");
  const weir_type *word = weir_spirv_word_type(weir_op_context(op));
  bool is_bound = weir_spirv_typed_type(set) == word && weir_spirv_typed_type(binding) == word;
  bool is_built_in = weir_attr_is(built_in, &weir_string_attr_def);
  char text[128];
  if (is_bound) {
    (void)snprintf(text, sizeof text, " bind(%u, %u)", (uint32_t)weir_attr_int(set),
                   (uint32_t)weir_attr_int(binding));
    weir_print_text(p, text);
  }
  if (is_built_in) {
    weir_print_text(p, " built_in(");
    weir_print_attr(p, built_in);
    weir_print_text(p, ")");
  }
  (void)snprintf(text, sizeof text, "%s%s%s", omit, is_bound ? " descriptor_set binding" : "",
                 is_built_in ? " built_in" : "");
  weir_print_attr_dict(p, op, NULL, text);
}

void weir_spirv_expect_functional_type(weir_parser *p, weir_operand_names operands) {
  if (!weir_peek(p, "(")) weir_expect(p, "(");
  const weir_type *type = weir_expect_type(p);
  if (!weir_type_is(type, &weir_function_type_def)) return;
  weir_parser_add_operands(p, operands, weir_function_inputs(type));
  weir_types results = weir_function_results(type);
  for (size_t i = 0; i < results.count; i++) weir_parser_add_result(p, results.at[i]);
}
