// MLIR's scf dialect. Its ops are in <weir/dialect/scf_ops.h>, and are built with empty regions.
#ifndef WEIR_DIALECT_SCF_H
#define WEIR_DIALECT_SCF_H

#include <weir/control_flow.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_scf_dialect;

/// Gives region `index` of `op` a block with arguments of the types of `like`, and returns a
/// builder at its end. If `b` has failed, so has that builder.
WEIR_API weir_builder weir_scf_enter(weir_builder *b, weir_op *op, size_t index, weir_values like);
/// Ends that block with scf.yield, and passes a failure of `inner` on to `b`.
WEIR_API void weir_scf_leave(weir_builder *b, weir_builder *inner, weir_values yielded);

WEIR_END_DECLS
#endif
