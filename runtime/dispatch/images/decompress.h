// The `decompress` functions of the formats whose channels cannot just be cut out of a block.
#ifndef WEIR_DISPATCH_DECOMPRESS_H
#define WEIR_DISPATCH_DECOMPRESS_H

#include <stdint.h>

typedef uint64_t weir_decompressor(uint64_t low, uint64_t high, uint32_t texel);

/// Gives halves.
weir_decompressor weir_decompress_shared_exponent;

#endif
