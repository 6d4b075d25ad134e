// Memory, and the buffers and images in it. A device address is the host's address.
#ifndef WEIR_VULKAN_RESOURCES_H
#define WEIR_VULKAN_RESOURCES_H

#include "driver.h"

struct VkDeviceMemory_T {
  weir_vk_object object;
  char *data;
  uint64_t size;
  bool is_imported;
};

struct VkBuffer_T {
  weir_vk_object object;
  char *data;
  uint64_t size;
};

enum { WEIR_VK_PLANES = 2 };

/// Rows, slices and levels follow each other with no gaps, in either tiling and in every layout.
/// Where there is both depth and stencil, each is a plane.
struct VkImage_T {
  weir_vk_object object;
  uint32_t plane_count;
  weir_image planes[WEIR_VK_PLANES];
  uint64_t offsets[WEIR_VK_PLANES], size;
};

// Descriptors copy these records.
// clang-format off
struct VkImageView_T { weir_vk_object object; weir_image record; };
struct VkBufferView_T { weir_vk_object object; weir_image record; };
struct VkSampler_T { weir_vk_object object; weir_sampler record; };
// clang-format on

// memory.c
VkExternalMemoryProperties weir_vk_external_memory(VkExternalMemoryHandleTypeFlagBits type);
void weir_vk_require_memory(uint64_t size, VkMemoryRequirements2 *out);
/// Answers a VkBindMemoryStatus in the chain.
void weir_vk_report_bound(const void *chain);

// buffer.c
/// `size` may be VK_WHOLE_SIZE. Empty for a null buffer.
weir_memory weir_vk_buffer_range(VkBuffer buffer, uint64_t offset, uint64_t size);

// formats.c
/// Gives the format of each plane, and how many there are: 0 if `format` is not supported.
uint32_t weir_vk_plane_formats(VkFormat format, const weir_format *planes[WEIR_VK_PLANES]);

// image.c
/// The one that holds the first of `aspects`.
const weir_image *weir_vk_plane(VkImage image, VkImageAspectFlags aspects);
/// A record of those levels and layers alone. The counts may be VK_REMAINING_*.
weir_image weir_vk_subimage(VkImage image, VkImageSubresourceRange range);
/// The slices of a level, over all layers and samples.
uint32_t weir_vk_slices(const weir_image *image, uint32_t level);

#endif
