// What the device reports, its memory, and its life in a process.
#include "harness.h"

START_TEST(every_struct_reports_the_same) {
  VkPhysicalDeviceSubgroupProperties *subgroup =
      INFO(PhysicalDeviceSubgroupProperties, PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  VkPhysicalDeviceVulkan11Properties *v11 = INFO(
      PhysicalDeviceVulkan11Properties, PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = subgroup);
  VkPhysicalDeviceDriverProperties *driver =
      INFO(PhysicalDeviceDriverProperties, PHYSICAL_DEVICE_DRIVER_PROPERTIES, .pNext = v11,
           .conformanceVersion = {9, 9, 9, 9});
  VkPhysicalDeviceProperties2 *all =
      INFO(PhysicalDeviceProperties2, PHYSICAL_DEVICE_PROPERTIES_2, .pNext = driver);
  vkGetPhysicalDeviceProperties2(physical, all);
  ck_assert_int_eq(all->properties.deviceType, VK_PHYSICAL_DEVICE_TYPE_CPU);
  ck_assert_uint_eq(VK_API_VERSION_MINOR(all->properties.apiVersion), 3);
  ck_assert_uint_eq(driver->conformanceVersion.major, 0);
  ck_assert_uint_eq(subgroup->subgroupSize, 8);
  ck_assert_uint_eq(v11->subgroupSize, 8);
  ck_assert(subgroup->supportedOperations &&
            subgroup->supportedOperations == v11->subgroupSupportedOperations);

  VkQueueFamilyProperties family;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &(uint32_t){1}, &family);
  ck_assert_uint_eq(family.queueFlags, VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT);
  VkExtensionProperties two[2];
  ck_assert_int_eq(vkEnumerateDeviceExtensionProperties(physical, NULL, &(uint32_t){2}, two),
                   VK_INCOMPLETE);

  VkFormatProperties plane, converted;
  vkGetPhysicalDeviceFormatProperties(physical, VK_FORMAT_R12X4G12X4_UNORM_2PACK16, &plane);
  vkGetPhysicalDeviceFormatProperties(physical, VK_FORMAT_R12X4G12X4B12X4A12X4_UNORM_4PACK16,
                                      &converted);
  ck_assert(plane.optimalTilingFeatures && !converted.optimalTilingFeatures);
  VkFormatProperties packed;
  vkGetPhysicalDeviceFormatProperties(physical, VK_FORMAT_A2B10G10R10_SINT_PACK32, &packed);
  ck_assert(packed.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
  ck_assert(!(packed.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT));
}
END_TEST

START_TEST(a_device_has_only_what_it_enabled) {
  VkDeviceCreateInfo *info =
      INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
           .pQueueCreateInfos = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1, .pQueuePriorities = &(float){0}));
  VkDevice plain;
  OK(vkCreateDevice(physical, info, NULL, &plain));
  ck_assert(vkGetDeviceProcAddr(plain, "vkQueueSubmit2") &&
            !vkGetDeviceProcAddr(plain, "vkQueueSubmit2KHR"));
  ck_assert(EXTENSION(vkQueueSubmit2KHR) && !EXTENSION(vkCmdPushDescriptorSet));
  vkDestroyDevice(plain, NULL);

  info->pEnabledFeatures = &(VkPhysicalDeviceFeatures){.geometryShader = true};
  begin_capture();
  ck_assert_int_eq(vkCreateDevice(physical, info, NULL, &plain), VK_ERROR_FEATURE_NOT_PRESENT);
  ck_assert_ptr_nonnull(strstr(end_capture(), "geometryShader"));
}
END_TEST

