// Instances, each with its one physical device, and the lists of extensions.
#include "driver.h"

VkResult weir_vkEnumerateInstanceVersion(uint32_t *version) {
  *version = WEIR_VK_API_VERSION;
  return VK_SUCCESS;
}

// ---- Extensions and layers

static bool is_offered(size_t extension, weir_vk_level level) {
  return weir_vk_extensions[extension].is_offered && weir_vk_extensions[extension].level == level;
}

/// `hidden` is left out.
static VkResult list_extensions(weir_vk_level level, weir_vk_extension hidden, const char *layer,
                                uint32_t *count, VkExtensionProperties *out) {
  if (layer) return VK_ERROR_LAYER_NOT_PRESENT;
  VkExtensionProperties offered[WEIR_VK_EXTENSION_COUNT];
  uint32_t available = 0;
  for (size_t i = 0; i < WEIR_VK_EXTENSION_COUNT; i++)
    if (is_offered(i, level) && i != hidden)
      offered[available++] = weir_vk_extensions[i].properties;
  return weir_vk_enumerate(count, out, offered, available, sizeof *out);
}

VkResult weir_vkEnumerateInstanceExtensionProperties(const char *layer, uint32_t *count,
                                                     VkExtensionProperties *out) {
  return list_extensions(WEIR_VK_INSTANCE, WEIR_VK_EXTENSION_COUNT, layer, count, out);
}

VkResult weir_vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                                   uint32_t *count, VkExtensionProperties *out) {
  weir_vk_extension hidden = physical->settings.hides_conformance ? WEIR_VK_KHR_driver_properties
                                                                  : WEIR_VK_EXTENSION_COUNT;
  return list_extensions(WEIR_VK_DEVICE, hidden, layer, count, out);
}

VkResult weir_vk_enable_extensions(bool *enabled, weir_vk_level level, const char *const *names,
                                   uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    size_t found = 0;
    while (found < WEIR_VK_EXTENSION_COUNT &&
           strcmp(weir_vk_extensions[found].properties.extensionName, names[i]) != 0)
      found++;
    if (found == WEIR_VK_EXTENSION_COUNT || !is_offered(found, level))
      return VK_ERROR_EXTENSION_NOT_PRESENT;
    enabled[found] = true;
  }
  return VK_SUCCESS;
}

VkResult weir_vkEnumerateInstanceLayerProperties(uint32_t *count, VkLayerProperties *out) {
  *count = 0;
  return VK_SUCCESS;
}

VkResult weir_vkEnumerateDeviceLayerProperties(VkPhysicalDevice physical, uint32_t *count,
                                               VkLayerProperties *out) {
  return weir_vkEnumerateInstanceLayerProperties(count, out);
}

// ---- Instances

static VkResult set_up(VkInstance instance, const VkInstanceCreateInfo *info) {
  set_loader_magic_value(instance);
  set_loader_magic_value(&instance->physical);
  instance->physical.instance = instance;
  if (info->pApplicationInfo)
    instance->minor_version = VK_API_VERSION_MINOR(info->pApplicationInfo->apiVersion);
  if (!weir_vk_read_settings(&instance->physical.settings)) return VK_ERROR_INITIALIZATION_FAILED;
  if (!weir_vk_describe_device(&instance->physical)) return VK_ERROR_OUT_OF_HOST_MEMORY;
  return weir_vk_enable_extensions(instance->extensions, WEIR_VK_INSTANCE,
                                   info->ppEnabledExtensionNames, info->enabledExtensionCount);
}

VkResult weir_vkCreateInstance(const VkInstanceCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkInstance *result) {
  if (!allocator) allocator = &weir_vk_c_allocator;
  VkInstance instance =
      weir_vk_allocate(allocator, sizeof *instance, VK_SYSTEM_ALLOCATION_SCOPE_INSTANCE);
  if (!instance) return VK_ERROR_OUT_OF_HOST_MEMORY;
  instance->allocator = *allocator;
  VkResult status = set_up(instance, info);
  if (status) weir_vk_free(allocator, instance);
  else *result = instance;
  return status;
}

void weir_vkDestroyInstance(VkInstance instance, const VkAllocationCallbacks *allocator) {
  weir_vk_free(allocator ? allocator : &weir_vk_c_allocator, instance);
}

VkResult weir_vkEnumeratePhysicalDevices(VkInstance instance, uint32_t *count,
                                         VkPhysicalDevice *out) {
  VkPhysicalDevice physical = &instance->physical;
  return weir_vk_enumerate(count, out, &physical, 1, sizeof(VkPhysicalDevice));
}

VkResult weir_vkEnumeratePhysicalDeviceGroups(VkInstance instance, uint32_t *count,
                                              VkPhysicalDeviceGroupProperties *out) {
  VkPhysicalDeviceGroupProperties group = {.physicalDeviceCount = 1,
                                           .physicalDevices = {&instance->physical}};
  return weir_vk_enumerate_structs(count, out, &group, 1, sizeof group);
}
