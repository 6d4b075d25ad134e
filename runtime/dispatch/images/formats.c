// The table of formats, and packing a colour into one.
#include "decompress.h"
#include <math.h>
#include <string.h>
#include <weir/image.h>

enum {
  SAMPLED = WEIR_FORMAT_FILTER,
  COLOR = WEIR_FORMAT_FILTER | WEIR_FORMAT_STORAGE,
  INTEGER = WEIR_FORMAT_STORAGE,
  ATOMIC = WEIR_FORMAT_ATOMIC,
  DEPTH = WEIR_FORMAT_FILTER | WEIR_FORMAT_DEPTH,
};

// clang-format off
// Where the channels lie: their offsets, then their widths.
#define R(n)    {0}, {n}
#define RG(n)   {0, n}, {n, n}
#define RGB(n)  {0, n, 2 * (n)}, {n, n, n}
#define BGR(n)  {2 * (n), n, 0}, {n, n, n}
#define RGBA(n) {0, n, 2 * (n), 3 * (n)}, {n, n, n, n}
#define BGRA(n) {2 * (n), n, 0, 3 * (n)}, {n, n, n, n}

#define PLAIN(number, name, size, numeric, flags, ...) \
  {#name, NULL, number, size, 1, WEIR_NUMERIC_##numeric, flags, __VA_ARGS__}
#define BLOCK(number, name, size, numeric, decoder, ...) \
  {#name "_BLOCK", weir_decompress_##decoder, number, size, 4, WEIR_NUMERIC_##numeric, SAMPLED, __VA_ARGS__}
/// Vulkan numbers these four alike for every layout. The two scaled ones between are for vertices.
#define FAMILY(first, stem, suffix, size, ...) \
  PLAIN(first,       stem##_UNORM##suffix, size, UNORM, COLOR,   __VA_ARGS__), \
  PLAIN((first) + 1, stem##_SNORM##suffix, size, SNORM, COLOR,   __VA_ARGS__), \
  PLAIN((first) + 4, stem##_UINT##suffix,  size, UINT,  INTEGER, __VA_ARGS__), \
  PLAIN((first) + 5, stem##_SINT##suffix,  size, SINT,  INTEGER, __VA_ARGS__)
#define BYTES(first, stem, suffix, size, ...) FAMILY(first, stem, suffix, size, __VA_ARGS__), \
  PLAIN((first) + 6, stem##_SRGB##suffix, size, SRGB, SAMPLED, __VA_ARGS__)
#define HALVES(first, stem, size, ...) FAMILY(first, stem, , size, __VA_ARGS__), \
  PLAIN((first) + 6, stem##_SFLOAT, size, FLOAT, COLOR, __VA_ARGS__)
#define WORDS(first, stem, size, flags, ...) \
  PLAIN(first,       stem##_UINT,   size, UINT,  INTEGER | (flags), __VA_ARGS__), \
  PLAIN((first) + 1, stem##_SINT,   size, SINT,  INTEGER | (flags), __VA_ARGS__), \
  PLAIN((first) + 2, stem##_SFLOAT, size, FLOAT, COLOR | (flags),   __VA_ARGS__)

static const weir_format formats[] = {
  PLAIN(1, R4G4_UNORM_PACK8,      1, UNORM, COLOR, {4, 0}, {4, 4}),
  PLAIN(2, R4G4B4A4_UNORM_PACK16, 2, UNORM, COLOR, {12, 8, 4, 0}, {4, 4, 4, 4}),
  PLAIN(3, B4G4R4A4_UNORM_PACK16, 2, UNORM, COLOR, {4, 8, 12, 0}, {4, 4, 4, 4}),
  PLAIN(4, R5G6B5_UNORM_PACK16,   2, UNORM, COLOR, {11, 5, 0}, {5, 6, 5}),
  PLAIN(5, B5G6R5_UNORM_PACK16,   2, UNORM, COLOR, {0, 5, 11}, {5, 6, 5}),
  PLAIN(6, R5G5B5A1_UNORM_PACK16, 2, UNORM, COLOR, {11, 6, 1, 0}, {5, 5, 5, 1}),
  PLAIN(7, B5G5R5A1_UNORM_PACK16, 2, UNORM, COLOR, {1, 6, 11, 0}, {5, 5, 5, 1}),
  PLAIN(8, A1R5G5B5_UNORM_PACK16, 2, UNORM, COLOR, {10, 5, 0, 15}, {5, 5, 5, 1}),
  BYTES(9,  R8,       , 1, R(8)),
  BYTES(16, R8G8,     , 2, RG(8)),
  BYTES(23, R8G8B8,   , 3, RGB(8)),
  BYTES(30, B8G8R8,   , 3, BGR(8)),
  BYTES(37, R8G8B8A8, , 4, RGBA(8)),
  BYTES(44, B8G8R8A8, , 4, BGRA(8)),
  BYTES(51, A8B8G8R8, _PACK32, 4, RGBA(8)),
  FAMILY(58, A2R10G10B10, _PACK32, 4, {20, 10, 0, 30}, {10, 10, 10, 2}),
  FAMILY(64, A2B10G10R10, _PACK32, 4, {0, 10, 20, 30}, {10, 10, 10, 2}),
  HALVES(70, R16,          2, R(16)),
  HALVES(77, R16G16,       4, RG(16)),
  HALVES(84, R16G16B16,    6, RGB(16)),
  HALVES(91, R16G16B16A16, 8, RGBA(16)),
  WORDS(98,  R32,          4,  ATOMIC, R(32)),
  WORDS(101, R32G32,       8,  0, RG(32)),
  WORDS(104, R32G32B32,    12, 0, RGB(32)),
  WORDS(107, R32G32B32A32, 16, 0, RGBA(32)),
  PLAIN(110, R64_UINT, 8, UINT, INTEGER | ATOMIC, R(64)),
  PLAIN(111, R64_SINT, 8, SINT, INTEGER | ATOMIC, R(64)),
  PLAIN(122, B10G11R11_UFLOAT_PACK32, 4, FLOAT, COLOR, {0, 11, 22}, {11, 11, 10}),
  {"E5B9G9R9_UFLOAT_PACK32", weir_decompress_shared_exponent, 123, 4, 1, WEIR_NUMERIC_FLOAT, SAMPLED, RGB(16)},
  PLAIN(124, D16_UNORM,           2, UNORM, DEPTH, R(16)),
  PLAIN(125, X8_D24_UNORM_PACK32, 4, UNORM, DEPTH, R(24)),
  PLAIN(126, D32_SFLOAT,          4, FLOAT, DEPTH, R(32)),
  PLAIN(127, S8_UINT,             1, UINT,  WEIR_FORMAT_STENCIL, R(8)),
  BLOCK(131, BC1_RGB_UNORM,  8,  UNORM, bc1,         RGB(8)),
  BLOCK(132, BC1_RGB_SRGB,   8,  SRGB,  bc1,         RGB(8)),
  BLOCK(133, BC1_RGBA_UNORM, 8,  UNORM, bc1,         RGBA(8)),
  BLOCK(134, BC1_RGBA_SRGB,  8,  SRGB,  bc1,         RGBA(8)),
  BLOCK(135, BC2_UNORM,      16, UNORM, bc2,         RGBA(8)),
  BLOCK(136, BC2_SRGB,       16, SRGB,  bc2,         RGBA(8)),
  BLOCK(137, BC3_UNORM,      16, UNORM, bc3,         RGBA(8)),
  BLOCK(138, BC3_SRGB,       16, SRGB,  bc3,         RGBA(8)),
  BLOCK(139, BC4_UNORM,      8,  UNORM, bc5,         R(16)),
  BLOCK(140, BC4_SNORM,      8,  SNORM, signed_bc5,  R(16)),
  BLOCK(141, BC5_UNORM,      16, UNORM, bc5,         RG(16)),
  BLOCK(142, BC5_SNORM,      16, SNORM, signed_bc5,  RG(16)),
  BLOCK(143, BC6H_UFLOAT,    16, FLOAT, bc6h,        RGB(16)),
  BLOCK(144, BC6H_SFLOAT,    16, FLOAT, signed_bc6h, RGB(16)),
  BLOCK(145, BC7_UNORM,      16, UNORM, bc7,         RGBA(8)),
  BLOCK(146, BC7_SRGB,       16, SRGB,  bc7,         RGBA(8)),
  PLAIN(1000156007, R10X6_UNORM_PACK16,                 2, UNORM, COLOR, {6}, {10}),
  PLAIN(1000156008, R10X6G10X6_UNORM_2PACK16,           4, UNORM, COLOR, {6, 22}, {10, 10}),
  PLAIN(1000156009, R10X6G10X6B10X6A10X6_UNORM_4PACK16, 8, UNORM, COLOR, {6, 22, 38, 54}, {10, 10, 10, 10}),
  PLAIN(1000156017, R12X4_UNORM_PACK16,                 2, UNORM, COLOR, {4}, {12}),
  PLAIN(1000156018, R12X4G12X4_UNORM_2PACK16,           4, UNORM, COLOR, {4, 20}, {12, 12}),
  PLAIN(1000156019, R12X4G12X4B12X4A12X4_UNORM_4PACK16, 8, UNORM, COLOR, {4, 20, 36, 52}, {12, 12, 12, 12}),
  PLAIN(1000340000, A4R4G4B4_UNORM_PACK16, 2, UNORM, COLOR, {8, 4, 0, 12}, {4, 4, 4, 4}),
  PLAIN(1000340001, A4B4G4R4_UNORM_PACK16, 2, UNORM, COLOR, RGBA(4)),
  PLAIN(1000470000, A1B5G5R5_UNORM_PACK16, 2, UNORM, COLOR, {0, 5, 10, 15}, {5, 5, 5, 1}),
  PLAIN(1000470001, A8_UNORM,              1, UNORM, COLOR, {0}, {0, 0, 0, 8}),
};
// clang-format on

const weir_format *weir_format_at(size_t index) {
  return index < sizeof formats / sizeof *formats ? &formats[index] : NULL;
}

const weir_format *weir_format_find(uint32_t number) {
  const weir_format *format = NULL;
  for (size_t i = 0; (format = weir_format_at(i)) && format->number != number;) i++;
  return format;
}

/// A NaN gives 0.
static double clamp(double x, double low, double high) {
  return isnan(x) ? 0 : fmin(fmax(x, low), high);
}

/// A float with five bits of exponent, rounded to nearest. Only that of 16 bits has a sign.
static uint32_t small_float(float x, unsigned bits) {
  int fraction = bits == 16 ? 10 : (int)bits - 5;
  uint32_t infinity = 31U << fraction, sign = bits == 16 && signbit(x) ? 0x8000 : 0;
  if (isnan(x)) return infinity | 1U << (fraction - 1);
  if (bits != 16 && x < 0) return 0;
  if (isinf(x)) return sign | infinity;
  int exponent = fabsf(x) < 0x1p-14F ? -14 : ilogbf(x);
  uint32_t magnitude = ((uint32_t)(exponent + 14) << fraction) +
                       (uint32_t)rintf(ldexpf(fabsf(x), fraction - exponent));
  uint32_t most = bits == 16 ? infinity : infinity - 1;
  return sign | (magnitude < most ? magnitude : most);
}

static uint32_t shared_exponent(const float color[3]) {
  double channels[3], most = 0;
  for (int i = 0; i < 3; i++) most = fmax(most, channels[i] = clamp(color[i], 0, 65408));
  int exponent = most > 0x1p-16 ? ilogb(most) + 16 : 0;
  exponent += floor(ldexp(most, 24 - exponent) + 0.5) == 512;
  uint32_t packed = (uint32_t)exponent << 27;
  for (int i = 0; i < 3; i++)
    packed |= (uint32_t)floor(ldexp(channels[i], 24 - exponent) + 0.5) << 9 * i;
  return packed;
}

static uint32_t encode(const weir_format *format, const weir_color *color, int channel) {
  unsigned bits = format->bits[channel];
  double x = color->f32[channel], most = ldexp(1, (int)bits) - 1;
  if (format->numeric == WEIR_NUMERIC_SRGB && channel < 3)
    x = x > 0.0031308 ? 1.055 * pow(x, 1 / 2.4) - 0.055 : 12.92 * x;
  switch (format->numeric) {
  case WEIR_NUMERIC_UNORM:
  case WEIR_NUMERIC_SRGB: return (uint32_t)rint(clamp(x, 0, 1) * most);
  case WEIR_NUMERIC_SNORM: return (uint32_t)(int32_t)rint(clamp(x, -1, 1) * floor(most / 2));
  case WEIR_NUMERIC_FLOAT:
    return bits == 32 ? color->u32[channel] : small_float(color->f32[channel], bits);
  default: return color->u32[channel];
  }
}

void weir_format_pack(const weir_format *format, const weir_color *color, void *block) {
  uint32_t words[4] = {0};
  if (format->decompress) words[0] = shared_exponent(color->f32);
  else if (format->bits[0] == 64) memcpy(words, color, sizeof words);
  else
    for (int i = 0; i < 4; i++)
      if (format->bits[i])
        words[format->offsets[i] / 32] |=
            (encode(format, color, i) & UINT32_MAX >> (32 - format->bits[i]))
            << format->offsets[i] % 32;
  memcpy(block, words, format->block_size);
}
