// Chooses how many invocations run together, by a rough model of their time in simple instructions.
#include "analysis/lanes.h"
#include "vectorize/widener.h"
#include <math.h>
#include <weir/internal/simt_matrix.h>

// The iterations that a loop is taken to make, and the share of lanes that a divergent one keeps
// busy. One that counts through a range of each lane's own, as over a sparse row, tends to be the
// most uneven.
static const double ITERATIONS = 8, OCCUPANCY = 0.6, RAGGED_OCCUPANCY = 0.3;
// A compare and a branch; a locked instruction with its operands; and two masks, a test and a jump.
static const double RANGE_TEST = 2, ATOMIC = 4, MASK_UPKEEP = 4;
// What a call to a watcher costs however few lanes it serves.
static const double WATCH = 30;

// More parts share the scalar work and hide latency, but the machine code and the time to compile
// it grow with them. These are the most vector ops for which that many parts are worth it: in
// general, and if a gang would do COLUMN_OPS of them only once for all rows of its workgroup.
enum { COLUMN_OPS = 16 };
static const struct {
  unsigned parts;
  size_t ops, ops_with_columns;
} budgets[] = {{4, 144, 600}, {2, 600, 600}};

enum {
  // A divergent loop runs until its last lane is done, so each further lane adds to the idle ones.
  MOST_DIVERGENT_LANES = 32,
  // Lanes that each walk a row keep a cache line each, and rows often fall into the same few sets.
  MOST_WALKING_LANES = 16,
  // A kernel that widens to more ops than this takes LLVM several seconds even without
  // optimisation.
  // Scalar code is a third of the size, and takes LLVM's quick instruction selector.
  MOST_WIDENED_OPS = 200000,
  OPS_FOR_AN_ACCESS = 40,
  OPS_FOR_A_BLOCK = 10,
};

typedef struct estimate {
  const weir_shapes *shapes;
  weir_simt_target target;
  int64_t width;
  unsigned part_lanes;
  double parts, time;
  // For each part: all ops, the most registers that a loop carries, and the most that an innermost
  // one carries, reads from outside, or keeps for lanes that have left.
  size_t vector_ops, carried, live;
  weir_id_map row_invariants;
  size_t column_ops; // The vector ops among those.
  bool has_divergent_loop, has_linear_store, walks_rows;
} estimate;

weir_kernel_facts weir_kernel_facts_of(const weir_op *kernel) {
  weir_kernel_facts facts = {.target = weir_simt_target_of(kernel),
                             .width = weir_simt_kernel_local_size(kernel).at[0],
                             .invocations = weir_simt_invocations(kernel)};
  weir_for_each_op_within (op, kernel) {
    facts.has_barriers |= weir_is_workgroup_barrier(op);
    facts.has_matrices |= weir_tile_count(op) != 0;
    facts.workspace = WEIR_MAX(facts.workspace, weir_matrix_workspace(op));
    if (weir_is_subgroup_op(op)) facts.subgroup_size = weir_simt_subgroup_size(kernel);
  }
  return facts;
}

// ---- The time that a whole gang takes

static const weir_simt_loop *loop_around(const estimate *e, const weir_op *op) {
  return weir_node_of(e->shapes->schedule, weir_op_block(op))->loop;
}

// Lanes that compete for a lock, or to update one value, succeed one at a time. They may even wait
// for ever for a lane that has left the loop.
static bool is_retried(const estimate *e, const weir_op *atomic) {
  const weir_simt_loop *loop = loop_around(e, atomic);
  return loop && weir_is_divergent_loop(e->shapes, loop) &&
         weir_value_first_use(weir_op_result(atomic, 0)) &&
         (weir_op_is(atomic, &weir_simt_atomic_cas_op) ||
          weir_simt_atomic_kind(atomic) == WEIR_LLVM_ATOMIC_XCHG);
}

