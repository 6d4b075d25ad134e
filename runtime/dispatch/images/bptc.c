// Decodes one texel of a BC6H or BC7 block, by the Khronos Data Format Specification.
//
// A block has one to three subsets of texels, each with two endpoints. A texel has an index, which
// weighs the endpoints of its subset. One texel of each subset, its anchor, has a bit less.
#include "decompress.h"
#include <stdbool.h>

typedef struct bit_reader {
  unsigned __int128 bits;
  unsigned position;
} bit_reader;

static unsigned peek(const bit_reader *block, unsigned skipped, unsigned count) {
  return count ? (unsigned)(block->bits >> (block->position + skipped)) & ((1U << count) - 1) : 0;
}

static unsigned take(bit_reader *block, unsigned count) {
  unsigned bits = peek(block, 0, count);
  block->position += count;
  return bits;
}

// ---- Partitions

/// The subset of each texel, in one bit or two.
static const uint16_t two_subsets[64] = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
static const uint32_t three_subsets[64] = {
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};
/// The anchor of the second of two subsets, and of the second and third of three, as hex digits.
static const char anchors[3][65] = {
    "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f",
    "33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33",
    "f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8"};

typedef struct partition {
  unsigned subsets, number;
} partition;

static unsigned hex_digit(char digit) { return (unsigned)(digit - (digit > '9' ? 'a' - 10 : '0')); }

static unsigned subset_of(partition p, unsigned texel) {
  if (p.subsets == 1) return 0;
  return p.subsets == 2 ? two_subsets[p.number] >> texel & 1
                        : three_subsets[p.number] >> 2 * texel & 3;
}

/// Reads all the indices, and gives the texel's as a weight out of 64.
static int take_weight(bit_reader *block, partition p, unsigned bits, unsigned texel) {
  unsigned earlier_anchors = 0, is_anchor = 0, most = (1U << bits) - 1;
  for (unsigned subset = 0; subset < p.subsets; subset++) {
    unsigned anchor = subset ? hex_digit(anchors[p.subsets + subset - 3][p.number]) : 0;
    earlier_anchors += anchor < texel;
    is_anchor |= anchor == texel;
  }
  unsigned index = peek(block, bits * texel - earlier_anchors, bits - is_anchor);
  block->position += 16 * bits - p.subsets;
  return (int)((64 * index + most / 2) / most);
}

static int interpolate(int first, int second, int weight) {
  return ((64 - weight) * first + weight * second + 32) >> 6;
}

// ---- BC7

/// All but the first count bits.
static const struct bc7_mode {
  uint8_t subsets, partition, rotation, selection, color, alpha, own_p, shared_p, index, index2;
} bc7_modes[] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

uint64_t weir_decompress_bc7(uint64_t low, uint64_t high, uint32_t texel) {
  if (!(low & 255)) return 0;
  const struct bc7_mode *mode = &bc7_modes[__builtin_ctzll(low)];
  bit_reader block = {(unsigned __int128)high << 64 | low, (unsigned)__builtin_ctzll(low) + 1};
  partition p = {mode->subsets, take(&block, mode->partition)};
  unsigned rotation = take(&block, mode->rotation), selection = take(&block, mode->selection);
  unsigned subset = subset_of(p, texel), ends[4][2], p_bits[2];
  for (unsigned channel = 0; channel < 4; channel++) {
    unsigned bits = channel < 3 ? mode->color : mode->alpha;
    for (unsigned i = 0; i < 2; i++) ends[channel][i] = peek(&block, (2 * subset + i) * bits, bits);
    block.position += 2 * p.subsets * bits;
  }
  unsigned has_p = mode->own_p | mode->shared_p;
  for (unsigned i = 0; i < 2; i++)
    p_bits[i] = peek(&block, mode->own_p ? 2 * subset + i : subset, has_p);
  block.position += p.subsets * (2U * mode->own_p + mode->shared_p);
  int weights[2] = {take_weight(&block, p, mode->index, texel)};
  weights[1] = mode->index2 ? take_weight(&block, p, mode->index2, texel) : weights[0];

  uint64_t channels = 0;
  for (unsigned channel = 0; channel < 4; channel++) {
    unsigned bits = (channel < 3 ? mode->color : mode->alpha) + has_p;
    int bytes[2] = {255, 255};
    for (unsigned i = 0; bits > has_p && i < 2; i++) {
      unsigned top = (ends[channel][i] << has_p | p_bits[i]) << (8 - bits);
      bytes[i] = (int)(top | top >> bits);
    }
    unsigned place = channel == 3 ? (rotation + 3) % 4 : channel + 1 == rotation ? 3 : channel;
    int weight = weights[(channel == 3) != selection];
    channels |= (uint64_t)interpolate(bytes[0], bytes[1], weight) << 8 * place;
  }
  return channels;
}

// ---- BC6H

