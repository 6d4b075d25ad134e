// Keeps masks in 32-bit lanes while LLVM optimises a kernel.
//
// Its clean-up passes would move each extension of a comparison past the logic and the phis that
// follow it. Without mask registers, the vectors of i1 that leaves are packed at the end of each
// block, and unpacked in the next. So for that time the extensions are calls of unknown functions.
#include "unit.h"

static const char prefix[] = "weir.mask.";

static bool extends_bools(LLVMValueRef instruction) {
  if (!LLVMIsASExtInst(instruction)) return false;
  LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  return LLVMGetTypeKind(from) == LLVMVectorTypeKind &&
         LLVMGetIntTypeWidth(LLVMGetElementType(from)) == 1 &&
         LLVMGetIntTypeWidth(LLVMGetElementType(LLVMTypeOf(instruction))) == 32;
}

static LLVMValueRef stand_in_for(const weir_unit *unit, LLVMValueRef extension) {
  LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(extension, 0));
  const char *name = weir_arena_format(unit->arena, "%s%u", prefix, LLVMGetVectorSize(from));
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
  if (function) return function;
  function =
      LLVMAddFunction(unit->module, name, LLVMFunctionType(LLVMTypeOf(extension), &from, 1, false));
  static const char *const purity[] = {"memory", "nounwind", "willreturn", "speculatable"};
  for (size_t i = 0; i < WEIR_COUNT_OF(purity); i++) {
    unsigned kind = LLVMGetEnumAttributeKindForName(purity[i], strlen(purity[i]));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(unit->llvm, kind, 0));
  }
  return function;
}

static void hide_mask(const weir_unit *unit, LLVMBuilderRef builder, LLVMValueRef extension) {
  if (!extends_bools(extension)) return;
  LLVMValueRef callee = stand_in_for(unit, extension), bools = LLVMGetOperand(extension, 0);
  LLVMPositionBuilderBefore(builder, extension);
  weir_replace_instruction(
      extension, LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, &bools, 1, ""));
}

void weir_hide_masks(const weir_unit *unit) { weir_visit_instructions(unit, hide_mask); }

void weir_reveal_masks(const weir_unit *unit) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->llvm);
  for (LLVMValueRef function = LLVMGetFirstFunction(unit->module), next; function;
       function = next) {
    next = LLVMGetNextFunction(function);
    size_t length;
    if (strncmp(LLVMGetValueName2(function, &length), prefix, strlen(prefix)) != 0) continue;
    for (LLVMUseRef use; (use = LLVMGetFirstUse(function));) {
      LLVMValueRef call = LLVMGetUser(use);
      LLVMPositionBuilderBefore(builder, call);
      weir_replace_instruction(
          call, LLVMBuildSExt(builder, LLVMGetOperand(call, 0), LLVMTypeOf(call), ""));
    }
    LLVMDeleteFunction(function);
  }
  LLVMDisposeBuilder(builder);
}
