// The builtin types.
#include "kinds.h"
#include "parser.h"

enum { MAX_INTEGER_WIDTH = (1 << 24) - 1 };

// ---- Scalars

/// Whether `word` is like i32, si8 or ui64.
static bool is_integer_name(weir_string word, weir_signedness *signedness, weir_string *digits) {
  *signedness = word.at[0] == 's' ? WEIR_SIGNED : word.at[0] == 'u' ? WEIR_UNSIGNED : WEIR_SIGNLESS;
  word = weir_drop(word, *signedness != WEIR_SIGNLESS);
  if (word.count < 2 || word.at[0] != 'i') return false;
  *digits = weir_drop(word, 1);
  for (size_t i = 0; i < digits->count; i++)
    if (!weir_is_digit(digits->at[i])) return false;
  return true;
}

/// The type that `word` names, or NULL. An integer that is too wide gives the none type.
static const weir_type *scalar_type(weir_context *ctx, weir_string word) {
  weir_signedness signedness;
  weir_string digits;
  uint64_t width;
  if (is_integer_name(word, &signedness, &digits))
    return weir_read_count(digits, MAX_INTEGER_WIDTH, &width)
               ? weir_integer_type_with_sign(ctx, (unsigned)width, signedness)
               : weir_none_type(ctx);
  for (weir_float_format format = WEIR_F16; weir_float_format_name(format); format++)
    if (weir_spells(word, weir_float_format_name(format))) return weir_float_type(ctx, format);
  return weir_spells(word, "index") ? weir_index_type(ctx) : NULL;
}

static bool is_scalar(const weir_type *type) {
  return weir_is_integer(type) || weir_is_float(type) || weir_type_is(type, &weir_index_type_def);
}

static bool is_of_dialect(const weir_type *type) {
  const weir_type_def *def = weir_type_def_of(type);
  return def == &weir_opaque_type_def || !weir_is_builtin_name(def->name);
}

// ---- Shapes

/// Reads the digits of a size. In `0xf32` they are "0", although the token is longer.
static int64_t parse_size(weir_parser *p) {
  weir_string digits = p->token.text;
  if (weir_starts_with(digits, "0x")) digits.count = 1;
  uint64_t size = 0;
  if (!weir_at(p, WEIR_TOKEN_INTEGER)) weir_expected(p, "a size");
  else if (!weir_read_count(digits, INT64_MAX / 2, &size))
    weir_parser_error(p, "invalid dimension");
  else weir_lexer_seek(&p->token, digits.at + digits.count);
  return weir_failed(p) ? 0 : (int64_t)size;
}

static bool accept_dimension(weir_parser *p, bool is_vector, int64_t *size) {
  bool is_scalable = is_vector && weir_accept_kind(p, '[');
  if (!is_vector && weir_accept_kind(p, '?')) *size = WEIR_DYNAMIC_SIZE;
  else if (is_scalable || weir_at(p, WEIR_TOKEN_INTEGER)) *size = parse_size(p);
  else return false;
  if (is_vector && *size == 0) weir_parser_error(p, "vector types must have positive sizes");
  if (is_scalable) {
    *size = WEIR_SCALABLE_BASE - *size;
    weir_expect(p, "]");
  }
  weir_expect_x(p);
  return true;
}

static weir_ints parse_shape(weir_parser *p, bool is_vector) {
  weir_int_vector shape = {0};
  weir_expect(p, "<");
  if (!is_vector && weir_accept_kind(p, '*')) {
    weir_push(p->op->scratch, &shape, WEIR_UNRANKED);
    weir_expect_x(p);
    return WEIR_AS(weir_ints, shape);
  }
  int64_t size, elements = 1;
  while (accept_dimension(p, is_vector, &size)) {
    weir_push(p->op->scratch, &shape, size);
    if (shape.count > WEIR_MAX_NESTING)
      weir_parser_error(p, "the shape has more dimensions than the limit of %d", WEIR_MAX_NESTING);
    if (size > 0 && __builtin_mul_overflow(elements, size, &elements))
      weir_parser_error(p, "the number of elements does not fit in 63 bits");
  }
  return WEIR_AS(weir_ints, shape);
}

