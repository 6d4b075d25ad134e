// Prints floats digit for digit as MLIR does, since tests match on them: six digits if those read
// back as the same value, else as many as the format can need, else the bits in hexadecimal.
#include "numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/// digits * 10^exponent, with no trailing zero unless it is 0.
typedef struct decimal {
  char digits[24];
  int count, exponent;
} decimal;

static uint32_t divide(weir_big *big, uint32_t divisor) {
  uint64_t rest = 0;
  for (size_t i = big->count; i-- > 0;) {
    rest = rest << 32 | big->limbs[i];
    big->limbs[i] = (uint32_t)(rest / divisor);
    rest %= divisor;
  }
  while (big->count && big->limbs[big->count - 1] == 0) big->count--;
  return (uint32_t)rest;
}

/// Sets `big` so that `magnitude` is exactly big * 10^result.
static int expand_exactly(double magnitude, weir_big *big) {
  int twos;
  uint64_t significand = (uint64_t)ldexp(frexp(magnitude, &twos), 53);
  int zeros = __builtin_ctzll(significand);
  significand >>= zeros;
  twos += zeros - 53;
  big->limbs[0] = (uint32_t)significand;
  big->limbs[1] = (uint32_t)(significand >> 32);
  big->count = big->limbs[1] ? 2 : 1;
  for (int i = 0; i < twos; i++) weir_big_multiply_add(big, 2, 0);
  for (int i = 0; i > twos; i--) weir_big_multiply_add(big, 5, 0);
  return WEIR_MIN(twos, 0);
}

/// MLIR cuts digits off by an estimate from the bit count, and rounds only what is then left over.
/// So 0.7f has the six digits 6.99999, which do not read back, and is printed in full.
static decimal to_decimal(double magnitude, int precision) {
  if (magnitude == 0) return (decimal){"0", 1, 0};
  weir_big big;
  decimal result = {.exponent = expand_exactly(magnitude, &big)};
  int spare_bits = (int)weir_big_bit_count(&big) - (precision * 196 + 58) / 59;
  for (int cut = spare_bits * 59 / 196; cut > 0; cut--, result.exponent++) divide(&big, 10);

  uint64_t limit = 1;
  for (int i = 0; i < precision; i++) limit *= 10;
  uint32_t dropped = 0;
  uint64_t value;
  for (;; result.exponent++) {
    value = big.limbs[0] | (big.count > 1 ? (uint64_t)big.limbs[1] << 32 : 0);
    if (big.count <= 2 && value < limit) break;
    dropped = divide(&big, 10);
  }
  for (value += dropped >= 5; value % 10 == 0; value /= 10) result.exponent++;
  result.count = snprintf(result.digits, sizeof result.digits, "%" PRIu64, value);
  return result;
}

static void spell_short(double magnitude, char *text, size_t size) {
  decimal d = to_decimal(magnitude, 6);
  (void)snprintf(text, size, "%c.%.5s%.*se%+03d", d.digits[0], d.digits + 1, 7 - d.count, "000000",
                 (d.exponent + d.count - 1) % 1000);
}

/// False if the spelling would have no point, and so read as an integer.
static bool spell_in_full(double magnitude, int precision, char *text, size_t size) {
  decimal d = to_decimal(magnitude, precision);
  int leading = d.exponent + d.count - 1;
  if (d.exponent >= 0 && d.exponent <= 3 && leading < precision) return false;
  if (d.exponent >= 0 || leading < -3)
    (void)snprintf(text, size, "%c.%sE%+d", d.digits[0], d.count > 1 ? d.digits + 1 : "0",
                   leading % 1000);
  else if (leading >= 0)
    (void)snprintf(text, size, "%.*s.%s", leading + 1, d.digits, d.digits + leading + 1);
  else (void)snprintf(text, size, "0.%.*s%s", -leading - 1, "00", d.digits);
  return true;
}

static bool reads_back(weir_float_format format, uint64_t bits, const char *text) {
  double value;
  return weir_read_double(text, &value) && weir_float_to_bits(format, value) == bits;
}

void weir_float_text(const weir_type *type, uint64_t bits, char text[WEIR_FLOAT_TEXT_SIZE]) {
  weir_float_format format = weir_float_type_format(type);
  double value = weir_float_from_bits(format, bits);
  if (isfinite(value)) {
    size_t sign = signbit(value) != 0;
    text[0] = '-';
    spell_short(fabs(value), text + sign, WEIR_FLOAT_TEXT_SIZE - 1);
    if (reads_back(format, bits, text)) return;
    int precision = format == WEIR_F64 ? 17 : 9;
    if (spell_in_full(fabs(value), precision, text + sign, WEIR_FLOAT_TEXT_SIZE - 1) &&
        reads_back(format, bits, text))
      return;
  }
  (void)snprintf(text, WEIR_FLOAT_TEXT_SIZE, "0x%" PRIX64, bits);
}
