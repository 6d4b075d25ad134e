// Images: where their planes, levels and layers lie.
#include "resources.h"

static VkResult lay_out(VkImage image, const VkImageCreateInfo *info) {
  const weir_format *formats[WEIR_VK_PLANES];
  image->plane_count = weir_vk_plane_formats(info->format, formats);
  if (!image->plane_count) {
    weir_vk_say("images of format %d are not supported", info->format);
    return VK_ERROR_UNKNOWN;
  }
  for (uint32_t i = 0; i < image->plane_count; i++) {
    weir_image *plane = &image->planes[i];
    *plane = (weir_image){.format = *formats[i],
                          .type = info->imageType,
                          .extent = {info->extent.width, info->extent.height, info->extent.depth},
                          .layers = info->arrayLayers,
                          .samples = info->samples,
                          .level_count = info->mipLevels};
    if (!weir_image_lay_out(plane)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    image->offsets[i] = weir_vk_round_up(image->size, WEIR_VK_ALIGNMENT);
    image->size = image->offsets[i] + plane->size;
  }
  return VK_SUCCESS;
}

VkResult weir_vkCreateImage(VkDevice device, const VkImageCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkImage *result) {
  VkImage image = weir_vk_create(device, allocator, sizeof *image);
  VkResult status = image ? lay_out(image, info) : VK_ERROR_OUT_OF_HOST_MEMORY;
  if (status) weir_vk_destroy(device, allocator, image);
  else *result = image;
  return status;
}

WEIR_VK_PLAIN_DESTRUCTOR(Image)

// ---- Memory

void weir_vkGetImageMemoryRequirements(VkDevice device, VkImage image, VkMemoryRequirements *out) {
  VkMemoryRequirements2 chain = {0};
  weir_vk_require_memory(image->size, &chain);
  *out = chain.memoryRequirements;
}

void weir_vkGetImageMemoryRequirements2(VkDevice device, const VkImageMemoryRequirementsInfo2 *info,
                                        VkMemoryRequirements2 *out) {
  weir_vk_require_memory(info->image->size, out);
}

void weir_vkGetDeviceImageMemoryRequirements(VkDevice device,
                                             const VkDeviceImageMemoryRequirements *info,
                                             VkMemoryRequirements2 *out) {
  struct VkImage_T image = {0};
  weir_vk_require_memory(lay_out(&image, info->pCreateInfo) ? UINT64_MAX : image.size, out);
}

VkResult weir_vkBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory memory,
                                VkDeviceSize offset) {
  for (uint32_t i = 0; i < image->plane_count; i++)
    image->planes[i].data = memory->data + offset + image->offsets[i];
  return VK_SUCCESS;
}

VkResult weir_vkBindImageMemory2(VkDevice device, uint32_t count,
                                 const VkBindImageMemoryInfo *infos) {
  for (const VkBindImageMemoryInfo *info = infos; count--; info++) {
    weir_vkBindImageMemory(device, info->image, info->memory, info->memoryOffset);
    weir_vk_report_bound(info->pNext);
  }
  return VK_SUCCESS;
}

// ---- Subresources

const weir_image *weir_vk_plane(VkImage image, VkImageAspectFlags aspects) {
  return &image->planes[aspects == VK_IMAGE_ASPECT_STENCIL_BIT ? image->plane_count - 1 : 0];
}

weir_image weir_vk_subimage(VkImage image, VkImageSubresourceRange range) {
  const weir_image *whole = weir_vk_plane(image, range.aspectMask);
  weir_image part = *whole;
  for (size_t i = 0; i < 3; i++)
    part.extent[i] = WEIR_VK_MAX(whole->extent[i] >> range.baseMipLevel, 1);
  // The layers of a 2D view of a 3D image are its slices.
  part.layers =
      WEIR_VK_MIN(range.layerCount, whole->layers * part.extent[2] - range.baseArrayLayer);
  part.level_count = WEIR_VK_MIN(range.levelCount, whole->level_count - range.baseMipLevel);
  memset(part.levels, 0, sizeof part.levels);
  for (uint32_t i = 0; i < part.level_count; i++) {
    part.levels[i] = whole->levels[range.baseMipLevel + i];
    part.levels[i].offset += range.baseArrayLayer * whole->samples * part.levels[i].slice_pitch;
  }
  return part;
}

uint32_t weir_vk_slices(const weir_image *image, uint32_t level) {
  return image->type == WEIR_IMAGE_3D ? WEIR_VK_MAX(image->extent[2] >> level, 1)
                                      : image->layers * image->samples;
}

void weir_vkGetImageSubresourceLayout(VkDevice device, VkImage image,
                                      const VkImageSubresource *which, VkSubresourceLayout *out) {
  weir_image part =
      weir_vk_subimage(image, (VkImageSubresourceRange){which->aspectMask, which->mipLevel, 1,
                                                        which->arrayLayer, 1});
  uint64_t block = part.format.block_size, slice = part.levels->slice_pitch * block;
  *out = (VkSubresourceLayout){
      .offset = image->offsets[weir_vk_plane(image, which->aspectMask) - image->planes] +
                part.levels->offset * block,
      .size = slice * weir_vk_slices(&part, 0),
      .rowPitch = part.levels->row_pitch * block,
      .arrayPitch = slice * part.samples,
      .depthPitch = slice};
}

void weir_vkGetImageSubresourceLayout2(VkDevice device, VkImage image,
                                       const VkImageSubresource2 *which,
                                       VkSubresourceLayout2 *out) {
  weir_vkGetImageSubresourceLayout(device, image, &which->imageSubresource,
                                   &out->subresourceLayout);
  VkSubresourceHostMemcpySize *copy = WEIR_VK_FIND(out, SUBRESOURCE_HOST_MEMCPY_SIZE);
  if (copy) copy->size = out->subresourceLayout.size;
}

void weir_vkGetDeviceImageSubresourceLayout(VkDevice device,
                                            const VkDeviceImageSubresourceInfo *info,
                                            VkSubresourceLayout2 *out) {
  struct VkImage_T image = {0};
  if (lay_out(&image, info->pCreateInfo)) out->subresourceLayout = (VkSubresourceLayout){0};
  else weir_vkGetImageSubresourceLayout2(device, &image, info->pSubresource, out);
}
