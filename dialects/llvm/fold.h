// What the folders share.
//
// A folder gives up on whatever LLVM makes poison or undefined, so that a later pass can still
// give the op a meaning.
#ifndef WEIR_LLVM_FOLD_H
#define WEIR_LLVM_FOLD_H

#include "hooks.h"

/// The longest vector that is folded element by element.
enum { MAX_FOLDED_ELEMENTS = 64 };

#define NOT_FOLDED ((weir_folded){0})
#define TO_VALUE(existing) ((weir_folded){.value = (existing)})
#define TO_CONSTANT(attr) ((weir_folded){.constant = (attr)})

/// One element of each operand of an op.
typedef struct weir_llvm_lane {
  const weir_op *op;
  const void *rule;           ///< The folder's own.
  const weir_type *from, *to; ///< The element types of the first operand and of the result.
  unsigned width;             ///< Of `from`.
  uint64_t bits[3];           ///< Zero-extended.
  int64_t ints[3];            ///< Sign-extended.
  double floats[3];
} weir_llvm_lane;

/// Gives the bits of one element of the result, or false to leave the op alone.
typedef bool weir_llvm_lane_folder(const weir_llvm_lane *lane, uint64_t *result);

/// Folds an elementwise op if all its operands are constants.
weir_folded weir_llvm_fold_lanes(const weir_op *op, weir_attrs constants,
                                 weir_llvm_lane_folder *fold, const void *rule);

/// Whether `constant`, which may be NULL, has these bits in each element of `type`.
bool weir_llvm_is_all(const weir_attr *constant, const weir_type *type, uint64_t bits);

static inline uint64_t float_bits(const weir_type *type, double value) {
  return (uint64_t)weir_attr_int(weir_float_attr(type, value));
}

#endif
