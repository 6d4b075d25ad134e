// Looks over a kernel before it is converted, so that what cannot run is refused once, by name.
#include "lowering.h"
#include <weir/internal/prepare_debugging.h>
#include <weir/internal/specialize.h>

static const struct {
  const char *prefix, *feature;
} features[] = {
    {"Image", "OpenCL's images"},
    {"Sampler", "OpenCL's samplers"},
    {"SampledImage", "OpenCL's images"},
    {"RayQuery", "ray queries"},
    {"AccelerationStructure", "ray queries and acceleration structures"},
    {"CooperativeMatrixNV", "the cooperative matrices of SPV_NV_cooperative_matrix"},
    {"CooperativeVector", "cooperative vectors"},
    {"Tensor", "tensors"},
    {"Pipe", "pipes"},
    {"ReserveId", "pipes"},
    {"Queue", "queues and device-side enqueue"},
    {"DeviceEvent", "device events and device-side enqueue"},
};

/// What an opaque type stands for, or NULL if `type` is not one and does not point to any.
static const char *opaque_feature(const weir_type *type) {
  if (weir_spirv_pointee(type)) type = weir_spirv_pointee(type);
  type = weir_without_arrays(type);
  const char *opcode = weir_enum_name(&weir_spirv_opcode_attr_def, weir_spirv_type_opcode(type));
  const char *kind = opcode ? strstr(opcode, "Type") : NULL;
  for (size_t i = 0; kind && i < WEIR_COUNT_OF(features); i++)
    if (strncmp(kind + strlen("Type"), features[i].prefix, strlen(features[i].prefix)) == 0)
      return features[i].feature;
  return NULL;
}

weir_status weir_refuse_opaque_type(const weir_op *op, const weir_type *type) {
  const char *feature = opaque_feature(type);
  if (!feature) return WEIR_OK;
  return weir_error(weir_op_context(op), weir_op_location(op), "%s are not supported on the CPU",
                    feature);
}

static weir_status refuse_call(const weir_lowering *lowering, const weir_op *call) {
  const weir_attr *name = weir_op_attr(call, "callee");
  const weir_op *callee = weir_symbol_lookup(lowering->module, name);
  if (callee && !weir_op_body(callee))
    return weir_op_error(call, "calls %s, which the module does not define", weir_attr_text(name));
  return weir_op_error(call, "to %s has not been inlined; recursion is not supported on the CPU",
                       weir_attr_text(name));
}

/// Raw addresses are not checked, so a host must be able to tell from the module's header alone
/// that a kernel has none. An OpenCL pointer may be one in any storage class.
static bool is_undeclared_address(const weir_lowering *lowering, const weir_type *type) {
  bool may_be_raw = lowering->opencl ? weir_spirv_is_pointer(type) : weir_is_raw_pointer(type);
  return may_be_raw && weir_attr_int(weir_op_attr(lowering->module, "addressing_model")) ==
                           WEIR_SPIRV_ADDRESSING_MODEL_LOGICAL;
}

static weir_status screen_type(const weir_lowering *lowering, const weir_op *op,
                               const weir_type *type) {
  const weir_type *held = weir_spirv_pointee(type) ? weir_spirv_pointee(type) : type;
  if (!lowering->opencl && weir_is_descriptor(weir_without_arrays(held))) return WEIR_OK;
  return weir_refuse_opaque_type(op, type);
}

static weir_status screen(const weir_lowering *lowering, weir_op *op) {
  weir_context *ctx = weir_op_context(op);
  if (weir_op_region_count(op)) return weir_op_error(op, "must be flattened first");
  if (weir_op_is(op, &weir_spirv_function_call_op)) return refuse_call(lowering, op);
  if (weir_is_debug_mark(op)) return WEIR_OK;
  if (weir_is_debug_printf(op)) return weir_prepare_printf(op);
#ifdef WEIR_SPIRV_HAS_ABORT_KHR
  if (weir_op_is(op, &weir_spirv_abort_khr_op) && !lowering->opencl)
    return weir_prepare_abort(lowering->arena, op);
#endif
  if (weir_op_is(op, &weir_spirv_ext_inst_op))
    return weir_error(ctx, weir_op_location(op),
                      "the instruction set %s is not supported on the CPU",
                      weir_attr_text(weir_op_attr(op, "set")));
  if (weir_op_is(op, &weir_spirv_cl_printf_op))
    return weir_error(ctx, weir_op_location(op), "printf is not supported on the CPU");
  if (weir_op_results(op).count && screen_type(lowering, op, weir_result_type(op)))
    return WEIR_FAILED;
  if (weir_op_results(op).count && is_undeclared_address(lowering, weir_result_type(op)))
    return weir_op_error(op, "gives a raw address, but the module's addressing model is Logical");
  if (weir_op_operands(op).count && screen_type(lowering, op, weir_operand_type(op, 0)))
    return WEIR_FAILED;
  return WEIR_OK;
}

weir_status weir_screen_kernel(weir_lowering *lowering) {
  weir_for_each_op_within (op, lowering->kernel) {
    if (screen(lowering, op)) return WEIR_FAILED;
  }
  return WEIR_OK;
}
