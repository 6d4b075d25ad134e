// simt-unroll: fully unrolls short loops with a constant trip count. Their counters become
// constants, so private arrays can live in registers and neighbouring accesses can be merged.
#include "analysis/schedule.h"

#include <weir/internal/cfg.h>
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
enum { DEEPEST_EXPRESSION = 4, MOST_ROUNDS = 4 };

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
         !weir_is_in_loop(weir_node_target(schedule, header, 1 - c->stay), loop) &&
         count_iterations(arena, c);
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

// Each iteration is a copy ahead of the loop, whose own header is left to run once and leave.
static void unroll(weir_arena *arena, const candidate *c) {
  weir_block *header = c->blocks.at[0];
  const weir_edge *way_in = NULL;
  weir_for_each_edge (edge, header) // An earlier loop's unrolling may have replaced the one noted.
    if (edge != c->back_edge) way_in = edge;
  for (size_t iteration = 0; iteration < c->iterations; iteration++) {
    weir_mapping *mapping = weir_mapping_create(arena);
    weir_clone_blocks(WEIR_AS(weir_blocks, c->blocks), weir_block_region(header), header, mapping);
    weir_block *copy = weir_mapped_block(mapping, header);
    decide_branch(copy, c->stay);
    const weir_edge *way_on = weir_block_first_edge(copy);
    redirect(way_in, copy);
    way_in = way_on;
  }
  redirect(way_in, header);
  decide_branch(header, 1 - c->stay);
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
      if (!weir_is_header(node) || !examine(pass->arena, schedule, node->loop, &c)) continue;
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
  return WEIR_OK;
}

const weir_pass_def weir_simt_unroll_pass = {
    .name = "simt-unroll",
    .summary = "Fully unrolls a kernel's short loops that have a constant trip count.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
