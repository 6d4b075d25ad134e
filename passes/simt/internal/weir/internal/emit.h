// Shorthands for building llvm ops, which skip what would plainly do nothing.
#ifndef WEIR_SIMT_EMIT_H
#define WEIR_SIMT_EMIT_H

#include <weir/dialect/simt.h>
#include <weir/internal/ir.h>
#include <weir/internal/llvm.h>

static inline const weir_type *int_type(const weir_builder *b, unsigned width) {
  return weir_integer_type(b->context, width);
}

static inline weir_value *i32_constant(weir_builder *b, int64_t value) {
  return weir_llvm_constant_int(b, int_type(b, 32), value);
}

static inline weir_value *i64_constant(weir_builder *b, int64_t value) {
  return weir_llvm_constant_int(b, int_type(b, 64), value);
}

static inline weir_value *constant_like(weir_builder *b, const weir_value *model, int64_t value) {
  return weir_llvm_constant_int(b, weir_value_type(model), value);
}

/// Whether `value` is a scalar integer constant, and which.
static inline bool is_int_constant(const weir_value *value, int64_t *number) {
  const weir_attr *attr = weir_value_constant(value);
  *number = weir_attr_int(attr);
  return weir_attr_is(attr, &weir_integer_attr_def);
}

/// The bytes that a scalar takes in memory.
static inline int64_t byte_size(const weir_type *type) {
  return weir_llvm_is_ptr(type) ? 8 : weir_bit_width(type) / 8;
}

/// A constant vector of `element`.
weir_value *weir_emit_numbers(weir_builder *b, const weir_type *element, weir_ints numbers);
weir_value *weir_emit_binary(weir_builder *b, const weir_op_def *def, weir_value *lhs,
                             weir_value *rhs);
/// `def` with a constant on the right.
weir_value *weir_emit_with_constant(weir_builder *b, const weir_op_def *def, weir_value *lhs,
                                    int64_t rhs);
weir_value *weir_emit_plus(weir_builder *b, weir_value *value, int64_t addend);
weir_value *weir_emit_times(weir_builder *b, weir_value *value, int64_t factor);
weir_value *weir_emit_compare(weir_builder *b, weir_llvm_predicate predicate, weir_value *lhs,
                              int64_t rhs);
/// The conjunction of two conditions or masks, of which NULL is all true.
weir_value *weir_emit_both(weir_builder *b, weir_value *first, weir_value *second);
weir_value *weir_emit_shuffle(weir_builder *b, weir_value *first, weir_value *second,
                              weir_ints picks);
/// `base` plus `offset` bytes. A null constant as the base makes the offset an address.
weir_value *weir_emit_address(weir_builder *b, weir_value *base, weir_value *offset);
weir_value *weir_emit_displaced(weir_builder *b, weir_value *address, int64_t bytes);
/// Both promise no alignment.
weir_value *weir_emit_load(weir_builder *b, const weir_type *type, weir_value *address);
weir_op *weir_emit_store(weir_builder *b, weir_value *value, weir_value *address);
void weir_emit_clear(weir_builder *b, weir_value *address, int64_t bytes);

/// An empty block after the builder's.
weir_block *weir_emit_block(weir_builder *b);
void weir_emit_jump(weir_builder *b, weir_block *target, weir_values args);
weir_op *weir_emit_branch(weir_builder *b, weir_value *condition, weir_block *if_true,
                          weir_block *if_false);
/// Says that a conditional branch nearly always goes to its first successor.
void weir_expect_first_successor(weir_op *branch);

#endif
