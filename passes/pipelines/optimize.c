// -O, -Os and legalize-hlsl. docs/optimizer.md says what each pass contributes.
#include <weir/conversion/flatten_regions.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/passes.h>
#include <weir/pipelines.h>
#include <weir/specialize.h>
#include <weir/update_vce.h>

// clang-format off

// One function for each entry point, with values in place of variables.
#define FLATTEN                                                                                    \
  &weir_spirv_flatten_regions_pass,                                                                \
  &weir_inline_pass,                                                                               \
  &weir_spirv_localize_private_pass,                                                               \
  &weir_spirv_coalesce_variables_pass,                                                             \
  &weir_sroa_pass,                                                                                 \
  &weir_mem2reg_pass,                                                                              \
  &weir_sccp_pass,                                                                                 \
  &weir_canonicalize_pass

// Constants decide branches and loops, and constant indices then free more variables.
#define SPECIALIZE                                                                                 \
  &weir_spirv_simplify_cfg_pass,                                                                   \
  &weir_spirv_unroll_pass,                                                                         \
  &weir_canonicalize_pass,                                                                         \
  &weir_sroa_pass,                                                                                 \
  &weir_mem2reg_pass,                                                                              \
  &weir_spirv_coalesce_variables_pass

#define CLEAN_UP                                                                                   \
  &weir_gvn_pass,                                                                                  \
  &weir_canonicalize_pass,                                                                         \
  &weir_adce_pass,                                                                                 \
  &weir_spirv_simplify_cfg_pass

const weir_pass_def weir_spirv_optimize_pass = {
    .name = "O",
    .summary = "Optimises a SPIR-V module for speed.",
    .options = WEIR_OPTIONS(WEIR_PRESERVING_OPTIONS),
    .pipeline = WEIR_PASSES(
        FLATTEN,
        SPECIALIZE,
        CLEAN_UP,
        &weir_if_convert_pass,
        &weir_licm_pass,
        CLEAN_UP,
        &weir_spirv_remove_unused_pass,
        &weir_spirv_trim_capabilities_pass),
};

const weir_pass_def weir_spirv_optimize_size_pass = {
    .name = "Os",
    .summary = "Optimises a SPIR-V module for size.",
    .options = WEIR_OPTIONS(WEIR_PRESERVING_OPTIONS),
    .pipeline = WEIR_PASSES(
        FLATTEN,
        SPECIALIZE,
        CLEAN_UP,
        &weir_if_convert_pass,
        &weir_licm_pass,
        CLEAN_UP,
        &weir_spirv_remove_unused_pass,
        &weir_spirv_trim_capabilities_pass),
};

// clang-format on
