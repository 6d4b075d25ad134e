#include "analysis/lanes.h"
#include <weir/internal/simt_access.h>

// Steps beyond this are of no use for addresses, and sums of them cannot overflow.
#define LARGEST_STEP (INT64_C(1) << 30)

typedef struct derivation {
  weir_gang gang;
  const weir_op *op;
  weir_shape operands[3];
  unsigned width; // Of the first operand.
  bool has_constant;
  int64_t constant; // The second operand.

  weir_linear_plan plan;
  int64_t steps[WEIR_MAX_LANES];
  unsigned low_zeros;
  bool is_speculative;
} derivation;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `lane`.
#define for_each_lane(lane, d) for (unsigned lane = 0; lane < (d)->gang.row_length; lane++)

// One without steps is uniform if the gang is a single row.
static weir_shape linear_shape(weir_gang gang, const weir_type *type, const int64_t *steps,
                               unsigned low_zeros, bool is_speculative) {
  int64_t wrapped[WEIR_MAX_LANES];
  bool has_steps = false;
  for (unsigned lane = 0; lane < gang.row_length; lane++) {
    wrapped[lane] = weir_sign_extend((uint64_t)steps[lane], weir_bit_width(type));
    if (wrapped[lane] > LARGEST_STEP || wrapped[lane] < -LARGEST_STEP) return WEIR_VARYING_SHAPE;
    has_steps |= wrapped[lane] != 0;
  }
  bool is_uniform = !has_steps && !is_speculative && weir_row_count(gang) == 1;
  weir_shape shape = {is_uniform ? WEIR_UNIFORM : WEIR_LINEAR, is_speculative, low_zeros, NULL};
  if (has_steps)
    shape.steps = weir_int_array_attr(weir_integer_type(weir_type_context(type), 64),
                                      (weir_ints){wrapped, gang.row_length});
  return shape;
}

static bool is(const derivation *d, const weir_op_def *def) { return weir_op_is(d->op, def); }
static int64_t step(const derivation *d, unsigned lane) { return weir_step(d->operands[0], lane); }

// `bits` gets how many low bits of the base are free for the steps.
static bool is_carry_free(const derivation *d, unsigned *bits) {
  *bits = WEIR_MIN(WEIR_MIN(d->operands[0].low_zeros, d->width - 1), 62U);
  return weir_is_carry_free(d->operands[0], d->width);
}

static bool has_no_steps(const derivation *d) {
  return !d->operands[0].steps && !d->operands[1].steps && !d->operands[2].steps;
}

static bool require(derivation *d, weir_linear_test test) {
  d->plan.test = test;
  d->is_speculative = true;
  return true;
}

// ---- Rules. Each fills in the steps, or returns false. Where the new base is not the op on the
// operands' bases, it also corrects the low zeros.

static bool derive_sum(derivation *d) {
  int64_t sign = is(d, &weir_llvm_sub_op) ? -1 : 1;
  for_each_lane (lane, d) d->steps[lane] = step(d, lane) + sign * weir_step(d->operands[1], lane);
  return true;
}

static bool derive_product(derivation *d) {
  bool shifts = is(d, &weir_llvm_shl_op);

  if (!d->has_constant || (shifts && (uint64_t)d->constant >= d->width)) return has_no_steps(d);
  uint64_t factor = shifts ? UINT64_C(1) << d->constant : (uint64_t)d->constant;
  for_each_lane (lane, d) d->steps[lane] = (int64_t)((uint64_t)step(d, lane) * factor);

  return true;
}

// x % modulus, speculating that no lane of a row wraps around.
static bool speculate_remainder(derivation *d, uint64_t modulus) {
  weir_interval range = weir_step_range(d->operands[0]);
  if (range.low < 0 || modulus / 4 < (uint64_t)range.high) return false;
  for_each_lane (lane, d) d->steps[lane] = step(d, lane);
  d->low_zeros = WEIR_MIN(d->operands[0].low_zeros, weir_low_zeros_in((int64_t)modulus));
  d->plan.modulus = modulus;
  return require(d, WEIR_BELOW_MODULUS);
}

static bool keep_low_bits(derivation *d, uint64_t mask) {
  for_each_lane (lane, d) d->steps[lane] = (int64_t)((uint64_t)step(d, lane) & mask);
  d->plan.base = WEIR_ZERO_BASE;
  d->low_zeros = 64;
  return true;
}

