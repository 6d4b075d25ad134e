// MLIR's cf dialect. Its ops are in <weir/dialect/cf_ops.h>.
#ifndef WEIR_DIALECT_CF_H
#define WEIR_DIALECT_CF_H

#include <weir/control_flow.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_cf_dialect;

/// A cf.switch that goes to `targets[i]` for `values[i]`.
WEIR_API weir_op *weir_cf_switch_on(weir_builder *b, weir_value *flag, weir_successor otherwise,
                                    weir_ints values, weir_successors targets);

WEIR_END_DECLS
#endif
