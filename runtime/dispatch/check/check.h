// The race detector.
//
// Each access leaves a stamp, of who made it when and where, in a shadow of its memory. The next
// access races with it unless synchronization has ordered the two, which is happens-before as in
// FastTrack (Flanagan and Freund, PLDI 2009). A verdict so holds for every schedule of that input.
//
// One thread runs a workgroup, and has one logical time for it, which moves on at each fence or
// barrier. Nearly every stamp is then either older than the last barrier or the invocation's own,
// and each of those is one comparison. Vector clocks are kept only for kernels whose atomics can
// publish something.
#ifndef WEIR_DISPATCH_CHECK_CHECK_H
#define WEIR_DISPATCH_CHECK_CHECK_H

#include "clock.h"
#include "request.h"
#include "table.h"
#include <pthread.h>
#include <stdatomic.h>
#include <weir/image.h>
#include <weir/internal/kernel_checks.h>

enum { SHARED_MEMORIES = WEIR_UNSHARED }; // The kinds that semantics can name.

// ---- Stamps

/// From the top: the workgroup, the time, the local index, two flags and the site. Each field is as
/// wide as the dispatch needs. Time starts at 1, so 0 is no access.
typedef uint64_t stamp;

typedef struct stamp_format {
  unsigned index_shift, time_shift, group_shift;
  /// A matrix access, which no one invocation makes. The index is the subgroup's first.
  stamp by_subgroup;
  /// On a write, that it repeats the value of one that it races with. On a read, that the reader
  /// has written that value itself.
  stamp agrees;
  stamp actor_mask, subgroup_mask; ///< The bits that tell invocations, and subgroups, apart.
  uint32_t last_time;
} stamp_format;

// ---- One dispatch

typedef struct address_range {
  uintptr_t start, end;
} address_range;

/// The cells of a workgroup variable, or of a page of any other memory.
typedef struct shadow {
  uintptr_t start, size;
  stamp *cells;   ///< NULL in a variable that no workgroup has told of.
  unsigned shift; ///< A cell stands for 2^shift bytes: 4, until a narrower access comes.
  atomic_flag lock;
  struct shadow *next;                ///< Page in its bucket.
  const weir_check_site *declaration; ///< Of a variable.
} shadow;

typedef struct check_run {
  weir_kernel_descriptor wrapper; ///< What the pool runs, with `self` for its resources.
  weir_memory self;
  const weir_kernel_descriptor *kernel;
  const weir_memory *slots;
  const uint32_t *group_count;
  uint64_t report_slot;

  const weir_check_site *sites;
  const weir_check_part *parts;
  const char *texts;
  uint32_t invocations, subgroup_size, variable_count;
  stamp_format format;
  unsigned cell_length; ///< In stamps.
  bool writes_anywhere, has_clocks, is_serial;

  address_range *written; ///< Sorted, and apart.
  size_t written_count;
  uint64_t written_bytes;
  _Atomic(shadow *) *pages;
  size_t bucket_count;
  atomic_bool tracks_races; ///< Until a limit is passed.

  pthread_mutex_t lock; ///< For the rest.
  struct worker *idle;
  table by_lines;
  struct finding *findings, **last_finding;
  bool has_lost_findings;
} check_run;

/// What one thread knows of the workgroup that it runs.
typedef struct worker {
  check_run *run;
  struct worker *next_idle;
  weir_watcher *watcher;
  weir_memory *slots;
  address_range scratch;
  shadow *variables;
  table reported; ///< Pairs of sites, to spare the lock.

  uint64_t group;
  uint32_t now;
  uint32_t floor[SHARED_MEMORIES]; ///< A barrier has ordered all the workgroup's earlier accesses.
  bool has_finer_order;            ///< Something but `floor` and program order may order accesses.
  bool *has_agreed;                ///< For each invocation: it wrote a value that another did too.
  const weir_check_site *last_barrier;
  uint32_t last_barrier_time;
  struct ordering *ordering;
} worker;

