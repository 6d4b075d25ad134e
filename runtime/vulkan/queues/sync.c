// Fences, semaphores, events and barriers.
#include "sync.h"
#include "commands/commands.h"

enum {
  POLL_INTERVAL = 20 * 1000, ///< A thread that asks more often than this is doing nothing else.
  POLL_NAP = 500 * 1000,
};

/// For all or any of some fences, or of some semaphores, or else for one point.
typedef struct wait {
  VkDevice device;
  uint32_t count;
  bool needs_all;
  const VkFence *fences;
  const VkSemaphoreWaitInfo *semaphores;
  weir_vk_point point;
} wait;

static bool is_over(const void *data) {
  const wait *on = data;
  uint32_t reached = 0;
  for (uint32_t i = 0; i < on->count; i++)
    reached += on->fences ? on->fences[i]->value != 0
               : on->semaphores
                   ? on->semaphores->pSemaphores[i]->value >= on->semaphores->pValues[i]
                   : *on->point.counter >= on->point.value;
  return reached >= (on->needs_all ? on->count : 1) || on->device->is_lost;
}

static VkResult wait_on(wait on, uint64_t timeout) {
  bool has_ended = weir_vk_monitor_wait(&on.device->monitor, is_over, &on, timeout);
  return on.device->is_lost ? VK_ERROR_DEVICE_LOST : has_ended ? VK_SUCCESS : VK_TIMEOUT;
}

VkResult weir_vk_wait_for(VkDevice device, weir_vk_point point, uint64_t timeout) {
  return wait_on((wait){.device = device, .count = 1, .point = point}, timeout);
}

static bool is_idle(const void *device) { return !((const struct VkDevice_T *)device)->pending; }

VkResult weir_vk_unless_lost(VkDevice device, VkResult status) {
  if (!device->is_lost) return status;
  weir_vk_monitor_wait(&device->monitor, is_idle, device, UINT64_MAX);
  return VK_ERROR_DEVICE_LOST;
}

void weir_vk_set_counter(VkDevice device, weir_vk_point point) {
  weir_vk_monitor_enter(&device->monitor);
  *point.counter = point.value;
  weir_vk_monitor_leave(&device->monitor);
}

/// A queue gives a batch's signals one after another. A program that has seen one of them may
/// destroy the objects of the others, which must wait for the queue to leave the monitor.
static void destroy_after_signals(VkDevice device, const VkAllocationCallbacks *allocator,
                                  void *object) {
  weir_vk_monitor_enter(&device->monitor);
  weir_vk_monitor_leave(&device->monitor);
  weir_vk_destroy(device, allocator, object);
}

// ---- Fences

VkResult weir_vkCreateFence(VkDevice device, const VkFenceCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkFence *result) {
  VkFence fence = *result = weir_vk_create(device, allocator, sizeof *fence);
  if (!fence) return VK_ERROR_OUT_OF_HOST_MEMORY;
  fence->value = info->flags & VK_FENCE_CREATE_SIGNALED_BIT;
  return VK_SUCCESS;
}

void weir_vkDestroyFence(VkDevice device, VkFence fence, const VkAllocationCallbacks *allocator) {
  destroy_after_signals(device, allocator, fence);
}

VkResult weir_vkResetFences(VkDevice device, uint32_t count, const VkFence *fences) {
  for (uint32_t i = 0; i < count; i++)
    weir_vk_set_counter(device, (weir_vk_point){&fences[i]->value, 0});
  return VK_SUCCESS;
}

VkResult weir_vkWaitForFences(VkDevice device, uint32_t count, const VkFence *fences,
                              VkBool32 needs_all, uint64_t timeout) {
  return weir_vk_unless_lost(device,
                             wait_on((wait){device, count, needs_all, .fences = fences}, timeout));
}

/// A thread that spins on a fence would take a core from the very work that it waits for, so it
/// naps.
VkResult weir_vkGetFenceStatus(VkDevice device, VkFence fence) {
  static _Thread_local struct {
    VkFence fence;
    uint64_t time;
  } last_poll;
  bool is_spinning = last_poll.fence == fence && weir_vk_now() - last_poll.time < POLL_INTERVAL;
  VkResult status = weir_vkWaitForFences(device, 1, &fence, true, is_spinning ? POLL_NAP : 0);
  last_poll.fence = fence;
  last_poll.time = weir_vk_now();
  return status == VK_TIMEOUT ? VK_NOT_READY : status;
}

// ---- Semaphores

