// The rules of modules, of what they declare, and of the ops that refer to those symbols.
#include <weir/dialect/spirv_ops.h>

#include "signature.h"
#include "type_classes.h"

const weir_type *weir_spirv_symbol_type(const weir_op *symbol) {
  if (!weir_op_has_trait(symbol, WEIR_SYMBOL)) return NULL;
  if (weir_op_is(symbol, &weir_spirv_spec_constant_op))
    return weir_attr_type(weir_spirv_spec_constant_default_value(symbol));
  bool is_function = weir_op_has_trait(symbol, WEIR_FUNCTION);
  return weir_attr_type(weir_op_attr(symbol, is_function ? "function_type" : "type"));
}

static const weir_op *find_symbol(const weir_op *op, const weir_attr *name) {
  const weir_op *symbol = weir_symbol_lookup(op, name);
  if (!symbol) weir_op_error(op, "refers to %s, which is not defined", weir_attr_text(name));
  return symbol;
}

static const weir_op *find_symbol_of_kind(const weir_op *op, const weir_attr *name,
                                          const weir_op_def *kind) {
  const weir_op *symbol =
      weir_attr_is(name, &weir_symbol_attr_def) ? weir_symbol_lookup(op, name) : NULL;
  if (weir_op_is(symbol, kind)) return symbol;
  weir_op_error(op, "refers to %s, which is not a %s", weir_attr_text(name), kind->name);
  return NULL;
}

weir_status weir_spirv_resolve_operand(const weir_op *op, const weir_attr *operand,
                                       const weir_type **type) {
  *type = weir_spirv_typed_type(operand);
  if (weir_attr_is(operand, &weir_symbol_attr_def)) {
    const weir_op *symbol = find_symbol(op, operand);
    *type = weir_spirv_symbol_type(symbol);
    return symbol ? WEIR_OK : WEIR_FAILED;
  }
  const char *fault =
      *type ? weir_spirv_constant_fault(weir_spirv_typed_value(operand), *type) : NULL;
  if (!*type && !weir_spirv_is_literal(operand) && !weir_attr_is(operand, &weir_type_attr_def) &&
      !weir_attr_is(operand, &weir_string_attr_def) &&
      !weir_attr_is(operand, &weir_spirv_string_attr_def) &&
      !weir_attr_is(operand, &weir_spirv_import_attr_def))
    fault = "it is no literal, type, typed constant or symbol";
  return fault ? weir_op_error(op, "cannot take %s: %s", weir_attr_text(operand), fault) : WEIR_OK;
}

