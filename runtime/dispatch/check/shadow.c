// The shadow memory, and the test of each access against what it holds.
//
// A cell has the stamps of the last write and of two reads, and in a kernel with atomics, of two
// atomic writes. Two stand for all, since they are the two that lie furthest apart: a barrier that
// orders both before an access orders the others too.
#include "check.h"
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { WRITE, READS, ATOMICS = READS + 2 };
enum { PAGE_BYTES = 4096, WIDEST_SHIFT = 2 };

/// One event while its lanes are checked. The members after `variable` follow `current`.
typedef struct visit {
  worker *w;
  const event *e;
  stamp_format format;
  bool locks;
  shadow *current; ///< Locked, if it is a page.
  const shadow *variable;
  weir_site_memory memory;
  stamp group_start, floor; ///< Stamps from the first up to the second are behind a barrier.
} visit;

// ---- Finding cells

static size_t cell_bytes(const check_run *run, uintptr_t size, unsigned shift) {
  return ((size >> shift) + 1) * run->cell_length * sizeof(stamp);
}

void weir_watch_variable(worker *w, const event *e) {
  shadow *variable = &w->variables[e->site->origin - 1];
  if (!variable->cells) {
    *variable = (shadow){.size = e->size, .shift = WIDEST_SHIFT, .declaration = e->site};
    variable->cells = malloc(cell_bytes(w->run, e->size, WIDEST_SHIFT));
  }
  variable->start = e->base;
  if (variable->cells) memset(variable->cells, 0, cell_bytes(w->run, e->size, variable->shift));
  else weir_give_up(w, e->site, "memory ran out");
}

/// NULL where nothing can race.
static shadow *find_page(const visit *v, uintptr_t start) {
  check_run *run = v->w->run;
  _Atomic(shadow *) *bucket = &run->pages[start / PAGE_BYTES & (run->bucket_count - 1)];
  shadow *head = atomic_load_explicit(bucket, memory_order_acquire), *added = NULL;
  do {
    for (shadow *page = head; page; page = page->next) {
      if (page->start != start) continue;
      if (added) free(added->cells);
      free(added);
      return page;
    }
    if (!added) {
      if (!weir_may_be_written(run, (address_range){start, start + PAGE_BYTES})) return NULL;
      stamp *cells = calloc(1, cell_bytes(run, PAGE_BYTES, WIDEST_SHIFT));
      added = cells ? malloc(sizeof *added) : NULL;
      if (!added) {
        free(cells);
        weir_give_up(v->w, v->e->site, "memory ran out");
        return NULL;
      }
      *added = (shadow){start, PAGE_BYTES, cells, WIDEST_SHIFT, .lock = ATOMIC_FLAG_INIT};
    }
    added->next = head;
  } while (!atomic_compare_exchange_weak(bucket, &head, added));
  return added;
}

void weir_free_pages(check_run *run) {
  for (size_t i = 0; run->pages && i < run->bucket_count; i++) {
    for (shadow *page = run->pages[i], *next; page; page = next) {
      next = page->next;
      free(page->cells);
      free(page);
    }
  }
  free((void *)run->pages);
}

/// NULL in private memory.
static shadow *find_variable(const visit *v, uintptr_t address) {
  const weir_check_site *site = v->e->site;
  for (uint32_t i = site->origin ? site->origin - 1 : 0; i < v->w->run->variable_count; i++) {
    shadow *variable = &v->w->variables[i];
    if (variable->cells && address - variable->start < variable->size) return variable;
  }
  return NULL;
}

static void leave(visit *v) {
  if (v->locks && v->current && !v->variable)
    atomic_flag_clear_explicit(&v->current->lock, memory_order_release);
  v->current = NULL;
}

static void enter(visit *v, uintptr_t address) {
  const worker *w = v->w;
  leave(v);
  if (address >= w->scratch.start && address < w->scratch.end) {
    v->variable = v->current = find_variable(v, address);
    v->memory = WEIR_IN_WORKGROUP;
  } else {
    v->variable = NULL;
    v->current = find_page(v, address & -(uintptr_t)PAGE_BYTES);
    v->memory = v->e->site->memory;
    while (v->locks && v->current &&
           atomic_flag_test_and_set_explicit(&v->current->lock, memory_order_acquire))
      sched_yield();
  }
  v->floor = stamp_at(w, w->floor[v->memory]);
}

/// Gives each cell's stamps to all its pieces.
static bool refine(const visit *v, unsigned shift) {
  const check_run *run = v->w->run;
  shadow *s = v->current;
  stamp *cells = malloc(cell_bytes(run, s->size, shift));
  if (!cells) {
    weir_give_up(v->w, v->e->site, "memory ran out");
    return false;
  }
  for (size_t i = 0; i <= s->size >> shift; i++)
    memcpy(cells + i * run->cell_length, s->cells + (i >> (s->shift - shift)) * run->cell_length,
           run->cell_length * sizeof *cells);
  free(s->cells);
  s->cells = cells;
  s->shift = shift;
  return true;
}

