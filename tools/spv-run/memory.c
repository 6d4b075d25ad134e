// The memory behind buffers. Large ones lie in huge pages, which spares streaming kernels TLB
// misses.
#include "run.h"

#include <inttypes.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, CACHE_LINE = 64 };
#define MAX_SIZE (UINT64_C(1) << 46)

/// Were all buffers aligned alike, equal indices into them would compete for one cache set.
static size_t stagger(size_t ordinal) { return ordinal % 64 * 69 * CACHE_LINE; }

memory *create_memory(session *run, uint64_t size) {
  memory *created = WEIR_NEW(run->tool.arena, memory, 1);
  weir_push(run->tool.arena, &run->memories, created);
  bool is_large = size >= HUGE_PAGE / 2;
  size_t alignment = is_large ? HUGE_PAGE : CACHE_LINE, lead = stagger(run->memories.count - 1);
  size_t length = weir_align_up(lead + WEIR_MIN(size, MAX_SIZE), alignment) + alignment;
  void *mapping = size > MAX_SIZE ? MAP_FAILED
                                  : mmap(NULL, length, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) {
    weir_tool_error(&run->tool, "there is no memory for a buffer of %" PRIu64 " bytes", size);
    return NULL;
  }
#ifdef MADV_HUGEPAGE
  if (is_large) madvise(mapping, length, MADV_HUGEPAGE);
#endif
  size_t padding = weir_align_up((uintptr_t)mapping, alignment) - (uintptr_t)mapping;
  *created = (memory){.data = (char *)mapping + padding + lead,
                      .size = size,
                      .mapping = mapping,
                      .mapping_size = length};
  return created;
}

void release_memories(session *run) {
  while (run->memories.count) {
    const memory *each = weir_pop(&run->memories);
    if (each->mapping) munmap(each->mapping, each->mapping_size);
  }
}
