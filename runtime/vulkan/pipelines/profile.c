// Finds the push constants and uniforms that a kernel spends its time on, and compiles it for them.
//
// Each distinct set of values is a case, with the time that its dispatches took. When there are too
// many, the words in which the nearest two differ are taken to vary, and no longer tell cases
// apart. Compiling never takes much longer than the kernel has run, so at worst it doubles a
// program's time.
#include "pipelines.h"

#include <stdlib.h>

enum { MOST_CASES = 32, MOST_KERNELS = 16, MOST_WORDS = 64, BYTES_OF_A_UNIFORM = 64 };
// In nanoseconds: a guess at the time to compile, and the time after which the disk is worth a
// look.
enum { COMPILE_TIME = 20000000, COMPILE_TIME_FOR_A_BYTE = 2000, WARM_TIME = 1000000 };
// A case without a kernel leaves a note on the disk of how long the pipeline has run. A later run
// waits until it is clearly longer, so that the same work again compiles nothing.
enum { PATIENCE_WITH_IMAGES = 16, PATIENCE_OF_A_LATER_RUN = 6 };

typedef struct values {
  uint64_t present; ///< A bit for each word that is within its buffer.
  uint32_t words[MOST_WORDS];
} values;

typedef struct weir_vk_case {
  values values;
  uint64_t ignored; ///< A bit for each word that may be anything.
  uint64_t time;
  enum { COLD, NEW, PASSED_OVER, SETTLED } state;
  weir_kernel_key key;
  uint64_t noted;
  weir_kernel *kernel; ///< NULL if there is none yet, or compiling failed.
} weir_vk_case;

typedef struct weir_vk_profile {
  uint64_t varying, run_time, compile_time;
  unsigned case_count, kernel_count;
  weir_vk_case cases[MOST_CASES];
} profile;

typedef struct reader {
  values found;
  unsigned next;
  weir_fixed_word *places; ///< May be NULL.
} reader;

static void add_word(reader *r, weir_fixed_word word, bool is_present) {
  if (r->next == MOST_WORDS) return;
  r->found.present |= (uint64_t)is_present << r->next;
  r->found.words[r->next] = word.value;
  if (r->places) r->places[r->next] = word;
  r->next++;
}

static void add_memory(reader *r, weir_fixed_word word, weir_memory memory, uint32_t end) {
  for (; word.offset < end; word.offset += 4) {
    bool is_present = word.offset + 4 <= memory.size;
    if (is_present) memcpy(&word.value, (const char *)memory.data + word.offset, 4);
    add_word(r, word, is_present);
  }
}

/// Also gives their places, if `places` is not NULL. Counts and sizes only help beside other words.
static values read_values(VkPipeline pipeline, const weir_vk_launch *launch,
                          weir_fixed_word *places) {
  reader r = {.places = places};
  const weir_kernel_descriptor *kernel = pipeline->descriptor;
  for (uint32_t i = 0; i < kernel->resource_count; i++) {
    const weir_resource *resource = &kernel->resources[i];
    if (resource->kind == WEIR_RESOURCE_PUSH)
      add_memory(&r, (weir_fixed_word){.source = WEIR_WORD_PUSHED}, launch->resources[i],
                 pipeline->push_size);
    else if (resource->kind == WEIR_RESOURCE_UNIFORM &&
             pipeline->slots[i].kind == WEIR_VK_DESCRIPTOR && !pipeline->extras.has_freed_bindings)
      add_memory(&r, (weir_fixed_word){WEIR_WORD_UNIFORM, resource->set, resource->binding, 0, 0},
                 launch->resources[i], BYTES_OF_A_UNIFORM);
  }
  if (!r.found.present) return r.found;
  for (uint32_t axis = 0; axis < 3; axis++)
    add_word(&r,
             (weir_fixed_word){WEIR_WORD_GROUP_COUNT, .offset = 4 * axis,
                               .value = launch->grid[axis] + launch->grid[3 + axis]},
             true);
  for (uint32_t i = 0; i < kernel->resource_count; i++) {
    const weir_resource *resource = &kernel->resources[i];
    uint64_t size = launch->resources[i].size;
    if (resource->kind == WEIR_RESOURCE_STORAGE && pipeline->slots[i].kind == WEIR_VK_DESCRIPTOR)
      add_word(&r,
               (weir_fixed_word){WEIR_WORD_BUFFER_SIZE, resource->set, resource->binding, 0,
                                 (uint32_t)size},
               size <= UINT32_MAX);
  }
  return r.found;
}

static uint64_t differences(const values *a, const values *b) {
  uint64_t bits = a->present ^ b->present;
  for (uint64_t rest = a->present; rest; rest &= rest - 1) {
    int i = __builtin_ctzll(rest);
    bits |= (uint64_t)(a->words[i] != b->words[i]) << i;
  }
  return bits;
}

/// Forgets the cases that have no kernel.
static void generalize(profile *p, const values *unseen) {
  uint64_t nearest = UINT64_MAX;
  for (unsigned i = 0; i < p->case_count; i++) {
    uint64_t bits = differences(&p->cases[i].values, unseen) & ~p->varying;
    if (bits && __builtin_popcountll(bits) < __builtin_popcountll(nearest)) nearest = bits;
  }
  p->varying |= nearest;
  unsigned kept = 0;
  for (unsigned i = 0; i < p->case_count; i++)
    if (p->cases[i].kernel) p->cases[kept++] = p->cases[i];
  p->case_count = kept;
}

