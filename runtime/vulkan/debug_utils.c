// VK_EXT_debug_utils, for the names of pipelines and shaders. The loader calls a program's
// messengers itself, and labels mean nothing to this device.
#include "pipelines/pipelines.h"

VkResult weir_vkSetDebugUtilsObjectNameEXT(VkDevice device,
                                           const VkDebugUtilsObjectNameInfoEXT *info) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  void *object = (void *)(uintptr_t)info->objectHandle;
  VkPipeline pipeline = info->objectType == VK_OBJECT_TYPE_PIPELINE ? object
                        : info->objectType == VK_OBJECT_TYPE_SHADER_EXT
                            ? weir_vk_pipeline_of(object)
                            : VK_NULL_HANDLE;
  if (pipeline) weir_vk_label_account(pipeline->account, info->pObjectName);
  return VK_SUCCESS;
}

VkResult weir_vkSetDebugUtilsObjectTagEXT(VkDevice device,
                                          const VkDebugUtilsObjectTagInfoEXT *info) {
  return VK_SUCCESS;
}

VkResult weir_vkCreateDebugUtilsMessengerEXT(VkInstance instance,
                                             const VkDebugUtilsMessengerCreateInfoEXT *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkDebugUtilsMessengerEXT *result) {
  *result = (VkDebugUtilsMessengerEXT)instance;
  return VK_SUCCESS;
}

void weir_vkDestroyDebugUtilsMessengerEXT(VkInstance instance, VkDebugUtilsMessengerEXT messenger,
                                          const VkAllocationCallbacks *allocator) {}
void weir_vkSubmitDebugUtilsMessageEXT(VkInstance instance,
                                       VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                       VkDebugUtilsMessageTypeFlagsEXT types,
                                       const VkDebugUtilsMessengerCallbackDataEXT *message) {}
void weir_vkQueueBeginDebugUtilsLabelEXT(VkQueue queue, const VkDebugUtilsLabelEXT *label) {}
void weir_vkQueueInsertDebugUtilsLabelEXT(VkQueue queue, const VkDebugUtilsLabelEXT *label) {}
void weir_vkQueueEndDebugUtilsLabelEXT(VkQueue queue) {}
void weir_vkCmdBeginDebugUtilsLabelEXT(VkCommandBuffer commands,
                                       const VkDebugUtilsLabelEXT *label) {}
void weir_vkCmdInsertDebugUtilsLabelEXT(VkCommandBuffer commands,
                                        const VkDebugUtilsLabelEXT *label) {}
void weir_vkCmdEndDebugUtilsLabelEXT(VkCommandBuffer commands) {}
