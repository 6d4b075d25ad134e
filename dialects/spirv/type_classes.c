// Which types belong to each class.
#include "type_classes.h"

#include <weir/dialect/spirv.h>

const weir_type *weir_spirv_bool_type(weir_context *ctx) { return weir_integer_type(ctx, 1); }
const weir_type *weir_spirv_word_type(weir_context *ctx) { return weir_integer_type(ctx, 32); }

static unsigned scalar_kind(const weir_type *type) {
  if (weir_is_float(type))
    return weir_float_type_format(type) <= WEIR_F8E5M2 ? WEIR_SPIRV_FLOAT : 0;
  unsigned width = weir_is_integer(type) ? weir_bit_width(type) : 0;
  if (width == 1) return weir_integer_signedness(type) == WEIR_SIGNLESS ? WEIR_SPIRV_BOOL : 0;
  return width && width <= 64 ? WEIR_SPIRV_INT : 0;
}

static bool is_numeric(const weir_type *type, unsigned kinds, unsigned width, size_t least,
                       size_t most) {
  const weir_type *scalar = type;
  if (weir_bit_width(type)) {
    if (least > 1) return false;
  } else if (weir_is_vector(type)) {
    size_t count = weir_element_count(type);
    if (count < 2 || count < least || count > most) return false;
    scalar = weir_element_type(type);
  } else {
    scalar = weir_spirv_foreign_component(type);
    if (!scalar || most == 1) return false;
  }
  return scalar_kind(scalar) & kinds && (!width || weir_bit_width(scalar) == width);
}

#define DEFINE_CLASS(name, description, ...)                                                       \
  bool weir_spirv_accepts_##name(const weir_type *type) { return is_numeric(type, __VA_ARGS__); }
WEIR_SPIRV_NUMERIC_CLASSES(DEFINE_CLASS)

const weir_type *weir_spirv_scalar_of(const weir_type *type) {
  if (weir_bit_width(type)) return type;
  if (weir_spirv_accepts_matrix(type)) type = weir_spirv_element_type(type, 0);
  const weir_type *component = weir_spirv_foreign_component(type);
  return component ? component : weir_element_type(type);
}

static bool is_complete(const weir_type *type) {
  return !weir_spirv_struct_is_identified(type) || weir_type_body(type);
}

bool weir_spirv_accepts_value(const weir_type *type) {
  if (weir_bit_width(type) || weir_type_is(type, &weir_vector_type_def))
    return weir_spirv_accepts_scalars(type);
  if (weir_spirv_pointee(type)) return is_complete(weir_spirv_pointee(type));
  weir_spirv_opcode opcode = weir_spirv_type_opcode(type);
  return opcode != WEIR_SPIRV_OPCODE_NOP && opcode != WEIR_SPIRV_OPCODE_TYPE_FUNCTION &&
         is_complete(type);
}

const weir_type *weir_spirv_pointer_in(const weir_type *type) {
  const weir_type *element = weir_spirv_type_opcode(type) == WEIR_SPIRV_OPCODE_TYPE_VECTOR
                                 ? weir_spirv_element_type(type, 0)
                                 : NULL;
  return weir_spirv_is_pointer(element) ? element : type;
}

bool weir_spirv_accepts_pointers(const weir_type *type) {
  return weir_spirv_is_pointer(weir_spirv_pointer_in(type));
}

bool weir_spirv_accepts_typed_pointer(const weir_type *type) {
  return weir_spirv_pointee(type) && is_complete(weir_spirv_pointee(type));
}

bool weir_spirv_accepts_matrix(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_matrix_type_def);
}

bool weir_spirv_accepts_square_matrix(const weir_type *type) {
  return weir_spirv_accepts_matrix(type) &&
         weir_spirv_element_count(type) == weir_element_count(weir_spirv_element_type(type, 0));
}

bool weir_spirv_accepts_structure(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_struct_type_def);
}

bool weir_spirv_accepts_image(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_image_type_def);
}

bool weir_spirv_accepts_sampled_image(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_sampled_image_type_def);
}

bool weir_spirv_accepts_cooperative_matrix(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_cooperative_matrix_type_def);
}
