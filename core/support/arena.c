// Arenas: small allocations bump through chunks, and large ones get a chunk each so that they can
// grow in place or be given back.
#include "support/memory.h"
#include <stdio.h>
#include <weir/internal/ir.h>

enum { FIRST_CHUNK = 2048, LARGEST_CHUNK = 256 << 10, HUGE_CHUNK = 16 << 20, LARGE = 4096 };

typedef struct chunk {
  struct chunk *next, **link;
} chunk;

struct weir_arena {
  char *cursor, *end;
  weir_context *context;
  chunk *chunks;
  size_t next_chunk_size, last_chunk_size;
  weir_arena *older, **link;
  uint64_t serial;
  char first_chunk[FIRST_CHUNK];
};

static void *reallocate(weir_context *ctx, void *memory, size_t size) {
  weir_heap *heap = weir_context_heap(ctx);
  void *moved = heap->reallocate(heap->allocator, memory, size);
  if (!moved && size) weir_out_of_memory(ctx);
  return moved;
}

static size_t total_size(const weir_arena *arena, size_t count, size_t element_size) {
  size_t size;
  if (__builtin_mul_overflow(count, element_size, &size) || size > SIZE_MAX / 4)
    weir_out_of_memory(arena->context);
  return size;
}

static void *link_chunk(chunk *added) {
  *added->link = added;
  if (added->next) added->next->link = &added->next;
  return added + 1;
}

WEIR_OUT_OF_LINE static void *add_chunk(weir_arena *arena, size_t size) {
  chunk *added = reallocate(arena->context, NULL, sizeof(chunk) + size);
  *added = (chunk){arena->chunks, &arena->chunks};
  return link_chunk(added);
}

static void free_chunks(weir_arena *arena) {
  while (arena->chunks) {
    chunk *freed = arena->chunks;
    arena->chunks = freed->next;
    reallocate(arena->context, freed, 0);
  }
}

static void bump_through(weir_arena *arena, char *memory, size_t size) {
  arena->cursor = memory;
  arena->end = memory + size;
  weir_poison(memory, size);
}

void weir_arena_reset(weir_arena *arena) {
  free_chunks(arena);
  arena->next_chunk_size = (size_t)2 * LARGE;
  bump_through(arena, arena->first_chunk, FIRST_CHUNK);
}

weir_arena *weir_arena_create(weir_context *ctx) {
  weir_heap *heap = weir_context_heap(ctx);
  weir_arena *arena = reallocate(ctx, NULL, sizeof *arena);
  arena->context = ctx;
  arena->chunks = NULL;
  arena->last_chunk_size = LARGEST_CHUNK;
  arena->serial = heap->arenas_created++;
  arena->older = heap->newest_arena;
  arena->link = &heap->newest_arena;
  if (arena->older) arena->older->link = &arena->older;
  heap->newest_arena = arena;
  weir_arena_reset(arena);
  return arena;
}

void weir_arena_expect_growth(weir_arena *arena) { arena->last_chunk_size = HUGE_CHUNK; }

void weir_arena_destroy(weir_arena *arena) {
  if (!arena) return;
  *arena->link = arena->older;
  if (arena->older) arena->older->link = arena->link;
  free_chunks(arena);
  weir_unpoison(arena->first_chunk, FIRST_CHUNK);
  reallocate(arena->context, arena, 0);
}

void weir_heap_keep_arenas(weir_heap *heap, uint64_t count) {
  while (heap->newest_arena && heap->newest_arena->serial >= count)
    weir_arena_destroy(heap->newest_arena);
}

weir_context *weir_arena_context(const weir_arena *arena) { return arena->context; }

WEIR_OUT_OF_LINE static void begin_next_chunk(weir_arena *arena) {
  size_t size = arena->next_chunk_size;
  bump_through(arena, add_chunk(arena, size), size);
  arena->next_chunk_size = size < LARGEST_CHUNK ? 2 * size : arena->last_chunk_size;
}

void *weir_arena_take(weir_arena *arena, size_t size) {
  if (size >= LARGE) return add_chunk(arena, size);
  size_t padded = (size + 7) & ~(size_t)7;
  if (padded > (size_t)(arena->end - arena->cursor)) begin_next_chunk(arena);
  void *memory = arena->cursor;
  arena->cursor += padded;
  weir_unpoison(memory, size);
  return memory;
}

void weir_arena_release(weir_arena *arena, void *memory, size_t size) {
  if (size < LARGE) return;
  chunk *freed = (chunk *)memory - 1;
  *freed->link = freed->next;
  if (freed->next) freed->next->link = freed->link;
  reallocate(arena->context, freed, 0);
}

void *weir_arena_alloc(weir_arena *arena, size_t count, size_t element_size) {
  size_t size = total_size(arena, count, element_size);
  return memset(weir_arena_take(arena, size), 0, size);
}

void *weir_arena_copy(weir_arena *arena, const void *memory, size_t count, size_t element_size) {
  size_t size = total_size(arena, count, element_size);
  void *copy = weir_arena_take(arena, size);
  return size ? memcpy(copy, memory, size) : copy;
}

void *weir_arena_grow(weir_arena *arena, void *array, size_t *capacity, size_t needed,
                      size_t element_size) {
  size_t count = WEIR_MAX(WEIR_MAX(needed, 2 * *capacity), (size_t)4);
  size_t old_size = *capacity * element_size, size = total_size(arena, count, element_size);
  void *grown;
  if (old_size >= LARGE) {
    grown = link_chunk(reallocate(arena->context, (chunk *)array - 1, sizeof(chunk) + size));
  } else {
    grown = weir_arena_take(arena, size);
    if (old_size) memcpy(grown, array, old_size);
  }
  *capacity = count;
  return grown;
}

const char *weir_arena_vformat(weir_arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, again);
  va_end(again);
  if (length < 0) weir_out_of_memory(arena->context);
  char *text = weir_arena_take(arena, (size_t)length + 1);
  (void)vsnprintf(text, (size_t)length + 1, format, arguments);
  return text;
}

const char *weir_arena_format(weir_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = weir_arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}
