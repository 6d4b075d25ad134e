// Writing and copying descriptors, directly and through templates. A write is a template of one
// entry.
#include "descriptors.h"
#include "resources/resources.h"

struct VkDescriptorUpdateTemplate_T {
  weir_vk_object object;
  uint32_t entry_count;
  bool pushes_for_graphics;
  VkDescriptorUpdateTemplateEntry entries[];
};

/// A descriptor, or a byte of an inline block. Past the end of a binding comes the next.
typedef struct cursor {
  VkDescriptorSet set;
  uint32_t index;
  size_t element;
} cursor;

static cursor cursor_at(VkDescriptorSet set, uint32_t binding, uint32_t element) {
  return (cursor){set, weir_vk_binding_index(set->layout, binding), element};
}

/// What the cursor passes.
typedef struct element {
  const weir_vk_binding *binding;
  weir_memory *descriptor; ///< NULL in an inline block.
  char *byte;
} element;

static element advance(cursor *at) {
  for (;; at->index++) {
    const weir_vk_binding *binding = &at->set->layout->bindings[at->index];
    weir_memory *table = at->set->tables[at->index].data;
    bool is_inline = binding->type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
    size_t length = is_inline ? table->size : weir_vk_table_length(at->set->tables[at->index]);
    if (at->element < length)
      return is_inline ? (element){binding, .byte = (char *)table->data + at->element++}
                       : (element){binding, .descriptor = &table[at->element++]};
    at->element -= length;
  }
}

/// Leaves the sampler as it is. `image` is NULL for a null descriptor.
static void write_image(weir_image *record, const weir_image *image) {
  weir_sampler sampler = record->sampler;
  *record = image ? *image : (weir_image){0};
  record->sampler = sampler;
}

/// `source` is what Vulkan gives for the binding's type. A template need not align it.
static void write_element(element to, const char *source) {
  VkDescriptorType type = to.binding->type;
  if (to.byte) {
    *to.byte = *source;
  } else if (!weir_vk_record_size(type)) {
    VkDescriptorBufferInfo info;
    memcpy(&info, source, sizeof info);
    *to.descriptor = weir_vk_buffer_range(info.buffer, info.offset, info.range);
  } else if (type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
             type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
    VkBufferView view;
    memcpy(&view, source, sizeof(VkBufferView));
    write_image(to.descriptor->data, view ? &view->record : NULL);
  } else {
    VkDescriptorImageInfo info;
    memcpy(&info, source, sizeof info);
    bool has_sampler =
        type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    if (has_sampler && !to.binding->immutable_samplers && info.sampler)
      *(weir_sampler *)to.descriptor->data = info.sampler->record;
    if (type != VK_DESCRIPTOR_TYPE_SAMPLER)
      write_image(to.descriptor->data, info.imageView ? &info.imageView->record : NULL);
  }
}

static void write_entry(VkDescriptorSet set, const VkDescriptorUpdateTemplateEntry *entry,
                        const char *data) {
  cursor to = cursor_at(set, entry->dstBinding, entry->dstArrayElement);
  size_t stride =
      entry->descriptorType == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK ? 1 : entry->stride;
  for (size_t i = 0; i < entry->descriptorCount; i++)
    write_element(advance(&to), data + entry->offset + i * stride);
}

void weir_vk_write_descriptors(VkDescriptorSet set, const VkWriteDescriptorSet *write) {
  VkDescriptorType type = write->descriptorType;
  VkDescriptorUpdateTemplateEntry entry = {write->dstBinding, write->dstArrayElement,
                                           write->descriptorCount, type,
                                           .stride = sizeof *write->pBufferInfo};
  const void *data = write->pBufferInfo;
  if (type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK) {
    const VkWriteDescriptorSetInlineUniformBlock *block =
        WEIR_VK_FIND(write, WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK);
    data = block->pData;
  } else if (type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
             type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
    data = write->pTexelBufferView;
    entry.stride = sizeof(VkBufferView);
  } else if (weir_vk_record_size(type)) {
    data = write->pImageInfo;
    entry.stride = sizeof *write->pImageInfo;
  }
  // Such a write has nothing to give, and may leave its pointer dangling.
  const weir_vk_binding *first =
      &set->layout->bindings[weir_vk_binding_index(set->layout, write->dstBinding)];
  if (type == VK_DESCRIPTOR_TYPE_SAMPLER && first->immutable_samplers) return;
  write_entry(set, &entry, data);
}

static void copy_elements(cursor target, cursor source, size_t count) {
  while (count--) {
    element to = advance(&target), from = advance(&source);
    size_t size = weir_vk_record_size(to.binding->type);
    size_t kept = to.binding->immutable_samplers ? sizeof(weir_sampler) : 0;
    if (to.byte) *to.byte = *from.byte;
    else if (!size) *to.descriptor = *from.descriptor;
    else
      memcpy((char *)to.descriptor->data + kept, (char *)from.descriptor->data + kept, size - kept);
  }
}

void weir_vk_copy_set(VkDescriptorSet to, VkDescriptorSet from) {
  for (uint32_t i = 0; i < from->layout->binding_count; i++)
    copy_elements((cursor){to, i, 0}, (cursor){from, i, 0}, from->layout->bindings[i].count);
}

void weir_vkUpdateDescriptorSets(VkDevice device, uint32_t write_count,
                                 const VkWriteDescriptorSet *writes, uint32_t copy_count,
                                 const VkCopyDescriptorSet *copies) {
  for (uint32_t i = 0; i < write_count; i++)
    weir_vk_write_descriptors(writes[i].dstSet, &writes[i]);
  for (const VkCopyDescriptorSet *copy = copies; copy_count--; copy++)
    copy_elements(cursor_at(copy->dstSet, copy->dstBinding, copy->dstArrayElement),
                  cursor_at(copy->srcSet, copy->srcBinding, copy->srcArrayElement),
                  copy->descriptorCount);
}

// ---- Templates

VkResult weir_vkCreateDescriptorUpdateTemplate(VkDevice device,
                                               const VkDescriptorUpdateTemplateCreateInfo *info,
                                               const VkAllocationCallbacks *allocator,
                                               VkDescriptorUpdateTemplate *result) {
  size_t size = info->descriptorUpdateEntryCount * sizeof(VkDescriptorUpdateTemplateEntry);
  VkDescriptorUpdateTemplate update = *result =
      weir_vk_create(device, allocator, sizeof *update + size);
  if (!update) return VK_ERROR_OUT_OF_HOST_MEMORY;
  update->pushes_for_graphics =
      info->templateType == VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS &&
      info->pipelineBindPoint != VK_PIPELINE_BIND_POINT_COMPUTE;
  update->entry_count = info->descriptorUpdateEntryCount;
  memcpy(update->entries, info->pDescriptorUpdateEntries, size);
  return VK_SUCCESS;
}

WEIR_VK_PLAIN_DESTRUCTOR(DescriptorUpdateTemplate)

bool weir_vk_pushes_for_graphics(VkDescriptorUpdateTemplate update) {
  return update->pushes_for_graphics;
}

void weir_vkUpdateDescriptorSetWithTemplate(VkDevice device, VkDescriptorSet set,
                                            VkDescriptorUpdateTemplate update, const void *data) {
  for (uint32_t i = 0; i < update->entry_count; i++) write_entry(set, &update->entries[i], data);
}
