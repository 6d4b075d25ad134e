// What a slot says of the images that it takes.
#include <weir/internal/buffers.h>
#include <weir/internal/image_state.h>

const weir_format *weir_declared_format(weir_arena *arena, const weir_slot *slot) {
  weir_image_state state;
  if (!slot->state.count || weir_parse_image_state(arena, slot->state.at, &state)) return NULL;
  return weir_format_find(state.format);
}

static const weir_type *sampled_type(const weir_slot *slot) {
  const weir_type *type = slot->view_count ? slot->views[0].type : NULL;
  while (type && weir_spirv_is_composite(type)) type = weir_spirv_element_type(type, 0);
  while (weir_type_is(type, &weir_spirv_sampled_image_type_def) ||
         weir_type_is(type, &weir_spirv_image_type_def))
    type = weir_attr_type(weir_spirv_type_operands(type).at[0]);
  return type && weir_is_scalar(type) ? type : NULL;
}

weir_image weir_image_for(weir_arena *arena, const weir_slot *slot) {
  const weir_format *format = weir_declared_format(arena, slot);
  const weir_type *texel = sampled_type(slot);
  char letter = texel ? weir_scalar_letter(texel) : 'f';
  if (!format)
    format = weir_format_named(weir_arena_format(
        arena, "%s_%s", letter != 'f' && weir_scalar_size(texel) == 8 ? "R64" : "R32G32B32A32",
        letter == 'f'   ? "SFLOAT"
        : letter == 'i' ? "SINT"
                        : "UINT"));
  return (weir_image){.format = *format,
                      .type = slot->image_types ? (uint32_t)__builtin_ctz(slot->image_types)
                                                : WEIR_IMAGE_2D,
                      .samples = slot->is_multisampled ? 4 : 1};
}

const weir_type *weir_channel_type(weir_context *ctx, const weir_format *format) {
  unsigned bits = WEIR_MAX(format->bits[0], format->bits[3]);
  if (format->block_extent > 1) return weir_integer_type(ctx, 8);
  if (format->decompress || (bits != 8 && bits != 16 && bits < 32))
    return weir_integer_type(ctx, format->block_size == 8 ? 16 : 8 * format->block_size);
  bool is_signed = format->numeric == WEIR_NUMERIC_SNORM || format->numeric == WEIR_NUMERIC_SINT;
  char name[8];
  (void)snprintf(name, sizeof name, "%c%u",
                 format->numeric == WEIR_NUMERIC_FLOAT ? 'f'
                 : is_signed                           ? 'i'
                                                       : 'u',
                 bits);
  return weir_find_scalar_type(ctx, weir_str(name));
}
