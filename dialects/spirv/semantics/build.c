// Short sequences of ops that several transformations build.
#include "semantics.h"

weir_value *weir_spirv_build_undef(weir_builder *b, const weir_type *type) {
  if (!weir_spirv_is_pointer(type) ||
      !weir_spirv_holds_logical_pointer(weir_block_parent(b->block), type))
    return weir_spirv_undef(b, type);
  return weir_spirv_constant(b, type, weir_spirv_null_attr(b->context));
}

weir_value *weir_spirv_build_variable(weir_builder *b, const weir_type *content,
                                      weir_value *initializer) {
  const weir_type *type = weir_spirv_pointer_type(content, WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
  return weir_spirv_variable(b, type, initializer, WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
}

weir_value *weir_spirv_build_extract(weir_builder *b, weir_value *composite, weir_ints indices) {
  if (!indices.count || b->status != WEIR_OK) return composite;
  const weir_op *source = weir_value_op(composite);
  if (weir_op_is(source, &weir_spirv_composite_construct_op) &&
      !weir_is_vector(weir_value_type(composite)) &&
      weir_op_operands(source).count == weir_spirv_element_count(weir_value_type(composite)))
    return weir_spirv_build_extract(b, weir_op_operand(source, (size_t)indices.at[0]),
                                    (weir_ints){indices.at + 1, indices.count - 1});
  const weir_type *type = weir_value_type(composite);
  const weir_attr *constant = weir_spirv_constant_of(composite);
  for (size_t i = 0; i < indices.count; i++) {
    if (constant) constant = weir_spirv_constant_element(constant, type, (size_t)indices.at[i]);
    type = weir_spirv_element_type(type, (size_t)indices.at[i]);
  }
  if (constant) return weir_spirv_constant(b, type, constant);
  if (weir_op_is(weir_value_op(composite), &weir_spirv_undef_op)) return weir_spirv_undef(b, type);
  return weir_spirv_composite_extract(b, composite, weir_spirv_words_attr(b->context, indices));
}

weir_value *weir_spirv_build_insert(weir_builder *b, weir_value *object, weir_value *composite,
                                    weir_ints indices) {
  if (!indices.count) return object;
  const weir_attr *words = weir_spirv_words_attr(b->context, indices);
  return weir_spirv_composite_insert(b, object, composite, words);
}

weir_value *weir_spirv_build_non_uniform(weir_builder *b, weir_value *value) {
  weir_value *copy = weir_spirv_copy_object(b, value);
  if (b->status == WEIR_OK)
    weir_spirv_decorate(
        weir_value_op(copy),
        weir_spirv_decoration_attr(b->context, WEIR_SPIRV_DECORATION_NON_UNIFORM, (weir_attrs){0}));
  return copy;
}

static void give_memory_operands(weir_op *access, weir_spirv_memory_operands operands,
                                 uint32_t inapplicable) {
  operands.access &= ~inapplicable;
  if (operands.access) weir_spirv_set_memory_operands(access, 0, &operands);
}

weir_status weir_spirv_expand_copy(weir_op *copy) {
  weir_builder b = weir_builder_before(copy);
  weir_value *value = weir_spirv_load(&b, weir_op_operand(copy, 1));
  weir_op *store = weir_spirv_store(&b, weir_op_operand(copy, 0), value);
  if (b.status != WEIR_OK) return b.status;
  size_t source_set = weir_op_attr(copy, "source_memory_access") ? 1 : 0;
  give_memory_operands(weir_value_op(value), weir_spirv_memory_operands_of(copy, source_set),
                       WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_AVAILABLE);
  give_memory_operands(store, weir_spirv_memory_operands_of(copy, 0),
                       WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_VISIBLE);
  return weir_op_erase(copy);
}

bool weir_spirv_store_initializer(weir_builder *b, weir_op *variable) {
  weir_value *initializer = weir_first_value(weir_op_operands(variable));
  if (!initializer) return false;
  weir_op_set_operand_field(variable, 0, WEIR_NO_VALUES);
  weir_spirv_store(b, weir_op_result(variable, 0), initializer);
  return true;
}

void weir_spirv_head_loop_like(weir_op *branch, const weir_op *header) {
  weir_op_set_reference(branch, WEIR_MERGE_FIELD, weir_spirv_merge_of(header));
  weir_op_set_reference(branch, WEIR_CONTINUE_FIELD, weir_spirv_continue_of(header));
  weir_op_set_attr(branch, "loop_control", weir_op_attr(header, "loop_control"));
  weir_op_set_attr(branch, "loop_parameters", weir_op_attr(header, "loop_parameters"));
}

void weir_spirv_stop_heading(weir_op *branch) {
  weir_op_set_reference(branch, WEIR_MERGE_FIELD, NULL);
  weir_op_set_reference(branch, WEIR_CONTINUE_FIELD, NULL);
  weir_op_set_attr(branch, "loop_control", NULL);
  weir_op_set_attr(branch, "loop_parameters", NULL);
  weir_op_set_attr(branch, "selection_control", NULL);
}

weir_op *weir_spirv_build_branch(weir_builder *b, weir_successor target, const weir_op *header) {
  weir_op *branch =
      weir_build(b, &(weir_op_spec){.def = &weir_spirv_branch_op, .successors = {&target, 1}});
  if (header && b->status == WEIR_OK) weir_spirv_head_loop_like(branch, header);
  return branch;
}

void weir_spirv_build_plain_branch(weir_builder *b, weir_successor target) {
  weir_spirv_build_branch(b, target, NULL);
}

weir_op *weir_spirv_build_breakable(weir_builder *b, weir_successor target, weir_block *merge) {
  weir_value *selector = weir_spirv_constant_int(b, weir_integer_type(b->context, 32), 0);
  return weir_build(b, &(weir_op_spec){.def = &weir_spirv_switch_op,
                                       .operands = {&selector, 1},
                                       .successors = {&target, 1},
                                       .references = {&merge, 1}});
}
