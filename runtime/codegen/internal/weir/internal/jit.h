// The steps of weir_kernel_compile_module(), for tools that look at what lies between them.
#ifndef WEIR_INTERNAL_JIT_H
#define WEIR_INTERNAL_JIT_H

#include <weir/emit.h>
#include <weir/internal/kernel_report.h>
#include <weir/internal/pass.h>
#include <weir/internal/simt_interface.h>
#include <weir/jit.h>

/// An llvm.func that --spirv-to-cpu made of an entry point.
typedef struct weir_lowered_kernel {
  const weir_op *function;
  weir_simt_interface interface;
  uint32_t local_size[3], subgroup_size;
  uint64_t scratch_size;
} weir_lowered_kernel;

// clang-format off
typedef struct weir_lowered_kernels { const weir_lowered_kernel *at; size_t count; } weir_lowered_kernels;
// clang-format on

/// Its last byte holds the code, since the struct has kept its size from release 0.1.
static inline void weir_set_compile_code(weir_compile_error *error, weir_compile_code code) {
  error->message[sizeof error->message - 1] = (char)code;
}

WEIR_API weir_setting weir_fixed_word_setting(weir_arena *arena, weir_fixed_word word);

/// A kernel's machine code, as --emit=obj writes it.
typedef struct weir_object {
  weir_string bytes;
  const char *symbol; ///< Of its descriptor.
} weir_object;

// All but the last are called under protection, and allocate from `arena`.

/// The option `target` of --spirv-to-cpu for that CPU, or NULL after an error. With `runs_here`,
/// less what the host lacks.
WEIR_API const char *weir_describe_target(weir_arena *arena, const weir_emit_options *options,
                                          bool runs_here);
/// Runs --spirv-to-cpu with these options of it, for `cpu` on this host, unless `module` holds
/// lowered kernels already.
WEIR_API weir_status weir_lower_kernels(weir_arena *arena, weir_op *module, weir_settings settings,
                                        const char *cpu);
WEIR_API weir_status weir_find_kernels(weir_arena *arena, const weir_op *module,
                                       weir_lowered_kernels *kernels);
/// The one called `entry`, or with NULL the only one. NULL after an error.
WEIR_API const weir_lowered_kernel *weir_choose_kernel(weir_arena *arena, const weir_op *module,
                                                       const char *entry);
/// What the kernel's descriptor says of the slot.
WEIR_API weir_resource weir_resource_of_slot(const weir_slot *slot);
/// For `cpu` on this host.
WEIR_API weir_status weir_make_object(weir_arena *arena, const weir_op *module,
                                      const weir_lowered_kernel *kernel,
                                      const weir_compile_options *options, weir_object *object);
/// NULL after an error. The kernel needs neither the object nor the context afterwards.
WEIR_API weir_kernel *weir_load_object(weir_context *ctx, weir_object object);
/// Both of those.
WEIR_API weir_kernel *weir_load_kernel(weir_arena *arena, const weir_op *module,
                                       const weir_lowered_kernel *kernel, const char *cpu);

/// For a tool's main(): when LLVM gives up, the process exits with a message and status 1.
WEIR_API void weir_exit_when_llvm_fails(void);

/// What a tool needs of this library if it loads it on demand.
typedef struct weir_codegen {
  __typeof__(weir_exit_when_llvm_fails) *exit_when_llvm_fails;
  __typeof__(weir_describe_target) *describe_target;
  __typeof__(weir_emit) *emit;
  __typeof__(weir_find_kernels) *find_kernels;
  __typeof__(weir_load_kernel) *load_kernel;
  __typeof__(weir_kernel_descriptor_of) *descriptor_of;
  __typeof__(weir_kernel_destroy) *destroy_kernel;
  __typeof__(weir_dispatch) *dispatch;
  __typeof__(weir_checker_create) *create_checker;
} weir_codegen;

WEIR_API const weir_codegen weir_codegen_functions;

#endif
