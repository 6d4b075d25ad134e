// Conversions between numbers, with their rounding modes and saturation, and packing.
#include <math.h>

#include "formula.h"

enum { FROM_SIGNED = 1, TO_SIGNED = 2, SATURATES = 4 };

static int64_t rounding_mode(const weir_formula_args *in) {
  unsigned format = weir_format_bit(weir_result_type(in->match->op));
  bool truncates = !format || (weir_options_of(in->match).truncated_formats & format);
  return weir_spirv_decoration_word(
      weir_spirv_op_decoration(in->match->op, WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE),
      truncates ? WEIR_SPIRV_FP_ROUNDING_MODE_RTZ : WEIR_SPIRV_FP_ROUNDING_MODE_RTE);
}

static bool saturates(const weir_formula_args *in) {
  return (in->variant & SATURATES) ||
         weir_spirv_op_decoration(in->match->op, WEIR_SPIRV_DECORATION_SATURATED_CONVERSION);
}

static weir_value *clamp_to_result(weir_builder *b, const weir_formula_args *in) {
  bool from_signed = in->variant & FROM_SIGNED, to_signed = in->variant & TO_SIGNED;
  unsigned from_bits = weir_element_width(type_of(in->x)) - from_signed;
  unsigned to_bits = weir_element_width(in->type) - to_signed;
  weir_value *x = in->x;
  if (from_signed && !to_signed) x = weir_llvm_smax_imm(b, x, 0);
  if (to_bits >= from_bits) return x;
  int64_t highest = (int64_t)weir_zero_extend(UINT64_MAX, to_bits);
  return from_signed && to_signed ? weir_llvm_clamp_imm(b, x, -highest - 1, highest)
                                  : weir_llvm_umin_imm(b, x, highest);
}

static weir_value *resize_integer(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = saturates(in) ? clamp_to_result(b, in) : in->x;
  return weir_llvm_resize(b, in->type, x, in->variant & FROM_SIGNED);
}

static weir_value *float_to_integer(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = in->x;
  int64_t mode = rounding_mode(in);
  if (mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTE) x = weir_llvm_roundeven(b, x);
  if (mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTP) x = weir_llvm_ceil(b, x);
  if (mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTN) x = weir_llvm_floor(b, x);
  if (in->variant & TO_SIGNED)
    return saturates(in) ? weir_llvm_fptosi_sat(b, in->type, x) : weir_llvm_fptosi(b, in->type, x);
  return saturates(in) ? weir_llvm_fptoui_sat(b, in->type, x) : weir_llvm_fptoui(b, in->type, x);
}

// ---- Directed rounding. The nearest float is at most one step from the right one.

/// `is_above` and `is_below` say where `nearest` lies from the exact value.
static weir_value *round_towards(weir_builder *b, int64_t mode, weir_value *nearest,
                                 weir_value *is_above, weir_value *is_below) {
  const weir_type *type = type_of(nearest);
  weir_value *bits = weir_llvm_bits_of(b, nearest);
  weir_value *is_negative = weir_llvm_icmp_imm(b, WEIR_LLVM_SLT, bits, 0);
  weir_value *is_too_far = weir_llvm_select(b, is_negative, is_below, is_above);
  weir_value *is_wrong = mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTP   ? is_below
                         : mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTN ? is_above
                                                                   : is_too_far;
  weir_value *inwards = weir_llvm_add_imm(b, bits, -1);
  weir_value *outwards = weir_llvm_add_imm(b, bits, 1);
  weir_value *neighbour = weir_llvm_select(b, is_too_far, inwards, outwards);
  weir_value *rounded = weir_llvm_select(b, is_wrong, neighbour, bits);
  return weir_llvm_bitcast(b, type, rounded);
}

static weir_value *resize_float(weir_builder *b, const weir_formula_args *in) {
  weir_value *x = in->x, *nearest = weir_llvm_resize_float(b, in->type, x);
  int64_t mode = rounding_mode(in);
  if (mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTE ||
      weir_element_width(type_of(x)) < weir_element_width(in->type))
    return nearest;

  x = weir_at_least_f32(b, x);
  weir_value *back = weir_llvm_resize_float(b, type_of(x), nearest);
  weir_value *is_above = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGT, back, x);
  weir_value *is_below = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, back, x);
  return round_towards(b, mode, nearest, is_above, is_below);
}

static weir_value *integer_to_float(weir_builder *b, const weir_formula_args *in) {
  bool is_signed = in->variant & FROM_SIGNED;
  const weir_type *from = type_of(in->x);
  weir_value *nearest =
      is_signed ? weir_llvm_sitofp(b, in->type, in->x) : weir_llvm_uitofp(b, in->type, in->x);
  int64_t mode = rounding_mode(in);
  if (mode == WEIR_SPIRV_FP_ROUNDING_MODE_RTE) return nearest;

  // `back` saturates where `nearest` is infinite, or has been rounded up past the integers.
  weir_value *back =
      is_signed ? weir_llvm_fptosi_sat(b, from, nearest) : weir_llvm_fptoui_sat(b, from, nearest);
  double end = ldexp(1, (int)weir_element_width(from) - is_signed);
  weir_value *is_past_end = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OGE, nearest, end);
  weir_value *is_minus_infinity = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, nearest, -INFINITY);
  weir_value *is_above = weir_llvm_icmp(b, is_signed ? WEIR_LLVM_SGT : WEIR_LLVM_UGT, back, in->x);
  weir_value *is_below = weir_llvm_icmp(b, is_signed ? WEIR_LLVM_SLT : WEIR_LLVM_ULT, back, in->x);
  is_above = weir_llvm_or(b, is_above, is_past_end);
  is_below = weir_llvm_or(b, is_below, is_minus_infinity);
  return round_towards(b, mode, nearest, is_above, is_below);
}

