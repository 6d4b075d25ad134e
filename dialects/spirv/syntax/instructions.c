// The syntax of those ops within functions that no template describes.
#include <stdio.h>
#include <weir/dialect/spirv_ops.h>

#include "parts.h"
#include "signature.h"

// ---- spirv.Constant 1 : i32 and spirv.mlir.operand @name

weir_status weir_spirv_parse_constant(weir_parser *p) {
  const weir_type *type;
  weir_parser_set_attr(p, "value", weir_spirv_expect_constant(p, &type));
  weir_parser_add_result(p, type);
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_spirv_print_constant(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_spirv_print_constant_value(p, weir_spirv_constant_value(op), weir_spirv_output_type(op));
  weir_print_attr_dict(p, op, NULL, "value");
}

void weir_spirv_name_constant(const weir_op *op, char *name, size_t size) {
  const weir_type *type = weir_spirv_output_type(op);
  const weir_attr *value = weir_spirv_constant_value(op);
  long long number = weir_attr_int(value);
  if (weir_is_vector(type))
    (void)snprintf(name, size, "cst_vec_%zux%s", weir_element_count(type),
                   weir_type_text(weir_element_type(type)));
  else if (!weir_bit_width(type)) (void)snprintf(name, size, "cst");
  else if (!weir_attr_is(value, &weir_integer_attr_def))
    (void)snprintf(name, size, "cst_%s", weir_type_text(type));
  else if (weir_is_bool(type)) (void)snprintf(name, size, number ? "true" : "false");
  else if (weir_integer_signedness(type) == WEIR_UNSIGNED)
    (void)snprintf(name, size, "cst%llu_%s", (unsigned long long)number, weir_type_text(type));
  else (void)snprintf(name, size, "cst%lld_%s", number, weir_type_text(type));
}

void weir_spirv_name_address(const weir_op *op, char *name, size_t size) {
  (void)snprintf(name, size, "%s_addr", weir_attr_string(weir_spirv_addressof_variable(op)).at);
}

weir_status weir_spirv_parse_operand(weir_parser *p) {
  weir_parser_set_attr(p, "value", weir_spirv_expect_operand_attr(p));
  weir_parser_add_result(p, weir_none_type(weir_parser_context(p)));
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_spirv_print_operand(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_spirv_print_operand_attr(p, weir_spirv_operand_value(op));
  weir_print_attr_dict(p, op, NULL, "value");
}

// ---- spirv.CompositeExtract %composite[1 : i32] : type

weir_status weir_spirv_parse_composite_extract(weir_parser *p) {
  weir_operand_name composite = weir_expect_operand(p);
  const weir_attr *indices = weir_expect_attr(p, NULL);
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p), *part = weir_spirv_indexed_type(type, indices);
  weir_parser_set_attr(p, "indices", indices);
  weir_parser_add_operand(p, composite, type);
  // With indices that lead nowhere any type will do, since the verifier refuses them.
  weir_parser_add_result(p, part ? part : type);
  return weir_parser_status(p);
}

void weir_spirv_print_composite_extract(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_values(p, weir_op_operands(op));
  weir_print_attr(p, weir_spirv_composite_extract_indices(op));
  weir_print_attr_dict(p, op, NULL, "indices");
  weir_print_text(p, " : ");
  weir_print_value_types(p, weir_op_operands(op));
}

// ---- spirv.FunctionCall @callee(%argument) : (type) -> type

weir_status weir_spirv_parse_call(weir_parser *p) {
  weir_parser_set_attr(p, "callee", weir_symbol_attr(weir_expect_symbol_name(p)));
  weir_expect(p, "(");
  weir_operand_names arguments = weir_accept_operands(p);
  weir_expect(p, ")");
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  weir_spirv_expect_functional_type(p, arguments);
  return weir_parser_status(p);
}

void weir_spirv_print_call(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_attr(p, weir_spirv_function_call_callee(op));
  weir_print_text(p, "(");
  weir_print_values(p, weir_op_operands(op));
  weir_print_text(p, ")");
  weir_print_attr_dict(p, op, NULL, "callee");
  weir_print_text(p, " : ");
  weir_print_functional_type(p, op);
}

// ---- spirv.Variable init(%value) : pointer type

weir_status weir_spirv_parse_variable(weir_parser *p) {
  weir_operand_name initializer = {0};
  bool is_initialized = weir_accept(p, "init");
  if (is_initialized) {
    weir_expect(p, "(");
    initializer = weir_expect_operand(p);
    weir_expect(p, ")");
  }
  weir_spirv_accept_variable_attrs(p);
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p);
  if (!weir_spirv_pointee(type))
    return weir_parser_error(p, "a variable's type is a pointer, not %s", weir_type_text(type));
  if (is_initialized) weir_parser_add_operand(p, initializer, weir_spirv_pointee(type));
  weir_parser_set_attr(p, "storage_class",
                       weir_enum_attr(weir_parser_context(p), &weir_spirv_storage_class_attr_def,
                                      weir_spirv_pointer_storage_class(type)));
  weir_parser_add_result(p, type);
  return weir_parser_status(p);
}

