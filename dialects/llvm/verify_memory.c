// Verifies addresses, memory accesses and atomics.
#include "hooks.h"

static const weir_type *element_type_of(const weir_op *op) {
  return weir_attr_type(weir_op_attr(op, "elem_type"));
}

weir_status weir_llvm_verify_alloca(const weir_op *op) {
  if (weir_llvm_is_value_type(element_type_of(op))) return WEIR_OK;
  return weir_op_error(op, "element type %s is not a type of the llvm dialect",
                       weir_type_text(element_type_of(op)));
}

// ---- getelementptr

/// A vector of pointers if any operand is a vector. NULL if two vectors differ in length.
static const weir_type *address_type(weir_values operands) {
  const weir_type *type = weir_value_type(operands.at[0]);
  for (size_t i = 1; i < operands.count; i++) {
    const weir_type *index = weir_value_type(operands.at[i]);
    if (!weir_is_vector(index)) continue;
    if (weir_is_vector(type) && weir_element_count(type) != weir_element_count(index)) return NULL;
    type = weir_with_element_type(index, weir_element_type(type));
  }
  return type;
}

const weir_type *weir_llvm_infer_getelementptr(weir_context *ctx, const weir_op_spec *spec) {
  (void)ctx;
  return spec->operands.count ? address_type(spec->operands) : NULL;
}

weir_status weir_llvm_verify_getelementptr(const weir_op *op) {
  if (weir_llvm_verify_alloca(op) != WEIR_OK) return WEIR_FAILED;
  if (result_type(op) != address_type(weir_op_operands(op)))
    return weir_op_error(op, "result must be the base's pointer, in the shape of the operands");

  weir_ints indices = weir_attr_ints(weir_op_attr(op, "rawConstantIndices"));
  const weir_type *type = element_type_of(op);
  size_t dynamic_count = 0;
  for (size_t i = 0; i < indices.count; i++) {
    dynamic_count += indices.at[i] == WEIR_LLVM_DYNAMIC_INDEX;
    const weir_type *member = i ? weir_llvm_member_type(type, (uint64_t)indices.at[i]) : type;
    if (!member)
      return weir_op_error(op, "index %zu is not a constant that names a member of %s", i,
                           weir_type_text(type));
    type = member;
  }
  if (indices.count == 0) return weir_op_error(op, "needs an index");
  if (dynamic_count != weir_op_operands(op).count - 1)
    return weir_op_error(op, "must have one operand for each dynamic index");
  return WEIR_OK;
}

// ---- Accesses

static weir_status verify_atomic_type(const weir_op *op, const weir_type *type) {
  unsigned width = weir_bit_width(type);
  if (weir_llvm_is_ptr(type) || (width >= 8 && (width & (width - 1)) == 0)) return WEIR_OK;
  return weir_op_error(op, "cannot access %s atomically", weir_type_text(type));
}

#define ORDERING_BIT(name) (1u << WEIR_LLVM_##name)
enum {
  TOO_WEAK = ORDERING_BIT(NOT_ATOMIC) | ORDERING_BIT(UNORDERED),
  RELEASING = ORDERING_BIT(RELEASE) | ORDERING_BIT(ACQ_REL),
  ACQUIRING = ORDERING_BIT(ACQUIRE) | ORDERING_BIT(ACQ_REL),
};

static weir_status forbid_orderings(const weir_op *op, const char *name, unsigned forbidden) {
  int64_t ordering = int_attr(op, name);
  if (!(forbidden >> ordering & 1)) return WEIR_OK;
  return weir_op_error(op, "may not have %s '%s'", name,
                       weir_enum_name(&weir_llvm_ordering_attr_def, ordering));
}

weir_status weir_llvm_verify_access(const weir_op *op) {
  bool loads = weir_op_is(op, &weir_llvm_load_op);
  if (int_attr(op, "ordering") == WEIR_LLVM_NOT_ATOMIC)
    return weir_op_attr(op, "syncscope") ? weir_op_error(op, "has a syncscope but is not atomic")
                                         : WEIR_OK;
  if (!weir_op_attr(op, "alignment")) return weir_op_error(op, "needs an alignment to be atomic");
  if (forbid_orderings(op, "ordering", loads ? RELEASING : ACQUIRING) != WEIR_OK)
    return WEIR_FAILED;
  return verify_atomic_type(op, loads ? result_type(op) : operand_type(op, 0));
}

weir_status weir_llvm_verify_atomicrmw(const weir_op *op) {
  const weir_type *type = operand_type(op, 1);
  int64_t kind = int_attr(op, "bin_op");
  bool suits = kind >= WEIR_LLVM_ATOMIC_FADD ? weir_is_float(type) : weir_is_integer(type);
  if (kind != WEIR_LLVM_ATOMIC_XCHG && !suits)
    return weir_op_error(op, "cannot apply '%s' to %s",
                         weir_enum_name(&weir_llvm_atomic_kind_attr_def, kind),
                         weir_type_text(type));
  if (forbid_orderings(op, "ordering", TOO_WEAK) != WEIR_OK) return WEIR_FAILED;
  return verify_atomic_type(op, type);
}

weir_status weir_llvm_verify_cmpxchg(const weir_op *op) {
  if (forbid_orderings(op, "success_ordering", TOO_WEAK) != WEIR_OK ||
      forbid_orderings(op, "failure_ordering", TOO_WEAK | RELEASING) != WEIR_OK)
    return WEIR_FAILED;
  return verify_atomic_type(op, operand_type(op, 1));
}

weir_status weir_llvm_verify_fence(const weir_op *op) {
  return forbid_orderings(op, "ordering", TOO_WEAK | ORDERING_BIT(MONOTONIC));
}
