// What the generic passes and analyses need to know about llvm ops.
#include "hooks.h"

static weir_read_kind read_kind(const weir_op *load) {
  if (!is_plain_access(load)) return WEIR_READ_VOLATILE;
  return weir_llvm_load_invariant(load) ? WEIR_READ_INVARIANT : WEIR_READ_PLAIN;
}

const weir_memory_read weir_llvm_load_read = {.kind = read_kind};

// ---- mem2reg

static bool accesses_whole(const weir_use *use, const weir_type *type) {
  const weir_op *op = weir_use_op(use);
  if (weir_op_is(op, &weir_llvm_load_op)) return is_plain_access(op) && result_type(op) == type;
  return weir_op_is(op, &weir_llvm_store_op) && weir_use_index(use) == 1 && is_plain_access(op) &&
         operand_type(op, 0) == type;
}

static const weir_type *prepare_slot(weir_builder *b, weir_op *slot) {
  (void)b;
  const weir_type *type = weir_llvm_alloca_elem_type(slot);
  weir_for_each_use (use, weir_op_result(slot, 0))
    if (!accesses_whole(use, type)) return NULL;
  return type;
}

static weir_value *stored_value(const weir_op *user) {
  return weir_op_is(user, &weir_llvm_store_op) ? weir_llvm_store_value(user) : NULL;
}

const weir_memory_slot weir_llvm_alloca_slot = {
    .prepare = prepare_slot, .stored_value = stored_value, .build_unwritten = weir_llvm_undef};

// ---- inline

static void build_branch(weir_builder *b, weir_successor target) { weir_llvm_br(b, target); }

static const char *reason_to_keep(const weir_op *callee) {
  weir_for_each_op_within (op, callee) {
    if (weir_op_is(op, &weir_llvm_alloca_op)) return "its stack memory would outlive the call";
    if (weir_op_def_of(op)->references.count && weir_op_reference(op, WEIR_LLVM_MERGE))
      return "it has structured control flow";
  }
  weir_llvm_linkage linkage = weir_llvm_func_linkage(callee);
  bool may_be_replaced = linkage == WEIR_LLVM_WEAK || linkage == WEIR_LLVM_LINKONCE;
  return may_be_replaced ? "the linker may replace it" : NULL;
}

static weir_status prepare_callee(weir_op *callee, weir_arena *arena, const void **facts) {
  (void)arena;
  *facts = reason_to_keep(callee);
  return WEIR_OK;
}

static weir_status prepare_caller(weir_op *caller, weir_arena *arena, weir_call_site *sites,
                                  size_t count) {
  (void)caller, (void)arena;
  for (weir_call_site *site = sites; site < sites + count; site++) {
    bool is_discouraged =
        weir_op_attr(site->callee, "no_inline") || weir_op_attr(site->call, "no_inline");
    if (site->facts) site->refusal = site->facts;
    else if (is_discouraged && !site->is_required) site->refusal = "it is marked no_inline";
  }
  return WEIR_OK;
}

const weir_inlining weir_llvm_func_inlining = {.build_branch = build_branch,
                                               .prepare_callee = prepare_callee,
                                               .prepare_caller = prepare_caller};

// ---- Building branches

static weir_value *build_less(weir_builder *b, weir_value *lhs, weir_value *rhs, bool is_unsigned) {
  return weir_llvm_icmp(b, is_unsigned ? WEIR_LLVM_ULT : WEIR_LLVM_SLT, lhs, rhs);
}

const weir_branching weir_llvm_branching = {.build_branch = weir_llvm_br,
                                            .build_conditional = weir_llvm_cond_br,
                                            .build_less = build_less,
                                            .build_add = weir_llvm_add};

// ---- Dataflow

static int64_t way_taken(const weir_op *branch, weir_attrs constants) {
  if (!constants.count || !weir_attr_is(constants.at[0], &weir_integer_attr_def)) return -1;
  uint64_t value = (uint64_t)weir_attr_int(constants.at[0]);
  if (weir_op_is(branch, &weir_llvm_cond_br_op)) return !value;
  unsigned width = weir_bit_width(weir_operand_type(branch, 0));
  for (size_t i = 1; i < weir_op_successor_count(branch) && width <= 64; i++)
    if (!weir_zero_extend(value ^ (uint64_t)weir_llvm_switch_case(branch, i - 1), width))
      return (int64_t)i;
  return width <= 64 ? 0 : -1;
}

const weir_conditional weir_llvm_conditional = {.taken = way_taken};

static weir_int_operator operator_of(const weir_op *op) {
  static const weir_op_def *const ops[] = {
      [WEIR_INT_ADD] = &weir_llvm_add_op,   [WEIR_INT_SUB] = &weir_llvm_sub_op,
      [WEIR_INT_MUL] = &weir_llvm_mul_op,   [WEIR_INT_UDIV] = &weir_llvm_udiv_op,
      [WEIR_INT_SDIV] = &weir_llvm_sdiv_op, [WEIR_INT_UREM] = &weir_llvm_urem_op,
      [WEIR_INT_SREM] = &weir_llvm_srem_op, [WEIR_INT_AND] = &weir_llvm_and_op,
      [WEIR_INT_OR] = &weir_llvm_or_op,     [WEIR_INT_XOR] = &weir_llvm_xor_op,
      [WEIR_INT_SHL] = &weir_llvm_shl_op,   [WEIR_INT_LSHR] = &weir_llvm_lshr_op,
      [WEIR_INT_ASHR] = &weir_llvm_ashr_op, [WEIR_INT_UMIN] = &weir_llvm_umin_op,
      [WEIR_INT_UMAX] = &weir_llvm_umax_op, [WEIR_INT_SMIN] = &weir_llvm_smin_op,
      [WEIR_INT_SMAX] = &weir_llvm_smax_op, [WEIR_INT_ZEXT] = &weir_llvm_zext_op,
      [WEIR_INT_SEXT] = &weir_llvm_sext_op, [WEIR_INT_SELECT] = &weir_llvm_select_op};
  if (weir_op_is(op, &weir_llvm_icmp_op))
    return (weir_int_operator)(WEIR_INT_EQ + (int)weir_llvm_icmp_predicate(op));
  if (weir_op_is(op, &weir_llvm_trunc_op)) return WEIR_INT_ZEXT;
  for (size_t i = 0; i < WEIR_COUNT_OF(ops); i++)
    if (weir_op_is(op, ops[i])) return (weir_int_operator)i;
  return WEIR_INT_OTHER;
}

const weir_integer_semantics weir_llvm_integer_semantics = {.operator_of = operator_of};
