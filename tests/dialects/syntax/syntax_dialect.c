// The hooks of the syntax dialect, and then its definitions.
#include "syntax_ops.h"

#include <stdio.h>
#include <weir/syntax.h>

extern const weir_type_def syntax_box_type_def, syntax_node_type_def;

static const char *verify_row(const weir_type *type) {
  return weir_type_int_param(type, 0) > 0 ? NULL : "the length must be positive";
}

static const weir_type *parse_node(weir_parser *p) {
  weir_expect(p, "<");
  weir_params identity = {.text = weir_expect_string(p)};
  const weir_type *node = weir_type_get(weir_parser_context(p), &syntax_node_type_def, &identity);
  if (weir_accept(p, ",")) {
    weir_params body = {.types = WEIR_TYPES(weir_expect_type_in(p, &syntax_dialect))};
    if (weir_parser_status(p) == WEIR_OK && !weir_type_set_body(node, &body))
      weir_parser_error(p, "the node already has another body");
  }
  weir_expect(p, ">");
  return node;
}

static void print_node(weir_printer *p, const weir_type *type) {
  weir_print_text(p, "<");
  weir_print_string(p, weir_type_params(type)->text);
  if (!weir_printer_is_inside(p, type) && weir_type_body(type)) {
    weir_print_text(p, ", ");
    weir_print_type_in(p, &syntax_dialect, weir_type_body(type)->types.at[0]);
  }
  weir_print_text(p, ">");
}

static void name_constant(const weir_op *op, char *name, size_t size) {
  const weir_attr *value = syntax_constant_value(op);
  if (weir_attr_is(value, &weir_integer_attr_def))
    (void)snprintf(name, size, "c%lld", (long long)weir_attr_int(value));
}

static const weir_type *box_content(const weir_type *type) {
  return weir_type_is(type, &syntax_box_type_def) ? weir_type_type_param(type, 0) : NULL;
}

static const weir_type *infer_gathered(weir_context *ctx, const weir_op_spec *spec) {
  size_t count = spec->operands.count;
  return count ? weir_vector_type(weir_float_type(ctx, WEIR_F32), count) : NULL;
}

// syntax.hooked 3 * %input : type
static weir_status parse_hooked(weir_parser *p) {
  const weir_type *i64 = weir_integer_type(weir_parser_context(p), 64);
  weir_parser_set_attr(p, "times", weir_integer_attr(i64, weir_expect_int(p)));
  weir_expect(p, "*");
  weir_operand_name input = weir_expect_operand(p);
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  weir_parser_add_operand(p, input, weir_expect_type(p));
  return weir_parser_status(p);
}

static void print_hooked(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_int(p, syntax_hooked_times(op));
  weir_print_text(p, " * ");
  weir_print_value(p, syntax_hooked_input(op));
  weir_print_attr_dict(p, op, NULL, "times");
  weir_print_text(p, " : ");
  weir_print_value_types(p, weir_op_results(op));
}

#include "syntax_ops.def"
