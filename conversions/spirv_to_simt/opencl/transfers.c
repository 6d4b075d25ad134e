// Copies that a workgroup shares, and atomic flags.
#include "opencl/opencl.h"

// ---- Copies between global and local memory, which are done at once

/// The invocations that take part in the op, and this one's place among them.
static weir_value *place_in_group(weir_builder *b, const weir_match *m, weir_value **count) {
  const weir_lowering *lowering = m->data;
  if (weir_is_for_workgroup(m->op)) {
    *count = weir_llvm_i64(b, weir_simt_invocations(lowering->kernel));
    return weir_llvm_to_width(b, 64, weir_simt_local_index(b));
  }
  *count =
      weir_build_work_item(b, lowering, WEIR_SPIRV_BUILT_IN_SUBGROUP_SIZE, weir_int_type(b, 64));
  return weir_llvm_to_width(b, 64, weir_build_lane(b));
}

/// The invocations take elements in turn. The stride applies to the global side.
static weir_status lower_group_copy(weir_builder *b, const weir_match *m) {
  if (weir_check_copy(b, m)) return WEIR_NO_MATCH;
  const weir_type *element = weir_spirv_pointee(weir_operand_type(m->op, 0));
  if (!weir_bit_width(weir_element_type(element)) ||
      !weir_is_integer(weir_operand_type(m->op, 2)) ||
      !weir_is_integer(weir_operand_type(m->op, 3)))
    return weir_no_match(b, "it needs scalars or vectors, and integers for a count and a stride");
  weir_pointer target = weir_as_array_of(weir_pointer_operand(m, 0), element);
  weir_pointer source = weir_as_array_of(weir_pointer_operand(m, 1), element);
  weir_value *stride = weir_llvm_to_width(b, 64, m->operands.at[3]), *invocations;
  weir_value *place = place_in_group(b, m, &invocations);
  weir_value *padded = weir_llvm_add(b, weir_llvm_to_width(b, 64, m->operands.at[2]), invocations);
  weir_value *skipped = weir_llvm_add(b, place, weir_llvm_i64(b, 1));
  weir_value *turns = weir_llvm_udiv(b, weir_llvm_sub(b, padded, skipped), invocations);
  weir_value *event = weir_llvm_i64(b, 1);

  weir_value *turn = weir_enter_loop(b, turns);
  weir_value *dense = weir_llvm_add(b, weir_llvm_mul(b, turn, invocations), place);
  weir_value *strided = weir_llvm_mul(b, dense, stride);
  if (target.storage == WEIR_SPIRV_STORAGE_CLASS_WORKGROUP)
    weir_copy_element(b, m, target, dense, source, strided);
  else weir_copy_element(b, m, target, strided, source, dense);
  return weir_replace(b, m->op, event);
}

static weir_status lower_wait(weir_builder *b, const weir_match *m) {
  weir_op *barrier = weir_simt_barrier(b);
  if (!b->status) weir_simt_barrier_set_subgroup(barrier, !weir_is_for_workgroup(m->op));
  return weir_erase(b, m->op);
}

// ---- Flags

static weir_status lower_flag(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_operand_type(m->op, 0);
  const char *refusal = weir_access_refusal(m, type, true);
  if (refusal) return weir_no_match(b, "%s", refusal);
  bool sets = weir_op_results(m->op).count;
  weir_pointer flag = weir_pointer_operand(m, 0);
  weir_note_write(m->data, &flag);
  weir_address at = weir_address_of(b, m->data, &flag);
  weir_value *value = weir_llvm_i32(b, sets);
  weir_value *old = weir_simt_atomic(b, value, at.base, at.offset, at.size, WEIR_LLVM_ATOMIC_XCHG);
  weir_note_site(b, m->data, weir_value_op(old), &flag);
  if (!sets) return weir_erase(b, m->op);
  return weir_replace(b, m->op, weir_llvm_icmp_imm(b, WEIR_LLVM_NE, old, 0));
}

const weir_patterns weir_opencl_transfer_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_group_async_copy_op, .rewrite = lower_group_copy},
                  {.root = &weir_spirv_group_wait_events_op, .rewrite = lower_wait},
                  {.root = &weir_spirv_atomic_flag_test_and_set_op, .rewrite = lower_flag},
                  {.root = &weir_spirv_atomic_flag_clear_op, .rewrite = lower_flag});
