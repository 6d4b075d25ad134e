// Images: their layout, copies and clears, and views and samplers in kernels.
#include "harness.h"

#define COLOR VK_IMAGE_ASPECT_COLOR_BIT
#define GENERAL VK_IMAGE_LAYOUT_GENERAL

typedef struct image {
  VkImage handle;
  char *bytes; ///< Mapped, and zero at first.
} image;

static image make_image(VkFormat format, VkExtent3D extent, uint32_t levels, uint32_t layers) {
  VkImageCreateInfo *info =
      INFO(ImageCreateInfo, IMAGE_CREATE_INFO,
           .imageType = extent.depth > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D, .format = format,
           .extent = extent, .mipLevels = levels, .arrayLayers = layers, .samples = 1,
           .tiling = VK_IMAGE_TILING_LINEAR,
           .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_HOST_TRANSFER_BIT);
  VkFormatProperties properties;
  vkGetPhysicalDeviceFormatProperties(physical, format, &properties);
  if (properties.linearTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT)
    info->usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  OK(vkGetPhysicalDeviceImageFormatProperties(physical, format, info->imageType, info->tiling,
                                              info->usage, 0, &(VkImageFormatProperties){0}));
  image made;
  CREATE(Image, info, &made.handle);
  VkMemoryRequirements2 *needs = INFO(MemoryRequirements2, MEMORY_REQUIREMENTS_2);
  vkGetDeviceImageMemoryRequirements(
      device,
      INFO(DeviceImageMemoryRequirements, DEVICE_IMAGE_MEMORY_REQUIREMENTS, .pCreateInfo = info),
      needs);
  VkDeviceSize size = needs->memoryRequirements.size, offset = needs->memoryRequirements.alignment;
  VkDeviceMemory memory = make_memory(offset + size, NULL);
  OK(vkBindImageMemory(device, made.handle, memory, offset));
  OK(vkMapMemory(device, memory, offset, size, 0, (void **)&made.bytes));
  memset(made.bytes, 0, size);
  return made;
}

/// By the layout that the driver reports.
static void *row_of(image whole, VkImageSubresource part, uint32_t y, uint32_t z) {
  VkSubresourceLayout layout;
  vkGetImageSubresourceLayout(device, whole.handle, &part, &layout);
  return whole.bytes + layout.offset + y * layout.rowPitch + z * layout.depthPitch;
}

START_TEST(regions_pass_between_buffers_layers_and_slices) {
  image layered = make_image(VK_FORMAT_R32_UINT, (VkExtent3D){13, 9, 1}, 3, 4),
        deep = make_image(VK_FORMAT_R8G8B8A8_UNORM, (VkExtent3D){5, 5, 5}, 1, 1);
  buffer from = make_buffer(100, 0, 1), to = make_buffer(13, 99, 0);
  const VkImageSubresourceLayers middle = {COLOR, 1, 2, VK_REMAINING_ARRAY_LAYERS},
                                 all = {COLOR, 0, 0, 1};
  VkCommandBuffer commands = begin();
  vkCmdCopyBufferToImage(commands, from.handle, layered.handle, GENERAL, 1,
                         &(VkBufferImageCopy){4, 10, 5, middle, {2, 1, 0}, {3, 2, 1}});
  barrier(commands);
  vkCmdCopyImage(commands, layered.handle, GENERAL, deep.handle, GENERAL, 1,
                 &(VkImageCopy){middle, {2, 1, 0}, all, {1, 2, 3}, {3, 2, 2}});
  barrier(commands);
  vkCmdCopyImageToBuffer2(
      commands,
      INFO(CopyImageToBufferInfo2, COPY_IMAGE_TO_BUFFER_INFO_2, .srcImage = deep.handle,
           .dstBuffer = to.handle, .srcImageLayout = GENERAL, .regionCount = 1,
           .pRegions = INFO(BufferImageCopy2, BUFFER_IMAGE_COPY_2, .imageSubresource = all,
                            .imageOffset = {1, 2, 3}, .imageExtent = {3, 2, 2})));
  finish(commands);
  ck_assert_mem_eq(row_of(layered, (VkImageSubresource){COLOR, 1, 3}, 2, 0),
                   ((uint32_t[]){0, 0, 61, 62, 63, 0}), 24);
  ck_assert_mem_eq(row_of(deep, (VkImageSubresource){COLOR, 0, 0}, 2, 4),
                   ((uint32_t[]){0, 51, 52, 53, 0}), 20);
  const uint32_t expected[] = {1, 2, 3, 11, 12, 13, 51, 52, 53, 61, 62, 63, 99};
  ck_assert_mem_eq(to.words, expected, sizeof expected);
}
END_TEST

