// A side table indexed by dense ids. It is paged, so that a driver that runs on one function pays
// for that function and not for the module.
#ifndef WEIR_REWRITE_ID_TABLE_H
#define WEIR_REWRITE_ID_TABLE_H

#include <weir/internal/containers.h>

enum { WEIR_ID_PAGE_SIZE = 512 };

/// Starts as {0}. Elements start zeroed, and never move.
typedef WEIR_VECTOR(char *) weir_id_table;

void *weir_id_table_add(weir_arena *arena, weir_id_table *table, uint32_t id, size_t element_size);

/// NULL stands for a zeroed element.
static inline void *weir_id_table_find(const weir_id_table *table, uint32_t id,
                                       size_t element_size) {
  size_t page = id / WEIR_ID_PAGE_SIZE;
  if (page >= table->count || !table->at[page]) return NULL;
  return table->at[page] + id % WEIR_ID_PAGE_SIZE * element_size;
}

static inline void *weir_id_table_slot(weir_arena *arena, weir_id_table *table, uint32_t id,
                                       size_t element_size) {
  void *element = weir_id_table_find(table, id, element_size);
  return element ? element : weir_id_table_add(arena, table, id, element_size);
}

#define WEIR_ID_FIND(type, table, id) ((type *)weir_id_table_find(table, id, sizeof(type)))
#define WEIR_ID_SLOT(type, arena, table, id)                                                       \
  ((type *)weir_id_table_slot(arena, table, id, sizeof(type)))

#endif
