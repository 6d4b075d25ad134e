// Finds the first element in which two outcomes differ, and names it as the source does.
#include "check.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/// Two units in the last place.
#define LEAST_HALF_TOLERANCE (1.0 / 512)
/// A few runs with other roundings show the size of their effect, but not its extreme.
#define ROUNDING_MARGIN 8

typedef struct element {
  const weir_type *type; ///< NULL in padding.
  uint64_t offset;
} element;

// ---- From a byte to the scalar that holds it

static void name_step(weir_text_buffer *path, const weir_type *type, uint64_t index) {
  if (!weir_type_is(type, &weir_spirv_struct_type_def)) {
    weir_append_format(path, "[%" PRIu64 "]", index);
    return;
  }
  weir_string name = weir_spirv_struct_member(type, index).name;
  if (path->count) weir_append(path, weir_str("."));
  if (name.count) weir_append(path, name);
  else weir_append_format(path, "member%" PRIu64, index);
}

/// The elements that may hold the byte. Members, and the columns of a matrix, can interleave.
static weir_range candidates_at(weir_spirv_view view, uint64_t offset) {
  if (weir_type_is(view.type, &weir_spirv_struct_type_def) ||
      weir_type_is(view.type, &weir_spirv_matrix_type_def))
    return (weir_range){0, weir_spirv_element_count(view.type)};
  uint64_t stride = weir_spirv_is_composite(view.type) ? weir_spirv_element_stride(view) : 0;
  if (!stride || offset / stride >= weir_element_limit(view.type)) return (weir_range){0, 0};
  return (weir_range){offset / stride, 1};
}

/// `path` may be NULL.
static element find_element(weir_spirv_view view, uint64_t offset, weir_text_buffer *path) {
  if (weir_is_scalar(view.type))
    return (element){offset < weir_scalar_size(view.type) ? view.type : NULL, 0};
  weir_range range = candidates_at(view, offset);
  for (size_t i = range.first + range.count; i-- > range.first;) {
    uint64_t start = weir_spirv_element_offset(view, i);
    weir_spirv_view inner = weir_spirv_element_view(view, i);
    element found = start <= offset ? find_element(inner, offset - start, NULL) : (element){0};
    if (!found.type) continue;
    if (path) {
      name_step(path, view.type, i);
      find_element(inner, offset - start, path);
    }
    return (element){found.type, start + found.offset};
  }
  return (element){0};
}

// ---- One element

typedef struct comparison {
  const weir_check *check;
  const weir_trial *trial;
  weir_outcome outcome;
  size_t index; ///< Of the buffer.
  const weir_buffer *buffer;
  const char *expected, *actual;
} comparison;

static size_t view_count(const comparison *c) {
  return c->buffer->place.slot && !c->buffer->image ? c->buffer->place.slot->view_count : 0;
}

/// Memory with no declared type has the one that its source gave it.
static element element_in_view(const comparison *c, size_t view, uint64_t offset,
                               weir_text_buffer *path) {
  const weir_type *given = c->buffer->memory->element;
  weir_spirv_view whole = {
      .type = view_count(c) ? weir_buffer_type(c->buffer->place.slot, view)
              : given       ? weir_spirv_runtime_array_type(given, weir_scalar_size(given))
                            : NULL};
  element found = whole.type ? find_element(whole, offset, path) : (element){0};
  bool fits = found.type && found.offset + weir_scalar_size(found.type) <= c->buffer->memory->size;
  return fits ? found : (element){0};
}

static double float_at(const comparison *c, element e, weir_outcome outcome) {
  uint64_t bits = 0;
  memcpy(&bits, outcome.buffers[c->index] + e.offset, weir_scalar_size(e.type));
  return weir_float_from_bits(weir_float_type_format(e.type), bits);
}

/// How far apart two right values of these bytes were: 0, a distance, or infinity for any value.
static double latitude_of(const comparison *c, element e) {
  double widest = 0;
  for (size_t i = 0; i < c->trial->latitudes.count; i++) {
    const weir_latitude *each = &c->trial->latitudes.at[i];
    if (memcmp(each->usual.buffers[c->index] + e.offset, each->other.buffers[c->index] + e.offset,
               e.type ? weir_scalar_size(e.type) : 1) == 0)
      continue;
    if (!e.type || !weir_is_float(e.type)) return INFINITY;
    double usual = float_at(c, e, each->usual), other = float_at(c, e, each->other);
    double distance = fabs(usual - other);
    // Two NaNs, or two zeros, leave no more open than their other bits.
    if (usual == other || (isnan(usual) && isnan(other))) distance = DBL_TRUE_MIN;
    else if (!each->is_rounding || isnan(distance)) return INFINITY;
    widest = fmax(widest, distance);
  }
  return widest;
}

