// Evaluates the instructions that work on each component alike.
//
// Where SPIR-V defines no result, this gives the one in <undefined_results.h>, and says so.
#include "semantics.h"
#include <weir/internal/undefined_results.h>

#define OP(name) WEIR_SPIRV_OPCODE_##name

enum { MAX_COMPONENTS = 16 };

// One component of each operand, and of the result.
typedef struct lane {
  weir_spirv_evaluation *e;
  const weir_type *from, *to;
  uint64_t a, b;
  uint64_t result;
} lane;

uint64_t weir_spirv_component_bits(weir_spirv_evaluation *e, const weir_attr *operand,
                                   size_t index) {
  const weir_type *type = weir_spirv_typed_type(operand);
  const weir_attr *value = weir_spirv_typed_value(operand);
  if (weir_is_vector(type)) value = weir_spirv_constant_element(value, type, index);
  e->is_unspecified |= weir_attr_is(value, &weir_spirv_undef_attr_def);
  if (!weir_attr_is(value, &weir_integer_attr_def) && !weir_attr_is(value, &weir_float_attr_def))
    return 0;
  return weir_zero_extend((uint64_t)weir_attr_int(value), weir_bit_width(weir_element_type(type)));
}

static bool give(lane *l, uint64_t result) {
  l->result = result;
  return true;
}

// ---- Integers and bools

/// The second operand, or what stands in for it.
static uint64_t second_within(lane *l, weir_integer_domain domain) {
  uint64_t moved = weir_move_integer(domain, l->b);
  l->e->is_unspecified |= moved != l->b;
  return moved;
}

static uint64_t divide_unsigned(lane *l) {
  uint64_t divisor = second_within(l, weir_divisor_domain());
  return l->e->opcode == OP(UDIV) ? l->a / divisor : l->a % divisor;
}

static int64_t divide_signed(lane *l, int64_t a) {
  unsigned width = weir_bit_width(l->from);
  int64_t b = weir_sign_extend(second_within(l, weir_divisor_domain()), width);
  if (b == -1 && l->a == UINT64_C(1) << (width - 1)) {
    l->e->is_unspecified = true;
    b = 1;
  }
  if (l->e->opcode == OP(SDIV)) return a / b;
  int64_t remainder = a % b;
  bool follows_divisor = l->e->opcode == OP(SMOD) && remainder && (remainder < 0) != (b < 0);
  return follows_divisor ? remainder + b : remainder;
}

static uint64_t shift_count(lane *l) {
  return second_within(l, weir_shift_domain(weir_bit_width(l->from)));
}

static bool compute_unary_integer(lane *l, int64_t a) {
  switch (l->e->opcode) {
  case OP(SNEGATE): return give(l, -l->a);
  case OP(NOT):
  case OP(LOGICAL_NOT): return give(l, ~l->a);
  case OP(BIT_COUNT): return give(l, (uint64_t)__builtin_popcountll(l->a));
  case OP(SCONVERT): return give(l, (uint64_t)a);
  case OP(UCONVERT): return give(l, l->a);
  default: return false;
  }
}

