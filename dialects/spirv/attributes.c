// Constants, operand attributes, and the version, capabilities and extensions of a module.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/containers.h>

#include "hooks.h"

// ---- Constants

const weir_attr *weir_spirv_null_attr(weir_context *ctx) {
  return weir_attr_get(ctx, &weir_spirv_null_attr_def, &(weir_params){0});
}

const weir_attr *weir_spirv_undef_attr(weir_context *ctx) {
  return weir_attr_get(ctx, &weir_spirv_undef_attr_def, &(weir_params){0});
}

const weir_attr *weir_spirv_replicate_attr(const weir_attr *element) {
  return weir_attr_get(weir_attr_context(element), &weir_spirv_replicate_attr_def,
                       &(weir_params){.attrs = WEIR_ATTRS(element)});
}

static const weir_attr *with_plain_zero(const weir_attr *value, const weir_type *type) {
  bool is_plain = weir_bit_width(weir_element_type(type)) != 0;
  return is_plain && weir_attr_is(value, &weir_spirv_null_attr_def)
             ? weir_bits_attr(type, WEIR_INTS(0))
             : value;
}

// A dense attribute holds nested arrays, or a matrix, row by row with nothing between.
static const weir_attr *dense_element(const weir_attr *value, const weir_type *type, size_t index) {
  const weir_type *element = weir_spirv_element_type(type, index);
  size_t count = weir_element_count(weir_attr_type(value)) / weir_spirv_element_count(type);
  const weir_type *held = element;
  if (!weir_bit_width(weir_element_type(element)))
    held = weir_tensor_type(weir_element_type(weir_attr_type(value)), WEIR_INTS((int64_t)count));
  if (count == 1 || weir_attr_is_splat(value))
    return weir_bits_attr(held, WEIR_INTS(weir_attr_int_at(value, index * count)));

  weir_arena *arena = weir_arena_create(weir_attr_context(value));
  int64_t *bits = WEIR_NEW(arena, int64_t, count);
  for (size_t i = 0; i < count; i++) bits[i] = weir_attr_int_at(value, index * count + i);
  const weir_attr *part = weir_bits_attr(held, (weir_ints){bits, count});
  weir_arena_destroy(arena);
  return part;
}

const weir_attr *weir_spirv_constant_element(const weir_attr *value, const weir_type *type,
                                             size_t index) {
  const weir_type *element = weir_spirv_element_type(type, index);
  size_t count = weir_spirv_element_count(type);
  if (!element || (count && index >= count)) return NULL;
  if (weir_attr_is(value, &weir_dense_attr_def))
    return count ? dense_element(value, type, index)
                 : weir_bits_attr(element, WEIR_INTS(weir_attr_int_at(value, 0)));
  if (weir_attr_is(value, &weir_spirv_replicate_attr_def))
    return with_plain_zero(weir_attr_params(value)->attrs.at[0], element);
  if (!weir_attr_is(value, &weir_array_attr_def)) return with_plain_zero(value, element);
  weir_attrs elements = weir_attr_elements(value);
  return index < elements.count ? with_plain_zero(elements.at[index], element) : NULL;
}

weir_value *weir_spirv_constant_int(weir_builder *b, const weir_type *type, int64_t value) {
  if (!weir_is_integer(weir_element_type(type)))
    return weir_builder_fail(b, "an integer constant cannot have type %s", weir_type_text(type));
  return weir_spirv_constant(b, type, weir_integer_attr(type, value));
}

weir_value *weir_spirv_constant_float(weir_builder *b, const weir_type *type, double value) {
  if (!weir_is_float(weir_element_type(type)))
    return weir_builder_fail(b, "a float constant cannot have type %s", weir_type_text(type));
  return weir_spirv_constant(b, type, weir_float_attr(type, value));
}

