// Runs a SPIR-V kernel, whose resources are storage buffers and images, on lavapipe.
#include "vulkan_device.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct vulkan_run {
  const run_request *request;
  VkDevice device;
  VkQueue queue;
  mapped_buffer buffers[MAX_BUFFERS];
  VkImage images[MAX_BUFFERS]; ///< Each is copied from its buffer, and back.
  VkDescriptorSetLayout set_layout;
  VkDescriptorSet set;
  VkPipelineLayout layout;
  VkPipeline pipeline;
  VkCommandBuffer commands;
} vulkan_run;

static VkDescriptorType descriptor_type(const bound_buffer *bound) {
  if (!bound->width) return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  return bound->has_sampler ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                            : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
}

static void make_layouts(vulkan_run *run) {
  VkDescriptorSetLayoutBinding bindings[MAX_BUFFERS];
  for (uint32_t i = 0; i < run->request->buffer_count; i++)
    bindings[i] = (VkDescriptorSetLayoutBinding){i, descriptor_type(&run->request->buffers[i]), 1,
                                                 VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  VkDescriptorSetLayoutCreateInfo set = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                         .bindingCount = run->request->buffer_count,
                                         .pBindings = bindings};
  CHECK(vkCreateDescriptorSetLayout(run->device, &set, NULL, &run->set_layout));
  VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0, (uint32_t)run->request->push.size};
  VkPipelineLayoutCreateInfo info = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
                                     .pSetLayouts = &run->set_layout, .pushConstantRangeCount = 1,
                                     .pPushConstantRanges = &push};
  CHECK(vkCreatePipelineLayout(run->device, &info, NULL, &run->layout));
}

static void allocate_set(vulkan_run *run) {
  VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX_BUFFERS},
                                  {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, MAX_BUFFERS},
                                  {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, MAX_BUFFERS}};
  VkDescriptorPoolCreateInfo pool = {TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1,
                                     .poolSizeCount = 3, .pPoolSizes = sizes};
  VkDescriptorSetAllocateInfo info = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorSetCount = 1,
                                      .pSetLayouts = &run->set_layout};
  CHECK(vkCreateDescriptorPool(run->device, &pool, NULL, &info.descriptorPool));
  CHECK(vkAllocateDescriptorSets(run->device, &info, &run->set));
}

static void bind_buffer(vulkan_run *run, uint32_t binding) {
  const bound_buffer *bound = &run->request->buffers[binding];
  run->buffers[binding] = upload(run->device, bound->input);
  VkDescriptorImageInfo image = {0};
  if (bound->width) run->images[binding] = create_image(run->device, bound, &image);
  VkDescriptorBufferInfo whole = {run->buffers[binding].handle, 0, VK_WHOLE_SIZE};
  VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET),
                                .dstSet = run->set,
                                .dstBinding = binding,
                                .descriptorCount = 1,
                                .descriptorType = descriptor_type(bound),
                                .pImageInfo = &image,
                                .pBufferInfo = &whole};
  vkUpdateDescriptorSets(run->device, 1, &write, 0, NULL);
}

static void make_pipeline(vulkan_run *run, file_bytes code) {
  const run_request *request = run->request;
  VkSpecializationMapEntry entries[MAX_CONSTANTS];
  uint32_t values[MAX_CONSTANTS] = {0};
  for (uint32_t i = 0; i < request->constant_count; i++) {
    entries[i] = (VkSpecializationMapEntry){request->constants[i].id, 4 * i, 4};
    values[i] = request->constants[i].value;
  }
  VkSpecializationInfo constants = {request->constant_count, entries, sizeof values, values};
  VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                           .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main",
                                           .pSpecializationInfo = &constants};
  VkShaderModuleCreateInfo module = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = code.size,
                                     .pCode = code.data};
  CHECK(vkCreateShaderModule(run->device, &module, NULL, &stage.module));
  VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), .layout = run->layout,
                                      .stage = stage};
  CHECK(vkCreateComputePipelines(run->device, VK_NULL_HANDLE, 1, &info, NULL, &run->pipeline));
}

