// The shape of each op's results across the lanes of a gang. For the ops that keep an integer
// linear it also says how bases and guards follow from the operands', so that the analysis and the
// code that it leads to come from one table.
#ifndef WEIR_SIMT_LANES_H
#define WEIR_SIMT_LANES_H

#include "analysis/shapes.h"

/// What a guard tests, in each row, about the subject: the operand that has the steps.
typedef enum weir_linear_test {
  WEIR_NO_TEST,
  WEIR_NO_SIGNED_WRAP,
  WEIR_NO_UNSIGNED_WRAP,
  WEIR_NOT_NEGATIVE,        ///< And no signed wrap.
  WEIR_SUBJECT_IS_CHOSEN,   ///< By a minimum or maximum, in every lane.
  WEIR_SUBJECT_IS_SELECTED, ///< By a select's condition, in every lane.
  WEIR_SUBJECT_IS_BELOW,    ///< The same, where the condition is that it is below `limit`.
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
  const weir_value *limit; ///< One for each row.
} weir_linear_plan;

/// For an elementwise op. If the shape is varying, the rest means nothing.
weir_linear_plan weir_plan_linear(const weir_shapes *shapes, const weir_op *op);

weir_shape_rule weir_shape_across_lanes;
/// As it would be if a gang of one row went along x, from each workgroup on into the next.
weir_shape_rule weir_shape_across_groups;

static inline bool weir_is_group_x(const weir_op *op) {
  return weir_op_is(op, &weir_simt_group_id_op) && weir_simt_group_id_dimension(op) == 0;
}

#endif
