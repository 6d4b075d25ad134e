// Fences, semaphores and events, between queues and threads.
#include "harness.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOMENT = 2 * 1000 * 1000 };

static VkFence make_fence(VkFenceCreateFlags flags) {
  VkFence fence;
  CREATE(Fence, INFO(FenceCreateInfo, FENCE_CREATE_INFO, .flags = flags), &fence);
  return fence;
}

static VkSemaphore make_semaphore(VkSemaphoreType type, uint64_t value) {
  VkSemaphore semaphore;
  CREATE(Semaphore,
         INFO(SemaphoreCreateInfo, SEMAPHORE_CREATE_INFO,
              .pNext = INFO(SemaphoreTypeCreateInfo, SEMAPHORE_TYPE_CREATE_INFO,
                            .semaphoreType = type, .initialValue = value)),
         &semaphore);
  return semaphore;
}

/// Copies word `from` to the next.
static VkCommandBuffer record_step(buffer words, VkDeviceSize from) {
  VkCommandBuffer commands = begin();
  vkCmdCopyBuffer(commands, words.handle, words.handle, 1,
                  &(VkBufferCopy){4 * from, 4 * from + 4, 4});
  OK(vkEndCommandBuffer(commands));
  return commands;
}

START_TEST(an_event_holds_a_queue_and_its_fence) {
  VkEvent start, done;
  CREATE(Event, INFO(EventCreateInfo, EVENT_CREATE_INFO), &start);
  CREATE(Event, INFO(EventCreateInfo, EVENT_CREATE_INFO), &done);
  VkFence fences[] = {make_fence(0), make_fence(VK_FENCE_CREATE_SIGNALED_BIT)};
  VkCommandBuffer commands = begin();
  vkCmdWaitEvents(commands, 1, &start, VK_PIPELINE_STAGE_HOST_BIT,
                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, NULL, 0, NULL, 0, NULL);
  vkCmdResetEvent2(commands, start, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
  vkCmdSetEvent(commands, done, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  submit(queues[0], commands, fences[0]);
  ck_assert_int_eq(vkWaitForFences(device, 2, fences, true, MOMENT), VK_TIMEOUT);
  OK(vkWaitForFences(device, 2, fences, false, 0));
  for (int i = 0; i < 3; i++) ck_assert_int_eq(vkGetFenceStatus(device, fences[0]), VK_NOT_READY);
  ck_assert_int_eq(vkGetEventStatus(device, done), VK_EVENT_RESET);

  OK(vkSetEvent(device, start));
  OK(vkWaitForFences(device, 2, fences, true, UINT64_MAX - 1));
  ck_assert(vkGetEventStatus(device, start) == VK_EVENT_RESET &&
            vkGetEventStatus(device, done) == VK_EVENT_SET);
  OK(vkResetFences(device, 1, fences));
  ck_assert_int_eq(vkWaitForFences(device, 1, fences, true, 0), VK_TIMEOUT);
  OK(vkQueueSubmit(queues[1], 0, NULL, fences[0]));
  OK(vkWaitForFences(device, 1, fences, true, 60 * SECOND));
}
END_TEST

START_TEST(a_timeline_may_be_waited_for_before_it_is_signalled) {
  VkSemaphore timeline = make_semaphore(VK_SEMAPHORE_TYPE_TIMELINE, 5);
  buffer words = make_buffer(QUEUES + 1, 0, 0);
  for (uint32_t i = QUEUES; i--;)
    OK(vkQueueSubmit2(
        queues[i], 1,
        INFO(SubmitInfo2, SUBMIT_INFO_2, .waitSemaphoreInfoCount = 1, .commandBufferInfoCount = 1,
             .signalSemaphoreInfoCount = 1,
             .pWaitSemaphoreInfos = INFO(SemaphoreSubmitInfo, SEMAPHORE_SUBMIT_INFO,
                                         .semaphore = timeline, .value = 10 + i),
             .pCommandBufferInfos = INFO(CommandBufferSubmitInfo, COMMAND_BUFFER_SUBMIT_INFO,
                                         .commandBuffer = record_step(words, i)),
             .pSignalSemaphoreInfos = INFO(SemaphoreSubmitInfo, SEMAPHORE_SUBMIT_INFO,
                                           .semaphore = timeline, .value = 11 + i)),
        VK_NULL_HANDLE));
  VkSemaphoreWaitInfo *wait = INFO(SemaphoreWaitInfo, SEMAPHORE_WAIT_INFO, .semaphoreCount = 2,
                                   .pSemaphores = (VkSemaphore[]){timeline, timeline},
                                   .pValues = (uint64_t[]){5, 10 + QUEUES});
  ck_assert_int_eq(vkWaitSemaphores(device, wait, MOMENT), VK_TIMEOUT);
  wait->flags = VK_SEMAPHORE_WAIT_ANY_BIT;
  OK(vkWaitSemaphores(device, wait, 0));

  words.words[0] = 42;
  OK(vkSignalSemaphore(device, INFO(SemaphoreSignalInfo, SEMAPHORE_SIGNAL_INFO,
                                    .semaphore = timeline, .value = 10)));
  wait->flags = 0;
  OK(vkWaitSemaphores(device, wait, UINT64_MAX));
  expect_words(words.words, QUEUES + 1, 42, 0);
  uint64_t value;
  OK(vkGetSemaphoreCounterValue(device, timeline, &value));
  ck_assert_uint_eq(value, 10 + QUEUES);
}
END_TEST

START_TEST(binary_semaphores_are_used_again) {
  enum { STEPS = 40 };
  VkSemaphore turns[] = {make_semaphore(VK_SEMAPHORE_TYPE_BINARY, 0),
                         make_semaphore(VK_SEMAPHORE_TYPE_BINARY, 0)};
  buffer words = make_buffer(STEPS + 1, 9, 1);
  for (uint32_t i = 0; i < STEPS; i++)
    OK(vkQueueSubmit(
        queues[i % 2], 1,
        INFO(SubmitInfo, SUBMIT_INFO, .waitSemaphoreCount = i > 0, .pWaitSemaphores = &turns[i % 2],
             .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
             .commandBufferCount = 1, .pCommandBuffers = &(VkCommandBuffer){record_step(words, i)},
             .signalSemaphoreCount = 1, .pSignalSemaphores = &turns[(i + 1) % 2]),
        VK_NULL_HANDLE));
  OK(vkDeviceWaitIdle(device));
  expect_words(words.words, STEPS + 1, 9, 0);
}
END_TEST

/// Lets the process map only that much more.
static void limit_address_space(rlim_t room) {
  char pages[64];
  FILE *file = fopen("/proc/self/statm", "r");
  ck_assert(file && fgets(pages, sizeof pages, file) && !fclose(file));
  struct rlimit limit;
  ck_assert(!getrlimit(RLIMIT_AS, &limit));
  limit.rlim_cur = strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + room;
  ck_assert(!setrlimit(RLIMIT_AS, &limit));
}

/// One queue is in the middle of a long fill, and then waits for an event that is never set.
START_TEST(a_lost_device_lets_go_of_its_work_before_it_says_so) {
  enum { WORD_COUNT = 16 << 20 };
  buffer filled = make_buffer(WORD_COUNT, 0, 0);
  kernel hungry = make_kernel("hungry", SET_LAYOUT(BINDINGS(BINDING(0, STORAGE_BUFFER, 1))));
  VkEvent started, never;
  CREATE(Event, INFO(EventCreateInfo, EVENT_CREATE_INFO), &started);
  CREATE(Event, INFO(EventCreateInfo, EVENT_CREATE_INFO), &never);
  VkDependencyInfo *nothing = INFO(DependencyInfo, DEPENDENCY_INFO);
  VkCommandBuffer filling = begin(), failing = begin();
  vkCmdSetEvent2(filling, started, nothing);
  vkCmdFillBuffer(filling, filled.handle, 0, VK_WHOLE_SIZE, 7);
  vkCmdWaitEvents2(filling, 1, &never, nothing);
  bind_kernel(failing, &hungry, make_set(hungry.set_layout, NULL));
  vkCmdDispatch(failing, 1, 1, 1);
  OK(vkEndCommandBuffer(failing));

  limit_address_space(256 << 20);
  begin_capture();
  submit(queues[0], filling, VK_NULL_HANDLE);
  while (vkGetEventStatus(device, started) == VK_EVENT_RESET) continue;
  VkFence fence = make_fence(0);
  VkResult status = vkQueueSubmit(
      queues[1], 1,
      INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &failing), fence);
  if (!status) status = vkWaitForFences(device, 1, &fence, true, UINT64_MAX);
  uint32_t last_word = filled.words[WORD_COUNT - 1];
  ck_assert_ptr_nonnull(strstr(end_capture(), "the device is lost"));
  ck_assert_int_eq(status, VK_ERROR_DEVICE_LOST);
  ck_assert_uint_eq(filled.words[0], last_word);
  ck_assert_int_eq(vkQueueWaitIdle(queues[0]), VK_ERROR_DEVICE_LOST);
}
END_TEST

static VkPipelineCache shared_cache;

/// Adds 1 to each word 100 times over, on a queue of its own.
static void *count_on_queue(void *queue) {
  kernel affine = describe_affine();
  build_kernel(&affine, shared_cache);
  buffer words = make_buffer(WORDS, 0, 1);
  VkDescriptorSet set = make_set(affine.set_layout, NULL);
  update(WRITE(set, 0, STORAGE_BUFFER, 2,
               .pBufferInfo = (VkDescriptorBufferInfo[]){*WHOLE(words), *WHOLE(words)}));
  update(WRITE(set, 3, UNIFORM_BUFFER, 1, .pBufferInfo = WHOLE(make_buffer(4, 0, 0))));
  VkCommandBuffer commands = begin();
  for (int i = 0; i < 100; i++) {
    VkFence fence;
    OK(vkCreateFence(device, INFO(FenceCreateInfo, FENCE_CREATE_INFO), NULL, &fence));
    bind_kernel(commands, &affine, set);
    push_word(commands, &affine, 1);
    vkCmdDispatch(commands, WORDS / 16, 1, 1);
    submit(queue, commands, fence);
    OK(vkWaitForFences(device, 1, &fence, true, UINT64_MAX));
    vkDestroyFence(device, fence, NULL);
    OK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  }
  return words.words;
}

START_TEST(threads_compile_and_submit_at_once) {
  CREATE(PipelineCache, INFO(PipelineCacheCreateInfo, PIPELINE_CACHE_CREATE_INFO), &shared_cache);
  pthread_t threads[QUEUES];
  for (int i = 0; i < QUEUES; i++)
    ck_assert(!pthread_create(&threads[i], NULL, count_on_queue, queues[i]));
  for (int i = 0; i < QUEUES; i++) {
    void *words;
    ck_assert(!pthread_join(threads[i], &words));
    expect_words(words, WORDS, 100, 1);
  }
}
END_TEST

int main(void) {
  TCase *tests = device_tests("synchronization");
  tcase_add_test(tests, an_event_holds_a_queue_and_its_fence);
  tcase_add_test(tests, a_timeline_may_be_waited_for_before_it_is_signalled);
  tcase_add_test(tests, binary_semaphores_are_used_again);
  if (!IS_SANITIZED) // Their allocators abort when they can map no more.
    tcase_add_test(tests, a_lost_device_lets_go_of_its_work_before_it_says_so);
  tcase_add_test(tests, threads_compile_and_submit_at_once);
  return run_test_case(tests);
}
