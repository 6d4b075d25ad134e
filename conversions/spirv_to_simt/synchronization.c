// Atomics and barriers, under either memory model.
//
// Barriers keep their scopes and semantics. One thread runs a whole workgroup, so an atomic keeps
// only the ordering that other workgroups can see.
#include "pointer.h"

enum {
  ACQUIRES = WEIR_SPIRV_MEMORY_SEMANTICS_ACQUIRE | WEIR_SPIRV_MEMORY_SEMANTICS_ACQUIRE_RELEASE |
             WEIR_SPIRV_MEMORY_SEMANTICS_SEQUENTIALLY_CONSISTENT,
  RELEASES = WEIR_SPIRV_MEMORY_SEMANTICS_RELEASE | WEIR_SPIRV_MEMORY_SEMANTICS_ACQUIRE_RELEASE |
             WEIR_SPIRV_MEMORY_SEMANTICS_SEQUENTIALLY_CONSISTENT,
};

/// The op's semantics, which follow the scope in attribute `scope_field`; 0 if that scope is no
/// wider than the workgroup. What is not constant reads as -1, which is the strongest of each.
static int64_t outward_semantics(const weir_op *op, size_t scope_field) {
  int64_t scope = weir_attr_int(weir_op_attr_field(op, scope_field));
  if (scope == WEIR_SPIRV_SCOPE_WORKGROUP || scope == WEIR_SPIRV_SCOPE_SUBGROUP ||
      scope == WEIR_SPIRV_SCOPE_INVOCATION)
    return 0;
  return weir_attr_int(weir_op_attr_field(op, scope_field + 1));
}

weir_ordering weir_ordering_of(const weir_op *op, size_t scope_field) {
  static const struct {
    int64_t from, to;
  } bits[] = {
      {ACQUIRES, WEIR_SIMT_ACQUIRE},
      {RELEASES, WEIR_SIMT_RELEASE},
      {WEIR_SPIRV_MEMORY_SEMANTICS_UNIFORM_MEMORY, WEIR_SIMT_BUFFERS},
      {WEIR_SPIRV_MEMORY_SEMANTICS_CROSS_WORKGROUP_MEMORY, WEIR_SIMT_BUFFERS},
      {WEIR_SPIRV_MEMORY_SEMANTICS_WORKGROUP_MEMORY, WEIR_SIMT_SHARED},
      {WEIR_SPIRV_MEMORY_SEMANTICS_IMAGE_MEMORY, WEIR_SIMT_IMAGES},
  };
  int64_t given = weir_attr_int(weir_op_attr_field(op, scope_field + 1)), semantics = 0;
  for (size_t i = 0; i < WEIR_COUNT_OF(bits); i++)
    if (given & bits[i].from) semantics |= bits[i].to;
  weir_simt_scope scope = WEIR_SIMT_FOR_DISPATCH;
  switch (weir_attr_int(weir_op_attr_field(op, scope_field))) {
  case WEIR_SPIRV_SCOPE_WORKGROUP: scope = WEIR_SIMT_FOR_WORKGROUP; break;
  case WEIR_SPIRV_SCOPE_SUBGROUP: scope = WEIR_SIMT_FOR_SUBGROUP; break;
  case WEIR_SPIRV_SCOPE_INVOCATION: semantics = 0; break;
  default: break;
  }
  return (weir_ordering){scope, semantics};
}

static void set_ordering(const weir_builder *b, weir_op *to, const weir_op *from,
                         size_t scope_field) {
  if (b->status) return;
  weir_ordering ordering = weir_ordering_of(from, scope_field);
  weir_op_set_attr(to, "scope",
                   weir_enum_attr(b->context, &weir_simt_scope_attr_def, ordering.scope));
  weir_op_set_attr(to, "semantics",
                   weir_enum_attr(b->context, &weir_simt_semantics_attr_def, ordering.semantics));
}

static weir_status lower_memory_barrier(weir_builder *b, const weir_match *m) {
  set_ordering(b, weir_simt_fence(b), m->op, 0);
  return weir_erase(b, m->op);
}

static weir_status lower_control_barrier(weir_builder *b, const weir_match *m) {
  int64_t scope = weir_attr_int(weir_op_attr_field(m->op, 0));
  if (scope != WEIR_SPIRV_SCOPE_WORKGROUP && scope != WEIR_SPIRV_SCOPE_SUBGROUP &&
      scope != WEIR_SPIRV_SCOPE_INVOCATION)
    return weir_no_match(b, "only a workgroup or a subgroup can wait at a barrier");
  weir_op *op = scope == WEIR_SPIRV_SCOPE_INVOCATION ? weir_simt_fence(b) : weir_simt_barrier(b);
  if (scope == WEIR_SPIRV_SCOPE_SUBGROUP && !b->status) weir_simt_barrier_set_subgroup(op, true);
  set_ordering(b, op, m->op, 1);
  return weir_erase(b, m->op);
}

