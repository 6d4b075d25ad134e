// Turns --buffer, --arg, --memory and --push into memory.
#include <sys/stat.h>
#include <weir/internal/buffers.h>

weir_status weir_split_assignment(const weir_buffers *inputs, weir_setting flag, weir_string *left,
                                  const char **right) {
  *left = (weir_string){flag.value, strcspn(flag.value, "=")};
  *right = flag.value + left->count + 1;
  if (left->count && flag.value[left->count] && **right) return WEIR_OK;
  return weir_tool_error(&inputs->tool, "--%s takes something like 0:1=data.bin, not '%s'",
                         flag.name, flag.value);
}

/// A file goes before values of the same spelling. One file is one memory, whatever its path.
weir_host_memory *weir_load_source(weir_buffers *inputs, const char *source,
                                   const weir_type *declared) {
  struct stat file;
  if (stat(source, &file) != 0)
    return weir_looks_like_values(inputs, source) ? weir_read_values(inputs, source, declared)
                                                  : weir_read_buffer_file(inputs, source);
  if (!S_ISREG(file.st_mode)) return weir_read_buffer_file(inputs, source);
  for (size_t i = 0; i < inputs->buffers.count; i++) {
    weir_host_memory *earlier = inputs->buffers.at[i].memory;
    if (earlier->device == file.st_dev && earlier->inode == file.st_ino && file.st_ino)
      return earlier;
  }
  weir_host_memory *created = weir_read_buffer_file(inputs, source);
  if (!created) return NULL;
  created->device = file.st_dev;
  created->inode = file.st_ino;
  return created;
}

static weir_status check_argument(const weir_buffers *inputs, weir_string name, weir_place where) {
  const weir_simt_interface *interface = inputs->interface;
  if (!interface->is_opencl)
    return weir_tool_error(&inputs->tool,
                           "--arg is for OpenCL kernels; a shader takes --buffer and --push");
  if (where.slot && !where.index) return WEIR_OK;
  return weir_tool_error(&inputs->tool, "the kernel has no argument %.*s; --describe lists them",
                         (int)name.count, name.at);
}

/// OpenCL's arguments by value, as the struct that --push fills; NULL if there are none.
static const weir_type *values_type(const weir_buffers *inputs) {
  const weir_simt_interface *interface = inputs->interface;
  WEIR_VECTOR(weir_spirv_member) members = {0};
  for (size_t i = 0; i < interface->slot_count; i++) {
    const weir_slot *slot = &interface->slots[i];
    if (slot->kind != WEIR_SLOT_VALUE || !slot->view_count) continue;
    weir_push(inputs->tool.arena, &members,
              (weir_spirv_member){.type = slot->views[0].type,
                                  .offset = slot->offset,
                                  .name = slot->views[0].name});
  }
  weir_spirv_struct_body body = {.members = members.at, .count = members.count};
  return members.count ? weir_spirv_struct_type(inputs->tool.context, &body) : NULL;
}

static weir_status add_buffer(weir_buffers *inputs, weir_setting flag) {
  weir_string name;
  const char *source;
  weir_buffer added = {0};
  if (weir_split_assignment(inputs, flag, &name, &source)) return WEIR_FAILED;
  if (strstr(flag.name, "memory"))
    added.place.memory = weir_arena_format(inputs->tool.arena, "%.*s", (int)name.count, name.at);
  else if (weir_read_place(inputs, name, &added.place)) return WEIR_FAILED;
  if (strcmp(flag.name, "arg") == 0 && check_argument(inputs, name, added.place))
    return WEIR_FAILED;
  if (added.place.slot && added.place.slot->kind == WEIR_SLOT_LOCAL) return WEIR_OK;
  if (added.place.slot && weir_slot_has_record(added.place.slot))
    return weir_tool_error(&inputs->tool, "%.*s takes --image or --sampler, not a buffer",
                           (int)name.count, name.at);
  if (weir_supplied_at(inputs, added.place))
    return weir_tool_error(&inputs->tool, "%.*s is supplied twice", (int)name.count, name.at);
  added.memory = weir_load_source(inputs, source, added.place.type);
  if (!added.memory) return WEIR_FAILED;
  weir_warn_of_other_dtype(inputs, source, added);
  weir_push(inputs->tool.arena, &inputs->buffers, added);
  return WEIR_OK;
}

/// Several --push flags are one list of values.
static weir_status load_push_constants(weir_buffers *inputs, weir_setting_vector push) {
  weir_text_buffer source = {.arena = inputs->tool.arena};
  for (size_t i = 0; i < push.count; i++)
    weir_append_format(&source, "%s%s", i ? "," : "", push.at[i].value);
  if (!push.count) return WEIR_OK;
  const weir_type *declared = values_type(inputs);
  const weir_simt_interface *interface = inputs->interface;
  for (size_t i = 0; i < interface->slot_count; i++)
    if (interface->slots[i].kind == WEIR_SLOT_PUSH)
      declared = weir_buffer_type(&interface->slots[i], 0);
  inputs->push = weir_load_source(inputs, source.at ? source.at : "", declared);
  return inputs->push ? WEIR_OK : WEIR_FAILED;
}

static weir_status write_address(const weir_buffers *inputs, weir_address_request request) {
  weir_string name = {request.target, strcspn(request.target, "+")};
  uint64_t offset = 0;
  weir_buffer target;
  if (weir_find_buffer(inputs, name, &target)) return WEIR_FAILED;
  if (name.at[name.count] &&
      !weir_read_count(weir_str(name.at + name.count + 1), target.memory->size, &offset))
    return weir_tool_error(&inputs->tool, "the offset in '@%s' is not a number of bytes within it",
                           request.target);
  uint64_t address = (uintptr_t)target.memory->data + offset;
  memcpy(request.holder->data + request.offset, &address, sizeof address);
  return WEIR_OK;
}

weir_status weir_load_inputs(weir_buffers *inputs, weir_setting_vector buffers,
                             weir_setting_vector push) {
  // Push constants come first, so that they share no memory with a buffer from the same file.
  if (load_push_constants(inputs, push)) return WEIR_FAILED;
  for (size_t i = 0; i < buffers.count; i++)
    if (add_buffer(inputs, buffers.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < inputs->addresses.count; i++)
    if (write_address(inputs, inputs->addresses.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}

weir_launch weir_make_launch(const weir_buffers *inputs, const uint32_t groups[3],
                             weir_simt_report *report) {
  WEIR_VECTOR(weir_binding) bindings = {0};
  for (size_t i = 0; i < inputs->buffers.count; i++) {
    weir_buffer each = inputs->buffers.at[i];
    if (each.place.memory) continue;
    weir_memory bound = {each.memory->data, each.memory->size};
    if (each.image) bound = (weir_memory){each.image, sizeof *each.image};
    weir_push(inputs->tool.arena, &bindings,
              (weir_binding){each.place.set, each.place.binding, each.place.index, bound.data,
                             .size = bound.size});
  }
  weir_push(inputs->tool.arena, &bindings,
            (weir_binding){WEIR_REPORT_BINDING, WEIR_REPORT_BINDING, .data = report,
                           .size = sizeof *report});
  return (weir_launch){.groups = {groups[0], groups[1], groups[2]},
                       .bindings = bindings.at,
                       .binding_count = bindings.count,
                       .push_constants = inputs->push ? inputs->push->data : NULL,
                       .push_constants_size = inputs->push ? inputs->push->size : 0};
}
