// Matches the caller's bindings with the kernel's resources.
#include "request.h"
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct binding_list {
  const weir_binding **at;
  size_t count;
} binding_list;

static uint64_t place_of(uint32_t set, uint32_t binding) { return (uint64_t)set << 32 | binding; }

/// By place, and then in the caller's order.
static int compare_bindings(const void *left, const void *right) {
  const weir_binding *a = *(const weir_binding *const *)left;
  const weir_binding *b = *(const weir_binding *const *)right;
  uint64_t a_place = place_of(a->set, a->binding), b_place = place_of(b->set, b->binding);
  if (a_place != b_place) return a_place < b_place ? -1 : 1;
  return (a > b) - (a < b);
}

static weir_dispatch_status out_of_memory(const request *call) {
  return weir_request_fail(call, WEIR_DISPATCH_OUT_OF_MEMORY, "out of memory for its bindings");
}

static bool is_local_memory(const weir_kernel_descriptor *kernel, const weir_binding *bound) {
  return kernel->flags & WEIR_KERNEL_OPENCL && !bound->set &&
         bound->binding < kernel->resource_count &&
         kernel->resources[bound->binding].kind == WEIR_RESOURCE_LOCAL;
}

static weir_dispatch_status sort_bindings(const request *call, binding_list *sorted) {
  sorted->count = call->launch->binding_count;
  sorted->at = (const weir_binding **)weir_buffer_reserve(
      call->space->heap, &call->space->sorted_bindings, sorted->count, sizeof(weir_binding *));
  if (!sorted->at) return out_of_memory(call);
  for (size_t i = 0; i < sorted->count; i++) {
    const weir_binding *bound = sorted->at[i] = &call->launch->bindings[i];
    if (!bound->data && bound->size && !is_local_memory(call->kernel, bound))
      return weir_request_fail(call, WEIR_DISPATCH_INVALID_LAUNCH,
                               "buffer %" PRIu32 ":%" PRIu32 " has a size but no address",
                               bound->set, bound->binding);
  }
  qsort((void *)sorted->at, sorted->count, sizeof(weir_binding *), compare_bindings);
  return WEIR_DISPATCH_OK;
}

static binding_list bindings_of(binding_list sorted, const weir_resource *resource) {
  uint64_t place = place_of(resource->set, resource->binding);
  size_t first = 0, end = sorted.count;
  while (first < end) {
    size_t middle = first + (end - first) / 2;
    if (place_of(sorted.at[middle]->set, sorted.at[middle]->binding) < place) first = middle + 1;
    else end = middle;
  }
  while (end < sorted.count && place_of(sorted.at[end]->set, sorted.at[end]->binding) == place)
    end++;
  return (binding_list){sorted.at + first, end - first};
}

static bool is_array(const weir_resource *resource) {
  return resource->flags & WEIR_RESOURCE_ARRAY;
}

/// One more than the highest element that is both declared and bound.
static uint64_t bound_length(binding_list bound, const weir_resource *resource) {
  uint64_t declared = !is_array(resource) ? 1 : resource->count ? resource->count : UINT64_MAX;
  uint64_t length = 0;
  for (size_t i = 0; i < bound.count; i++)
    if (bound.at[i]->index < declared && bound.at[i]->index >= length)
      length = (uint64_t)bound.at[i]->index + 1;
  return length;
}

static weir_dispatch_status check_push_constants(const request *call, const weir_resource *push) {
  if (call->launch->push_constants || !(push->flags & WEIR_RESOURCE_USED)) return WEIR_DISPATCH_OK;
  const char *name = push->name ? push->name : "";
  return weir_request_fail(call, WEIR_DISPATCH_MISSING_RESOURCE,
                           "it uses push constants%s%.96s%s, but none were supplied",
                           *name ? " ('" : "", name, *name ? "')" : "");
}

static weir_dispatch_status refuse_argument(const request *call, weir_dispatch_status status,
                                            const weir_resource *argument, const char *fault) {
  const char *name = argument->name ? argument->name : "";
  return weir_request_fail(call, status, "argument %" PRIu32 "%s%.64s%s %s", argument->binding,
                           *name ? " ('" : "", name, *name ? "')" : "", fault);
}

static bool is_pushed(const weir_launch *launch, const weir_resource *value) {
  return launch->push_constants && launch->push_constants_size > value->offset;
}

/// Less local memory than the kernel was compiled for does no harm.
static weir_dispatch_status check_sized_argument(const request *call, binding_list bound,
                                                 const weir_resource *argument) {
  bool is_value = argument->kind == WEIR_RESOURCE_VALUE;
  char fault[128];
  uint64_t given = 0;
  if (bound.count) given = bound.at[bound.count - 1]->size;
  else if (!is_value || !(argument->flags & WEIR_RESOURCE_USED)) return WEIR_DISPATCH_OK;
  else if (is_pushed(call->launch, argument))
    given = call->launch->push_constants_size - argument->offset;
  if (given >= argument->size ? !bound.count || given == argument->size : !is_value && given)
    return WEIR_DISPATCH_OK;
  (void)snprintf(fault, sizeof fault, "is %s of %" PRIu32 " bytes, and %" PRIu64 " were supplied",
                 is_value ? "a value" : "local memory", argument->size, given);
  return refuse_argument(
      call, given ? WEIR_DISPATCH_INVALID_LAUNCH : WEIR_DISPATCH_MISSING_RESOURCE, argument, fault);
}

