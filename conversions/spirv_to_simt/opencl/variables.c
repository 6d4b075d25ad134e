// The memory that only OpenCL has: arguments, constant variables and program-scope variables.
#include "opencl/opencl.h"

static weir_status lower_argument(weir_builder *b, const weir_match *m) {
  const weir_attr *number = weir_op_attr(m->op, WEIR_ARGUMENT_ATTR);
  weir_lowering *lowering = m->data;
  if (!number || (uint64_t)weir_attr_int(number) >= lowering->bindings.count)
    return weir_no_match(b, "it is not an argument");
  weir_simt_binding *binding = lowering->bindings.at[weir_attr_int(number)];
  const weir_type *type = weir_result_type(m->op);
  if (binding->slot.kind != WEIR_SLOT_LOCAL)
    return weir_replace_with_pointer(b, m, weir_pointer_to_binding(b, lowering, type, binding));
  binding->slot.used = true;
  uint64_t size = WEIR_MAX(binding->slot.size, 1);
  weir_value *base = weir_allocate(b, lowering, WEIR_SIMT_WORKGROUP, size);
  return weir_replace_with_pointer(b, m, weir_pointer_to(type, base, weir_llvm_i64(b, size)));
}

static weir_op *variable_of(const weir_match *m) {
  const weir_lowering *lowering = m->data;
  weir_op *symbol = weir_symbol_lookup(lowering->module, weir_op_attr(m->op, "variable"));
  return weir_op_is(symbol, &weir_spirv_global_variable_op) ? symbol : NULL;
}

static weir_status lower_work_item(weir_builder *b, const weir_match *m) {
  const weir_op *variable = variable_of(m);
  if (!variable || !weir_is_input_pointer(weir_result_type(m->op)))
    return weir_no_match(b, "it is not a built-in");
  int64_t built_in = weir_spirv_decoration_word(
      weir_spirv_op_decoration(variable, WEIR_SPIRV_DECORATION_BUILT_IN), -1);
  weir_value *value = weir_build_work_item(b, m->data, built_in, weir_converted_result_type(m));
  return value ? weir_replace(b, m->op, value) : weir_no_match(b, "it is not one of OpenCL's own");
}

/// Compilers that start from LLVM reach a built-in's component with an element index of 0.
static weir_status lower_built_in_component(weir_builder *b, const weir_match *m) {
  if (!weir_is_input_pointer(weir_operand_type(m->op, 0)))
    return weir_no_match(b, "it does not start at a built-in");
  const weir_attr *element = weir_value_constant(m->operands.at[1]);
  if (!element || weir_attr_int(element)) return weir_no_match(b, "a built-in has no neighbours");
  weir_value *value = m->operands.at[0];
  if (m->operands.count > 2) value = weir_llvm_extractelement(b, value, m->operands.at[2]);
  return weir_replace(b, m->op, value);
}

/// NULL if it depends on an address.
static const weir_attr *initial_value(const weir_op *variable) {
  const weir_attr *initializer = weir_op_attr(variable, "initializer");
  if (!initializer) return weir_spirv_null_attr(weir_op_context(variable));
  if (weir_attr_is(initializer, &weir_symbol_attr_def))
    return weir_constant_of_symbol(weir_symbol_lookup(variable, initializer));
  return weir_spirv_typed_value(initializer) ? weir_spirv_typed_value(initializer) : initializer;
}

static bool is_imported(const weir_op *variable) {
  return weir_op_attr(variable, "linkage_attributes") && !weir_op_attr(variable, "initializer");
}

static const weir_attr *define_global(weir_builder *b, const weir_match *m, weir_op *variable,
                                      bool is_constant) {
  weir_lowering *lowering = m->data;
  const weir_attr *value = initial_value(variable);
  const char *name = weir_attr_text(weir_symbol_name(variable));
  if (is_imported(variable))
    weir_builder_fail(b, "the variable %s is not defined in this module", name);
  if (!value)
    weir_builder_fail(
        b, "the initializer of %s holds an address, which is not supported on the CPU", name);
  weir_op *global =
      b->status ? NULL : weir_define_table(b, lowering, weir_result_type(m->op), value);
  if (!global) return NULL;
  weir_llvm_global_set_constant(global, is_constant);
  weir_map_put(lowering->arena, lowering->program_variables, WEIR_KEY(variable),
               weir_symbol_name(global));
  return weir_symbol_name(global);
}

static weir_status lower_program_variable(weir_builder *b, const weir_match *m) {
  const weir_lowering *lowering = m->data;
  const weir_type *type = weir_result_type(m->op);
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(type);
  bool is_constant = storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT;
  weir_op *variable = variable_of(m);
  if (!variable || (!is_constant && storage != WEIR_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP))
    return weir_no_match(b, "it is not a variable of the whole program");
  const weir_attr *name = weir_map_get(lowering->program_variables, WEIR_KEY(variable));
  if (!name) name = define_global(b, m, variable, is_constant);
  if (!name) return b->status;
  weir_value *base = weir_llvm_addressof(b, weir_llvm_ptr_type(b->context), weir_symbol_attr(name));
  weir_pointer pointer = weir_pointer_to(type, base, NULL);
  pointer.size = weir_llvm_i64(b, weir_spirv_layout_of(pointer.view).size);
  pointer.is_table = is_constant;
  return weir_replace_with_pointer(b, m, pointer);
}

const weir_patterns weir_opencl_variable_patterns = WEIR_PATTERNS(
    {.root = &weir_spirv_addressof_op, .rewrite = lower_argument},
    {.root = &weir_spirv_addressof_op, .rewrite = lower_work_item},
    {.root = &weir_spirv_addressof_op, .rewrite = lower_program_variable},
    {.root = &weir_spirv_ptr_access_chain_op, .rewrite = lower_built_in_component},
    {.root = &weir_spirv_in_bounds_ptr_access_chain_op, .rewrite = lower_built_in_component});
