// From MLIR's kernel dialects to SPIR-V for Vulkan. docs/gpu.md describes the passes.
#ifndef WEIR_CONVERSION_GPU_TO_SPIRV_H
#define WEIR_CONVERSION_GPU_TO_SPIRV_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// Puts a spirv.module beside each gpu.module.
WEIR_API const weir_pass_def weir_gpu_to_spirv_pass;
/// The same, and then all else that a binary needs.
WEIR_API const weir_pass_def weir_gpu_lower_to_spirv_pass;
/// One dialect each, outside any gpu.module.
WEIR_API const weir_pass_def weir_arith_to_spirv_pass, weir_math_to_spirv_pass,
    weir_index_to_spirv_pass, weir_cf_to_spirv_pass, weir_scf_to_spirv_pass,
    weir_func_to_spirv_pass, weir_memref_to_spirv_pass, weir_vector_to_spirv_pass;
WEIR_API const weir_pass_def weir_map_memref_storage_class_pass, weir_spirv_attach_target_pass;

WEIR_END_DECLS
#endif
