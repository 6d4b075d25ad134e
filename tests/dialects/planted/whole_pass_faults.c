// Wrong passes whose fault --check-semantics cannot pin on one rewrite.
#include "planted_faults.h"
#include <weir/conversion.h>
#include <weir/dialect/spirv_ops.h>

static weir_status narrow_type(weir_type_query *query, const weir_type *type) {
  if (weir_bit_width(type) != 64) return WEIR_NO_MATCH;
  return weir_type_becomes(query, weir_integer_type(weir_type_context(type), 32));
}

static weir_status drop_conversion(weir_builder *b, const weir_match *m) {
  return weir_replace(b, m->op, m->operands.at[0]);
}

static const weir_type_converter narrower = {
    .rules = WEIR_TYPE_RULES({.root = &weir_integer_type_def, .convert = narrow_type})};

static const weir_conversion narrowing = {
    .target = {.rules = WEIR_RULES({.dialect = &weir_spirv_dialect, .if_types_are_legal = true})},
    .types = &narrower,
    .patterns = WEIR_PATTERNS(
        {.root = &weir_spirv_uconvert_op, .rewrite = drop_conversion},
        {.root = &weir_spirv_imul_op, .rewrite = weir_convert_op_types, .name = "narrow_product"},
        {.root = &weir_spirv_udiv_op, .rewrite = weir_convert_op_types, .name = "narrow_quotient"}),
};

static weir_status narrow(weir_pass *pass) { return weir_convert_partial(pass->root, &narrowing); }

const weir_pass_def test_narrow_integers_pass = {
    .name = "test-narrow-integers",
    .summary = "Wrongly does 64-bit arithmetic in 32 bits, by a type conversion.",
    .run = narrow,
};

static weir_status drop_increments(weir_pass *pass) {
  weir_for_each_op_within (op, pass->root)
    if (weir_op_is(op, &weir_spirv_iadd_op))
      weir_value_replace_uses(weir_op_result(op, 0), weir_op_operand(op, 0));
  return WEIR_OK;
}

const weir_pass_def test_drop_increments_pass = {
    .name = "test-drop-increments",
    .summary = "Wrongly replaces each sum by its first operand, with no pattern.",
    .run = drop_increments,
};
