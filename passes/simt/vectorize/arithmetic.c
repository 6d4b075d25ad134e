// Widens elementwise ops: to a scalar op on each row's base, a vector op on each part, or for a
// speculative value to both, with the guard that tells whether the bases may be used.
#include "analysis/lanes.h"
#include "vectorize/widener.h"
#include <float.h>

enum { MOST_OPERANDS = 3 };

typedef struct operands {
  weir_wide at[MOST_OPERANDS];
  size_t count;
} operands;

// The low or the high byte of each half of the words, extended to 32 bits. A signed one may be left
// in the high byte's place, which saves a shift.
static weir_value *unpack_bytes(weir_builder *b, weir_value *words, bool is_high, bool is_signed,
                                bool stays_high) {
  size_t count = weir_is_vector(weir_value_type(words)) ? weir_lanes_in(words) : 1;
  weir_value *halves =
      weir_llvm_bitcast(b, weir_vector_type(weir_int_type(b, 16), 2 * count), words);
  if (!is_high) halves = weir_llvm_shl_imm(b, halves, 8);
  if (stays_high) halves = weir_llvm_and_imm(b, halves, -256);
  else halves = is_signed ? weir_llvm_ashr_imm(b, halves, 8) : weir_llvm_lshr_imm(b, halves, 8);
  return weir_llvm_sext(b, weir_vector_type(weir_int_type(b, 32), 2 * count), halves);
}

// As two sums of neighbouring products of 16-bit integers, each of which is one instruction.
static weir_value *build_packed_dot(weir_builder *b, const weir_op *op, weir_value **words) {
  bool is_signed[] = {weir_simt_packed_dot_lhs_is_signed(op),
                      weir_simt_packed_dot_rhs_is_signed(op)};
  weir_value *sums[2];
  for (int is_high = 0; is_high < 2; is_high++) {
    weir_value *lhs = unpack_bytes(b, words[0], is_high, is_signed[0], false);
    weir_value *rhs = unpack_bytes(b, words[1], is_high, is_signed[1], is_signed[1]);
    weir_value *products = weir_llvm_mul(b, lhs, rhs), *every_other[2];
    for (int first = 0; first < 2; first++) {
      int64_t picks[WEIR_MAX_PART_LANES];
      for (unsigned i = 0; i < weir_lanes_in(products) / 2; i++) picks[i] = 2 * i + first;
      every_other[first] =
          weir_llvm_shuffle(b, products, NULL, (weir_ints){picks, weir_lanes_in(products) / 2});
    }
    sums[is_high] = weir_llvm_add(b, every_other[0], every_other[1]);
  }
  weir_value *sum = weir_llvm_add(b, sums[0], sums[1]);
  if (is_signed[1]) sum = weir_llvm_ashr_imm(b, sum, 8);
  return weir_llvm_reinterpret(b, weir_value_type(words[0]), sum);
}

static weir_value *build_like(weir_builder *b, const weir_op *op, weir_value **inputs,
                              const weir_type *type) {
  if (weir_op_is(op, &weir_simt_packed_dot_op)) return build_packed_dot(b, op, inputs);
  weir_values values = {inputs, weir_op_operands(op).count};
  return weir_op_result(weir_build_like(b, op, values, (weir_types){&type, 1}), 0);
}

// ---- Parts

static bool works_on_masks(const weir_op *op) {
  return weir_op_is(op, &weir_llvm_and_op) || weir_op_is(op, &weir_llvm_or_op) ||
         weir_op_is(op, &weir_llvm_xor_op) || weir_op_is(op, &weir_llvm_select_op);
}

static bool is_division_by_variable(const weir_op *op) {
  return (weir_op_is(op, &weir_llvm_udiv_op) || weir_op_is(op, &weir_llvm_urem_op) ||
          weir_op_is(op, &weir_llvm_sdiv_op) || weir_op_is(op, &weir_llvm_srem_op)) &&
         !weir_value_constant(weir_op_operand(op, 1));
}

// CPUs divide vectors of floats but not of integers. A reciprocal serves every division by the same
// value, and leaves loops. It is made a little too large, so that no whole quotient comes out
// below itself; the float has enough digits that no fraction then reaches the next whole number.
static weir_value *divide_as_floats(weir_builder *b, const weir_op *op, weir_value *const *values) {
  const weir_type *type = weir_value_type(values[0]);
  bool is_signed = weir_op_is(op, &weir_llvm_sdiv_op) || weir_op_is(op, &weir_llvm_srem_op);
  weir_float_format format = weir_bit_width(weir_element_type(type)) <= 16 ? WEIR_F32 : WEIR_F64;
  const weir_type *floats = weir_with_element_type(type, weir_float_type(b->context, format));
  weir_value *dividend = (is_signed ? weir_llvm_sitofp : weir_llvm_uitofp)(b, floats, values[0]);
  weir_value *divisor = (is_signed ? weir_llvm_sitofp : weir_llvm_uitofp)(b, floats, values[1]);
  double over_one = 1 + 4 * (format == WEIR_F32 ? FLT_EPSILON : DBL_EPSILON);
  weir_value *reciprocal = weir_llvm_fdiv(b, weir_llvm_float_like(b, divisor, over_one), divisor);
  weir_value *quotient = (is_signed ? weir_llvm_fptosi : weir_llvm_fptoui)(
      b, type, weir_llvm_fmul(b, dividend, reciprocal));
  if (weir_op_is(op, &weir_llvm_udiv_op) || weir_op_is(op, &weir_llvm_sdiv_op)) return quotient;
  return weir_llvm_sub(b, values[0], weir_llvm_mul(b, quotient, values[1]));
}

