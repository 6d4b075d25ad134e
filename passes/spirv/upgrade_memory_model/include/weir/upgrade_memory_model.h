// From the GLSL450 memory model to Vulkan's. docs/spirv-transforms.md has the rules.
#ifndef WEIR_UPGRADE_MEMORY_MODEL_H
#define WEIR_UPGRADE_MEMORY_MODEL_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// Modules of any other memory model stay as they are.
WEIR_API const weir_pass_def weir_spirv_upgrade_memory_model_pass;

WEIR_END_DECLS
#endif
