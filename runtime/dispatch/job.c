// Each thread begins with a contiguous share of the workgroups, the same one at every dispatch, so
// that it streams through memory which its cache may still hold. It takes that share in chunks that
// shrink towards the end, and then helps with the others, which evens out uneven work.
#include "job.h"
#include <fenv.h>

enum { CHUNKS_IN_A_SHARE = 32, CHUNKS_IN_THE_REST = 4, MOST_JOINED_GROUPS = 32 };

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

void weir_job_divide(job *work, uint64_t groups) {
  uint64_t each = groups / work->share_count, extra = groups % work->share_count, first = 0;
  for (unsigned i = 0; i < work->share_count; i++) {
    atomic_init(&work->shares[i].next, first);
    first += each + (i < extra);
    work->shares[i].end = first;
  }
  work->largest_chunk = each / CHUNKS_IN_A_SHARE;
}

static uint64_t chunk_size(const job *work, uint64_t remaining) {
  if (work->share_count == 1) return remaining;
  uint64_t size = smaller(remaining / CHUNKS_IN_THE_REST, work->largest_chunk);
  uint64_t unit = work->kernel->flags & WEIR_KERNEL_JOINS_GROUPS ? MOST_JOINED_GROUPS : 1;
  return size < unit ? smaller(unit, remaining) : size - size % unit;
}

static void run_share(const job *work, share *range, void *scratch) {
  uint64_t first = atomic_load_explicit(&range->next, memory_order_relaxed);
  while (first < range->end) {
    uint64_t end = first + chunk_size(work, range->end - first);
    if (!atomic_compare_exchange_weak_explicit(&range->next, &first, end, memory_order_relaxed,
                                               memory_order_relaxed))
      continue;
    weir_enter_kernel(work->kernel, work->slots, work->group_count, scratch, first, end);
    first = end;
  }
}

void weir_job_run(job *work, unsigned thread, void *scratch) {
  fenv_t callers;
  fegetenv(&callers);
  fesetenv(FE_DFL_ENV);
  for (unsigned i = 0; i < work->share_count; i++)
    run_share(work, &work->shares[(thread + i) % work->share_count], scratch);
  fesetenv(&callers);
}
