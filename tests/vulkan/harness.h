// A device for each test, and short ways to make what tests need. All that is made here is
// destroyed when the test ends, and the device's allocator must then hold nothing.
#ifndef WEIR_TESTS_VULKAN_HARNESS_H
#define WEIR_TESTS_VULKAN_HARNESS_H

#include "../unit/runner.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
/// The address of a struct of Vulkan's: INFO(FenceCreateInfo, FENCE_CREATE_INFO, .flags = 0).
#define INFO(type, tag, ...) (&(Vk##type){.sType = VK_STRUCTURE_TYPE_##tag, __VA_ARGS__})
/// An extension's function.
#define EXTENSION(name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))
#define OK(call) expect_success(call, #call)
/// Calls vkCreateTYPE, and has `*result` destroyed with the device.
#define CREATE(type, info, result)                                                                 \
  (OK(vkCreate##type(device, info, NULL, result)), KEEP(vkDestroy##type, *(result)))
#define KEEP(destructor, handle) keep((destroy_function *)(destructor), handle)

enum { QUEUES = 2, WORDS = 64 };
#define SECOND UINT64_C(1000000000)

extern VkInstance instance;
extern VkPhysicalDevice physical;
extern VkDevice device;
extern VkQueue queues[QUEUES];

/// If it is not negative, the allocation after that many fails, and OK() jumps to `out_of_memory`.
extern long allocations_left;
extern jmp_buf out_of_memory;
/// Has the loader find only these manifests.
void open_instance(const char *manifests);
void close_instance(void);
/// On `physical`, with all of its features and extensions.
void open_device(void);
void close_device(void);
/// Tests that start with an instance and a device.
TCase *device_tests(const char *name);

void expect_success(VkResult result, const char *call);
typedef void destroy_function(VkDevice device, void *handle,
                              const VkAllocationCallbacks *allocator);
void keep(destroy_function *destroy, void *handle);

/// Until end_capture(), standard error goes to a file.
void begin_capture(void);
const char *end_capture(void);

// ---- Resources

typedef struct buffer {
  VkBuffer handle;
  uint32_t *words; ///< Mapped.
} buffer;

VkDeviceMemory make_memory(VkDeviceSize size, const void *next);
/// Word N holds `first + N * step`.
buffer make_buffer(size_t word_count, uint32_t first, uint32_t step);
/// Fails unless the first `count` words are `first + N * step`.
void expect_words(const uint32_t *words, size_t count, uint32_t first, uint32_t step);

// ---- Kernels

typedef struct kernel {
  VkDescriptorSetLayout set_layout;
  VkPipelineLayout layout;
  VkComputePipelineCreateInfo info;
  VkPipeline pipeline;
  VkShaderEXT shader; ///< If there is one, it is bound in place of the pipeline.
} kernel;

#define BINDING(number, type, count)                                                               \
  {number, VK_DESCRIPTOR_TYPE_##type, count, VK_SHADER_STAGE_COMPUTE_BIT, NULL}
#define BINDINGS(...)                                                                              \
  .pBindings = (VkDescriptorSetLayoutBinding[]){__VA_ARGS__},                                      \
  .bindingCount = COUNT_OF(((VkDescriptorSetLayoutBinding[]){__VA_ARGS__}))
#define SET_LAYOUT(...)                                                                            \
  INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, __VA_ARGS__)

/// Of shaders/NAME.comp. It lasts until the next call.
VkShaderModuleCreateInfo read_shader(const char *name);
/// All but the pipeline, with one set and 16 bytes of push constants.
kernel describe_kernel(const char *name, const VkDescriptorSetLayoutCreateInfo *set);
void build_kernel(kernel *described, VkPipelineCache cache);
kernel make_kernel(const char *name, const VkDescriptorSetLayoutCreateInfo *set);
/// shaders/affine.comp, with two storage buffers and a uniform one.
kernel describe_affine(void);
/// Runs that, and checks that it multiplies by `factor`.
void expect_affine(const kernel *affine, uint32_t factor);

VkDescriptorSet make_set(VkDescriptorSetLayout layout, const void *next);
#define WRITE(set, binding, type, count, ...)                                                      \
  INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = (set), .dstBinding = (binding),         \
       .descriptorType = VK_DESCRIPTOR_TYPE_##type, .descriptorCount = (count), __VA_ARGS__)
#define WHOLE(buffer) (&(VkDescriptorBufferInfo){(buffer).handle, 0, VK_WHOLE_SIZE})
void update(const VkWriteDescriptorSet *write);

// ---- Commands

VkCommandBuffer begin_level(VkCommandBufferLevel level);
VkCommandBuffer begin(void);
/// Binds the pipeline, and the set unless it is null.
void bind_kernel(VkCommandBuffer commands, const kernel *bound, VkDescriptorSet set);
void push_word(VkCommandBuffer commands, const kernel *bound, uint32_t word);
void barrier(VkCommandBuffer commands);
/// Ends and submits it.
void submit(VkQueue queue, VkCommandBuffer commands, VkFence fence);
/// The same on the first queue, and waits.
void finish(VkCommandBuffer commands);

#endif
