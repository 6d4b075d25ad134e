// Prefetches for the patterns that a CPU's own prefetcher follows badly: a grid-stride loop, which
// jumps far each turn; a tile of short rows, whose neighbours come in later workgroups; and the
// bursts of a kernel that spends the time between them on workgroup memory.
#include "vectorize/memory.h"

enum { DEEPEST_TERM = 8, CACHE_LINE = 64, MOST_LINES = 4, TURNS_AHEAD = 2, NEXT_BURST = 1024 };

static bool is_invariant(const weir_widener *w, const weir_value *value) {
  return !weir_loop_contains(w->stop->loop, weir_stop_of(w->schedule, weir_value_block(value)));
}

// What the innermost loop adds to one of its header's arguments each turn, if that is known only at
// run time.
static const weir_value *unknown_step(const weir_widener *w, const weir_value *counter) {
  const weir_block *header = w->stop->loop->header->block;
  if (weir_value_op(counter) || weir_value_block(counter) != header) return NULL;
  weir_for_each_edge (edge, header) {
    weir_values passed = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge)).args;
    const weir_op *sum = weir_value_op(passed.at[weir_value_index(counter)]);
    if (!weir_op_is(sum, &weir_llvm_add_op) || weir_op_operand(sum, 0) != counter) continue;
    const weir_value *step = weir_op_operand(sum, 1);
    if (is_invariant(w, step) && !weir_value_constant(step) &&
        weir_shape_at(w->shapes, step, w->op).kind == WEIR_UNIFORM)
      return step;
  }
  return NULL;
}

// Finds the step of a counter that `value` grows with, and multiplies `scale` by how fast it does.
static const weir_value *find_step(const weir_widener *w, const weir_value *value, int64_t *scale,
                                   unsigned depth) {
  const weir_op *op = weir_value_op(value);
  if (!op) return unknown_step(w, value);
  if (depth == DEEPEST_TERM || is_invariant(w, value)) return NULL;
  int64_t factor;
  if (weir_op_is(op, &weir_llvm_mul_op) && weir_value_is_int(weir_op_operand(op, 1), &factor))
    *scale = (int64_t)((uint64_t)*scale * (uint64_t)factor);
  else if (weir_op_is(op, &weir_llvm_add_op) && is_invariant(w, weir_op_operand(op, 0)))
    return find_step(w, weir_op_operand(op, 1), scale, depth + 1);
  else if (!weir_op_is(op, &weir_llvm_add_op) && !weir_op_is(op, &weir_llvm_sext_op) &&
           !weir_op_is(op, &weir_llvm_zext_op))
    return NULL;
  return find_step(w, weir_op_operand(op, 0), scale, depth + 1);
}

static void prefetch(weir_builder *b, weir_value *address, int64_t span, bool for_writing) {
  weir_value *intent = weir_llvm_i32(b, for_writing), *into_every_cache = weir_llvm_i32(b, 3),
             *as_data = weir_llvm_i32(b, 1);
  for (int64_t line = 0; line < span; line += CACHE_LINE) {
    weir_value *wanted = weir_llvm_byte_offset_imm(b, address, line);
    weir_llvm_call_intrinsic(b, NULL, WEIR_VALUES(wanted, intent, into_every_cache, as_data),
                             weir_str("llvm.prefetch.p0"));
  }
}

// In bytes; NULL where prefetching would not help.
static weir_value *distance_ahead(const weir_transfer *t, int64_t span) {
  weir_widener *w = t->w;
  int64_t scale = TURNS_AHEAD;
  const weir_value *step = w->stop->loop ? find_step(w, t->access->root, &scale, 0) : NULL;
  if (step) {
    weir_value *distance =
        weir_llvm_resize(w->b, weir_int_type(w->b, 64), weir_scalar_of(w, step), true);
    return weir_llvm_mul_imm(w->b, distance, scale);
  }
  if (!t->root.shape.steps) return NULL;
  if (w->facts.width == w->facts.invocations)
    return w->facts.has_barriers ? weir_llvm_i64(w->b, NEXT_BURST) : NULL;
  if (w->facts.width != w->gang.row_length) return NULL;
  return weir_llvm_i64(w->b, TURNS_AHEAD * WEIR_MAX(span, (int64_t)CACHE_LINE));
}

void weir_prefetch_ahead(const weir_transfer *t, weir_value *address, int64_t span) {
  if (t->access->allocation || span > (int64_t)MOST_LINES * CACHE_LINE) return;
  weir_value *distance = distance_ahead(t, span);
  if (distance)
    prefetch(t->w->b, weir_llvm_byte_offset(t->w->b, address, distance), span, t->access->is_store);
}
