// Compiles the dialect's definitions.
#include <weir/dialect/spirv_ops.h>

#include "spirv_ops.def"
