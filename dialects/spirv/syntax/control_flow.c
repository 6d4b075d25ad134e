// The syntax of branches, and of MLIR's region forms.
#include <stdio.h>
#include <weir/dialect/spirv_ops.h>

#include "parts.h"
#include "signature.h"

static weir_status finish_branch(weir_parser *p) {
  weir_accept_references(p);
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

static void print_branch_end(weir_printer *p, const weir_op *op) {
  weir_print_references(p, op);
  weir_print_attr_dict(p, op, NULL, "branch_weights literals");
}

// ---- spirv.Branch ^target

weir_status weir_spirv_parse_branch(weir_parser *p) {
  weir_expect_successor(p);
  return finish_branch(p);
}

void weir_spirv_print_branch(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_successor(p, op, 0);
  print_branch_end(p, op);
}

// ---- spirv.BranchConditional %condition [5, 1], ^true, ^false

weir_status weir_spirv_parse_branch_conditional(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  weir_parser_add_operand(p, weir_expect_operand(p), weir_integer_type(ctx, 1));
  if (weir_accept(p, "[")) {
    int64_t if_true = weir_spirv_expect_word(p);
    weir_expect(p, ",");
    int64_t if_false = weir_spirv_expect_word(p);
    weir_expect(p, "]");
    weir_parser_set_attr(p, "branch_weights",
                         weir_spirv_words_attr(ctx, WEIR_INTS(if_true, if_false)));
  }
  for (size_t i = 0; i < 2; i++) {
    weir_expect(p, ",");
    weir_expect_successor(p);
  }
  return finish_branch(p);
}

void weir_spirv_print_branch_conditional(weir_printer *p, const weir_op *op) {
  weir_attrs weights = weir_attr_elements(weir_spirv_branch_conditional_branch_weights(op));
  weir_print_text(p, " ");
  weir_print_values(p, weir_op_operands(op));
  for (size_t i = 0; i < weights.count; i++) {
    weir_print_text(p, i ? ", " : " [");
    weir_print_int(p, weir_attr_int(weights.at[i]));
  }
  if (weights.count) weir_print_text(p, "]");
  for (size_t i = 0; i < 2; i++) {
    weir_print_text(p, ", ");
    weir_print_successor(p, op, i);
  }
  print_branch_end(p, op);
}

// ---- spirv.Switch %selector : i32, [default: ^a, 1: ^b]

static int64_t expect_case_literal(weir_parser *p, const weir_type *type) {
  int64_t literal = weir_expect_int(p);
  weir_spirv_check_fit(p, literal, type);
  return literal;
}

weir_status weir_spirv_parse_switch(weir_parser *p) {
  weir_operand_name selector = weir_expect_operand(p);
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p);
  if (!weir_is_integer(type) || weir_bit_width(type) > 64)
    return weir_parser_error(p, "a selector is an integer, not %s", weir_type_text(type));
  weir_parser_add_operand(p, selector, type);
  weir_expect(p, ",");
  weir_expect(p, "[");
  weir_expect(p, "default");
  weir_int_vector literals = {0};
  for (;;) {
    weir_expect(p, ":");
    weir_expect_successor(p);
    if (!weir_accept(p, ",")) break;
    weir_push(weir_parser_arena(p), &literals, expect_case_literal(p, type));
  }
  weir_expect(p, "]");
  if (literals.count)
    weir_parser_set_attr(
        p, "literals",
        weir_bits_attr(weir_vector_type(type, literals.count), WEIR_AS(weir_ints, literals)));
  return finish_branch(p);
}

void weir_spirv_print_switch(weir_printer *p, const weir_op *op) {
  const weir_type *type = weir_spirv_input_type(op, 0);
  weir_print_text(p, " ");
  weir_print_values(p, weir_op_operands(op));
  weir_print_text(p, " : ");
  weir_print_type(p, type);
  weir_print_text(p, ", [");
  for (size_t i = 0; i < weir_op_successor_count(op); i++) {
    char label[32] = "  default: ";
    if (i) {
      uint64_t bits = (uint64_t)weir_attr_int_at(weir_spirv_switch_literals(op), i - 1);
      (void)snprintf(label, sizeof label,
                     "  %llu: ", (unsigned long long)weir_zero_extend(bits, weir_bit_width(type)));
      weir_print_text(p, ",");
    }
    weir_print_newline(p);
    weir_print_text(p, label);
    weir_print_successor(p, op, i);
  }
  if (weir_op_successor_count(op) > 1) weir_print_newline(p);
  weir_print_text(p, "]");
  print_branch_end(p, op);
}

// ---- spirv.mlir.selection control(Flatten) -> i32 { ... }, and likewise spirv.mlir.loop

weir_status weir_spirv_parse_construct(weir_parser *p) {
  const weir_field *control = &weir_parser_op_def(p)->attrs.at[0];
  if (weir_accept(p, "control")) {
    weir_expect(p, "(");
    weir_spirv_expect_enum_attr(p, control->name, control->constraint->attr);
    weir_expect(p, ")");
  } else {
    weir_parser_set_attr(p, control->name,
                         weir_enum_attr(weir_parser_context(p), control->constraint->attr, 0));
  }
  weir_types results = weir_accept(p, "->") ? weir_expect_types(p) : WEIR_NO_TYPES;
  for (size_t i = 0; i < results.count; i++) weir_parser_add_result(p, results.at[i]);
  weir_accept_attr_dict(p, "attributes");
  if (!weir_accept_region(p)) weir_expect(p, "{");
  return weir_parser_status(p);
}

void weir_spirv_print_construct(weir_printer *p, const weir_op *op) {
  const weir_attr *control = weir_op_attr_field(op, 0);
  if (weir_attr_int(control)) {
    weir_print_text(p, " control(");
    weir_print_enum(p, weir_attr_def_of(control), weir_attr_int(control));
    weir_print_text(p, ")");
  }
  if (weir_op_results(op).count) {
    weir_print_text(p, " -> ");
    weir_print_value_types(p, weir_op_results(op));
  }
  weir_print_attr_dict(p, op, "attributes", "selection_control loop_control");
  weir_print_text(p, " ");
  weir_print_region(p, weir_op_region(op, 0));
}

// ---- spirv.SpecConstantOperation wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32

weir_status weir_spirv_parse_spec_constant_operation(weir_parser *p) {
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, "wraps");
  weir_expect_wrapped_op(p, &weir_spirv_yield_op);
  return weir_parser_status(p);
}

void weir_spirv_print_spec_constant_operation(weir_printer *p, const weir_op *op) {
  const weir_op *wrapped = weir_block_first_op(weir_op_body(op));
  weir_print_attr_dict(p, op, NULL, "");
  weir_print_text(p, " wraps ");
  weir_print_string(p, weir_str(weir_op_name(wrapped)));
  weir_print_text(p, "(");
  weir_print_values(p, weir_op_operands(wrapped));
  weir_print_text(p, ")");
  weir_print_attr_dict(p, wrapped, NULL, "");
  weir_print_text(p, " : ");
  weir_print_functional_type(p, wrapped);
}
