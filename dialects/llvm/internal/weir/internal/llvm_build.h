// Shorthands with which all of Weir's lowerings build llvm ops.
//
// Those that end in _imm take a number as their last operand, and give it the type of the first.
#ifndef WEIR_INTERNAL_LLVM_BUILD_H
#define WEIR_INTERNAL_LLVM_BUILD_H

#include <weir/dialect/llvm.h>
#include <weir/internal/float_format.h>
#include <weir/internal/ir.h>
#include <weir/internal/llvm.h>

// ---- Types

static inline const weir_type *weir_int_type(const weir_builder *b, unsigned width) {
  return weir_integer_type(b->context, width);
}
/// Integers of `width` bits in the shape of `type`.
static inline const weir_type *weir_integers_like(const weir_type *type, unsigned width) {
  return weir_with_element_type(type, weir_integer_type(weir_type_context(type), width));
}
static inline const weir_type *weir_floats_like(const weir_type *type, weir_float_format format) {
  return weir_with_element_type(type, weir_float_type(weir_type_context(type), format));
}
/// The bytes that a scalar takes in memory.
static inline int64_t weir_byte_size(const weir_type *type) {
  return weir_llvm_is_ptr(type) ? 8 : weir_bit_width(type) / 8;
}

// ---- Constants

static inline weir_value *weir_llvm_bool(weir_builder *b, bool value) {
  return weir_llvm_constant_int(b, weir_int_type(b, 1), value);
}
static inline weir_value *weir_llvm_i32(weir_builder *b, int64_t value) {
  return weir_llvm_constant_int(b, weir_int_type(b, 32), value);
}
static inline weir_value *weir_llvm_i64(weir_builder *b, int64_t value) {
  return weir_llvm_constant_int(b, weir_int_type(b, 64), value);
}
static inline weir_value *weir_llvm_f32(weir_builder *b, double value) {
  return weir_llvm_constant_float(b, weir_float_type(b->context, WEIR_F32), value);
}
static inline weir_value *weir_llvm_int_like(weir_builder *b, const weir_value *model,
                                             int64_t value) {
  return weir_llvm_constant_int(b, weir_value_type(model), value);
}
static inline weir_value *weir_llvm_float_like(weir_builder *b, const weir_value *model,
                                               double value) {
  return weir_llvm_constant_float(b, weir_value_type(model), value);
}
/// A vector of `element`.
WEIR_API weir_value *weir_llvm_numbers(weir_builder *b, const weir_type *element,
                                       weir_ints numbers);

// ---- Arithmetic

typedef weir_value *weir_binary_builder(weir_builder *b, weir_value *lhs, weir_value *rhs);

/// An op with two operands and no attributes, whose kind is not known beforehand.
WEIR_API weir_value *weir_llvm_binary(weir_builder *b, const weir_op_def *def, weir_value *lhs,
                                      weir_value *rhs);

#define WEIR_WITH_NUMBER(op, number_type, constant_like)                                           \
  static inline weir_value *weir_llvm_##op##_imm(weir_builder *b, weir_value *x, number_type y) {  \
    return weir_llvm_##op(b, x, constant_like(b, x, y));                                           \
  }
#define WEIR_WITH_INTEGER(op) WEIR_WITH_NUMBER(op, int64_t, weir_llvm_int_like)
#define WEIR_WITH_FLOAT(op) WEIR_WITH_NUMBER(op, double, weir_llvm_float_like)

// clang-format off
WEIR_WITH_INTEGER(and)  WEIR_WITH_INTEGER(or)   WEIR_WITH_INTEGER(xor)
WEIR_WITH_INTEGER(shl)  WEIR_WITH_INTEGER(lshr) WEIR_WITH_INTEGER(ashr)
WEIR_WITH_INTEGER(udiv) WEIR_WITH_INTEGER(urem) WEIR_WITH_INTEGER(sdiv) WEIR_WITH_INTEGER(srem)
WEIR_WITH_INTEGER(umin) WEIR_WITH_INTEGER(umax) WEIR_WITH_INTEGER(smin) WEIR_WITH_INTEGER(smax)
WEIR_WITH_INTEGER(usub_sat)
WEIR_WITH_FLOAT(fadd)   WEIR_WITH_FLOAT(fsub)   WEIR_WITH_FLOAT(fmul)   WEIR_WITH_FLOAT(fdiv)
WEIR_WITH_FLOAT(minnum) WEIR_WITH_FLOAT(maxnum)

/// Adding 0 and multiplying by 1 build nothing.
static inline weir_value *weir_llvm_add_imm(weir_builder *b, weir_value *x, int64_t y) {
  // clang-format on
  return y ? weir_llvm_add(b, x, weir_llvm_int_like(b, x, y)) : x;
}
static inline weir_value *weir_llvm_mul_imm(weir_builder *b, weir_value *x, int64_t y) {
  return y == 1 ? x : weir_llvm_mul(b, x, weir_llvm_int_like(b, x, y));
}
static inline weir_value *weir_llvm_icmp_imm(weir_builder *b, weir_llvm_predicate predicate,
                                             weir_value *x, int64_t y) {
  return weir_llvm_icmp(b, predicate, x, weir_llvm_int_like(b, x, y));
}
static inline weir_value *weir_llvm_fcmp_imm(weir_builder *b, weir_llvm_float_predicate predicate,
                                             weir_value *x, double y) {
  return weir_llvm_fcmp(b, predicate, x, weir_llvm_float_like(b, x, y));
}

