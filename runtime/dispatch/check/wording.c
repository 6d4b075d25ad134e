// Puts a fault into words: the element, the two invocations, and what is missing between them.
#include "check.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// What does not fit is cut off.
typedef struct text {
  char *at;
  size_t room;
} text;

#define TEXT_IN(array) ((array)[0] = 0, (text){array, sizeof(array)})

__attribute__((format(printf, 2, 3))) static void say(text to, const char *format, ...) {
  size_t used = strlen(to.at);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(to.at + used, to.room - used, format, arguments);
  va_end(arguments);
}

// ---- Elements

/// Such as ".cells[3].x", down to the scalar at `offset`.
static void say_path(text to, const check_run *run, uint32_t root, uint64_t offset) {
  const weir_check_part *part = &run->parts[root];
  while (part->stride || part->count) {
    const weir_check_part *inner = &run->parts[part->first];
    if (part->stride) {
      int64_t stride = (int64_t)part->stride, within = (int64_t)offset % stride;
      say(to, "[%" PRId64 "]", (int64_t)offset / stride - (within < 0));
      offset = (uint64_t)(within < 0 ? within + stride : within);
    } else {
      // Members may come in any order. A negative offset belongs to the array at the end.
      const weir_check_part *members = inner;
      for (const weir_check_part *member = members; member < members + part->count; member++)
        if (member->offset <= offset && (member->offset > inner->offset || inner->offset > offset))
          inner = member;
      say(to, "%s%s", *to.at ? "." : "", run->texts + inner->name);
      if (!run->texts[inner->name]) say(to, "member%td", inner - members);
      offset -= inner->offset;
    }
    part = inner;
  }
}

static void say_texel(text to, const weir_image *image, uint64_t offset) {
  uint64_t block = offset / (image->format.block_size ? image->format.block_size : 1);
  uint32_t number = 0;
  for (uint32_t i = 1; i < image->level_count && i < WEIR_MAX_IMAGE_LEVELS; i++)
    if (image->levels[i].offset <= block) number = i;
  weir_image_level level = image->levels[number];
  block -= level.offset;
  uint64_t slice = level.slice_pitch ? block / level.slice_pitch : 0;
  block -= slice * level.slice_pitch;
  uint64_t y = level.row_pitch ? block / level.row_pitch : 0;
  say(to, "texel %" PRIu64 ",%" PRIu64, block - y * level.row_pitch, y);
  if (image->extent[2] > 1 || image->layers > 1 || image->samples > 1) say(to, ",%" PRIu64, slice);
  if (image->level_count > 1) say(to, " of level %" PRIu32, number);
}

typedef struct binding {
  const weir_resource *resource; ///< NULL if there is none.
  uint64_t index;
  descriptor memory;
} binding;

/// The one that an access goes through, or failing that any that holds the address.
static binding find_binding(const check_run *run, const event *access, uintptr_t address) {
  uint32_t origin = access->site->origin;
  for (uint64_t slot = 0; slot < run->kernel->resource_count; slot++) {
    for (uint64_t i = 0; (!origin || slot == origin - 1) && i < weir_descriptor_count(run, slot);
         i++) {
      descriptor each = weir_descriptor_at(run, slot, i);
      if (origin ? each.range.start == access->base
                 : address >= each.range.start && address < each.range.end)
        return (binding){&run->kernel->resources[slot], i, each};
    }
  }
  return (binding){.resource = origin ? &run->kernel->resources[origin - 1] : NULL,
                   .index = UINT64_MAX};
}

