// Passes on one invocation's code. Each does what LLVM could not once that code has been widened.
#ifndef WEIR_INTERNAL_SIMT_OPTIMIZE_H
#define WEIR_INTERNAL_SIMT_OPTIMIZE_H

#include <weir/pass.h>

WEIR_API const weir_pass_def weir_simt_hoist_loads_pass, weir_simt_simplify_branches_pass,
    weir_simt_unroll_pass, weir_simt_promote_private_pass;

#endif
