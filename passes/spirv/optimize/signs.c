// Removes the Bitcasts between signed and unsigned integers that GLSL needs and SPIR-V does not:
// most instructions take their operands, and give their result, with either signedness.
#include "simplify.h"

/// With RelaxedPrecision the signedness does matter, and other decorations would have to move.
static bool is_plain(const weir_op *op) {
  return !weir_op_extra_attrs(op) && !weir_spirv_is_pinned(op);
}

static bool only_changes_sign(const weir_op *op) {
  if (!weir_op_is(op, &weir_spirv_bitcast_op) || !is_plain(op)) return false;
  const weir_type *from = weir_operand_type(op, 0), *to = weir_result_type(op);
  return weir_is_integer(weir_element_type(from)) && weir_is_integer(weir_element_type(to)) &&
         weir_element_width(from) == weir_element_width(to);
}

static weir_status skip_cast_of_operand(weir_builder *b, const weir_match *m) {
  for (size_t i = 0; i < m->operands.count && is_plain(m->op); i++) {
    const weir_op *cast = weir_value_op(m->operands.at[i]);
    if (!only_changes_sign(cast)) continue;
    weir_op_set_operand(m->op, i, weir_op_operand(cast, 0));
    return WEIR_OK;
  }
  return weir_no_match(b, "no operand is cast");
}

static weir_status skip_cast_of_result(weir_builder *b, const weir_match *m) {
  weir_value *result = weir_op_result(m->op, 0);
  weir_op *cast = weir_value_has_one_use(result) ? weir_use_op(weir_value_first_use(result)) : NULL;
  if (!only_changes_sign(cast) || !is_plain(m->op)) return skip_cast_of_operand(b, m);
  weir_value_set_type(result, weir_result_type(cast));
  return weir_replace(b, cast, result);
}

// They go last, since rules and folders want operands of one type.
#define OPERANDS(name)                                                                             \
  {.root = &weir_spirv_##name##_op, .rewrite = skip_cast_of_operand, .benefit = -1}
#define RESULT_TOO(name)                                                                           \
  {.root = &weir_spirv_##name##_op, .rewrite = skip_cast_of_result, .benefit = -1}

const weir_patterns weir_spirv_sign_patterns = WEIR_PATTERNS(
    RESULT_TOO(iadd), RESULT_TOO(isub), RESULT_TOO(imul), RESULT_TOO(snegate), RESULT_TOO(not),
    RESULT_TOO(bitwise_and), RESULT_TOO(bitwise_or), RESULT_TOO(bitwise_xor),
    RESULT_TOO(shift_left_logical), RESULT_TOO(shift_right_logical),
    RESULT_TOO(shift_right_arithmetic), OPERANDS(iequal), OPERANDS(inot_equal),
    OPERANDS(sless_than), OPERANDS(sless_than_equal), OPERANDS(sgreater_than),
    OPERANDS(sgreater_than_equal), OPERANDS(uless_than), OPERANDS(uless_than_equal),
    OPERANDS(ugreater_than), OPERANDS(ugreater_than_equal), OPERANDS(convert_s_to_f),
    OPERANDS(convert_u_to_f), OPERANDS(access_chain));
