// --image and --sampler: makes their records, and says what the kernel can be compiled for.
//
// An image is words and then a source, as in 64x64:R8_UNORM:mask.bin. What the words leave out
// comes from the kernel's declaration, or else from the source.
#include "run.h"

#include <inttypes.h>
#include <unistd.h>
#include <weir/internal/image_state.h>

typedef struct image_request {
  weir_buffers *inputs;
  const char *name, *source; ///< The source is "" for an image of zeros.
  weir_image image;
  bool has_format;
  uint64_t size[3]; ///< As imageSize() gives it, but with a cube's faces as layers. 0 until known.
} image_request;

static const struct {
  const char *name;
  unsigned axes;
} image_types[] = {{"1D image", 1}, {"2D image", 2}, {"3D image", 3},   {"cube", 3},
                   {"1D array", 2}, {"2D array", 3}, {"cube array", 3}, {"texel buffer", 1}};

const char *image_type_name(weir_image_type type) { return image_types[type].name; }

// ---- Words

static bool read_size(weir_string word, uint64_t size[3]) {
  uint64_t read[3] = {1, 1, 1};
  for (size_t axis = 0; axis < 3; axis++) {
    const char *cross = memchr(word.at, 'x', word.count);
    weir_string digits = {word.at, cross ? (size_t)(cross - word.at) : word.count};
    if (!weir_read_count(digits, UINT32_MAX, &read[axis]) || (!cross && !axis)) return false;
    if (!cross) return memcpy(size, read, sizeof read);
    word = (weir_string){cross + 1, word.count - digits.count - 1};
  }
  return false;
}

static bool read_count_word(const char *word, const char *key, uint32_t *count) {
  uint64_t number;
  if (strncmp(word, key, strlen(key)) != 0 ||
      !weir_read_count(weir_str(word + strlen(key)), UINT32_MAX, &number))
    return false;
  *count = (uint32_t)number;
  return true;
}

