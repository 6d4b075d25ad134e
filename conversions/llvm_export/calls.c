// Calls of functions and of intrinsics.
#include "exporter.h"

enum { MAX_INTRINSIC_ARGUMENTS = 8 };

LLVMValueRef weir_export_declare(const weir_exporter *exporter, const char *name,
                                 LLVMTypeRef type) {
  LLVMValueRef function = LLVMGetNamedFunction(exporter->module, name);
  return function ? function : LLVMAddFunction(exporter->module, name, type);
}

static LLVMValueRef call_with_operands(const weir_exporter *exporter, LLVMTypeRef signature,
                                       LLVMValueRef callee) {
  return LLVMBuildCall2(exporter->builder, signature, callee, exporter->operands.at,
                        (unsigned)exporter->operands.count, "");
}

LLVMValueRef weir_export_call(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)op, (void)type;
  LLVMValueRef callee = weir_export_symbol_use(exporter, "callee");
  if (!callee) return NULL;
  LLVMValueRef built = call_with_operands(exporter, LLVMGlobalGetValueType(callee), callee);
  return weir_export_attributes(exporter, built) == WEIR_OK ? built : NULL;
}

static LLVMTypeRef signature_of_operands(const weir_exporter *exporter, size_t first,
                                         LLVMTypeRef result) {
  size_t count = exporter->operands.count - first;
  LLVMTypeRef *inputs = WEIR_NEW(exporter->arena, LLVMTypeRef, count + 1);
  for (size_t i = 0; i < count; i++) inputs[i] = LLVMTypeOf(exporter->operands.at[first + i]);
  return LLVMFunctionType(result, inputs, (unsigned)count, false);
}

LLVMValueRef weir_export_call_indirect(weir_exporter *exporter, const weir_op *op,
                                       LLVMTypeRef type) {
  (void)op;
  LLVMValueRef *operands = exporter->operands.at;
  return LLVMBuildCall2(exporter->builder, signature_of_operands(exporter, 1, type), operands[0],
                        operands + 1, (unsigned)exporter->operands.count - 1, "");
}

/// The name has its type suffixes. LLVM's verifier checks them, and the signature.
LLVMValueRef weir_export_call_intrinsic(weir_exporter *exporter, const weir_op *op,
                                        LLVMTypeRef type) {
  weir_string name = weir_attr_string(weir_op_attr(op, "intrin"));
  bool has_prefix = strncmp(name.at, "llvm.", strlen("llvm.")) == 0;
  if (!has_prefix || strlen(name.at) != name.count || !LLVMLookupIntrinsicID(name.at, name.count))
    return weir_export_error(exporter, "names %s, which is not an intrinsic of this LLVM",
                             weir_attr_text(weir_op_attr(op, "intrin")));
  LLVMTypeRef signature = signature_of_operands(exporter, 0, type);
  return call_with_operands(exporter, signature, weir_export_declare(exporter, name.at, signature));
}

static LLVMValueRef declare_overload(const weir_exporter *exporter,
                                     const weir_llvm_intrinsic *intrinsic, unsigned id,
                                     LLVMTypeRef result) {
  LLVMTypeRef overloads[1 + MAX_INTRINSIC_ARGUMENTS];
  size_t count = 0;
  if (intrinsic->overloads_result) overloads[count++] = result;
  for (size_t i = 0; i < WEIR_MIN(exporter->operands.count, (size_t)MAX_INTRINSIC_ARGUMENTS); i++)
    if (intrinsic->overloaded_operands >> i & 1)
      overloads[count++] = LLVMTypeOf(exporter->operands.at[i]);
  return LLVMGetIntrinsicDeclaration(exporter->module, id, overloads, count);
}

static void insert_operand(weir_exporter *exporter, size_t index, LLVMValueRef value) {
  weir_push(exporter->arena, &exporter->operands, value);
  for (size_t i = exporter->operands.count - 1; i > index; i--)
    exporter->operands.at[i] = exporter->operands.at[i - 1];
  exporter->operands.at[index] = value;
}

LLVMValueRef weir_export_intrinsic(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  const weir_llvm_intrinsic *intrinsic = weir_llvm_intrinsic_of(op);
  unsigned id = LLVMLookupIntrinsicID(intrinsic->name, strlen(intrinsic->name));
  if (!id) return weir_llvm_missing_intrinsic(exporter, intrinsic->name, type);
  LLVMValueRef callee = declare_overload(exporter, intrinsic, id, type);
  if (intrinsic->flag) {
    bool flag = weir_export_int_attr(op, intrinsic->flag) != 0;
    insert_operand(exporter, exporter->operands.count,
                   LLVMConstInt(LLVMInt1TypeInContext(exporter->llvm), flag, false));
  }
  unsigned after_pointer = intrinsic->pointer_operand + 1U;
  int64_t alignment = intrinsic->has_alignment ? weir_export_int_attr(op, "alignment") : 0;
  if (alignment && weir_llvm_alignment_is_argument())
    insert_operand(exporter, after_pointer, weir_export_i32(exporter, alignment));
  LLVMValueRef built = call_with_operands(exporter, LLVMGlobalGetValueType(callee), callee);
  if (alignment && !weir_llvm_alignment_is_argument())
    LLVMSetInstrParamAlignment(built, after_pointer, (unsigned)alignment);
  return built;
}
