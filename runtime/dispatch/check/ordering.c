// Happens-before: what fences, barriers and atomics order, by their scopes and semantics.
//
// A release fence marks an invocation's earlier accesses, and a barrier or an atomic then carries
// the mark to others. Barriers carry plain times; atomics carry vector clocks.
//
// Two rules are kinder than Vulkan's, since GLSL programs rely on them and GPUs honour them. A
// barrier needs no acquire fence after it, and passes on all that any invocation has acquired. And
// after a barrier, one invocation's atomic carries what the others released before it.
#include "check.h"
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their first argument.
#define for_each_memory(memory, semantics)                                                         \
  for (unsigned memory = 0; memory < SHARED_MEMORIES; memory++)                                    \
    if ((semantics) & WEIR_FIRST_MEMORY_BIT << memory)
/// For clocks a subgroup counts as its workgroup. Its atomics race with others' in any case.
#define for_each_clock_scope(each, scope)                                                          \
  for (unsigned each = (scope) != WEIR_SCOPE_DISPATCH; each < CLOCK_SCOPES; each++)
// NOLINTEND(bugprone-macro-parentheses)

enum { CLOCK_SCOPES = WEIR_SCOPE_WORKGROUP + 1, ALL_MEMORIES = 7 * WEIR_FIRST_MEMORY_BIT };

typedef struct knowledge {
  vector_clock *of[SHARED_MEMORIES];
} knowledge;

/// Of an invocation, or of a whole workgroup.
typedef struct clocks {
  knowledge acquired;
  knowledge pending[CLOCK_SCOPES];  ///< Read by its atomics, and waiting for an acquire fence.
  knowledge released[CLOCK_SCOPES]; ///< What its next atomic write will carry.
} clocks;

/// An invocation's accesses before these times are released, or published by a barrier.
typedef struct marks {
  uint32_t fenced_for_subgroup, fenced_for_workgroup, known_to_subgroup, known_to_workgroup;
} marks;

typedef struct ordering {
  marks (*marks)[SHARED_MEMORIES];
  bool has_marks, has_subgroup_marks;
  uint8_t fenced; ///< The memories with a fence for the workgroup since its last barrier.

  const weir_check_site *barrier; ///< At which the first invocation waits.
  uint32_t first_waiting, waiting_count;
  bool *is_waiting;

  clock_budget budget;
  clocks *own, common;
  table carried[CLOCK_SCOPES]; ///< From an address to the knowledge that atomics left there.
} ordering;

// ---- Clocks

/// Index -1 stands for all invocations of the workgroup.
static uint64_t clock_key(const check_run *run, uint64_t group, int64_t index) {
  return group * (run->invocations + 1) + (uint64_t)(index + 1);
}

static void learn(ordering *o, knowledge *to, const knowledge *from, unsigned semantics) {
  for_each_memory(memory, semantics) weir_clock_join(&o->budget, &to->of[memory], from->of[memory]);
}

static void forget(ordering *o, knowledge *known) {
  for_each_memory(memory, ALL_MEMORIES) weir_clock_clear(&o->budget, &known->of[memory]);
}

static void clear_clocks(ordering *o, clocks *cleared) {
  forget(o, &cleared->acquired);
  for_each_clock_scope(scope, WEIR_SCOPE_DISPATCH) {
    forget(o, &cleared->pending[scope]);
    forget(o, &cleared->released[scope]);
  }
}

static void clear_carried(ordering *o, table *carried) {
  for (size_t i = 0; i < carried->capacity; i++) {
    knowledge *known = carried->entries[i].value;
    if (known) forget(o, known);
    weir_budget_free(&o->budget, known, sizeof *known);
  }
  weir_table_clear(carried);
}

/// What invocations that meet at a barrier tell each other.
static void pool_clocks(ordering *o, clocks *to, const clocks *from) {
  learn(o, &to->acquired, &from->acquired, ALL_MEMORIES);
  learn(o, &to->acquired, &from->released[WEIR_SCOPE_WORKGROUP], ALL_MEMORIES);
  for_each_clock_scope(scope, WEIR_SCOPE_DISPATCH)
      learn(o, &to->released[scope], &from->released[scope], ALL_MEMORIES);
}

static address_range subgroup_of(const check_run *run, uint32_t index) {
  uint32_t first = index & -run->subgroup_size, end = first + run->subgroup_size;
  return (address_range){first, end < run->invocations ? end : run->invocations};
}

