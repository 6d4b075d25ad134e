// A device is a pool of threads, which its queues share.
#include "pipelines/pipelines.h"

static VkResult check_features(const void *chain) {
  for (const VkBaseInStructure *asked = chain; asked; asked = asked->pNext)
    for (const weir_vk_member *member = weir_vk_features_members; member->name; member++)
      if (member->type == asked->sType &&
          *(const VkBool32 *)((const char *)asked + member->offset) &&
          !*(const VkBool32 *)((const char *)&weir_vk_offered_features + member->own_offset)) {
        weir_vk_say("the device lacks the feature %s", member->name);
        return VK_ERROR_FEATURE_NOT_PRESENT;
      }
  return VK_SUCCESS;
}

static VkResult set_up(VkDevice device, const VkDeviceCreateInfo *info) {
  VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                        .pNext = (void *)info->pNext};
  if (info->pEnabledFeatures) features.features = *info->pEnabledFeatures;
  VkResult status =
      weir_vk_enable_extensions(device->extensions, WEIR_VK_DEVICE, info->ppEnabledExtensionNames,
                                info->enabledExtensionCount);
  // Its functions belong to devices, though instances enable it.
  device->extensions[WEIR_VK_EXT_debug_utils] =
      device->physical->instance->extensions[WEIR_VK_EXT_debug_utils];
  if (!status) status = check_features(&features);
  if (status) return status;

  device->pool =
      weir_pool_create(&(weir_pool_options){.threads = device->physical->settings.threads});
  if (!device->pool) return VK_ERROR_OUT_OF_HOST_MEMORY;
  uint32_t queue_count = info->queueCreateInfoCount ? info->pQueueCreateInfos->queueCount : 0;
  if (queue_count > WEIR_VK_QUEUES) return VK_ERROR_INITIALIZATION_FAILED;
  for (uint32_t i = 0; !status && i < queue_count; i++)
    status = weir_vk_start_queue(device, &device->queues[i]);
  return status;
}

VkResult weir_vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *result) {
  if (!allocator) allocator = &physical->instance->allocator;
  VkDevice device = weir_vk_allocate(allocator, sizeof *device, VK_SYSTEM_ALLOCATION_SCOPE_DEVICE);
  if (!device) return VK_ERROR_OUT_OF_HOST_MEMORY;
  set_loader_magic_value(device);
  device->allocator = *allocator;
  device->physical = physical;
  device->monitor = WEIR_VK_MONITOR;
  device->private_data_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  VkResult status = set_up(device, info);
  if (status) weir_vkDestroyDevice(device, allocator);
  else *result = device;
  return status;
}

void weir_vkDestroyDevice(VkDevice device, const VkAllocationCallbacks *allocator) {
  if (!device) return;
  for (size_t i = 0; i < WEIR_VK_QUEUES; i++) weir_vk_stop_queue(device->queues[i]);
  weir_pool_destroy(device->pool);
  weir_vk_print_accounts();
  weir_vk_destroy(device, allocator, device);
}

void weir_vkGetDeviceQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue *queue) {
  *queue = device->queues[index];
}

void weir_vkGetDeviceQueue2(VkDevice device, const VkDeviceQueueInfo2 *info, VkQueue *queue) {
  *queue = info->flags ? VK_NULL_HANDLE : device->queues[info->queueIndex];
}

VkResult weir_vkDeviceWaitIdle(VkDevice device) {
  VkResult status = VK_SUCCESS;
  for (size_t i = 0; i < WEIR_VK_QUEUES && device->queues[i]; i++)
    status = weir_vkQueueWaitIdle(device->queues[i]);
  return status;
}
