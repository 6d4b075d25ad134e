// The totalize pass: afterwards no input makes an op trap or give poison.
//
// Each op stays, and its operand is moved into the op's domain in <undefined_results.h>. That takes
// no branch, so it holds in masked lanes too, and it changes no result that was defined before.
#include <weir/dialect/simt.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/rewrite.h>
#include <weir/internal/simt_passes.h>
#include <weir/internal/undefined_results.h>

/// Leaves the op alone if the operand is the one that it has.
static weir_status use_operand(weir_builder *b, const weir_match *m, size_t index,
                               weir_value *operand) {
  if (operand == m->operands.at[index]) return WEIR_NO_MATCH;
  if (!b->status) weir_op_set_operand(m->op, index, operand);
  return b->status;
}

// ---- Integers

static uint64_t all_ones(const weir_value *value) {
  return weir_zero_extend(UINT64_MAX, WEIR_MIN(weir_element_width(weir_value_type(value)), 64));
}

static bool is_within(const weir_value *value, weir_integer_domain domain) {
  const weir_op *mask = weir_value_op(value);
  if (!domain.low && weir_op_is(mask, &weir_llvm_and_op)) value = weir_op_operand(mask, 1);
  const weir_attr *constant = weir_value_constant(value);
  const weir_type *type = weir_value_type(value);
  if (weir_element_width(type) > 64) return false;
  if (!constant) return !domain.low && domain.high >= all_ones(value);
  for (size_t i = 0; i < weir_element_count(type); i++) {
    uint64_t bits = (uint64_t)weir_attr_int_at(constant, i) & all_ones(value);
    if (weir_move_integer(domain, bits) != bits) return false;
  }
  return true;
}

static weir_value *move_integer(weir_builder *b, weir_value *value, weir_integer_domain domain) {
  int64_t low = (int64_t)domain.low, high = (int64_t)domain.high;
  if (is_within(value, domain)) return value;
  if (domain.high == UINT64_MAX) return weir_llvm_umax_imm(b, value, low);
  if (domain.wraps)
    return high & (high + 1) ? weir_llvm_urem_imm(b, value, high + 1)
                             : weir_llvm_and_imm(b, value, high);
  weir_value *is_inside = weir_llvm_icmp_imm(b, WEIR_LLVM_ULE, value, high);
  return weir_llvm_select(b, is_inside, value, weir_llvm_int_like(b, value, low));
}

static weir_status guard_division(weir_builder *b, const weir_match *m) {
  return use_operand(b, m, 1, move_integer(b, m->operands.at[1], weir_divisor_domain()));
}

/// In place of dividing by -1 it divides by 1 and negates. The dividend has no say, or a divisor
/// that all lanes share would come to vary.
static weir_status guard_signed_division(weir_builder *b, const weir_match *m) {
  weir_value *divisor = m->operands.at[1];
  if (weir_element_width(weir_value_type(divisor)) > 64) {
    weir_builder_fail(b, "division of integers wider than 64 bits cannot be made total");
    return b->status;
  }
  if (is_within(divisor, (weir_integer_domain){.high = all_ones(divisor) - 1}))
    return guard_division(b, m);
  weir_value *negates = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, divisor, -1);
  weir_value *one = weir_llvm_int_like(b, divisor, 1);
  weir_value *safe =
      weir_llvm_select(b, negates, one, move_integer(b, divisor, weir_divisor_domain()));
  if (weir_op_is(m->op, &weir_llvm_srem_op)) return use_operand(b, m, 1, safe);
  weir_value *quotient = weir_llvm_sdiv(b, m->operands.at[0], safe);
  weir_value *sign = weir_llvm_select(b, negates, weir_llvm_int_like(b, divisor, -1), one);
  return weir_replace(b, m->op, weir_llvm_mul(b, quotient, sign));
}

static weir_status guard_shift(weir_builder *b, const weir_match *m) {
  weir_integer_domain amounts = weir_shift_domain(weir_element_width(weir_result_type(m->op)));
  return use_operand(b, m, 1, move_integer(b, m->operands.at[1], amounts));
}

// ---- Vectors

static weir_status guard_position(weir_builder *b, const weir_match *m) {
  weir_value *vector = m->operands.at[0], *given = m->operands.at[m->operands.count - 1];
  weir_value *position =
      move_integer(b, given, weir_component_domain(weir_element_count(weir_value_type(vector))));
  if (weir_op_is(m->op, &weir_llvm_extractelement_op)) return use_operand(b, m, 1, position);
  if (position == given) return WEIR_NO_MATCH;
  weir_value *written = weir_llvm_insertelement(b, vector, m->operands.at[1], position);
  weir_value *is_inside = weir_llvm_icmp(b, WEIR_LLVM_EQ, position, given);
  return weir_replace(b, m->op, weir_llvm_select(b, is_inside, written, vector));
}

