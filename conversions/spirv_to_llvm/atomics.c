// Atomics. Every scope becomes LLVM's widest, and the semantics give the ordering.
#include "lowering.h"

/// An atomic's attributes are its scope and then its semantics; a compare-exchange has two.
enum { SEMANTICS = 1, UNEQUAL_SEMANTICS = 2 };
enum { MAY_ACQUIRE = 1, MAY_RELEASE = 2 };

/// Semantics that are a specialization constant read as all bits set.
static weir_llvm_ordering ordering_of(const weir_op *op, size_t field, unsigned allowed) {
  static const weir_llvm_ordering orderings[] = {[0] = WEIR_LLVM_MONOTONIC,
                                                 [MAY_ACQUIRE] = WEIR_LLVM_ACQUIRE,
                                                 [MAY_RELEASE] = WEIR_LLVM_RELEASE,
                                                 [MAY_ACQUIRE | MAY_RELEASE] = WEIR_LLVM_ACQ_REL};
  int64_t bits = weir_attr_int(weir_op_attr_field(op, field));
  if (bits & WEIR_SPIRV_MEMORY_SEMANTICS_SEQUENTIALLY_CONSISTENT) return WEIR_LLVM_SEQ_CST;
  unsigned wanted = bits & WEIR_SPIRV_MEMORY_SEMANTICS_ACQUIRE_RELEASE ? allowed : 0;
  if (bits & WEIR_SPIRV_MEMORY_SEMANTICS_ACQUIRE) wanted |= MAY_ACQUIRE;
  if (bits & WEIR_SPIRV_MEMORY_SEMANTICS_RELEASE) wanted |= MAY_RELEASE;
  return orderings[wanted & allowed];
}

static void keep_volatile(const weir_builder *b, const weir_op *source, weir_op *atomic) {
  int64_t semantics = weir_attr_int(weir_op_attr_field(source, SEMANTICS));
  if (b->status == WEIR_OK && (semantics & WEIR_SPIRV_MEMORY_SEMANTICS_VOLATILE))
    weir_op_set_attr(atomic, "volatile_", weir_unit_attr(b->context));
}

static weir_value *modify(weir_builder *b, const weir_formula_args *in, weir_value *value) {
  weir_llvm_ordering ordering = ordering_of(in->match->op, SEMANTICS, MAY_ACQUIRE | MAY_RELEASE);
  weir_value *old = weir_llvm_atomicrmw(b, in->x, value, in->variant, ordering);
  keep_volatile(b, in->match->op, weir_value_op(old));
  return old;
}

static weir_value *read_and_modify(weir_builder *b, const weir_formula_args *in) {
  weir_value *value = in->y ? in->y : weir_llvm_constant_int(b, in->type, 1);
  return modify(b, in, value);
}

static weir_value *test_and_set(weir_builder *b, const weir_formula_args *in) {
  weir_value *one = weir_llvm_constant_int(b, weir_integer_type(b->context, 32), 1);
  weir_value *old = modify(b, in, one);
  return weir_llvm_icmp_imm(b, WEIR_LLVM_NE, old, 0);
}

static weir_value *compare_and_exchange(weir_builder *b, const weir_formula_args *in) {
  const weir_op *op = in->match->op;
  weir_llvm_ordering if_equal = ordering_of(op, SEMANTICS, MAY_ACQUIRE | MAY_RELEASE);
  weir_llvm_ordering if_unequal = ordering_of(op, UNEQUAL_SEMANTICS, MAY_ACQUIRE);
  weir_value *outcome = weir_llvm_cmpxchg(b, in->x, in->z, in->y, if_equal, if_unequal);
  keep_volatile(b, op, weir_value_op(outcome));
  return weir_llvm_extract(b, outcome, 0);
}

static void make_atomic(const weir_builder *b, const weir_op *source, weir_op *access,
                        const weir_type *type, unsigned allowed) {
  if (b->status != WEIR_OK) return;
  const weir_type *i64 = weir_integer_type(b->context, 64);
  weir_llvm_ordering ordering = ordering_of(source, SEMANTICS, allowed);
  weir_op_set_attr(access, "ordering", weir_integer_attr(i64, ordering));
  weir_op_set_attr(access, "alignment",
                   weir_integer_attr(i64, WEIR_MAX(weir_element_width(type) / 8, 1)));
  keep_volatile(b, source, access);
}

static weir_value *atomic_load(weir_builder *b, const weir_formula_args *in) {
  weir_value *value = weir_llvm_load(b, in->type, in->x);
  make_atomic(b, in->match->op, weir_value_op(value), in->type, MAY_ACQUIRE);
  return value;
}

/// With no value, it clears a flag.
static weir_status lower_atomic_store(weir_builder *b, const weir_match *m) {
  weir_value *value = m->operands.count > 1
                          ? m->operands.at[1]
                          : weir_llvm_constant_int(b, weir_integer_type(b->context, 32), 0);
  weir_op *store = weir_llvm_store(b, value, m->operands.at[0]);
  make_atomic(b, m->op, store, type_of(value), MAY_RELEASE);
  return weir_erase(b, m->op);
}

static weir_status lower_memory_barrier(weir_builder *b, const weir_match *m) {
  weir_llvm_ordering ordering = ordering_of(m->op, SEMANTICS, MAY_ACQUIRE | MAY_RELEASE);
  if (ordering != WEIR_LLVM_MONOTONIC) weir_llvm_fence(b, ordering);
  return weir_erase(b, m->op);
}

#define MODIFIES(op, kind) FORMULA(atomic_##op, read_and_modify, WEIR_LLVM_ATOMIC_##kind)

// clang-format off
const weir_patterns weir_spirv_atomics_to_llvm = WEIR_PATTERNS(
    MODIFIES(exchange, XCHG),
    MODIFIES(iadd, ADD),       MODIFIES(iincrement, ADD),
    MODIFIES(isub, SUB),       MODIFIES(idecrement, SUB),
    MODIFIES(smin, MIN),       MODIFIES(smax, MAX),
    MODIFIES(umin, UMIN),      MODIFIES(umax, UMAX),
    MODIFIES(and, AND),        MODIFIES(or, OR),         MODIFIES(xor, XOR),
    MODIFIES(fadd_ext, FADD),  MODIFIES(fmin_ext, FMIN), MODIFIES(fmax_ext, FMAX),
    FORMULA(atomic_compare_exchange, compare_and_exchange),
    FORMULA(atomic_compare_exchange_weak, compare_and_exchange),
    FORMULA(atomic_flag_test_and_set, test_and_set, WEIR_LLVM_ATOMIC_XCHG),
    FORMULA(atomic_load, atomic_load),
    REWRITE(atomic_store, lower_atomic_store),
    REWRITE(atomic_flag_clear, lower_atomic_store),
    REWRITE(memory_barrier, lower_memory_barrier));
// clang-format on
