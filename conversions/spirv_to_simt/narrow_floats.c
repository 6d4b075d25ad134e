// bfloat16 and the 8-bit floats, which few CPUs compute with. Their values are integers of their
// bits.
//
// Before the conversion, each op that computes with them is made to do so in f32. That leaves only
// FConvert to and from f32, which becomes integer arithmetic, and so runs on all lanes at once.
#include "lowering.h"
#include <math.h>
#include <weir/internal/rewrite.h>

/// Older grammars lack this decoration.
#define SATURATED_TO_LARGEST_NORMAL ((weir_spirv_decoration)4216)

bool weir_is_narrow_float(const weir_type *type) {
  return weir_format_bit(type) & (1u << WEIR_BF16 | 1u << WEIR_F8E4M3FN | 1u << WEIR_F8E5M2);
}

static bool is_f32(const weir_type *type) { return weir_format_bit(type) == 1u << WEIR_F32; }

// ---- Computing in f32

static bool computes(const weir_op *op) {
  static const weir_op_def *const others[] = {&weir_spirv_dot_op,
                                              &weir_spirv_vector_times_scalar_op,
                                              &weir_spirv_ext_inst_op,
                                              &weir_spirv_group_non_uniform_all_equal_op,
                                              &weir_spirv_group_non_uniform_fadd_op,
                                              &weir_spirv_group_non_uniform_fmul_op,
                                              &weir_spirv_group_non_uniform_fmin_op,
                                              &weir_spirv_group_non_uniform_fmax_op};
  for (size_t i = 0; i < WEIR_COUNT_OF(others); i++)
    if (weir_op_is(op, others[i])) return true;
  return weir_op_has_trait(op, WEIR_ELEMENTWISE) && !weir_op_is(op, &weir_spirv_select_op);
}

static weir_value *convert_towards(weir_builder *b, const weir_match *m, const weir_type *type,
                                   weir_spirv_fp_rounding_mode mode) {
  weir_op *op = weir_build(b, &(weir_op_spec){.def = weir_op_def_of(m->op),
                                              .operands = m->operands,
                                              .results = WEIR_TYPES(type)});
  if (!b->status)
    weir_spirv_decorate(op, weir_spirv_decoration_with_word(
                                b->context, WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE, mode));
  return weir_op_result(op, 0);
}

/// Of the two floats around the value, the one whose last bit is set. That bit stands for all that
/// were lost, so the next rounding is as if it were the first.
static weir_value *round_to_odd(weir_builder *b, const weir_match *m, const weir_type *type) {
  weir_value *up = convert_towards(b, m, type, WEIR_SPIRV_FP_ROUNDING_MODE_RTP);
  weir_value *down = convert_towards(b, m, type, WEIR_SPIRV_FP_ROUNDING_MODE_RTN);
  weir_value *last_bit = weir_llvm_and_imm(b, weir_llvm_bits_of(b, up), 1);
  return weir_llvm_select(b, weir_llvm_icmp_imm(b, WEIR_LLVM_NE, last_bit, 0), up, down);
}

static weir_status compute_in_f32(weir_builder *b, const weir_match *m) {
  if (!computes(m->op)) return WEIR_NO_MATCH;
  const weir_type *type = weir_op_results(m->op).count ? weir_result_type(m->op) : NULL;
  bool is_resize = weir_op_is(m->op, &weir_spirv_fconvert_op);
  if (is_resize && (is_f32(type) || is_f32(weir_operand_type(m->op, 0)))) return WEIR_NO_MATCH;

  bool has_widened = false;
  for (size_t i = 0; i < m->operands.count; i++) {
    const weir_type *from = weir_operand_type(m->op, i);
    if (!weir_is_narrow_float(from)) continue;
    weir_value *wide = weir_spirv_fconvert(b, weir_floats_like(from, WEIR_F32), m->operands.at[i]);
    if (b->status) return b->status;
    weir_op_set_operand(m->op, i, wide);
    has_widened = true;
  }
  if (!type || !weir_is_narrow_float(type) || (is_resize && has_widened))
    return has_widened ? WEIR_OK : WEIR_NO_MATCH;

  // With no narrow operand, the op is a conversion.
  const weir_type *wide = weir_floats_like(type, WEIR_F32);
  weir_value *result =
      has_widened
          ? weir_op_result(weir_build_like(b, m->op, weir_op_operands(m->op), WEIR_TYPES(wide)), 0)
          : round_to_odd(b, m, wide);
  result = weir_spirv_fconvert(b, type, result);
  weir_attrs decorations = weir_spirv_op_decorations(m->op);
  for (size_t i = 0; i < decorations.count && !b->status; i++)
    weir_spirv_decorate(weir_value_op(result), decorations.at[i]);
  return weir_replace(b, m->op, result);
}

static const weir_patterns any_op = WEIR_PATTERNS({.rewrite = compute_in_f32});

weir_status weir_widen_narrow_floats(const weir_lowering *lowering) {
  weir_for_each_op_within (op, lowering->kernel)
    if (weir_op_results(op).count && weir_is_narrow_float(weir_result_type(op)))
      return weir_apply_patterns_once(lowering->kernel, &any_op, NULL);
  return WEIR_OK;
}

// ---- To and from f32

enum { F32_FRACTION_BITS = 23, F32_BIAS = 127, F32_INFINITY = 0x7f800000 };

static int64_t bits_of(const weir_type *type, double value) {
  return (int64_t)weir_float_to_bits(weir_float_type_format(weir_element_type(type)), value);
}

