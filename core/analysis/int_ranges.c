// Interval arithmetic on integers of up to 64 bits, and the dataflow analysis that uses it.
//
// An operator is worked out once as signed and once as unsigned, in 128 bits where nothing
// overflows. Each answer that does not wrap halfway is a bound, and the range is their
// intersection.
#include <weir/control_flow.h>
#include <weir/dataflow.h>
#include <weir/internal/ir.h>

const weir_interface weir_integer_semantics_interface = {.name = "integer semantics"};

typedef __int128 wide;

static uint64_t all_ones(unsigned width) { return weir_zero_extend(UINT64_MAX, width); }

static weir_int_range full_range(unsigned width) {
  if (!width || width > 64) return (weir_int_range){0, INT64_MIN, INT64_MAX, 0, UINT64_MAX};
  int64_t max = (int64_t)(all_ones(width) >> 1);
  return (weir_int_range){width, -max - 1, max, 0, all_ones(width)};
}

/// The numbers from `min` to `max`, wrapped to `width` bits.
static weir_int_range wrapped(unsigned width, wide min, wide max) {
  weir_int_range range = full_range(width);
  if (!range.width || (unsigned __int128)max - (unsigned __int128)min > all_ones(width))
    return range;
  uint64_t low = weir_zero_extend((uint64_t)min, width),
           high = weir_zero_extend((uint64_t)max, width);
  if (low <= high) {
    range.unsigned_min = low;
    range.unsigned_max = high;
  }
  if (weir_sign_extend(low, width) <= weir_sign_extend(high, width)) {
    range.signed_min = weir_sign_extend(low, width);
    range.signed_max = weir_sign_extend(high, width);
  }
  return range;
}

weir_int_range weir_signed_range(unsigned width, int64_t min, int64_t max) {
  return wrapped(width, min, max);
}

weir_int_range weir_unsigned_range(unsigned width, uint64_t min, uint64_t max) {
  return wrapped(width, min, max);
}

static weir_int_range intersect(weir_int_range a, weir_int_range b) {
  return (weir_int_range){
      a.width, WEIR_MAX(a.signed_min, b.signed_min), WEIR_MIN(a.signed_max, b.signed_max),
      WEIR_MAX(a.unsigned_min, b.unsigned_min), WEIR_MIN(a.unsigned_max, b.unsigned_max)};
}

static weir_int_range unite(weir_int_range a, weir_int_range b) {
  return (weir_int_range){
      a.width, WEIR_MIN(a.signed_min, b.signed_min), WEIR_MAX(a.signed_max, b.signed_max),
      WEIR_MIN(a.unsigned_min, b.unsigned_min), WEIR_MAX(a.unsigned_max, b.unsigned_max)};
}

static bool is_single(weir_int_range range) { return range.unsigned_min == range.unsigned_max; }

// ---- Operators

typedef struct interval {
  wide min, max;
} interval;

static interval as_signed(weir_int_range r) { return (interval){r.signed_min, r.signed_max}; }
static interval as_unsigned(weir_int_range r) { return (interval){r.unsigned_min, r.unsigned_max}; }

static bool evaluate(weir_int_operator op, wide a, wide b, wide *result) {
  switch (op) {
  case WEIR_INT_ADD: *result = a + b; return true;
  case WEIR_INT_SUB: *result = a - b; return true;
  case WEIR_INT_MUL: return !__builtin_mul_overflow(a, b, result);
  case WEIR_INT_SHL: return !__builtin_mul_overflow(a, (wide)1 << b, result);
  case WEIR_INT_LSHR:
  case WEIR_INT_ASHR: *result = a >> b; return true;
  case WEIR_INT_UDIV:
  case WEIR_INT_SDIV: *result = a / b; return true;
  case WEIR_INT_UMIN:
  case WEIR_INT_SMIN: *result = WEIR_MIN(a, b); return true;
  default: *result = WEIR_MAX(a, b); return true;
  }
}

/// For an operator that is monotonic in each operand.
static weir_int_range by_corners(weir_int_operator op, unsigned width, interval a, interval b) {
  interval all = {0};
  for (int corner = 0; corner < 4; corner++) {
    wide result;
    if (!evaluate(op, corner & 1 ? a.max : a.min, corner & 2 ? b.max : b.min, &result))
      return full_range(width);
    all = corner ? (interval){WEIR_MIN(all.min, result), WEIR_MAX(all.max, result)}
                 : (interval){result, result};
  }
  return wrapped(width, all.min, all.max);
}

static bool may_trap(weir_int_range a, weir_int_range b) {
  return (b.signed_min <= 0 && b.signed_max >= 0) ||
         (a.signed_min == full_range(a.width).signed_min && b.signed_min < 0 && b.signed_max >= -1);
}

