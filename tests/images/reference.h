// Vulkan's image operations, one texel at a time and in doubles, as its specification words them.
// It shares nothing with the compiler: even a format's layout is read from its name.
#ifndef WEIR_TESTS_IMAGE_REFERENCE_H
#define WEIR_TESTS_IMAGE_REFERENCE_H

#include <stdbool.h>
#include <weir/image.h>

typedef struct color {
  double at[4];
} color;

typedef struct channel {
  int offset, bits;
} channel;

typedef struct sample_request {
  double coordinate[3], layer, lod;
  int offset[3];
  bool compares;
  double reference;
} sample_request;

channel channel_of(const weir_format *format, int index);
int dimensions_of(const weir_image *image);
bool is_cube(const weir_image *image);
bool is_arrayed(const weir_image *image);
int extent_of(const weir_image *image, int axis, int level);

color decode_block(const weir_format *format, const uint8_t *block, int texel);
/// `at` is x, y and the slice. NULL if that is out of range.
uint8_t *block_at(const weir_image *image, int level, const int at[3]);
color read_texel(const weir_image *image, int level, const int at[3]);
color swizzled(const weir_image *image, color texel);

double lod_of_gradients(const weir_image *image, const double coordinate[3],
                        double gradients[2][3]);
color sample(const weir_image *image, sample_request request);
/// Of the texel at (i0, j0) plus the offset. False at the corner of a cube, which has none.
bool gather_one(const weir_image *image, sample_request request, color *texel);

#endif