/// WEIR_NO_MATCH for the start of the source.
static weir_status read_word(image_request *r, const char *word) {
  const weir_tool *tool = &r->inputs->tool;
  if (read_size(weir_str(word), r->size))
    return r->size[0] && r->size[1] && r->size[2]
               ? WEIR_OK
               : weir_tool_error(tool, "%s cannot have the size %s", r->name, word);
  if (read_count_word(word, "levels=", &r->image.level_count) ||
      read_count_word(word, "samples=", &r->image.samples))
    return WEIR_OK;
  if (strncmp(word, "swizzle=", strlen("swizzle=")) == 0) {
    weir_image_state state;
    const char *fault = weir_parse_image_state(tool->arena, word, &state);
    memcpy(r->image.swizzle, state.swizzle, sizeof state.swizzle);
    return fault ? weir_tool_error(tool, "%s: %s", r->name, fault) : WEIR_OK;
  }
  const weir_format *format = weir_format_named(word);
  if (format) {
    r->image.format = *format;
    r->has_format = true;
    return WEIR_OK;
  }
  if (!strchr(word, '_') || word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")])
    return WEIR_NO_MATCH;
  weir_suggestion name = {.typed = weir_str(word)};
  for (size_t i = 0; weir_format_at(i); i++) weir_suggestion_offer(&name, weir_format_at(i)->name);
  return weir_tool_error(tool, "there is no format %s; try one such as %s", word,
                         name.best ? name.best : "R8G8B8A8_UNORM");
}

static weir_status read_words(image_request *r) {
  while (*r->source && access(r->source, F_OK) != 0) {
    int length = (int)strcspn(r->source, ":");
    weir_status status =
        read_word(r, weir_arena_format(r->inputs->tool.arena, "%.*s", length, r->source));
    if (status != WEIR_OK) return status == WEIR_NO_MATCH ? WEIR_OK : status;
    r->source += length + (r->source[length] == ':');
  }
  return WEIR_OK;
}

// ---- The size and the format

static const char *description_of(const image_request *r) {
  return weir_arena_format(r->inputs->tool.arena,
                           "%" PRIu64 " x %" PRIu64 " x %" PRIu64 " texels of %s", r->size[0],
                           r->size[1], r->size[2], r->image.format.name);
}

static weir_status lay_out(image_request *r) {
  const weir_tool *tool = &r->inputs->tool;
  weir_image *image = &r->image;
  unsigned axes = image_types[image->type].axes;
  if (!r->size[0])
    return weir_tool_error(tool, "%s needs a size, as in %s=640x480%s%s", r->name, r->name,
                           *r->source ? ":" : "", r->source);
  if (image->type == WEIR_IMAGE_CUBE && r->size[2] == 1) r->size[2] = 6;
  for (unsigned axis = 0; axis < 3; axis++) {
    if (axis >= axes && r->size[axis] > 1)
      return weir_tool_error(tool, "%s is a %s, and cannot have %s", r->name,
                             image_type_name(image->type), description_of(r));
    bool is_layer =
        image->type > WEIR_IMAGE_3D && image->type != WEIR_IMAGE_BUFFER && axis + 1 == axes;
    *(is_layer ? &image->layers : &image->extent[axis]) =
        (uint32_t)WEIR_MIN(r->size[axis], UINT32_MAX);
  }
  if (weir_image_lay_out(image)) return WEIR_OK;
  return weir_tool_error(tool, "%s is past the limit of %d levels and 2^31 blocks in an image",
                         r->name, WEIR_MAX_IMAGE_LEVELS);
}

/// Such as R8G8_UNORM, for channels of type `scalar`.
static const weir_format *format_for(const image_request *r, const weir_type *scalar,
                                     uint64_t channels) {
  weir_text_buffer name = {.arena = r->inputs->tool.arena};
  for (size_t i = 0; i < WEIR_MIN(channels, 5); i++)
    weir_append_format(&name, "%c%u", "RGBA?"[i], 8 * weir_scalar_size(scalar));
  char letter = weir_scalar_letter(scalar);
  weir_append_format(&name, "_%c%s", letter == 'u' ? 'U' : 'S',
                     letter == 'f'                                 ? "FLOAT"
                     : r->image.format.numeric < WEIR_NUMERIC_UINT ? "NORM"
                                                                   : "INT");
  return weir_format_named(name.at);
}

/// Its shape is ([slices,] [height,] width[, channels]).
static weir_status adopt_array(image_request *r, const weir_npy *array) {
  const weir_tool *tool = &r->inputs->tool;
  unsigned axes = image_types[r->image.type].axes;
  bool has_shape = array->rank == axes || array->rank == axes + 1;
  if (!array->element) return weir_tool_error(tool, "'%s' holds no plain numbers", r->source);
  if (!has_shape && !r->size[0])
    return weir_tool_error(
        tool, "%s is a %s, which takes an array of %u or %u dimensions, and '%s' has %u", r->name,
        image_type_name(r->image.type), axes, axes + 1, r->source, array->rank);
  uint64_t channels = array->rank == axes + 1 ? array->shape[axes] : 1;
  const char *held =
      weir_arena_format(tool->arena, "'%s' has %" PRIu64 " channel%s of %c%u", r->source, channels,
                        channels == 1 ? "" : "s", weir_scalar_letter(array->element),
                        8 * weir_scalar_size(array->element));
  if (!r->has_format) {
    const weir_format *format = format_for(r, array->element, channels);
    if (!format) return weir_tool_error(tool, "%s, and no format for %s does", held, r->name);
    r->image.format = *format;
  }
  const weir_type *wanted = weir_channel_type(tool->context, &r->image.format);
  if (weir_is_float(wanted) != weir_is_float(array->element) ||
      weir_scalar_size(wanted) != weir_scalar_size(array->element) ||
      (!r->size[0] && channels * weir_scalar_size(wanted) != r->image.format.block_size))
    return weir_tool_error(tool, "%s has the format %s, and %s", r->name, r->image.format.name,
                           held);
  if (r->size[0]) return WEIR_OK;
  for (unsigned axis = 0; axis < 3; axis++)
    r->size[axis] = axis < axes ? array->shape[axes - 1 - axis] : 1;
  return WEIR_OK;
}

/// The slices of a 3D image or an array stand one below another.
static weir_status adopt_picture(image_request *r, const picture *source) {
  const weir_tool *tool = &r->inputs->tool;
  if (!r->has_format)
    r->image.format =
        *format_for(r, weir_integer_type(tool->context, source->has_16_bits ? 16 : 8), 4);
  const weir_format *format = &r->image.format;
  if (format->block_extent > 1 || format->bits[0] == 64 ||
      (source->has_color && !format->bits[2]) ||
      (format->numeric >= WEIR_NUMERIC_UINT && format->bits[0] < (source->has_16_bits ? 16 : 8)))
    return weir_tool_error(tool, "%s has the format %s, and '%s' is a %s picture of %d bits",
                           r->name, format->name, r->source, source->has_color ? "colour" : "grey",
                           source->has_16_bits ? 16 : 8);
  if (!r->size[0]) {
    bool is_cube = r->image.type == WEIR_IMAGE_CUBE || r->image.type == WEIR_IMAGE_CUBE_ARRAY;
    uint32_t height = is_cube ? WEIR_MIN(source->width, source->height) : source->height;
    memcpy(r->size, (uint64_t[]){source->width, height, source->height / height}, sizeof r->size);
  }
  if (lay_out(r)) return WEIR_FAILED;
  if (r->size[0] == source->width &&
      r->image.size == (uint64_t)source->width * source->height * format->block_size)
    return WEIR_OK;
  return weir_tool_error(
      tool, "%s has %s in %" PRIu32 " level(s), and '%s' is %" PRIu32 " x %" PRIu32, r->name,
      description_of(r), r->image.level_count, r->source, source->width, source->height);
}

// ---- The texels

static weir_host_memory *load_picture(image_request *r) {
  picture read;
  if (read_png(r->inputs, r->source, &read) || adopt_picture(r, &read)) return NULL;
  weir_host_memory *texels = weir_create_memory(r->inputs, r->image.size);
  if (texels) pack_picture(&read, r->image.format, texels->data);
  return texels;
}

static weir_host_memory *load_texels(image_request *r) {
  weir_buffers *inputs = r->inputs;
  const weir_tool *tool = &inputs->tool;
  if (!*r->source) return lay_out(r) ? NULL : weir_create_memory(inputs, r->image.size);
  if (weir_has_extension(r->source, ".png")) return load_picture(r);
  if (weir_has_extension(r->source, ".jpg") || weir_has_extension(r->source, ".jpeg")) {
    weir_tool_error(tool, "cannot read the JPEG image '%s'; convert it to PNG", r->source);
    return NULL;
  }
  const weir_type *channel = weir_channel_type(tool->context, &r->image.format);
  weir_host_memory *given = weir_load_source(
      inputs, r->source, weir_spirv_runtime_array_type(channel, weir_scalar_size(channel)));
  if (!given) return NULL;
  if (given->npy.header.count && adopt_array(r, &given->npy)) return NULL;
  if (!r->size[0] && image_types[r->image.type].axes == 1)
    memcpy(r->size, (uint64_t[]){given->size / r->image.format.block_size, 1, 1}, sizeof r->size);
  if (lay_out(r)) return NULL;
  if (given->size == r->image.size) return given;
  weir_tool_error(tool, "%s has %s, which take %" PRIu64 " bytes, and '%.40s' has %" PRIu64,
                  r->name, description_of(r), r->image.size, r->source, given->size);
  return NULL;
}

/// So that --output and --print give the image as an array, as adopt_array() would take it.
static void describe_texels(const image_request *r, weir_host_memory *texels) {
  const weir_image *image = &r->image;
  weir_npy *array = &texels->npy;
  texels->element = weir_channel_type(r->inputs->tool.context, &image->format);
  if (array->header.count || image->level_count > 1 || image->samples > 1 ||
      image->format.block_extent > 1)
    return;
  array->rank = 0;
  for (unsigned axis = image_types[image->type].axes; axis-- > 0;)
    array->shape[array->rank++] = r->size[axis];
  unsigned channels = image->format.block_size / weir_scalar_size(texels->element);
  if (channels > 1) array->shape[array->rank++] = channels;
}

// ---- The flags

/// Finds the place of PLACE=TEXT, which the kernel must declare as `what`.
static weir_status read_target(weir_buffers *inputs, weir_setting flag, const char **name,
                               const char **text, weir_place *place) {
  weir_string left;
  if (weir_split_assignment(inputs, flag, &left, text) || weir_read_place(inputs, left, place))
    return WEIR_FAILED;
  *name = weir_arena_format(inputs->tool.arena, "%.*s", (int)left.count, left.at);
  if (!place->slot)
    return weir_tool_error(&inputs->tool, "the kernel has no binding %s; --describe lists them",
                           *name);
  weir_slot_kind kind = place->slot->kind;
  bool fits = strcmp(flag.name, "image") == 0
                  ? kind >= WEIR_SLOT_COMBINED
                  : kind == WEIR_SLOT_SAMPLER || kind == WEIR_SLOT_COMBINED;
  if (fits) return WEIR_OK;
  return weir_tool_error(&inputs->tool, "%s is a %s, so --%s does not apply", *name,
                         slot_noun(place->slot), flag.name);
}

static bool is_null(const char *text) { return strcmp(text, "null") == 0; }

static weir_status add_null(weir_buffers *inputs, weir_place place) {
  weir_buffer added = {.place = place, .memory = weir_create_memory(inputs, 0)};
  weir_push(inputs->tool.arena, &inputs->buffers, added);
  return added.memory ? WEIR_OK : WEIR_FAILED;
}

static weir_status add_image(weir_buffers *inputs, weir_setting flag) {
  weir_arena *arena = inputs->tool.arena;
  image_request r = {.inputs = inputs};
  weir_buffer added = {0};
  if (read_target(inputs, flag, &r.name, &r.source, &added.place)) return WEIR_FAILED;
  if (weir_supplied_at(inputs, added.place))
    return weir_tool_error(&inputs->tool, "%s is supplied twice", r.name);
  if (is_null(r.source)) return add_null(inputs, added.place);
  r.image = weir_image_for(arena, added.place.slot);
  r.has_format = weir_declared_format(arena, added.place.slot);
  added.memory = read_words(&r) ? NULL : load_texels(&r);
  if (!added.memory) return WEIR_FAILED;
  describe_texels(&r, added.memory);
  r.image.data = added.memory->data;
  added.image = weir_arena_copy(arena, &r.image, 1, sizeof r.image);
  weir_push(arena, &inputs->buffers, added);
  return WEIR_OK;
}

static weir_status add_sampler(weir_buffers *inputs, weir_setting flag) {
  weir_arena *arena = inputs->tool.arena;
  const char *name, *words;
  weir_buffer added = {0};
  weir_image_state state;
  if (read_target(inputs, flag, &name, &words, &added.place)) return WEIR_FAILED;
  const weir_buffer *earlier = weir_buffer_at(inputs, added.place);
  if (is_null(words) && !earlier) return add_null(inputs, added.place);
  if (is_null(words))
    return earlier->image
               ? weir_tool_error(&inputs->tool, "%s is supplied, so it cannot be null too", name)
               : WEIR_OK;
  const char *fault = weir_parse_image_state(arena, words, &state);
  if (!fault && state.fixed != WEIR_FIXED_SAMPLER)
    fault = "a format or a swizzle belongs to --image";
  if (fault) return weir_tool_error(&inputs->tool, "in the sampler for %s, %s", name, fault);
  if (added.place.slot->kind == WEIR_SLOT_COMBINED) {
    if (!earlier) return weir_tool_error(&inputs->tool, "%s needs an --image too", name);
    if (earlier->image) earlier->image->sampler = state.sampler;
    return WEIR_OK;
  }
  if (earlier) return weir_tool_error(&inputs->tool, "%s is supplied twice", name);
  added.image =
      weir_arena_copy(arena, &(weir_image){.sampler = state.sampler}, 1, sizeof(weir_image));
  added.memory = weir_create_memory(inputs, 0);
  weir_push(arena, &inputs->buffers, added);
  return added.memory ? WEIR_OK : WEIR_FAILED;
}

weir_status load_images(session *run) {
  for (size_t i = 0; i < run->flags.images.count; i++)
    if (add_image(&run->inputs, run->flags.images.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < run->flags.samplers.count; i++)
    if (add_sampler(&run->inputs, run->flags.samplers.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}

void add_image_settings(const session *run, weir_setting_vector *settings) {
  weir_arena *arena = run->tool.arena;
  const weir_buffers *inputs = &run->inputs;
  for (size_t i = 0; inputs->interface && i < inputs->interface->slot_count; i++) {
    const weir_slot *slot = &inputs->interface->slots[i];
    // A declared format stays, so that the dispatch refuses any other.
    if (!weir_slot_has_record(slot) || weir_declared_format(arena, slot)) continue;
    WEIR_VECTOR(weir_memory) records = {0};
    for (size_t k = 0; k < inputs->buffers.count; k++)
      if (inputs->buffers.at[k].place.slot == slot && inputs->buffers.at[k].image)
        weir_push(arena, &records, (weir_memory){inputs->buffers.at[k].image, sizeof(weir_image)});
    weir_resource resource = weir_resource_of_slot(slot);
    weir_image_state state = weir_image_state_of(&resource, records.at, records.count);
    if (state.fixed)
      weir_push(arena, settings, (weir_setting){"images", weir_bound_state_text(arena, &state)});
  }
}
