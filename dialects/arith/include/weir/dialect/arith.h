// MLIR's arith dialect, and what the other kernel dialects share with it. Its ops, with their
// builders and accessors, are in <weir/dialect/arith_ops.h>.
#ifndef WEIR_DIALECT_ARITH_H
#define WEIR_DIALECT_ARITH_H

#include <weir/dataflow.h>
#include <weir/value_rules.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_arith_dialect;

// clang-format off
typedef enum weir_arith_predicate {
  WEIR_ARITH_EQ, WEIR_ARITH_NE,
  WEIR_ARITH_SLT, WEIR_ARITH_SLE, WEIR_ARITH_SGT, WEIR_ARITH_SGE,
  WEIR_ARITH_ULT, WEIR_ARITH_ULE, WEIR_ARITH_UGT, WEIR_ARITH_UGE,
} weir_arith_predicate;

/// Ordered ones are false if an operand is NaN, and unordered ones true.
typedef enum weir_arith_float_predicate {
  WEIR_ARITH_NEVER,
  WEIR_ARITH_OEQ, WEIR_ARITH_OGT, WEIR_ARITH_OGE, WEIR_ARITH_OLT, WEIR_ARITH_OLE, WEIR_ARITH_ONE,
  WEIR_ARITH_ORDERED,
  WEIR_ARITH_FUEQ, WEIR_ARITH_FUGT, WEIR_ARITH_FUGE, WEIR_ARITH_FULT, WEIR_ARITH_FULE, WEIR_ARITH_FUNE,
  WEIR_ARITH_UNORDERED,
  WEIR_ARITH_ALWAYS,
} weir_arith_float_predicate;

/// The bits of `fastmath`.
enum {
  WEIR_ARITH_REASSOC = 1, WEIR_ARITH_NNAN = 2, WEIR_ARITH_NINF = 4, WEIR_ARITH_NSZ = 8,
  WEIR_ARITH_ARCP = 16, WEIR_ARITH_CONTRACT = 32, WEIR_ARITH_AFN = 64, WEIR_ARITH_FAST = 127,
};
// clang-format on

WEIR_API const weir_attr_def weir_arith_predicate_attr_def, weir_arith_fastmath_attr_def;

/// Scalars, or vectors of them. Integers are signless, and index is one.
WEIR_API const weir_constraint weir_arith_integers, weir_arith_floats, weir_arith_fastmath;
WEIR_API bool weir_arith_is_integer(const weir_type *scalar);
/// Whether both are scalars, or vectors of one shape.
WEIR_API bool weir_arith_same_shape(const weir_type *a, const weir_type *b);

/// An arith.constant. A vector type repeats the value.
WEIR_API weir_value *weir_arith_int(weir_builder *b, const weir_type *type, int64_t value);
WEIR_API weir_value *weir_arith_float(weir_builder *b, const weir_type *type, double value);
WEIR_API weir_value *weir_arith_index(weir_builder *b, int64_t value);
/// For a dialect's `materialize_constant`.
WEIR_API weir_value *weir_arith_materialize(weir_builder *b, const weir_attr *value,
                                            const weir_type *type);

/// The `data` of each integer op of arith and index. A comparison has WEIR_INT_EQ, and its
/// predicate as its first attribute.
typedef struct weir_arith_meaning {
  weir_int_operator op;
  int rounding; ///< Of a division: 1 is up, -1 is down, and 0 is towards zero.
} weir_arith_meaning;

/// These three go by that meaning, or by there being none. An op on index is folded only if 32 and
/// 64 bits give the same result.
WEIR_API weir_folded weir_arith_fold_integer(const weir_op *op, weir_attrs constants);
WEIR_API const weir_integer_semantics weir_arith_integer_semantics;
WEIR_API const weir_value_rules weir_arith_value_rules;

/// Applies `function` to each element's operands as doubles, of which there are at most three.
/// Gives nothing unless all are constants.
WEIR_API weir_folded weir_arith_fold_floats(const weir_op *op, weir_attrs constants,
                                            double (*function)(const weir_op *op, const double *x));

WEIR_END_DECLS
#endif