static const weir_type *parse_element(weir_parser *p, const char *container,
                                      bool (*is_valid)(const weir_type *type)) {
  weir_lexer start = p->token;
  const weir_type *element = weir_expect_type(p);
  if (!weir_failed(p) && !is_valid(element))
    weir_error_at(p, weir_token_location(p, &start), "%s is not a valid element type for a %s",
                  weir_type_text(element), container);
  return element;
}

static bool is_vector_element(const weir_type *type) {
  return is_scalar(type) || is_of_dialect(type);
}

static bool is_tensor_element(const weir_type *type) {
  return is_vector_element(type) || weir_type_is(type, &weir_complex_type_def) ||
         weir_type_is(type, &weir_vector_type_def) ||
         weir_type_is(type, &weir_scalable_vector_type_def);
}

static bool is_memref_element(const weir_type *type) {
  return is_tensor_element(type) || weir_type_is(type, &weir_memref_type_def);
}

// ---- Types with a keyword and angle brackets

static const weir_type *parse_vector(weir_parser *p) {
  weir_ints shape = parse_shape(p, true);
  const weir_type *element = parse_element(p, "vector", is_vector_element);
  weir_expect(p, ">");
  const weir_type_def *def = &weir_vector_type_def;
  for (size_t i = 0; i < shape.count; i++)
    if (shape.at[i] < 0) def = &weir_scalable_vector_type_def;
  return weir_type_get(p->ctx, def, &(weir_params){.ints = shape, .types = {&element, 1}});
}

static const weir_type *parse_tensor(weir_parser *p) {
  weir_ints shape = parse_shape(p, false);
  const weir_type *element = parse_element(p, "tensor", is_tensor_element);
  const weir_attr *encoding = weir_accept_kind(p, ',') ? weir_expect_attr(p, NULL) : NULL;
  weir_expect(p, ">");
  bool is_plain = !encoding && (shape.count == 0 || shape.at[0] != WEIR_UNRANKED);
  weir_params params = {shape, {&element, 1}, {&encoding, encoding != NULL}, {0}};
  return weir_type_get(p->ctx, is_plain ? &weir_tensor_type_def : &weir_general_tensor_type_def,
                       &params);
}

static const weir_type *parse_memref(weir_parser *p) {
  weir_ints shape = parse_shape(p, false);
  const weir_type *element = parse_element(p, "memref", is_memref_element);
  const weir_attr *attrs[2];
  size_t count = 0;
  while (count < 2 && weir_accept_kind(p, ',')) attrs[count++] = weir_expect_attr(p, NULL);
  if (count && weir_attr_is(attrs[0], &weir_strided_attr_def) &&
      weir_attr_params(attrs[0])->ints.count != shape.count + 1)
    weir_parser_error(p, "expected one stride for each of the %zu dimensions", shape.count);
  weir_expect(p, ">");
  weir_params params = {shape, {&element, 1}, {attrs, count}, {0}};
  return weir_type_get(p->ctx, &weir_memref_type_def, &params);
}

static const weir_type *parse_complex(weir_parser *p) {
  weir_expect(p, "<");
  const weir_type *element = parse_element(p, "complex number", is_scalar);
  weir_expect(p, ">");
  return weir_type_get(p->ctx, &weir_complex_type_def, &(weir_params){.types = {&element, 1}});
}

static const weir_type *parse_tuple(weir_parser *p) {
  weir_expect(p, "<");
  weir_types elements = weir_at(p, '>') ? WEIR_NO_TYPES : weir_expect_types(p);
  weir_expect(p, ">");
  return weir_type_get(p->ctx, &weir_tuple_type_def, &(weir_params){.types = elements});
}

static const weir_type *parse_none(weir_parser *p) { return weir_none_type(p->ctx); }

static const struct type_keyword {
  const char *word;
  const weir_type *(*parse)(weir_parser *p);
} type_keywords[] = {{"vector", parse_vector},   {"tensor", parse_tensor}, {"memref", parse_memref},
                     {"complex", parse_complex}, {"tuple", parse_tuple},   {"none", parse_none}};

