// The custom syntax of the structured ops.
#include "hooks.h"
#include <weir/containers.h>
#include <weir/syntax.h>

// ---- Parts

/// `(i32, f32)` or `i32`
static weir_types expect_type_list(weir_parser *p, bool has_parentheses) {
  weir_types types = has_parentheses && weir_peek(p, ")") ? WEIR_NO_TYPES : weir_expect_types(p);
  if (has_parentheses) weir_expect(p, ")");
  return types;
}

static weir_types accept_results(weir_parser *p) {
  weir_types types =
      weir_accept(p, "->") ? expect_type_list(p, weir_accept(p, "(")) : WEIR_NO_TYPES;
  for (size_t i = 0; i < types.count; i++) weir_parser_add_result(p, types.at[i]);
  return types;
}

static void print_results(weir_printer *p, const weir_op *op, bool has_parentheses) {
  if (!weir_op_results(op).count) return;
  weir_print_text(p, has_parentheses ? " -> (" : " -> ");
  weir_print_value_types(p, weir_op_results(op));
  if (has_parentheses) weir_print_text(p, ")");
}

typedef struct assignments {
  WEIR_VECTOR(weir_operand_name) args, values;
} assignments;

/// `(%arg = %value, ...)`
static assignments expect_assignments(weir_parser *p) {
  assignments all = {0};
  weir_expect(p, "(");
  for (bool more = !weir_peek(p, ")"); more; more = weir_accept(p, ",")) {
    weir_push(weir_parser_arena(p), &all.args, weir_expect_operand(p));
    weir_expect(p, "=");
    weir_push(weir_parser_arena(p), &all.values, weir_expect_operand(p));
  }
  weir_expect(p, ")");
  return all;
}

static void add_assignments(weir_parser *p, const assignments *all, weir_types types) {
  weir_parser_add_operands(p, WEIR_AS(weir_operand_names, all->values), types);
  for (size_t i = 0; i < types.count && i < all->args.count; i++)
    weir_parser_add_region_arg(p, all->args.at[i], types.at[i]);
}

static void print_assignments(weir_printer *p, const char *opener, weir_values args,
                              weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    weir_print_text(p, i ? ", " : opener);
    weir_print_region_arg(p, args.at[i]);
    weir_print_text(p, " = ");
    weir_print_value(p, values.at[i]);
  }
  if (values.count) weir_print_text(p, ")");
}

static void print_value_after(weir_printer *p, const char *text, const weir_value *value) {
  weir_print_text(p, text);
  weir_print_value(p, value);
}

static void print_body_after(weir_printer *p, const char *text, const weir_op *op, size_t index) {
  weir_print_text(p, text);
  weir_print_region_ending_in(p, weir_op_region(op, index), &weir_scf_yield_op);
}

// ---- scf.if %condition -> (i32) { ... } else { ... }

