// Joins pieces of memory into values, and splits values into pieces. Bitcast puts lower components
// in lower bits, which is the order of bytes in a buffer.
#include "unify.h"

/// Storage capabilities allow narrow types to be loaded, stored and converted, but nothing else.
static void computes_with(const weir_emitter *e, const weir_type *type) {
  uint64_t size = weir_scalar_size(type);
  if (size)
    e->unifier->computes_with[__builtin_ctzll(size)][weir_is_float(weir_element_type(type))] = true;
}

void weir_require_capabilities(const weir_unifier *unifier) {
  static const struct {
    size_t size_class;
    bool is_float;
    weir_spirv_capability capability;
  } rows[] = {{0, false, WEIR_SPIRV_CAPABILITY_INT8},
              {1, false, WEIR_SPIRV_CAPABILITY_INT16},
              {1, true, WEIR_SPIRV_CAPABILITY_FLOAT16},
              {3, false, WEIR_SPIRV_CAPABILITY_INT64}};
  for (size_t i = 0; i < WEIR_COUNT_OF(rows); i++)
    if (unifier->computes_with[rows[i].size_class][rows[i].is_float])
      weir_spirv_require_capability(unifier->module, rows[i].capability);
}

weir_value *weir_reinterpret(const weir_emitter *e, weir_value *value, const weir_type *type) {
  if (weir_value_type(value) == type) return value;
  computes_with(e, weir_value_type(value));
  computes_with(e, type);
  return weir_spirv_bitcast(e->b, type, value);
}

weir_value *weir_construct(const weir_emitter *e, const weir_type *type, weir_values parts) {
  for (size_t i = 0; i < parts.count; i++) computes_with(e, weir_value_type(parts.at[i]));
  return weir_spirv_composite_construct(e->b, type, parts);
}

weir_value *weir_part(const weir_emitter *e, weir_value *composite, size_t index) {
  weir_value *part = weir_extract(e->b, composite, index);
  computes_with(e, weir_value_type(part));
  return part;
}

/// The vector as which a scalar that is wider than a piece is handled. Vectors end at four.
static const weir_type *carrier_of(const weir_type *scalar, const weir_type *piece) {
  uint64_t lanes = weir_data_size(scalar) / weir_scalar_size(piece);
  if (lanes <= 4) return weir_vector_type(weir_element_type(piece), lanes);
  return weir_vector_type(weir_integer_type(weir_type_context(scalar), 32), 2);
}

/// How many components of `vector` are handled together: one, or as many as fill a piece.
static size_t group_length(const weir_type *vector, const weir_type *piece) {
  return WEIR_MAX(weir_data_size(piece) / weir_scalar_size(vector), 1U);
}

static const weir_type *group_type(const weir_type *vector, size_t length) {
  const weir_type *element = weir_element_type(vector);
  return length == 1 ? element : weir_vector_type(element, length);
}

weir_value *weir_join(const weir_emitter *e, const weir_type *type, weir_values pieces) {
  if (pieces.count == 1 || e->b->status != WEIR_OK) return weir_reinterpret(e, pieces.at[0], type);
  const weir_type *piece = weir_value_type(pieces.at[0]);
  if (!weir_is_vector(type))
    return weir_reinterpret(e, weir_join(e, carrier_of(type, piece), pieces), type);

  size_t length = group_length(type, piece), count = weir_element_count(type) / length;
  size_t each = pieces.count / count;
  weir_value **groups = WEIR_NEW(e->arena, weir_value *, count);
  for (size_t i = 0; i < count; i++)
    groups[i] = weir_join(e, group_type(type, length), (weir_values){pieces.at + i * each, each});
  return weir_construct(e, type, (weir_values){groups, count});
}

static weir_value *group_of(const weir_emitter *e, weir_value *vector, size_t first,
                            size_t length) {
  if (length == 1) return weir_part(e, vector, first);
  int64_t *components = WEIR_NEW(e->arena, int64_t, length);
  for (size_t i = 0; i < length; i++) components[i] = (int64_t)(first + i);
  weir_spirv_chain chain = weir_spirv_chain_from(e->arena, vector);
  weir_spirv_chain_swizzle(&chain, (weir_ints){components, length});
  computes_with(e, weir_value_type(vector));
  return weir_spirv_chain_load(e->b, &chain);
}

void weir_split(const weir_emitter *e, weir_value *value, const weir_type *piece,
                weir_value_vector *pieces) {
  const weir_type *type = weir_value_type(value);
  if (e->b->status != WEIR_OK) return;
  if (weir_data_size(type) == weir_data_size(piece)) {
    weir_push(e->arena, pieces, weir_reinterpret(e, value, piece));
  } else if (!weir_is_vector(type)) {
    weir_split(e, weir_reinterpret(e, value, carrier_of(type, piece)), piece, pieces);
  } else {
    size_t length = group_length(type, piece);
    for (size_t first = 0; first < weir_element_count(type); first += length)
      weir_split(e, group_of(e, value, first, length), piece, pieces);
  }
}
