// Compiles a SPIR-V compute kernel into this process. <weir/dispatch.h> runs it.
//
// Any number of threads may compile at once, and share what they compiled. LLVM aborts the process
// if it runs out of memory.
#ifndef WEIR_JIT_H
#define WEIR_JIT_H

#include <weir/check.h>
#include <weir/image.h>
#include <weir/support.h>

WEIR_BEGIN_DECLS

typedef struct weir_kernel weir_kernel;

typedef struct weir_specialization {
  uint32_t id;
  const char *value; ///< Read by the constant's type: "64", "0.5", "true", "bits:0x3f000000".
} weir_specialization;

typedef struct weir_local_memory {
  uint32_t argument;
  uint64_t size; ///< In bytes.
} weir_local_memory;

/// What OpenCL leaves to the launch, and Weir compiles into the kernel.
typedef struct weir_launch_shape {
  /// All 0 for the size that the kernel requires. Otherwise 0 counts as 1.
  uint32_t local_size[3];
  uint32_t dimensions;                   ///< The least that get_work_dim() gives.
  const weir_local_memory *local_memory; ///< One for each argument that points to local memory.
  size_t local_memory_count;
  WEIR_RESERVED(4);
} weir_launch_shape;

typedef enum weir_word_source {
  WEIR_WORD_UNIFORM,     ///< In the uniform buffer at `set` and `binding`.
  WEIR_WORD_PUSHED,      ///< In the push constants.
  WEIR_WORD_GROUP_COUNT, ///< In the dispatch's three counts, each with its base added.
  WEIR_WORD_BUFFER_SIZE, ///< The bytes in the buffer at `set` and `binding`. It has no offset.
} weir_word_source;

/// Four bytes of what a dispatch is given, whose value is known.
typedef struct weir_fixed_word {
  weir_word_source source;
  uint32_t set, binding;
  uint32_t offset; ///< In bytes, and a multiple of 4.
  uint32_t value;
} weir_fixed_word;

// clang-format off
typedef struct weir_fixed_words { const weir_fixed_word *at; size_t count; } weir_fixed_words;
// clang-format on

/// A specialization constant's value as Vulkan gives it: from 1 to 8 bytes in the host's order.
typedef struct weir_binary_specialization {
  uint32_t id;
  const void *data;
  size_t size;
} weir_binary_specialization;

/// What becomes of the module's debug information. docs/debugging.md shows each level in use.
typedef enum weir_debug_info {
  WEIR_DEBUG_INFO_NONE,
  WEIR_DEBUG_INFO_LINES, ///< For a profiler, at full speed.
  WEIR_DEBUG_INFO_FULL,  ///< For a debugger, with variables and without optimisation.
} weir_debug_info;

/// The options that weir_compile_options has no room for.
typedef struct weir_compile_extras {
  uint32_t lanes; ///< The invocations that run together: 1, 8, 16, 32 or 64; 0 to choose.
  /// An invocation that starts more loop iterations stops, and weir_dispatch() says so. 0 is no
  /// limit.
  uint64_t steps;
  const weir_binary_specialization *specializations; ///< These override those given as text.
  size_t specialization_count;
  /// For the IR and all of Weir's temporaries, as in weir_context_options. LLVM, and so the loaded
  /// kernel, use the C library's heap.
  void *(*reallocate)(void *allocator, void *memory, size_t size);
  void *allocator;
  uint32_t checks;     ///< Of weir_check_kind: what each dispatch looks for. See <weir/check.h>.
  uint32_t debug_info; ///< A weir_debug_info.
  /// Their dialects may be in the code, and their extensions run: see <weir/plugin.h>. No key can
  /// cover them, so such a kernel cannot be saved.
  const struct weir_plugin *const *plugins;
  size_t plugin_count;
  /// Memory that is bound may be gone, as long as no invocation reaches it. Loads then stay in
  /// their branches and loops.
  bool has_freed_bindings;
  WEIR_RESERVED(20);
} weir_compile_extras;

