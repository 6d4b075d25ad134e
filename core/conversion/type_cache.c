// Type conversion: the rules' side, and the patterns' side.
#include "conversion/type_cache.h"

/// Bodies of recursive types can chain further than types can nest.
enum { MAX_QUERY_DEPTH = 4 * WEIR_MAX_NESTING };

// ---- Inside a rule

weir_status weir_type_becomes(weir_type_query *query, const weir_type *type) {
  if (!type) return weir_type_refuse(query, "its rule gave NULL");
  weir_push(query->cache->arena, &query->types, type);
  return WEIR_OK;
}

weir_status weir_type_refuse(weir_type_query *query, const char *format, ...) {
  weir_arena *arena = query->cache->arena;
  va_list arguments;
  va_start(arguments, format);
  const char *reason = weir_arena_vformat(arena, format, arguments);
  va_end(arguments);
  query->refusal =
      weir_arena_format(arena, "cannot convert type %s: %s", weir_type_text(query->type), reason);
  return WEIR_FAILED;
}

weir_status weir_type_query_nested(weir_type_query *query, const weir_type *type,
                                   weir_types *converted) {
  const weir_converted_type *nested = weir_converted_type_of(query->cache, type);
  *converted = nested->types;
  if (!nested->refusal) return WEIR_OK;
  query->refusal = nested->refusal;
  return WEIR_FAILED;
}

void *weir_type_query_data(const weir_type_query *query) { return query->data; }

weir_arena *weir_type_query_arena(const weir_type_query *query) { return query->cache->arena; }

// ---- Running the rules

static weir_status try_rules(weir_type_query *query, weir_type_rules rules) {
  for (size_t i = 0; i < rules.count; i++) {
    if (rules.at[i].root && !weir_type_is(query->type, rules.at[i].root)) continue;
    weir_status status = rules.at[i].convert(query, query->type);
    if (status != WEIR_NO_MATCH) return status;
    query->types.count = 0;
    query->refusal = NULL;
  }
  return WEIR_NO_MATCH;
}

weir_status weir_try_type_rules(weir_type_query *query) {
  weir_status status = WEIR_NO_MATCH;
  for (const weir_type_converter *converter = query->cache->converter;
       converter && status == WEIR_NO_MATCH; converter = converter->fallback) {
    query->data = converter->data ? converter->data : query->cache->data;
    status = try_rules(query, converter->rules);
  }
  return status;
}

static void answer(weir_type_query *query) {
  weir_status status = query->cache->depth > MAX_QUERY_DEPTH
                           ? weir_type_refuse(query, "it nests too deeply")
                           : weir_try_type_rules(query);
  if (status == WEIR_NO_MATCH)
    status = weir_converts_parts(query->cache) ? weir_rebuild_type(query)
                                               : weir_type_becomes(query, query->type);
  if (status == WEIR_FAILED && !query->refusal) weir_type_refuse(query, "its rule failed");
}

const weir_converted_type *weir_run_type_rules(weir_type_cache *cache, const weir_type *type) {
  weir_converted_type *entry =
      WEIR_ID_SLOT(weir_converted_type, cache->arena, &cache->by_type, weir_type_id(type));
  *entry = (weir_converted_type){.refusal = "cannot convert a type that contains itself",
                                 .is_known = true};
  weir_type_query query = {.cache = cache, .type = type};
  cache->depth++;
  answer(&query);
  cache->depth--;
  entry->is_known = true;
  entry->refusal = query.refusal;
  entry->types = query.refusal ? WEIR_NO_TYPES : WEIR_AS(weir_types, query.types);
  entry->is_legal = entry->types.count == 1 && entry->types.at[0] == type;
  return entry;
}

// ---- Legality

static bool types_are_legal(weir_type_cache *cache, weir_types types) {
  for (size_t i = 0; i < types.count; i++)
    if (!weir_converted_type_of(cache, types.at[i])->is_legal) return false;
  return true;
}

static bool values_are_legal(weir_type_cache *cache, weir_values values) {
  for (size_t i = 0; i < values.count; i++)
    if (!weir_converted_type_of(cache, weir_value_type(values.at[i]))->is_legal) return false;
  return true;
}

