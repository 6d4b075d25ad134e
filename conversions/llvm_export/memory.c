// Addresses, memory accesses and atomics.
#include "exporter.h"

static LLVMTypeRef element_type(weir_exporter *exporter, const weir_op *op) {
  return weir_export_type(exporter, weir_attr_type(weir_op_attr(op, "elem_type")));
}

static LLVMAtomicOrdering ordering(const weir_op *op, const char *name) {
  return (LLVMAtomicOrdering)weir_export_int_attr(op, name);
}

/// Any other scope becomes the whole system's, which is at least as strong.
static bool is_single_thread(const weir_op *op) {
  return weir_string_equal(weir_attr_string(weir_op_attr(op, "syncscope")),
                           weir_str("singlethread"));
}

static LLVMValueRef with_alignment(const weir_op *op, LLVMValueRef built) {
  int64_t alignment = weir_export_int_attr(op, "alignment");
  if (alignment) LLVMSetAlignment(built, (unsigned)WEIR_MIN(alignment, INT64_C(1) << 31));
  return built;
}

static LLVMValueRef finish_access(const weir_op *op, LLVMValueRef built) {
  if (weir_op_attr(op, "volatile_")) LLVMSetVolatile(built, true);
  return with_alignment(op, built);
}

static LLVMValueRef finish_load_or_store(const weir_exporter *exporter, const weir_op *op,
                                         LLVMValueRef built) {
  if (ordering(op, "ordering") != LLVMAtomicOrderingNotAtomic) {
    LLVMSetOrdering(built, ordering(op, "ordering"));
    LLVMSetAtomicSingleThread(built, is_single_thread(op));
  }
  if (weir_op_attr(op, "nontemporal")) {
    LLVMMetadataRef one = LLVMValueAsMetadata(weir_export_i32(exporter, 1));
    weir_export_metadata(exporter, built, "nontemporal", &one, 1);
  }
  return finish_access(op, built);
}

LLVMValueRef weir_export_alloca(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  LLVMTypeRef element = element_type(exporter, op);
  if (!element) return NULL;
  LLVMValueRef built =
      LLVMBuildArrayAlloca(exporter->builder, element, exporter->operands.at[0], "");
  return LLVMBuildPointerCast(exporter->builder, with_alignment(op, built), type, "");
}

LLVMValueRef weir_export_getelementptr(weir_exporter *exporter, const weir_op *op,
                                       LLVMTypeRef type) {
  (void)type;
  LLVMTypeRef element = element_type(exporter, op);
  if (!element) return NULL;
  weir_ints constants = weir_attr_ints(weir_op_attr(op, "rawConstantIndices"));
  LLVMValueRef *indices = WEIR_NEW(exporter->arena, LLVMValueRef, constants.count + 1);
  const LLVMValueRef *dynamic = exporter->operands.at + 1;
  for (size_t i = 0; i < constants.count; i++)
    indices[i] = constants.at[i] == WEIR_LLVM_DYNAMIC_INDEX
                     ? *dynamic++
                     : weir_export_i32(exporter, constants.at[i]);
  int64_t flags = weir_export_int_attr(op, "noWrapFlags");
  LLVMGEPNoWrapFlags exported =
      ((flags & WEIR_LLVM_GEP_INBOUNDS) == WEIR_LLVM_GEP_INBOUNDS ? LLVMGEPFlagInBounds : 0) |
      (flags & WEIR_LLVM_GEP_NUSW ? LLVMGEPFlagNUSW : 0) |
      (flags & WEIR_LLVM_GEP_NUW ? LLVMGEPFlagNUW : 0);
  return LLVMBuildGEPWithNoWrapFlags(exporter->builder, element, exporter->operands.at[0], indices,
                                     (unsigned)constants.count, "", exported);
}

LLVMValueRef weir_export_load(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  LLVMValueRef built = LLVMBuildLoad2(exporter->builder, type, exporter->operands.at[0], "");
  if (weir_op_attr(op, "invariant"))
    weir_export_metadata(exporter, built, "invariant.load", NULL, 0);
  return finish_load_or_store(exporter, op, built);
}

LLVMValueRef weir_export_store(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)type;
  const LLVMValueRef *operands = exporter->operands.at;
  return finish_load_or_store(exporter, op,
                              LLVMBuildStore(exporter->builder, operands[0], operands[1]));
}

/// LLVM derives an atomic's alignment from its size, which must therefore be a power of two.
static bool has_atomic_size(const weir_exporter *exporter, const weir_op *op) {
  const weir_type *type = weir_value_type(weir_op_operand(op, 1));
  uint64_t bits = weir_bit_width(weir_element_type(type)) * weir_element_count(type);
  if (weir_llvm_is_ptr(type) || (bits >= 8 && (bits & (bits - 1)) == 0)) return true;
  return weir_export_error(exporter, "cannot be atomic on %s", weir_type_text(type));
}

LLVMValueRef weir_export_atomicrmw(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)type;
  if (!has_atomic_size(exporter, op)) return NULL;
  const LLVMValueRef *operands = exporter->operands.at;
  LLVMAtomicRMWBinOp kind = (LLVMAtomicRMWBinOp)weir_export_int_attr(op, "bin_op");
  return finish_access(op, LLVMBuildAtomicRMW(exporter->builder, kind, operands[0], operands[1],
                                              ordering(op, "ordering"), is_single_thread(op)));
}

LLVMValueRef weir_export_cmpxchg(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)type;
  if (!has_atomic_size(exporter, op)) return NULL;
  const LLVMValueRef *operands = exporter->operands.at;
  LLVMValueRef built = LLVMBuildAtomicCmpXchg(
      exporter->builder, operands[0], operands[1], operands[2], ordering(op, "success_ordering"),
      ordering(op, "failure_ordering"), is_single_thread(op));
  LLVMSetWeak(built, weir_op_attr(op, "weak") != NULL);
  return finish_access(op, built);
}

LLVMValueRef weir_export_fence(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)type;
  return LLVMBuildFence(exporter->builder, ordering(op, "ordering"), is_single_thread(op), "");
}