typedef struct weir_compile_options {
  const char *entry; ///< Needed only where there are several.
  const weir_specialization *specializations;
  size_t specialization_count;
  bool unchecked;   ///< Leaves out the bounds checks, so the kernel can reach any memory.
  const char *cpu;  ///< An LLVM CPU name, less the features that this host lacks; or NULL.
  const char *name; ///< What messages call the input.
  const weir_launch_shape *shape; ///< May be NULL.
  uint32_t subgroup_size; ///< 8, 16, 32 or 64; 0 for the size that the module requires, or else 8.
  /// The entry function's `group_count` has three more words: the id of the first workgroup.
  /// weir_dispatch() passes zeros.
  bool has_base_groups;
  /// Finds the module's faults and makes its descriptor, in a fraction of the time. The descriptor
  /// has no entry function, so it cannot be dispatched.
  bool only_describes;
  /// The kernel then runs only with images and samplers that have these states.
  const weir_image_state *image_states;
  size_t image_state_count;
  /// May be NULL. The kernel may use these values in place of what it is given, so give the same.
  const weir_fixed_words *fixed_words;
  const weir_compile_extras *extras; ///< May be NULL.
} weir_compile_options;

typedef struct weir_compile_error {
  char message[1024];
} weir_compile_error;

typedef enum weir_compile_code {
  WEIR_COMPILE_OK,
  WEIR_COMPILE_INVALID_OPTIONS, ///< Whatever the code is.
  WEIR_COMPILE_INVALID_CODE,    ///< It cannot be read, or it is a damaged saved kernel.
  /// It was read, but the options do not fit it, or it needs what Weir lacks.
  WEIR_COMPILE_CANNOT_LOWER,
  WEIR_COMPILE_BACKEND_FAILED, ///< In making, writing or linking the machine code.
  WEIR_COMPILE_OUT_OF_MEMORY,
} weir_compile_code;

/// The kind of failure, for an `error` that a function here was given.
WEIR_API weir_compile_code weir_compile_error_code(const weir_compile_error *error);

/// Compiles a SPIR-V binary, assembly, or text in the spirv dialect. Nothing passed in is kept.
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

// ---- Saved kernels, for caches

/// A digest of all that a kernel's machine code depends on.
typedef struct weir_kernel_key {
  uint8_t bytes[32];
} weir_kernel_key;

/// The key for that code and those options, on this CPU and with these builds of Weir and LLVM. It
/// compiles nothing. False if the options are malformed or memory ran out.
WEIR_API WEIR_MUST_USE bool weir_kernel_key_of(const void *code, size_t size,
                                               const weir_compile_options *options,
                                               weir_kernel_key *key);
/// Compiles like weir_kernel_compile(), and gives `sink` what weir_kernel_load() takes, in one
/// call.
WEIR_API WEIR_MUST_USE weir_status weir_kernel_save(const void *code, size_t size,
                                                    const weir_compile_options *options,
                                                    weir_sink sink, weir_compile_error *error);
/// NULL if the bytes are damaged or were not saved for `key`. That guards against accidents only:
/// they are machine code, so load none that others could have written. Nothing passed in is kept.
WEIR_API WEIR_MUST_USE weir_kernel *weir_kernel_load(const weir_kernel_key *key, const void *saved,
                                                     size_t size, weir_compile_error *error);

// ---- Dumps, for bug reports

/// A dispatch that is about to run.
typedef struct weir_dump {
  const char *folder; ///< It must exist.
  const char *name;
  const void *code; ///< With `options`, what the kernel was compiled from.
  size_t size;
  const weir_compile_options *options;
  const weir_kernel_descriptor *kernel;
  const weir_memory *resources; ///< These two are as for weir_dispatch_resolved().
  const uint32_t *group_count;
  WEIR_RESERVED(4);
} weir_dump;

/// Writes the code, the inputs, and NAME.sh, which repeats the dispatch with spv-run. Files that
/// earlier dumps have left are used again. What spv-run cannot repeat, the script says.
WEIR_API WEIR_MUST_USE weir_status weir_dump_dispatch(const weir_dump *dump,
                                                      weir_compile_error *error);

// ---- Programs: one entry point, compiled once for each shape in which it is launched

typedef struct weir_program weir_program;

/// Copies the code and the options, but for their `shape`. It compiles nothing yet, so the result
/// is NULL only if memory ran out. `options` may be NULL.
WEIR_API WEIR_MUST_USE weir_program *weir_program_create(const void *code, size_t size,
                                                         const weir_compile_options *options);
/// The kernel for `shape`, which is compiled on first use and lasts as long as the program. NULL
/// after a failure. `shape` and `error` may be NULL. Several threads may call this at once.
WEIR_API WEIR_MUST_USE const weir_kernel_descriptor *
weir_program_kernel(weir_program *program, const weir_launch_shape *shape,
                    weir_compile_error *error);
/// No dispatch of its kernels may be running. Accepts NULL.
WEIR_API void weir_program_destroy(weir_program *program);

WEIR_END_DECLS
#endif
