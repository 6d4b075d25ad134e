// Bitwise ops, shifts and bit fields.
//
// A field may be empty or as wide as its base. LLVM makes a shift by the width poison, so those
// cases are chosen by a select, which ignores poison in the value that it does not take.
#include "formula.h"

/// An amount with its top bit set is out of range, so either extension will do. This one is MLIR's.
static weir_value *shift_amount(weir_builder *b, const weir_formula_args *in) {
  const weir_type *written = weir_element_type(type_of(weir_op_operand(in->match->op, 1)));
  return weir_llvm_resize(b, in->type, in->y, weir_integer_signedness(written) != WEIR_UNSIGNED);
}

enum { LEFT, RIGHT_LOGICAL, RIGHT_ARITHMETIC };

static weir_value *shift(weir_builder *b, const weir_formula_args *in) {
  static weir_binary_builder *const shifts[] = {[LEFT] = weir_llvm_shl,
                                                [RIGHT_LOGICAL] = weir_llvm_lshr,
                                                [RIGHT_ARITHMETIC] = weir_llvm_ashr};
  weir_value *amount = shift_amount(b, in);
  return shifts[in->variant](b, in->x, amount);
}

static weir_value *bit_count(weir_builder *b, const weir_formula_args *in) {
  weir_value *count = weir_llvm_ctpop(b, in->x);
  return weir_llvm_resize(b, in->type, count, false);
}

// ---- Bit fields

typedef struct bit_field {
  weir_value *offset, *count;
} bit_field;

static weir_value *spread(weir_builder *b, weir_value *scalar, const weir_type *type) {
  weir_value *shaped = weir_broadcast(b, scalar, type);
  return weir_llvm_resize(b, type, shaped, false);
}

static bit_field field_of(weir_builder *b, const weir_type *type, weir_value *offset,
                          weir_value *count) {
  bit_field field;
  field.offset = spread(b, offset, type);
  field.count = spread(b, count, type);
  return field;
}

/// Poison if `count` is the width.
static weir_value *low_ones(weir_builder *b, weir_value *count) {
  weir_value *ones = weir_llvm_int_like(b, count, -1);
  weir_value *high_ones = weir_llvm_shl(b, ones, count);
  return weir_llvm_xor(b, high_ones, ones);
}

static weir_value *unless_count_is(weir_builder *b, bit_field field, int64_t count,
                                   weir_value *usual, weir_value *special) {
  weir_value *is_special = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, field.count, count);
  return weir_llvm_select(b, is_special, special, usual);
}

static weir_value *zero_if_empty(weir_builder *b, bit_field field, weir_value *usual) {
  weir_value *zero = weir_llvm_int_like(b, usual, 0);
  return unless_count_is(b, field, 0, usual, zero);
}

static weir_value *insert_field(weir_builder *b, const weir_formula_args *in) {
  bit_field field = field_of(b, in->type, in->z, in->w);
  weir_value *ones = low_ones(b, field.count);
  weir_value *inside = weir_llvm_shl(b, ones, field.offset);
  weir_value *outside = weir_llvm_not(b, inside);
  weir_value *kept = weir_llvm_and(b, in->x, outside);
  weir_value *shifted = weir_llvm_shl(b, in->y, field.offset);
  weir_value *inserted = weir_llvm_and(b, shifted, inside);
  weir_value *result = weir_llvm_or(b, kept, inserted);
  result = unless_count_is(b, field, weir_element_width(in->type), result, in->y);
  return unless_count_is(b, field, 0, result, in->x);
}

static weir_value *extract_signed_field(weir_builder *b, const weir_formula_args *in) {
  bit_field field = field_of(b, in->type, in->y, in->z);
  weir_value *width = weir_llvm_int_like(b, in->x, weir_element_width(in->type));
  weir_value *end = weir_llvm_add(b, field.count, field.offset);
  weir_value *above = weir_llvm_sub(b, width, end);
  weir_value *at_top = weir_llvm_shl(b, in->x, above);
  weir_value *below = weir_llvm_add(b, field.offset, above);
  weir_value *result = weir_llvm_ashr(b, at_top, below);
  return zero_if_empty(b, field, result);
}

static weir_value *extract_unsigned_field(weir_builder *b, const weir_formula_args *in) {
  bit_field field = field_of(b, in->type, in->y, in->z);
  weir_value *ones = low_ones(b, field.count);
  weir_value *at_bottom = weir_llvm_lshr(b, in->x, field.offset);
  weir_value *result = weir_llvm_and(b, at_bottom, ones);
  result = unless_count_is(b, field, weir_element_width(in->type), result, in->x);
  return zero_if_empty(b, field, result);
}

// ---- Searches, which give -1 if there is no such bit

static weir_value *lowest_one(weir_builder *b, const weir_formula_args *in) {
  weir_value *position = weir_llvm_cttz(b, in->x, false);
  weir_value *is_zero = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, in->x, 0);
  weir_value *none = weir_llvm_int_like(b, in->x, -1);
  return weir_llvm_select(b, is_zero, none, position);
}

enum { UNLIKE_SIGN = 1 };

static weir_value *highest_one(weir_builder *b, const weir_formula_args *in) {
  weir_value *top = weir_llvm_int_like(b, in->x, weir_element_width(in->type) - 1);
  weir_value *bits = in->x;
  if (in->variant == UNLIKE_SIGN) {
    weir_value *sign = weir_llvm_ashr(b, bits, top);
    bits = weir_llvm_xor(b, bits, sign);
  }
  weir_value *zeros = weir_llvm_ctlz(b, bits, false);
  return weir_llvm_sub(b, top, zeros);
}

// clang-format off
const weir_patterns weir_spirv_bits_to_llvm = WEIR_PATTERNS(
    BECOMES(bitwise_and, and),
    BECOMES(bitwise_or, or),
    BECOMES(bitwise_xor, xor),
    BECOMES(bit_reverse, bitreverse),
    FORMULA(bit_count, bit_count),
    FORMULA(shift_left_logical, shift, LEFT),
    FORMULA(shift_right_logical, shift, RIGHT_LOGICAL),
    FORMULA(shift_right_arithmetic, shift, RIGHT_ARITHMETIC),
    FORMULA(bit_field_insert, insert_field),
    FORMULA(bit_field_sextract, extract_signed_field),
    FORMULA(bit_field_uextract, extract_unsigned_field),
    FORMULA(gl_find_ilsb, lowest_one),
    FORMULA(gl_find_umsb, highest_one),
    FORMULA(gl_find_smsb, highest_one, UNLIKE_SIGN));
// clang-format on
