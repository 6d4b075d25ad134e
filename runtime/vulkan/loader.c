// The three symbols that the loader sees, and looking entry points up by name.
#include "driver.h"

enum { LOADER_INTERFACE = 5 }; // Later ones add only what Windows and embedded drivers need.

/// The linker sends LLVM's static destructors here, and they never run. A queue may be compiling
/// when the process exits, and the program's own exit handlers may still dispatch.
// NOLINTNEXTLINE(bugprone-reserved-identifier,misc-use-internal-linkage)
__attribute__((used)) int __wrap___cxa_atexit(void (*destroy)(void *), void *object,
                                              void *library) {
  return 0;
}

static bool instance_has(VkInstance instance, const weir_vk_entry_point *row) {
  if (row->extension == WEIR_VK_EXTENSION_COUNT) return true;
  const weir_vk_extension_row *extension = &weir_vk_extensions[row->extension];
  return extension->level == WEIR_VK_DEVICE ? extension->is_offered
                                            : instance->extensions[row->extension];
}

PFN_vkVoidFunction weir_vkGetInstanceProcAddr(VkInstance instance, const char *name) {
  if (strcmp(name, "vkGetInstanceProcAddr") == 0)
    return (PFN_vkVoidFunction)weir_vkGetInstanceProcAddr;
  for (const weir_vk_entry_point *row = weir_vk_entry_points; row->name; row++)
    if (strcmp(row->name, name) == 0 &&
        (row->level == WEIR_VK_GLOBAL ? !instance : instance && instance_has(instance, row)))
      return row->function;
  return NULL;
}

PFN_vkVoidFunction weir_vkGetDeviceProcAddr(VkDevice device, const char *name) {
  // Without that extension, programs get away with calling more than the version they asked for.
  uint32_t minor_version = device->extensions[WEIR_VK_KHR_maintenance5]
                               ? device->physical->instance->minor_version
                               : UINT32_MAX;
  for (const weir_vk_entry_point *row = weir_vk_entry_points; row->name; row++)
    if (row->level == WEIR_VK_DEVICE && strcmp(row->name, name) == 0 &&
        (row->extension == WEIR_VK_EXTENSION_COUNT ? row->minor_version <= minor_version
                                                   : device->extensions[row->extension]))
      return row->function;
  return NULL;
}

// The loader's header declares these only for those who link to them.
// NOLINTBEGIN(misc-use-internal-linkage)
#define EXPORTED __attribute__((visibility("default")))

EXPORTED VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *pVersion) {
  *pVersion = WEIR_VK_MIN(*pVersion, LOADER_INTERFACE);
  return VK_SUCCESS;
}

EXPORTED PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *pName) {
  return weir_vkGetInstanceProcAddr(instance, pName);
}

/// How a loader that is older than an extension finds its functions of physical devices.
EXPORTED PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance instance,
                                                            const char *pName) {
  for (const weir_vk_entry_point *row = weir_vk_entry_points; row->name; row++)
    if (row->level == WEIR_VK_PHYSICAL_DEVICE && strcmp(row->name, pName) == 0 &&
        instance_has(instance, row))
      return row->function;
  return NULL;
}
// NOLINTEND(misc-use-internal-linkage)
