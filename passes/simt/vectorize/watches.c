// Widens simt.watch: one call for the gang, with each lane's offset and value in scratch memory.
#include "vectorize/memory.h"
#include <weir/internal/kernel_checks.h>

_Static_assert(offsetof(weir_lane_operands, offsets) == SCRATCH_OFFSETS &&
                   offsetof(weir_lane_operands, values) == SCRATCH_DATA,
               "scratch memory starts with a watcher's operands");

enum { BASE, OFFSET, SIZE, VALUE };

static void stage(weir_widener *w, int64_t place, const weir_value *original) {
  if (w->gang.lanes > 1) weir_stage(w, place, weir_parts_of(w, original));
  else weir_llvm_store_unaligned(w->b, weir_scalar_of(w, original), weir_simt_scratch(w->b, place));
}

static bool is_uniform(weir_widener *w, const weir_value *original) {
  return weir_wide_of(w, original).shape.kind == WEIR_UNIFORM;
}

static weir_value *lane_of(weir_widener *w, const weir_value *original, weir_value *lane) {
  weir_parts parts = weir_parts_of(w, original);
  return weir_llvm_extractelement(
      w->b, weir_concatenate(w->b, (weir_values){parts.at, w->part_count}), lane);
}

static void call(weir_widener *w, const weir_op *op, weir_value *lanes, weir_value *base,
                 weir_value *size) {
  weir_builder *b = w->b;
  weir_value *gang = w->gang_count == 1 ? weir_llvm_i32(b, 0) : weir_simt_gang_id(b);
  weir_value *arguments[] = {
      weir_scalar_of(w, weir_simt_watch_watcher(op)), NULL, NULL, NULL, lanes, base, size};
  arguments[1] = weir_simt_scratch(b, 0);
  arguments[2] = weir_llvm_i32(b, weir_simt_watch_site_number(op));
  arguments[3] = weir_llvm_mul_imm(b, gang, w->gang.lanes);
  weir_llvm_call_indirect(b, NULL, weir_scalar_of(w, weir_simt_watch_function(op)),
                          (weir_values){arguments, WEIR_COUNT_OF(arguments)});
}

static void call_for(weir_widener *w, const weir_op *op, weir_value *lanes) {
  weir_builder *b = w->b;
  weir_values given = weir_simt_watch_arguments(op);
  if (!given.count) {
    weir_value *nowhere = weir_llvm_zero(b, weir_llvm_ptr_type(b->context));
    call(w, op, lanes, nowhere, weir_llvm_i64(b, 0));
    return;
  }
  stage(w, SCRATCH_OFFSETS, given.at[OFFSET]);
  if (given.count > VALUE) stage(w, SCRATCH_DATA, given.at[VALUE]);
  if (is_uniform(w, given.at[BASE]) && is_uniform(w, given.at[SIZE])) {
    call(w, op, lanes, weir_scalar_of(w, given.at[BASE]), weir_scalar_of(w, given.at[SIZE]));
    return;
  }
  weir_lane_loop loop = weir_open_lane_loop(b, lanes);
  weir_value *base = lane_of(w, given.at[BASE], loop.lane),
             *size = lane_of(w, given.at[SIZE], loop.lane);
  call(w, op, weir_llvm_shl(b, weir_llvm_i64(b, 1), loop.lane), base, size);
  weir_close_lane_loop(b, &loop);
}

void weir_widen_watch(weir_widener *w, const weir_op *op) {
  weir_builder *b = w->b;
  const weir_value *condition = weir_simt_watch_condition(op);
  if (!is_uniform(w, weir_simt_watch_watcher(op)) || !is_uniform(w, weir_simt_watch_function(op))) {
    weir_builder_fail(b, "all invocations must have one watcher");
    return;
  }
  bool is_for_all = is_uniform(w, condition);
  weir_parts mask = is_for_all ? w->mask : weir_intersect(w, w->mask, weir_parts_of(w, condition));
  weir_value *is_needed = is_for_all ? weir_scalar_of(w, condition) : weir_any_lane(w, mask);

  // The call costs far more than a jump, so the registers are best arranged for skipping it.
  weir_block *join = weir_llvm_next_block(b), *body = weir_llvm_next_block(b);
  weir_llvm_expect_first(weir_llvm_branch(b, weir_llvm_not(b, is_needed), join, body));
  weir_builder_move_to_end(b, body);
  call_for(w, op, weir_lane_bits(w, mask));
  weir_close_check(b, join, NULL);
}