static const struct type_keyword *find_keyword(weir_string word) {
  for (size_t i = 0; i < WEIR_COUNT_OF(type_keywords); i++)
    if (word.at[0] == type_keywords[i].word[0] && weir_spells(word, type_keywords[i].word))
      return &type_keywords[i];
  return NULL;
}

// ---- Any type

weir_types weir_expect_types(weir_parser *p) {
  weir_type_vector types = {0};
  do {
    weir_push(p->op->scratch, &types, weir_expect_type(p));
  } while (weir_accept_kind(p, ','));
  return WEIR_AS(weir_types, types);
}

static weir_types parse_type_list(weir_parser *p) {
  weir_expect(p, "(");
  weir_types types = weir_at(p, ')') ? WEIR_NO_TYPES : weir_expect_types(p);
  weir_expect(p, ")");
  return types;
}

static weir_functional_type parse_aliased_function(weir_parser *p) {
  weir_lexer start = p->token;
  const weir_type *type = weir_expect_type(p);
  if (weir_type_is(type, &weir_function_type_def))
    return (weir_functional_type){weir_function_inputs(type), weir_function_results(type)};
  weir_error_at(p, weir_token_location(p, &start), "expected function type");
  return (weir_functional_type){0};
}

weir_functional_type weir_expect_functional_type(weir_parser *p) {
  if (!weir_at(p, '(')) return parse_aliased_function(p);
  weir_types inputs = parse_type_list(p);
  weir_expect(p, "->");
  if (weir_at(p, '(')) return (weir_functional_type){inputs, parse_type_list(p)};
  const weir_type **result = WEIR_NEW(p->op->scratch, const weir_type *, 1);
  *result = weir_expect_type(p);
  return (weir_functional_type){inputs, {result, 1}};
}

static const weir_type *parse_function(weir_parser *p) {
  weir_functional_type parts = weir_expect_functional_type(p);
  return weir_function_type(p->ctx, parts.inputs, parts.results);
}

static const weir_type *parse_named(weir_parser *p) {
  const struct type_keyword *keyword = find_keyword(p->token.text);
  const weir_type *scalar = keyword ? NULL : scalar_type(p->ctx, p->token.text);
  if (!keyword && !scalar) return NULL;
  if (weir_type_is(scalar, &weir_none_type_def))
    weir_parser_error(p, "integer bitwidth is limited to %d bits", MAX_INTEGER_WIDTH);
  weir_advance(p);
  return keyword ? keyword->parse(p) : scalar;
}

bool weir_at_type(const weir_parser *p) {
  if (!weir_at(p, WEIR_TOKEN_WORD)) return weir_at(p, '(') || weir_at(p, '!');
  return find_keyword(p->token.text) || scalar_type(p->ctx, p->token.text);
}

/// The type of `dialect` whose name, without the dialect's, is the next token; or NULL.
static const weir_type_def *find_short_name(const weir_parser *p, const weir_dialect_def *dialect) {
  for (size_t i = 0; dialect && i < dialect->types.count; i++) {
    const char *dot = strchr(dialect->types.at[i]->name, '.');
    if (dot && weir_spells(p->token.text, dot + 1)) return dialect->types.at[i];
  }
  return NULL;
}

static const weir_type *parse_type(weir_parser *p, const weir_dialect_def *dialect) {
  if (weir_at(p, '!')) return weir_parse_dialect_type(p);
  if (weir_at(p, '(')) return parse_function(p);
  if (!weir_at(p, WEIR_TOKEN_WORD)) return NULL;
  const weir_type *builtin = parse_named(p);
  const weir_type_def *def = builtin ? NULL : find_short_name(p, dialect);
  if (!def) return builtin;
  weir_advance(p);
  return weir_parse_type_body(p, def);
}

const weir_type *weir_expect_type_in(weir_parser *p, const weir_dialect_def *dialect) {
  if (!weir_enter_item(p)) return weir_none_type(p->ctx);
  const weir_type *type = parse_type(p, dialect);
  p->item_depth--;
  if (!type) weir_expected(p, "a type");
  else weir_check_item_depth(p, weir_type_depth(type));
  return weir_failed(p) ? weir_none_type(p->ctx) : type;
}

const weir_type *weir_expect_type(weir_parser *p) { return weir_expect_type_in(p, NULL); }
