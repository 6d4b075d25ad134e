// Splits the vectors, arrays and structs in kernels into scalars.
#ifndef WEIR_INTERNAL_SCALARIZE_H
#define WEIR_INTERNAL_SCALARIZE_H

#include <weir/pass.h>

WEIR_API const weir_pass_def weir_scalarize_pass;

#endif
