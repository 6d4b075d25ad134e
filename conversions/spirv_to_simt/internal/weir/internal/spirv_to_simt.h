// From SPIR-V's compute entry points to simt kernels.
#ifndef WEIR_INTERNAL_SPIRV_TO_SIMT_H
#define WEIR_INTERNAL_SPIRV_TO_SIMT_H

#include <weir/pass.h>

/// Takes flat, specialized and inlined SPIR-V, and replaces each spirv.module by its kernels.
WEIR_API const weir_pass_def weir_spirv_to_simt_pass;
/// Goes ahead of sroa and mem2reg, so that debug information costs no speed.
WEIR_API const weir_pass_def weir_spirv_drop_non_semantic_pass;

#endif
