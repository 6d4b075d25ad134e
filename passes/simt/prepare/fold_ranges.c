// simt-fold-ranges: decides what the ranges of the local ids decide. A test such as id < n, for an
// n past the workgroup's size, would otherwise make its branch and any loop around it divergent.
#include <weir/dataflow.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

static weir_status run(weir_pass *pass) {
  const weir_dataflow *ranges = weir_pass_ranges(pass, pass->root);
  weir_for_each_op_within (op, pass->root) {
    if (!weir_op_has_trait(op, WEIR_PURE) || weir_op_has_trait(op, WEIR_CONSTANT) ||
        weir_op_results(op).count != 1 || !weir_is_integer(weir_result_type(op)))
      continue;
    const weir_attr *value = weir_dataflow_constant(ranges, weir_op_result(op, 0));
    if (!value) continue;
    weir_builder b = weir_builder_before(op);
    if (weir_replace(&b, op,
                     weir_llvm_constant_int(&b, weir_result_type(op), weir_attr_int(value))))
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

const weir_pass_def weir_simt_fold_ranges_pass = {
    .name = "simt-fold-ranges",
    .summary = "Folds the integers and conditions of a kernel that ranges leave only one value.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