static bool compute_binary_integer(lane *l, int64_t a, int64_t b) {
  switch (l->e->opcode) {
  case OP(IADD): return give(l, l->a + l->b);
  case OP(ISUB): return give(l, l->a - l->b);
  case OP(IMUL): return give(l, l->a * l->b);
  case OP(UDIV):
  case OP(UMOD): return give(l, divide_unsigned(l));
  case OP(SDIV):
  case OP(SREM):
  case OP(SMOD): return give(l, (uint64_t)divide_signed(l, a));
  case OP(SHIFT_LEFT_LOGICAL): return give(l, l->a << shift_count(l));
  case OP(SHIFT_RIGHT_LOGICAL): return give(l, l->a >> shift_count(l));
  case OP(SHIFT_RIGHT_ARITHMETIC): return give(l, (uint64_t)(a >> shift_count(l)));
  case OP(BITWISE_AND):
  case OP(LOGICAL_AND): return give(l, l->a & l->b);
  case OP(BITWISE_OR):
  case OP(LOGICAL_OR): return give(l, l->a | l->b);
  case OP(BITWISE_XOR): return give(l, l->a ^ l->b);
  case OP(IEQUAL):
  case OP(LOGICAL_EQUAL): return give(l, a == b);
  case OP(INOT_EQUAL):
  case OP(LOGICAL_NOT_EQUAL): return give(l, a != b);
  case OP(SLESS_THAN): return give(l, a < b);
  case OP(SLESS_THAN_EQUAL): return give(l, a <= b);
  case OP(SGREATER_THAN): return give(l, a > b);
  case OP(SGREATER_THAN_EQUAL): return give(l, a >= b);
  case OP(ULESS_THAN): return give(l, l->a < l->b);
  case OP(ULESS_THAN_EQUAL): return give(l, l->a <= l->b);
  case OP(UGREATER_THAN): return give(l, l->a > l->b);
  case OP(UGREATER_THAN_EQUAL): return give(l, l->a >= l->b);
  default: return false;
  }
}

// ---- Floats. A double has over twice the digits of the narrower formats, so rounding the result
// of one operation twice gives what rounding once does.

static bool is_ieee(const weir_type *type) {
  return weir_is_float(type) && weir_float_type_format(type) <= WEIR_F64;
}

static double read_float(lane *l, const weir_type *type, uint64_t bits) {
  double value = weir_float_from_bits(weir_float_type_format(type), bits);
  bool is_subnormal = value != 0 && fabs(value) < weir_float_limits_of(type).least_normal;
  l->e->has_subnormal |= is_subnormal;
  l->e->is_unspecified |= is_subnormal || !isfinite(value);
  return value;
}

static bool give_float(lane *l, double value) {
  if (!is_ieee(l->to)) return false;
  l->result = weir_float_to_bits(weir_float_type_format(l->to), value);
  l->e->has_rounded = true;
  read_float(l, l->to, l->result);
  return true;
}

static bool convert_from_integer(lane *l, bool is_negative, uint64_t magnitude) {
  // Straight to the narrow format: by way of a double, a long integer would be rounded twice.
  double value = weir_bit_width(l->to) == 32 ? (double)(float)magnitude : (double)magnitude;
  return give_float(l, is_negative ? -value : value);
}

static bool convert_to_integer(lane *l, double value, bool is_signed) {
  weir_float_domain domain = weir_conversion_domain(l->from, weir_bit_width(l->to), is_signed);
  double whole = trunc(weir_move_float(domain, value));
  l->e->is_unspecified |= whole != trunc(value);
  return give(l, is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole);
}

static bool quantize_to_half(lane *l, double value) {
  const weir_type *half = weir_float_type(weir_type_context(l->to), WEIR_F16);
  double quantized = fabs(value) < weir_float_limits_of(half).least_normal
                         ? copysign(0, value)
                         : weir_float_from_bits(WEIR_F16, weir_float_to_bits(WEIR_F16, value));
  l->e->is_unspecified |= quantized != value;
  return give_float(l, quantized);
}

