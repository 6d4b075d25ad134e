// Named pipelines.
#ifndef WEIR_PIPELINES_H
#define WEIR_PIPELINES_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// spirv-to-cpu: turns each compute entry point into an llvm.func that runs a range of workgroups
/// on SIMD lanes.
WEIR_API const weir_pass_def weir_spirv_to_cpu_pass;

WEIR_END_DECLS
#endif
