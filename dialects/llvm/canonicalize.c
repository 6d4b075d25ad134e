// The dialect's canonical patterns: the rewrites that make new ops, which a folder may not.
#include "fold.h"
#include <weir/internal/llvm_build.h>

// clang-format off
static const weir_rule_set rules = WEIR_RULE_SET(&weir_llvm_dialect,
    "add(add(x, #a), #b) => add(x, add(#a, #b))",
    "mul(mul(x, #a), #b) => mul(x, mul(#a, #b))",
    "and(and(x, #a), #b) => and(x, and(#a, #b))",
    "or(or(x, #a), #b) => or(x, or(#a, #b))",
    "xor(xor(x, #a), #b) => xor(x, xor(#a, #b))",
    "intr.smin(intr.smin(x, #a), #b) => intr.smin(x, intr.smin(#a, #b))",
    "intr.smax(intr.smax(x, #a), #b) => intr.smax(x, intr.smax(#a, #b))",
    "intr.umin(intr.umin(x, #a), #b) => intr.umin(x, intr.umin(#a, #b))",
    "intr.umax(intr.umax(x, #a), #b) => intr.umax(x, intr.umax(#a, #b))",
    "sub(x, #a) => add(x, #(-a))",

    "icmp<eq>(#a, x) => icmp<eq>(x, #a)",
    "icmp<ne>(#a, x) => icmp<ne>(x, #a)",
    "icmp<slt>(#a, x) => icmp<sgt>(x, #a)",
    "icmp<sle>(#a, x) => icmp<sge>(x, #a)",
    "icmp<sgt>(#a, x) => icmp<slt>(x, #a)",
    "icmp<sge>(#a, x) => icmp<sle>(x, #a)",
    "icmp<ult>(#a, x) => icmp<ugt>(x, #a)",
    "icmp<ule>(#a, x) => icmp<uge>(x, #a)",
    "icmp<ugt>(#a, x) => icmp<ult>(x, #a)",
    "icmp<uge>(#a, x) => icmp<ule>(x, #a)",

    "zext(zext(x)) => zext(x)",
    "sext(zext(x)) => zext(x)",
    "sext(sext(x)) => sext(x)",
    "trunc(trunc(x)) => trunc(x)",
    "r@trunc(zext(x)) => zext(x) if width(x) < width(r)",
    "r@trunc(sext(x)) => sext(x) if width(x) < width(r)",
    "r@trunc(zext(x)) => trunc(x) if width(x) > width(r)",
    "r@trunc(sext(x)) => trunc(x) if width(x) > width(r)",
    "fpext(fpext(x)) => fpext(x)");
// clang-format on

/// Not a rule, since it may regroup the elements.
static weir_status merge_bitcasts(weir_builder *b, const weir_match *m) {
  const weir_op *inner = weir_value_op(m->operands.at[0]);
  if (!weir_op_is(inner, &weir_llvm_bitcast_op)) return WEIR_NO_MATCH;
  return weir_replace(b, m->op,
                      weir_llvm_bitcast(b, weir_result_type(m->op), weir_op_operand(inner, 0)));
}

// ---- Vectors, zeros and loads

static weir_status extract_from_shuffle(weir_builder *b, const weir_match *m) {
  const weir_op *shuffle = weir_value_op(m->operands.at[0]);
  const weir_attr *position = weir_value_constant(m->operands.at[1]);
  if (!position || !weir_op_is(shuffle, &weir_llvm_shufflevector_op)) return WEIR_NO_MATCH;
  weir_ints mask = weir_llvm_shufflevector_mask(shuffle);
  uint64_t index = (uint64_t)weir_attr_int(position);
  if (index >= mask.count || mask.at[index] < 0) return WEIR_NO_MATCH;
  size_t picked = (size_t)mask.at[index], length = weir_element_count(operand_type(shuffle, 0));
  weir_value *source = weir_op_operand(shuffle, picked / length);
  return weir_replace(b, m->op, weir_llvm_extract(b, source, picked % length));
}

static weir_status extract_from_zero(weir_builder *b, const weir_match *m) {
  if (!weir_op_is(weir_value_op(m->operands.at[0]), &weir_llvm_zero_op)) return WEIR_NO_MATCH;
  return weir_replace(b, m->op, weir_llvm_zero(b, result_type(m->op)));
}

static weir_status make_zero_a_constant(weir_builder *b, const weir_match *m) {
  const weir_type *type = result_type(m->op);
  if (weir_bit_width(weir_element_type(type)) == 0) return WEIR_NO_MATCH;
  return weir_replace(b, m->op, weir_llvm_constant(b, type, weir_bits_attr(type, WEIR_INTS(0))));
}

static weir_status erase_unused_load(weir_builder *b, const weir_match *m) {
  if (weir_value_first_use(weir_op_result(m->op, 0)) || !is_plain_access(m->op))
    return WEIR_NO_MATCH;
  return weir_erase(b, m->op);
}

// ---- Branches

/// The construct stays, since invocations that part within it still meet at its merge block.
static weir_status always_take(weir_builder *b, weir_op *branch, size_t successor) {
  weir_successor taken = weir_op_successor(branch, successor);
  weir_op *jump =
      weir_build(b, &(weir_op_spec){.def = &weir_llvm_br_op, .successors = {&taken, 1}});
  if (b->status != WEIR_OK) return b->status;
  weir_op_set_reference(jump, WEIR_LLVM_MERGE, weir_op_reference(branch, WEIR_LLVM_MERGE));
  weir_op_set_reference(jump, WEIR_LLVM_CONTINUE, weir_op_reference(branch, WEIR_LLVM_CONTINUE));
  return weir_erase(b, branch);
}

static bool are_same(weir_successor a, weir_successor b) {
  if (a.block != b.block || a.args.count != b.args.count) return false;
  for (size_t i = 0; i < a.args.count; i++)
    if (a.args.at[i] != b.args.at[i]) return false;
  return true;
}

static weir_status decide_branch(weir_builder *b, const weir_match *m) {
  const weir_attr *condition = weir_value_constant(m->operands.at[0]);
  if (!condition && !are_same(weir_op_successor(m->op, 0), weir_op_successor(m->op, 1)))
    return WEIR_NO_MATCH;
  return always_take(b, m->op, weir_attr_int(condition) & 1 ? 0 : 1);
}

static weir_status decide_switch(weir_builder *b, const weir_match *m) {
  const weir_attr *value = weir_value_constant(m->operands.at[0]);
  const weir_type *type = operand_type(m->op, 0);
  size_t count = weir_op_successor_count(m->op) - 1;
  if (count && (!value || weir_bit_width(type) > 64)) return WEIR_NO_MATCH;
  for (size_t i = 0; i < count; i++)
    if (weir_llvm_is_all(value, type, (uint64_t)weir_llvm_switch_case(m->op, i)))
      return always_take(b, m->op, i + 1);
  return always_take(b, m->op, 0);
}

const weir_patterns weir_llvm_canonical_patterns =
    WEIR_PATTERNS({.rules = &rules}, {.root = &weir_llvm_bitcast_op, .rewrite = merge_bitcasts},
                  {.root = &weir_llvm_extractelement_op, .rewrite = extract_from_shuffle},
                  {.root = &weir_llvm_extractvalue_op, .rewrite = extract_from_zero},
                  {.root = &weir_llvm_zero_op, .rewrite = make_zero_a_constant},
                  {.root = &weir_llvm_load_op, .rewrite = erase_unused_load},
                  {.root = &weir_llvm_cond_br_op, .rewrite = decide_branch},
                  {.root = &weir_llvm_switch_op, .rewrite = decide_switch});
