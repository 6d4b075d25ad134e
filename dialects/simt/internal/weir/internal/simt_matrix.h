// What the matrix ops of the simt dialect have in common.
//
// They work on tiles. A tile is a matrix in the private memory of a subgroup: each invocation holds
// a fragment, and element e of lane l is number e * lanes + l of the matrix, counted along its
// rows.
#ifndef WEIR_INTERNAL_SIMT_MATRIX_H
#define WEIR_INTERNAL_SIMT_MATRIX_H

#include <weir/internal/simt_access.h>

enum { WEIR_MAX_MATRIX_SIDE = 256 };

/// The tiles of simt.matrix_multiply: D = A * B + C. A load or a store has only the first.
enum { WEIR_TILE_D, WEIR_TILE_A, WEIR_TILE_B, WEIR_TILE_C, WEIR_MAX_TILES };

typedef struct weir_tile {
  weir_value *base, *offset; ///< Of each invocation's fragment: operands 2 * index and the next.
  int64_t rows, columns;
  const weir_type *element;
} weir_tile;

/// 0 for any other op.
WEIR_API size_t weir_tile_count(const weir_op *op);
WEIR_API weir_tile weir_tile_of(const weir_op *op, size_t index);
WEIR_API bool weir_is_tile_element(const weir_type *type, size_t tile);
weir_status weir_simt_verify_tiles(const weir_op *op);
weir_status weir_simt_verify_fragments(const weir_op *op);

static inline int64_t weir_fragment_length(int64_t rows, int64_t columns, int64_t lanes) {
  return (rows * columns + lanes - 1) / lanes;
}
WEIR_API int64_t weir_fragment_bytes(const weir_op *op, weir_tile tile);

/// Where a load or a store has the matrix: `lines` rows, or columns, that start `stride` bytes
/// apart.
typedef struct weir_matrix_place {
  weir_memory_operands memory;
  weir_value *stride;
  int64_t lines, line_length, element_bytes;
  bool is_column_major, is_store;
} weir_matrix_place;

/// `stride` is NULL for any other op.
WEIR_API weir_matrix_place weir_matrix_place_of(const weir_op *op);
/// The bytes from the first element to the end of the last, or more than any memory has.
WEIR_API weir_value *weir_matrix_span(weir_builder *b, const weir_matrix_place *place);

#endif
