// What fits a module to running as a kernel, and the parts of that which a conversion repeats.
#ifndef WEIR_INTERNAL_SPECIALIZE_H
#define WEIR_INTERNAL_SPECIALIZE_H

#include <weir/dialect/spirv.h>
#include <weir/specialize.h>

#define WEIR_PRINTF_OPTION(by_default)                                                             \
  {.name = "printf",                                                                               \
   .kind = WEIR_OPTION_BOOL,                                                                       \
   .summary = "Keeps NonSemantic.DebugPrintf.",                                                    \
   .default_value = (by_default)}

/// Goes ahead of sroa and mem2reg, so that debug information costs no speed.
WEIR_API const weir_pass_def weir_spirv_drop_non_semantic_pass;
WEIR_API weir_status weir_drop_non_semantic(weir_arena *arena, weir_op *root, bool keeps_printf);
WEIR_API bool weir_is_debug_printf(const weir_op *op);

/// Gives `function` a spirv.Variable for each Private variable of `module` whose address it takes
/// as a pointer into `storage`. Only Function storage verifies.
WEIR_API weir_status weir_localize_private(weir_arena *arena, weir_op *function,
                                           const weir_op *module, weir_spirv_storage_class storage);

WEIR_API const weir_pass_def weir_spirv_set_spec_defaults_pass, weir_spirv_strip_debug_pass,
    weir_spirv_strip_non_semantic_pass;

#endif