/// The invocations that pass a site together.
typedef struct event {
  const weir_check_site *site;
  uint32_t first;
  uint64_t lanes;
  const weir_lane_operands *operands;
  uintptr_t base;
  uint64_t size;
} event;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `lane`.
#define for_each_lane(lane, lanes)                                                                 \
  for (uint64_t rest_ = (lanes), lane; rest_ && (lane = (uint64_t)__builtin_ctzll(rest_), true);   \
       rest_ &= rest_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline stamp stamp_at(const worker *w, uint32_t time) {
  return w->group << w->run->format.group_shift | (stamp)time << w->run->format.time_shift;
}
static inline stamp stamp_now(const worker *w, const weir_check_site *site, uint64_t index) {
  return stamp_at(w, w->now) | index << w->run->format.index_shift | (stamp)(site - w->run->sites);
}
static inline uint64_t group_of(const check_run *run, stamp s) {
  return s >> run->format.group_shift;
}
static inline uint32_t time_of(const check_run *run, stamp s) {
  return (uint32_t)(s >> run->format.time_shift) & run->format.last_time;
}
static inline uint32_t index_of(const check_run *run, stamp s) {
  return (uint32_t)((s & ((UINT64_C(1) << run->format.time_shift) - 1)) >> run->format.index_shift);
}
static inline const weir_check_site *site_of(const check_run *run, stamp s) {
  return &run->sites[s & (run->format.agrees - 1)];
}

static inline bool is_atomic(const weir_check_site *site) {
  return site->kind >= WEIR_SITE_ATOMIC_LOAD && site->kind <= WEIR_SITE_ATOMIC_UPDATE;
}
static inline bool is_write(const weir_check_site *site) {
  return site->kind == WEIR_SITE_STORE || site->kind == WEIR_SITE_ATOMIC_STORE ||
         site->kind == WEIR_SITE_ATOMIC_UPDATE;
}

// ---- run.c

/// Afterwards the pool runs `run->wrapper`, on the caller's thread alone if `run->is_serial`.
weir_dispatch_status weir_begin_check(check_run *run, const request *call, const weir_memory *slots,
                                      uint64_t groups, unsigned threads);
/// Frees all, and delivers the findings.
weir_dispatch_status weir_end_check(check_run *run, const request *call);

// ---- resources.c

/// One buffer or image of a slot.
typedef struct descriptor {
  address_range range;
  const weir_image *image; ///< NULL for a buffer.
} descriptor;

uint64_t weir_descriptor_count(const check_run *run, uint64_t slot);
descriptor weir_descriptor_at(const check_run *run, uint64_t slot, uint64_t index);
/// False if memory ran out.
bool weir_find_written_ranges(check_run *run);
bool weir_may_be_written(const check_run *run, address_range range);

// ---- shadow.c

void weir_watch_variable(worker *w, const event *e);
void weir_watch_access(worker *w, const event *e);
void weir_free_pages(check_run *run);

// ---- ordering.c

/// NULL if memory ran out.
struct ordering *weir_ordering_create(const check_run *run);
void weir_ordering_destroy(worker *w);
void weir_begin_workgroup(worker *w, uint64_t group);
void weir_watch_synchronization(worker *w, const event *e);
/// These two surround an atomic access, in a run that has clocks.
void weir_before_atomic(worker *w, const weir_check_site *site, uint32_t index, uintptr_t address);
void weir_after_atomic(worker *w, const weir_check_site *site, uint32_t index, uintptr_t address);
/// Whether `earlier` happens before what the invocation of `current` does now.
bool weir_is_ordered(const worker *w, weir_site_memory memory, stamp earlier, stamp current);

// ---- findings.c, wording.c

typedef struct fault {
  weir_finding_kind kind;
  stamp current;
  /// The earlier access. At a barrier, an invocation that is not there, with its own barrier's site
  /// if it has one.
  stamp other;
  const event *access; ///< NULL if there is none.
  uint64_t offset;
  const shadow *variable; ///< If it is in workgroup memory.
  const char *limit;      ///< That was passed.
} fault;

/// Keeps the first of its kind for each pair of lines.
void weir_note_fault(worker *w, fault found);
/// Stops looking for races, since any report could now be false.
void weir_give_up(worker *w, const weir_check_site *site, const char *limit);
weir_dispatch_status weir_deliver_findings(check_run *run, const request *call);

typedef struct wording {
  char element[400], lines[2][800], whole[4096];
  weir_finding_place places[2];
  weir_finding finding;
} wording;

void weir_word_fault(const worker *w, const fault *found, wording *words);

#endif
