// Plugins: shared objects that add passes, dialects and extensions to Weir's tools, to any tool
// made with weir_opt_main(), and to the JIT. One source file of the plugin says what it offers:
//
//   WEIR_PLUGIN(.passes = WEIR_PASSES(&my_pass), .dialects = WEIR_DIALECTS(&my_dialect));
#ifndef WEIR_PLUGIN_H
#define WEIR_PLUGIN_H

#include <weir/pass.h>
#include <weir/version.h>

WEIR_BEGIN_DECLS

typedef struct weir_plugin {
  uint32_t abi_version;            ///< First in every version.
  const weir_dialect_def *builtin; ///< Shows whether the plugin and the tool share one Weir.
  weir_dialect_defs dialects;
  weir_pass_defs passes;
  weir_extensions extensions;
  WEIR_RESERVED(2);
} weir_plugin;

/// What the tool looks for. WEIR_PLUGIN() defines it.
WEIR_API const weir_plugin weir_plugin_entry;

#define WEIR_PLUGIN(...)                                                                           \
  const weir_plugin weir_plugin_entry = {                                                          \
      .abi_version = WEIR_ABI_VERSION, .builtin = &weir_builtin_dialect, __VA_ARGS__}

/// Runs the code of the shared object at `path`, which stays loaded for good. NULL after an error,
/// which goes to `ctx`. The result serves any context.
WEIR_API const weir_plugin *weir_plugin_load(weir_context *ctx, const char *path);
/// Adds the plugin's dialects and extensions. Adding it again does nothing.
WEIR_API WEIR_MUST_USE weir_status weir_context_add_plugin(weir_context *ctx,
                                                           const weir_plugin *plugin);

WEIR_END_DECLS
#endif
