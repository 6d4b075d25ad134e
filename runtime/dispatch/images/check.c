// Checks that the images and samplers of a dispatch are what the kernel was compiled for. Kernels
// stay within an image's memory either way; this tells the caller why results would be wrong.
#include "records.h"
#include "request.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct place {
  const request *call;
  const weir_resource *resource;
  uint64_t index;
} place;

__attribute__((format(printf, 2, 3))) static weir_dispatch_status refuse(place at,
                                                                         const char *format, ...) {
  char fault[160], element[24] = "";
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(fault, sizeof fault, format, arguments);
  va_end(arguments);
  if (at.resource->flags & WEIR_RESOURCE_ARRAY)
    (void)snprintf(element, sizeof element, "[%" PRIu64 "]", at.index);
  const char *name = at.resource->name ? at.resource->name : "";
  return weir_request_fail(at.call, WEIR_DISPATCH_INVALID_LAUNCH,
                           "binding %" PRIu32 ":%" PRIu32 "%s%s%.32s%s %s", at.resource->set,
                           at.resource->binding, element, *name ? " ('" : "", name,
                           *name ? "')" : "", fault);
}

static const char *type_name(uint32_t type) {
  static const char *const names[] = {"a 1D image", "a 2D image", "a 3D image",   "a cube",
                                      "a 1D array", "a 2D array", "a cube array", "a texel buffer"};
  return type <= WEIR_IMAGE_BUFFER ? names[type] : "of no known type";
}

/// Cubes that are not sampled are just their faces.
static bool has_fitting_type(const weir_resource *resource, const weir_image *image) {
  enum { LAYERED = 1 << WEIR_IMAGE_CUBE | 1 << WEIR_IMAGE_2D_ARRAY | 1 << WEIR_IMAGE_CUBE_ARRAY };
  unsigned types = resource->image_types;
  if (resource->kind == WEIR_RESOURCE_STORAGE_IMAGE && types & LAYERED) types |= LAYERED;
  return !types || (image->type <= WEIR_IMAGE_BUFFER && types >> image->type & 1);
}

static weir_dispatch_status check_layout(place at, const weir_image *image) {
  const uint32_t *extent = image->extent;
  bool is_cube = image->type == WEIR_IMAGE_CUBE || image->type == WEIR_IMAGE_CUBE_ARRAY;
  if (!image->level_count || image->level_count > WEIR_MAX_IMAGE_LEVELS)
    return refuse(at, "has %" PRIu32 " levels, and an image has 1 to %d", image->level_count,
                  WEIR_MAX_IMAGE_LEVELS);
  if (is_cube && (extent[0] != extent[1] || image->layers % 6))
    return refuse(
        at, "takes cubes of 6 square faces, and was given %" PRIu32 " of %" PRIu32 " x %" PRIu32,
        image->layers, extent[0], extent[1]);
  if (!extent[0]) return WEIR_DISPATCH_OK;
  for (uint32_t i = 0; i < image->level_count; i++) {
    const weir_image_level *level = &image->levels[i];
    double slices = (double)weir_blocks_along(image, 2, i) * image->layers * image->samples;
    double blocks = level->offset + (slices - 1) * level->slice_pitch +
                    (double)(weir_blocks_along(image, 1, i) - 1) * level->row_pitch +
                    (double)weir_blocks_along(image, 0, i);
    if (blocks > 0x1p31) return refuse(at, "is past the limit of 2^31 blocks in an image");
    if (blocks * image->format.block_size > (double)(image->data ? image->size : 0))
      return refuse(at, "needs %.0f bytes for its level %" PRIu32 ", and has %" PRIu64,
                    blocks * image->format.block_size, i, image->data ? image->size : 0);
  }
  return WEIR_DISPATCH_OK;
}

static weir_dispatch_status check_image(place at, const weir_image *image) {
  const weir_resource *resource = at.resource;
  const weir_format *format = &image->format;
  if (!has_fitting_type(resource, image))
    return refuse(at, "takes %s, and what was given is %s",
                  type_name((uint32_t)__builtin_ctz(resource->image_types)),
                  type_name(image->type));
  if (!resource->is_multisampled && image->samples > 1)
    return refuse(at, "takes one sample for each texel, and was given %" PRIu32, image->samples);
  if (resource->numeric_formats && !(resource->numeric_formats >> (format->numeric & 7) & 1))
    return refuse(at, "takes %s, and was given %s",
                  format->numeric < WEIR_NUMERIC_UINT ? "integers" : "floats", format->name);
  if (resource->kind == WEIR_RESOURCE_STORAGE_IMAGE &&
      (format->decompress || format->numeric == WEIR_NUMERIC_SRGB))
    return refuse(at, "takes a storage image, and %s can only be sampled", format->name);
  return check_layout(at, image);
}

static weir_dispatch_status check_record(place at, weir_memory record) {
  const weir_resource *resource = at.resource;
  bool is_sampler = resource->kind == WEIR_RESOURCE_SAMPLER;
  size_t size = is_sampler ? sizeof(weir_sampler) : sizeof(weir_image);
  if (record.size && record.size < size)
    return refuse(at, "takes a %s of %zu bytes, and was given %" PRIu64,
                  is_sampler ? "weir_sampler" : "weir_image", size, record.size);
  if (weir_is_null_record(resource, record)) return WEIR_DISPATCH_OK;
  const weir_image *image = record.data;
  if (!is_sampler && !weir_format_find(image->format.number))
    return refuse(at, "has the unknown format %" PRIu32, image->format.number);
  uint32_t differences = resource->state ? weir_state_differences(resource->state, image) : 0;
  if (differences & WEIR_FIXED_FORMAT)
    return refuse(at, "takes the format %s, and was given %s",
                  weir_format_find(resource->state->format)->name, image->format.name);
  if (differences)
    return refuse(at, "was compiled for %s",
                  differences & WEIR_FIXED_SAMPLER   ? "another sampler"
                  : differences & WEIR_FIXED_SWIZZLE ? "another swizzle"
                                                     : "one level, and was given more");
  return is_sampler ? WEIR_DISPATCH_OK : check_image(at, image);
}

weir_dispatch_status weir_check_records(const request *call, const weir_resource *resource,
                                        weir_memory slot) {
  if (resource->kind < WEIR_RESOURCE_SAMPLER || !(resource->flags & WEIR_RESOURCE_USED))
    return WEIR_DISPATCH_OK;
  bool is_array = resource->flags & WEIR_RESOURCE_ARRAY;
  const weir_memory *records = is_array ? slot.data : &slot;
  weir_dispatch_status status = WEIR_DISPATCH_OK;
  for (uint64_t i = 0; !status && i < (is_array ? slot.size / sizeof slot : 1); i++)
    status = check_record((place){call, resource, i}, records[i]);
  return status;
}