static VkDeviceSize heap_usage(void) {
  VkPhysicalDeviceMemoryBudgetPropertiesEXT *budget =
      INFO(PhysicalDeviceMemoryBudgetPropertiesEXT, PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
  vkGetPhysicalDeviceMemoryProperties2(
      physical,
      INFO(PhysicalDeviceMemoryProperties2, PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, .pNext = budget));
  ck_assert_uint_gt(budget->heapBudget[0], budget->heapUsage[0]);
  return budget->heapUsage[0];
}

START_TEST(memory_is_counted_and_can_run_out) {
  make_memory(5 << 20, NULL);
  ck_assert_uint_eq(heap_usage(), 5 << 20);
  VkDeviceMemory memory;
  ck_assert_int_eq(vkAllocateMemory(device,
                                    INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO,
                                         .allocationSize = UINT64_C(1) << 60),
                                    NULL, &memory),
                   VK_ERROR_OUT_OF_DEVICE_MEMORY);
  ck_assert_uint_eq(heap_usage(), 5 << 20);
}
END_TEST

START_TEST(host_memory_can_be_imported) {
  static _Alignas(4096) uint32_t page[1024];
  const VkExternalMemoryHandleTypeFlagBits host =
      VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;
  VkDeviceMemory memory = make_memory(sizeof page, INFO(ImportMemoryHostPointerInfoEXT,
                                                        IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
                                                        .handleType = host, .pHostPointer = page));
  VkBuffer imported;
  CREATE(Buffer,
         INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = sizeof page,
              .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT,
              .pNext = INFO(ExternalMemoryBufferCreateInfo, EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                            .handleTypes = host)),
         &imported);
  VkResult bound = VK_ERROR_UNKNOWN;
  OK(vkBindBufferMemory2(
      device, 1,
      INFO(BindBufferMemoryInfo, BIND_BUFFER_MEMORY_INFO, .buffer = imported, .memory = memory,
           .pNext = INFO(BindMemoryStatus, BIND_MEMORY_STATUS, .pResult = &bound))));
  OK(bound);
  VkCommandBuffer commands = begin();
  vkCmdFillBuffer(commands, imported, 0, VK_WHOLE_SIZE, 0x01020304);
  finish(commands);
  expect_words(page, COUNT_OF(page), 0x01020304, 0);
  void *mapped;
  OK(EXTENSION(vkMapMemory2KHR)(
      device, INFO(MemoryMapInfo, MEMORY_MAP_INFO, .memory = memory, .offset = 8, .size = 4),
      &mapped));
  ck_assert_ptr_eq(mapped, &page[2]);
}
END_TEST

static uint64_t private_datum(VkPrivateDataSlot slot, VkBuffer owner) {
  uint64_t value = 99;
  vkGetPrivateData(device, VK_OBJECT_TYPE_BUFFER, (uintptr_t)owner, slot, &value);
  return value;
}

START_TEST(private_data_belongs_to_one_slot_and_object) {
  VkBuffer first = make_buffer(1, 0, 0).handle, second = make_buffer(1, 0, 0).handle;
  const VkPrivateDataSlotCreateInfo *info =
      INFO(PrivateDataSlotCreateInfo, PRIVATE_DATA_SLOT_CREATE_INFO);
  VkPrivateDataSlot slot;
  OK(vkCreatePrivateDataSlot(device, info, NULL, &slot));
  OK(vkSetPrivateData(device, VK_OBJECT_TYPE_BUFFER, (uintptr_t)first, slot, 7));
  ck_assert(private_datum(slot, first) == 7 && private_datum(slot, second) == 0);
  vkDestroyPrivateDataSlot(device, slot, NULL);
  CREATE(PrivateDataSlot, info, &slot);
  ck_assert_uint_eq(private_datum(slot, first), 0);
}
END_TEST

START_TEST(each_allocation_may_fail) {
  close_device();
  static long attempt;
  for (bool has_failed = true; has_failed; attempt++) {
    allocations_left = attempt;
    if (!setjmp(out_of_memory)) {
      open_device();
      VkPipelineCache cache;
      CREATE(PipelineCache, INFO(PipelineCacheCreateInfo, PIPELINE_CACHE_CREATE_INFO), &cache);
      kernel affine = describe_affine();
      build_kernel(&affine, cache);
      expect_affine(&affine, 1);
    }
    has_failed = allocations_left < 0;
    allocations_left = -1;
    close_device();
  }
  ck_assert_int_gt(attempt, 20);
}
END_TEST

