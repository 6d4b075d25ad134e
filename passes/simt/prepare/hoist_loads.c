// simt-hoist-loads: reads push constants and the like once, at the kernel's start. A checked load
// is safe to run anywhere, which LLVM cannot know, and without it many a branch is small enough to
// go.
#include <weir/dialect/simt.h>
#include <weir/internal/ir.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_passes.h>

enum { DEEPEST_OPERAND = 6 };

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

static bool is_safe_load(const weir_simt_interface *interface, const weir_op *op) {
  return weir_op_is(op, &weir_simt_load_op) && weir_simt_load_invariant(op) &&
         (weir_simt_load_size(op) || (weir_value_constant(weir_simt_load_offset(op)) &&
                                      is_all_there(interface, weir_simt_load_base(op))));
}

// Whether it is the same throughout a dispatch, and can be had at the start.
static bool is_fixed(const weir_simt_interface *interface, const weir_op *op, unsigned depth) {
  if (weir_op_has_trait(op, WEIR_CONSTANT) || weir_op_is(op, &weir_simt_resource_op) ||
      weir_op_is(op, &weir_llvm_addressof_op))
    return true;
  bool chooses = weir_op_is(op, &weir_llvm_select_op) || weir_op_is(op, &weir_llvm_icmp_op);
  if (depth == DEEPEST_OPERAND || !(is_safe_load(interface, op) || (depth && chooses)))
    return false;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (!is_fixed(interface, weir_value_op(operands.at[i]), depth + 1)) return false;
  return true;
}

static void hoist(weir_op *op, weir_block *entry) {
  if (weir_op_block(op) == entry) return;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) hoist(weir_value_op(operands.at[i]), entry);
  weir_op_move(op, entry, weir_block_last_op(entry));
}

static weir_status run(weir_pass *pass) {
  weir_simt_interface interface;
  weir_simt_interface_read(pass->arena, weir_simt_kernel_interface(pass->root), &interface);
  weir_op_vector fixed = {0};
  weir_for_each_op_within (op, pass->root)
    if (is_fixed(&interface, op, 0)) weir_push(pass->arena, &fixed, op);
  for (size_t i = 0; i < fixed.count; i++) hoist(fixed.at[i], weir_op_body(pass->root));
  return WEIR_OK;
}

const weir_pass_def weir_simt_hoist_loads_pass = {
    .name = "simt-hoist-loads",
    .summary = "Moves loads that give one value for the whole dispatch to the kernel's start.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
