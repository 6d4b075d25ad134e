// The context's memory: its allocator, its live arenas, and the way out when allocation fails.
#ifndef WEIR_SUPPORT_MEMORY_H
#define WEIR_SUPPORT_MEMORY_H

#include <weir/internal/containers.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WEIR_ASAN 1
#endif
#endif
#if defined(WEIR_ASAN) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define weir_poison(memory, size) __asan_poison_memory_region(memory, size)
#define weir_unpoison(memory, size) __asan_unpoison_memory_region(memory, size)
#else
#define weir_poison(memory, size) ((void)(memory), (void)(size))
#define weir_unpoison(memory, size) ((void)(memory), (void)(size))
#endif

/// The first member of a context.
typedef struct weir_heap {
  void *(*reallocate)(void *allocator, void *memory, size_t size);
  void *allocator;
  weir_arena *newest_arena;
  uint64_t arenas_created;
} weir_heap;

static inline weir_heap *weir_context_heap(weir_context *ctx) { return (weir_heap *)ctx; }

/// Whether a failed allocation has a weir_protect() to unwind to.
bool weir_is_protected(const weir_context *ctx);

/// Destroys every arena but those among the first `count` that were ever created.
void weir_heap_keep_arenas(weir_heap *heap, uint64_t count);

/// Once it is no longer small, the arena takes chunks so large that they can have huge pages.
void weir_arena_expect_growth(weir_arena *arena);
/// Not zeroed.
void *weir_arena_take(weir_arena *arena, size_t size);
/// Gives back an allocation of `size` bytes if it was large enough to have memory of its own.
void weir_arena_release(weir_arena *arena, void *memory, size_t size);

#endif
