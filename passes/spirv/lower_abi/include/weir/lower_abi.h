// The passes that make a valid shader of SPIR-V that was converted from other dialects.
#ifndef WEIR_LOWER_ABI_H
#define WEIR_LOWER_ABI_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_pass_def weir_spirv_lower_abi_attrs_pass, weir_spirv_structurize_pass;

/// Gives structure to each region within `root` whose SPIR-V branches name no merge blocks.
WEIR_API WEIR_MUST_USE weir_status weir_spirv_structurize(weir_op *root);

WEIR_END_DECLS
#endif
