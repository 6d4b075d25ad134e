// Running compiled kernels on a pool of threads. docs/kernel-abi.md describes the ABI.
//
// This header and its library stand alone: they need neither the rest of Weir nor LLVM. Structs
// that callers fill in take zero as every member's default; initialise them with designators or
// {0}.
#ifndef WEIR_DISPATCH_H
#define WEIR_DISPATCH_H

#include <stddef.h>
#include <stdint.h>

#define WEIR_DISPATCH_API extern __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

// ---- What the JIT and ahead-of-time objects provide

#define WEIR_KERNEL_ABI_VERSION 1
#define WEIR_SCRATCH_ALIGNMENT 64

typedef struct weir_memory {
  void *data;    ///< May be NULL when `size` is 0.
  uint64_t size; ///< In bytes.
} weir_memory;

/// Runs the workgroups from `first_group` up to `end_group`, which are numbered with x fastest.
/// `resources` has one element for each of the descriptor's. `scratch` may hold anything.
typedef void weir_kernel_entry(const weir_memory *resources, const uint32_t group_count[3],
                               void *scratch, uint64_t first_group, uint64_t end_group);

typedef enum weir_resource_kind {
  WEIR_RESOURCE_STORAGE,
  WEIR_RESOURCE_UNIFORM,
  WEIR_RESOURCE_PUSH, ///< Has no set or binding.
  /// An OpenCL argument that is passed by value: its binding, or else part of the push constants.
  WEIR_RESOURCE_VALUE,
  /// An OpenCL argument that points to local memory. It needs no binding.
  WEIR_RESOURCE_LOCAL,
  // The memory of each of these is a record from <weir/image.h>.
  WEIR_RESOURCE_SAMPLER,                ///< A weir_sampler.
  WEIR_RESOURCE_COMBINED_IMAGE_SAMPLER, ///< A weir_image with its `sampler`.
  WEIR_RESOURCE_SAMPLED_IMAGE,          ///< A weir_image, which may be a uniform texel buffer.
  WEIR_RESOURCE_STORAGE_IMAGE,          ///< A weir_image, which may be a storage texel buffer.
} weir_resource_kind;

typedef enum weir_resource_flag {
  WEIR_RESOURCE_USED = 1 << 0, ///< The kernel cannot be dispatched without it.
  WEIR_RESOURCE_WRITTEN = 1 << 1,
  WEIR_RESOURCE_ARRAY = 1 << 2, ///< The kernel receives a table of weir_memory.
} weir_resource_flag;

typedef struct weir_resource {
  const char *name; ///< May be empty.
  uint32_t kind;    ///< A weir_resource_kind.
  uint32_t flags;   ///< Of weir_resource_flag.
  uint32_t set;
  uint32_t binding;
  uint64_t count;  ///< The length of an array, or 0 if the dispatch decides it.
  uint32_t size;   ///< The bytes of a value or of local memory.
  uint32_t offset; ///< Of a value among the push constants.
  /// What an image or a sampler was compiled for, be that declared or fixed. May be NULL.
  const struct weir_image_state *state;
  uint8_t image_types;     ///< Bit N is set if the kernel declares weir_image_type N here.
  uint8_t numeric_formats; ///< Bit N is set if it can use texels of weir_numeric_format N.
  uint8_t is_multisampled;
  uint8_t reserved_[5];
} weir_resource;

typedef enum weir_kernel_flag {
  /// Resource N is argument N, at set 0 and binding N. Each dimension has at most 2^32 work-items.
  WEIR_KERNEL_OPENCL = 1 << 0,
  /// It runs workgroups side by side in SIMD lanes, and so is slow on ranges of only a few.
  WEIR_KERNEL_JOINS_GROUPS = 1 << 1,
} weir_kernel_flag;

/// One compiled entry point. It never changes, so any number of threads may share it.
typedef struct weir_kernel_descriptor {
  uint32_t abi_version; ///< The first member in every version.
  uint32_t local_size[3];
  weir_kernel_entry *entry;
  const char *name;
  uint64_t scratch_size; ///< In bytes, for each thread.
  const weir_resource *resources;
  uint64_t resource_count;
  uint64_t flags;         ///< Of weir_kernel_flag.
  uint64_t subgroup_size; ///< 0 in an object of release 0.1, where it is 8.
  /// NULL unless it was compiled with checks, which a direct call of `entry` leaves out.
  const struct weir_check_table *checks;
  uint64_t reserved_[1];
} weir_kernel_descriptor;

// ---- Thread pools

#define WEIR_MAX_THREADS 1024

typedef struct weir_pool weir_pool;

