// Compiles the dialect's definitions, with their verifiers and the ranges of ids.
#include "hooks.h"

static bool is_case(const weir_attr *attr) {
  return weir_enum_name(weir_attr_def_of(attr), weir_attr_int(attr));
}
static bool is_one(const weir_attr *attr) { return weir_attr_int(attr) == 1; }
static bool holds_numbers(const weir_type *type) { return weir_element_width(type); }
static bool is_power_of_two(int64_t value) { return value > 0 && !(value & (value - 1)); }

// ---- Functions

bool weir_gpu_is_kernel(const weir_op *function) {
  return weir_op_is(function, &weir_gpu_func_op) && weir_op_attr(function, "gpu.kernel");
}

static size_t workgroup_attribution_count(const weir_op *function) {
  return (size_t)weir_attr_int(weir_op_attr(function, "workgroup_attributions"));
}

weir_values weir_gpu_attributions(const weir_op *function, weir_gpu_address_space space) {
  weir_values args = weir_block_args(weir_op_body(function));
  size_t first = weir_function_inputs(weir_gpu_func_function_type(function)).count;
  size_t count = workgroup_attribution_count(function);
  if (space != WEIR_GPU_WORKGROUP) {
    first += count;
    count = args.count - first;
  }
  return count ? (weir_values){args.at + first, count} : WEIR_NO_VALUES;
}

static weir_status verify_func(const weir_op *op) {
  const weir_type *type = weir_gpu_func_function_type(op);
  if (!weir_op_is(weir_op_parent(op), &weir_gpu_module_op))
    return weir_op_error(op, "must be directly in a gpu.module");
  if (!weir_op_body(op)) return weir_op_error(op, "needs a body");
  if (weir_gpu_is_kernel(op) && weir_function_results(type).count)
    return weir_op_error(op, "is a kernel, so it returns nothing");
  weir_values args = weir_block_args(weir_op_body(op));
  size_t inputs = weir_function_inputs(type).count;
  if (workgroup_attribution_count(op) > args.count - inputs)
    return weir_op_error(op, "has fewer arguments than 'workgroup_attributions' needs");
  for (size_t i = inputs; i < args.count; i++)
    if (!weir_memref_ranked.accepts_type(weir_value_type(args.at[i])))
      return weir_op_error(op, "attribution #%zu must be a memref", i - inputs);
  return WEIR_OK;
}

static weir_status verify_return(const weir_op *op) {
  const weir_op *function = weir_op_parent(op);
  if (!weir_op_is(function, &weir_gpu_func_op))
    return weir_op_error(op, "must be directly in a gpu.func");
  const weir_type *type = weir_gpu_func_function_type(function);
  if (weir_values_have_types(weir_op_operands(op), weir_function_results(type))) return WEIR_OK;
  return weir_op_error(op, "does not match the function's type %s", weir_type_text(type));
}

static weir_status verify_launch(const weir_op *op) {
  weir_values arguments = weir_op_operand_field(op, LAUNCH_ARGUMENTS);
  if (weir_op_operands(op).count !=
      6 + weir_op_operand_field(op, LAUNCH_SHARED_BYTES).count + arguments.count)
    return weir_op_error(op, "with dependencies, clusters or a stream is not supported");
  const weir_attr *name = weir_op_attr(op, "kernel");
  const weir_op *kernel = weir_symbol_lookup(op, name);
  if (!weir_gpu_is_kernel(kernel))
    return weir_op_error(op, "launches %s, which is not a kernel", weir_attr_text(name));
  const weir_type *type = weir_gpu_func_function_type(kernel);
  if (weir_values_have_types(arguments, weir_function_inputs(type))) return WEIR_OK;
  return weir_op_error(op, "does not match the kernel's type %s", weir_type_text(type));
}

// ---- Working together

static weir_status verify_rotate(const weir_op *op) {
  int32_t width = weir_gpu_rotate_width(op), offset = weir_gpu_rotate_offset(op);
  if (is_power_of_two(width) && offset >= 0 && offset < width) return WEIR_OK;
  return weir_op_error(op, "needs a width that is a power of two, and an offset below it");
}

static weir_status verify_broadcast(const weir_op *op) {
  if (!weir_gpu_subgroup_broadcast_lane(op) == !weir_gpu_subgroup_broadcast_broadcast_type(op))
    return WEIR_OK;
  return weir_op_error(op, "takes a lane exactly if it is of 'specific_lane'");
}

static weir_status verify_reduce(const weir_op *op) {
  if (!weir_vector_combiner((weir_vector_kind)weir_attr_int(weir_op_attr(op, "op")),
                            weir_result_type(op)))
    return weir_op_error(op, "has a kind that does not apply to %s",
                         weir_type_text(weir_result_type(op)));
  if (weir_op_region_count(op))
    return weir_op_body(op) ? weir_op_error(op, "with a body is not supported") : WEIR_OK;
  const weir_attr *size = weir_op_attr(op, "cluster_size"),
                  *step = weir_op_attr(op, "cluster_stride");
  if ((size && !is_power_of_two(weir_attr_int(size))) ||
      (step && (!size || !is_power_of_two(weir_attr_int(step)))))
    return weir_op_error(op, "needs a cluster whose size and stride are powers of two");
  return WEIR_OK;
}

// ---- Ranges

static void infer_id_range(const weir_dataflow *ranges, const weir_value *result,
                           weir_int_range *range) {
  (void)ranges;
  const weir_op *op = weir_value_op(result);
  if (weir_op_def_of(op)->parse != weir_gpu_parse_query) return;
  bool is_count = weir_op_is(op, &weir_gpu_block_dim_op) || weir_op_is(op, &weir_gpu_grid_dim_op) ||
                  weir_op_is(op, &weir_gpu_subgroup_size_op) ||
                  weir_op_is(op, &weir_gpu_num_subgroups_op);
  int64_t bound = weir_attr_int(weir_op_attr(op, "upper_bound"));
  *range = weir_signed_range(range->width, is_count, (bound > 0 ? bound : UINT32_MAX) - !is_count);
}

static const weir_integer_semantics id_ranges = {.infer = infer_id_range};

#include "gpu_ops.def"
