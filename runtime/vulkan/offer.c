// The features and limits of the device. Each stands once, whichever of Vulkan's structs report it,
// and what is not named is false or 0. registry/extensions.txt lists the extensions.
#include "driver.h"

#include <unistd.h>

// clang-format off
const weir_vk_features weir_vk_offered_features = {
    // Commands and objects
    .bufferDeviceAddress = true, .hostImageCopy = true, .hostQueryReset = true, .inheritedQueries = true,
    .maintenance4 = true, .maintenance5 = true, .maintenance6 = true, .maintenance7 = true, .maintenance8 = true,
    .maintenance9 = true, .maintenance10 = true,
    .pipelineCreationCacheControl = true, .pipelineStatisticsQuery = true, .privateData = true,
    .shaderObject = true, .synchronization2 = true, .timelineSemaphore = true,

    // Kernels always check their bounds.
    .robustBufferAccess = true, .robustBufferAccess2 = true, .robustImageAccess = true,
    .robustImageAccess2 = true, .nullDescriptor = true, .pipelineRobustness = true,

    // Descriptors
    .descriptorIndexing = true, .runtimeDescriptorArray = true, .inlineUniformBlock = true,
    .descriptorBindingPartiallyBound = true, .descriptorBindingUpdateUnusedWhilePending = true,
    .descriptorBindingVariableDescriptorCount = true, .descriptorBindingInlineUniformBlockUpdateAfterBind = true,
#define INDEXED(kind) .shader##kind##ArrayDynamicIndexing = true, .shader##kind##ArrayNonUniformIndexing = true, \
                      .descriptorBinding##kind##UpdateAfterBind = true
    INDEXED(UniformBuffer), INDEXED(StorageBuffer), INDEXED(SampledImage), INDEXED(StorageImage),
    INDEXED(UniformTexelBuffer), INDEXED(StorageTexelBuffer),

    // Images
    .shaderStorageImageMultisample = true, .imageCubeArray = true, .samplerMirrorClampToEdge = true, .shaderImageGatherExtended = true,
    .shaderStorageImageExtendedFormats = true, .shaderStorageImageReadWithoutFormat = true,
    .shaderStorageImageWriteWithoutFormat = true, .texelBufferAlignment = true, .textureCompressionBC = true,

    // Types and layouts
    .shaderInt8 = true, .shaderInt16 = true, .shaderInt64 = true, .shaderFloat16 = true, .shaderFloat64 = true,
    .storageBuffer8BitAccess = true, .uniformAndStorageBuffer8BitAccess = true, .storagePushConstant8 = true,
    .storageBuffer16BitAccess = true, .uniformAndStorageBuffer16BitAccess = true, .storagePushConstant16 = true,
    .scalarBlockLayout = true, .uniformBufferStandardLayout = true, .shaderUniformBufferUnsizedArray = true,
    .variablePointers = true, .variablePointersStorageBuffer = true,
    .workgroupMemoryExplicitLayout = true, .workgroupMemoryExplicitLayoutScalarBlockLayout = true,
    .workgroupMemoryExplicitLayout8BitAccess = true, .workgroupMemoryExplicitLayout16BitAccess = true,
    .shaderZeroInitializeWorkgroupMemory = true, .shaderIntegerDotProduct = true, .shaderExpectAssume = true,
    .shaderReplicatedComposites = true,

    // Atomics and the memory model
    .shaderBufferInt64Atomics = true, .shaderSharedInt64Atomics = true, .shaderImageInt64Atomics = true,
#define ATOMIC(kind) .shader##kind##Atomics = true, .shader##kind##AtomicAdd = true, .shader##kind##AtomicMinMax = true
    ATOMIC(BufferFloat16), ATOMIC(BufferFloat32), ATOMIC(BufferFloat64),
    ATOMIC(SharedFloat16), ATOMIC(SharedFloat32), ATOMIC(SharedFloat64), ATOMIC(ImageFloat32),
    .vulkanMemoryModel = true, .vulkanMemoryModelDeviceScope = true, .vulkanMemoryModelAvailabilityVisibilityChains = true,

    // Subgroups
    .subgroupSizeControl = true, .computeFullSubgroups = true, .subgroupBroadcastDynamicId = true,
    .shaderSubgroupExtendedTypes = true, .shaderSubgroupRotate = true, .shaderSubgroupRotateClustered = true,
    .shaderSubgroupUniformControlFlow = true,
    .cooperativeMatrix = true, .cooperativeMatrixRobustBufferAccess = true,
    .computeDerivativeGroupQuads = true, .computeDerivativeGroupLinear = true,
    .shaderSubgroupClock = true, .shaderDeviceClock = true,

#if WEIR_VK_CURRENT_SPIRV
    .shaderBFloat16Type = true, .shaderBFloat16DotProduct = true, .shaderBFloat16CooperativeMatrix = true,
    .shaderFloat8 = true, .shaderFloat8CooperativeMatrix = true, .longVector = true,
    .shaderFmaFloat16 = true, .shaderFmaFloat32 = true, .shaderFmaFloat64 = true, .shaderFloatControls2 = true,
    .shaderMaximalReconvergence = true, .shaderQuadControl = true, .shaderUntypedPointers = true,
    .shaderRelaxedExtendedInstruction = true,
#endif

    // Vulkan 1.3 has every device report these, though only a graphics queue could use them.
    .multiview = true, .imagelessFramebuffer = true, .separateDepthStencilLayouts = true, .dynamicRendering = true,
    .shaderDemoteToHelperInvocation = true, .shaderTerminateInvocation = true,
};

