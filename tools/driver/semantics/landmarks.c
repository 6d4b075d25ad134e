// Finds the inputs at which a kernel changes its behaviour: a random number is hardly ever one.
//
// A constant that a value is compared with is followed back through the arithmetic that made the
// value, so that `x / 60 + 1 == 25` gives 25, 24 and 1440.
#include "check.h"

#include <math.h>
#include <weir/dialect/llvm.h>
#include <weir/dialect/simt.h>
#include <weir/passes.h>

enum { MOST_LANDMARKS = 256, MOST_STEPS_BACK = 6 };

/// A value, and what it would have to be. Both numbers are kept up to date.
typedef struct goal {
  const weir_value *value;
  int64_t integer;
  double real;
} goal;

static goal integer_goal(const weir_value *value, uint64_t bits) {
  int64_t number = weir_sign_extend(bits, weir_bit_width(weir_value_type(value)));
  return (goal){value, number, (double)number};
}

static goal real_goal(const weir_value *value, double number) {
  return (goal){value, fabs(number) < 0x1p62 ? (int64_t)number : 0, number};
}

static void add(weir_check *check, goal found) {
  weir_landmarks *known = &check->landmarks;
  if (weir_is_float(weir_value_type(found.value))) {
    for (size_t i = 0; i < known->floats.count; i++)
      if (known->floats.at[i] == found.real) return;
    if (isfinite(found.real) && known->floats.count < MOST_LANDMARKS)
      weir_push(check->tool.arena, &known->floats, found.real);
    return;
  }
  for (size_t i = 0; i < known->integers.count; i++)
    if (known->integers.at[i] == found.integer) return;
  if (known->integers.count < MOST_LANDMARKS)
    weir_push(check->tool.arena, &known->integers, found.integer);
}

/// `value` is NULL if the op cannot be undone.
static goal step_back(const weir_op *op, goal g) {
  weir_values in = weir_op_operands(op);
  if (in.count == 1) {
    if (weir_op_is(op, &weir_llvm_fneg_op)) return real_goal(in.at[0], -g.real);
    return weir_bit_width(weir_value_type(in.at[0])) ? (goal){in.at[0], g.integer, g.real}
                                                     : (goal){0};
  }
  if (in.count != 2) return (goal){0};
  bool is_first = weir_value_constant(in.at[0]);
  const weir_value *x = in.at[is_first], *constant = in.at[!is_first];
  uint64_t n, wanted = (uint64_t)g.integer;
  double r;
  if (weir_value_is_float(constant, &r)) {
    if (weir_op_is(op, &weir_llvm_fadd_op)) return real_goal(x, g.real - r);
    if (weir_op_is(op, &weir_llvm_fsub_op)) return real_goal(x, is_first ? r - g.real : r + g.real);
    if (weir_op_is(op, &weir_llvm_fmul_op) && r != 0) return real_goal(x, g.real / r);
    if (weir_op_is(op, &weir_llvm_fdiv_op) && !is_first) return real_goal(x, g.real * r);
  } else if (weir_value_is_uint(constant, &n)) {
    if (weir_op_is(op, &weir_llvm_add_op)) return integer_goal(x, wanted - n);
    if (weir_op_is(op, &weir_llvm_sub_op))
      return integer_goal(x, is_first ? n - wanted : n + wanted);
    if (weir_op_is(op, &weir_llvm_xor_op)) return integer_goal(x, wanted ^ n);
    if (weir_op_is(op, &weir_llvm_mul_op) && n) return integer_goal(x, wanted / n);
    if (weir_op_is(op, &weir_llvm_udiv_op) || weir_op_is(op, &weir_llvm_sdiv_op))
      return integer_goal(x, wanted * n);
    if (weir_op_is(op, &weir_llvm_shl_op)) return integer_goal(x, wanted >> n % 64);
    if (weir_op_is(op, &weir_llvm_lshr_op) || weir_op_is(op, &weir_llvm_ashr_op))
      return integer_goal(x, wanted << n % 64);
  } else return (goal){0};
  return (goal){x, g.integer, g.real}; // As for a mask, a remainder or a limit.
}

static void follow(weir_check *check, goal g) {
  for (size_t i = 0; g.value && i <= MOST_STEPS_BACK; i++) {
    add(check, g);
    const weir_op *op = weir_value_op(g.value);
    g = op ? step_back(op, g) : (goal){0};
  }
}

static bool compares(const weir_op *op) {
  static const weir_op_def *const kinds[] = {
      &weir_llvm_icmp_op, &weir_llvm_fcmp_op, &weir_llvm_smin_op,   &weir_llvm_smax_op,
      &weir_llvm_umin_op, &weir_llvm_umax_op, &weir_llvm_minnum_op, &weir_llvm_maxnum_op,
      &weir_llvm_udiv_op, &weir_llvm_urem_op, &weir_llvm_sdiv_op,   &weir_llvm_srem_op};
  for (size_t i = 0; i < WEIR_COUNT_OF(kinds); i++)
    if (weir_op_is(op, kinds[i])) return true;
  return false;
}

static void survey_op(weir_check *check, const weir_op *op) {
  uint64_t bits;
  double real;
  check->has_floats |= weir_op_result(op, 0) && weir_is_float(weir_result_type(op));
  check->synchronizes |=
      weir_op_is(op, &weir_simt_barrier_op) ||
      (weir_op_is(op, &weir_simt_fence_op) && !weir_has_tag(op, WEIR_MARK_TAG)) ||
      weir_op_is(op, &weir_simt_atomic_op) || weir_op_is(op, &weir_simt_atomic_cas_op);
  if (weir_op_is(op, &weir_simt_group_id_op))
    check->uses_group_id[weir_simt_group_id_dimension(op)] = true;
  if (weir_op_is(op, &weir_simt_atomic_cas_op) && weir_value_is_uint(weir_op_operand(op, 0), &bits))
    add(check, integer_goal(weir_op_operand(op, 0), bits));
  for (size_t i = 1; weir_op_is(op, &weir_llvm_switch_op) && i < weir_op_successor_count(op); i++)
    follow(check, integer_goal(weir_op_operand(op, 0),
                               (uint64_t)weir_attr_int_at(weir_op_attr(op, "case_values"), i - 1)));
  for (size_t i = 0; i < 2 && compares(op); i++) {
    const weir_value *constant = weir_op_operand(op, i), *other = weir_op_operand(op, 1 - i);
    if (weir_value_is_uint(constant, &bits)) follow(check, integer_goal(other, bits));
    if (weir_value_is_float(constant, &real)) follow(check, real_goal(other, real));
  }
}

void weir_survey(weir_check *check, const weir_module *lowered) {
  weir_module *copy = weir_module_clone(lowered);
  if (copy && weir_run_pass(weir_module_op(copy), &weir_canonicalize_pass, NULL) == WEIR_OK)
    weir_for_each_op_within (op, weir_module_op(copy)) survey_op(check, op);
  weir_module_destroy(copy);
}
