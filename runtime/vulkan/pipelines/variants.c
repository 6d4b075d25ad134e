// A pipeline's kernel works with any formats and samplers, and is much faster when compiled for the
// ones that are bound. The queue's thread compiles such a variant the first time that it sees them.
//
// Variants are in the C library's memory, since only the program's threads may call its allocator.
#include "pipelines.h"

#include <stdlib.h>

/// Past this, a program is going through too many states for compiling to pay.
enum { MOST_VARIANTS = 32 };

typedef struct weir_vk_variant {
  struct weir_vk_variant *next;
  unsigned number;
  weir_kernel *kernel;       ///< NULL if it is no better than the pipeline's, or failed.
  weir_image_state states[]; ///< For each slot that is fixable.
} variant;

static const variant *find(const variant *list, const weir_image_state *states, size_t count) {
  while (list &&
         memcmp((const void *)list->states, (const void *)states, count * sizeof *states) != 0)
    list = list->next;
  return list;
}

/// `states` is used up.
static const variant *add(VkDevice device, VkPipeline pipeline, weir_image_state *states) {
  variant *newest = pipeline->variants;
  size_t size = pipeline->fixable_count * sizeof *states;
  variant *added = newest && newest->number == MOST_VARIANTS ? NULL : malloc(sizeof *added + size);
  if (!added) return NULL;
  *added = (variant){.next = newest, .number = newest ? newest->number + 1 : 1};
  memcpy(added->states, states, size);

  weir_vk_source source = pipeline->source;
  source.options.image_states = states;
  for (uint32_t i = 0; i < pipeline->fixable_count; i++)
    if (states[i].fixed) states[source.options.image_state_count++] = states[i];
  if (source.options.image_state_count)
    weir_vk_get_kernel(device, &(weir_vk_kernel_request){.source = &source, .may_compile = true},
                       &added->kernel);
  return pipeline->variants = added;
}

const weir_kernel_descriptor *weir_vk_choose_variant(VkDevice device, VkPipeline pipeline,
                                                     const weir_memory *resources) {
  const weir_kernel_descriptor *general = pipeline->descriptor;
  if (!pipeline->fixable_count) return general;
  weir_image_state states[pipeline->fixable_count];
  for (size_t i = 0, count = 0; count < pipeline->fixable_count; i++) {
    if (!pipeline->slots[i].is_fixable) continue;
    bool is_table = pipeline->slots[i].kind == WEIR_VK_TABLE;
    weir_image_state *state = &states[count++];
    const weir_resource *resource = &general->resources[i];
    *state = weir_image_state_of(resource, is_table ? resources[i].data : &resources[i],
                                 is_table ? resources[i].size / sizeof(weir_memory) : 1);
    // The shader may have declared as much.
    if (resource->state && !(state->fixed & ~resource->state->fixed))
      *state = (weir_image_state){0};
  }
  const variant *found = find(pipeline->variants, states, pipeline->fixable_count);
  if (!found) {
    pthread_mutex_lock(&pipeline->lock);
    found = find(pipeline->variants, states, pipeline->fixable_count);
    if (!found) found = add(device, pipeline, states);
    pthread_mutex_unlock(&pipeline->lock);
  }
  return found && found->kernel ? weir_kernel_descriptor_of(found->kernel) : general;
}

void weir_vk_free_variants(VkPipeline pipeline) {
  for (variant *each = pipeline->variants, *next; each; each = next) {
    next = each->next;
    weir_kernel_destroy(each->kernel);
    free(each);
  }
}
