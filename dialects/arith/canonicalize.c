// Canonical patterns: constants go right and are combined, and negations and extensions are
// absorbed.
#include "hooks.h"

static weir_op *operand_op(const weir_match *m, size_t index, const weir_op_def *def) {
  weir_op *op = weir_value_op(m->operands.at[index]);
  return weir_op_is(op, def) ? op : NULL;
}

/// (x op a) op b becomes x op (a op b), without the flags, which may no longer hold.
static weir_status combine_constants(weir_builder *b, const weir_match *m) {
  const weir_op_def *def = weir_op_def_of(m->op);
  const weir_op *inner = operand_op(m, 0, def);
  if (!inner || !weir_value_constant(m->operands.at[1]) ||
      !weir_value_constant(weir_op_operand(inner, 1)) ||
      weir_value_constant(weir_op_operand(inner, 0)))
    return WEIR_NO_MATCH;
  weir_op *constant = weir_build_from_fields(b, def, weir_op_operand(inner, 1), m->operands.at[1]);
  return weir_replace_with_op(
      b, m->op,
      weir_build_from_fields(b, def, weir_op_operand(inner, 0), weir_op_result(constant, 0)));
}

static weir_status compare_with_constant_right(weir_builder *b, const weir_match *m) {
  static const weir_arith_predicate mirrored[] = {
      WEIR_ARITH_EQ,  WEIR_ARITH_NE,  WEIR_ARITH_SGT, WEIR_ARITH_SGE, WEIR_ARITH_SLT,
      WEIR_ARITH_SLE, WEIR_ARITH_UGT, WEIR_ARITH_UGE, WEIR_ARITH_ULT, WEIR_ARITH_ULE};
  if (!weir_value_constant(m->operands.at[0]) || weir_value_constant(m->operands.at[1]))
    return WEIR_NO_MATCH;
  return weir_replace(b, m->op,
                      weir_arith_cmpi(b, m->operands.at[1], m->operands.at[0],
                                      mirrored[weir_arith_cmpi_predicate(m->op)]));
}

static bool is_negation(const weir_op *op) {
  int64_t mask;
  return weir_op_is(op, &weir_arith_xori_op) && weir_value_is_int(weir_op_operand(op, 1), &mask) &&
         mask == -1;
}

static weir_status invert_comparison(weir_builder *b, const weir_match *m) {
  static const weir_arith_predicate inverse[] = {
      WEIR_ARITH_NE,  WEIR_ARITH_EQ,  WEIR_ARITH_SGE, WEIR_ARITH_SGT, WEIR_ARITH_SLE,
      WEIR_ARITH_SLT, WEIR_ARITH_UGE, WEIR_ARITH_UGT, WEIR_ARITH_ULE, WEIR_ARITH_ULT};
  const weir_op *compare = operand_op(m, 0, &weir_arith_cmpi_op);
  if (!compare || !is_negation(m->op)) return WEIR_NO_MATCH;
  return weir_replace(b, m->op,
                      weir_arith_cmpi(b, weir_arith_cmpi_lhs(compare), weir_arith_cmpi_rhs(compare),
                                      inverse[weir_arith_cmpi_predicate(compare)]));
}

static weir_status swap_selection(weir_builder *b, const weir_match *m) {
  const weir_op *negation = weir_value_op(m->operands.at[0]);
  if (!is_negation(negation)) return WEIR_NO_MATCH;
  return weir_replace(
      b, m->op,
      weir_arith_select(b, weir_op_operand(negation, 0), m->operands.at[2], m->operands.at[1]));
}

/// A cast of a cast of the kind in `arg_pointer` is one cast of that kind.
static weir_status merge_casts(weir_builder *b, const weir_match *m) {
  const weir_op *inner = operand_op(m, 0, m->pattern->arg_pointer);
  if (!inner) return WEIR_NO_MATCH;
  return weir_replace_with_op(b, m->op,
                              weir_build_from_fields(b, weir_op_def_of(inner),
                                                     weir_result_type(m->op),
                                                     weir_op_operand(inner, 0)));
}

#define MERGE(outer, inner)                                                                        \
  {.root = &weir_arith_##outer##_op,                                                               \
   .rewrite = merge_casts,                                                                         \
   .arg_pointer = &weir_arith_##inner##_op,                                                        \
   .name = #outer " of " #inner}

const weir_patterns weir_arith_canonical_patterns = WEIR_PATTERNS(
    {.root = &weir_arith_addi_op, .rewrite = combine_constants},
    {.root = &weir_arith_muli_op, .rewrite = combine_constants},
    {.root = &weir_arith_andi_op, .rewrite = combine_constants},
    {.root = &weir_arith_ori_op, .rewrite = combine_constants},
    {.root = &weir_arith_xori_op, .rewrite = combine_constants},
    {.root = &weir_arith_xori_op, .rewrite = invert_comparison},
    {.root = &weir_arith_cmpi_op, .rewrite = compare_with_constant_right},
    {.root = &weir_arith_select_op, .rewrite = swap_selection}, MERGE(extui, extui),
    MERGE(extsi, extsi), MERGE(extsi, extui), MERGE(trunci, trunci), MERGE(extf, extf));