/// It has the dividend's sign, and is smaller than the divisor and no larger than the dividend.
static weir_int_range remainder_of(unsigned width, interval a, interval b) {
  if (a.min == a.max && b.min == b.max) return wrapped(width, a.min % b.min, a.min % b.min);
  wide largest = WEIR_MAX(-b.min, b.max) - 1;
  return wrapped(width, a.min < 0 ? WEIR_MAX(a.min, -largest) : 0,
                 a.max > 0 ? WEIR_MIN(a.max, largest) : 0);
}

/// By the leading bits that all the numbers in each range share.
static weir_int_range bitwise(weir_int_operator op, weir_int_range a, weir_int_range b) {
  uint64_t a_open =
      is_single(a) ? 0 : UINT64_MAX >> __builtin_clzll(a.unsigned_min ^ a.unsigned_max);
  uint64_t b_open =
      is_single(b) ? 0 : UINT64_MAX >> __builtin_clzll(b.unsigned_min ^ b.unsigned_max);
  uint64_t a_least = a.unsigned_min & ~a_open, a_most = a_least | a_open;
  uint64_t b_least = b.unsigned_min & ~b_open, b_most = b_least | b_open;
  if (op == WEIR_INT_AND)
    return wrapped(a.width, a_least & b_least,
                   WEIR_MIN(a_most & b_most, WEIR_MIN(a.unsigned_max, b.unsigned_max)));
  if (op == WEIR_INT_OR) return wrapped(a.width, a_least | b_least, a_most | b_most);
  uint64_t open = a_open | b_open, known = (a_least ^ b_least) & ~open;
  return wrapped(a.width, known, known | open);
}

static weir_int_range verdict(bool is_always, bool is_never) {
  return wrapped(1, is_always, !is_never);
}

static weir_int_range less(interval a, interval b, bool or_equal) {
  return verdict(a.max < b.min + or_equal, a.min >= b.max + or_equal);
}

weir_int_range weir_int_range_apply(weir_int_operator op, weir_int_range a, weir_int_range b) {
  unsigned width = a.width;
  if (!width || !b.width) return full_range(op >= WEIR_INT_EQ ? 1 : width);
  interval sa = as_signed(a), sb = as_signed(b), ua = as_unsigned(a), ub = as_unsigned(b);
  bool are_apart = sa.max < sb.min || sb.max < sa.min || ua.max < ub.min || ub.max < ua.min;
  bool are_same = is_single(a) && is_single(b) && !are_apart;
  bool is_long_shift = ub.max >= width;
  weir_int_range any = full_range(width);
  switch (op) {
  case WEIR_INT_ADD:
  case WEIR_INT_SUB:
  case WEIR_INT_MUL: return intersect(by_corners(op, width, sa, sb), by_corners(op, width, ua, ub));
  case WEIR_INT_SHL:
    if (is_long_shift) return any;
    return intersect(by_corners(op, width, sa, ub), by_corners(op, width, ua, ub));
  case WEIR_INT_LSHR: return is_long_shift ? any : by_corners(op, width, ua, ub);
  case WEIR_INT_ASHR: return is_long_shift ? any : by_corners(op, width, sa, ub);
  case WEIR_INT_UDIV: return ub.min ? by_corners(op, width, ua, ub) : any;
  case WEIR_INT_SDIV: return may_trap(a, b) ? any : by_corners(op, width, sa, sb);
  case WEIR_INT_UREM: return ub.min ? remainder_of(width, ua, ub) : any;
  case WEIR_INT_SREM: return may_trap(a, b) ? any : remainder_of(width, sa, sb);
  case WEIR_INT_AND:
  case WEIR_INT_OR:
  case WEIR_INT_XOR: return bitwise(op, a, b);
  case WEIR_INT_UMIN:
  case WEIR_INT_UMAX: return by_corners(op, width, ua, ub);
  case WEIR_INT_SMIN:
  case WEIR_INT_SMAX: return by_corners(op, width, sa, sb);
  case WEIR_INT_EQ: return verdict(are_same, are_apart);
  case WEIR_INT_NE: return verdict(are_apart, are_same);
  case WEIR_INT_SLT:
  case WEIR_INT_SLE: return less(sa, sb, op == WEIR_INT_SLE);
  case WEIR_INT_SGT:
  case WEIR_INT_SGE: return less(sb, sa, op == WEIR_INT_SGE);
  case WEIR_INT_ULT:
  case WEIR_INT_ULE: return less(ua, ub, op == WEIR_INT_ULE);
  case WEIR_INT_UGT:
  case WEIR_INT_UGE: return less(ub, ua, op == WEIR_INT_UGE);
  default: return any;
  }
}

