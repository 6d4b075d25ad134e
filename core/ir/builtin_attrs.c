// The builtin attributes.
//
//   integer, float   types: the type; ints: the value, in several words if wider than 64 bits
//   dense            types: the shaped type; ints: each element, or one for all if they are equal
//   integer array    types: the element; ints: the values
//   string           text; types: the type, if it has one
//   type             types: the type
//   array            attrs: the elements
//   symbol           attrs: the name, then any nested names, as strings
#include "ir/storage.h"

const weir_attr_def weir_unit_attr_def = {.name = "builtin.unit"};
const weir_attr_def weir_integer_attr_def = {.name = "builtin.integer"};
const weir_attr_def weir_float_attr_def = {.name = "builtin.float"};
const weir_attr_def weir_dense_attr_def = {.name = "builtin.dense"};
const weir_attr_def weir_int_array_attr_def = {.name = "builtin.dense_array"};
const weir_attr_def weir_string_attr_def = {.name = "builtin.string"};
const weir_attr_def weir_type_attr_def = {.name = "builtin.type"};
const weir_attr_def weir_array_attr_def = {.name = "builtin.array"};
const weir_attr_def weir_symbol_attr_def = {.name = "builtin.symbol_ref"};

enum { FEW_ELEMENTS = 32 };

static bool is(const weir_attr *attr, const weir_attr_def *def) {
  return attr && attr->base.def == def;
}

// The one spelling of a bit pattern, so that equal values are one attribute.
static int64_t normalise(const weir_type *element, int64_t bits) {
  unsigned width = weir_bit_width(element);
  if (weir_is_float(element) || width <= 1 || weir_integer_signedness(element) == WEIR_UNSIGNED)
    return (int64_t)weir_zero_extend((uint64_t)bits, width);
  return weir_sign_extend((uint64_t)bits, width);
}

static const weir_attr *numbers_attr(const weir_attr_def *def, const weir_type *type,
                                     weir_ints bits) {
  weir_context *ctx = type->base.context;
  weir_arena *scratch = bits.count > FEW_ELEMENTS ? weir_arena_create(ctx) : NULL;
  int64_t few[FEW_ELEMENTS], *values = scratch ? WEIR_NEW(scratch, int64_t, bits.count) : few;
  const weir_type *element = weir_element_type(type);
  bool all_equal = bits.count > 0;
  for (size_t i = 0; i < bits.count; i++) {
    values[i] = normalise(element, bits.at[i]);
    all_equal &= values[i] == values[0];
  }
  size_t count = all_equal && def == &weir_dense_attr_def ? 1 : bits.count;
  const weir_attr *attr =
      weir_attr_get(ctx, def, &(weir_params){.ints = {values, count}, .types = {&type, 1}});
  weir_arena_destroy(scratch);
  return attr;
}

const weir_attr *weir_bits_attr(const weir_type *type, weir_ints bits) {
  if (weir_element_type(type) != type) return numbers_attr(&weir_dense_attr_def, type, bits);
  return numbers_attr(weir_is_float(type) ? &weir_float_attr_def : &weir_integer_attr_def, type,
                      bits);
}

const weir_attr *weir_integer_attr(const weir_type *type, int64_t value) {
  return weir_bits_attr(type, (weir_ints){&value, 1});
}

const weir_attr *weir_float_attr(const weir_type *type, double value) {
  if (!weir_is_float(weir_element_type(type))) return NULL;
  weir_float_format format = weir_float_type_format(weir_element_type(type));
  return weir_integer_attr(type, (int64_t)weir_float_to_bits(format, value));
}

const weir_attr *weir_int_array_attr(const weir_type *element, weir_ints values) {
  return numbers_attr(&weir_int_array_attr_def, element, values);
}

const weir_attr *weir_unit_attr(weir_context *ctx) {
  return weir_attr_get(ctx, &weir_unit_attr_def, NULL);
}

const weir_attr *weir_bool_attr(weir_context *ctx, bool value) {
  return weir_integer_attr(weir_integer_type(ctx, 1), value);
}

const weir_attr *weir_enum_attr(weir_context *ctx, const weir_attr_def *def, int64_t value) {
  return weir_attr_get(ctx, def, &(weir_params){.ints = {&value, 1}});
}

const weir_attr *weir_string_attr(weir_context *ctx, weir_string text) {
  return weir_attr_get(ctx, &weir_string_attr_def, &(weir_params){.text = text});
}

const weir_attr *weir_type_attr(const weir_type *type) {
  return weir_attr_get(type->base.context, &weir_type_attr_def,
                       &(weir_params){.types = {&type, 1}});
}

const weir_attr *weir_array_attr(weir_context *ctx, weir_attrs elements) {
  return weir_attr_get(ctx, &weir_array_attr_def, &(weir_params){.attrs = elements});
}

const weir_attr *weir_symbol_attr(const weir_attr *name) {
  if (is(name, &weir_symbol_attr_def)) return name;
  return weir_attr_get(name->base.context, &weir_symbol_attr_def,
                       &(weir_params){.attrs = {&name, 1}});
}

int64_t weir_attr_int_at(const weir_attr *attr, size_t index) {
  weir_ints ints = weir_attr_ints(attr);
  if (ints.count == 1) return ints.at[0];
  return index < ints.count ? ints.at[index] : 0;
}

double weir_attr_float_at(const weir_attr *attr, size_t index) {
  const weir_type *element = weir_element_type(weir_attr_type(attr));
  int64_t bits = weir_attr_int_at(attr, index);
  if (!weir_is_float(element)) return (double)bits;
  return weir_float_from_bits(weir_float_type_format(element), (uint64_t)bits);
}

int64_t weir_attr_int(const weir_attr *attr) { return weir_attr_int_at(attr, 0); }
double weir_attr_float(const weir_attr *attr) { return weir_attr_float_at(attr, 0); }

static bool is_numeric(const weir_attr *attr) {
  return is(attr, &weir_integer_attr_def) || is(attr, &weir_float_attr_def) ||
         is(attr, &weir_dense_attr_def);
}

bool weir_attr_is_splat(const weir_attr *attr) {
  return is_numeric(attr) && attr->base.params.ints.count == 1;
}

weir_ints weir_attr_ints(const weir_attr *attr) {
  return attr ? attr->base.params.ints : (weir_ints){NULL, 0};
}

weir_string weir_attr_string(const weir_attr *attr) {
  if (is(attr, &weir_symbol_attr_def)) attr = attr->base.params.attrs.at[0];
  return attr ? attr->base.params.text : weir_str("");
}

const weir_type *weir_attr_type(const weir_attr *attr) {
  return is_numeric(attr) || is(attr, &weir_type_attr_def) ? attr->base.params.types.at[0] : NULL;
}

weir_attrs weir_attr_elements(const weir_attr *attr) {
  return is(attr, &weir_array_attr_def) ? attr->base.params.attrs : (weir_attrs){NULL, 0};
}
