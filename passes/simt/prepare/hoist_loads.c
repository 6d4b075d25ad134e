// simt-hoist-loads: reads push constants and the like once, at the kernel's start, and other memory
// that never changes ahead of the loops that read one place of it. A checked load is safe to run
// anywhere, which LLVM cannot know, and without it many a branch is small enough to go.
#include "analysis/schedule.h"
#include <weir/dialect/simt.h>
#include <weir/internal/ir.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_passes.h>

enum { DEEPEST_OPERAND = 6 };

typedef struct memories {
  weir_simt_interface interface;
  bool may_be_freed; // Those that the kernel does not come to read.
} memories;

// Push constants; or an image's record, which is chosen over a null one only if it is whole. Any
// other memory may be short or absent, where the kernel takes care not to read it.
static bool is_all_there(const weir_simt_interface *interface, const weir_value *base) {
  const weir_op *op = weir_value_op(base);
  if (weir_op_is(op, &weir_llvm_select_op))
    return weir_op_is(weir_value_op(weir_op_operand(op, 2)), &weir_llvm_addressof_op);
  size_t slot =
      weir_op_is(op, &weir_simt_resource_op) ? (size_t)weir_simt_resource_slot(op) : SIZE_MAX;
  return slot < interface->slot_count && (interface->slots[slot].kind == WEIR_SLOT_PUSH ||
                                          interface->slots[slot].kind == WEIR_SLOT_VALUE);
}

static bool is_safe_load(const memories *known, const weir_op *op) {
  if (!weir_op_is(op, &weir_simt_load_op) || !weir_simt_load_invariant(op)) return false;
  if (is_all_there(&known->interface, weir_simt_load_base(op)))
    return weir_simt_load_size(op) || weir_value_constant(weir_simt_load_offset(op));
  return weir_simt_load_size(op) && !known->may_be_freed;
}

// ---- To the start

// Whether it is the same throughout a dispatch, and can be had at the start.
static bool is_fixed(const memories *known, const weir_op *op, unsigned depth) {
  if (weir_op_has_trait(op, WEIR_CONSTANT) || weir_op_is(op, &weir_simt_resource_op) ||
      weir_op_is(op, &weir_llvm_addressof_op))
    return true;
  bool chooses = weir_op_is(op, &weir_llvm_select_op) || weir_op_is(op, &weir_llvm_icmp_op);
  if (depth == DEEPEST_OPERAND || !(is_safe_load(known, op) || (depth && chooses))) return false;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (!is_fixed(known, weir_value_op(operands.at[i]), depth + 1)) return false;
  return true;
}

static void hoist(weir_op *op, weir_block *entry) {
  if (weir_op_block(op) == entry) return;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) hoist(weir_value_op(operands.at[i]), entry);
  weir_op_move(op, entry, weir_block_last_op(entry));
}

// ---- Out of loops

static bool has_invariant_operands(const weir_schedule *schedule, const weir_op *op,
                                   const weir_simt_loop *loop, unsigned depth) {
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_op *source = weir_value_op(operands.at[i]);
    if (weir_is_defined_in(schedule, operands.at[i], loop) &&
        (depth == DEEPEST_OPERAND || !weir_op_has_trait(source, WEIR_PURE) ||
         !has_invariant_operands(schedule, source, loop, depth + 1)))
      return false;
  }
  return true;
}

static void move_ahead(const weir_schedule *schedule, weir_op *op, const weir_simt_loop *loop,
                       weir_op *entry) {
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (weir_is_defined_in(schedule, operands.at[i], loop))
      move_ahead(schedule, weir_value_op(operands.at[i]), loop, entry);
  weir_op_move(op, weir_op_block(entry), entry);
}

static void leave_loops(const weir_schedule *schedule, weir_op *load) {
  for (const weir_simt_loop *loop = weir_node_of(schedule, weir_op_block(load))->loop; loop;
       loop = loop->parent) {
    weir_edge *entry, *back_edge;
    if (!weir_find_loop_edges(schedule, loop, &entry, &back_edge) ||
        weir_node_of(schedule, weir_op_block(weir_edge_op(entry)))->loop != loop->parent ||
        !has_invariant_operands(schedule, load, loop, 0))
      return;
    move_ahead(schedule, load, loop, weir_edge_op(entry));
  }
}

// ---- The pass

static weir_status run(weir_pass *pass) {
  memories known = {.may_be_freed = weir_pass_bool(pass, "freed-bindings")};
  weir_simt_interface_read(pass->arena, weir_simt_kernel_interface(pass->root), &known.interface);
  weir_op_vector fixed = {0};
  weir_for_each_op_within (op, pass->root)
    if (is_fixed(&known, op, 0)) weir_push(pass->arena, &fixed, op);
  for (size_t i = 0; i < fixed.count; i++) hoist(fixed.at[i], weir_op_body(pass->root));

  const weir_schedule *schedule = weir_pass_analysis(pass, &weir_schedule_analysis, pass->root);
  if (!schedule) return WEIR_FAILED;
  weir_op_vector looped = {0};
  for (size_t i = 0; i < schedule->nodes.count; i++) {
    if (!schedule->nodes.at[i]->loop) continue;
    weir_for_each_op (op, schedule->nodes.at[i]->block)
      if (is_safe_load(&known, op)) weir_push(pass->arena, &looped, op);
  }
  for (size_t i = 0; i < looped.count; i++) leave_loops(schedule, looped.at[i]);
  return WEIR_OK;
}

const weir_pass_def weir_simt_hoist_loads_pass = {
    .name = "simt-hoist-loads",
    .summary = "Moves loads of memory that never changes to the kernel's start, or out of loops.",
    .options = WEIR_OPTIONS(WEIR_FREED_BINDINGS_OPTION),
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
