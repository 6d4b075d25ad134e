// What the loads, stores and atomic ops of the simt dialect have in common.
#ifndef WEIR_INTERNAL_SIMT_ACCESS_H
#define WEIR_INTERNAL_SIMT_ACCESS_H

#include <weir/dialect/simt.h>

typedef struct weir_memory_operands {
  weir_value *base, *offset;
  weir_value *size; ///< NULL if it is unchecked.
} weir_memory_operands;

/// `base` is NULL for any other op.
WEIR_API weir_memory_operands weir_memory_operands_of(const weir_op *op);
WEIR_API void weir_set_memory_operands(weir_op *op, weir_memory_operands place);
/// The type of what it reads or writes.
WEIR_API const weir_type *weir_accessed_type(const weir_op *op);
/// The simt.allocate that it goes to directly, or NULL.
WEIR_API weir_op *weir_allocation_of(const weir_op *op);
/// Whether this use of `allocation` accesses it, and does not write its address anywhere.
WEIR_API bool weir_is_direct_access(const weir_use *use, const weir_op *allocation);

/// How many offsets leave room for `bytes` in `size`, so that one unsigned comparison tests both
/// ends.
WEIR_API weir_value *weir_room_for(weir_builder *b, weir_value *size, int64_t bytes);

#endif
