// Readies a module's functions for conversion, while they are still in the kernel dialects.
#include "lowering.h"
#include <weir/analysis.h>
#include <weir/control_flow.h>

enum { MAX_INLINED_OPS = 2000000 };

bool weir_gpu_workgroup_size(const weir_op *op, int64_t size[3]) {
  const weir_op *function =
      weir_op_has_trait(op, WEIR_FUNCTION) ? op : weir_op_ancestor(op, WEIR_FUNCTION);
  const weir_attr *given =
      function ? weir_spirv_record_value(weir_op_attr(function, "spirv.entry_point_abi"),
                                         "workgroup_size")
               : NULL;
  if (!weir_attr_is(given, &weir_array_attr_def)) return false;
  weir_attrs sizes = weir_attr_elements(given);
  for (size_t i = 0; i < 3; i++) {
    size[i] = i < sizes.count ? weir_attr_int(sizes.at[i]) : 1;
    if (size[i] < 1 || size[i] > UINT16_MAX) return false;
  }
  return true;
}

// ---- Inlining

static bool has_memref(weir_types types) {
  for (size_t i = 0; i < types.count; i++)
    if (weir_type_is(types.at[i], &weir_memref_type_def)) return true;
  return false;
}

/// SPIR-V passes no views and returns one value, and only a kernel knows its workgroup's size.
static bool must_be_inlined(const weir_op *function) {
  const weir_type *type = weir_attr_type(weir_op_attr(function, "function_type"));
  weir_types results = weir_function_results(type);
  if (weir_gpu_is_kernel(function) || !weir_op_body(function)) return false;
  if (has_memref(weir_function_inputs(type)) || has_memref(results) || results.count > 1 ||
      (results.count && weir_element_count(results.at[0]) > 1))
    return true;
  weir_for_each_op_within (op, function)
    if (weir_op_is(op, &weir_gpu_block_dim_op) || weir_op_is(op, &weir_gpu_all_reduce_op))
      return true;
  return false;
}

/// The copy is made in an scf.execute_region, where it stays if it has several blocks.
static weir_status inline_call(weir_arena *arena, weir_op *call, const weir_op *callee) {
  weir_builder b = weir_builder_before(call);
  weir_op *scope = weir_scf_execute_region(
      &b, weir_function_results(weir_attr_type(weir_op_attr(callee, "function_type"))));
  weir_mapping *mapping = weir_mapping_create(arena);
  weir_values parameters = weir_block_args(weir_op_body(callee));
  for (size_t i = 0; i < parameters.count; i++)
    weir_map_value(mapping, parameters.at[i], weir_op_operand(call, i));
  weir_clone_region(weir_op_region(callee, 0), weir_op_region(scope, 0), NULL, mapping);
  if (!weir_block_next(weir_op_body(scope))) {
    weir_replace_all(&b, call, weir_inline_block(&b, weir_op_body(scope), WEIR_NO_VALUES));
    return weir_erase(&b, scope);
  }
  weir_for_each_block (block, weir_op_region(scope, 0)) {
    weir_op *last = weir_block_last_op(block);
    if (!weir_op_has_trait(last, WEIR_RETURN)) continue;
    weir_builder_move_before(&b, last);
    weir_scf_yield(&b, weir_op_operands(last));
    weir_erase(&b, last);
  }
  return weir_replace_with_op(&b, call, scope);
}

static weir_status inline_where_needed(weir_pass *pass, weir_op *module) {
  weir_call_nodes nodes = weir_callees_first(weir_call_graph_compute(pass->arena, module));
  size_t copied = 0;
  for (size_t i = 0; i < nodes.count; i++) {
    const weir_call_node *node = nodes.at[i];
    if (node->is_recursive)
      return weir_op_error(node->function, "is recursive, which a shader cannot be");
    if (!must_be_inlined(node->function)) continue;
    weir_for_each_op_within (op, node->function) copied += node->callers.count;
    if (copied > MAX_INLINED_OPS)
      return weir_op_error(node->function, "must be inlined, past the limit of %d ops",
                           MAX_INLINED_OPS);
    for (size_t j = 0; j < node->callers.count; j++)
      if (inline_call(pass->arena, node->callers.at[j], node->function) != WEIR_OK)
        return WEIR_FAILED;
    weir_op_erase(node->function);
  }
  return WEIR_OK;
}

// ---- Kernels

