// The simt dialect: what one invocation of a compute kernel does that LLVM has no op for.
#ifndef WEIR_DIALECT_SIMT_H
#define WEIR_DIALECT_SIMT_H

#include <weir/dialect/simt_ops.h>
#include <weir/dialect/simt_types.h>

#endif