void weir_spirv_print_variable(weir_printer *p, const weir_op *op) {
  if (weir_op_operands(op).count) {
    weir_print_text(p, " init(");
    weir_print_values(p, weir_op_operands(op));
    weir_print_text(p, ")");
  }
  weir_spirv_print_variable_attrs(p, op, "storage_class");
  weir_print_text(p, " : ");
  weir_print_value_types(p, weir_op_results(op));
}

// ---- spirv.Load "Function" %pointer ["Aligned", 4] : pointee, and likewise Store and CopyMemory

enum { ATTRS_PER_ACCESS = 3 };

static size_t pointer_count(const weir_op_def *def) { return def->attrs.count / ATTRS_PER_ACCESS; }

static void accept_memory_operands(weir_parser *p, size_t which) {
  const weir_field *fields = weir_parser_op_def(p)->attrs.at + which * ATTRS_PER_ACCESS;
  // MLIR prints the comma even when nothing follows it.
  if ((which && !weir_accept(p, ",")) || !weir_accept(p, "[")) return;
  weir_spirv_expect_enum_attr(p, fields[0].name, &weir_spirv_memory_access_attr_def);
  if (weir_accept(p, ",")) weir_parser_set_attr(p, fields[1].name, weir_spirv_expect_word_attr(p));
  weir_expect(p, "]");
}

weir_status weir_spirv_parse_memory_access(weir_parser *p) {
  const weir_op_def *def = weir_parser_op_def(p);
  weir_operand_name names[2];
  int64_t storage_classes[2] = {0};
  size_t count = WEIR_MIN(def->operands.count, WEIR_COUNT_OF(names)), pointers = pointer_count(def);
  for (size_t i = 0; i < count; i++) {
    if (i) weir_expect(p, ",");
    if (i < pointers) storage_classes[i] = weir_expect_enum(p, &weir_spirv_storage_class_attr_def);
    names[i] = weir_expect_operand(p);
  }
  for (size_t i = 0; i < pointers; i++) accept_memory_operands(p, i);
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  if (weir_peek(p, "(")) {
    weir_spirv_expect_functional_type(p, (weir_operand_names){names, count});
  } else {
    const weir_type *pointee = weir_expect_type(p);
    for (size_t i = 0; i < count; i++)
      weir_parser_add_operand(p, names[i],
                              i < pointers ? weir_spirv_pointer_type(pointee, storage_classes[i])
                                           : pointee);
    if (def->results.count) weir_parser_add_result(p, pointee);
  }
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

static void print_memory_operands(weir_printer *p, const weir_op *op, size_t which) {
  const weir_attr *const *fields = weir_op_attr_fields(op).at + which * ATTRS_PER_ACCESS;
  if (!fields[0]) return;
  weir_print_text(p, which ? ", [" : " [");
  weir_spirv_print_quoted_enum(p, &weir_spirv_memory_access_attr_def, weir_attr_int(fields[0]));
  if (fields[1]) {
    weir_print_text(p, ", ");
    weir_print_int(p, (uint32_t)weir_attr_int(fields[1]));
  }
  weir_print_text(p, "]");
}

// Whether its pointee and storage class are all there is to it.
static bool is_plain_pointer(const weir_type *type) {
  weir_spirv_type_spec spec = weir_spirv_type_spec_of(type);
  return spec.def && !spec.stride && !spec.distinct && !spec.decorations.count;
}

void weir_spirv_print_memory_access(weir_printer *p, const weir_op *op) {
  static const char shown[] = "memory_access alignment source_memory_access source_alignment";
  size_t pointers = pointer_count(weir_op_def_of(op));
  bool is_plain = true, is_store = weir_op_is(op, &weir_spirv_store_op);
  for (size_t i = 0; i < weir_op_operands(op).count; i++) {
    weir_print_text(p, i ? ", " : " ");
    if (i < pointers) {
      const weir_type *type = weir_spirv_input_type(op, i);
      is_plain &= is_plain_pointer(type);
      weir_spirv_print_quoted_enum(p, &weir_spirv_storage_class_attr_def,
                                   weir_spirv_pointer_storage_class(type));
      weir_print_text(p, " ");
    }
    weir_print_value(p, weir_op_operand(op, i));
  }
  for (size_t i = 0; i < pointers; i++) print_memory_operands(p, op, i);
  if (!is_store) weir_print_attr_dict(p, op, NULL, shown);
  weir_print_text(p, " : ");
  if (is_plain) weir_print_type(p, weir_spirv_pointee(weir_spirv_input_type(op, 0)));
  else weir_print_functional_type(p, op);
  if (is_store) weir_print_attr_dict(p, op, NULL, shown);
}
