// What the command line decides of an OpenCL kernel before it is compiled: its local size, and the
// sizes of its local memory.
#include "run.h"

#include <inttypes.h>

static size_t count_fields(const char *text) {
  size_t count = text != NULL;
  for (; text && *text; text++) count += *text == ',';
  return count;
}

/// BYTES, local:BYTES, zeros:BYTES or TYPE[COUNT].
static bool read_local_size(const session *run, const char *text, uint64_t *size) {
  weir_string prefix = {text, strcspn(text, ":[")};
  const char *rest = text + prefix.count;
  if (!*rest) return weir_read_count(prefix, UINT64_MAX, size);
  if (*rest == ':')
    return (weir_string_equal(prefix, weir_str("local")) ||
            weir_string_equal(prefix, weir_str("zeros"))) &&
           weir_read_count(weir_str(rest + 1), UINT64_MAX, size);
  const weir_type *type = weir_find_scalar_type(run->tool.context, prefix);
  weir_string digits = {rest + 1, strcspn(rest + 1, "]")};
  if (!type || strcmp(digits.at + digits.count, "]") != 0 ||
      !weir_read_count(digits, UINT32_MAX, size))
    return false;
  *size *= weir_scalar_size(type);
  return true;
}

/// Only the kernel knows which arguments are local memory, so it hears of all that might be.
static void offer_local_memory(const session *run, weir_setting_vector *settings,
                               weir_setting flag) {
  bool is_argument = strcmp(flag.name, "arg") == 0;
  if (!is_argument && strncmp(flag.value, "0:", 2) != 0) return;
  const char *name = is_argument ? flag.value : flag.value + 2;
  size_t length = strcspn(name, "=,");
  uint64_t size;
  if (name[length] != '=' || !read_local_size(run, name + length + 1, &size)) return;
  const char *text = weir_arena_format(run->tool.arena, "%.*s=%" PRIu64, (int)length, name, size);
  weir_push(run->tool.arena, settings, (weir_setting){"local-memory", text});
}

void add_launch_settings(const session *run, weir_setting_vector *settings) {
  const run_flags *flags = &run->flags;
  weir_arena *arena = run->tool.arena;
  size_t dimensions = WEIR_MAX(count_fields(flags->groups), count_fields(flags->local));
  const char *text = weir_arena_format(arena, "%zu", WEIR_MIN(dimensions, 3));
  weir_push(arena, settings, (weir_setting){"dimensions", text});
  if (flags->local) weir_push(arena, settings, (weir_setting){"local", flags->local});
  if (flags->describe) weir_push(arena, settings, (weir_setting){"any-launch", NULL});
  for (size_t i = 0; i < flags->buffers.count; i++)
    offer_local_memory(run, settings, flags->buffers.at[i]);
}
