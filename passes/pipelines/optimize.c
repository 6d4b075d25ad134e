// -O, -Os and legalize-hlsl. docs/optimizer.md says what each pass contributes.
#include <weir/conversion/flatten_regions.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/passes.h>
#include <weir/pipelines.h>
#include <weir/resolve_input_refs.h>
#include <weir/specialize.h>
#include <weir/update_vce.h>

static weir_status merge_returns_of_handles(weir_pass *pass) {
  return weir_spirv_merge_returns_of_handles(pass->arena, pass->root);
}

// It stores handles in a variable, which is valid only if the passes after it remove that.
static const weir_pass_def merge_returns_of_handles_pass = {
    .name = "spirv-merge-returns-of-handles",
    .anchor = &weir_spirv_func_op,
    .run = merge_returns_of_handles,
};

// clang-format off

// One function for each entry point, with values in place of variables.
#define FLATTEN                                                                                    \
  &weir_inline_pass,                                                                               \
  &weir_spirv_localize_private_pass,                                                               \
  &weir_spirv_coalesce_variables_pass,                                                             \
  &weir_sroa_pass,                                                                                 \
  &weir_mem2reg_pass,                                                                              \
  &weir_sccp_pass,                                                                                 \
  &weir_spirv_simplify_pass

// Constants decide branches and loops, and constant indices then free more variables.
#define SPECIALIZE                                                                                 \
  &weir_spirv_simplify_cfg_pass,                                                                   \
  &weir_spirv_unroll_pass,                                                                         \
  &weir_sroa_pass,                                                                                 \
  &weir_mem2reg_pass,                                                                              \
  &weir_spirv_coalesce_variables_pass,                                                             \
  &weir_spirv_forward_copies_pass

#define CLEAN_UP                                                                                   \
  &weir_gvn_pass,                                                                                  \
  &weir_spirv_simplify_pass,                                                                       \
  &weir_adce_pass,                                                                                 \
  &weir_spirv_simplify_cfg_pass

#define OPTIMIZE                                                                                   \
  &weir_spirv_flatten_regions_pass,                                                                \
  FLATTEN,                                                                                         \
  SPECIALIZE,                                                                                      \
  CLEAN_UP,                                                                                        \
  &weir_if_convert_pass,                                                                           \
  &weir_licm_pass,                                                                                 \
  &weir_spirv_trim_parameters_pass,                                                                \
  &weir_spirv_trim_components_pass,                                                                \
  CLEAN_UP,                                                                                        \
  &weir_spirv_remove_unused_pass,                                                                  \
  &weir_spirv_trim_capabilities_pass

const weir_pass_def weir_spirv_optimize_pass = {
    .name = "O",
    .summary = "Optimises a SPIR-V module for speed.",
    .options = WEIR_OPTIONS(WEIR_PRESERVING_OPTIONS),
    .pipeline = WEIR_PASSES(OPTIMIZE),
};

const weir_pass_def weir_spirv_optimize_size_pass = {
    .name = "Os",
    .summary = "Optimises a SPIR-V module for size.",
    .options = WEIR_OPTIONS(WEIR_PRESERVING_OPTIONS),
    .pipeline = WEIR_PASSES(OPTIMIZE, &weir_spirv_trim_members_pass),
};

const weir_pass_def weir_spirv_legalize_hlsl_pass = {
    .name = "legalize-hlsl",
    .summary = "Makes what an HLSL compiler emits valid, by removing its copies of resources.",
    .options = WEIR_OPTIONS(WEIR_PRESERVING_OPTIONS),
    .pipeline = WEIR_PASSES(
        &weir_spirv_flatten_regions_pass,
        &merge_returns_of_handles_pass,
        FLATTEN,
        SPECIALIZE,
        CLEAN_UP,
        // A resource may be chosen by a branch or an index that has only now become constant.
        SPECIALIZE,
        CLEAN_UP,
        &weir_spirv_resolve_input_refs_pass,
        &weir_spirv_remove_unused_pass),
};

// clang-format on
