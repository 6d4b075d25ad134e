// Interval analysis in one sweep. The only loop-carried values that it knows are counters.
#include "analysis/bounds.h"
#include "analysis/linear.h"
#include <weir/internal/llvm_build.h>

// Operands within this cannot overflow 64 bits when added or multiplied.
#define TAME (INT64_C(1) << 31)

struct weir_bounds {
  const weir_schedule *schedule;
  int64_t lane_count;
  weir_id_map by_value;
};

static weir_interval whole_range(const weir_value *value) {
  unsigned width = weir_bit_width(weir_value_type(value));
  int64_t high = width && width < 64 ? (INT64_C(1) << (width - 1)) - 1 : INT64_MAX;
  return (weir_interval){-high - 1, high};
}

weir_interval weir_bounds_of(const weir_bounds *bounds, const weir_value *value) {
  int64_t number;
  if (weir_value_is_int(value, &number) && !weir_is_bool(weir_value_type(value)))
    return (weir_interval){number, number};
  const weir_interval *known = weir_id_map_get(&bounds->by_value, weir_value_id(value));
  return known ? *known : whole_range(value);
}

static void record(weir_bounds *bounds, const weir_value *value, weir_interval interval) {
  weir_interval whole = whole_range(value);
  if (interval.low < whole.low || interval.high > whole.high) return; // It may wrap.
  if (interval.low == whole.low && interval.high == whole.high) return;
  weir_arena *arena = bounds->schedule->arena;
  weir_id_map_put(arena, &bounds->by_value, weir_value_id(value),
                  weir_arena_copy(arena, &interval, 1, sizeof interval));
}

static bool is_tame(weir_interval x) { return x.low >= -TAME && x.high <= TAME; }

static weir_interval hull(weir_interval x, weir_interval y) {
  return (weir_interval){WEIR_MIN(x.low, y.low), WEIR_MAX(x.high, y.high)};
}

static weir_interval scaled(weir_interval x, int64_t factor) {
  return hull((weir_interval){x.low * factor, x.low * factor},
              (weir_interval){x.high * factor, x.high * factor});
}

static bool bound_arithmetic(const weir_op *op, weir_interval x, weir_interval y,
                             weir_interval *result) {
  if (!is_tame(x) || !is_tame(y)) return false;
  bool is_shift = y.low == y.high && y.low >= 0 && y.low < 31;
  bool is_natural = x.low >= 0 && y.low > 0;
  if (weir_op_is(op, &weir_llvm_add_op)) *result = (weir_interval){x.low + y.low, x.high + y.high};
  else if (weir_op_is(op, &weir_llvm_sub_op))
    *result = (weir_interval){x.low - y.high, x.high - y.low};
  else if (weir_op_is(op, &weir_llvm_mul_op)) *result = hull(scaled(x, y.low), scaled(x, y.high));
  else if (weir_op_is(op, &weir_llvm_shl_op) && is_shift) *result = scaled(x, INT64_C(1) << y.low);
  else if (is_shift && (weir_op_is(op, &weir_llvm_ashr_op) ||
                        (weir_op_is(op, &weir_llvm_lshr_op) && x.low >= 0)))
    *result = (weir_interval){x.low >> y.low, x.high >> y.low};
  else if (is_natural && (weir_op_is(op, &weir_llvm_udiv_op) || weir_op_is(op, &weir_llvm_sdiv_op)))
    *result = (weir_interval){x.low / y.high, x.high / y.low};
  else return false;
  return true;
}

static bool bound_limiting_op(const weir_op *op, weir_interval x, weir_interval y,
                              weir_interval *result) {
  bool is_and_or_umin = weir_op_is(op, &weir_llvm_and_op) || weir_op_is(op, &weir_llvm_umin_op);
  bool is_remainder =
      weir_op_is(op, &weir_llvm_urem_op) || (weir_op_is(op, &weir_llvm_srem_op) && x.low >= 0);
  if (is_and_or_umin && (x.low >= 0 || y.low >= 0))
    *result = (weir_interval){
        0, WEIR_MIN(x.low >= 0 ? x.high : INT64_MAX, y.low >= 0 ? y.high : INT64_MAX)};
  else if (is_remainder && y.low > 0) *result = (weir_interval){0, y.high - 1};
  else if (weir_op_is(op, &weir_llvm_smin_op))
    *result = (weir_interval){WEIR_MIN(x.low, y.low), WEIR_MIN(x.high, y.high)};
  else if (weir_op_is(op, &weir_llvm_smax_op))
    *result = (weir_interval){WEIR_MAX(x.low, y.low), WEIR_MAX(x.high, y.high)};
  else return false;
  return true;
}

