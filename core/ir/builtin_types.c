// The builtin types.
//
//   integer          ints: width, signedness
//   float            ints: format
//   vector, tensor   ints: the shape; types: the element
//   function         ints: the number of inputs; types: the inputs, then the results
#include "ir/storage.h"
#include <weir/internal/float_format.h>

const weir_type_def weir_integer_type_def = {.name = "builtin.integer"};
const weir_type_def weir_float_type_def = {.name = "builtin.float"};
const weir_type_def weir_index_type_def = {.name = "builtin.index"};
const weir_type_def weir_none_type_def = {.name = "builtin.none"};
const weir_type_def weir_vector_type_def = {.name = "builtin.vector"};
const weir_type_def weir_tensor_type_def = {.name = "builtin.tensor"};
const weir_type_def weir_function_type_def = {.name = "builtin.function"};

static bool is(const weir_type *type, const weir_type_def *def) {
  return type && type->base.def == def;
}

const weir_type *weir_integer_type_with_sign(weir_context *ctx, unsigned width,
                                             weir_signedness signedness) {
  return weir_type_get(ctx, &weir_integer_type_def,
                       &(weir_params){.ints = WEIR_INTS(width, signedness)});
}

const weir_type *weir_integer_type(weir_context *ctx, unsigned width) {
  bool cached = width < WEIR_COUNT_OF(ctx->signless_types);
  if (cached && ctx->signless_types[width]) return ctx->signless_types[width];
  const weir_type *type = weir_integer_type_with_sign(ctx, width, WEIR_SIGNLESS);
  if (cached) ctx->signless_types[width] = type;
  return type;
}

const weir_type *weir_float_type(weir_context *ctx, weir_float_format format) {
  bool cached = (size_t)format < WEIR_COUNT_OF(ctx->float_types);
  if (cached && ctx->float_types[format]) return ctx->float_types[format];
  const weir_type *type =
      weir_type_get(ctx, &weir_float_type_def, &(weir_params){.ints = WEIR_INTS(format)});
  if (cached) ctx->float_types[format] = type;
  return type;
}

const weir_type *weir_index_type(weir_context *ctx) {
  return weir_type_get(ctx, &weir_index_type_def, NULL);
}

const weir_type *weir_none_type(weir_context *ctx) {
  return weir_type_get(ctx, &weir_none_type_def, NULL);
}

const weir_type *weir_vector_type(const weir_type *element, size_t length) {
  weir_params params = {.ints = WEIR_INTS((int64_t)length), .types = {&element, 1}};
  return weir_type_get(element->base.context, &weir_vector_type_def, &params);
}

const weir_type *weir_tensor_type(const weir_type *element, weir_ints shape) {
  weir_params params = {.ints = shape, .types = {&element, 1}};
  return weir_type_get(element->base.context, &weir_tensor_type_def, &params);
}

const weir_type *weir_function_type(weir_context *ctx, weir_types inputs, weir_types results) {
  weir_arena *scratch = weir_arena_create(ctx);
  const weir_type **types = WEIR_NEW(scratch, const weir_type *, inputs.count + results.count);
  for (size_t i = 0; i < inputs.count; i++) types[i] = inputs.at[i];
  for (size_t i = 0; i < results.count; i++) types[inputs.count + i] = results.at[i];
  weir_params params = {.ints = WEIR_INTS((int64_t)inputs.count),
                        .types = {types, inputs.count + results.count}};
  const weir_type *type = weir_type_get(ctx, &weir_function_type_def, &params);
  weir_arena_destroy(scratch);
  return type;
}

bool weir_is_integer(const weir_type *type) { return is(type, &weir_integer_type_def); }
bool weir_is_float(const weir_type *type) { return is(type, &weir_float_type_def); }

bool weir_is_bool(const weir_type *type) {
  return weir_is_integer(type) && type->base.params.ints.at[0] == 1;
}

bool weir_is_vector(const weir_type *type) {
  if (!is(type, &weir_vector_type_def)) return false;
  const weir_params *params = &type->base.params;
  return params->ints.count == 1 && params->ints.at[0] > 0 && !params->attrs.count;
}

unsigned weir_bit_width(const weir_type *type) { return type ? type->bit_width : 0; }

unsigned weir_find_bit_width(const weir_type *type) {
  if (weir_is_integer(type)) return (unsigned)type->base.params.ints.at[0];
  if (weir_is_float(type)) return weir_float_format_width(weir_float_type_format(type));
  return is(type, &weir_index_type_def) ? 64 : 0;
}

weir_signedness weir_integer_signedness(const weir_type *type) {
  return weir_is_integer(type) ? (weir_signedness)type->base.params.ints.at[1] : WEIR_SIGNLESS;
}

weir_float_format weir_float_type_format(const weir_type *type) {
  return weir_is_float(type) ? (weir_float_format)type->base.params.ints.at[0] : WEIR_F64;
}

static bool is_shaped(const weir_type *type) {
  return is(type, &weir_vector_type_def) || is(type, &weir_tensor_type_def);
}

const weir_type *weir_element_type(const weir_type *type) {
  return is_shaped(type) ? type->base.params.types.at[0] : type;
}

size_t weir_element_count(const weir_type *type) {
  if (!is_shaped(type)) return 1;
  size_t count = 1;
  weir_ints shape = type->base.params.ints;
  for (size_t i = 0; i < shape.count; i++) {
    if (shape.at[i] < 0) return 1;
    if (__builtin_mul_overflow(count, (size_t)shape.at[i], &count)) return SIZE_MAX;
  }
  return count;
}

const weir_type *weir_with_element_type(const weir_type *type, const weir_type *element) {
  if (!is_shaped(type)) return element;
  weir_params params = type->base.params;
  params.types = (weir_types){&element, 1};
  return weir_type_get(type->base.context, type->base.def, &params);
}

const weir_type *weir_bool_shaped_like(const weir_type *type) {
  return weir_with_element_type(type, weir_integer_type(type->base.context, 1));
}

weir_types weir_function_inputs(const weir_type *type) {
  if (!is(type, &weir_function_type_def)) return WEIR_NO_TYPES;
  return (weir_types){type->base.params.types.at, (size_t)type->base.params.ints.at[0]};
}

weir_types weir_function_results(const weir_type *type) {
  if (!is(type, &weir_function_type_def)) return WEIR_NO_TYPES;
  weir_types all = type->base.params.types;
  size_t inputs = weir_function_inputs(type).count;
  return (weir_types){all.at + inputs, all.count - inputs};
}
