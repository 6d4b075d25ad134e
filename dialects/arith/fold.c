// Folds arithmetic on constants, element by element, and identities such as x + 0. Whatever is
// undefined, such as a division by zero, is left for the run.
#include "hooks.h"

#include <math.h>

enum { MAX_FOLDED_ELEMENTS = 64 };

typedef bool element_fn(const weir_op *op, weir_attrs constants, size_t index, int64_t *bits);

static weir_folded fold_elements(const weir_op *op, weir_attrs constants, element_fn *fold) {
  const weir_type *type = weir_result_type(op);
  size_t count = 1;
  for (size_t i = 0; i < constants.count; i++) {
    if (weir_element_width(weir_operand_type(op, i)) > 64) return (weir_folded){0};
    if (weir_attr_is_splat(constants.at[i])) continue;
    if (!weir_attr_is(constants.at[i], &weir_dense_attr_def)) return (weir_folded){0};
    count = weir_element_count(type);
  }
  int64_t bits[MAX_FOLDED_ELEMENTS];
  if (count > MAX_FOLDED_ELEMENTS || weir_element_width(type) > 64) return (weir_folded){0};
  for (size_t i = 0; i < count; i++)
    if (!fold(op, constants, i, &bits[i])) return (weir_folded){0};
  return (weir_folded){.constant = weir_bits_attr(type, (weir_ints){bits, count})};
}

// ---- Integers

static const weir_arith_meaning *meaning_of(const weir_op *op) { return weir_op_def_of(op)->data; }

static weir_int_operator operator_of(const weir_op *op) {
  const weir_arith_meaning *meaning = meaning_of(op);
  if (!meaning || meaning->rounding) return WEIR_INT_OTHER;
  if (meaning->op != WEIR_INT_EQ) return meaning->op;
  return (weir_int_operator)(WEIR_INT_EQ + weir_attr_int(weir_op_attr_field(op, 0)));
}

const weir_integer_semantics weir_arith_integer_semantics = {.operator_of = operator_of};

static unsigned width_of(const weir_type *type, unsigned index_width) {
  type = weir_element_type(type);
  return weir_type_is(type, &weir_index_type_def) ? index_width : weir_bit_width(type);
}

static bool apply(weir_int_operator op, unsigned width, int64_t a, int64_t b, int64_t *result) {
  weir_int_range range =
      weir_int_range_apply(op, weir_signed_range(width, a, a), weir_signed_range(width, b, b));
  *result = range.signed_min;
  return range.signed_min == range.signed_max;
}

static bool evaluate(const weir_op *op, weir_attrs constants, size_t index, unsigned index_width,
                     int64_t *result) {
  const weir_arith_meaning *meaning = meaning_of(op);
  unsigned width = width_of(weir_operand_type(op, 0), index_width);
  int64_t a = weir_sign_extend((uint64_t)weir_attr_int_at(constants.at[0], index), width);
  if (constants.count == 1) {
    *result = meaning->op == WEIR_INT_SEXT ? a : (int64_t)weir_zero_extend((uint64_t)a, width);
    return true;
  }
  if (meaning->op == WEIR_INT_SELECT) {
    *result = weir_attr_int_at(constants.at[a ? 1 : 2], index);
    return true;
  }
  int64_t b = weir_sign_extend((uint64_t)weir_attr_int_at(constants.at[1], index), width),
          remainder;
  if (!meaning->rounding) return apply(operator_of(op), width, a, b, result);
  bool is_signed = meaning->op == WEIR_INT_SDIV;
  if (!apply(meaning->op, width, a, b, result) ||
      !apply(is_signed ? WEIR_INT_SREM : WEIR_INT_UREM, width, a, b, &remainder))
    return false;
  int direction = is_signed && (a < 0) != (b < 0) ? -1 : 1;
  if (remainder && direction == meaning->rounding)
    *result = (int64_t)((uint64_t)*result + (uint64_t)(int64_t)direction);
  return true;
}

static bool fold_integer_element(const weir_op *op, weir_attrs constants, size_t index,
                                 int64_t *bits) {
  int64_t narrow;
  return evaluate(op, constants, index, 64, bits) && evaluate(op, constants, index, 32, &narrow) &&
         !weir_zero_extend((uint64_t)(*bits ^ narrow), width_of(weir_result_type(op), 32));
}

static weir_folded number(const weir_op *op, int64_t value) {
  if (weir_element_width(weir_result_type(op)) > 64) return (weir_folded){0};
  return (weir_folded){.constant = weir_integer_attr(weir_result_type(op), value)};
}

static weir_folded fold_equal_operands(const weir_op *op, weir_int_operator kind) {
  int64_t verdict;
  if (kind >= WEIR_INT_EQ)
    return apply(kind, 8, 0, 0, &verdict) ? number(op, verdict) : (weir_folded){0};
  if (kind == WEIR_INT_SUB || kind == WEIR_INT_XOR) return number(op, 0);
  bool is_idempotent = kind == WEIR_INT_AND || kind == WEIR_INT_OR || kind >= WEIR_INT_UMIN;
  return (weir_folded){.value = is_idempotent ? weir_op_operand(op, 0) : NULL};
}

