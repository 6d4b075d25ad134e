// Open addressing, at most half full.
#include "table.h"
#include <stdlib.h>

static table_entry *entry_for(const table *in, uint64_t key) {
  for (size_t i = mix(0, key);; i++) {
    table_entry *entry = &in->entries[i & (in->capacity - 1)];
    if (!entry->value || entry->key == key) return entry;
  }
}

void *weir_table_get(const table *from, uint64_t key) {
  return from->count ? entry_for(from, key)->value : NULL;
}

void *weir_table_add(table *to, uint64_t key, void *value) {
  if (2 * to->count >= to->capacity) {
    table grown = {.count = to->count, .capacity = to->capacity ? 2 * to->capacity : 16};
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return NULL;
    for (size_t i = 0; i < to->capacity; i++)
      if (to->entries[i].value) *entry_for(&grown, to->entries[i].key) = to->entries[i];
    free(to->entries);
    *to = grown;
  }
  to->count++;
  *entry_for(to, key) = (table_entry){key, value};
  return value;
}

void weir_table_clear(table *cleared) {
  free(cleared->entries);
  *cleared = (table){0};
}
