// Every difference between LLVM 19 and 22 that Weir depends on.
#include "exporter.h"

#include <llvm/Config/llvm-config.h>

bool weir_llvm_alignment_is_argument(void) { return LLVM_VERSION_MAJOR < 22; }

LLVMAttributeRef weir_llvm_no_capture_attribute(const weir_exporter *exporter) {
  return weir_export_enum_attribute(exporter, LLVM_VERSION_MAJOR < 21 ? "nocapture" : "captures",
                                    0);
}

/// The attribute has two bits for each kind of memory. A kind that a version lacks is part of the
/// kind that it was later split from.
LLVMAttributeRef weir_llvm_memory_attribute(const weir_exporter *exporter,
                                            const weir_attr *effects) {
  // In the order of the parameters: other, argument, inaccessible, errno, target 0 and target 1.
#if LLVM_VERSION_MAJOR >= 22
  static const unsigned places[] = {3, 0, 1, 2, 4, 5};
#elif LLVM_VERSION_MAJOR == 21
  static const unsigned places[] = {3, 0, 1, 2, 1, 1};
#else
  static const unsigned places[] = {2, 0, 1, 2, 1, 1};
#endif
  weir_ints accesses = weir_attr_params(effects)->ints;
  uint64_t bits = 0;
  for (size_t i = 0; i < WEIR_MIN(accesses.count, WEIR_COUNT_OF(places)); i++)
    bits |= (uint64_t)(accesses.at[i] & WEIR_LLVM_READ_WRITE) << 2 * places[i];
  return weir_export_enum_attribute(exporter, "memory", bits);
}

static LLVMValueRef call_atan2(const weir_exporter *exporter, LLVMValueRef y, LLVMValueRef x) {
  LLVMTypeRef wide = LLVMDoubleTypeInContext(exporter->llvm);
  LLVMTypeRef signature = LLVMFunctionType(wide, (LLVMTypeRef[]){wide, wide}, 2, false);
  LLVMValueRef arguments[2];
  arguments[0] = LLVMBuildFPCast(exporter->builder, y, wide, "");
  arguments[1] = LLVMBuildFPCast(exporter->builder, x, wide, "");
  LLVMValueRef callee = weir_export_declare(exporter, "atan2", signature);
  LLVMValueRef angle = LLVMBuildCall2(exporter->builder, signature, callee, arguments, 2, "");
  return LLVMBuildFPCast(exporter->builder, angle, LLVMTypeOf(y), "");
}

LLVMValueRef weir_llvm_missing_intrinsic(weir_exporter *exporter, const char *name,
                                         LLVMTypeRef type) {
  if (strcmp(name, "llvm.atan2") != 0) // It came with LLVM 20.
    return weir_export_error(exporter, "needs %s, which LLVM %d lacks", name, LLVM_VERSION_MAJOR);
  const LLVMValueRef *operands = exporter->operands.at;
  if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
    return call_atan2(exporter, operands[0], operands[1]);
  LLVMValueRef angles = LLVMGetPoison(type);
  for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
    LLVMValueRef index = weir_export_i32(exporter, i);
    LLVMValueRef y = LLVMBuildExtractElement(exporter->builder, operands[0], index, "");
    LLVMValueRef x = LLVMBuildExtractElement(exporter->builder, operands[1], index, "");
    angles =
        LLVMBuildInsertElement(exporter->builder, angles, call_atan2(exporter, y, x), index, "");
  }
  return angles;
}
