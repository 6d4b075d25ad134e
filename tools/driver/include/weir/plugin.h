// Plugins: shared objects that add passes and dialects to spv-opt, or to any tool made with
// weir_opt_main(). One source file of the plugin says what it offers:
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
  WEIR_RESERVED(4);
} weir_plugin;

/// What the tool looks for. WEIR_PLUGIN() defines it.
WEIR_API const weir_plugin weir_plugin_entry;

#define WEIR_PLUGIN(...)                                                                           \
  const weir_plugin weir_plugin_entry = {                                                          \
      .abi_version = WEIR_ABI_VERSION, .builtin = &weir_builtin_dialect, __VA_ARGS__}

WEIR_END_DECLS
#endif
