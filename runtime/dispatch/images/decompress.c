// Decodes one texel of BC1 to BC5, or of a shared exponent, by the Khronos Data Format
// Specification.
#include "decompress.h"
#include <stdbool.h>

/// Nine bits times 2^(exponent - 24) are always a half.
uint64_t weir_decompress_shared_exponent(uint64_t low, uint64_t high, uint32_t texel) {
  (void)high, (void)texel;
  uint64_t halves = 0;
  for (int i = 0; i < 3; i++) {
    uint64_t significand = low >> 9 * i & 511, exponent = significand ? low >> 27 & 31 : 0;
    for (; exponent && significand < 1024; exponent--) significand *= 2;
    halves |= ((exponent << 10) + significand) << 16 * i;
  }
  return halves;
}

/// Two endpoints of 5:6:5 bits and two colours between them; or else one, and transparent black.
static uint64_t color_block(uint64_t block, uint32_t texel, bool may_have_three) {
  static const unsigned shifts[] = {11, 5, 0}, most[] = {31, 63, 31};
  unsigned first = block & 0xffff, second = block >> 16 & 0xffff;
  unsigned code = block >> (32 + 2 * texel) & 3, steps = may_have_three && first <= second ? 2 : 3;
  if (code > steps) return 0;
  unsigned step = code < 2 ? code * steps : code - 1;
  uint64_t bytes = 0xff000000;
  for (int i = 0; i < 3; i++) {
    unsigned sum =
        (first >> shifts[i] & most[i]) * (steps - step) + (second >> shifts[i] & most[i]) * step;
    bytes |= (sum * 255 + most[i] * steps / 2) / (most[i] * steps) << 8 * i;
  }
  return bytes;
}

/// Two endpoints of a byte and six values between them; or else four, and the two extremes. In the
/// result, `one` stands for 1.
static uint64_t channel_block(uint64_t block, uint32_t texel, bool is_signed, int one) {
  int most = is_signed ? 127 : 255, ends[2];
  for (int i = 0; i < 2; i++)
    ends[i] = (int)((block >> 8 * i & 255) ^ (255U - most)) - (255 - most);
  int code = (int)(block >> (16 + 3 * texel) & 7), steps = ends[0] > ends[1] ? 7 : 5;
  if (code > steps) return (uint16_t)(code == 7 ? one : is_signed ? -one : 0);
  for (int i = 0; i < 2; i++) ends[i] += ends[i] < -most;
  int step = code < 2 ? code * steps : code - 1, sum = ends[0] * (steps - step) + ends[1] * step;
  return (uint16_t)((sum * one + (sum < 0 ? -1 : 1) * (most * steps / 2)) / (most * steps));
}

uint64_t weir_decompress_bc1(uint64_t low, uint64_t high, uint32_t texel) {
  (void)high;
  return color_block(low, texel, true);
}

uint64_t weir_decompress_bc2(uint64_t low, uint64_t high, uint32_t texel) {
  return (color_block(high, texel, false) & 0xffffff) | (low >> 4 * texel & 15) * 17 << 24;
}

uint64_t weir_decompress_bc3(uint64_t low, uint64_t high, uint32_t texel) {
  return (color_block(high, texel, false) & 0xffffff) | channel_block(low, texel, false, 255) << 24;
}

uint64_t weir_decompress_bc5(uint64_t low, uint64_t high, uint32_t texel) {
  return channel_block(low, texel, false, 65535) | channel_block(high, texel, false, 65535) << 16;
}

uint64_t weir_decompress_signed_bc5(uint64_t low, uint64_t high, uint32_t texel) {
  return channel_block(low, texel, true, 32767) | channel_block(high, texel, true, 32767) << 16;
}
