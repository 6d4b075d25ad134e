// The layouts of descriptor sets and of pipelines.
#include "descriptors.h"
#include "resources/resources.h"

#include <stdlib.h>

bool weir_vk_is_dynamic(VkDescriptorType type) {
  return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC ||
         type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
}

static uint32_t immutable_sampler_count(const VkDescriptorSetLayoutBinding *binding) {
  bool takes_samplers = binding->descriptorType == VK_DESCRIPTOR_TYPE_SAMPLER ||
                        binding->descriptorType == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  return takes_samplers && binding->pImmutableSamplers ? binding->descriptorCount : 0;
}

static VkDescriptorBindingFlags flags_of(const VkDescriptorSetLayoutCreateInfo *info,
                                         uint32_t index) {
  const VkDescriptorSetLayoutBindingFlagsCreateInfo *flags =
      WEIR_VK_FIND(info, DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO);
  return flags && flags->bindingCount ? flags->pBindingFlags[index] : 0;
}

static int compare_numbers(const void *left, const void *right) {
  const weir_vk_binding *a = left, *b = right;
  return (a->number > b->number) - (a->number < b->number);
}

VkResult weir_vkCreateDescriptorSetLayout(VkDevice device,
                                          const VkDescriptorSetLayoutCreateInfo *info,
                                          const VkAllocationCallbacks *allocator,
                                          VkDescriptorSetLayout *result) {
  size_t size = sizeof **result + info->bindingCount * sizeof(weir_vk_binding);
  for (uint32_t i = 0; i < info->bindingCount; i++)
    size += immutable_sampler_count(&info->pBindings[i]) * sizeof(weir_sampler);
  VkDescriptorSetLayout layout = *result = weir_vk_create(device, NULL, size);
  if (!layout) return VK_ERROR_OUT_OF_HOST_MEMORY;
  layout->references = 1;

  weir_sampler *samplers = (weir_sampler *)(layout->bindings + info->bindingCount);
  for (uint32_t i = 0; i < info->bindingCount; i++) {
    const VkDescriptorSetLayoutBinding *given = &info->pBindings[i];
    if (!given->descriptorCount) continue;
    uint32_t sampler_count = immutable_sampler_count(given);
    layout->bindings[layout->binding_count++] =
        (weir_vk_binding){given->binding, given->descriptorType, given->descriptorCount,
                          flags_of(info, i), sampler_count ? samplers : NULL};
    for (uint32_t j = 0; j < sampler_count; j++) *samplers++ = given->pImmutableSamplers[j]->record;
    layout->has_dynamic_offsets |= weir_vk_is_dynamic(given->descriptorType);
  }
  qsort(layout->bindings, layout->binding_count, sizeof(weir_vk_binding), compare_numbers);
  return VK_SUCCESS;
}

void weir_vk_release_layout(VkDevice device, VkDescriptorSetLayout layout) {
  if (layout && --layout->references == 0) weir_vk_destroy(device, NULL, layout);
}

void weir_vkDestroyDescriptorSetLayout(VkDevice device, VkDescriptorSetLayout layout,
                                       const VkAllocationCallbacks *allocator) {
  weir_vk_release_layout(device, layout);
}

uint32_t weir_vk_binding_index(VkDescriptorSetLayout layout, uint32_t number) {
  uint32_t first = 0, end = layout->binding_count;
  while (first < end) {
    uint32_t middle = (first + end) / 2;
    if (layout->bindings[middle].number < number) first = middle + 1;
    else end = middle;
  }
  return first;
}

void weir_vkGetDescriptorSetLayoutSupport(VkDevice device,
                                          const VkDescriptorSetLayoutCreateInfo *info,
                                          VkDescriptorSetLayoutSupport *out) {
  const weir_vk_properties *properties = &device->physical->properties;
  uint32_t most_variable = 0;
  out->supported = true;
  for (uint32_t i = 0; i < info->bindingCount; i++) {
    uint32_t most = info->pBindings[i].descriptorType == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK
                        ? properties->maxInlineUniformBlockSize
                        : properties->maxPerSetDescriptors;
    if (info->pBindings[i].descriptorCount > most) out->supported = false;
    if (flags_of(info, i) & VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT)
      most_variable = most;
  }
  VkDescriptorSetVariableDescriptorCountLayoutSupport *variable =
      WEIR_VK_FIND(out, DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_LAYOUT_SUPPORT);
  if (variable) variable->maxVariableDescriptorCount = most_variable;
}

// ---- Pipeline layouts

uint32_t weir_vk_push_size(uint32_t count, const VkPushConstantRange *ranges) {
  uint32_t size = 0;
  for (uint32_t i = 0; i < count; i++) size = WEIR_VK_MAX(size, ranges[i].offset + ranges[i].size);
  return size;
}

VkResult weir_vkCreatePipelineLayout(VkDevice device, const VkPipelineLayoutCreateInfo *info,
                                     const VkAllocationCallbacks *allocator,
                                     VkPipelineLayout *result) {
  VkPipelineLayout layout = *result = weir_vk_create(device, allocator, sizeof *layout);
  if (!layout) return VK_ERROR_OUT_OF_HOST_MEMORY;
  for (uint32_t i = 0; i < info->setLayoutCount; i++) {
    layout->sets[i] = info->pSetLayouts[i];
    if (layout->sets[i]) layout->sets[i]->references++;
  }
  layout->push_size = weir_vk_push_size(info->pushConstantRangeCount, info->pPushConstantRanges);
  return VK_SUCCESS;
}

void weir_vkDestroyPipelineLayout(VkDevice device, VkPipelineLayout layout,
                                  const VkAllocationCallbacks *allocator) {
  for (size_t i = 0; layout && i < WEIR_VK_SETS; i++)
    weir_vk_release_layout(device, layout->sets[i]);
  weir_vk_destroy(device, allocator, layout);
}