VkResult weir_vkCreateSemaphore(VkDevice device, const VkSemaphoreCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkSemaphore *result) {
  VkSemaphore semaphore = *result = weir_vk_create(device, allocator, sizeof *semaphore);
  if (!semaphore) return VK_ERROR_OUT_OF_HOST_MEMORY;
  const VkSemaphoreTypeCreateInfo *type = WEIR_VK_FIND(info, SEMAPHORE_TYPE_CREATE_INFO);
  semaphore->is_binary = !type || type->semaphoreType == VK_SEMAPHORE_TYPE_BINARY;
  if (!semaphore->is_binary) semaphore->value = type->initialValue;
  return VK_SUCCESS;
}

void weir_vkDestroySemaphore(VkDevice device, VkSemaphore semaphore,
                             const VkAllocationCallbacks *allocator) {
  destroy_after_signals(device, allocator, semaphore);
}

VkResult weir_vkGetSemaphoreCounterValue(VkDevice device, VkSemaphore semaphore, uint64_t *value) {
  *value = semaphore->value;
  return weir_vk_unless_lost(device, VK_SUCCESS);
}

VkResult weir_vkSignalSemaphore(VkDevice device, const VkSemaphoreSignalInfo *info) {
  weir_vk_set_counter(device, (weir_vk_point){&info->semaphore->value, info->value});
  return VK_SUCCESS;
}

VkResult weir_vkWaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout) {
  bool needs_all = !(info->flags & VK_SEMAPHORE_WAIT_ANY_BIT);
  wait on = {device, info->semaphoreCount, needs_all, .semaphores = info};
  return weir_vk_unless_lost(device, wait_on(on, timeout));
}

// ---- Events

VkResult weir_vkCreateEvent(VkDevice device, const VkEventCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkEvent *result) {
  *result = weir_vk_create(device, allocator, sizeof **result);
  return *result ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

WEIR_VK_PLAIN_DESTRUCTOR(Event)

VkResult weir_vkGetEventStatus(VkDevice device, VkEvent event) {
  return weir_vk_unless_lost(device, event->value ? VK_EVENT_SET : VK_EVENT_RESET);
}

VkResult weir_vkSetEvent(VkDevice device, VkEvent event) {
  weir_vk_set_counter(device, (weir_vk_point){&event->value, 1});
  return VK_SUCCESS;
}

VkResult weir_vkResetEvent(VkDevice device, VkEvent event) {
  weir_vk_set_counter(device, (weir_vk_point){&event->value, 0});
  return VK_SUCCESS;
}

static void run_set(weir_vk_run *run, const void *point) {
  weir_vk_set_counter(run->device, *(const weir_vk_point *)point);
}

static void run_wait(weir_vk_run *run, const void *point) {
  weir_vk_wait_for(run->device, *(const weir_vk_point *)point, UINT64_MAX);
}

void weir_vkCmdSetEvent2(VkCommandBuffer commands, VkEvent event, const VkDependencyInfo *info) {
  WEIR_VK_RECORD(commands, run_set, weir_vk_point, &event->value, 1);
}

void weir_vkCmdSetEvent(VkCommandBuffer commands, VkEvent event, VkPipelineStageFlags stages) {
  weir_vkCmdSetEvent2(commands, event, NULL);
}

void weir_vkCmdResetEvent2(VkCommandBuffer commands, VkEvent event, VkPipelineStageFlags2 stages) {
  WEIR_VK_RECORD(commands, run_set, weir_vk_point, &event->value, 0);
}

void weir_vkCmdResetEvent(VkCommandBuffer commands, VkEvent event, VkPipelineStageFlags stages) {
  weir_vkCmdResetEvent2(commands, event, stages);
}

void weir_vkCmdWaitEvents2(VkCommandBuffer commands, uint32_t count, const VkEvent *events,
                           const VkDependencyInfo *infos) {
  for (uint32_t i = 0; i < count; i++)
    WEIR_VK_RECORD(commands, run_wait, weir_vk_point, &events[i]->value, 1);
}

void weir_vkCmdWaitEvents(VkCommandBuffer commands, uint32_t count, const VkEvent *events,
                          VkPipelineStageFlags before, VkPipelineStageFlags after,
                          uint32_t memory_count, const VkMemoryBarrier *memory,
                          uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                          uint32_t image_count, const VkImageMemoryBarrier *images) {
  weir_vkCmdWaitEvents2(commands, count, events, NULL);
}

// ---- Barriers have nothing to do: commands run in order, on coherent memory, in one image layout

void weir_vkCmdPipelineBarrier2(VkCommandBuffer commands, const VkDependencyInfo *info) {}

void weir_vkCmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags before,
                               VkPipelineStageFlags after, VkDependencyFlags flags,
                               uint32_t memory_count, const VkMemoryBarrier *memory,
                               uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                               uint32_t image_count, const VkImageMemoryBarrier *images) {}
