// Plugins that must be refused, chosen by a macro.
#include <weir/plugin.h>

#if defined(OTHER_ABI)
const weir_plugin weir_plugin_entry = {.abi_version = 999};
#elif defined(OWN_COPY)
static const weir_dialect_def builtin = {.name = "builtin"};
const weir_plugin weir_plugin_entry = {.abi_version = WEIR_ABI_VERSION, .builtin = &builtin};
#elif defined(NEWER_FUNCTION)
weir_status weir_from_the_future(weir_pass *pass);
static weir_status run(weir_pass *pass) { return weir_from_the_future(pass); }
WEIR_PLUGIN(.passes = WEIR_PASSES(&(const weir_pass_def){.name = "new", .run = run}));
#elif defined(TAKEN_PASS)
WEIR_PLUGIN(.passes = WEIR_PASSES(&(const weir_pass_def){.name = "cse"}));
#elif defined(IDLE_PASS)
WEIR_PLUGIN(.passes = WEIR_PASSES(&(const weir_pass_def){.name = "idle"}));
#elif defined(TAKEN_FLAG)
WEIR_PLUGIN(.passes = WEIR_PASSES(&(const weir_pass_def){.name = "emit"}));
#elif defined(TAKEN_DIALECT)
WEIR_PLUGIN(.dialects = WEIR_DIALECTS(&(const weir_dialect_def){.name = "spirv"}));
#endif
