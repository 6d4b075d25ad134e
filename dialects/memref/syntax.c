// Mixed lists, and the custom syntax of globals and views.
#include "hooks.h"
#include <weir/containers.h>

// ---- [%i, 2]

weir_operand_names weir_expect_mixed_list(weir_parser *p, const char *attr) {
  WEIR_VECTOR(weir_operand_name) names = {0};
  weir_int_vector constants = {0};
  weir_expect(p, "[");
  for (bool more = !weir_peek(p, "]"); more; more = weir_accept(p, ",")) {
    bool is_value = weir_peek(p, "%");
    if (is_value) weir_push(weir_parser_arena(p), &names, weir_expect_operand(p));
    weir_push(weir_parser_arena(p), &constants, is_value ? WEIR_DYNAMIC : weir_expect_int(p));
  }
  weir_expect(p, "]");
  const weir_type *i64 = weir_integer_type(weir_parser_context(p), 64);
  weir_parser_set_attr(p, attr, weir_int_array_attr(i64, WEIR_AS(weir_ints, constants)));
  return WEIR_AS(weir_operand_names, names);
}

void weir_print_mixed_list(weir_printer *p, weir_ints constants, weir_values values) {
  weir_print_text(p, "[");
  for (size_t i = 0, next = 0; i < constants.count; i++) {
    if (i) weir_print_text(p, ", ");
    if (constants.at[i] == WEIR_DYNAMIC) weir_print_value(p, values.at[next++]);
    else weir_print_int(p, constants.at[i]);
  }
  weir_print_text(p, "]");
}

weir_status weir_check_mixed_list(const weir_op *op, weir_ints constants, weir_values values) {
  size_t dynamic = 0;
  for (size_t i = 0; i < constants.count; i++) dynamic += constants.at[i] == WEIR_DYNAMIC;
  if (dynamic == values.count) return WEIR_OK;
  return weir_op_error(op, "has %zu operands for a list with %zu dynamic entries", values.count,
                       dynamic);
}

// ---- Views

/// `{attrs} : source type WORD result type`, after the source and some lists.
static weir_status finish_view(weir_parser *p, weir_operand_name source,
                               const weir_operand_names *lists, size_t count, const char *word) {
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  weir_parser_add_operand(p, source, weir_expect_type(p));
  weir_expect(p, word);
  weir_parser_add_result(p, weir_expect_type(p));
  for (const weir_operand_names *list = lists; list < lists + count; list++)
    for (size_t i = 0; i < list->count; i++)
      weir_parser_add_operand(p, list->at[i], weir_index_type(weir_parser_context(p)));
  return weir_parser_status(p);
}

static void print_view_end(weir_printer *p, const weir_op *op, const char *shown,
                           const char *word) {
  weir_print_attr_dict(p, op, NULL, shown);
  weir_print_text(p, " : ");
  weir_print_type(p, weir_operand_type(op, 0));
  weir_print_text(p, word);
  weir_print_type(p, weir_result_type(op));
}

// memref.subview %m[0, %i] [2, 4] [1, 1]
// memref.reinterpret_cast %m to offset: [0], sizes: [2, 4], strides: [4, 1]

weir_status weir_memref_parse_window(weir_parser *p) {
  static const char *const labels[] = {"offset", "sizes", "strides"};
  const weir_op_def *def = weir_parser_op_def(p);
  weir_operand_name source = weir_expect_operand(p);
  weir_operand_names lists[3];
  int64_t segments[4] = {1};
  for (size_t i = 0; i < 3; i++) {
    if (def != &weir_memref_subview_op) {
      weir_expect(p, i ? "," : "to");
      weir_expect(p, labels[i]);
      weir_expect(p, ":");
    }
    lists[i] = weir_expect_mixed_list(p, def->attrs.at[i].name);
    segments[i + 1] = (int64_t)lists[i].count;
  }
  const weir_type *i32 = weir_integer_type(weir_parser_context(p), 32);
  weir_parser_set_attr(p, "operandSegmentSizes",
                       weir_int_array_attr(i32, (weir_ints){segments, 4}));
  return finish_view(p, source, lists, 3, "to");
}

void weir_memref_print_window(weir_printer *p, const weir_op *op) {
  static const char *const labels[] = {" to offset: ", ", sizes: ", ", strides: "};
  weir_print_text(p, " ");
  weir_print_value(p, weir_op_operand(op, 0));
  for (size_t i = 0; i < 3; i++) {
    weir_print_text(p, !weir_op_is(op, &weir_memref_subview_op) ? labels[i] : i ? " " : "");
    weir_print_mixed_list(p, weir_attr_ints(weir_op_attr_field(op, i)),
                          weir_op_operand_field(op, i + 1));
  }
  print_view_end(p, op, "static_offsets static_sizes static_strides", " to ");
}

// memref.expand_shape %m [[0, 1]] output_shape [%n, 4]

weir_status weir_memref_parse_expand_shape(weir_parser *p) {
  weir_operand_name source = weir_expect_operand(p);
  weir_parser_set_attr(p, "reassociation", weir_expect_attr(p, NULL));
  weir_expect(p, "output_shape");
  weir_operand_names sizes = weir_expect_mixed_list(p, "static_output_shape");
  return finish_view(p, source, &sizes, 1, "into");
}

void weir_memref_print_expand_shape(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_value(p, weir_op_operand(op, 0));
  weir_print_text(p, " ");
  weir_print_attr(p, weir_memref_expand_shape_reassociation(op));
  weir_print_text(p, " output_shape ");
  weir_print_mixed_list(p, weir_memref_expand_shape_static_output_shape(op),
                        weir_memref_expand_shape_output_shape(op));
  print_view_end(p, op, "reassociation static_output_shape", " into ");
}

// ---- memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>

weir_status weir_memref_parse_global(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  if (weir_peek(p, "\""))
    weir_parser_set_attr(p, "sym_visibility", weir_string_attr(ctx, weir_expect_string(p)));
  if (weir_accept(p, "constant")) weir_parser_set_attr(p, "constant", weir_unit_attr(ctx));
  weir_parser_set_attr(p, "sym_name", weir_expect_symbol_name(p));
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p);
  if (!weir_memref_ranked.accepts_type(type))
    return weir_parser_error(p, "expected a memref type ahead of this");
  weir_parser_set_attr(p, "type", weir_type_attr(type));
  if (weir_accept(p, "="))
    weir_parser_set_attr(p, "initial_value",
                         weir_accept(p, "uninitialized")
                             ? weir_unit_attr(ctx)
                             : weir_expect_attr(p, weir_memref_content_type(type)));
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_memref_print_global(weir_printer *p, const weir_op *op) {
  if (weir_memref_global_sym_visibility_attr(op)) {
    weir_print_text(p, " ");
    weir_print_string(p, weir_memref_global_sym_visibility(op));
  }
  weir_print_text(p, weir_memref_global_constant(op) ? " constant " : " ");
  weir_print_symbol_name(p, weir_symbol_name(op));
  weir_print_text(p, " : ");
  weir_print_type(p, weir_memref_global_type(op));
  const weir_attr *initial = weir_memref_global_initial_value(op);
  if (initial) weir_print_text(p, " = ");
  if (weir_attr_is(initial, &weir_unit_attr_def)) weir_print_text(p, "uninitialized");
  else if (initial) weir_print_attr_without_type(p, initial);
  weir_print_attr_dict(p, op, NULL, "sym_name sym_visibility type constant initial_value");
}