static weir_value *compute_part(weir_widener *w, const weir_op *op, weir_value **values) {
  weir_builder *b = w->b;
  const weir_type *scalar = weir_result_type(op);
  if (works_on_masks(op)) return build_like(b, op, values, weir_part_type(w, scalar));
  if (is_division_by_variable(op) && weir_is_index_type(scalar) && weir_bit_width(scalar) <= 32)
    return divide_as_floats(b, op, values);
  weir_value *result = build_like(b, op, values, weir_vector_type(scalar, w->part_lanes));
  return weir_is_bool(scalar) ? weir_mask_from_bools(w, result) : result;
}

static weir_parts compute_parts(weir_widener *w, const weir_op *op, const operands *in) {
  bool is_select = weir_op_is(op, &weir_llvm_select_op), keeps_masks = works_on_masks(op);
  bool has_scalar_condition = is_select && in->at[0].shape.kind == WEIR_UNIFORM;
  weir_parts inputs[MOST_OPERANDS], results = {0};
  for (size_t i = 0; i < in->count; i++)
    inputs[i] = i == 0 && has_scalar_condition ? in->at[0].bases : weir_spread(w, &in->at[i]);

  for_each_part(part, w) {
    weir_value *values[MOST_OPERANDS];
    for (size_t i = 0; i < in->count; i++) {
      bool needs_bools = i == 0 && is_select ? !has_scalar_condition
                                             : !keeps_masks && weir_is_bool(in->at[i].type);
      values[i] = needs_bools ? weir_bools_from_mask(w->b, inputs[i].at[part]) : inputs[i].at[part];
    }
    results.at[part] = compute_part(w, op, values);
  }
  return results;
}

// ---- Bases

static weir_value *compute_base(weir_builder *b, const weir_op *op, const weir_linear_plan *plan,
                                weir_value **bases) {
  const weir_type *type = weir_result_type(op);
  switch (plan->base) {
  case WEIR_OP_WITH_CONSTANT:
    return weir_llvm_binary(b, weir_op_def_of(op), bases[0],
                            weir_llvm_int_like(b, bases[0], plan->constant));
  case WEIR_SUBJECT_BASE: return bases[plan->subject];
  case WEIR_ZERO_BASE: return weir_llvm_zero_bits(b, type);
  default: return build_like(b, op, bases, type);
  }
}

static weir_value *test_no_wrap(weir_builder *b, weir_value *base, weir_interval steps,
                                bool is_signed) {
  uint64_t greatest =
      weir_zero_extend(UINT64_MAX, weir_bit_width(weir_value_type(base)) - is_signed);
  uint64_t least = is_signed ? ~greatest : 0;
  weir_value *low = NULL, *high = NULL;
  if (steps.low < 0)
    low = weir_llvm_icmp_imm(b, is_signed ? WEIR_LLVM_SGE : WEIR_LLVM_UGE, base,
                             (int64_t)(least - (uint64_t)steps.low));
  if (steps.high > 0)
    high = weir_llvm_icmp_imm(b, is_signed ? WEIR_LLVM_SLE : WEIR_LLVM_ULE, base,
                              (int64_t)(greatest - (uint64_t)steps.high));
  return weir_llvm_both(b, low, high);
}

static weir_value *test_is_chosen(weir_builder *b, const weir_op *op, weir_value *base,
                                  weir_interval steps, weir_value *limit) {
  bool is_minimum = weir_op_is(op, &weir_llvm_smin_op) || weir_op_is(op, &weir_llvm_umin_op);
  bool is_signed = weir_op_is(op, &weir_llvm_smin_op) || weir_op_is(op, &weir_llvm_smax_op);
  weir_value *in_order = test_no_wrap(b, base, steps, is_signed);
  weir_value *nearest = weir_llvm_add_imm(b, base, is_minimum ? steps.high : steps.low);
  weir_llvm_predicate at_most = is_signed ? WEIR_LLVM_SLE : WEIR_LLVM_ULE;
  weir_value *within =
      weir_llvm_icmp(b, at_most, is_minimum ? nearest : limit, is_minimum ? limit : nearest);
  return weir_llvm_both(b, in_order, within);
}

