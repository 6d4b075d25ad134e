// Reads and writes a weir_image_state as words, by one table of the sampler's fields.
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <weir/internal/containers.h>
#include <weir/internal/image_state.h>

static const char *const filters[] = {"nearest", "linear", NULL};
static const char *const modes[] = {"repeat", "mirror", "clamp", "border", "mirror-clamp", NULL};
static const char *const comparisons[] = {"never",         "less",    "equal",
                                          "less-equal",    "greater", "not-equal",
                                          "greater-equal", "always",  NULL};
static const char *const spaces[] = {"normalized", "unnormalized", NULL};
/// By weir_swizzle.
static const char swizzles[] = "i01rgba";

typedef struct field {
  const char *key; ///< NULL if the value stands alone.
  size_t offset, count;
  const char *const *names; ///< Of a byte's values. Without them it is `count` words.
  bool is_integer, is_shorthand;
} field;

#define AT(member) offsetof(weir_sampler, member)
static const field fields[] = {
    {NULL, AT(mag_filter), 3, filters, .is_shorthand = true},
    {NULL, AT(address), 3, modes, .is_shorthand = true},
    {"mag", AT(mag_filter), 1, .names = filters},
    {"min", AT(min_filter), 1, .names = filters},
    {"mip", AT(mip_filter), 1, .names = filters},
    {"u", AT(address[0]), 1, .names = modes},
    {"v", AT(address[1]), 1, .names = modes},
    {"w", AT(address[2]), 1, .names = modes},
    {"compare", AT(compare), 1, .names = comparisons},
    {NULL, AT(unnormalized), 1, .names = spaces},
    {"bias", AT(lod_bias), .count = 1},
    {"min-lod", AT(min_lod), .count = 1},
    {"max-lod", AT(max_lod), .count = 1},
    {"color", AT(border), .count = 4},
    {"int-color", AT(border), 4, .is_integer = true, .is_shorthand = true},
};
static const weir_sampler usual_sampler = {.max_lod = 1000};

const weir_format *weir_format_named(const char *name) {
  const weir_format *format = NULL;
  for (size_t i = 0; (format = weir_format_at(i)) && strcasecmp(format->name, name) != 0;) i++;
  return format;
}

// ---- Reading