static void release_clock(worker *w, uint32_t index, weir_site_scope widest, unsigned memory) {
  ordering *o = w->ordering;
  vector_clock *known = NULL;
  weir_clock_join(&o->budget, &known, o->common.acquired.of[memory]);
  weir_clock_join(&o->budget, &known, o->own[index].acquired.of[memory]);
  weir_clock_advance(&o->budget, &known, clock_key(w->run, w->group, -1), w->floor[memory]);
  weir_clock_advance(&o->budget, &known, clock_key(w->run, w->group, index), w->now);
  address_range subgroup = subgroup_of(w->run, index);
  for (uintptr_t i = subgroup.start; o->has_subgroup_marks && i < subgroup.end; i++)
    weir_clock_advance(&o->budget, &known, clock_key(w->run, w->group, (int64_t)i),
                       o->marks[i][memory].known_to_subgroup);
  for_each_clock_scope(scope, widest)
      weir_clock_join(&o->budget, &o->own[index].released[scope].of[memory], known);
  weir_clock_clear(&o->budget, &known);
}

static bool covers(const check_run *run, const vector_clock *clock, stamp s) {
  return time_of(run, s) < weir_clock_time(clock, clock_key(run, group_of(run, s), -1)) ||
         time_of(run, s) <
             weir_clock_time(clock, clock_key(run, group_of(run, s), index_of(run, s)));
}

bool weir_is_ordered(const worker *w, weir_site_memory memory, stamp earlier, stamp current) {
  const check_run *run = w->run;
  const ordering *o = w->ordering;
  if (group_of(run, earlier) == w->group) {
    const marks *theirs = &o->marks[index_of(run, earlier)][memory];
    bool is_near = !((earlier ^ current) & run->format.subgroup_mask);
    if (time_of(run, earlier) < theirs->known_to_workgroup ||
        (is_near && time_of(run, earlier) < theirs->known_to_subgroup))
      return true;
  }
  return run->has_clocks &&
         (covers(run, o->common.acquired.of[memory], earlier) ||
          covers(run, o->own[index_of(run, current)].acquired.of[memory], earlier));
}

// ---- Fences

static void tick(worker *w, const weir_check_site *site) {
  if (w->now < w->run->format.last_time) w->now++;
  else weir_give_up(w, site, "a workgroup synchronizes too often");
}

static void check_budget(worker *w, const weir_check_site *site) {
  if (w->ordering->budget.is_exhausted)
    weir_give_up(w, site, "what atomics have published passes the limit on memory");
}

static void acquire(ordering *o, uint32_t index, const weir_check_site *site) {
  if (!o->own || !(site->semantics & WEIR_ACQUIRES)) return;
  for_each_clock_scope(scope, site->scope)
      learn(o, &o->own[index].acquired, &o->own[index].pending[scope], site->semantics);
}

static void release(worker *w, uint32_t index, weir_site_scope scope, unsigned semantics) {
  ordering *o = w->ordering;
  if (!(semantics & WEIR_RELEASES)) return;
  for_each_memory(memory, semantics) {
    o->has_marks = true;
    o->marks[index][memory].fenced_for_subgroup = w->now;
    if (o->own) release_clock(w, index, scope, memory);
    if (scope == WEIR_SCOPE_SUBGROUP) continue;
    o->fenced |= WEIR_FIRST_MEMORY_BIT << memory;
    o->marks[index][memory].fenced_for_workgroup = w->now;
    // It also releases what the subgroup has shown it.
    address_range subgroup = subgroup_of(w->run, index);
    for (uintptr_t i = subgroup.start; o->has_subgroup_marks && i < subgroup.end; i++) {
      marks *theirs = &o->marks[i][memory];
      if (theirs->fenced_for_workgroup < theirs->known_to_subgroup)
        theirs->fenced_for_workgroup = theirs->known_to_subgroup;
    }
  }
}

static void fence(worker *w, const event *e, unsigned released) {
  tick(w, e->site);
  if (!w->ordering->own && !(released & ALL_MEMORIES)) return;
  for_each_lane (lane, e->lanes) {
    acquire(w->ordering, e->first + (uint32_t)lane, e->site);
    release(w, e->first + (uint32_t)lane, e->site->scope, released);
  }
}

// ---- Atomics

