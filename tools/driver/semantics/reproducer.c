// Writes a folder with the module on both sides of the fault, the inputs, and a script that runs
// both with spv-run.
#include "check.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <weir/internal/image_state.h>

typedef struct reproducer {
  const weir_check *check;
  weir_arena *arena;
  const char *folder;
  weir_text_buffer script;
  weir_status status;
} reproducer;

/// NULL after an error.
static const char *make_folder(const weir_check *check) {
  const char *given = check->options->flags->reproducer, *temporary = getenv("TMPDIR");
  const char *name = given ? given
                           : weir_arena_format(check->tool.arena, "%s/weir-reproducer-XXXXXX",
                                               temporary && *temporary ? temporary : "/tmp");
  char *path = weir_arena_copy(check->tool.arena, name, strlen(name) + 1, 1);
  if (given ? mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno == EEXIST
            : mkdtemp(path) != NULL)
    return path;
  weir_tool_error(&check->tool, "cannot make the folder '%s': %s", name, strerror(errno));
  return NULL;
}

static void write_file(reproducer *r, const char *name, weir_string bytes) {
  const char *path = weir_arena_format(r->arena, "%s/%s", r->folder, name);
  if (r->status == WEIR_OK) r->status = weir_write_file(r->check->tool.arena, path, bytes);
}

static void add_flag(reproducer *r, const char *flag, const char *value) {
  weir_append_format(&r->script, " \\\n    --%s %s", flag, value);
}

/// Memory that is bound twice gets one file, which makes it one memory again.
static void add_input(reproducer *r, weir_map *files, const char *flag, const char *prefix,
                      const weir_host_memory *memory) {
  const char *name = weir_map_get(files, WEIR_KEY(memory));
  if (!name) {
    name = weir_arena_format(r->arena, "input%zu.bin", files->count);
    weir_map_put(r->arena, files, WEIR_KEY(memory), name);
    write_file(r, name, (weir_string){memory->data, memory->size});
  }
  add_flag(r, flag, weir_arena_format(r->arena, "%s\"$here/%s\"", prefix, name));
}

static void add_image(reproducer *r, weir_map *files, const char *place, weir_buffer buffer) {
  weir_slot_kind kind = buffer.place.slot->kind;
  if (kind != WEIR_SLOT_SAMPLER)
    add_input(r, files, "image",
              weir_arena_format(r->arena, "%s=%s:", place, weir_image_text(r->arena, buffer.image)),
              buffer.memory);
  if (kind == WEIR_SLOT_SAMPLER || kind == WEIR_SLOT_COMBINED)
    add_flag(r, "sampler",
             weir_arena_format(r->arena, "%s=%s", place,
                               weir_sampler_text(r->arena, &buffer.image->sampler)));
}

static void repeat_flags(reproducer *r, weir_setting_vector flags) {
  for (size_t i = 0; i < flags.count; i++)
    add_flag(r, flags.at[i].name + strlen("check-"), weir_shell_word(r->arena, flags.at[i].value));
}

/// Files cannot hold addresses, so then the user's own inputs are passed on as they were written.
static void add_inputs(reproducer *r, const weir_buffers *inputs) {
  const weir_check_flags *flags = r->check->options->flags;
  weir_check_flags repeated = inputs->addresses.count ? *flags : (weir_check_flags){0};
  repeat_flags(r, repeated.buffers);
  repeat_flags(r, repeated.push);
  weir_map files = {0};
  for (size_t i = repeated.buffers.count; i < inputs->buffers.count; i++) {
    weir_buffer buffer = inputs->buffers.at[i];
    const char *place = weir_shell_word(r->arena, weir_place_text(r->arena, buffer.place));
    if (buffer.image) add_image(r, &files, place, buffer);
    else
      add_input(r, &files, buffer.place.memory ? "memory" : "buffer",
                weir_arena_format(r->arena, "%s=", place), buffer.memory);
  }
  if (inputs->push && !repeated.push.count) add_input(r, &files, "push", "", inputs->push);
}

static void begin_script(reproducer *r, const weir_trial *trial, weir_difference difference) {
  const uint32_t *groups = trial->groups;
  weir_append_format(&r->script,
                     "#!/bin/sh\n# Runs both modules on the same inputs, and fails if the results "
                     "differ.\nset -e\nhere=$(dirname \"$0\")\nrun() {\n  name=$1\n  shift\n"
                     "  spv-run \"$here/$name.mlir\" \"$@\" --threads 1 --lanes %d "
                     "--groups %" PRIu32 ",%" PRIu32 ",%" PRIu32,
                     WEIR_CHECK_LANES, groups[0], groups[1], groups[2]);
  add_inputs(r, &trial->inputs);
  if (difference.is_race) weir_append(&r->script, weir_str(" --check-races"));
  if (difference.buffer)
    add_flag(r, "output",
             weir_arena_format(
                 r->arena, "%s=\"$here/$name.out\"",
                 weir_shell_word(r->arena, weir_place_text(r->arena, difference.buffer->place))));
  weir_append(&r->script, weir_str("\n}\n"));
}

static void add_module(reproducer *r, const char *name, const weir_module *module) {
  weir_text_buffer text = {.arena = r->arena};
  if (weir_print(weir_module_op(module), weir_buffer_sink(&text), NULL)) r->status = WEIR_FAILED;
  write_file(r, weir_arena_format(r->arena, "%s.mlir", name), WEIR_AS(weir_string, text));
  weir_append_format(&r->script, "run %s", name);
  weir_setting_vector settings = weir_launch_settings(r->check, module);
  for (size_t i = 0; i < settings.count; i++)
    add_flag(r, strcmp(settings.at[i].name, "local-memory") == 0 ? "arg" : settings.at[i].name,
             weir_shell_word(r->arena, settings.at[i].value));
  weir_append(&r->script, weir_str("\n"));
}

void weir_write_reproducer(const weir_check *check, const weir_trial *trial,
                           const weir_module *right, const weir_module *wrong,
                           weir_difference difference) {
  weir_arena *arena = check->tool.arena;
  reproducer r = {check, arena, make_folder(check), {.arena = arena}, WEIR_OK};
  if (!r.folder) return;
  begin_script(&r, trial, difference);
  add_module(&r, "before", right);
  add_module(&r, "after", wrong);
  if (difference.buffer)
    weir_append(&r.script, weir_str("cmp \"$here/before.out\" \"$here/after.out\"\n"));
  write_file(&r, "run.sh", WEIR_AS(weir_string, r.script));
  if (r.status == WEIR_OK)
    weir_report(check->tool.context, WEIR_NOTE, (weir_location){0},
                "to reproduce it, compare before.mlir with after.mlir in %s, or run its run.sh",
                r.folder);
}
