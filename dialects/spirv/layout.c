// Sizes, offsets and strides: those that decorations give, or else the natural ones.
#include <weir/internal/containers.h>

#include "types.h"

#define MAX_SIZE (UINT64_C(1) << 62)

static const weir_spirv_layout unknown = {.alignment = 1};

static weir_spirv_layout scalar_layout(uint64_t size) {
  return (weir_spirv_layout){true, size, size, size};
}

static uint64_t power_of_two_from(uint64_t value) {
  uint64_t power = 1;
  while (power < value) power *= 2;
  return power;
}

static bool is_struct(weir_spirv_view view) {
  return weir_type_is(view.type, &weir_spirv_struct_type_def);
}

static bool is_matrix(weir_spirv_view view) {
  return weir_type_is(view.type, &weir_spirv_matrix_type_def);
}

weir_spirv_view weir_spirv_element_view(weir_spirv_view view, size_t index) {
  if (!is_struct(view)) {
    view.type = weir_spirv_element_type(view.type, index);
    return view;
  }
  weir_spirv_member member = weir_spirv_struct_member(view.type, index);
  const weir_attr *stride =
      weir_spirv_find_decoration(member.decorations, WEIR_SPIRV_DECORATION_MATRIX_STRIDE);
  // On anything but matrices the decorations mean nothing, and a vector would take them for its
  // own.
  const weir_type *inner = member.type;
  while (stride && (weir_type_is(inner, &weir_spirv_array_type_def) ||
                    weir_type_is(inner, &weir_spirv_runtime_array_type_def)))
    inner = weir_spirv_element_type(inner, 0);
  if (!stride || !weir_type_is(inner, &weir_spirv_matrix_type_def))
    return (weir_spirv_view){.type = member.type};
  return (weir_spirv_view){
      member.type, (uint32_t)weir_spirv_decoration_word(stride, 0),
      weir_spirv_find_decoration(member.decorations, WEIR_SPIRV_DECORATION_ROW_MAJOR) != NULL};
}

static uint64_t stride_between(weir_spirv_view view, weir_spirv_layout element) {
  uint32_t declared = weir_spirv_type_stride(view.type);
  if (declared) return declared;
  if (!view.matrix_stride) return element.size;
  if (weir_is_vector(view.type)) return view.row_major ? view.matrix_stride : element.size;
  if (!is_matrix(view)) return element.size;
  const weir_type *component = weir_element_type(weir_spirv_element_type(view.type, 0));
  return view.row_major ? weir_spirv_layout_of((weir_spirv_view){.type = component}).size
                        : view.matrix_stride;
}

uint64_t weir_spirv_element_stride(weir_spirv_view view) {
  weir_spirv_view element = weir_spirv_element_view(view, 0);
  if (weir_spirv_pointee(view.type)) element.type = weir_spirv_pointee(view.type);
  return stride_between(view, weir_spirv_layout_of(element));
}

static weir_spirv_layout sequence_layout(weir_spirv_view view) {
  weir_spirv_layout element = weir_spirv_layout_of(weir_spirv_element_view(view, 0));
  uint64_t count = weir_spirv_element_count(view.type), stride = stride_between(view, element);
  if (weir_type_is(view.type, &weir_spirv_runtime_array_type_def))
    return (weir_spirv_layout){element.is_known, 0, 0, element.alignment};
  if (!element.is_known || !count || (stride && count > MAX_SIZE / stride))
    return (weir_spirv_layout){.alignment = element.alignment};

  weir_spirv_layout layout = {true, count * stride, (count - 1) * stride + element.extent,
                              element.alignment};
  if (weir_is_vector(view.type) && stride == element.size)
    layout.size = layout.alignment = power_of_two_from(layout.size);
  if (is_matrix(view) && view.row_major) layout.size = element.size;
  layout.size = WEIR_MAX(layout.size, layout.extent);
  layout.is_known = layout.size <= MAX_SIZE;
  return layout;
}

// ---- Structs. The context remembers each one's layout, as the body of a type made for that.

