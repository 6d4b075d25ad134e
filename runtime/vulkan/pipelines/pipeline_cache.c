// VkPipelineCache: saved kernels by key. Its data is Vulkan's header, and then for each kernel its
// key, its size and its bytes. Entries are only ever added, so readers take no lock.
#include "pipelines.h"

typedef struct heading {
  weir_kernel_key key;
  uint64_t size;
} heading;

typedef struct entry {
  struct entry *next;
  heading heading;
  char saved[];
} entry;

struct VkPipelineCache_T {
  weir_vk_object object;
  VkAllocationCallbacks allocator;
  entry *_Atomic buckets[256]; ///< By the key's first byte; newest first.
};

weir_string weir_vk_cache_find(VkPipelineCache cache, const weir_kernel_key *key) {
  for (const entry *each = cache->buckets[key->bytes[0]]; each; each = each->next)
    if (memcmp(&each->heading.key, key, sizeof *key) == 0)
      return (weir_string){each->saved, each->heading.size};
  return (weir_string){0};
}

bool weir_vk_cache_add(VkPipelineCache cache, const weir_kernel_key *key, weir_string saved) {
  entry *added = weir_vk_allocate(&cache->allocator, sizeof *added + saved.count,
                                  VK_SYSTEM_ALLOCATION_SCOPE_CACHE);
  if (!added) return false;
  added->heading = (heading){*key, saved.count};
  memcpy(added->saved, saved.at, saved.count);
  while (!atomic_compare_exchange_weak(&cache->buckets[key->bytes[0]], &added->next, added))
    continue;
  return true;
}

/// Goes through the entries that no newer one hides. Starts with NULL, and ends with it.
static const entry *next_entry(VkPipelineCache cache, const entry *each) {
  size_t bucket = each ? each->heading.key.bytes[0] + 1U : 0;
  do {
    each = each ? each->next : NULL;
    while (!each && bucket < WEIR_COUNT_OF(cache->buckets)) each = cache->buckets[bucket++];
  } while (each && weir_vk_cache_find(cache, &each->heading.key).at != each->saved);
  return each;
}

static VkPipelineCacheHeaderVersionOne header_of(VkDevice device) {
  const weir_vk_properties *properties = &device->physical->properties;
  VkPipelineCacheHeaderVersionOne header = {sizeof header,
                                            VK_PIPELINE_CACHE_HEADER_VERSION_ONE,
                                            properties->vendorID,
                                            properties->deviceID,
                                            {0}};
  memcpy(header.pipelineCacheUUID, properties->pipelineCacheUUID, VK_UUID_SIZE);
  return header;
}

/// Takes the entries that are whole, if the data is this driver's. False if memory ran out.
static bool import(VkDevice device, VkPipelineCache cache, const char *data, size_t size) {
  VkPipelineCacheHeaderVersionOne header = header_of(device);
  if (size < sizeof header || memcmp(data, &header, sizeof header) != 0) return true;
  heading next;
  for (size_t at = sizeof header; size - at >= sizeof next; at += next.size) {
    memcpy(&next, data + at, sizeof next);
    at += sizeof next;
    if (!next.size || next.size > size - at) break;
    if (!weir_vk_cache_add(cache, &next.key, (weir_string){data + at, next.size})) return false;
  }
  return true;
}

VkResult weir_vkCreatePipelineCache(VkDevice device, const VkPipelineCacheCreateInfo *info,
                                    const VkAllocationCallbacks *allocator,
                                    VkPipelineCache *result) {
  VkPipelineCache cache = weir_vk_create(device, allocator, sizeof *cache);
  if (!cache) return VK_ERROR_OUT_OF_HOST_MEMORY;
  cache->allocator = *weir_vk_allocator(device, allocator);
  if (!import(device, cache, info->pInitialData, info->initialDataSize)) {
    weir_vkDestroyPipelineCache(device, cache, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  }
  *result = cache;
  return VK_SUCCESS;
}

void weir_vkDestroyPipelineCache(VkDevice device, VkPipelineCache cache,
                                 const VkAllocationCallbacks *allocator) {
  for (size_t i = 0; cache && i < WEIR_COUNT_OF(cache->buckets); i++)
    for (entry *each = cache->buckets[i], *next; each; each = next) {
      next = each->next;
      weir_vk_free(weir_vk_allocator(device, allocator), each);
    }
  weir_vk_destroy(device, allocator, cache);
}

VkResult weir_vkGetPipelineCacheData(VkDevice device, VkPipelineCache cache, size_t *size,
                                     void *data) {
  VkPipelineCacheHeaderVersionOne header = header_of(device);
  size_t room = data ? *size : SIZE_MAX;
  *size = 0;
  if (room < sizeof header) return VK_INCOMPLETE;
  if (data) memcpy(data, &header, sizeof header);
  *size = sizeof header;
  for (const entry *each = NULL; (each = next_entry(cache, each));) {
    size_t length = sizeof(heading) + each->heading.size;
    if (length > room - *size) return VK_INCOMPLETE;
    if (data) {
      char *out = (char *)data + *size;
      memcpy(out, &each->heading, sizeof(heading));
      memcpy(out + sizeof(heading), each->saved, each->heading.size);
    }
    *size += length;
  }
  return VK_SUCCESS;
}

VkResult weir_vkMergePipelineCaches(VkDevice device, VkPipelineCache cache, uint32_t count,
                                    const VkPipelineCache *sources) {
  for (uint32_t i = 0; i < count; i++)
    for (const entry *each = NULL; (each = next_entry(sources[i], each));)
      if (!weir_vk_cache_find(cache, &each->heading.key).count &&
          !weir_vk_cache_add(cache, &each->heading.key,
                             (weir_string){each->saved, each->heading.size}))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
  return VK_SUCCESS;
}