void weir_before_atomic(worker *w, const weir_check_site *site, uint32_t index, uintptr_t address) {
  ordering *o = w->ordering;
  if (site->kind == WEIR_SITE_ATOMIC_STORE) return;
  for_each_clock_scope(scope, site->scope) {
    const knowledge *carried = weir_table_get(&o->carried[scope], address);
    if (!carried) continue;
    w->has_finer_order = true;
    unsigned acquired = site->semantics & WEIR_ACQUIRES ? site->semantics : 0;
    learn(o, &o->own[index].acquired, carried, acquired);
    learn(o, &o->own[index].pending[scope], carried, ~acquired);
  }
  check_budget(w, site);
}

static bool is_empty(const knowledge *known) {
  for_each_memory(memory, ALL_MEMORIES) if (known->of[memory]) return false;
  return true;
}

void weir_after_atomic(worker *w, const weir_check_site *site, uint32_t index, uintptr_t address) {
  ordering *o = w->ordering;
  if (site->kind == WEIR_SITE_ATOMIC_LOAD) return;
  if (site->semantics & WEIR_RELEASES) tick(w, site);
  release(w, index, site->scope, site->semantics);
  // No other workgroup can reach this one's variables.
  bool is_in_scratch = address >= w->scratch.start && address < w->scratch.end;
  for_each_clock_scope(scope, is_in_scratch ? WEIR_SCOPE_WORKGROUP : site->scope) {
    const knowledge *own = &o->own[index].released[scope], *common = &o->common.released[scope];
    if (is_empty(own) && is_empty(common)) continue;
    knowledge *carried = weir_table_get(&o->carried[scope], address);
    if (!carried) {
      carried = weir_budget_allocate(&o->budget, sizeof *carried);
      if (!carried || !weir_table_add(&o->carried[scope], address, carried)) {
        weir_budget_free(&o->budget, carried, sizeof *carried);
        o->budget.is_exhausted = true;
        break;
      }
    }
    learn(o, carried, own, ALL_MEMORIES);
    learn(o, carried, common, ALL_MEMORIES);
  }
  check_budget(w, site);
}

// ---- Barriers

static void pass_subgroup_barrier(worker *w, const event *e) {
  ordering *o = w->ordering;
  fence(w, e, e->site->semantics);
  w->has_finer_order = o->has_marks = o->has_subgroup_marks = true;
  for_each_lane (lane, e->lanes) {
    marks *mine = o->marks[e->first + lane];
    for_each_memory(memory, ALL_MEMORIES) mine[memory].known_to_subgroup =
        mine[memory].fenced_for_subgroup;
  }
  uint64_t one_subgroup = UINT64_MAX >> (64 - w->run->subgroup_size);
  for (unsigned start = 0; o->own && start < 64; start += w->run->subgroup_size) {
    clocks pooled = {0};
    uint64_t lanes = e->lanes & one_subgroup << start;
    for_each_lane (lane, lanes) pool_clocks(o, &pooled, &o->own[e->first + lane]);
    for_each_lane (lane, lanes) pool_clocks(o, &o->own[e->first + lane], &pooled);
    clear_clocks(o, &pooled);
  }
}

/// The memories in which a workgroup's barrier orders everything.
static unsigned ordered_by(const weir_check_site *barrier) {
  bool orders = barrier->semantics & WEIR_RELEASES && barrier->scope <= WEIR_SCOPE_WORKGROUP;
  return orders ? barrier->semantics & ALL_MEMORIES : 0;
}

static void report_divergence(worker *w, const weir_check_site *elsewhere, uint32_t index) {
  const ordering *o = w->ordering;
  weir_note_fault(w, (fault){.kind = WEIR_FINDING_DIVERGENT_BARRIER,
                             .current = stamp_now(w, o->barrier, o->first_waiting),
                             .other = stamp_now(w, elsewhere, index)});
}

static void arrive(worker *w, const event *e) {
  ordering *o = w->ordering;
  const weir_check_site *site = e->site;
  // The floor says as much as the marks would.
  fence(w, e, site->semantics & ~(site->scope == WEIR_SCOPE_WORKGROUP ? ordered_by(site) : 0));
  uint32_t first = e->first + (uint32_t)__builtin_ctzll(e->lanes);
  if (!o->barrier) {
    o->barrier = site;
    o->first_waiting = first;
  }
  if (o->barrier != site) report_divergence(w, site, first);
  for_each_lane (lane, e->lanes) o->is_waiting[e->first + lane] = true;
  o->waiting_count += (uint32_t)__builtin_popcountll(e->lanes);
}

