// A file with a gpu.module, of which only the SPIR-V runs.
#include <weir/conversion/gpu_to_spirv.h>
#include <weir/dialect/gpu_ops.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/tool.h>

weir_status weir_keep_only_spirv(weir_op *root) {
  bool has_gpu = false, has_spirv = false;
  weir_for_each_op (op, weir_op_body(root)) {
    has_gpu |= weir_op_is(op, &weir_gpu_module_op);
    has_spirv |= weir_op_is(op, &weir_spirv_module_op);
  }
  if (!has_gpu) return WEIR_OK;
  if (!has_spirv && weir_run_pass(root, &weir_gpu_lower_to_spirv_pass, NULL)) return WEIR_FAILED;
  weir_for_each_op (op, weir_op_body(root))
    if (weir_op_is(op, &weir_gpu_module_op) || weir_op_has_trait(op, WEIR_FUNCTION))
      weir_op_erase(op);
  return WEIR_OK;
}
