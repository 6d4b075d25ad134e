// The numbers in a buffer, to and from text. A tool runs in the C locale.
#include <inttypes.h>
#include <math.h>
#include <weir/internal/buffers.h>

bool weir_read_groups(const char *text, uint32_t groups[3]) {
  for (size_t i = 0; i < 3; i++) {
    weir_string digits = {text, strcspn(text, ",")};
    uint64_t count;
    if (!weir_read_count(digits, UINT32_MAX, &count)) break;
    groups[i] = (uint32_t)count;
    if (!text[digits.count]) return true;
    text += digits.count + 1;
  }
  return false;
}

const weir_type *weir_find_scalar_type(weir_context *ctx, weir_string name) {
  uint64_t width;
  if (name.count > 3 || !name.count ||
      !weir_read_count((weir_string){name.at + 1, name.count - 1}, 64, &width) || width < 8 ||
      (width & (width - 1)) != 0)
    return NULL;
  if (name.at[0] == 'u') return weir_integer_type(ctx, (unsigned)width);
  if (name.at[0] == 'i') return weir_integer_type_with_sign(ctx, (unsigned)width, WEIR_SIGNED);
  if (name.at[0] != 'f' || width == 8) return NULL;
  return weir_float_type(ctx, width == 16 ? WEIR_F16 : width == 32 ? WEIR_F32 : WEIR_F64);
}

bool weir_is_scalar(const weir_type *type) {
  return weir_spirv_is_pointer(type) ||
         ((weir_is_integer(type) || weir_is_float(type)) && weir_bit_width(type) <= 64);
}

char weir_scalar_letter(const weir_type *type) {
  if (weir_is_float(type)) return 'f';
  return weir_is_integer(type) && weir_integer_signedness(type) == WEIR_SIGNED ? 'i' : 'u';
}

unsigned weir_scalar_size(const weir_type *type) {
  return weir_spirv_is_pointer(type) ? 8 : (weir_bit_width(type) + 7) / 8;
}

bool weir_parse_scalar(const weir_type *type, const char *text, uint64_t *bits) {
  if (weir_is_float(type)) return weir_read_scalar_text(text, type, (int64_t *)bits);
  bool truth;
  if (weir_read_bool(text, &truth)) return *bits = truth, true;
  // Either reading of the bits will do, since SPIR-V does not tell them apart in memory.
  return weir_read_integer(weir_str(text), weir_scalar_size(type) * 8, WEIR_SIGNLESS,
                           (int64_t *)bits);
}

/// The fewest digits that read back as the same value, and no exponent where it saves nothing.
static void format_float(const weir_type *type, uint64_t bits, char *text, size_t room) {
  double value = weir_float_from_bits(weir_float_type_format(type), bits);
  snprintf(text, room, "nan");
  for (int digits = 1; digits <= 17 && !isnan(value); digits++) {
    snprintf(text, room, "%.*g", digits, value);
    uint64_t read;
    if (weir_parse_scalar(type, text, &read) && read == bits) break;
  }
  if (strstr(text, "e+") && fabs(value) < 1e15) snprintf(text, room, "%.0f", value);
}

weir_scalar_text weir_format_scalar(const weir_type *type, const char *bytes) {
  weir_scalar_text text;
  uint64_t bits = 0;
  memcpy(&bits, bytes, weir_scalar_size(type));
  if (weir_is_float(type)) format_float(type, bits, text.at, sizeof text.at);
  else if (weir_spirv_is_pointer(type)) snprintf(text.at, sizeof text.at, "0x%" PRIx64, bits);
  else if (weir_scalar_letter(type) == 'u') snprintf(text.at, sizeof text.at, "%" PRIu64, bits);
  else snprintf(text.at, sizeof text.at, "%" PRId64, weir_sign_extend(bits, weir_bit_width(type)));
  return text;
}
