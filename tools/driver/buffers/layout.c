// Finds the scalars in a declared type, and where they lie.
#include <weir/internal/buffers.h>

typedef struct weir_cursor_level {
  weir_spirv_view view;
  uint64_t offset;
  uint64_t next; ///< The element to enter next.
} weir_cursor_level;

uint64_t weir_element_limit(const weir_type *type) {
  if (!weir_type_is(type, &weir_spirv_runtime_array_type_def))
    return weir_spirv_element_count(type);
  return weir_spirv_element_stride((weir_spirv_view){.type = type}) ? UINT64_MAX : 0;
}

weir_scalar_cursor weir_cursor_at_start(weir_arena *arena, const weir_type *type) {
  weir_scalar_cursor cursor = {.arena = arena};
  if (type) weir_push(arena, &cursor.levels, (weir_cursor_level){.view = {.type = type}});
  return cursor;
}

/// An array of empty structs would otherwise be walked for ever.
static bool holds_nothing(weir_spirv_view view) {
  return !weir_type_is(view.type, &weir_spirv_struct_type_def) &&
         weir_spirv_layout_of(weir_spirv_element_view(view, 0)).extent == 0;
}

bool weir_cursor_next(weir_scalar_cursor *cursor, const weir_type **type, uint64_t *offset) {
  while (cursor->levels.count) {
    weir_cursor_level level = weir_pop(&cursor->levels);
    if (weir_is_scalar(level.view.type)) {
      *type = level.view.type;
      *offset = level.offset;
      return true;
    }
    if (level.next >= weir_element_limit(level.view.type) || holds_nothing(level.view)) continue;
    weir_cursor_level inner = {.view = weir_spirv_element_view(level.view, level.next),
                               .offset = level.offset +
                                         weir_spirv_element_offset(level.view, level.next)};
    level.next++;
    weir_push(cursor->arena, &cursor->levels, level);
    weir_push(cursor->arena, &cursor->levels, inner);
  }
  return false;
}

bool weir_cursor_seek(weir_scalar_cursor *cursor, const weir_type *type, weir_string member) {
  if (!weir_type_is(type, &weir_spirv_struct_type_def) || !member.count) return false;
  for (size_t i = 0; i < weir_spirv_element_count(type); i++) {
    if (!weir_string_equal(weir_spirv_struct_member(type, i).name, member)) continue;
    cursor->levels.count = 0;
    weir_push(cursor->arena, &cursor->levels,
              (weir_cursor_level){.view = {.type = type}, .next = i});
    return true;
  }
  return false;
}

static const weir_type *only_scalar_within(weir_arena *arena, weir_map *seen, const weir_type *type,
                                           const weir_type *expected) {
  if (weir_is_scalar(type)) return !expected || expected == type ? type : NULL;
  if (!weir_spirv_is_composite(type)) return NULL;
  if (weir_map_get(seen, WEIR_KEY(type))) return expected;
  weir_map_put(arena, seen, WEIR_KEY(type), type);
  size_t count =
      weir_type_is(type, &weir_spirv_struct_type_def) ? weir_spirv_element_count(type) : 1;
  for (size_t i = 0; i < count; i++) {
    expected = only_scalar_within(arena, seen, weir_spirv_element_type(type, i), expected);
    if (!expected) return NULL;
  }
  return expected;
}

const weir_type *weir_only_scalar(const weir_type *type) {
  weir_map seen = {0};
  return type ? only_scalar_within(weir_context_arena(weir_type_context(type)), &seen, type, NULL)
              : NULL;
}
