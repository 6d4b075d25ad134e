// What builtin types become in a conversion to the llvm dialect.
#include "hooks.h"

static weir_status convert_number(weir_type_query *query, const weir_type *type) {
  const weir_type *element = weir_element_type(type);
  weir_context *ctx = weir_type_context(type);
  if (weir_is_integer(element) || element == weir_index_type(ctx))
    element = weir_integer_type(ctx, weir_bit_width(element));
  const weir_type *converted = weir_with_element_type(type, element);
  if (!weir_llvm_is_value_type(converted)) return weir_type_refuse(query, "LLVM has no such type");
  return weir_type_becomes(query, converted);
}

const weir_type_converter weir_llvm_type_converter = {
    .rules = WEIR_TYPE_RULES({.root = &weir_integer_type_def, .convert = convert_number},
                             {.root = &weir_index_type_def, .convert = convert_number},
                             {.root = &weir_float_type_def, .convert = convert_number},
                             {.root = &weir_vector_type_def, .convert = convert_number}),
};
