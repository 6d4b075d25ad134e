#include "harness.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

VkInstance instance;
VkPhysicalDevice physical;
VkDevice device;
VkQueue queues[QUEUES];
long allocations_left = -1;
jmp_buf out_of_memory;

// ---- The device's allocator

static atomic_long live_allocations;
static bool has_failed;

static void *allocate(void *data, size_t size, size_t alignment, VkSystemAllocationScope scope) {
  (void)data, (void)scope;
  bool is_counting = allocations_left >= 0;
  if (is_counting && allocations_left-- == 0) {
    has_failed = true;
    return NULL;
  }
  live_allocations++;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void *reallocate(void *data, void *memory, size_t size, size_t alignment,
                        VkSystemAllocationScope scope) {
  return memory ? realloc(memory, size) : allocate(data, size, alignment, scope);
}

static void release(void *data, void *memory) {
  (void)data;
  live_allocations -= memory != NULL;
  free(memory);
}

static const VkAllocationCallbacks allocator = {
    .pfnAllocation = allocate, .pfnReallocation = reallocate, .pfnFree = release};

void expect_success(VkResult result, const char *call) {
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY && has_failed) longjmp(out_of_memory, 1);
  if (result != VK_SUCCESS) ck_abort_msg("%s gave %d", call, result);
}

// ---- Instances and devices

static struct {
  destroy_function *destroy;
  void *handle;
} kept[1024];
static atomic_size_t kept_count;

void keep(destroy_function *destroy, void *handle) {
  size_t index = kept_count++;
  if (index >= COUNT_OF(kept)) ck_abort_msg("too many objects");
  kept[index].destroy = destroy;
  kept[index].handle = handle;
}

void open_instance(const char *manifests) {
  setenv("VK_DRIVER_FILES", manifests, true);
  setenv("VK_ICD_FILENAMES", manifests, true);
  setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", true);
  setenv("WEIR_VK_CACHE_SIZE", "0", false);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
  OK(vkCreateInstance(
      INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO,
           .pApplicationInfo =
               INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3),
           .enabledExtensionCount = 1,
           .ppEnabledExtensionNames = &(const char *){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}),
      NULL, &instance));
  ck_assert_int_ge(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical), VK_SUCCESS);
}

void close_instance(void) { vkDestroyInstance(instance, NULL); }

void open_device(void) {
  static VkExtensionProperties extensions[512];
  const char *names[COUNT_OF(extensions)];
  uint32_t count = COUNT_OF(extensions);
  OK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions));
  for (uint32_t i = 0; i < count; i++) names[i] = extensions[i].extensionName;
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical, &properties);
  bool is_weir = strcmp(properties.deviceName, "Weir") == 0;

  void *chain =
      INFO(PhysicalDeviceVulkan12Features, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
           .pNext = INFO(PhysicalDeviceVulkan13Features, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES));
  VkPhysicalDeviceFeatures2 *features =
      INFO(PhysicalDeviceFeatures2, PHYSICAL_DEVICE_FEATURES_2, .pNext = chain);
  vkGetPhysicalDeviceFeatures2(physical, features);
  const float priorities[QUEUES] = {0};
  VkDeviceQueueCreateInfo *family =
      INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = is_weir ? QUEUES : 1,
           .pQueuePriorities = priorities);
  VkDevice created;
  OK(vkCreateDevice(physical,
                    INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = features,
                         .queueCreateInfoCount = 1, .pQueueCreateInfos = family,
                         .enabledExtensionCount = is_weir ? count : 0,
                         .ppEnabledExtensionNames = names),
                    &allocator, &created));
  device = created;
  for (uint32_t i = 0; i < family->queueCount; i++) vkGetDeviceQueue(device, 0, i, &queues[i]);
}

void close_device(void) {
  VkResult status = device ? vkDeviceWaitIdle(device) : VK_SUCCESS;
  if (status != VK_ERROR_DEVICE_LOST) OK(status);
  while (kept_count) {
    size_t index = --kept_count;
    kept[index].destroy(device, kept[index].handle, NULL);
  }
  vkDestroyDevice(device, &allocator);
  device = VK_NULL_HANDLE;
  ck_assert_int_eq(live_allocations, 0);
}