// ---- Atomics

static weir_status check_atomic(weir_builder *b, const weir_match *m, bool writes) {
  const weir_type *type = weir_operand_type(m->op, 0);
  const char *refusal = weir_access_refusal(m, type, writes);
  if (refusal) return weir_no_match(b, "%s", refusal);
  if (weir_bit_width(weir_spirv_pointee(type)) < 8)
    return weir_no_match(b, "only integers and floats can be atomic");
  return WEIR_OK;
}

static weir_pointer atomic_operand(const weir_match *m) {
  weir_pointer pointer = weir_pointer_operand(m, 0);
  pointer.is_volatile = true;
  return pointer;
}

static weir_status lower_atomic_load(weir_builder *b, const weir_match *m) {
  if (check_atomic(b, m, false)) return WEIR_NO_MATCH;
  weir_value *value = weir_load_pointee(b, m, atomic_operand(m));
  if (outward_semantics(m->op, 0) & ACQUIRES) weir_simt_fence(b);
  return weir_replace(b, m->op, value);
}

static weir_status lower_atomic_store(weir_builder *b, const weir_match *m) {
  if (check_atomic(b, m, true)) return WEIR_NO_MATCH;
  int64_t semantics = outward_semantics(m->op, 0);
  if (semantics & RELEASES) weir_simt_fence(b);
  weir_store_pointee(b, m, atomic_operand(m), m->operands.at[1]);
  if (semantics & WEIR_SPIRV_MEMORY_SEMANTICS_SEQUENTIALLY_CONSISTENT) weir_simt_fence(b);
  return weir_erase(b, m->op);
}

static weir_address updated_address(weir_builder *b, const weir_match *m,
                                    const weir_pointer *pointer) {
  weir_note_write(m->data, pointer);
  return weir_address_of(b, m->data, pointer);
}

/// With no value operand, it steps by 1.
static weir_status lower_update(weir_builder *b, const weir_match *m) {
  if (check_atomic(b, m, true)) return WEIR_NO_MATCH;
  weir_value *value = m->operands.count > 1
                          ? m->operands.at[1]
                          : weir_llvm_constant_int(b, weir_converted_result_type(m), 1);
  weir_pointer pointer = weir_pointer_operand(m, 0);
  weir_address at = updated_address(b, m, &pointer);
  weir_llvm_atomic_kind kind = (weir_llvm_atomic_kind)m->pattern->arg;
  weir_value *old = weir_simt_atomic(b, value, at.base, at.offset, at.size, kind);
  weir_note_site(b, m->data, weir_value_op(old), &pointer);
  if (!(outward_semantics(m->op, 0) & (ACQUIRES | RELEASES)) && !b->status)
    weir_simt_atomic_set_relaxed(weir_value_op(old), true);
  return weir_replace(b, m->op, old);
}

static weir_status lower_compare_exchange(weir_builder *b, const weir_match *m) {
  if (check_atomic(b, m, true)) return WEIR_NO_MATCH;
  weir_value *desired = m->operands.at[1], *expected = m->operands.at[2];
  weir_pointer pointer = weir_pointer_operand(m, 0);
  weir_address at = updated_address(b, m, &pointer);
  weir_value *old = weir_simt_atomic_cas(b, expected, desired, at.base, at.offset, at.size);
  weir_note_site(b, m->data, weir_value_op(old), &pointer);
  return weir_replace(b, m->op, old);
}

#define UPDATE(name, kind)                                                                         \
  {.root = &weir_spirv_atomic_##name##_op, .rewrite = lower_update, .arg = WEIR_LLVM_ATOMIC_##kind}

const weir_patterns weir_synchronization_patterns = WEIR_PATTERNS(
    {.root = &weir_spirv_memory_barrier_op, .rewrite = lower_memory_barrier},
    {.root = &weir_spirv_control_barrier_op, .rewrite = lower_control_barrier},
    {.root = &weir_spirv_atomic_load_op, .rewrite = lower_atomic_load},
    {.root = &weir_spirv_atomic_store_op, .rewrite = lower_atomic_store},
    {.root = &weir_spirv_atomic_compare_exchange_op, .rewrite = lower_compare_exchange},
    {.root = &weir_spirv_atomic_compare_exchange_weak_op, .rewrite = lower_compare_exchange},
    UPDATE(exchange, XCHG), UPDATE(iincrement, ADD), UPDATE(idecrement, SUB), UPDATE(iadd, ADD),
    UPDATE(isub, SUB), UPDATE(smin, MIN), UPDATE(umin, UMIN), UPDATE(smax, MAX), UPDATE(umax, UMAX),
    UPDATE(and, AND), UPDATE(or, OR), UPDATE(xor, XOR), UPDATE(fadd_ext, FADD),
    UPDATE(fmin_ext, FMIN), UPDATE(fmax_ext, FMAX));
