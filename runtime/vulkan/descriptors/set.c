// Descriptor sets and their pools. Each set is an allocation of its own, so a pool never runs out
// before the host does.
#include "descriptors.h"

struct VkDescriptorPool_T {
  weir_vk_object object;
  VkAllocationCallbacks allocator;
  weir_vk_link sets;
};

size_t weir_vk_record_size(VkDescriptorType type) {
  switch (type) {
  case VK_DESCRIPTOR_TYPE_SAMPLER: return sizeof(weir_sampler);
  case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
  case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
  case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
  case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
  case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
  case VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT: return sizeof(weir_image);
  default: return 0;
  }
}

/// How many descriptors a binding has, and the bytes in the set that each points to.
typedef struct shape {
  size_t length, content, stride;
} shape;

static shape shape_of(const weir_vk_binding *binding, uint32_t variable_count) {
  size_t count = binding->flags & VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT
                     ? variable_count
                     : binding->count;
  bool is_inline = binding->type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
  size_t content = is_inline ? count : weir_vk_record_size(binding->type);
  return (shape){is_inline ? 1 : count, content, weir_vk_round_up(content, sizeof(weir_memory))};
}

size_t weir_vk_set_size(VkDescriptorSetLayout layout, uint32_t variable_count) {
  size_t size = sizeof(struct VkDescriptorSet_T) + layout->binding_count * sizeof(weir_memory);
  for (uint32_t i = 0; i < layout->binding_count; i++) {
    shape each = shape_of(&layout->bindings[i], variable_count);
    size += each.length * (sizeof(weir_memory) + each.stride);
  }
  return size;
}

void weir_vk_set_init(VkDescriptorSet set, VkDescriptorSetLayout layout, uint32_t variable_count) {
  set->layout = layout;
  char *end = (char *)(set->tables + layout->binding_count);
  for (uint32_t i = 0; i < layout->binding_count; i++) {
    const weir_vk_binding *binding = &layout->bindings[i];
    shape each = shape_of(binding, variable_count);
    weir_memory *table = (weir_memory *)end;
    set->tables[i] = (weir_memory){table, each.length * sizeof *table};
    end += set->tables[i].size;
    for (size_t j = 0; each.content && j < each.length; j++, end += each.stride) {
      table[j] = (weir_memory){end, each.content};
      if (binding->immutable_samplers) *(weir_sampler *)end = binding->immutable_samplers[j];
    }
  }
}

VkResult weir_vkAllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                                       VkDescriptorSet *results) {
  const VkDescriptorSetVariableDescriptorCountAllocateInfo *counts =
      WEIR_VK_FIND(info, DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO);
  VkDescriptorPool pool = info->descriptorPool;
  for (uint32_t i = 0; i < info->descriptorSetCount; i++) {
    VkDescriptorSetLayout layout = info->pSetLayouts[i];
    uint32_t variable_count =
        counts && counts->descriptorSetCount ? counts->pDescriptorCounts[i] : 0;
    results[i] = weir_vk_create(device, &pool->allocator, weir_vk_set_size(layout, variable_count));
    if (!results[i]) {
      weir_vkFreeDescriptorSets(device, pool, i, results);
      for (uint32_t j = 0; j < info->descriptorSetCount; j++) results[j] = VK_NULL_HANDLE;
      return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    weir_vk_set_init(results[i], layout, variable_count);
    layout->references++;
    weir_vk_list_add(&pool->sets, &results[i]->link);
  }
  return VK_SUCCESS;
}

VkResult weir_vkFreeDescriptorSets(VkDevice device, VkDescriptorPool pool, uint32_t count,
                                   const VkDescriptorSet *sets) {
  for (uint32_t i = 0; i < count; i++) {
    if (!sets[i]) continue;
    weir_vk_list_remove(&sets[i]->link);
    weir_vk_release_layout(device, sets[i]->layout);
    weir_vk_destroy(device, &pool->allocator, sets[i]);
  }
  return VK_SUCCESS;
}

// ---- Pools

VkResult weir_vkCreateDescriptorPool(VkDevice device, const VkDescriptorPoolCreateInfo *info,
                                     const VkAllocationCallbacks *allocator,
                                     VkDescriptorPool *result) {
  VkDescriptorPool pool = *result = weir_vk_create(device, allocator, sizeof *pool);
  if (!pool) return VK_ERROR_OUT_OF_HOST_MEMORY;
  pool->allocator = *weir_vk_allocator(device, allocator);
  weir_vk_list_init(&pool->sets);
  return VK_SUCCESS;
}

VkResult weir_vkResetDescriptorPool(VkDevice device, VkDescriptorPool pool,
                                    VkDescriptorPoolResetFlags flags) {
  while (pool->sets.next != &pool->sets) {
    VkDescriptorSet set = WEIR_VK_LISTED(struct VkDescriptorSet_T, pool->sets.next);
    weir_vkFreeDescriptorSets(device, pool, 1, &set);
  }
  return VK_SUCCESS;
}

void weir_vkDestroyDescriptorPool(VkDevice device, VkDescriptorPool pool,
                                  const VkAllocationCallbacks *allocator) {
  if (pool) weir_vkResetDescriptorPool(device, pool, 0);
  weir_vk_destroy(device, allocator, pool);
}
