// The memory that a thread needs for a dispatch. It only grows, and is reused.
#ifndef WEIR_DISPATCH_WORKSPACE_H
#define WEIR_DISPATCH_WORKSPACE_H

#include <weir/dispatch.h>

typedef struct allocator {
  void *(*reallocate)(void *data, void *memory, size_t size); ///< NULL stands for the C library's.
  void *data;
} allocator;

/// Zeroed memory, or NULL.
void *weir_dispatch_allocate(allocator heap, size_t size);
void weir_release(allocator heap, void *memory);

typedef struct buffer {
  void *allocation;
  uint64_t size;
} buffer;

/// Room for `count` elements, aligned to WEIR_SCRATCH_ALIGNMENT, or NULL. The content is not kept.
void *weir_buffer_reserve(allocator heap, buffer *room, uint64_t count, size_t element_size);

typedef struct workspace {
  struct workspace *next_idle;
  allocator heap;
  buffer scratch, sorted_bindings, slots, shares;
} workspace;

/// Frees the buffers.
void weir_workspace_clear(workspace *space);

#endif
