// spirv-to-cpu. docs/architecture.md says what each stage leaves for the next.
#include <weir/conversion/flatten_regions.h>
#include <weir/dialect/simt.h>
#include <weir/internal/prepare_debugging.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_passes.h>
#include <weir/internal/simt_to_llvm.h>
#include <weir/internal/specialize.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_to_simt.h>
#include <weir/passes.h>
#include <weir/pipelines.h>

#define REPORT_BOUNDS                                                                              \
  {.name = "report-bounds",                                                                        \
   .kind = WEIR_OPTION_BOOL,                                                                       \
   .summary = "Has kernels record their first access that is out of range."}

static weir_status report_bounds_if_asked(weir_pass *pass) {
  if (!weir_pass_bool(pass, "report-bounds")) return WEIR_OK;
  return weir_run_pass(pass->root, &weir_simt_report_bounds_pass, NULL);
}

static const weir_pass_def optional_report_bounds_pass = {
    .name = "simt-report-bounds",
    .options = WEIR_OPTIONS(REPORT_BOUNDS),
    .run = report_bounds_if_asked,
};

const weir_pass_def weir_cpu_spirv_point = {.name = "cpu-spirv", .run = weir_run_extensions};
const weir_pass_def weir_cpu_invocation_point = {
    .name = "cpu-invocation", .anchor = &weir_simt_kernel_op, .run = weir_run_extensions};
const weir_pass_def weir_cpu_gang_point = {
    .name = "cpu-gang", .anchor = &weir_simt_kernel_op, .run = weir_run_extensions};

const weir_pass_def weir_spirv_to_cpu_pass = {
    .name = "spirv-to-cpu",
    .summary = "Turns each compute entry point into a function that runs workgroups on SIMD lanes.",
    .options = WEIR_OPTIONS(
        {.name = "entry", .summary = "The only entry point to keep."},
        {.name = "spec",
         .kind = WEIR_OPTION_LIST,
         .summary = "ID=VALUE for specialization constants."},
        {.name = "unchecked",
         .kind = WEIR_OPTION_BOOL,
         .summary = "Trusts kernels to stay within their buffers."},
        WEIR_LAUNCH_OPTIONS, WEIR_FIXED_WORDS_OPTION, WEIR_BASE_GROUPS_OPTION,
        WEIR_FREED_BINDINGS_OPTION, WEIR_PRINTF_OPTION("true"), REPORT_BOUNDS, WEIR_CHECK_OPTION,
        WEIR_DEBUG_OPTION,
        {.name = "steps",
         .kind = WEIR_OPTION_INT,
         .summary = "Stops an invocation after this many loop iterations; 0 for no limit."},
        {.name = "lanes",
         .kind = WEIR_OPTION_INT,
         .summary = "The invocations that run together: 1, 8, 16, 32 or 64; 0 to choose."}),
    // clang-format off
    .pipeline = WEIR_PASSES(
        // One flat function for each entry point, with values in place of variables.
        &weir_cpu_spirv_point,
        &weir_spirv_prepare_debugging_pass,
        &weir_spirv_drop_non_semantic_pass,
        &weir_spirv_specialize_pass,
        &weir_spirv_flatten_regions_pass,
        &weir_inline_all_pass,
        &weir_spirv_localize_private_pass,
        &weir_spirv_coalesce_variables_pass,
        &weir_sroa_pass,
        &weir_mem2reg_pass,
        &weir_spirv_coalesce_variables_pass,
        // One invocation's code, on scalars.
        &weir_spirv_to_simt_pass,
        &weir_cpu_invocation_point,
        &weir_scalarize_pass,
        &weir_simt_recover_indices_pass,
        &weir_canonicalize_pass,
        &weir_totalize_pass,
        &weir_simt_watch_pass,
        &weir_simt_step_budget_pass,
        &optional_report_bounds_pass,
        &weir_simt_extend_halves_pass,
        &weir_expand_math_pass,
        &weir_simt_contract_pass,
        &weir_simt_fix_words_pass,
        &weir_simt_fold_ranges_pass,
        &weir_canonicalize_pass,
        &weir_simt_hoist_loads_pass,
        &weir_cse_pass,
        &weir_simt_simplify_branches_pass,
        &weir_simt_unroll_pass,
        &weir_simt_promote_private_pass,
        &weir_canonicalize_pass,
        &weir_simt_simplify_branches_pass,
        &weir_cse_pass,
        &weir_simt_split_offsets_pass,
        &weir_simt_join_groups_pass,
        &weir_cse_pass,
        // A gang's code, then a workgroup's, then a range of workgroups'.
        &weir_simt_widen_pass,
        &weir_cpu_gang_point,
        &weir_canonicalize_pass,
        &weir_simt_cut_barriers_pass,
        &weir_simt_to_llvm_pass),
    // clang-format on
};
