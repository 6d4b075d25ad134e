// A queue is a thread. It takes submissions in order, and joins the device's pool in their work.
//
// Submissions are a list that the program's thread appends to and the queue's thread follows. The
// program's thread also frees those that are done, since no other may call its allocator.
#include "commands/commands.h"
#include "sync.h"

#include <signal.h>
#include <stdlib.h>

enum { STACK_SIZE = 8 << 20 }; // For kernels, and for compiling their variants.

typedef struct step {
  enum { WAIT, RUN, SIGNAL } kind;
  weir_vk_point point;
  VkCommandBuffer commands;
} step;

typedef struct submission {
  struct submission *_Atomic next;
  uint64_t number;
  size_t step_count;
  step *steps; ///< They follow it. The last signals the queue's `completed`.
} submission;

struct VkQueue_T {
  weir_vk_object object;
  VkDevice device;
  pthread_t thread;
  weir_vk_monitor monitor; ///< For the `next` of submissions.
  submission start, stop;  ///< Before the first and after the last.
  submission *oldest, *newest;
  weir_vk_counter completed; ///< A submission's number.
};

// ---- The queue's thread

static void run_submission(weir_vk_run *run, const submission *work) {
  for (const step *each = work->steps, *end = each + work->step_count; each < end;) {
    if (each->kind == WAIT) weir_vk_wait_for(run->device, each++->point, UINT64_MAX);
    else if (each->kind == RUN) weir_vk_run_commands(run, each++->commands);
    else {
      weir_vk_monitor_enter(&run->device->monitor);
      for (; each < end && each->kind == SIGNAL; each++)
        if (*each->point.counter < each->point.value) *each->point.counter = each->point.value;
      if (each == end) run->device->pending--;
      weir_vk_monitor_leave(&run->device->monitor);
    }
  }
}

static bool has_next(const void *work) { return ((const submission *)work)->next; }

static void *run_queue(void *data) {
  VkQueue queue = data;
  weir_vk_run run = {.device = queue->device};
  for (const submission *work = &queue->start; work != &queue->stop; work = work->next) {
    if (work->step_count) run_submission(&run, work);
    weir_vk_monitor_wait(&queue->monitor, has_next, work, UINT64_MAX);
  }
  free(run.log);
  return NULL;
}

// ---- The program's threads

static void append(VkQueue queue, submission *work) {
  weir_vk_monitor_enter(&queue->monitor);
  queue->newest->next = work;
  queue->newest = work;
  weir_vk_monitor_leave(&queue->monitor);
}

/// The queue's thread still reads the `next` of the last one that it completed.
static void free_submissions_before(VkQueue queue, uint64_t number) {
  for (submission *work; (work = queue->oldest) != &queue->stop && work->number < number;) {
    queue->oldest = work->next;
    if (work != &queue->start) weir_vk_free(&queue->device->allocator, work);
  }
}

VkResult weir_vk_start_queue(VkDevice device, VkQueue *result) {
  VkQueue queue = weir_vk_create(device, NULL, sizeof *queue);
  if (!queue) return VK_ERROR_OUT_OF_HOST_MEMORY;
  queue->device = device;
  queue->monitor = WEIR_VK_MONITOR;
  queue->oldest = queue->newest = &queue->start;

  // The program's signals should go to its own threads.
  sigset_t blocked;
  sigfillset(&blocked);
  const int own[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGPROF};
  for (size_t i = 0; i < WEIR_COUNT_OF(own); i++) sigdelset(&blocked, own[i]);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  bool failed = pthread_attr_setsigmask_np(&attributes, &blocked) ||
                pthread_attr_setstacksize(&attributes, STACK_SIZE) ||
                pthread_create(&queue->thread, &attributes, run_queue, queue);
  pthread_attr_destroy(&attributes);
  if (failed) weir_vk_destroy(device, NULL, queue);
  else *result = queue;
  return failed ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_SUCCESS;
}

void weir_vk_stop_queue(VkQueue queue) {
  if (!queue) return;
  append(queue, &queue->stop);
  pthread_join(queue->thread, NULL);
  free_submissions_before(queue, UINT64_MAX);
  weir_vk_destroy(queue->device, NULL, queue);
}

