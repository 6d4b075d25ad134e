// Makes room for code at the head of a loop.
#include <weir/dialect/simt.h>
#include <weir/internal/simt_loops.h>

bool weir_simt_heads_a_loop(const weir_block *block) {
  const weir_op *branch = weir_block_last_op(block);
  return weir_op_def_of(branch)->references.count > WEIR_LLVM_CONTINUE &&
         weir_op_reference(branch, WEIR_LLVM_CONTINUE);
}

weir_op *weir_simt_empty_header(weir_block *header) {
  weir_op *branch = weir_block_last_op(header);
  weir_block *rest = weir_block_split(header, weir_block_first_op(header));
  weir_builder b = weir_builder_at_end(header, weir_op_location(branch));
  weir_op *jump = weir_llvm_br(&b, (weir_successor){.block = rest});
  if (!weir_simt_heads_a_loop(rest)) return jump;

  weir_block *latch = weir_op_reference(branch, WEIR_LLVM_CONTINUE);
  weir_op_set_reference(jump, WEIR_LLVM_MERGE, weir_op_reference(branch, WEIR_LLVM_MERGE));
  weir_op_set_reference(jump, WEIR_LLVM_CONTINUE, latch == header ? rest : latch);
  weir_op_set_reference(branch, WEIR_LLVM_MERGE, NULL);
  weir_op_set_reference(branch, WEIR_LLVM_CONTINUE, NULL);
  return jump;
}
