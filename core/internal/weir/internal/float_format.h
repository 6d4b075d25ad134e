// What each floating-point format can hold.
#ifndef WEIR_INTERNAL_FLOAT_FORMAT_H
#define WEIR_INTERNAL_FLOAT_FORMAT_H

#include <weir/builtin.h>

typedef struct weir_float_limits {
  int fraction_bits; ///< One less than the precision.
  int bias;          ///< Of the exponent. The least normal number is 2^(1 - bias).
  double least_normal, largest;
} weir_float_limits;

/// For a float type of at most 64 bits, or a vector of one.
WEIR_API weir_float_limits weir_float_limits_of(const weir_type *type);
unsigned weir_float_format_width(weir_float_format format);

#endif
