// A plain Vulkan program, which knows nothing of Weir. It scales numbers with ../jit/scale.comp.
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define CHECK(call) ((call) >= VK_SUCCESS ? (void)0 : (fputs(#call " failed\n", stderr), exit(1)))
#define INFO(type, tag, ...) &(Vk##type){.sType = VK_STRUCTURE_TYPE_##tag, __VA_ARGS__}

enum { COUNT = 1000, GROUP = 50 };

static VkDevice open_device(VkInstance instance) {
  VkPhysicalDevice physical;
  CHECK(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical));
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical, &properties);
  printf("%s: ", properties.deviceName);
  const VkDeviceQueueCreateInfo *queue = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                              .queueCount = 1, .pQueuePriorities = &(float){1});
  const VkDeviceCreateInfo *info =
      INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
           .pQueueCreateInfos = queue, .enabledExtensionCount = 1,
           .ppEnabledExtensionNames = &(const char *){"VK_KHR_push_descriptor"});
  VkDevice device;
  CHECK(vkCreateDevice(physical, info, NULL, &device));
  return device;
}

static VkPipeline make_pipeline(VkDevice device, VkPipelineLayout layout, FILE *file) {
  static uint32_t code[4096];
  size_t size = fread(code, 1, sizeof code, file);
  VkShaderModule module;
  CHECK(vkCreateShaderModule(
      device,
      INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code),
      NULL, &module));
  const VkSpecializationInfo group = {1, &(VkSpecializationMapEntry){0, 0, 4}, 4,
                                      &(uint32_t){GROUP}};
  const VkPipelineShaderStageCreateInfo *stage =
      INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
           .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module, .pName = "main",
           .pSpecializationInfo = &group);
  VkPipeline pipeline;
  CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1,
                                 INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO,
                                      .stage = *stage, .layout = layout),
                                 NULL, &pipeline));
  vkDestroyShaderModule(device, module, NULL);
  return pipeline;
}

static void scale(VkDevice device, VkPipeline pipeline, VkPipelineLayout layout, VkBuffer buffer,
                  float factor) {
  VkCommandPool pool;
  CHECK(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO), NULL,
                            &pool));
  VkCommandBuffer commands;
  CHECK(vkAllocateCommandBuffers(device,
                                 INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
                                      .commandPool = pool, .commandBufferCount = 1),
                                 &commands));
  CHECK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  PFN_vkCmdPushDescriptorSetKHR push =
      (PFN_vkCmdPushDescriptorSetKHR)vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR");
  push(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1,
       INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}));
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof factor, &factor);
  vkCmdDispatch(commands, COUNT / GROUP, 1, 1);
  vkCmdPipelineBarrier(
      commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
      INFO(MemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
           .dstAccessMask = VK_ACCESS_HOST_READ_BIT),
      0, NULL, 0, NULL);
  CHECK(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  CHECK(vkQueueSubmit(
      queue, 1,
      INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands),
      VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(queue));
  vkDestroyCommandPool(device, pool, NULL);
}

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) return fputs("usage: scale scale.spv\n", stderr), 1;
  VkInstance instance;
  CHECK(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO,
                              .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO,
                                                       .apiVersion = VK_API_VERSION_1_1)),
                         NULL, &instance));
  VkDevice device = open_device(instance);

  // On a CPU, the first type of memory is the host's.
  VkBuffer buffer;
  CHECK(vkCreateBuffer(device,
                       INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = COUNT * sizeof(float),
                            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
                       NULL, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(
      device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), NULL,
      &memory));
  CHECK(vkBindBufferMemory(device, buffer, memory, 0));
  float *values;
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&values));
  for (int i = 0; i < COUNT; i++) values[i] = (float)i;

  const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  VkDescriptorSetLayout set;
  CHECK(vkCreateDescriptorSetLayout(
      device,
      INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
           .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR, .bindingCount = 1,
           .pBindings = &binding),
      NULL, &set));
  VkPipelineLayout layout;
  CHECK(vkCreatePipelineLayout(
      device,
      INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
           .pSetLayouts = &set, .pushConstantRangeCount = 1,
           .pPushConstantRanges =
               &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(float)}),
      NULL, &layout));
  VkPipeline pipeline = make_pipeline(device, layout, file);
  scale(device, pipeline, layout, buffer, 2.5F);
  printf("%g %g ... %g\n", values[0], values[1], values[COUNT - 1]);

  vkDestroyPipeline(device, pipeline, NULL);
  vkDestroyPipelineLayout(device, layout, NULL);
  vkDestroyDescriptorSetLayout(device, set, NULL);
  vkDestroyBuffer(device, buffer, NULL);
  vkFreeMemory(device, memory, NULL);
  vkDestroyDevice(device, NULL);
  vkDestroyInstance(instance, NULL);
  return fclose(file) != 0;
}
