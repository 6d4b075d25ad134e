// Dispatches. Recording finds the address of each resource's weir_memory, and running reads them:
// descriptors may be updated in between.
#include "commands.h"
#include "descriptors/descriptors.h"
#include "pipelines/pipelines.h"
#include "resources/resources.h"

#include <stdlib.h>

enum { LOG_SIZE = 1 << 20, MOST_COMPILED_AT_ONCE = 32 };

typedef struct dispatch {
  VkPipeline pipeline;
  const weir_memory **sources;
  const uint32_t *indirect_count; ///< Or NULL.
  uint32_t grid[6];               ///< The count of workgroups, and the id of the first.
} dispatch;

static void print_message(void *data, const weir_message *message) {
  size_t length = strlen(message->text);
  weir_vk_say("%.*s", (int)(length - (length && message->text[length - 1] == '\n')), message->text);
}

// ---- Compiling a command buffer's variants ahead of it, side by side

typedef struct weir_vk_early_dispatch {
  struct weir_vk_early_dispatch *older;
  dispatch call;
} early_dispatch;

/// The program may still be updating the others.
static void read_fixable(const dispatch *call, weir_memory *resources) {
  for (size_t i = 0; i < call->pipeline->descriptor->resource_count; i++)
    resources[i] = call->pipeline->slots[i].is_fixable ? *call->sources[i] : (weir_memory){0};
}

typedef struct compilation {
  VkDevice device;
  dispatch calls[MOST_COMPILED_AT_ONCE];
  _Atomic uint32_t taken;
} compilation;

static int by_falling_size(const void *left, const void *right) {
  size_t a = ((const dispatch *)left)->pipeline->general.source.code.count;
  size_t b = ((const dispatch *)right)->pipeline->general.source.code.count;
  return (a < b) - (a > b);
}

/// Each thread takes the largest shader that is left, so that all finish at about one time.
static void compile_variants(const weir_memory *task, const uint32_t count[3], void *scratch,
                             uint64_t first, uint64_t end) {
  compilation *work = task->data;
  for (uint64_t i = first; i < end; i++) {
    const dispatch *call = &work->calls[work->taken++];
    weir_memory resources[call->pipeline->descriptor->resource_count];
    read_fixable(call, resources);
    weir_vk_choose_variant(work->device, call->pipeline, resources);
  }
}

void weir_vk_compile_variants(VkCommandBuffer commands) {
  if (!commands->image_dispatches) return;
  compilation work = {.device = commands->device};
  uint32_t count = 0;
  for (const early_dispatch *each = commands->image_dispatches;
       each && count < MOST_COMPILED_AT_ONCE; each = each->older) {
    weir_memory resources[each->call.pipeline->descriptor->resource_count];
    read_fixable(&each->call, resources);
    bool is_served = weir_vk_has_variant(each->call.pipeline, resources);
    for (uint32_t i = 0; i < count; i++) is_served |= work.calls[i].pipeline == each->call.pipeline;
    if (!is_served) work.calls[count++] = each->call;
  }
  if (count < 2) return;
  qsort(work.calls, count, sizeof *work.calls, by_falling_size);
  weir_vk_share_out(work.device, compile_variants, (weir_memory){&work, sizeof work}, count);
}

// ---- Running

static void run_dispatch(weir_vk_run *run, const void *arguments) {
  dispatch call = *(const dispatch *)arguments;
  if (call.indirect_count)
    memcpy(call.grid, call.indirect_count, sizeof(VkDispatchIndirectCommand));
  size_t count = call.pipeline->descriptor->resource_count;
  weir_memory resources[count + 1], log = {0};
  resources[count] = log; // No array is empty.
  for (size_t i = 0; i < count; i++) {
    resources[i] = *call.sources[i];
    if (call.pipeline->slots[i].kind != WEIR_VK_LOG) continue;
    if (!run->log) run->log = calloc(1, LOG_SIZE);
    resources[i] = log = (weir_memory){run->log, run->log ? LOG_SIZE : 0};
  }

  if (*run->device->physical->settings.dump_folder)
    weir_vk_dump_dispatch(run->device, call.pipeline, resources, call.grid);
  weir_vk_choice choice =
      weir_vk_choose_kernel(run->device, call.pipeline, &(weir_vk_launch){resources, call.grid});
  const weir_kernel_descriptor *kernel = choice.kernel;
  weir_dispatch_error error;
  weir_dispatch_status status = WEIR_DISPATCH_INVALID_LAUNCH;
  if (kernel)
    status = weir_dispatch_checked(run->device->pool, kernel, resources, call.grid,
                                   call.pipeline->checker, &error);
  if (status && status != WEIR_DISPATCH_FAULT) {
    weir_vk_say("the device is lost: %s", kernel ? error.message : "a pipeline has no code");
    run->device->is_lost = true;
    return;
  }
  weir_vk_note_run(call.pipeline, &choice);
  if (log.size && weir_take_messages(log, print_message, NULL))
    weir_vk_say("the shader printed more, which was lost");
  uint64_t invocations = 1;
  for (size_t i = 0; i < 3; i++) invocations *= (uint64_t)call.grid[i] * kernel->local_size[i];
  run->invocations += invocations;
}

// ---- Recording

static const weir_memory *copy_push_constants(VkCommandBuffer commands) {
  weir_vk_bound *bound = &commands->bound;
  if (bound->push_copy) return bound->push_copy;
  weir_memory *copy = weir_vk_command_memory(commands, sizeof *copy + bound->push_size);
  if (copy)
    *copy = (weir_memory){memcpy(copy + 1, bound->push_bytes, bound->push_size), bound->push_size};
  return bound->push_copy = copy;
}

static const weir_memory *source_of(VkCommandBuffer commands, weir_vk_slot slot) {
  static const weir_memory empty;
  if (slot.kind == WEIR_VK_PUSHED) return copy_push_constants(commands);
  VkDescriptorSet set = commands->bound.sets[slot.set];
  if (slot.kind == WEIR_VK_UNBOUND || slot.kind == WEIR_VK_LOG || !set) return &empty;
  const weir_memory *table = &set->tables[slot.index];
  return slot.kind == WEIR_VK_TABLE ? table : table->size ? table->data : &empty;
}

static void record_dispatch(VkCommandBuffer commands, dispatch call) {
  call.pipeline = commands->bound.pipeline;
  size_t count = call.pipeline->descriptor->resource_count;
  call.sources = weir_vk_command_memory(commands, count * sizeof(weir_memory *));
  for (size_t i = 0; call.sources && i < count; i++)
    call.sources[i] = source_of(commands, call.pipeline->slots[i]);
  weir_vk_record(commands, run_dispatch, &call, sizeof call);
  early_dispatch *early =
      call.pipeline->fixable_count ? weir_vk_command_memory(commands, sizeof *early) : NULL;
  if (!early) return;
  *early = (early_dispatch){commands->image_dispatches, call};
  commands->image_dispatches = early;
}

void weir_vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
  record_dispatch(commands, (dispatch){.grid = {x, y, z}});
}

void weir_vkCmdDispatchBase(VkCommandBuffer commands, uint32_t base_x, uint32_t base_y,
                            uint32_t base_z, uint32_t x, uint32_t y, uint32_t z) {
  record_dispatch(commands, (dispatch){.grid = {x, y, z, base_x, base_y, base_z}});
}

void weir_vkCmdDispatchIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset) {
  record_dispatch(commands,
                  (dispatch){.indirect_count = (const uint32_t *)(buffer->data + offset)});
}
