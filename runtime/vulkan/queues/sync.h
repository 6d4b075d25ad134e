// Fences, semaphores and events are each a number, which changes under the device's monitor.
#ifndef WEIR_VULKAN_SYNC_H
#define WEIR_VULKAN_SYNC_H

#include "driver.h"

typedef _Atomic uint64_t weir_vk_counter;

// clang-format off
struct VkFence_T { weir_vk_object object; weir_vk_counter value; };
struct VkEvent_T { weir_vk_object object; weir_vk_counter value; };
// clang-format on

/// A binary semaphore is a timeline too. Each signal that is submitted gets the next value, and a
/// wait, which must be submitted after its signal, is for the latest.
struct VkSemaphore_T {
  weir_vk_object object;
  weir_vk_counter value;
  bool is_binary;
  weir_vk_counter last_submitted;
};

/// A value that a counter is set to, or must reach.
typedef struct weir_vk_point {
  weir_vk_counter *counter;
  uint64_t value;
} weir_vk_point;

void weir_vk_set_counter(VkDevice device, weir_vk_point point);
/// VK_SUCCESS, VK_TIMEOUT or VK_ERROR_DEVICE_LOST.
VkResult weir_vk_wait_for(VkDevice device, weir_vk_point point, uint64_t timeout);
/// What an entry point returns in place of `status`. A program that learns of a lost device may
/// destroy all that it submitted, so that news waits until the queues have let go of it.
VkResult weir_vk_unless_lost(VkDevice device, VkResult status);

#endif
