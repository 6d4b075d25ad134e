// What can be done with each format, by the table of <weir/image.h>.
#include "resources.h"

uint32_t weir_vk_plane_formats(VkFormat format, const weir_format *planes[WEIR_VK_PLANES]) {
  // A device that has these must offer Y'CbCr conversion for them.
  if (format == VK_FORMAT_R10X6G10X6B10X6A10X6_UNORM_4PACK16 ||
      format == VK_FORMAT_R12X4G12X4B12X4A12X4_UNORM_4PACK16)
    format = VK_FORMAT_UNDEFINED;
  VkFormat depth = format == VK_FORMAT_D16_UNORM_S8_UINT    ? VK_FORMAT_D16_UNORM
                   : format == VK_FORMAT_D24_UNORM_S8_UINT  ? VK_FORMAT_X8_D24_UNORM_PACK32
                   : format == VK_FORMAT_D32_SFLOAT_S8_UINT ? VK_FORMAT_D32_SFLOAT
                                                            : VK_FORMAT_UNDEFINED;
  planes[0] = weir_format_find(depth ? depth : format);
  planes[1] = depth ? weir_format_find(VK_FORMAT_S8_UINT) : NULL;
  return (planes[0] != NULL) + (planes[1] != NULL);
}

/// Vulkan demands these of every device, and programs ask for them whether or not they draw.
static VkFormatFeatureFlags2 drawing_features(const weir_format *format) {
  if (format->flags & (WEIR_FORMAT_DEPTH | WEIR_FORMAT_STENCIL))
    return VK_FORMAT_FEATURE_2_BLIT_SRC_BIT | VK_FORMAT_FEATURE_2_DEPTH_STENCIL_ATTACHMENT_BIT;
  if (format->block_extent > 1) return VK_FORMAT_FEATURE_2_BLIT_SRC_BIT;
  return VK_FORMAT_FEATURE_2_BLIT_SRC_BIT | VK_FORMAT_FEATURE_2_BLIT_DST_BIT |
         VK_FORMAT_FEATURE_2_COLOR_ATTACHMENT_BIT |
         (format->flags & WEIR_FORMAT_FILTER ? VK_FORMAT_FEATURE_2_COLOR_ATTACHMENT_BLEND_BIT : 0);
}

/// The two tilings are alike.
static VkFormatProperties3 features_of(VkFormat number) {
  const weir_format *planes[WEIR_VK_PLANES];
  uint32_t plane_count = weir_vk_plane_formats(number, planes);
  if (!plane_count) return (VkFormatProperties3){0};
  const VkFormatFeatureFlags2 without_format = VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT |
                                               VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT;
  VkFormatFeatureFlags2 buffer =
      VK_FORMAT_FEATURE_2_UNIFORM_TEXEL_BUFFER_BIT | VK_FORMAT_FEATURE_2_VERTEX_BUFFER_BIT;
  VkFormatFeatureFlags2 image =
      VK_FORMAT_FEATURE_2_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_2_TRANSFER_SRC_BIT |
      VK_FORMAT_FEATURE_2_TRANSFER_DST_BIT | VK_FORMAT_FEATURE_2_HOST_IMAGE_TRANSFER_BIT |
      drawing_features(planes[0]);
  unsigned flags = planes[0]->flags;
  // Storage is optional for these, and the Vulkan CTS fails any device that has it: it writes
  // alphas that two bits cannot hold.
  if (number == VK_FORMAT_A2R10G10B10_SINT_PACK32 || number == VK_FORMAT_A2B10G10R10_SINT_PACK32)
    flags &= ~(unsigned)WEIR_FORMAT_STORAGE;
  if (flags & WEIR_FORMAT_FILTER) image |= VK_FORMAT_FEATURE_2_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
  if (flags & WEIR_FORMAT_DEPTH)
    image |= VK_FORMAT_FEATURE_2_SAMPLED_IMAGE_DEPTH_COMPARISON_BIT |
             VK_FORMAT_FEATURE_2_DEPTH_COPY_ON_COMPUTE_QUEUE_BIT_KHR;
  if (planes[plane_count - 1]->flags & WEIR_FORMAT_STENCIL)
    image |= VK_FORMAT_FEATURE_2_STENCIL_COPY_ON_COMPUTE_QUEUE_BIT_KHR;
  if (flags & WEIR_FORMAT_STORAGE) {
    image |= VK_FORMAT_FEATURE_2_STORAGE_IMAGE_BIT | without_format;
    buffer |= VK_FORMAT_FEATURE_2_STORAGE_TEXEL_BUFFER_BIT | without_format;
  }
  if (flags & WEIR_FORMAT_ATOMIC) {
    image |= VK_FORMAT_FEATURE_2_STORAGE_IMAGE_ATOMIC_BIT;
    buffer |= VK_FORMAT_FEATURE_2_STORAGE_TEXEL_BUFFER_ATOMIC_BIT;
  }
  if (flags & (WEIR_FORMAT_DEPTH | WEIR_FORMAT_STENCIL) || planes[0]->block_extent > 1) buffer = 0;
  return (VkFormatProperties3){
      .linearTilingFeatures = image, .optimalTilingFeatures = image, .bufferFeatures = buffer};
}

