// Makes up inputs from the types that an entry point declares.
//
// A number may be a count, an index or plain data, and only a run can tell. So each trial follows
// another recipe, in which push constants and uniform buffers get ranges of their own.
#include "check.h"

#include <math.h>
#include <weir/internal/float_format.h>

enum {
  USUAL_LENGTH = 4096,
  USUAL_BYTES = 128 << 10,
  MOST_BYTES = 16 << 20,
  MOST_DESCRIPTORS = 4096,
  SOME_DESCRIPTORS = 8,
};

typedef enum range {
  TINY,
  SMALL,
  COUNTS,
  SIGNED,
  WIDE,
  EDGES,
  FRACTIONS, ///< Floats within 1, and integers that can index a workgroup's array.
  LANDMARKS,
  MIXED,   ///< Any of those above, for each number.
  SIZES,   ///< One power of two throughout, as for square matrices.
  RISING,  ///< As the offsets of rows.
  BEYOND,  ///< Counts past the invocations, so that a loop which strides over them repeats.
  UNEVEN,  ///< Those or small ones, as for long, narrow matrices.
  LARGE,   ///< Floats up to the largest, among ordinary ones.
  SPECIAL, ///< NaNs, infinities and both zeros, among ordinary ones.
} range;

static const struct {
  range parameters, data;
} recipes[WEIR_RECIPE_COUNT] = {
    {SMALL, SMALL},      {COUNTS, SIGNED},       {SIZES, WIDE},    {COUNTS, COUNTS},
    {TINY, TINY},        {COUNTS, EDGES},        {SIGNED, SIGNED}, {WIDE, WIDE},
    {SIZES, FRACTIONS},  {COUNTS, LANDMARKS},    {MIXED, MIXED},   {FRACTIONS, RISING},
    {LANDMARKS, SIGNED}, {LANDMARKS, LANDMARKS}, {LARGE, LARGE},   {SPECIAL, SPECIAL},
    {BEYOND, WIDE},      {UNEVEN, SIGNED},
};

typedef struct seeder {
  weir_buffers *inputs;
  const weir_landmarks *landmarks;
  uint64_t state;
  uint64_t extent[3]; ///< Of the dispatch, in invocations.
  unsigned trial;
  uint64_t position; ///< Of the next number in its buffer.
} seeder;

// ---- Numbers

static uint64_t draw(seeder *s) {
  s->state += UINT64_C(0x9e3779b97f4a7c15);
  return weir_hash_mix(weir_hash_mix(s->state, 1), 2);
}

/// 0 half of the time, and otherwise -1 or 1.
static int draw_offset(seeder *s) { return (const int[]){0, 0, -1, 1}[draw(s) % 4]; }

static uint64_t draw_integer(seeder *s, range kind, unsigned width) {
  uint64_t bits = draw(s);
  weir_int_vector landmarks = s->landmarks->integers;
  switch (kind) {
  case TINY: return bits % 3;
  case SMALL: return 1 + bits % 15;
  case FRACTIONS: return bits % 64;
  case COUNTS:
  case LARGE:
  case SPECIAL: return 16 + bits % 112;
  case SIGNED: return bits % 256 - 128;
  case WIDE: return bits;
  case SIZES: return UINT64_C(64) >> s->trial / WEIR_RECIPE_COUNT % 3;
  case RISING: return s->position * 2 + bits % 3;
  case BEYOND: return s->extent[0] + 1 + bits % (2 * s->extent[0]);
  case UNEVEN: return draw_integer(s, bits % 2 ? BEYOND : SMALL, width);
  case MIXED: return draw_integer(s, (range)(bits % MIXED), width);
  case LANDMARKS:
    if (landmarks.count)
      return (uint64_t)landmarks.at[bits % landmarks.count] + (uint64_t)draw_offset(s);
    break;
  case EDGES: break;
  }
  const uint64_t edges[] = {0, UINT64_C(1) << (width - 1), UINT64_C(1) << draw(s) % width};
  return edges[bits % WEIR_COUNT_OF(edges)] + draw(s) % 3 - 1;
}

