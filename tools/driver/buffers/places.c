// Works out which buffer the command line means, by number or by name.
#include <inttypes.h>
#include <weir/internal/buffers.h>

/// When several things have the name, a variable goes before a block, and a block before a member.
typedef enum name_kind { NOT_NAMED, MEMBER_NAME, BLOCK_NAME, VARIABLE_NAME } name_kind;

const weir_type *weir_buffer_type(const weir_slot *slot, size_t view) {
  const weir_type *type =
      view < slot->view_count && !weir_slot_has_record(slot) ? slot->views[view].type : NULL;
  return type && slot->is_array ? weir_spirv_element_type(type, 0) : type;
}

static bool has_binding(const weir_slot *slot) {
  return slot->kind != WEIR_SLOT_PUSH && slot->kind != WEIR_SLOT_REPORT;
}

static bool offer(weir_suggestion *suggestion, weir_arena *arena, weir_string name) {
  if (!name.count) return false;
  weir_suggestion_offer(suggestion, weir_arena_format(arena, "%.*s", (int)name.count, name.at));
  return weir_string_equal(name, suggestion->typed);
}

static name_kind match_view(weir_suggestion *name, weir_arena *arena, const weir_slot *slot,
                            size_t view) {
  const weir_type *type = weir_buffer_type(slot, view);
  if (offer(name, arena, slot->views[view].name)) return VARIABLE_NAME;
  if (!weir_type_is(type, &weir_spirv_struct_type_def)) return NOT_NAMED;
  if (offer(name, arena, weir_spirv_struct_name(type))) return BLOCK_NAME;
  for (size_t i = 0; i < weir_spirv_element_count(type); i++)
    if (offer(name, arena, weir_spirv_struct_member(type, i).name)) return MEMBER_NAME;
  return NOT_NAMED;
}

static weir_status report_unknown_name(const weir_buffers *inputs, weir_suggestion name) {
  const char *advice = name.best
                           ? weir_arena_format(inputs->tool.arena, "did you mean '%s'?", name.best)
                           : "--describe lists them, and SET:BINDING always works";
  return weir_tool_error(&inputs->tool, "the kernel has no buffer called '%.*s'; %s",
                         (int)name.typed.count, name.typed.at, advice);
}

static weir_status find_by_name(const weir_buffers *inputs, weir_string text, weir_place *found) {
  const weir_simt_interface *interface = inputs->interface;
  weir_suggestion name = {.typed = text};
  name_kind best = NOT_NAMED;
  const weir_slot *rival = NULL;
  for (const weir_slot *slot = interface->slots; slot < interface->slots + interface->slot_count;
       slot++)
    for (size_t view = 0; has_binding(slot) && view < slot->view_count; view++) {
      name_kind kind = match_view(&name, inputs->tool.arena, slot, view);
      if (kind != NOT_NAMED && kind == best && slot != found->slot) rival = slot;
      if (kind <= best) continue;
      *found = (weir_place){NULL, slot->set, slot->binding, 0, slot, weir_buffer_type(slot, view)};
      best = kind;
      rival = NULL;
    }
  if (best == NOT_NAMED) return report_unknown_name(inputs, name);
  if (!rival) return WEIR_OK;
  return weir_tool_error(
      &inputs->tool,
      "'%.*s' could be %" PRIu32 ":%" PRIu32 " or %" PRIu32 ":%" PRIu32 "; give the numbers",
      (int)text.count, text.at, found->set, found->binding, rival->set, rival->binding);
}

static weir_place find_by_number(const weir_buffers *inputs, uint32_t set, uint32_t binding) {
  const weir_simt_interface *interface = inputs->interface;
  weir_place found = {.set = set, .binding = binding};
  for (size_t i = 0; i < interface->slot_count; i++) {
    const weir_slot *slot = &interface->slots[i];
    // A buffer and an image may have one place, if the kernel uses only one of them.
    if (has_binding(slot) && slot->set == set && slot->binding == binding &&
        (!found.slot || slot->used))
      found = (weir_place){NULL, set, binding, 0, slot, weir_buffer_type(slot, 0)};
  }
  return found;
}

