// func.func, func.call and func.return, in MLIR's syntax.
#include <weir/define.h>
#include <weir/dialect/func.h>
#include <weir/internal/ir.h>
#include <weir/syntax.h>

static weir_status parse_func(weir_parser *p) {
  static const char *const visibilities[] = {"public", "private", "nested"};
  for (size_t i = 0; i < WEIR_COUNT_OF(visibilities); i++) {
    if (!weir_accept(p, visibilities[i])) continue;
    weir_parser_set_attr(p, "sym_visibility",
                         weir_string_attr(weir_parser_context(p), weir_str(visibilities[i])));
    break;
  }
  weir_parser_set_attr(p, "sym_name", weir_expect_symbol_name(p));
  weir_expect_signature(p);
  weir_accept_attr_dict(p, "attributes");
  weir_accept_region(p);
  return weir_parser_status(p);
}

static void print_func(weir_printer *p, const weir_op *op) {
  const weir_attr *visibility = weir_op_attr(op, "sym_visibility");
  weir_print_text(p, " ");
  if (visibility) {
    weir_print_keyword_or_string(p, weir_attr_string(visibility));
    weir_print_text(p, " ");
  }
  weir_print_symbol_name(p, weir_symbol_name(op));
  weir_print_signature(p, op);
  weir_print_attr_dict(p, op, "attributes",
                       "sym_name sym_visibility function_type arg_attrs res_attrs");
  if (!weir_op_body(op)) return;
  weir_print_text(p, " ");
  weir_print_region(p, weir_op_region(op, 0));
}

static const weir_type *signature_of(const weir_op *function) {
  return weir_attr_type(weir_op_attr(function, "function_type"));
}

static weir_status verify_call(const weir_op *op) {
  const weir_attr *name = weir_op_attr(op, "callee");
  // An unknown op around the call may be a symbol table.
  if (weir_op_ancestor(op, WEIR_UNREGISTERED)) return WEIR_OK;
  const weir_op *callee = weir_symbol_lookup(op, name);
  if (!weir_op_is(callee, &weir_func_func_op))
    return weir_op_error(op, "calls %s, which is not a func.func", weir_attr_text(name));
  const weir_type *type = signature_of(callee);
  if (weir_values_have_types(weir_op_operands(op), weir_function_inputs(type)) &&
      weir_values_have_types(weir_op_results(op), weir_function_results(type)))
    return WEIR_OK;
  return weir_op_error(op, "does not match the callee's type %s", weir_type_text(type));
}

static weir_status verify_return(const weir_op *op) {
  const weir_op *function = weir_op_parent(op);
  if (!weir_op_is(function, &weir_func_func_op))
    return weir_op_error(op, "must be directly in a func.func");
  const weir_type *type = signature_of(function);
  if (weir_values_have_types(weir_op_operands(op), weir_function_results(type))) return WEIR_OK;
  return weir_op_error(op, "does not match the function's type %s", weir_type_text(type));
}

#define CALLABLE_ATTRS                                                                             \
  {"arg_attrs", &weir_any_array_attr, WEIR_OPTIONAL},                                              \
      {"res_attrs", &weir_any_array_attr, WEIR_OPTIONAL}, {                                        \
    "no_inline", &weir_flag_attr, WEIR_OPTIONAL                                                    \
  }

const weir_op_def weir_func_func_op = {
    .name = "func.func",
    .summary = "A function, or without a body its declaration.",
    .traits = WEIR_FUNCTION | WEIR_SYMBOL | WEIR_ISOLATED,
    .attrs = WEIR_FIELDS({"sym_name", &weir_any_string_attr},
                         {"function_type", &weir_function_type_attr},
                         {"sym_visibility", &weir_any_string_attr, WEIR_OPTIONAL}, CALLABLE_ATTRS),
    .regions = WEIR_FIELDS({"body"}),
    .parse = parse_func,
    .print = print_func,
};
const weir_op_def weir_func_call_op = {
    .name = "func.call",
    .summary = "Calls a function by name.",
    .aliases = WEIR_NAMES("call"),
    .traits = WEIR_CALL,
    .operands = WEIR_FIELDS({"arguments", .arity = WEIR_VARIADIC}),
    .attrs = WEIR_FIELDS({"callee", &weir_any_symbol_attr}, CALLABLE_ATTRS),
    .results = WEIR_FIELDS({"values", .arity = WEIR_VARIADIC}),
    .format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)",
    .verify_in_place = verify_call,
};
const weir_op_def weir_func_return_op = {
    .name = "func.return",
    .summary = "Ends a function.",
    .aliases = WEIR_NAMES("return"),
    .traits = WEIR_TERMINATOR | WEIR_RETURN,
    .operands = WEIR_FIELDS({"values", .arity = WEIR_VARIADIC}),
    .format = "attr-dict ($values^ `:` type($values))?",
    .verify_in_place = verify_return,
};

const weir_dialect_def weir_func_dialect = {
    .name = "func",
    .summary = "Functions of any types.",
    .ops = WEIR_OPS(&weir_func_func_op, &weir_func_call_op, &weir_func_return_op),
};
