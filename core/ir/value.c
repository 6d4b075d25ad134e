// Values and their uses.
#include "ir/storage.h"

const weir_type *weir_value_type(const weir_value *value) { return value->type; }
weir_block *weir_value_block(const weir_value *value) { return value_block(value); }
size_t weir_value_index(const weir_value *value) { return value->index; }
uint32_t weir_value_id(const weir_value *value) { return value->id; }

weir_op *weir_value_op(const weir_value *value) {
  return value && value->kind == WEIR_RESULT ? result_op(value) : NULL;
}

weir_location weir_value_location(const weir_value *value) {
  return value->kind == WEIR_RESULT ? result_op(value)->location
                                    : ((const weir_argument *)value)->location;
}

void weir_block_arg_set_location(weir_value *arg, weir_location location) {
  assert(arg->kind != WEIR_RESULT);
  ((weir_argument *)arg)->location = location;
}

const weir_attr *weir_value_constant(const weir_value *value) {
  const weir_op *op = weir_value_op(value);
  return op && op->kind->value_field >= 0 ? op_attrs(op)[op->kind->value_field] : NULL;
}

static const weir_attr *repeated_constant(const weir_value *value,
                                          bool (*is_element)(const weir_type *type)) {
  const weir_attr *constant = weir_value_constant(value);
  bool suits = weir_attr_is_splat(constant) && is_element(weir_element_type(value->type)) &&
               is_element(weir_element_type(weir_attr_type(constant)));
  return suits ? constant : NULL;
}

static unsigned element_width(const weir_value *value) {
  return weir_bit_width(weir_element_type(value->type));
}

static bool is_integer_or_index(const weir_type *type) {
  return weir_is_integer(type) || weir_type_is(type, &weir_index_type_def);
}

bool weir_value_is_uint(const weir_value *value, uint64_t *constant) {
  const weir_attr *attr = repeated_constant(value, is_integer_or_index);
  unsigned width = element_width(value);
  if (!attr || width > 64) return false;
  *constant = weir_zero_extend((uint64_t)weir_attr_int(attr), width);
  return true;
}

bool weir_value_is_int(const weir_value *value, int64_t *constant) {
  uint64_t bits;
  if (!weir_value_is_uint(value, &bits)) return false;
  *constant = weir_sign_extend(bits, element_width(value));
  return true;
}

bool weir_value_is_float(const weir_value *value, double *constant) {
  const weir_attr *attr = repeated_constant(value, weir_is_float);
  if (attr) *constant = weir_attr_float(attr);
  return attr != NULL;
}

void weir_value_set_type(weir_value *value, const weir_type *type) {
  weir_op *owner = weir_value_op(value);
  if (value->type == type || (owner && owner->placeholder)) return;
  value->type = type;
  value_block(value)->module->version++;
  if (owner) note_change(owner);
  for (weir_use *use = value->first_use; use; use = use->next) note_change(use_op(use));
}

bool weir_value_has_one_use(const weir_value *value) {
  return value->first_use && !value->first_use->next;
}

void weir_value_replace_uses(weir_value *value, weir_value *replacement) {
  while (value != replacement && value->first_use)
    weir_op_set_operand(use_op(value->first_use), weir_use_index(value->first_use), replacement);
}

weir_use *weir_value_first_use(const weir_value *value) { return value->first_use; }
weir_use *weir_use_next(const weir_use *use) { return use ? use->next : NULL; }
weir_op *weir_use_op(const weir_use *use) { return use_op(use); }
size_t weir_use_index(const weir_use *use) { return use_index(use); }

bool weir_values_have_types(weir_values values, weir_types types) {
  if (values.count != types.count) return false;
  for (size_t i = 0; i < values.count; i++)
    if (weir_value_type(values.at[i]) != types.at[i]) return false;
  return true;
}
