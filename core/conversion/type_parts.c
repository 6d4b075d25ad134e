// Converts a type or an attribute by converting its parts, for a converter with `converts_parts`.
#include "conversion/type_cache.h"

const weir_interface weir_type_parts_interface = {.name = "type parts"};

static const weir_type *converted_to_one(weir_type_cache *cache, const weir_type *type,
                                         const char **refusal) {
  const weir_converted_type *converted = weir_converted_type_of(cache, type);
  if (converted->types.count == 1) return converted->types.at[0];
  *refusal = converted->refusal ? converted->refusal
                                : weir_arena_format(cache->arena, "%s becomes %zu types, not one",
                                                    weir_type_text(type), converted->types.count);
  return NULL;
}

/// Returns why a part has no conversion, or NULL.
static const char *convert_params(weir_type_cache *cache, weir_params *params, bool is_constant) {
  const weir_type **types = WEIR_NEW(cache->arena, const weir_type *, params->types.count);
  const weir_attr **attrs = WEIR_NEW(cache->arena, const weir_attr *, params->attrs.count);
  const char *refusal = NULL;
  for (size_t i = 0; i < params->types.count && !refusal; i++)
    if (params->types.at[i]) types[i] = converted_to_one(cache, params->types.at[i], &refusal);
  for (size_t i = 0; i < params->attrs.count && !refusal; i++)
    if (params->attrs.at[i])
      attrs[i] = weir_converted_attr(cache, params->attrs.at[i], is_constant, &refusal);
  params->types.at = types;
  params->attrs.at = attrs;
  return refusal;
}

// ---- Attributes

static bool is_number(const weir_attr *attr) {
  return weir_attr_is(attr, &weir_integer_attr_def) || weir_attr_is(attr, &weir_float_attr_def) ||
         weir_attr_is(attr, &weir_dense_attr_def);
}

static uint64_t bit_at(const weir_attr *number, size_t position) {
  unsigned width = weir_element_width(weir_attr_type(number));
  return (uint64_t)weir_attr_int_at(number, position / width) >> position % width & 1;
}

static const weir_attr *convert_number(weir_arena *arena, const weir_attr *number,
                                       const weir_type *to) {
  const weir_type *from = weir_attr_type(number), *element = weir_element_type(to);
  unsigned width = weir_element_width(to), from_width = weir_element_width(from);
  if (!width || width > 64 || !from_width || from_width > 64) return NULL;
  size_t count = weir_element_count(to);
  bool keeps_value = count == weir_element_count(from) &&
                     weir_is_float(element) == weir_is_float(weir_element_type(from));
  if (!keeps_value && count * width != weir_element_count(from) * from_width) return NULL;
  if (weir_attr_is_splat(number) && count <= weir_element_count(from)) count = 1;
  else if (weir_attr_is_splat(number) && count > WEIR_MAX_NESTING) return NULL;

  int64_t *bits = WEIR_NEW(arena, int64_t, count);
  for (size_t i = 0; i < count; i++) {
    if (!keeps_value) {
      for (unsigned bit = 0; bit < width; bit++)
        bits[i] |= (int64_t)(bit_at(number, i * width + bit) << bit);
    } else if (weir_is_float(element)) {
      bits[i] = (int64_t)weir_float_to_bits(weir_float_type_format(element),
                                            weir_attr_float_at(number, i));
    } else {
      uint64_t value = (uint64_t)(bits[i] = weir_attr_int_at(number, i));
      if (weir_sign_extend(value, width) != bits[i] && weir_zero_extend(value, width) != value)
        return NULL;
    }
  }
  return weir_bits_attr(to, (weir_ints){bits, count});
}

const weir_attr *weir_converted_attr(weir_type_cache *cache, const weir_attr *attr,
                                     bool is_constant, const char **refusal) {
  if (is_number(attr)) {
    if (!is_constant) return attr;
    const weir_type *type = converted_to_one(cache, weir_attr_type(attr), refusal);
    if (!type || type == weir_attr_type(attr)) return type ? attr : NULL;
    const weir_attr *converted = convert_number(cache->arena, attr, type);
    if (!converted)
      *refusal = weir_arena_format(cache->arena, "%s does not fit in %s", weir_attr_text(attr),
                                   weir_type_text(type));
    return converted;
  }
  weir_params params = *weir_attr_params(attr);
  if (weir_attr_is(attr, &weir_int_array_attr_def) || (!params.types.count && !params.attrs.count))
    return attr;
  uint64_t key = (uint64_t)weir_attr_id(attr) << 1 | is_constant;
  const weir_attr *converted = weir_map_get(&cache->attrs, key);
  if (converted) return converted;
  const char *failure = convert_params(cache, &params, is_constant);
  if (failure) {
    *refusal = failure;
    return NULL;
  }
  converted = weir_attr_get(weir_attr_context(attr), weir_attr_def_of(attr), &params);
  weir_map_put(cache->arena, &cache->attrs, key, converted);
  return converted;
}

