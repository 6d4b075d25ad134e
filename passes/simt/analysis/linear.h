// The ops that keep an integer linear across lanes, and how their bases and run-time tests follow
// from their operands'. The analysis and the code that it leads to both come from this one table.
#ifndef WEIR_SIMT_LINEAR_H
#define WEIR_SIMT_LINEAR_H

#include "analysis/shapes.h"

/// What to test, in each row, about the subject: the operand that has the steps.
typedef enum weir_linear_test {
  WEIR_NO_TEST,
  WEIR_NO_SIGNED_WRAP,
  WEIR_NO_UNSIGNED_WRAP,
  WEIR_NOT_NEGATIVE,        ///< And no signed wrap.
  WEIR_SUBJECT_IS_CHOSEN,   ///< By a minimum or maximum, in every lane.
  WEIR_SUBJECT_IS_SELECTED, ///< By a select's condition, in every lane.
  WEIR_BELOW_MODULUS,       ///< The new base plus any step is less than `modulus`.
  WEIR_ONE_QUOTIENT,        ///< Nothing is negative, and every lane has the base's quotient.
} weir_linear_test;

typedef enum weir_base_rule {
  WEIR_OP_ON_BASES,
  WEIR_OP_WITH_CONSTANT, ///< The op on the subject's base and `constant`.
  WEIR_SUBJECT_BASE,
  WEIR_ZERO_BASE,
} weir_base_rule;

typedef struct weir_linear_plan {
  weir_shape shape;
  weir_base_rule base;
  weir_linear_test test;
  size_t subject;
  int64_t constant;
  uint64_t modulus;
} weir_linear_plan;

/// For an elementwise op. If the shape is varying, the rest means nothing.
weir_linear_plan weir_plan_linear(const weir_shapes *shapes, const weir_op *op);

/// Steps as a shape keeps them. One without any is uniform if the gang is a single row.
weir_shape weir_linear_shape(weir_gang gang, const weir_type *type, const int64_t *steps,
                             unsigned alignment, bool is_guess);

static inline bool weir_may_be_linear(const weir_type *type) {
  return weir_is_integer(type) && !weir_is_bool(type) && weir_bit_width(type) <= 64;
}

static inline unsigned weir_low_zero_bits(int64_t value) {
  return value ? (unsigned)__builtin_ctzll((uint64_t)value) : 64;
}

#endif
