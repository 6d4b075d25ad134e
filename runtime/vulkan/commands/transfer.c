// Copies and fills, and the commands that apply them to buffers. Each is a kernel written in C
// whose workgroups are chunks of bytes, so the pool shares a large one among its threads.
#include "commands.h"
#include "resources/resources.h"

/// Takes longer to move than a worker takes to join in. A multiple of every pattern's size.
enum { CHUNK = 192 << 10 };

void weir_vk_share_out(VkDevice device, weir_kernel_entry *entry, weir_memory task,
                       uint32_t count) {
  const weir_kernel_descriptor kernel = {.abi_version = WEIR_KERNEL_ABI_VERSION, .entry = entry};
  const uint32_t groups[] = {count, 1, 1};
  // The pool fails only for want of memory, and this thread alone needs none.
  if (count <= 1 || weir_dispatch_resolved(device->pool, &kernel, &task, groups, NULL))
    entry(&task, groups, NULL, 0, count);
}

static void run_in_chunks(VkDevice device, weir_kernel_entry *entry, void *task, uint64_t size) {
  weir_vk_share_out(device, entry, (weir_memory){task, size},
                    (uint32_t)((size + CHUNK - 1) / CHUNK));
}

// ---- Copies

static char *address_in(weir_vk_place place, const weir_vk_copy *copy, uint64_t row,
                        uint64_t column) {
  return place.data + row / copy->rows * place.slice_pitch + row % copy->rows * place.row_pitch +
         column;
}

static void copy_chunks(const weir_memory *task, const uint32_t count[3], void *scratch,
                        uint64_t first, uint64_t last) {
  const weir_vk_copy *copy = task->data;
  for (uint64_t at = first * CHUNK, end = WEIR_VK_MIN(last * CHUNK, task->size), size; at < end;
       at += size) {
    uint64_t row = at / copy->row_size, column = at % copy->row_size;
    size = WEIR_VK_MIN(copy->row_size - column, end - at);
    memmove(address_in(copy->to, copy, row, column), address_in(copy->from, copy, row, column),
            size);
  }
}

void weir_vk_run_copy(VkDevice device, weir_vk_copy copy) {
  if (copy.to.row_pitch == copy.row_size && copy.from.row_pitch == copy.row_size) {
    copy.row_size *= copy.rows;
    copy.rows = 1;
  }
  run_in_chunks(device, copy_chunks, &copy, copy.row_size * copy.rows * copy.slices);
}

static void run_copy(weir_vk_run *run, const void *copy) {
  weir_vk_run_copy(run->device, *(const weir_vk_copy *)copy);
}

void weir_vk_record_copy(VkCommandBuffer commands, weir_vk_copy copy) {
  weir_vk_record(commands, run_copy, &copy, sizeof copy);
}

static void record_bytes(VkCommandBuffer commands, char *to, char *from, uint64_t size) {
  weir_vk_record_copy(commands,
                      (weir_vk_copy){{.data = to}, {.data = from}, size, .rows = 1, .slices = 1});
}

void weir_vkCmdCopyBuffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                          const VkBufferCopy *regions) {
  for (const VkBufferCopy *each = regions; count--; each++)
    record_bytes(commands, to->data + each->dstOffset, from->data + each->srcOffset, each->size);
}

void weir_vkCmdCopyBuffer2(VkCommandBuffer commands, const VkCopyBufferInfo2 *info) {
  for (const VkBufferCopy2 *each = info->pRegions; each < info->pRegions + info->regionCount;
       each++)
    record_bytes(commands, info->dstBuffer->data + each->dstOffset,
                 info->srcBuffer->data + each->srcOffset, each->size);
}

void weir_vkCmdUpdateBuffer(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                            VkDeviceSize size, const void *data) {
  char *copy = weir_vk_command_memory(commands, size);
  if (copy) record_bytes(commands, buffer->data + offset, memcpy(copy, data, size), size);
}

// ---- Fills

static void fill_chunks(const weir_memory *task, const uint32_t count[3], void *scratch,
                        uint64_t first, uint64_t last) {
  const weir_vk_fill *fill = task->data;
  char *start = (char *)fill->target.data + first * CHUNK;
  uint64_t size = WEIR_VK_MIN(last * CHUNK, task->size) - first * CHUNK;
  if (!size) return;
  if (memcmp(fill->pattern, fill->pattern + 1, fill->pattern_size - 1) == 0) {
    memset(start, fill->pattern[0], size);
    return;
  }
  // What is written already is the source, and doubles until it would outgrow the first-level
  // cache.
  memcpy(start, fill->pattern, fill->pattern_size);
  for (uint64_t done = fill->pattern_size, step; done < size; done += step) {
    step = WEIR_VK_MIN(WEIR_VK_MIN(done, CHUNK / 16), size - done);
    memcpy(start + done, start, step);
  }
}

static void run_fill(weir_vk_run *run, const void *arguments) {
  weir_vk_fill fill = *(const weir_vk_fill *)arguments;
  run_in_chunks(run->device, fill_chunks, &fill, fill.target.size);
}

void weir_vk_record_fill(VkCommandBuffer commands, weir_vk_fill fill) {
  weir_vk_record(commands, run_fill, &fill, sizeof fill);
}

void weir_vkCmdFillBuffer(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                          VkDeviceSize size, uint32_t word) {
  weir_vk_fill fill = {weir_vk_buffer_range(buffer, offset, size), .pattern_size = sizeof word};
  fill.target.size -= fill.target.size % sizeof word;
  memcpy(fill.pattern, &word, sizeof word);
  weir_vk_record_fill(commands, fill);
}
