// spirv-lower-abi-attrs: a function with #spirv.entry_point_abi becomes an entry point, and each of
// its parameters a variable with a binding.
#include <weir/analysis.h>
#include <weir/containers.h>
#include <weir/control_flow.h>
#include <weir/dialect/spirv_abi.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/lower_abi.h>

/// A scalar or vector is the only member of a block, and is loaded on entry.
static weir_status bind_parameter(weir_pass *pass, weir_op *function, size_t index) {
  weir_attrs all = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  const weir_attr *abi =
      index < all.count ? weir_dictionary_find(all.at[index], weir_str("spirv.interface_var_abi"))
                        : NULL;
  if (!weir_attr_is(abi, &weir_spirv_interface_var_abi_attr_def))
    return weir_op_error(function, "parameter #%zu has no #spirv.interface_var_abi", index);
  weir_ints place = weir_attr_params(abi)->ints;
  weir_value *parameter = weir_block_arg(weir_op_body(function), index);
  const weir_type *type = weir_value_type(parameter);
  bool is_by_value = !weir_spirv_is_pointer(type);
  if (is_by_value) {
    weir_spirv_member member = {.type = type};
    type = weir_spirv_pointer_type(
        weir_spirv_struct_type(pass->context,
                               &(weir_spirv_struct_body){.members = &member, .count = 1}),
        place.count > 2 ? (weir_spirv_storage_class)place.at[2]
                        : WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER);
  }
  const char *stem = weir_arena_format(pass->arena, "%s_arg_%zu",
                                       weir_attr_string(weir_symbol_name(function)).at, index);
  const weir_attr *name = weir_symbol_unique_name(pass->root, weir_str(stem));
  weir_builder b = weir_builder_before(function);
  weir_op *variable = weir_spirv_global_variable(&b, type, weir_attr_string(name));
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(type);
  if (storage != WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT &&
      storage != WEIR_SPIRV_STORAGE_CLASS_WORKGROUP && b.status == WEIR_OK) {
    weir_spirv_global_variable_set_descriptor_set(variable, (int32_t)place.at[0]);
    weir_spirv_global_variable_set_binding(variable, (int32_t)place.at[1]);
  }

  weir_op *first = weir_block_first_op(weir_op_body(function));
  while (weir_op_is(first, &weir_spirv_variable_op)) first = weir_op_next(first);
  weir_builder_move_before(&b, first);
  weir_value *value = weir_spirv_addressof(&b, type, name);
  if (is_by_value) {
    weir_value *zero = weir_spirv_constant_int(&b, weir_integer_type(pass->context, 32), 0);
    value = weir_spirv_load(&b, weir_spirv_access_chain(&b, value, WEIR_VALUES(zero)));
  }
  if (b.status == WEIR_OK) weir_value_replace_uses(parameter, value);
  return b.status;
}

/// The Input and Output variables that the function and its callees use.
static const weir_attr *find_interface(weir_arena *arena, weir_op *entry) {
  weir_op_vector functions = {0};
  weir_attr_vector variables = {0};
  weir_map seen = {0};
  weir_push(arena, &functions, entry);
  while (functions.count) {
    const weir_op *function = weir_pop(&functions);
    weir_for_each_op_within (op, function) {
      weir_spirv_storage_class storage =
          weir_op_is(op, &weir_spirv_addressof_op)
              ? weir_spirv_pointer_storage_class(weir_result_type(op))
              : WEIR_SPIRV_STORAGE_CLASS_FUNCTION;
      bool is_interface =
          storage == WEIR_SPIRV_STORAGE_CLASS_INPUT || storage == WEIR_SPIRV_STORAGE_CLASS_OUTPUT;
      weir_op *symbol = is_interface ? weir_symbol_lookup(op, weir_spirv_addressof_variable(op))
                        : weir_op_has_trait(op, WEIR_CALL) ? weir_call_callee(op)
                                                           : NULL;
      if (!symbol || weir_map_get(&seen, WEIR_KEY(symbol))) continue;
      weir_map_put(arena, &seen, WEIR_KEY(symbol), symbol);
      if (is_interface) weir_push(arena, &variables, weir_spirv_addressof_variable(op));
      else weir_push(arena, &functions, symbol);
    }
  }
  return weir_array_attr(weir_op_context(entry), WEIR_AS(weir_attrs, variables));
}

static weir_status lower_entry_point(weir_pass *pass, weir_op *function, const weir_attr *abi) {
  weir_context *ctx = pass->context;
  const weir_attr *size = weir_spirv_record_value(abi, "workgroup_size");
  weir_attrs sizes =
      weir_attr_is(size, &weir_array_attr_def) ? weir_attr_elements(size) : (weir_attrs){0};
  int64_t words[3] = {1, 1, 1};
  for (size_t i = 0; i < sizes.count && i < 3; i++) words[i] = weir_attr_int(sizes.at[i]);
  if (!weir_op_body(function) || !sizes.count || sizes.count > 3 || words[0] < 1 || words[1] < 1 ||
      words[2] < 1)
    return weir_op_error(function,
                         "needs a body, and one to three positive numbers as its 'workgroup_size'");
  if (weir_spirv_module_memory_model(pass->root) == WEIR_SPIRV_MEMORY_MODEL_OPEN_CL)
    return weir_op_error(function, "is an OpenCL kernel, and only shaders have their ABI lowered");

  weir_block *body = weir_op_body(function);
  size_t count = weir_block_args(body).count;
  bool *all = WEIR_NEW(pass->arena, bool, count);
  for (size_t i = 0; i < count; i++) {
    if (bind_parameter(pass, function, i) != WEIR_OK) return WEIR_FAILED;
    all[i] = true;
  }
  weir_block_erase_args(body, all);
  weir_types results = weir_function_results(weir_spirv_func_function_type(function));
  weir_spirv_func_set_function_type(function, weir_function_type(ctx, WEIR_NO_TYPES, results));
  weir_op_set_attr(function, "arg_attrs", NULL);
  weir_op_set_attr(function, "spirv.entry_point_abi", NULL);

  weir_builder b = weir_builder_after(function);
  const weir_attr *name = weir_symbol_name(function);
  weir_spirv_entry_point(&b, WEIR_SPIRV_EXECUTION_MODEL_GL_COMPUTE, name,
                         find_interface(pass->arena, function));
  weir_spirv_execution_mode(&b, name, WEIR_SPIRV_EXECUTION_MODE_LOCAL_SIZE,
                            weir_spirv_words_attr(ctx, (weir_ints){words, 3}));
  return b.status;
}

static weir_status run(weir_pass *pass) {
  weir_for_each_op (op, weir_op_body(pass->root)) {
    const weir_attr *abi =
        weir_op_is(op, &weir_spirv_func_op) ? weir_op_attr(op, "spirv.entry_point_abi") : NULL;
    if (abi && lower_entry_point(pass, op, abi) != WEIR_OK) return WEIR_FAILED;
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_lower_abi_attrs_pass = {
    .name = "spirv-lower-abi-attrs",
    .summary =
        "Makes entry points of functions with ABI attributes, and variables of their parameters.",
    .anchor = &weir_spirv_module_op,
    .run = run,
};
