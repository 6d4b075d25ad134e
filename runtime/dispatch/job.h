// One dispatch's workgroups, and how threads share them out.
#ifndef WEIR_DISPATCH_JOB_H
#define WEIR_DISPATCH_JOB_H

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <weir/dispatch.h>

/// A contiguous range of workgroups, on a cache line of its own.
typedef struct share {
  alignas(WEIR_SCRATCH_ALIGNMENT) _Atomic uint64_t next;
  uint64_t end;
} share;

typedef struct job {
  const weir_kernel_descriptor *kernel;
  const weir_memory *slots;
  const uint32_t *group_count;
  share *shares;
  unsigned share_count;
  uint64_t largest_chunk;
  // The pool's, changed under its lock.
  struct job *next;
  uint64_t serial;
  atomic_uint helpers;
} job;

/// Clang's sanitizer looks for a signature before the code that is called. A kernel has none, and
/// may begin a mapping.
__attribute__((no_sanitize("undefined"))) static inline void
weir_enter_kernel(const weir_kernel_descriptor *kernel, const weir_memory *slots,
                  const uint32_t group_count[3], void *scratch, uint64_t first, uint64_t end) {
  kernel->entry(slots, group_count, scratch, first, end);
}

/// Divides `groups` workgroups evenly among the job's shares.
void weir_job_divide(job *work, uint64_t groups);
/// Runs workgroups until none is left to start. `thread` picks the share to begin with.
void weir_job_run(job *work, unsigned thread, void *scratch);

#endif
