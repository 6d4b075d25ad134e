// The ways in which buffers reach a kernel.
#include "harness.h"

#include <sys/mman.h>

START_TEST(writes_and_copies_run_on_into_the_next_binding) {
  kernel affine = make_kernel(
      "affine", SET_LAYOUT(BINDINGS(BINDING(3, UNIFORM_BUFFER, 1), BINDING(2, STORAGE_BUFFER, 0),
                                    BINDING(1, STORAGE_BUFFER, 1), BINDING(0, STORAGE_BUFFER, 1))));
  buffer out = make_buffer(WORDS, 0, 0), in = make_buffer(WORDS, 0, 1);
  VkDescriptorSet first = make_set(affine.set_layout, NULL),
                  second = make_set(affine.set_layout, NULL);
  // The input is cut short, and the uniform buffer is null. Both read as 0.
  update(WRITE(first, 0, STORAGE_BUFFER, 2,
               .pBufferInfo = (VkDescriptorBufferInfo[]){*WHOLE(out), {in.handle, 16, 40}}));
  update(WRITE(second, 3, UNIFORM_BUFFER, 1, .pBufferInfo = WHOLE((buffer){0})));
  vkUpdateDescriptorSets(device, 0, NULL, 1,
                         INFO(CopyDescriptorSet, COPY_DESCRIPTOR_SET, .srcSet = first,
                              .dstSet = second, .descriptorCount = 2));
  VkCommandBuffer commands = begin();
  bind_kernel(commands, &affine, second);
  push_word(commands, &affine, 500);
  vkCmdDispatch(commands, 2 * WORDS / 16, 1, 1);
  finish(commands);
  expect_words(out.words, 10, 504, 1);
  expect_words(out.words + 10, WORDS - 10, 500, 0);
}
END_TEST

START_TEST(each_bind_has_its_own_dynamic_offsets) {
  kernel affine =
      make_kernel("affine", SET_LAYOUT(BINDINGS(BINDING(3, UNIFORM_BUFFER_DYNAMIC, 1),
                                                BINDING(1, STORAGE_BUFFER, 1),
                                                BINDING(0, STORAGE_BUFFER_DYNAMIC, 1))));
  buffer out = make_buffer(32, 0, 0), in = make_buffer(16, 0, 1), terms = make_buffer(12, 0, 100);
  VkDescriptorSet set = make_set(affine.set_layout, NULL);
  update(WRITE(set, 0, STORAGE_BUFFER_DYNAMIC, 1,
               .pBufferInfo = &(VkDescriptorBufferInfo){out.handle, 0, 64}));
  update(WRITE(set, 1, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(in)));
  update(WRITE(set, 3, UNIFORM_BUFFER_DYNAMIC, 1,
               .pBufferInfo = &(VkDescriptorBufferInfo){terms.handle, 16, 4}));
  VkCommandBuffer commands = begin();
  bind_kernel(commands, &affine, VK_NULL_HANDLE);
  for (uint32_t i = 0; i < 2; i++) {
    EXTENSION(vkCmdBindDescriptorSets2KHR)(
        commands, INFO(BindDescriptorSetsInfo, BIND_DESCRIPTOR_SETS_INFO,
                       .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .layout = affine.layout,
                       .descriptorSetCount = 1, .pDescriptorSets = &set, .dynamicOffsetCount = 2,
                       .pDynamicOffsets = (uint32_t[]){64 * i, 16 * i}));
    push_word(commands, &affine, 1000 * i);
    vkCmdDispatch(commands, 1, 1, 1);
  }
  finish(commands);
  expect_words(out.words, 16, 400, 1);
  expect_words(out.words + 16, 16, 1800, 1);
}
END_TEST

typedef struct affine_data {
  uint32_t term;
  VkDescriptorBufferInfo buffers[2];
} affine_data;

static const VkDescriptorUpdateTemplateEntry affine_entries[] = {
    {0, 0, 2, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, offsetof(affine_data, buffers),
     sizeof(VkDescriptorBufferInfo)},
    {3, 0, 4, VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK, offsetof(affine_data, term), 0}};