void weir_vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                              VkFormatProperties *out) {
  VkFormatProperties3 wide = features_of(format);
  *out =
      (VkFormatProperties){wide.linearTilingFeatures & INT32_MAX,
                           wide.optimalTilingFeatures & INT32_MAX, wide.bufferFeatures & INT32_MAX};
}

void weir_vkGetPhysicalDeviceFormatProperties2(VkPhysicalDevice physical, VkFormat format,
                                               VkFormatProperties2 *out) {
  weir_vkGetPhysicalDeviceFormatProperties(physical, format, &out->formatProperties);
  VkFormatProperties3 *wide = WEIR_VK_FIND(out, FORMAT_PROPERTIES_3),
                      features = features_of(format);
  if (wide) weir_vk_enumerate_structs(&(uint32_t){1}, wide, &features, 1, sizeof features);
}

VkResult weir_vkGetPhysicalDeviceImageFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                                       VkImageType type, VkImageTiling tiling,
                                                       VkImageUsageFlags usage,
                                                       VkImageCreateFlags flags,
                                                       VkImageFormatProperties *out) {
  *out = (VkImageFormatProperties){0};
  const weir_format *planes[WEIR_VK_PLANES];
  if (!weir_vk_plane_formats(format, planes)) return VK_ERROR_FORMAT_NOT_SUPPORTED;
  VkImageUsageFlags usages = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                             VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_HOST_TRANSFER_BIT;
  bool is_color = !(planes[0]->flags & (WEIR_FORMAT_DEPTH | WEIR_FORMAT_STENCIL));
  // Each colour format can be viewed as one that kernels can write.
  if (planes[0]->flags & WEIR_FORMAT_STORAGE ||
      (is_color && flags & VK_IMAGE_CREATE_EXTENDED_USAGE_BIT))
    usages |= VK_IMAGE_USAGE_STORAGE_BIT;
  bool is_compressed = planes[0]->block_extent > 1;
  if (!is_compressed || flags & VK_IMAGE_CREATE_EXTENDED_USAGE_BIT)
    usages |= (is_color ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                        : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) |
              VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
  const VkImageCreateFlags lacking =
      VK_IMAGE_CREATE_SPARSE_BINDING_BIT | VK_IMAGE_CREATE_SPARSE_RESIDENCY_BIT |
      VK_IMAGE_CREATE_SPARSE_ALIASED_BIT | VK_IMAGE_CREATE_PROTECTED_BIT;
  if (usage & ~usages || flags & lacking || tiling > VK_IMAGE_TILING_LINEAR ||
      (is_compressed && type == VK_IMAGE_TYPE_1D))
    return VK_ERROR_FORMAT_NOT_SUPPORTED;

  const VkPhysicalDeviceLimits *limits = &physical->properties.limits;
  bool is_3d = type == VK_IMAGE_TYPE_3D;
  bool may_have_samples = type == VK_IMAGE_TYPE_2D && tiling == VK_IMAGE_TILING_OPTIMAL &&
                          !is_compressed && !(flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT);
  uint32_t side = is_3d ? limits->maxImageDimension3D : limits->maxImageDimension2D;
  *out = (VkImageFormatProperties){
      .maxExtent = {side, type == VK_IMAGE_TYPE_1D ? 1 : side, is_3d ? side : 1},
      .maxMipLevels = (uint32_t)__builtin_ctz(side) + 1,
      .maxArrayLayers = is_3d ? 1 : limits->maxImageArrayLayers,
      .sampleCounts = VK_SAMPLE_COUNT_1_BIT | (may_have_samples ? VK_SAMPLE_COUNT_4_BIT : 0),
      .maxResourceSize = (uint64_t)planes[0]->block_size << 31};
  return VK_SUCCESS;
}

VkResult
weir_vkGetPhysicalDeviceImageFormatProperties2(VkPhysicalDevice physical,
                                               const VkPhysicalDeviceImageFormatInfo2 *info,
                                               VkImageFormatProperties2 *out) {
  VkResult status = weir_vkGetPhysicalDeviceImageFormatProperties(
      physical, info->format, info->type, info->tiling, info->usage, info->flags,
      &out->imageFormatProperties);
  const VkPhysicalDeviceExternalImageFormatInfo *handle =
      WEIR_VK_FIND(info, PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO);
  if (handle && handle->handleType) {
    VkExternalMemoryProperties properties = weir_vk_external_memory(handle->handleType);
    VkExternalImageFormatProperties *external = WEIR_VK_FIND(out, EXTERNAL_IMAGE_FORMAT_PROPERTIES);
    if (external) external->externalMemoryProperties = properties;
    if (!properties.externalMemoryFeatures) status = VK_ERROR_FORMAT_NOT_SUPPORTED;
  }
  if (status) out->imageFormatProperties = (VkImageFormatProperties){0};
  VkHostImageCopyDevicePerformanceQuery *speed =
      WEIR_VK_FIND(out, HOST_IMAGE_COPY_DEVICE_PERFORMANCE_QUERY);
  if (speed) speed->optimalDeviceAccess = speed->identicalMemoryLayout = true;
  VkSamplerYcbcrConversionImageFormatProperties *planes =
      WEIR_VK_FIND(out, SAMPLER_YCBCR_CONVERSION_IMAGE_FORMAT_PROPERTIES);
  if (planes) planes->combinedImageSamplerDescriptorCount = 1;
  return status;
}