START_TEST(depth_and_stencil_are_copied_apart) {
  const VkExtent3D extent = {2, 2, 1};
  image first = make_image(VK_FORMAT_D32_SFLOAT_S8_UINT, extent, 1, 1),
        second = make_image(VK_FORMAT_D32_SFLOAT_S8_UINT, extent, 1, 1);
  const VkImageAspectFlags aspects[] = {VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_ASPECT_STENCIL_BIT};
  const void *given[] = {(float[]){0.1F, 0.2F, 0.3F, 0.4F}, "abcd"};
  for (size_t i = 0; i < 2; i++)
    OK(EXTENSION(vkCopyMemoryToImageEXT)(
        device,
        INFO(CopyMemoryToImageInfo, COPY_MEMORY_TO_IMAGE_INFO, .dstImage = first.handle,
             .dstImageLayout = GENERAL, .regionCount = 1,
             .pRegions = INFO(MemoryToImageCopy, MEMORY_TO_IMAGE_COPY, .pHostPointer = given[i],
                              .imageSubresource = {aspects[i], 0, 0, 1}, .imageExtent = extent))));
  const VkImageSubresourceLayers both = {aspects[0] | aspects[1], 0, 0, 1};
  OK(EXTENSION(vkCopyImageToImageEXT)(
      device, INFO(CopyImageToImageInfo, COPY_IMAGE_TO_IMAGE_INFO, .srcImage = first.handle,
                   .dstImage = second.handle, .srcImageLayout = GENERAL, .dstImageLayout = GENERAL,
                   .regionCount = 1,
                   .pRegions = INFO(ImageCopy2, IMAGE_COPY_2, .srcSubresource = both,
                                    .dstSubresource = both, .extent = extent))));
  for (size_t i = 0; i < 2; i++) {
    char taken[16];
    OK(EXTENSION(vkCopyImageToMemoryEXT)(
        device,
        INFO(CopyImageToMemoryInfo, COPY_IMAGE_TO_MEMORY_INFO, .srcImage = second.handle,
             .srcImageLayout = GENERAL, .regionCount = 1,
             .pRegions = INFO(ImageToMemoryCopy, IMAGE_TO_MEMORY_COPY, .pHostPointer = taken,
                              .imageSubresource = {aspects[i], 0, 0, 1}, .imageExtent = extent))));
    ck_assert_mem_eq(taken, given[i], i ? 4 : 16);
  }

  image color = make_image(VK_FORMAT_R8_UINT, extent, 1, 1);
  memcpy(color.bytes, "wxyz", sizeof(uint32_t));
  VkCommandBuffer commands = begin();
  vkCmdCopyImage(commands, color.handle, GENERAL, first.handle, GENERAL, 1,
                 &(VkImageCopy){.srcSubresource = {COLOR, 0, 0, 1},
                                .dstSubresource = {aspects[1], 0, 0, 1},
                                .extent = extent});
  finish(commands);
  ck_assert_mem_eq(row_of(first, (VkImageSubresource){aspects[1], 0, 0}, 1, 0), "yz", 2);
}
END_TEST

