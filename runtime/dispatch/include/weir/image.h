// Images, texel buffers and samplers, as kernels see them. docs/images.md describes their use.
//
// They are plain data. Bind one as you would a buffer, with its address and its size:
//   weir_binding binding = {.binding = 1, .data = &image, .size = sizeof image};
// Formats and enumerations have Vulkan's numbers. Like <weir/dispatch.h>, this header stands alone.
#ifndef WEIR_IMAGE_H
#define WEIR_IMAGE_H

#include "dispatch.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Formats

/// The bits of a VkClearColorValue. A 64-bit channel takes two words.
typedef union weir_color {
  float f32[4];
  int32_t i32[4];
  uint32_t u32[4];
} weir_color;

typedef enum weir_numeric_format {
  WEIR_NUMERIC_UNORM,
  WEIR_NUMERIC_SNORM,
  WEIR_NUMERIC_SRGB,
  WEIR_NUMERIC_FLOAT, ///< Channels of 10 and 11 bits have no sign.
  WEIR_NUMERIC_UINT,
  WEIR_NUMERIC_SINT,
} weir_numeric_format;

/// Every format can be fetched and sampled.
typedef enum weir_format_flag {
  WEIR_FORMAT_STORAGE = 1 << 0, ///< Kernels can write it.
  WEIR_FORMAT_FILTER = 1 << 1,  ///< It can be sampled with linear filters.
  WEIR_FORMAT_ATOMIC = 1 << 2,
  WEIR_FORMAT_DEPTH = 1 << 3,
  WEIR_FORMAT_STENCIL = 1 << 4,
} weir_format_flag;

/// A format of one plane and one aspect. An image with several is bound one at a time.
typedef struct weir_format {
  const char *name; ///< Vulkan's, without VK_FORMAT_.
  /// NULL if the channels lie in the block as they are. Otherwise it takes the block's two halves
  /// and the number of a texel in it, and gives that texel's channels.
  uint64_t (*decompress)(uint64_t low, uint64_t high, uint32_t texel);
  uint32_t number;      ///< A VkFormat.
  uint8_t block_size;   ///< In bytes.
  uint8_t block_extent; ///< A block's width and height in texels: 1 or 4.
  uint8_t numeric;      ///< A weir_numeric_format.
  uint8_t flags;        ///< Of weir_format_flag.
  uint8_t offsets[4];   ///< The lowest bit of red (or depth, or stencil), green, blue and alpha.
  uint8_t bits[4];      ///< 0 for a channel that it lacks.
} weir_format;

/// NULL if Weir has no such format.
WEIR_DISPATCH_API const weir_format *weir_format_find(uint32_t number);
/// The formats one after another from 0, and then NULL.
WEIR_DISPATCH_API const weir_format *weir_format_at(size_t index);
/// Writes the block that holds `color`, which is linear. The format's block must be one texel.
WEIR_DISPATCH_API void weir_format_pack(const weir_format *format, const weir_color *color,
                                        void *block);

// ---- Samplers

typedef enum weir_filter { WEIR_FILTER_NEAREST, WEIR_FILTER_LINEAR } weir_filter;

typedef enum weir_address_mode {
  WEIR_ADDRESS_REPEAT,
  WEIR_ADDRESS_MIRRORED_REPEAT,
  WEIR_ADDRESS_CLAMP_TO_EDGE,
  WEIR_ADDRESS_CLAMP_TO_BORDER,
  WEIR_ADDRESS_MIRROR_CLAMP_TO_EDGE,
} weir_address_mode;

/// The outcomes of comparing the reference with a texel that pass. Any union is a VkCompareOp.
typedef enum weir_comparison {
  WEIR_COMPARE_LESS = 1 << 0,
  WEIR_COMPARE_EQUAL = 1 << 1,
  WEIR_COMPARE_GREATER = 1 << 2,
} weir_comparison;