static double access_time(const estimate *e, const weir_op *op) {
  weir_gang gang = e->shapes->gang;
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_shape offset = weir_shape_at(e->shapes, place.offset, op);
  double lanes = gang.lanes;
  if (weir_op_is(op, &weir_simt_atomic_op) || weir_op_is(op, &weir_simt_atomic_cas_op))
    return ATOMIC * lanes * (is_retried(e, op) ? lanes * lanes : 1);
  if (offset.kind == WEIR_VARYING || !weir_is_uniform_at(e->shapes, place.base, op))
    return e->target.gather_cost * lanes;
  if (offset.kind == WEIR_UNIFORM) return RANGE_TEST;
  // No vector of memory spans two rows. Lanes that lie apart pick from several, or load their own.
  unsigned vector_lanes = WEIR_MIN(e->part_lanes, gang.row_length);
  weir_interval steps = weir_step_range(offset);
  double vectors = (double)(steps.high - steps.low) / gang.row_length /
                   (double)weir_byte_size(weir_accessed_type(op));
  double each = vectors <= 1 ? 1 : fmin(vectors * e->target.shuffle_cost, vector_lanes);
  return RANGE_TEST * weir_row_count(gang) + lanes / vector_lanes * each;
}

// Extending and scaling an index is mostly left to the address.
static bool is_addressing(const weir_op *op) {
  return weir_op_is(op, &weir_llvm_sext_op) ||
         (weir_op_is(op, &weir_llvm_mul_op) &&
          weir_op_is(weir_value_op(weir_op_operand(op, 0)), &weir_llvm_sext_op));
}

static bool is_hoisted(const estimate *e, const weir_op *op) {
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (weir_is_defined_in(e->shapes->schedule, operands.at[i], loop_around(e, op))) return false;
  return weir_op_has_trait(op, WEIR_PURE);
}

// Whether it is the same in each row of the workgroup.
static bool is_row_invariant(const estimate *e, const weir_op *op) {
  int64_t divisor;
  if (weir_op_is(op, &weir_llvm_urem_op) && weir_value_is_int(weir_op_operand(op, 1), &divisor) &&
      weir_op_is(weir_value_op(weir_op_operand(op, 0)), &weir_simt_local_index_op))
    return divisor == e->width;
  bool is_constant_load = weir_op_is(op, &weir_simt_load_op) && weir_simt_load_invariant(op);
  if (weir_op_is(op, &weir_simt_local_index_op) ||
      !(weir_op_has_trait(op, WEIR_PURE) || is_constant_load))
    return false;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_op *source = weir_value_op(operands.at[i]);
    if (!source || !weir_id_map_get(&e->row_invariants, weir_op_id(source))) return false;
  }
  return true;
}

static double op_time(estimate *e, const weir_op *op) {
  const weir_value *result = weir_op_result(op, 0);
  weir_shape_kind kind = result ? weir_shape_of(e->shapes, result).kind : WEIR_UNIFORM;
  e->vector_ops += kind == WEIR_VARYING;
  if (is_row_invariant(e, op)) {
    weir_id_map_put(e->shapes->arena, &e->row_invariants, weir_op_id(op), op);
    e->column_ops += kind == WEIR_VARYING;
  }
  if (weir_memory_operands_of(op).base) {
    e->vector_ops += 2;
    e->has_linear_store |= weir_op_is(op, &weir_simt_store_op) && !weir_allocation_of(op) &&
                           weir_shape_at(e->shapes, weir_simt_store_offset(op), op).steps;
    const weir_simt_loop *loop = loop_around(e, op);
    e->walks_rows |=
        loop && !weir_is_divergent_loop(e->shapes, loop) && !weir_allocation_of(op) &&
        weir_shape_at(e->shapes, weir_memory_operands_of(op).offset, op).kind == WEIR_VARYING;
    return access_time(e, op);
  }
  if (weir_op_is(op, &weir_simt_watch_op)) return WATCH;
  if (is_addressing(op) || is_hoisted(e, op)) return 0;
  if (kind == WEIR_VARYING) return e->parts;
  return kind == WEIR_LINEAR ? weir_row_count(e->shapes->gang) : 1;
}

