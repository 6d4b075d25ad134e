// What Vulkan 1.3 has and this device lacks: graphics, sparse resources and Y'CbCr conversion.
// A render pass that only clears colour attachments works, since that is how WebGPU zeroes a
// texture.
#include "commands/commands.h"
#include "resources/resources.h"

struct VkRenderPass_T {
  weir_vk_object object;
  uint64_t cleared; ///< A bit for each attachment.
  bool resolves;
};

struct VkFramebuffer_T {
  weir_vk_object object;
  uint32_t layers;
  VkImageView views[]; ///< None if it is imageless.
};

enum { MOST_ATTACHMENTS = 64 };

void weir_vk_refuse_command(VkCommandBuffer commands, const char *name) {
  if (!commands->status)
    weir_vk_say("%s needs a graphics queue, and this device only computes", name);
  commands->status = VK_ERROR_UNKNOWN;
}

VkResult weir_vkCreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                        const VkGraphicsPipelineCreateInfo *infos,
                                        const VkAllocationCallbacks *allocator,
                                        VkPipeline *results) {
  weir_vk_say("cannot create a graphics pipeline: this device only computes");
  for (uint32_t i = 0; i < count; i++) results[i] = VK_NULL_HANDLE;
  return VK_ERROR_UNKNOWN;
}

// ---- Render passes

VkResult weir_vkCreateRenderPass(VkDevice device, const VkRenderPassCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkRenderPass *result) {
  VkRenderPass pass = *result = weir_vk_create(device, allocator, sizeof *pass);
  if (!pass) return VK_ERROR_OUT_OF_HOST_MEMORY;
  for (uint32_t i = 0; i < WEIR_VK_MIN(info->attachmentCount, MOST_ATTACHMENTS); i++)
    pass->cleared |= (uint64_t)(info->pAttachments[i].loadOp == VK_ATTACHMENT_LOAD_OP_CLEAR) << i;
  for (uint32_t k = 0; k < info->subpassCount; k++) {
    const VkSubpassDescription *each = &info->pSubpasses[k];
    for (uint32_t i = 0; each->pResolveAttachments && i < each->colorAttachmentCount; i++)
      pass->resolves |= each->pResolveAttachments[i].attachment != VK_ATTACHMENT_UNUSED;
  }
  return VK_SUCCESS;
}

VkResult weir_vkCreateRenderPass2(VkDevice device, const VkRenderPassCreateInfo2 *info,
                                  const VkAllocationCallbacks *allocator, VkRenderPass *result) {
  VkAttachmentDescription attachments[MOST_ATTACHMENTS];
  VkRenderPassCreateInfo plain = {.attachmentCount =
                                      WEIR_VK_MIN(info->attachmentCount, MOST_ATTACHMENTS),
                                  .pAttachments = attachments};
  for (uint32_t i = 0; i < plain.attachmentCount; i++)
    attachments[i].loadOp = info->pAttachments[i].loadOp;
  VkResult status = weir_vkCreateRenderPass(device, &plain, allocator, result);
  for (uint32_t k = 0; !status && k < info->subpassCount; k++) {
    const VkSubpassDescription2 *each = &info->pSubpasses[k];
    (*result)->resolves |= WEIR_VK_FIND(each, SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE) != NULL;
    for (uint32_t i = 0; each->pResolveAttachments && i < each->colorAttachmentCount; i++)
      (*result)->resolves |= each->pResolveAttachments[i].attachment != VK_ATTACHMENT_UNUSED;
  }
  return status;
}

VkResult weir_vkCreateFramebuffer(VkDevice device, const VkFramebufferCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkFramebuffer *result) {
  uint32_t count = info->flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT ? 0 : info->attachmentCount;
  VkFramebuffer framebuffer = *result =
      weir_vk_create(device, allocator, sizeof *framebuffer + count * sizeof(VkImageView));
  if (!framebuffer) return VK_ERROR_OUT_OF_HOST_MEMORY;
  framebuffer->layers = info->layers;
  for (uint32_t i = 0; i < count; i++) framebuffer->views[i] = info->pAttachments[i];
  return VK_SUCCESS;
}