/// A second shuffle puts zeros where the first picks nothing.
static weir_status guard_shuffle(weir_builder *b, const weir_match *m) {
  weir_ints mask = weir_llvm_shufflevector_mask(m->op);
  int64_t *picks = WEIR_NEW(weir_match_arena(m), int64_t, mask.count);
  bool has_gaps = false;
  for (size_t i = 0; i < mask.count; i++) {
    has_gaps |= mask.at[i] < 0;
    picks[i] = (int64_t)(mask.at[i] < 0 ? mask.count : i);
  }
  if (!has_gaps) return WEIR_NO_MATCH;
  weir_value *gapped = weir_op_result(weir_clone(b, m->op, NULL), 0);
  weir_value *zeros = weir_llvm_zero_bits(b, weir_result_type(m->op));
  return weir_replace(b, m->op,
                      weir_llvm_shuffle(b, gapped, zeros, (weir_ints){picks, mask.count}));
}

// ---- Floats

/// A compare and a select are one instruction on x86, where llvm.intr.fptosi.sat is not vectorized.
static weir_value *bound(weir_builder *b, weir_value *value, weir_llvm_float_predicate inside,
                         double limit) {
  weir_value *edge = weir_llvm_float_like(b, value, limit);
  return weir_llvm_select(b, weir_llvm_fcmp(b, inside, value, edge), value, edge);
}

static weir_status guard_conversion(weir_builder *b, const weir_match *m) {
  weir_value *value = m->operands.at[0];
  const weir_type *type = weir_value_type(value);
  if (weir_element_width(type) > 64) {
    weir_builder_fail(b, "a cast from %s cannot be made total", weir_type_text(type));
    return b->status;
  }
  weir_float_domain domain = weir_conversion_domain(
      type, weir_element_width(weir_result_type(m->op)), weir_op_is(m->op, &weir_llvm_fptosi_op));
  double constant = 0;
  if (weir_value_is_float(value, &constant) && weir_move_float(domain, constant) == constant)
    return WEIR_NO_MATCH;
  value = bound(b, value, WEIR_LLVM_FCMP_OGT, domain.low);
  return use_operand(b, m, 0, bound(b, value, WEIR_LLVM_FCMP_OLT, domain.high));
}

// ---- Promises, which the input may break

static void drop_promises(weir_op *op) {
  static const char *const promises[] = {"overflowFlags", "isExact", "isDisjoint", "nonNeg"};
  static const char *const switches[] = {"is_int_min_poison", "is_zero_poison"};
  weir_context *ctx = weir_op_context(op);
  for (size_t i = 0; i < WEIR_COUNT_OF(promises); i++)
    if (weir_op_attr(op, promises[i])) weir_op_set_attr(op, promises[i], NULL);
  for (size_t i = 0; i < WEIR_COUNT_OF(switches); i++)
    if (weir_op_attr(op, switches[i]))
      weir_op_set_attr(op, switches[i], weir_bool_attr(ctx, false));
  int64_t flags = weir_llvm_fastmath(op), kept = flags & ~(WEIR_LLVM_NNAN | WEIR_LLVM_NINF);
  if (kept != flags)
    weir_op_set_attr(op, "fastmathFlags", weir_enum_attr(ctx, &weir_llvm_fastmath_attr_def, kept));
}

static weir_status drop_assumption(weir_builder *b, const weir_match *m) {
  return weir_erase(b, m->op);
}

static weir_status end_invocation(weir_builder *b, const weir_match *m) {
  if (!weir_op_is(weir_op_parent(m->op), &weir_simt_kernel_op)) return WEIR_NO_MATCH;
  weir_simt_return(b);
  return weir_erase(b, m->op);
}

static weir_status define_as_zero(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_result_type(m->op);
  return weir_replace(
      b, m->op, weir_element_width(type) ? weir_llvm_zero_bits(b, type) : weir_llvm_zero(b, type));
}

#define GUARD(op, guard) {.root = &weir_llvm_##op##_op, .rewrite = (guard), .name = #guard}

// clang-format off
static const weir_patterns guards = WEIR_PATTERNS(
    GUARD(udiv, guard_division),           GUARD(urem, guard_division),
    GUARD(sdiv, guard_signed_division),    GUARD(srem, guard_signed_division),
    GUARD(shl, guard_shift),               GUARD(lshr, guard_shift),     GUARD(ashr, guard_shift),
    GUARD(fptosi, guard_conversion),       GUARD(fptoui, guard_conversion),
    GUARD(extractelement, guard_position), GUARD(insertelement, guard_position),
    GUARD(shufflevector, guard_shuffle),
    GUARD(undef, define_as_zero),          GUARD(poison, define_as_zero),
    GUARD(assume, drop_assumption),        GUARD(unreachable, end_invocation));
// clang-format on

static weir_status run(weir_pass *pass) {
  weir_for_each_op_within (op, pass->root)
    if (weir_op_dialect(op) == &weir_llvm_dialect) drop_promises(op);
  return weir_apply_patterns_once(pass->root, &guards, NULL);
}

const weir_pass_def weir_totalize_pass = {
    .name = "totalize",
    .summary = "Guards llvm ops so that no input makes them trap or give poison.",
    .dialects = WEIR_DIALECTS(&weir_llvm_dialect),
    .run = run,
};
