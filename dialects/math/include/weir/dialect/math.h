// MLIR's math dialect. Its ops are in <weir/dialect/math_ops.h>.
#ifndef WEIR_DIALECT_MATH_H
#define WEIR_DIALECT_MATH_H

#include <weir/dialect/arith.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_math_dialect;

WEIR_END_DECLS
#endif
