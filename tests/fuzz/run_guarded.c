// Runs a kernel at every gang width on wild data, in buffers of awkward sizes. Each buffer, and the
// scratch memory, touches a page that may not be accessed, so a stray access is a signal.
#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <weir/dialect/spirv.h>
#include <weir/internal/jit.h>
#include <weir/internal/load.h>
#include <weir/pipelines.h>

enum { ROUNDS = 48, GUARD_SIZE = 1 << 24, ARRAY_LENGTH = 2, REPORT_SIZE = 256 };

typedef struct launch {
  trial *owner;
  uint64_t random;
  bool touches_end; ///< Or else the guard is just ahead of each memory.
  WEIR_VECTOR(weir_memory) mappings;
} launch;

static uint64_t below(launch *self, uint64_t limit) {
  self->random = weir_hash_mix(self->random, 1);
  return self->random % limit;
}

static uint32_t wild_word(launch *self, uint64_t wildness) {
  static const uint32_t edges[] = {0, 1U << 28, 1U << 29, 1U << 30, 1U << 31, 0x3f800000};
  if (below(self, 4) >= wildness) return (uint32_t)below(self, 70);
  return edges[below(self, WEIR_COUNT_OF(edges))] + (uint32_t)below(self, 80) - 40;
}

static weir_memory guarded(launch *self, uint64_t size) {
  uint64_t open = weir_align_up(size, (uint64_t)getpagesize());
  uint64_t length = open + UINT64_C(2) * GUARD_SIZE;
  char *start = mmap(NULL, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(self->owner,
          start != MAP_FAILED && !mprotect(start + GUARD_SIZE, open, PROT_READ | PROT_WRITE),
          "there is memory for the test");
  weir_push(self->owner->arena, &self->mappings, (weir_memory){start, length});
  return (weir_memory){start + GUARD_SIZE + (self->touches_end ? open - size : 0), size};
}

/// Sizes are multiples of 8 where they decide the alignment.
static weir_memory wild_buffer(launch *self, bool is_written) {
  static const uint64_t size_limits[] = {1, 24, 300, 5000};
  uint64_t size = below(self, size_limits[below(self, WEIR_COUNT_OF(size_limits))]);
  if (!size && below(self, 2)) return (weir_memory){0};
  weir_memory buffer = guarded(self, self->touches_end ? size / 8 * 8 : size);
  uint64_t wildness = below(self, 4);
  for (size_t i = 0; i < buffer.size / 4; i++)
    ((uint32_t *)buffer.data)[i] = wild_word(self, wildness);
  weir_memory mapping = self->mappings.at[self->mappings.count - 1];
  if (!is_written)
    mprotect((char *)mapping.data + GUARD_SIZE, mapping.size - UINT64_C(2) * GUARD_SIZE, PROT_READ);
  return buffer;
}

static weir_memory memory_for(launch *self, const weir_resource *resource) {
  bool is_written = resource->flags & WEIR_RESOURCE_WRITTEN;
  if (resource->set == WEIR_REPORT_BINDING) return guarded(self, REPORT_SIZE);
  if (resource->kind >= WEIR_RESOURCE_SAMPLER) return (weir_memory){0}; // See compare-images.
  if (!(resource->flags & WEIR_RESOURCE_ARRAY)) return wild_buffer(self, is_written);
  weir_memory table = guarded(self, ARRAY_LENGTH * sizeof(weir_memory));
  for (size_t i = 0; i < ARRAY_LENGTH; i++)
    ((weir_memory *)table.data)[i] = wild_buffer(self, is_written);
  return table;
}

/// The first or the last workgroups of a small or a huge grid.
static void run_some_groups(launch *self, const weir_kernel_descriptor *kernel,
                            const weir_memory *resources) {
  static const uint32_t grids[][3] = {
      {3, 2, 2}, {64, 1, 1}, {UINT32_MAX, 1, 1}, {1U << 26, 3, 1}, {UINT32_MAX, 65535, 65535}};
  const uint32_t *grid = grids[below(self, WEIR_COUNT_OF(grids))];
  uint64_t first = below(self, 2) ? 0 : (uint64_t)grid[0] * grid[1] * grid[2] - 3;
  weir_memory scratch = guarded(self, weir_align_up(kernel->scratch_size, WEIR_SCRATCH_ALIGNMENT));
  memset(scratch.data, 0xa5, scratch.size);
  kernel->entry(resources, grid, scratch.data, first, first + 3);
}

static void run_round(trial *owner, const weir_kernel_descriptor *kernel, uint64_t round) {
  launch self = {.owner = owner, .random = round + 2, .touches_end = round % 3 != 0};
  weir_memory *resources = guarded(&self, kernel->resource_count * sizeof(weir_memory)).data;
  for (size_t i = 0; i < kernel->resource_count; i++)
    resources[i] = memory_for(&self, &kernel->resources[i]);
  run_some_groups(&self, kernel, resources);
  for (size_t i = 0; i < self.mappings.count; i++)
    munmap(self.mappings.at[i].data, self.mappings.at[i].size);
}

static bool uses_raw_addresses(const weir_module *module) {
  weir_for_each_op_within (op, weir_module_op(module)) {
    const weir_attr *model = weir_op_attr(op, "addressing_model");
    if (model && weir_attr_int(model) != WEIR_SPIRV_ADDRESSING_MODEL_LOGICAL) return true;
  }
  return false;
}

static bool run_with(trial *self, const weir_module *original, const char *options) {
  weir_module *module = weir_module_clone(original);
  if (weir_run_pass(weir_module_op(module), &weir_spirv_to_cpu_pass, options)) return false;
  weir_kernel *kernel = weir_kernel_compile_module(module, NULL);
  if (!kernel) return false;
  for (uint64_t round = 0; round < ROUNDS; round++)
    run_round(self, weir_kernel_descriptor_of(kernel), round);
  weir_kernel_destroy(kernel);
  return true;
}

static bool has_loop(const weir_module *module) {
  weir_for_each_op_within (op, weir_module_op(module)) {
    if (weir_op_reference(op, 1)) return true;
  }
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const int widths[] = {0, 1, 8, 16, 32, 64};
  trial self;
  trial_begin(&self);
  weir_module *module = weir_load_module(self.context, weir_str("input"),
                                         (weir_string){(const char *)data, size}, NULL);
  size_t done = 0;
  while (module && !uses_raw_addresses(module) && done < WEIR_COUNT_OF(widths) &&
         run_with(&self, module,
                  weir_arena_format(self.arena, "lanes=%d steps=%d", widths[done],
                                    has_loop(module) ? 200 : 0)))
    done++;
  printf("ran at %zu widths. %s\n", done, self.first_error);
  trial_end(&self);
  return 0;
}
