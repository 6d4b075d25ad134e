// Pieces of syntax that several ops share.
#include "hooks.h"

bool weir_llvm_accept_enum(weir_parser *p, const weir_attr_def *def, int64_t *value) {
  for (size_t i = 0; i < def->cases.count; i++) {
    if (!weir_accept(p, def->cases.at[i].name)) continue;
    *value = def->cases.at[i].value;
    return true;
  }
  return false;
}

void weir_llvm_accept_flag(weir_parser *p, const char *keyword, const char *name) {
  if (weir_accept(p, keyword))
    weir_parser_set_attr(p, name, weir_unit_attr(weir_parser_context(p)));
}

void weir_llvm_print_flag(weir_printer *p, const weir_op *op, const char *keyword,
                          const char *name) {
  if (!weir_op_attr(op, name)) return;
  weir_print_text(p, " ");
  weir_print_text(p, keyword);
}

void weir_llvm_set_int(weir_parser *p, const char *name, unsigned width, int64_t value) {
  const weir_type *type = weir_integer_type(weir_parser_context(p), width);
  weir_parser_set_attr(p, name, weir_integer_attr(type, value));
}

weir_ints weir_llvm_expect_ints(weir_parser *p, const char *name, unsigned width) {
  weir_int_vector values = {0};
  weir_expect(p, "[");
  do {
    int64_t value = weir_expect_int(p);
    if (weir_sign_extend((uint64_t)value, width) != value)
      weir_parser_error(p, "%lld does not fit in %u bits", (long long)value, width);
    weir_push(weir_parser_arena(p), &values, value);
  } while (weir_accept(p, ","));
  weir_expect(p, "]");
  const weir_type *element = weir_integer_type(weir_parser_context(p), width);
  weir_parser_set_attr(p, name, weir_int_array_attr(element, WEIR_AS(weir_ints, values)));
  return WEIR_AS(weir_ints, values);
}

void weir_llvm_print_ints(weir_printer *p, weir_ints values) {
  weir_print_text(p, "[");
  for (size_t i = 0; i < values.count; i++) {
    if (i) weir_print_text(p, ", ");
    weir_print_int(p, values.at[i]);
  }
  weir_print_text(p, "]");
}

const weir_type *weir_llvm_expect_attrs_and_type(weir_parser *p) {
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  return weir_expect_type(p);
}

void weir_llvm_print_attrs_and_type(weir_printer *p, const weir_op *op, const char *omit,
                                    const weir_type *type) {
  weir_print_attr_dict(p, op, NULL, omit);
  weir_print_text(p, " : ");
  if (type) weir_print_type(p, type);
  else weir_print_functional_type(p, op);
}

void weir_llvm_expect_functional_type(weir_parser *p, weir_operand_names operands) {
  const weir_type *type = weir_llvm_expect_attrs_and_type(p);
  if (!weir_type_is(type, &weir_function_type_def)) {
    weir_parser_error(p, "expected a function type");
    return;
  }
  weir_parser_add_operands(p, operands, weir_function_inputs(type));
  weir_types results = weir_function_results(type);
  for (size_t i = 0; i < results.count; i++) weir_parser_add_result(p, results.at[i]);
}
