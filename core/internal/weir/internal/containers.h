// The containers that only Weir uses: more maps, and text buffers. All live in an arena and start
// as {0}.
#ifndef WEIR_INTERNAL_CONTAINERS_H
#define WEIR_INTERNAL_CONTAINERS_H

#include <stdarg.h>
#include <weir/containers.h>

#define WEIR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WEIR_MAX(a, b) ((a) > (b) ? (a) : (b))

/// For the rare way out of a hot function, which is then small enough to be inlined.
#define WEIR_OUT_OF_LINE __attribute__((noinline))

static inline uint64_t weir_align_up(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

static inline bool weir_is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }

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

// ---- Maps

/// Like weir_map, from strings, which are borrowed.
typedef struct weir_string_map {
  struct weir_string_map_entry *entries;
  size_t count, capacity;
} weir_string_map;

WEIR_API void *weir_string_map_get(const weir_string_map *map, weir_string key);
WEIR_API void **weir_string_map_slot(weir_arena *arena, weir_string_map *map, weir_string key);

// ---- Side tables, indexed by the dense ids of ops, values, blocks, types or kinds of op

enum { WEIR_IDS_IN_A_PAGE = 64 };

typedef struct weir_id_page {
  char *elements;
  uint32_t number;
} weir_id_page;

/// Elements of one type, which start zeroed and never move. Neighbouring ids share a page, and only
/// pages in use exist, so a table for one function costs that function and not its module.
typedef struct weir_id_map {
  weir_id_page *pages;
  uint32_t count, capacity;
} weir_id_map;

WEIR_API char *weir_id_map_find_page(const weir_id_map *map, uint32_t number);
WEIR_API char *weir_id_map_add_page(weir_arena *arena, weir_id_map *map, uint32_t number,
                                    size_t element_size);

/// NULL stands for a zeroed element.
static inline void *weir_id_map_find(const weir_id_map *map, uint32_t id, size_t element_size) {
  if (!map->count) return NULL;
  uint32_t number = id / WEIR_IDS_IN_A_PAGE;
  const weir_id_page *first = &map->pages[number & (map->capacity - 1)];
  char *elements = first->number == number ? first->elements : weir_id_map_find_page(map, number);
  return elements ? elements + id % WEIR_IDS_IN_A_PAGE * element_size : NULL;
}

static inline void *weir_id_map_element(weir_arena *arena, weir_id_map *map, uint32_t id,
                                        size_t element_size) {
  void *element = weir_id_map_find(map, id, element_size);
  if (element) return element;
  char *elements = weir_id_map_add_page(arena, map, id / WEIR_IDS_IN_A_PAGE, element_size);
  return elements + id % WEIR_IDS_IN_A_PAGE * element_size;
}

#define WEIR_ID_FIND(type, map, id) ((type *)weir_id_map_find(map, id, sizeof(type)))
#define WEIR_ID_SLOT(type, arena, map, id)                                                         \
  ((type *)weir_id_map_element(arena, map, id, sizeof(type)))

/// These three are for a table of pointers.
static inline void *weir_id_map_get(const weir_id_map *map, uint32_t id) {
  void **slot = WEIR_ID_FIND(void *, map, id);
  return slot ? *slot : NULL;
}
static inline void **weir_id_map_slot(weir_arena *arena, weir_id_map *map, uint32_t id) {
  return WEIR_ID_SLOT(void *, arena, map, id);
}
static inline void weir_id_map_put(weir_arena *arena, weir_id_map *map, uint32_t id,
                                   const void *value) {
  *weir_id_map_slot(arena, map, id) = (void *)value;
}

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

/// In quotes, within which a shell gives no character a meaning.
WEIR_API const char *weir_shell_word(weir_arena *arena, const char *word);

/// Finds what a mistyped word was meant to be: set `typed`, offer each candidate, and read `best`,
/// which stays NULL if none is close.
typedef struct weir_suggestion {
  weir_string typed;
  const char *best;
  size_t distance;
} weir_suggestion;

WEIR_API void weir_suggestion_offer(weir_suggestion *suggestion, const char *candidate);

#endif