static void bound_op(weir_bounds *bounds, const weir_op *op) {
  weir_values operands = weir_op_operands(op);
  const weir_value *value = weir_op_result(op, 0);
  if (weir_op_is(op, &weir_simt_local_index_op))
    record(bounds, value, (weir_interval){0, bounds->lane_count - 1});
  if (!value || !operands.count || !weir_may_be_linear(weir_value_type(value)) ||
      !weir_may_be_linear(weir_value_type(operands.at[0])))
    return;
  weir_interval x = weir_bounds_of(bounds, operands.at[0]), result;
  if (weir_op_is(op, &weir_llvm_sext_op) || weir_op_is(op, &weir_llvm_trunc_op) ||
      (weir_op_is(op, &weir_llvm_zext_op) && x.low >= 0))
    record(bounds, value, x);
  if (operands.count != 2) return;
  weir_interval y = weir_bounds_of(bounds, operands.at[1]);
  if (bound_arithmetic(op, x, y, &result) || bound_limiting_op(op, x, y, &result))
    record(bounds, value, result);
}

// The constant that `counter` must stay below for the header to let a lane go on in the loop.
static bool find_limit(const weir_bounds *bounds, const weir_stop *header,
                       const weir_value *counter, int64_t *limit) {
  const weir_op *branch = weir_block_last_op(header->block);
  if (!weir_op_is(branch, &weir_llvm_cond_br_op) ||
      weir_loop_contains(header->loop, weir_stop_target(bounds->schedule, header, 1)))
    return false;
  const weir_op *test = weir_value_op(weir_op_operand(branch, 0));
  if (!weir_op_is(test, &weir_llvm_icmp_op) || weir_op_operand(test, 0) != counter) return false;
  weir_llvm_predicate predicate = weir_llvm_icmp_predicate(test);
  return (predicate == WEIR_LLVM_ULT || predicate == WEIR_LLVM_SLT) &&
         weir_value_is_int(weir_op_operand(test, 1), limit) && *limit >= 0 && *limit < TAME;
}

// for (i = start; i < limit; i += step)
static void bound_counter(weir_bounds *bounds, const weir_stop *header, const weir_value *counter) {
  int64_t limit, step = 0;
  weir_interval start = {0, -1};
  if (header->edge_count != 1 || header->loop->latch->edge_count != 1 ||
      !find_limit(bounds, header, counter, &limit))
    return;
  weir_for_each_edge (edge, header->block) {
    const weir_op *branch = weir_edge_op(edge);
    const weir_stop *source = weir_stop_of(bounds->schedule, weir_op_block(branch));
    const weir_value *passed =
        weir_op_successor(branch, weir_edge_index(edge)).args.at[weir_value_index(counter)];
    const weir_op *sum = weir_value_op(passed);
    if (!source) continue;
    if (source->position < header->position) start = weir_bounds_of(bounds, passed);
    else if (!weir_op_is(sum, &weir_llvm_add_op) || weir_op_operand(sum, 0) != counter ||
             !weir_value_is_int(weir_op_operand(sum, 1), &step))
      return;
  }
  if (step <= 0 || step > TAME || start.low < 0 || !is_tame(start)) return;
  // A lane that has left goes on counting for as long as the one that started lowest.
  int64_t lead = start.high - start.low;
  record(bounds, counter,
         (weir_interval){start.low, WEIR_MAX(start.high, limit - 1 + step + lead)});
}

weir_bounds *weir_find_bounds(const weir_schedule *schedule, int64_t lane_count) {
  weir_bounds *bounds = WEIR_NEW(schedule->arena, weir_bounds, 1);
  *bounds = (weir_bounds){.schedule = schedule, .lane_count = lane_count};
  for (size_t i = 0; i < schedule->stops.count; i++) {
    const weir_stop *stop = schedule->stops.at[i];
    if (!stop->block) continue;
    weir_values args = weir_block_args(stop->block);
    for (size_t j = 0; weir_is_header(stop) && j < args.count; j++)
      bound_counter(bounds, stop, args.at[j]);
    weir_for_each_op (op, stop->block) bound_op(bounds, op);
  }
  return bounds;
}