enum {
  DESCRIPTORS = WEIR_MAX_ARRAY_BINDINGS,
  SAMPLES = VK_SAMPLE_COUNT_1_BIT | VK_SAMPLE_COUNT_4_BIT,
  INVOCATIONS = 1024,
  DYNAMIC = 1024,
};

static const weir_vk_properties offered_properties = {
    .apiVersion = WEIR_VK_API_VERSION,
    .driverVersion = VK_MAKE_API_VERSION(0, WEIR_VERSION_MAJOR, WEIR_VERSION_MINOR, 0),
    .deviceType = VK_PHYSICAL_DEVICE_TYPE_CPU,
    .deviceName = "Weir", .driverName = "Weir", .driverInfo = "Weir " WEIR_VERSION, .deviceUUID = "Weir CPU device",

    .limits = {
        .maxComputeSharedMemorySize = 64 << 10,
        .maxComputeWorkGroupCount = {INT32_MAX, UINT16_MAX, UINT16_MAX},
        .maxComputeWorkGroupInvocations = INVOCATIONS,
        .maxComputeWorkGroupSize = {INVOCATIONS, INVOCATIONS, INVOCATIONS},
        .maxPushConstantsSize = WEIR_VK_PUSH_BYTES,
        .timestampComputeAndGraphics = true, .timestampPeriod = 1, .discreteQueuePriorities = 2,

        .maxMemoryAllocationCount = UINT32_MAX, .bufferImageGranularity = 1,
        .minMemoryMapAlignment = WEIR_VK_ALIGNMENT, .nonCoherentAtomSize = WEIR_VK_ALIGNMENT,
        .optimalBufferCopyOffsetAlignment = WEIR_VK_ALIGNMENT, .optimalBufferCopyRowPitchAlignment = 1,
        .maxUniformBufferRange = INT32_MAX, .maxStorageBufferRange = UINT32_MAX, .maxTexelBufferElements = 1 << 27,
        .minUniformBufferOffsetAlignment = 16, .minStorageBufferOffsetAlignment = 16, .minTexelBufferOffsetAlignment = 16,

        .maxBoundDescriptorSets = WEIR_VK_SETS, .maxPerStageResources = DESCRIPTORS,
        .maxDescriptorSetUniformBuffersDynamic = DYNAMIC, .maxDescriptorSetStorageBuffersDynamic = DYNAMIC,
#define COUNTED(kind) .maxPerStageDescriptor##kind = DESCRIPTORS, .maxDescriptorSet##kind = DESCRIPTORS
        COUNTED(Samplers), COUNTED(UniformBuffers), COUNTED(StorageBuffers), COUNTED(SampledImages),
        COUNTED(StorageImages), COUNTED(InputAttachments),

        .maxImageDimension1D = 16384, .maxImageDimension2D = 16384, .maxImageDimension3D = 2048,
        .maxImageDimensionCube = 16384, .maxImageArrayLayers = 2048,
        .maxSamplerAllocationCount = DESCRIPTORS, .maxSamplerLodBias = 16, .maxSamplerAnisotropy = 1,
        .subTexelPrecisionBits = 8, .mipmapPrecisionBits = 8,
        .minTexelOffset = -32, .maxTexelOffset = 31, .minTexelGatherOffset = -32, .maxTexelGatherOffset = 31,
        .sampledImageColorSampleCounts = SAMPLES, .sampledImageIntegerSampleCounts = SAMPLES,
        .sampledImageDepthSampleCounts = SAMPLES, .sampledImageStencilSampleCounts = SAMPLES,
        .storageImageSampleCounts = SAMPLES,

        // Of graphics: about the least that Vulkan allows, since programs compare them with their needs.
        .maxVertexInputAttributes = 16, .maxVertexInputBindings = 16, .maxVertexInputAttributeOffset = 2047,
        .maxVertexInputBindingStride = 2048, .maxVertexOutputComponents = 128, .maxFragmentInputComponents = 128,
        .maxFragmentOutputAttachments = 8, .maxFragmentCombinedOutputResources = 16, .maxColorAttachments = 8,
        .subPixelPrecisionBits = 4, .maxDrawIndexedIndexValue = (1 << 24) - 1, .maxDrawIndirectCount = 1,
        .maxViewports = 1, .maxViewportDimensions = {16384, 16384}, .viewportBoundsRange = {-32768, 32767},
        .maxFramebufferWidth = 16384, .maxFramebufferHeight = 16384, .maxFramebufferLayers = 256,
        .framebufferColorSampleCounts = SAMPLES, .framebufferDepthSampleCounts = SAMPLES,
        .framebufferStencilSampleCounts = SAMPLES, .framebufferNoAttachmentsSampleCounts = SAMPLES,
        .maxSampleMaskWords = 1, .pointSizeRange = {1, 1}, .lineWidthRange = {1, 1},
    },
    .maxMultiviewViewCount = 6, .maxMultiviewInstanceIndex = (1 << 27) - 1,
    .framebufferIntegerColorSampleCounts = VK_SAMPLE_COUNT_1_BIT,
    .supportedDepthResolveModes = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT, .supportedStencilResolveModes = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,

    // Subgroups
    .minSubgroupSize = 8, .maxSubgroupSize = 64, .maxComputeWorkgroupSubgroups = INVOCATIONS / 8,
    .subgroupSupportedStages = VK_SHADER_STAGE_COMPUTE_BIT, .requiredSubgroupSizeStages = VK_SHADER_STAGE_COMPUTE_BIT,
    .cooperativeMatrixSupportedStages = VK_SHADER_STAGE_COMPUTE_BIT,
    .subgroupSupportedOperations =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
        VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT |
        VK_SUBGROUP_FEATURE_CLUSTERED_BIT | VK_SUBGROUP_FEATURE_QUAD_BIT | VK_SUBGROUP_FEATURE_ROTATE_BIT |
        VK_SUBGROUP_FEATURE_ROTATE_CLUSTERED_BIT,

    // Arithmetic
    .denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
    .roundingModeIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
#define EVERY_WIDTH(control) .shader##control##Float16 = true, .shader##control##Float32 = true, .shader##control##Float64 = true
    EVERY_WIDTH(SignedZeroInfNanPreserve), EVERY_WIDTH(DenormPreserve), EVERY_WIDTH(DenormFlushToZero),
    EVERY_WIDTH(RoundingModeRTE), EVERY_WIDTH(RoundingModeRTZ),
    .integerDotProduct4x8BitPackedSignedAccelerated = true, .integerDotProduct4x8BitPackedUnsignedAccelerated = true,
    .integerDotProduct4x8BitPackedMixedSignednessAccelerated = true, .maxVectorComponents = 1024,

    // Descriptors
    .maxPerSetDescriptors = DESCRIPTORS, .maxPushDescriptors = 32, .maxCombinedImageSamplerDescriptorCount = 1,
    .maxUpdateAfterBindDescriptorsInAllPools = UINT32_MAX, .maxPerStageUpdateAfterBindResources = DESCRIPTORS,
    COUNTED(UpdateAfterBindSamplers), COUNTED(UpdateAfterBindUniformBuffers), COUNTED(UpdateAfterBindStorageBuffers),
    COUNTED(UpdateAfterBindSampledImages), COUNTED(UpdateAfterBindStorageImages), COUNTED(UpdateAfterBindInputAttachments),
    .maxDescriptorSetUpdateAfterBindUniformBuffersDynamic = DYNAMIC, .maxDescriptorSetUpdateAfterBindStorageBuffersDynamic = DYNAMIC,
    .maxDescriptorSetTotalUniformBuffersDynamic = DYNAMIC, .maxDescriptorSetUpdateAfterBindTotalUniformBuffersDynamic = DYNAMIC,
    .maxDescriptorSetTotalStorageBuffersDynamic = DYNAMIC, .maxDescriptorSetUpdateAfterBindTotalStorageBuffersDynamic = DYNAMIC,
    .maxDescriptorSetTotalBuffersDynamic = 2 * DYNAMIC, .maxDescriptorSetUpdateAfterBindTotalBuffersDynamic = 2 * DYNAMIC,
    .maxInlineUniformBlockSize = 64 << 10, .maxInlineUniformTotalSize = 2 << 20,
    .maxPerStageDescriptorInlineUniformBlocks = 32, .maxPerStageDescriptorUpdateAfterBindInlineUniformBlocks = 32,
    .maxDescriptorSetInlineUniformBlocks = 32, .maxDescriptorSetUpdateAfterBindInlineUniformBlocks = 32,

    // Robustness
    .robustBufferAccessUpdateAfterBind = true,
    .robustStorageBufferAccessSizeAlignment = 1, .robustUniformBufferAccessSizeAlignment = 1,
    .defaultRobustnessStorageBuffers = VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_ROBUST_BUFFER_ACCESS_2,
    .defaultRobustnessUniformBuffers = VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_ROBUST_BUFFER_ACCESS_2,
    .defaultRobustnessVertexInputs = VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_DISABLED,
    .defaultRobustnessImages = VK_PIPELINE_ROBUSTNESS_IMAGE_BEHAVIOR_ROBUST_IMAGE_ACCESS_2,

    // Memory
    .storageTexelBufferOffsetAlignmentBytes = 16, .storageTexelBufferOffsetSingleTexelAlignment = true,
    .uniformTexelBufferOffsetAlignmentBytes = 16, .uniformTexelBufferOffsetSingleTexelAlignment = true,
    .minImportedHostPointerAlignment = 4096, .identicalMemoryTypeRequirements = true,
    .optimalTilingLayoutUUID = "Weir tight rows", .blockTexelViewCompatibleMultipleLayers = true,
    .maxTimelineSemaphoreValueDifference = UINT64_MAX,
};

