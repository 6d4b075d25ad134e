// From a kernel that runs one workgroup to a function with the kernel ABI.
#ifndef WEIR_INTERNAL_SIMT_TO_LLVM_H
#define WEIR_INTERNAL_SIMT_TO_LLVM_H

#include <weir/pass.h>

WEIR_API const weir_pass_def weir_simt_to_llvm_pass;

#endif
