// Finds and opens lavapipe, and makes buffers and images.
#include "vulkan_device.h"
#include <stdio.h>
#include <string.h>

VkPhysicalDevice find_lavapipe(void) {
  VkInstance instance;
  VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_2};
  VkInstanceCreateInfo info = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application};
  CHECK(vkCreateInstance(&info, NULL, &instance));
  VkPhysicalDevice devices[16];
  uint32_t count = 16;
  CHECK(vkEnumeratePhysicalDevices(instance, &count, devices));
  for (uint32_t i = 0; i < count; i++) {
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): Vulkan fills it in.
    VkPhysicalDeviceDriverProperties driver = {TYPE(PHYSICAL_DEVICE_DRIVER_PROPERTIES)};
    VkPhysicalDeviceProperties2 properties = {TYPE(PHYSICAL_DEVICE_PROPERTIES_2), .pNext = &driver};
    vkGetPhysicalDeviceProperties2(devices[i], &properties);
    if (driver.driverID != VK_DRIVER_ID_MESA_LLVMPIPE) continue;
    printf("lavapipe %s\n", driver.driverInfo);
    return devices[i];
  }
  fail("no such Vulkan device", "lavapipe");
}

VkDevice open_device(VkPhysicalDevice physical) {
  VkPhysicalDeviceVulkan12Features newest = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)};
  VkPhysicalDeviceVulkan11Features newer = {TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES),
                                            .pNext = &newest};
  VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &newer};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  features.features.robustBufferAccess = VK_FALSE;
  VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO), .pNext = &features,
                             .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
  VkDevice device;
  CHECK(vkCreateDevice(physical, &info, NULL, &device));
  return device;
}

/// lavapipe has one type of memory, which is the host's.
static VkDeviceMemory allocate(VkDevice device, VkMemoryRequirements needs) {
  VkMemoryAllocateInfo allocation = {TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size};
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(device, &allocation, NULL, &memory));
  return memory;
}

mapped_buffer upload(VkDevice device, file_bytes bytes) {
  mapped_buffer buffer;
  VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .size = bytes.size,
                             .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                      VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  CHECK(vkCreateBuffer(device, &info, NULL, &buffer.handle));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
  VkDeviceMemory memory = allocate(device, needs);
  CHECK(vkBindBufferMemory(device, buffer.handle, memory, 0));
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.data));
  memcpy(buffer.data, bytes.data, bytes.size);
  return buffer;
}

VkImage create_image(VkDevice device, const bound_buffer *source,
                     VkDescriptorImageInfo *descriptor) {
  VkImage image;
  VkImageUsageFlags use =
      source->has_sampler ? VK_IMAGE_USAGE_SAMPLED_BIT : VK_IMAGE_USAGE_STORAGE_BIT;
  VkImageCreateInfo info = {TYPE(IMAGE_CREATE_INFO),
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = VK_FORMAT_R8G8B8A8_UNORM,
                            .extent = {source->width, source->height, 1},
                            .mipLevels = 1,
                            .arrayLayers = 1,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .usage = use | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  CHECK(vkCreateImage(device, &info, NULL, &image));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device, image, &needs);
  CHECK(vkBindImageMemory(device, image, allocate(device, needs), 0));

  VkImageViewCreateInfo view = {TYPE(IMAGE_VIEW_CREATE_INFO), .image = image,
                                .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = info.format,
                                .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  CHECK(vkCreateImageView(device, &view, NULL, &descriptor->imageView));
  VkSamplerCreateInfo sampler = {TYPE(SAMPLER_CREATE_INFO), .magFilter = VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                 .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
  CHECK(vkCreateSampler(device, &sampler, NULL, &descriptor->sampler));
  descriptor->imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  return image;
}
