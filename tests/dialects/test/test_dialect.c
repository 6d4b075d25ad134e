// The hooks of the test dialect.
#include "test_ops.h"
#include <weir/syntax.h>

#include "test_ops.def"

weir_status test_func_parse(weir_parser *parser) {
  weir_parser_set_attr(parser, "sym_name", weir_expect_symbol_name(parser));
  weir_expect_signature(parser);
  weir_accept_attr_dict(parser, "attributes");
  weir_accept_region(parser);
  return weir_parser_status(parser);
}

void test_func_print(weir_printer *printer, const weir_op *op) {
  weir_print_text(printer, " ");
  weir_print_symbol_name(printer, weir_symbol_name(op));
  weir_print_signature(printer, op);
  weir_print_attr_dict(printer, op, "attributes", "sym_name function_type arg_attrs res_attrs");
  if (!weir_op_body(op)) return;
  weir_print_text(printer, " ");
  weir_print_region(printer, weir_op_region(op, 0));
}

weir_folded test_add_fold(const weir_op *op, weir_attrs constants) {
  const weir_type *type = weir_value_type(weir_op_result(op, 0));
  const weir_attr *left = constants.at[0], *right = constants.at[1];
  if (!weir_is_integer(type) || !right) return (weir_folded){0};
  if (!left) return (weir_folded){.value = weir_attr_int(right) ? NULL : weir_op_operand(op, 0)};
  uint64_t sum = (uint64_t)weir_attr_int(left) + (uint64_t)weir_attr_int(right);
  return (weir_folded){.constant = weir_integer_attr(type, (int64_t)sum)};
}

weir_status test_get_verify(const weir_op *op) {
  const weir_type *pair = weir_value_type(weir_op_operand(op, 0));
  const weir_type *half = weir_value_type(weir_op_result(op, 0));
  if (half == weir_type_type_param(pair, 0) || half == weir_type_type_param(pair, 1))
    return WEIR_OK;
  return weir_op_error(op, "gives %s, which is not in the pair", weir_type_text(half));
}

weir_value *test_materialize_constant(weir_builder *b, const weir_attr *value,
                                      const weir_type *type) {
  return weir_attr_type(value) == type ? test_constant(b, value) : NULL;
}

weir_value *test_build(weir_builder *b, const weir_op_def *def, weir_values operands,
                       const weir_type *type) {
  weir_op_spec spec = {.def = def, .operands = operands, .results = WEIR_TYPES(type)};
  return weir_op_result(weir_build(b, &spec), 0);
}

static weir_value *build_zero(weir_builder *b, const weir_op *op) {
  return test_constant(b, weir_integer_attr(weir_value_type(weir_op_result(op, 0)), 0));
}

static weir_status verify_entry_only(const weir_op *op, const void *methods) {
  (void)methods;
  const weir_op *function = weir_op_ancestor(op, WEIR_FUNCTION);
  if (function && weir_op_body(function) == weir_op_block(op)) return WEIR_OK;
  return weir_op_error(op, "must be in a function's entry block");
}

const weir_interface test_substitute_interface = {.name = "test.substitute"};
const test_substitute_methods test_default_substitute = {build_zero};
const weir_interface test_entry_only_trait = {.name = "test.entry_only",
                                              .verify = verify_entry_only};