static weir_folded fold_right_constant(const weir_op *op, int64_t constant) {
  weir_folded lhs = {.value = weir_op_operand(op, 0)}, rhs = {.value = weir_op_operand(op, 1)},
              none = {0};
  switch (meaning_of(op)->op) {
  case WEIR_INT_ADD:
  case WEIR_INT_SUB:
  case WEIR_INT_XOR:
  case WEIR_INT_SHL:
  case WEIR_INT_LSHR:
  case WEIR_INT_ASHR: return constant == 0 ? lhs : none;
  case WEIR_INT_MUL: return constant == 1 ? lhs : constant == 0 ? rhs : none;
  case WEIR_INT_UDIV:
  case WEIR_INT_SDIV: return constant == 1 ? lhs : none;
  case WEIR_INT_UREM:
  case WEIR_INT_SREM: return constant == 1 ? number(op, 0) : none;
  case WEIR_INT_AND:
  case WEIR_INT_UMIN: return constant == -1 ? lhs : constant == 0 ? rhs : none;
  case WEIR_INT_OR:
  case WEIR_INT_UMAX: return constant == 0 ? lhs : constant == -1 ? rhs : none;
  default: return none;
  }
}

static weir_folded fold_select(const weir_op *op) {
  weir_value *if_true = weir_op_operand(op, 1), *if_false = weir_op_operand(op, 2);
  int64_t condition = 1, one, zero;
  if (if_true == if_false || weir_value_is_int(weir_op_operand(op, 0), &condition))
    return (weir_folded){.value = condition ? if_true : if_false};
  bool is_condition = weir_result_type(op) == weir_operand_type(op, 0) &&
                      weir_value_is_int(if_true, &one) && weir_value_is_int(if_false, &zero) &&
                      one && !zero;
  return (weir_folded){.value = is_condition ? weir_op_operand(op, 0) : NULL};
}

/// A cast that only takes back an extension. Index may be as narrow as 32 bits.
static weir_folded fold_round_trip(const weir_op *op) {
  const weir_op *inner = weir_value_op(weir_op_operand(op, 0));
  bool is_cast = weir_op_is(inner, &weir_arith_extsi_op) ||
                 weir_op_is(inner, &weir_arith_extui_op) ||
                 weir_op_is(inner, &weir_arith_index_cast_op) ||
                 weir_op_is(inner, &weir_arith_index_castui_op);
  bool loses_nothing =
      is_cast && width_of(weir_result_type(inner), 32) >= width_of(weir_operand_type(inner, 0), 64);
  return (weir_folded){.value = loses_nothing && weir_operand_type(inner, 0) == weir_result_type(op)
                                    ? weir_op_operand(inner, 0)
                                    : NULL};
}

weir_folded weir_arith_fold_integer(const weir_op *op, weir_attrs constants) {
  weir_folded folded = fold_elements(op, constants, fold_integer_element);
  if (folded.constant) return folded;
  if (constants.count == 1) return fold_round_trip(op);
  if (constants.count == 3) return fold_select(op);
  weir_value *rhs = weir_op_operand(op, 1);
  if (weir_op_operand(op, 0) == rhs) return fold_equal_operands(op, operator_of(op));
  int64_t constant;
  return weir_value_is_int(rhs, &constant) ? fold_right_constant(op, constant) : folded;
}

static bool may_speculate(const weir_op *op) {
  const weir_arith_meaning *meaning = meaning_of(op);
  if (!meaning || meaning->op < WEIR_INT_UDIV || meaning->op > WEIR_INT_SREM) return true;
  int64_t divisor;
  return weir_value_is_int(weir_op_operand(op, 1), &divisor) && divisor > 0 && divisor <= INT32_MAX;
}

const weir_value_rules weir_arith_value_rules = {.may_speculate = may_speculate};

// ---- Floats. A double holds each narrower format's exact result closely enough to round it again.

static int64_t bits_of(const weir_op *op, double value) {
  const weir_type *element = weir_element_type(weir_result_type(op));
  return weir_is_float(element) ? weir_attr_int(weir_float_attr(element, value)) : (int64_t)value;
}

weir_folded weir_arith_fold_floats(const weir_op *op, weir_attrs constants,
                                   double (*function)(const weir_op *op, const double *x)) {
  const weir_type *type = weir_result_type(op);
  size_t count = weir_element_count(type);
  for (size_t i = 0; i < constants.count; i++)
    if (!weir_attr_is(constants.at[i], &weir_float_attr_def) &&
        !weir_attr_is(constants.at[i], &weir_dense_attr_def))
      return (weir_folded){0};
  if (count > MAX_FOLDED_ELEMENTS) return (weir_folded){0};
  int64_t bits[MAX_FOLDED_ELEMENTS];
  for (size_t i = 0; i < count; i++) {
    double x[3] = {0};
    for (size_t j = 0; j < constants.count; j++) x[j] = weir_attr_float_at(constants.at[j], i);
    bits[i] = bits_of(op, function(op, x));
  }
  return (weir_folded){.constant = weir_bits_attr(type, (weir_ints){bits, count})};
}

