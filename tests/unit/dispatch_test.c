// The dispatch library, driven with kernels that are written in C.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for CPU affinity
#endif
#include "runner.h"
#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/dispatch.h>

enum { SCRATCH_SIZE = 1000, MOST_GROUPS = 3000 };

static const weir_resource one_buffer[] = {
    {.name = "counts", .set = 1, .binding = 2, .flags = WEIR_RESOURCE_USED}};

static weir_kernel_descriptor kernel_of(weir_kernel_entry *entry) {
  return (weir_kernel_descriptor){.abi_version = WEIR_KERNEL_ABI_VERSION,
                                  .entry = entry,
                                  .name = "main",
                                  .scratch_size = SCRATCH_SIZE,
                                  .resources = one_buffer,
                                  .resource_count = 1};
}

static weir_dispatch_status run_on(weir_pool *pool, weir_kernel_entry *entry, void *data,
                                   const uint32_t groups[3]) {
  weir_kernel_descriptor kernel = kernel_of(entry);
  weir_binding binding = {.set = 1, .binding = 2, .data = data, .size = 1};
  weir_launch launch = {
      .groups = {groups[0], groups[1], groups[2]}, .bindings = &binding, .binding_count = 1};
  return weir_dispatch(pool, &kernel, &launch, NULL);
}

#define GROUPS(...) ((const uint32_t[3]){__VA_ARGS__})
#define KERNEL(name)                                                                               \
  static void name(const weir_memory *resources,                                                   \
                   __attribute__((unused)) const uint32_t group_count[3],                          \
                   __attribute__((unused)) void *scratch, __attribute__((unused)) uint64_t first,  \
                   __attribute__((unused)) uint64_t end)

KERNEL(count_visits) {
  int *visits = resources[0].data;
  memset(scratch, 1, SCRATCH_SIZE);
  for (uint64_t group = first; group < end; group++)
    visits[group] += (uintptr_t)scratch % WEIR_SCRATCH_ALIGNMENT == 0;
}

static bool visits_each_once(weir_pool *pool, const uint32_t groups[3]) {
  int visits[MOST_GROUPS] = {0};
  if (run_on(pool, count_visits, visits, groups) != WEIR_DISPATCH_OK) return false;
  for (uint32_t i = 0; i < MOST_GROUPS; i++)
    if (visits[i] != (i < groups[0] * groups[1] * groups[2])) return false;
  return true;
}

START_TEST(every_workgroup_runs_once) {
  static const uint32_t sizes[][3] = {{0, 5, 5}, {5, 5, 0}, {1, 1, 1}, {2, 1, 1}, {7, 11, 13}};
  weir_pool *pool = _i ? weir_pool_create(&(weir_pool_options){.threads = (unsigned)_i}) : NULL;
  ck_assert_uint_eq(weir_pool_threads(pool), _i ? _i : 1);
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
    ck_assert(visits_each_once(pool, sizes[i]));
  weir_pool_destroy(pool);
}
END_TEST

static void *dispatch_often(void *pool) {
  for (uint32_t groups = 1; groups < MOST_GROUPS; groups += 13)
    if (!visits_each_once(pool, GROUPS(groups, 1, 1))) return NULL;
  return pool;
}

START_TEST(threads_dispatch_at_once) {
  weir_pool *pool = weir_pool_create(&(weir_pool_options){.threads = 3});
  pthread_t callers[4];
  for (int i = 0; i < 4; i++)
    ck_assert_int_eq(pthread_create(&callers[i], NULL, dispatch_often, pool), 0);
  for (int i = 0; i < 4; i++) {
    void *result = NULL;
    pthread_join(callers[i], &result);
    ck_assert_ptr_nonnull(result);
  }
  weir_pool_destroy(pool);
}
END_TEST

/// The first chunk ends only when another thread has run all else, the rest of its share included.
KERNEL(stall_first_chunk) {
  _Atomic uint64_t *done = resources[0].data;
  *done += end - first;
  while (first == 0 && *done < group_count[0]) sched_yield();
}

START_TEST(a_slow_chunk_leaves_the_rest_to_others) {
  weir_pool *pool = weir_pool_create(&(weir_pool_options){.threads = 2});
  _Atomic uint64_t done = 0;
  ck_assert_int_eq(run_on(pool, stall_first_chunk, (void *)&done, GROUPS(1000, 1, 1)), 0);
  ck_assert_uint_eq(done, 1000);
  weir_pool_destroy(pool);
}
END_TEST

KERNEL(count_groups_and_calls) {
  _Atomic uint64_t *counts = resources[0].data;
  counts[0] += end - first;
  counts[1]++;
}

