// Points InterpolateAt instructions at inputs. docs/spirv-transforms.md has the rules.
#ifndef WEIR_RESOLVE_INPUT_REFS_H
#define WEIR_RESOLVE_INPUT_REFS_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// Run it after inlining, and before mem2reg.
WEIR_API const weir_pass_def weir_spirv_resolve_input_refs_pass;

WEIR_END_DECLS
#endif
