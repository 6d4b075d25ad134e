// Compiles a SPIR-V compute kernel into this process. <weir/dispatch.h> runs it.
//
// Any number of threads may compile at once, and share what they compiled. LLVM aborts the process
// if it runs out of memory.
#ifndef WEIR_JIT_H
#define WEIR_JIT_H

#include <weir/dispatch.h>
#include <weir/support.h>

WEIR_BEGIN_DECLS

typedef struct weir_kernel weir_kernel;

typedef struct weir_specialization {
  uint32_t id;
  const char *value; ///< Read by the constant's type: "64", "0.5", "true".
} weir_specialization;

typedef struct weir_compile_options {
  const char *entry; ///< Needed only where there are several.
  const weir_specialization *specializations;
  size_t specialization_count;
  bool unchecked;   ///< Leaves out the bounds checks, so the kernel can reach any memory.
  const char *cpu;  ///< An LLVM CPU name, less the features that this host lacks; or NULL.
  const char *name; ///< What messages call the input.
  WEIR_RESERVED(6);
} weir_compile_options;

typedef struct weir_compile_error {
  char message[1024];
} weir_compile_error;

/// Compiles a SPIR-V binary, or text in the spirv dialect. Nothing that is passed in is kept.
///
/// The caller owns the kernel. After a failure the result is NULL, and `error` says where and why.
/// `options` and `error` may be NULL.
WEIR_API WEIR_MUST_USE weir_kernel *weir_kernel_compile(const void *code, size_t size,
                                                        const weir_compile_options *options,
                                                        weir_compile_error *error);
/// The same for IR, which is lowered in place. Errors go to the handler of the module's context.
/// The kernel needs neither the module nor the context afterwards.
WEIR_API WEIR_MUST_USE weir_kernel *weir_kernel_compile_module(weir_module *module,
                                                               const weir_compile_options *options);

/// For weir_dispatch(), and for reflection: its name, workgroup size and resources. It lasts as
/// long as the kernel.
WEIR_API const weir_kernel_descriptor *weir_kernel_descriptor_of(const weir_kernel *kernel);
/// No dispatch of it may be running. Accepts NULL.
WEIR_API void weir_kernel_destroy(weir_kernel *kernel);

WEIR_END_DECLS
#endif
