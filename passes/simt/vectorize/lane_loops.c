// Loops over a gang's lanes, whose operands go through scratch memory.
#include "vectorize/memory.h"

static weir_value *staged_part(weir_widener *w, int64_t place, const weir_type *element,
                               unsigned part) {
  return weir_simt_scratch(w->b, place + (int64_t)part * w->part_lanes * weir_byte_size(element));
}

void weir_stage(weir_widener *w, int64_t place, weir_parts parts) {
  const weir_type *element = weir_element_type(weir_value_type(parts.at[0]));
  for_each_part(part, w)
      weir_llvm_store_unaligned(w->b, parts.at[part], staged_part(w, place, element, part));
}

weir_parts weir_unstage(weir_widener *w, int64_t place, const weir_type *element) {
  weir_parts parts = {0};
  for_each_part(part, w) parts.at[part] = weir_llvm_load_unaligned(
      w->b, weir_part_type(w, element), staged_part(w, place, element, part));
  return parts;
}

weir_value *weir_staged_element(weir_builder *b, weir_value *scratch, int64_t place,
                                const weir_type *element, weir_value *lane) {
  weir_value *array = weir_llvm_byte_offset_imm(b, scratch, place);
  return weir_llvm_byte_offset(b, array, weir_llvm_mul_imm(b, lane, weir_byte_size(element)));
}

weir_lane_loop weir_open_lane_loop(weir_builder *b, weir_value *bits) {
  weir_lane_loop loop = {.exit = weir_llvm_next_block(b)};
  weir_block *body = weir_llvm_next_block(b);
  loop.header = weir_llvm_next_block(b);
  weir_llvm_jump(b, loop.header, (weir_values){&bits, 1});
  weir_value *rest = weir_block_add_arg(loop.header, weir_value_type(bits), b->location);
  weir_builder_move_to_end(b, loop.header);
  weir_llvm_branch(b, weir_llvm_icmp_imm(b, WEIR_LLVM_NE, rest, 0), body, loop.exit);
  weir_builder_move_to_end(b, body);
  loop.lane = weir_llvm_cttz(b, rest, true);
  return loop;
}

void weir_close_lane_loop(weir_builder *b, const weir_lane_loop *loop) {
  weir_value *rest = weir_block_arg(loop->header, 0);
  rest = weir_llvm_and(b, rest, weir_llvm_add_imm(b, rest, -1));
  weir_llvm_jump(b, loop->header, (weir_values){&rest, 1});
  weir_builder_move_to_end(b, loop->exit);
}