/// By mode number. Without deltas, all endpoints are whole. A word of the layout is a channel, an
/// endpoint, and in hex the first and the last of the bits that come next in the block.
static const struct bc6h_mode {
  uint8_t bits, deltas[3];
  const char *layout;
} bc6h_modes[32] = {
    // clang-format off
    [0] = {10, {5, 5, 5},
           "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 "
           "b203 r204 b322 r304 b333 "},
    [1] = {7, {6, 6, 6},
           "g255 g344 g355 r006 b300 b311 b244 g006 b255 b322 g244 b006 b333 b355 "
           "b344 r105 g203 g105 g303 b105 b203 r205 r305 "},
    [2] = {11, {5, 4, 4},
           "r009 g009 b009 r104 r0aa g203 g103 g0aa b300 g303 b103 b0aa b311 b203 "
           "r204 b322 r304 b333 "},
    [6] = {11, {4, 5, 4},
           "r009 g009 b009 r103 r0aa g344 g203 g104 g0aa g303 b103 b0aa b311 b203 "
           "r203 b300 b322 r303 g244 b333 "},
    [10] = {11, {4, 4, 5},
           "r009 g009 b009 r103 r0aa b244 g203 g103 g0aa b300 g303 b104 b0aa b203 "
           "r203 b311 b322 r303 b344 b333 "},
    [14] = {9, {5, 5, 5},
           "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 "
           "b203 r204 b322 r304 b333 "},
    [18] = {8, {6, 5, 5},
           "r007 g344 b244 g007 b322 g244 b007 b333 b344 r105 g203 g104 b300 g303 "
           "b104 b311 b203 r205 r305 "},
    [22] = {8, {5, 6, 5},
           "r007 b300 b244 g007 g255 g244 b007 g355 b344 r104 g344 g203 g105 g303 "
           "b104 b311 b203 r204 b322 r304 b333 "},
    [26] = {8, {5, 5, 6},
           "r007 b311 b244 g007 b255 g244 b007 b355 b344 r104 g344 g203 g104 b300 "
           "g303 b105 b203 r204 b322 r304 b333 "},
    [30] = {6, {0, 0, 0},
           "r005 g344 b300 b311 b244 g005 g255 b255 b322 g244 b005 g355 b333 b355 "
           "b344 r105 g203 g105 g303 b105 b203 r205 r305 "},
    [3] = {10, {0, 0, 0},
           "r009 g009 b009 r109 g109 b109 "},
    [7] = {11, {9, 9, 9},
           "r009 g009 b009 r108 r0aa g108 g0aa b108 b0aa "},
    [11] = {12, {8, 8, 8},
           "r009 g009 b009 r107 r0ba g107 g0ba b107 b0ba "},
    [15] = {16, {4, 4, 4},
           "r009 g009 b009 r103 r0fa g103 g0fa b103 b0fa "},
    // clang-format on
};

static int sign_extend(int value, unsigned bits) {
  int sign = 1 << (bits - 1);
  return ((value & (2 * sign - 1)) ^ sign) - sign;
}

static int unquantize(int x, unsigned bits, bool is_signed) {
  x = is_signed ? sign_extend(x, bits) : x & ((1 << bits) - 1);
  if (!x || bits >= 15U + is_signed) return x;
  int magnitude = x < 0 ? -x : x;
  if (magnitude >= (1 << (bits - is_signed)) - 1) magnitude = 0xffff >> is_signed;
  else magnitude = ((magnitude << 15) + 0x4000) >> (bits - 1);
  return x < 0 ? -magnitude : magnitude;
}

static uint64_t decompress_bc6h(uint64_t low, uint64_t high, uint32_t texel, bool is_signed) {
  bit_reader block = {.bits = (unsigned __int128)high << 64 | low};
  unsigned number = take(&block, low & 2 ? 5 : 2);
  const struct bc6h_mode *mode = &bc6h_modes[number];
  if (!mode->layout) return 0;
  int ends[3][4] = {{0}};
  for (const char *word = mode->layout; *word; word += 5) {
    int *end = &ends[(word[0] != 'r') + (word[0] == 'b')][word[1] - '0'];
    unsigned first = hex_digit(word[2]), last = hex_digit(word[3]);
    for (; first > last; first--) *end |= (int)take(&block, 1) << first;
    *end |= (int)take(&block, last - first + 1) << first;
  }
  partition p = {.subsets = number % 4 == 3 ? 1 : 2};
  if (p.subsets == 2) p.number = take(&block, 5);
  int weight = take_weight(&block, p, 5 - p.subsets, texel);

  uint64_t halves = 0;
  for (unsigned channel = 0; channel < 3; channel++) {
    int pair[2];
    for (unsigned i = 0; i < 2; i++) {
      unsigned end = 2 * subset_of(p, texel) + i, delta = end ? mode->deltas[channel] : 0;
      int x = ends[channel][end];
      if (delta) x = ends[channel][0] + sign_extend(x, delta);
      pair[i] = unquantize(x, mode->bits, is_signed);
    }
    int x = interpolate(pair[0], pair[1], weight);
    int half = (x < 0 ? 0x8000 : 0) | (x < 0 ? -x : x) * 31 >> (6 - is_signed);
    halves |= (uint64_t)half << 16 * channel;
  }
  return halves;
}

uint64_t weir_decompress_bc6h(uint64_t low, uint64_t high, uint32_t texel) {
  return decompress_bc6h(low, high, texel, false);
}

uint64_t weir_decompress_signed_bc6h(uint64_t low, uint64_t high, uint32_t texel) {
  return decompress_bc6h(low, high, texel, true);
}
