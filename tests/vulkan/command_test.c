// Dispatches, transfers between buffers, secondary command buffers and queries.
#include "harness.h"

static kernel describe_grid(void) {
  return describe_kernel("grid", SET_LAYOUT(BINDINGS(BINDING(0, STORAGE_BUFFER, 1))));
}

static buffer bind_grid(VkCommandBuffer commands, kernel grid) {
  build_kernel(&grid, VK_NULL_HANDLE);
  buffer marks = make_buffer(WORDS, 0, 0);
  VkDescriptorSet set = make_set(grid.set_layout, NULL);
  update(WRITE(set, 0, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(marks)));
  bind_kernel(commands, &grid, set);
  return marks;
}

static void expect_marks(buffer marks, const uint32_t base[3], const uint32_t count[3],
                         uint32_t mark) {
  for (uint32_t i = 0; i < WORDS; i++) {
    bool is_inside =
        i % 4 - base[0] < count[0] && i / 4 % 4 - base[1] < count[1] && i / 16 - base[2] < count[2];
    expect_words(&marks.words[i], 1, is_inside ? mark : 0, 0);
  }
}

START_TEST(a_dispatch_starts_at_its_base) {
  kernel grid = describe_grid();
  grid.info.flags = VK_PIPELINE_CREATE_DISPATCH_BASE_BIT;
  VkCommandBuffer commands = begin();
  buffer marks = bind_grid(commands, grid);
  vkCmdDispatchBase(commands, 1, 2, 3, 3, 2, 1);
  vkCmdDispatch(commands, 4, 0, 4);
  finish(commands);
  expect_marks(marks, (uint32_t[]){1, 2, 3}, (uint32_t[]){3, 2, 1}, 8321);
}
END_TEST

START_TEST(an_indirect_dispatch_reads_its_size_when_it_runs) {
  kernel grid = describe_grid();
  grid.info.stage.pNext = INFO(PipelineShaderStageRequiredSubgroupSizeCreateInfo,
                               PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
                               .requiredSubgroupSize = 8U << _i);
  VkCommandBuffer commands = begin();
  buffer marks = bind_grid(commands, grid), size = make_buffer(4, 0, 0);
  const uint32_t count[] = {2, 4, 3};
  vkCmdUpdateBuffer(commands, size.handle, 4, sizeof count, count);
  barrier(commands);
  vkCmdDispatchIndirect(commands, size.handle, 4);
  finish(commands);
  expect_marks(marks, (uint32_t[3]){0}, count, (8000U << _i) + 243);
}
END_TEST

