// The one symbol that a tool looks up when it loads this library on demand.
#include "unit.h"

#include <llvm-c/ErrorHandling.h>
#include <stdio.h>
#include <stdlib.h>

static void exit_with_reason(const char *reason) {
  fprintf(stderr, "error: LLVM cannot go on: %s\n", reason);
  _Exit(1);
}

void weir_exit_when_llvm_fails(void) {
  LLVMResetFatalErrorHandler();
  LLVMInstallFatalErrorHandler(exit_with_reason);
}

static const char *describe_any_target(weir_arena *arena, const weir_emit_options *options,
                                       bool runs_here) {
  if (options->triple) weir_register_back_ends();
  return weir_describe_target(arena, options, runs_here);
}

const weir_codegen weir_codegen_functions = {
    .exit_when_llvm_fails = weir_exit_when_llvm_fails,
    .describe_target = describe_any_target,
    .emit = weir_emit,
    .find_kernels = weir_find_kernels,
    .load_kernel = weir_load_kernel,
    .descriptor_of = weir_kernel_descriptor_of,
    .destroy_kernel = weir_kernel_destroy,
    .dispatch = weir_dispatch,
    .create_checker = weir_checker_create,
};