START_TEST(a_template_fills_buffers_and_an_inline_block) {
  kernel affine = make_kernel(
      "affine", SET_LAYOUT(BINDINGS(BINDING(0, STORAGE_BUFFER, 1), BINDING(1, STORAGE_BUFFER, 1),
                                    BINDING(3, INLINE_UNIFORM_BLOCK, 12))));
  VkDescriptorUpdateTemplate filler;
  CREATE(DescriptorUpdateTemplate,
         INFO(DescriptorUpdateTemplateCreateInfo, DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
              .descriptorUpdateEntryCount = 2, .pDescriptorUpdateEntries = affine_entries,
              .descriptorSetLayout = affine.set_layout),
         &filler);
  buffer out = make_buffer(16, 0, 0), in = make_buffer(16, 0, 1);
  VkDescriptorSet set = make_set(affine.set_layout, NULL);
  vkUpdateDescriptorSetWithTemplate(device, set, filler,
                                    &(affine_data){70000, {*WHOLE(out), *WHOLE(in)}});
  for (uint32_t round = 0; round < 2; round++) {
    VkCommandBuffer commands = begin();
    bind_kernel(commands, &affine, set);
    push_word(commands, &affine, 0);
    vkCmdDispatch(commands, 1, 1, 1);
    finish(commands);
    expect_words(out.words, 16, round ? 9 : 70000, 1);
    update(WRITE(set, 3, INLINE_UNIFORM_BLOCK, 4, .dstArrayElement = 8,
                 .pNext = INFO(WriteDescriptorSetInlineUniformBlock,
                               WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, .dataSize = 4,
                               .pData = &(uint32_t){9})));
    vkUpdateDescriptorSets(device, 0, NULL, 1,
                           INFO(CopyDescriptorSet, COPY_DESCRIPTOR_SET, .srcSet = set,
                                .dstSet = set, .srcBinding = 3, .dstBinding = 3,
                                .srcArrayElement = 8, .descriptorCount = 4));
  }
}
END_TEST

START_TEST(a_push_keeps_the_other_descriptors) {
  kernel affine = make_kernel(
      "affine", SET_LAYOUT(.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT,
                           BINDINGS(BINDING(0, STORAGE_BUFFER, 1), BINDING(1, STORAGE_BUFFER, 1),
                                    BINDING(3, UNIFORM_BUFFER, 1))));
  VkDescriptorUpdateTemplate filler;
  CREATE(DescriptorUpdateTemplate,
         INFO(DescriptorUpdateTemplateCreateInfo, DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
              .descriptorUpdateEntryCount = 1, .pDescriptorUpdateEntries = affine_entries,
              .pipelineLayout = affine.layout,
              .templateType = VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS,
              .pipelineBindPoint = VK_PIPELINE_BIND_POINT_COMPUTE),
         &filler);
  buffer first = make_buffer(16, 0, 0), second = make_buffer(16, 0, 0), in = make_buffer(16, 0, 1),
         term = make_buffer(4, 30, 0);
  VkCommandBuffer commands = begin();
  bind_kernel(commands, &affine, VK_NULL_HANDLE);
  push_word(commands, &affine, 0);
  EXTENSION(vkCmdPushDescriptorSetKHR)(
      commands, VK_PIPELINE_BIND_POINT_COMPUTE, affine.layout, 0, 1,
      WRITE(NULL, 3, UNIFORM_BUFFER, 1, .pBufferInfo = WHOLE(term)));
  EXTENSION(vkCmdPushDescriptorSetWithTemplateKHR)(commands, filler, affine.layout, 0,
                                                   &(affine_data){0, {*WHOLE(first), *WHOLE(in)}});
  vkCmdDispatch(commands, 1, 1, 1);
  barrier(commands);
  EXTENSION(vkCmdPushDescriptorSetWithTemplateKHR)(
      commands, filler, affine.layout, 0, &(affine_data){0, {*WHOLE(second), *WHOLE(first)}});
  vkCmdDispatch(commands, 1, 1, 1);
  finish(commands);
  expect_words(first.words, 16, 30, 1);
  expect_words(second.words, 16, 60, 1);
}
END_TEST

