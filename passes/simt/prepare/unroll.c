// simt-unroll: fully unrolls short loops with a constant trip count. Their counters become
// constants, so private arrays can live in registers and neighbouring accesses can be merged.
//
// A longer loop in which each invocation reads along a row of its own gets a copy ahead of it that
// does four iterations at once. Its gathers then merge into a vector from each row.
#include "analysis/offsets.h"

#include <weir/internal/cfg.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_access.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

// Sizes count ops, with a checked access as several. Indexing private memory by a counter is so
// much worse than a register that it raises the budget.
enum {
  MOST_ITERATIONS = 64,
  BUDGET = 200,
  PRIVATE_BUDGET = 1600,
  KERNEL_BUDGET = 8000,
  CHECKED_ACCESS = 12
};
enum { DEEPEST_EXPRESSION = 4, DEEPEST_INDEX = 8, MOST_ROUNDS = 4, ROW_STEPS = 4 };

// An innermost loop with one way in, one back edge, and one way out, at its header.
typedef struct candidate {
  weir_block_vector blocks;
  weir_edge *entry, *back_edge;
  size_t stay; // The header's successor that is in the loop.
  size_t size, iterations;
  bool uses_private_memory;
} candidate;

// ---- Counting the iterations

static const weir_attr *evaluate(const weir_value *value, const weir_block *header,
                                 const weir_attr **state, unsigned depth) {
  const weir_op *op = weir_value_op(value);
  if (!op) return weir_value_block(value) == header ? state[weir_value_index(value)] : NULL;
  if (weir_value_constant(value)) return weir_value_constant(value);
  const weir_attr *constants[3];
  weir_values operands = weir_op_operands(op);
  if (depth == DEEPEST_EXPRESSION || !weir_op_has_trait(op, WEIR_PURE) ||
      !weir_op_def_of(op)->fold || operands.count > WEIR_COUNT_OF(constants))
    return NULL;
  for (size_t i = 0; i < operands.count; i++) {
    constants[i] = evaluate(operands.at[i], header, state, depth + 1);
    if (!constants[i]) return NULL;
  }
  weir_folded folded = weir_op_def_of(op)->fold(op, (weir_attrs){constants, operands.count});
  for (size_t i = 0; i < operands.count; i++)
    if (operands.at[i] == folded.value) return constants[i];
  return folded.constant;
}

static bool count_iterations(weir_arena *arena, candidate *c) {
  const weir_block *header = c->blocks.at[0];
  weir_values first = weir_passed_by(c->entry), next = weir_passed_by(c->back_edge);
  const weir_attr **state = WEIR_NEW(arena, const weir_attr *, 2 * first.count),
                  **fresh = state + first.count;
  for (size_t i = 0; i < first.count; i++) state[i] = weir_value_constant(first.at[i]);
  for (c->iterations = 0; c->iterations <= MOST_ITERATIONS; c->iterations++) {
    const weir_attr *test =
        evaluate(weir_op_operand(weir_block_last_op(header), 0), header, state, 0);
    if (!test) return false;
    if ((weir_attr_int(test) ? 0U : 1U) != c->stay) return true;
    for (size_t i = 0; i < first.count; i++) fresh[i] = evaluate(next.at[i], header, state, 0);
    for (size_t i = 0; i < first.count; i++) state[i] = fresh[i];
  }
  return false;
}

// ---- Choosing

static bool weigh(const weir_block *block, candidate *c) {
  weir_for_each_op (op, block) {
    if (weir_is_workgroup_barrier(op)) return false;
    c->size += !weir_op_has_trait(op, WEIR_CONSTANT | WEIR_TERMINATOR);
    if (!weir_op_is(op, &weir_simt_store_op) && !weir_op_is(op, &weir_simt_load_op)) continue;
    const weir_op *memory = weir_allocation_of(op);
    if (!memory) c->size += CHECKED_ACCESS;
    else c->uses_private_memory |= weir_simt_allocate_space(memory) == WEIR_SIMT_PRIVATE;
  }
  return true;
}

