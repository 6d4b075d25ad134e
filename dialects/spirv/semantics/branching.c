// What the builders of control flow and the dataflow analyses need to know about SPIR-V.
#include "semantics.h"

// ---- Building branches

static weir_op *build_branch(weir_builder *b, weir_successor target) {
  return weir_spirv_build_branch(b, target, NULL);
}

static weir_op *build_conditional(weir_builder *b, weir_value *condition, weir_successor if_true,
                                  weir_successor if_false) {
  return weir_spirv_branch_conditional(b, condition, if_true, if_false);
}

static void mark_construct(weir_op *branch, weir_block *merge, weir_block *continue_target) {
  weir_op_set_reference(branch, WEIR_MERGE_FIELD, merge);
  weir_op_set_reference(branch, WEIR_CONTINUE_FIELD, continue_target);
}

static void prepare_split(weir_builder *b) {
  weir_op *last = b->before ? weir_block_last_op(weir_op_block(b->before)) : NULL;
  if (!last || !weir_spirv_continue_of(last)) return;
  bool is_at_branch = b->before == last;
  weir_block *header = weir_op_block(last);
  if (weir_spirv_empty_loop_header(header) != WEIR_OK) b->status = WEIR_FAILED;
  else
    weir_builder_move_before(b, is_at_branch ? weir_block_last_op(weir_block_next(header))
                                             : b->before);
}

static weir_value *build_less(weir_builder *b, weir_value *lhs, weir_value *rhs, bool is_unsigned) {
  return is_unsigned ? weir_spirv_uless_than(b, lhs, rhs) : weir_spirv_sless_than(b, lhs, rhs);
}

static weir_value *build_add(weir_builder *b, weir_value *lhs, weir_value *rhs) {
  return weir_spirv_iadd(b, lhs, rhs);
}

const weir_branching weir_spirv_branching = {.build_branch = build_branch,
                                             .build_conditional = build_conditional,
                                             .mark_construct = mark_construct,
                                             .prepare_split = prepare_split,
                                             .build_less = build_less,
                                             .build_add = build_add};

// ---- Dataflow

size_t weir_spirv_chosen_case(const weir_op *branch, int64_t selector) {
  const weir_attr *literals = weir_op_attr(branch, "literals");
  unsigned width = weir_bit_width(weir_operand_type(branch, 0));
  for (size_t i = 1; i < weir_op_successor_count(branch); i++)
    if (!weir_zero_extend((uint64_t)(weir_attr_int_at(literals, i - 1) ^ selector), width))
      return i;
  return 0;
}

static int64_t way_taken(const weir_op *branch, weir_attrs constants) {
  if (!constants.count || !weir_attr_is(constants.at[0], &weir_integer_attr_def)) return -1;
  int64_t selector = weir_attr_int(constants.at[0]);
  if (weir_op_is(branch, &weir_spirv_branch_conditional_op)) return !selector;
  return (int64_t)weir_spirv_chosen_case(branch, selector);
}

const weir_conditional weir_spirv_conditional = {.taken = way_taken};

static weir_int_operator operator_of(const weir_op *op) {
  static const struct {
    const weir_op_def *op;
    weir_int_operator meaning;
  } rows[] = {
      // clang-format off
      {&weir_spirv_iadd_op, WEIR_INT_ADD},         {&weir_spirv_isub_op, WEIR_INT_SUB},
      {&weir_spirv_imul_op, WEIR_INT_MUL},         {&weir_spirv_select_op, WEIR_INT_SELECT},
      {&weir_spirv_udiv_op, WEIR_INT_UDIV},        {&weir_spirv_sdiv_op, WEIR_INT_SDIV},
      {&weir_spirv_umod_op, WEIR_INT_UREM},        {&weir_spirv_bitwise_xor_op, WEIR_INT_XOR},
      {&weir_spirv_bitwise_and_op, WEIR_INT_AND},   {&weir_spirv_logical_and_op, WEIR_INT_AND},
      {&weir_spirv_bitwise_or_op, WEIR_INT_OR},     {&weir_spirv_logical_or_op, WEIR_INT_OR},
      {&weir_spirv_uconvert_op, WEIR_INT_ZEXT},    {&weir_spirv_sconvert_op, WEIR_INT_SEXT},
      {&weir_spirv_iequal_op, WEIR_INT_EQ},        {&weir_spirv_inot_equal_op, WEIR_INT_NE},
      {&weir_spirv_sless_than_op, WEIR_INT_SLT},    {&weir_spirv_sless_than_equal_op, WEIR_INT_SLE},
      {&weir_spirv_sgreater_than_op, WEIR_INT_SGT}, {&weir_spirv_sgreater_than_equal_op, WEIR_INT_SGE},
      {&weir_spirv_uless_than_op, WEIR_INT_ULT},    {&weir_spirv_uless_than_equal_op, WEIR_INT_ULE},
      {&weir_spirv_ugreater_than_op, WEIR_INT_UGT}, {&weir_spirv_ugreater_than_equal_op, WEIR_INT_UGE},
      {&weir_spirv_gl_umin_op, WEIR_INT_UMIN},     {&weir_spirv_gl_umax_op, WEIR_INT_UMAX},
      {&weir_spirv_gl_smin_op, WEIR_INT_SMIN},     {&weir_spirv_gl_smax_op, WEIR_INT_SMAX},
      {&weir_spirv_shift_left_logical_op, WEIR_INT_SHL},
      {&weir_spirv_shift_right_logical_op, WEIR_INT_LSHR},
      {&weir_spirv_shift_right_arithmetic_op, WEIR_INT_ASHR},
      // clang-format on
  };
  const weir_op_def *def = weir_op_def_of(op);
  for (size_t i = 0; i < WEIR_COUNT_OF(rows); i++)
    if (rows[i].op == def) return rows[i].meaning;
  return WEIR_INT_OTHER;
}

const weir_integer_semantics weir_spirv_integer_semantics = {.operator_of = operator_of};
