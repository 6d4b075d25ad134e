// The custom forms of functions, globals, calls and branches.
#include "hooks.h"

static void accept_enum_attr(weir_parser *p, const char *name, const weir_attr_def *def) {
  int64_t value;
  if (weir_llvm_accept_enum(p, def, &value) && value != 0)
    weir_parser_set_attr(p, name, weir_enum_attr(weir_parser_context(p), def, value));
}

static void print_unless_default(weir_printer *p, const weir_op *op, const char *name) {
  const weir_attr *attr = weir_op_attr(op, name);
  if (weir_attr_int(attr) == 0) return;
  weir_print_text(p, " ");
  weir_print_enum(p, weir_attr_def_of(attr), weir_attr_int(attr));
}

// ---- `linkage cconv @name(arguments) -> type attributes {...} { body }`

weir_status weir_llvm_parse_func(weir_parser *p) {
  accept_enum_attr(p, "linkage", &weir_llvm_linkage_attr_def);
  accept_enum_attr(p, "CConv", &weir_llvm_cconv_attr_def);
  weir_parser_set_attr(p, "sym_name", weir_expect_symbol_name(p));
  weir_expect_signature(p);
  weir_accept_attr_dict(p, "attributes");
  weir_accept_region(p);
  return weir_parser_status(p);
}

static void print_body(weir_printer *p, const weir_op *op) {
  if (!weir_op_body(op)) return;
  weir_print_text(p, " ");
  weir_print_region(p, weir_op_region(op, 0));
}

void weir_llvm_print_func(weir_printer *p, const weir_op *op) {
  print_unless_default(p, op, "linkage");
  print_unless_default(p, op, "CConv");
  weir_print_text(p, " ");
  weir_print_symbol_name(p, weir_symbol_name(op));
  weir_print_signature(p, op);
  weir_print_attr_dict(p, op, "attributes",
                       "sym_name function_type linkage CConv arg_attrs res_attrs");
  print_body(p, op);
}

// ---- `linkage constant @name(value) {...} : type { initializer }`

static const weir_type *expect_global_type(weir_parser *p, const weir_attr *value) {
  if (weir_attr_is(value, &weir_string_attr_def) && !weir_peek(p, ":"))
    return weir_llvm_array_type(weir_integer_type(weir_parser_context(p), 8),
                                weir_attr_string(value).count);
  weir_expect(p, ":");
  return weir_expect_type(p);
}

weir_status weir_llvm_parse_global(weir_parser *p) {
  int64_t linkage = WEIR_LLVM_EXTERNAL;
  weir_llvm_accept_enum(p, &weir_llvm_linkage_attr_def, &linkage);
  weir_parser_set_attr(
      p, "linkage", weir_enum_attr(weir_parser_context(p), &weir_llvm_linkage_attr_def, linkage));
  weir_llvm_accept_flag(p, "constant", "constant");
  weir_parser_set_attr(p, "sym_name", weir_expect_symbol_name(p));
  weir_expect(p, "(");
  const weir_attr *value = weir_peek(p, ")") ? NULL : weir_expect_attr(p, NULL);
  if (value) weir_parser_set_attr(p, "value", value);
  weir_expect(p, ")");
  weir_accept_attr_dict(p, NULL);
  weir_parser_set_attr(p, "global_type", weir_type_attr(expect_global_type(p, value)));
  weir_accept_region(p);
  return weir_parser_status(p);
}

void weir_llvm_print_global(weir_printer *p, const weir_op *op) {
  const weir_attr *value = weir_op_attr(op, "value");
  weir_print_text(p, " ");
  weir_print_enum(p, &weir_llvm_linkage_attr_def, int_attr(op, "linkage"));
  weir_llvm_print_flag(p, op, "constant", "constant");
  weir_print_text(p, " ");
  weir_print_symbol_name(p, weir_symbol_name(op));
  weir_print_text(p, "(");
  if (value) weir_print_attr(p, value);
  weir_print_text(p, ")");
  weir_print_attr_dict(p, op, NULL, "sym_name global_type linkage constant value");
  if (weir_attr_is(value, &weir_string_attr_def)) return;
  weir_print_text(p, " : ");
  weir_print_type(p, weir_attr_type(weir_op_attr(op, "global_type")));
  print_body(p, op);
}

// ---- `cconv @callee(arguments) : type`, or `"intrinsic"(arguments) : type`

weir_status weir_llvm_parse_call(weir_parser *p) {
  if (weir_parser_op_def(p) == &weir_llvm_call_op) {
    accept_enum_attr(p, "CConv", &weir_llvm_cconv_attr_def);
    weir_parser_set_attr(p, "callee", weir_symbol_attr(weir_expect_symbol_name(p)));
  } else {
    weir_string name = weir_expect_string(p);
    weir_parser_set_attr(p, "intrin", weir_string_attr(weir_parser_context(p), name));
  }
  weir_expect(p, "(");
  weir_operand_names arguments = weir_accept_operands(p);
  weir_expect(p, ")");
  weir_llvm_expect_functional_type(p, arguments);
  return weir_parser_status(p);
}