static bool examine(weir_arena *arena, const weir_schedule *schedule, const weir_simt_loop *loop,
                    candidate *c) {
  const weir_node *header = loop->header;
  if (!weir_find_loop_edges(schedule, loop, &c->entry, &c->back_edge) ||
      !weir_op_is(weir_block_last_op(header->block), &weir_llvm_cond_br_op))
    return false;
  c->stay = weir_is_in_loop(weir_node_target(schedule, header, 0), loop) ? 0 : 1;
  for (uint32_t i = header->position; i < loop->latch->position; i++) {
    const weir_node *node = schedule->nodes.at[i];
    if (node->loop != loop || !weigh(node->block, c)) return false;
    weir_push(arena, &c->blocks, node->block);
  }
  return loop->exit_count == 1 &&
         !weir_is_in_loop(weir_node_target(schedule, header, 1 - c->stay), loop);
}

static bool follows_x(const weir_value *value, unsigned depth) {
  const weir_op *op = weir_value_op(value);
  if (weir_op_is(op, &weir_simt_local_id_op)) return weir_simt_local_id_dimension(op) == 0;
  if (weir_op_is(op, &weir_simt_local_index_op)) return true;
  weir_values operands = op && depth < DEEPEST_INDEX ? weir_op_operands(op) : WEIR_NO_VALUES;
  for (size_t i = 0; i < operands.count; i++)
    if (follows_x(operands.at[i], depth + 1)) return true;
  return false;
}

// As in words[row * length + counter], where neighbours along x have different rows.
static bool reads_own_row(weir_offsets *offsets, const weir_op *op, const weir_value *counter) {
  if (!weir_op_is(op, &weir_simt_load_op) || weir_allocation_of(op) ||
      weir_simt_load_is_volatile(op))
    return false;
  weir_linear_form offset = weir_linear_form_at(offsets, weir_simt_load_offset(op), op);
  if (!weir_is_indexed(&offset) || offset.terms[0].scale != weir_byte_size(weir_result_type(op)) ||
      offset.terms[0].scale > 4)
    return false;
  weir_linear_form index = weir_linear_form_at(offsets, offset.terms[0].index, op);
  bool counts = false, has_rows = false;
  for (const weir_term *term = index.terms; term < index.terms + index.count; term++) {
    bool is_scaled =
        term->scale >= ROW_STEPS || weir_op_is(weir_value_op(term->value), &weir_llvm_mul_op);
    counts |= term->value == counter && term->scale == 1;
    has_rows |= is_scaled && follows_x(term->value, 0);
  }
  return counts && has_rows;
}

// Whether it is for (...; counter < limit; counter++), with a load along a row.
static bool walks_rows(weir_offsets *offsets, const weir_schedule *schedule,
                       const weir_simt_loop *loop, const candidate *c) {
  weir_count count;
  int64_t step;
  if (weir_op_reference(weir_block_last_op(loop->header->block), WEIR_LLVM_MERGE) ||
      !weir_find_count(offsets, loop, &count) || !weir_value_is_int(count.step, &step) ||
      step != 1 || weir_is_defined_in(schedule, count.limit, loop))
    return false;
  for (size_t i = 0; i < c->blocks.count; i++)
    weir_for_each_op (op, c->blocks.at[i])
      if (reads_own_row(offsets, op, count.counter)) return true;
  return false;
}

// ---- Unrolling

static void decide_branch(weir_block *header, size_t taken) {
  weir_op *branch = weir_block_last_op(header);
  weir_builder b = weir_builder_before(branch);
  weir_llvm_br(&b, weir_op_successor(branch, taken));
  weir_op_erase(branch);
}

static void redirect(const weir_edge *edge, weir_block *target) {
  weir_op_set_successor(weir_edge_op(edge), weir_edge_index(edge),
                        (weir_successor){target, weir_passed_by(edge)});
}

// An earlier loop's unrolling may have replaced the edge that was noted.
static const weir_edge *way_into(const candidate *c) {
  weir_for_each_edge (edge, c->blocks.at[0])
    if (edge != c->back_edge) return edge;
  return NULL;
}

// Leads `way_in` through copies of an iteration, and returns the edge that leaves the last.
static const weir_edge *chain_copies(weir_arena *arena, const candidate *c, const weir_edge *way_in,
                                     size_t count) {
  weir_block *header = c->blocks.at[0];
  for (size_t iteration = 0; iteration < count; iteration++) {
    weir_mapping *mapping = weir_mapping_create(arena);
    weir_clone_blocks(WEIR_AS(weir_blocks, c->blocks), weir_block_region(header), header, mapping);
    weir_block *copy = weir_mapped_block(mapping, header);
    decide_branch(copy, c->stay);
    const weir_edge *way_on = weir_block_first_edge(copy);
    redirect(way_in, copy);
    way_in = way_on;
  }
  return way_in;
}

