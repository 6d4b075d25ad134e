// Cooperative matrices, ahead of the conversion of a kernel.
//
// To one invocation a matrix is its fragment: a vector, on which element-wise ops and element
// access need nothing special. Loads, stores and products are the subgroup's work, and need the
// whole matrix in memory. They become tile ops, whose operands point to Function variables.
#ifndef WEIR_SPIRV_TO_SIMT_MATRICES_H
#define WEIR_SPIRV_TO_SIMT_MATRICES_H

#include "pointer.h"
#include <weir/internal/simt_matrix.h>

static inline bool weir_is_cooperative(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_cooperative_matrix_type_def);
}

typedef struct weir_matrix_shape {
  int64_t scope, rows, columns;
} weir_matrix_shape;

weir_matrix_shape weir_shape_of_matrix(const weir_type *type);

/// A load, a store or a product.
bool weir_needs_tiles(const weir_op *op);
/// Puts one ahead of `op`. `tiles` point to its result, if any, and then to its matrix operands.
weir_status weir_create_tile_op(weir_op *op, weir_values tiles);
/// Replaces each op that needs tiles.
weir_status weir_move_matrices_to_tiles(weir_lowering *lowering);

#endif