START_TEST(an_array_is_sized_by_its_set_and_updated_after_binding) {
  const VkDescriptorBindingFlags late = VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT;
  const VkDescriptorBindingFlags flags[] = {
      late, late | VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT |
                VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT};
  kernel gather = make_kernel(
      "gather",
      SET_LAYOUT(.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
                 .pNext = INFO(DescriptorSetLayoutBindingFlagsCreateInfo,
                               DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, .bindingCount = 2,
                               .pBindingFlags = flags),
                 BINDINGS(BINDING(0, STORAGE_BUFFER, 1), BINDING(1, STORAGE_BUFFER, 100000))));
  VkDescriptorSet set = make_set(
      gather.set_layout, INFO(DescriptorSetVariableDescriptorCountAllocateInfo,
                              DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO,
                              .descriptorSetCount = 1, .pDescriptorCounts = &(uint32_t){6}));
  buffer out = make_buffer(4, 0, 0), addressed = make_buffer(4, 0, 1000);
  VkDeviceAddress address =
      vkGetBufferDeviceAddress(device, INFO(BufferDeviceAddressInfo, BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = addressed.handle));
  VkCommandBuffer commands = begin();
  bind_kernel(commands, &gather, set);
  vkCmdPushConstants(commands, gather.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof address,
                     &address);
  vkCmdDispatch(commands, 1, 1, 1);
  update(WRITE(set, 0, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(out)));
  for (uint32_t i = 0; i < 4; i++)
    update(WRITE(set, 1, STORAGE_BUFFER, 1, .dstArrayElement = i,
                 .pBufferInfo = WHOLE(make_buffer(2, 10 * i, 1))));
  finish(commands);
  expect_words(out.words, 4, 1, 1010);
}
END_TEST

START_TEST(a_pipeline_outlives_its_layouts_and_module) {
  kernel affine = describe_affine(), brief = affine;
  const VkDescriptorSetLayoutCreateInfo *bindings = SET_LAYOUT(BINDINGS(
      BINDING(0, STORAGE_BUFFER, 1), BINDING(1, STORAGE_BUFFER, 1), BINDING(3, UNIFORM_BUFFER, 1)));
  OK(vkCreateDescriptorSetLayout(device, bindings, NULL, &brief.set_layout));
  OK(vkCreatePipelineLayout(
      device,
      INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
           .pSetLayouts = &brief.set_layout, .pushConstantRangeCount = 1,
           .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, 16}),
      NULL, &affine.info.layout));
  vkDestroyDescriptorSetLayout(device, brief.set_layout, NULL);
  VkShaderModuleCreateInfo code = read_shader("affine");
  affine.info.stage.module = VK_NULL_HANDLE;
  affine.info.stage.pNext = &code;
  build_kernel(&affine, VK_NULL_HANDLE);
  vkDestroyPipelineLayout(device, affine.info.layout, NULL);
  read_shader("grid"); // Overwrites the code.
  expect_affine(&affine, 1);
}
END_TEST

START_TEST(a_partially_bound_buffer_that_is_not_read_may_be_gone) {
  const VkDescriptorBindingFlags flags[] = {0, VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT};
  kernel optional = make_kernel(
      "optional",
      SET_LAYOUT(.pNext = INFO(DescriptorSetLayoutBindingFlagsCreateInfo,
                               DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, .bindingCount = 2,
                               .pBindingFlags = flags),
                 BINDINGS(BINDING(0, STORAGE_BUFFER, 1), BINDING(1, UNIFORM_BUFFER, 1))));
  enum { SIZE = 1 << 16 };
  void *pages = mmap(NULL, SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const VkExternalMemoryHandleTypeFlagBits host =
      VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
  buffer out = make_buffer(WORDS, 0, 0), gone;
  CREATE(Buffer,
         INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = SIZE,
              .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT),
         &gone.handle);
  VkDeviceMemory memory =
      make_memory(SIZE, INFO(ImportMemoryHostPointerInfoEXT, IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
                             .handleType = host, .pHostPointer = pages));
  OK(vkBindBufferMemory(device, gone.handle, memory, 0));
  VkDescriptorSet set = make_set(optional.set_layout, NULL);
  update(WRITE(set, 0, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(out)));
  update(WRITE(set, 1, UNIFORM_BUFFER, 1, .pBufferInfo = WHOLE(gone)));

  VkCommandBuffer commands = begin();
  bind_kernel(commands, &optional, set);
  push_word(commands, &optional, 0);
  vkCmdDispatch(commands, WORDS / 16, 1, 1);
  finish(commands);
  expect_words(out.words, WORDS, 0, 1);
}
END_TEST

int main(void) {
  TCase *tests = device_tests("descriptors");
  tcase_add_test(tests, writes_and_copies_run_on_into_the_next_binding);
  tcase_add_test(tests, each_bind_has_its_own_dynamic_offsets);
  tcase_add_test(tests, a_template_fills_buffers_and_an_inline_block);
  tcase_add_test(tests, a_push_keeps_the_other_descriptors);
  tcase_add_test(tests, an_array_is_sized_by_its_set_and_updated_after_binding);
  tcase_add_test(tests, a_pipeline_outlives_its_layouts_and_module);
  tcase_add_test(tests, a_partially_bound_buffer_that_is_not_read_may_be_gone);
  return run_test_case(tests);
}
