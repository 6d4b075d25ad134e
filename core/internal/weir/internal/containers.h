// Growable arrays, hash maps and text buffers. All live in an arena and start as {0}.
#ifndef WEIR_INTERNAL_CONTAINERS_H
#define WEIR_INTERNAL_CONTAINERS_H

#include <stdarg.h>
#include <weir/support.h>

#define WEIR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WEIR_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint64_t weir_align_up(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

static inline bool weir_is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }

/// The low `width` bits of `value`, sign- or zero-extended.
static inline int64_t weir_sign_extend(uint64_t value, unsigned width) {
  return width == 0 || width >= 64 ? (int64_t)value
                                   : (int64_t)(value << (64 - width)) >> (64 - width);
}
static inline uint64_t weir_zero_extend(uint64_t value, unsigned width) {
  return width >= 64 ? value : value & ((UINT64_C(1) << width) - 1);
}

static inline uint64_t weir_hash_mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}
WEIR_API uint64_t weir_hash_bytes(uint64_t hash, weir_string bytes);

// ---- Arenas

WEIR_API weir_context *weir_arena_context(const weir_arena *arena);
/// Frees all that was allocated, and keeps the arena.
WEIR_API void weir_arena_reset(weir_arena *arena);
WEIR_API void *weir_arena_copy(weir_arena *arena, const void *memory, size_t count,
                               size_t element_size);
WEIR_API const char *weir_arena_vformat(weir_arena *arena, const char *format, va_list arguments);
/// Moves an array that only this function allocated to room for at least `needed` elements, and
/// updates `capacity`. The added room is not zeroed, and the old address may become invalid.
WEIR_API void *weir_arena_grow(weir_arena *arena, void *array, size_t *capacity, size_t needed,
                               size_t element_size);

// ---- Arrays

#define WEIR_VECTOR(element_type)                                                                  \
  struct {                                                                                         \
    element_type *at;                                                                              \
    size_t count, capacity;                                                                        \
  }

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

/// The same from the ids of ops, values or blocks. Neighbouring ids share a page, so a walk through
/// a large function stays in the cache.
typedef struct weir_id_map {
  weir_map pages;
} weir_id_map;

WEIR_API void *weir_id_map_get(const weir_id_map *map, uint32_t id);
/// The address lasts as long as the arena.
WEIR_API void **weir_id_map_slot(weir_arena *arena, weir_id_map *map, uint32_t id);
WEIR_API void weir_id_map_put(weir_arena *arena, weir_id_map *map, uint32_t id, const void *value);

/// The same from strings, which are borrowed.
typedef struct weir_string_map {
  struct weir_string_map_entry *entries;
  size_t count, capacity;
} weir_string_map;

WEIR_API void *weir_string_map_get(const weir_string_map *map, weir_string key);
WEIR_API void **weir_string_map_slot(weir_arena *arena, weir_string_map *map, weir_string key);

// ---- Text

/// Set `arena` before use. `at` is NUL-terminated once anything has been appended.
typedef struct weir_text_buffer {
  weir_arena *arena;
  char *at;
  size_t count, capacity;
} weir_text_buffer;

WEIR_API void weir_append(weir_text_buffer *buffer, weir_string text);
WEIR_API WEIR_PRINTF(2) void weir_append_format(weir_text_buffer *buffer, const char *format, ...);
WEIR_API weir_sink weir_buffer_sink(weir_text_buffer *buffer);

/// Finds what a mistyped word was meant to be: set `typed`, offer each candidate, and read `best`,
/// which stays NULL if none is close.
typedef struct weir_suggestion {
  weir_string typed;
  const char *best;
  size_t distance;
} weir_suggestion;

WEIR_API void weir_suggestion_offer(weir_suggestion *suggestion, const char *candidate);

#endif
