// Widens simt.call: the active lanes call their functions one after another.
#include "vectorize/memory.h"

void weir_widen_call(weir_widener *w, const weir_op *op) {
  weir_builder *b = w->b;
  weir_values operands = weir_op_operands(op);
  weir_value **values = WEIR_NEW(w->arena, weir_value *, operands.count);
  weir_values arguments = {values + 1, operands.count - 1};
  const weir_type *type = weir_result_type(op);
  if (w->gang.lanes == 1) {
    for (size_t i = 0; i < operands.count; i++) values[i] = weir_scalar_of(w, operands.at[i]);
    weir_value *result = weir_op_result(weir_llvm_call_indirect(b, type, values[0], arguments), 0);
    weir_define(w, weir_op_result(op, 0), weir_wide_uniform(result));
    return;
  }

  for (size_t i = 0; i < operands.count; i++) {
    weir_parts parts = weir_parts_of(w, operands.at[i]);
    values[i] = weir_concatenate(b, (weir_values){parts.at, w->part_count});
  }
  weir_value *scratch = weir_simt_scratch(b, 0);
  weir_lane_loop loop = weir_open_lane_loop(b, weir_lane_bits(w, w->mask));
  for (size_t i = 0; i < operands.count; i++)
    values[i] = weir_llvm_extractelement(b, values[i], loop.lane);
  weir_value *result = weir_op_result(weir_llvm_call_indirect(b, type, values[0], arguments), 0);
  weir_llvm_store_unaligned(b, result,
                            weir_staged_element(b, scratch, SCRATCH_DATA, type, loop.lane));
  weir_close_lane_loop(b, &loop);
  weir_define(w, weir_op_result(op, 0),
              weir_wide_varying(type, weir_unstage(w, SCRATCH_DATA, type)));
}
