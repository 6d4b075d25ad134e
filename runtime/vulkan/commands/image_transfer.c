// Copying and clearing images, in commands and on the host. Each region becomes rows of bytes.
#include "commands.h"
#include "resources/resources.h"

static uint64_t blocks(const weir_image *image, uint32_t texels) {
  return ((uint64_t)texels + image->format.block_extent - 1) / image->format.block_extent;
}

static weir_image subimage(VkImage image, VkImageSubresourceLayers layers) {
  return weir_vk_subimage(image,
                          (VkImageSubresourceRange){layers.aspectMask, layers.mipLevel, 1,
                                                    layers.baseArrayLayer, layers.layerCount});
}

static weir_vk_place place_in(const weir_image *image, uint32_t level, VkOffset3D at) {
  uint64_t size = image->format.block_size;
  weir_image_level pitches = image->levels[level];
  uint64_t block = pitches.offset + (uint64_t)at.z * pitches.slice_pitch +
                   blocks(image, (uint32_t)at.y) * pitches.row_pitch +
                   blocks(image, (uint32_t)at.x);
  return (weir_vk_place){(char *)image->data + block * size, pitches.row_pitch * size,
                         pitches.slice_pitch * size};
}

/// It lacks only `to`.
static weir_vk_copy copy_from(const weir_image *image, VkOffset3D at, VkExtent3D extent) {
  return (weir_vk_copy){.from = place_in(image, 0, at),
                        .row_size = blocks(image, extent.width) * image->format.block_size,
                        .rows = (uint32_t)blocks(image, extent.height),
                        .slices =
                            image->type == WEIR_IMAGE_3D ? extent.depth : weir_vk_slices(image, 0)};
}

// ---- Between images

/// Records the copy if there are commands, and else makes it now.
static void copy_images(VkDevice device, VkCommandBuffer commands, VkImage from, VkImage to,
                        VkImageCopy region) {
  // Either both have the same aspects, or each has one.
  bool are_alike = region.srcSubresource.aspectMask == region.dstSubresource.aspectMask;
  for (VkImageAspectFlags rest = region.srcSubresource.aspectMask; rest; rest &= rest - 1) {
    if (are_alike)
      region.srcSubresource.aspectMask = region.dstSubresource.aspectMask = rest & -rest;
    weir_image source = subimage(from, region.srcSubresource),
               target = subimage(to, region.dstSubresource);
    weir_vk_copy copy = copy_from(&source, region.srcOffset, region.extent);
    copy.to = place_in(&target, 0, region.dstOffset);
    if (commands) weir_vk_record_copy(commands, copy);
    else weir_vk_run_copy(device, copy);
  }
}

static VkImageCopy plain_region(const VkImageCopy2 *region) {
  return (VkImageCopy){region->srcSubresource, region->srcOffset, region->dstSubresource,
                       region->dstOffset, region->extent};
}

void weir_vkCmdCopyImage(VkCommandBuffer commands, VkImage from, VkImageLayout from_layout,
                         VkImage to, VkImageLayout to_layout, uint32_t count,
                         const VkImageCopy *regions) {
  for (uint32_t i = 0; i < count; i++)
    copy_images(commands->device, commands, from, to, regions[i]);
}

void weir_vkCmdCopyImage2(VkCommandBuffer commands, const VkCopyImageInfo2 *info) {
  for (uint32_t i = 0; i < info->regionCount; i++)
    copy_images(commands->device, commands, info->srcImage, info->dstImage,
                plain_region(&info->pRegions[i]));
}

VkResult weir_vkCopyImageToImage(VkDevice device, const VkCopyImageToImageInfo *info) {
  for (uint32_t i = 0; i < info->regionCount; i++)
    copy_images(device, NULL, info->srcImage, info->dstImage, plain_region(&info->pRegions[i]));
  return VK_SUCCESS;
}

// ---- Between an image and memory

static weir_vk_copy download(VkImage image, const void *memory, VkBufferImageCopy region) {
  weir_image source = subimage(image, region.imageSubresource);
  weir_vk_copy copy = copy_from(&source, region.imageOffset, region.imageExtent);
  uint64_t row = region.bufferRowLength
                     ? blocks(&source, region.bufferRowLength) * source.format.block_size
                     : copy.row_size;
  uint64_t rows = region.bufferImageHeight ? blocks(&source, region.bufferImageHeight) : copy.rows;
  copy.to = (weir_vk_place){(char *)memory + region.bufferOffset, row, row * rows};
  return copy;
}

