// A hash table from 64-bit keys to pointers. All zeros is an empty one.
#ifndef WEIR_DISPATCH_CHECK_TABLE_H
#define WEIR_DISPATCH_CHECK_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct table_entry {
  uint64_t key;
  void *value; ///< NULL in a free entry.
} table_entry;

typedef struct table {
  table_entry *entries;
  size_t count, capacity;
} table;

static inline uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}

/// NULL if it is absent.
void *weir_table_get(const table *from, uint64_t key);
/// For a key that is absent. Returns `value`, or NULL if memory ran out.
void *weir_table_add(table *to, uint64_t key, void *value);
/// Leaves the values alone.
void weir_table_clear(table *cleared);

#endif
