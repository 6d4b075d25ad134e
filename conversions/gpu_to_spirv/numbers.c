// Emulated numbers, and numbers as bits.
#include "lowering.h"

weir_value *weir_gpu_int_like(weir_builder *b, const weir_value *like, int64_t value) {
  return b->status == WEIR_OK ? weir_spirv_constant_int(b, weir_value_type(like), value)
                              : (weir_value *)like;
}

static const weir_type *integers_like(const weir_value *like, unsigned width) {
  const weir_type *type = weir_value_type(like);
  return weir_with_element_type(type, weir_integer_type(weir_type_context(type), width));
}

static unsigned width_of(const weir_value *x) { return weir_element_width(weir_value_type(x)); }

weir_value *weir_gpu_resized(weir_builder *b, weir_value *x, unsigned width, bool is_signed) {
  if (width_of(x) == width) return x;
  return (is_signed ? weir_spirv_sconvert : weir_spirv_uconvert)(b, integers_like(x, width), x);
}

weir_value *weir_gpu_as_number(weir_builder *b, weir_value *x) {
  if (width_of(x) != 1) return x;
  weir_value *ones = weir_spirv_constant_int(b, integers_like(x, 32), -1);
  return weir_spirv_select(b, x, ones, weir_gpu_int_like(b, ones, 0));
}

static weir_value *has_any_of(weir_builder *b, weir_value *x, int64_t mask) {
  weir_value *bits = weir_spirv_bitwise_and(b, x, weir_gpu_int_like(b, x, mask));
  return weir_spirv_inot_equal(b, bits, weir_gpu_int_like(b, x, 0));
}

weir_value *weir_gpu_narrowed(weir_builder *b, weir_value *x, const weir_type *source) {
  unsigned width = weir_element_width(source);
  if (width >= width_of(x)) return x;
  if (width == 1) return has_any_of(b, x, 1);
  if (weir_is_float(source))
    return weir_gpu_from_bits(b, weir_gpu_to_bits(b, x, source), source, weir_value_type(x));
  weir_value *excess = weir_gpu_int_like(b, x, width_of(x) - width);
  return weir_spirv_shift_right_arithmetic(b, weir_spirv_shift_left_logical(b, x, excess), excess);
}

weir_value *weir_gpu_zero_extended(weir_builder *b, weir_value *x, const weir_type *source) {
  unsigned width = weir_element_width(source);
  if (width >= width_of(x)) return x;
  return weir_spirv_bitwise_and(
      b, x, weir_gpu_int_like(b, x, (int64_t)weir_zero_extend(UINT64_MAX, width)));
}

weir_value *weir_gpu_to_bits(weir_builder *b, weir_value *x, const weir_type *source) {
  if (weir_is_bool(source)) return weir_gpu_zero_extended(b, weir_gpu_as_number(b, x), source);
  if (!weir_is_float(source)) return width_of(x) < 32 ? weir_gpu_resized(b, x, 32, true) : x;
  const weir_type *f32 = weir_float_type(b->context, WEIR_F32);
  if (weir_float_type_format(source) == WEIR_F16) {
    if (weir_value_type(x) != f32) x = weir_spirv_fconvert(b, f32, x);
    return weir_spirv_gl_pack_half2x16(
        b, integers_like(x, 32),
        weir_spirv_composite_construct(b, weir_vector_type(f32, 2), WEIR_VALUES(x, x)));
  }
  weir_value *bits = weir_spirv_bitcast(b, integers_like(x, width_of(x)), x);
  if (weir_float_type_format(source) != WEIR_BF16) return bits;
  // To nearest, ties to even.
  weir_value *sixteen = weir_gpu_word(b, 16),
             *high = weir_spirv_shift_right_logical(b, bits, sixteen);
  weir_value *is_odd = weir_spirv_bitwise_and(b, high, weir_gpu_word(b, 1));
  weir_value *bias = weir_spirv_iadd(b, is_odd, weir_gpu_word(b, 0x7fff));
  weir_value *rounded = weir_spirv_shift_right_logical(b, weir_spirv_iadd(b, bits, bias), sixteen);
  weir_value *nan = weir_gpu_word(b, 0x7fc0);
  return weir_spirv_select(b, weir_spirv_is_nan(b, x), nan, rounded);
}

weir_value *weir_gpu_from_bits(weir_builder *b, weir_value *word, const weir_type *source,
                               const weir_type *type) {
  if (weir_is_bool(source)) return has_any_of(b, word, 0xff);
  if (!weir_is_float(source))
    return weir_gpu_narrowed(b, weir_gpu_resized(b, word, weir_bit_width(type), true), source);
  if (weir_float_type_format(source) == WEIR_BF16)
    word = weir_spirv_shift_left_logical(b, word, weir_gpu_word(b, 16));
  if (weir_float_type_format(source) != WEIR_F16) return weir_spirv_bitcast(b, type, word);
  const weir_type *f32 = weir_float_type(b->context, WEIR_F32);
  weir_value *x =
      weir_gpu_component(b, weir_spirv_gl_unpack_half2x16(b, weir_vector_type(f32, 2), word), 0);
  return type == f32 ? x : weir_spirv_fconvert(b, type, x);
}

weir_value *weir_gpu_cast(weir_builder *b, weir_value *x, const weir_type *type) {
  if (weir_value_type(x) == type) return x;
  return weir_op_result(weir_build(b, &(weir_op_spec){.def = &weir_builtin_cast_op,
                                                      .operands = {&x, 1},
                                                      .results = {&type, 1}}),
                        0);
}
