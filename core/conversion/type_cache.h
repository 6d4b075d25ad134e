// Runs a type converter's rules, once for each type.
#ifndef WEIR_CONVERSION_TYPE_CACHE_H
#define WEIR_CONVERSION_TYPE_CACHE_H

#include "rewrite/rewriter.h"
#include <weir/conversion.h>

typedef struct weir_type_cache {
  const weir_type_converter *converter; ///< May be NULL.
  weir_arena *arena;
  void *data;
  weir_id_map by_type;
  weir_map attrs; ///< What those with types inside became.
  unsigned depth;
} weir_type_cache;

typedef struct weir_converted_type {
  weir_types types;
  const char *refusal; ///< NULL if the type has a conversion.
  bool is_known;
  bool is_legal; ///< It becomes itself.
} weir_converted_type;

struct weir_type_query {
  weir_type_cache *cache;
  const weir_type *type;
  void *data;
  weir_type_vector types;
  const char *refusal;
};

/// WEIR_NO_MATCH if no rule of the converter or its fallbacks takes the type.
weir_status weir_try_type_rules(weir_type_query *query);
const weir_converted_type *weir_run_type_rules(weir_type_cache *cache, const weir_type *type);

static inline const weir_converted_type *weir_converted_type_of(weir_type_cache *cache,
                                                                const weir_type *type) {
  const weir_converted_type *known =
      WEIR_ID_FIND(weir_converted_type, &cache->by_type, weir_type_id(type));
  return known && known->is_known ? known : weir_run_type_rules(cache, type);
}

/// Whether the converter leaves all of the op's types as they are.
bool weir_op_types_are_legal(weir_type_cache *cache, const weir_op *op);

// ---- type_parts.c

static inline bool weir_converts_parts(const weir_type_cache *cache) {
  return cache && cache->converter && cache->converter->converts_parts;
}

/// The rule for a type that no other takes.
weir_status weir_rebuild_type(weir_type_query *query);
/// NULL, with `*refusal` set, if there is no conversion. Numbers stay unless `is_constant`.
const weir_attr *weir_converted_attr(weir_type_cache *cache, const weir_attr *attr,
                                     bool is_constant, const char **refusal);
/// What attribute field number `field` of `op` becomes, in the same way. It must be present.
const weir_attr *weir_converted_field(weir_type_cache *cache, const weir_op *op, size_t field,
                                      const char **refusal);

#endif
