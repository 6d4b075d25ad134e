// Compiles the dialect's definitions, with their constraints, verifiers and syntax.
#include "hooks.h"

#include <inttypes.h>
#include <stdio.h>
#include <weir/syntax.h>

// ---- Types

bool weir_arith_is_integer(const weir_type *scalar) {
  return weir_type_is(scalar, &weir_index_type_def) ||
         (weir_is_integer(scalar) && weir_integer_signedness(scalar) == WEIR_SIGNLESS);
}

bool weir_arith_same_shape(const weir_type *a, const weir_type *b) {
  return weir_with_element_type(a, weir_element_type(b)) == b;
}

static bool holds_index(const weir_type *type) {
  return weir_type_is(weir_element_type(type), &weir_index_type_def);
}
static bool holds_integers(const weir_type *type) {
  return weir_arith_is_integer(weir_element_type(type));
}
static bool holds_fixed_integers(const weir_type *type) {
  return holds_integers(type) && !holds_index(type);
}
static bool holds_floats(const weir_type *type) { return weir_is_float(weir_element_type(type)); }
static bool holds_numbers(const weir_type *type) {
  return holds_fixed_integers(type) || holds_floats(type);
}

static bool has_no_flags(const weir_attr *attr) {
  return weir_attr_def_of(attr)->bit_separator && !weir_attr_int(attr);
}

// ---- Casts

static weir_status check_cast(const weir_op *op, bool is_valid, const char *rule) {
  const weir_type *from = weir_operand_type(op, 0), *to = weir_result_type(op);
  if (is_valid && weir_arith_same_shape(from, to)) return WEIR_OK;
  return weir_op_error(op, "cannot cast %s to %s: %s", weir_type_text(from), weir_type_text(to),
                       is_valid ? "their shapes differ" : rule);
}

static int growth(const weir_op *cast) {
  return (int)weir_element_width(weir_result_type(cast)) -
         (int)weir_element_width(weir_operand_type(cast, 0));
}

static weir_status verify_shapes(const weir_op *op) { return check_cast(op, true, NULL); }
static weir_status verify_widening(const weir_op *op) {
  return check_cast(op, growth(op) > 0, "the result must be wider");
}
static weir_status verify_narrowing(const weir_op *op) {
  return check_cast(op, growth(op) < 0, "the result must be narrower");
}
static weir_status verify_bitcast(const weir_op *op) {
  return check_cast(op, !growth(op), "their widths differ");
}
static weir_status verify_index_cast(const weir_op *op) {
  return check_cast(op, holds_index(weir_operand_type(op, 0)) != holds_index(weir_result_type(op)),
                    "exactly one must be index");
}

// ---- arith.select %condition, %a, %b : vector<4xi1>, vector<4xf32>

static weir_status parse_select(weir_parser *p) {
  weir_operand_names operands = weir_accept_operands(p);
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  const weir_type *condition = weir_integer_type(weir_parser_context(p), 1);
  const weir_type *type = weir_expect_type(p);
  if (weir_accept(p, ",")) {
    condition = type;
    type = weir_expect_type(p);
  }
  weir_parser_add_operands(p, operands, WEIR_TYPES(condition, type, type));
  return weir_parser_status(p);
}

static void print_select(weir_printer *p, const weir_op *op) {
  weir_values operands = weir_op_operands(op);
  weir_print_text(p, " ");
  weir_print_values(p, operands);
  weir_print_attr_dict(p, op, NULL, NULL);
  weir_print_text(p, " : ");
  bool is_scalar = weir_is_bool(weir_operand_type(op, 0));
  weir_print_value_types(p, (weir_values){operands.at + is_scalar, 2 - is_scalar});
}

static weir_status verify_select(const weir_op *op) {
  const weir_type *condition = weir_operand_type(op, 0);
  if (weir_is_bool(condition) || condition == weir_bool_shaped_like(weir_result_type(op)))
    return WEIR_OK;
  return weir_op_error(op, "condition must be i1, alone or in the shape of the result, but got %s",
                       weir_type_text(condition));
}

// ---- Constants

static weir_status verify_constant(const weir_op *op) {
  const weir_attr *value = weir_arith_constant_value(op);
  if (weir_attr_type(value) && !weir_attr_is(value, &weir_type_attr_def) &&
      (holds_integers(weir_result_type(op)) || holds_floats(weir_result_type(op))))
    return WEIR_OK;
  return weir_op_error(op, "value must be signless integers or floats, but got %s",
                       weir_attr_text(value));
}

static void name_constant(const weir_op *op, char *name, size_t size) {
  const weir_type *type = weir_result_type(op);
  int64_t value = weir_attr_int(weir_arith_constant_value(op));
  if (weir_is_bool(type)) snprintf(name, size, "%s", value ? "true" : "false");
  else if (weir_is_integer(type))
    snprintf(name, size, "c%" PRId64 "_i%u", value, weir_bit_width(type));
  else if (weir_arith_is_integer(type)) snprintf(name, size, "c%" PRId64, value);
  else snprintf(name, size, "cst");
}

weir_value *weir_arith_int(weir_builder *b, const weir_type *type, int64_t value) {
  return weir_arith_constant(b, weir_integer_attr(type, value));
}

weir_value *weir_arith_float(weir_builder *b, const weir_type *type, double value) {
  return weir_arith_constant(b, weir_float_attr(type, value));
}

weir_value *weir_arith_index(weir_builder *b, int64_t value) {
  return weir_arith_int(b, weir_index_type(b->context), value);
}

weir_value *weir_arith_materialize(weir_builder *b, const weir_attr *value, const weir_type *type) {
  return weir_attr_type(value) == type ? weir_arith_constant(b, value) : NULL;
}

#include "arith_ops.def"