static double floor_remainder(double a, double b) {
  double remainder = fmod(a, b);
  if (remainder == 0) return copysign(0, b);
  return (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

static bool compute_unary_float(lane *l, double a) {
  switch (l->e->opcode) {
  case OP(FNEGATE): return give_float(l, -a);
  case OP(FCONVERT): return give_float(l, a);
  case OP(QUANTIZE_TO_F16): return quantize_to_half(l, a);
  case OP(CONVERT_F_TO_S): return convert_to_integer(l, a, true);
  case OP(CONVERT_F_TO_U): return convert_to_integer(l, a, false);
  case OP(IS_NAN): return give(l, isnan(a) != 0);
  case OP(IS_INF): return give(l, isinf(a) != 0);
  default: return false;
  }
}

static bool compute_binary_float(lane *l, double a, double b) {
  switch (l->e->opcode) {
  case OP(FADD): return give_float(l, a + b);
  case OP(FSUB): return give_float(l, a - b);
  case OP(FMUL): return give_float(l, a * b);
  case OP(FDIV): return give_float(l, a / b);
  case OP(FREM):
  case OP(FMOD): // Devices derive these from a division, each in its own way.
    l->e->is_unspecified = true;
    return give_float(l, l->e->opcode == OP(FREM) ? fmod(a, b) : floor_remainder(a, b));
  case OP(FORD_EQUAL): return give(l, a == b);
  case OP(FORD_NOT_EQUAL): return give(l, a < b || a > b);
  case OP(FORD_LESS_THAN): return give(l, a < b);
  case OP(FORD_LESS_THAN_EQUAL): return give(l, a <= b);
  case OP(FORD_GREATER_THAN): return give(l, a > b);
  case OP(FORD_GREATER_THAN_EQUAL): return give(l, a >= b);
  case OP(FUNORD_EQUAL): return give(l, !(a < b || a > b));
  case OP(FUNORD_NOT_EQUAL): return give(l, a != b);
  case OP(FUNORD_LESS_THAN): return give(l, !(a >= b));
  case OP(FUNORD_LESS_THAN_EQUAL): return give(l, !(a > b));
  case OP(FUNORD_GREATER_THAN): return give(l, !(a <= b));
  case OP(FUNORD_GREATER_THAN_EQUAL): return give(l, !(a < b));
  default: return false;
  }
}

// ---- Any operands

static bool compute(lane *l) {
  bool is_unary = l->e->operands.count == 1;
  if (is_ieee(l->from)) {
    double a = read_float(l, l->from, l->a);
    return is_unary ? compute_unary_float(l, a)
                    : compute_binary_float(l, a, read_float(l, l->from, l->b));
  }
  if (!weir_is_integer(l->from)) return false;
  int64_t a = weir_sign_extend(l->a, weir_bit_width(l->from));
  if (!is_unary)
    return compute_binary_integer(l, a, weir_sign_extend(l->b, weir_bit_width(l->from)));
  if (l->e->opcode == OP(CONVERT_U_TO_F)) return convert_from_integer(l, false, l->a);
  if (l->e->opcode == OP(CONVERT_S_TO_F))
    return convert_from_integer(l, a < 0, a < 0 ? -(uint64_t)a : (uint64_t)a);
  return compute_unary_integer(l, a);
}

static bool has_components(const weir_type *type, size_t count) {
  unsigned width = weir_bit_width(weir_element_type(type));
  return width && width <= 64 && weir_element_count(type) == count;
}

const weir_attr *weir_spirv_evaluate_components(weir_spirv_evaluation *e) {
  size_t count = weir_element_count(e->type);
  if (count > MAX_COMPONENTS || !has_components(e->type, count)) return NULL;
  if (e->operands.count != 1 && e->operands.count != 2) return NULL;
  for (size_t i = 0; i < e->operands.count; i++)
    if (!has_components(weir_spirv_typed_type(e->operands.at[i]), count)) return NULL;

  lane l = {.e = e, .to = weir_element_type(e->type)};
  l.from = weir_element_type(weir_spirv_typed_type(e->operands.at[0]));
  int64_t results[MAX_COMPONENTS];
  for (size_t i = 0; i < count; i++) {
    l.a = weir_spirv_component_bits(e, e->operands.at[0], i);
    l.b = weir_spirv_component_bits(e, e->operands.at[e->operands.count - 1], i);
    if (!compute(&l)) return NULL;
    results[i] = (int64_t)weir_zero_extend(l.result, weir_bit_width(l.to));
  }
  return weir_bits_attr(e->type, (weir_ints){results, count});
}

bool weir_spirv_needs_float_controls(const weir_spirv_evaluation *e, const weir_op *op) {
  return weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE) ||
         weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_SATURATED_CONVERSION) ||
         (e->has_rounded && weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_ROUNDING_MODE_RTZ)) ||
         (e->has_subnormal && weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_DENORM_FLUSH_TO_ZERO));
}
