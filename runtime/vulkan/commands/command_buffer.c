// Command pools and command buffers: their memory, their life, and running them.
#include "commands.h"
#include "descriptors/descriptors.h"

#include <stdalign.h>

enum { FIRST_BLOCK = 4 << 10, LARGEST_BLOCK = 256 << 10 };

struct VkCommandPool_T {
  weir_vk_object object;
  VkAllocationCallbacks allocator;
  weir_vk_link buffers;
};

typedef struct weir_vk_block {
  struct weir_vk_block *older;
  size_t size, used;
  alignas(max_align_t) char bytes[];
} block;

typedef struct weir_vk_command {
  struct weir_vk_command *next;
  weir_vk_command_function *function;
  alignas(max_align_t) char arguments[];
} command;

typedef struct weir_vk_held_layout {
  struct weir_vk_held_layout *next;
  VkDescriptorSetLayout layout;
} held_layout;

// ---- Recording

void *weir_vk_command_memory(VkCommandBuffer commands, size_t size) {
  if (commands->status) return NULL;
  size = weir_vk_round_up(size, alignof(max_align_t));
  block *last = commands->blocks;
  if (!last || last->size - last->used < size) {
    size_t room = last ? WEIR_VK_MIN(2 * last->size, LARGEST_BLOCK) : FIRST_BLOCK;
    room = WEIR_VK_MAX(room, size);
    last = weir_vk_allocate(&commands->pool->allocator, sizeof *last + room,
                            VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
    if (!last) {
      commands->status = VK_ERROR_OUT_OF_HOST_MEMORY;
      return NULL;
    }
    *last = (block){.older = commands->blocks, .size = room};
    commands->blocks = last;
  }
  last->used += size;
  return memset(last->bytes + last->used - size, 0, size);
}

void weir_vk_record(VkCommandBuffer commands, weir_vk_command_function *function,
                    const void *arguments, size_t size) {
  command *added = weir_vk_command_memory(commands, sizeof *added + size);
  if (!added) return;
  added->function = function;
  memcpy(added->arguments, arguments, size);
  *(commands->last ? &commands->last->next : &commands->first) = added;
  commands->last = added;
}

bool weir_vk_hold_layout(VkCommandBuffer commands, VkDescriptorSetLayout layout) {
  held_layout *held = weir_vk_command_memory(commands, sizeof *held);
  if (!held) return false;
  *held = (held_layout){commands->held_layouts, layout};
  commands->held_layouts = held;
  layout->references++;
  return true;
}

void weir_vk_run_commands(weir_vk_run *run, VkCommandBuffer commands) {
  weir_vk_compile_variants(commands);
  for (const command *each = commands->first; each && !run->device->is_lost; each = each->next)
    each->function(run, each->arguments);
}

static void run_secondary(weir_vk_run *run, const void *arguments) {
  weir_vk_run_commands(run, *(const VkCommandBuffer *)arguments);
}

void weir_vkCmdExecuteCommands(VkCommandBuffer commands, uint32_t count,
                               const VkCommandBuffer *secondaries) {
  for (uint32_t i = 0; i < count; i++)
    WEIR_VK_RECORD(commands, run_secondary, VkCommandBuffer, secondaries[i]);
}

void weir_vkCmdSetDeviceMask(VkCommandBuffer commands, uint32_t mask) {}

// ---- Command buffers

VkResult weir_vkResetCommandBuffer(VkCommandBuffer commands, VkCommandBufferResetFlags flags) {
  for (const held_layout *held = commands->held_layouts; held; held = held->next)
    weir_vk_release_layout(commands->device, held->layout);
  // The newest block is the largest, and is kept for the next recording.
  block *kept = flags & VK_COMMAND_BUFFER_RESET_RELEASE_RESOURCES_BIT ? NULL : commands->blocks;
  for (block *each = kept ? kept->older : commands->blocks, *older; each; each = older) {
    older = each->older;
    weir_vk_free(&commands->pool->allocator, each);
  }
  if (kept) *kept = (block){.size = kept->size};
  *commands = (struct VkCommandBuffer_T){commands->object, commands->link, commands->pool,
                                         commands->device, .blocks = kept};
  return VK_SUCCESS;
}

VkResult weir_vkBeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info) {
  return weir_vkResetCommandBuffer(commands, 0);
}

VkResult weir_vkEndCommandBuffer(VkCommandBuffer commands) { return commands->status; }

VkResult weir_vkAllocateCommandBuffers(VkDevice device, const VkCommandBufferAllocateInfo *info,
                                       VkCommandBuffer *results) {
  VkCommandPool pool = info->commandPool;
  for (uint32_t i = 0; i < info->commandBufferCount; i++) {
    VkCommandBuffer commands = results[i] =
        weir_vk_create(device, &pool->allocator, sizeof *commands);
    if (!commands) {
      weir_vkFreeCommandBuffers(device, pool, i, results);
      memset(results, 0, info->commandBufferCount * sizeof(VkCommandBuffer));
      return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    commands->pool = pool;
    commands->device = device;
    weir_vk_list_add(&pool->buffers, &commands->link);
  }
  return VK_SUCCESS;
}

void weir_vkFreeCommandBuffers(VkDevice device, VkCommandPool pool, uint32_t count,
                               const VkCommandBuffer *buffers) {
  for (uint32_t i = 0; i < count; i++) {
    if (!buffers[i]) continue;
    weir_vkResetCommandBuffer(buffers[i], VK_COMMAND_BUFFER_RESET_RELEASE_RESOURCES_BIT);
    weir_vk_list_remove(&buffers[i]->link);
    weir_vk_destroy(device, &pool->allocator, buffers[i]);
  }
}

// ---- Pools

VkResult weir_vkCreateCommandPool(VkDevice device, const VkCommandPoolCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkCommandPool *result) {
  VkCommandPool pool = *result = weir_vk_create(device, allocator, sizeof *pool);
  if (!pool) return VK_ERROR_OUT_OF_HOST_MEMORY;
  pool->allocator = *weir_vk_allocator(device, allocator);
  weir_vk_list_init(&pool->buffers);
  return VK_SUCCESS;
}

VkResult weir_vkResetCommandPool(VkDevice device, VkCommandPool pool,
                                 VkCommandPoolResetFlags flags) {
  bool releases = flags & VK_COMMAND_POOL_RESET_RELEASE_RESOURCES_BIT;
  for (weir_vk_link *each = pool->buffers.next; each != &pool->buffers; each = each->next)
    weir_vkResetCommandBuffer(WEIR_VK_LISTED(struct VkCommandBuffer_T, each),
                              releases ? VK_COMMAND_BUFFER_RESET_RELEASE_RESOURCES_BIT : 0);
  return VK_SUCCESS;
}

/// All of a pool's memory is its command buffers'.
void weir_vkTrimCommandPool(VkDevice device, VkCommandPool pool, VkCommandPoolTrimFlags flags) {}

void weir_vkDestroyCommandPool(VkDevice device, VkCommandPool pool,
                               const VkAllocationCallbacks *allocator) {
  while (pool && pool->buffers.next != &pool->buffers) {
    VkCommandBuffer commands = WEIR_VK_LISTED(struct VkCommandBuffer_T, pool->buffers.next);
    weir_vkFreeCommandBuffers(device, pool, 1, &commands);
  }
  weir_vk_destroy(device, allocator, pool);
}
