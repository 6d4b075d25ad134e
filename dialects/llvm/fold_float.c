// Folds the float ops that have one right answer. Transcendental functions stay, so that a constant
// and a variable give the same result.
//
// A double has more than twice the precision of the narrower formats, so rounding its sum, product,
// quotient or root again is exact. A NaN is not folded, since its bits depend on the host.
#include <math.h>

#include "fold.h"

static double sum(double a, double b) { return a + b; }
static double difference(double a, double b) { return a - b; }
static double product(double a, double b) { return a * b; }
static double quotient(double a, double b) { return a / b; }
static double negation(double a) { return -a; }

static double minimum(double a, double b) {
  if (isunordered(a, b)) return NAN;
  return a < b || (a == b && signbit(a)) ? a : b;
}
static double maximum(double a, double b) { return -minimum(-a, -b); }
static double least_number(double a, double b) {
  return isunordered(a, b) ? fmin(a, b) : minimum(a, b);
}
static double greatest_number(double a, double b) { return -least_number(-a, -b); }

static double round_to_even(double a) {
  return fabs(a - trunc(a)) == 0.5 ? 2 * round(a / 2) : round(a);
}

typedef struct float_rule {
  const weir_op_def *def;
  double (*unary)(double a);
  double (*binary)(double a, double b);
  bool has_identity;
  double identity; ///< x op this is x.
} float_rule;

static const float_rule rules[] = {
    {&weir_llvm_fadd_op, .binary = sum, .has_identity = true, .identity = -0.0},
    {&weir_llvm_fmul_op, .binary = product, .has_identity = true, .identity = 1},
    {&weir_llvm_fsub_op, .binary = difference, .has_identity = true, .identity = 0},
    {&weir_llvm_fdiv_op, .binary = quotient, .has_identity = true, .identity = 1},
    {&weir_llvm_frem_op, .binary = fmod},
    {&weir_llvm_copysign_op, .binary = copysign},
    {&weir_llvm_minnum_op, .binary = least_number},
    {&weir_llvm_maxnum_op, .binary = greatest_number},
    {&weir_llvm_minimum_op, .binary = minimum},
    {&weir_llvm_maximum_op, .binary = maximum},
    {&weir_llvm_fneg_op, .unary = negation},
    {&weir_llvm_fabs_op, .unary = fabs},
    {&weir_llvm_sqrt_op, .unary = sqrt},
    {&weir_llvm_floor_op, .unary = floor},
    {&weir_llvm_ceil_op, .unary = ceil},
    {&weir_llvm_ftrunc_op, .unary = trunc},
    {&weir_llvm_round_op, .unary = round},
    {&weir_llvm_roundeven_op, .unary = round_to_even},
    {&weir_llvm_rint_op, .unary = round_to_even},
    {&weir_llvm_nearbyint_op, .unary = round_to_even},
};

static bool give(const weir_llvm_lane *lane, double value, uint64_t *result) {
  *result = float_bits(lane->to, value);
  return !isnan(value);
}

static bool fold_lane(const weir_llvm_lane *lane, uint64_t *result) {
  const float_rule *rule = lane->rule;
  const double *x = lane->floats;
  // Widening a NaN to a double need not keep its sign.
  if (rule->def == &weir_llvm_copysign_op && isnan(x[1])) return false;
  return give(lane, rule->unary ? rule->unary(x[0]) : rule->binary(x[0], x[1]), result);
}

static bool fold_fused_lane(const weir_llvm_lane *lane, uint64_t *result) {
  const double *x = lane->floats;
  if (lane->width == 64) return give(lane, fma(x[0], x[1], x[2]), result);
  return lane->width == 32 && give(lane, fmaf((float)x[0], (float)x[1], (float)x[2]), result);
}

static weir_folded fold_identity(const weir_op *op, weir_attrs constants, const float_rule *rule) {
  const weir_op *source = weir_value_op(weir_op_operand(op, 0));
  if (rule->def == &weir_llvm_fneg_op && weir_op_is(source, rule->def))
    return TO_VALUE(weir_op_operand(source, 0));
  if (!rule->has_identity || !constants.at[1]) return NOT_FOLDED;
  const weir_type *type = result_type(op);
  if (weir_llvm_is_all(constants.at[1], type, float_bits(weir_element_type(type), rule->identity)))
    return TO_VALUE(weir_op_operand(op, 0));
  return NOT_FOLDED;
}

weir_folded weir_llvm_fold_float(const weir_op *op, weir_attrs constants) {
  const weir_op_def *def = weir_op_def_of(op);
  if (def == &weir_llvm_fma_op || def == &weir_llvm_fmuladd_op)
    return weir_llvm_fold_lanes(op, constants, fold_fused_lane, NULL);
  for (const float_rule *rule = rules; rule < rules + WEIR_COUNT_OF(rules); rule++) {
    if (rule->def != def) continue;
    weir_folded folded = weir_llvm_fold_lanes(op, constants, fold_lane, rule);
    return folded.constant ? folded : fold_identity(op, constants, rule);
  }
  return NOT_FOLDED;
}

// ---- fcmp

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

static const uint8_t holds_for[] = {
    [WEIR_LLVM_FCMP_OEQ] = EQUAL,
    [WEIR_LLVM_FCMP_OGT] = GREATER,
    [WEIR_LLVM_FCMP_OGE] = GREATER | EQUAL,
    [WEIR_LLVM_FCMP_OLT] = LESS,
    [WEIR_LLVM_FCMP_OLE] = LESS | EQUAL,
    [WEIR_LLVM_FCMP_ONE] = LESS | GREATER,
    [WEIR_LLVM_FCMP_ORD] = LESS | EQUAL | GREATER,
    [WEIR_LLVM_FCMP_UEQ] = UNORDERED | EQUAL,
    [WEIR_LLVM_FCMP_UGT] = UNORDERED | GREATER,
    [WEIR_LLVM_FCMP_UGE] = UNORDERED | GREATER | EQUAL,
    [WEIR_LLVM_FCMP_ULT] = UNORDERED | LESS,
    [WEIR_LLVM_FCMP_ULE] = UNORDERED | LESS | EQUAL,
    [WEIR_LLVM_FCMP_UNE] = UNORDERED | LESS | GREATER,
    [WEIR_LLVM_FCMP_UNO] = UNORDERED,
    [WEIR_LLVM_FCMP_TRUE] = UNORDERED | LESS | EQUAL | GREATER,
};

static bool compare_lane(const weir_llvm_lane *lane, uint64_t *result) {
  double a = lane->floats[0], b = lane->floats[1];
  unsigned order = a < b ? LESS : a > b ? GREATER : a == b ? EQUAL : UNORDERED;
  *result = (holds_for[weir_llvm_fcmp_predicate(lane->op)] & order) != 0;
  return true;
}

weir_folded weir_llvm_fold_fcmp(const weir_op *op, weir_attrs constants) {
  return weir_llvm_fold_lanes(op, constants, compare_lane, NULL);
}