static bool derive_bitwise(derivation *d) {
  bool is_and = is(d, &weir_llvm_and_op), is_or = is(d, &weir_llvm_or_op);
  unsigned left = d->operands[0].low_zeros, bits;
  if (has_no_steps(d)) return true;
  if (!d->has_constant) return false;

  uint64_t constant = weir_zero_extend((uint64_t)d->constant, d->width);
  if (is_and && (left >= 64 || constant >> left == 0)) return keep_low_bits(d, constant);
  if (!is_carry_free(d, &bits))
    return is_and && !(constant & (constant + 1)) && speculate_remainder(d, constant + 1);
  int64_t low = (int64_t)weir_zero_extend(constant, bits);
  for_each_lane (lane, d) {
    int64_t old = step(d, lane);
    d->steps[lane] = is_and ? old & low : is_or ? old | low : old ^ low;
  }
  d->plan.base = WEIR_OP_WITH_CONSTANT;
  d->plan.constant = (int64_t)constant - low;
  d->low_zeros = WEIR_MAX(d->low_zeros, bits);
  return true;
}

static bool shift_right(derivation *d, unsigned amount, bool is_signed) {
  unsigned low_zeros = d->operands[0].low_zeros, bits;
  d->low_zeros = low_zeros > amount ? low_zeros - amount : 0;
  for_each_lane (lane, d) d->steps[lane] = step(d, lane) >> amount;
  if (is_carry_free(d, &bits)) return true;
  return low_zeros >= amount && require(d, is_signed ? WEIR_NO_SIGNED_WRAP : WEIR_NO_UNSIGNED_WRAP);
}

static bool derive_shift_right(derivation *d) {
  if (!d->has_constant || (uint64_t)d->constant >= d->width) return has_no_steps(d);
  return shift_right(d, (unsigned)d->constant, is(d, &weir_llvm_ashr_op));
}

// Splitting a flat index into a row and a column: most rows of lanes lie within one of its rows.
static bool speculate_division(derivation *d, bool is_remainder) {
  weir_interval range = weir_step_range(d->operands[0]);
  if (d->operands[1].steps || range.low < 0 || range.high >= (int64_t)d->gang.row_length ||
      (d->has_constant && d->constant / 4 < range.high))
    return false;
  for_each_lane (lane, d) d->steps[lane] = is_remainder ? step(d, lane) : 0;
  return require(d, WEIR_ONE_QUOTIENT);
}

// Signed division agrees with unsigned speculating that nothing is negative.
static bool derive_division(derivation *d) {
  if (has_no_steps(d)) return true;
  bool is_remainder = is(d, &weir_llvm_urem_op) || is(d, &weir_llvm_srem_op);
  bool is_signed = is(d, &weir_llvm_sdiv_op) || is(d, &weir_llvm_srem_op);
  if (!d->has_constant || d->constant <= 0) return speculate_division(d, is_remainder);
  unsigned zeros = weir_low_zeros_in(d->constant), bits;
  bool divides_base = d->constant >> zeros == 1 && zeros <= d->operands[0].low_zeros;
  bool steps_are_small =
      is_carry_free(d, &bits) && weir_step_range(d->operands[0]).high >> WEIR_MIN(zeros, bits) == 0;
  if (divides_base) {
    if (is_remainder) keep_low_bits(d, (uint64_t)d->constant - 1);
    else shift_right(d, zeros, false);
  } else if (steps_are_small) {
    for_each_lane (lane, d) d->steps[lane] = is_remainder ? step(d, lane) : 0;
    d->low_zeros = is_remainder ? WEIR_MIN(zeros, bits) : 0;
  } else {
    return speculate_division(d, is_remainder);
  }
  return !is_signed || require(d, WEIR_NOT_NEGATIVE);
}

static bool derive_resize(derivation *d) {
  unsigned bits;
  for_each_lane (lane, d) d->steps[lane] = step(d, lane);
  if (is(d, &weir_llvm_trunc_op) || is_carry_free(d, &bits)) return true;
  return require(d, is(d, &weir_llvm_zext_op) ? WEIR_NO_UNSIGNED_WRAP : WEIR_NO_SIGNED_WRAP);
}