START_TEST(huge_counts_run_in_few_long_ranges) {
  weir_pool *pool = weir_pool_create(&(weir_pool_options){.threads = 2});
  _Atomic uint64_t counts[2] = {0};
  void *data = (void *)counts;
  ck_assert_int_eq(run_on(pool, count_groups_and_calls, data, GROUPS(~0U, ~0U, 1)), 0);
  ck_assert_uint_eq(counts[0], (uint64_t)UINT32_MAX * UINT32_MAX);
  ck_assert_uint_lt(counts[1], 500);
  ck_assert_int_eq(run_on(pool, count_groups_and_calls, data, GROUPS(~0U, ~0U, 2)),
                   WEIR_DISPATCH_INVALID_LAUNCH);
  weir_pool_destroy(pool);
}
END_TEST

KERNEL(note_rounding) { *(int *)resources[0].data = fegetround(); }

START_TEST(kernels_get_the_default_floating_point_environment) {
  int seen = -1;
  fesetround(FE_UPWARD);
  weir_dispatch_status status = run_on(NULL, note_rounding, &seen, GROUPS(1, 1, 1));
  int after = fegetround();
  fesetround(FE_TONEAREST);
  ck_assert_int_eq(status, WEIR_DISPATCH_OK);
  ck_assert_int_eq(seen, FE_TONEAREST);
  ck_assert_int_eq(after, FE_UPWARD);
}
END_TEST

static const weir_resource mixed[] = {
    {.name = "out", .flags = WEIR_RESOURCE_USED},
    {.name = "fixed", .binding = 1, .count = 2, .flags = WEIR_RESOURCE_USED | WEIR_RESOURCE_ARRAY},
    {.name = "open", .set = 3, .flags = WEIR_RESOURCE_ARRAY},
    {.name = "unused", .binding = 9},
    {.name = "knobs", .kind = WEIR_RESOURCE_PUSH, .flags = WEIR_RESOURCE_USED}};

/// Writes the size of each slot, and then of each element of the tables.
KERNEL(copy_sizes) {
  uint64_t *out = resources[0].data;
  for (int slot = 0; slot < 5; slot++) *out++ = resources[slot].size;
  for (int slot = 1; slot < 3; slot++)
    for (size_t i = 0; i < resources[slot].size / sizeof(weir_memory); i++)
      *out++ = ((const weir_memory *)resources[slot].data)[i].size;
}

static weir_dispatch_status run_mixed(weir_launch launch, weir_dispatch_error *error) {
  weir_kernel_descriptor kernel = kernel_of(copy_sizes);
  kernel.resources = mixed;
  kernel.resource_count = 5;
  launch.groups[0] = launch.groups[1] = launch.groups[2] = 1;
  return weir_dispatch(NULL, &kernel, &launch, error);
}

START_TEST(bindings_become_slots_and_tables) {
  uint64_t out[10] = {0};
  const weir_binding bindings[] = {{.set = 3, .index = 2, .data = out, .size = 32},
                                   {.binding = 1, .index = 1, .data = out, .size = 1},
                                   {.binding = 1, .index = 1, .data = out, .size = 11},
                                   {.binding = 1, .index = 2, .data = out, .size = 12},
                                   {.set = 8, .data = out, .size = 8},
                                   {.set = 3, .data = out, .size = 30},
                                   {.data = out, .size = 80}};
  weir_launch launch = {
      .bindings = bindings, .binding_count = 7, .push_constants = out, .push_constants_size = 4};
  ck_assert_int_eq(run_mixed(launch, NULL), WEIR_DISPATCH_OK);
  const uint64_t expected[] = {
      80, 2 * sizeof(weir_memory), 3 * sizeof(weir_memory), 0, 4, 0, 11, 30, 0, 32};
  ck_assert_mem_eq(out, expected, sizeof out);
}
END_TEST

START_TEST(faulty_launches_are_explained) {
  static const weir_binding bindings[] = {
      {0}, {.binding = 1}, {.set = 3, .index = ~0U}, {.size = 4}};
  static const char *const messages[] = {
      "cannot run 'main': it uses binding 0:0 ('out'), but no buffer was supplied for it",
      "cannot run 'main': it uses binding 0:1 ('fixed'), but no buffer was supplied for it",
      "cannot run 'main': it uses push constants ('knobs'), but none were supplied",
      ("cannot run 'main': element 4294967295 of binding 3:0 is past the limit of 1048576 buffers "
       "in an array"),
      "cannot run 'main': buffer 0:0 has a size but no address"};
  weir_dispatch_error error;
  ck_assert_int_eq(run_mixed((weir_launch){.bindings = bindings, .binding_count = _i}, &error),
                   _i < 3 ? WEIR_DISPATCH_MISSING_RESOURCE : WEIR_DISPATCH_INVALID_LAUNCH);
  ck_assert_str_eq(error.message, messages[_i]);
}
END_TEST

START_TEST(another_abi_is_refused) {
  weir_kernel_descriptor kernel = {.abi_version = WEIR_KERNEL_ABI_VERSION + 1};
  ck_assert_int_eq(weir_dispatch(NULL, &kernel, &(weir_launch){0}, NULL),
                   WEIR_DISPATCH_UNKNOWN_ABI);
}
END_TEST

typedef struct rationed_heap {
  atomic_int allowed, alive;
} rationed_heap;

