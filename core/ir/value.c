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
