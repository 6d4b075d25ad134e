// The patterns of scalarize. They expect each composite type to convert to its scalars, in order.
#ifndef WEIR_SCALARIZE_PATTERNS_H
#define WEIR_SCALARIZE_PATTERNS_H

#include <weir/conversion.h>

extern const weir_patterns weir_scalarize_patterns;

#endif
