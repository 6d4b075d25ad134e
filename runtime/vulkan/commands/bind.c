// Binding pipelines, descriptor sets and push constants. This records no command: it changes what
// the next dispatch will capture. Dynamic offsets and pushed descriptors make a set of their own in
// the command buffer's memory, so a dispatch sees only plain sets.
#include "commands.h"
#include "descriptors/descriptors.h"

void weir_vkCmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point,
                            VkPipeline pipeline) {
  if (point == VK_PIPELINE_BIND_POINT_COMPUTE) commands->bound.pipeline = pipeline;
}

// ---- Push constants

void weir_vkCmdPushConstants(VkCommandBuffer commands, VkPipelineLayout layout,
                             VkShaderStageFlags stages, uint32_t offset, uint32_t size,
                             const void *values) {
  if (!(stages & VK_SHADER_STAGE_COMPUTE_BIT)) return;
  weir_vk_bound *bound = &commands->bound;
  memcpy(bound->push_bytes + offset, values, size);
  bound->push_size = WEIR_VK_MAX(bound->push_size, offset + size);
  bound->push_copy = NULL;
}

void weir_vkCmdPushConstants2(VkCommandBuffer commands, const VkPushConstantsInfo *info) {
  weir_vkCmdPushConstants(commands, info->layout, info->stageFlags, info->offset, info->size,
                          info->pValues);
}

// ---- Descriptor sets

/// A set that shares all tables with `set` but the dynamic ones. Moves `*offsets` past those it
/// takes.
static VkDescriptorSet apply_offsets(VkCommandBuffer commands, VkDescriptorSet set,
                                     const uint32_t **offsets) {
  VkDescriptorSetLayout layout = set->layout;
  VkDescriptorSet moved =
      weir_vk_command_memory(commands, sizeof *set + layout->binding_count * sizeof(weir_memory));
  for (uint32_t i = 0; moved && i < layout->binding_count; i++) {
    weir_memory table = moved->tables[i] = set->tables[i];
    if (!weir_vk_is_dynamic(layout->bindings[i].type)) continue;
    weir_memory *copy = moved->tables[i].data = weir_vk_command_memory(commands, table.size);
    if (!copy) return NULL;
    memcpy(copy, table.data, table.size);
    for (size_t j = 0; j < weir_vk_table_length(table); j++, ++*offsets)
      if (copy[j].data) copy[j].data = (char *)copy[j].data + **offsets;
  }
  return moved;
}

void weir_vkCmdBindDescriptorSets(VkCommandBuffer commands, VkPipelineBindPoint point,
                                  VkPipelineLayout layout, uint32_t first, uint32_t count,
                                  const VkDescriptorSet *sets, uint32_t offset_count,
                                  const uint32_t *offsets) {
  for (uint32_t i = 0; point == VK_PIPELINE_BIND_POINT_COMPUTE && i < count; i++)
    commands->bound.sets[first + i] = sets[i] && sets[i]->layout->has_dynamic_offsets
                                          ? apply_offsets(commands, sets[i], &offsets)
                                          : sets[i];
}

void weir_vkCmdBindDescriptorSets2(VkCommandBuffer commands, const VkBindDescriptorSetsInfo *info) {
  if (info->stageFlags & VK_SHADER_STAGE_COMPUTE_BIT)
    weir_vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, info->layout,
                                 info->firstSet, info->descriptorSetCount, info->pDescriptorSets,
                                 info->dynamicOffsetCount, info->pDynamicOffsets);
}

// ---- Pushed descriptors

static bool has_same_bindings(VkDescriptorSetLayout a, VkDescriptorSetLayout b) {
  bool is_same = a->binding_count == b->binding_count;
  for (uint32_t i = 0; is_same && i < a->binding_count; i++)
    is_same =
        a->bindings[i].type == b->bindings[i].type && a->bindings[i].count == b->bindings[i].count;
  return is_same;
}

/// Binds a new set with the descriptors that were pushed before, which earlier dispatches keep.
static VkDescriptorSet push_set(VkCommandBuffer commands, VkPipelineLayout pipeline_layout,
                                uint32_t number) {
  VkDescriptorSetLayout layout = pipeline_layout->sets[number];
  VkDescriptorSet set = weir_vk_command_memory(commands, weir_vk_set_size(layout, 0)),
                  before = commands->bound.pushed_set;
  bool is_held = before && before->layout == layout;
  if (!set || !(is_held || weir_vk_hold_layout(commands, layout))) return NULL;
  weir_vk_set_init(set, layout, 0);
  if (before && has_same_bindings(before->layout, layout)) weir_vk_copy_set(set, before);
  return commands->bound.pushed_set = commands->bound.sets[number] = set;
}

void weir_vkCmdPushDescriptorSet(VkCommandBuffer commands, VkPipelineBindPoint point,
                                 VkPipelineLayout layout, uint32_t number, uint32_t count,
                                 const VkWriteDescriptorSet *writes) {
  VkDescriptorSet set =
      point == VK_PIPELINE_BIND_POINT_COMPUTE ? push_set(commands, layout, number) : NULL;
  for (uint32_t i = 0; set && i < count; i++) weir_vk_write_descriptors(set, &writes[i]);
}

void weir_vkCmdPushDescriptorSet2(VkCommandBuffer commands, const VkPushDescriptorSetInfo *info) {
  if (info->stageFlags & VK_SHADER_STAGE_COMPUTE_BIT)
    weir_vkCmdPushDescriptorSet(commands, VK_PIPELINE_BIND_POINT_COMPUTE, info->layout, info->set,
                                info->descriptorWriteCount, info->pDescriptorWrites);
}

void weir_vkCmdPushDescriptorSetWithTemplate(VkCommandBuffer commands,
                                             VkDescriptorUpdateTemplate update,
                                             VkPipelineLayout layout, uint32_t number,
                                             const void *data) {
  VkDescriptorSet set =
      weir_vk_pushes_for_graphics(update) ? NULL : push_set(commands, layout, number);
  if (set) weir_vkUpdateDescriptorSetWithTemplate(commands->device, set, update, data);
}

void weir_vkCmdPushDescriptorSetWithTemplate2(VkCommandBuffer commands,
                                              const VkPushDescriptorSetWithTemplateInfo *info) {
  weir_vkCmdPushDescriptorSetWithTemplate(commands, info->descriptorUpdateTemplate, info->layout,
                                          info->set, info->pData);
}