weir_value *weir_spirv_materialize_constant(weir_builder *b, const weir_attr *value,
                                            const weir_type *type) {
  if (weir_spirv_constant_fault(value, type)) return NULL;
  if (weir_attr_is(value, &weir_spirv_undef_attr_def)) return weir_spirv_undef(b, type);
  return weir_spirv_constant(b, type, value);
}

// ---- Operand attributes

const weir_attr *weir_spirv_literal_attr(weir_context *ctx, uint32_t word) {
  return weir_integer_attr(weir_index_type(ctx), word);
}

bool weir_spirv_is_literal(const weir_attr *operand) {
  if (weir_attr_is(operand, &weir_integer_attr_def))
    return weir_type_is(weir_attr_type(operand), &weir_index_type_def);
  return operand && weir_attr_def_of(operand)->cases.count;
}

const weir_attr *weir_spirv_string_attr(weir_context *ctx, weir_string text) {
  return weir_attr_get(ctx, &weir_spirv_string_attr_def, &(weir_params){.text = text});
}

const weir_type *weir_spirv_typed_type(const weir_attr *operand) {
  if (weir_attr_is(operand, &weir_spirv_typed_attr_def))
    return weir_attr_params(operand)->types.at[0];
  bool has_type = weir_attr_is(operand, &weir_integer_attr_def) ||
                  weir_attr_is(operand, &weir_float_attr_def) ||
                  weir_attr_is(operand, &weir_dense_attr_def);
  return has_type && !weir_spirv_is_literal(operand) ? weir_attr_type(operand) : NULL;
}

const weir_attr *weir_spirv_typed_value(const weir_attr *operand) {
  if (weir_attr_is(operand, &weir_spirv_typed_attr_def))
    return weir_attr_params(operand)->attrs.at[0];
  return weir_spirv_typed_type(operand) ? operand : NULL;
}

const weir_attr *weir_spirv_typed_attr(const weir_attr *value, const weir_type *type) {
  if (weir_spirv_typed_type(value) == type) return value;
  return weir_attr_get(weir_type_context(type), &weir_spirv_typed_attr_def,
                       &(weir_params){.types = WEIR_TYPES(type), .attrs = WEIR_ATTRS(value)});
}

const weir_attr *weir_spirv_id_enum_attr(const weir_attr_def *def, const weir_attr *operand) {
  weir_context *ctx = weir_attr_context(operand);
  const weir_attr *constant = weir_spirv_typed_value(operand);
  int64_t value = constant ? (int64_t)(uint32_t)weir_attr_int(constant) : -1;
  if (constant == operand && weir_attr_type(operand) == weir_integer_type(ctx, 32))
    return weir_enum_attr(ctx, def, value);
  return weir_attr_get(ctx, def,
                       &(weir_params){.ints = WEIR_INTS(value), .attrs = WEIR_ATTRS(operand)});
}

const weir_attr *weir_spirv_id_enum_operand(const weir_attr *enumerant) {
  weir_attrs source = weir_attr_params(enumerant)->attrs;
  if (source.count) return source.at[0];
  return weir_integer_attr(weir_integer_type(weir_attr_context(enumerant), 32),
                           weir_attr_int(enumerant));
}

const weir_attr *weir_spirv_words_attr(weir_context *ctx, weir_ints words) {
  const weir_attr *few[16];
  weir_arena *arena = words.count > WEIR_COUNT_OF(few) ? weir_arena_create(ctx) : NULL;
  const weir_attr **elements = arena ? WEIR_NEW(arena, const weir_attr *, words.count) : few;
  const weir_type *word = weir_integer_type(ctx, 32);
  for (size_t i = 0; i < words.count; i++) elements[i] = weir_integer_attr(word, words.at[i]);
  const weir_attr *list =
      weir_array_attr(ctx, (weir_attrs){words.count ? elements : NULL, words.count});
  weir_arena_destroy(arena);
  return list;
}

uint32_t weir_spirv_word_at(const weir_attr *words, size_t index) {
  weir_attrs elements = weir_attr_elements(words);
  return index < elements.count ? (uint32_t)weir_attr_int(elements.at[index]) : 0;
}