static double draw_float(seeder *s, range kind, const weir_type *type) {
  static const double edges[] = {0, -0.0, 1, -1, 0.5, -0.5, 2, 255, -1024, 1.0 / 1024, 1.5, -2.5};
  static const double specials[] = {NAN, INFINITY, -INFINITY, 0, -0.0, -0.0, 1, -1};
  uint64_t bits = draw(s);
  double fraction = ldexp((double)(int64_t)draw(s), -63);
  weir_float_limits limits = weir_float_limits_of(type);
  switch (kind) {
  case TINY: return (double)(bits % 3);
  case FRACTIONS: return fraction;
  case SIZES:
  case BEYOND:
  case UNEVEN:
  case WIDE: return ldexp(fraction, (int)(bits % 14) - 3);
  case MIXED: return draw_float(s, (range)(bits % MIXED), type);
  case LARGE: // Most are about where integers end, and where floats stop having fractions.
    if (bits % 4 == 0) return fraction * 8;
    return ldexp(fraction,
                 (int)(draw(s) % (uint64_t)WEIR_MIN(limits.bias + 1, bits % 4 == 1 ? 1024 : 70)));
  case SPECIAL: return bits % 2 ? fraction * 8 : specials[draw(s) % WEIR_COUNT_OF(specials)];
  case LANDMARKS:
    if (!s->landmarks->floats.count) break;
    double landmark = s->landmarks->floats.at[bits % s->landmarks->floats.count];
    return landmark + draw_offset(s) * fmax(fabs(landmark), 1) * ldexp(1, -(int)(draw(s) % 12));
  case EDGES: break;
  default: return (double)(int64_t)draw_integer(s, kind, 64) / 8;
  }
  return edges[bits % WEIR_COUNT_OF(edges)];
}

// ---- Buffers

static uint64_t size_for(const seeder *s, const weir_type *type) {
  weir_spirv_view view = {.type = type};
  uint64_t start = 0;
  size_t members =
      weir_type_is(type, &weir_spirv_struct_type_def) ? weir_spirv_element_count(type) : 0;
  if (members) {
    start = weir_spirv_element_offset(view, members - 1);
    view = weir_spirv_element_view(view, members - 1);
  }
  uint64_t size = weir_spirv_layout_of((weir_spirv_view){.type = type}).size;
  if (weir_type_is(view.type, &weir_spirv_runtime_array_type_def)) {
    uint64_t stride = WEIR_MAX(WEIR_MIN(weir_spirv_element_stride(view), (uint64_t)MOST_BYTES), 1);
    uint64_t length = 4;
    for (size_t i = 0; i < 3; i++) length = WEIR_MIN(length * s->extent[i], (uint64_t)MOST_BYTES);
    size = start + stride * WEIR_MAX(length, WEIR_MIN(USUAL_LENGTH, USUAL_BYTES / stride));
  }
  return WEIR_MIN(size, (uint64_t)MOST_BYTES);
}

static void fill(seeder *s, weir_host_memory *memory, const weir_type *declared, range kind) {
  weir_scalar_cursor cursor = weir_cursor_at_start(s->inputs->tool.arena, declared);
  const weir_type *type;
  uint64_t offset;
  for (s->position = 0; s->position < memory->size && weir_cursor_next(&cursor, &type, &offset);
       s->position++) {
    unsigned size = weir_scalar_size(type);
    if (offset / 2 >= memory->size) return; // Offsets need not rise steadily.
    uint64_t bits = weir_is_float(type) ? weir_float_to_bits(weir_float_type_format(type),
                                                             draw_float(s, kind, type))
                                        : draw_integer(s, kind, size * 8);
    if (offset + size <= memory->size) memcpy(memory->data + offset, &bits, size);
  }
}

static range range_for(const seeder *s, const weir_slot *slot) {
  size_t recipe = s->trial % WEIR_RECIPE_COUNT;
  return slot->kind == WEIR_SLOT_STORAGE || weir_slot_has_record(slot) ? recipes[recipe].data
                                                                       : recipes[recipe].parameters;
}

/// Large enough for every view, and filled by one of them.
static weir_host_memory *make_memory(seeder *s, const weir_slot *slot) {
  uint64_t size = 0;
  for (size_t i = 0; i < slot->view_count; i++)
    size = WEIR_MAX(size, size_for(s, weir_buffer_type(slot, i)));
  weir_host_memory *memory = weir_create_memory(s->inputs, size);
  size_t turn = s->trial + s->trial / WEIR_RECIPE_COUNT;
  if (memory && slot->view_count)
    fill(s, memory, weir_buffer_type(slot, turn % slot->view_count), range_for(s, slot));
  return memory;
}

// ---- Images

static weir_sampler draw_sampler(seeder *s) {
  uint8_t filter = draw(s) % 2, mode = draw(s) % WEIR_ADDRESS_MIRROR_CLAMP_TO_EDGE;
  return (weir_sampler){filter,         filter, filter, {mode, mode, mode}, WEIR_COMPARE_LESS,
                        .max_lod = 1000};
}