// A clamp usually guards a border, away from which it changes nothing.
static bool derive_extreme(derivation *d) {
  if (has_no_steps(d)) return true;
  if (d->operands[0].steps && d->operands[1].steps) return false;
  d->plan.subject = d->operands[0].steps ? 0 : 1;
  weir_shape subject = d->operands[d->plan.subject];
  for_each_lane (lane, d) d->steps[lane] = weir_step(subject, lane);
  d->low_zeros = subject.low_zeros;
  d->plan.base = WEIR_SUBJECT_BASE;
  return require(d, WEIR_SUBJECT_IS_CHOSEN);
}

static bool derive_choice(derivation *d) {
  weir_shape either = weir_shape_join(d->operands[1], d->operands[2]);
  for_each_lane (lane, d) d->steps[lane] = weir_step(either, lane);

  return either.kind != WEIR_VARYING;
}

static const struct {
  const weir_op_def *def;
  bool (*derive)(derivation *d);
} rules[] = {
    {&weir_llvm_add_op, derive_sum},          {&weir_llvm_sub_op, derive_sum},
    {&weir_llvm_mul_op, derive_product},      {&weir_llvm_shl_op, derive_product},
    {&weir_llvm_sext_op, derive_resize},      {&weir_llvm_zext_op, derive_resize},
    {&weir_llvm_trunc_op, derive_resize},     {&weir_llvm_and_op, derive_bitwise},
    {&weir_llvm_or_op, derive_bitwise},       {&weir_llvm_xor_op, derive_bitwise},
    {&weir_llvm_lshr_op, derive_shift_right}, {&weir_llvm_ashr_op, derive_shift_right},
    {&weir_llvm_udiv_op, derive_division},    {&weir_llvm_urem_op, derive_division},
    {&weir_llvm_sdiv_op, derive_division},    {&weir_llvm_srem_op, derive_division},
    {&weir_llvm_smin_op, derive_extreme},     {&weir_llvm_smax_op, derive_extreme},
    {&weir_llvm_umin_op, derive_extreme},     {&weir_llvm_umax_op, derive_extreme},
    {&weir_llvm_select_op, derive_choice},
};

static bool derive(derivation *d) {
  for (size_t i = 0; i < WEIR_COUNT_OF(rules); i++)
    if (is(d, rules[i].def)) return rules[i].derive(d);
  return has_no_steps(d);
}

// index < limit, where both the limit and the index's base are multiples of more than any step.
static bool compares_alike_in_all_lanes(derivation *d) {
  if (!is(d, &weir_llvm_icmp_op) || d->is_speculative || weir_row_count(d->gang) > 1 ||
      d->operands[1].steps || d->width > 64)
    return false;
  weir_llvm_predicate predicate = weir_llvm_icmp_predicate(d->op);
  unsigned bits;
  d->operands[0].low_zeros = WEIR_MIN(d->operands[0].low_zeros, d->operands[1].low_zeros);
  return is_carry_free(d, &bits) && (predicate == WEIR_LLVM_ULT || predicate == WEIR_LLVM_UGE ||
                                     predicate == WEIR_LLVM_SLT || predicate == WEIR_LLVM_SGE);
}

static bool tests_position(const weir_shapes *shapes, const weir_value *condition, unsigned depth) {
  const weir_op *op = depth < 3 ? weir_value_op(condition) : NULL;
  if (weir_op_is(op, &weir_llvm_icmp_op))
    return weir_shape_at(shapes, weir_op_operand(op, 0), op).steps != NULL;
  return (weir_op_is(op, &weir_llvm_and_op) || weir_op_is(op, &weir_llvm_or_op)) &&
         (tests_position(shapes, weir_op_operand(op, 0), depth + 1) ||
          tests_position(shapes, weir_op_operand(op, 1), depth + 1));
}

