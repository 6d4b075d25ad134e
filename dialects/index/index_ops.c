// Compiles the dialect's definitions, with their verifiers and syntax.
#include <weir/dialect/index_ops.h>
#include <weir/syntax.h>

static bool is_index(const weir_type *type) { return weir_type_is(type, &weir_index_type_def); }

static weir_status verify_cast(const weir_op *op) {
  if (is_index(weir_operand_type(op, 0)) != is_index(weir_result_type(op))) return WEIR_OK;
  return weir_op_error(op, "must cast between index and an integer");
}

static weir_status verify_constant(const weir_op *op) {
  const weir_attr *value = weir_index_constant_value(op);
  if (weir_attr_is(value, &weir_integer_attr_def) && is_index(weir_attr_type(value)))
    return WEIR_OK;
  return weir_op_error(op, "value must be an index, but got %s", weir_attr_text(value));
}

static weir_status parse_constant(weir_parser *p) {
  weir_accept_attr_dict(p, NULL);
  weir_parser_set_attr(p, "value", weir_expect_attr(p, weir_index_type(weir_parser_context(p))));
  return weir_parser_status(p);
}

static void print_constant(weir_printer *p, const weir_op *op) {
  weir_print_attr_dict(p, op, NULL, "value");
  weir_print_text(p, " ");
  weir_print_attr_without_type(p, weir_index_constant_value(op));
}

static weir_value *materialize(weir_builder *b, const weir_attr *value, const weir_type *type) {
  if (is_index(type)) return weir_index_constant(b, value);
  if (weir_is_bool(type)) return weir_index_bool_constant(b, weir_attr_int(value));
  return weir_arith_materialize(b, value, type);
}

#include "index_ops.def"