void weir_llvm_print_call(weir_printer *p, const weir_op *op) {
  bool is_direct = weir_op_is(op, &weir_llvm_call_op);
  if (is_direct) print_unless_default(p, op, "CConv");
  weir_print_text(p, " ");
  weir_print_attr(p, weir_op_attr(op, is_direct ? "callee" : "intrin"));
  weir_print_text(p, "(");
  weir_print_values(p, weir_op_operands(op));
  weir_print_text(p, ")");
  weir_llvm_print_attrs_and_type(p, op, is_direct ? "callee CConv" : "intrin", NULL);
}

// ---- Branches, each followed by `refs[merge: ^a, continue: ^b]` where it has any

static void parse_conditional(weir_parser *p) {
  weir_parser_add_operand(p, weir_expect_operand(p), weir_integer_type(weir_parser_context(p), 1));
  if (weir_accept(p, "weights")) {
    weir_expect(p, "(");
    weir_llvm_expect_ints(p, "branch_weights", 32);
    weir_expect(p, ")");
  }
  for (int i = 0; i < 2; i++) {
    weir_expect(p, ",");
    weir_expect_successor(p);
  }
}

static void print_conditional(weir_printer *p, const weir_op *op) {
  weir_print_value(p, weir_op_operand(op, 0));
  weir_ints weights = weir_attr_ints(weir_op_attr(op, "branch_weights"));
  if (weights.count) {
    weir_print_text(p, " weights(");
    weir_llvm_print_ints(p, weights);
    weir_print_text(p, ")");
  }
  for (size_t i = 0; i < 2; i++) {
    weir_print_text(p, ", ");
    weir_print_successor(p, op, i);
  }
}

static int64_t expect_case(weir_parser *p, unsigned width) {
  int64_t value = weir_expect_int(p);
  if (weir_sign_extend((uint64_t)value, width) != value &&
      weir_zero_extend((uint64_t)value, width) != (uint64_t)value)
    weir_parser_error(p, "case %lld does not fit in %u bits", (long long)value, width);
  weir_expect(p, ":");
  weir_expect_successor(p);
  return value;
}

static void parse_switch(weir_parser *p) {
  weir_operand_name value = weir_expect_operand(p);
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p);
  weir_parser_add_operand(p, value, type);
  weir_expect(p, ",");
  weir_expect_successor(p);

  weir_int_vector cases = {0};
  weir_expect(p, "[");
  if (!weir_peek(p, "]")) {
    do weir_push(weir_parser_arena(p), &cases, expect_case(p, weir_bit_width(type)));
    while (weir_accept(p, ","));
  }
  weir_expect(p, "]");
  const weir_attr *values = weir_llvm_case_values_attr(type, WEIR_AS(weir_ints, cases));
  if (values) weir_parser_set_attr(p, "case_values", values);
}

static void print_switch(weir_printer *p, const weir_op *op) {
  weir_print_value(p, weir_op_operand(op, 0));
  weir_print_text(p, " : ");
  weir_print_type(p, operand_type(op, 0));
  weir_print_text(p, ", ");
  weir_print_successor(p, op, 0);
  weir_print_text(p, " [");
  for (size_t i = 1; i < weir_op_successor_count(op); i++) {
    if (i > 1) weir_print_text(p, ",");
    weir_print_newline(p);
    weir_print_text(p, "  ");
    weir_print_int(p, weir_llvm_switch_case(op, i - 1));
    weir_print_text(p, ": ");
    weir_print_successor(p, op, i);
  }
  weir_print_newline(p);
  weir_print_text(p, "]");
}

weir_status weir_llvm_parse_branch(weir_parser *p) {
  const weir_op_def *def = weir_parser_op_def(p);
  if (def == &weir_llvm_cond_br_op) parse_conditional(p);
  else if (def == &weir_llvm_switch_op) parse_switch(p);
  else weir_expect_successor(p);
  weir_accept_references(p);
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_llvm_print_branch(weir_printer *p, const weir_op *op) {
  const char *spelled = "";
  weir_print_text(p, " ");
  if (weir_op_is(op, &weir_llvm_cond_br_op)) {
    print_conditional(p, op);
    spelled = "branch_weights";
  } else if (weir_op_is(op, &weir_llvm_switch_op)) {
    print_switch(p, op);
    spelled = "case_values";
  } else {
    weir_print_successor(p, op, 0);
  }
  weir_print_references(p, op);
  weir_print_attr_dict(p, op, NULL, spelled);
}