weir_status weir_scf_parse_if(weir_parser *p) {
  weir_parser_add_operand(p, weir_expect_operand(p), weir_integer_type(weir_parser_context(p), 1));
  accept_results(p);
  weir_expect_region_ending_in(p, &weir_scf_yield_op);
  if (weir_accept(p, "else")) weir_expect_region_ending_in(p, &weir_scf_yield_op);
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_scf_print_if(weir_printer *p, const weir_op *op) {
  print_value_after(p, " ", weir_scf_if_condition(op));
  print_results(p, op, true);
  print_body_after(p, " ", op, 0);
  if (weir_region_entry(weir_op_region(op, 1))) print_body_after(p, " else ", op, 1);
  weir_print_attr_dict(p, op, NULL, NULL);
}

// ---- scf.index_switch %index -> i32 case 2 { ... } default { ... }

weir_status weir_scf_parse_index_switch(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  weir_parser_add_operand(p, weir_expect_operand(p), weir_index_type(ctx));
  weir_accept_attr_dict(p, NULL);
  accept_results(p);
  weir_int_vector cases = {0};
  while (weir_accept(p, "case")) {
    weir_push(weir_parser_arena(p), &cases, weir_expect_int(p));
    weir_expect_region_ending_in(p, &weir_scf_yield_op);
  }
  weir_expect(p, "default");
  weir_expect_region_ending_in(p, &weir_scf_yield_op);
  weir_parser_move_region_first(p);
  weir_parser_set_attr(p, "cases",
                       weir_int_array_attr(weir_integer_type(ctx, 64), WEIR_AS(weir_ints, cases)));
  return weir_parser_status(p);
}

void weir_scf_print_index_switch(weir_printer *p, const weir_op *op) {
  print_value_after(p, " ", weir_scf_index_switch_arg(op));
  weir_print_attr_dict(p, op, NULL, "cases");
  print_results(p, op, false);
  weir_ints cases = weir_scf_index_switch_cases(op);
  for (size_t i = 0; i < cases.count; i++) {
    weir_print_newline(p);
    weir_print_text(p, "case ");
    weir_print_int(p, cases.at[i]);
    weir_print_text(p, " ");
    weir_print_region(p, weir_op_region(op, i + 1));
  }
  weir_print_newline(p);
  print_body_after(p, "default ", op, 0);
}

// ---- scf.for unsigned %i = %lower to %upper step %step iter_args(%a = %b) -> (f32) : i32 { ... }

weir_status weir_scf_parse_for(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  if (weir_accept(p, "unsigned")) weir_parser_set_attr(p, "unsignedCmp", weir_unit_attr(ctx));
  static const char *const words[] = {"=", "to", "step"};
  weir_operand_name counter = weir_expect_operand(p), bounds[WEIR_COUNT_OF(words)];
  for (size_t i = 0; i < WEIR_COUNT_OF(words); i++) {
    weir_expect(p, words[i]);
    bounds[i] = weir_expect_operand(p);
  }
  assignments carried = weir_accept(p, "iter_args") ? expect_assignments(p) : (assignments){0};
  weir_types results = accept_results(p);
  const weir_type *type = weir_accept(p, ":") ? weir_expect_type(p) : weir_index_type(ctx);
  for (size_t i = 0; i < WEIR_COUNT_OF(words); i++) weir_parser_add_operand(p, bounds[i], type);
  weir_parser_add_region_arg(p, counter, type);
  add_assignments(p, &carried, results);
  weir_expect_region_ending_in(p, &weir_scf_yield_op);
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_scf_print_for(weir_printer *p, const weir_op *op) {
  weir_values args = weir_block_args(weir_op_body(op));
  weir_print_text(p, weir_scf_for_unsigned_cmp(op) ? " unsigned " : " ");
  weir_print_region_arg(p, args.at[0]);
  print_value_after(p, " = ", weir_scf_for_lower_bound(op));
  print_value_after(p, " to ", weir_scf_for_upper_bound(op));
  print_value_after(p, " step ", weir_scf_for_step(op));
  print_assignments(p, " iter_args(", weir_scf_without_first(args), weir_scf_for_init_args(op));
  print_results(p, op, true);
  if (weir_is_integer(weir_operand_type(op, 0))) {
    weir_print_text(p, " : ");
    weir_print_type(p, weir_operand_type(op, 0));
  }
  print_body_after(p, " ", op, 0);
  weir_print_attr_dict(p, op, NULL, "unsignedCmp");
}

// ---- scf.while (%a = %b) : (i32) -> f32 { ... } do { ... }

weir_status weir_scf_parse_while(weir_parser *p) {
  assignments carried = weir_peek(p, "(") ? expect_assignments(p) : (assignments){0};
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p);
  if (!weir_type_is(type, &weir_function_type_def))
    return weir_parser_error(p, "expected a function type ahead of this");
  add_assignments(p, &carried, weir_function_inputs(type));
  weir_types results = weir_function_results(type);
  for (size_t i = 0; i < results.count; i++) weir_parser_add_result(p, results.at[i]);
  weir_accept_region(p);
  weir_expect(p, "do");
  weir_accept_region(p);
  weir_accept_attr_dict(p, "attributes");
  return weir_parser_status(p);
}

void weir_scf_print_while(weir_printer *p, const weir_op *op) {
  print_assignments(p, " (", weir_block_args(weir_op_body(op)), weir_op_operands(op));
  weir_print_text(p, " : ");
  weir_print_functional_type(p, op);
  print_body_after(p, " ", op, 0);
  weir_print_text(p, " do ");
  weir_print_region(p, weir_op_region(op, 1));
  weir_print_attr_dict(p, op, "attributes", NULL);
}

// ---- scf.execute_region -> i32 no_inline { ... }

weir_status weir_scf_parse_execute_region(weir_parser *p) {
  accept_results(p);
  if (weir_accept(p, "no_inline"))
    weir_parser_set_attr(p, "no_inline", weir_unit_attr(weir_parser_context(p)));
  weir_accept_region(p);
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_scf_print_execute_region(weir_printer *p, const weir_op *op) {
  print_results(p, op, weir_op_results(op).count > 1);
  weir_print_text(p, weir_scf_execute_region_no_inline(op) ? " no_inline " : " ");
  weir_print_region(p, weir_op_region(op, 0));
  weir_print_attr_dict(p, op, NULL, "no_inline");
}
