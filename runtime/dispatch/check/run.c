// Wraps a kernel that has checks in one that the pool can run as any other. The wrapper gives each
// thread a worker, and tells it where each workgroup begins.
#include "check.h"
#include "job.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void watch(weir_watcher *watcher, const weir_lane_operands *operands, uint32_t number,
                  uint32_t first, uint64_t lanes, void *base, uint64_t size) {
  worker *w = watcher->worker;
  event e = {&w->run->sites[number], first, lanes, operands, (uintptr_t)base, size};
  if (e.site->kind < WEIR_SITE_VARIABLE) weir_watch_access(w, &e);
  else if (e.site->kind == WEIR_SITE_VARIABLE) weir_watch_variable(w, &e);
  else weir_watch_synchronization(w, &e);
}

// ---- Workers

static void destroy_worker(worker *w) {
  for (uint32_t i = 0; w->variables && i < w->run->variable_count; i++) free(w->variables[i].cells);
  weir_ordering_destroy(w);
  weir_table_clear(&w->reported);
  free(w->variables);
  free(w->has_agreed);
  free(w->slots);
  free(w->watcher);
  free(w);
}

static bool is_any_written(const check_run *run, uint64_t slot) {
  for (uint64_t i = 0; i < weir_descriptor_count(run, slot); i++)
    if (weir_may_be_written(run, weir_descriptor_at(run, slot, i).range)) return true;
  return false;
}

static bool add_worker(check_run *run) {
  worker *w = calloc(1, sizeof *w);
  if (!w) return false;
  uint64_t slot_count = run->kernel->resource_count;
  *w = (worker){.run = run,
                .next_idle = run->idle,
                .watcher = calloc(1, sizeof(weir_watcher) + slot_count),
                .slots = calloc(slot_count, sizeof(weir_memory)),
                .variables = calloc(run->variable_count + 1, sizeof(shadow)),
                .has_agreed = calloc(run->invocations, sizeof(bool)),
                .ordering = weir_ordering_create(run)};
  run->idle = w;
  if (!w->watcher || !w->slots || !w->variables || !w->has_agreed || !w->ordering) return false;
  w->watcher->watch = watch;
  w->watcher->worker = w;
  for (uint64_t slot = 0; slot < slot_count; slot++)
    w->watcher->is_written[slot] =
        w->next_idle ? w->next_idle->watcher->is_written[slot] : is_any_written(run, slot);
  memcpy(w->slots, run->slots, slot_count * sizeof(weir_memory));
  w->slots[run->report_slot] = (weir_memory){w->watcher, sizeof(weir_watcher) + slot_count};
  return true;
}

static void run_workgroups(const weir_memory *resources, const uint32_t group_count[3],
                           void *scratch, uint64_t first_group, uint64_t end_group) {
  check_run *run = resources->data;
  pthread_mutex_lock(&run->lock);
  worker *w = run->idle;
  run->idle = w->next_idle;
  pthread_mutex_unlock(&run->lock);

  w->scratch = (address_range){(uintptr_t)scratch, (uintptr_t)scratch + run->kernel->scratch_size};
  for (uint64_t group = first_group; group < end_group; group++) {
    weir_begin_workgroup(w, group);
    weir_enter_kernel(run->kernel, w->slots, group_count, scratch, group, group + 1);
  }

  pthread_mutex_lock(&run->lock);
  w->next_idle = run->idle;
  run->idle = w;
  pthread_mutex_unlock(&run->lock);
}

// ---- What the kernel needs

enum { READS = 3, READS_AND_ATOMICS = 5 }; // The stamps in a cell, with that of the last write.

static void survey_sites(check_run *run, uint32_t count) {
  bool has_atomics = false, releases = false, releases_far = false;
  for (const weir_check_site *site = run->sites; site < run->sites + count; site++) {
    has_atomics |= is_atomic(site) && site->memory != WEIR_UNSHARED;
    run->variable_count += site->kind == WEIR_SITE_VARIABLE;
    run->writes_anywhere |= is_write(site) && !site->origin &&
                            (site->memory == WEIR_IN_BUFFER || site->memory == WEIR_IN_IMAGE);
    // What a barrier releases to those who wait at it needs no atomic to carry it.
    int waiting = site->kind == WEIR_SITE_BARRIER            ? WEIR_SCOPE_WORKGROUP
                  : site->kind == WEIR_SITE_SUBGROUP_BARRIER ? WEIR_SCOPE_SUBGROUP
                                                             : WEIR_SCOPE_SUBGROUP + 1;
    if (!(site->semantics & WEIR_RELEASES) || site->scope >= waiting) continue;
    releases = true;
    releases_far |= site->scope == WEIR_SCOPE_DISPATCH;
  }
  run->cell_length = has_atomics ? READS_AND_ATOMICS : READS;
  run->has_clocks = has_atomics && releases;
  // An atomic and its clock must change as one, for every workgroup that can see them.
  run->is_serial = has_atomics && releases_far;
}

