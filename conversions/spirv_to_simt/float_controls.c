// The execution modes DenormFlushToZero and RoundingModeRTZ, applied to the converted kernel.
//
// They are computed, since the processor's own controls cover every width at once, and LLVM folds
// constants without regard to them.
#include "lowering.h"

static bool applies(unsigned widths, const weir_value *value) {
  const weir_type *element = weir_element_type(weir_value_type(value));
  return weir_is_float(element) && weir_float_type_format(element) <= WEIR_F64 &&
         widths & weir_bit_width(element);
}

static unsigned width_of(const weir_value *value) {
  return weir_bit_width(weir_element_type(weir_value_type(value)));
}

/// Puts what `adjust` builds from a copy of `op` in the place of `op`, and returns the copy.
static weir_op *adjust_result(weir_builder *b, weir_op *op,
                              weir_value *(*adjust)(weir_builder *b, weir_value *result)) {
  weir_op *copy = weir_clone(b, op, NULL);
  weir_replace(b, op, adjust(b, weir_op_result(copy, 0)));
  return copy;
}

// ---- Flushing

static weir_value *flush(weir_builder *b, weir_value *value) {
  unsigned width = width_of(value);
  weir_value *least = weir_llvm_float_like(b, value,
                                           width == 16   ? 0x1p-14
                                           : width == 32 ? 0x1p-126
                                                         : 0x1p-1022);
  weir_value *is_tiny = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, weir_llvm_fabs(b, value), least);
  weir_value *zero = weir_llvm_copysign(b, weir_llvm_float_like(b, value, 0), value);
  return weir_llvm_select(b, is_tiny, zero, value);
}

static bool computes(const weir_op *op) {
  return weir_op_dialect(op) == &weir_llvm_dialect && weir_op_has_trait(op, WEIR_ELEMENTWISE) &&
         !weir_op_is(op, &weir_llvm_select_op) && !weir_op_is(op, &weir_llvm_freeze_op);
}

static weir_op *flush_around(weir_builder *b, weir_op *op, unsigned widths) {
  for (size_t i = 0; i < weir_op_operands(op).count; i++)
    if (applies(widths, weir_op_operand(op, i)))
      weir_op_set_operand(op, i, flush(b, weir_op_operand(op, i)));
  return applies(widths, weir_op_result(op, 0)) ? adjust_result(b, op, flush) : op;
}

// ---- Rounding towards zero: to nearest, then a step back if that went past the exact result

/// `error` has the sign of the exact result less `rounded`.
static weir_value *step_back(weir_builder *b, weir_value *rounded, weir_value *error) {
  weir_value *sign = weir_llvm_copysign(b, weir_llvm_float_like(b, rounded, 1), rounded);
  if (weir_value_type(sign) != weir_value_type(error))
    sign = weir_llvm_fpext(b, weir_value_type(error), sign);
  weir_value *outward = weir_llvm_fmul(b, error, sign);
  weir_value *went_past =
      weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, outward, weir_llvm_float_like(b, error, 0));
  const weir_type *type = weir_value_type(rounded);
  const weir_type *integer = weir_with_element_type(type, weir_int_type(b, width_of(rounded)));
  weir_value *bits = weir_llvm_bitcast(b, integer, rounded);
  bits = weir_llvm_sub(b, bits, weir_llvm_zext(b, integer, went_past));
  return weir_llvm_bitcast(b, type, bits);
}

/// The error is exact when the larger term is taken off first (Dekker's Fast2Sum).
static weir_value *add_towards_zero(weir_builder *b, weir_value *lhs, weir_value *rhs) {
  weir_value *sum = weir_llvm_fadd(b, lhs, rhs);
  weir_value *size = weir_llvm_fabs(b, lhs);
  weir_value *is_larger = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OGE, size, weir_llvm_fabs(b, rhs));
  weir_value *larger = weir_llvm_select(b, is_larger, lhs, rhs);
  weir_value *smaller = weir_llvm_select(b, is_larger, rhs, lhs);
  return step_back(b, sum, weir_llvm_fsub(b, smaller, weir_llvm_fsub(b, sum, larger)));
}

static weir_value *widen(weir_builder *b, weir_value *value) {
  const weir_type *f64 = weir_float_type(b->context, WEIR_F64);
  if (width_of(value) == 64) return value;
  return weir_llvm_fpext(b, weir_with_element_type(weir_value_type(value), f64), value);
}

static weir_value *multiply_towards_zero(weir_builder *b, weir_value *lhs, weir_value *rhs) {
  weir_value *product = weir_llvm_fmul(b, lhs, rhs);
  weir_value *wide_lhs = widen(b, lhs);
  weir_value *wide_rhs = widen(b, rhs);
  weir_value *negated = weir_llvm_fneg(b, widen(b, product));
  return step_back(b, product, weir_llvm_fma(b, wide_lhs, wide_rhs, negated));
}

/// NULL for an op that need not round correctly, or that does not round.
static weir_value *round_towards_zero(weir_builder *b, const weir_op *op) {
  weir_value *const *in = weir_op_operands(op).at;
  if (weir_op_is(op, &weir_llvm_fadd_op)) return add_towards_zero(b, in[0], in[1]);
  if (weir_op_is(op, &weir_llvm_fsub_op))
    return add_towards_zero(b, in[0], weir_llvm_fneg(b, in[1]));
  if (weir_op_is(op, &weir_llvm_fmul_op)) return multiply_towards_zero(b, in[0], in[1]);
  if (weir_op_is(op, &weir_llvm_fma_op) || weir_op_is(op, &weir_llvm_fmuladd_op))
    return add_towards_zero(b, multiply_towards_zero(b, in[0], in[1]), in[2]);
  return NULL;
}

void weir_decorate_rounding(const weir_lowering *lowering, weir_op *op) {
  bool converts = weir_op_is(op, &weir_spirv_fconvert_op) ||
                  weir_op_is(op, &weir_spirv_convert_s_to_f_op) ||
                  weir_op_is(op, &weir_spirv_convert_u_to_f_op);
  if (!converts || !applies(lowering->float_controls.round_to_zero, weir_op_result(op, 0)) ||
      weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE))
    return;
  weir_spirv_decorate(op, weir_spirv_decoration_with_word(weir_op_context(op),
                                                          WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE,
                                                          WEIR_SPIRV_FP_ROUNDING_MODE_RTZ));
}

weir_status weir_apply_float_controls(weir_lowering *lowering) {
  weir_float_controls controls = lowering->float_controls;
  if (!controls.flush_to_zero && !controls.round_to_zero) return WEIR_OK;
  weir_for_each_op_within (original, lowering->kernel) {
    if (!computes(original)) continue;
    weir_builder b = weir_builder_before(original);
    weir_op *op = flush_around(&b, original, controls.flush_to_zero);
    if (!b.status && applies(controls.round_to_zero, weir_op_result(op, 0))) {
      weir_builder_move_before(&b, op);
      weir_value *rounded = round_towards_zero(&b, op);
      if (rounded) weir_replace(&b, op, rounded);
    }
    if (b.status) return b.status;
  }
  return WEIR_OK;
}
