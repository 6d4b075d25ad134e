// From SPIR-V's compute entry points to simt kernels.
#ifndef WEIR_INTERNAL_SPIRV_TO_SIMT_H
#define WEIR_INTERNAL_SPIRV_TO_SIMT_H

#include <weir/pass.h>

/// What a module leaves to the device and to the launch, as options of the conversion and of the
/// pipelines around it.
// clang-format off
#define WEIR_LAUNCH_OPTIONS                                                                        \
  {.name = "target", .kind = WEIR_OPTION_LIST,                                                     \
   .summary = "The CPU: sse4, avx2, avx512 or neon, and then any of dot, f16 and bf16."},          \
  {.name = "subgroup-size", .kind = WEIR_OPTION_INT,                                               \
   .summary = "8, 16, 32 or 64; 0 for the size that the module requires, or else 8."},             \
  {.name = "images", .kind = WEIR_OPTION_LIST,                                                     \
   .summary = "SET:BINDING=WORD:WORD... for the formats and samplers that will be bound."},        \
  {.name = "local", .kind = WEIR_OPTION_LIST,                                                      \
   .summary = "X[,Y[,Z]]: the local size of OpenCL kernels that require none."},                   \
  {.name = "local-memory", .kind = WEIR_OPTION_LIST,                                               \
   .summary = "ARGUMENT=BYTES for OpenCL's pointers to local memory."},                            \
  {.name = "dimensions", .kind = WEIR_OPTION_INT,                                                  \
   .summary = "The least that get_work_dim() gives."},                                             \
  {.name = "any-launch", .kind = WEIR_OPTION_BOOL,                                                 \
   .summary = "Makes up the sizes, formats and samplers that were not given, to find an interface."}
// clang-format on

/// Takes flat, specialized and inlined SPIR-V, and replaces each spirv.module by its kernels.
WEIR_API const weir_pass_def weir_spirv_to_simt_pass;

#endif
