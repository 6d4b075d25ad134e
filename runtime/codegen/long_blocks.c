// Cuts long basic blocks into pieces, since LLVM's instruction selection and scheduling take up to
// cubic time in the length of a block. A cut costs no instruction, but nothing is combined across
// it.
#include "unit.h"

/// Pieces are as long as they can be while the cubes of their lengths add up to no more than this.
#define BUDGET UINT64_C(2000000000)
enum { SHORTEST_LIMIT = 128 };

static size_t count_after_phis(LLVMBasicBlockRef block) {
  size_t count = 0;
  for (LLVMValueRef each = LLVMGetLastInstruction(block); each && !LLVMIsAPHINode(each);
       each = LLVMGetPreviousInstruction(each))
    count++;
  return count;
}

static void redirect_branches(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(from)));) {
    LLVMValueRef branch = LLVMGetUser(use);
    for (unsigned i = 0, count = LLVMGetNumSuccessors(branch); i < count; i++)
      if (LLVMGetSuccessor(branch, i) == from) LLVMSetSuccessor(branch, i, to);
  }
}

static void move_piece(LLVMBuilderRef builder, LLVMBasicBlockRef from, size_t length) {
  for (size_t moved = 0; moved < length;) {
    LLVMValueRef first = LLVMGetFirstInstruction(from);
    moved += !LLVMIsAPHINode(first);
    LLVMInstructionRemoveFromParent(first);
    LLVMInsertIntoBuilder(builder, first);
  }
}

/// LLVM joins no block whose address is in use to its predecessor. It emits nothing for a global in
/// this section.
static void keep_apart(const weir_unit *unit, LLVMBasicBlockRef piece) {
  LLVMValueRef address = LLVMBlockAddress(LLVMGetBasicBlockParent(piece), piece);
  LLVMValueRef holder = LLVMAddGlobal(unit->module, LLVMTypeOf(address), "");
  LLVMSetLinkage(holder, LLVMPrivateLinkage);
  LLVMSetSection(holder, "llvm.metadata");
  LLVMSetInitializer(holder, address);
}

/// The block itself stays as the last piece, which its successors' phis name.
static void cut(const weir_unit *unit, LLVMBuilderRef builder, LLVMBasicBlockRef block,
                size_t limit) {
  size_t length = count_after_phis(block), piece_count = (length + limit - 1) / limit;
  if (piece_count < 2) return;
  LLVMBasicBlockRef piece = LLVMInsertBasicBlockInContext(unit->llvm, block, "");
  redirect_branches(block, piece);
  for (size_t i = 2; i <= piece_count; i++) {
    LLVMPositionBuilderAtEnd(builder, piece);
    move_piece(builder, block, length / piece_count);
    piece = i < piece_count ? LLVMInsertBasicBlockInContext(unit->llvm, block, "") : block;
    LLVMBuildBr(builder, piece);
    keep_apart(unit, piece);
  }
}

static size_t length_limit(LLVMValueRef function) {
  uint64_t total = 1, limit = SHORTEST_LIMIT;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    size_t length = count_after_phis(block);
    if (length > SHORTEST_LIMIT) total += length;
  }
  while (4 * limit * limit * total <= BUDGET) limit *= 2;
  return limit;
}

void weir_cut_long_blocks(const weir_unit *unit) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->llvm);
  for (LLVMValueRef function = LLVMGetFirstFunction(unit->module); function;
       function = LLVMGetNextFunction(function)) {
    size_t limit = length_limit(function);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      cut(unit, builder, block, limit);
  }
  LLVMDisposeBuilder(builder);
}
