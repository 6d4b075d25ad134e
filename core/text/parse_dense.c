// dense<...> and array<...>.
//
// A dense attribute's type comes last, so its elements are skipped at first and read afterwards.
// Those that Weir has no bits for (strings, complex numbers, over 64 bits) are kept as text.
#include "kinds.h"
#include "parser.h"

typedef struct dense_reader {
  weir_parser *p;
  const weir_type *element;
  weir_ints shape;
  weir_int_vector bits;
  bool needs_text;
} dense_reader;

/// `prefix` and the tokens from `token` up to `end`, with the usual spaces and no comments.
static weir_string respell(weir_parser *p, const char *prefix, weir_lexer token, const char *end) {
  weir_text_buffer text = {.arena = p->op->scratch};
  weir_append(&text, weir_str(prefix));
  bool in_pair = false;
  for (; token.text.at < end; weir_lexer_advance(&token)) {
    weir_append(&text, token.text);
    if (token.kind == '(' || token.kind == ')') in_pair = token.kind == '(';
    if (token.kind == ':' || (token.kind == ',' && !in_pair)) weir_append(&text, weir_str(" "));
  }
  return WEIR_AS(weir_string, text);
}

static void read_number(dense_reader *r, const weir_type *type) {
  weir_literal literal = weir_expect_literal(r->p);
  int64_t bits;
  if (!weir_literal_bits(r->p, &literal, type, &bits)) r->needs_text = true;
  weir_push(r->p->op->scratch, &r->bits, bits);
}

static void read_element(dense_reader *r) {
  if (weir_bit_width(r->element) || weir_is_integer(r->element)) {
    read_number(r, r->element);
    return;
  }
  r->needs_text = true;
  if (!weir_type_is(r->element, &weir_complex_type_def)) {
    weir_expect_string(r->p);
    return;
  }
  weir_expect(r->p, "(");
  read_number(r, weir_type_type_param(r->element, 0));
  weir_expect(r->p, ",");
  read_number(r, weir_type_type_param(r->element, 0));
  weir_expect(r->p, ")");
}

static void read_dimension(dense_reader *r, size_t dimension) {
  weir_parser *p = r->p;
  if (dimension == r->shape.count) {
    read_element(r);
    return;
  }
  weir_lexer start = p->token;
  int64_t count = 0, size = r->shape.at[dimension];
  for (bool more = weir_list_begin(p, "[", "]"); more; more = weir_list_next(p, "]"), count++)
    read_dimension(r, dimension + 1);
  if (size < WEIR_SCALABLE_BASE) size = WEIR_SCALABLE_BASE - size;
  if (count != size)
    weir_error_at(p, weir_token_location(p, &start),
                  "the shape of the elements does not match the type: %lld here, and not %lld",
                  (long long)count, (long long)size);
}

// ---- "0x...": the elements' bytes, little-endian; truth values are packed eight to a byte.

static uint64_t hex_bytes(weir_string digits, size_t first, size_t count) {
  uint64_t value = 0;
  for (size_t i = first + count; i-- > first;)
    value = value << 8 | (uint64_t)(weir_hex_value(digits.at[2 * i]) * 16 +
                                    weir_hex_value(digits.at[2 * i + 1]));
  return value;
}

static bool is_hex_string(weir_string text) {
  if (!weir_starts_with(text, "0x") || text.count % 2) return false;
  for (size_t i = 2; i < text.count; i++)
    if (weir_hex_value(text.at[i]) < 0) return false;
  return true;
}

static bool unpack_truths(dense_reader *r, weir_string digits, size_t elements) {
  size_t bytes = digits.count / 2;
  if (bytes == 1 && hex_bytes(digits, 0, 1) % 0xFF == 0) elements = 1;
  if (bytes != (elements + 7) / 8) return false;
  for (size_t i = 0; i < elements; i++)
    weir_push(r->p->op->scratch, &r->bits, (int64_t)(hex_bytes(digits, i / 8, 1) >> i % 8 & 1));
  return true;
}

static bool unpack(dense_reader *r, weir_string digits, size_t elements) {
  unsigned width = weir_bit_width(r->element);
  if (width == 1) return unpack_truths(r, digits, elements);
  if (width == 0 || width > 64) return r->needs_text = true;
  size_t bytes = digits.count / 2, size = (width + 7) / 8;
  if (bytes % size || (bytes != size && bytes / size != elements)) return false;
  for (size_t first = 0; first < bytes; first += size)
    weir_push(r->p->op->scratch, &r->bits, (int64_t)hex_bytes(digits, first, size));
  return true;
}

