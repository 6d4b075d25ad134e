// The memory behind a dispatch's slots, and which of it may be written. Only that can race, and
// bindings may overlap, so it is a matter of addresses.
#include "check.h"
#include <stdlib.h>

uint64_t weir_descriptor_count(const check_run *run, uint64_t slot) {
  const weir_resource *resource = &run->kernel->resources[slot];
  bool has_memory =
      resource->kind <= WEIR_RESOURCE_UNIFORM || resource->kind > WEIR_RESOURCE_SAMPLER;
  if (!has_memory || !(resource->flags & WEIR_RESOURCE_USED) || resource->set == WEIR_LOG_SET)
    return 0;
  return resource->flags & WEIR_RESOURCE_ARRAY ? run->slots[slot].size / sizeof(weir_memory) : 1;
}

descriptor weir_descriptor_at(const check_run *run, uint64_t slot, uint64_t index) {
  const weir_resource *resource = &run->kernel->resources[slot];
  weir_memory memory = run->slots[slot];
  if (resource->flags & WEIR_RESOURCE_ARRAY) memory = ((const weir_memory *)memory.data)[index];
  const weir_image *image = NULL;
  if (resource->kind > WEIR_RESOURCE_SAMPLER) {
    if (memory.size < sizeof *image) return (descriptor){0};
    image = memory.data;
    memory = (weir_memory){image->data, image->size};
  }
  return (descriptor){{(uintptr_t)memory.data, (uintptr_t)memory.data + memory.size}, image};
}

static uint64_t written_descriptors(const check_run *run, uint64_t slot) {
  bool is_written = run->kernel->resources[slot].flags & WEIR_RESOURCE_WRITTEN;
  return is_written ? weir_descriptor_count(run, slot) : 0;
}

static int compare_starts(const void *a, const void *b) {
  uintptr_t left = ((const address_range *)a)->start, right = ((const address_range *)b)->start;
  return (left > right) - (left < right);
}

bool weir_find_written_ranges(check_run *run) {
  size_t count = 0;
  for (uint64_t slot = 0; slot < run->kernel->resource_count; slot++)
    count += written_descriptors(run, slot);
  address_range *ranges = run->written = calloc(count + 1, sizeof *ranges);
  if (!ranges) return false;
  count = 0;
  for (uint64_t slot = 0; slot < run->kernel->resource_count; slot++) {
    for (uint64_t i = 0; i < written_descriptors(run, slot); i++) {
      ranges[count] = weir_descriptor_at(run, slot, i).range;
      count += ranges[count].start < ranges[count].end;
    }
  }

  qsort(ranges, count, sizeof *ranges, compare_starts);
  for (size_t i = 0; i < count; i++) {
    address_range *last = run->written_count ? &ranges[run->written_count - 1] : NULL;
    if (!last || last->end < ranges[i].start) ranges[run->written_count++] = ranges[i];
    else if (last->end < ranges[i].end) last->end = ranges[i].end;
  }
  for (size_t i = 0; i < run->written_count; i++)
    run->written_bytes += ranges[i].end - ranges[i].start;
  return true;
}

static int compare_overlap(const void *a, const void *b) {
  const address_range *left = a, *right = b;
  return (left->start >= right->end) - (left->end <= right->start);
}

bool weir_may_be_written(const check_run *run, address_range range) {
  return run->writes_anywhere ||
         bsearch(&range, run->written, run->written_count, sizeof range, compare_overlap);
}