// Kernels take any shape. Programs tend to use the first that has their types, and to give each
// invocation of a subgroup a row of it.
#define PRODUCT(m, n, k, factors, sums, saturates) { \
    .MSize = (m), .NSize = (n), .KSize = (k), .saturatingAccumulation = (saturates), .scope = VK_SCOPE_SUBGROUP_KHR, \
    .AType = VK_COMPONENT_TYPE_##factors, .BType = VK_COMPONENT_TYPE_##factors, \
    .CType = VK_COMPONENT_TYPE_##sums##_KHR, .ResultType = VK_COMPONENT_TYPE_##sums##_KHR}
#define EVERY_TYPE(m, n) \
    PRODUCT(m, n, 16, FLOAT16_KHR, FLOAT32, false), PRODUCT(m, n, 16, FLOAT16_KHR, FLOAT16, false), \
    PRODUCT(m, n, 16, FLOAT32_KHR, FLOAT32, false), \
    PRODUCT(m, n, 32, SINT8_KHR, SINT32, false), PRODUCT(m, n, 32, SINT8_KHR, SINT32, true), \
    PRODUCT(m, n, 32, UINT8_KHR, UINT32, false), PRODUCT(m, n, 32, UINT8_KHR, UINT32, true)
#define NARROW_FLOATS(m, n) \
    PRODUCT(m, n, 16, BFLOAT16_KHR, FLOAT32, false), PRODUCT(m, n, 16, BFLOAT16_KHR, BFLOAT16, false), \
    PRODUCT(m, n, 16, FLOAT8_E4M3_EXT, FLOAT32, false), PRODUCT(m, n, 16, FLOAT8_E5M2_EXT, FLOAT32, false)