static void say_resource_element(text to, const check_run *run, const fault *found) {
  const weir_check_site *site = found->access->site;
  uintptr_t address = found->access->base + found->offset;
  binding bound = find_binding(run, found->access, address);
  const weir_resource *resource = bound.resource;
  if (!resource) {
    say(to, "address 0x%" PRIxPTR, address);
    return;
  }
  uint64_t offset = site->origin ? found->offset : address - bound.memory.range.start;
  if (bound.memory.image) say_texel(to, bound.memory.image, offset);
  else if (!site->part) say(to, "byte %" PRId64, (int64_t)offset);
  const char *name = site->origin ? run->texts + site->variable : resource->name;
  say(to, "%s%s", *to.at && *name ? " of " : "", name);
  bool has_index = resource->flags & WEIR_RESOURCE_ARRAY && bound.index != UINT64_MAX;
  if (has_index && *name) say(to, "[%" PRIu64 "]", bound.index);
  say_path(to, run, site->part, offset);

  if (resource->kind == WEIR_RESOURCE_PUSH) say(to, " (push constants)");
  else if (run->kernel->flags & WEIR_KERNEL_OPENCL)
    say(to, " (argument %" PRIu32 ")", resource->binding);
  else {
    say(to, " (%s %" PRIu32 ":%" PRIu32, bound.memory.image ? "image" : "buffer", resource->set,
        resource->binding);
    if (has_index) say(to, ":%" PRIu64, bound.index);
    say(to, ")");
  }
}

static void say_element(text to, const check_run *run, const fault *found) {
  const weir_check_site *site = found->access->site;
  bool is_shared = found->variable || site->memory == WEIR_IN_WORKGROUP;
  if (!is_shared && (site->memory != WEIR_UNSHARED || site->origin)) {
    say_resource_element(to, run, found);
    return;
  }
  uint64_t offset = found->offset;
  if (found->variable && !site->part) {
    site = found->variable->declaration;
    offset += found->access->base - found->variable->start;
  }
  say(to, "%s", run->texts[site->variable] ? run->texts + site->variable : "an unnamed variable");
  say_path(to, run, site->part, offset);
  if (is_shared) say(to, " (workgroup memory)");
}

// ---- Invocations

static void split_index(uint32_t id[3], uint64_t index, const uint32_t size[3]) {
  for (int i = 0; i < 3; index /= size[i++]) id[i] = (uint32_t)(index % size[i]);
}

static weir_finding_place place_of(const check_run *run, stamp s, const char *line) {
  const weir_check_site *site = site_of(run, s);
  weir_finding_place place = {line, run->texts + site->file, site->line, site->column, {0}, {0}};
  split_index(place.group_id, group_of(run, s), run->group_count);
  split_index(place.local_id, index_of(run, s), run->kernel->local_size);
  return place;
}

static void say_invocation(text to, const check_run *run, stamp s) {
  weir_finding_place place = place_of(run, s, NULL);
  const uint32_t *local = place.local_id, *group = place.group_id;
  if (s & run->format.by_subgroup) say(to, "subgroup %u", index_of(run, s) / run->subgroup_size);
  else say(to, "invocation %u,%u,%u", local[0], local[1], local[2]);
  say(to, " of workgroup %u,%u,%u", group[0], group[1], group[2]);
}

static void say_instruction(text to, const check_run *run, stamp s) {
  const weir_check_site *site = site_of(run, s);
  if (!site->line && run->texts[site->instruction])
    say(to, " (%s)", run->texts + site->instruction);
}

static void say_access(text to, const check_run *run, stamp s) {
  static const char *const verbs[] = {[WEIR_SITE_LOAD] = "reads it",
                                      [WEIR_SITE_STORE] = "writes it",
                                      [WEIR_SITE_ATOMIC_LOAD] = "reads it atomically",
                                      [WEIR_SITE_ATOMIC_STORE] = "writes it atomically",
                                      [WEIR_SITE_ATOMIC_UPDATE] = "updates it atomically"};
  say_invocation(to, run, s);
  say(to, " %s", verbs[site_of(run, s)->kind]);
  say_instruction(to, run, s);
}

static void say_location(text to, const check_run *run, const weir_check_site *site) {
  const char *file = run->texts + site->file;
  if (site->line) say(to, "%s:%u", file, site->line);
  else say(to, "%s:0x%x", *file ? file : "<unknown>", site->column);
}