/// After 0x come a float's bits.
static bool read_numbers(const field *f, const char *text, char *place) {
  for (size_t i = 0; i < f->count; i++) {
    char *end;
    errno = 0;
    if (f->is_integer || strncmp(text, "0x", 2) == 0) {
      long long number = strtoll(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
      if (number < INT32_MIN || number > UINT32_MAX) return false;
      memcpy(place + 4 * i, &(uint32_t){(uint32_t)number}, 4);
    } else {
      memcpy(place + 4 * i, &(float){strtof(text, &end)}, 4);
    }
    if (errno || end == text || *end != (i + 1 < f->count ? '/' : 0)) return false;
    text = end + 1;
  }
  return true;
}

static bool read_field(const field *f, const char *value, weir_sampler *sampler) {
  char *place = (char *)sampler + f->offset;
  if (!f->names) return read_numbers(f, value, place);
  for (int i = 0; f->names[i]; i++) {
    if (strcasecmp(f->names[i], value) != 0) continue;
    memset(place, i, f->count);
    return true;
  }
  return false;
}

static const char *expected_by(weir_arena *arena, const field *f) {
  if (!f->names) return f->count == 1 ? "a number" : "four numbers, as in 1/0/0/1";
  weir_text_buffer list = {.arena = arena};
  for (size_t i = 0; f->names[i]; i++)
    weir_append_format(&list, "%s%s", !i ? "" : f->names[i + 1] ? ", " : " or ", f->names[i]);
  return list.at;
}

static const char *read_swizzle(const char *letters, weir_image_state *state) {
  if (strlen(letters) != 4 || strspn(letters, swizzles) != 4)
    return "a swizzle is four of r, g, b, a, 0 and 1";
  for (size_t i = 0; i < 4; i++)
    state->swizzle[i] = (uint8_t)(strchr(swizzles, letters[i]) - swizzles);
  state->fixed |= WEIR_FIXED_SWIZZLE;
  return NULL;
}

static const char *read_word(weir_arena *arena, char *word, weir_image_state *state) {
  char *value = strchr(word, '=');
  if (value) *value++ = 0;
  if (value && strcmp(word, "swizzle") == 0) return read_swizzle(value, state);
  if (!value && strcmp(word, "one-level") == 0) {
    state->fixed |= WEIR_FIXED_ONE_LEVEL;
    return NULL;
  }
  if (!value && weir_format_named(word)) {
    state->format = weir_format_named(word)->number;
    state->fixed |= WEIR_FIXED_FORMAT;
    return NULL;
  }
  if (!(state->fixed & WEIR_FIXED_SAMPLER)) state->sampler = usual_sampler;
  state->fixed |= WEIR_FIXED_SAMPLER;
  for (const field *f = fields; f < fields + WEIR_COUNT_OF(fields); f++) {
    if (value ? !f->key || strcmp(f->key, word) != 0 : f->key != NULL) continue;
    if (read_field(f, value ? value : word, &state->sampler)) return NULL;
    if (value)
      return weir_arena_format(arena, "%s must be %s, not '%s'", word, expected_by(arena, f),
                               value);
  }
  return weir_arena_format(
      arena, "'%s' is no format and no setting of a sampler, such as linear or clamp", word);
}

const char *weir_parse_image_state(weir_arena *arena, const char *text, weir_image_state *state) {
  *state = (weir_image_state){0};
  for (text += strspn(text, ":, "); *text; text += strspn(text, ":, ")) {
    size_t length = strcspn(text, ":, ");
    char *word = memcpy(WEIR_NEW(arena, char, length + 1), text, length);
    const char *fault = read_word(arena, word, state);
    if (fault) return fault;
    text += length;
  }
  return NULL;
}

const char *weir_parse_bound_state(weir_arena *arena, const char *text, weir_image_state *state) {
  unsigned long long place[2];
  for (size_t i = 0; i < 2; i++) {
    char *end;
    place[i] = strtoull(text, &end, 10);
    if (end == text || *end != ":="[i] || place[i] > UINT32_MAX)
      return "it must begin with SET:BINDING=";
    text = end + 1;
  }
  const char *fault = weir_parse_image_state(arena, text, state);
  state->set = (uint32_t)place[0];
  state->binding = (uint32_t)place[1];
  return fault;
}

// ---- Writing. A value that has no name is written so that reading it fails.

static void write_field(weir_text_buffer *text, const field *f, const char *place) {
  weir_append_format(text, ":%s%s", f->key ? f->key : "", f->key ? "=" : "");
  if (f->names) {
    size_t i = 0;
    while (f->names[i] && i != (uint8_t)*place) i++;
    if (f->names[i]) weir_append_format(text, "%s", f->names[i]);
    else weir_append_format(text, "%u", (uint8_t)*place);
    return;
  }
  for (size_t i = 0; i < f->count; i++) {
    weir_color word;
    memcpy(&word, place + 4 * i, 4);
    bool is_whole =
        !signbit(word.f32[0]) && word.f32[0] <= 1e6F && word.f32[0] == floorf(word.f32[0]);
    weir_append_format(text, is_whole ? "%s%u" : "%s0x%08x", i ? "/" : "",
                       is_whole ? (uint32_t)word.f32[0] : word.u32[0]);
  }
}

const char *weir_image_state_text(weir_arena *arena, const weir_image_state *state) {
  weir_text_buffer text = {.arena = arena};
  const weir_format *format = weir_format_find(state->format);
  if (state->fixed & WEIR_FIXED_FORMAT && format) weir_append_format(&text, ":%s", format->name);
  else if (state->fixed & WEIR_FIXED_FORMAT) weir_append_format(&text, ":%u", state->format);
  for (size_t i = 0; state->fixed & WEIR_FIXED_SWIZZLE && i < 4; i++)
    weir_append_format(&text, "%s%c", i ? "" : ":swizzle=",
                       state->swizzle[i] <= WEIR_SWIZZLE_A ? swizzles[state->swizzle[i]] : '?');
  if (state->fixed & WEIR_FIXED_ONE_LEVEL) weir_append_format(&text, ":one-level");
  for (const field *f = fields; f < fields + WEIR_COUNT_OF(fields); f++) {
    if (!(state->fixed & WEIR_FIXED_SAMPLER) || f->is_shorthand) continue;
    const char *place = (const char *)&state->sampler + f->offset;
    bool is_usual =
        memcmp(place, (const char *)&usual_sampler + f->offset, f->names ? 1 : 4 * f->count) == 0;
    // One word at least must say that the sampler is fixed.
    if (!is_usual || f->offset == AT(mag_filter)) write_field(&text, f, place);
  }
  return text.count ? text.at + 1 : "";
}

const char *weir_bound_state_text(weir_arena *arena, const weir_image_state *state) {
  return weir_arena_format(arena, "%u:%u=%s", state->set, state->binding,
                           weir_image_state_text(arena, state));
}

const char *weir_sampler_text(weir_arena *arena, const weir_sampler *sampler) {
  return weir_image_state_text(
      arena, &(weir_image_state){.fixed = WEIR_FIXED_SAMPLER, .sampler = *sampler});
}

const char *weir_image_text(weir_arena *arena, const weir_image *image) {
  bool is_lines = image->type == WEIR_IMAGE_1D_ARRAY;
  weir_text_buffer text = {.arena = arena};
  weir_append_format(&text, "%ux%u", image->extent[0], is_lines ? image->layers : image->extent[1]);
  uint32_t slices = is_lines ? 1 : image->extent[2] * image->layers;
  if (slices > 1) weir_append_format(&text, "x%u", slices);
  if (image->level_count > 1) weir_append_format(&text, ":levels=%u", image->level_count);
  if (image->samples > 1) weir_append_format(&text, ":samples=%u", image->samples);
  weir_image_state view = {.fixed = WEIR_FIXED_FORMAT, .format = image->format.number};
  if (memcmp(view.swizzle, image->swizzle, sizeof view.swizzle) != 0)
    view.fixed |= WEIR_FIXED_SWIZZLE;
  memcpy(view.swizzle, image->swizzle, sizeof view.swizzle);
  weir_append_format(&text, ":%s", weir_image_state_text(arena, &view));
  return text.at;
}