START_TEST(a_clear_covers_its_levels_and_layers_alone) {
  enum { SIDE = 700 };
  image cleared = make_image(VK_FORMAT_R8G8B8_UNORM, (VkExtent3D){SIDE, SIDE, 1}, 3, 3);
  VkCommandBuffer commands = begin();
  vkCmdClearColorImage(commands, cleared.handle, GENERAL, &(VkClearColorValue){{1, 0.2F, 0.4F}}, 1,
                       &(VkImageSubresourceRange){COLOR, 1, VK_REMAINING_MIP_LEVELS, 1, 1});
  finish(commands);
  for (uint32_t part = 0; part < 9; part++) {
    uint32_t level = part / 3, layer = part % 3, side = SIDE >> level;
    const char *texels = row_of(cleared, (VkImageSubresource){COLOR, level, layer}, 0, 0);
    const char *expected = level && layer == 1 ? "\xff\x33\x66" : "\0\0";
    for (size_t i = 0; i < (size_t)side * side; i++)
      if (memcmp(texels + 3 * i, expected, 3) != 0)
        ck_abort_msg("texel %zu of level %u, layer %u", i, level, layer);
  }
}
END_TEST

static VkImageView make_view(image viewed, VkFormat format, uint32_t level, uint32_t layer,
                             VkComponentMapping swizzle) {
  VkImageView view;
  CREATE(ImageView,
         INFO(ImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = viewed.handle,
              .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format, .components = swizzle,
              .subresourceRange = {COLOR, level, 1, layer, 1}),
         &view);
  return view;
}

START_TEST(a_render_pass_can_clear) {
  image cleared = make_image(VK_FORMAT_R32_UINT, (VkExtent3D){4, 4, 1}, 1, 2);
  VkImageView view = make_view(cleared, VK_FORMAT_R32_UINT, 0, 1, (VkComponentMapping){0});
  VkRenderPassBeginInfo *info =
      INFO(RenderPassBeginInfo, RENDER_PASS_BEGIN_INFO, .renderArea.extent = {4, 4},
           .clearValueCount = 1, .pClearValues = &(VkClearValue){.color.uint32 = {7}});
  CREATE(RenderPass,
         INFO(RenderPassCreateInfo, RENDER_PASS_CREATE_INFO, .attachmentCount = 1,
              .pAttachments = &(VkAttachmentDescription){.format = VK_FORMAT_R32_UINT,
                                                         .samples = 1,
                                                         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR}),
         &info->renderPass);
  CREATE(Framebuffer,
         INFO(FramebufferCreateInfo, FRAMEBUFFER_CREATE_INFO, .renderPass = info->renderPass,
              .attachmentCount = 1, .pAttachments = &view, .width = 4, .height = 4, .layers = 1),
         &info->framebuffer);
  VkCommandBuffer commands = begin();
  vkCmdBeginRenderPass(commands, info, VK_SUBPASS_CONTENTS_INLINE);
  vkCmdEndRenderPass(commands);
  finish(commands);
  for (uint32_t layer = 0; layer < 2; layer++)
    expect_words(row_of(cleared, (VkImageSubresource){COLOR, 0, layer}, 0, 0), 16, 7 * layer, 0);
}
END_TEST

START_TEST(a_render_pass_that_resolves_is_refused) {
  const VkAttachmentDescription attachments[] = {{.format = VK_FORMAT_R8_UNORM, .samples = 4},
                                                 {.format = VK_FORMAT_R8_UNORM, .samples = 1}};
  const VkAttachmentReference color = {0, GENERAL}, resolved = {1, GENERAL};
  VkRenderPassBeginInfo *info = INFO(RenderPassBeginInfo, RENDER_PASS_BEGIN_INFO);
  CREATE(RenderPass,
         INFO(RenderPassCreateInfo, RENDER_PASS_CREATE_INFO, .attachmentCount = 2,
              .pAttachments = attachments, .subpassCount = 1,
              .pSubpasses = &(VkSubpassDescription){.colorAttachmentCount = 1,
                                                    .pColorAttachments = &color,
                                                    .pResolveAttachments = &resolved}),
         &info->renderPass);
  CREATE(Framebuffer,
         INFO(FramebufferCreateInfo, FRAMEBUFFER_CREATE_INFO, .renderPass = info->renderPass),
         &info->framebuffer);
  begin_capture();
  VkCommandBuffer commands = begin();
  vkCmdBeginRenderPass(commands, info, VK_SUBPASS_CONTENTS_INLINE);
  ck_assert_int_eq(vkEndCommandBuffer(commands), VK_ERROR_UNKNOWN);
  ck_assert_ptr_nonnull(strstr(end_capture(), "a resolve attachment needs a graphics queue"));
}
END_TEST

