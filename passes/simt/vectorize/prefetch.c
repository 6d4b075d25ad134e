// Prefetches for the patterns that a CPU's own prefetcher follows badly: a grid-stride loop, which
// jumps far in each iteration; a tile of short rows, whose neighbours come in later workgroups; a
// loop over a workgroup's own rows, several of which may share a page; and the bursts of a kernel
// that spends the time between them on workgroup memory.
#include "vectorize/memory.h"

enum {
  CACHE_LINE = 64,
  MOST_REGISTERS = 8, // A row longer than this is a stream that the CPU picks up by itself.
  STEPS_AHEAD = 2,
  NEXT_BURST = 1024,
  NEXT_PAGE = 4096,
};

// ---- What differs from one workgroup to the next. What all of them read stays in the cache.

static bool follows_group(const weir_widener *w, const weir_value *value) {
  return weir_id_map_get(&w->group_dependents, weir_value_id(value));
}

static void note_dependent(weir_widener *w, const weir_value *value) {
  weir_id_map_put(w->arena, &w->group_dependents, weir_value_id(value), value);
}

static void pass_dependence_on(weir_widener *w, const weir_op *op) {
  bool depends = weir_op_is(op, &weir_simt_group_id_op);
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) depends |= follows_group(w, operands.at[i]);
  if (depends && weir_op_results(op).count) note_dependent(w, weir_op_result(op, 0));
  for (size_t edge = 0; edge < weir_op_successor_count(op); edge++) {
    weir_successor next = weir_op_successor(op, edge);
    for (size_t i = 0; i < next.args.count; i++)
      if (follows_group(w, next.args.at[i])) note_dependent(w, weir_block_arg(next.block, i));
  }
}

void weir_find_group_dependents(weir_widener *w) {
  for (size_t i = 0; i < w->schedule->nodes.count; i++) {
    weir_for_each_op (op, w->schedule->nodes.at[i]->block) pass_dependence_on(w, op);
  }
}

// ---- Prefetching

static bool is_stream(const weir_widener *w, int64_t bytes) {
  return bytes > MOST_REGISTERS * w->facts.target.register_bits / 8;
}

// In bytes; NULL where prefetching would not help.
static weir_value *distance_ahead(const weir_transfer *t, int64_t span) {
  weir_widener *w = t->w;
  int64_t scale = STEPS_AHEAD;
  const weir_value *stride = weir_find_stride(w->offsets, t->access->root, w->op, &scale);
  if (stride && weir_is_uniform_at(w->shapes, stride, w->op)) {
    weir_value *wide =
        weir_llvm_resize(w->b, weir_int_type(w->b, 64), weir_scalar_of(w, stride), true);
    return weir_llvm_mul_imm(w->b, wide, scale);
  }
  if (!t->root.shape.steps) return NULL;
  if (w->facts.width < w->facts.invocations) {
    int64_t tile_row = span * w->facts.width / w->gang.row_length;
    bool is_short = w->facts.width >= w->gang.row_length && !is_stream(w, tile_row);
    return is_short ? weir_llvm_i64(w->b, STEPS_AHEAD * WEIR_MAX(tile_row, (int64_t)CACHE_LINE))
                    : NULL;
  }
  if (!follows_group(w, t->access->root)) return NULL;
  // Of an unrolled loop's loads from one line, the first asks for the next.
  if (w->node->loop && !t->access->is_store)
    return (t->access->low & (CACHE_LINE - 1)) < span ? weir_llvm_i64(w->b, NEXT_PAGE) : NULL;
  return w->facts.has_barriers ? weir_llvm_i64(w->b, NEXT_BURST) : NULL;
}

void weir_prefetch_ahead(const weir_transfer *t, weir_value *address) {
  weir_builder *b = t->w->b;
  int64_t span = weir_row_span(t->w, t->access);
  if (t->access->allocation || is_stream(t->w, span)) return;
  weir_value *distance = distance_ahead(t, span);
  if (!distance) return;
  address = weir_llvm_byte_offset(b, address, distance);
  weir_value *for_writing = weir_llvm_i32(b, t->access->is_store);
  weir_value *into_every_cache = weir_llvm_i32(b, 3), *as_data = weir_llvm_i32(b, 1);
  for (int64_t line = 0; line < span; line += CACHE_LINE) {
    weir_value *wanted = weir_llvm_byte_offset_imm(b, address, line);
    weir_llvm_call_intrinsic(b, NULL, WEIR_VALUES(wanted, for_writing, into_every_cache, as_data),
                             weir_str("llvm.prefetch.p0"));
  }
}
