// Makes up inputs from the types that an entry point declares.
//
// A number may be a count, an index or plain data, and only a run can tell. So each trial draws
// from other ranges, and push constants and uniform buffers get ranges of their own.
#include "check.h"

#include <math.h>

enum { LEAST_LENGTH = 4096, MOST_BYTES = 16 << 20, MOST_DESCRIPTORS = 4096, SOME_DESCRIPTORS = 8 };

typedef enum range { TINY, SMALL, COUNTS, SIGNED, WIDE, EDGES } range;

static const struct {
  range parameters, data;
} trials[WEIR_TRIAL_COUNT] = {{SMALL, SMALL}, {COUNTS, SIGNED}, {SMALL, WIDE},    {COUNTS, COUNTS},
                              {TINY, TINY},   {COUNTS, EDGES},  {SIGNED, SIGNED}, {WIDE, WIDE}};

typedef struct seeder {
  weir_buffers *inputs;
  uint64_t state, length;
  unsigned trial;
} seeder;

static uint64_t draw(seeder *s) {
  s->state += UINT64_C(0x9e3779b97f4a7c15);
  return weir_hash_mix(weir_hash_mix(s->state, 1), 2);
}

static uint64_t draw_integer(seeder *s, range kind, unsigned width) {
  uint64_t bits = draw(s);
  switch (kind) {
  case TINY: return bits % 3;
  case SMALL: return 1 + bits % 15;
  case COUNTS: return 16 + bits % 112;
  case SIGNED: return bits % 256 - 128;
  case WIDE: return bits;
  case EDGES: break;
  }
  const uint64_t edges[] = {0, UINT64_C(1) << (width - 1), UINT64_C(1) << draw(s) % width};
  return edges[bits % WEIR_COUNT_OF(edges)] + draw(s) % 3 - 1;
}

/// Always finite, even as a half.
static double draw_float(seeder *s, range kind) {
  static const double edges[] = {0, -0.0, 1, -1, 0.5, -0.5, 2, 255, -1024, 1.0 / 1024};
  if (kind == EDGES) return edges[draw(s) % WEIR_COUNT_OF(edges)];
  if (kind != WIDE) return (double)(int64_t)draw_integer(s, kind, 64) / (kind == TINY ? 1 : 8);
  double fraction = ldexp((double)(int64_t)draw(s), -63);
  return ldexp(fraction, (int)(draw(s) % 14) - 3);
}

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
  if (weir_type_is(view.type, &weir_spirv_runtime_array_type_def))
    size = start + s->length * WEIR_MIN(weir_spirv_element_stride(view), (uint64_t)MOST_BYTES);
  return WEIR_MIN(size, (uint64_t)MOST_BYTES);
}

static void fill(seeder *s, weir_host_memory *memory, const weir_type *declared, range kind) {
  weir_scalar_cursor cursor = weir_cursor_at_start(s->inputs->tool.arena, declared);
  const weir_type *type;
  uint64_t offset;
  for (uint64_t left = memory->size; left && weir_cursor_next(&cursor, &type, &offset); left--) {
    unsigned size = weir_scalar_size(type);
    if (offset / 2 >= memory->size) return; // Offsets need not rise steadily.
    uint64_t bits = weir_is_float(type)
                        ? weir_float_to_bits(weir_float_type_format(type), draw_float(s, kind))
                        : draw_integer(s, kind, size * 8);
    if (offset + size <= memory->size) memcpy(memory->data + offset, &bits, size);
  }
}

/// Large enough for every view, and filled by one of them.
static weir_host_memory *make_memory(seeder *s, const weir_slot *slot) {
  uint64_t size = 0;
  for (size_t i = 0; i < slot->view_count; i++)
    size = WEIR_MAX(size, size_for(s, weir_buffer_type(slot, i)));
  weir_host_memory *memory = weir_create_memory(s->inputs, size);
  if (memory && slot->view_count)
    fill(s, memory, weir_buffer_type(slot, s->trial % slot->view_count),
         slot->kind == WEIR_SLOT_STORAGE ? trials[s->trial].data : trials[s->trial].parameters);
  return memory;
}

/// A small square of each type, with a sampler that changes from trial to trial.
static weir_buffer make_image(seeder *s, const weir_slot *slot) {
  enum { SIDE = 16, LAYERS = 6 };
  weir_arena *arena = s->inputs->tool.arena;
  weir_image image = weir_image_for(arena, slot);
  bool is_line = image.type == WEIR_IMAGE_1D || image.type == WEIR_IMAGE_1D_ARRAY ||
                 image.type == WEIR_IMAGE_BUFFER;
  image.extent[0] = SIDE;
  image.extent[1] = is_line ? 1 : SIDE;
  if (image.type == WEIR_IMAGE_3D) image.extent[2] = LAYERS;
  else if (image.type > WEIR_IMAGE_3D && image.type != WEIR_IMAGE_BUFFER) image.layers = LAYERS;
  image.sampler.mag_filter = image.sampler.min_filter = s->trial % 2;
  image.sampler.compare = WEIR_COMPARE_LESS;
  weir_host_memory *memory = weir_create_memory(s->inputs, weir_image_lay_out(&image));
  if (!memory) return (weir_buffer){0};
  image.data = memory->data;
  memory->element = weir_channel_type(s->inputs->tool.context, &image.format);
  unsigned size = weir_scalar_size(memory->element);
  fill(s, memory, weir_spirv_array_type(memory->element, (uint32_t)(memory->size / size), size),
       trials[s->trial].data);
  return (weir_buffer){.memory = memory, .image = weir_arena_copy(arena, &image, 1, sizeof image)};
}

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

weir_status weir_seed_inputs(weir_buffers *inputs, uint64_t invocations, uint64_t seed,
                             unsigned trial, bool *added) {
  uint64_t length =
      WEIR_MAX((uint64_t)LEAST_LENGTH, 4 * WEIR_MIN(invocations, (uint64_t)MOST_BYTES));
  seeder s = {inputs, weir_hash_mix(weir_hash_mix(1, seed), trial), length, trial};
  weir_buffers given = *inputs;
  given.buffers.at = weir_arena_copy(inputs->tool.arena, given.buffers.at, given.buffers.count,
                                     sizeof(weir_buffer));
  for (size_t i = 0; i < inputs->interface->slot_count; i++) {
    const weir_slot *slot = &inputs->interface->slots[i];
    if (!slot->used || slot->kind == WEIR_SLOT_REPORT) continue;
    if (slot->kind != WEIR_SLOT_PUSH) {
      if (seed_binding(&s, &given, slot)) return WEIR_FAILED;
    } else if (!inputs->push) {
      inputs->push = make_memory(&s, slot);
      if (!inputs->push) return WEIR_FAILED;
    }
  }
  *added = inputs->memories.count > given.memories.count;
  return WEIR_OK;
}