// ---- Halves and packed formats

/// What would be a subnormal half becomes zero.
static weir_value *quantize_to_half(weir_builder *b, const weir_formula_args *in) {
  weir_value *half = weir_llvm_fptrunc(b, weir_floats_like(in->type, WEIR_F16), in->x);
  weir_value *rounded = weir_llvm_fpext(b, in->type, half);
  weir_value *magnitude = weir_llvm_fabs(b, in->x);
  double least_normal = weir_float_limits_of(type_of(half)).least_normal;
  weir_value *is_tiny = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, magnitude, least_normal);
  weir_value *signed_zero = weir_llvm_fmul_imm(b, in->x, 0);
  return weir_llvm_select(b, is_tiny, signed_zero, rounded);
}

static weir_value *pack_halves(weir_builder *b, const weir_formula_args *in) {
  weir_value *halves = weir_llvm_fptrunc(b, weir_floats_like(type_of(in->x), WEIR_F16), in->x);
  return weir_llvm_bitcast(b, in->type, halves);
}

static weir_value *unpack_halves(weir_builder *b, const weir_formula_args *in) {
  weir_value *halves = weir_llvm_bitcast(b, weir_floats_like(in->type, WEIR_F16), in->x);
  return weir_llvm_fpext(b, in->type, halves);
}

enum { UNORM, SNORM };

/// The integers that share a word, one for each of `floats`.
static const weir_type *packed_fields(const weir_type *floats) {
  return weir_integers_like(floats, 32 / (unsigned)weir_element_count(floats));
}

/// The field that stands for 1.
static double field_unit(const weir_type *fields, bool is_signed) {
  return ldexp(1, (int)weir_element_width(fields) - is_signed) - 1;
}

static weir_value *pack_normalized(weir_builder *b, const weir_formula_args *in) {
  bool is_signed = in->variant == SNORM;
  const weir_type *fields = packed_fields(type_of(in->x));
  weir_value *clamped = weir_llvm_fclamp_imm(b, in->x, is_signed ? -1 : 0, 1);
  weir_value *scaled = weir_llvm_fmul_imm(b, clamped, field_unit(fields, is_signed));
  weir_value *rounded = weir_llvm_roundeven(b, scaled);
  weir_value *words = weir_llvm_fptosi(b, weir_integers_like(fields, 32), rounded);
  weir_value *narrowed = weir_llvm_trunc(b, fields, words);
  return weir_llvm_bitcast(b, in->type, narrowed);
}

static weir_value *unpack_normalized(weir_builder *b, const weir_formula_args *in) {
  bool is_signed = in->variant == SNORM;
  const weir_type *fields = packed_fields(in->type);
  weir_value *narrow = weir_llvm_bitcast(b, fields, in->x);
  weir_value *words = weir_llvm_resize(b, weir_integers_like(fields, 32), narrow, is_signed);
  weir_value *floats = weir_llvm_sitofp(b, in->type, words);
  weir_value *scaled = weir_llvm_fdiv_imm(b, floats, field_unit(fields, is_signed));
  return is_signed ? weir_llvm_maxnum_imm(b, scaled, -1) : scaled;
}

static weir_status reinterpret_number(weir_builder *b, const weir_match *m) {
  if (weir_spirv_is_pointer(type_of(weir_op_operand(m->op, 0))) ||
      weir_spirv_is_pointer(type_of(weir_op_result(m->op, 0))))
    return weir_no_match(b, "it casts a pointer");
  if (weir_require_single_values(b, m) != WEIR_OK) return WEIR_NO_MATCH;
  const weir_type *type = weir_converted_result_type(m);
  weir_value *x = m->operands.at[0];
  return weir_replace(b, m->op, weir_llvm_reinterpret(b, type, x));
}

// clang-format off
const weir_patterns weir_spirv_casts_to_llvm = WEIR_PATTERNS(
    FORMULA(uconvert, resize_integer),
    FORMULA(sconvert, resize_integer, (FROM_SIGNED | TO_SIGNED)),
    FORMULA(sat_convert_s_to_u, resize_integer, (FROM_SIGNED | SATURATES)),
    FORMULA(sat_convert_u_to_s, resize_integer, (TO_SIGNED | SATURATES)),
    FORMULA(convert_f_to_u, float_to_integer),
    FORMULA(convert_f_to_s, float_to_integer, TO_SIGNED),
    FORMULA(convert_u_to_f, integer_to_float),
    FORMULA(convert_s_to_f, integer_to_float, FROM_SIGNED),
    FORMULA(fconvert, resize_float),
    FORMULA(quantize_to_f16, quantize_to_half),
    REWRITE(bitcast, reinterpret_number),
    BECOMES(gl_pack_double2x32, bitcast),
    BECOMES(gl_unpack_double2x32, bitcast),
    FORMULA(gl_pack_half2x16, pack_halves),
    FORMULA(gl_unpack_half2x16, unpack_halves),
    FORMULA(gl_pack_unorm4x8, pack_normalized, UNORM),
    FORMULA(gl_pack_snorm4x8, pack_normalized, SNORM),
    FORMULA(gl_pack_unorm2x16, pack_normalized, UNORM),
    FORMULA(gl_pack_snorm2x16, pack_normalized, SNORM),
    FORMULA(gl_unpack_unorm4x8, unpack_normalized, UNORM),
    FORMULA(gl_unpack_snorm4x8, unpack_normalized, SNORM),
    FORMULA(gl_unpack_unorm2x16, unpack_normalized, UNORM),
    FORMULA(gl_unpack_snorm2x16, unpack_normalized, SNORM));
// clang-format on
