// Integer and float attributes. A value that needs more than 64 bits is checked and kept as text.
#include "numbers.h"
#include "parser.h"

weir_literal weir_expect_literal(weir_parser *p) {
  weir_literal literal = {.is_negative = weir_accept_kind(p, '-')};
  literal.token = p->token;
  bool is_truth = !literal.is_negative && (weir_peek(p, "true") || weir_peek(p, "false"));
  if (!is_truth && !weir_at(p, WEIR_TOKEN_INTEGER) && !weir_at(p, WEIR_TOKEN_FLOAT))
    weir_expected(p, "an integer or a floating point value");
  weir_advance(p);
  return literal;
}

static bool refuse(weir_parser *p, const weir_literal *literal, const char *problem,
                   const weir_type *type) {
  weir_error_at(p, weir_token_location(p, &literal->token), "%s %s", problem, weir_type_text(type));
  return false;
}

static bool fits(const weir_big *magnitude, bool is_negative, unsigned width, bool is_signed) {
  unsigned bits = weir_big_bit_count(magnitude);
  if (bits < width || bits == 0) return true;
  return bits == width && (is_negative ? weir_big_is_power_of_two(magnitude) : !is_signed);
}

static bool integer_bits(weir_parser *p, const weir_literal *literal, const weir_type *type,
                         int64_t *bits) {
  if (literal->token.kind == WEIR_TOKEN_FLOAT)
    return refuse(p, literal, "floating point value not valid for type", type);
  bool is_index = !weir_is_integer(type);
  weir_signedness signedness = is_index ? WEIR_SIGNED : weir_integer_signedness(type);
  if (literal->is_negative && signedness == WEIR_UNSIGNED)
    return refuse(p, literal, "negative integer literal not valid for unsigned type", type);
  weir_big magnitude;
  unsigned width = weir_bit_width(type);
  if (!weir_big_from_token(&magnitude, literal->token.text))
    return refuse(p, literal, "integer constant exceeds the limit of 4096 bits, in type", type);
  if (!fits(&magnitude, literal->is_negative, width, signedness == WEIR_SIGNED))
    return refuse(p, literal, "integer constant out of range for type", type);
  uint64_t low;
  weir_read_count(literal->token.text, UINT64_MAX, &low);
  *bits = (int64_t)(literal->is_negative ? 0 - low : low);
  return width <= 64 || fits(&magnitude, literal->is_negative, 64, true);
}

static bool float_bits(weir_parser *p, const weir_literal *literal, const weir_type *type,
                       int64_t *bits) {
  weir_string text = literal->token.text;
  unsigned width = weir_bit_width(type);
  if (literal->token.kind == WEIR_TOKEN_FLOAT) {
    if (width > 64) return false;
    // Through a double, as in MLIR, although that rounds twice.
    char *terminated = memcpy(WEIR_NEW(p->op->scratch, char, text.count + 1), text.at, text.count);
    double magnitude = 0;
    weir_read_double(terminated, &magnitude);
    *bits = (int64_t)weir_float_to_bits(weir_float_type_format(type),
                                        literal->is_negative ? -magnitude : magnitude);
    return true;
  }
  if (!weir_starts_with(text, "0x"))
    return refuse(p, literal, "unexpected decimal integer literal; add a trailing dot for", type);
  if (literal->is_negative)
    return refuse(p, literal, "a hexadecimal literal takes no minus sign: it is the bits of", type);
  weir_big pattern;
  if (!weir_big_from_token(&pattern, text) || weir_big_bit_count(&pattern) > width)
    return refuse(p, literal, "hexadecimal float constant out of range for type", type);
  return width <= 64 && weir_read_count(text, UINT64_MAX, (uint64_t *)bits);
}

bool weir_literal_bits(weir_parser *p, const weir_literal *literal, const weir_type *type,
                       int64_t *bits) {
  *bits = 0;
  if (weir_failed(p)) return false;
  if (literal->token.kind == WEIR_TOKEN_WORD) {
    *bits = weir_spells(literal->token.text, "true");
    return weir_is_bool(type) || refuse(p, literal, "'true' and 'false' are not valid for", type);
  }
  if (weir_is_float(type)) return float_bits(p, literal, type, bits);
  if (weir_is_integer(type) || weir_type_is(type, &weir_index_type_def))
    return integer_bits(p, literal, type, bits);
  return refuse(p, literal, "a number is not valid for type", type);
}

const weir_attr *weir_parse_number(weir_parser *p, const weir_type *type) {
  weir_literal literal = weir_expect_literal(p);
  if (!type && weir_accept_kind(p, ':')) type = weir_expect_type(p);
  if (!type)
    type = literal.token.kind == WEIR_TOKEN_FLOAT ? weir_float_type(p->ctx, WEIR_F64)
                                                  : weir_integer_type(p->ctx, 64);
  int64_t bits;
  if (weir_literal_bits(p, &literal, type, &bits)) return weir_bits_attr(type, WEIR_INTS(bits));
  weir_text_buffer text = {.arena = p->op->scratch};
  if (literal.is_negative) weir_append(&text, weir_str("-"));
  weir_append(&text, literal.token.text);
  return weir_opaque_attr(p, WEIR_AS(weir_string, text), type);
}