static void set_up(void) {
  open_instance(MANIFEST);
  open_device();
}

static void tear_down(void) {
  close_device();
  close_instance();
}

TCase *device_tests(const char *name) {
  TCase *tests = tcase_create(name);
  tcase_add_checked_fixture(tests, set_up, tear_down);
  return tests;
}

// ---- Standard error

static FILE *capture;
static int real_error;

void begin_capture(void) {
  capture = tmpfile();
  real_error = dup(STDERR_FILENO);
  ck_assert(capture && real_error >= 0 && dup2(fileno(capture), STDERR_FILENO) >= 0);
}

const char *end_capture(void) {
  static char text[4096];
  dup2(real_error, STDERR_FILENO);
  close(real_error);
  ssize_t size = pread(fileno(capture), text, sizeof text - 1, 0);
  ck_assert(size >= 0 && fclose(capture) == 0);
  text[size] = 0;
  return text;
}

// ---- Resources

VkDeviceMemory make_memory(VkDeviceSize size, const void *next) {
  VkDeviceMemory memory;
  OK(vkAllocateMemory(
      device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .pNext = next, .allocationSize = size),
      NULL, &memory));
  KEEP(vkFreeMemory, memory);
  return memory;
}

buffer make_buffer(size_t word_count, uint32_t first, uint32_t step) {
  const VkBufferUsageFlags usage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  buffer made;
  CREATE(Buffer, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = 4 * word_count, .usage = usage),
         &made.handle);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, made.handle, &needs);
  // Not at the start of its memory, so that a forgotten offset shows.
  VkDeviceMemory memory = make_memory(needs.alignment + needs.size,
                                      INFO(MemoryAllocateFlagsInfo, MEMORY_ALLOCATE_FLAGS_INFO,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT));
  OK(vkBindBufferMemory(device, made.handle, memory, needs.alignment));
  OK(vkMapMemory(device, memory, needs.alignment, VK_WHOLE_SIZE, 0, (void **)&made.words));
  for (uint32_t i = 0; i < word_count; i++) made.words[i] = first + i * step;
  return made;
}

void expect_words(const uint32_t *words, size_t count, uint32_t first, uint32_t step) {
  for (uint32_t i = 0; i < count; i++)
    if (words[i] != first + i * step)
      ck_abort_msg("word %u is %#x, not %#x", i, words[i], first + i * step);
}

// ---- Kernels

VkShaderModuleCreateInfo read_shader(const char *name) {
  static _Thread_local uint32_t code[1 << 12];
  char path[sizeof FOLDER + 64];
  snprintf(path, sizeof path, FOLDER "/%s.spv", name);
  FILE *file = fopen(path, "rb");
  if (!file) ck_abort_msg("cannot open %s", path);
  size_t size = fread(code, 1, sizeof code, file);
  if (fclose(file) || size == sizeof code) ck_abort_msg("cannot read %s", path);
  return *INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code);
}

kernel describe_kernel(const char *name, const VkDescriptorSetLayoutCreateInfo *set) {
  kernel made = {0};
  CREATE(DescriptorSetLayout, set, &made.set_layout);
  CREATE(PipelineLayout,
         INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
              .pSetLayouts = &made.set_layout, .pushConstantRangeCount = 1,
              .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, 16}),
         &made.layout);
  made.info = *INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .layout = made.layout,
                    .stage = *INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"));
  VkShaderModuleCreateInfo code = read_shader(name);
  CREATE(ShaderModule, &code, &made.info.stage.module);
  return made;
}

void build_kernel(kernel *described, VkPipelineCache cache) {
  OK(vkCreateComputePipelines(device, cache, 1, &described->info, NULL, &described->pipeline));
  KEEP(vkDestroyPipeline, described->pipeline);
}

