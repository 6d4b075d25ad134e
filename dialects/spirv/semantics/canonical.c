// The dialect's canonical patterns; here, those on scalars and pointers.
#include "semantics.h"

static weir_status erase_unused_load(weir_builder *b, const weir_match *m) {
  if (weir_value_first_use(weir_op_result(m->op, 0)) || weir_spirv_is_volatile(m->op))
    return weir_no_match(b, "the load is needed");
  return weir_erase(b, m->op);
}

// clang-format off
static const weir_rule_set negations = WEIR_RULE_SET(&weir_spirv_dialect,
    "LogicalNot(IEqual(x, y)) => INotEqual(x, y)",
    "LogicalNot(INotEqual(x, y)) => IEqual(x, y)",
    "LogicalNot(LogicalEqual(x, y)) => LogicalNotEqual(x, y)",
    "LogicalNot(LogicalNotEqual(x, y)) => LogicalEqual(x, y)",
    "LogicalNot(SLessThan(x, y)) => SGreaterThanEqual(x, y)",
    "LogicalNot(SGreaterThanEqual(x, y)) => SLessThan(x, y)",
    "LogicalNot(SGreaterThan(x, y)) => SLessThanEqual(x, y)",
    "LogicalNot(SLessThanEqual(x, y)) => SGreaterThan(x, y)",
    "LogicalNot(ULessThan(x, y)) => UGreaterThanEqual(x, y)",
    "LogicalNot(UGreaterThanEqual(x, y)) => ULessThan(x, y)",
    "LogicalNot(UGreaterThan(x, y)) => ULessThanEqual(x, y)",
    "LogicalNot(ULessThanEqual(x, y)) => UGreaterThan(x, y)");
// clang-format on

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
    {.root = &weir_spirv_load_op, .rewrite = erase_unused_load}, {.rules = &negations},
    {.root = &weir_spirv_bitcast_op, .rewrite = join_bitcasts},
    {.root = &weir_spirv_access_chain_op, .rewrite = join_access_chains},
    {.root = &weir_spirv_in_bounds_access_chain_op, .rewrite = join_access_chains},
    {.include = &weir_spirv_composite_patterns}, {.include = &weir_spirv_branch_patterns});