static weir_dispatch_status check_buffer(const request *call, const weir_resource *resource,
                                         uint64_t length) {
  const char *name = resource->name ? resource->name : "";
  bool is_missing = !length && resource->flags & WEIR_RESOURCE_USED;
  if (is_missing && call->kernel->flags & WEIR_KERNEL_OPENCL)
    return refuse_argument(call, WEIR_DISPATCH_MISSING_RESOURCE, resource,
                           "is a buffer, and none was supplied");
  if (is_missing)
    return weir_request_fail(
        call, WEIR_DISPATCH_MISSING_RESOURCE,
        "it uses binding %" PRIu32 ":%" PRIu32 "%s%.96s%s, but no %s was supplied for it",
        resource->set, resource->binding, *name ? " ('" : "", name, *name ? "')" : "",
        resource->kind < WEIR_RESOURCE_SAMPLER    ? "buffer"
        : resource->kind == WEIR_RESOURCE_SAMPLER ? "sampler"
                                                  : "image");
  if (length > WEIR_MAX_ARRAY_BINDINGS)
    return weir_request_fail(call, WEIR_DISPATCH_INVALID_LAUNCH,
                             "element %" PRIu64 " of binding %" PRIu32 ":%" PRIu32
                             " is past the limit of %d buffers in an array",
                             length - 1, resource->set, resource->binding, WEIR_MAX_ARRAY_BINDINGS);
  return WEIR_DISPATCH_OK;
}

static bool is_unbound_report(binding_list sorted, const weir_resource *resource) {
  return resource->set == WEIR_REPORT_BINDING && resource->binding == WEIR_REPORT_BINDING &&
         !bindings_of(sorted, resource).count;
}

/// Checks that the resource is supplied, and adds the room that its table takes to `*room`.
static weir_dispatch_status measure_slot(const request *call, binding_list sorted,
                                         const weir_resource *resource, uint64_t *room) {
  if (is_unbound_report(sorted, resource)) return WEIR_DISPATCH_OK;
  if (resource->kind == WEIR_RESOURCE_PUSH) return check_push_constants(call, resource);
  if (resource->kind == WEIR_RESOURCE_VALUE || resource->kind == WEIR_RESOURCE_LOCAL)
    return check_sized_argument(call, bindings_of(sorted, resource), resource);
  if (resource->kind > WEIR_RESOURCE_STORAGE_IMAGE)
    return weir_request_fail(call, WEIR_DISPATCH_UNKNOWN_ABI,
                             "resources of kind %" PRIu32 " need a newer dispatch library",
                             resource->kind);
  uint64_t length = bound_length(bindings_of(sorted, resource), resource);
  if (is_array(resource)) *room += length;
  return check_buffer(call, resource, length);
}

/// An array's table is taken from the front of `*tables`.
static weir_memory fill_slot(const weir_launch *launch, binding_list sorted,
                             const weir_resource *resource, weir_memory **tables) {
  if (resource->kind == WEIR_RESOURCE_PUSH)
    return (weir_memory){(void *)launch->push_constants,
                         launch->push_constants ? launch->push_constants_size : 0};
  binding_list bound = bindings_of(sorted, resource);
  if (resource->kind == WEIR_RESOURCE_VALUE && !bound.count && is_pushed(launch, resource))
    return (weir_memory){(char *)launch->push_constants + resource->offset,
                         launch->push_constants_size - resource->offset};
  uint64_t length = bound_length(bound, resource);
  bool has_table = is_array(resource);
  weir_memory single = {0}, *elements = has_table ? *tables : &single;
  memset(elements, 0, length * sizeof *elements);
  for (size_t i = 0; i < bound.count; i++)
    if (bound.at[i]->index < length)
      elements[bound.at[i]->index] = (weir_memory){bound.at[i]->data, bound.at[i]->size};
  if (!has_table) return single;
  *tables += length;
  return (weir_memory){elements, length * sizeof *elements};
}

weir_dispatch_status weir_resolve_slots(const request *call, const weir_memory **slots) {
  const weir_kernel_descriptor *kernel = call->kernel;
  binding_list sorted;
  uint64_t room = kernel->resource_count;
  weir_dispatch_status status = sort_bindings(call, &sorted);
  for (uint64_t i = 0; !status && i < kernel->resource_count; i++)
    status = measure_slot(call, sorted, &kernel->resources[i], &room);
  if (status) return status;

  weir_memory *filled =
      weir_buffer_reserve(call->space->heap, &call->space->slots, room, sizeof *filled);
  if (!filled) return out_of_memory(call);
  weir_memory *tables = filled + kernel->resource_count;
  for (uint64_t i = 0; !status && i < kernel->resource_count; i++) {
    filled[i] = is_unbound_report(sorted, &kernel->resources[i])
                    ? (weir_memory){call->report, sizeof *call->report}
                    : fill_slot(call->launch, sorted, &kernel->resources[i], &tables);
    status = weir_check_records(call, &kernel->resources[i], filled[i]);
  }
  *slots = filled;
  return status;
}
