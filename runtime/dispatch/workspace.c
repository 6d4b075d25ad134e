// Allocation for the dispatcher, in which running out of memory gives NULL.
#include "workspace.h"
#include <stdlib.h>
#include <string.h>

static void *allocate_uninitialized(allocator heap, size_t size) {
  return heap.reallocate ? heap.reallocate(heap.data, NULL, size) : malloc(size);
}

void *weir_dispatch_allocate(allocator heap, size_t size) {
  void *memory = allocate_uninitialized(heap, size);
  return memory ? memset(memory, 0, size) : NULL;
}

void weir_release(allocator heap, void *memory) {
  if (!heap.reallocate) free(memory);
  else if (memory) heap.reallocate(heap.data, memory, 0);
}

void *weir_buffer_reserve(allocator heap, buffer *room, uint64_t count, size_t element_size) {
  // At both ends, so that two threads' buffers never share a cache line.
  const size_t padding = (size_t)2 * WEIR_SCRATCH_ALIGNMENT;
  if (count > (PTRDIFF_MAX - padding) / element_size) return NULL;
  size_t size = count * element_size;
  if (!room->allocation || room->size < size) {
    void *old = room->allocation;
    room->allocation = NULL; // A fork() in another thread must not inherit a stale address.
    weir_release(heap, old);
    *room = (buffer){allocate_uninitialized(heap, size + padding), size};
    if (!room->allocation) return NULL;
  }
  return (char *)room->allocation + (-(uintptr_t)room->allocation & (WEIR_SCRATCH_ALIGNMENT - 1));
}

void weir_workspace_clear(workspace *space) {
  weir_release(space->heap, space->scratch.allocation);
  weir_release(space->heap, space->sorted_bindings.allocation);
  weir_release(space->heap, space->slots.allocation);
  weir_release(space->heap, space->shares.allocation);
}
