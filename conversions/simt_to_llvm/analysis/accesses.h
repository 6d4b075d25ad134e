// Loads and stores, with neighbours gathered into one access that shares a range check and, where
// it can, whole vectors of memory.
#ifndef WEIR_SIMT_ACCESSES_H
#define WEIR_SIMT_ACCESSES_H

#include "analysis/shapes.h"

enum { WEIR_MAX_MEMBERS = 16, WEIR_MAX_EXTENT = 64 };

/// The operands of a load, a store or an atomic op.
typedef struct weir_memory_operands {
  weir_value *base, *offset;
  weir_value *size; ///< NULL if it is unchecked.
} weir_memory_operands;

/// `base` is NULL for any other op.
weir_memory_operands weir_memory_operands_of(const weir_op *op);
void weir_set_memory_operands(weir_op *op, weir_memory_operands place);
/// The type of what it reads or writes.
const weir_type *weir_accessed_type(const weir_op *op);
/// The simt.allocate that it goes to directly, or NULL.
weir_op *weir_allocation_of(const weir_op *op);

typedef struct weir_access {
  weir_op *ops[WEIR_MAX_MEMBERS];
  int64_t deltas[WEIR_MAX_MEMBERS]; ///< Each op's offset, less the root.
  size_t count;
  weir_op *leader; ///< Where it all happens: the first load or the last store.
  weir_value *base, *size;
  weir_value *root; ///< An i32 in an allocation, and otherwise an i64.
  weir_op *allocation;
  const weir_type *type;
  int64_t low, high; ///< The deltas of the first byte, and of the one after the last.
  bool is_store, is_volatile;
  uint64_t epoch; ///< Tells loads that no store comes between.
} weir_access;

/// Maps the id of each load, store and atomic op to its weir_access.
weir_map weir_find_accesses(const weir_shapes *shapes);

#endif