static void reopen(const char *manifests) {
  close_device();
  close_instance();
  open_instance(manifests);
}

START_TEST(settings_are_read_and_checked) {
  setenv("WEIR_VK_SUBGROUP_SIZE", "32", true);
  setenv("WEIR_VK_CLAIM_GRAPHICS", "2", true);
  reopen(MANIFEST);
  VkPhysicalDeviceSubgroupProperties *subgroup =
      INFO(PhysicalDeviceSubgroupProperties, PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  vkGetPhysicalDeviceProperties2(
      physical, INFO(PhysicalDeviceProperties2, PHYSICAL_DEVICE_PROPERTIES_2, .pNext = subgroup));
  ck_assert_uint_eq(subgroup->subgroupSize, 32);

  setenv("WEIR_VK_SUBGROUP_SIZE", "12", true);
  begin_capture();
  VkInstance refused;
  ck_assert_int_lt(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO), NULL, &refused),
                   VK_SUCCESS);
  ck_assert_ptr_nonnull(
      strstr(end_capture(), "WEIR_VK_SUBGROUP_SIZE must be 8, 16, 32 or 64, not 12"));
}
END_TEST

START_TEST(graphics_can_be_claimed_but_not_used) {
  setenv("WEIR_VK_CLAIM_GRAPHICS", "1", true);
  reopen(MANIFEST);
  VkQueueFamilyProperties family;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &(uint32_t){1}, &family);
  ck_assert(family.queueFlags & VK_QUEUE_GRAPHICS_BIT);
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical, &properties);
  ck_assert_uint_eq(VK_API_VERSION_MINOR(properties.apiVersion), 1);

  open_device();
  begin_capture();
  VkPipeline pipeline;
  ck_assert_int_eq(
      vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1,
                                INFO(GraphicsPipelineCreateInfo, GRAPHICS_PIPELINE_CREATE_INFO),
                                NULL, &pipeline),
      VK_ERROR_UNKNOWN);
  VkCommandBuffer commands = begin();
  vkCmdDraw(commands, 3, 1, 0, 0);
  ck_assert_int_eq(vkEndCommandBuffer(commands), VK_ERROR_UNKNOWN);
  const char *messages = end_capture();
  ck_assert(strstr(messages, "cannot create a graphics pipeline") &&
            strstr(messages, "vkCmdDraw needs a graphics queue"));
}
END_TEST

/// Each brings an LLVM of its own.
START_TEST(lavapipe_works_in_the_same_process) {
  reopen(MANIFEST ":" LAVAPIPE);
  VkPhysicalDevice both[2];
  uint32_t count = COUNT_OF(both);
  OK(vkEnumeratePhysicalDevices(instance, &count, both));
  ck_assert_uint_eq(count, 2);
  for (uint32_t turn = 0; turn < 4; turn++) {
    physical = both[turn % 2];
    open_device();
    kernel affine = describe_affine();
    build_kernel(&affine, VK_NULL_HANDLE);
    expect_affine(&affine, 1);
    close_device();
  }
}
END_TEST

int main(void) {
  TCase *tests = device_tests("device");
  tcase_add_test(tests, every_struct_reports_the_same);
  tcase_add_test(tests, a_device_has_only_what_it_enabled);
  tcase_add_test(tests, memory_is_counted_and_can_run_out);
  tcase_add_test(tests, host_memory_can_be_imported);
  tcase_add_test(tests, private_data_belongs_to_one_slot_and_object);
  tcase_add_test(tests, each_allocation_may_fail);
  tcase_add_test(tests, settings_are_read_and_checked);
  tcase_add_test(tests, graphics_can_be_claimed_but_not_used);
  if (*LAVAPIPE) tcase_add_test(tests, lavapipe_works_in_the_same_process);
  return run_test_case(tests);
}
