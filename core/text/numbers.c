// Integer tokens of any width.
#include "numbers.h"
#include "lexer.h"

void weir_big_multiply_add(weir_big *big, uint32_t factor, uint32_t addend) {
  uint64_t carry = addend;
  for (size_t i = 0; i < big->count; i++) {
    carry += (uint64_t)big->limbs[i] * factor;
    big->limbs[i] = (uint32_t)carry;
    carry >>= 32;
  }
  if (carry) big->limbs[big->count++] = (uint32_t)carry;
}

unsigned weir_big_bit_count(const weir_big *big) {
  if (big->count == 0) return 0;
  return (unsigned)big->count * 32 - (unsigned)__builtin_clz(big->limbs[big->count - 1]);
}

bool weir_big_is_power_of_two(const weir_big *big) {
  int ones = 0;
  for (size_t i = 0; i < big->count; i++) ones += __builtin_popcount(big->limbs[i]);
  return ones == 1;
}

/// Drops "0x", and returns the base.
static unsigned strip_base(weir_string *token) {
  if (!weir_starts_with(*token, "0x")) return 10;
  *token = weir_drop(*token, 2);
  return 16;
}

bool weir_big_from_token(weir_big *big, weir_string token) {
  unsigned base = strip_base(&token);
  big->count = 0;
  for (size_t i = 0; i < token.count; i++) {
    weir_big_multiply_add(big, base, (uint32_t)weir_hex_value(token.at[i]));
    if (weir_big_bit_count(big) > WEIR_MAX_LITERAL_BITS) return false;
  }
  return true;
}
