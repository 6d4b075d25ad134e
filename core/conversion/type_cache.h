// Runs a type converter's rules, once for each type.
#ifndef WEIR_CONVERSION_TYPE_CACHE_H
#define WEIR_CONVERSION_TYPE_CACHE_H

#include "rewrite/rewriter.h"
#include <weir/conversion.h>

typedef struct weir_type_cache {
  const weir_type_converter *converter; ///< May be NULL.
  weir_arena *arena;
  void *data;
  weir_id_table by_type;
  unsigned depth;
} weir_type_cache;

typedef struct weir_converted_type {
  weir_types types;
  const char *refusal; ///< NULL if the type has a conversion.
  bool is_known;
  bool is_legal; ///< It becomes itself.
} weir_converted_type;

const weir_converted_type *weir_run_type_rules(weir_type_cache *cache, const weir_type *type);

static inline const weir_converted_type *weir_converted_type_of(weir_type_cache *cache,
                                                                const weir_type *type) {
  const weir_converted_type *known =
      WEIR_ID_FIND(weir_converted_type, &cache->by_type, weir_type_id(type));
  return known && known->is_known ? known : weir_run_type_rules(cache, type);
}

/// Whether the converter leaves all of the op's types as they are.
bool weir_op_types_are_legal(weir_type_cache *cache, const weir_op *op);

#endif
