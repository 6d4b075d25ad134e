// The ops that call the C library: llvm.libm, once for each element, and llvm.clock.
#include "exporter.h"

enum { MAX_ARGUMENTS = 3 };

/// In the entry block, so that a loop takes no more stack.
static LLVMValueRef reserve(const weir_exporter *exporter, LLVMTypeRef type) {
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(exporter->builder));
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(exporter->llvm);
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef place = LLVMBuildAlloca(builder, type, "");
  LLVMDisposeBuilder(builder);
  return place;
}

/// `index` is NULL for scalars, and `sign` for all but lgamma.
static LLVMValueRef call_once(const weir_exporter *exporter, const char *name, LLVMValueRef index,
                              LLVMValueRef sign) {
  LLVMValueRef arguments[MAX_ARGUMENTS + 1] = {0};
  LLVMTypeRef types[MAX_ARGUMENTS + 1] = {0};
  unsigned count = 0;
  for (; count < exporter->operands.count; count++) {
    LLVMValueRef operand = exporter->operands.at[count];
    arguments[count] =
        index ? LLVMBuildExtractElement(exporter->builder, operand, index, "") : operand;
  }
  if (sign) arguments[count++] = sign;
  for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
  LLVMTypeRef signature = LLVMFunctionType(types[0], types, count, false);
  LLVMValueRef callee = weir_export_declare(exporter, name, signature);
  return LLVMBuildCall2(exporter->builder, signature, callee, arguments, count, "");
}

LLVMValueRef weir_export_libm(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  const weir_type *result = weir_value_type(weir_op_result(op, 0));
  unsigned width = weir_bit_width(weir_element_type(result));
  size_t count = exporter->operands.count;
  if (!count || count > MAX_ARGUMENTS || (width != 32 && width != 64) ||
      !weir_op_is(weir_op_parent(op), &weir_llvm_func_op))
    return weir_export_error(exporter, "needs 1 to %d floats or doubles, in a function",
                             MAX_ARGUMENTS);
  const char *stem = weir_llvm_libm_function(op).at;
  // lgamma would otherwise leave it in a global variable.
  LLVMValueRef sign = strcmp(stem, "lgamma") == 0
                          ? reserve(exporter, LLVMInt32TypeInContext(exporter->llvm))
                          : NULL;
  const char *name =
      weir_arena_format(exporter->arena, "%s%s%s", stem, width == 32 ? "f" : "", sign ? "_r" : "");
  if (!weir_is_vector(result)) return call_once(exporter, name, NULL, sign);
  LLVMValueRef vector = LLVMGetPoison(type);
  for (size_t i = 0; i < weir_element_count(result); i++) {
    LLVMValueRef index = weir_export_i32(exporter, (int64_t)i);
    LLVMValueRef element = call_once(exporter, name, index, sign);
    vector = LLVMBuildInsertElement(exporter->builder, vector, element, index, "");
  }
  return vector;
}

LLVMValueRef weir_export_clock(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  enum { LINUX_CLOCK_MONOTONIC = 1 };
  if (!weir_op_is(weir_op_parent(op), &weir_llvm_func_op))
    return weir_export_error(exporter, "must be in a function");
  LLVMBuilderRef builder = exporter->builder;
  LLVMTypeRef timespec = LLVMArrayType2(type, 2);
  LLVMValueRef arguments[] = {weir_export_i32(exporter, LINUX_CLOCK_MONOTONIC),
                              reserve(exporter, timespec)};
  LLVMTypeRef inputs[] = {LLVMTypeOf(arguments[0]), LLVMTypeOf(arguments[1])};
  LLVMTypeRef signature = LLVMFunctionType(inputs[0], inputs, 2, false);
  LLVMBuildCall2(builder, signature, weir_export_declare(exporter, "clock_gettime", signature),
                 arguments, 2, "");
  LLVMValueRef time = LLVMBuildLoad2(builder, timespec, arguments[1], "");
  LLVMValueRef whole = LLVMBuildMul(builder, LLVMBuildExtractValue(builder, time, 0, ""),
                                    LLVMConstInt(type, 1000000000, false), "");
  return LLVMBuildAdd(builder, whole, LLVMBuildExtractValue(builder, time, 1, ""), "");
}
