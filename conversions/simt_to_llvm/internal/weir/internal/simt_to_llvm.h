// From a kernel that runs one workgroup to a function with the kernel ABI.
#ifndef WEIR_INTERNAL_SIMT_TO_LLVM_H
#define WEIR_INTERNAL_SIMT_TO_LLVM_H

#include <weir/pass.h>

#define WEIR_BASE_GROUPS_OPTION                                                                    \
  {.name = "base-groups",                                                                          \
   .kind = WEIR_OPTION_BOOL,                                                                       \
   .summary = "Reads the id of the first workgroup from three words after the group counts."}

WEIR_API const weir_pass_def weir_simt_to_llvm_pass;

#endif
