// The one symbol that a tool looks up when it loads this library on demand.
#include <weir/internal/jit.h>

const weir_codegen weir_codegen_functions = {
    .exit_when_llvm_fails = weir_exit_when_llvm_fails,
    .emit = weir_emit,
    .find_kernels = weir_find_kernels,
    .load_kernel = weir_load_kernel,
    .descriptor_of = weir_kernel_descriptor_of,
    .destroy_kernel = weir_kernel_destroy,
    .dispatch = weir_dispatch,
};