void weir_vkCmdBeginRenderPass(VkCommandBuffer commands, const VkRenderPassBeginInfo *info,
                               VkSubpassContents contents) {
  const VkRenderPassAttachmentBeginInfo *given =
      WEIR_VK_FIND(info, RENDER_PASS_ATTACHMENT_BEGIN_INFO);
  const VkImageView *views =
      given && given->attachmentCount ? given->pAttachments : info->framebuffer->views;
  if (info->renderPass->resolves) weir_vk_refuse_command(commands, "a resolve attachment");
  for (uint64_t rest = info->renderPass->cleared; rest; rest &= rest - 1) {
    int index = __builtin_ctzll(rest);
    weir_image target = views[index]->record;
    target.layers = info->framebuffer->layers;
    if (target.format.flags & (WEIR_FORMAT_DEPTH | WEIR_FORMAT_STENCIL) ||
        info->renderArea.extent.width != target.extent[0] ||
        info->renderArea.extent.height != target.extent[1])
      weir_vk_refuse_command(commands, "a clear of anything but a whole colour attachment");
    else weir_vk_record_clear(commands, &target, &info->pClearValues[index].color);
  }
}

void weir_vkCmdEndRenderPass(VkCommandBuffer commands) {}

WEIR_VK_PLAIN_DESTRUCTOR(RenderPass)
WEIR_VK_PLAIN_DESTRUCTOR(Framebuffer)

void weir_vkGetRenderAreaGranularity(VkDevice device, VkRenderPass pass, VkExtent2D *out) {
  *out = (VkExtent2D){1, 1};
}

void weir_vkGetRenderingAreaGranularity(VkDevice device, const VkRenderingAreaInfo *info,
                                        VkExtent2D *out) {
  *out = (VkExtent2D){1, 1};
}

// ---- Sparse resources

VkResult weir_vkQueueBindSparse(VkQueue queue, uint32_t count, const VkBindSparseInfo *infos,
                                VkFence fence) {
  weir_vk_say("vkQueueBindSparse needs sparse binding, which this device lacks");
  return VK_ERROR_UNKNOWN;
}

void weir_vkGetPhysicalDeviceSparseImageFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                                         VkImageType type,
                                                         VkSampleCountFlagBits samples,
                                                         VkImageUsageFlags usage,
                                                         VkImageTiling tiling, uint32_t *count,
                                                         VkSparseImageFormatProperties *out) {
  *count = 0;
}

void weir_vkGetPhysicalDeviceSparseImageFormatProperties2(
    VkPhysicalDevice physical, const VkPhysicalDeviceSparseImageFormatInfo2 *info, uint32_t *count,
    VkSparseImageFormatProperties2 *out) {
  *count = 0;
}

void weir_vkGetImageSparseMemoryRequirements(VkDevice device, VkImage image, uint32_t *count,
                                             VkSparseImageMemoryRequirements *out) {
  *count = 0;
}

void weir_vkGetImageSparseMemoryRequirements2(VkDevice device,
                                              const VkImageSparseMemoryRequirementsInfo2 *info,
                                              uint32_t *count,
                                              VkSparseImageMemoryRequirements2 *out) {
  *count = 0;
}

void weir_vkGetDeviceImageSparseMemoryRequirements(VkDevice device,
                                                   const VkDeviceImageMemoryRequirements *info,
                                                   uint32_t *count,
                                                   VkSparseImageMemoryRequirements2 *out) {
  *count = 0;
}

// ---- Y'CbCr

VkResult weir_vkCreateSamplerYcbcrConversion(VkDevice device,
                                             const VkSamplerYcbcrConversionCreateInfo *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkSamplerYcbcrConversion *result) {
  weir_vk_say("the device lacks the feature samplerYcbcrConversion");
  return VK_ERROR_UNKNOWN;
}

WEIR_VK_PLAIN_DESTRUCTOR(SamplerYcbcrConversion)
