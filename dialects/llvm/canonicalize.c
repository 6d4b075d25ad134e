// The dialect's canonical patterns: the rewrites that make new ops, which a folder may not.
#include "fold.h"
#include <weir/internal/llvm_build.h>

static bool has_constant_on_left(const weir_match *m) {
  return weir_value_constant(m->operands.at[0]) && !weir_value_constant(m->operands.at[1]);
}

static weir_status move_constant_right(weir_builder *b, const weir_match *m) {
  if (weir_op_dialect(m->op) != &weir_llvm_dialect || !has_constant_on_left(m))
    return WEIR_NO_MATCH;
  weir_values swapped = WEIR_VALUES(m->operands.at[1], m->operands.at[0]);
  weir_op *mirror = weir_build_like(b, m->op, swapped, WEIR_TYPES(result_type(m->op)));
  return weir_replace_with_op(b, m->op, mirror);
}

static weir_status compare_with_constant_right(weir_builder *b, const weir_match *m) {
  static const weir_llvm_predicate mirrored[] = {
      [WEIR_LLVM_EQ] = WEIR_LLVM_EQ,   [WEIR_LLVM_NE] = WEIR_LLVM_NE,
      [WEIR_LLVM_SLT] = WEIR_LLVM_SGT, [WEIR_LLVM_SLE] = WEIR_LLVM_SGE,
      [WEIR_LLVM_SGT] = WEIR_LLVM_SLT, [WEIR_LLVM_SGE] = WEIR_LLVM_SLE,
      [WEIR_LLVM_ULT] = WEIR_LLVM_UGT, [WEIR_LLVM_ULE] = WEIR_LLVM_UGE,
      [WEIR_LLVM_UGT] = WEIR_LLVM_ULT, [WEIR_LLVM_UGE] = WEIR_LLVM_ULE};
  if (!has_constant_on_left(m)) return WEIR_NO_MATCH;
  weir_llvm_predicate predicate = mirrored[weir_llvm_icmp_predicate(m->op)];
  return weir_replace(b, m->op, weir_llvm_icmp(b, predicate, m->operands.at[1], m->operands.at[0]));
}

/// Whether the op has a variable and a constant, of a type that the folders can combine.
static bool has_foldable_constant_right(const weir_op *op) {
  const weir_type *type = result_type(op);
  return weir_value_constant(weir_op_operand(op, 1)) &&
         !weir_value_constant(weir_op_operand(op, 0)) &&
         weir_bit_width(weir_element_type(type)) <= 64 &&
         weir_element_count(type) <= MAX_FOLDED_ELEMENTS;
}

/// (x op c1) op c2 is x op (c1 op c2), without the flags.
static weir_status combine_constants(weir_builder *b, const weir_match *m) {
  const weir_op_def *def = weir_op_def_of(m->op);
  const weir_op *inner = weir_value_op(m->operands.at[0]);
  if (!weir_op_is(inner, def) || !has_foldable_constant_right(m->op) ||
      !has_foldable_constant_right(inner))
    return WEIR_NO_MATCH;
  weir_value *combined = weir_llvm_binary(b, def, weir_op_operand(inner, 1), m->operands.at[1]);
  return weir_replace(b, m->op, weir_llvm_binary(b, def, weir_op_operand(inner, 0), combined));
}

static weir_status add_negated_constant(weir_builder *b, const weir_match *m) {
  if (!has_foldable_constant_right(m->op)) return WEIR_NO_MATCH;
  weir_value *zero = weir_llvm_constant_int(b, result_type(m->op), 0);
  weir_value *negated = weir_llvm_sub(b, zero, m->operands.at[1]);
  return weir_replace(b, m->op, weir_llvm_add(b, m->operands.at[0], negated));
}

// ---- Casts

static weir_status merge_resizes(weir_builder *b, const weir_match *m) {
  const weir_op *inner = weir_value_op(m->operands.at[0]);
  bool is_signed = weir_op_is(inner, &weir_llvm_sext_op);
  bool merges = weir_op_is(inner, &weir_llvm_zext_op) || weir_op_is(inner, weir_op_def_of(m->op)) ||
                (is_signed && weir_op_is(m->op, &weir_llvm_trunc_op));
  if (!merges) return WEIR_NO_MATCH;
  weir_value *source = weir_op_operand(inner, 0);
  return weir_replace(b, m->op, weir_llvm_resize(b, result_type(m->op), source, is_signed));
}

static weir_status merge_exact_casts(weir_builder *b, const weir_match *m) {
  const weir_op *inner = weir_value_op(m->operands.at[0]);
  if (!weir_op_is(inner, weir_op_def_of(m->op))) return WEIR_NO_MATCH;
  weir_types results = WEIR_TYPES(result_type(m->op));
  return weir_replace_with_op(b, m->op,
                              weir_build_like(b, m->op, weir_op_operands(inner), results));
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
    WEIR_PATTERNS({.root_traits = WEIR_COMMUTATIVE, .rewrite = move_constant_right},
                  {.root = &weir_llvm_icmp_op, .rewrite = compare_with_constant_right},
                  {.root = &weir_llvm_add_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_mul_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_and_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_or_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_xor_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_smin_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_smax_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_umin_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_umax_op, .rewrite = combine_constants},
                  {.root = &weir_llvm_sub_op, .rewrite = add_negated_constant},
                  {.root = &weir_llvm_trunc_op, .rewrite = merge_resizes},
                  {.root = &weir_llvm_zext_op, .rewrite = merge_resizes},
                  {.root = &weir_llvm_sext_op, .rewrite = merge_resizes},
                  {.root = &weir_llvm_bitcast_op, .rewrite = merge_exact_casts},
                  {.root = &weir_llvm_fpext_op, .rewrite = merge_exact_casts},
                  {.root = &weir_llvm_extractelement_op, .rewrite = extract_from_shuffle},
                  {.root = &weir_llvm_extractvalue_op, .rewrite = extract_from_zero},
                  {.root = &weir_llvm_zero_op, .rewrite = make_zero_a_constant},
                  {.root = &weir_llvm_load_op, .rewrite = erase_unused_load},
                  {.root = &weir_llvm_cond_br_op, .rewrite = decide_branch},
                  {.root = &weir_llvm_switch_op, .rewrite = decide_switch});