static VkSampler make_sampler(VkFilter filter, VkSamplerAddressMode mode) {
  VkSampler sampler;
  CREATE(Sampler,
         INFO(SamplerCreateInfo, SAMPLER_CREATE_INFO, .magFilter = filter, .minFilter = filter,
              .addressModeU = mode, .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE),
         &sampler);
  return sampler;
}

#define VIEW(view, with) (&(VkDescriptorImageInfo){with, view, GENERAL})

/// One pipeline meets several samplers. With the second index it has only its general kernel.
START_TEST(a_kernel_follows_the_views_and_samplers_that_are_bound) {
  const VkFormat format = VK_FORMAT_R32_SFLOAT;
  VkSampler repeating = make_sampler(VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT);
  const VkDescriptorBindingFlags flag =
      _i ? VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT : 0;
  kernel resample = make_kernel(
      "resample",
      SET_LAYOUT(.pNext = INFO(DescriptorSetLayoutBindingFlagsCreateInfo,
                               DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, .bindingCount = 5,
                               .pBindingFlags =
                                   (VkDescriptorBindingFlags[]){flag, flag, flag, flag, flag}),
                 BINDINGS(BINDING(0, STORAGE_IMAGE, 1),
                          {1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                           VK_SHADER_STAGE_COMPUTE_BIT, &repeating},
                          BINDING(2, SAMPLED_IMAGE, 1), BINDING(3, SAMPLER, 1),
                          BINDING(4, UNIFORM_TEXEL_BUFFER, 1))));

  // The source is the green of a level and layer within its image.
  image source = make_image(VK_FORMAT_R32G32_SFLOAT, (VkExtent3D){8, 2, 1}, 2, 2),
        target = make_image(format, (VkExtent3D){4, 2, 1}, 1, 1);
  memcpy(row_of(source, (VkImageSubresource){COLOR, 1, 1}, 0, 0),
         (float[]){0, 5, 0, 9, 0, 13, 0, 17}, 32);
  VkImageView green = make_view(source, VK_FORMAT_R32G32_SFLOAT, 1, 1,
                                (VkComponentMapping){.r = VK_COMPONENT_SWIZZLE_G});
  buffer terms = make_buffer(8, 0, 0);
  memcpy(terms.words + 4, (float[]){100, 200, 300, 400}, 16);
  VkBufferView texels;
  CREATE(BufferView,
         INFO(BufferViewCreateInfo, BUFFER_VIEW_CREATE_INFO, .buffer = terms.handle,
              .format = format, .offset = 16, .range = 12),
         &texels);
  VkDescriptorSet set = make_set(resample.set_layout, NULL);
  update(WRITE(set, 0, STORAGE_IMAGE, 1,
               .pImageInfo = VIEW(make_view(target, format, 0, 0, (VkComponentMapping){0}), NULL)));
  update(WRITE(set, 1, COMBINED_IMAGE_SAMPLER, 1,
               .pImageInfo = VIEW(green, make_sampler(VK_FILTER_NEAREST, 0))));
  update(WRITE(set, 2, SAMPLED_IMAGE, 1, .pImageInfo = VIEW(green, NULL)));
  update(WRITE(set, 4, UNIFORM_TEXEL_BUFFER, 1, .pTexelBufferView = &texels));

  const struct {
    VkFilter filter;
    VkSamplerAddressMode mode;
    float row[4];
  } cases[] = {{VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, {6, 10, 14, 17}},
               {VK_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_REPEAT, {5, 9, 13, 17}},
               {VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, {6, 10, 14, 13}}};
  for (size_t i = 0; i < (size_t)2 * COUNT_OF(cases); i++) {
    size_t n = i % COUNT_OF(cases);
    update(WRITE(set, 3, SAMPLER, 1,
                 .pImageInfo = VIEW(NULL, make_sampler(cases[n].filter, cases[n].mode))));
    VkCommandBuffer commands = begin();
    bind_kernel(commands, &resample, set);
    vkCmdDispatch(commands, 1, 1, 1);
    finish(commands);
    const float *got = row_of(target, (VkImageSubresource){COLOR, 0, 0}, 0, 0),
                first_row[] = {106, 210, 314, 14};
    for (size_t x = 0; x < 4; x++) {
      ck_assert_float_eq_tol(got[x], first_row[x], 0.3F);
      ck_assert_float_eq_tol(got[4 + x], cases[n].row[x], 0.3F);
    }
  }
}
END_TEST

