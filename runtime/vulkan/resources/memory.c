// Device memory is the process's own: one heap and one type, always mapped and coherent.
#include "resources.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

/// By all devices of the process.
static _Atomic uint64_t allocated_bytes;

void weir_vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                              VkPhysicalDeviceMemoryProperties *out) {
  *out = (VkPhysicalDeviceMemoryProperties){
      .memoryTypeCount = 1,
      .memoryTypes = {{.propertyFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT |
                                        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                        VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                                        VK_MEMORY_PROPERTY_HOST_CACHED_BIT}},
      .memoryHeapCount = 1,
      .memoryHeaps = {{physical->heap_size, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}}};
}

/// What the system could give without swapping, or 0 if it does not say.
static uint64_t available_bytes(void) {
  static const char label[] = "MemAvailable:";
  FILE *file = fopen("/proc/meminfo", "re");
  if (!file) return 0;
  uint64_t kibibytes = 0;
  for (char line[128]; !kibibytes && fgets(line, sizeof line, file);)
    if (strncmp(line, label, strlen(label)) == 0)
      kibibytes = strtoull(line + strlen(label), NULL, 10);
  (void)fclose(file);
  return kibibytes << 10;
}

void weir_vkGetPhysicalDeviceMemoryProperties2(VkPhysicalDevice physical,
                                               VkPhysicalDeviceMemoryProperties2 *out) {
  weir_vkGetPhysicalDeviceMemoryProperties(physical, &out->memoryProperties);
  VkPhysicalDeviceMemoryBudgetPropertiesEXT *budget =
      WEIR_VK_FIND(out, PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
  if (!budget) return;
  uint64_t used = allocated_bytes, available = available_bytes();
  *budget = (VkPhysicalDeviceMemoryBudgetPropertiesEXT){
      budget->sType, budget->pNext,
      .heapBudget = {available ? WEIR_VK_MIN(used + available, physical->heap_size)
                               : physical->heap_size},
      .heapUsage = {used}};
}

/// Kernels stride through large buffers, which in small pages would miss the TLB at each step.
static char *allocate(uint64_t size) {
  void *data;
  if (posix_memalign(&data, size >= HUGE_PAGE ? HUGE_PAGE : WEIR_VK_ALIGNMENT, size)) return NULL;
  if (size >= HUGE_PAGE) madvise(data, size, MADV_HUGEPAGE);
  allocated_bytes += size;
  return data;
}

VkResult weir_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                               const VkAllocationCallbacks *allocator, VkDeviceMemory *result) {
  VkDeviceMemory memory = weir_vk_create(device, allocator, sizeof *memory);
  if (!memory) return VK_ERROR_OUT_OF_HOST_MEMORY;
  const VkImportMemoryHostPointerInfoEXT *import =
      WEIR_VK_FIND(info, IMPORT_MEMORY_HOST_POINTER_INFO_EXT);
  memory->size = info->allocationSize;
  memory->is_imported = import && import->handleType;
  if (memory->is_imported) memory->data = import->pHostPointer;
  else if (memory->size <= device->physical->heap_size) memory->data = allocate(memory->size);
  if (!memory->data) {
    weir_vk_destroy(device, allocator, memory);
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  }
  *result = memory;
  return VK_SUCCESS;
}

void weir_vkFreeMemory(VkDevice device, VkDeviceMemory memory,
                       const VkAllocationCallbacks *allocator) {
  if (memory && !memory->is_imported) {
    allocated_bytes -= memory->size;
    free(memory->data);
  }
  weir_vk_destroy(device, allocator, memory);
}

void weir_vk_require_memory(uint64_t size, VkMemoryRequirements2 *out) {
  out->memoryRequirements = (VkMemoryRequirements){size, WEIR_VK_ALIGNMENT, WEIR_VK_MEMORY_TYPES};
  VkMemoryDedicatedRequirements *dedicated = WEIR_VK_FIND(out, MEMORY_DEDICATED_REQUIREMENTS);
  if (dedicated)
    dedicated->prefersDedicatedAllocation = dedicated->requiresDedicatedAllocation = false;
}

void weir_vk_report_bound(const void *chain) {
  const VkBindMemoryStatus *status = weir_vk_find(chain, VK_STRUCTURE_TYPE_BIND_MEMORY_STATUS);
  if (status) *status->pResult = VK_SUCCESS;
}

// ---- Host memory

VkExternalMemoryProperties weir_vk_external_memory(VkExternalMemoryHandleTypeFlagBits type) {
  bool is_host = type == VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
  return (VkExternalMemoryProperties){.externalMemoryFeatures =
                                          is_host ? VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT : 0,
                                      .compatibleHandleTypes = type};
}

VkResult weir_vkGetMemoryHostPointerPropertiesEXT(VkDevice device,
                                                  VkExternalMemoryHandleTypeFlagBits type,
                                                  const void *pointer,
                                                  VkMemoryHostPointerPropertiesEXT *out) {
  if (!weir_vk_external_memory(type).externalMemoryFeatures)
    return VK_ERROR_INVALID_EXTERNAL_HANDLE;
  out->memoryTypeBits = WEIR_VK_MEMORY_TYPES;
  return VK_SUCCESS;
}

VkResult weir_vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                          VkDeviceSize size, VkMemoryMapFlags flags, void **data) {
  *data = memory->data + offset;
  return VK_SUCCESS;
}

VkResult weir_vkMapMemory2(VkDevice device, const VkMemoryMapInfo *info, void **data) {
  return weir_vkMapMemory(device, info->memory, info->offset, info->size, info->flags, data);
}

// ---- What coherent memory of a single device makes trivial

void weir_vkUnmapMemory(VkDevice device, VkDeviceMemory memory) {}

VkResult weir_vkUnmapMemory2(VkDevice device, const VkMemoryUnmapInfo *info) { return VK_SUCCESS; }

VkResult weir_vkFlushMappedMemoryRanges(VkDevice device, uint32_t count,
                                        const VkMappedMemoryRange *ranges) {
  return VK_SUCCESS;
}

VkResult weir_vkInvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                             const VkMappedMemoryRange *ranges) {
  return VK_SUCCESS;
}

void weir_vkGetDeviceMemoryCommitment(VkDevice device, VkDeviceMemory memory,
                                      VkDeviceSize *committed) {
  *committed = memory->size;
}

uint64_t
weir_vkGetDeviceMemoryOpaqueCaptureAddress(VkDevice device,
                                           const VkDeviceMemoryOpaqueCaptureAddressInfo *info) {
  return 0;
}

void weir_vkGetDeviceGroupPeerMemoryFeatures(VkDevice device, uint32_t heap, uint32_t local,
                                             uint32_t remote, VkPeerMemoryFeatureFlags *out) {
  *out = VK_PEER_MEMORY_FEATURE_COPY_SRC_BIT | VK_PEER_MEMORY_FEATURE_COPY_DST_BIT |
         VK_PEER_MEMORY_FEATURE_GENERIC_SRC_BIT | VK_PEER_MEMORY_FEATURE_GENERIC_DST_BIT;
}
