// Image instructions, expanded to scalar code. Each file below uses only those above it.
//
// The code is written once, for any format and sampler, in terms of the fields of <weir/image.h>'s
// records. A field that is fixed when compiling is a constant, and the code for other cases then
// folds away or is never built. Every access is checked against the size of the image's memory,
// so no coordinate and no mismatched state can leave it.
#ifndef WEIR_SPIRV_TO_SIMT_IMAGES_H
#define WEIR_SPIRV_TO_SIMT_IMAGES_H

#include "pointer.h"
#include <weir/control_flow.h>
#include <weir/image.h>

/// Four channels, or the four words of a block.
typedef struct weir_texel {
  weir_value *at[4];
} weir_texel;

// ---- staging.c: control flow that is decided while compiling where it can be

/// False only if the i1 is known to be.
bool weir_may_hold(const weir_value *condition);
/// An integer that follows from constants.
bool weir_is_known(const weir_value *value, int64_t *number);
/// One of `count` values, by an i32. The last stands for all greater numbers.
weir_value *weir_pick(weir_builder *b, weir_value *index, weir_value *const *values, size_t count);

/// An `if` or a counted loop, which changes `*texel`:
///   for (weir_stage s = weir_when(b, condition, &texel); weir_stage_runs(&s);) ...
typedef struct weir_stage {
  weir_builder *b;
  weir_texel *texel, before;
  weir_value *index; ///< Of a loop's iteration.
  int64_t built, copies;
  enum { WEIR_UNROLLED, WEIR_BRANCH, WEIR_LOOP } form;
  weir_structure structure;
} weir_stage;

weir_stage weir_when(weir_builder *b, weir_value *condition, weir_texel *texel);
/// A known count is unrolled if it is 1, or if `unrolls`.
weir_stage weir_repeat(weir_builder *b, weir_value *count, bool unrolls, weir_texel *texel);
bool weir_stage_runs(weir_stage *stage);

// ---- descriptors.c

/// The image, and any sampler, that one instruction works on.
typedef struct weir_image_use {
  weir_builder *b;
  weir_lowering *lowering;
  const weir_op *op;
  weir_value *record, *sampler_record; ///< Pointers to whole records.
  weir_simt_binding *binding;          ///< The image's; NULL if that is not known.
  uint32_t fixed;                      ///< Of weir_fixed_state: which parts of `known` count.
  weir_image known;
  unsigned dimensions; ///< Of one layer or face.
  bool is_cube, is_arrayed, is_multisampled, is_storage, is_volatile;
  bool has_floats, has_64_bits; ///< The latter are handled as two channels of 32.
  bool leaves_unscaled; ///< UNORM channels are read as whole numbers, for weir_scale_texel().
} weir_image_use;

/// For operand 0: an image, a sampled image, or a pointer to an image. Fails the builder if Weir
/// has no such images.
weir_image_use weir_use_image(weir_builder *b, const weir_match *m);
/// An integer or the bits of a float as an i32, and a member of 8 bytes as an i64.
#define WEIR_IMAGE_FIELD(use, member)                                                              \
  weir_image_field(use, offsetof(weir_image, member), sizeof((use)->known.member))
weir_value *weir_image_field(const weir_image_use *use, size_t offset, size_t size);
/// Checked, and never taken from `known`.
weir_value *weir_load_from_record(const weir_image_use *use, const weir_type *type,
                                  weir_value *offset);
extern const weir_patterns weir_descriptor_patterns;

// ---- texels.c

/// One mip level, as i32 values.
typedef struct weir_level {
  weir_value *extent[3], *offset, *row_pitch, *slice_pitch;
} weir_level;

/// A texel in a level: x, y, and the slice. Those that the image lacks are NULL.
typedef struct weir_texel_position {
  weir_value *at[3];
  weir_value *is_inside; ///< NULL if it is known to be. Otherwise only x may lie outside.
  int64_t further;       ///< Added to x last, so that neighbours' addresses differ by a constant.
} weir_texel_position;

weir_level weir_level_of(const weir_image_use *use, weir_value *number);
/// The address of the block at `position`, if blocks have `block_size` bytes.
weir_address weir_locate_block(const weir_image_use *use, const weir_level *level,
                               weir_texel_position position, weir_value *block_size);
/// Gives f32 or i32 channels. The bits of a texel that lies outside count as zeros.
weir_texel weir_read_texel(const weir_image_use *use, const weir_level *level,
                           weir_texel_position position);
void weir_write_texel(const weir_image_use *use, const weir_level *level,
                      weir_texel_position position, weir_texel texel);
weir_texel weir_scale_texel(const weir_image_use *use, weir_texel texel);
weir_texel weir_swizzle_texel(const weir_image_use *use, weir_texel texel);

// ---- whole_coordinates.c

/// The operands of a sampling instruction, as f32 scalars. Most may be NULL.
typedef struct weir_sampling {
  weir_value *coordinate[3], *layer, *reference;
  weir_value *lod, *gradients[2][3], *bias, *min_lod;
  weir_value *offsets[4][3]; ///< Only a gather may have more than the first.
} weir_sampling;

/// The i32 index, before clamping, of the one texel that is sampled along the axis. NULL unless
/// that is known.
weir_value *weir_whole_coordinate(const weir_image_use *use, const weir_sampling *operands,
                                  size_t axis);

// ---- sampling.c

weir_texel weir_sample(const weir_image_use *use, weir_sampling operands);
weir_texel weir_gather(const weir_image_use *use, weir_sampling operands, weir_value *component);
/// The level that would be sampled, and the level of detail before it is clamped.
weir_texel weir_query_lod(const weir_image_use *use, weir_sampling operands);

#endif