// ---- Faults

static void say_cause(text to, const worker *w, const fault *found) {
  const check_run *run = w->run;
  const weir_check_site *site = site_of(run, found->current), *other = site_of(run, found->other);
  const char *name = run->texts + other->variable;
  if (other->origin != site->origin && other->origin && site->origin && !found->variable) {
    const weir_resource *resource = &run->kernel->resources[other->origin - 1];
    say(to, " through binding %u:%u%s%s", resource->set, resource->binding, *name ? ", " : "",
        name);
  }
  if (is_atomic(site) && is_atomic(other)) {
    say(to, ", and their scopes do not both cover the other");
  } else if (group_of(run, found->other) != w->group) {
    say(to, ", and nothing orders the two workgroups");
  } else if (w->last_barrier && time_of(run, found->other) < w->last_barrier_time) {
    say(to, ", and the barrier at ");
    say_location(to, run, w->last_barrier);
    say(to, " does not order %s",
        found->variable                 ? "workgroup memory"
        : site->memory == WEIR_IN_IMAGE ? "images"
                                        : "buffers");
  } else {
    say(to, ", and no barrier orders the two");
  }
}

static void say_divergence(text first, text second, const check_run *run, const fault *found) {
  say(first, "divergent barrier: ");
  say_invocation(first, run, found->current);
  say(first, " waits here");
  say_instruction(first, run, found->current);
  bool is_elsewhere = site_of(run, found->other) != site_of(run, found->current);
  if (!is_elsewhere) say(first, ", and ");
  say_invocation(is_elsewhere ? second : first, run, found->other);
  if (is_elsewhere) say(second, " waits here instead");
  else say(first, " does not come");
}

static void say_fault(text first, text second, const worker *w, const fault *found,
                      const char *element) {
  const check_run *run = w->run;
  switch (found->kind) {
  case WEIR_FINDING_RACE:
  case WEIR_FINDING_SAME_VALUE:
    say(first, "%s %s: ",
        found->kind == WEIR_FINDING_RACE ? "data race on" : "unordered writes of one value to",
        element);
    say_access(first, run, found->current);
    say_access(second, run, found->other);
    say_cause(second, w, found);
    break;
  case WEIR_FINDING_UNWRITTEN_READ:
    say(first, "nothing has written %s: ", element);
    say_access(first, run, found->current);
    break;
  case WEIR_FINDING_OUT_OF_RANGE:
    say(first, "%s is out of range: ", element);
    say_access(first, run, found->current);
    say(first, ", at offset %" PRId64 " of %" PRIu64 " bytes", (int64_t)found->offset,
        found->access->size);
    break;
  case WEIR_FINDING_DIVERGENT_BARRIER: say_divergence(first, second, run, found); break;
  case WEIR_FINDING_INCOMPLETE: say(first, "cannot check any further: %s", found->limit); break;
  }
}

void weir_word_fault(const worker *w, const fault *found, wording *words) {
  const check_run *run = w->run;
  text element = TEXT_IN(words->element), whole = TEXT_IN(words->whole);
  if (found->access) say_element(element, run, found);
  say_fault(TEXT_IN(words->lines[0]), TEXT_IN(words->lines[1]), w, found, element.at);

  bool is_error = found->kind != WEIR_FINDING_SAME_VALUE, has_other = *words->lines[1];
  for (int i = 0; i <= has_other; i++) {
    stamp s = i ? found->other : found->current;
    words->places[i] = place_of(run, s, words->lines[i]);
    if (i) say(whole, "\n");
    say_location(whole, run, site_of(run, s));
    say(whole, ": %s: %s", i ? "note" : is_error ? "error" : "warning", words->lines[i]);
  }
  words->finding = (weir_finding){found->kind, is_error,      whole.at,
                                  element.at,  words->places, has_other ? &words->places[1] : NULL};
}
