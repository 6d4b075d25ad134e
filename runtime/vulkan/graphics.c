// What Vulkan 1.3 has and this device lacks: graphics, sparse resources and Y'CbCr conversion.
// Render passes and framebuffers can be made, since any device must allow that, and hold nothing.
#include "commands/commands.h"

void weir_vk_refuse_command(VkCommandBuffer commands, const char *name) {
  if (!commands->status)
    weir_vk_say("%s needs a graphics queue, and this device only computes", name);
  commands->status = VK_ERROR_UNKNOWN;
}

VkResult weir_vkCreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                        const VkGraphicsPipelineCreateInfo *infos,
                                        const VkAllocationCallbacks *allocator,
                                        VkPipeline *results) {
  weir_vk_say("cannot create a graphics pipeline: this device only computes");
  for (uint32_t i = 0; i < count; i++) results[i] = VK_NULL_HANDLE;
  return VK_ERROR_UNKNOWN;
}

VkResult weir_vkCreateRenderPass(VkDevice device, const VkRenderPassCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkRenderPass *result) {
  *result = weir_vk_create(device, allocator, sizeof(weir_vk_object));
  return *result ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

VkResult weir_vkCreateRenderPass2(VkDevice device, const VkRenderPassCreateInfo2 *info,
                                  const VkAllocationCallbacks *allocator, VkRenderPass *result) {
  return weir_vkCreateRenderPass(device, NULL, allocator, result);
}

VkResult weir_vkCreateFramebuffer(VkDevice device, const VkFramebufferCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkFramebuffer *result) {
  *result = weir_vk_create(device, allocator, sizeof(weir_vk_object));
  return *result ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

WEIR_VK_PLAIN_DESTRUCTOR(RenderPass)
WEIR_VK_PLAIN_DESTRUCTOR(Framebuffer)

void weir_vkGetRenderAreaGranularity(VkDevice device, VkRenderPass pass, VkExtent2D *out) {
  *out = (VkExtent2D){1, 1};
}

void weir_vkGetRenderingAreaGranularity(VkDevice device, const VkRenderingAreaInfo *info,
                                        VkExtent2D *out) {
  *out = (VkExtent2D){1, 1};
}

// ---- Sparse resources

VkResult weir_vkQueueBindSparse(VkQueue queue, uint32_t count, const VkBindSparseInfo *infos,
                                VkFence fence) {
  weir_vk_say("vkQueueBindSparse needs sparse binding, which this device lacks");
  return VK_ERROR_UNKNOWN;
}

void weir_vkGetPhysicalDeviceSparseImageFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                                         VkImageType type,
                                                         VkSampleCountFlagBits samples,
                                                         VkImageUsageFlags usage,
                                                         VkImageTiling tiling, uint32_t *count,
                                                         VkSparseImageFormatProperties *out) {
  *count = 0;
}

void weir_vkGetPhysicalDeviceSparseImageFormatProperties2(
    VkPhysicalDevice physical, const VkPhysicalDeviceSparseImageFormatInfo2 *info, uint32_t *count,
    VkSparseImageFormatProperties2 *out) {
  *count = 0;
}

void weir_vkGetImageSparseMemoryRequirements(VkDevice device, VkImage image, uint32_t *count,
                                             VkSparseImageMemoryRequirements *out) {
  *count = 0;
}

void weir_vkGetImageSparseMemoryRequirements2(VkDevice device,
                                              const VkImageSparseMemoryRequirementsInfo2 *info,
                                              uint32_t *count,
                                              VkSparseImageMemoryRequirements2 *out) {
  *count = 0;
}

void weir_vkGetDeviceImageSparseMemoryRequirements(VkDevice device,
                                                   const VkDeviceImageMemoryRequirements *info,
                                                   uint32_t *count,
                                                   VkSparseImageMemoryRequirements2 *out) {
  *count = 0;
}

// ---- Y'CbCr

VkResult weir_vkCreateSamplerYcbcrConversion(VkDevice device,
                                             const VkSamplerYcbcrConversionCreateInfo *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkSamplerYcbcrConversion *result) {
  weir_vk_say("the device lacks the feature samplerYcbcrConversion");
  return VK_ERROR_UNKNOWN;
}

WEIR_VK_PLAIN_DESTRUCTOR(SamplerYcbcrConversion)