static void read_hex(dense_reader *r, size_t elements) {
  weir_location location = weir_parser_location(r->p);
  weir_string text = weir_expect_string(r->p);
  if (!is_hex_string(text))
    weir_error_at(r->p, location, "expected a string of hexadecimal digits that starts with 0x");
  else if (!unpack(r, weir_drop(text, 2), elements))
    weir_error_at(r->p, location, "the size of the hexadecimal data does not match the type");
}

// ---- Whole attributes

static bool has_static_shape(const weir_type *type) {
  const weir_type_def *def = weir_type_def_of(type);
  weir_ints shape = weir_type_params(type)->ints;
  for (size_t i = 0; i < shape.count; i++)
    if (shape.at[i] == WEIR_DYNAMIC_SIZE || shape.at[i] == WEIR_UNRANKED) return false;
  return def == &weir_vector_type_def || def == &weir_tensor_type_def ||
         def == &weir_scalable_vector_type_def || def == &weir_general_tensor_type_def ||
         def == &weir_memref_type_def;
}

static void read_elements(dense_reader *r) {
  weir_parser *p = r->p;
  size_t elements = 1;
  for (size_t i = 0; i < r->shape.count; i++) elements *= (size_t)r->shape.at[i];
  bool is_numeric = weir_bit_width(r->element) || weir_type_is(r->element, &weir_complex_type_def);
  if (weir_at(p, '[')) read_dimension(r, 0);
  else if (weir_at(p, '"') && is_numeric) read_hex(r, elements);
  else if (!weir_at(p, '>') || elements) read_element(r);
  if (elements == 0) r->bits.count = 0;
  weir_expect(p, ">");
}

/// `first` is the only element.
static const weir_attr *parse_splat(weir_parser *p, const weir_splat_form *form,
                                    const weir_type *type, const weir_lexer *first) {
  weir_lexer after = p->token;
  p->token = *first;
  const weir_attr *element = weir_parse_number(p, form->element_type(type));
  weir_expect(p, ">");
  if (weir_failed(p)) return NULL;
  p->token = after;
  return form->splat(type, element);
}

const weir_attr *weir_parse_dense(weir_parser *p, const weir_type *type) {
  weir_expect(p, "<");
  weir_lexer first = p->token;
  while (!weir_at(p, '>') && !weir_at(p, WEIR_TOKEN_END) && !weir_at(p, WEIR_TOKEN_INVALID))
    weir_advance(p);
  weir_expect(p, ">");
  const char *end = p->token.previous_end;
  type = weir_expect_attr_type(p, type);
  const weir_splat_form *form =
      weir_failed(p) ? NULL : weir_type_interface(type, &weir_splat_form_interface);
  if (form && form->element_type(type)) return parse_splat(p, form, type, &first);
  if (!weir_failed(p) && !has_static_shape(type))
    weir_error_at(p, weir_token_location(p, &first),
                  "elements need a vector or tensor type of static shape, not %s",
                  weir_type_text(type));
  if (weir_failed(p)) return NULL;

  weir_lexer after = p->token;
  dense_reader r = {p, weir_type_type_param(type, 0), weir_type_params(type)->ints, {0}, false};
  r.needs_text =
      !weir_type_is(type, &weir_vector_type_def) && !weir_type_is(type, &weir_tensor_type_def);
  p->token = first;
  read_elements(&r);
  if (weir_failed(p)) return NULL;
  p->token = after;
  if (r.needs_text || r.bits.count == 0)
    return weir_opaque_attr(p, respell(p, "dense<", first, end), type);
  return weir_bits_attr(type, WEIR_AS(weir_ints, r.bits));
}

const weir_attr *weir_parse_array_elements(weir_parser *p, const weir_type *element) {
  dense_reader r = {.p = p};
  do read_number(&r, element);
  while (weir_accept_kind(p, ','));
  return r.needs_text ? NULL : weir_int_array_attr(element, WEIR_AS(weir_ints, r.bits));
}

const weir_attr *weir_parse_dense_array(weir_parser *p) {
  weir_expect(p, "<");
  weir_lexer first = p->token;
  const weir_type *element = weir_expect_type(p);
  unsigned width = weir_bit_width(element);
  if (width == 0 || (width != 1 && width % 8))
    weir_error_at(p, weir_token_location(p, &first),
                  "expected i1, or an integer or float type of whole bytes");
  if (weir_failed(p)) return NULL;
  const weir_attr *array = weir_accept_kind(p, ':') ? weir_parse_array_elements(p, element)
                                                    : weir_int_array_attr(element, (weir_ints){0});
  weir_expect(p, ">");
  if (array || weir_failed(p)) return array;
  return weir_opaque_attr(p, respell(p, "array<", first, p->token.previous_end), NULL);
}
