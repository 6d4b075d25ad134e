#include "reference.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// ---- Formats

/// A name lists the channels from the first byte on, or within a pack from the highest bit down.
channel channel_of(const weir_format *format, int index) {
  if (format->decompress) return (channel){format->offsets[index], format->bits[index]};
  const char *pack = strstr(format->name, "PACK");
  int pack_bits = pack ? (int)strtol(pack + 4, NULL, 10) : 0, position = 0;
  for (char *name = (char *)format->name; isalpha(name[0]) && isdigit(name[1]);) {
    int letter = *name == 'D' || *name == 'S' ? 'R' : *name,
        bits = (int)strtol(name + 1, &name, 10);
    int from_top = pack ? position % pack_bits : 0;
    if (letter == "RGBA"[index])
      return (channel){pack ? position - from_top + pack_bits - from_top - bits : position, bits};
    position += bits;
    name += *name == '_';
  }
  return (channel){0, 0};
}

static double bits_at(const uint8_t *bytes, int offset, int count) {
  double number = 0;
  for (int i = offset + count - 1; i >= offset; i--)
    number = 2 * number + (bytes[i / 8] >> i % 8 & 1);
  return number;
}

static double decode_float(const uint8_t *bytes, channel c) {
  int has_sign = c.bits >= 16, exponent_bits = c.bits == 32 ? 8 : 5;
  int fraction_bits = c.bits - has_sign - exponent_bits, bias = (1 << (exponent_bits - 1)) - 1;
  double fraction = ldexp(bits_at(bytes, c.offset, fraction_bits), -fraction_bits);
  int exponent = (int)bits_at(bytes, c.offset + fraction_bits, exponent_bits);
  double sign = has_sign && bits_at(bytes, c.offset + c.bits - 1, 1) == 1 ? -1 : 1;
  if (exponent == 2 * bias + 1) return fraction == 0 ? sign * INFINITY : NAN;
  return sign * (exponent ? ldexp(1 + fraction, exponent - bias) : ldexp(fraction, 1 - bias));
}