typedef struct weir_sampler {
  uint8_t mag_filter, min_filter, mip_filter; ///< Each a weir_filter.
  uint8_t address[3];                         ///< Each a weir_address_mode.
  uint8_t compare;      ///< Of weir_comparison, for the instructions that take a reference.
  uint8_t unnormalized; ///< 1 if coordinates count texels.
  float lod_bias, min_lod, max_lod;
  weir_color border; ///< Floats or integers, as the image's texels are.
  uint32_t reserved_[3];
} weir_sampler;

// ---- Images

#define WEIR_MAX_IMAGE_LEVELS 16

typedef enum weir_image_type {
  WEIR_IMAGE_1D,
  WEIR_IMAGE_2D,
  WEIR_IMAGE_3D,
  WEIR_IMAGE_CUBE,
  WEIR_IMAGE_1D_ARRAY,
  WEIR_IMAGE_2D_ARRAY,
  WEIR_IMAGE_CUBE_ARRAY,
  WEIR_IMAGE_BUFFER, ///< A texel buffer, which is laid out like a 1D image.
} weir_image_type;

typedef enum weir_swizzle {
  WEIR_SWIZZLE_IDENTITY,
  WEIR_SWIZZLE_ZERO,
  WEIR_SWIZZLE_ONE,
  WEIR_SWIZZLE_R,
  WEIR_SWIZZLE_G,
  WEIR_SWIZZLE_B,
  WEIR_SWIZZLE_A,
} weir_swizzle;

/// Block (x, y) of slice z is block number `offset + z * slice_pitch + y * row_pitch + x` of the
/// image's memory, which must be less than 2^31. A slice is a depth of a 3D image; otherwise it is
/// `layer * samples + sample`, and each face of a cube is a layer.
typedef struct weir_image_level {
  uint32_t offset, row_pitch, slice_pitch;
} weir_image_level;

/// A view of an image. All zeros is a null descriptor, and so is a binding of size 0.
typedef struct weir_image {
  /// For a combined image sampler. It comes first, so that one can also be bound as a sampler.
  weir_sampler sampler;
  weir_format format; ///< A copy of what weir_format_find() gives.
  void *data;         ///< Aligned to the block size, or to the largest power of two in that.
  uint64_t size;      ///< In bytes.
  uint32_t type;      ///< A weir_image_type.
  uint8_t swizzle[4]; ///< Each a weir_swizzle. Storage images ignore them.
  uint32_t extent[3]; ///< The texels of level 0. This and the next three are each at least 1.
  uint32_t layers, samples, level_count;
  uint32_t reserved_[4];
  weir_image_level levels[WEIR_MAX_IMAGE_LEVELS];
} weir_image;

/// Given the format and the extents, of which 0 becomes 1, lays the levels out one after another
/// with no gaps. Sets `size` and returns it; 0 if the image has too many levels or blocks.
WEIR_DISPATCH_API uint64_t weir_image_lay_out(weir_image *image);

// ---- State that is compiled into a kernel

typedef enum weir_fixed_state {
  WEIR_FIXED_FORMAT = 1 << 0,
  WEIR_FIXED_SWIZZLE = 1 << 1,
  WEIR_FIXED_ONE_LEVEL = 1 << 2,
  WEIR_FIXED_SAMPLER = 1 << 3,
} weir_fixed_state;

/// What all the images or samplers on one binding will have in common. A kernel that is compiled
/// for it is smaller and faster. It has no padding, so its bytes may be compared and hashed.
typedef struct weir_image_state {
  uint32_t set, binding;
  uint32_t fixed;  ///< Of weir_fixed_state: which of the rest count.
  uint32_t format; ///< A VkFormat.
  uint8_t swizzle[4];
  uint32_t reserved_[3];
  weir_sampler sampler;
} weir_image_state;

/// All that is worth fixing if these `count` records are bound to `resource`. The rest is zero.
WEIR_DISPATCH_API weir_image_state weir_image_state_of(const weir_resource *resource,
                                                       const weir_memory *records, size_t count);

#ifdef __cplusplus
}
#endif
#endif
