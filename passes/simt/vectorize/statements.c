// Widens simt.statement. A debugger sees one invocation at a time: the one whose frame is selected.
// In a gang of several, the active lanes arrive at the statement one after another, and then run it
// together.
#include "vectorize/memory.h"

void weir_widen_statement(weir_widener *w, const weir_op *op) {
  weir_builder *b = w->b;
  const weir_value *frame = weir_simt_statement_frame(op);
  if (w->gang.lanes == 1) {
    // A debugger skips a line if a jump leads to code just ahead of it, so this is done only once.
    if (!w->frame) weir_llvm_select_frame(b, weir_scalar_of(w, frame));
    if (weir_op_block(op) == weir_op_body(w->kernel)) w->frame = weir_scalar_of(w, frame);
    weir_llvm_statement(b);
    return;
  }
  weir_parts parts = weir_parts_of(w, frame);
  weir_value *frames = weir_concatenate(b, (weir_values){parts.at, w->part_count});
  weir_lane_loop loop = weir_open_lane_loop(b, weir_lane_bits(w, w->mask));
  weir_llvm_select_frame(b, weir_llvm_extractelement(b, frames, loop.lane));
  weir_llvm_statement(b);
  weir_close_lane_loop(b, &loop);
}
