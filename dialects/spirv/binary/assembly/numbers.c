// Numbers as SPIR-V assembly spells them, with the bits that spirv-as gives them.
//
// Integers are C's. So are floats, except that infinities and NaNs are hexadecimal with the
// exponent one past the largest, and that only decimal floats of 32 and 64 bits are rounded to
// nearest: all others lose their extra bits.
#include "listing.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/internal/float_format.h>

static const char out_of_range[] = "is out of range for the type";
static const char malformed[] = "is not a number of the type";

static bool is_hexadecimal(const char *text) { return text[0] == '0' && (text[1] | 0x20) == 'x'; }

static const char *parse_integer(const char *digits, bool is_negative, const weir_type *type,
                                 uint64_t *bits) {
  char *rest;
  errno = 0;
  uint64_t magnitude = strtoull(digits, &rest, 0);
  if (!isdigit((unsigned char)*digits) || *rest) return malformed;
  bool is_signed = weir_integer_signedness(type) == WEIR_SIGNED;
  uint64_t limit = weir_zero_extend(UINT64_MAX, weir_bit_width(type));
  if (is_negative) limit = is_signed ? limit / 2 + 1 : 0;
  else if (is_signed && !is_hexadecimal(digits)) limit /= 2;
  if (errno || magnitude > limit) return out_of_range;
  *bits = is_negative ? -magnitude : magnitude;
  if (is_signed) *bits = (uint64_t)weir_sign_extend(*bits, weir_bit_width(type));
  return NULL;
}

/// A float's magnitude: significand * 2^exponent.
typedef struct scaled {
  uint64_t significand;
  int64_t exponent;
} scaled;

static uint64_t sign_bit(const weir_type *type) {
  return UINT64_C(1) << (weir_bit_width(type) - 1);
}

/// Rounds toward zero, and takes the highest exponent for an ordinary one. False past even that.
static bool encode(scaled value, const weir_type *type, uint64_t *bits) {
  weir_float_limits format = weir_float_limits_of(type);
  *bits = 0;
  if (!value.significand) return true;
  int spare = __builtin_clzll(value.significand);
  int64_t biased = value.exponent + 63 - spare + format.bias;
  if (biased >= (int64_t)(sign_bit(type) >> format.fraction_bits)) return false;
  int64_t dropped = 63 - format.fraction_bits + WEIR_MAX(1 - biased, 0);
  if (dropped < 64) *bits = value.significand << spare >> dropped;
  if (biased > 1) *bits += (uint64_t)(biased - 1) << format.fraction_bits;
  return true;
}

static const char *parse_hexadecimal_float(const char *text, const weir_type *type,
                                           uint64_t *bits) {
  scaled value = {0};
  bool in_fraction = false, has_digits = false;
  for (text += strlen("0x"); isxdigit((unsigned char)*text) || (*text == '.' && !in_fraction);
       text++) {
    if (*text == '.') {
      in_fraction = true;
      continue;
    }
    has_digits = true;
    int digit = *text <= '9' ? *text - '0' : (*text | 0x20) - 'a' + 10;
    if (value.significand >> 60) value.exponent += 4;
    else value.significand = value.significand << 4 | (uint64_t)digit;
    if (in_fraction) value.exponent -= 4;
  }
  if (!has_digits || (*text | 0x20) != 'p') return malformed;
  char *rest;
  long long power = strtoll(++text, &rest, 10);
  if (rest == text || *rest) return malformed;
  value.exponent += WEIR_MAX(WEIR_MIN(power, INT32_MAX), INT32_MIN);
  if (encode(value, type, bits)) return NULL;
  weir_float_format format = weir_float_type_format(type);
  *bits = weir_float_to_bits(format, INFINITY);
  return isinf(weir_float_from_bits(format, *bits)) ? NULL : out_of_range;
}

/// The caller's locale may have a decimal comma.
static locale_t use_plain_locale(void) {
  return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}
static void restore_locale(locale_t previous) { freelocale(uselocale(previous)); }

static const char *parse_decimal_float(const char *text, const weir_type *type, uint64_t *bits) {
  if (!isdigit((unsigned char)*text) && *text != '.') return malformed;
  char *rest;
  locale_t previous = use_plain_locale();
  double value = weir_bit_width(type) == 64 ? strtod(text, &rest) : strtof(text, &rest);
  restore_locale(previous);
  if (*rest) return malformed;
  if (!isfinite(value)) return out_of_range;
  int exponent;
  uint64_t significand = (uint64_t)ldexp(frexp(value, &exponent), 53);
  bool fits = encode((scaled){significand, exponent - 53}, type, bits) &&
              isfinite(weir_float_from_bits(weir_float_type_format(type), *bits));
  return fits ? NULL : out_of_range;
}

const char *weir_parse_literal(weir_arena *arena, weir_string text, const weir_type *type,
                               uint64_t *bits) {
  char few[64], *digits = text.count < sizeof few ? few : WEIR_NEW(arena, char, text.count + 1);
  memcpy(digits, text.at, text.count);
  digits[text.count] = '\0';
  bool is_negative = *digits == '-';
  digits += is_negative || *digits == '+';
  if (weir_is_integer(type)) return parse_integer(digits, is_negative, type, bits);
  const char *fault = is_hexadecimal(digits) ? parse_hexadecimal_float(digits, type, bits)
                                             : parse_decimal_float(digits, type, bits);
  if (!fault && is_negative) *bits |= sign_bit(type);
  return fault;
}

static void print_hexadecimal_float(weir_text_buffer *out, const weir_type *type, uint64_t bits) {
  weir_float_limits format = weir_float_limits_of(type);
  uint64_t one = UINT64_C(1) << format.fraction_bits, magnitude = bits & (sign_bit(type) - 1);
  weir_append(out, weir_str(bits & sign_bit(type) ? "-0x" : "0x"));
  if (!magnitude) {
    weir_append(out, weir_str("0p+0"));
    return;
  }
  int exponent = WEIR_MAX((int)(magnitude / one), 1) - format.bias;
  for (; magnitude < one; magnitude *= 2) exponent--;
  uint64_t fraction = magnitude << (64 - format.fraction_bits);
  weir_append(out, weir_str(fraction ? "1." : "1"));
  for (; fraction; fraction <<= 4) weir_append_format(out, "%x", (unsigned)(fraction >> 60));
  weir_append_format(out, "p%+d", exponent);
}

void weir_print_literal(weir_text_buffer *out, const weir_type *type, uint64_t bits) {
  unsigned width = weir_bit_width(type);
  if (weir_is_integer(type)) {
    if (weir_integer_signedness(type) == WEIR_SIGNED)
      weir_append_format(out, "%" PRId64, weir_sign_extend(bits, width));
    else weir_append_format(out, "%" PRIu64, weir_zero_extend(bits, width));
    return;
  }
  double value = weir_float_from_bits(weir_float_type_format(type), bits);
  bool is_zero = !(bits & (sign_bit(type) - 1));
  bool is_normal = isfinite(value) && fabs(value) >= weir_float_limits_of(type).least_normal;
  if (width < 32 || !(is_zero || is_normal)) {
    print_hexadecimal_float(out, type, bits);
    return;
  }
  char text[32];
  locale_t previous = use_plain_locale();
  (void)snprintf(text, sizeof text, "%.*g", width == 32 ? 9 : 17, value);
  restore_locale(previous);
  weir_append(out, weir_str(text));
}
