// MLIR's index dialect. Its ops are in <weir/dialect/index_ops.h>.
#ifndef WEIR_DIALECT_INDEX_H
#define WEIR_DIALECT_INDEX_H

#include <weir/dialect/arith.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_index_dialect;

WEIR_END_DECLS
#endif