static bool compare(weir_arith_float_predicate predicate, double a, double b) {
  enum { LESS = 1, EQUAL = 2, GREATER = 4 };
  static const int outcomes[] = {0,    EQUAL,        GREATER,       GREATER | EQUAL,
                                 LESS, LESS | EQUAL, LESS | GREATER};
  if (predicate == WEIR_ARITH_ALWAYS || isunordered(a, b)) return predicate > WEIR_ARITH_ORDERED;
  if (predicate == WEIR_ARITH_ORDERED) return true;
  return outcomes[predicate % WEIR_ARITH_ORDERED] & (a < b ? LESS : a > b ? GREATER : EQUAL);
}

static double evaluate_float(const weir_op *op, const double *x) {
  if (weir_op_is(op, &weir_arith_addf_op)) return x[0] + x[1];
  if (weir_op_is(op, &weir_arith_subf_op)) return x[0] - x[1];
  if (weir_op_is(op, &weir_arith_mulf_op)) return x[0] * x[1];
  if (weir_op_is(op, &weir_arith_divf_op)) return x[0] / x[1];
  if (weir_op_is(op, &weir_arith_remf_op)) return fmod(x[0], x[1]);
  if (weir_op_is(op, &weir_arith_negf_op)) return -x[0];
  if (weir_op_is(op, &weir_arith_cmpf_op))
    return compare(weir_arith_cmpf_predicate(op), x[0], x[1]);
  bool keeps_nan =
      weir_op_is(op, &weir_arith_minimumf_op) || weir_op_is(op, &weir_arith_maximumf_op);
  bool is_max = weir_op_is(op, &weir_arith_maximumf_op) || weir_op_is(op, &weir_arith_maxnumf_op);
  if (isunordered(x[0], x[1])) return keeps_nan ? NAN : fmin(x[0], x[1]);
  bool first_is_less = x[0] < x[1] || (x[0] == x[1] && signbit(x[0]));
  return x[first_is_less == is_max];
}

weir_folded weir_arith_fold_float(const weir_op *op, weir_attrs constants) {
  weir_folded folded = weir_arith_fold_floats(op, constants, evaluate_float);
  if (folded.constant) return folded;
  weir_value *lhs = weir_op_operand(op, 0);
  if (weir_op_is(op, &weir_arith_negf_op))
    return (weir_folded){.value = weir_op_is(weir_value_op(lhs), &weir_arith_negf_op)
                                      ? weir_op_operand(weir_value_op(lhs), 0)
                                      : NULL};
  double rhs;
  if (!weir_value_is_float(weir_op_operand(op, 1), &rhs)) return folded;
  // Adding +0 would change -0.
  bool is_identity =
      (rhs == 1 && (weir_op_is(op, &weir_arith_mulf_op) || weir_op_is(op, &weir_arith_divf_op))) ||
      (rhs == 0 && weir_op_is(op, signbit(rhs) ? &weir_arith_addf_op : &weir_arith_subf_op));
  return (weir_folded){.value = is_identity ? lhs : NULL};
}

static bool convert_element(const weir_op *op, weir_attrs constants, size_t index, int64_t *bits) {
  const weir_type *from = weir_element_type(weir_operand_type(op, 0));
  const weir_type *to = weir_element_type(weir_result_type(op));
  *bits = weir_attr_int_at(constants.at[0], index);
  if (weir_op_is(op, &weir_arith_bitcast_op)) return true;
  if (!weir_is_float(from)) {
    bool is_signed = weir_op_is(op, &weir_arith_sitofp_op);
    double value = is_signed ? (double)weir_sign_extend((uint64_t)*bits, weir_bit_width(from))
                             : (double)weir_zero_extend((uint64_t)*bits, weir_bit_width(from));
    *bits = bits_of(op, value);
    return fabs(value) < 0x1p53 || weir_bit_width(to) == 64; // Or else it would be rounded twice.
  }
  double value = weir_attr_float_at(constants.at[0], index);
  if (weir_is_float(to)) {
    *bits = bits_of(op, value);
    return !weir_attr_int(weir_op_attr(op, "roundingmode"));
  }
  bool is_signed = weir_op_is(op, &weir_arith_fptosi_op);
  double limit = ldexp(1, (int)weir_bit_width(to) - is_signed), whole = trunc(value);
  if (!(whole < limit && whole >= (is_signed ? -limit : 0))) return false;
  *bits = is_signed ? (int64_t)whole : (int64_t)(uint64_t)whole;
  return true;
}

weir_folded weir_arith_fold_conversion(const weir_op *op, weir_attrs constants) {
  weir_value *input = weir_op_operand(op, 0);
  const weir_op *inner = weir_value_op(input);
  bool is_bitcast = weir_op_is(op, &weir_arith_bitcast_op);
  if (weir_op_is(inner, is_bitcast ? &weir_arith_bitcast_op : &weir_arith_extf_op))
    input = weir_op_operand(inner, 0);
  if (weir_value_type(input) == weir_result_type(op)) return (weir_folded){.value = input};
  return fold_elements(op, constants, convert_element);
}
