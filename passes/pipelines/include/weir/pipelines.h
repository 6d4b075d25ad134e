// Named pipelines.
#ifndef WEIR_PIPELINES_H
#define WEIR_PIPELINES_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// spirv-to-cpu: turns each compute entry point into an llvm.func that runs a range of workgroups
/// on SIMD lanes.
WEIR_API const weir_pass_def weir_spirv_to_cpu_pass;

/// Its extension points, in order. docs/plugins.md says what the IR is like at each.
///
/// cpu-spirv: the builtin.module as it was read.
WEIR_API const weir_pass_def weir_cpu_spirv_point;
/// cpu-invocation: each simt.kernel, with one invocation's code in the llvm and simt dialects.
WEIR_API const weir_pass_def weir_cpu_invocation_point;
/// cpu-gang: each simt.kernel, with the code of a gang of invocations on vectors.
WEIR_API const weir_pass_def weir_cpu_gang_point;

/// -O and -Os: optimise a SPIR-V module for speed and for size.
WEIR_API const weir_pass_def weir_spirv_optimize_pass, weir_spirv_optimize_size_pass;
/// legalize-hlsl: removes the local copies of resources that HLSL compilers emit.
WEIR_API const weir_pass_def weir_spirv_legalize_hlsl_pass;

WEIR_END_DECLS
#endif