static weir_vk_case *find_case(profile *p, const values *given) {
  for (weir_vk_case *each = p->cases; each < p->cases + p->case_count; each++)
    if (!(differences(&each->values, given) & ~each->ignored)) return each;
  if (p->case_count == MOST_CASES) generalize(p, given);
  p->cases[p->case_count] = (weir_vk_case){.values = *given, .ignored = p->varying};
  return &p->cases[p->case_count++];
}

/// The words that matter most are a buffer's strides. An image has its own, so a kernel that writes
/// one stands to gain much less.
static uint64_t patience(const weir_kernel_descriptor *kernel) {
  for (uint64_t i = 0; i < kernel->resource_count; i++)
    if (kernel->resources[i].kind == WEIR_RESOURCE_STORAGE_IMAGE &&
        kernel->resources[i].flags & WEIR_RESOURCE_WRITTEN)
      return PATIENCE_WITH_IMAGES;
  return 1;
}

static uint64_t cost_of_compiling(const weir_vk_variant *variant) {
  return COMPILE_TIME + COMPILE_TIME_FOR_A_BYTE * variant->source.code.count;
}

static bool pays(VkPipeline pipeline, const weir_vk_variant *variant, const weir_vk_case *hot) {
  const profile *p = variant->profile;
  uint64_t cost = cost_of_compiling(variant);
  return p->run_time >= patience(pipeline->descriptor) * (p->compile_time + cost) &&
         hot->time >= cost / MOST_KERNELS &&
         (hot->state == NEW || p->run_time / PATIENCE_OF_A_LATER_RUN >= hot->noted);
}

/// A cold case only looks on the disk.
static void specialize(VkDevice device, VkPipeline pipeline, weir_vk_variant *variant,
                       weir_vk_case *hot, const weir_vk_launch *launch) {
  profile *p = variant->profile;
  if (hot->state == SETTLED || hot->time < WARM_TIME || p->kernel_count == MOST_KERNELS ||
      (hot->state != COLD && !pays(pipeline, variant, hot)))
    return;
  weir_fixed_word words[MOST_WORDS];
  hot->values = read_values(pipeline, launch, words);
  weir_fixed_words fixed = {words, 0};
  for (unsigned i = 0; i < MOST_WORDS; i++)
    if ((hot->values.present & ~hot->ignored) >> i & 1) words[fixed.count++] = words[i];
  weir_vk_source source = variant->source;
  source.options.fixed_words = &fixed;
  uint64_t start = weir_vk_now();
  weir_vk_kernel_request request = {.source = &source, .may_compile = hot->state != COLD};
  if (fixed.count) weir_vk_get_kernel(device, &request, &hot->kernel);
  p->compile_time +=
      hot->kernel && !request.was_compiled ? cost_of_compiling(variant) : weir_vk_now() - start;
  p->kernel_count += hot->kernel != NULL;
  if (request.may_compile || hot->kernel || !fixed.count) hot->state = SETTLED;
  else hot->state = request.note ? PASSED_OVER : NEW;
  hot->key = request.key;
  hot->noted = request.note;
}

static void renew_note(VkDevice device, const profile *p, weir_vk_case *hot) {
  if (hot->state != NEW || p->run_time < 2 * hot->noted) return;
  hot->noted = p->run_time;
  weir_vk_disk_note(&device->physical->settings, &hot->key, hot->noted);
}

weir_vk_choice weir_vk_choose_kernel(VkDevice device, VkPipeline pipeline,
                                     const weir_vk_launch *launch) {
  weir_vk_variant *variant = weir_vk_choose_variant(device, pipeline, launch->resources);
  if (!variant) return (weir_vk_choice){0};
  weir_vk_choice choice = {.kernel = weir_kernel_descriptor_of(variant->kernel)};
  if (pipeline->account) choice.asked = choice.start = weir_vk_now();
  values given = read_values(pipeline, launch, NULL);
  if (!given.present || !device->physical->settings.specializes) return choice;
  pthread_mutex_lock(&pipeline->lock);
  if (!variant->profile) variant->profile = calloc(1, sizeof(profile));
  if (variant->profile) {
    choice.profile = variant->profile;
    choice.found = find_case(choice.profile, &given);
    specialize(device, pipeline, variant, choice.found, launch);
    renew_note(device, choice.profile, choice.found);
    if (choice.found->kernel) choice.kernel = weir_kernel_descriptor_of(choice.found->kernel);
  }
  pthread_mutex_unlock(&pipeline->lock);
  choice.start = weir_vk_now();
  return choice;
}

/// Another queue may have put a new case in this one's place, which only misplaces some time.
void weir_vk_note_run(VkPipeline pipeline, const weir_vk_choice *choice) {
  if (!choice->profile && !pipeline->account) return;
  uint64_t time = weir_vk_now() - choice->start;
  weir_vk_charge(pipeline->account, (weir_vk_cost){1, time, choice->start - choice->asked});
  if (!choice->profile) return;
  pthread_mutex_lock(&pipeline->lock);
  choice->profile->run_time += time;
  choice->found->time += time;
  pthread_mutex_unlock(&pipeline->lock);
}

void weir_vk_free_profile(profile *p) {
  for (unsigned i = 0; p && i < p->case_count; i++) weir_kernel_destroy(p->cases[i].kernel);
  free(p);
}
