// Finds the stops at which lanes wait, and the loops that they leave at different times.
#include "analysis/schedule.h"

// The queue is a binary heap by position.
static void enqueue(weir_schedule *schedule, weir_stop *stop) {
  stop->has_waiters = true;
  if (stop->is_queued) return;
  stop->is_queued = true;
  weir_push(schedule->arena, &schedule->queue, stop);
  weir_stop **heap = schedule->queue.at;
  size_t at = schedule->queue.count - 1;
  for (; at && heap[(at - 1) / 2]->position > stop->position; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = stop;
}

static void dequeue(weir_schedule *schedule) {
  weir_stop **heap = schedule->queue.at;
  heap[0]->is_queued = false;
  weir_stop *moved = weir_pop(&schedule->queue);
  size_t count = schedule->queue.count, at = 0;
  for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
    child += child + 1 < count && heap[child + 1]->position < heap[child]->position;
    if (heap[child]->position > moved->position) break;
    heap[at] = heap[child];
  }
  heap[at] = moved;
}

static weir_stop *earliest(const weir_schedule *schedule) {
  return schedule->queue.count ? schedule->queue.at[0] : NULL;
}

void weir_schedule_reset(weir_schedule *schedule) {
  for (size_t i = 0; i < schedule->stops.count; i++) {
    weir_stop *stop = schedule->stops.at[i];
    stop->diverges = stop->has_waiters = false;
    if (stop->loop) stop->loop->is_divergent = false;
  }
}

void weir_sweep_enter(weir_schedule *schedule, weir_stop *stop) {
  if (stop->is_queued) dequeue(schedule);
  weir_stop *next = earliest(schedule);
  const weir_loop *around = weir_is_header(stop) ? stop->loop->parent : stop->loop;
  bool may_be_empty = stop->has_waiters && !stop->reconverges;
  stop->bypass = may_be_empty && next && weir_loop_contains(around, next) ? next : NULL;
  // No exit may jump out of a divergent loop, past the lanes that left it on earlier turns.
  if (weir_is_header(stop) && stop->loop->is_divergent) enqueue(schedule, stop->loop->latch);
  stop->pending = earliest(schedule);
}

static bool mark_loops_left(const weir_stop *from, const weir_stop *to, const weir_stop *next) {
  bool changed = false;
  for (weir_loop *loop = from->loop; !weir_loop_contains(loop, to); loop = loop->parent) {
    if (!weir_loop_contains(loop, next) && !from->diverges) continue;
    changed |= !loop->is_divergent;
    loop->is_divergent = true;
  }
  return changed;
}

bool weir_sweep_leave(weir_schedule *schedule, weir_stop *stop) {
  bool changed = false;
  for (size_t i = 0; i < weir_target_count(stop); i++) {
    weir_stop *target = weir_stop_target(schedule, stop, i);
    bool is_held_up = stop->pending && stop->pending->position < target->position;
    if (!stop->diverges && !is_held_up) continue;
    enqueue(schedule, target);
    changed |= mark_loops_left(stop, target, is_held_up ? stop->pending : stop);
  }
  return changed;
}

bool weir_leaves_divergent_loop(const weir_stop *from, const weir_stop *to) {
  for (const weir_loop *loop = from->loop; !weir_loop_contains(loop, to); loop = loop->parent)
    if (loop->is_divergent) return true;
  return false;
}