/// Returns how many fields there are between the colons, which may be more than it keeps.
static size_t split_fields(weir_string text, weir_string fields[3]) {
  for (size_t count = 0;; count++) {
    const char *colon = memchr(text.at, ':', text.count);
    size_t length = colon ? (size_t)(colon - text.at) : text.count;
    if (count < 3) fields[count] = (weir_string){text.at, length};
    if (!colon) return count + 1;
    text = (weir_string){colon + 1, text.count - length - 1};
  }
}

weir_status weir_read_place(const weir_buffers *inputs, weir_string text, weir_place *found) {
  weir_string fields[3] = {0};
  size_t count = split_fields(text, fields);
  bool by_number = text.count && text.at[0] >= '0' && text.at[0] <= '9';
  if (by_number && count == 1 && inputs->interface->is_opencl) {
    fields[count++] = fields[0];
    fields[0] = weir_str("0");
  }
  size_t index_field = by_number ? 2 : 1;
  uint64_t numbers[3] = {0};
  bool valid = fields[0].count && count >= index_field && count <= index_field + 1;
  for (size_t i = by_number ? 0 : 1; valid && i < count; i++)
    valid = weir_read_count(fields[i], WEIR_REPORT_BINDING - 1, &numbers[i]);
  if (!valid)
    return weir_tool_error(&inputs->tool, "'%.*s' is not SET:BINDING[:INDEX] or NAME[:INDEX]",
                           (int)text.count, text.at);
  *found = by_number ? find_by_number(inputs, (uint32_t)numbers[0], (uint32_t)numbers[1])
                     : (weir_place){0};
  if (!by_number && find_by_name(inputs, fields[0], found)) return WEIR_FAILED;
  found->index = (uint32_t)numbers[index_field];
  return WEIR_OK;
}

static bool same_place(weir_place a, weir_place b) {
  if (a.memory || b.memory) return a.memory && b.memory && strcmp(a.memory, b.memory) == 0;
  return a.set == b.set && a.binding == b.binding && a.index == b.index;
}

const weir_buffer *weir_buffer_at(const weir_buffers *inputs, weir_place where) {
  for (size_t i = 0; i < inputs->buffers.count; i++)
    if (same_place(inputs->buffers.at[i].place, where)) return &inputs->buffers.at[i];
  return NULL;
}

weir_host_memory *weir_supplied_at(const weir_buffers *inputs, weir_place where) {
  const weir_buffer *found = weir_buffer_at(inputs, where);
  return found ? found->memory : NULL;
}

weir_status weir_find_buffer(const weir_buffers *inputs, weir_string text, weir_buffer *found) {
  const char *name = weir_arena_format(inputs->tool.arena, "%.*s", (int)text.count, text.at);
  found->place = (weir_place){.memory = name};
  if (!weir_supplied_at(inputs, found->place) && weir_read_place(inputs, text, &found->place))
    return WEIR_FAILED;
  const weir_buffer *supplied = weir_buffer_at(inputs, found->place);
  const weir_slot *slot = found->place.slot;
  if (slot && slot->kind == WEIR_SLOT_SAMPLER)
    return weir_tool_error(&inputs->tool, "%s is a sampler, which holds nothing", name);
  if (supplied) {
    found->memory = supplied->memory;
    found->image = supplied->image;
    return WEIR_OK;
  }
  if (slot && weir_slot_has_record(slot))
    return weir_tool_error(
        &inputs->tool,
        "no image was supplied for %s; for an empty one, give --image %s=WIDTHxHEIGHT", name, name);
  return weir_tool_error(
      &inputs->tool,
      "no buffer was supplied for %s; for an empty one, give --buffer %s=zeros:BYTES", name, name);
}
