// The slow path of id_table.h.
#include "rewrite/id_table.h"

void *weir_id_table_add(weir_arena *arena, weir_id_table *table, uint32_t id, size_t element_size) {
  size_t page = id / WEIR_ID_PAGE_SIZE;
  if (page >= table->count) {
    weir_reserve(arena, table, page + 1);
    memset((void *)(table->at + table->count), 0, (page + 1 - table->count) * sizeof(char *));
    table->count = page + 1;
  }
  table->at[page] = weir_arena_alloc(arena, WEIR_ID_PAGE_SIZE, element_size);
  return weir_id_table_find(table, id, element_size);
}
