// MLIR's vector dialect. Its ops are in <weir/dialect/vector_ops.h>.
#ifndef WEIR_DIALECT_VECTOR_H
#define WEIR_DIALECT_VECTOR_H

#include <weir/dialect/memref.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_vector_dialect;

/// How a reduction combines elements, here and in the gpu dialect.
// clang-format off
typedef enum weir_vector_kind {
  WEIR_VECTOR_ADD, WEIR_VECTOR_MUL,
  WEIR_VECTOR_MINUI, WEIR_VECTOR_MINSI, WEIR_VECTOR_MINNUMF,
  WEIR_VECTOR_MAXUI, WEIR_VECTOR_MAXSI, WEIR_VECTOR_MAXNUMF,
  WEIR_VECTOR_AND, WEIR_VECTOR_OR, WEIR_VECTOR_XOR,
  WEIR_VECTOR_MINIMUMF, WEIR_VECTOR_MAXIMUMF,
} weir_vector_kind;

#define WEIR_VECTOR_KIND_CASES                                                                     \
  {"add", 0}, {"mul", 1}, {"minui", 2}, {"minsi", 3}, {"minnumf", 4}, {"maxui", 5}, {"maxsi", 6},  \
  {"maxnumf", 7}, {"and", 8}, {"or", 9}, {"xor", 10}, {"minimumf", 11}, {"maximumf", 12}
// clang-format on

/// The arith op that combines two values of `type` in that way, or NULL if none does.
WEIR_API const weir_op_def *weir_vector_combiner(weir_vector_kind kind, const weir_type *type);
/// Element `index` of a vector of one dimension. It builds no vector.extract where that would fold.
WEIR_API weir_value *weir_vector_element(weir_builder *b, weir_value *vector, size_t index);

WEIR_END_DECLS
#endif
