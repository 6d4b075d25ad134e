// The func dialect: functions of any types, which MLIR's tests put around other dialects' ops.
#ifndef WEIR_DIALECT_FUNC_H
#define WEIR_DIALECT_FUNC_H

#include <weir/dialect.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_func_dialect;
WEIR_API const weir_op_def weir_func_func_op, weir_func_call_op, weir_func_return_op;

WEIR_END_DECLS
#endif
