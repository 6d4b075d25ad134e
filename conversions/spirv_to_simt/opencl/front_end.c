// What happens to an OpenCL kernel before and after the patterns, and which patterns are its own.
#include "opencl/opencl.h"
#include <weir/internal/llvm.h>

const weir_patterns weir_opencl_patterns = WEIR_PATTERNS(
    {.include = &weir_opencl_variable_patterns}, {.include = &weir_opencl_cast_patterns},
    {.include = &weir_opencl_transfer_patterns}, {.include = &weir_opencl_collective_patterns});

weir_status weir_begin_opencl(weir_lowering *lowering, const weir_pass *pass,
                              const weir_op *function) {
  const weir_attr *addressing = weir_op_attr(lowering->module, "addressing_model");
  if (weir_attr_int(addressing) == WEIR_SPIRV_ADDRESSING_MODEL_PHYSICAL32)
    return weir_op_error(lowering->module, "has Physical32 addressing, but kernels on the CPU need "
                                           "Physical64; compile for spir64");
  lowering->opencl = WEIR_NEW(lowering->arena, weir_opencl, 1);
  lowering->opencl->dimensions = weir_pass_int(pass, "dimensions");
  if ((uint64_t)lowering->opencl->dimensions > 3)
    return weir_op_error(function, "cannot be launched in %lld dimensions; the limit is 3",
                         (long long)lowering->opencl->dimensions);
  lowering->value_options.approximate = false;
  return weir_collect_arguments(lowering, pass, function);
}

/// Memory is zeroed once and never shared between variables, so lifetimes say nothing of use.
static void erase_lifetime_markers(const weir_lowering *lowering) {
  weir_for_each_op_within (op, lowering->kernel)
    if (weir_op_is(op, &weir_spirv_lifetime_start_op) ||
        weir_op_is(op, &weir_spirv_lifetime_stop_op))
      weir_op_erase(op);
}

static bool reveals_address(const weir_op *op) {
  if (weir_op_is(op, &weir_spirv_store_op)) return !weir_element_width(weir_operand_type(op, 1));
  return (weir_op_is(op, &weir_spirv_convert_ptr_to_u_op) ||
          weir_op_is(op, &weir_spirv_bitcast_op)) &&
         weir_spirv_is_pointer(weir_operand_type(op, 0)) &&
         !weir_spirv_is_pointer(weir_result_type(op));
}

void weir_prepare_opencl(weir_lowering *lowering) {
  weir_for_each_op_within (op, lowering->kernel) lowering->reveals_addresses |= reveals_address(op);
  erase_lifetime_markers(lowering);
  weir_replace_arguments(lowering);
}

static bool is_inexact(const weir_op *op) {
  static const weir_op_def *const functions[] = {
      &weir_llvm_exp_op,  &weir_llvm_exp2_op,  &weir_llvm_exp10_op, &weir_llvm_log_op,
      &weir_llvm_log2_op, &weir_llvm_log10_op, &weir_llvm_sin_op,   &weir_llvm_cos_op,
      &weir_llvm_tan_op,  &weir_llvm_asin_op,  &weir_llvm_acos_op,  &weir_llvm_atan_op,
      &weir_llvm_sinh_op, &weir_llvm_cosh_op,  &weir_llvm_tanh_op,  &weir_llvm_atan2_op,
      &weir_llvm_pow_op,  &weir_llvm_frem_op};
  for (size_t i = 0; i < WEIR_COUNT_OF(functions); i++)
    if (weir_op_is(op, functions[i])) return true;
  return false;
}

weir_status weir_finish_opencl(weir_lowering *lowering) {
  const weir_attr *present = weir_unit_attr(weir_op_context(lowering->kernel));
  weir_for_each_op_within (op, lowering->kernel)
    if (is_inexact(op)) weir_op_set_attr(op, WEIR_PRECISE_ATTR, present);
  weir_uncheck_addresses(lowering);
  return weir_answer_space_questions(lowering);
}
