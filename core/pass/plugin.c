// Loads plugins, and adds what they offer to a context.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <weir/internal/ir.h>
#include <weir/plugin.h>

#define REFUSAL "cannot load the plugin '%s': "
static const weir_location nowhere;

static weir_status check_plugin(weir_context *ctx, const char *path, const weir_plugin *plugin) {
  if (!plugin)
    return weir_error(ctx, nowhere, REFUSAL "it has no WEIR_PLUGIN(...), from <weir/plugin.h>",
                      path);
  if (plugin->abi_version != WEIR_ABI_VERSION)
    return weir_error(ctx, nowhere,
                      REFUSAL "it was built for version %u of Weir's ABI, and this "
                              "program has version %d; build it again",
                      path, (unsigned)plugin->abi_version, WEIR_ABI_VERSION);
  if (plugin->builtin != &weir_builtin_dialect)
    return weir_error(ctx, nowhere,
                      REFUSAL "it has its own copy of Weir; link the plugin without Weir's static "
                              "libraries, and the program with -rdynamic",
                      path);
  return WEIR_OK;
}

const weir_plugin *weir_plugin_load(weir_context *ctx, const char *path) {
  // Without a slash, dlopen() would search the system's folders instead of this one.
  char here[PATH_MAX];
  snprintf(here, sizeof here, "./%s", path);
  void *library = dlopen(strchr(path, '/') ? path : here, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    weir_error(ctx, nowhere, REFUSAL "%s", path, dlerror());
    return NULL;
  }
  const weir_plugin *plugin = dlsym(library, "weir_plugin_entry");
  return check_plugin(ctx, path, plugin) ? NULL : plugin;
}

typedef struct addition {
  weir_context *context;
  const weir_plugin *plugin;
} addition;

static weir_status add(void *data) {
  const addition *added = data;
  const weir_plugin *plugin = added->plugin;
  void **is_added = weir_context_slot(added->context, plugin);
  if (*is_added) return WEIR_OK;
  *is_added = is_added;
  for (size_t i = 0; i < plugin->dialects.count; i++)
    if (weir_context_add_dialect(added->context, plugin->dialects.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < plugin->extensions.count; i++)
    if (weir_context_extend(added->context, plugin->extensions.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}

weir_status weir_context_add_plugin(weir_context *ctx, const weir_plugin *plugin) {
  return weir_protect(ctx, add, &(addition){ctx, plugin});
}
