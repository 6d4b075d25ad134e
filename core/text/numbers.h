// Integers of any width from digits, and floats to digits.
#ifndef WEIR_TEXT_NUMBERS_H
#define WEIR_TEXT_NUMBERS_H

#include <weir/internal/ir.h>
#include <weir/internal/scalar_text.h>

enum { WEIR_BIG_LIMBS = 130, WEIR_MAX_LITERAL_BITS = 4096, WEIR_FLOAT_TEXT_SIZE = 40 };

/// An unsigned integer, least limb first and with no leading zero limb. It starts with count 0.
typedef struct weir_big {
  size_t count;
  uint32_t limbs[WEIR_BIG_LIMBS];
} weir_big;

/// Sets `big` to big * factor + addend, which must fit.
void weir_big_multiply_add(weir_big *big, uint32_t factor, uint32_t addend);
unsigned weir_big_bit_count(const weir_big *big);
bool weir_big_is_power_of_two(const weir_big *big);
/// Reads an integer token. False past WEIR_MAX_LITERAL_BITS.
bool weir_big_from_token(weir_big *big, weir_string token);

/// Spells a float of at most 64 bits as MLIR does: in decimal if that is exact, else as its bits.
void weir_float_text(const weir_type *type, uint64_t bits, char text[WEIR_FLOAT_TEXT_SIZE]);

#endif
