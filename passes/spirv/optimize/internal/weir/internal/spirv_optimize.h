// The optimiser's passes that are particular to SPIR-V.
#ifndef WEIR_INTERNAL_SPIRV_OPTIMIZE_H
#define WEIR_INTERNAL_SPIRV_OPTIMIZE_H

#include <weir/pass.h>

WEIR_API const weir_pass_def weir_spirv_coalesce_variables_pass;
WEIR_API const weir_pass_def weir_spirv_forward_copies_pass;
WEIR_API const weir_pass_def weir_spirv_remove_unused_pass;
WEIR_API const weir_pass_def weir_spirv_simplify_pass;
WEIR_API const weir_pass_def weir_spirv_simplify_cfg_pass;
WEIR_API const weir_pass_def weir_spirv_trim_components_pass;
WEIR_API const weir_pass_def weir_spirv_trim_members_pass;
WEIR_API const weir_pass_def weir_spirv_trim_parameters_pass;
WEIR_API const weir_pass_def weir_spirv_unroll_pass;

// clang-format off
#define WEIR_PRESERVING_OPTIONS                                                                    \
  {.name = "preserve-bindings", .kind = WEIR_OPTION_BOOL,                                          \
   .summary = "Keeps the resources that nothing uses."},                                           \
  {.name = "preserve-interface", .kind = WEIR_OPTION_BOOL,                                         \
   .summary = "Keeps every variable that an entry point lists."},                                  \
  {.name = "preserve-spec-constants", .kind = WEIR_OPTION_BOOL,                                    \
   .summary = "Keeps the specialization constants that nothing uses."}
// clang-format on

#endif
