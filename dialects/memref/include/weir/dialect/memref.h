// MLIR's memref dialect, and what the vector and gpu dialects share with it. Its ops are in
// <weir/dialect/memref_ops.h>, and its type is in <weir/builtin.h>.
#ifndef WEIR_DIALECT_MEMREF_H
#define WEIR_DIALECT_MEMREF_H

#include <weir/dialect/arith.h>
#include <weir/effects.h>
#include <weir/syntax.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_memref_dialect;

// clang-format off
typedef enum weir_memref_atomic_kind {
  WEIR_MEMREF_ADDF, WEIR_MEMREF_ADDI, WEIR_MEMREF_ANDI, WEIR_MEMREF_ASSIGN,
  WEIR_MEMREF_MAXIMUMF, WEIR_MEMREF_MAXNUMF, WEIR_MEMREF_MAXS, WEIR_MEMREF_MAXU,
  WEIR_MEMREF_MINIMUMF, WEIR_MEMREF_MINNUMF, WEIR_MEMREF_MINS, WEIR_MEMREF_MINU,
  WEIR_MEMREF_MULF, WEIR_MEMREF_MULI, WEIR_MEMREF_ORI, WEIR_MEMREF_XORI,
} weir_memref_atomic_kind;
// clang-format on

/// The arith op by which an atomic combines its operand with memory; NULL for WEIR_MEMREF_ASSIGN.
WEIR_API const weir_op_def *weir_memref_atomic_combiner(weir_memref_atomic_kind kind);

/// A memref with a rank.
WEIR_API const weir_constraint weir_memref_ranked;
/// Ops that read or write through each operand that is a memref.
WEIR_API const weir_memory_effects weir_memref_reads, weir_memref_writes;
/// Checks that the op has one index for each dimension of `memref`.
WEIR_API weir_status weir_memref_check_indices(const weir_op *op, const weir_value *memref,
                                               weir_values indices);

// A mixed list, such as [%i, 2], is an array<i64> with WEIR_DYNAMIC in place of each value, and
// those values as operands.

/// Sets the attribute, and returns the operands for the hook to add.
WEIR_API weir_operand_names weir_expect_mixed_list(weir_parser *p, const char *attr);
WEIR_API void weir_print_mixed_list(weir_printer *p, weir_ints constants, weir_values values);
WEIR_API weir_status weir_check_mixed_list(const weir_op *op, weir_ints constants,
                                           weir_values values);

WEIR_END_DECLS
#endif