kernel make_kernel(const char *name, const VkDescriptorSetLayoutCreateInfo *set) {
  kernel made = describe_kernel(name, set);
  build_kernel(&made, VK_NULL_HANDLE);
  return made;
}

kernel describe_affine(void) {
  return describe_kernel(
      "affine", SET_LAYOUT(BINDINGS(BINDING(0, STORAGE_BUFFER, 1), BINDING(1, STORAGE_BUFFER, 1),
                                    BINDING(3, UNIFORM_BUFFER, 1))));
}

void expect_affine(const kernel *affine, uint32_t factor) {
  buffer out = make_buffer(WORDS, 0, 0), in = make_buffer(WORDS, 0, 1),
         term = make_buffer(4, 100, 0);
  VkDescriptorSet set = make_set(affine->set_layout, NULL);
  update(WRITE(set, 0, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(out)));
  update(WRITE(set, 1, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(in)));
  update(WRITE(set, 3, UNIFORM_BUFFER, 1, .pBufferInfo = WHOLE(term)));
  VkCommandBuffer commands = begin();
  bind_kernel(commands, affine, set);
  push_word(commands, affine, 1000);
  vkCmdDispatch(commands, WORDS / 16, 1, 1);
  finish(commands);
  expect_words(out.words, WORDS, 1100, factor);
}

VkDescriptorSet make_set(VkDescriptorSetLayout layout, const void *next) {
  VkDescriptorPoolSize sizes[VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT];
  for (uint32_t i = 0; i < COUNT_OF(sizes); i++) sizes[i] = (VkDescriptorPoolSize){i, 16};
  VkDescriptorPool pool;
  CREATE(DescriptorPool,
         INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
              .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
              .poolSizeCount = COUNT_OF(sizes), .pPoolSizes = sizes),
         &pool);
  VkDescriptorSet set;
  OK(vkAllocateDescriptorSets(device,
                              INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
                                   .pNext = next, .descriptorPool = pool, .descriptorSetCount = 1,
                                   .pSetLayouts = &layout),
                              &set));
  return set;
}

void update(const VkWriteDescriptorSet *write) {
  vkUpdateDescriptorSets(device, 1, write, 0, NULL);
}

// ---- Commands

VkCommandBuffer begin_level(VkCommandBufferLevel level) {
  VkCommandPool pool;
  CREATE(CommandPool,
         INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO,
              .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT),
         &pool);
  VkCommandBuffer commands;
  OK(vkAllocateCommandBuffers(device,
                              INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
                                   .commandPool = pool, .level = level, .commandBufferCount = 1),
                              &commands));
  OK(vkBeginCommandBuffer(
      commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO,
                     .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                     .pInheritanceInfo =
                         INFO(CommandBufferInheritanceInfo, COMMAND_BUFFER_INHERITANCE_INFO))));
  return commands;
}

VkCommandBuffer begin(void) { return begin_level(VK_COMMAND_BUFFER_LEVEL_PRIMARY); }

void bind_kernel(VkCommandBuffer commands, const kernel *bound, VkDescriptorSet set) {
  if (bound->shader)
    EXTENSION(vkCmdBindShadersEXT)(commands, 1, &bound->info.stage.stage, &bound->shader);
  else vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bound->pipeline);
  if (set)
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bound->layout, 0, 1, &set, 0,
                            NULL);
}

void push_word(VkCommandBuffer commands, const kernel *bound, uint32_t word) {
  vkCmdPushConstants(commands, bound->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof word, &word);
}

void barrier(VkCommandBuffer commands) {
  vkCmdPipelineBarrier(
      commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
      INFO(MemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
           .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT),
      0, NULL, 0, NULL);
}

void submit(VkQueue queue, VkCommandBuffer commands, VkFence fence) {
  OK(vkEndCommandBuffer(commands));
  OK(vkQueueSubmit(
      queue, 1,
      INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), fence));
}

void finish(VkCommandBuffer commands) {
  submit(queues[0], commands, VK_NULL_HANDLE);
  OK(vkQueueWaitIdle(queues[0]));
}
