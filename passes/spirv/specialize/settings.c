// Reads ID=VALUE. A value is read by its constant's type, and must fit it.
#include "specializer.h"
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

static bool is_hexadecimal(const char *text) { return text[0] == '0' && (text[1] | 0x20) == 'x'; }

// Decimal or 0x digits, up to `end`.
static bool read_magnitude(const char *text, char end, uint64_t *value) {
  if (*text < '0' || *text > '9') return false;
  char *rest;
  errno = 0;
  *value = strtoull(text, &rest, is_hexadecimal(text) ? 16 : 10);
  return errno == 0 && *rest == end;
}

weir_status weir_read_spec_settings(const weir_pass *pass, weir_map *settings) {
  weir_names list = weir_pass_list(pass, "spec");
  for (size_t i = 0; i < list.count; i++) {
    uint64_t id;
    if (!read_magnitude(list.at[i], '=', &id) || id > UINT32_MAX)
      return weir_error(pass->context, (weir_location){0},
                        "specialization '%s' is not ID=VALUE with a 32-bit ID", list.at[i]);
    weir_map_put(pass->arena, settings, id, strchr(list.at[i], '=') + 1);
  }
  return WEIR_OK;
}

static const weir_attr *read_bool(const weir_type *type, const char *text) {
  if (strcmp(text, "true") == 0 || strcmp(text, "1") == 0) return weir_integer_attr(type, 1);
  if (strcmp(text, "false") == 0 || strcmp(text, "0") == 0) return weir_integer_attr(type, 0);
  return NULL;
}

// Hexadecimal digits are a bit pattern. A signless type takes numbers of either sign.
static const weir_attr *read_integer(const weir_type *type, const char *text) {
  bool is_negative = *text == '-';
  uint64_t magnitude, limit = weir_zero_extend(UINT64_MAX, weir_bit_width(type));
  if (!read_magnitude(text + (is_negative || *text == '+'), '\0', &magnitude)) return NULL;
  weir_signedness signedness = weir_integer_signedness(type);
  if (is_negative) limit = signedness == WEIR_UNSIGNED ? 0 : limit / 2 + 1;
  else if (signedness == WEIR_SIGNED && !is_hexadecimal(text)) limit /= 2;
  if (magnitude > limit) return NULL;
  return weir_integer_attr(type, (int64_t)(is_negative ? -magnitude : magnitude));
}

static const weir_attr *read_float(const weir_type *type, const char *text) {
  locale_t plain = *text > ' ' ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
  if (!plain) return NULL;
  locale_t previous = uselocale(plain);
  char *rest;
  errno = 0;
  double value = weir_bit_width(type) == 32 ? strtof(text, &rest) : strtod(text, &rest);
  bool is_meant_finite = isfinite(value) || errno == ERANGE;
  uselocale(previous);
  freelocale(plain);
  const weir_attr *attr = weir_float_attr(type, value);
  return *rest || (is_meant_finite && !isfinite(weir_attr_float(attr))) ? NULL : attr;
}

const weir_attr *weir_read_spec_value(const weir_op *constant, const weir_type *type, uint32_t id,
                                      const char *text) {
  const weir_attr *value;
  const char *kind;
  if (weir_is_bool(type)) {
    value = read_bool(type, text);
    kind = "true, false, 1 or 0";
  } else if (weir_is_float(type)) {
    value = read_float(type, text);
    kind = "a number within its range";
  } else {
    value = read_integer(type, text);
    kind = "an integer within its range";
  }
  if (!value)
    weir_error(weir_op_context(constant), weir_op_location(constant),
               "specialization constant %u has the type %s and takes %s, not '%s'", id,
               weir_type_text(type), kind, text);
  return value;
}
