// Deduces a module's version, capabilities and extensions. See docs/spirv-transforms.md.
#ifndef WEIR_UPDATE_VCE_H
#define WEIR_UPDATE_VCE_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// Chooses within the nearest spirv.target_env, and otherwise adds to what the module declares.
WEIR_API const weir_pass_def weir_spirv_update_vce_pass;
WEIR_API const weir_pass_def weir_spirv_trim_capabilities_pass;

WEIR_END_DECLS
#endif
