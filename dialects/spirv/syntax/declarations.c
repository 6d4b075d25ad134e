// The syntax of modules, and of the ops directly in them.
#include <weir/dialect/spirv_ops.h>

#include "parts.h"

static void expect_name(weir_parser *p) {
  weir_parser_set_attr(p, "sym_name", weir_expect_symbol_name(p));
}

static void print_name(weir_printer *p, const weir_op *op) {
  if (!weir_symbol_name(op)) return;
  weir_print_text(p, " ");
  weir_print_symbol_name(p, weir_symbol_name(op));
}

static void expect_type_attr(weir_parser *p) {
  weir_expect(p, ":");
  weir_parser_set_attr(p, "type", weir_type_attr(weir_expect_type(p)));
}

static void print_type_attr(weir_printer *p, const weir_op *op) {
  if (!weir_spirv_symbol_type(op)) return;
  weir_print_text(p, " : ");
  weir_print_type(p, weir_spirv_symbol_type(op));
}

static void set_list(weir_parser *p, const char *name, weir_attrs elements) {
  weir_parser_set_attr(p, name, weir_array_attr(weir_parser_context(p), elements));
}

static void print_enum_attr(weir_printer *p, const weir_op *op, const char *name, bool is_quoted) {
  const weir_attr *attr = weir_op_attr(op, name);
  weir_print_text(p, " ");
  (is_quoted ? weir_spirv_print_quoted_enum : weir_print_enum)(p, weir_attr_def_of(attr),
                                                               weir_attr_int(attr));
}