static bool is_ragged(const weir_shapes *shapes, const weir_simt_loop *loop) {
  const weir_op *branch = weir_block_last_op(loop->header->block);
  const weir_op *test = weir_value_op(weir_op_operand(branch, 0));
  if (!weir_op_is(branch, &weir_llvm_cond_br_op) || !weir_op_is(test, &weir_llvm_icmp_op))
    return false;
  const weir_value *bound = weir_op_operand(test, 1);
  return weir_shape_of(shapes, bound).kind == WEIR_VARYING &&
         !weir_is_defined_in(shapes->schedule, bound, loop);
}

static double frequency(const weir_shapes *shapes, const weir_node *node) {
  double runs = 1;
  for (const weir_simt_loop *loop = node->loop; loop; loop = loop->parent)
    runs *= ITERATIONS / (!weir_is_divergent_loop(shapes, loop) ? 1
                          : is_ragged(shapes, loop)             ? RAGGED_OCCUPANCY
                                                                : OCCUPANCY);
  return fmin(runs, 1e30);
}

// 0 unless it is an innermost loop.
static size_t count_varying_invariants(const estimate *e, const weir_simt_loop *loop) {
  const weir_schedule *schedule = e->shapes->schedule;
  weir_map seen = {0};
  size_t count = 0;
  for (uint32_t at = loop->header->position; at < loop->latch->position; at++) {
    if (schedule->nodes.at[at]->loop != loop) return 0;
    weir_for_each_op (op, schedule->nodes.at[at]->block) {
      weir_values operands = weir_op_operands(op);
      for (size_t i = 0; i < operands.count; i++) {
        const weir_value *each = operands.at[i];
        if (weir_is_defined_in(schedule, each, loop) ||
            weir_shape_at(e->shapes, each, op).kind != WEIR_VARYING ||
            weir_map_get(&seen, WEIR_KEY(each)))
          continue;
        weir_map_put(e->shapes->arena, &seen, WEIR_KEY(each), each);
        count++;
      }
    }
  }
  return count;
}

static void weigh_loop(estimate *e, const weir_node *header) {
  bool is_divergent = weir_is_divergent_loop(e->shapes, header->loop);
  size_t carried = is_divergent && !e->target.masks;
  weir_values args = weir_block_args(header->block);
  for (size_t i = 0; i < args.count; i++)
    carried += weir_shape_of(e->shapes, args.at[i]).kind == WEIR_VARYING;
  e->carried = WEIR_MAX(e->carried, carried);
  e->live = WEIR_MAX(e->live, carried + is_divergent + count_varying_invariants(e, header->loop));
  e->has_divergent_loop |= is_divergent;
}

static estimate estimate_gang(const weir_widener *w, weir_gang gang, weir_shape_rule *rule) {
  weir_arena *arena = weir_arena_create(w->b->context);
  estimate e = {.shapes = weir_find_shapes(arena, w->schedule, gang, rule),
                .target = w->facts.target,
                .width = w->facts.width,
                .part_lanes = weir_part_lanes(w->facts.target, gang.lanes)};
  e.parts = (double)gang.lanes / e.part_lanes;
  for (size_t i = 0; i < w->schedule->nodes.count; i++) {
    const weir_node *node = w->schedule->nodes.at[i];
    double time = weir_divergence_at(e.shapes, node)->of_branch ? MASK_UPKEEP * e.parts : 0;
    weir_for_each_op (op, node->block) time += op_time(&e, op);
    e.time += time * frequency(e.shapes, node);
    if (weir_is_header(node)) weigh_loop(&e, node);
  }
  weir_arena_destroy(arena);
  e.shapes = NULL;
  return e;
}

// The time is that of a whole workgroup.
static estimate estimate_for(const weir_widener *w, weir_gang gang) {
  estimate e = estimate_gang(w, gang, weir_shape_across_lanes);
  e.time *= ceil((double)w->facts.invocations / gang.lanes);
  return e;
}

// ---- The choice

