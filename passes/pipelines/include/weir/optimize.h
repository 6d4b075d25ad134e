// The SPIR-V optimiser in one call. For other lists of passes, see <weir/pipelines.h>.
#ifndef WEIR_OPTIMIZE_H
#define WEIR_OPTIMIZE_H

#include <weir/context.h>

WEIR_BEGIN_DECLS

/// All zero is -O.
typedef struct weir_optimize_options {
  bool for_size;      ///< -Os instead.
  bool legalize_hlsl; ///< Runs first.
  /// These keep what is unused: resources, the variables that entry points list, and specialization
  /// constants.
  bool preserve_bindings, preserve_interface, preserve_spec_constants;
  WEIR_RESERVED(4);
} weir_optimize_options;

/// Reads `count` words and gives `sink` the optimised binary. `options` may be NULL. On an error,
/// which goes to the context's handler, `sink` has had nothing. Types and constants stay in `ctx`,
/// so give each large batch of modules, and each thread, its own.
WEIR_API WEIR_MUST_USE weir_status weir_spirv_optimize(weir_context *ctx, const uint32_t *words,
                                                       size_t count,
                                                       const weir_optimize_options *options,
                                                       weir_sink sink);

WEIR_END_DECLS
#endif