static void *reallocate_rationed(void *data, void *memory, size_t size) {
  rationed_heap *heap = data;
  if (size && heap->allowed-- <= 0) return NULL;
  heap->alive += size ? 1 : -1;
  if (size) return malloc(size);
  free(memory);
  return NULL;
}

START_TEST(failed_allocations_run_all_or_nothing_and_leak_nothing) {
  rationed_heap heap = {.allowed = _i};
  weir_pool *pool = weir_pool_create(
      &(weir_pool_options){.threads = 2, .reallocate = reallocate_rationed, .allocator = &heap});
  ck_assert_int_eq(pool != NULL, _i > 0);
  if (!pool) return;
  _Atomic uint64_t counts[2] = {0};
  weir_dispatch_status status =
      run_on(pool, count_groups_and_calls, (void *)counts, GROUPS(9, 9, 9));
  ck_assert_int_eq(status, _i < 6 ? WEIR_DISPATCH_OUT_OF_MEMORY : WEIR_DISPATCH_OK);
  ck_assert_uint_eq(counts[0], status == WEIR_DISPATCH_OK ? 729 : 0);
  weir_pool_destroy(pool);
  ck_assert_int_eq(heap.alive, 0);
}
END_TEST

START_TEST(memory_is_reused) {
  rationed_heap heap = {.allowed = 100};
  weir_pool *pool = weir_pool_create(
      &(weir_pool_options){.threads = 1, .reallocate = reallocate_rationed, .allocator = &heap});
  ck_assert(visits_each_once(pool, GROUPS(4, 1, 1)));
  heap.allowed = 0;
  ck_assert(visits_each_once(pool, GROUPS(40, 1, 1)));
  weir_pool_destroy(pool);
}
END_TEST

START_TEST(the_default_size_follows_affinity) {
  cpu_set_t before, one;
  ck_assert_int_eq(sched_getaffinity(0, sizeof before, &before), 0);
  CPU_ZERO(&one);
  for (int cpu = 0; CPU_COUNT(&one) == 0; cpu++)
    if (CPU_ISSET(cpu, &before)) CPU_SET(cpu, &one);
  ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
  weir_pool *narrow = weir_pool_create(NULL);
  ck_assert_int_eq(sched_setaffinity(0, sizeof before, &before), 0);
  weir_pool *wide = weir_pool_create(NULL);
  ck_assert_uint_eq(weir_pool_threads(narrow), 1);
  ck_assert_uint_eq(weir_pool_threads(wide), CPU_COUNT(&before));
  weir_pool_destroy(narrow);
  weir_pool_destroy(wide);
}
END_TEST

/// Returns only once two threads are in it.
KERNEL(meet) {
  atomic_int *arrived = resources[0].data;
  for (++*arrived; *arrived < 2;) sched_yield();
}

/// The child dispatches or not, forks again, and destroys the pool.
static bool works_in_child(weir_pool *pool, int generations, bool dispatches) {
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    atomic_int arrived = 0;
    bool works = !dispatches || (visits_each_once(pool, GROUPS(7, 11, 13)) &&
                                 run_on(pool, meet, &arrived, GROUPS(2, 1, 1)) == WEIR_DISPATCH_OK);
    works = works && (generations == 1 || works_in_child(pool, generations - 1, true));
    weir_pool_destroy(pool);
    _exit(!works);
  }
  int status;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// Defined only under ThreadSanitizer, which allows no threads in the child of a fork().
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern void __tsan_init(void) __attribute__((weak, visibility("default")));

START_TEST(a_forked_child_has_workers_of_its_own) {
  weir_pool *pool = weir_pool_create(&(weir_pool_options){.threads = 3});
  ck_assert(visits_each_once(pool, GROUPS(100, 1, 1)));
  ck_assert(works_in_child(pool, 2, _i));
  ck_assert(visits_each_once(pool, GROUPS(100, 1, 1)));
  weir_pool_destroy(pool);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("dispatch");
  tcase_set_timeout(tests, 120);
  tcase_add_loop_test(tests, every_workgroup_runs_once, 0, 6);
  tcase_add_test(tests, threads_dispatch_at_once);
  tcase_add_test(tests, a_slow_chunk_leaves_the_rest_to_others);
  tcase_add_test(tests, huge_counts_run_in_few_long_ranges);
  tcase_add_test(tests, kernels_get_the_default_floating_point_environment);
  tcase_add_test(tests, bindings_become_slots_and_tables);
  tcase_add_loop_test(tests, faulty_launches_are_explained, 0, 5);
  tcase_add_test(tests, another_abi_is_refused);
  tcase_add_loop_test(tests, failed_allocations_run_all_or_nothing_and_leak_nothing, 0, 8);
  tcase_add_test(tests, memory_is_reused);
  tcase_add_test(tests, the_default_size_follows_affinity);
  if (!__tsan_init) tcase_add_loop_test(tests, a_forked_child_has_workers_of_its_own, 0, 2);
  return run_test_case(tests);
}