typedef struct weir_pool_options {
  /// How many threads work on a dispatch, its caller included. The default is one for each CPU that
  /// the creating thread may run on. More than WEIR_MAX_THREADS count as that many.
  unsigned threads;
  /// Replaces realloc(), and free() when `size` is 0. Several threads may call it at once.
  void *(*reallocate)(void *allocator, void *memory, size_t size);
  void *allocator;
  void *reserved_[4];
} weir_pool_options;

/// NULL if memory ran out or a thread could not be started. `options` may be NULL. The child of a
/// fork() may go on using a pool, which starts new threads at its next dispatch.
WEIR_DISPATCH_API __attribute__((warn_unused_result)) weir_pool *
weir_pool_create(const weir_pool_options *options);
/// No dispatch may be running on it. Accepts NULL.
WEIR_DISPATCH_API void weir_pool_destroy(weir_pool *pool);
/// 1 for NULL.
WEIR_DISPATCH_API unsigned weir_pool_threads(const weir_pool *pool);

// ---- Dispatching

#define WEIR_MAX_ARRAY_BINDINGS (1 << 20)

typedef struct weir_binding {
  uint32_t set;
  uint32_t binding;
  uint32_t index; ///< The element of a descriptor array.
  void *data;     ///< Aligned to the widest scalar in it. Bindings may overlap.
  uint64_t size;
  void *reserved_[1];
} weir_binding;

/// The place of the buffer that a kernel sees as SPV_EXT_descriptor_heap's resource heap.
#define WEIR_HEAP_SET (UINT32_MAX - 1)
#define WEIR_HEAP_BINDING 0

typedef struct weir_checker weir_checker; // See <weir/check.h>.

typedef struct weir_launch {
  uint32_t groups[3]; ///< If any is 0, nothing runs.
  /// In any order. Those that the kernel does not declare are ignored; of two for one place, the
  /// last counts.
  const weir_binding *bindings;
  size_t binding_count;
  const void *push_constants; ///< NULL if there are none.
  uint64_t push_constants_size;
  weir_checker *checker; ///< Receives what the kernel's checks find. May be NULL.
  void *reserved_[5];
} weir_launch;

typedef enum weir_dispatch_status {
  WEIR_DISPATCH_OK,
  WEIR_DISPATCH_MISSING_RESOURCE,
  WEIR_DISPATCH_INVALID_LAUNCH,
  WEIR_DISPATCH_UNKNOWN_ABI,
  WEIR_DISPATCH_OUT_OF_MEMORY,
  /// The kernel ran, but it was compiled with a limit on steps, at which some invocation stopped.
  WEIR_DISPATCH_OUT_OF_STEPS,
  /// The kernel ran, but it was compiled with checks, which found an error.
  WEIR_DISPATCH_FAULT,
} weir_dispatch_status;

typedef struct weir_dispatch_error {
  char message[256];
} weir_dispatch_error;

/// Runs every workgroup on the caller's own memory, and returns when all are done. Nothing is kept.
///
/// The calling thread works too, and alone if `pool` is NULL. Several threads may dispatch at once,
/// on one pool and with one kernel. After a failure `error`, which may be NULL, says why, and but
/// for the last two statuses no workgroup has run.
WEIR_DISPATCH_API __attribute__((warn_unused_result)) weir_dispatch_status
weir_dispatch(weir_pool *pool, const weir_kernel_descriptor *kernel, const weir_launch *launch,
              weir_dispatch_error *error);
/// The same for a caller that has matched bindings with resources itself. The entry function gets
/// `resources` and `group_count` as they are.
WEIR_DISPATCH_API __attribute__((warn_unused_result)) weir_dispatch_status weir_dispatch_resolved(
    weir_pool *pool, const weir_kernel_descriptor *kernel, const weir_memory *resources,
    const uint32_t *group_count, weir_dispatch_error *error);

// ---- Messages from debugPrintfEXT

/// A kernel that prints has a storage buffer here: its log, which starts with 8 bytes of zeros. It
/// may be left unbound, unless the kernel can abort, and nothing is printed then.
#define WEIR_LOG_SET UINT32_MAX
#define WEIR_LOG_BINDING (UINT32_MAX - 1)

typedef struct weir_message {
  const char *text; ///< Lasts during the call.
  uint32_t group_id[3];
  uint32_t local_index;
  uint32_t is_abort; ///< The invocation ended here, with OpAbortKHR.
} weir_message;

typedef void weir_message_fn(void *data, const weir_message *message);

/// Empties the log of a finished dispatch, while its kernel is still loaded. `receive`, which may
/// be NULL, gets the messages by workgroup, then by local index, then in the order of printing.
/// Returns WEIR_DISPATCH_OUT_OF_MEMORY if some were lost.
WEIR_DISPATCH_API weir_dispatch_status weir_take_messages(weir_memory log, weir_message_fn *receive,
                                                          void *data);

#ifdef __cplusplus
}
#endif
#endif
