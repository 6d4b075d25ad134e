// spirv-simplify: canonicalize, with the patterns that pay only when optimising, or that use the
// freedom which a device has in its results.
#include "simplify.h"
#include <weir/internal/spirv_optimize.h>

static weir_status run(weir_pass *pass) {
  weir_patterns patterns =
      WEIR_PATTERNS({.include = weir_spirv_dialect.canonical_patterns},
                    {.include = &weir_spirv_algebra}, {.include = &weir_spirv_sign_patterns});
  return weir_apply_patterns(pass->root, &patterns,
                             &(weir_greedy_options){.simplify_regions = true});
}

const weir_pass_def weir_spirv_simplify_pass = {
    .name = "spirv-simplify",
    .summary = "Canonicalizes, and applies the algebra that the module allows.",
    .anchor = &weir_spirv_module_op,
    .run = run,
    .patterns = &weir_spirv_algebra,
};
