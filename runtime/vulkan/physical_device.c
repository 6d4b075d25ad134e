// Reports what offer.c holds, and the queue family.
#include "resources/resources.h"

/// Copies what belongs in each struct of the chain from `offer`.
static void fill_chain(void *chain, const weir_vk_member *members, const void *offer) {
  for (VkBaseOutStructure *out = chain; out; out = out->pNext)
    for (const weir_vk_member *member = members; member->name; member++)
      if (member->type == out->sType)
        memcpy((char *)out + member->offset, (const char *)offer + member->own_offset,
               member->size);
}

void weir_vkGetPhysicalDeviceFeatures2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *out) {
  fill_chain(out, weir_vk_features_members, &weir_vk_offered_features);
}

void weir_vkGetPhysicalDeviceFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *out) {
  VkPhysicalDeviceFeatures2 chain = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  weir_vkGetPhysicalDeviceFeatures2(physical, &chain);
  *out = chain.features;
}

void weir_vkGetPhysicalDeviceProperties2(VkPhysicalDevice physical,
                                         VkPhysicalDeviceProperties2 *out) {
  fill_chain(out, weir_vk_properties_members, &physical->properties);
  VkPhysicalDeviceLayeredApiPropertiesListKHR *below =
      WEIR_VK_FIND(out, PHYSICAL_DEVICE_LAYERED_API_PROPERTIES_LIST_KHR);
  if (below) below->layeredApiCount = 0;
  VkPhysicalDeviceHostImageCopyProperties *copy =
      WEIR_VK_FIND(out, PHYSICAL_DEVICE_HOST_IMAGE_COPY_PROPERTIES);
  if (!copy) return;
  // An image is stored in one way, whatever its layout.
  static const VkImageLayout layouts[] = {
      VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
      VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
  weir_vk_enumerate(&copy->copySrcLayoutCount, copy->pCopySrcLayouts, layouts,
                    WEIR_COUNT_OF(layouts), sizeof *layouts);
  weir_vk_enumerate(&copy->copyDstLayoutCount, copy->pCopyDstLayouts, layouts,
                    WEIR_COUNT_OF(layouts), sizeof *layouts);
}

void weir_vkGetPhysicalDeviceProperties(VkPhysicalDevice physical,
                                        VkPhysicalDeviceProperties *out) {
  VkPhysicalDeviceProperties2 chain = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  weir_vkGetPhysicalDeviceProperties2(physical, &chain);
  *out = chain.properties;
}

static VkQueueFamilyProperties queue_family(VkPhysicalDevice physical) {
  return (VkQueueFamilyProperties){
      .queueFlags = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT |
                    (physical->settings.claims_graphics ? VK_QUEUE_GRAPHICS_BIT : 0),
      .queueCount = WEIR_VK_QUEUES,
      .timestampValidBits = 64,
      .minImageTransferGranularity = {1, 1, 1}};
}

void weir_vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                   VkQueueFamilyProperties *out) {
  VkQueueFamilyProperties family = queue_family(physical);
  weir_vk_enumerate(count, out, &family, 1, sizeof family);
}

void weir_vkGetPhysicalDeviceQueueFamilyProperties2(VkPhysicalDevice physical, uint32_t *count,
                                                    VkQueueFamilyProperties2 *out) {
  VkQueueFamilyProperties2 family = {.queueFamilyProperties = queue_family(physical)};
  weir_vk_enumerate_structs(count, out, &family, 1, sizeof family);
  VkQueueFamilyOwnershipTransferPropertiesKHR *ownership =
      out && *count ? WEIR_VK_FIND(out, QUEUE_FAMILY_OWNERSHIP_TRANSFER_PROPERTIES_KHR) : NULL;
  if (ownership) ownership->optimalImageTransferToQueueFamilies = 1; // As a mask.
}

VkResult weir_vkGetPhysicalDeviceToolProperties(VkPhysicalDevice physical, uint32_t *count,
                                                VkPhysicalDeviceToolProperties *out) {
  *count = 0;
  return VK_SUCCESS;
}

// ---- Of handles from outside Vulkan, only host memory is supported

void weir_vkGetPhysicalDeviceExternalBufferProperties(
    VkPhysicalDevice physical, const VkPhysicalDeviceExternalBufferInfo *info,
    VkExternalBufferProperties *out) {
  out->externalMemoryProperties = weir_vk_external_memory(info->handleType);
}

void weir_vkGetPhysicalDeviceExternalFenceProperties(VkPhysicalDevice physical,
                                                     const VkPhysicalDeviceExternalFenceInfo *info,
                                                     VkExternalFenceProperties *out) {
  *out = (VkExternalFenceProperties){.sType = out->sType, .pNext = out->pNext};
}

void weir_vkGetPhysicalDeviceExternalSemaphoreProperties(
    VkPhysicalDevice physical, const VkPhysicalDeviceExternalSemaphoreInfo *info,
    VkExternalSemaphoreProperties *out) {
  *out = (VkExternalSemaphoreProperties){.sType = out->sType, .pNext = out->pNext};
}
