// The memory behind buffers. Large ones lie in huge pages, which spares streaming kernels TLB
// misses.
#include <inttypes.h>
#include <sys/mman.h>
#include <weir/internal/buffers.h>

enum { HUGE_PAGE = 2 << 20, CACHE_LINE = 64 };
#define MAX_SIZE (UINT64_C(1) << 46)

/// Were all buffers aligned alike, equal indices into them would compete for one cache set.
static size_t stagger(size_t ordinal) { return ordinal % 64 * 69 * CACHE_LINE; }

weir_host_memory *weir_create_memory(weir_buffers *inputs, uint64_t size) {
  weir_host_memory *created = WEIR_NEW(inputs->tool.arena, weir_host_memory, 1);
  weir_push(inputs->tool.arena, &inputs->memories, created);
  bool is_large = size >= HUGE_PAGE / 2;
  size_t alignment = is_large ? HUGE_PAGE : CACHE_LINE, lead = stagger(inputs->memories.count - 1);
  size_t length = weir_align_up(lead + WEIR_MIN(size, MAX_SIZE), alignment) + alignment;
  void *mapping = size > MAX_SIZE ? MAP_FAILED
                                  : mmap(NULL, length, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) {
    weir_tool_error(&inputs->tool, "there is no memory for a buffer of %" PRIu64 " bytes", size);
    return NULL;
  }
#ifdef MADV_HUGEPAGE
  if (is_large) madvise(mapping, length, MADV_HUGEPAGE);
#endif
  size_t padding = weir_align_up((uintptr_t)mapping, alignment) - (uintptr_t)mapping;
  *created = (weir_host_memory){.data = (char *)mapping + padding + lead,
                                .size = size,
                                .mapping = mapping,
                                .mapping_size = length};
  return created;
}

void weir_release_memories(weir_buffers *inputs) {
  while (inputs->memories.count) {
    const weir_host_memory *each = weir_pop(&inputs->memories);
    if (each->mapping) munmap(each->mapping, each->mapping_size);
  }
}