// ---- One cell

/// Whether `earlier` is ordered before `me` for one of the two usual reasons, or is no access.
static inline bool is_plainly_past(const visit *v, stamp earlier, stamp me) {
  return !earlier || earlier - v->group_start < v->floor - v->group_start ||
         !((earlier ^ me) & v->format.actor_mask);
}

static inline bool is_past(const visit *v, stamp earlier, stamp me) {
  return is_plainly_past(v, earlier, me) ||
         (v->w->has_finer_order && weir_is_ordered(v->w, v->memory, earlier, me));
}

static inline void remember(const visit *v, stamp pair[2], stamp me) {
  stamp mask = v->format.subgroup_mask;
  if (is_past(v, pair[0], me)) pair[0] = me;
  else if (((pair[0] ^ me) & mask) > ((pair[0] ^ pair[1]) & mask) || is_past(v, pair[1], me))
    pair[1] = me;
}

static void report(const visit *v, weir_finding_kind kind, stamp me, stamp other,
                   uintptr_t address) {
  weir_note_fault(v->w, (fault){.kind = kind,
                                .current = me,
                                .other = other,
                                .access = v->e,
                                .offset = address - v->e->base,
                                .variable = v->variable});
}

/// Whether each is atomic for the other's invocation.
static bool are_mutually_atomic(const check_run *run, stamp a, stamp b) {
  const weir_check_site *first = site_of(run, a), *second = site_of(run, b);
  weir_site_scope needed = group_of(run, a) != group_of(run, b)  ? WEIR_SCOPE_DISPATCH
                           : (a ^ b) & run->format.subgroup_mask ? WEIR_SCOPE_WORKGROUP
                                                                 : WEIR_SCOPE_SUBGROUP;
  return is_atomic(first) && is_atomic(second) && first->scope <= needed && second->scope <= needed;
}

static void check_pair(const visit *v, const stamp pair[2], stamp me, uintptr_t address) {
  for (int i = 0; i < 2; i++)
    if (!is_plainly_past(v, pair[i], me) && !are_mutually_atomic(v->w->run, pair[i], me) &&
        !is_past(v, pair[i], me))
      report(v, WEIR_FINDING_RACE, me, pair[i], address);
}

static inline bool has_atomics(const visit *v) { return v->w->run->cell_length > ATOMICS; }

static void check_is_written(const visit *v, const stamp *cell, stamp me, uintptr_t address) {
  if (v->variable && !cell[WRITE] && !(has_atomics(v) && cell[ATOMICS]) &&
      !v->variable->declaration->is_zeroed)
    report(v, WEIR_FINDING_UNWRITTEN_READ, me, 0, address);
}

static void check_read(const visit *v, stamp *cell, stamp me, uintptr_t address) {
  stamp write = cell[WRITE];
  check_is_written(v, cell, me, address);
  if (write && !((write ^ me) & v->format.actor_mask)) {
    me |= v->format.agrees;
  } else if (!is_past(v, write, me)) {
    if (write & v->format.agrees && v->w->has_agreed[index_of(v->w->run, me)])
      me |= v->format.agrees;
    else report(v, WEIR_FINDING_RACE, me, write, address);
  }
  if (has_atomics(v)) check_pair(v, cell + ATOMICS, me, address);
  remember(v, cell + READS, me);
}

static void check_atomic_write(const visit *v, stamp *cell, stamp me, uintptr_t address) {
  if (v->e->site->kind == WEIR_SITE_ATOMIC_UPDATE) check_is_written(v, cell, me, address);
  if (!is_past(v, cell[WRITE], me)) report(v, WEIR_FINDING_RACE, me, cell[WRITE], address);
  check_pair(v, cell + READS, me, address);
  check_pair(v, cell + ATOMICS, me, address);
  remember(v, cell + ATOMICS, me);
}

static void check_write(const visit *v, stamp *cell, stamp me, uintptr_t address,
                        bool keeps_value) {
  worker *w = v->w;
  stamp write = cell[WRITE];
  if (!is_past(v, write, me)) {
    report(v, keeps_value ? WEIR_FINDING_SAME_VALUE : WEIR_FINDING_RACE, me, write, address);
    if (keeps_value) {
      me |= v->format.agrees;
      w->has_agreed[index_of(w->run, me)] = true;
      if (group_of(w->run, write) == w->group) w->has_agreed[index_of(w->run, write)] = true;
    }
  }
  for (unsigned i = READS; i < w->run->cell_length; i++) {
    if (!(cell[i] & me & v->format.agrees) && !is_past(v, cell[i], me))
      report(v, WEIR_FINDING_RACE, me, cell[i], address);
    cell[i] = 0;
  }
  cell[WRITE] = me;
}

// ---- Ranges of bytes

