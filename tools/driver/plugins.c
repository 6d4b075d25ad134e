// Loads plugins. That comes ahead of reading the flags, since each of their passes is one.
#include "session.h"

#include <dlfcn.h>
#include <weir/plugin.h>

typedef struct loader {
  const weir_tool *tool;
  const char *path;
  WEIR_VECTOR(const weir_pass_def *) passes;
  WEIR_VECTOR(const weir_dialect_def *) dialects;
} loader;

static bool is_plugin_flag(weir_string flag) {
  if (flag.at[0] != '-') return false;
  size_t dashes = flag.at[1] == '-' ? 2 : 1;
  weir_string name = {flag.at + dashes, flag.count - dashes};
  return weir_string_equal(name, weir_str("load-pass-plugin")) ||
         weir_string_equal(name, weir_str("load-dialect-plugin"));
}

static weir_status refuse(const loader *load, const char *reason) {
  return weir_tool_error(load->tool, "cannot load the plugin '%s': %s", load->path, reason);
}

static weir_status refuse_name(const loader *load, const char *kind, const char *name) {
  return refuse(
      load, weir_arena_format(load->tool->arena, "there is already a %s called '%s'", kind, name));
}

static weir_status add_pass(loader *load, const weir_pass_def *pass) {
  if (!pass || !pass->name) return refuse(load, "one of its passes has no name");
  const weir_pass_def *known =
      weir_find_pass(WEIR_AS(weir_pass_defs, load->passes), weir_str(pass->name));
  if (known) return known == pass ? WEIR_OK : refuse_name(load, "pass", pass->name);
  if (weir_opt_is_flag(pass->name)) return refuse_name(load, "flag", pass->name);
  weir_push(load->tool->arena, &load->passes, pass);
  return WEIR_OK;
}

static weir_status add_dialect(loader *load, const weir_dialect_def *dialect) {
  if (!dialect || !dialect->name) return refuse(load, "one of its dialects has no name");
  for (size_t i = 0; i < load->dialects.count; i++)
    if (strcmp(load->dialects.at[i]->name, dialect->name) == 0)
      return load->dialects.at[i] == dialect ? WEIR_OK
                                             : refuse_name(load, "dialect", dialect->name);
  weir_push(load->tool->arena, &load->dialects, dialect);
  return WEIR_OK;
}

static weir_status add_definitions(loader *load, weir_pass_defs passes,
                                   weir_dialect_defs dialects) {
  for (size_t i = 0; i < passes.count; i++)
    if (add_pass(load, passes.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < dialects.count; i++)
    if (add_dialect(load, dialects.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}

static weir_status check_plugin(const loader *load, const weir_plugin *plugin) {
  if (!plugin) return refuse(load, "it has no WEIR_PLUGIN(...), from <weir/plugin.h>");
  if (plugin->abi_version != WEIR_ABI_VERSION)
    return refuse(load, weir_arena_format(load->tool->arena,
                                          "it was built for version %u of Weir's ABI, and this "
                                          "tool has version %d; build it again",
                                          (unsigned)plugin->abi_version, WEIR_ABI_VERSION));
  if (plugin->builtin != &weir_builtin_dialect)
    return refuse(load, "it has its own copy of Weir; link the plugin without Weir's static "
                        "libraries, and the tool with -rdynamic");
  return WEIR_OK;
}

/// The library stays open for good, since contexts point into it.
static weir_status load_plugin(loader *load, const char *path) {
  load->path = path;
  // Without a slash, dlopen() would search the system's folders instead of this one.
  const char *file = strchr(path, '/') ? path : weir_arena_format(load->tool->arena, "./%s", path);
  void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  if (!library) return refuse(load, dlerror());
  const weir_plugin *plugin = dlsym(library, "weir_plugin_entry");
  if (check_plugin(load, plugin)) return WEIR_FAILED;
  return add_definitions(load, plugin->passes, plugin->dialects);
}

weir_status weir_opt_load_plugins(weir_opt_session *session, int argc, char **argv) {
  loader load = {.tool = &session->tool};
  for (size_t i = 0; i < session->passes.count; i++)
    weir_push(load.tool->arena, &load.passes, session->passes.at[i]);
  for (size_t i = 0; i < session->dialects.count; i++)
    weir_push(load.tool->arena, &load.dialects, session->dialects.at[i]);

  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
    weir_string flag = {argv[i], strcspn(argv[i], "=")};
    if (!is_plugin_flag(flag)) continue;
    bool has_value = flag.at[flag.count] == '=';
    if (!has_value && ++i == argc) break; // Reported when the flags are read.
    if (load_plugin(&load, has_value ? flag.at + flag.count + 1 : argv[i])) return WEIR_FAILED;
  }
  session->passes = WEIR_AS(weir_pass_defs, load.passes);
  session->dialects = WEIR_AS(weir_dialect_defs, load.dialects);
  return WEIR_OK;
}
