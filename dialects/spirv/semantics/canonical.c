// The dialect's canonical patterns; here, those on scalars and pointers.
#include "semantics.h"

static weir_status erase_unused_load(weir_builder *b, const weir_match *m) {
  if (weir_value_first_use(weir_op_result(m->op, 0)) || weir_spirv_is_volatile(m->op))
    return weir_no_match(b, "the load is needed");
  return weir_erase(b, m->op);
}

// Each holds exactly when the other does not.
static const weir_op_def *const opposites[][2] = {
    {&weir_spirv_iequal_op, &weir_spirv_inot_equal_op},
    {&weir_spirv_logical_equal_op, &weir_spirv_logical_not_equal_op},
    {&weir_spirv_sless_than_op, &weir_spirv_sgreater_than_equal_op},
    {&weir_spirv_sgreater_than_op, &weir_spirv_sless_than_equal_op},
    {&weir_spirv_uless_than_op, &weir_spirv_ugreater_than_equal_op},
    {&weir_spirv_ugreater_than_op, &weir_spirv_uless_than_equal_op},
};

static weir_status negate_comparison(weir_builder *b, const weir_match *m) {
  const weir_op *comparison = weir_value_op(m->operands.at[0]);
  if (weir_spirv_is_pinned(m->op)) return weir_no_match(b, "the op has to stay");
  for (size_t i = 0; i < 2 * WEIR_COUNT_OF(opposites); i++) {
    if (!weir_op_is(comparison, opposites[i / 2][i % 2])) continue;
    weir_op_spec spec = {.def = opposites[i / 2][1 - i % 2],
                         .operands = weir_op_operands(comparison)};
    return weir_replace_with_op(b, m->op, weir_build(b, &spec));
  }
  return weir_no_match(b, "the operand is no comparison of integers");
}

static weir_status join_bitcasts(weir_builder *b, const weir_match *m) {
  const weir_op *inner = weir_value_op(m->operands.at[0]);
  if (!weir_op_is(inner, &weir_spirv_bitcast_op) || weir_spirv_is_pinned(m->op))
    return weir_no_match(b, "the operand is no Bitcast");
  const weir_type *from = weir_value_type(weir_op_operand(inner, 0));
  const weir_type *to = weir_value_type(weir_op_result(m->op, 0));
  // Not every pair of types with a pointer or with unlike shapes can be cast directly.
  if (!weir_bit_width(weir_element_type(from)) || !weir_bit_width(weir_element_type(to)) ||
      weir_element_count(from) != weir_element_count(to))
    return weir_no_match(b, "the types are not numbers of one shape");
  weir_op_set_operand(m->op, 0, weir_op_operand(inner, 0));
  return WEIR_OK;
}

static weir_status join_access_chains(weir_builder *b, const weir_match *m) {
  const weir_op *inner = weir_value_op(m->operands.at[0]);
  if (!weir_op_is(inner, weir_op_def_of(m->op)) || weir_spirv_is_pinned(inner))
    return weir_no_match(b, "the base is no plain access chain");
  weir_values first = weir_op_operands(inner);
  weir_value *indices[WEIR_MAX_NESTING];
  if (first.count + m->operands.count > WEIR_COUNT_OF(indices))
    return weir_no_match(b, "the chain would be too long");
  size_t count = 0;
  for (size_t i = 1; i < first.count; i++) indices[count++] = first.at[i];
  for (size_t i = 1; i < m->operands.count; i++) indices[count++] = m->operands.at[i];
  weir_op_set_operand(m->op, 0, first.at[0]);
  weir_op_set_operand_field(m->op, 1, (weir_values){indices, count});
  return WEIR_OK;
}

const weir_patterns weir_spirv_canonical_patterns = WEIR_PATTERNS(
    {.root = &weir_spirv_load_op, .rewrite = erase_unused_load},
    {.root = &weir_spirv_logical_not_op, .rewrite = negate_comparison},
    {.root = &weir_spirv_bitcast_op, .rewrite = join_bitcasts},
    {.root = &weir_spirv_access_chain_op, .rewrite = join_access_chains},
    {.root = &weir_spirv_in_bounds_access_chain_op, .rewrite = join_access_chains},
    {.include = &weir_spirv_composite_patterns}, {.include = &weir_spirv_branch_patterns});