static weir_status allocate_attributions(weir_arena *arena, weir_op *function) {
  weir_block *body = weir_op_body(function);
  weir_builder b = weir_builder_before(weir_block_first_op(body));
  bool *erased = WEIR_NEW(arena, bool, weir_block_args(body).count);
  for (weir_gpu_address_space space = WEIR_GPU_WORKGROUP; space <= WEIR_GPU_PRIVATE; space++) {
    weir_values args = weir_gpu_attributions(function, space);
    for (size_t i = 0; i < args.count; i++) {
      weir_value *memory =
          weir_memref_alloca(&b, weir_value_type(args.at[i]), WEIR_NO_VALUES, WEIR_NO_VALUES);
      if (b.status != WEIR_OK) return b.status;
      // Its type need not name a memory space.
      if (space == WEIR_GPU_WORKGROUP)
        weir_op_set_attr(weir_value_op(memory), "gpu.workgroup", weir_unit_attr(b.context));
      weir_value_replace_uses(args.at[i], memory);
      erased[weir_value_index(args.at[i])] = true;
    }
  }
  weir_block_erase_args(body, erased);
  weir_op_set_attr(function, "workgroup_attributions", NULL);
  return WEIR_OK;
}

/// Makes a scalar or vector a memref of rank 0, so that it is read like any other memory.
static void pass_in_memory(weir_builder *b, weir_value *parameter, weir_ints place) {
  weir_memref_spec spec = {.element = weir_value_type(parameter)};
  if (place.count > 2)
    spec.memory_space = weir_enum_attr(b->context, &weir_spirv_storage_class_attr_def, place.at[2]);
  weir_value_set_type(parameter, weir_memref_type(&spec));
  weir_value *loaded = weir_memref_load(b, parameter, WEIR_NO_VALUES);
  weir_for_each_use (use, parameter)
    if (weir_use_op(use) != weir_value_op(loaded))
      weir_op_set_operand(weir_use_op(use), weir_use_index(use), loaded);
}

static weir_status bind_parameters(weir_arena *arena, weir_op *kernel) {
  weir_builder b = weir_builder_before(weir_block_first_op(weir_op_body(kernel)));
  weir_values parameters = weir_block_args(weir_op_body(kernel));
  weir_attrs given = weir_attr_elements(weir_gpu_func_arg_attrs(kernel));
  weir_string key = weir_str("spirv.interface_var_abi");
  weir_type_vector types = {0};
  weir_attr_vector attrs = {0};
  for (size_t i = 0; i < parameters.count; i++) {
    const weir_attr *abi = i < given.count ? weir_dictionary_find(given.at[i], key) : NULL;
    if (!weir_attr_is(abi, &weir_spirv_interface_var_abi_attr_def))
      abi = weir_attr_get(b.context, &weir_spirv_interface_var_abi_attr_def,
                          &(weir_params){.ints = WEIR_INTS(0, (int64_t)i)});
    if (weir_element_width(weir_value_type(parameters.at[i])))
      pass_in_memory(&b, parameters.at[i], weir_attr_params(abi)->ints);
    weir_push(arena, &types, weir_value_type(parameters.at[i]));
    weir_push(arena, &attrs, weir_dictionary_with(b.context, NULL, key, abi));
  }
  weir_gpu_func_set_function_type(
      kernel, weir_function_type(b.context, WEIR_AS(weir_types, types), WEIR_NO_TYPES));
  if (attrs.count)
    weir_gpu_func_set_arg_attrs(kernel, weir_array_attr(b.context, WEIR_AS(weir_attrs, attrs)));
  return b.status;
}

static weir_status settle_workgroup_size(weir_op *kernel) {
  weir_context *ctx = weir_op_context(kernel);
  weir_ints known = weir_gpu_func_known_block_size(kernel);
  if (!weir_op_attr(kernel, "spirv.entry_point_abi") && known.count == 3) {
    weir_params record = {.attrs = WEIR_ATTRS(weir_string_attr(ctx, weir_str("workgroup_size")),
                                              weir_spirv_words_attr(ctx, known))};
    weir_op_set_attr(kernel, "spirv.entry_point_abi",
                     weir_attr_get(ctx, &weir_spirv_entry_point_abi_attr_def, &record));
  }
  int64_t size[3];
  if (weir_gpu_workgroup_size(kernel, size)) return WEIR_OK;
  return weir_op_error(kernel,
                       "needs a workgroup size, from 1 to %d in each dimension, in "
                       "'spirv.entry_point_abi' or 'known_block_size'",
                       UINT16_MAX);
}

weir_status weir_gpu_prepare_functions(weir_pass *pass, weir_op *module) {
  weir_for_each_op (op, weir_op_body(module)) {
    if (weir_op_is(op, &weir_gpu_func_op) && allocate_attributions(pass->arena, op))
      return WEIR_FAILED;
    if (weir_gpu_is_kernel(op) && (settle_workgroup_size(op) || bind_parameters(pass->arena, op)))
      return WEIR_FAILED;
  }
  return inline_where_needed(pass, module);
}
