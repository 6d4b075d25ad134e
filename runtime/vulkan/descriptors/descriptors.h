// A descriptor set is stored as kernels read it. Each binding is a table with a weir_memory for
// each descriptor, which is the kernel ABI's form of a descriptor array. So a dispatch points into
// the set and copies no table, and an update after binding needs no further step.
#ifndef WEIR_VULKAN_DESCRIPTORS_H
#define WEIR_VULKAN_DESCRIPTORS_H

#include "driver.h"

typedef struct weir_vk_binding {
  uint32_t number;
  VkDescriptorType type;
  uint32_t count; ///< Of descriptors, or of the bytes of an inline block.
  VkDescriptorBindingFlags flags;
  const weir_sampler *immutable_samplers; ///< Or NULL.
} weir_vk_binding;

/// Sets, pipeline layouts and command buffers share it, so it lives in the device's memory until
/// the last of them has gone.
struct VkDescriptorSetLayout_T {
  weir_vk_object object;
  atomic_uint references;
  uint32_t binding_count; ///< Of those that are not empty.
  bool has_dynamic_offsets;
  weir_vk_binding bindings[]; ///< By number.
};

struct VkPipelineLayout_T {
  weir_vk_object object;
  VkDescriptorSetLayout sets[WEIR_VK_SETS]; ///< Some may be null.
  uint32_t push_size;
};

uint32_t weir_vk_push_size(uint32_t count, const VkPushConstantRange *ranges);

/// Its own memory follows it: each table, and then the records or bytes that it points to.
struct VkDescriptorSet_T {
  weir_vk_object object;
  weir_vk_link link;
  VkDescriptorSetLayout layout;
  weir_memory tables[]; ///< For each of the layout's bindings.
};

static inline size_t weir_vk_table_length(weir_memory table) {
  return table.size / sizeof(weir_memory);
}

// layout.c
/// The index of the first binding with that number or a greater one.
uint32_t weir_vk_binding_index(VkDescriptorSetLayout layout, uint32_t number);
bool weir_vk_is_dynamic(VkDescriptorType type);
/// Accepts a null layout.
void weir_vk_release_layout(VkDevice device, VkDescriptorSetLayout layout);

// set.c
/// The bytes of the image or sampler that a descriptor of that type holds; 0 for other types.
size_t weir_vk_record_size(VkDescriptorType type);
size_t weir_vk_set_size(VkDescriptorSetLayout layout, uint32_t variable_count);
/// In that many zeroed bytes. It takes no reference to the layout.
void weir_vk_set_init(VkDescriptorSet set, VkDescriptorSetLayout layout, uint32_t variable_count);

// update.c
/// Ignores `write->dstSet`.
void weir_vk_write_descriptors(VkDescriptorSet set, const VkWriteDescriptorSet *write);
/// All of them, between sets of one layout.
void weir_vk_copy_set(VkDescriptorSet to, VkDescriptorSet from);
bool weir_vk_pushes_for_graphics(VkDescriptorUpdateTemplate update);

#endif
