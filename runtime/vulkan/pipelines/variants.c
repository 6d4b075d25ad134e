// A pipeline's kernel works with any formats and samplers, and is much faster when compiled for the
// ones that are bound. The queue's thread compiles such a variant the first time that it sees them.
//
// Variants are in the C library's memory, since only the program's threads may call its allocator.
#include "pipelines.h"

#include <stdlib.h>

/// Past this, a program is going through too many states for compiling to pay.
enum { MOST_VARIANTS = 32 };

typedef struct weir_vk_image_variant {
  struct weir_vk_image_variant *next;
  unsigned number;
  weir_vk_variant built; ///< With no kernel if that is no better than the pipeline's, or failed.
  weir_image_state states[]; ///< For each slot that is fixable.
} variant;

static variant *find(variant *list, const weir_image_state *states, size_t count) {
  while (list &&
         memcmp((const void *)list->states, (const void *)states, count * sizeof *states) != 0)
    list = list->next;
  return list;
}

static variant *add(VkDevice device, VkPipeline pipeline, const weir_image_state *states) {
  variant *newest = pipeline->variants;
  size_t size = pipeline->fixable_count * sizeof *states;
  variant *added = newest && newest->number == MOST_VARIANTS ? NULL : malloc(sizeof *added + size);
  if (!added) return NULL;
  *added = (variant){.next = newest, .number = newest ? newest->number + 1 : 1};
  memcpy(added->states, states, size);

  weir_vk_source *source = &added->built.source;
  *source = pipeline->general.source;
  source->options.image_states = added->states;
  source->options.image_state_count = pipeline->fixable_count;
  bool fixes_any = false;
  for (uint32_t i = 0; i < pipeline->fixable_count; i++) fixes_any |= states[i].fixed != 0;
  if (fixes_any)
    weir_vk_get_kernel(device, &(weir_vk_kernel_request){.source = source, .may_compile = true},
                       &added->built.kernel);
  return pipeline->variants = added;
}

weir_vk_variant *weir_vk_choose_variant(VkDevice device, VkPipeline pipeline,
                                        const weir_memory *resources) {
  if (!pipeline->fixable_count) return &pipeline->general;
  weir_image_state states[pipeline->fixable_count];
  for (size_t i = 0, count = 0; count < pipeline->fixable_count; i++) {
    if (!pipeline->slots[i].is_fixable) continue;
    bool is_table = pipeline->slots[i].kind == WEIR_VK_TABLE;
    weir_image_state *state = &states[count++];
    const weir_resource *resource = &pipeline->descriptor->resources[i];
    *state = weir_image_state_of(resource, is_table ? resources[i].data : &resources[i],
                                 is_table ? resources[i].size / sizeof(weir_memory) : 1);
    // The shader may have declared as much.
    if (resource->state && !(state->fixed & ~resource->state->fixed))
      *state = (weir_image_state){0};
  }
  variant *found = find(pipeline->variants, states, pipeline->fixable_count);
  if (!found) {
    pthread_mutex_lock(&pipeline->lock);
    found = find(pipeline->variants, states, pipeline->fixable_count);
    if (!found) found = add(device, pipeline, states);
    pthread_mutex_unlock(&pipeline->lock);
  }
  return found && found->built.kernel ? &found->built : &pipeline->general;
}

static void free_kernels(const weir_vk_variant *built) {
  weir_vk_free_profile(built->profile);
  weir_kernel_destroy(built->kernel);
}

void weir_vk_free_variants(VkPipeline pipeline) {
  free_kernels(&pipeline->general);
  for (variant *each = pipeline->variants, *next; each; each = next) {
    next = each->next;
    free_kernels(&each->built);
    free(each);
  }
}
