// The layout of an image, and the state of the records on a binding.
#include "records.h"
#include <string.h>

_Static_assert(sizeof(weir_sampler) == 48 && sizeof(weir_image) == 336 &&
                   sizeof(weir_image_state) == 80,
               "the ABI has changed");

static uint32_t at_least_one(uint32_t count) { return count ? count : 1; }

uint64_t weir_blocks_along(const weir_image *image, int axis, uint32_t level) {
  uint64_t texels = at_least_one(image->extent[axis] >> level);
  uint32_t extent = axis < 2 ? at_least_one(image->format.block_extent) : 1;
  return (texels + extent - 1) / extent;
}

uint64_t weir_image_lay_out(weir_image *image) {
  uint32_t *counts[] = {&image->extent[0], &image->extent[1], &image->extent[2],
                        &image->layers,    &image->samples,   &image->level_count};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) *counts[i] = at_least_one(*counts[i]);
  image->size = 0;
  if (image->level_count > WEIR_MAX_IMAGE_LEVELS) return 0;
  double blocks = 0; // Exact as far as the limit, and it cannot overflow.
  for (uint32_t level = 0; level < image->level_count; level++) {
    uint64_t row = weir_blocks_along(image, 0, level),
             slice = row * weir_blocks_along(image, 1, level);
    image->levels[level] = (weir_image_level){(uint32_t)blocks, (uint32_t)row, (uint32_t)slice};
    blocks +=
        (double)slice * (double)weir_blocks_along(image, 2, level) * image->layers * image->samples;
    if (blocks > 0x1p31) return 0;
  }
  return image->size = (uint64_t)blocks * image->format.block_size;
}

static uint32_t state_that_matters(const weir_resource *resource) {
  enum { VIEW = WEIR_FIXED_FORMAT | WEIR_FIXED_SWIZZLE | WEIR_FIXED_ONE_LEVEL };
  switch (resource->kind) {
  case WEIR_RESOURCE_SAMPLER: return WEIR_FIXED_SAMPLER;
  case WEIR_RESOURCE_COMBINED_IMAGE_SAMPLER: return VIEW | WEIR_FIXED_SAMPLER;
  case WEIR_RESOURCE_SAMPLED_IMAGE: return VIEW;
  case WEIR_RESOURCE_STORAGE_IMAGE: return WEIR_FIXED_FORMAT;
  default: return 0;
  }
}

bool weir_is_null_record(const weir_resource *resource, weir_memory record) {
  if (resource->kind == WEIR_RESOURCE_SAMPLER) return record.size < sizeof(weir_sampler);
  return record.size < sizeof(weir_image) || !((const weir_image *)record.data)->format.number;
}

uint32_t weir_state_differences(const weir_image_state *state, const void *record) {
  const weir_image *image = record;
  uint32_t fixed = state->fixed, found = 0;
  if (fixed & WEIR_FIXED_FORMAT && image->format.number != state->format)
    found |= WEIR_FIXED_FORMAT;
  if (fixed & WEIR_FIXED_SWIZZLE && memcmp(image->swizzle, state->swizzle, 4) != 0)
    found |= WEIR_FIXED_SWIZZLE;
  if (fixed & WEIR_FIXED_ONE_LEVEL && image->level_count != 1) found |= WEIR_FIXED_ONE_LEVEL;
  if (fixed & WEIR_FIXED_SAMPLER &&
      memcmp(record, (const void *)&state->sampler, offsetof(weir_sampler, reserved_)) != 0)
    found |= WEIR_FIXED_SAMPLER;
  return found;
}

static void copy_state(weir_image_state *state, const void *record) {
  const weir_image *image = record;
  if (state->fixed & WEIR_FIXED_FORMAT) state->format = image->format.number;
  if (state->fixed & WEIR_FIXED_SWIZZLE) memcpy(state->swizzle, image->swizzle, 4);
  if (state->fixed & WEIR_FIXED_SAMPLER) memcpy(&state->sampler, record, sizeof state->sampler);
}

weir_image_state weir_image_state_of(const weir_resource *resource, const weir_memory *records,
                                     size_t count) {
  weir_image_state common = {0}, state = {.set = resource->set, .binding = resource->binding};
  const void *first = NULL;
  for (size_t i = 0; i < count && state_that_matters(resource); i++) {
    if (weir_is_null_record(resource, records[i])) continue;
    if (!first) {
      common.fixed = state_that_matters(resource);
      copy_state(&common, first = records[i].data);
    }
    common.fixed &= ~weir_state_differences(&common, records[i].data);
  }
  state.fixed = common.fixed;
  if (first) copy_state(&state, first);
  return state;
}
