// Image views, buffer views and samplers: the records of <weir/image.h>, whose enumerations have
// Vulkan's numbers.
#include "resources.h"

static VkResult refuse_format(VkFormat format) {
  weir_vk_say("views of format %d are not supported", format);
  return VK_ERROR_UNKNOWN;
}

VkResult weir_vkCreateImageView(VkDevice device, const VkImageViewCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkImageView *result) {
  weir_image record = weir_vk_subimage(info->image, info->subresourceRange);
  const weir_format *format =
      info->image->plane_count == 1 ? weir_format_find(info->format) : &record.format;
  if (!format) return refuse_format(info->format);
  // In an uncompressed view of a compressed image, each block is a texel.
  uint32_t shrink = record.format.block_extent / format->block_extent;
  for (size_t i = 0; i < 2; i++) record.extent[i] = (record.extent[i] + shrink - 1) / shrink;
  record.format = *format;
  record.type = info->viewType;
  if (record.type == WEIR_IMAGE_3D) record.layers = 1;
  else record.extent[2] = 1;
  const VkComponentSwizzle swizzle[] = {info->components.r, info->components.g, info->components.b,
                                        info->components.a};
  for (uint32_t i = 0; i < 4; i++) // One spelling for the identity, so that it gives one kernel.
    record.swizzle[i] =
        swizzle[i] == VK_COMPONENT_SWIZZLE_R + i ? WEIR_SWIZZLE_IDENTITY : swizzle[i];

  VkImageView view = *result = weir_vk_create(device, allocator, sizeof *view);
  if (!view) return VK_ERROR_OUT_OF_HOST_MEMORY;
  view->record = record;
  return VK_SUCCESS;
}

VkResult weir_vkCreateBufferView(VkDevice device, const VkBufferViewCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkBufferView *result) {
  const weir_format *format = weir_format_find(info->format);
  if (!format) return refuse_format(info->format);
  VkBufferView view = *result = weir_vk_create(device, allocator, sizeof *view);
  if (!view) return VK_ERROR_OUT_OF_HOST_MEMORY;
  weir_memory range = weir_vk_buffer_range(info->buffer, info->offset, info->range);
  uint32_t texels = (uint32_t)(range.size / format->block_size);
  if (!texels) return VK_SUCCESS; // It is like a null descriptor.
  view->record = (weir_image){
      .format = *format, .data = range.data, .type = WEIR_IMAGE_BUFFER, .extent = {texels}};
  weir_image_lay_out(&view->record);
  return VK_SUCCESS;
}

static weir_color border_color(VkBorderColor color) {
  switch (color) {
  case VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK: return (weir_color){.f32 = {0, 0, 0, 1}};
  case VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE: return (weir_color){.f32 = {1, 1, 1, 1}};
  case VK_BORDER_COLOR_INT_OPAQUE_BLACK: return (weir_color){.i32 = {0, 0, 0, 1}};
  case VK_BORDER_COLOR_INT_OPAQUE_WHITE: return (weir_color){.i32 = {1, 1, 1, 1}};
  default: return (weir_color){0};
  }
}

VkResult weir_vkCreateSampler(VkDevice device, const VkSamplerCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkSampler *result) {
  VkSampler sampler = *result = weir_vk_create(device, allocator, sizeof *sampler);
  if (!sampler) return VK_ERROR_OUT_OF_HOST_MEMORY;
  sampler->record =
      (weir_sampler){.mag_filter = info->magFilter,
                     .min_filter = info->minFilter,
                     .mip_filter = info->mipmapMode,
                     .address = {info->addressModeU, info->addressModeV, info->addressModeW},
                     .compare = info->compareEnable ? info->compareOp : 0,
                     .unnormalized = info->unnormalizedCoordinates,
                     .lod_bias = info->mipLodBias,
                     .min_lod = info->minLod,
                     .max_lod = info->maxLod,
                     .border = border_color(info->borderColor)};
  return VK_SUCCESS;
}

WEIR_VK_PLAIN_DESTRUCTOR(ImageView)
WEIR_VK_PLAIN_DESTRUCTOR(BufferView)
WEIR_VK_PLAIN_DESTRUCTOR(Sampler)
