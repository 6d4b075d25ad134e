// Editing LLVM's instructions in place.
#include "unit.h"

void weir_visit_instructions(const weir_unit *unit,
                             void (*visit)(const weir_unit *unit, LLVMBuilderRef builder,
                                           LLVMValueRef instruction)) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->llvm);
  for (LLVMValueRef function = LLVMGetFirstFunction(unit->module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef each = LLVMGetFirstInstruction(block), next; each; each = next) {
        next = LLVMGetNextInstruction(each);
        visit(unit, builder, each);
      }
  LLVMDisposeBuilder(builder);
}

void weir_replace_instruction(LLVMValueRef instruction, LLVMValueRef replacement) {
  LLVMReplaceAllUsesWith(instruction, replacement);
  LLVMInstructionEraseFromParent(instruction);
}