static weir_value *widen(weir_builder *b, const weir_type *from, weir_value *narrow) {
  const weir_type *floats = weir_floats_like(from, WEIR_F32);
  weir_float_limits limits = weir_float_limits_of(from);
  unsigned width = weir_element_width(from);
  weir_value *bits = weir_llvm_to_width(b, 32, narrow);
  weir_value *at_top = weir_llvm_bitcast(b, floats, weir_llvm_shl_imm(b, bits, 32 - width));
  if (limits.bias == F32_BIAS) return at_top;

  weir_value *size = weir_llvm_and_imm(b, bits, (1 << (width - 1)) - 1);
  weir_value *normal = weir_llvm_shl_imm(b, size, F32_FRACTION_BITS - limits.fraction_bits);
  normal = weir_llvm_add_imm(b, normal, (F32_BIAS - limits.bias) << F32_FRACTION_BITS);
  weir_value *subnormal = weir_llvm_fmul_imm(b, weir_llvm_sitofp(b, floats, size),
                                             ldexp(limits.least_normal, -limits.fraction_bits));
  weir_value *is_subnormal = weir_llvm_icmp_imm(b, WEIR_LLVM_SLT, size, 1 << limits.fraction_bits);
  weir_value *wide =
      weir_llvm_select(b, is_subnormal, subnormal, weir_llvm_bitcast(b, floats, normal));

  // A format with no infinity has a NaN in its place.
  weir_value *is_infinite = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, size, bits_of(from, INFINITY));
  if (bits_of(from, INFINITY) != bits_of(from, NAN))
    wide = weir_llvm_select_float(b, is_infinite, INFINITY, wide);
  int64_t last_number = WEIR_MIN(bits_of(from, INFINITY), bits_of(from, NAN) - 1);
  wide =
      weir_llvm_select_float(b, weir_llvm_icmp_imm(b, WEIR_LLVM_SGT, size, last_number), NAN, wide);
  return weir_llvm_copysign(b, wide, at_top);
}

/// Drops the low bits of the magnitude, after adding what makes them carry where it rounds
/// outwards. A carry out of the fraction steps the exponent by itself.
static weir_value *narrow(weir_builder *b, const weir_type *to, weir_value *x, int64_t mode,
                          bool saturates) {
  weir_float_limits limits = weir_float_limits_of(to);
  unsigned width = weir_element_width(to);
  weir_value *bits = weir_llvm_bits_of(b, x), *size = weir_llvm_and_imm(b, bits, INT32_MAX);
  weir_value *one = weir_llvm_int_like(b, bits, 1), *digits = size;
  weir_value *dropped = weir_llvm_int_like(b, bits, F32_FRACTION_BITS - limits.fraction_bits);
  if (limits.bias != F32_BIAS) { // A subnormal result shows its leading 1, and loses more bits.
    int least = F32_BIAS + 1 - limits.bias;
    weir_value *exponent =
        weir_llvm_clamp_imm(b, weir_llvm_lshr_imm(b, size, F32_FRACTION_BITS), 1, least);
    weir_value *excess =
        weir_llvm_shl_imm(b, weir_llvm_add_imm(b, exponent, -1), F32_FRACTION_BITS);
    digits = weir_llvm_sub(b, size, excess);
    dropped = weir_llvm_sub(b, weir_llvm_add_imm(b, dropped, least), exponent);
    dropped = weir_llvm_smin_imm(b, dropped, 30);
  }

  weir_value *increment = weir_llvm_add_imm(b, weir_llvm_shl(b, one, dropped), -1);
  weir_value *overflows = one;
  if (mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTE) {
    weir_value *is_odd = weir_llvm_and(b, weir_llvm_lshr(b, digits, dropped), one);
    increment = weir_llvm_add(b, weir_llvm_lshr(b, increment, one), is_odd);
  } else {
    weir_value *outwards = mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTZ
                               ? weir_llvm_int_like(b, bits, 0)
                               : weir_llvm_lshr_imm(b, bits, 31);
    if (mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTP) outwards = weir_llvm_xor(b, outwards, one);
    increment = weir_llvm_mul(b, increment, outwards);
    overflows =
        weir_llvm_select(b, weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, size, F32_INFINITY), one, outwards);
  }
  weir_value *rounded = weir_llvm_lshr(b, weir_llvm_add(b, digits, increment), dropped);

  // What follows the largest number is the infinity, or in a format without one the NaN.
  weir_value *limit = weir_llvm_int_like(b, bits, bits_of(to, limits.largest));
  rounded = weir_llvm_umin(b, rounded, saturates ? limit : weir_llvm_add(b, limit, overflows));
  weir_value *is_nan = weir_llvm_icmp_imm(b, WEIR_LLVM_SGT, size, F32_INFINITY);
  rounded = weir_llvm_select(b, is_nan, weir_llvm_int_like(b, bits, bits_of(to, NAN)), rounded);
  weir_value *sign = weir_llvm_shl_imm(b, weir_llvm_lshr_imm(b, bits, 31), width - 1);
  return weir_llvm_to_width(b, width, weir_llvm_or(b, rounded, sign));
}

static weir_status lower_resize(weir_builder *b, const weir_match *m) {
  const weir_type *from = weir_operand_type(m->op, 0), *to = weir_result_type(m->op);
  if (weir_is_narrow_float(from)) return weir_replace(b, m->op, widen(b, from, m->operands.at[0]));
  if (!weir_is_narrow_float(to)) return weir_no_match(b, "it has no narrow float");
  int64_t mode = weir_spirv_decoration_word(
      weir_spirv_op_decoration(m->op, WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE),
      WEIR_SPIRV_FP_ROUNDING_MODE_RTE);
  bool saturates = weir_spirv_op_decoration(m->op, SATURATED_TO_LARGEST_NORMAL);
  return weir_replace(b, m->op, narrow(b, to, m->operands.at[0], mode, saturates));
}

const weir_patterns weir_narrow_float_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_fconvert_op, .rewrite = lower_resize});
