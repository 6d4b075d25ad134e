// Numbers from text. Integers are read here, and floats by strtod() in a locale and a rounding mode
// that are set for the call.
#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <weir/internal/ir.h>
#include <weir/internal/scalar_text.h>

static bool is_hexadecimal(weir_string text) {
  return text.count > 2 && text.at[0] == '0' && (text.at[1] | 0x20) == 'x';
}

bool weir_read_count(weir_string text, uint64_t limit, uint64_t *count) {
  int base = is_hexadecimal(text) ? 16 : 10;
  *count = 0;
  for (size_t i = base == 16 ? 2 : 0; i < text.count; i++) {
    int digit = weir_hex_value(text.at[i]);
    if (digit < 0 || digit >= base || __builtin_mul_overflow(*count, base, count) ||
        __builtin_add_overflow(*count, digit, count))
      return false;
  }
  return text.count > 0 && *count <= limit;
}

bool weir_read_integer(weir_string text, unsigned width, weir_signedness signedness,
                       int64_t *bits) {
  bool is_negative = text.count && text.at[0] == '-';
  if (is_negative || (text.count && text.at[0] == '+'))
    text = (weir_string){text.at + 1, text.count - 1};
  uint64_t magnitude, limit = weir_zero_extend(UINT64_MAX, width);
  if (is_negative) limit = signedness == WEIR_UNSIGNED ? 0 : limit / 2 + 1;
  else if (signedness == WEIR_SIGNED && !is_hexadecimal(text)) limit /= 2;
  if (!weir_read_count(text, limit, &magnitude)) return false;
  *bits = (int64_t)(is_negative ? 0 - magnitude : magnitude);
  return true;
}

bool weir_read_bool(const char *text, bool *value) {
  static const char *const spellings[] = {"false", "true", "0", "1", "False", "True"};
  for (size_t i = 0; i < WEIR_COUNT_OF(spellings); i++) {
    *value = i % 2;
    if (strcmp(text, spellings[i]) == 0) return true;
  }
  return false;
}

static bool read_rounding(const char *text, int rounding, double *value) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return false;
  locale_t callers_locale = uselocale(plain);
  int callers_rounding = fegetround();
  if (rounding != callers_rounding) fesetround(rounding);
  char *end;
  *value = strtod(text, &end);
  if (rounding != callers_rounding) fesetround(callers_rounding);
  uselocale(callers_locale);
  freelocale(plain);
  return *text > ' ' && !*end;
}

bool weir_read_double(const char *text, double *value) {
  return read_rounding(text, FE_TONEAREST, value);
}

/// Rounding the nearest double again could go the wrong way. Of the two doubles around a number,
/// the odd one is on its side of every tie of a narrower format (Boldo and Melquiond, "rounding to
/// odd").
static bool read_float(const char *text, weir_float_format format, int64_t *bits) {
  double value, below, above;
  if (!weir_read_double(text, &value) || !read_rounding(text, FE_DOWNWARD, &below) ||
      !read_rounding(text, FE_UPWARD, &above))
    return false;
  if (format != WEIR_F64) value = weir_float_to_bits(WEIR_F64, below) & 1 ? below : above;
  *bits = (int64_t)weir_float_to_bits(format, value);
  bool is_meant_finite = isfinite(below) || isfinite(above);
  return !is_meant_finite || isfinite(weir_float_from_bits(format, (uint64_t)*bits));
}

bool weir_read_scalar_text(const char *text, const weir_type *type, int64_t *bits) {
  if (weir_is_float(type)) return read_float(text, weir_float_type_format(type), bits);
  if (!weir_is_bool(type))
    return weir_read_integer(weir_str(text), weir_bit_width(type), weir_integer_signedness(type),
                             bits);
  bool value, is_read = weir_read_bool(text, &value);
  *bits = value;
  return is_read;
}
