// Code for any format and sampler is slow, and takes several times as long to compile as code for
// the ones that are bound. So a pipeline with images is only checked when it is made, and a queue
// compiles a variant the first time that it sees their states.
//
// Variants are in the C library's memory, since only the program's threads may call its allocator.
#include "pipelines.h"

#include <stdlib.h>

/// Past this, a program is going through too many states, and gets the variant that fixes none.
enum { MOST_VARIANTS = 32 };

typedef struct weir_vk_image_variant {
  struct weir_vk_image_variant *next;
  unsigned number;
  weir_vk_variant built;
  weir_image_state states[]; ///< For each slot that is fixable.
} variant;

static variant *find(VkPipeline pipeline, const weir_image_state *states) {
  size_t size = pipeline->fixable_count * sizeof *states;
  variant *each = pipeline->variants;
  while (each && memcmp((const void *)each->states, (const void *)states, size) != 0)
    each = each->next;
  return each;
}

/// Leaves in `states` those that a new variant should have, if there is none.
static variant *find_for(VkPipeline pipeline, const weir_memory *resources,
                         weir_image_state *states) {
  for (size_t i = 0, count = 0; count < pipeline->fixable_count; i++) {
    if (!pipeline->slots[i].is_fixable) continue;
    bool is_table = pipeline->slots[i].kind == WEIR_VK_TABLE;
    weir_image_state *state = &states[count++];
    const weir_resource *resource = &pipeline->descriptor->resources[i];
    *state = weir_image_state_of(resource, is_table ? resources[i].data : &resources[i],
                                 is_table ? resources[i].size / sizeof(weir_memory) : 1);
    uint32_t declared = resource->state ? resource->state->fixed : 0;
    if (!(state->fixed & ~declared)) *state = (weir_image_state){0};
  }
  const variant *newest = pipeline->variants;
  variant *found = find(pipeline, states);
  if (found || !newest || newest->number < MOST_VARIANTS) return found;
  return find(pipeline, memset(states, 0, pipeline->fixable_count * sizeof *states));
}

static variant *add(VkDevice device, VkPipeline pipeline, const weir_image_state *states) {
  variant *newest = pipeline->variants;
  size_t size = pipeline->fixable_count * sizeof *states;
  variant *added = malloc(sizeof *added + size);
  if (!added) return NULL;
  *added = (variant){.next = newest, .number = newest ? newest->number + 1 : 1};
  memcpy(added->states, states, size);

  weir_vk_source *source = &added->built.source;
  *source = pipeline->general.source;
  source->options.only_describes = false;
  source->options.image_states = added->states;
  source->options.image_state_count = pipeline->fixable_count;
  uint64_t start = weir_vk_now();
  weir_vk_kernel_request request = {.source = source, .may_compile = true};
  if (weir_vk_get_kernel(device, &request, &added->built.kernel)) {
    free(added);
    return NULL;
  }
  weir_vk_charge(pipeline->account, (weir_vk_cost){.compiling = weir_vk_now() - start});
  return pipeline->variants = added;
}

bool weir_vk_has_variant(VkPipeline pipeline, const weir_memory *resources) {
  weir_image_state states[pipeline->fixable_count + 1];
  return !pipeline->fixable_count || find_for(pipeline, resources, states);
}

weir_vk_variant *weir_vk_choose_variant(VkDevice device, VkPipeline pipeline,
                                        const weir_memory *resources) {
  if (!pipeline->fixable_count) return &pipeline->general;
  weir_image_state states[pipeline->fixable_count];
  variant *found = find_for(pipeline, resources, states);
  if (!found) {
    pthread_mutex_lock(&pipeline->lock);
    found = find_for(pipeline, resources, states);
    if (!found) found = add(device, pipeline, states);
    pthread_mutex_unlock(&pipeline->lock);
  }
  return found ? &found->built : NULL;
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