static weir_value *test_is_below(weir_builder *b, weir_value *base, weir_interval steps,
                                 weir_value *limit) {
  weir_value *count = weir_llvm_usub_sat_imm(b, limit, steps.high - steps.low);
  return weir_llvm_icmp(b, WEIR_LLVM_ULT, weir_llvm_add_imm(b, base, steps.low), count);
}

static weir_value *test_one_quotient(weir_builder *b, weir_value *base, weir_interval steps,
                                     weir_value *divisor) {
  weir_value *is_natural = weir_llvm_icmp_imm(b, WEIR_LLVM_SGE, weir_llvm_or(b, base, divisor), 0);
  weir_value *in_order = weir_llvm_both(b, is_natural, test_no_wrap(b, base, steps, true));
  weir_value *last = weir_llvm_add_imm(b, weir_llvm_urem(b, base, divisor), steps.high);
  return weir_llvm_both(b, in_order, weir_llvm_icmp(b, WEIR_LLVM_ULT, last, divisor));
}

static weir_value *test_row(weir_builder *b, const weir_op *op, const weir_linear_plan *plan,
                            weir_interval steps, weir_value **bases, weir_value *result) {
  weir_value *base = bases[plan->subject];
  switch (plan->test) {
  case WEIR_NO_SIGNED_WRAP: return test_no_wrap(b, base, steps, true);
  case WEIR_NO_UNSIGNED_WRAP: return test_no_wrap(b, base, steps, false);
  case WEIR_NOT_NEGATIVE: {
    weir_value *in_order = test_no_wrap(b, base, steps, true);
    return weir_llvm_both(b, in_order,
                          weir_llvm_icmp_imm(b, WEIR_LLVM_SGT, base, -WEIR_MIN(steps.low, 0) - 1));
  }
  case WEIR_SUBJECT_IS_CHOSEN: return test_is_chosen(b, op, base, steps, bases[1 - plan->subject]);
  case WEIR_SUBJECT_IS_BELOW: return test_is_below(b, base, steps, bases[0]);
  case WEIR_ONE_QUOTIENT: return test_one_quotient(b, base, steps, bases[1]);
  case WEIR_BELOW_MODULUS:
    return weir_llvm_icmp_imm(b, WEIR_LLVM_ULE, result,
                              (int64_t)(plan->modulus - 1 - (uint64_t)steps.high));
  default: return NULL;
  }
}

static void compute_bases(weir_widener *w, const weir_op *op, operands in, weir_wide *out) {
  weir_linear_plan plan =
      w->gang.lanes == 1 ? (weir_linear_plan){0} : weir_plan_linear(w->shapes, op);
  weir_interval steps = weir_step_range(in.at[plan.subject].shape);
  for (size_t i = 0; i < in.count; i++)
    out->guard = weir_llvm_both(w->b, out->guard, in.at[i].guard);
  if (plan.test == WEIR_SUBJECT_IS_SELECTED) {
    weir_parts condition = in.at[0].parts;
    weir_value *is_selected = plan.subject == 1 ? weir_every_lane(w, condition)
                                                : weir_llvm_not(w->b, weir_any_lane(w, condition));
    out->guard = weir_llvm_both(w->b, out->guard, is_selected);
  }
  // The limit stands in for the condition, which has no bases.
  if (plan.test == WEIR_SUBJECT_IS_BELOW) in.at[0] = weir_wide_of(w, plan.limit);
  weir_value *bases[MOST_OPERANDS] = {0};
  for_each_row (row, w) {
    bool repeats = row > 0;
    for (size_t i = 0; i < in.count; i++) {
      repeats &= bases[i] == in.at[i].bases.at[row];
      bases[i] = in.at[i].bases.at[row];
    }
    out->bases.at[row] = repeats ? out->bases.at[row - 1] : compute_base(w->b, op, &plan, bases);
    if (!repeats)
      out->guard = weir_llvm_both(w->b, out->guard,
                                  test_row(w->b, op, &plan, steps, bases, out->bases.at[row]));
  }
}

void weir_widen_arithmetic(weir_widener *w, const weir_op *op) {
  const weir_value *result = weir_op_result(op, 0);
  operands in = {.count = weir_op_operands(op).count};
  for (size_t i = 0; i < in.count; i++) in.at[i] = weir_wide_of(w, weir_op_operand(op, i));
  weir_wide out = {.shape = weir_shape_of(w->shapes, result)};
  if (out.shape.kind != WEIR_VARYING) compute_bases(w, op, in, &out);
  if (out.shape.kind == WEIR_VARYING || out.shape.is_speculative)
    out.parts = compute_parts(w, op, &in);
  if (out.shape.kind == WEIR_VARYING && weir_is_bool(weir_value_type(result)))
    weir_note_votes(w, out.parts, weir_derive_votes(w, op, in.at));
  weir_define(w, result, out);
}