static double decode_channel(const char *name, const uint8_t *bytes, channel c, int index) {
  double x = bits_at(bytes, c.offset, c.bits), range = ldexp(1, c.bits);
  double signed_x = x >= range / 2 ? x - range : x;
  if (strstr(name, "_UINT")) return x;
  if (strstr(name, "_SINT")) return signed_x;
  if (strstr(name, "_SNORM")) return fmax(signed_x / (range / 2 - 1), -1);
  if (strstr(name, "FLOAT")) return decode_float(bytes, c);
  x /= range - 1;
  if (!strstr(name, "_SRGB") || index == 3) return x;
  return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

/// With no block, all the bits are zero.
color decode_block(const weir_format *format, const uint8_t *block, int texel) {
  color value = {{0, 0, 0, 1}};
  uint64_t halves[2] = {0};
  if (block) memcpy(halves, block, format->block_size);
  // The decoders of blocks have a test of their own.
  if (block && format->block_extent > 1)
    halves[0] = format->decompress(halves[0], halves[1], (uint32_t)texel);
  const uint8_t *bytes = (const uint8_t *)halves;
  for (int i = 0; i < 4; i++) {
    channel c = channel_of(format, i);
    if (!c.bits) continue;
    value.at[i] = format->name[0] == 'E'
                      ? ldexp(bits_at(bytes, 9 * i, 9), (int)bits_at(bytes, 27, 5) - 15 - 9)
                      : decode_channel(format->name, bytes, c, i);
  }
  return value;
}

// ---- Texels

bool is_cube(const weir_image *image) {
  return image->type == WEIR_IMAGE_CUBE || image->type == WEIR_IMAGE_CUBE_ARRAY;
}

bool is_arrayed(const weir_image *image) {
  return image->type >= WEIR_IMAGE_1D_ARRAY && image->type <= WEIR_IMAGE_CUBE_ARRAY;
}

int dimensions_of(const weir_image *image) {
  static const int dimensions[] = {1, 2, 3, 2, 1, 2, 2, 1};
  return dimensions[image->type];
}

int extent_of(const weir_image *image, int axis, int level) {
  return (int)fmax(image->extent[axis] >> level, 1);
}

uint8_t *block_at(const weir_image *image, int level, const int at[3]) {
  if (level < 0 || level >= (int)image->level_count) return NULL;
  for (int axis = 0; axis < 3; axis++) {
    int slices = axis == 2 ? (int)(image->layers * image->samples) : 1;
    if (at[axis] < 0 || at[axis] >= extent_of(image, axis, level) * slices) return NULL;
  }
  weir_image_level l = image->levels[level];
  int extent = image->format.block_extent;
  size_t block = l.offset + at[2] * l.slice_pitch + at[1] / extent * l.row_pitch + at[0] / extent;
  return (uint8_t *)image->data + block * image->format.block_size;
}

color read_texel(const weir_image *image, int level, const int at[3]) {
  return decode_block(&image->format, block_at(image, level, at), at[0] % 4 + at[1] % 4 * 4);
}

color swizzled(const weir_image *image, color texel) {
  color result = texel;
  for (int i = 0; i < 4; i++) {
    int swizzle = image->swizzle[i];
    if (swizzle >= WEIR_SWIZZLE_R) result.at[i] = texel.at[swizzle - WEIR_SWIZZLE_R];
    else if (swizzle != WEIR_SWIZZLE_IDENTITY) result.at[i] = swizzle == WEIR_SWIZZLE_ONE;
  }
  return result;
}

// ---- Cubes

/// For each face, sc, tc and |rc| as signed axes, counted from 1.
static const int face_axes[6][3] = {{-3, -2, 1}, {3, -2, -1}, {1, 3, 2},
                                    {1, -3, -2}, {1, -2, 3},  {-1, -2, -3}};

static double along(const double r[3], int axis) { return axis < 0 ? -r[-axis - 1] : r[axis - 1]; }

static int face_of(const double r[3]) {
  int axis = fabs(r[2]) >= fabs(r[1]) && fabs(r[2]) >= fabs(r[0]) ? 2 : fabs(r[1]) >= fabs(r[0]);
  return 2 * axis + (r[axis] < 0);
}

static double face_coordinate(const double r[3], int face, int axis) {
  return along(r, face_axes[face][axis]) / along(r, face_axes[face][2]) / 2 + 0.5;
}

/// Finds the neighbouring face's texel by looking just past the edge.
static void cross_edge(int size, int at[3]) {
  double r[3];
  for (int i = 0; i < 3; i++) {
    double place = i == 2 ? 1 : fmax(-1.0001, fmin(2 * (at[i] + 0.5) / size - 1, 1.0001));
    int axis = face_axes[at[2]][i];
    r[abs(axis) - 1] = axis < 0 ? -place : place;
  }
  at[2] = face_of(r);
  for (int i = 0; i < 2; i++) at[i] = (int)floor(face_coordinate(r, at[2], i) * size);
}

double lod_of_gradients(const weir_image *image, const double coordinate[3],
                        double gradients[2][3]) {
  const int *axes = face_axes[face_of(coordinate)];
  double rho[2] = {0, 0}, major = along(coordinate, axes[2]);
  for (int i = 0; i < 2; i++) {
    for (int axis = 0; axis < dimensions_of(image); axis++) {
      double change = gradients[i][axis];
      if (is_cube(image))
        change = (major * along(gradients[i], axes[axis]) -
                  along(coordinate, axes[axis]) * along(gradients[i], axes[2])) /
                 (2 * major * major);
      rho[i] = hypot(rho[i], change * image->extent[axis]);
    }
  }
  return log2(fmax(rho[0], rho[1]));
}

// ---- Sampling

static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }
static int modulo(int x, int n) { return (x % n + n) % n; }
static int mirror(int n) { return n >= 0 ? n : -(1 + n); }

static int wrap(int mode, int i, int size) {
  switch (mode) {
  case WEIR_ADDRESS_REPEAT: return modulo(i, size);
  case WEIR_ADDRESS_MIRRORED_REPEAT: return size - 1 - mirror(modulo(i, 2 * size) - size);
  case WEIR_ADDRESS_CLAMP_TO_EDGE: return clamp(i, 0, size - 1);
  case WEIR_ADDRESS_CLAMP_TO_BORDER: return clamp(i, -1, size);
  default: return clamp(mirror(i), 0, size - 1);
  }
}

static color border_color(const weir_image *image) {
  const weir_color *border = &image->sampler.border;
  color value = {{0, 0, 0, 1}};
  for (int i = 0; i < 4; i++) {
    if (!channel_of(&image->format, i).bits) continue;
    value.at[i] = border->f32[i];
    if (strstr(image->format.name, "_UINT")) value.at[i] = border->u32[i];
    if (strstr(image->format.name, "_SINT")) value.at[i] = border->i32[i];
  }
  return value;
}

