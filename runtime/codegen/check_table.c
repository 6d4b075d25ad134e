// Lays out the sites of a kernel that has checks as a weir_check_table.
#include "unit.h"

#include <weir/dialect/spirv.h>
#include <weir/internal/kernel_checks.h>

typedef struct table_writer {
  weir_arena *arena;
  WEIR_VECTOR(weir_check_part) parts;
  weir_text_buffer texts;
  weir_string_map text_offsets, part_numbers;
} table_writer;

static uint32_t *number_in(table_writer *t, weir_string_map *map, weir_string key) {
  void **slot = weir_string_map_slot(t->arena, map, key);
  if (!*slot) *slot = WEIR_NEW(t->arena, uint32_t, 1);
  return *slot;
}

/// Reports go to terminals, so control characters do not get into them.
static uint32_t add_text(table_writer *t, weir_string text) {
  if (!text.count) return 0;
  uint32_t *offset = number_in(t, &t->text_offsets, text);
  if (*offset) return *offset;
  *offset = (uint32_t)t->texts.count;
  weir_append(&t->texts, text);
  for (char *at = t->texts.at + *offset; at < t->texts.at + t->texts.count; at++)
    if ((unsigned char)*at < ' ' || *at == '\x7f') *at = '?';
  weir_append(&t->texts, (weir_string){"", 1});
  return *offset;
}

/// The elements of a row-major matrix are not an array of arrays, so it counts as a scalar.
static uint32_t add_type(table_writer *t, weir_spirv_view view) {
  bool is_struct = weir_type_is(view.type, &weir_spirv_struct_type_def);
  if (!view.type || !weir_spirv_is_composite(view.type) || !weir_spirv_layout_of(view).is_known ||
      (view.row_major && weir_type_is(view.type, &weir_spirv_matrix_type_def)))
    return 0;
  const char *key = weir_arena_format(t->arena, "%p %u %d", (const void *)view.type,
                                      view.matrix_stride, view.row_major);
  uint32_t *number = number_in(t, &t->part_numbers, weir_str(key));
  if (*number) return *number;

  weir_check_part whole = {0};
  if (is_struct) {
    whole = (weir_check_part){.first = (uint32_t)t->parts.count,
                              .count = (uint32_t)weir_spirv_element_count(view.type)};
    for (size_t i = 0; i < whole.count; i++) weir_push(t->arena, &t->parts, (weir_check_part){0});
    for (size_t i = 0; i < whole.count; i++) {
      uint32_t type = add_type(t, weir_spirv_element_view(view, i));
      weir_check_part *member = &t->parts.at[whole.first + i];
      *member = t->parts.at[type];
      member->offset = weir_spirv_element_offset(view, i);
      member->name = add_text(t, weir_spirv_struct_member(view.type, i).name);
    }
  } else {
    whole.stride = weir_spirv_element_stride(view);
    whole.first = add_type(t, weir_spirv_element_view(view, 0));
  }
  weir_push(t->arena, &t->parts, whole);
  return *number = (uint32_t)t->parts.count - 1;
}

static weir_site_kind kind_of(const weir_simt_site *site) {
  static const char *const names[] = {[WEIR_SITE_LOAD] = "load",
                                      [WEIR_SITE_STORE] = "store",
                                      [WEIR_SITE_ATOMIC_LOAD] = "atomic load",
                                      [WEIR_SITE_ATOMIC_STORE] = "atomic store",
                                      [WEIR_SITE_ATOMIC_UPDATE] = "atomic",
                                      [WEIR_SITE_VARIABLE] = "variable",
                                      [WEIR_SITE_FENCE] = "fence",
                                      [WEIR_SITE_SUBGROUP_BARRIER] = "subgroup barrier",
                                      [WEIR_SITE_BARRIER] = "barrier",
                                      [WEIR_SITE_AFTER_BARRIER] = "after barrier"};
  size_t kind = 0;
  while (kind < WEIR_SITE_OTHER && !weir_string_equal(site->what, weir_str(names[kind]))) kind++;
  return (weir_site_kind)kind;
}

static weir_check_site encode_site(table_writer *t, const weir_simt_site *site) {
  weir_check_site encoded = {
      .kind = kind_of(site),
      .memory =
          site->space ? (uint8_t)__builtin_ctz(site->space / WEIR_FIRST_MEMORY_BIT) : WEIR_UNSHARED,
      .scope = (uint8_t)site->scope,
      .semantics = (uint8_t)site->semantics,
      .is_zeroed = site->is_zeroed,
      .origin = site->origin,
      .width = site->width,
      .rows = site->rows,
      .line = site->line,
      .column = site->column};
  encoded.part = add_type(t, (weir_spirv_view){.type = site->type});
  encoded.variable = add_text(t, site->memory);
  encoded.instruction = add_text(t, site->instruction);
  encoded.file = add_text(t, site->file);
  return encoded;
}

weir_string weir_check_table_of(weir_arena *arena, const weir_simt_interface *interface) {
  table_writer t = {arena, .texts = {.arena = arena}};
  weir_append(&t.texts, (weir_string){"", 1});
  weir_push(arena, &t.parts, (weir_check_part){0});
  weir_check_site *sites = WEIR_NEW(arena, weir_check_site, interface->site_count + 1);
  for (size_t i = 0; i < interface->site_count; i++)
    sites[i] = encode_site(&t, &interface->sites[i]);

  struct weir_check_table header = {WEIR_CHECK_TABLE_VERSION, interface->checks,
                                    (uint32_t)t.parts.count, (uint32_t)interface->site_count};
  weir_text_buffer bytes = {.arena = arena};
  weir_append(&bytes, (weir_string){(const char *)&header, sizeof header});
  weir_append(&bytes, (weir_string){(const char *)t.parts.at, t.parts.count * sizeof *t.parts.at});
  weir_append(&bytes, (weir_string){(const char *)sites, interface->site_count * sizeof *sites});
  weir_append(&bytes, (weir_string){t.texts.at, t.texts.count});
  return (weir_string){bytes.at, bytes.count};
}
