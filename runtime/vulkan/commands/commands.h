// A command buffer is a list of calls. Recording resolves handles to addresses, and a queue's
// thread makes the calls in order. Each ends before the next begins, so barriers record nothing.
#ifndef WEIR_VULKAN_COMMANDS_H
#define WEIR_VULKAN_COMMANDS_H

#include "driver.h"

/// What a queue's thread carries from one command to the next.
typedef struct weir_vk_run {
  VkDevice device;
  uint64_t invocations; ///< Of all its dispatches so far.
  void *log;            ///< For shaders that print. NULL until one runs; the thread frees it.
} weir_vk_run;

typedef void weir_vk_command_function(weir_vk_run *run, const void *arguments);

/// What the next dispatch will use. It points to what never changes again, so dispatches share it.
typedef struct weir_vk_bound {
  VkPipeline pipeline;
  VkDescriptorSet sets[WEIR_VK_SETS];
  VkDescriptorSet pushed_set; ///< The latest, whose layout the command buffer holds.
  char push_bytes[WEIR_VK_PUSH_BYTES];
  uint32_t push_size;           ///< The end of what was ever pushed.
  const weir_memory *push_copy; ///< NULL if the bytes have changed since one was made.
} weir_vk_bound;

struct VkCommandBuffer_T {
  weir_vk_object object;
  weir_vk_link link;
  VkCommandPool pool;
  VkDevice device;
  VkResult status; ///< A failure sticks until vkEndCommandBuffer.
  struct weir_vk_block *blocks;
  struct weir_vk_command *first, *last;
  struct weir_vk_held_layout *held_layouts;
  struct weir_vk_early_dispatch *image_dispatches; ///< Those that need a variant, newest first.
  weir_vk_bound bound;
};

// command_buffer.c
/// Zeroed memory that lasts until the command buffer is reset. NULL once recording has failed.
void *weir_vk_command_memory(VkCommandBuffer commands, size_t size);
/// Appends a call with a copy of the arguments.
void weir_vk_record(VkCommandBuffer commands, weir_vk_command_function *function,
                    const void *arguments, size_t size);
#define WEIR_VK_RECORD(commands, function, type, ...)                                              \
  weir_vk_record(commands, function, &(type){__VA_ARGS__}, sizeof(type))
/// Keeps the layout alive until the command buffer is reset. False if recording has failed.
bool weir_vk_hold_layout(VkCommandBuffer commands, VkDescriptorSetLayout layout);
void weir_vk_run_commands(weir_vk_run *run, VkCommandBuffer commands);

// dispatch.c
/// Has the device's threads compile the variants that its dispatches lack.
void weir_vk_compile_variants(VkCommandBuffer commands);

// transfer.c
/// Runs a kernel that is written in C, with `task` as its one resource, on the device's threads.
void weir_vk_share_out(VkDevice device, weir_kernel_entry *entry, weir_memory task, uint32_t count);

/// The first of some rows of bytes.
typedef struct weir_vk_place {
  char *data;
  uint64_t row_pitch, slice_pitch;
} weir_vk_place;

typedef struct weir_vk_copy {
  weir_vk_place to, from;
  uint64_t row_size;
  uint32_t rows, slices;
} weir_vk_copy;

typedef struct weir_vk_fill {
  weir_memory target; ///< Holds a whole number of patterns.
  uint32_t pattern_size;
  char pattern[16];
} weir_vk_fill;

/// Now, with the device's threads.
void weir_vk_run_copy(VkDevice device, weir_vk_copy copy);
void weir_vk_record_copy(VkCommandBuffer commands, weir_vk_copy copy);
void weir_vk_record_fill(VkCommandBuffer commands, weir_vk_fill fill);

// image_transfer.c
/// Of all its levels and layers.
void weir_vk_record_clear(VkCommandBuffer commands, const weir_image *image,
                          const VkClearColorValue *value);

#endif
