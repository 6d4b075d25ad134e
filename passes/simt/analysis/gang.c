// A rough model of the time that an invocation takes, in simple instructions, for comparing gangs.
#include "analysis/gang.h"
#include "analysis/accesses.h"
#include <math.h>
#include <weir/internal/llvm_build.h>

// The turns that a loop is taken to make, and the share of lanes that a divergent one keeps busy.
// One that counts through a range of each lane's own, as over a sparse row, tends to be the most
// uneven.
static const double TURNS = 8, OCCUPANCY = 0.6, RAGGED_OCCUPANCY = 0.3;
static const double GATHER = 3, CHECKED_ACCESS = 2, ATOMIC = 4, MASK_UPKEEP = 4;

// The machine code, and the time to compile it, grow with the lanes. These are the most vector ops
// for which a gang of each size is worth it, and the most loop-carried vectors that leave room in
// the registers.
static const struct {
  unsigned lanes;
  size_t ops, carried;
} budgets[] = {{32, 160, 4}, {16, 600, 8}};

// A kernel that widens to more ops than this takes LLVM several seconds even without optimisation.
// Scalar code is a third of the size, and takes LLVM's quick instruction selector.
enum { MOST_WIDENED_OPS = 200000, OPS_FOR_AN_ACCESS = 40, OPS_FOR_A_BLOCK = 10 };

typedef struct estimate {
  double time;
  size_t vector_ops, carried;
} estimate;

weir_kernel_facts weir_kernel_facts_of(const weir_op *kernel) {
  weir_ints size = weir_simt_kernel_local_size(kernel);
  weir_kernel_facts facts = {.width = size.at[0],
                             .invocations = size.at[0] * size.at[1] * size.at[2]};
  weir_for_each_op_within (op, kernel) {
    if (weir_op_is(op, &weir_simt_barrier_op)) facts.has_barriers = true;
    else if (weir_op_has_trait(op, WEIR_CONVERGENT)) facts.has_subgroup_ops = true;
  }
  return facts;
}

// Lanes that compete for a lock, or to update one value, succeed one at a time. They may even wait
// for ever for a lane that has left the loop.
static bool is_retried(const weir_shapes *shapes, const weir_op *atomic) {
  const weir_loop *loop = weir_stop_of(shapes->schedule, weir_op_block(atomic))->loop;
  return loop && loop->is_divergent && weir_value_first_use(weir_op_result(atomic, 0)) &&
         (weir_op_is(atomic, &weir_simt_atomic_cas_op) ||
          weir_simt_atomic_kind(atomic) == WEIR_LLVM_ATOMIC_XCHG);
}

// Each function below gives the time for the whole gang.

static double access_time(const weir_shapes *shapes, const weir_op *op) {
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_shape offset = weir_shape_at(shapes, place.offset, op);
  double lanes = shapes->gang.lanes, rows = weir_row_count(shapes->gang);
  if (weir_op_is(op, &weir_simt_atomic_op) || weir_op_is(op, &weir_simt_atomic_cas_op))
    return ATOMIC * lanes * (is_retried(shapes, op) ? lanes * lanes : 1);
  if (offset.kind == WEIR_VARYING || weir_shape_at(shapes, place.base, op).kind != WEIR_UNIFORM)
    return GATHER * lanes;
  if (offset.kind == WEIR_UNIFORM) return CHECKED_ACCESS;
  weir_step_range range = weir_step_range_of(offset);
  double spread = (double)(range.high - range.low) / shapes->gang.row_length /
                  (double)weir_byte_size(weir_accessed_type(op));
  return CHECKED_ACCESS * rows +
         lanes / WEIR_SUBGROUP_SIZE * fmin(fmax(spread, 1), WEIR_SUBGROUP_SIZE);
}

// Extending and scaling an index is mostly left to the address.
static bool is_addressing(const weir_op *op) {
  return weir_op_is(op, &weir_llvm_sext_op) ||
         (weir_op_is(op, &weir_llvm_mul_op) &&
          weir_op_is(weir_value_op(weir_op_operand(op, 0)), &weir_llvm_sext_op));
}

static bool is_hoisted(const weir_shapes *shapes, const weir_op *op) {
  const weir_loop *loop = weir_stop_of(shapes->schedule, weir_op_block(op))->loop;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (weir_loop_contains(loop, weir_stop_of(shapes->schedule, weir_value_block(operands.at[i]))))
      return false;
  return weir_op_has_trait(op, WEIR_PURE);
}

static double op_time(const weir_shapes *shapes, const weir_op *op, estimate *e) {
  const weir_value *result = weir_op_result(op, 0);
  weir_shape_kind kind = result ? weir_shape_of(shapes, result).kind : WEIR_UNIFORM;
  e->vector_ops += kind == WEIR_VARYING;
  if (weir_memory_operands_of(op).base) {
    e->vector_ops += 2;
    return access_time(shapes, op);
  }
  if (is_addressing(op) || is_hoisted(shapes, op)) return 0;
  if (kind == WEIR_VARYING) return (double)shapes->gang.lanes / WEIR_SUBGROUP_SIZE;
  return kind == WEIR_LINEAR ? weir_row_count(shapes->gang) : 1;
}

