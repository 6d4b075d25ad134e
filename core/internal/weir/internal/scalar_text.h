// Numbers from the text that people type: flags, options and literals. Each function takes the
// whole text or fails, and none depends on the locale or the rounding mode.
#ifndef WEIR_INTERNAL_SCALAR_TEXT_H
#define WEIR_INTERNAL_SCALAR_TEXT_H

#include <weir/builtin.h>

/// Decimal digits, or hexadecimal ones after "0x", for a number of at most `limit`.
WEIR_API bool weir_read_count(weir_string text, uint64_t limit, uint64_t *count);
/// The same after an optional sign, for an integer of `width` bits. A signless one takes numbers of
/// either sign, and hexadecimal digits with no minus are a bit pattern. `bits` is sign-extended if
/// the number is negative.
WEIR_API bool weir_read_integer(weir_string text, unsigned width, weir_signedness signedness,
                                int64_t *bits);
/// "true", "false", "1" or "0". Python's capitals will do too.
WEIR_API bool weir_read_bool(const char *text, bool *value);
/// What strtod() reads in the C locale, to the nearest double.
WEIR_API bool weir_read_double(const char *text, double *value);
/// A Boolean, integer or float of at most 64 bits. A float is rounded once, and one that is too
/// large for its format does not fit.
WEIR_API bool weir_read_scalar_text(const char *text, const weir_type *type, int64_t *bits);

/// -1 if `c` is no hexadecimal digit.
static inline int weir_hex_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

#endif
