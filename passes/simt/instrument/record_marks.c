// Turns each fence that is a mark into a store to the experiment's `reached`.
#include "report.h"
#include <weir/internal/simt_experiment.h>
#include <weir/rewrite.h>

static weir_status record(const weir_reporter *reporter, weir_op *mark) {
  weir_builder b = weir_builder_before(mark);
  size_t number = weir_location_position(b.context, b.location).line;
  weir_value *offset =
      weir_llvm_i64(&b, (int64_t)(offsetof(weir_simt_experiment, reached) + number - 1));
  weir_value *yes = weir_llvm_constant_int(&b, weir_int_type(&b, 8), 1);
  const weir_op *report = weir_simt_resource(&b, reporter->report_slot);
  weir_simt_store(&b, yes, weir_op_result(report, 0), offset, weir_op_result(report, 1));
  return weir_erase(&b, mark);
}

static weir_status run(weir_pass *pass) {
  weir_reporter reporter;
  weir_reporter_open(&reporter, pass);
  weir_for_each_op_within (op, pass->root)
    if (weir_op_is(op, &weir_simt_fence_op) && weir_has_tag(op, WEIR_MARK_TAG) &&
        record(&reporter, op))
      return WEIR_FAILED;
  weir_reporter_close(&reporter);
  return WEIR_OK;
}

const weir_pass_def weir_simt_record_marks_pass = {
    .name = "simt-record-marks",
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_simt_dialect),
    .run = run,
};
