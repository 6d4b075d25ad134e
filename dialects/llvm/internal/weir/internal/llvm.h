// What Weir's own modules know about the llvm dialect.
#ifndef WEIR_INTERNAL_LLVM_H
#define WEIR_INTERNAL_LLVM_H

#include <weir/dialect/llvm_types.h>
#include <weir/internal/containers.h>
#include <weir/internal/ssa.h>

/// An op with this extra attribute, and without the afn flag, keeps OpenCL's precision.
#define WEIR_PRECISE_ATTR "llvm.precise"

/// The `data` of each llvm.intr op, which is all that a call of the intrinsic needs. Its arguments
/// are the op's operands, then `flag` if that is set. Other ops have no `data`.
typedef struct weir_llvm_intrinsic {
  const char *name; ///< LLVM's, without type suffixes.
  /// The types that select the overload: the result's, then those of the operands whose bits are
  /// set.
  bool overloads_result;
  uint8_t overloaded_operands;
  /// The bool attribute that is the last argument, an i1 constant; or NULL.
  const char *flag;
  /// The attribute "alignment" describes operand number `pointer_operand`. It is that argument's
  /// `align` attribute since LLVM 22, and before that an i32 argument right after it.
  bool has_alignment;
  uint8_t pointer_operand;
} weir_llvm_intrinsic;

/// On an llvm.func that is compiled for a debugger: an array of weir_debug_entry.
#define WEIR_DEBUG_VARIABLES_ATTR "llvm.debug_variables"

/// NULL unless `op` is an llvm.intr op.
WEIR_API const weir_llvm_intrinsic *weir_llvm_intrinsic_of(const weir_op *op);

/// The numbers and pointers in a value of `type`, but no more than UINT32_MAX. `known` starts
/// empty, and keeps what has been counted.
WEIR_API uint64_t weir_llvm_scalar_count(weir_arena *arena, weir_map *known, const weir_type *type);

/// All zero bits, for a number, a pointer or a vector of either. Numbers are constants that fold.
WEIR_API weir_value *weir_llvm_zero_bits(weir_builder *b, const weir_type *type);
/// For variables of those types, which start as zero.
WEIR_API weir_ssa *weir_llvm_ssa_create(weir_arena *arena, weir_region *region);

#endif
