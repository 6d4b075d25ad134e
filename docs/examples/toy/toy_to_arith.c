// toy_to_arith.c: a fixed-point number becomes an i32 that counts steps of 2^-fraction_bits.
#include "toy.h"
#include <weir/conversion.h>
#include <weir/dialect/arith_ops.h>

static weir_status convert_fixed(weir_type_query *query, const weir_type *type) {
  return weir_type_becomes(query, weir_integer_type(weir_type_context(type), 32));
}

static weir_value *steps_in_one(weir_builder *b, const weir_value *fixed) {
  int64_t steps = (int64_t)1 << toy_fraction_bits(weir_value_type(fixed));
  return weir_arith_float(b, weir_float_type(b->context, WEIR_F32), (double)steps);
}

static weir_status lower_from_float(weir_builder *b, const weir_match *m) {
  weir_value *scale = steps_in_one(b, toy_from_float_result(m->op));
  weir_value *scaled = weir_arith_mulf(b, toy_from_float_converted(m).input, scale);
  return weir_replace(b, m->op, weir_arith_fptosi(b, weir_converted_result_type(m), scaled));
}

static weir_status lower_to_float(weir_builder *b, const weir_match *m) {
  weir_value *scale = steps_in_one(b, toy_to_float_input(m->op));
  weir_value *steps = weir_arith_sitofp(b, weir_value_type(scale), toy_to_float_converted(m).input);
  return weir_replace(b, m->op, weir_arith_divf(b, steps, scale));
}

static weir_status lower_mul(weir_builder *b, const weir_match *m) {
  const weir_type *i64 = weir_integer_type(b->context, 64);
  int64_t bits = toy_fraction_bits(weir_value_type(toy_mul_result(m->op)));
  weir_value *lhs = weir_arith_extsi(b, i64, toy_mul_converted(m).lhs);
  weir_value *rhs = weir_arith_extsi(b, i64, toy_mul_converted(m).rhs);
  weir_value *product = weir_arith_muli(b, lhs, rhs);
  weir_value *steps = weir_arith_shrsi(b, product, weir_arith_int(b, i64, bits));
  return weir_replace(b, m->op, weir_arith_trunci(b, weir_converted_result_type(m), steps));
}

static const weir_type_converter types = {
    .rules = WEIR_TYPE_RULES({.root = &toy_fixed_type_def, .convert = convert_fixed})};

// Any other op, such as a loop that carries such a number, only gets new types.
static const weir_conversion toy_to_arith = {
    .target = {.illegal = WEIR_DIALECTS(&toy_dialect),
               .rules = WEIR_RULES({.if_types_are_legal = true})},
    .types = &types,
    .patterns = WEIR_PATTERNS({.root = &toy_from_float_op, .rewrite = lower_from_float},
                              {.root = &toy_to_float_op, .rewrite = lower_to_float},
                              {.root = &toy_mul_op, .rewrite = lower_mul},
                              {.rewrite = weir_convert_op_types, .benefit = -1}),
};

static weir_status run(weir_pass *pass) { return weir_convert_partial(pass->root, &toy_to_arith); }

const weir_pass_def toy_to_arith_pass = {
    .name = "convert-toy-to-arith",
    .summary = "Lowers fixed-point arithmetic to integers.",
    .dialects = WEIR_DIALECTS(&weir_arith_dialect),
    .run = run,
};
