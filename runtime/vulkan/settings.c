// The WEIR_VK_* environment variables, which docs/vulkan.md lists, and the driver's messages.
#include "driver.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void weir_vk_say(const char *format, ...) {
  char line[2048];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  fprintf(stderr, "weir: %s\n", line);
}

/// An empty variable counts as unset, and so do all in a set-user-id program.
static const char *variable(const char *name) {
  const char *text = secure_getenv(name);
  return text && *text ? text : NULL;
}

static uint32_t number(bool *is_valid, const char *name, uint32_t otherwise, uint32_t most) {
  const char *text = variable(name);
  if (!text) return otherwise;
  char *end;
  unsigned long long value = strtoull(text, &end, 10);
  if (!*end && value <= most) return (uint32_t)value;
  weir_vk_say("%s must be a number from 0 to %u, not '%s'", name, most, text);
  *is_valid = false;
  return otherwise;
}

/// False if the variable is unset, or with a message if the path does not fit.
static bool folder(char *path, size_t room, const char *name, const char *suffix) {
  const char *text = variable(name);
  if (!text) return false;
  if ((size_t)snprintf(path, room, "%s%s", text, suffix) < room) return true;
  weir_vk_say("%s is ignored, since it is longer than %zu bytes", name, room - 1 - strlen(suffix));
  *path = 0;
  return false;
}

static uint32_t checks(bool *is_valid, const char *name) {
  uint32_t chosen = 0;
  for (const char *word = variable(name); word && *word; word += strspn(word, ", ")) {
    size_t length = strcspn(word, ", ");
    if (length == strlen("races") && !strncmp(word, "races", length)) chosen |= WEIR_CHECK_RACES;
    else if (length == strlen("bounds") && !strncmp(word, "bounds", length))
      chosen |= WEIR_CHECK_BOUNDS;
    else if (length) {
      weir_vk_say("%s takes races, bounds or both, not '%.*s'", name, (int)length, word);
      *is_valid = false;
    }
    word += length;
  }
  return chosen;
}

static weir_debug_info debug_info(bool *is_valid, const char *name) {
  const char *text = variable(name);
  if (!text) return WEIR_DEBUG_INFO_NONE;
  if (!strcmp(text, "lines")) return WEIR_DEBUG_INFO_LINES;
  if (!strcmp(text, "full")) return WEIR_DEBUG_INFO_FULL;
  weir_vk_say("%s takes lines or full, not '%s'", name, text);
  *is_valid = false;
  return WEIR_DEBUG_INFO_NONE;
}

bool weir_vk_read_settings(weir_vk_settings *settings) {
  bool is_valid = true;
  uint32_t claim = number(&is_valid, "WEIR_VK_CLAIM_GRAPHICS", 0, 2);
  settings->claims_graphics = claim != 0;
  settings->hides_conformance = claim == 1;
  settings->writes_perf_map = number(&is_valid, "WEIR_VK_PERF_MAP", 0, 1);
  settings->is_verbose = number(&is_valid, "WEIR_VK_VERBOSE", 0, 1);
  settings->prints_times = number(&is_valid, "WEIR_VK_TIMES", 0, 1);
  settings->specializes = number(&is_valid, "WEIR_VK_SPECIALIZE", 1, 1);
  settings->checks = checks(&is_valid, "WEIR_VK_CHECK");
  settings->debug_info = debug_info(&is_valid, "WEIR_VK_DEBUG");
  settings->dump_limit = number(&is_valid, "WEIR_VK_DUMP_LIMIT", 16, UINT32_MAX);
  settings->threads = number(&is_valid, "WEIR_VK_THREADS", 0, WEIR_MAX_THREADS);
  settings->cache_size = (uint64_t)number(&is_valid, "WEIR_VK_CACHE_SIZE", 512, 1 << 20) << 20;
  uint32_t size = settings->subgroup_size = number(&is_valid, "WEIR_VK_SUBGROUP_SIZE", 8, 64);
  if (size < 8 || size & (size - 1)) {
    weir_vk_say("WEIR_VK_SUBGROUP_SIZE must be 8, 16, 32 or 64, not %u", size);
    is_valid = false;
  }
  folder(settings->dump_folder, sizeof settings->dump_folder, "WEIR_VK_DUMP", "");
  if (settings->cache_size &&
      !folder(settings->cache_folder, sizeof settings->cache_folder, "XDG_CACHE_HOME", "/weir"))
    folder(settings->cache_folder, sizeof settings->cache_folder, "HOME", "/.cache/weir");
  return is_valid;
}
