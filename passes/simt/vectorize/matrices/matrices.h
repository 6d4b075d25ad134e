// Widening the matrix ops.
//
// The gang of a kernel that has them is one subgroup, and the lanes' elements alternate in private
// memory. So a tile is simply a matrix in row-major order, and each op is a call to a routine that
// is built for its shape and types.
#ifndef WEIR_SIMT_MATRICES_H
#define WEIR_SIMT_MATRICES_H

#include "vectorize/memory.h"
#include <weir/control_flow.h>
#include <weir/internal/simt_matrix.h>

/// The largest number up to `most` that divides `whole`.
static inline int64_t weir_largest_divisor(int64_t whole, int64_t most) {
  while (whole % most) most--;
  return most;
}

/// The largest power of two that divides `whole`, up to `most`, which is one too.
static inline int64_t weir_even_share(int64_t whole, int64_t most) {
  return WEIR_MIN(whole & -whole, most);
}

static inline weir_structure weir_count_to(weir_builder *b, int64_t limit, int64_t step,
                                           weir_values carried) {
  weir_loop_bounds bounds = {.lower = weir_llvm_i64(b, 0)};
  bounds.upper = weir_llvm_i64(b, limit);
  bounds.step = weir_llvm_i64(b, step);
  return weir_for_begin(b, &weir_llvm_dialect, bounds, carried);
}

/// `address` plus `index` times `bytes`.
static inline weir_value *weir_step_by(weir_builder *b, weir_value *address, weir_value *index,
                                       int64_t bytes) {
  return weir_llvm_byte_offset(b, address, weir_llvm_mul_imm(b, index, bytes));
}

static inline weir_value *weir_tile_address(weir_widener *w, weir_tile tile) {
  weir_value *base = weir_first_active(w, tile.base);
  return weir_llvm_byte_offset(w->b, base, weir_first_active(w, tile.offset));
}

#endif
