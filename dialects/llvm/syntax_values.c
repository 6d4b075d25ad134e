// The custom forms of the ops that compute values.
#include "hooks.h"

// ---- Arithmetic and casts: `flag %a, %b overflow<nsw> {attributes} : type`

static const struct {
  const char *keyword, *name;
} leading_flags[] = {{"exact", "isExact"}, {"disjoint", "isDisjoint"}, {"nneg", "nonNeg"}};

/// These ops have one attribute at most.
static bool takes_attr(const weir_op_def *def, const char *name) {
  return def->attrs.count && strcmp(def->attrs.at[0].name, name) == 0;
}

static const weir_type *parse_flags_and_operands(weir_parser *p) {
  const weir_op_def *def = weir_parser_op_def(p);
  for (size_t i = 0; i < WEIR_COUNT_OF(leading_flags); i++)
    if (takes_attr(def, leading_flags[i].name))
      weir_llvm_accept_flag(p, leading_flags[i].keyword, leading_flags[i].name);
  weir_operand_names operands = weir_accept_operands(p);
  if (takes_attr(def, "overflowFlags") && weir_accept(p, "overflow")) {
    weir_expect(p, "<");
    int64_t flags = weir_expect_enum(p, &weir_llvm_overflow_attr_def);
    if (flags) weir_llvm_set_int(p, "overflowFlags", 32, flags);
    weir_expect(p, ">");
  }
  const weir_type *type = weir_llvm_expect_attrs_and_type(p);
  for (size_t i = 0; i < operands.count; i++) weir_parser_add_operand(p, operands.at[i], type);
  return type;
}

weir_status weir_llvm_parse_arithmetic(weir_parser *p) {
  weir_parser_add_result(p, parse_flags_and_operands(p));
  return weir_parser_status(p);
}

void weir_llvm_print_arithmetic(weir_printer *p, const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  bool spelled = takes_attr(def, "overflowFlags");
  int64_t overflow = spelled ? int_attr(op, "overflowFlags") : 0;
  for (size_t i = 0; i < WEIR_COUNT_OF(leading_flags); i++) {
    if (!takes_attr(def, leading_flags[i].name)) continue;
    weir_llvm_print_flag(p, op, leading_flags[i].keyword, leading_flags[i].name);
    spelled = true;
  }
  weir_print_text(p, " ");
  weir_print_values(p, weir_op_operands(op));
  if (overflow) {
    weir_print_text(p, " overflow<");
    weir_print_enum(p, &weir_llvm_overflow_attr_def, overflow);
    weir_print_text(p, ">");
  }
  weir_llvm_print_attrs_and_type(p, op, spelled ? def->attrs.at[0].name : "", operand_type(op, 0));
}

weir_status weir_llvm_parse_cast(weir_parser *p) {
  parse_flags_and_operands(p);
  weir_expect(p, "to");
  weir_parser_add_result(p, weir_expect_type(p));
  return weir_parser_status(p);
}

void weir_llvm_print_cast(weir_printer *p, const weir_op *op) {
  weir_llvm_print_arithmetic(p, op);
  weir_print_text(p, " to ");
  weir_print_type(p, result_type(op));
}

// ---- `"slt" %a, %b : type`

static const weir_attr_def *predicates_of(const weir_op_def *def) {
  return def == &weir_llvm_icmp_op ? &weir_llvm_predicate_attr_def
                                   : &weir_llvm_float_predicate_attr_def;
}

weir_status weir_llvm_parse_comparison(weir_parser *p) {
  weir_llvm_set_int(p, "predicate", 64, weir_expect_enum(p, predicates_of(weir_parser_op_def(p))));
  weir_parser_add_result(p, weir_bool_shaped_like(parse_flags_and_operands(p)));
  return weir_parser_status(p);
}

void weir_llvm_print_comparison(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " \"");
  weir_print_enum(p, predicates_of(weir_op_def_of(op)), int_attr(op, "predicate"));
  weir_print_text(p, "\" ");
  weir_print_values(p, weir_op_operands(op));
  weir_llvm_print_attrs_and_type(p, op, "predicate", operand_type(op, 0));
}

// ---- `(value) : type`

weir_status weir_llvm_parse_constant(weir_parser *p) {
  weir_expect(p, "(");
  weir_parser_set_attr(p, "value", weir_expect_attr(p, NULL));
  weir_expect(p, ")");
  weir_parser_add_result(p, weir_llvm_expect_attrs_and_type(p));
  return weir_parser_status(p);
}

void weir_llvm_print_constant(weir_printer *p, const weir_op *op) {
  weir_print_text(p, "(");
  weir_print_attr(p, weir_op_attr(op, "value"));
  weir_print_text(p, ")");
  weir_llvm_print_attrs_and_type(p, op, "value", result_type(op));
}

// ---- `%a, %b [0, 1] : type`

weir_status weir_llvm_parse_shufflevector(weir_parser *p) {
  weir_operand_names operands = weir_accept_operands(p);
  weir_llvm_expect_ints(p, "mask", 32);
  const weir_type *type = weir_llvm_expect_attrs_and_type(p);
  weir_parser_add_operands(p, operands, WEIR_TYPES(type, type));
  return weir_parser_status(p);
}

void weir_llvm_print_shufflevector(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_values(p, weir_op_operands(op));
  weir_print_text(p, " ");
  weir_llvm_print_ints(p, weir_llvm_shufflevector_mask(op));
  weir_llvm_print_attrs_and_type(p, op, "mask", operand_type(op, 0));
}

// ---- `%value, %container[0, 1] : type`, with no value in extractvalue

weir_status weir_llvm_parse_member_access(weir_parser *p) {
  bool inserts = weir_parser_op_def(p) == &weir_llvm_insertvalue_op;
  weir_operand_name value = {0};
  if (inserts) {
    value = weir_expect_operand(p);
    weir_expect(p, ",");
  }
  weir_operand_name container = weir_expect_operand(p);
  weir_ints position = weir_llvm_expect_ints(p, "position", 64);
  const weir_type *type = weir_llvm_expect_attrs_and_type(p);
  const weir_type *member = weir_llvm_type_at(type, position);
  if (!member) return weir_parser_error(p, "%s has no member there", weir_type_text(type));
  weir_parser_add_operand(p, container, type);
  if (inserts) weir_parser_add_operand(p, value, member);
  weir_parser_add_result(p, inserts ? type : member);
  return weir_parser_status(p);
}

void weir_llvm_print_member_access(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  if (weir_op_is(op, &weir_llvm_insertvalue_op)) {
    weir_print_value(p, weir_op_operand(op, 1));
    weir_print_text(p, ", ");
  }
  weir_print_value(p, weir_op_operand(op, 0));
  weir_llvm_print_ints(p, weir_attr_ints(weir_op_attr(op, "position")));
  weir_llvm_print_attrs_and_type(p, op, "position", operand_type(op, 0));
}