static bool is_ragged(const weir_shapes *shapes, const weir_loop *loop) {
  const weir_op *branch = weir_block_last_op(loop->header->block);
  const weir_op *test = weir_value_op(weir_op_operand(branch, 0));
  if (!weir_op_is(branch, &weir_llvm_cond_br_op) || !weir_op_is(test, &weir_llvm_icmp_op))
    return false;
  const weir_value *bound = weir_op_operand(test, 1);
  return weir_shape_of(shapes, bound).kind == WEIR_VARYING &&
         !weir_loop_contains(loop, weir_stop_of(shapes->schedule, weir_value_block(bound)));
}

static double frequency(const weir_shapes *shapes, const weir_stop *stop) {
  double turns = 1;
  for (const weir_loop *loop = stop->loop; loop; loop = loop->parent)
    turns *= TURNS / (!loop->is_divergent       ? 1
                      : is_ragged(shapes, loop) ? RAGGED_OCCUPANCY
                                                : OCCUPANCY);
  return fmin(turns, 1e30);
}

static size_t carried_vectors(const weir_shapes *shapes, const weir_stop *header) {
  weir_values args = weir_block_args(header->block);
  size_t count = header->loop->is_divergent; // The mask.
  for (size_t i = 0; i < args.count; i++)
    count += weir_shape_of(shapes, args.at[i]).kind == WEIR_VARYING;
  return count;
}

static estimate estimate_for(weir_schedule *schedule, weir_kernel_facts facts, weir_gang gang) {
  weir_arena *arena = weir_arena_create(weir_arena_context(schedule->arena));
  const weir_shapes *shapes = weir_find_lane_shapes(arena, schedule, gang);
  estimate e = {0};
  for (size_t i = 0; i < schedule->stops.count; i++) {
    const weir_stop *stop = schedule->stops.at[i];
    double time = stop->diverges ? MASK_UPKEEP * gang.lanes / WEIR_SUBGROUP_SIZE : 0;
    weir_for_each_op (op, stop->block) time += op_time(shapes, op, &e);
    e.time += time * frequency(shapes, stop);
    if (weir_is_header(stop)) e.carried = WEIR_MAX(e.carried, carried_vectors(shapes, stop));
  }
  weir_arena_destroy(arena);
  uint64_t gangs = weir_align_up((uint64_t)facts.invocations, gang.lanes) / gang.lanes;
  e.time *= (double)gangs;
  return e;
}

static estimate best_rows(weir_schedule *schedule, weir_kernel_facts facts, weir_gang *gang) {
  estimate best = {.time = INFINITY};
  for (unsigned length = gang->lanes; length >= WEIR_SUBGROUP_SIZE; length /= 2) {
    bool fits_rows = facts.width % length == 0 && facts.width % (2 * (int64_t)length) != 0;
    if (length != gang->lanes && length != WEIR_SUBGROUP_SIZE && !fits_rows) continue;
    estimate e = estimate_for(schedule, facts, (weir_gang){gang->lanes, length});
    if (e.time >= best.time) continue;
    best = e;
    gang->row_length = length;
  }
  return best;
}

static unsigned affordable_lanes(weir_kernel_facts facts, estimate narrow) {
  for (size_t i = 0; i < WEIR_COUNT_OF(budgets); i++) {
    int64_t idle =
        (int64_t)weir_align_up((uint64_t)facts.invocations, budgets[i].lanes) - facts.invocations;
    if (narrow.vector_ops <= budgets[i].ops && narrow.carried <= budgets[i].carried &&
        idle < WEIR_MAX((int64_t)WEIR_SUBGROUP_SIZE, facts.invocations / 8))
      return budgets[i].lanes;
  }
  return WEIR_SUBGROUP_SIZE;
}

static bool is_huge(const weir_schedule *schedule) {
  size_t ops = OPS_FOR_A_BLOCK * schedule->stops.count;
  for (size_t i = 0; i < schedule->stops.count; i++) {
    weir_for_each_op (op, schedule->stops.at[i]->block)
      ops += weir_memory_operands_of(op).base ? OPS_FOR_AN_ACCESS : 1;
  }
  return ops > MOST_WIDENED_OPS;
}

weir_gang weir_choose_gang(weir_schedule *schedule, weir_kernel_facts facts, unsigned lanes) {
  const weir_gang scalar = {1, 1};
  weir_gang gang = {WEIR_SUBGROUP_SIZE, WEIR_SUBGROUP_SIZE};
  if (lanes == 1 || (!lanes && is_huge(schedule))) return facts.has_subgroup_ops ? gang : scalar;
  gang.lanes = lanes ? lanes : affordable_lanes(facts, estimate_for(schedule, facts, gang));
  estimate wide = best_rows(schedule, facts, &gang);
  if (lanes || facts.has_subgroup_ops) return gang;
  return estimate_for(schedule, facts, scalar).time <= wide.time ? scalar : gang;
}