static bool floats_agree(const comparison *c, element e, double latitude) {
  double x = float_at(c, e, c->trial->expected), y = float_at(c, e, c->outcome);
  double tolerance = c->check->options->tolerance;
  if (isnan(x) || isnan(y)) return isnan(x) && isnan(y);
  if (x == y) // They are the two zeros.
    return latitude > 0 ||
           (tolerance > 0 && !(c->check->exact_formats >> weir_float_type_format(e.type) & 1));
  if (tolerance == 0 || isinf(x) || isinf(y)) return false;
  if (weir_scalar_size(e.type) <= 2) tolerance = fmax(tolerance, LEAST_HALF_TOLERANCE);
  return fabs(x - y) <= tolerance * fmax(1, fmax(fabs(x), fabs(y))) + ROUNDING_MARGIN * latitude;
}

/// Whether some view of this byte, which differs, lets it pass.
static bool is_excused(const comparison *c, uint64_t offset) {
  bool has_type = false;
  for (size_t view = 0; view < WEIR_MAX(view_count(c), (size_t)1); view++) {
    element e = element_in_view(c, view, offset, NULL);
    if (!e.type) continue;
    has_type = true;
    double latitude = latitude_of(c, e);
    if (isinf(latitude) || (weir_is_float(e.type) && floats_agree(c, e, latitude))) return true;
  }
  return !has_type && latitude_of(c, (element){NULL, offset}) > 0;
}

const char *weir_place_text(weir_arena *arena, weir_place place) {
  if (place.memory) return place.memory;
  const char *text = weir_arena_format(arena, "%" PRIu32 ":%" PRIu32, place.set, place.binding);
  return place.index ? weir_arena_format(arena, "%s:%" PRIu32, text, place.index) : text;
}

static void name_variable(weir_text_buffer *path, const comparison *c, size_t view) {
  weir_place place = c->buffer->place;
  weir_append(path, view_count(c) ? place.slot->views[view].name
                                  : weir_str(weir_place_text(path->arena, place)));
  if (view_count(c) && place.slot->is_array) weir_append_format(path, "[%" PRIu32 "]", place.index);
}

static const char *describe(const comparison *c, uint64_t offset) {
  weir_arena *arena = c->check->tool.arena;
  const char *place = weir_place_text(arena, c->buffer->place);
  for (size_t view = 0; view < WEIR_MAX(view_count(c), (size_t)1); view++) {
    weir_text_buffer path = {.arena = arena};
    name_variable(&path, c, view);
    element e = element_in_view(c, view, offset, &path);
    if (!e.type) continue;
    return weir_arena_format(arena, "%s, at byte %" PRIu64 " of %s %s, is %s and should be %s",
                             path.count ? path.at : "the value", e.offset,
                             c->buffer->image ? "image" : "buffer", place,
                             weir_format_scalar(e.type, c->actual + e.offset).at,
                             weir_format_scalar(e.type, c->expected + e.offset).at);
  }
  return weir_arena_format(arena, "byte %" PRIu64 " of buffer %s is %u and should be %u", offset,
                           place, (uint8_t)c->actual[offset], (uint8_t)c->expected[offset]);
}

weir_difference weir_compare(const weir_check *check, const weir_trial *trial,
                             weir_outcome actual) {
  if (actual.ending != WEIR_FINISHED) return (weir_difference){.text = actual.reason};
  for (size_t i = 0; i < trial->inputs.buffers.count; i++) {
    const weir_buffer *buffer = &trial->inputs.buffers.at[i];
    comparison c = {check, trial, actual, i, buffer, trial->expected.buffers[i], actual.buffers[i]};
    uint64_t size = buffer->memory->size;
    if (!size || memcmp(c.expected, c.actual, size) == 0) continue;
    for (uint64_t offset = 0; offset < size; offset++)
      if (c.expected[offset] != c.actual[offset] && !is_excused(&c, offset))
        return (weir_difference){describe(&c, offset), .buffer = buffer};
  }
  return (weir_difference){0};
}

weir_difference weir_compare_races(const weir_trial *trial, weir_outcome actual) {
  for (size_t i = 0; i < WEIR_RACE_KIND_COUNT; i++)
    if (actual.races[i] && !trial->watched.races[i])
      return (weir_difference){actual.races[i], .is_race = true};
  return (weir_difference){0};
}
