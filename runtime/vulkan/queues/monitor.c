// Waiting: a moment of yielding, for work that is about to end, and then sleep.
#include "driver.h"

#include <sched.h>
#include <time.h>

enum {
  SECOND = 1000 * 1000 * 1000,
  YIELD_NANOSECONDS = 50 * 1000, // About what it takes to put a thread to sleep and wake it.
};

uint64_t weir_vk_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

bool weir_vk_monitor_wait(weir_vk_monitor *monitor, weir_vk_condition *holds, const void *data,
                          uint64_t timeout) {
  if (holds(data)) return true;
  if (!timeout) return false;
  uint64_t start = weir_vk_now();
  while (weir_vk_now() - start < WEIR_VK_MIN(timeout, YIELD_NANOSECONDS)) {
    sched_yield();
    if (holds(data)) return true;
  }
  uint64_t end = start + WEIR_VK_MIN(timeout, INT64_MAX);
  struct timespec deadline = {(time_t)(end / SECOND), (long)(end % SECOND)};
  pthread_mutex_lock(&monitor->lock);
  bool does_hold = holds(data);
  for (int failure = 0; !does_hold && !failure; does_hold = holds(data))
    failure = timeout == UINT64_MAX ? pthread_cond_wait(&monitor->changed, &monitor->lock)
                                    : pthread_cond_clockwait(&monitor->changed, &monitor->lock,
                                                             CLOCK_MONOTONIC, &deadline);
  pthread_mutex_unlock(&monitor->lock);
  return does_hold;
}

void weir_vk_monitor_enter(weir_vk_monitor *monitor) { pthread_mutex_lock(&monitor->lock); }

void weir_vk_monitor_leave(weir_vk_monitor *monitor) {
  pthread_mutex_unlock(&monitor->lock);
  pthread_cond_broadcast(&monitor->changed);
}