/// The first gang to go on ends the barrier. It counts for all invocations even if some never came,
/// so that one fault gives one report.
static void depart(worker *w, const event *e) {
  ordering *o = w->ordering;
  uint32_t invocations = w->run->invocations;
  // For later gangs, the barrier that is pending is already the next one.
  if (!o->is_waiting[e->first + (uint32_t)__builtin_ctzll(e->lanes)]) return;
  const bool *absent =
      o->waiting_count < invocations ? memchr(o->is_waiting, 0, invocations) : NULL;
  if (absent) report_divergence(w, o->barrier, (uint32_t)(absent - o->is_waiting));

  tick(w, e->site);
  for_each_memory(memory, ordered_by(o->barrier)) w->floor[memory] = w->now;
  for_each_memory(memory, o->fenced & ~ordered_by(o->barrier)) {
    w->has_finer_order = true;
    for (uint32_t i = 0; i < invocations; i++)
      o->marks[i][memory].known_to_workgroup = o->marks[i][memory].fenced_for_workgroup;
  }
  for (uint32_t i = 0; o->own && i < invocations; i++) {
    pool_clocks(o, &o->common, &o->own[i]);
    forget(o, &o->own[i].acquired);
    for_each_clock_scope(scope, WEIR_SCOPE_DISPATCH) forget(o, &o->own[i].released[scope]);
  }
  w->last_barrier = o->barrier;
  w->last_barrier_time = w->now;
  o->barrier = NULL;
  o->fenced = 0;
  o->waiting_count = 0;
  memset(o->is_waiting, 0, invocations);
}

void weir_watch_synchronization(worker *w, const event *e) {
  if (!atomic_load_explicit(&w->run->tracks_races, memory_order_relaxed)) return;
  switch (e->site->kind) {
  case WEIR_SITE_FENCE: fence(w, e, e->site->semantics); break;
  case WEIR_SITE_SUBGROUP_BARRIER: pass_subgroup_barrier(w, e); break;
  case WEIR_SITE_BARRIER: arrive(w, e); break;
  default: depart(w, e); break;
  }
  check_budget(w, e->site);
}

// ---- Workgroups

static void clear_workgroup(ordering *o, uint32_t invocations) {
  if (o->has_marks) memset(o->marks, 0, invocations * sizeof *o->marks);
  o->has_marks = o->has_subgroup_marks = false;
  o->fenced = 0;
  for (uint32_t i = 0; o->own && i < invocations; i++) clear_clocks(o, &o->own[i]);
  clear_clocks(o, &o->common);
  clear_carried(o, &o->carried[WEIR_SCOPE_WORKGROUP]);
}

void weir_begin_workgroup(worker *w, uint64_t group) {
  clear_workgroup(w->ordering, w->run->invocations);
  memset(w->has_agreed, 0, w->run->invocations);
  w->group = group;
  w->now = 1;
  for_each_memory(memory, ALL_MEMORIES) w->floor[memory] = 1;
  w->has_finer_order = false;
  w->last_barrier = NULL;
}

static void free_ordering(ordering *o) {
  free((void *)o->marks);
  free(o->is_waiting);
  free(o->own);
  free(o);
}

ordering *weir_ordering_create(const check_run *run) {
  enum { LEAST_BUDGET = 256 << 20, BUDGET_FOR_A_BYTE = 32 };
  ordering *o = calloc(1, sizeof *o);
  if (!o) return NULL;
  o->marks = calloc(run->invocations, sizeof *o->marks);
  o->is_waiting = calloc(run->invocations, sizeof *o->is_waiting);
  if (run->has_clocks) o->own = calloc(run->invocations, sizeof *o->own);
  o->budget.limit = LEAST_BUDGET + BUDGET_FOR_A_BYTE * run->written_bytes;
  if (o->marks && o->is_waiting && (o->own || !run->has_clocks)) return o;
  free_ordering(o);
  return NULL;
}

void weir_ordering_destroy(worker *w) {
  if (!w->ordering) return;
  clear_workgroup(w->ordering, w->run->invocations);
  clear_carried(w->ordering, &w->ordering->carried[WEIR_SCOPE_DISPATCH]);
  free_ordering(w->ordering);
}