static void begin_commands(vulkan_run *run) {
  VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO)};
  VkCommandBufferAllocateInfo info = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandBufferCount = 1};
  CHECK(vkCreateCommandPool(run->device, &pool, NULL, &info.commandPool));
  CHECK(vkAllocateCommandBuffers(run->device, &info, &run->commands));
  CHECK(vkBeginCommandBuffer(run->commands,
                             &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
}

static void record_dispatch(vulkan_run *run, const uint32_t groups[3]) {
  file_bytes push = run->request->push;
  begin_commands(run);
  vkCmdBindPipeline(run->commands, VK_PIPELINE_BIND_POINT_COMPUTE, run->pipeline);
  vkCmdBindDescriptorSets(run->commands, VK_PIPELINE_BIND_POINT_COMPUTE, run->layout, 0, 1,
                          &run->set, 0, NULL);
  vkCmdPushConstants(run->commands, run->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                     (uint32_t)push.size, push.data);
  vkCmdDispatch(run->commands, groups[0], groups[1], groups[2]);
  CHECK(vkEndCommandBuffer(run->commands));
}

static void dispatch(void *data) {
  const vulkan_run *run = data;
  VkSubmitInfo info = {TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                       .pCommandBuffers = &run->commands};
  CHECK(vkQueueSubmit(run->queue, 1, &info, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(run->queue));
}

static void copy_images(vulkan_run *run, bool is_upload) {
  VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
  begin_commands(run);
  for (uint32_t i = 0; i < run->request->buffer_count; i++) {
    const bound_buffer *bound = &run->request->buffers[i];
    if (!bound->width) continue;
    VkImageMemoryBarrier barrier = {TYPE(IMAGE_MEMORY_BARRIER),
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask =
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .oldLayout = is_upload ? VK_IMAGE_LAYOUT_UNDEFINED : general,
                                    .newLayout = general,
                                    .image = run->images[i],
                                    .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(run->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .imageExtent = {bound->width, bound->height, 1}};
    VkBuffer buffer = run->buffers[i].handle;
    if (is_upload) vkCmdCopyBufferToImage(run->commands, buffer, run->images[i], general, 1, &all);
    else vkCmdCopyImageToBuffer(run->commands, run->images[i], general, buffer, 1, &all);
  }
  CHECK(vkEndCommandBuffer(run->commands));
  dispatch(run);
}

/// lavapipe makes machine code at the first dispatch, so an empty one is part of compiling.
static double timed_compile(vulkan_run *run) {
  file_bytes code = read_file(run->request->kernel_path);
  double started = milliseconds_now();
  make_pipeline(run, code);
  record_dispatch(run, (uint32_t[]){0, 1, 1});
  dispatch(run);
  return milliseconds_now() - started;
}

int main(int argc, char **argv) {
  if (argc == 1) return !find_lavapipe();
  run_request request = read_request(argc, argv);
  setenv("LP_NUM_THREADS", request.threads, 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  vulkan_run run = {.request = &request, .device = open_device(find_lavapipe())};
  vkGetDeviceQueue(run.device, 0, 0, &run.queue);
  make_layouts(&run);
  allocate_set(&run);
  for (uint32_t i = 0; i < request.buffer_count; i++) bind_buffer(&run, i);
  copy_images(&run, true);

  double compiling = timed_compile(&run);
  record_dispatch(&run, request.groups);
  print_times(compiling, median_milliseconds(dispatch, &run, request.repeat));
  copy_images(&run, false);
  for (uint32_t i = 0; i < request.buffer_count; i++)
    write_output(&request.buffers[i], run.buffers[i].data);
  (void)fflush(stdout);
  _Exit(0); // The device's threads are still running.
}
