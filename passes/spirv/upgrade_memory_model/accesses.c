// Puts on each load, store, copy and image access what its memory was declared to be.
#include "upgrade.h"

#define ACCESS(NAME) WEIR_SPIRV_MEMORY_ACCESS_##NAME
#define TEXEL(NAME) WEIR_SPIRV_IMAGE_OPERANDS_##NAME

static bool may_be_coherent(weir_spirv_storage_class storage) {
  return storage == STORAGE(STORAGE_BUFFER) || storage == STORAGE(UNIFORM) ||
         storage == STORAGE(PHYSICAL_STORAGE_BUFFER) || storage == STORAGE(IMAGE) ||
         storage == STORAGE(CROSS_WORKGROUP) || storage == STORAGE(GENERIC);
}

static bool points_to_handle(const weir_type *pointer) {
  const weir_type *pointee = weir_spirv_pointee(pointer);
  return weir_spirv_pointer_storage_class(pointer) == STORAGE(UNIFORM_CONSTANT) ||
         weir_type_is(pointee, &weir_spirv_image_type_def);
}

static void add_access(weir_upgrade *u, weir_spirv_memory_operands *operands,
                       const weir_value *pointer, bool is_write) {
  const weir_type *type = weir_value_type(pointer);
  if (!weir_spirv_is_pointer(type) || points_to_handle(type)) return;
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(type);
  qualifiers found = weir_access_qualifiers(u->origins, pointer);
  if (found & VOLATILE) operands->access |= ACCESS(VOLATILE);
  bool is_workgroup = storage == STORAGE(WORKGROUP);
  uint32_t bit = is_write ? ACCESS(MAKE_POINTER_AVAILABLE) : ACCESS(MAKE_POINTER_VISIBLE);
  if (!(is_workgroup || (found & COHERENT && may_be_coherent(storage))) || operands->access & bit)
    return;
  operands->access |= bit | ACCESS(NON_PRIVATE_POINTER);
  *(is_write ? &operands->available_scope : &operands->visible_scope) =
      weir_enum_attr(weir_type_context(type), &weir_spirv_scope_attr_def,
                     is_workgroup ? WEIR_SPIRV_SCOPE_WORKGROUP : WEIR_SPIRV_SCOPE_QUEUE_FAMILY);
}

static void upgrade_copy(weir_upgrade *u, weir_op *op) {
  bool has_source_mask = weir_op_attr(op, "source_memory_access");
  bool gets_two_masks = has_source_mask || u->has_two_copy_masks;
  weir_spirv_memory_operands target = weir_spirv_memory_operands_of(op, 0);
  weir_spirv_memory_operands source = weir_spirv_memory_operands_of(op, has_source_mask);
  add_access(u, &target, weir_op_operand(op, 0), true);
  add_access(u, gets_two_masks ? &source : &target, weir_op_operand(op, 1), false);
  if (!target.access && !source.access) return;
  weir_spirv_set_memory_operands(op, 0, &target);
  if (gets_two_masks) weir_spirv_set_memory_operands(op, 1, &source);
}

void weir_upgrade_pointer_access(weir_upgrade *u, weir_op *op) {
  if (weir_op_is(op, &weir_spirv_copy_memory_op) ||
      weir_op_is(op, &weir_spirv_copy_memory_sized_op)) {
    upgrade_copy(u, op);
    return;
  }
  weir_spirv_memory_operands operands = weir_spirv_memory_operands_of(op, 0);
  uint32_t before = operands.access;
  add_access(u, &operands, weir_op_operand(op, 0), !weir_op_results(op).count);
  if (operands.access != before) weir_spirv_set_memory_operands(op, 0, &operands);
}

// ---- Images

/// Their ids are in the order of their bits.
static void insert_scope(weir_upgrade *u, weir_builder *b, weir_op *op, size_t field,
                         uint32_t lower_bits) {
  weir_values old = weir_op_operand_field(op, field);
  size_t position = weir_spirv_parameter_count(&weir_spirv_image_operands_attr_def, lower_bits);
  position = WEIR_MIN(position, old.count);
  weir_value **ids = WEIR_NEW(u->arena, weir_value *, old.count + 1);
  for (size_t i = 0; i < old.count; i++) ids[i + (i >= position)] = old.at[i];
  ids[position] =
      weir_spirv_constant_int(b, weir_integer_type(b->context, 32), WEIR_SPIRV_SCOPE_QUEUE_FAMILY);
  weir_op_set_operand_field(op, field, (weir_values){ids, old.count + 1});
}

weir_status weir_upgrade_image_access(weir_upgrade *u, weir_op *op, weir_spirv_slots slots) {
  qualifiers found = weir_access_qualifiers(u->origins, weir_op_operand(op, 0));
  if (!found) return WEIR_OK;
  size_t mask_field = slots.at[slots.count - 2].field, id_field = slots.at[slots.count - 1].field;
  uint32_t mask = (uint32_t)weir_attr_int(weir_op_attr_field(op, mask_field));
  uint32_t bit =
      weir_op_results(op).count ? TEXEL(MAKE_TEXEL_VISIBLE) : TEXEL(MAKE_TEXEL_AVAILABLE);
  weir_builder b = weir_builder_before(op);
  if (found & COHERENT && !(mask & bit)) insert_scope(u, &b, op, id_field, mask & (bit - 1));
  if (found & COHERENT) mask |= bit | TEXEL(NON_PRIVATE_TEXEL);
  if (found & VOLATILE) mask |= TEXEL(VOLATILE_TEXEL);
  weir_op_set_attr_field(op, mask_field,
                         weir_enum_attr(b.context, &weir_spirv_image_operands_attr_def, mask));
  return b.status;
}

// ---- Modf and Frexp

static weir_value *extract(weir_builder *b, weir_value *pair, int64_t member) {
  return weir_spirv_composite_extract(b, pair,
                                      weir_spirv_words_attr(b->context, WEIR_INTS(member)));
}

weir_status weir_upgrade_hidden_store(weir_upgrade *u, weir_op *op) {
  weir_value *x = weir_op_operand(op, 0), *pointer = weir_op_operand(op, 1);
  const weir_type *stored = weir_spirv_pointee(weir_value_type(pointer));
  if (!stored) return weir_op_error(op, "cannot be upgraded: it stores through an untyped pointer");
  weir_builder b = weir_builder_before(op);
  const weir_type *type =
      weir_spirv_plain_struct_type(b.context, WEIR_TYPES(weir_value_type(x), stored));
  weir_value *pair = weir_op_is(op, &weir_spirv_gl_modf_op)
                         ? weir_spirv_gl_modf_struct(&b, type, x)
                         : weir_spirv_gl_frexp_struct(&b, type, x);
  weir_value *result = extract(&b, pair, 0);
  weir_op *store = weir_spirv_store(&b, pointer, extract(&b, pair, 1));
  if (b.status) return b.status;
  if (weir_spirv_pointer_storage_class(weir_value_type(pointer)) ==
      STORAGE(PHYSICAL_STORAGE_BUFFER)) {
    weir_spirv_memory_operands aligned = {
        .access = ACCESS(ALIGNED), .alignment = weir_bit_width(weir_element_type(stored)) / 8};
    weir_spirv_set_memory_operands(store, 0, &aligned);
  }
  weir_upgrade_pointer_access(u, store);
  weir_op_set_extra_attrs(weir_value_op(result), weir_op_extra_attrs(op));
  weir_value_replace_uses(weir_op_result(op, 0), result);
  return weir_op_erase(op);
}
