// lavapipe as a Vulkan device, and buffers in its memory.
#ifndef WEIR_BENCH_VULKAN_DEVICE_H
#define WEIR_BENCH_VULKAN_DEVICE_H

#include "runner.h"
#include <vulkan/vulkan.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name

typedef struct mapped_buffer {
  VkBuffer handle;
  void *data;
} mapped_buffer;

/// Prints its version.
VkPhysicalDevice find_lavapipe(void);
/// With every feature but bounds checks, which are off as in a program's release build.
VkDevice open_device(VkPhysicalDevice physical);
mapped_buffer upload(VkDevice device, file_bytes bytes);
/// With optimal tiling, and nothing in it yet.
VkImage create_image(VkDevice device, const bound_buffer *source,
                     VkDescriptorImageInfo *descriptor);

#endif