// Tries one row, and a row for each part, for each subgroup and for each row of the workgroup.
static double choose_rows(const weir_widener *w, weir_gang *gang) {
  double best = INFINITY;
  for (unsigned length = gang->lanes; length >= WEIR_MIN_PART_LANES; length /= 2) {
    bool fits_workgroup = w->facts.width % length == 0 && w->facts.width % (2 * (int64_t)length);
    if (length != gang->lanes && length != weir_part_lanes(w->facts.target, gang->lanes) &&
        length != w->facts.subgroup_size && !fits_workgroup)
      continue;
    double time = estimate_for(w, (weir_gang){gang->lanes, length}).time;
    if (time >= best) continue;
    best = time;
    gang->row_length = length;
  }
  return best;
}

static unsigned affordable_lanes(const weir_widener *w) {
  int64_t invocations = w->facts.invocations;
  // Half a register serves a workgroup that would fill no more.
  unsigned part = weir_part_lanes(w->facts.target, invocations <= 8 ? 8 : WEIR_MAX_LANES);
  unsigned least = WEIR_MAX(part, w->facts.subgroup_size);
  estimate narrow = estimate_for(w, (weir_gang){least, least});
  for (size_t i = 0; i < WEIR_COUNT_OF(budgets); i++) {
    unsigned lanes = budgets[i].parts * part;
    int64_t idle = (int64_t)weir_align_up((uint64_t)invocations, lanes) - invocations;
    // Two parts hide enough latency to pay for reloading what a loop only reads. More need room for
    // that, and for one temporary each.
    size_t registers = budgets[i].parts > 2 ? narrow.live + 1 : narrow.carried;
    bool keeps_columns =
        lanes == w->facts.width && lanes < invocations && narrow.column_ops >= COLUMN_OPS;
    if (narrow.vector_ops <= (keeps_columns ? budgets[i].ops_with_columns : budgets[i].ops) &&
        registers * budgets[i].parts <= w->facts.target.registers &&
        idle < WEIR_MAX((int64_t)part, invocations / 8) &&
        (lanes <= MOST_DIVERGENT_LANES || !narrow.has_divergent_loop) &&
        (lanes <= MOST_WALKING_LANES || !narrow.walks_rows))
      return lanes;
  }
  return part;
}

static bool is_huge(const weir_schedule *schedule) {
  size_t ops = OPS_FOR_A_BLOCK * schedule->nodes.count;
  for (size_t i = 0; i < schedule->nodes.count; i++) {
    weir_for_each_op (op, schedule->nodes.at[i]->block)
      ops += weir_memory_operands_of(op).base ? OPS_FOR_AN_ACCESS : 1;
  }
  return ops > MOST_WIDENED_OPS;
}

weir_gang weir_choose_gang(const weir_widener *w, unsigned lanes) {
  unsigned least = WEIR_MAX(w->facts.subgroup_size, 1U);
  weir_gang gang = {least, least}, scalar = {1, 1};
  if (lanes == 1 || (!lanes && (weir_simt_is_for_debugger(w->kernel) || is_huge(w->schedule))))
    return gang;
  if (w->facts.has_matrices) lanes = least;
  gang.lanes = lanes ? lanes : affordable_lanes(w);
  gang.lanes = WEIR_MAX(gang.lanes, least);
  double time = choose_rows(w, &gang);
  return !lanes && least == 1 && estimate_for(w, scalar).time <= time ? scalar : gang;
}

int64_t weir_choose_joined_groups(const weir_widener *w) {
  static const double LEAST_GAIN = 1.5;
  if (is_huge(w->schedule)) return 1;
  unsigned lanes = 2 * weir_part_lanes(w->facts.target, WEIR_MAX_LANES);
  estimate joined = estimate_gang(w, (weir_gang){lanes, lanes}, weir_shape_across_groups);
  double time = joined.time * (double)w->facts.invocations / lanes;
  if (!joined.has_linear_store || LEAST_GAIN * time > estimate_for(w, weir_choose_gang(w, 0)).time)
    return 1;
  return (joined.has_divergent_loop ? lanes / 2 : lanes) / w->facts.width;
}
