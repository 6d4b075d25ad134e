// Shader objects. One is a pipeline, and the binary from which that can be made again: a digest,
// and the SPIR-V with all that it was created with. The machine code comes from the disk cache.
#include "commands/commands.h"
#include "descriptors/descriptors.h"
#include "pipelines.h"

/// The map entries, the code, the constants and the entry point's name follow it.
typedef struct binary {
  weir_kernel_key digest; ///< Of all that follows, and of this build.
  uint64_t code_size, constants_size;
  uint32_t entry_count, subgroup_size;
  VkShaderCreateFlagsEXT flags;
  VkSpecializationMapEntry entries[];
} binary;

struct VkShaderEXT_T {
  weir_vk_object object;
  VkPipeline pipeline;
  size_t size;
  binary *binary; ///< It follows.
};

VkPipeline weir_vk_pipeline_of(VkShaderEXT shader) { return shader->pipeline; }

static bool digest_binary(const void *bytes, size_t size, weir_kernel_key *digest) {
  return weir_kernel_key_of((const char *)bytes + sizeof *digest, size - sizeof *digest, NULL,
                            digest);
}

static VkShaderEXT allocate_shader(VkDevice device, const VkAllocationCallbacks *allocator,
                                   size_t size) {
  VkShaderEXT shader = weir_vk_create(device, allocator, sizeof *shader + size);
  if (!shader) return NULL;
  shader->size = size;
  shader->binary = (binary *)(shader + 1);
  return shader;
}

static VkResult take_spirv(VkDevice device, const VkShaderCreateInfoEXT *info,
                           const VkAllocationCallbacks *allocator, VkShaderEXT *result) {
  VkSpecializationInfo constants =
      info->pSpecializationInfo ? *info->pSpecializationInfo : (VkSpecializationInfo){0};
  const weir_string parts[] = {{(const char *)constants.pMapEntries,
                                constants.mapEntryCount * sizeof *constants.pMapEntries},
                               {info->pCode, info->codeSize},
                               {constants.pData, constants.dataSize},
                               {info->pName, strlen(info->pName) + 1}};
  size_t size = sizeof(binary);
  for (size_t i = 0; i < WEIR_COUNT_OF(parts); i++) size += parts[i].count;
  VkShaderEXT shader = *result = allocate_shader(device, allocator, size);
  if (!shader) return VK_ERROR_OUT_OF_HOST_MEMORY;

  const VkShaderRequiredSubgroupSizeCreateInfoEXT *required =
      WEIR_VK_FIND(info, SHADER_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT);
  binary *out = shader->binary;
  out->code_size = info->codeSize;
  out->constants_size = constants.dataSize;
  out->entry_count = constants.mapEntryCount;
  out->subgroup_size = required ? required->requiredSubgroupSize : 0;
  out->flags = info->flags;
  char *end = (char *)out->entries;
  for (size_t i = 0; i < WEIR_COUNT_OF(parts); i++)
    if (parts[i].count) end = mempcpy(end, parts[i].at, parts[i].count);
  return digest_binary(out, size, &out->digest) ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VkResult take_binary(VkDevice device, const VkShaderCreateInfoEXT *info,
                            const VkAllocationCallbacks *allocator, VkShaderEXT *result) {
  if (info->codeSize < sizeof(binary)) return VK_INCOMPATIBLE_SHADER_BINARY_EXT;
  weir_kernel_key digest;
  if (!digest_binary(info->pCode, info->codeSize, &digest)) return VK_ERROR_OUT_OF_HOST_MEMORY;
  if (memcmp(info->pCode, &digest, sizeof digest) != 0) return VK_INCOMPATIBLE_SHADER_BINARY_EXT;
  VkShaderEXT shader = *result = allocate_shader(device, allocator, info->codeSize);
  if (!shader) return VK_ERROR_OUT_OF_HOST_MEMORY;
  memcpy(shader->binary, info->pCode, info->codeSize);
  return VK_SUCCESS;
}

static VkResult make_pipeline(VkDevice device, const VkShaderCreateInfoEXT *info,
                              const VkAllocationCallbacks *allocator, VkShaderEXT shader) {
  const binary *in = shader->binary;
  const char *code = (const char *)(in->entries + in->entry_count),
             *constants = code + in->code_size;
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo required = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = in->subgroup_size};
  VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     in->subgroup_size ? &required : NULL,
                                     .codeSize = in->code_size, .pCode = (const uint32_t *)code};
  struct VkPipelineLayout_T layout = {
      .push_size = weir_vk_push_size(info->pushConstantRangeCount, info->pPushConstantRanges)};
  for (uint32_t i = 0; i < info->setLayoutCount; i++) layout.sets[i] = info->pSetLayouts[i];
  VkComputePipelineCreateInfo pipeline = {
      .flags = in->flags & VK_SHADER_CREATE_DISPATCH_BASE_BIT_EXT
                   ? VK_PIPELINE_CREATE_DISPATCH_BASE_BIT
                   : 0,
      .stage = {.pNext = &module,
                .pName = constants + in->constants_size,
                .pSpecializationInfo = &(VkSpecializationInfo){in->entry_count, in->entries,
                                                               in->constants_size, constants}},
      .layout = &layout};
  VkResult status = weir_vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &pipeline, allocator,
                                                  &shader->pipeline);
  return status == VK_ERROR_UNKNOWN ? VK_ERROR_INITIALIZATION_FAILED : status;
}

VkResult weir_vkCreateShadersEXT(VkDevice device, uint32_t count,
                                 const VkShaderCreateInfoEXT *infos,
                                 const VkAllocationCallbacks *allocator, VkShaderEXT *results) {
  for (uint32_t i = 0; i < count; i++) results[i] = VK_NULL_HANDLE;
  for (uint32_t i = 0; i < count; i++) {
    if (infos[i].stage != VK_SHADER_STAGE_COMPUTE_BIT) {
      weir_vk_say("cannot create a graphics shader: this device only computes");
      return VK_ERROR_INITIALIZATION_FAILED;
    }
    VkShaderEXT shader = VK_NULL_HANDLE;
    VkResult status = (infos[i].codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT
                           ? take_spirv
                           : take_binary)(device, &infos[i], allocator, &shader);
    if (!status) status = make_pipeline(device, &infos[i], allocator, shader);
    if (status) {
      weir_vkDestroyShaderEXT(device, shader, allocator);
      return status;
    }
    results[i] = shader;
  }
  return VK_SUCCESS;
}

void weir_vkDestroyShaderEXT(VkDevice device, VkShaderEXT shader,
                             const VkAllocationCallbacks *allocator) {
  if (shader) weir_vkDestroyPipeline(device, shader->pipeline, allocator);
  weir_vk_destroy(device, allocator, shader);
}

VkResult weir_vkGetShaderBinaryDataEXT(VkDevice device, VkShaderEXT shader, size_t *size,
                                       void *data) {
  if (data && *size < shader->size) {
    *size = 0;
    return VK_INCOMPLETE;
  }
  if (data) memcpy(data, shader->binary, shader->size);
  *size = shader->size;
  return VK_SUCCESS;
}

void weir_vkCmdBindShadersEXT(VkCommandBuffer commands, uint32_t count,
                              const VkShaderStageFlagBits *stages, const VkShaderEXT *shaders) {
  for (uint32_t i = 0; i < count; i++)
    if (stages[i] == VK_SHADER_STAGE_COMPUTE_BIT)
      commands->bound.pipeline = shaders && shaders[i] ? shaders[i]->pipeline : VK_NULL_HANDLE;
}
