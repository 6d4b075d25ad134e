// Hash maps with linear probing, kept at most half full.
#include "support/memory.h"

struct weir_map_entry {
  uint64_t tag; // The key plus one, so that zeroed memory is empty.
  void *value;
};

struct weir_string_map_entry {
  uint64_t tag; // The key's hash, never zero.
  weir_string key;
  void *value;
};

uint64_t weir_hash_bytes(uint64_t hash, weir_string bytes) {
  size_t done = 0;
  for (; done + 8 <= bytes.count; done += 8) {
    uint64_t word;
    memcpy(&word, bytes.at + done, 8);
    hash = weir_hash_mix(hash, word);
  }
  uint64_t tail = bytes.count;
  for (; done < bytes.count; done++) tail = tail << 8 | (unsigned char)bytes.at[done];
  return weir_hash_mix(hash, tail);
}

static size_t next_capacity(size_t capacity) { return capacity ? 2 * capacity : 16; }

static struct weir_map_entry *probe(const weir_map *map, uint64_t tag) {
  size_t mask = map->capacity - 1, index = weir_hash_mix(0, tag) & mask;
  while (map->entries[index].tag && map->entries[index].tag != tag) index = (index + 1) & mask;
  return &map->entries[index];
}

static void grow(weir_arena *arena, weir_map *map) {
  weir_map grown = {.count = map->count, .capacity = next_capacity(map->capacity)};
  grown.entries = WEIR_NEW(arena, struct weir_map_entry, grown.capacity);
  for (size_t i = 0; i < map->capacity; i++)
    if (map->entries[i].tag) *probe(&grown, map->entries[i].tag) = map->entries[i];
  weir_arena_release(arena, map->entries, map->capacity * sizeof *map->entries);
  *map = grown;
}

void *weir_map_get(const weir_map *map, uint64_t key) {
  return map->count ? probe(map, key + 1)->value : NULL;
}

void **weir_map_slot(weir_arena *arena, weir_map *map, uint64_t key) {
  struct weir_map_entry *entry = map->capacity ? probe(map, key + 1) : NULL;
  if (entry && entry->tag) return &entry->value;
  if (!entry || 2 * map->count >= map->capacity) {
    grow(arena, map);
    entry = probe(map, key + 1);
  }
  entry->tag = key + 1;
  map->count++;
  return &entry->value;
}

void weir_map_put(weir_arena *arena, weir_map *map, uint64_t key, const void *value) {
  *weir_map_slot(arena, map, key) = (void *)value;
}

static uint64_t string_tag(weir_string key) { return weir_hash_bytes(0, key) | UINT64_C(1) << 63; }

static struct weir_string_map_entry *probe_string(const weir_string_map *map, uint64_t tag,
                                                  weir_string key) {
  for (size_t mask = map->capacity - 1, index = tag & mask;; index = (index + 1) & mask) {
    struct weir_string_map_entry *entry = &map->entries[index];
    if (!entry->tag || (entry->tag == tag && weir_string_equal(entry->key, key))) return entry;
  }
}

static void grow_strings(weir_arena *arena, weir_string_map *map) {
  weir_string_map grown = {.count = map->count, .capacity = next_capacity(map->capacity)};
  grown.entries = WEIR_NEW(arena, struct weir_string_map_entry, grown.capacity);
  for (size_t i = 0; i < map->capacity; i++) {
    const struct weir_string_map_entry *entry = &map->entries[i];
    if (entry->tag) *probe_string(&grown, entry->tag, entry->key) = *entry;
  }
  weir_arena_release(arena, map->entries, map->capacity * sizeof *map->entries);
  *map = grown;
}

void *weir_string_map_get(const weir_string_map *map, weir_string key) {
  return map->count ? probe_string(map, string_tag(key), key)->value : NULL;
}

void **weir_string_map_slot(weir_arena *arena, weir_string_map *map, weir_string key) {
  uint64_t tag = string_tag(key);
  struct weir_string_map_entry *entry = map->capacity ? probe_string(map, tag, key) : NULL;
  if (entry && entry->tag) return &entry->value;
  if (!entry || 2 * map->count >= map->capacity) {
    grow_strings(arena, map);
    entry = probe_string(map, tag, key);
  }
  entry->tag = tag;
  entry->key = key;
  map->count++;
  return &entry->value;
}