bool weir_op_types_are_legal(weir_type_cache *cache, const weir_op *op) {
  if (!values_are_legal(cache, weir_op_all_operands(op)) ||
      !values_are_legal(cache, weir_op_results(op)))
    return false;
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    weir_for_each_block (block, weir_op_region(op, i))
      if (!values_are_legal(cache, weir_block_args(block))) return false;
  weir_attrs attrs = weir_converts_parts(cache) ? weir_op_attr_fields(op) : (weir_attrs){0};
  const char *refusal;
  for (size_t i = 0; i < attrs.count; i++)
    if (attrs.at[i] && weir_converted_field(cache, op, i, &refusal) != attrs.at[i]) return false;
  if (!weir_op_has_trait(op, WEIR_FUNCTION)) return true;
  const weir_type *signature = weir_attr_type(weir_op_attr(op, "function_type"));
  return !weir_type_is(signature, &weir_function_type_def) ||
         (types_are_legal(cache, weir_function_inputs(signature)) &&
          types_are_legal(cache, weir_function_results(signature)));
}

// ---- Inside a pattern

static weir_rewriter *rewriter_with_types(const weir_match *m) {
  weir_rewriter *rewriter = weir_rewriter_of(m);
  if (!rewriter->types) {
    rewriter->types = WEIR_NEW(rewriter->arena, weir_type_cache, 1);
    rewriter->types->arena = rewriter->arena;
  }
  return rewriter;
}

const weir_attr *weir_convert_attr(const weir_match *m, const weir_attr *attr) {
  weir_rewriter *rewriter = rewriter_with_types(m);
  return weir_converted_attr(rewriter->types, attr, true, &rewriter->type_reason);
}

bool weir_convert_type_to_many(const weir_match *m, const weir_type *type, weir_types *converted) {
  weir_rewriter *rewriter = rewriter_with_types(m);
  const weir_converted_type *entry = weir_converted_type_of(rewriter->types, type);
  *converted = entry->types;
  if (entry->refusal) rewriter->type_reason = entry->refusal;
  return !entry->refusal;
}

const weir_type *weir_convert_type(const weir_match *m, const weir_type *type) {
  weir_types converted;
  if (!weir_convert_type_to_many(m, type, &converted)) return NULL;
  if (converted.count == 1) return converted.at[0];
  weir_rewriter *rewriter = weir_rewriter_of(m);
  if (rewriter->wants_reasons)
    rewriter->type_reason = weir_arena_format(weir_match_arena(m), "%s becomes %zu types, not one",
                                              weir_type_text(type), converted.count);
  return NULL;
}

const weir_type *weir_converted_result_type(const weir_match *m) {
  weir_values results = weir_op_results(m->op);
  return results.count ? weir_convert_type(m, weir_value_type(results.at[0])) : NULL;
}

static bool convert_all(const weir_match *m, weir_types types, weir_type_vector *all) {
  for (size_t i = 0; i < types.count; i++) {
    weir_types converted;
    if (!weir_convert_type_to_many(m, types.at[i], &converted)) return false;
    for (size_t j = 0; j < converted.count; j++)
      weir_push(weir_match_arena(m), all, converted.at[j]);
  }
  return true;
}

const weir_type *weir_convert_signature(const weir_match *m, const weir_type *type) {
  weir_type_vector inputs = {0}, results = {0};
  if (!weir_type_is(type, &weir_function_type_def) ||
      !convert_all(m, weir_function_inputs(type), &inputs) ||
      !convert_all(m, weir_function_results(type), &results))
    return NULL;
  return weir_function_type(weir_type_context(type), WEIR_AS(weir_types, inputs),
                            WEIR_AS(weir_types, results));
}

bool weir_can_convert_region(const weir_match *m, const weir_region *region) {
  weir_for_each_block (block, region) {
    weir_values args = weir_block_args(block);
    weir_types converted;
    for (size_t i = 0; i < args.count; i++)
      if (!weir_convert_type_to_many(m, weir_value_type(args.at[i]), &converted)) return false;
  }
  return true;
}
