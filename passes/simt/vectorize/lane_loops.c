// Loops over a gang's lanes, whose operands go through scratch memory. The path that serves any
// access is one of them, in a routine that the whole module shares.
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

// ---- The routine

// Each lane in LANES reaches BASE + DELTA + its offset, if DELTA + its offset is below ROOM.
enum { BASE, DELTA, ROOM, LANES, SCRATCH };

static void build_routine(weir_builder *b, weir_value *const *args, const void *data) {
  const weir_transfer *t = data;
  bool is_store = t->access->is_store;
  const weir_type *element = weir_int_type(b, 8 * (unsigned)t->element),
                  *i64 = weir_int_type(b, 64);
  if (!is_store)
    weir_llvm_clear(b, weir_llvm_byte_offset_imm(b, args[SCRATCH], SCRATCH_DATA),
                    WEIR_MAX_LANES * weir_byte_size(element));
  weir_value *base = weir_llvm_ptrtoint(b, i64, args[BASE]);
  weir_lane_loop loop = weir_open_lane_loop(b, args[LANES]);
  weir_value *offset = weir_llvm_load_unaligned(
      b, i64, weir_staged_element(b, args[SCRATCH], SCRATCH_OFFSETS, i64, loop.lane));
  offset = weir_llvm_add(b, offset, args[DELTA]);
  weir_block *join = weir_open_check(b, weir_llvm_icmp(b, WEIR_LLVM_ULT, offset, args[ROOM]), NULL);
  weir_value *memory =
      weir_llvm_inttoptr(b, weir_llvm_ptr_type(b->context), weir_llvm_add(b, base, offset));
  weir_value *staged = weir_staged_element(b, args[SCRATCH], SCRATCH_DATA, element, loop.lane);
  weir_value *value = weir_llvm_load_unaligned(b, element, is_store ? staged : memory);
  weir_op *store = weir_llvm_store_unaligned(b, value, is_store ? memory : staged);
  weir_op_set_attr(is_store ? store : weir_value_op(value), "volatile_",
                   weir_unit_attr(b->context));
  weir_close_check(b, join, NULL);
  weir_close_lane_loop(b, &loop);
}

static void call_routine(weir_transfer *t, size_t member, weir_value **args) {
  weir_widener *w = t->w;
  if (t->access->is_store) weir_stage(w, SCRATCH_DATA, t->members[member]);
  args[SCRATCH] = weir_simt_scratch(w->b, 0);
  const char *name = weir_arena_format(w->arena, "weir.%s.%d",
                                       t->access->is_store ? "store" : "load", (int)t->element);
  weir_call_routine(w, &(weir_routine){name, build_routine, t, .is_rare = true},
                    (weir_values){args, SCRATCH + 1});
  if (!t->access->is_store) t->members[member] = weir_unstage(w, SCRATCH_DATA, t->access->type);
}

// ---- Calling it

static void transfer_in_many_memories(weir_transfer *t) {
  weir_widener *w = t->w;
  for (size_t member = 0; member < t->access->count; member++) {
    weir_parts valid;
    weir_stage(w, SCRATCH_OFFSETS, weir_lane_addresses(t, t->access->deltas[member], &valid));
    weir_value *args[SCRATCH + 1];
    args[BASE] = weir_llvm_zero_bits(w->b, t->base.type);
    args[DELTA] = weir_llvm_i64(w->b, 0);
    args[ROOM] = weir_llvm_i64(w->b, -1);
    args[LANES] = weir_lane_bits(w, valid);
    call_routine(t, member, args);
  }
}

static void transfer_in_one_memory(weir_transfer *t) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  weir_parts offsets = weir_spread(w, &t->root);
  for_each_part(part, w) offsets.at[part] =
      weir_llvm_resize(w->b, weir_part_type(w, weir_int_type(w->b, 64)), offsets.at[part], true);
  weir_stage(w, SCRATCH_OFFSETS, offsets);

  weir_value *size = access->allocation
                         ? weir_llvm_i64(w->b, weir_simt_allocate_size(access->allocation))
                         : t->size.bases.at[0];
  weir_value *args[SCRATCH + 1] = {[BASE] = t->base.bases.at[0],
                                   [LANES] = weir_lane_bits(w, w->mask)};
  args[ROOM] = size ? weir_room_for(w->b, size, t->element) : weir_llvm_i64(w->b, -1);
  // A raw offset may be negative, so there the test is on the whole address.
  weir_value *start =
      size ? weir_llvm_i64(w->b, 0) : weir_llvm_ptrtoint(w->b, weir_int_type(w->b, 64), args[BASE]);
  if (!size) args[BASE] = weir_llvm_zero_bits(w->b, t->base.type);
  for (size_t member = 0; member < access->count; member++) {
    args[DELTA] = weir_llvm_add_imm(w->b, start, access->deltas[member]);
    call_routine(t, member, args);
  }
}

void weir_transfer_by_lanes(weir_transfer *t) {
  if (weir_is_one_memory(t)) transfer_in_one_memory(t);
  else transfer_in_many_memories(t);
}
