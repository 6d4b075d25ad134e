// Passes that have a kernel record what went wrong, in the weir_simt_report of a "report" slot.
//
// They take scalar kernels. Run the step budget first, so that an invocation that it stops still
// reports its accesses.
#ifndef WEIR_INTERNAL_SIMT_INSTRUMENT_H
#define WEIR_INTERNAL_SIMT_INSTRUMENT_H

#include <weir/pass.h>

WEIR_API const weir_pass_def weir_simt_report_bounds_pass;
WEIR_API const weir_pass_def weir_simt_step_budget_pass;
/// Runs ahead of totalize. Its option `bits` is what every undefined value becomes.
WEIR_API const weir_pass_def weir_simt_vary_undefined_pass;

#endif