// In index < limit ? index : other, one comparison of scalars tells whether a row is all below.
static weir_linear_plan speculate_below(const weir_shapes *shapes, const weir_op *op) {
  weir_linear_plan varying = {.shape.kind = WEIR_VARYING};
  const weir_op *test = weir_value_op(weir_op_operand(op, 0));
  if (!weir_op_is(test, &weir_llvm_icmp_op) || weir_llvm_icmp_predicate(test) != WEIR_LLVM_ULT ||
      weir_op_operand(test, 0) != weir_op_operand(op, 1) ||
      !weir_is_index_type(weir_result_type(op)))
    return varying;
  const weir_value *limit = weir_op_operand(test, 1);
  weir_shape index = weir_shape_at(shapes, weir_op_operand(op, 1), op);
  if (index.kind == WEIR_VARYING || weir_outlives_loop(shapes->schedule, limit, op) ||
      !weir_is_row_uniform(weir_shape_at(shapes, limit, op)) ||
      !weir_is_row_uniform(weir_shape_at(shapes, weir_op_operand(op, 2), op)))
    return varying;
  return (weir_linear_plan){.shape = {WEIR_LINEAR, true, index.low_zeros, index.steps},
                            .base = WEIR_SUBJECT_BASE,
                            .test = WEIR_SUBJECT_IS_BELOW,
                            .subject = 1,
                            .limit = limit};
}

// A choice by position between an index and its correction, such as x < 0 ? x + n : x, is a border
// case. Most gangs need no correction.
static weir_linear_plan speculate_uncorrected(const weir_shapes *shapes, const weir_op *op) {
  for (size_t subject = 1; subject <= 2 && tests_position(shapes, weir_op_operand(op, 0), 0);
       subject++) {
    const weir_value *index = weir_op_operand(op, subject),
                     *other = weir_op_operand(op, 3 - subject);
    const weir_op *source = weir_value_op(other);
    bool corrects =
        (weir_op_is(source, &weir_llvm_add_op) || weir_op_is(source, &weir_llvm_sub_op)) &&
        weir_op_operand(source, 0) == index;
    weir_shape shape = weir_shape_at(shapes, index, op);
    if (!shape.steps || !(corrects || weir_is_row_uniform(weir_shape_at(shapes, other, op))))
      continue;
    shape.is_speculative = true;
    return (weir_linear_plan){.shape = shape,
                              .base = WEIR_SUBJECT_BASE,
                              .test = WEIR_SUBJECT_IS_SELECTED,
                              .subject = subject};
  }
  return (weir_linear_plan){.shape.kind = WEIR_VARYING};
}

weir_linear_plan weir_plan_linear(const weir_shapes *shapes, const weir_op *op) {
  if (weir_op_is(op, &weir_llvm_select_op) &&
      weir_shape_at(shapes, weir_op_operand(op, 0), op).kind == WEIR_VARYING) {
    weir_linear_plan below = speculate_below(shapes, op);
    return below.limit ? below : speculate_uncorrected(shapes, op);
  }
  derivation d = {.gang = shapes->gang, .op = op};
  weir_values operands = weir_op_operands(op);
  unsigned low_zeros[3] = {0};
  weir_shape_kind kind = operands.count <= WEIR_COUNT_OF(d.operands) ? WEIR_UNIFORM : WEIR_VARYING;
  for (size_t i = 0; i < operands.count && kind != WEIR_VARYING; i++) {
    d.operands[i] = weir_shape_at(shapes, operands.at[i], op);
    low_zeros[i] = d.operands[i].low_zeros;
    kind = WEIR_MAX(kind, d.operands[i].kind);
    d.is_speculative |= d.operands[i].is_speculative;
  }
  const weir_type *type = weir_result_type(op);
  d.width = weir_bit_width(weir_value_type(operands.at[0]));
  if (kind == WEIR_LINEAR && compares_alike_in_all_lanes(&d)) kind = WEIR_UNIFORM;
  if (kind == WEIR_VARYING || !weir_is_index_type(type) || d.width > 64)
    return (weir_linear_plan){.shape.kind = kind == WEIR_UNIFORM ? kind : WEIR_VARYING};

  d.has_constant = operands.count > 1 && weir_value_is_int(operands.at[1], &d.constant);
  d.low_zeros = weir_low_zeros_after(op, low_zeros);
  bool is_linear = derive(&d);
  if (kind == WEIR_UNIFORM)
    d.plan.shape = (weir_shape){.kind = kind, .low_zeros = is_linear ? d.low_zeros : 0};
  else if (is_linear)
    d.plan.shape = linear_shape(d.gang, type, d.steps, d.low_zeros, d.is_speculative);
  else d.plan.shape.kind = WEIR_VARYING;
  return d.plan;
}