// ---- The analysis

static void set_unknown(void *state, const weir_type *type) {
  *(weir_int_range *)state =
      full_range(weir_is_float(weir_element_type(type)) ? 0 : weir_element_width(type));
}

static weir_int_range range_of(const weir_dataflow *flow, const weir_value *value) {
  return *(const weir_int_range *)weir_dataflow_state(flow, value);
}

static void take_constant(weir_int_range *range, const weir_attr *constant) {
  if (!weir_attr_is_splat(constant) && !weir_attr_is(constant, &weir_dense_attr_def)) return;
  size_t count = weir_attr_is_splat(constant) ? 1 : weir_element_count(weir_attr_type(constant));
  for (size_t i = 0; i < count; i++) {
    int64_t element = weir_attr_int_at(constant, i);
    weir_int_range single = wrapped(range->width, element, element);
    *range = i ? unite(*range, single) : single;
  }
}

static void take_counter(const weir_dataflow *flow, const weir_value *arg, weir_int_range *range) {
  const weir_op *loop = weir_block_parent(weir_value_block(arg));
  const weir_loop_like *methods = weir_op_interface(loop, &weir_loop_like_interface);
  if (!methods || !methods->bounds) return;
  weir_loop_bounds bounds = methods->bounds(loop);
  if (bounds.counter != arg) return;
  interval (*read)(weir_int_range) = bounds.is_unsigned ? as_unsigned : as_signed;
  wide first = read(range_of(flow, bounds.lower)).min, end = read(range_of(flow, bounds.upper)).max;
  *range = wrapped(range->width, first, WEIR_MAX(first, end - 1));
}

static weir_int_range apply(const weir_dataflow *flow, weir_int_operator kind, const weir_op *op,
                            unsigned width) {
  weir_int_range first = range_of(flow, weir_op_operand(op, 0));
  if (kind == WEIR_INT_ZEXT || kind == WEIR_INT_SEXT) {
    if (!first.width) return full_range(width);
    interval extended = kind == WEIR_INT_ZEXT ? as_unsigned(first) : as_signed(first);
    return wrapped(width, extended.min, extended.max);
  }
  weir_int_range second = range_of(flow, weir_op_operand(op, 1));
  if (kind != WEIR_INT_SELECT) return weir_int_range_apply(kind, first, second);
  weir_int_range third = range_of(flow, weir_op_operand(op, 2));
  if (!is_single(first)) return unite(second, third);
  return first.unsigned_min ? second : third;
}

static void transfer(const weir_dataflow *flow, const weir_value *value, void *state) {
  weir_int_range *range = state;
  if (!range->width) return;
  const weir_op *op = weir_value_op(value);
  const weir_integer_semantics *semantics =
      op ? weir_op_interface(op, &weir_integer_semantics_interface) : NULL;
  weir_int_operator kind =
      semantics && semantics->operator_of ? semantics->operator_of(op) : WEIR_INT_OTHER;
  if (!op) take_counter(flow, value, range);
  else if (weir_value_constant(value)) take_constant(range, weir_value_constant(value));
  else if (kind != WEIR_INT_OTHER) *range = apply(flow, kind, op, range->width);
  else if (semantics && semantics->infer) semantics->infer(flow, value, range);
}

static bool join(void *state, const void *other) {
  weir_int_range *range = state, before = *range;
  *range = unite(before, *(const weir_int_range *)other);
  return range->signed_min != before.signed_min || range->signed_max != before.signed_max ||
         range->unsigned_min != before.unsigned_min || range->unsigned_max != before.unsigned_max;
}

/// A bound that is still moving goes all the way.
static bool widen(void *state, const void *other) {
  const weir_int_range *known = state, any = full_range(known->width);
  weir_int_range wider = *(const weir_int_range *)other;
  if (wider.signed_min < known->signed_min) wider.signed_min = any.signed_min;
  if (wider.signed_max > known->signed_max) wider.signed_max = any.signed_max;
  if (wider.unsigned_min < known->unsigned_min) wider.unsigned_min = any.unsigned_min;
  if (wider.unsigned_max > known->unsigned_max) wider.unsigned_max = any.unsigned_max;
  return join(state, &wider);
}

static const weir_attr *constant_of(const void *state, const weir_type *type) {
  const weir_int_range *range = state;
  return is_single(*range) ? weir_integer_attr(type, (int64_t)range->unsigned_min) : NULL;
}

const weir_dataflow_def weir_range_dataflow = {.state_size = sizeof(weir_int_range),
                                               .set_unknown = set_unknown,
                                               .transfer = transfer,
                                               .join = join,
                                               .widen = widen,
                                               .constant = constant_of};
