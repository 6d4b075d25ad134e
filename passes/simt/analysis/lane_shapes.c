// The shapes of each op's results across the lanes of a gang.
#include "analysis/accesses.h"
#include "analysis/gang.h"
#include "analysis/linear.h"
#include <weir/internal/llvm_build.h>

static const weir_shape uniform = {.kind = WEIR_UNIFORM}, varying = {.kind = WEIR_VARYING};

static const weir_type *result_type(const weir_op *op) {
  return weir_value_type(weir_op_result(op, 0));
}

static weir_shape same_in_each_row(const weir_shapes *shapes, const weir_op *op) {
  if (weir_row_count(shapes->gang) == 1) return uniform;
  return weir_may_be_linear(result_type(op)) ? (weir_shape){.kind = WEIR_LINEAR} : varying;
}

static weir_shape index_shape(const weir_shapes *shapes, const weir_op *op) {
  int64_t steps[WEIR_MAX_LANES];
  for (unsigned lane = 0; lane < shapes->gang.row_length; lane++) steps[lane] = lane;
  return weir_linear_shape(shapes->gang, result_type(op), steps,
                           weir_low_zero_bits(shapes->gang.row_length), false);
}

static weir_shape load_shape(const weir_shapes *shapes, const weir_op *op) {
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_shape offset = weir_shape_at(shapes, place.offset, op);
  if (weir_shape_at(shapes, place.base, op).kind != WEIR_UNIFORM || !weir_is_flat(offset) ||
      (place.size && weir_shape_at(shapes, place.size, op).kind != WEIR_UNIFORM))
    return varying;
  if (offset.kind == WEIR_UNIFORM) return uniform;
  // Unchecked, a row with no active lane must not read.
  return place.size || weir_allocation_of(op) ? same_in_each_row(shapes, op) : varying;
}

static weir_shape subgroup_shape(const weir_shapes *shapes, const weir_op *op) {
  bool is_shuffle = weir_op_is(op, &weir_simt_shuffle_op);
  bool only_moves = is_shuffle || weir_op_is(op, &weir_simt_broadcast_first_op);
  weir_shape operand = weir_shape_at(shapes, weir_op_operand(op, 0), op);
  if (only_moves && operand.kind == WEIR_UNIFORM) return operand;
  if (is_shuffle && weir_shape_at(shapes, weir_simt_shuffle_lane(op), op).kind != WEIR_UNIFORM)
    return varying;
  if (weir_op_is(op, &weir_simt_reduce_op) && (weir_simt_reduce_scan(op) != WEIR_SIMT_NO_SCAN ||
                                               weir_simt_reduce_cluster(op) != WEIR_SUBGROUP_SIZE))
    return varying;
  return shapes->gang.row_length == WEIR_SUBGROUP_SIZE ? same_in_each_row(shapes, op) : varying;
}

static weir_shape lane_shape(const weir_shapes *shapes, const weir_op *op) {
  int64_t number;
  if (weir_value_is_int(weir_op_result(op, 0), &number))
    return (weir_shape){.kind = WEIR_UNIFORM, .alignment = weir_low_zero_bits(number)};
  if (weir_op_is(op, &weir_simt_local_index_op)) return index_shape(shapes, op);
  if (shapes->gang.lanes == 1 || !weir_op_operands(op).count) return uniform;
  if (weir_op_is(op, &weir_simt_load_op)) return load_shape(shapes, op);
  if (weir_op_has_trait(op, WEIR_CONVERGENT)) return subgroup_shape(shapes, op);
  return weir_op_has_trait(op, WEIR_PURE) ? weir_plan_linear(shapes, op).shape : varying;
}

weir_shapes *weir_find_lane_shapes(weir_arena *arena, weir_schedule *schedule, weir_gang gang) {
  weir_shapes *shapes = WEIR_NEW(arena, weir_shapes, 1);
  *shapes = (weir_shapes){.arena = arena, .schedule = schedule, .rule = lane_shape, .gang = gang};
  weir_find_shapes(shapes);
  return shapes;
}