// A number in a field with a constraint is an index, an alignment or the like.
const weir_attr *weir_converted_field(weir_type_cache *cache, const weir_op *op, size_t field,
                                      const char **refusal) {
  bool is_constant =
      !weir_op_def_of(op)->attrs.at[field].constraint || weir_op_has_trait(op, WEIR_CONSTANT);
  return weir_converted_attr(cache, weir_op_attr_field(op, field), is_constant, refusal);
}

// ---- Types

static weir_converted_type *entry_of(const weir_type_query *query) {
  weir_type_cache *cache = query->cache;
  return WEIR_ID_SLOT(weir_converted_type, cache->arena, &cache->by_type,
                      weir_type_id(query->type));
}

static weir_status refuse_for_part(weir_type_query *query, const char *refusal) {
  query->refusal = refusal;
  return WEIR_FAILED;
}

static weir_status accept(weir_type_query *query, const weir_type *rebuilt) {
  if (rebuilt == query->type) return weir_type_becomes(query, rebuilt);
  const weir_type_def *def = weir_type_def_of(rebuilt);
  const weir_type_parts *parts = weir_type_interface(rebuilt, &weir_type_parts_interface);
  const char *refusal = def->verify ? def->verify(rebuilt) : NULL;
  if (!refusal && parts && parts->refusal) refusal = parts->refusal(query->type, rebuilt);
  if (def == &weir_vector_type_def && !weir_element_width(rebuilt))
    refusal = "its elements would not be scalars";
  return refusal ? weir_type_refuse(query, "%s", refusal) : weir_type_becomes(query, rebuilt);
}

static weir_status rebuild_function(weir_type_query *query) {
  weir_types sides[] = {weir_function_inputs(query->type), weir_function_results(query->type)};
  for (weir_types *side = sides; side < sides + WEIR_COUNT_OF(sides); side++) {
    weir_type_vector all = {0};
    for (size_t i = 0; i < side->count; i++) {
      weir_types parts;
      if (weir_type_query_nested(query, side->at[i], &parts) != WEIR_OK) return WEIR_FAILED;
      for (size_t j = 0; j < parts.count; j++) weir_push(query->cache->arena, &all, parts.at[j]);
    }
    *side = WEIR_AS(weir_types, all);
  }
  return accept(query, weir_function_type(weir_type_context(query->type), sides[0], sides[1]));
}

static void add_unseen(weir_arena *arena, weir_type_vector *list, weir_map *seen,
                       const weir_params *params) {
  for (size_t i = 0; params && i < params->types.count; i++) {
    const weir_type *part = params->types.at[i];
    if (!part || weir_map_get(seen, WEIR_KEY(part))) continue;
    weir_map_put(arena, seen, WEIR_KEY(part), part);
    weir_push(arena, list, part);
  }
}

/// Whether a rule changes any type that the body reaches. Asking for their conversions would not
/// do, since they may lead back here.
static bool body_changes(weir_type_cache *cache, const weir_type *type) {
  weir_arena *arena = weir_arena_create(weir_type_context(type));
  weir_type_vector reached = {0};
  weir_map seen = {0};
  add_unseen(arena, &reached, &seen, weir_type_body(type));
  bool changes = false;
  for (size_t i = 0; i < reached.count && !changes; i++) {
    weir_type_query query = {.cache = cache, .type = reached.at[i]};
    weir_status status = weir_try_type_rules(&query);
    if (status == WEIR_NO_MATCH) {
      add_unseen(arena, &reached, &seen, weir_type_params(query.type));
      add_unseen(arena, &reached, &seen, weir_type_body(query.type));
    } else {
      changes = status != WEIR_OK || query.types.count != 1 || query.types.at[0] != query.type;
    }
  }
  weir_arena_destroy(arena);
  return changes;
}

static weir_status rebuild_body(weir_type_query *query) {
  weir_type_cache *cache = query->cache;
  if (!body_changes(cache, query->type)) return weir_type_becomes(query, query->type);
  const weir_type_parts *parts = weir_type_interface(query->type, &weir_type_parts_interface);
  if (!parts || !parts->fresh_identity)
    return weir_type_refuse(query, "its body changes, and its dialect cannot name another");
  const weir_type *fresh = parts->fresh_identity(query->type);

  // The body may lead back here, and must find the answer.
  *entry_of(query) = (weir_converted_type){.types = {&fresh, 1}, .is_known = true};
  weir_params body = *weir_type_body(query->type);
  const char *refusal = convert_params(cache, &body, false);
  if (refusal) return refuse_for_part(query, refusal);
  if (!weir_type_set_body(fresh, &body))
    return weir_type_refuse(query, "a type within it has taken its new name");
  return accept(query, fresh);
}

weir_status weir_rebuild_type(weir_type_query *query) {
  const weir_type *type = query->type;
  if (weir_type_body(type)) return rebuild_body(query);
  // Any cycle goes through a body, and ends there. So this type may be asked for again meanwhile.
  entry_of(query)->is_known = false;
  if (weir_type_is(type, &weir_function_type_def)) return rebuild_function(query);
  weir_params params = *weir_type_params(type);
  const char *refusal = convert_params(query->cache, &params, false);
  if (refusal) return refuse_for_part(query, refusal);
  return accept(query, weir_type_get(weir_type_context(type), weir_type_def_of(type), &params));
}
