// Compute pipelines, and the caches of their kernels.
#ifndef WEIR_VULKAN_PIPELINES_H
#define WEIR_VULKAN_PIPELINES_H

#include "driver.h"

/// All that a kernel is compiled from.
typedef struct weir_vk_source {
  weir_string code;
  weir_compile_options options;
} weir_vk_source;

/// Where a dispatch finds one of the kernel's resources.
typedef struct weir_vk_slot {
  enum { WEIR_VK_UNBOUND, WEIR_VK_PUSHED, WEIR_VK_LOG, WEIR_VK_DESCRIPTOR, WEIR_VK_TABLE } kind;
  uint32_t set, index; ///< Of the binding in the set's layout.
  bool is_fixable;     ///< It holds images or samplers whose state a variant may be compiled for.
} weir_vk_slot;

/// A kernel for any push constants and uniforms.
typedef struct weir_vk_variant {
  weir_vk_source source;
  weir_kernel *kernel;
  struct weir_vk_profile *profile; ///< With the kernels for particular ones. May be NULL.
} weir_vk_variant;

struct VkPipeline_T {
  weir_vk_object object;
  /// Its source is in the pipeline's memory. If any slot is fixable, its kernel is only a
  /// description, and all the code is in `variants`.
  weir_vk_variant general;
  const weir_kernel_descriptor *descriptor;
  weir_vk_slot *slots; ///< For each of its resources.
  uint32_t fixable_count, push_size;
  pthread_mutex_t lock; ///< For adding a variant, and for the profiles.
  struct weir_vk_image_variant *_Atomic variants;
  struct weir_vk_account *account; ///< May be NULL.
  weir_compile_extras extras;
  weir_checker *checker; ///< NULL unless WEIR_VK_CHECK is set.
  weir_kernel_key key;
  _Atomic uint32_t dumps;
};

// shader_object.c
VkPipeline weir_vk_pipeline_of(VkShaderEXT shader);

// accounts.c
/// Times are in nanoseconds. Compiling includes loading from a cache, and choosing variants.
typedef struct weir_vk_cost {
  uint64_t dispatches, running, compiling;
} weir_vk_cost;

/// Pipelines with one key share it. NULL if memory ran out, which the next two accept.
struct weir_vk_account *weir_vk_open_account(const weir_kernel_key *key);
void weir_vk_label_account(struct weir_vk_account *labelled, const char *label);
void weir_vk_charge(struct weir_vk_account *charged, weir_vk_cost cost);
/// Prints what was charged since the last call, if anything was.
void weir_vk_print_accounts(void);

// kernel.c
typedef struct weir_vk_kernel_request {
  const weir_vk_source *source;
  VkPipelineCache cache; ///< May be null.
  bool may_compile;
  // Results.
  bool was_in_cache, was_compiled;
  uint64_t note; ///< A number that the disk has in the kernel's place, or 0.
  weir_kernel_key key;
} weir_vk_kernel_request;

/// From the pipeline cache, the disk or the compiler. A shader's fault gets a message.
VkResult weir_vk_get_kernel(VkDevice device, weir_vk_kernel_request *request, weir_kernel **result);
void weir_vk_dump_dispatch(VkDevice device, VkPipeline pipeline, const weir_memory *resources,
                           const uint32_t *grid);

// variants.c
/// The best for those images and samplers, or NULL if none could be had. It may compile one.
weir_vk_variant *weir_vk_choose_variant(VkDevice device, VkPipeline pipeline,
                                        const weir_memory *resources);
/// Whether that would compile nothing.
bool weir_vk_has_variant(VkPipeline pipeline, const weir_memory *resources);
/// The general one too.
void weir_vk_free_variants(VkPipeline pipeline);

// profile.c
typedef struct weir_vk_choice {
  const weir_kernel_descriptor *kernel;
  struct weir_vk_profile *profile;
  struct weir_vk_case *found;
  uint64_t asked, start; ///< When it was asked for, and when it was ready.
} weir_vk_choice;

typedef struct weir_vk_launch {
  const weir_memory *resources;
  const uint32_t *grid; ///< The three counts of workgroups, and the three bases.
} weir_vk_launch;

/// The best kernel for that launch, or NULL if there is none. It may compile one.
weir_vk_choice weir_vk_choose_kernel(VkDevice device, VkPipeline pipeline,
                                     const weir_vk_launch *launch);
/// Call it once the kernel has run.
void weir_vk_note_run(VkPipeline pipeline, const weir_vk_choice *choice);
void weir_vk_free_profile(struct weir_vk_profile *p);

// pipeline_cache.c
/// Empty if there is none. It lasts as long as the cache.
weir_string weir_vk_cache_find(VkPipelineCache cache, const weir_kernel_key *key);
/// It hides any older entry with that key. False if memory ran out.
bool weir_vk_cache_add(VkPipelineCache cache, const weir_kernel_key *key, weir_string saved);

// disk_cache.c
typedef struct weir_vk_name {
  char text[2 * sizeof(weir_kernel_key) + 1];
} weir_vk_name;

/// The start of a name stands for a kernel in messages, dumps and profiles.
#define WEIR_VK_SHORT_NAME "%.12s"

/// In hexadecimal.
weir_vk_name weir_vk_name_of(const weir_kernel_key *key);
/// Empty if there is none. The caller frees it.
weir_string weir_vk_disk_find(const weir_vk_settings *settings, const weir_kernel_key *key);
/// A failure only means compiling again next time, and is ignored.
void weir_vk_disk_add(const weir_vk_settings *settings, const weir_kernel_key *key,
                      weir_string saved);
/// Leaves a number in the kernel's place, unless another process has compiled that meanwhile.
void weir_vk_disk_note(const weir_vk_settings *settings, const weir_kernel_key *key, uint64_t note);
/// Writes the whole file or nothing, and makes the folders that lead to it.
bool weir_vk_write_file(const char *path, weir_string bytes);

#endif
