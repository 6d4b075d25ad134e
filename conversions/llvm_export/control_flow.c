// Blocks and branches. Block arguments become phis.
#include "exporter.h"

static LLVMBasicBlockRef block_of(const weir_exporter *exporter, const weir_block *block) {
  return exporter->blocks[weir_block_id(block)];
}

/// Feeds the successor's phis, and returns the block to branch to. A phi has one value for each
/// predecessor, so a second edge to the same block goes through a block of its own.
static LLVMBasicBlockRef take_edge(weir_exporter *exporter, const weir_op *op, size_t index) {
  weir_successor successor = weir_op_successor(op, index);
  LLVMBasicBlockRef here = LLVMGetInsertBlock(exporter->builder), from = here;
  LLVMBasicBlockRef target = block_of(exporter, successor.block);
  const weir_op **last_branch = &exporter->last_branch[weir_block_id(successor.block)];
  if (successor.args.count && *last_branch == op) {
    from = LLVMInsertBasicBlockInContext(exporter->llvm, target, "");
    LLVMPositionBuilderAtEnd(exporter->builder, from);
    LLVMBuildBr(exporter->builder, target);
    LLVMPositionBuilderAtEnd(exporter->builder, here);
  }
  *last_branch = op;
  for (size_t i = 0; i < successor.args.count; i++) {
    LLVMValueRef value = weir_exported(exporter, successor.args.at[i]);
    LLVMAddIncoming(weir_exported(exporter, weir_block_arg(successor.block, i)), &value, &from, 1);
  }
  return from == here ? target : from;
}

static LLVMValueRef with_weights(const weir_exporter *exporter, const weir_op *op,
                                 LLVMValueRef built) {
  static const char name[] = "branch_weights";
  weir_ints weights = weir_attr_ints(weir_op_attr(op, name));
  if (!weights.count) return built;
  LLVMMetadataRef *items = WEIR_NEW(exporter->arena, LLVMMetadataRef, weights.count + 1);
  items[0] = LLVMMDStringInContext2(exporter->llvm, name, strlen(name));
  for (size_t i = 0; i < weights.count; i++)
    items[i + 1] = LLVMValueAsMetadata(weir_export_i32(exporter, weights.at[i]));
  weir_export_metadata(exporter, built, "prof", items, weights.count + 1);
  return built;
}

LLVMValueRef weir_export_br(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)type;
  return LLVMBuildBr(exporter->builder, take_edge(exporter, op, 0));
}

LLVMValueRef weir_export_cond_br(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)type;
  LLVMBasicBlockRef if_true = take_edge(exporter, op, 0);
  LLVMBasicBlockRef if_false = take_edge(exporter, op, 1);
  return with_weights(
      exporter, op,
      LLVMBuildCondBr(exporter->builder, exporter->operands.at[0], if_true, if_false));
}

LLVMValueRef weir_export_switch(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)type;
  size_t count = weir_op_successor_count(op);
  LLVMBasicBlockRef *targets = WEIR_NEW(exporter->arena, LLVMBasicBlockRef, count);
  for (size_t i = 0; i < count; i++) targets[i] = take_edge(exporter, op, i);
  LLVMValueRef selector = exporter->operands.at[0];
  unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(selector));
  LLVMValueRef built =
      LLVMBuildSwitch(exporter->builder, selector, targets[0], (unsigned)count - 1);
  for (size_t i = 1; i < count; i++) {
    uint64_t bits = weir_zero_extend((uint64_t)weir_llvm_switch_case(op, i - 1), width);
    LLVMAddCase(built, LLVMConstInt(LLVMTypeOf(selector), bits, width > 64), targets[i]);
  }
  return with_weights(exporter, op, built);
}

static weir_status create_block(weir_exporter *exporter, const weir_block *block,
                                LLVMValueRef function) {
  bool is_entry = !LLVMGetFirstBasicBlock(function);
  LLVMBasicBlockRef created = LLVMAppendBasicBlockInContext(exporter->llvm, function, "");
  exporter->blocks[weir_block_id(block)] = created;
  LLVMPositionBuilderAtEnd(exporter->builder, created);
  weir_values args = weir_block_args(block);
  for (size_t i = 0; i < args.count; i++) {
    LLVMTypeRef type = weir_export_type(exporter, weir_value_type(args.at[i]));
    if (!type) return WEIR_FAILED;
    exporter->values[weir_value_id(args.at[i])] =
        is_entry ? LLVMGetParam(function, (unsigned)i) : LLVMBuildPhi(exporter->builder, type, "");
  }
  return WEIR_OK;
}

weir_status weir_export_body(weir_exporter *exporter, const weir_region *region,
                             LLVMValueRef function) {
  const weir_dominance *dominance = weir_dominance_compute(exporter->arena, region);
  weir_for_each_block (block, region) {
    if (weir_block_is_reachable(dominance, block) && create_block(exporter, block, function))
      return WEIR_FAILED;
  }
  weir_begin_debug_info(exporter, weir_region_parent(region), function);
  // In this order every value is defined before it is used.
  weir_blocks order = weir_dominance_order(dominance);
  for (size_t i = 0; i < order.count; i++) {
    LLVMPositionBuilderAtEnd(exporter->builder, block_of(exporter, order.at[i]));
    weir_for_each_op (op, order.at[i]) {
      if (exporter->debug_function) weir_export_location(exporter, op);
      if (!weir_export_op(exporter, op)) return WEIR_FAILED;
    }
  }
  weir_end_debug_info(exporter);
  return WEIR_OK;
}