START_TEST(secondaries_run_each_time_and_are_counted) {
  VkCommandBuffer secondary = begin_level(VK_COMMAND_BUFFER_LEVEL_SECONDARY), commands = begin();
  buffer marks = bind_grid(secondary, describe_grid()), copied = make_buffer(6, 77, 0);
  vkCmdDispatch(secondary, 2, 1, 3);
  barrier(secondary);
  OK(vkEndCommandBuffer(secondary));
  VkQueryPool pool;
  CREATE(QueryPool,
         INFO(QueryPoolCreateInfo, QUERY_POOL_CREATE_INFO,
              .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS, .queryCount = 2,
              .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_VERTICES_BIT |
                                    VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT),
         &pool);
  vkCmdResetQueryPool(commands, pool, 0, 2);
  vkCmdExecuteCommands(commands, 1, &secondary);
  vkCmdBeginQuery(commands, pool, 0, 0);
  vkCmdExecuteCommands(commands, 2, (VkCommandBuffer[]){secondary, secondary});
  vkCmdEndQuery(commands, pool, 0);
  vkCmdCopyQueryPoolResults(commands, pool, 0, 2, copied.handle, 0, 12,
                            VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
  finish(commands);
  expect_marks(marks, (uint32_t[3]){0}, (uint32_t[]){2, 1, 3}, 3 * 8213);
  const uint32_t expected[] = {0, 2 * 6 * 64, 1, 77, 77, 0};
  ck_assert_mem_eq(copied.words, expected, sizeof expected);
}
END_TEST

START_TEST(a_shader_prints_to_standard_error) {
  kernel print = make_kernel("print", SET_LAYOUT());
  VkCommandBuffer commands = begin();
  bind_kernel(commands, &print, VK_NULL_HANDLE);
  vkCmdDispatch(commands, 1, 1, 1);
  vkCmdDispatch(commands, 1, 1, 1);
  begin_capture();
  finish(commands);
  ck_assert_str_eq(
      end_capture(),
      "weir: invocation 0\nweir: invocation 1\nweir: invocation 0\nweir: invocation 1\n");
}
END_TEST

static uint64_t host_time(void) {
  uint64_t time, deviation;
  OK(EXTENSION(vkGetCalibratedTimestampsKHR)(device, 1,
                                             INFO(CalibratedTimestampInfoKHR,
                                                  CALIBRATED_TIMESTAMP_INFO_KHR,
                                                  .timeDomain = VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR),
                                             &time, &deviation));
  return time;
}

START_TEST(timestamps_follow_the_hosts_clock) {
  VkQueryPool pool;
  CREATE(QueryPool,
         INFO(QueryPoolCreateInfo, QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP,
              .queryCount = 2),
         &pool);
  vkResetQueryPool(device, pool, 0, 2);
  VkCommandBuffer commands = begin();
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool, 0);
  vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, 1);
  uint64_t before = host_time(), times[2];
  submit(queues[0], commands, VK_NULL_HANDLE);
  OK(vkGetQueryPoolResults(device, pool, 0, 2, sizeof times, times, 8,
                           VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
  ck_assert(before <= times[0] && times[0] <= times[1] && times[1] <= host_time());
  vkResetQueryPool(device, pool, 1, 1);
  ck_assert_int_eq(
      vkGetQueryPoolResults(device, pool, 0, 2, sizeof times, times, 8, VK_QUERY_RESULT_64_BIT),
      VK_NOT_READY);
}
END_TEST

START_TEST(large_transfers_stop_at_their_ends) {
  enum { LARGE = 300001 };
  buffer from = make_buffer(LARGE, 0, 1), copied = make_buffer(LARGE, 5, 0),
         filled = make_buffer(LARGE, 5, 0);
  VkCommandBuffer commands = begin();
  vkCmdCopyBuffer(commands, from.handle, copied.handle, 1,
                  &(VkBufferCopy){8, 4, 4UL * (LARGE - 3)});
  vkCmdCopyBuffer2(commands,
                   INFO(CopyBufferInfo2, COPY_BUFFER_INFO_2, .srcBuffer = from.handle,
                        .dstBuffer = copied.handle, .regionCount = 1,
                        .pRegions = INFO(BufferCopy2, BUFFER_COPY_2, .srcOffset = 4, .size = 4)));
  vkCmdFillBuffer(commands, filled.handle, 4, 4UL * (LARGE - 2), 0x11223344);
  finish(commands);
  expect_words(copied.words, LARGE - 2, 1, 1);
  expect_words(copied.words + LARGE - 2, 2, 5, 0);
  expect_words(filled.words + 1, LARGE - 2, 0x11223344, 0);
  ck_assert(filled.words[0] == 5 && filled.words[LARGE - 1] == 5);
}
END_TEST

START_TEST(recording_again_starts_afresh) {
  enum { MANY = 5000 };
  buffer target = make_buffer(MANY, 0, 0);
  VkCommandBuffer commands = begin();
  for (uint32_t i = 0; i < MANY; i++) vkCmdUpdateBuffer(commands, target.handle, 4UL * i, 4, &i);
  finish(commands);
  expect_words(target.words, MANY, 0, 1);
  target.words[1] = 50;
  OK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  vkCmdFillBuffer(commands, target.handle, 0, 4, 49);
  finish(commands);
  expect_words(target.words, 2, 49, 1);
}
END_TEST

int main(void) {
  TCase *tests = device_tests("commands");
  tcase_add_test(tests, a_dispatch_starts_at_its_base);
  tcase_add_loop_test(tests, an_indirect_dispatch_reads_its_size_when_it_runs, 0, 4);
  tcase_add_test(tests, secondaries_run_each_time_and_are_counted);
  tcase_add_test(tests, a_shader_prints_to_standard_error);
  tcase_add_test(tests, timestamps_follow_the_hosts_clock);
  tcase_add_test(tests, large_transfers_stop_at_their_ends);
  tcase_add_test(tests, recording_again_starts_afresh);
  return run_test_case(tests);
}
