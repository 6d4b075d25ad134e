// Turns --buffer, --memory and --push into memory.
#include "run.h"

#include <sys/stat.h>

weir_status split_assignment(const session *run, weir_setting flag, weir_string *left,
                             const char **right) {
  *left = (weir_string){flag.value, strcspn(flag.value, "=")};
  *right = flag.value + left->count + 1;
  if (left->count && flag.value[left->count] && **right) return WEIR_OK;
  return weir_tool_error(&run->tool, "--%s takes something like 0:1=data.bin, not '%s'", flag.name,
                         flag.value);
}

static memory *read_file_with(session *run, const weir_tool *reader, const char *path) {
  weir_string bytes, header = {0};
  const weir_type *element = NULL;
  if (weir_read_file(reader, path, &bytes)) return NULL;
  if (weir_ends_with(path, ".npy") && read_npy_header(run, path, &bytes, &header, &element))
    return NULL;
  memory *created = create_memory(run, bytes.count);
  if (!created) return NULL;
  memcpy(created->data, bytes.at, bytes.count);
  created->npy_header = header;
  created->element = element;
  return created;
}

static memory *read_file(session *run, const char *path) {
  weir_tool reader = run->tool;
  reader.arena = weir_arena_create(reader.context);
  memory *created = read_file_with(run, &reader, path);
  weir_arena_destroy(reader.arena);
  return created;
}

/// A file goes before values of the same spelling. One file is one memory, whatever its path.
static memory *load_source(session *run, const char *source, const weir_type *declared) {
  struct stat file;
  if (stat(source, &file) != 0)
    return looks_like_values(run, source) ? read_values(run, source, declared)
                                          : read_file(run, source);
  if (!S_ISREG(file.st_mode)) return read_file(run, source);
  for (size_t i = 0; i < run->buffers.count; i++) {
    memory *earlier = run->buffers.at[i].memory;
    if (earlier->device == file.st_dev && earlier->inode == file.st_ino && file.st_ino)
      return earlier;
  }
  memory *created = read_file(run, source);
  if (!created) return NULL;
  created->device = file.st_dev;
  created->inode = file.st_ino;
  return created;
}

/// NumPy's default dtypes are 64 bits wide, which is seldom what a kernel reads.
static void warn_of_other_dtype(const session *run, const char *path, buffer added) {
  const weir_type *given = added.memory->element, *declared = only_scalar(added.place.type);
  if (!added.memory->npy_header.count || !given || !declared) return;
  if (added.place.slot->view_count > 1) return;
  if (weir_is_float(given) == weir_is_float(declared) &&
      scalar_size(given) == scalar_size(declared))
    return;
  weir_report(run->tool.context, WEIR_WARNING, (weir_location){0},
              "'%s' holds %c%u, but the kernel reads its bytes as %c%u", path, scalar_letter(given),
              scalar_size(given) * 8, scalar_letter(declared), scalar_size(declared) * 8);
}

static weir_status add_buffer(session *run, weir_setting flag) {
  weir_string name;
  const char *source;
  buffer added = {0};
  if (split_assignment(run, flag, &name, &source)) return WEIR_FAILED;
  if (strcmp(flag.name, "memory") == 0)
    added.place.memory = weir_arena_format(run->tool.arena, "%.*s", (int)name.count, name.at);
  else if (read_place(run, name, &added.place)) return WEIR_FAILED;
  if (supplied_at(run, added.place))
    return weir_tool_error(&run->tool, "%.*s is supplied twice", (int)name.count, name.at);
  added.memory = load_source(run, source, added.place.type);
  if (!added.memory) return WEIR_FAILED;
  warn_of_other_dtype(run, source, added);
  weir_push(run->tool.arena, &run->buffers, added);
  return WEIR_OK;
}

/// Several --push flags are one list of values.
static weir_status load_push_constants(session *run) {
  weir_text_buffer source = {.arena = run->tool.arena};
  for (size_t i = 0; i < run->flags.push.count; i++)
    weir_append_format(&source, "%s%s", i ? "," : "", run->flags.push.at[i].value);
  if (!run->flags.push.count) return WEIR_OK;
  const weir_type *declared = NULL;
  const weir_simt_interface *interface = &run->kernel->interface;
  for (size_t i = 0; i < interface->slot_count; i++)
    if (interface->slots[i].kind == WEIR_SLOT_PUSH) declared = buffer_type(&interface->slots[i], 0);
  run->push = load_source(run, source.at ? source.at : "", declared);
  return run->push ? WEIR_OK : WEIR_FAILED;
}

static weir_status write_address(const session *run, address_request request) {
  weir_string name = {request.target, strcspn(request.target, "+")};
  uint64_t offset = 0;
  buffer target;
  if (find_buffer(run, name, &target)) return WEIR_FAILED;
  if (name.at[name.count] &&
      !read_count(weir_str(name.at + name.count + 1), target.memory->size, &offset))
    return weir_tool_error(&run->tool, "the offset in '@%s' is not a number of bytes within it",
                           request.target);
  uint64_t address = (uintptr_t)target.memory->data + offset;
  memcpy(request.holder->data + request.offset, &address, sizeof address);
  return WEIR_OK;
}

weir_status load_inputs(session *run) {
  // Push constants come first, so that they share no memory with a buffer from the same file.
  if (load_push_constants(run)) return WEIR_FAILED;
  for (size_t i = 0; i < run->flags.buffers.count; i++)
    if (add_buffer(run, run->flags.buffers.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < run->addresses.count; i++)
    if (write_address(run, run->addresses.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}
