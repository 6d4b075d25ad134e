// A growable vector and a hash map. Both start as {0} and live in an arena, always the same one.
#ifndef WEIR_CONTAINERS_H
#define WEIR_CONTAINERS_H

#include <weir/support.h>

WEIR_BEGIN_DECLS

// ---- Vectors

#define WEIR_VECTOR(element_type)                                                                  \
  struct {                                                                                         \
    element_type *at;                                                                              \
    size_t count, capacity;                                                                        \
  }

/// For the macros below. Moves an array that only this function allocated to room for at least
/// `needed` elements, and updates `capacity`. The added room is not zeroed, and the old address may
/// become invalid.
WEIR_API void *weir_arena_grow(weir_arena *arena, void *array, size_t *capacity, size_t needed,
                               size_t element_size);

#define weir_reserve(arena, vector, needed)                                                        \
  ((needed) > (vector)->capacity                                                                   \
       ? (void)((vector)->at = (__typeof__((vector)->at))weir_arena_grow(                          \
                    arena, (void *)(vector)->at, &(vector)->capacity, needed,                      \
                    sizeof *(vector)->at))                                                         \
       : (void)0)

/// The element is evaluated first, so it may read the vector or push to it.
#define weir_push(arena, vector, ...)                                                              \
  do {                                                                                             \
    __typeof__(*(vector)->at) pushed_ = (__VA_ARGS__);                                             \
    weir_reserve(arena, vector, (vector)->count + 1);                                              \
    (vector)->at[(vector)->count++] = pushed_;                                                     \
  } while (0)

#define weir_pop(vector) ((vector)->at[--(vector)->count])
/// A vector as a slice: WEIR_AS(weir_values, vector).
#define WEIR_AS(slice_type, vector) ((slice_type){(vector).at, (vector).count})

typedef WEIR_VECTOR(int64_t) weir_int_vector;
typedef WEIR_VECTOR(weir_op *) weir_op_vector;
typedef WEIR_VECTOR(weir_value *) weir_value_vector;
typedef WEIR_VECTOR(weir_block *) weir_block_vector;
typedef WEIR_VECTOR(const weir_type *) weir_type_vector;
typedef WEIR_VECTOR(const weir_attr *) weir_attr_vector;

// ---- Maps. They have no iteration, so that no result can depend on an address.

/// From a 64-bit key other than UINT64_MAX to a pointer. An absent key gives NULL.
typedef struct weir_map {
  struct weir_map_entry *entries;
  size_t count, capacity;
} weir_map;

#define WEIR_KEY(pointer) ((uint64_t)(uintptr_t)(pointer))

WEIR_API void *weir_map_get(const weir_map *map, uint64_t key);
/// The key's value, added as NULL if absent. The address lasts until the next addition.
WEIR_API void **weir_map_slot(weir_arena *arena, weir_map *map, uint64_t key);
WEIR_API void weir_map_put(weir_arena *arena, weir_map *map, uint64_t key, const void *value);

WEIR_END_DECLS
#endif
