// Passes that fit a SPIR-V module to one use.
#ifndef WEIR_SPECIALIZE_H
#define WEIR_SPECIALIZE_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// Options: "spec=ID=VALUE,ID=VALUE", and "freeze=false" to keep the other constants open.
WEIR_API const weir_pass_def weir_spirv_specialize_pass;
/// Turns Private variables that only entry points use into their Function variables.
WEIR_API const weir_pass_def weir_spirv_localize_private_pass;

WEIR_END_DECLS
#endif
