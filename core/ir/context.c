// A context's life, and what keeps Weir and its caller apart: recovery from exhausted memory, and a
// floating-point environment of its own.
#include "ir/storage.h"
#include <fenv.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/mman.h>

struct weir_guard {
  jmp_buf exit;
  weir_guard *outer;
};

enum { HUGE_PAGE = 2 << 20, PAGE = 4096 };

/// Large modules otherwise spend a fifth of their time on page faults and address translation. The
/// advice is only that, so it may fail.
static void *allocate(size_t size) {
  if (size >= (size_t)4 * HUGE_PAGE) { // So that a partly used page wastes little.
    void *memory;
    if (posix_memalign(&memory, HUGE_PAGE, size) != 0) return NULL;
    madvise(memory, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return memory;
  }
  char *memory = malloc(size);
#ifdef MADV_POPULATE_WRITE // Since glibc 2.35.
  size_t skipped = -(uintptr_t)memory % PAGE;
  if (memory && size >= (size_t)16 * PAGE)
    madvise(memory + skipped, (size - skipped) / PAGE * PAGE, MADV_POPULATE_WRITE);
#endif
  return memory;
}

static void *system_reallocate(void *allocator, void *memory, size_t size) {
  (void)allocator;
  if (size) return memory ? realloc(memory, size) : allocate(size);
  free(memory);
  return NULL;
}

static weir_status report_exhaustion(weir_context *ctx) {
  ctx->ran_out_of_memory = true;
  return weir_error(ctx, (weir_location){0}, "out of memory");
}

bool weir_context_ran_out_of_memory(const weir_context *ctx) { return ctx->ran_out_of_memory; }

void weir_out_of_memory(weir_context *ctx) {
  if (ctx->guard) longjmp(ctx->guard->exit, 1);
  report_exhaustion(ctx);
  abort();
}

bool weir_is_protected(const weir_context *ctx) { return ctx->guard != NULL; }

static weir_status call_guarded(weir_context *ctx, weir_status (*body)(void *data), void *data) {
  weir_guard guard;
  guard.outer = ctx->guard;
  const uint64_t arena_count = ctx->heap.arenas_created;
  const weir_diagnostic_handler handler = ctx->handler;
  if (setjmp(guard.exit)) {
    ctx->guard = guard.outer;
    ctx->handler = handler;
    weir_heap_keep_arenas(&ctx->heap, arena_count);
    return report_exhaustion(ctx);
  }
  ctx->guard = &guard;
  weir_status status = body(data);
  ctx->guard = guard.outer;
  return status;
}

weir_status weir_protect(weir_context *ctx, weir_status (*body)(void *data), void *data) {
  // Weir's folders and LLVM's compute with the host's floats.
  fenv_t callers;
  fegetenv(&callers);
  fesetenv(FE_DFL_ENV);
  weir_status status = call_guarded(ctx, body, data);
  fesetenv(&callers);
  return status;
}

static void ignore_diagnostic(void *data, const weir_diagnostic *diagnostic) {
  (void)data;
  (void)diagnostic;
}

static weir_status populate(void *data) {
  weir_context *ctx = data;
  ctx->arena = weir_arena_create(ctx);
  return weir_context_add_dialect(ctx, &weir_builtin_dialect);
}

weir_context *weir_context_create(const weir_context_options *options) {
  weir_context_options chosen = options ? *options : (weir_context_options){0};
  if (!chosen.reallocate) chosen.reallocate = system_reallocate;
  weir_context *ctx = chosen.reallocate(chosen.allocator, NULL, sizeof *ctx);
  if (!ctx) return NULL;
  *ctx = (weir_context){.heap = {.reallocate = chosen.reallocate, .allocator = chosen.allocator},
                        .options = chosen,
                        .handler = {.handle = ignore_diagnostic}};
  if (weir_protect(ctx, populate, ctx) != WEIR_OK) {
    weir_context_destroy(ctx);
    return NULL;
  }
  ctx->handler.handle = NULL;
  return ctx;
}

void weir_context_destroy(weir_context *ctx) {
  if (!ctx) return;
  weir_heap_keep_arenas(&ctx->heap, 0);
  ctx->heap.reallocate(ctx->heap.allocator, ctx, 0);
}

weir_arena *weir_context_arena(weir_context *ctx) { return ctx->arena; }

const weir_context_options *weir_context_options_of(const weir_context *ctx) {
  return &ctx->options;
}

void weir_context_watch_lookups(weir_context *ctx, weir_lookup_fn *missing, void *data) {
  ctx->on_missing_attr = missing;
  ctx->lookup_data = data;
}

void **weir_context_slot(weir_context *ctx, const void *key) {
  void **slot = weir_map_get(&ctx->slots, WEIR_KEY(key));
  if (slot) return slot;
  slot = WEIR_NEW(ctx->arena, void *, 1);
  weir_map_put(ctx->arena, &ctx->slots, WEIR_KEY(key), (void *)slot);
  return slot;
}
