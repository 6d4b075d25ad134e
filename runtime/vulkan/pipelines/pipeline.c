// Shader modules, and compute pipelines: a kernel, and where its resources lie in a layout.
#include "descriptors/descriptors.h"
#include "pipelines.h"

#include <inttypes.h>
#include <stdio.h>

/// The most records that a dispatch compares on one binding to choose a variant.
enum { FIXABLE_LENGTH = 64 };

struct VkShaderModule_T {
  weir_vk_object object;
  size_t size;
  char code[];
};

VkResult weir_vkCreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkShaderModule *result) {
  VkShaderModule module = *result =
      weir_vk_create(device, allocator, sizeof *module + info->codeSize);
  if (!module) return VK_ERROR_OUT_OF_HOST_MEMORY;
  module->size = info->codeSize;
  memcpy(module->code, info->pCode, info->codeSize);
  return VK_SUCCESS;
}

WEIR_VK_PLAIN_DESTRUCTOR(ShaderModule)

// ---- From Vulkan's description to Weir's

static VkPipelineCreateFlags2 flags_of(const VkComputePipelineCreateInfo *info) {
  const VkPipelineCreateFlags2CreateInfo *wide =
      WEIR_VK_FIND(info, PIPELINE_CREATE_FLAGS_2_CREATE_INFO);
  return wide ? wide->flags : info->flags;
}

static weir_string code_of(const VkPipelineShaderStageCreateInfo *stage) {
  if (stage->module) return (weir_string){stage->module->code, stage->module->size};
  const VkShaderModuleCreateInfo *info = WEIR_VK_FIND(stage, SHADER_MODULE_CREATE_INFO);
  return (weir_string){(const char *)info->pCode, info->codeSize};
}

typedef char value_text[sizeof "bits:0x0123456789abcdef"];

