// Queries: timestamps, and counts of compute invocations. Every other count is 0.
#include "commands/commands.h"
#include "resources/resources.h"
#include "sync.h"

typedef struct query {
  weir_vk_counter is_available;
  uint64_t value; ///< While a count is active, the queue's count when it began.
} query;

struct VkQueryPool_T {
  weir_vk_object object;
  uint32_t value_count; ///< In a result.
  uint32_t value_index; ///< Of the one that is not always 0; `value_count` for none.
  query queries[];
};

VkResult weir_vkCreateQueryPool(VkDevice device, const VkQueryPoolCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkQueryPool *result) {
  VkQueryPool pool = *result =
      weir_vk_create(device, allocator, sizeof *pool + info->queryCount * sizeof(query));
  if (!pool) return VK_ERROR_OUT_OF_HOST_MEMORY;
  const VkFlags invocations = VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT;
  VkFlags statistics = info->pipelineStatistics;
  pool->value_count = 1;
  pool->value_index = info->queryType != VK_QUERY_TYPE_TIMESTAMP;
  if (info->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS) {
    pool->value_count = (uint32_t)__builtin_popcount(statistics);
    pool->value_index = (uint32_t)__builtin_popcount(
        statistics & invocations ? statistics & (invocations - 1) : statistics);
  }
  return VK_SUCCESS;
}

WEIR_VK_PLAIN_DESTRUCTOR(QueryPool)

// ---- Results

/// Some of a pool's queries, and where their results go.
typedef struct range {
  VkQueryPool pool;
  uint32_t first, count;
  char *data;
  uint64_t stride;
  VkQueryResultFlags flags;
} range;

static VkResult write_results(VkDevice device, range results) {
  VkQueryPool pool = results.pool;
  size_t width = results.flags & VK_QUERY_RESULT_64_BIT ? sizeof(uint64_t) : sizeof(uint32_t);
  VkResult status = VK_SUCCESS;
  for (uint32_t i = 0; i < results.count; i++) {
    query *each = &pool->queries[results.first + i];
    VkResult outcome = weir_vk_wait_for(device, (weir_vk_point){&each->is_available, 1},
                                        results.flags & VK_QUERY_RESULT_WAIT_BIT ? UINT64_MAX : 0);
    if (outcome < 0) return outcome;
    uint64_t is_available = outcome == VK_SUCCESS;
    if (!is_available) status = VK_NOT_READY;
    char *out = results.data + i * results.stride;
    if (is_available || results.flags & VK_QUERY_RESULT_PARTIAL_BIT)
      memset(out, 0, pool->value_count * width);
    // Weir's hosts are little-endian, so a narrow result is the first bytes of a wide one.
    if (is_available && pool->value_index < pool->value_count)
      memcpy(out + pool->value_index * width, &each->value, width);
    if (results.flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT)
      memcpy(out + pool->value_count * width, &is_available, width);
  }
  return status;
}

VkResult weir_vkGetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first,
                                    uint32_t count, size_t size, void *data, VkDeviceSize stride,
                                    VkQueryResultFlags flags) {
  range results = {pool, first, count, data, stride, flags};
  return weir_vk_unless_lost(device, write_results(device, results));
}

static void run_copy(weir_vk_run *run, const void *results) {
  write_results(run->device, *(const range *)results);
}

void weir_vkCmdCopyQueryPoolResults(VkCommandBuffer commands, VkQueryPool pool, uint32_t first,
                                    uint32_t count, VkBuffer buffer, VkDeviceSize offset,
                                    VkDeviceSize stride, VkQueryResultFlags flags) {
  WEIR_VK_RECORD(commands, run_copy, range, pool, first, count, buffer->data + offset, stride,
                 flags);
}

// ---- Resetting

void weir_vkResetQueryPool(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) pool->queries[first + i].is_available = false;
}

static void run_reset(weir_vk_run *run, const void *arguments) {
  const range *queries = arguments;
  weir_vkResetQueryPool(run->device, queries->pool, queries->first, queries->count);
}

void weir_vkCmdResetQueryPool(VkCommandBuffer commands, VkQueryPool pool, uint32_t first,
                              uint32_t count) {
  WEIR_VK_RECORD(commands, run_reset, range, .pool = pool, .first = first, .count = count);
}

// ---- Measuring

static void finish(const weir_vk_run *run, query *measured, uint64_t value) {
  measured->value = value;
  weir_vk_set_counter(run->device, (weir_vk_point){&measured->is_available, true});
}

static void run_begin(weir_vk_run *run, const void *arguments) {
  (*(query *const *)arguments)->value = run->invocations;
}

static void run_end(weir_vk_run *run, const void *arguments) {
  query *measured = *(query *const *)arguments;
  finish(run, measured, run->invocations - measured->value);
}

static void run_timestamp(weir_vk_run *run, const void *arguments) {
  finish(run, *(query *const *)arguments, weir_vk_now());
}

void weir_vkCmdBeginQuery(VkCommandBuffer commands, VkQueryPool pool, uint32_t index,
                          VkQueryControlFlags flags) {
  WEIR_VK_RECORD(commands, run_begin, query *, &pool->queries[index]);
}

void weir_vkCmdEndQuery(VkCommandBuffer commands, VkQueryPool pool, uint32_t index) {
  WEIR_VK_RECORD(commands, run_end, query *, &pool->queries[index]);
}

void weir_vkCmdWriteTimestamp2(VkCommandBuffer commands, VkPipelineStageFlags2 stage,
                               VkQueryPool pool, uint32_t index) {
  WEIR_VK_RECORD(commands, run_timestamp, query *, &pool->queries[index]);
}

void weir_vkCmdWriteTimestamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage,
                              VkQueryPool pool, uint32_t index) {
  weir_vkCmdWriteTimestamp2(commands, stage, pool, index);
}

// ---- The host's clock is the device's

VkResult weir_vkGetPhysicalDeviceCalibrateableTimeDomainsKHR(VkPhysicalDevice physical,
                                                             uint32_t *count,
                                                             VkTimeDomainKHR *out) {
  static const VkTimeDomainKHR domains[] = {VK_TIME_DOMAIN_DEVICE_KHR,
                                            VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR};
  return weir_vk_enumerate(count, out, domains, WEIR_COUNT_OF(domains), sizeof *out);
}

VkResult weir_vkGetCalibratedTimestampsKHR(VkDevice device, uint32_t count,
                                           const VkCalibratedTimestampInfoKHR *infos,
                                           uint64_t *timestamps, uint64_t *deviation) {
  uint64_t now = weir_vk_now();
  for (uint32_t i = 0; i < count; i++) timestamps[i] = now;
  *deviation = 1;
  return VK_SUCCESS;
}
