// Buffers: an address and a size.
#include "resources.h"

VkResult weir_vkCreateBuffer(VkDevice device, const VkBufferCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkBuffer *result) {
  if (info->size > device->physical->properties.maxBufferSize) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  VkBuffer buffer = *result = weir_vk_create(device, allocator, sizeof *buffer);
  if (!buffer) return VK_ERROR_OUT_OF_HOST_MEMORY;
  buffer->size = info->size;
  return VK_SUCCESS;
}

WEIR_VK_PLAIN_DESTRUCTOR(Buffer)

weir_memory weir_vk_buffer_range(VkBuffer buffer, uint64_t offset, uint64_t size) {
  if (!buffer) return (weir_memory){0};
  return (weir_memory){buffer->data + offset, size == VK_WHOLE_SIZE ? buffer->size - offset : size};
}

void weir_vkGetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                        VkMemoryRequirements *out) {
  VkMemoryRequirements2 chain = {0};
  weir_vk_require_memory(buffer->size, &chain);
  *out = chain.memoryRequirements;
}

void weir_vkGetBufferMemoryRequirements2(VkDevice device,
                                         const VkBufferMemoryRequirementsInfo2 *info,
                                         VkMemoryRequirements2 *out) {
  weir_vk_require_memory(info->buffer->size, out);
}

void weir_vkGetDeviceBufferMemoryRequirements(VkDevice device,
                                              const VkDeviceBufferMemoryRequirements *info,
                                              VkMemoryRequirements2 *out) {
  weir_vk_require_memory(info->pCreateInfo->size, out);
}

VkResult weir_vkBindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                                 VkDeviceSize offset) {
  buffer->data = memory->data + offset;
  return VK_SUCCESS;
}

VkResult weir_vkBindBufferMemory2(VkDevice device, uint32_t count,
                                  const VkBindBufferMemoryInfo *infos) {
  for (const VkBindBufferMemoryInfo *info = infos; count--; info++) {
    weir_vkBindBufferMemory(device, info->buffer, info->memory, info->memoryOffset);
    weir_vk_report_bound(info->pNext);
  }
  return VK_SUCCESS;
}

VkDeviceAddress weir_vkGetBufferDeviceAddress(VkDevice device,
                                              const VkBufferDeviceAddressInfo *info) {
  return (uintptr_t)info->buffer->data;
}

uint64_t weir_vkGetBufferOpaqueCaptureAddress(VkDevice device,
                                              const VkBufferDeviceAddressInfo *info) {
  return 0;
}
