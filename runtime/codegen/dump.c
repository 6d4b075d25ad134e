// A file is named by a hash of its content, so a program's weights are written once. The hash
// covers the address too, since spv-run takes a file that is given twice for one memory.
#include "dump.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/internal/containers.h>
#include <weir/internal/image_state.h>
#include <weir/internal/output_file.h>

typedef struct writer {
  weir_arena *arena;
  const weir_dump *dump;
  weir_text_buffer flags;
  WEIR_VECTOR(weir_memory) written, all;
  weir_status status;
} writer;

/// Returns the file as a word of the script.
static const char *add_file(writer *w, const void *address, weir_string bytes,
                            const char *extension) {
  const char *name = weir_arena_format(w->arena, "%016" PRIx64 "%s",
                                       weir_hash_bytes(WEIR_KEY(address), bytes), extension);
  const char *path = weir_arena_format(w->arena, "%s/%s", w->dump->folder, name);
  if (!w->status && access(path, F_OK) != 0) w->status = weir_write_file(w->arena, path, bytes);
  return weir_arena_format(w->arena, "\"$here/%s\"", name);
}

static void add_flag(writer *w, const char *flag, const char *value) {
  weir_append_format(&w->flags, " \\\n  --%s %s", flag, value);
}

static void add_settings(writer *w, weir_settings settings) {
  static const char *const flags[][2] = {
      {"entry", "entry"}, {"spec", "spec"},        {"subgroup-size", "subgroup-size"},
      {"local", "local"}, {"local-memory", "arg"}, {"lanes", "lanes"},
      {"steps", "steps"}};
  for (size_t i = 0; i < settings.count; i++)
    for (size_t j = 0; j < WEIR_COUNT_OF(flags); j++)
      if (strcmp(settings.at[i].name, flags[j][0]) == 0)
        add_flag(w, flags[j][1], weir_shell_word(w->arena, settings.at[i].value));
}

/// A view may lie anywhere in a larger image, and spv-run wants no gaps.
static weir_string pack_texels(weir_arena *arena, const weir_image *view) {
  weir_image packed = *view;
  uint64_t size = weir_image_lay_out(&packed), block = view->format.block_size;
  char *bytes = WEIR_NEW(arena, char, size + 1);
  for (uint32_t level = 0; level < packed.level_count; level++) {
    weir_image_level from = view->levels[level], to = packed.levels[level];
    uint64_t end = level + 1 < packed.level_count ? packed.levels[level + 1].offset : size / block;
    for (uint64_t at = 0; to.offset + at < end; at += to.row_pitch) {
      uint64_t source = from.offset + at / to.slice_pitch * from.slice_pitch +
                        at % to.slice_pitch / to.row_pitch * from.row_pitch;
      memcpy(bytes + (to.offset + at) * block, (const char *)view->data + source * block,
             to.row_pitch * block);
    }
  }
  return (weir_string){bytes, size};
}

static void note_memory(writer *w, const weir_resource *resource, weir_memory memory) {
  weir_push(w->arena, &w->all, memory);
  if (resource->flags & WEIR_RESOURCE_WRITTEN) weir_push(w->arena, &w->written, memory);
}

static void add_descriptor(writer *w, const weir_resource *resource, const char *place,
                           weir_memory memory) {
  weir_arena *arena = w->arena;
  if (resource->kind < WEIR_RESOURCE_SAMPLER) {
    const char *file = add_file(w, memory.data, (weir_string){memory.data, memory.size}, ".bin");
    if (resource->kind == WEIR_RESOURCE_PUSH) add_flag(w, "push", file);
    else add_flag(w, "buffer", weir_arena_format(arena, "%s=%s", place, file));
    note_memory(w, resource, memory);
    return;
  }
  const weir_image *image = memory.data;
  bool is_sampler = resource->kind == WEIR_RESOURCE_SAMPLER;
  if (!memory.size || (!is_sampler && !image->size)) {
    add_flag(w, is_sampler ? "sampler" : "image", weir_arena_format(arena, "%s=null", place));
    return;
  }
  if (resource->kind <= WEIR_RESOURCE_COMBINED_IMAGE_SAMPLER)
    add_flag(w, "sampler",
             weir_arena_format(arena, "%s=%s", place, weir_sampler_text(arena, memory.data)));
  if (is_sampler) return;
  weir_arena *scratch = weir_arena_create(weir_arena_context(arena));
  const char *file = add_file(w, image->data, pack_texels(scratch, image), ".bin");
  weir_arena_destroy(scratch);
  add_flag(w, "image",
           weir_arena_format(arena, "%s=%s:%s", place, weir_image_text(arena, image), file));
}