START_TEST(a_compressed_image_is_sampled) {
  VkPhysicalDeviceFeatures features;
  vkGetPhysicalDeviceFeatures(physical, &features);
  ck_assert(features.textureCompressionBC);
  kernel resample = make_kernel(
      "resample", SET_LAYOUT(BINDINGS(BINDING(0, STORAGE_IMAGE, 1), BINDING(2, SAMPLED_IMAGE, 1),
                                      BINDING(3, SAMPLER, 1))));
  const VkFormat block = VK_FORMAT_BC4_UNORM_BLOCK, plain = VK_FORMAT_R32_SFLOAT;
  image source = make_image(block, (VkExtent3D){4, 4, 1}, 1, 1),
        target = make_image(plain, (VkExtent3D){4, 2, 1}, 1, 1);
  // Two end points, and three bits for each texel. The third row takes the ends in turn.
  memcpy(source.bytes, (uint8_t[]){255, 51, 0, 0, 0, 0x08, 0x02, 0}, 8);
  VkDescriptorSet set = make_set(resample.set_layout, NULL);
  const VkComponentMapping same = {0};
  update(WRITE(set, 0, STORAGE_IMAGE, 1,
               .pImageInfo = VIEW(make_view(target, plain, 0, 0, same), NULL)));
  update(WRITE(set, 2, SAMPLED_IMAGE, 1,
               .pImageInfo = VIEW(make_view(source, block, 0, 0, same), NULL)));
  update(WRITE(set, 3, SAMPLER, 1, .pImageInfo = VIEW(NULL, make_sampler(VK_FILTER_NEAREST, 0))));
  VkCommandBuffer commands = begin();
  bind_kernel(commands, &resample, set);
  vkCmdDispatch(commands, 1, 1, 1);
  finish(commands);
  const float *got = row_of(target, (VkImageSubresource){COLOR, 0, 0}, 1, 0);
  for (size_t x = 0; x < 4; x++) ck_assert_float_eq_tol(got[x], x % 2 ? 0.2F : 1, 0.001F);
}
END_TEST

int main(void) {
  TCase *tests = device_tests("images");
  tcase_add_test(tests, regions_pass_between_buffers_layers_and_slices);
  tcase_add_test(tests, depth_and_stencil_are_copied_apart);
  tcase_add_test(tests, a_clear_covers_its_levels_and_layers_alone);
  tcase_add_test(tests, a_render_pass_can_clear);
  tcase_add_loop_test(tests, a_kernel_follows_the_views_and_samplers_that_are_bound, 0, 2);
  tcase_add_test(tests, a_render_pass_that_resolves_is_refused);
  tcase_add_test(tests, a_compressed_image_is_sampled);
  return run_test_case(tests);
}