static const VkCooperativeMatrixPropertiesKHR offered_products[] = {
    EVERY_TYPE(8, 32), EVERY_TYPE(16, 16),
#if WEIR_VK_CURRENT_SPIRV
    NARROW_FLOATS(8, 32), NARROW_FLOATS(16, 16),
#endif
};
// clang-format on

VkResult
weir_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR(VkPhysicalDevice physical, uint32_t *count,
                                                       VkCooperativeMatrixPropertiesKHR *out) {
  return weir_vk_enumerate_structs(count, out, offered_products, WEIR_COUNT_OF(offered_products),
                                   sizeof *out);
}

bool weir_vk_describe_device(VkPhysicalDevice physical) {
  weir_vk_properties *properties = &physical->properties;
  *properties = offered_properties;
  if (physical->settings.hides_conformance)
    properties->apiVersion = VK_MAKE_API_VERSION(0, 1, 1, VK_HEADER_VERSION);
  properties->subgroupSize = physical->settings.subgroup_size;
  physical->heap_size = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
  properties->maxMemoryAllocationSize = properties->maxBufferSize = physical->heap_size;

  // The key of no code at all stands for this CPU and this build.
  weir_kernel_key build;
  if (!weir_kernel_key_of("", 0, NULL, &build)) return false;
  memcpy(properties->pipelineCacheUUID, build.bytes, VK_UUID_SIZE);
  memcpy(properties->shaderBinaryUUID, build.bytes, VK_UUID_SIZE);
  memcpy(properties->driverUUID, build.bytes, VK_UUID_SIZE);
  return true;
}