static weir_status finish(weir_parser *p) {
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

// ---- spirv.module @name Logical GLSL450 requires #spirv.vce<...> { ... }

weir_status weir_spirv_parse_module(weir_parser *p) {
  if (weir_peek(p, "@")) expect_name(p);
  weir_spirv_expect_enum_attr(p, "addressing_model", &weir_spirv_addressing_model_attr_def);
  weir_spirv_expect_enum_attr(p, "memory_model", &weir_spirv_memory_model_attr_def);
  if (weir_accept(p, "requires")) weir_parser_set_attr(p, "vce_triple", weir_expect_attr(p, NULL));
  weir_accept_attr_dict(p, "attributes");
  if (!weir_accept_region(p)) weir_expect(p, "{");
  return weir_parser_status(p);
}

void weir_spirv_print_module(weir_printer *p, const weir_op *op) {
  print_name(p, op);
  print_enum_attr(p, op, "addressing_model", false);
  print_enum_attr(p, op, "memory_model", false);
  if (weir_spirv_module_vce_triple(op)) {
    weir_print_text(p, " requires ");
    weir_print_attr(p, weir_spirv_module_vce_triple(op));
  }
  weir_print_attr_dict(p, op, "attributes", "sym_name addressing_model memory_model vce_triple");
  weir_print_text(p, " ");
  weir_print_region(p, weir_op_region(op, 0));
}

// ---- spirv.func @name(%argument: type) -> type "None" { ... }

weir_status weir_spirv_parse_func(weir_parser *p) {
  expect_name(p);
  weir_expect_signature(p);
  weir_spirv_expect_enum_attr(p, "function_control", &weir_spirv_function_control_attr_def);
  weir_accept_attr_dict(p, "attributes");
  weir_accept_region(p);
  return weir_parser_status(p);
}

void weir_spirv_print_func(weir_printer *p, const weir_op *op) {
  print_name(p, op);
  weir_print_signature(p, op);
  print_enum_attr(p, op, "function_control", true);
  weir_print_attr_dict(p, op, "attributes",
                       "sym_name function_type function_control arg_attrs res_attrs");
  if (!weir_op_body(op)) return;
  weir_print_text(p, " ");
  weir_print_region(p, weir_op_region(op, 0));
}

// ---- spirv.GlobalVariable @name initializer(@other) bind(0, 1) : pointer type

weir_status weir_spirv_parse_global_variable(weir_parser *p) {
  expect_name(p);
  if (weir_accept(p, "initializer")) {
    weir_expect(p, "(");
    weir_parser_set_attr(p, "initializer", weir_spirv_expect_operand_attr(p));
    weir_expect(p, ")");
  }
  weir_spirv_accept_variable_attrs(p);
  expect_type_attr(p);
  return weir_parser_status(p);
}

void weir_spirv_print_global_variable(weir_printer *p, const weir_op *op) {
  print_name(p, op);
  if (weir_spirv_global_variable_initializer(op)) {
    weir_print_text(p, " initializer");
    weir_spirv_print_operand_attrs(p, WEIR_ATTRS(weir_spirv_global_variable_initializer(op)));
  }
  weir_spirv_print_variable_attrs(p, op, "type sym_name initializer");
  print_type_attr(p, op);
}

// ---- spirv.SpecConstant @name spec_id(3) = 1 : i32

weir_status weir_spirv_parse_spec_constant(weir_parser *p) {
  expect_name(p);
  if (weir_accept(p, "spec_id")) {
    weir_expect(p, "(");
    weir_parser_set_attr(p, "spec_id", weir_expect_attr(p, NULL));
    weir_expect(p, ")");
  }
  weir_expect(p, "=");
  weir_parser_set_attr(p, "default_value", weir_expect_attr(p, NULL));
  return finish(p);
}

void weir_spirv_print_spec_constant(weir_printer *p, const weir_op *op) {
  const weir_attr *id = weir_op_attr(op, "spec_id");
  print_name(p, op);
  if (id) {
    weir_print_text(p, " spec_id(");
    weir_print_int(p, weir_attr_int(id));
    weir_print_text(p, ")");
  }
  weir_print_text(p, " = ");
  weir_print_attr(p, weir_spirv_spec_constant_default_value(op));
  weir_print_attr_dict(p, op, NULL, "sym_name spec_id default_value");
}

// ---- spirv.SpecConstantComposite @name (@a, @b) : type, and its replicated kind

weir_status weir_spirv_parse_spec_constant_composite(weir_parser *p) {
  expect_name(p);
  weir_attrs parts = weir_spirv_expect_operand_attrs(p);
  if (weir_parser_op_def(p) == &weir_spirv_spec_constant_composite_op)
    set_list(p, "constituents", parts);
  else if (parts.count == 1) weir_parser_set_attr(p, "constituent", parts.at[0]);
  else return weir_parser_error(p, "expected one constituent, not %zu", parts.count);
  expect_type_attr(p);
  return finish(p);
}

void weir_spirv_print_spec_constant_composite(weir_printer *p, const weir_op *op) {
  const weir_attr *only = weir_op_attr(op, "constituent");
  print_name(p, op);
  weir_print_text(p, " ");
  weir_spirv_print_operand_attrs(
      p, weir_op_is(op, &weir_spirv_spec_constant_composite_op)
             ? weir_attr_elements(weir_spirv_spec_constant_composite_constituents(op))
             : (weir_attrs){&only, 1});
  print_type_attr(p, op);
  weir_print_attr_dict(p, op, NULL, "type sym_name constituents constituent");
}

// ---- spirv.GlobalConstant @name = 1 : i32

weir_status weir_spirv_parse_global_constant(weir_parser *p) {
  const weir_type *type;
  expect_name(p);
  weir_expect(p, "=");
  weir_parser_set_attr(p, "value", weir_spirv_expect_constant(p, &type));
  weir_parser_set_attr(p, "type", weir_type_attr(type));
  return finish(p);
}

void weir_spirv_print_global_constant(weir_printer *p, const weir_op *op) {
  print_name(p, op);
  weir_print_text(p, " = ");
  weir_spirv_print_constant_value(p, weir_spirv_global_constant_value(op),
                                  weir_spirv_global_constant_type(op));
  weir_print_attr_dict(p, op, NULL, "type sym_name value");
}

// ---- spirv.Declaration @name = Opcode(arguments) : type, and likewise spirv.SpecConstantOp

weir_status weir_spirv_parse_declaration(weir_parser *p) {
  if (weir_peek(p, "@")) {
    expect_name(p);
    weir_expect(p, "=");
  }
  weir_spirv_expect_enum_attr(p, "opcode", &weir_spirv_opcode_attr_def);
  set_list(p, "arguments", weir_spirv_expect_operand_attrs(p));
  if (weir_peek(p, ":")) expect_type_attr(p);
  return finish(p);
}

void weir_spirv_print_declaration(weir_printer *p, const weir_op *op) {
  print_name(p, op);
  if (weir_symbol_name(op)) weir_print_text(p, " =");
  print_enum_attr(p, op, "opcode", false);
  weir_spirv_print_operand_attrs(p, weir_attr_elements(weir_op_attr(op, "arguments")));
  print_type_attr(p, op);
  weir_print_attr_dict(p, op, NULL, "type sym_name opcode arguments");
}

// ---- spirv.EntryPoint "GLCompute" @main, @variable

static void expect_function(weir_parser *p) {
  weir_parser_set_attr(p, "fn", weir_symbol_attr(weir_expect_symbol_name(p)));
}

// Each element follows a comma.
static void accept_trailing_list(weir_parser *p, const char *name,
                                 const weir_attr *(*expect_element)(weir_parser *p)) {
  weir_attr_vector elements = {0};
  while (weir_accept(p, ",")) weir_push(weir_parser_arena(p), &elements, expect_element(p));
  set_list(p, name, WEIR_AS(weir_attrs, elements));
}

static void print_trailing_list(weir_printer *p, const weir_attr *list,
                                void (*print_element)(weir_printer *p, const weir_attr *attr)) {
  weir_attrs elements = weir_attr_elements(list);
  for (size_t i = 0; i < elements.count; i++) {
    weir_print_text(p, ", ");
    print_element(p, elements.at[i]);
  }
}

weir_status weir_spirv_parse_entry_point(weir_parser *p) {
  weir_spirv_expect_enum_attr(p, "execution_model", &weir_spirv_execution_model_attr_def);
  expect_function(p);
  accept_trailing_list(p, "interface", weir_spirv_expect_operand_attr);
  return finish(p);
}

void weir_spirv_print_entry_point(weir_printer *p, const weir_op *op) {
  print_enum_attr(p, op, "execution_model", true);
  weir_print_text(p, " ");
  weir_print_attr(p, weir_spirv_entry_point_fn(op));
  print_trailing_list(p, weir_spirv_entry_point_interface(op), weir_print_attr);
  weir_print_attr_dict(p, op, NULL, "execution_model fn interface");
}

// ---- spirv.ExecutionMode @main "LocalSize", 8, 1, 1, and likewise spirv.ExecutionModeId

weir_status weir_spirv_parse_execution_mode(weir_parser *p) {
  bool takes_ids = weir_parser_op_def(p) == &weir_spirv_execution_mode_id_op;
  expect_function(p);
  weir_spirv_expect_enum_attr(p, "execution_mode", &weir_spirv_execution_mode_attr_def);
  accept_trailing_list(p, "values",
                       takes_ids ? weir_spirv_expect_operand_attr : weir_spirv_expect_word_attr);
  return finish(p);
}

void weir_spirv_print_execution_mode(weir_printer *p, const weir_op *op) {
  bool takes_ids = weir_op_is(op, &weir_spirv_execution_mode_id_op);
  weir_print_text(p, " ");
  weir_print_attr(p, weir_op_attr(op, "fn"));
  print_enum_attr(p, op, "execution_mode", true);
  print_trailing_list(p, weir_op_attr(op, "values"),
                      takes_ids ? weir_spirv_print_operand_attr : weir_print_attr_without_type);
  weir_print_attr_dict(p, op, NULL, "fn execution_mode values");
}
