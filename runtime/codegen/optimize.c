// What LLVM does to kernels before it generates their code.
//
// They are vectorized already, and compile time counts, so this is far less than -O2.
#include "unit.h"

#include <llvm-c/Transforms/PassBuilder.h>

static const char pipeline[] = "always-inline,globaldce,function("
                               "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
                               "loop-mssa(loop-rotate,licm),early-cse<memssa>,"
                               "instcombine<no-verify-fixpoint>,simplifycfg,adce)";

static unsigned intrinsic_id(const char *name) { return LLVMLookupIntrinsicID(name, strlen(name)); }

/// Of an intrinsic that is overloaded on the type of its first operand.
static LLVMValueRef call_intrinsic(const weir_unit *unit, LLVMBuilderRef builder, unsigned id,
                                   LLVMValueRef *operands, unsigned count) {
  LLVMTypeRef type = LLVMTypeOf(operands[0]);
  LLVMValueRef callee = LLVMGetIntrinsicDeclaration(unit->module, id, &type, 1);
  return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, operands, count, "");
}

static bool has_halves(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) type = LLVMGetElementType(type);
  return LLVMGetTypeKind(type) == LLVMHalfTypeKind;
}

/// 0 if it calls none.
static unsigned intrinsic_of(LLVMValueRef instruction) {
  return LLVMIsAIntrinsicInst(instruction) ? LLVMGetIntrinsicID(LLVMGetCalledValue(instruction))
                                           : 0;
}

/// LLVM would otherwise round the product wherever its factors turn out to be constants.
static void insist_on_fusing(const weir_unit *unit, LLVMBuilderRef builder, LLVMValueRef call) {
  unsigned id = intrinsic_of(call);
  if (!id || id != intrinsic_id("llvm.fmuladd") || has_halves(call)) return;
  LLVMValueRef operands[3];
  for (unsigned i = 0; i < 3; i++) operands[i] = LLVMGetOperand(call, i);
  LLVMPositionBuilderBefore(builder, call);
  weir_replace_instruction(call,
                           call_intrinsic(unit, builder, intrinsic_id("llvm.fma"), operands, 3));
}

/// Keeps a product that may not be contracted from being fused into a sum that may.
static void fence_exact_product(const weir_unit *unit, LLVMBuilderRef builder,
                                LLVMValueRef product) {
  if (LLVMGetInstructionOpcode(product) != LLVMFMul ||
      LLVMGetFastMathFlags(product) & LLVMFastMathAllowContract)
    return;
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(product));
  LLVMValueRef fenced =
      call_intrinsic(unit, builder, intrinsic_id("llvm.arithmetic.fence"), &product, 1);
  LLVMReplaceAllUsesWith(product, fenced);
  LLVMSetOperand(fenced, 0, product);
}

/// For the least or greatest of halves, x86's back end calls libm in each lane. Extending them any
/// earlier would be undone by instcombine.
static void extend_extreme_of_halves(const weir_unit *unit, LLVMBuilderRef builder,
                                     LLVMValueRef call) {
  unsigned id = has_halves(call) ? intrinsic_of(call) : 0;
  if (!id || (id != intrinsic_id("llvm.minnum") && id != intrinsic_id("llvm.maxnum"))) return;
  LLVMTypeRef type = LLVMTypeOf(call), wide = LLVMFloatTypeInContext(unit->llvm);
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
    wide = LLVMVectorType(wide, LLVMGetVectorSize(type));
  LLVMPositionBuilderBefore(builder, call);
  LLVMValueRef operands[2];
  for (unsigned i = 0; i < 2; i++)
    operands[i] = LLVMBuildFPExt(builder, LLVMGetOperand(call, i), wide, "");
  LLVMValueRef extreme = call_intrinsic(unit, builder, id, operands, 2);
  weir_replace_instruction(call, LLVMBuildFPTrunc(builder, extreme, type, ""));
}

static void drop_preserve_all(const weir_unit *unit) {
  for (LLVMValueRef function = LLVMGetFirstFunction(unit->module); function;
       function = LLVMGetNextFunction(function)) {
    if (LLVMGetFunctionCallConv(function) != LLVMPreserveAllCallConv) continue;
    LLVMSetFunctionCallConv(function, LLVMCCallConv);
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
      if (LLVMIsACallInst(LLVMGetUser(use)))
        LLVMSetInstructionCallConv(LLVMGetUser(use), LLVMCCallConv);
  }
}

/// Only with a frame pointer does LLVM align the stack, and so the registers that it spills. Many
/// would otherwise straddle two cache lines.
static void keep_frame_pointers(const weir_unit *unit) {
  for (LLVMValueRef function = LLVMGetFirstFunction(unit->module); function;
       function = LLVMGetNextFunction(function))
    if (!LLVMIsDeclaration(function))
      LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
}

typedef struct optimization {
  const weir_unit *unit;
  LLVMErrorRef error;
} optimization;

static void *run_passes(void *data) {
  optimization *job = data;
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  const char *passes = job->unit->skips_optimization ? "always-inline,globaldce" : pipeline;
  weir_hide_masks(job->unit);
  job->error = LLVMRunPasses(job->unit->module, passes, job->unit->machine, options);
  weir_reveal_masks(job->unit);
  LLVMDisposePassBuilderOptions(options);
  weir_visit_instructions(job->unit, extend_extreme_of_halves);
  if (job->unit->fuses_any_product) weir_visit_instructions(job->unit, fence_exact_product);
  return NULL;
}

weir_status weir_optimize_kernels(weir_unit *unit) {
  if (!unit->has_preserve_all) drop_preserve_all(unit);
  keep_frame_pointers(unit);
  if (weir_has_fma(unit)) weir_visit_instructions(unit, insist_on_fusing);
  optimization job = {.unit = unit};
  if (weir_call_on_deep_stack(unit, run_passes, &job)) return WEIR_FAILED;
  return weir_unit_check(unit, "cannot optimise", job.error);
}
