// Copies that take a size, copies that a workgroup shares, and atomic flags.
#include "opencl/opencl.h"

void weir_end_blocks_at_transfers(weir_lowering *lowering) {
  weir_op_vector transfers = {0};
  weir_for_each_op_within (op, lowering->kernel)
    if (weir_op_is(op, &weir_spirv_copy_memory_sized_op) ||
        weir_op_is(op, &weir_spirv_group_async_copy_op))
      weir_push(lowering->arena, &transfers, op);
  while (transfers.count) weir_end_block_at(weir_pop(&transfers));
}

static weir_status check_pointers(weir_builder *b, const weir_match *m) {
  const weir_type *target = weir_operand_type(m->op, 0), *source = weir_operand_type(m->op, 1);
  if (!weir_spirv_pointee(target) || !weir_spirv_pointee(source))
    return weir_no_match(b, "it needs two pointers to memory");
  const char *refusal = weir_write_refusal(target);
  return refusal ? weir_no_match(b, "%s", refusal) : WEIR_OK;
}

static weir_pointer as_array_of(weir_pointer pointer, const weir_type *element) {
  pointer.view = (weir_spirv_view){.type = weir_spirv_runtime_array_type(element, 0)};
  return pointer;
}

static void copy_element(weir_builder *b, const weir_match *m, weir_pointer target,
                         weir_value *target_index, weir_pointer source, weir_value *source_index) {
  weir_value *value = weir_load_pointee(b, m, weir_pointer_element(b, source, source_index));
  weir_store_pointee(b, m, weir_pointer_element(b, target, target_index), value);
}

/// The first scalar of what the pointer pointed to before it was cast to bytes.
static const weir_type *original_scalar(const weir_value *pointer) {
  const weir_op *cast = weir_value_op(pointer);
  if (weir_op_is(cast, &weir_spirv_bitcast_op)) pointer = weir_op_operand(cast, 0);
  const weir_type *type = weir_spirv_pointee(weir_value_type(pointer));
  while (type && weir_spirv_is_composite(type)) type = weir_spirv_element_type(type, 0);
  return type;
}

/// What to copy at a time. Private memory stays in registers only if its accesses agree in type.
static const weir_type *unit_of(const weir_match *m, const weir_attr *size) {
  uint64_t bytes = size ? (uint64_t)weir_attr_int(size) : 1;
  const weir_type *scalar = original_scalar(weir_op_operand(m->op, 0));
  unsigned width = scalar ? weir_bit_width(scalar) : 0;
  if ((width == 32 || width == 64) && bytes % (width / 8) == 0) return scalar;
  return weir_integer_type(weir_op_context(m->op), bytes % 2 ? 8 : bytes % 4 ? 16 : 32);
}

static weir_status lower_sized_copy(weir_builder *b, const weir_match *m) {
  if (check_pointers(b, m)) return WEIR_NO_MATCH;
  const weir_attr *size = weir_value_constant(m->operands.at[2]);
  const weir_type *element = unit_of(m, size);
  uint64_t unit = weir_bit_width(element) / 8;
  uint64_t count =
      weir_zero_extend((uint64_t)weir_attr_int(size), weir_bit_width(weir_operand_type(m->op, 2))) /
      unit;
  weir_pointer target = as_array_of(weir_accessed_operand(m, 0, 0), element);
  weir_pointer source = as_array_of(weir_accessed_operand(m, 1, 0), element);
  if (size && count <= WEIR_LARGE_COPY) {
    for (uint64_t i = 0; i < count; i++) {
      weir_value *index = weir_llvm_i64(b, i);
      copy_element(b, m, target, index, source, index);
    }
  } else {
    weir_value *index = weir_enter_loop(b, size ? weir_llvm_i64(b, count)
                                                : weir_llvm_to_width(b, 64, m->operands.at[2]));
    copy_element(b, m, target, index, source, index);
  }
  return weir_erase(b, m->op);
}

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
  if (check_pointers(b, m)) return WEIR_NO_MATCH;
  const weir_type *element = weir_spirv_pointee(weir_operand_type(m->op, 0));
  if (!weir_bit_width(weir_element_type(element)) ||
      !weir_is_integer(weir_operand_type(m->op, 2)) ||
      !weir_is_integer(weir_operand_type(m->op, 3)))
    return weir_no_match(b, "it needs scalars or vectors, and integers for a count and a stride");
  weir_pointer target = as_array_of(weir_pointer_operand(m, 0), element);
  weir_pointer source = as_array_of(weir_pointer_operand(m, 1), element);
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
    copy_element(b, m, target, dense, source, strided);
  else copy_element(b, m, target, strided, source, dense);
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
  if (!sets) return weir_erase(b, m->op);
  return weir_replace(b, m->op, weir_llvm_icmp_imm(b, WEIR_LLVM_NE, old, 0));
}

const weir_patterns weir_opencl_transfer_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_copy_memory_sized_op, .rewrite = lower_sized_copy},
                  {.root = &weir_spirv_group_async_copy_op, .rewrite = lower_group_copy},
                  {.root = &weir_spirv_group_wait_events_op, .rewrite = lower_wait},
                  {.root = &weir_spirv_atomic_flag_test_and_set_op, .rewrite = lower_flag},
                  {.root = &weir_spirv_atomic_flag_clear_op, .rewrite = lower_flag});