VkResult weir_vkQueueWaitIdle(VkQueue queue) {
  weir_vk_point end = {&queue->completed, queue->newest->number};
  return weir_vk_unless_lost(queue->device, weir_vk_wait_for(queue->device, end, UINT64_MAX));
}

// ---- Submitting

/// With room for that many steps, and for those that end it.
static submission *begin_submission(VkQueue queue, size_t step_count) {
  free_submissions_before(queue, queue->completed);
  submission *work =
      weir_vk_allocate(&queue->device->allocator, sizeof *work + (step_count + 2) * sizeof(step),
                       VK_SYSTEM_ALLOCATION_SCOPE_DEVICE);
  if (!work) return NULL;
  work->number = queue->newest->number + 1;
  work->steps = (step *)(work + 1);
  return work;
}

static void add_step(submission *work, step added) { work->steps[work->step_count++] = added; }

static void add_wait(submission *work, VkSemaphore semaphore, uint64_t value) {
  if (semaphore->is_binary) value = semaphore->last_submitted;
  add_step(work, (step){WAIT, .point = {&semaphore->value, value}});
}

static void add_signal(submission *work, VkSemaphore semaphore, uint64_t value) {
  if (semaphore->is_binary) value = ++semaphore->last_submitted;
  add_step(work, (step){SIGNAL, .point = {&semaphore->value, value}});
}

static VkResult end_submission(VkQueue queue, submission *work, VkFence fence) {
  if (fence) add_step(work, (step){SIGNAL, .point = {&fence->value, 1}});
  add_step(work, (step){SIGNAL, .point = {&queue->completed, work->number}});
  queue->device->pending++;
  append(queue, work);
  return weir_vk_unless_lost(queue->device, VK_SUCCESS);
}

VkResult weir_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *batches,
                            VkFence fence) {
  size_t step_count = 0;
  for (uint32_t i = 0; i < count; i++)
    step_count += (size_t)batches[i].waitSemaphoreCount + batches[i].commandBufferCount +
                  batches[i].signalSemaphoreCount;
  submission *work = begin_submission(queue, step_count);
  if (!work) return VK_ERROR_OUT_OF_HOST_MEMORY;
  for (const VkSubmitInfo *batch = batches; count--; batch++) {
    const VkTimelineSemaphoreSubmitInfo *values =
        WEIR_VK_FIND(batch, TIMELINE_SEMAPHORE_SUBMIT_INFO);
    for (uint32_t i = 0; i < batch->waitSemaphoreCount; i++) {
      VkSemaphore semaphore = batch->pWaitSemaphores[i];
      add_wait(work, semaphore, semaphore->is_binary ? 0 : values->pWaitSemaphoreValues[i]);
    }
    for (uint32_t i = 0; i < batch->commandBufferCount; i++)
      add_step(work, (step){RUN, .commands = batch->pCommandBuffers[i]});
    for (uint32_t i = 0; i < batch->signalSemaphoreCount; i++) {
      VkSemaphore semaphore = batch->pSignalSemaphores[i];
      add_signal(work, semaphore, semaphore->is_binary ? 0 : values->pSignalSemaphoreValues[i]);
    }
  }
  return end_submission(queue, work, fence);
}

VkResult weir_vkQueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *batches,
                             VkFence fence) {
  size_t step_count = 0;
  for (uint32_t i = 0; i < count; i++)
    step_count += (size_t)batches[i].waitSemaphoreInfoCount + batches[i].commandBufferInfoCount +
                  batches[i].signalSemaphoreInfoCount;
  submission *work = begin_submission(queue, step_count);
  if (!work) return VK_ERROR_OUT_OF_HOST_MEMORY;
  for (const VkSubmitInfo2 *batch = batches; count--; batch++) {
    for (uint32_t i = 0; i < batch->waitSemaphoreInfoCount; i++)
      add_wait(work, batch->pWaitSemaphoreInfos[i].semaphore, batch->pWaitSemaphoreInfos[i].value);
    for (uint32_t i = 0; i < batch->commandBufferInfoCount; i++)
      add_step(work, (step){RUN, .commands = batch->pCommandBufferInfos[i].commandBuffer});
    for (uint32_t i = 0; i < batch->signalSemaphoreInfoCount; i++)
      add_signal(work, batch->pSignalSemaphoreInfos[i].semaphore,
                 batch->pSignalSemaphoreInfos[i].value);
  }
  return end_submission(queue, work, fence);
}
