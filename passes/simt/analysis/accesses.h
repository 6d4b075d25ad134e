// Loads and stores, with neighbours gathered into one access that shares a range check and, where
// it can, whole vectors of memory.
#ifndef WEIR_SIMT_ACCESSES_H
#define WEIR_SIMT_ACCESSES_H

#include "analysis/shapes.h"
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_access.h>

enum { WEIR_MAX_MEMBERS = 16, WEIR_MAX_EXTENT = 64 };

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
} weir_access;

/// Maps the id of each load, store and atomic op to its weir_access. Offsets must have been split.
weir_id_map weir_find_accesses(const weir_shapes *shapes, weir_offsets *offsets);

/// Whether nothing says how far its memory reaches.
static inline bool weir_is_raw(const weir_access *access) {
  return !access->allocation && !access->size;
}

/// Whether the members leave no gap.
static inline bool weir_is_dense(const weir_access *access) {
  return access->high - access->low == (int64_t)access->count * weir_byte_size(access->type);
}

#endif