static void add_resource(writer *w, const weir_resource *resource, weir_memory slot) {
  bool is_own = resource->set >= WEIR_LOG_SET && resource->kind != WEIR_RESOURCE_PUSH;
  if (!(resource->flags & WEIR_RESOURCE_USED) || resource->kind == WEIR_RESOURCE_LOCAL || is_own)
    return;
  const char *place = weir_arena_format(w->arena, "%u:%u", resource->set, resource->binding);
  if (!(resource->flags & WEIR_RESOURCE_ARRAY)) add_descriptor(w, resource, place, slot);
  for (size_t i = 0; resource->flags & WEIR_RESOURCE_ARRAY && i < slot.size / sizeof slot; i++)
    add_descriptor(w, resource, weir_arena_format(w->arena, "%s:%zu", place, i),
                   ((const weir_memory *)slot.data)[i]);
}

static bool has_partial_overlap(const writer *w) {
  for (const weir_memory *a = w->written.at; a < w->written.at + w->written.count; a++)
    for (const weir_memory *b = w->all.at; b < w->all.at + w->all.count; b++) {
      uintptr_t x = (uintptr_t)a->data, y = (uintptr_t)b->data;
      if (x < y + b->size && y < x + a->size && (x != y || a->size != b->size)) return true;
    }
  return false;
}

/// The capabilities of a binary come first.
static bool has_raw_addresses(const weir_dump *dump) {
  enum { HEADER = 5, CAPABILITY = 2 << 16 | 17, PHYSICAL_STORAGE_BUFFER_ADDRESSES = 5347 };
  uint32_t words[2] = {CAPABILITY};
  for (size_t at = HEADER * sizeof *words;
       at + sizeof words <= dump->size && words[0] == CAPABILITY; at += sizeof words) {
    memcpy(words, (const char *)dump->code + at, sizeof words);
    if (words[0] == CAPABILITY && words[1] == PHYSICAL_STORAGE_BUFFER_ADDRESSES) return true;
  }
  return false;
}

static void warn_if(weir_text_buffer *script, bool holds, const char *text) {
  if (holds) weir_append_format(script, "echo 'warning: %s' >&2\n", text);
}

weir_status weir_write_dump(weir_arena *arena, const weir_dump *dump, weir_settings settings) {
  writer w = {arena, dump, .flags.arena = arena};
  const char *code = add_file(&w, NULL, (weir_string){dump->code, dump->size}, ".spv");
  const uint32_t *count = dump->group_count;
  add_flag(&w, "groups", weir_arena_format(arena, "%u,%u,%u", count[0], count[1], count[2]));
  add_settings(&w, settings);
  for (size_t i = 0; i < dump->kernel->resource_count; i++)
    add_resource(&w, &dump->kernel->resources[i], dump->resources[i]);

  weir_text_buffer script = {.arena = arena};
  weir_append(&script, weir_str("#!/bin/sh\n# Repeats one dispatch. Further flags, such as "
                                "--print, go to spv-run.\nhere=$(dirname \"$0\")\n"));
  warn_if(&script, has_raw_addresses(dump),
          "memory that the kernel reaches by raw addresses is not here, so it may crash");
  warn_if(&script, has_partial_overlap(&w), "some buffers overlapped in part, and are apart here");
  warn_if(&script,
          dump->options && dump->options->has_base_groups && (count[3] || count[4] || count[5]),
          "the first workgroup was not 0,0,0, and is here");
  weir_append_format(&script, "exec spv-run %s%s \"$@\"\n", code, w.flags.at);
  const char *path = weir_arena_format(arena, "%s/%s.sh", dump->folder, dump->name);
  if (w.status || weir_write_file(arena, path, WEIR_AS(weir_string, script))) return WEIR_FAILED;
  chmod(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
  return WEIR_OK;
}
