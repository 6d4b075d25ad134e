// The results that Weir gives where SPIR-V and LLVM define none. docs/simt.md lists them.
//
// Each row is the range of an operand for which an op is defined, and says what stands in for an
// operand outside it. Generated code moves the operand at run time, and specialization moves the
// constant. Folders leave such ops alone.
#ifndef WEIR_INTERNAL_UNDEFINED_RESULTS_H
#define WEIR_INTERNAL_UNDEFINED_RESULTS_H

#include <math.h>
#include <weir/internal/float_format.h>

/// Of an operand that is read as unsigned. Outside it `low` stands in, or with `wraps` the operand
/// modulo `high` + 1.
typedef struct weir_integer_domain {
  uint64_t low, high;
  bool wraps;
} weir_integer_domain;

/// The nearer end stands in, and `low` for a NaN.
typedef struct weir_float_domain {
  double low, high;
} weir_float_domain;

/// The least signed integer over -1 wraps to itself, as its negation does.
static inline weir_integer_domain weir_divisor_domain(void) {
  return (weir_integer_domain){1, UINT64_MAX, false};
}

/// Scalar shifts wrap at no cost.
static inline weir_integer_domain weir_shift_domain(unsigned width) {
  return (weir_integer_domain){0, width - 1, true};
}

/// For reading. A write outside it is dropped.
static inline weir_integer_domain weir_component_domain(size_t count) {
  return (weir_integer_domain){0, count - 1, false};
}

/// The floats of `type` that convert to an integer of `width` bits.
static inline weir_float_domain weir_conversion_domain(const weir_type *type, unsigned width,
                                                       bool is_signed) {
  weir_float_limits limits = weir_float_limits_of(type);
  double end = ldexp(1, (int)width - is_signed);
  return (weir_float_domain){is_signed ? fmax(-end, -limits.largest) : 0,
                             fmin(end * (1 - ldexp(0.5, -limits.fraction_bits)), limits.largest)};
}

// ---- Constant operands

static inline uint64_t weir_move_integer(weir_integer_domain domain, uint64_t operand) {
  if (domain.low <= operand && operand <= domain.high) return operand;
  return domain.wraps ? operand % (domain.high + 1) : domain.low;
}

static inline double weir_move_float(weir_float_domain domain, double operand) {
  return fmin(fmax(operand, domain.low), domain.high);
}

#endif
