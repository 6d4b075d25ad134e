#include <weir/internal/llvm_build.h>

weir_value *weir_llvm_numbers(weir_builder *b, const weir_type *element, weir_ints numbers) {
  const weir_type *type = weir_vector_type(element, numbers.count);
  return weir_llvm_constant(b, type, weir_bits_attr(type, numbers));
}

weir_value *weir_llvm_binary(weir_builder *b, const weir_op_def *def, weir_value *lhs,
                             weir_value *rhs) {
  weir_op_spec spec = {.def = def, .operands = WEIR_VALUES(lhs, rhs)};
  return weir_op_result(weir_build(b, &spec), 0);
}

weir_value *weir_llvm_both(weir_builder *b, weir_value *first, weir_value *second) {
  if (!first || !second) return first ? first : second;
  return first == second ? first : weir_llvm_and(b, first, second);
}

weir_value *weir_llvm_shuffle(weir_builder *b, weir_value *first, weir_value *second,
                              weir_ints picks) {
  return weir_llvm_shufflevector(b, first, second ? second : first, picks);
}

weir_value *weir_llvm_resize_float(weir_builder *b, const weir_type *type, weir_value *x) {
  unsigned from = weir_element_width(weir_value_type(x)), to = weir_element_width(type);
  if (weir_value_type(x) == type) return x;
  if (from < to) return weir_llvm_fpext(b, type, x);
  if (from == to) x = weir_llvm_fpext(b, weir_floats_like(type, WEIR_F32), x);
  return weir_llvm_fptrunc(b, type, x);
}

weir_value *weir_llvm_address(weir_builder *b, weir_value *base, weir_value *offset) {
  if (!weir_op_is(weir_value_op(base), &weir_llvm_zero_op))
    return weir_llvm_byte_offset(b, base, offset);
  const weir_type *type = weir_with_element_type(weir_value_type(offset), weir_value_type(base));
  return weir_llvm_inttoptr(b, type, offset);
}

weir_value *weir_llvm_byte_offset_imm(weir_builder *b, weir_value *address, int64_t bytes) {
  return bytes ? weir_llvm_byte_offset(b, address, weir_llvm_i64(b, bytes)) : address;
}

weir_value *weir_llvm_load_unaligned(weir_builder *b, const weir_type *type, weir_value *address) {
  weir_value *value = weir_llvm_load(b, type, address);
  weir_llvm_load_set_alignment(weir_value_op(value), 1);
  return value;
}

weir_op *weir_llvm_store_unaligned(weir_builder *b, weir_value *value, weir_value *address) {
  weir_op *store = weir_llvm_store(b, value, address);
  weir_llvm_store_set_alignment(store, 1);
  return store;
}

void weir_llvm_clear(weir_builder *b, weir_value *address, int64_t bytes) {
  weir_value *zero = weir_llvm_constant_int(b, weir_int_type(b, 8), 0);
  weir_llvm_memset(b, address, zero, weir_llvm_i64(b, bytes), false);
}

weir_block *weir_llvm_next_block(weir_builder *b) {
  return weir_block_create(weir_block_region(b->block), weir_block_next(b->block));
}

void weir_llvm_jump(weir_builder *b, weir_block *target, weir_values args) {
  weir_llvm_br(b, (weir_successor){target, args});
}

weir_op *weir_llvm_branch(weir_builder *b, weir_value *condition, weir_block *if_true,
                          weir_block *if_false) {
  return weir_llvm_cond_br(b, condition, (weir_successor){.block = if_true},
                           (weir_successor){.block = if_false});
}

void weir_llvm_expect_first(weir_op *branch) {
  weir_llvm_cond_br_set_branch_weights(branch, WEIR_INTS(2000, 1));
}
