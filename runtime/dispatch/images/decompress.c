// Decodes one texel of a compressed block.
#include "decompress.h"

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