bool weir_spirv_accepts_words(const weir_attr *attr) {
  weir_attrs elements = weir_attr_elements(attr);
  for (size_t i = 0; i < elements.count; i++)
    if (!weir_attr_is(elements.at[i], &weir_integer_attr_def) ||
        weir_bit_width(weir_attr_type(elements.at[i])) != 32)
      return false;
  return weir_attr_is(attr, &weir_array_attr_def);
}

// ---- Version, capabilities and extensions

const weir_attr *weir_spirv_vce_attr(weir_context *ctx, weir_spirv_vce vce) {
  weir_arena *arena = weir_arena_create(ctx);
  int64_t *numbers = WEIR_NEW(arena, int64_t, vce.capabilities.count + 1);
  numbers[0] = vce.version;
  for (size_t i = 0; i < vce.capabilities.count; i++) numbers[i + 1] = vce.capabilities.at[i];
  weir_params params = {.ints = {numbers, vce.capabilities.count + 1}, .attrs = vce.extensions};
  const weir_attr *attr = weir_attr_get(ctx, &weir_spirv_vce_attr_def, &params);
  weir_arena_destroy(arena);
  return attr;
}

weir_spirv_vce weir_spirv_vce_of(const weir_attr *attr) {
  if (!weir_attr_is(attr, &weir_spirv_vce_attr_def)) return (weir_spirv_vce){0};
  const weir_params *params = weir_attr_params(attr);
  return (weir_spirv_vce){
      (uint32_t)params->ints.at[0], {params->ints.at + 1, params->ints.count - 1}, params->attrs};
}

void weir_spirv_require_capability(weir_op *module, weir_spirv_capability capability) {
  weir_spirv_vce vce = weir_spirv_vce_of(weir_spirv_module_vce_triple(module));
  if (!vce.version) return;
  for (size_t i = 0; i < vce.capabilities.count; i++)
    if (vce.capabilities.at[i] == capability) return;

  weir_arena *arena = weir_arena_create(weir_op_context(module));
  weir_int_vector all = {0};
  for (size_t i = 0; i < vce.capabilities.count; i++)
    weir_push(arena, &all, vce.capabilities.at[i]);
  weir_push(arena, &all, capability);
  vce.capabilities = WEIR_AS(weir_ints, all);
  weir_spirv_module_set_vce_triple(module, weir_spirv_vce_attr(weir_op_context(module), vce));
  weir_arena_destroy(arena);
}

weir_attrs weir_spirv_attrs_joined(weir_attrs first, weir_attrs second) {
  if (!second.count) return first;
  weir_context *ctx = weir_attr_context(second.at[0]);
  weir_arena *arena = weir_arena_create(ctx);
  size_t count = first.count + second.count;
  const weir_attr **all = WEIR_NEW(arena, const weir_attr *, count);
  for (size_t i = 0; i < first.count; i++) all[i] = first.at[i];
  for (size_t i = 0; i < second.count; i++) all[first.count + i] = second.at[i];
  weir_attrs joined = weir_attr_elements(weir_array_attr(ctx, (weir_attrs){all, count}));
  weir_arena_destroy(arena);
  return joined;
}

weir_attrs weir_spirv_attrs_with(weir_attrs list, const weir_attr *added) {
  return weir_spirv_attrs_joined(list, WEIR_ATTRS(added));
}

void weir_spirv_require_extension(weir_op *module, const char *extension) {
  weir_spirv_vce vce = weir_spirv_vce_of(weir_spirv_module_vce_triple(module));
  if (!vce.version) return;
  const weir_attr *name = weir_string_attr(weir_op_context(module), weir_str(extension));
  for (size_t i = 0; i < vce.extensions.count; i++)
    if (vce.extensions.at[i] == name) return;
  vce.extensions = weir_spirv_attrs_with(vce.extensions, name);
  weir_spirv_module_set_vce_triple(module, weir_spirv_vce_attr(weir_op_context(module), vce));
}
