// Integer tokens of any width, and float tokens.
#include "numbers.h"
#include "lexer.h"

#include <stdio.h>
#include <stdlib.h>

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

bool weir_unsigned_from_token(weir_string token, uint64_t *value) {
  unsigned base = strip_base(&token);
  *value = 0;
  for (size_t i = 0; i < token.count; i++)
    if (__builtin_mul_overflow(*value, base, value) ||
        __builtin_add_overflow(*value, weir_hex_value(token.at[i]), value))
      return false;
  return true;
}

/// The value of "e-12", held far beyond a double's range but within an integer's.
static int64_t exponent_value(weir_string text) {
  int64_t value = 0;
  for (size_t i = 0; i < text.count; i++)
    if (weir_is_digit(text.at[i]) && value < INT64_C(1) << 50)
      value = value * 10 + text.at[i] - '0';
  return text.count > 1 && text.at[1] == '-' ? -value : value;
}

// strtod() gets digits and an exponent, but no decimal point, whose spelling is the locale's.
double weir_double_from_token(weir_string token) {
  enum { DECISIVE_DIGITS = 800 }; // Of those past it, only whether one is not zero matters.
  char text[DECISIVE_DIGITS + 32];
  size_t count = 0, i = 0;
  int64_t exponent = 0;
  bool in_fraction = false;
  for (; i < token.count && (token.at[i] | 0x20) != 'e'; i++) {
    char c = token.at[i];
    if (c == '.') {
      in_fraction = true;
      continue;
    }
    exponent -= in_fraction;
    if (count == DECISIVE_DIGITS) {
      exponent++;
      if (c != '0') text[count - 1] = '1';
    } else if (count || c != '0') {
      text[count++] = c;
    }
  }
  if (count == 0) return 0;
  exponent += exponent_value(weir_drop(token, i));
  (void)snprintf(text + count, sizeof text - count, "e%lld", (long long)exponent);
  return strtod(text, NULL);
}