static const weir_type_def remembered_layout_def = {.name = "spirv.remembered_layout"};
enum { IS_KNOWN, SIZE, EXTENT, ALIGNMENT, FIRST_OFFSET };

// Fills in the offsets up to and including that of the first member of unknown size.
static weir_spirv_layout place_members(weir_spirv_view view, int64_t *offsets) {
  bool is_packed = weir_spirv_find_decoration(weir_spirv_struct_decorations(view.type),
                                              WEIR_SPIRV_DECORATION_CPACKED) != NULL;
  weir_spirv_layout layout = {.is_known = true, .alignment = 1};
  for (size_t i = 0; i < weir_spirv_element_count(view.type); i++) {
    weir_spirv_layout member = weir_spirv_layout_of(weir_spirv_element_view(view, i));
    uint64_t alignment = is_packed ? 1 : member.alignment;
    int64_t declared = weir_spirv_struct_member(view.type, i).offset;
    uint64_t offset = declared >= 0 ? (uint64_t)declared : weir_align_up(layout.size, alignment);
    offsets[i] = (int64_t)offset;
    if (!member.is_known || offset + member.size > MAX_SIZE) return unknown;
    layout.size = WEIR_MAX(layout.size, offset + member.size);
    layout.extent = WEIR_MAX(layout.extent, offset + member.extent);
    layout.alignment = WEIR_MAX(layout.alignment, alignment);
  }
  layout.size = weir_align_up(layout.size, layout.alignment);
  return layout;
}

static const int64_t *remembered_layout(weir_spirv_view view) {
  weir_context *ctx = weir_type_context(view.type);
  const weir_type *key =
      weir_type_get(ctx, &remembered_layout_def, &(weir_params){.types = WEIR_TYPES(view.type)});
  if (!weir_type_body(key)) {
    weir_arena *arena = weir_arena_create(ctx);
    size_t count = FIRST_OFFSET + weir_spirv_element_count(view.type);
    int64_t *numbers = WEIR_NEW(arena, int64_t, count);
    weir_spirv_layout layout = place_members(view, numbers + FIRST_OFFSET);
    numbers[IS_KNOWN] = layout.is_known;
    numbers[SIZE] = (int64_t)layout.size;
    numbers[EXTENT] = (int64_t)layout.extent;
    numbers[ALIGNMENT] = (int64_t)layout.alignment;
    weir_type_set_body(key, &(weir_params){.ints = {numbers, count}});
    weir_arena_destroy(arena);
  }
  return weir_type_body(key)->ints.at;
}

static weir_spirv_layout struct_layout(weir_spirv_view view) {
  if (weir_spirv_struct_is_identified(view.type) && !weir_type_body(view.type)) return unknown;
  const int64_t *numbers = remembered_layout(view);
  return (weir_spirv_layout){numbers[IS_KNOWN] != 0, (uint64_t)numbers[SIZE],
                             (uint64_t)numbers[EXTENT], (uint64_t)numbers[ALIGNMENT]};
}

weir_spirv_layout weir_spirv_layout_of(weir_spirv_view view) {
  if (!view.type) return unknown;
  if (weir_bit_width(view.type))
    return scalar_layout(power_of_two_from((weir_bit_width(view.type) + 7) / 8));
  if (weir_spirv_is_pointer(view.type) ||
      weir_spirv_type_opcode(view.type) == WEIR_SPIRV_OPCODE_TYPE_EVENT)
    return scalar_layout(8);
  if (is_struct(view)) return struct_layout(view);
  return weir_spirv_is_composite(view.type) ? sequence_layout(view) : unknown;
}

uint64_t weir_spirv_element_offset(weir_spirv_view view, size_t index) {
  if (!is_struct(view)) return index * weir_spirv_element_stride(view);
  weir_spirv_member member = weir_spirv_struct_member(view.type, index);
  if (!member.type) return 0;
  return (uint64_t)(member.offset >= 0 ? member.offset
                                       : remembered_layout(view)[FIRST_OFFSET + index]);
}
