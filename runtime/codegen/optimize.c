// What LLVM does to kernels before it generates their code.
//
// They are vectorized already, and compile time counts, so this is far less than -O2.
#include "unit.h"

#include <llvm-c/Transforms/PassBuilder.h>

static const char pipeline[] = "always-inline,globaldce,function("
                               "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
                               "loop-mssa(loop-rotate,licm),early-cse<memssa>,"
                               "instcombine<no-verify-fixpoint>,simplifycfg,adce)";

/// Keeps each product that may not be contracted from being fused into a sum that may.
static void fence_exact_products(const weir_unit *unit) {
  static const char name[] = "llvm.arithmetic.fence";
  unsigned fence = LLVMLookupIntrinsicID(name, strlen(name));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->llvm);
  for (LLVMValueRef function = LLVMGetFirstFunction(unit->module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef product = LLVMGetFirstInstruction(block); product;
           product = LLVMGetNextInstruction(product)) {
        if (LLVMGetInstructionOpcode(product) != LLVMFMul ||
            LLVMGetFastMathFlags(product) & LLVMFastMathAllowContract)
          continue;
        LLVMTypeRef type = LLVMTypeOf(product);
        LLVMValueRef callee = LLVMGetIntrinsicDeclaration(unit->module, fence, &type, 1);
        LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(product));
        LLVMValueRef fenced =
            LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, &product, 1, "");
        LLVMReplaceAllUsesWith(product, fenced);
        LLVMSetOperand(fenced, 0, product);
      }
  LLVMDisposeBuilder(builder);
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
  if (job->unit->fuses_any_product) fence_exact_products(job->unit);
  return NULL;
}

weir_status weir_optimize_kernels(weir_unit *unit) {
  if (!unit->has_preserve_all) drop_preserve_all(unit);
  keep_frame_pointers(unit);
  optimization job = {.unit = unit};
  if (weir_call_on_deep_stack(unit, run_passes, &job)) return WEIR_FAILED;
  return weir_unit_check(unit, "cannot optimise", job.error);
}
