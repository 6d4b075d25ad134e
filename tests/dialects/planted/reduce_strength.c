// Several correct patterns for --check-semantics to accept, and on request one wrong one.
#include "planted_faults.h"
#include <weir/dialect/spirv.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/rewrite.h>

static weir_value *like(weir_builder *b, const weir_value *value, int64_t number) {
  return weir_spirv_constant_int(b, weir_value_type(value), number);
}

static bool has_power_of_two(const weir_match *m, int *exponent) {
  const weir_attr *constant = weir_value_constant(m->operands.at[1]);
  int64_t number = weir_attr_is(constant, &weir_integer_attr_def) ? weir_attr_int(constant) : 0;
  if (number <= 0 || (number & (number - 1))) return false;
  *exponent = __builtin_ctzll((uint64_t)number);
  return true;
}

static weir_status multiply_by_shift(weir_builder *b, const weir_match *m) {
  int exponent;
  if (!has_power_of_two(m, &exponent)) return weir_no_match(b, "not a power of two");
  weir_value *x = m->operands.at[0];
  return weir_replace(b, m->op, weir_spirv_shift_left_logical(b, x, like(b, x, exponent)));
}

static weir_status divide_by_shift(weir_builder *b, const weir_match *m) {
  int exponent;
  if (!has_power_of_two(m, &exponent)) return weir_no_match(b, "not a power of two");
  weir_value *x = m->operands.at[0], *amount = like(b, x, exponent);
  return weir_replace(b, m->op,
                      weir_pass_bool(m->data, "faulty")
                          ? weir_spirv_shift_right_arithmetic(b, x, amount)
                          : weir_spirv_shift_right_logical(b, x, amount));
}

static weir_status remainder_by_mask(weir_builder *b, const weir_match *m) {
  int exponent;
  if (!has_power_of_two(m, &exponent)) return weir_no_match(b, "not a power of two");
  weir_value *x = m->operands.at[0], *mask = like(b, x, (INT64_C(1) << exponent) - 1);
  return weir_replace(b, m->op, weir_spirv_bitwise_and(b, x, mask));
}

// ---- These change results, but only in ways that SPIR-V allows.

static weir_status divide_by_itself(weir_builder *b, const weir_match *m) {
  if (m->operands.at[0] != m->operands.at[1]) return weir_no_match(b, "two different operands");
  return weir_replace(b, m->op, like(b, m->operands.at[0], 1));
}

static weir_status choose_undefined(weir_builder *b, const weir_match *m) {
  const weir_value *result = weir_op_result(m->op, 0);
  if (!weir_is_integer(weir_value_type(result))) return weir_no_match(b, "not an integer");
  return weir_replace(b, m->op, like(b, result, 1));
}

static weir_status multiply_by_reciprocal(weir_builder *b, const weir_match *m) {
  const weir_attr *divisor = weir_value_constant(m->operands.at[1]);
  if (!weir_attr_is(divisor, &weir_float_attr_def)) return weir_no_match(b, "not a constant");
  weir_value *x = m->operands.at[0];
  weir_value *factor =
      weir_spirv_constant_float(b, weir_value_type(x), 1 / weir_attr_float_at(divisor, 0));
  return weir_replace(b, m->op, weir_spirv_fmul(b, x, factor));
}

/// Flips the sign of a NaN.
static weir_status negate_reverse(weir_builder *b, const weir_match *m) {
  if (!weir_op_is(weir_value_op(m->operands.at[0]), &weir_spirv_convert_u_to_f_op))
    return weir_no_match(b, "it does not subtract from a converted integer");
  weir_value *reverse = weir_spirv_fsub(b, m->operands.at[1], m->operands.at[0]);
  return weir_replace(b, m->op, weir_spirv_fnegate(b, reverse));
}

static weir_status square_by_product(weir_builder *b, const weir_match *m) {
  const weir_attr *exponent = weir_value_constant(m->operands.at[1]);
  if (!weir_attr_is(exponent, &weir_float_attr_def) || weir_attr_float_at(exponent, 0) != 2)
    return weir_no_match(b, "not a square");
  return weir_replace(b, m->op, weir_spirv_fmul(b, m->operands.at[0], m->operands.at[0]));
}

static const weir_patterns patterns =
    WEIR_PATTERNS({.root = &weir_spirv_imul_op, .rewrite = multiply_by_shift},
                  {.root = &weir_spirv_udiv_op, .rewrite = divide_by_shift},
                  {.root = &weir_spirv_umod_op, .rewrite = remainder_by_mask},
                  {.root = &weir_spirv_udiv_op, .rewrite = divide_by_itself},
                  {.root = &weir_spirv_undef_op, .rewrite = choose_undefined},
                  {.root = &weir_spirv_gl_pow_op, .rewrite = square_by_product},
                  {.root = &weir_spirv_fsub_op, .rewrite = negate_reverse},
                  {.root = &weir_spirv_fdiv_op, .rewrite = multiply_by_reciprocal});

static weir_status run(weir_pass *pass) {
  return weir_apply_patterns(pass->root, &patterns, &(weir_greedy_options){.data = pass});
}

const weir_pass_def test_reduce_strength_pass = {
    .name = "test-reduce-strength",
    .summary = "Replaces SPIR-V arithmetic by cheaper ops.",
    .options = WEIR_OPTIONS({.name = "faulty",
                             .kind = WEIR_OPTION_BOOL,
                             .summary = "Divides unsigned numbers by an arithmetic shift."}),
    .run = run,
};
