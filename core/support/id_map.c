// The directory of an id map: a hash table of its pages, kept at most half full.
//
// A page first tries the slot of its own number, so a run of pages never collides with itself and
// the inline lookup finds them all. Runs do collide with each other, so later probes take a stride
// that differs from page to page.
#include "support/memory.h"

static weir_id_page *probe(const weir_id_map *map, uint32_t number) {
  size_t mask = map->capacity - 1, stride = weir_hash_mix(0, number) | 1, index = number & mask;
  while (map->pages[index].elements && map->pages[index].number != number)
    index = (index + stride) & mask;
  return &map->pages[index];
}

char *weir_id_map_find_page(const weir_id_map *map, uint32_t number) {
  return probe(map, number)->elements;
}

char *weir_id_map_add_page(weir_arena *arena, weir_id_map *map, uint32_t number,
                           size_t element_size) {
  if (2 * map->count >= map->capacity) {
    weir_id_map grown = {.count = map->count, .capacity = WEIR_MAX(2 * map->capacity, 8U)};
    grown.pages = WEIR_NEW(arena, weir_id_page, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++)
      if (map->pages[i].elements) *probe(&grown, map->pages[i].number) = map->pages[i];
    weir_arena_release(arena, map->pages, map->capacity * sizeof *map->pages);
    *map = grown;
  }
  char *elements = weir_arena_alloc(arena, WEIR_IDS_IN_A_PAGE, element_size);
  *probe(map, number) = (weir_id_page){elements, number};
  map->count++;
  return elements;
}
