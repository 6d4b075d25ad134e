// The `decompress` functions of the formats whose channels cannot just be cut out of a block.
#ifndef WEIR_DISPATCH_DECOMPRESS_H
#define WEIR_DISPATCH_DECOMPRESS_H

#include <stdint.h>

typedef uint64_t weir_decompressor(uint64_t low, uint64_t high, uint32_t texel);

/// These give bytes.
weir_decompressor weir_decompress_bc1, weir_decompress_bc2, weir_decompress_bc3,
    weir_decompress_bc7;
/// These give 16 bits for each channel. BC4 is the first half of BC5.
weir_decompressor weir_decompress_bc5, weir_decompress_signed_bc5;
/// These give halves.
weir_decompressor weir_decompress_bc6h, weir_decompress_signed_bc6h,
    weir_decompress_shared_exponent;

#endif
