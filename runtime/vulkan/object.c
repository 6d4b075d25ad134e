// What all objects have in common: their memory and their private data. Also pNext chains and
// lists.
#include "driver.h"

#include <stdalign.h>
#include <stdlib.h>

static void *allocate_from_c(void *data, size_t size, size_t alignment,
                             VkSystemAllocationScope scope) {
  return malloc(size);
}

static void free_to_c(void *data, void *memory) { free(memory); }

const VkAllocationCallbacks weir_vk_c_allocator = {.pfnAllocation = allocate_from_c,
                                                   .pfnFree = free_to_c};

void *weir_vk_allocate(const VkAllocationCallbacks *allocator, size_t size,
                       VkSystemAllocationScope scope) {
  void *memory = allocator->pfnAllocation(allocator->pUserData, size, alignof(max_align_t), scope);
  return memory ? memset(memory, 0, size) : NULL;
}

void weir_vk_free(const VkAllocationCallbacks *allocator, void *memory) {
  if (memory) allocator->pfnFree(allocator->pUserData, memory);
}

const VkAllocationCallbacks *weir_vk_allocator(VkDevice device,
                                               const VkAllocationCallbacks *given) {
  return given ? given : &device->allocator;
}

void *weir_vk_create(VkDevice device, const VkAllocationCallbacks *allocator, size_t size) {
  weir_vk_object *object = weir_vk_allocate(weir_vk_allocator(device, allocator), size,
                                            VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
  if (object) set_loader_magic_value(object);
  return object;
}

void weir_vk_destroy(VkDevice device, const VkAllocationCallbacks *allocator, void *object) {
  if (!object) return;
  weir_vk_forget_private_data(device, object);
  weir_vk_free(weir_vk_allocator(device, allocator), object);
}

// ---- Private data

struct VkPrivateDataSlot_T {
  weir_vk_object object;
  uint64_t number; ///< Unlike its address, this is never used again.
};

typedef struct weir_vk_private_datum {
  struct weir_vk_private_datum *next;
  uint64_t slot, value;
} private_datum;

VkResult weir_vkCreatePrivateDataSlot(VkDevice device, const VkPrivateDataSlotCreateInfo *info,
                                      const VkAllocationCallbacks *allocator,
                                      VkPrivateDataSlot *result) {
  VkPrivateDataSlot slot = *result = weir_vk_create(device, allocator, sizeof *slot);
  if (!slot) return VK_ERROR_OUT_OF_HOST_MEMORY;
  slot->number = device->private_slots++;
  return VK_SUCCESS;
}

WEIR_VK_PLAIN_DESTRUCTOR(PrivateDataSlot)

/// Where the datum is linked, or would be.
static private_datum **find_datum(uint64_t handle, VkPrivateDataSlot slot) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  private_datum **link = &((weir_vk_object *)(uintptr_t)handle)->private_data;
  while (*link && (*link)->slot != slot->number) link = &(*link)->next;
  return link;
}

VkResult weir_vkSetPrivateData(VkDevice device, VkObjectType type, uint64_t handle,
                               VkPrivateDataSlot slot, uint64_t value) {
  pthread_mutex_lock(&device->private_data_lock);
  private_datum **link = find_datum(handle, slot);
  if (!*link)
    *link = weir_vk_allocate(&device->allocator, sizeof **link, VK_SYSTEM_ALLOCATION_SCOPE_DEVICE);
  private_datum *datum = *link;
  if (datum) *datum = (private_datum){datum->next, slot->number, value};
  pthread_mutex_unlock(&device->private_data_lock);
  return datum ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

void weir_vkGetPrivateData(VkDevice device, VkObjectType type, uint64_t handle,
                           VkPrivateDataSlot slot, uint64_t *value) {
  pthread_mutex_lock(&device->private_data_lock);
  const private_datum *datum = *find_datum(handle, slot);
  *value = datum ? datum->value : 0;
  pthread_mutex_unlock(&device->private_data_lock);
}

void weir_vk_forget_private_data(VkDevice device, weir_vk_object *object) {
  for (private_datum *datum; (datum = object->private_data);) {
    object->private_data = datum->next;
    weir_vk_free(&device->allocator, datum);
  }
}

// ---- Chains and lists

void *weir_vk_find(const void *chain, VkStructureType type) {
  const VkBaseInStructure *each = chain;
  while (each && each->sType != type) each = each->pNext;
  return (void *)each;
}

static VkResult enumerate(uint32_t *count, char *out, const char *elements, uint32_t available,
                          size_t element_size, size_t skipped) {
  *count = out ? WEIR_VK_MIN(*count, available) : available;
  for (size_t i = 0, at = skipped; out && i < *count; i++, at += element_size)
    memcpy(out + at, elements + at, element_size - skipped);
  return *count < available ? VK_INCOMPLETE : VK_SUCCESS;
}

VkResult weir_vk_enumerate(uint32_t *count, void *out, const void *elements, uint32_t available,
                           size_t element_size) {
  return enumerate(count, out, elements, available, element_size, 0);
}

VkResult weir_vk_enumerate_structs(uint32_t *count, void *out, const void *elements,
                                   uint32_t available, size_t element_size) {
  return enumerate(count, out, elements, available, element_size, sizeof(VkBaseOutStructure));
}
