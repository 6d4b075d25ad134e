// From one invocation's code to a function that runs whole workgroups.
#ifndef WEIR_INTERNAL_SIMT_TO_LLVM_H
#define WEIR_INTERNAL_SIMT_TO_LLVM_H

#include <weir/pass.h>

/// Optional. It pays only if cse follows.
WEIR_API const weir_pass_def weir_simt_split_offsets_pass;
/// Makes a kernel run a gang: several invocations at once, one in each SIMD lane.
WEIR_API const weir_pass_def weir_simt_widen_pass;
/// Makes a widened kernel run every gang of its workgroup, from one barrier to the next.
WEIR_API const weir_pass_def weir_simt_cut_barriers_pass;
/// Makes that kernel an llvm.func that runs a range of workgroups.
WEIR_API const weir_pass_def weir_simt_to_llvm_pass;

#endif
