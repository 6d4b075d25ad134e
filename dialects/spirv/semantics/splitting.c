// How a spirv.Variable of a struct, array or matrix type is split. Vectors are promoted whole.
#include "semantics.h"

static const weir_type *content_type(const weir_op *slot) {
  return weir_spirv_pointee(weir_value_type(weir_op_result(slot, 0)));
}

static size_t part_count(const weir_op *slot) {
  if (weir_is_vector(content_type(slot))) return 0;
  return weir_spirv_element_count(content_type(slot));
}

// Whether no arithmetic on this pointer could reach a neighbour of what it points to.
static bool stays_within(const weir_value *pointer) {
  weir_for_each_use (use, pointer) {
    const weir_op *user = weir_use_op(use);
    if (weir_spirv_is_address_use(use)) continue;
    if (!weir_spirv_is_access_chain(user) || weir_op_operands(user).count == 1 ||
        !stays_within(weir_op_result(user, 0)))
      return false;
  }
  return true;
}

// Logical pointers have no arithmetic, so the part's pointer may then go anywhere.
static bool may_become_part(const weir_op *chain) {
  const weir_value *pointer = weir_op_result(chain, 0);
  const weir_type *type = weir_value_type(pointer);
  bool keeps_type =
      type == weir_spirv_pointer_type(weir_spirv_pointee(type), WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
  return (keeps_type && !weir_spirv_is_in_kernel(chain)) || stays_within(pointer);
}

static int64_t part_used(const weir_use *use) {
  const weir_op *user = weir_use_op(use);
  if (weir_spirv_debug_instruction(user) == WEIR_DEBUG_DECLARE) return WEIR_PARTS_ALL_WRITTEN;
  if (weir_spirv_is_address_use(use)) {
    if (weir_spirv_is_volatile(user)) return WEIR_PARTS_UNKNOWN;
    // No composite instruction may take or give a variable pointer. Without those, a module that
    // has pointers in a composite is yet to be legalized, which splitting is a step of.
    const weir_type *content = weir_spirv_pointee(weir_operand_type(user, weir_use_index(use)));
    if (weir_spirv_holds_logical_pointer(user, content) && weir_spirv_has_variable_pointers(user))
      return WEIR_PARTS_UNKNOWN;
    bool is_written = !weir_op_is(user, &weir_spirv_load_op) && weir_use_index(use) == 0;
    return is_written ? WEIR_PARTS_ALL_WRITTEN : WEIR_PARTS_ALL_READ;
  }
  int64_t index;
  if (!weir_spirv_is_access_chain(user) || weir_op_operands(user).count == 1 ||
      !weir_spirv_splat_of(weir_op_operand(user, 1), &index) || index < 0)
    return WEIR_PARTS_UNKNOWN;
  return may_become_part(user) ? index : WEIR_PARTS_UNKNOWN;
}

// A variable that holds a physical pointer has to say whether that pointer may alias.
static void declare_aliasing(weir_op *variable) {
  const weir_type *type = content_type(variable);
  while (weir_type_is(type, &weir_spirv_array_type_def)) type = weir_spirv_element_type(type, 0);
  if (!weir_spirv_is_pointer(type) ||
      weir_spirv_pointer_storage_class(type) != WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER ||
      weir_spirv_op_decoration(variable, WEIR_SPIRV_DECORATION_RESTRICT_POINTER) ||
      weir_spirv_op_decoration(variable, WEIR_SPIRV_DECORATION_ALIASED_POINTER))
    return;
  weir_spirv_decorate(variable, weir_spirv_decoration_attr(weir_op_context(variable),
                                                           WEIR_SPIRV_DECORATION_ALIASED_POINTER,
                                                           (weir_attrs){0}));
}

static weir_value *build_part(weir_builder *b, const weir_op *slot, size_t index) {
  const weir_type *type = weir_spirv_element_type(content_type(slot), index);
  weir_value *initial = weir_first_value(weir_op_operands(slot));
  if (initial) initial = weir_spirv_build_extract(b, initial, WEIR_INTS((int64_t)index));
  bool is_constant = initial && weir_spirv_constant_of(initial);
  weir_value *part = weir_spirv_build_variable(b, type, is_constant ? initial : NULL);
  if (initial && !is_constant) weir_spirv_store(b, part, initial);
  if (b->status != WEIR_OK) return part;
  weir_op_set_extra_attrs(weir_value_op(part), weir_op_extra_attrs(slot));
  declare_aliasing(weir_value_op(part));
  return part;
}

static weir_status erase_if_unused(const weir_value *whole) {
  weir_op *op = weir_value_op(whole);
  bool is_unused = weir_op_is(op, &weir_spirv_composite_construct_op) && weir_op_is_dead(op);
  return is_unused ? weir_op_erase(op) : WEIR_OK;
}

static weir_status load_parts(weir_builder *b, weir_op *load, weir_slot_parts parts) {
  weir_arena *arena = weir_arena_create(b->context);
  weir_value **values = WEIR_NEW(arena, weir_value *, parts.count);
  for (size_t i = 0; i < parts.count; i++) values[i] = weir_spirv_load(b, parts.at[i].slot);
  weir_value *whole = weir_spirv_composite_construct(b, weir_value_type(weir_op_result(load, 0)),
                                                     (weir_values){values, parts.count});
  weir_arena_destroy(arena);
  if (b->status != WEIR_OK) return b->status;
  weir_op_set_extra_attrs(weir_value_op(whole), weir_op_extra_attrs(load));
  weir_replace(b, load, whole);
  // A part goes straight to those that want it, so that a copy of it still shows as one.
  weir_for_each_use (use, whole) {
    weir_op *user = weir_use_op(use);
    if (!weir_op_is(user, &weir_spirv_composite_extract_op) || weir_op_extra_attrs(user) ||
        weir_attr_elements(weir_op_attr_field(user, 0)).count != 1)
      continue;
    size_t index = weir_spirv_word_at(weir_op_attr_field(user, 0), 0);
    weir_replace(b, user, weir_op_operand(weir_value_op(whole), index));
  }
  return erase_if_unused(whole);
}

static weir_status store_parts(weir_builder *b, weir_op *store, weir_slot_parts parts) {
  for (size_t i = 0; i < parts.count; i++) {
    weir_value *value = weir_spirv_build_extract(b, weir_op_operand(store, 1),
                                                 WEIR_INTS((int64_t)parts.at[i].index));
    weir_spirv_store(b, parts.at[i].slot, value);
  }
  const weir_value *whole = weir_op_operand(store, 1);
  return weir_erase(b, store) == WEIR_OK ? erase_if_unused(whole) : WEIR_FAILED;
}

static weir_status shorten_chain(weir_op *chain, weir_value *part) {
  weir_values operands = weir_op_operands(chain);
  if (operands.count == 2) {
    weir_value_replace_uses(weir_op_result(chain, 0), part);
    return weir_op_erase(chain);
  }
  weir_value *indices[WEIR_MAX_NESTING];
  size_t count = WEIR_MIN(operands.count - 2, WEIR_COUNT_OF(indices));
  for (size_t i = 0; i < count; i++) indices[i] = operands.at[i + 2];
  weir_op_set_operand(chain, 0, part);
  weir_op_set_operand_field(chain, 1, (weir_values){indices, count});
  return WEIR_OK;
}

static weir_status rewire(weir_builder *b, weir_use *use, weir_slot_parts parts) {
  weir_op *user = weir_use_op(use);
  if (weir_op_is(user, &weir_spirv_load_op)) return load_parts(b, user, parts);
  if (weir_op_is(user, &weir_spirv_store_op)) return store_parts(b, user, parts);
  if (weir_op_is(user, &weir_spirv_copy_memory_op)) return weir_spirv_expand_copy(user);
  if (weir_spirv_is_access_chain(user)) return shorten_chain(user, parts.at[0].slot);
  for (size_t i = 0; i < parts.count; i++)
    weir_spirv_describe_part(b, user, parts.at[i].slot, parts.at[i].index);
  return weir_erase(b, user);
}

const weir_splitting weir_spirv_variable_splitting = {
    .part_count = part_count, .part_used = part_used, .build_part = build_part, .rewire = rewire};