static unsigned bits_for(uint64_t count) {
  return count > 1 ? 64 - (unsigned)__builtin_clzll(count - 1) : 1;
}

static bool choose_format(check_run *run, uint32_t site_count, uint64_t groups) {
  enum { LEAST_TIME_BITS = 8, MOST_TIME_BITS = 31 };
  stamp_format *format = &run->format;
  format->agrees = UINT64_C(1) << bits_for(site_count);
  format->by_subgroup = format->agrees << 1;
  format->index_shift = bits_for(site_count) + 2;
  format->time_shift = format->index_shift + bits_for(run->invocations);
  if (format->time_shift + LEAST_TIME_BITS + bits_for(groups) > 64) return false;
  unsigned time_bits = 64 - format->time_shift - bits_for(groups);
  if (time_bits > MOST_TIME_BITS) time_bits = MOST_TIME_BITS;
  format->group_shift = format->time_shift + time_bits;
  format->last_time = (UINT32_C(1) << time_bits) - 1;
  format->actor_mask = -format->by_subgroup & ~((stamp)format->last_time << format->time_shift);
  format->subgroup_mask = format->actor_mask & -((stamp)run->subgroup_size << format->index_shift);
  return true;
}

static bool allocate_buckets(check_run *run) {
  enum { BYTES_FOR_A_BUCKET = 4096, FOR_RAW_ADDRESSES = 1 << 14, MOST = 1 << 20 };
  uint64_t wanted =
      run->written_bytes / BYTES_FOR_A_BUCKET + (run->writes_anywhere ? FOR_RAW_ADDRESSES : 0);
  run->bucket_count = (size_t)1 << bits_for(wanted < MOST ? wanted : MOST);
  run->pages = calloc(run->bucket_count, sizeof *run->pages);
  return run->pages;
}

// ---- The start and the end

static void release(check_run *run) {
  for (worker *w = run->idle, *next; w; w = next) {
    next = w->next_idle;
    destroy_worker(w);
  }
  weir_free_pages(run);
  free(run->written);
  pthread_mutex_destroy(&run->lock);
}

weir_dispatch_status weir_begin_check(check_run *run, const request *call, const weir_memory *slots,
                                      uint64_t groups, unsigned threads) {
  const weir_kernel_descriptor *kernel = call->kernel;
  const struct weir_check_table *checks = kernel->checks;
  if (checks->version != WEIR_CHECK_TABLE_VERSION)
    return weir_request_fail(call, WEIR_DISPATCH_UNKNOWN_ABI,
                             "its checks were compiled by another release");
  *run = (check_run){.wrapper = {.entry = run_workgroups},
                     .self = {run, sizeof *run},
                     .kernel = kernel,
                     .slots = slots,
                     .group_count = call->groups,
                     .parts = (const weir_check_part *)(checks + 1),
                     .invocations =
                         kernel->local_size[0] * kernel->local_size[1] * kernel->local_size[2],
                     .subgroup_size = (uint32_t)kernel->subgroup_size,
                     .tracks_races = (checks->checks & WEIR_CHECK_RACES) != 0,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .last_finding = &run->findings};
  run->wrapper.scratch_size = kernel->scratch_size;
  run->sites = (const weir_check_site *)(run->parts + checks->part_count);
  run->texts = (const char *)(run->sites + checks->site_count);
  for (uint64_t slot = 0; slot < kernel->resource_count; slot++)
    if (kernel->resources[slot].set == WEIR_REPORT_BINDING &&
        kernel->resources[slot].binding == WEIR_REPORT_BINDING)
      run->report_slot = slot;
  survey_sites(run, checks->site_count);
  if (!choose_format(run, checks->site_count, groups))
    return weir_request_fail(call, WEIR_DISPATCH_INVALID_LAUNCH,
                             "%" PRIu64 " workgroups are too many to check", groups);

  run->is_serial |= threads == 1 || groups == 1;
  bool has_memory = weir_find_written_ranges(run) && allocate_buckets(run);
  for (unsigned i = 0; has_memory && i < (run->is_serial ? 1 : threads); i++)
    has_memory = add_worker(run);
  if (has_memory) return WEIR_DISPATCH_OK;
  release(run);
  return weir_request_fail(call, WEIR_DISPATCH_OUT_OF_MEMORY, "out of memory for the checks");
}

weir_dispatch_status weir_end_check(check_run *run, const request *call) {
  weir_memory given = run->slots[run->report_slot];
  weir_simt_report *report = given.size >= sizeof *report ? given.data : NULL;
  for (const worker *w = run->idle; report && w; w = w->next_idle) {
    if (!report->out_of_range.site) report->out_of_range = w->watcher->report.out_of_range;
    if (!report->out_of_steps.site) report->out_of_steps = w->watcher->report.out_of_steps;
  }
  release(run);
  return weir_deliver_findings(run, call);
}