/// With its options after it. The code is still the caller's.
static VkPipeline allocate_pipeline(VkDevice device, const VkComputePipelineCreateInfo *info,
                                    const VkAllocationCallbacks *allocator) {
  const VkPipelineShaderStageCreateInfo *stage = &info->stage;
  const VkSpecializationInfo *given = stage->pSpecializationInfo;
  size_t count = given ? given->mapEntryCount : 0, name_size = strlen(stage->pName) + 1;
  VkPipeline pipeline = weir_vk_create(
      device, allocator,
      sizeof *pipeline + count * (sizeof(weir_specialization) + sizeof(value_text)) + name_size);
  if (!pipeline) return NULL;
  weir_specialization *constants = (weir_specialization *)(pipeline + 1);
  value_text *values = (value_text *)(constants + count);
  for (size_t i = 0; i < count; i++) {
    VkSpecializationMapEntry entry = given->pMapEntries[i];
    uint64_t bits = 0;
    if (entry.size)
      memcpy(&bits, (const char *)given->pData + entry.offset,
             WEIR_VK_MIN(entry.size, sizeof bits));
    snprintf(values[i], sizeof(value_text), "bits:0x%" PRIx64, bits);
    constants[i] = (weir_specialization){entry.constantID, values[i]};
  }
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *required =
      WEIR_VK_FIND(stage, PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
  pipeline->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  pipeline->general.source.code = code_of(stage);
  pipeline->extras.checks = device->physical->settings.checks;
  pipeline->extras.debug_info = device->physical->settings.debug_info;
  pipeline->general.source.options = (weir_compile_options){
      .extras = &pipeline->extras,
      .entry = memcpy(values + count, stage->pName, name_size),
      .name = "<shader>",
      .specializations = constants,
      .specialization_count = count,
      .subgroup_size =
          required ? required->requiredSubgroupSize : device->physical->properties.subgroupSize,
      .has_base_groups = flags_of(info) & VK_PIPELINE_CREATE_2_DISPATCH_BASE_BIT};
  return pipeline;
}

// ---- Matching the kernel with the layout

static bool can_supply(VkDescriptorType type, const weir_resource *resource) {
  size_t needed = resource->kind < WEIR_RESOURCE_SAMPLER    ? 0
                  : resource->kind == WEIR_RESOURCE_SAMPLER ? sizeof(weir_sampler)
                                                            : sizeof(weir_image);
  return needed ? weir_vk_record_size(type) >= needed : !weir_vk_record_size(type);
}

/// With either flag, the program may be writing descriptors that the kernel does not use.
static bool is_fixable(const weir_vk_binding *binding) {
  return weir_vk_record_size(binding->type) && binding->count <= FIXABLE_LENGTH &&
         !(binding->flags & (VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT |
                             VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT));
}

/// It may still name a buffer or an image that was destroyed.
static bool is_partially_bound(const weir_vk_binding *binding) {
  return binding->flags & VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT;
}

static bool has_binding(VkPipelineLayout layout, bool (*is_wanted)(const weir_vk_binding *)) {
  for (size_t set = 0; set < WEIR_VK_SETS; set++)
    for (uint32_t i = 0; layout->sets[set] && i < layout->sets[set]->binding_count; i++)
      if (is_wanted(&layout->sets[set]->bindings[i])) return true;
  return false;
}

/// A resource that the layout lacks stays unbound, which is harmless: kernels check their bounds.
static weir_vk_slot find_slot(VkPipelineLayout layout, const weir_resource *resource) {
  const weir_vk_slot unbound = {.kind = WEIR_VK_UNBOUND};
  if (resource->kind == WEIR_RESOURCE_PUSH) return (weir_vk_slot){.kind = WEIR_VK_PUSHED};
  if (resource->set == WEIR_LOG_SET && resource->binding == WEIR_LOG_BINDING)
    return (weir_vk_slot){.kind = WEIR_VK_LOG};
  VkDescriptorSetLayout set = resource->set < WEIR_VK_SETS ? layout->sets[resource->set] : NULL;
  if (!set || !(resource->flags & WEIR_RESOURCE_USED)) return unbound;
  uint32_t index = weir_vk_binding_index(set, resource->binding);
  const weir_vk_binding *binding = &set->bindings[index];
  if (index == set->binding_count || binding->number != resource->binding ||
      !can_supply(binding->type, resource))
    return unbound;
  return (weir_vk_slot){.kind = resource->flags & WEIR_RESOURCE_ARRAY ? WEIR_VK_TABLE
                                                                      : WEIR_VK_DESCRIPTOR,
                        .set = resource->set,
                        .index = index,
                        .is_fixable = is_fixable(binding)};
}

/// Only a description, if the code depends on what will be bound.
static VkResult get_first_kernel(VkDevice device, VkPipeline pipeline, VkPipelineLayout layout,
                                 weir_vk_kernel_request *request) {
  weir_vk_variant *general = &pipeline->general;
  pipeline->extras.has_freed_bindings = has_binding(layout, is_partially_bound);
  if (has_binding(layout, is_fixable)) {
    general->source.options.only_describes = true;
    VkResult status = weir_vk_get_kernel(device, request, &general->kernel);
    if (status) return status;
    const weir_kernel_descriptor *kernel = weir_kernel_descriptor_of(general->kernel);
    for (size_t i = 0; i < kernel->resource_count; i++)
      pipeline->fixable_count += find_slot(layout, &kernel->resources[i]).is_fixable;
    if (pipeline->fixable_count) return VK_SUCCESS;
    weir_kernel_destroy(general->kernel);
    general->kernel = NULL;
    general->source.options.only_describes = false;
  }
  return weir_vk_get_kernel(device, request, &general->kernel);
}

static VkResult link_pipeline(VkPipeline pipeline, VkPipelineLayout layout,
                              const VkAllocationCallbacks *allocator) {
  const weir_kernel_descriptor *kernel = pipeline->descriptor =
      weir_kernel_descriptor_of(pipeline->general.kernel);
  size_t count = kernel->resource_count;
  pipeline->push_size = layout->push_size;
  weir_string *code = &pipeline->general.source.code;
  pipeline->slots = weir_vk_allocate(allocator, (count + 1) * sizeof(weir_vk_slot) + code->count,
                                     VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
  if (!pipeline->slots) return VK_ERROR_OUT_OF_HOST_MEMORY;
  for (size_t i = 0; i < count; i++) pipeline->slots[i] = find_slot(layout, &kernel->resources[i]);
  code->at = memcpy(pipeline->slots + count, code->at, code->count);
  return VK_SUCCESS;
}

// ---- Pipelines

static void give_feedback(const VkComputePipelineCreateInfo *info,
                          VkPipelineCreationFeedback feedback) {
  const VkPipelineCreationFeedbackCreateInfo *out =
      WEIR_VK_FIND(info, PIPELINE_CREATION_FEEDBACK_CREATE_INFO);
  if (!out) return;
  *out->pPipelineCreationFeedback = feedback;
  if (out->pipelineStageCreationFeedbackCount) *out->pPipelineStageCreationFeedbacks = feedback;
}

static void print_finding(void *data, const weir_finding *finding) {
  VkPipeline pipeline = data;
  weir_vk_say("in the shader " WEIR_VK_SHORT_NAME ":\n%s", weir_vk_name_of(&pipeline->key).text,
              finding->text);
}

static VkResult create_pipeline(VkDevice device, VkPipelineCache cache,
                                const VkComputePipelineCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkPipeline *result) {
  uint64_t start = weir_vk_now();
  give_feedback(info, (VkPipelineCreationFeedback){0});
  VkPipeline pipeline = allocate_pipeline(device, info, allocator);
  if (!pipeline) return VK_ERROR_OUT_OF_HOST_MEMORY;
  weir_vk_kernel_request request = {
      .source = &pipeline->general.source,
      .cache = cache,
      .may_compile =
          !(flags_of(info) & VK_PIPELINE_CREATE_2_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT)};
  VkResult status = get_first_kernel(device, pipeline, info->layout, &request);
  if (!status) status = link_pipeline(pipeline, info->layout, weir_vk_allocator(device, allocator));
  pipeline->key = request.key;
  if (!status && pipeline->extras.checks) {
    pipeline->checker = weir_checker_create(print_finding, pipeline);
    if (!pipeline->checker) status = VK_ERROR_OUT_OF_HOST_MEMORY;
  }
  if (status) {
    weir_vkDestroyPipeline(device, pipeline, allocator);
    return status;
  }
  VkFlags hit =
      request.was_in_cache ? VK_PIPELINE_CREATION_FEEDBACK_APPLICATION_PIPELINE_CACHE_HIT_BIT : 0;
  give_feedback(info, (VkPipelineCreationFeedback){VK_PIPELINE_CREATION_FEEDBACK_VALID_BIT | hit,
                                                   weir_vk_now() - start});
  if (device->physical->settings.prints_times)
    pipeline->account = weir_vk_open_account(&request.key);
  weir_vk_charge(pipeline->account, (weir_vk_cost){.compiling = weir_vk_now() - start});
  *result = pipeline;
  return VK_SUCCESS;
}

VkResult weir_vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                       const VkComputePipelineCreateInfo *infos,
                                       const VkAllocationCallbacks *allocator,
                                       VkPipeline *results) {
  for (uint32_t i = 0; i < count; i++) results[i] = VK_NULL_HANDLE;
  VkResult worst = VK_SUCCESS;
  for (uint32_t i = 0; i < count; i++) {
    VkResult status = create_pipeline(device, cache, &infos[i], allocator, &results[i]);
    if (status && worst >= 0)
      worst = status; // Errors are negative, and go before "compile required".
    if (status && flags_of(&infos[i]) & VK_PIPELINE_CREATE_2_EARLY_RETURN_ON_FAILURE_BIT) break;
  }
  return worst;
}

void weir_vkDestroyPipeline(VkDevice device, VkPipeline pipeline,
                            const VkAllocationCallbacks *allocator) {
  if (!pipeline) return;
  weir_vk_free_variants(pipeline);
  weir_checker_destroy(pipeline->checker);
  weir_vk_free(weir_vk_allocator(device, allocator), pipeline->slots);
  weir_vk_destroy(device, allocator, pipeline);
}