static weir_status resolve_operands(const weir_op *op, weir_attrs operands) {
  const weir_type *type;
  for (size_t i = 0; i < operands.count; i++)
    if (weir_spirv_resolve_operand(op, operands.at[i], &type) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

weir_status weir_spirv_check_arguments(const weir_op *op, const weir_spirv_instruction *instruction,
                                       weir_attrs arguments) {
  if (!weir_spirv_operands_fit(weir_spirv_instruction_slots(instruction), arguments))
    return weir_op_error(op, "has other arguments than Op%s takes",
                         weir_enum_name(&weir_spirv_opcode_attr_def, instruction->opcode));
  return resolve_operands(op, arguments);
}

weir_status weir_spirv_check_operand(const weir_op *op) {
  if (!weir_type_is(weir_spirv_output_type(op), &weir_none_type_def))
    return weir_op_error(op, "result must be none");
  return resolve_operands(op, WEIR_ATTRS(weir_spirv_operand_value(op)));
}

weir_status weir_spirv_check_declaration(const weir_op *op) {
  const weir_spirv_instruction *instruction =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, weir_spirv_declaration_opcode(op));
  if (!instruction || instruction->flags & WEIR_SPIRV_DECLARES_TYPE)
    return weir_op_error(op, "opcode must be known, and not that of a type");
  if (!(instruction->flags & WEIR_SPIRV_HAS_RESULT_TYPE) != !weir_spirv_declaration_type(op))
    return weir_op_error(op, "must have a type exactly if its instruction has one");
  weir_attrs arguments = weir_attr_elements(weir_spirv_declaration_arguments(op));
  const weir_type *type = weir_spirv_symbol_type(op);
  bool is_composite = instruction->opcode == WEIR_SPIRV_OPCODE_CONSTANT_COMPOSITE && type;
  if (is_composite && weir_spirv_check_constituent_count(op, type, arguments.count) != WEIR_OK)
    return WEIR_FAILED;
  return resolve_operands(op, arguments);
}

// ---- Variables and references

static weir_status check_initializer(const weir_op *op, const weir_type *pointee) {
  const weir_attr *initializer = weir_spirv_global_variable_initializer(op);
  const weir_type *type;
  if (weir_spirv_resolve_operand(op, initializer, &type) != WEIR_OK) return WEIR_FAILED;
  if (!type || weir_type_is(type, &weir_function_type_def))
    return weir_op_error(op, "initializer %s is not a value", weir_attr_text(initializer));
  // MLIR does not compare the type of a symbol.
  if (!pointee || weir_attr_is(initializer, &weir_symbol_attr_def)) return WEIR_OK;
  return weir_spirv_require_type(op, "the initializer", type, pointee);
}

weir_status weir_spirv_check_global_variable(const weir_op *op) {
  const weir_type *type = weir_spirv_global_variable_type(op);
  if (!weir_spirv_is_pointer(type) || !weir_spirv_accepts_value(type))
    return weir_op_error(op, "type must be a pointer to a complete type, not %s",
                         weir_type_text(type));
  weir_spirv_storage_class storage_class = weir_spirv_pointer_storage_class(type);
  if (storage_class == WEIR_SPIRV_STORAGE_CLASS_FUNCTION ||
      storage_class == WEIR_SPIRV_STORAGE_CLASS_GENERIC)
    return weir_op_error(op, "storage class cannot be %s",
                         weir_enum_name(&weir_spirv_storage_class_attr_def, storage_class));
  if (!weir_spirv_global_variable_initializer(op)) return WEIR_OK;
  return check_initializer(op, weir_spirv_pointee(type));
}

weir_status weir_spirv_check_addressof(const weir_op *op) {
  const weir_op *variable =
      find_symbol_of_kind(op, weir_spirv_addressof_variable(op), &weir_spirv_global_variable_op);
  if (!variable) return WEIR_FAILED;
  // A variable further down has not been verified yet, and will be.
  const weir_type *type = weir_spirv_global_variable_type(variable);
  return type ? weir_spirv_require_type(op, "result", weir_spirv_output_type(op), type) : WEIR_OK;
}

weir_status weir_spirv_check_referenceof(const weir_op *op) {
  const weir_attr *name = weir_spirv_referenceof_spec_const(op);
  const weir_op *symbol = find_symbol(op, name);
  if (!symbol) return WEIR_FAILED;
  const weir_type *type = weir_spirv_symbol_type(symbol);
  if (!type || weir_op_is(symbol, &weir_spirv_global_variable_op) ||
      weir_op_has_trait(symbol, WEIR_FUNCTION))
    return weir_op_error(op, "refers to %s, which is not a constant", weir_attr_text(name));
  return weir_spirv_require_type(op, "result", weir_spirv_output_type(op), type);
}

// ---- Modules

weir_status weir_spirv_check_entry_point(const weir_op *op) {
  // MLIR checks entry points only within a spirv.module.
  if (!weir_op_is(weir_op_parent(op), &weir_spirv_module_op)) return WEIR_OK;
  if (!find_symbol_of_kind(op, weir_spirv_entry_point_fn(op), &weir_spirv_func_op))
    return WEIR_FAILED;
  weir_attrs variables = weir_attr_elements(weir_spirv_entry_point_interface(op));
  for (size_t i = 0; i < variables.count; i++)
    if (!find_symbol_of_kind(op, variables.at[i], &weir_spirv_global_variable_op))
      return WEIR_FAILED;
  return WEIR_OK;
}

weir_status weir_spirv_check_execution_mode(const weir_op *op) {
  // MLIR accepts a function that is not defined, and a mode outside any module.
  const weir_attr *function = weir_op_attr(op, "fn");
  if (weir_op_is(weir_op_ancestor(op, WEIR_SYMBOL_TABLE), &weir_spirv_module_op) &&
      weir_symbol_lookup(op, function) && !find_symbol_of_kind(op, function, &weir_spirv_func_op))
    return WEIR_FAILED;
  if (!weir_op_is(op, &weir_spirv_execution_mode_id_op)) return WEIR_OK;
  weir_attrs values = weir_attr_elements(weir_spirv_execution_mode_id_values(op));
  const weir_spirv_enumerant *mode = weir_spirv_enumerant_find(
      &weir_spirv_execution_mode_attr_def, weir_spirv_execution_mode_id_execution_mode(op));
  if (mode && !weir_spirv_operands_fit(weir_spirv_enumerant_parameters(mode), values))
    return weir_op_error(op, "has other values than its mode takes");
  return resolve_operands(op, values);
}

weir_status weir_spirv_check_module(const weir_op *op) {
  if (!weir_op_body(op)) return weir_op_error(op, "must have a block");
  if (weir_block_args(weir_op_body(op)).count)
    return weir_op_error(op, "region should have no arguments");
  weir_for_each_op (child, weir_op_body(op)) {
    if (weir_op_dialect(child) != &weir_spirv_dialect)
      return weir_op_error(child, "cannot be in a spirv.module, which holds only spirv ops");
  }
  return WEIR_OK;
}