/// Signed.
static inline weir_value *weir_llvm_clamp_imm(weir_builder *b, weir_value *x, int64_t low,
                                              int64_t high) {
  return weir_llvm_smin_imm(b, weir_llvm_smax_imm(b, x, low), high);
}
/// A NaN gives `low`.
static inline weir_value *weir_llvm_fclamp_imm(weir_builder *b, weir_value *x, double low,
                                               double high) {
  return weir_llvm_minnum_imm(b, weir_llvm_maxnum_imm(b, x, low), high);
}
/// Floats. A NaN gives the limit, which makes each of these one instruction on x86.
static inline weir_value *weir_llvm_at_least(weir_builder *b, weir_value *x, weir_value *low) {
  return weir_llvm_select(b, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGT, x, low), x, low);
}
static inline weir_value *weir_llvm_at_most(weir_builder *b, weir_value *x, weir_value *high) {
  return weir_llvm_select(b, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, x, high), x, high);
}
/// The number `chosen` where `condition` holds, and the float `otherwise` elsewhere.
static inline weir_value *weir_llvm_select_float(weir_builder *b, weir_value *condition,
                                                 double chosen, weir_value *otherwise) {
  return weir_llvm_select(b, condition, weir_llvm_float_like(b, otherwise, chosen), otherwise);
}

/// The conjunction of two conditions or masks, of which NULL is all true.
WEIR_API weir_value *weir_llvm_both(weir_builder *b, weir_value *first, weir_value *second);
/// Picks from one vector, or if `second` is not NULL from two.
WEIR_API weir_value *weir_llvm_shuffle(weir_builder *b, weir_value *first, weir_value *second,
                                       weir_ints picks);

// ---- Casts. Each gives its operand if that has the type already.

static inline weir_value *weir_llvm_reinterpret(weir_builder *b, const weir_type *type,
                                                weir_value *x) {
  return weir_value_type(x) == type ? x : weir_llvm_bitcast(b, type, x);
}
/// As integers of the same width.
static inline weir_value *weir_llvm_bits_of(weir_builder *b, weir_value *x) {
  const weir_type *type = weir_value_type(x);
  return weir_llvm_reinterpret(b, weir_integers_like(type, weir_element_width(type)), x);
}
static inline weir_value *weir_llvm_has_sign_bit(weir_builder *b, weir_value *x) {
  return weir_llvm_icmp_imm(b, WEIR_LLVM_SLT, weir_llvm_bits_of(b, x), 0);
}
/// Integers, cut or extended with zeros.
static inline weir_value *weir_llvm_to_width(weir_builder *b, unsigned width, weir_value *x) {
  return weir_llvm_resize(b, weir_integers_like(weir_value_type(x), width), x, false);
}
/// An i64 from two i32.
static inline weir_value *weir_llvm_join_words(weir_builder *b, weir_value *low, weir_value *high) {
  weir_value *shifted = weir_llvm_shl_imm(b, weir_llvm_to_width(b, 64, high), 32);
  return weir_llvm_or(b, shifted, weir_llvm_to_width(b, 64, low));
}
/// Floats, rounded to nearest.
WEIR_API weir_value *weir_llvm_resize_float(weir_builder *b, const weir_type *type, weir_value *x);
static inline weir_value *weir_llvm_to_format(weir_builder *b, weir_float_format format,
                                              weir_value *x) {
  return weir_llvm_resize_float(b, weir_floats_like(weir_value_type(x), format), x);
}

// ---- Memory

/// `base` plus `offset` bytes. A null constant as the base makes the offset an address.
WEIR_API weir_value *weir_llvm_address(weir_builder *b, weir_value *base, weir_value *offset);
WEIR_API weir_value *weir_llvm_byte_offset_imm(weir_builder *b, weir_value *address, int64_t bytes);
WEIR_API weir_value *weir_llvm_load_unaligned(weir_builder *b, const weir_type *type,
                                              weir_value *address);
WEIR_API weir_op *weir_llvm_store_unaligned(weir_builder *b, weir_value *value,
                                            weir_value *address);
WEIR_API void weir_llvm_clear(weir_builder *b, weir_value *address, int64_t bytes);

// ---- Control flow

/// An empty block after the builder's.
WEIR_API weir_block *weir_llvm_next_block(weir_builder *b);
WEIR_API void weir_llvm_jump(weir_builder *b, weir_block *target, weir_values args);
WEIR_API weir_op *weir_llvm_branch(weir_builder *b, weir_value *condition, weir_block *if_true,
                                   weir_block *if_false);
/// Says that a conditional branch nearly always goes to its first successor.
WEIR_API void weir_llvm_expect_first(weir_op *branch);

#endif
