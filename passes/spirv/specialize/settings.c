// Reads ID=VALUE. A value is read by its constant's type, and must fit it. bits:N is a bit pattern
// of any type.
#include "specializer.h"
#include <weir/internal/scalar_text.h>

weir_status weir_read_spec_settings(const weir_pass *pass, weir_map *settings) {
  weir_names list = weir_pass_list(pass, "spec");
  for (size_t i = 0; i < list.count; i++) {
    uint64_t id;
    weir_string digits = {list.at[i], strcspn(list.at[i], "=")};
    if (!digits.at[digits.count] || !weir_read_count(digits, UINT32_MAX, &id))
      return weir_error(pass->context, (weir_location){0},
                        "specialization '%s' is not ID=VALUE with a 32-bit ID", list.at[i]);
    weir_map_put(pass->arena, settings, id, digits.at + digits.count + 1);
  }
  return WEIR_OK;
}

/// Any bits that are not all 0 are true.
static bool read_bits(const char *text, const weir_type *type, int64_t *bits) {
  static const char prefix[] = "bits:";
  unsigned width = weir_is_bool(type) ? 64 : weir_bit_width(type);
  if (strncmp(text, prefix, strlen(prefix)) != 0 ||
      !weir_read_integer(weir_str(text + strlen(prefix)), width, WEIR_UNSIGNED, bits))
    return false;
  if (weir_is_bool(type)) *bits = *bits != 0;
  return true;
}

const weir_attr *weir_read_spec_value(const weir_op *constant, const weir_type *type, uint32_t id,
                                      const char *text) {
  int64_t bits;
  if (read_bits(text, type, &bits) || weir_read_scalar_text(text, type, &bits))
    return weir_bits_attr(type, WEIR_INTS(bits));
  const char *kind = weir_is_bool(type)    ? "true, false, 1 or 0"
                     : weir_is_float(type) ? "a number within its range"
                                           : "an integer within its range";
  weir_error(weir_op_context(constant), weir_op_location(constant),
             "specialization constant %u has the type %s and takes %s, not '%s'", id,
             weir_type_text(type), kind, text);
  return NULL;
}