static bool passes(int operation, double reference, double depth) {
  const bool outcomes[] = {
      false, reference<depth, reference == depth, reference <= depth, reference> depth,
      reference != depth, reference >= depth, true};
  return outcomes[operation];
}

static bool texel_at(const weir_image *image, const sample_request *request, int level,
                     const int ijk[3], color *texel) {
  int at[3] = {0}, faces = is_cube(image) ? 6 : 1, size = extent_of(image, 0, level);
  for (int axis = 0; axis < dimensions_of(image); axis++)
    at[axis] = is_cube(image)
                   ? ijk[axis]
                   : wrap(image->sampler.address[axis], ijk[axis], extent_of(image, axis, level));
  if (is_cube(image)) {
    if ((at[0] < 0 || at[0] >= size) && (at[1] < 0 || at[1] >= size)) return false;
    at[2] = face_of(request->coordinate);
    cross_edge(size, at);
  }
  if (is_arrayed(image))
    at[2] += faces * clamp((int)rint(request->layer), 0, (int)image->layers / faces - 1);
  *texel = block_at(image, level, at) ? read_texel(image, level, at) : border_color(image);
  double reference = request->reference;
  if (strstr(image->format.name, "_UNORM")) reference = fmax(0, fmin(reference, 1));
  if (request->compares) texel->at[0] = passes(image->sampler.compare, reference, texel->at[0]);
  return true;
}

static double unnormalized(const weir_image *image, const sample_request *request, int axis,
                           int level) {
  const double *r = request->coordinate;
  double s = is_cube(image) ? face_coordinate(r, face_of(r), axis) : r[axis];
  return s * (image->sampler.unnormalized ? 1 : extent_of(image, axis, level)) +
         request->offset[axis];
}

static void add_scaled(color *sum, double weight, color texel) {
  for (int i = 0; i < 4; i++) sum->at[i] += weight * texel.at[i];
}

static color filter(const weir_image *image, const sample_request *request, int level,
                    bool is_linear) {
  int dimensions = dimensions_of(image);
  color sum = {{0}}, total = {{0}}, texel;
  double corner_weight = 0;
  for (int tap = 0; tap < (is_linear ? 1 << dimensions : 1); tap++) {
    int ijk[3] = {0};
    double weight = 1;
    for (int axis = 0; axis < dimensions; axis++) {
      double u = unnormalized(image, request, axis, level) - (is_linear ? 0.5 : 0);
      ijk[axis] = (int)floor(u) + (tap >> axis & 1);
      if (is_linear) weight *= tap >> axis & 1 ? u - floor(u) : 1 - (u - floor(u));
      else if (is_cube(image)) ijk[axis] = clamp(ijk[axis], 0, extent_of(image, 0, level) - 1);
    }
    if (texel_at(image, request, level, ijk, &texel)) {
      add_scaled(&sum, weight, texel);
      add_scaled(&total, 1, texel);
    } else {
      corner_weight = weight;
    }
  }
  if (corner_weight > 0) add_scaled(&sum, corner_weight / 3, total);
  return sum;
}

color sample(const weir_image *image, sample_request request) {
  const weir_sampler *sampler = &image->sampler;
  double lambda = fmax(sampler->min_lod, fmin(request.lod + sampler->lod_bias, sampler->max_lod));
  bool is_linear = lambda <= 0 ? sampler->mag_filter : sampler->min_filter;
  double level = fmax(0, fmin(lambda, image->level_count - 1));
  if (sampler->mip_filter == WEIR_FILTER_NEAREST) level = ceil(level + 0.5) - 1;
  double delta = level - floor(level);
  color sum = {{0}};
  add_scaled(&sum, 1 - delta, filter(image, &request, (int)level, is_linear));
  if (delta > 0) add_scaled(&sum, delta, filter(image, &request, (int)level + 1, is_linear));
  return swizzled(image, sum);
}

bool gather_one(const weir_image *image, sample_request request, color *texel) {
  int ijk[3] = {0};
  for (int axis = 0; axis < 2; axis++)
    ijk[axis] = (int)floor(unnormalized(image, &request, axis, 0) - 0.5);
  if (!texel_at(image, &request, 0, ijk, texel)) return false;
  *texel = swizzled(image, *texel);
  return true;
}