/// Most of the time goes here: into reads of what was written before a barrier.
static inline void check_reads(const visit *v, stamp *cell, size_t count, stamp me,
                               uintptr_t address) {
  const check_run *run = v->w->run;
  unsigned length = run->cell_length, shift = v->current->shift;
  stamp start = v->group_start, span = v->floor - start;
  for (size_t i = 0; i < count; i++, cell += length) {
    if (cell[WRITE] - start - 1 < span - 1 && length == ATOMICS) remember(v, cell + READS, me);
    else check_read(v, cell, me, address + (i << shift));
  }
}

/// A store's `value`, if it is known, goes to memory here and now. The next write can then compare
/// its own with it, though it be in this gang or on another thread.
static void check_bytes(visit *v, uintptr_t address, uint64_t bytes, stamp me,
                        const unsigned char *value) {
  weir_site_kind kind = v->e->site->kind;
  for (uint64_t taken; bytes; address += taken, bytes -= taken, value += value ? taken : 0) {
    if (!v->current || address - v->current->start >= v->current->size) enter(v, address);
    shadow *s = v->current;
    uintptr_t end = s ? s->start + s->size : (address | (PAGE_BYTES - 1)) + 1;
    taken = bytes < end - address ? bytes : end - address;
    if (!s) continue;
    unsigned alignment = (unsigned)__builtin_ctzll(address | taken);
    if (alignment < s->shift && !refine(v, alignment)) return;

    unsigned length = v->w->run->cell_length;
    stamp *cell = s->cells + ((address - s->start) >> s->shift) * length;
    if (kind == WEIR_SITE_LOAD || kind == WEIR_SITE_ATOMIC_LOAD) {
      check_reads(v, cell, taken >> s->shift, me, address);
      continue;
    }
    void *memory = (void *)address; // NOLINT(performance-no-int-to-ptr): raw addresses are numbers.
    bool keeps_value =
        value && !is_plainly_past(v, cell[WRITE], me) && !memcmp(memory, value, taken);
    for (uint64_t i = 0; i < taken; i += UINT64_C(1) << s->shift, cell += length) {
      if (kind == WEIR_SITE_STORE) check_write(v, cell, me, address + i, keeps_value);
      else check_atomic_write(v, cell, me, address + i);
    }
    if (value) memcpy(memory, value, taken);
  }
}

// ---- Events

/// The bytes of an access that take place. Those of a store that is partly outside are dropped.
static uint64_t bytes_within(const visit *v, uint64_t offset, stamp me) {
  const event *e = v->e;
  uint64_t room = offset < e->size ? e->size - offset : 0;
  if (e->site->width <= room || e->size == WEIR_UNKNOWN_SIZE) return e->site->width;
  if (v->w->run->kernel->checks->checks & WEIR_CHECK_BOUNDS && e->site->memory != WEIR_IN_IMAGE)
    weir_note_fault(v->w,
                    (fault){WEIR_FINDING_OUT_OF_RANGE, me, .access = e, .offset = offset + room});
  return is_write(e->site) && !e->site->rows ? 0 : room;
}

static void watch_matrix(visit *v, bool is_tracked) {
  const event *e = v->e;
  size_t lane = (size_t)__builtin_ctzll(e->lanes);
  stamp me = stamp_now(v->w, e->site, e->first) | v->format.by_subgroup;
  uint64_t offset = e->operands->offsets[lane], stride;
  memcpy(&stride, e->operands->values + lane * sizeof stride, sizeof stride);
  for (uint32_t row = 0; row < e->site->rows; row++, offset += stride) {
    uint64_t bytes = bytes_within(v, offset, me);
    if (is_tracked) check_bytes(v, e->base + offset, bytes, me, NULL);
  }
}

static void watch_lanes(visit *v, bool is_tracked) {
  worker *w = v->w;
  const event *e = v->e;
  const weir_check_site *site = e->site;
  bool synchronizes = is_atomic(site) && w->run->has_clocks;
  for_each_lane (lane, e->lanes) {
    uint32_t index = e->first + (uint32_t)lane;
    uint64_t offset = e->operands->offsets[lane];
    stamp me = stamp_now(w, site, index);
    uint64_t bytes = bytes_within(v, offset, me);
    if (!bytes || !is_tracked) continue;
    if (synchronizes) weir_before_atomic(w, site, index, e->base + offset);
    check_bytes(v, e->base + offset, bytes, me,
                site->kind == WEIR_SITE_STORE ? e->operands->values + lane * site->width : NULL);
    if (synchronizes) weir_after_atomic(w, site, index, e->base + offset);
  }
}

void weir_watch_access(worker *w, const event *e) {
  const check_run *run = w->run;
  visit v = {w, e, run->format, .locks = !run->is_serial, .group_start = stamp_at(w, 0)};
  bool is_tracked = e->site->memory != WEIR_UNSHARED &&
                    atomic_load_explicit(&run->tracks_races, memory_order_relaxed);
  if (e->site->rows) watch_matrix(&v, is_tracked);
  else watch_lanes(&v, is_tracked);
  leave(&v);
}