// The loop's own header is left to run once and leave.
static void unroll(weir_arena *arena, const candidate *c) {
  weir_block *header = c->blocks.at[0];
  redirect(chain_copies(arena, c, way_into(c), c->iterations), header);
  decide_branch(header, 1 - c->stay);
}

// The loop itself is left to do the last few iterations.
static void unroll_in_part(weir_arena *arena, const candidate *c) {
  weir_block *header = c->blocks.at[0],
             *ahead = weir_block_create(weir_block_region(header), header);
  const weir_op *test = weir_value_op(weir_op_operand(weir_block_last_op(header), 0));
  weir_builder b = weir_builder_at_end(ahead, weir_op_location(test));
  weir_values args = weir_block_args(header);
  for (size_t i = 0; i < args.count; i++)
    weir_block_add_arg(ahead, weir_value_type(args.at[i]), b.location);
  redirect(way_into(c), ahead);

  weir_llvm_predicate predicate = weir_llvm_icmp_predicate(test);
  weir_value *limit = weir_op_operand(test, 1);
  limit = (predicate == WEIR_LLVM_ULT ? weir_llvm_usub_sat : weir_llvm_ssub_sat)(
      &b, limit, weir_llvm_int_like(&b, limit, ROW_STEPS - 1));
  weir_value *counter = weir_block_arg(ahead, weir_value_index(weir_op_operand(test, 0)));
  weir_successor onward = {header, weir_block_args(ahead)};
  weir_op *branch =
      weir_llvm_cond_br(&b, weir_llvm_icmp(&b, predicate, counter, limit), onward, onward);
  weir_for_each_edge (edge, header)
    if (weir_edge_op(edge) == branch && weir_edge_index(edge) == 0) {
      redirect(chain_copies(arena, c, edge, ROW_STEPS), ahead);
      return;
    }
}

static weir_status unroll_rows(weir_pass *pass, size_t budget) {
  const weir_schedule *schedule = weir_schedule_create(pass->arena, pass->root);
  if (!schedule) return WEIR_FAILED;
  weir_offsets *offsets = weir_offsets_of(pass, schedule);
  WEIR_VECTOR(candidate) chosen = {0};
  for (size_t i = 0; i < schedule->nodes.count; i++) {
    const weir_node *node = schedule->nodes.at[i];
    candidate c = {0};
    if (!weir_is_header(node) || !examine(pass->arena, schedule, node->loop, &c) ||
        ROW_STEPS * c.size > WEIR_MIN(budget, (size_t)2 * BUDGET) ||
        !walks_rows(offsets, schedule, node->loop, &c))
      continue;
    budget -= ROW_STEPS * c.size;
    weir_push(pass->arena, &chosen, c);
  }
  for (size_t i = 0; i < chosen.count; i++) unroll_in_part(pass->arena, &chosen.at[i]);
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  if (weir_simt_is_for_debugger(pass->root)) return WEIR_OK; // A breakpoint finds only one copy.
  size_t budget = KERNEL_BUDGET;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    weir_erase_unreachable_blocks(weir_op_region(pass->root, 0));
    const weir_schedule *schedule = weir_schedule_create(pass->arena, pass->root);
    if (!schedule) return WEIR_FAILED;
    WEIR_VECTOR(candidate) chosen = {0};
    for (size_t i = 0; i < schedule->nodes.count; i++) {
      const weir_node *node = schedule->nodes.at[i];
      candidate c = {0};
      if (!weir_is_header(node) || !examine(pass->arena, schedule, node->loop, &c) ||
          !count_iterations(pass->arena, &c))
        continue;
      size_t size = c.iterations * c.size;
      if (size > budget || size > (c.uses_private_memory ? PRIVATE_BUDGET : BUDGET)) continue;
      budget -= size;
      weir_push(pass->arena, &chosen, c);
    }
    if (!chosen.count) break;
    for (size_t i = 0; i < chosen.count; i++) unroll(pass->arena, &chosen.at[i]);
    if (weir_apply_patterns(pass->root, weir_llvm_dialect.canonical_patterns,
                            &(weir_greedy_options){.simplify_regions = true}) != WEIR_OK)
      return WEIR_FAILED;
  }
  return unroll_rows(pass, budget);
}

const weir_pass_def weir_simt_unroll_pass = {
    .name = "simt-unroll",
    .summary = "Unrolls a kernel's short loops, and in part those that read along a row for each "
               "invocation.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