/// About as large as the dispatch.
static weir_image shape_image(const seeder *s, const weir_slot *slot) {
  enum { LEAST_SIDE = 16, MOST_SIDE = 128, LAYERS = 6, LEVELS = 3 };
  weir_image image = weir_image_for(s->inputs->tool.arena, slot);
  bool is_line = image.type == WEIR_IMAGE_1D || image.type == WEIR_IMAGE_1D_ARRAY ||
                 image.type == WEIR_IMAGE_BUFFER;
  bool is_cube = image.type == WEIR_IMAGE_CUBE || image.type == WEIR_IMAGE_CUBE_ARRAY;
  for (size_t i = 0; i < (is_line ? 1 : 2); i++)
    image.extent[i] =
        is_cube ? LEAST_SIDE : WEIR_MIN(WEIR_MAX(s->extent[i], LEAST_SIDE), MOST_SIDE);
  if (image.type == WEIR_IMAGE_3D) image.extent[2] = LAYERS;
  else if (image.type > WEIR_IMAGE_3D && image.type != WEIR_IMAGE_BUFFER) image.layers = LAYERS;
  if (slot->kind != WEIR_SLOT_STORAGE_IMAGE && image.type != WEIR_IMAGE_BUFFER &&
      image.samples == 1)
    image.level_count = LEVELS;
  return image;
}

static weir_buffer make_image(seeder *s, const weir_slot *slot) {
  weir_image image = shape_image(s, slot);
  image.sampler = draw_sampler(s);
  weir_host_memory *memory = weir_create_memory(s->inputs, weir_image_lay_out(&image));
  if (!memory) return (weir_buffer){0};
  image.data = memory->data;
  memory->element = weir_channel_type(s->inputs->tool.context, &image.format);
  unsigned size = weir_scalar_size(memory->element);
  fill(s, memory, weir_spirv_array_type(memory->element, (uint32_t)(memory->size / size), size),
       range_for(s, slot));
  return (weir_buffer){.memory = memory,
                       .image = weir_arena_copy(s->inputs->tool.arena, &image, 1, sizeof image)};
}

// ---- All that is bound

/// Past the first few descriptors of an array, the same memories come round again.
static weir_status seed_binding(seeder *s, const weir_buffers *given, const weir_slot *slot) {
  uint32_t count = !slot->is_array ? 1 : slot->count ? slot->count : SOME_DESCRIPTORS;
  weir_buffer made[SOME_DESCRIPTORS] = {0};
  for (uint32_t i = 0; i < WEIR_MIN(count, (uint32_t)MOST_DESCRIPTORS); i++) {
    weir_place place = {NULL, slot->set, slot->binding, i, slot, weir_buffer_type(slot, 0)};
    if (weir_supplied_at(given, place)) continue;
    weir_buffer *next = &made[i % SOME_DESCRIPTORS];
    if (!next->memory && weir_slot_has_record(slot)) *next = make_image(s, slot);
    else if (!next->memory) next->memory = make_memory(s, slot);
    if (!next->memory) return WEIR_FAILED;
    next->place = place;
    weir_push(s->inputs->tool.arena, &s->inputs->buffers, *next);
  }
  return WEIR_OK;
}

static bool needs_input(const weir_buffers *given, const weir_slot *slot) {
  if (slot->kind == WEIR_SLOT_PUSH || slot->kind == WEIR_SLOT_VALUE)
    return slot->used && !given->push;
  return slot->used && slot->kind != WEIR_SLOT_REPORT && slot->kind != WEIR_SLOT_LOCAL &&
         !weir_slot_is_log(slot);
}

weir_status weir_seed_inputs(const weir_check *check, weir_trial *trial,
                             const uint32_t local_size[3], unsigned number, bool *added) {
  weir_buffers *inputs = &trial->inputs, given = *inputs;
  seeder s = {inputs, &check->landmarks,
              weir_hash_mix(weir_hash_mix(1, check->options->seed), number), .trial = number};
  for (size_t i = 0; i < 3; i++)
    s.extent[i] = WEIR_MIN((uint64_t)local_size[i] * trial->groups[i], (uint64_t)MOST_BYTES);
  trial->has_extreme_floats = recipes[number % WEIR_RECIPE_COUNT].data >= LARGE;
  given.buffers.at = weir_arena_copy(inputs->tool.arena, given.buffers.at, given.buffers.count,
                                     sizeof(weir_buffer));
  for (size_t i = 0; i < inputs->interface->slot_count; i++) {
    const weir_slot *slot = &inputs->interface->slots[i];
    if (!needs_input(&given, slot)) continue;
    if (slot->kind == WEIR_SLOT_PUSH) inputs->push = make_memory(&s, slot);
    if (slot->kind == WEIR_SLOT_PUSH ? !inputs->push : seed_binding(&s, &given, slot))
      return WEIR_FAILED;
  }
  *added = inputs->memories.count > given.memories.count;
  return WEIR_OK;
}