static weir_vk_copy upload(VkImage image, const void *memory, VkBufferImageCopy region) {
  weir_vk_copy copy = download(image, memory, region);
  return (weir_vk_copy){copy.from, copy.to, copy.row_size, copy.rows, copy.slices};
}

/// Vulkan has four structs for such a region, with these members in common.
#define REGION(given, offset, row_length, image_height)                                            \
  (VkBufferImageCopy) {                                                                            \
    offset, row_length, image_height, (given)->imageSubresource, (given)->imageOffset,             \
        (given)->imageExtent                                                                       \
  }
#define BUFFER_REGION(given)                                                                       \
  REGION(given, (given)->bufferOffset, (given)->bufferRowLength, (given)->bufferImageHeight)
#define HOST_REGION(given) REGION(given, 0, (given)->memoryRowLength, (given)->memoryImageHeight)

void weir_vkCmdCopyBufferToImage(VkCommandBuffer commands, VkBuffer buffer, VkImage image,
                                 VkImageLayout layout, uint32_t count,
                                 const VkBufferImageCopy *regions) {
  for (uint32_t i = 0; i < count; i++)
    weir_vk_record_copy(commands, upload(image, buffer->data, regions[i]));
}

void weir_vkCmdCopyImageToBuffer(VkCommandBuffer commands, VkImage image, VkImageLayout layout,
                                 VkBuffer buffer, uint32_t count,
                                 const VkBufferImageCopy *regions) {
  for (uint32_t i = 0; i < count; i++)
    weir_vk_record_copy(commands, download(image, buffer->data, regions[i]));
}

void weir_vkCmdCopyBufferToImage2(VkCommandBuffer commands, const VkCopyBufferToImageInfo2 *info) {
  for (uint32_t i = 0; i < info->regionCount; i++)
    weir_vk_record_copy(
        commands, upload(info->dstImage, info->srcBuffer->data, BUFFER_REGION(&info->pRegions[i])));
}

void weir_vkCmdCopyImageToBuffer2(VkCommandBuffer commands, const VkCopyImageToBufferInfo2 *info) {
  for (uint32_t i = 0; i < info->regionCount; i++)
    weir_vk_record_copy(commands, download(info->srcImage, info->dstBuffer->data,
                                           BUFFER_REGION(&info->pRegions[i])));
}

VkResult weir_vkCopyMemoryToImage(VkDevice device, const VkCopyMemoryToImageInfo *info) {
  for (const VkMemoryToImageCopy *each = info->pRegions; each < info->pRegions + info->regionCount;
       each++)
    weir_vk_run_copy(device, upload(info->dstImage, each->pHostPointer, HOST_REGION(each)));
  return VK_SUCCESS;
}

VkResult weir_vkCopyImageToMemory(VkDevice device, const VkCopyImageToMemoryInfo *info) {
  for (const VkImageToMemoryCopy *each = info->pRegions; each < info->pRegions + info->regionCount;
       each++)
    weir_vk_run_copy(device, download(info->srcImage, each->pHostPointer, HOST_REGION(each)));
  return VK_SUCCESS;
}

VkResult weir_vkTransitionImageLayout(VkDevice device, uint32_t count,
                                      const VkHostImageLayoutTransitionInfo *infos) {
  return VK_SUCCESS;
}

// ---- Clears

void weir_vk_record_clear(VkCommandBuffer commands, const weir_image *image,
                          const VkClearColorValue *value) {
  weir_color color;
  memcpy(&color, value, sizeof color);
  weir_vk_fill fill = {.pattern_size = image->format.block_size};
  weir_format_pack(&image->format, &color, fill.pattern);
  for (uint32_t level = 0; level < image->level_count; level++) {
    weir_vk_place place = place_in(image, level, (VkOffset3D){0});
    fill.target = (weir_memory){place.data, place.slice_pitch * weir_vk_slices(image, level)};
    weir_vk_record_fill(commands, fill);
  }
}

void weir_vkCmdClearColorImage(VkCommandBuffer commands, VkImage image, VkImageLayout layout,
                               const VkClearColorValue *color, uint32_t count,
                               const VkImageSubresourceRange *ranges) {
  for (uint32_t i = 0; i < count; i++) {
    weir_image part = weir_vk_subimage(image, ranges[i]);
    weir_vk_record_clear(commands, &part, color);
  }
}