// ---- All ops

static weir_shape same_in_each_row(const weir_shapes *shapes, const weir_op *op) {
  if (weir_row_count(shapes->gang) == 1) return WEIR_UNIFORM_SHAPE;
  return (weir_shape){.kind =
                          weir_is_index_type(weir_result_type(op)) ? WEIR_LINEAR : WEIR_VARYING};
}

static weir_shape load_shape(const weir_shapes *shapes, const weir_op *op) {
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_shape offset = weir_shape_at(shapes, place.offset, op);
  if (!weir_is_uniform_at(shapes, place.base, op) || !weir_is_row_uniform(offset) ||
      (place.size && !weir_is_uniform_at(shapes, place.size, op)))
    return WEIR_VARYING_SHAPE;
  if (offset.kind == WEIR_UNIFORM) return WEIR_UNIFORM_SHAPE;
  // Unchecked, a row with no active lane must not read.
  return place.size || weir_allocation_of(op) ? same_in_each_row(shapes, op) : WEIR_VARYING_SHAPE;
}

static weir_shape subgroup_shape(const weir_shapes *shapes, const weir_op *op) {
  unsigned size = weir_simt_subgroup_size(op);
  bool is_shuffle = weir_op_is(op, &weir_simt_shuffle_op);
  bool only_moves = is_shuffle || weir_op_is(op, &weir_simt_broadcast_first_op);
  weir_shape operand = weir_shape_at(shapes, weir_op_operand(op, 0), op);
  if (only_moves && operand.kind == WEIR_UNIFORM) return operand;
  if (is_shuffle && !weir_is_uniform_at(shapes, weir_simt_shuffle_lane(op), op))
    return WEIR_VARYING_SHAPE;
  if (weir_op_is(op, &weir_simt_reduce_op) && (weir_simt_reduce_scan(op) != WEIR_SIMT_NO_SCAN ||
                                               (unsigned)weir_simt_reduce_cluster(op) != size))
    return WEIR_VARYING_SHAPE;
  if (shapes->gang.lanes == size) return WEIR_UNIFORM_SHAPE;
  return shapes->gang.row_length <= size ? same_in_each_row(shapes, op) : WEIR_VARYING_SHAPE;
}

weir_shape weir_shape_across_lanes(const weir_shapes *shapes, const weir_op *op) {
  int64_t number, steps[WEIR_MAX_LANES];
  if (weir_value_is_int(weir_op_result(op, 0), &number))
    return (weir_shape){.kind = WEIR_UNIFORM, .low_zeros = weir_low_zeros_in(number)};
  if (weir_op_is(op, &weir_simt_local_index_op)) {
    for (unsigned lane = 0; lane < shapes->gang.row_length; lane++) steps[lane] = lane;
    return linear_shape(shapes->gang, weir_result_type(op), steps,
                        weir_low_zeros_in(shapes->gang.row_length), false);
  }
  if (shapes->gang.lanes == 1 || !weir_op_operands(op).count) return WEIR_UNIFORM_SHAPE;
  if (weir_op_is(op, &weir_simt_load_op)) return load_shape(shapes, op);
  if (weir_is_subgroup_op(op)) return subgroup_shape(shapes, op);
  return weir_op_has_trait(op, WEIR_PURE) ? weir_plan_linear(shapes, op).shape : WEIR_VARYING_SHAPE;
}

weir_shape weir_shape_across_groups(const weir_shapes *shapes, const weir_op *op) {
  bool is_group = weir_is_group_x(op);
  if (!is_group && !weir_op_is(op, &weir_simt_local_index_op))
    return weir_shape_across_lanes(shapes, op);
  int64_t steps[WEIR_MAX_LANES];
  int64_t width = weir_simt_kernel_local_size(weir_op_ancestor(op, WEIR_ISOLATED)).at[0];
  for (unsigned lane = 0; lane < shapes->gang.row_length; lane++)
    steps[lane] = is_group ? lane / width : lane % width;
  return linear_shape(shapes->gang, weir_result_type(op), steps,
                      is_group ? 0 : weir_low_zeros_in(width), false);
}
