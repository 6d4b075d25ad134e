// simt.matrix_load and simt.matrix_store. A matrix that is all in range moves in blocks of vectors,
// which are transposed in registers if it is column-major. Any other moves element by element.
#include "matrices.h"

enum { TILE, BASE, OFFSET, SIZE, STRIDE, ARG_COUNT };
enum { WIDEST_TRANSPOSE = 8, ROWS_AT_ONCE = 4, LONGEST_ROW = 64 };

// Each round interleaves the first half of the vectors with the second.
static void transpose(weir_builder *b, weir_value **vectors, int64_t count) {
  for (int64_t round = 1; round < count; round *= 2) {
    weir_value *next[WIDEST_TRANSPOSE];
    for (int64_t i = 0; i < count; i++) {
      int64_t picks[WIDEST_TRANSPOSE];
      for (int64_t j = 0; j < count; j++) picks[j] = i % 2 * count / 2 + j / 2 + j % 2 * count;
      next[i] = weir_llvm_shuffle(b, vectors[i / 2], vectors[(i + count) / 2],
                                  (weir_ints){picks, (size_t)count});
    }
    for (int64_t i = 0; i < count; i++) vectors[i] = next[i];
  }
}

static weir_value *place_in_tile(weir_builder *b, const weir_matrix_place *m, weir_value *tile,
                                 weir_value *line, weir_value *position) {
  int64_t columns = m->is_column_major ? m->lines : m->line_length;
  tile = weir_step_by(b, tile, m->is_column_major ? position : line, columns * m->element_bytes);
  return weir_step_by(b, tile, m->is_column_major ? line : position, m->element_bytes);
}

static weir_value *offset_in_memory(weir_builder *b, const weir_matrix_place *m, weir_value *line,
                                    weir_value *position) {
  weir_value *start = weir_llvm_add(b, m->memory.offset, weir_llvm_mul(b, line, m->stride));
  return weir_llvm_add(b, start, weir_llvm_mul_imm(b, position, m->element_bytes));
}

static void move_blocks(weir_builder *b, const weir_matrix_place *m, weir_value *tile) {
  int64_t height = weir_even_share(m->lines, ROWS_AT_ONCE);
  int64_t width = weir_even_share(m->line_length, LONGEST_ROW);
  if (m->is_column_major)
    height = width = weir_even_share(m->lines | m->line_length, WIDEST_TRANSPOSE);
  const weir_type *type =
      weir_vector_type(weir_int_type(b, 8 * (unsigned)m->element_bytes), (size_t)width);
  int64_t tile_stride = (m->is_column_major ? m->lines : m->line_length) * m->element_bytes;

  weir_structure line = weir_count_to(b, m->lines, height, WEIR_NO_VALUES);
  weir_structure position = weir_count_to(b, m->line_length, width, WEIR_NO_VALUES);
  weir_value *inside[WIDEST_TRANSPOSE] = {
      place_in_tile(b, m, tile, line.counter, position.counter)};
  weir_value *outside[WIDEST_TRANSPOSE] = {weir_llvm_byte_offset(
      b, m->memory.base, offset_in_memory(b, m, line.counter, position.counter))};
  for (int64_t i = 1; i < height; i++) {
    inside[i] = weir_llvm_byte_offset_imm(b, inside[0], i * tile_stride);
    outside[i] = weir_llvm_byte_offset(b, outside[i - 1], m->stride);
  }
  weir_value *vectors[WIDEST_TRANSPOSE] = {0};
  for (int64_t i = 0; i < height; i++)
    vectors[i] = weir_llvm_load_unaligned(b, type, m->is_store ? inside[i] : outside[i]);
  if (m->is_column_major) transpose(b, vectors, height);
  for (int64_t i = 0; i < height; i++)
    weir_llvm_store_unaligned(b, vectors[i], m->is_store ? outside[i] : inside[i]);
  weir_loop_end(b, &position, WEIR_NO_VALUES);
  weir_loop_end(b, &line, WEIR_NO_VALUES);
}

static void move_elements(weir_builder *b, const weir_matrix_place *m, weir_value *tile) {
  const weir_type *type = weir_int_type(b, 8 * (unsigned)m->element_bytes);
  weir_value *room = weir_room_for(b, m->memory.size, m->element_bytes);
  weir_structure line = weir_count_to(b, m->lines, 1, WEIR_NO_VALUES);
  weir_structure position = weir_count_to(b, m->line_length, 1, WEIR_NO_VALUES);
  weir_value *inside = place_in_tile(b, m, tile, line.counter, position.counter);
  weir_value *offset = offset_in_memory(b, m, line.counter, position.counter);
  if (!m->is_store) weir_llvm_store_unaligned(b, weir_llvm_zero_bits(b, type), inside);
  weir_block *join = weir_open_check(b, weir_llvm_icmp(b, WEIR_LLVM_ULT, offset, room), NULL);
  weir_value *outside = weir_llvm_byte_offset(b, m->memory.base, offset);
  weir_value *value = weir_llvm_load_unaligned(b, type, m->is_store ? inside : outside);
  weir_llvm_store_unaligned(b, value, m->is_store ? outside : inside);
  weir_close_check(b, join, NULL);
  weir_loop_end(b, &position, WEIR_NO_VALUES);
  weir_loop_end(b, &line, WEIR_NO_VALUES);
}

static void build_routine(weir_builder *b, weir_value *const *args, const void *op) {
  weir_matrix_place m = weir_matrix_place_of(op);
  m.memory = (weir_memory_operands){args[BASE], args[OFFSET], args[SIZE]};
  m.stride = args[STRIDE];
  weir_value *room = weir_llvm_usub_sat(b, args[SIZE], args[OFFSET]);
  weir_value *fits = weir_llvm_icmp(b, WEIR_LLVM_ULE, weir_matrix_span(b, &m), room);
  weir_structure choice = weir_if_begin(b, &weir_llvm_dialect, fits, WEIR_NO_TYPES);
  move_blocks(b, &m, args[TILE]);
  weir_if_else(b, &choice, WEIR_NO_VALUES);
  move_elements(b, &m, args[TILE]);
  weir_if_end(b, &choice, WEIR_NO_VALUES);
}

void weir_widen_matrix_access(weir_widener *w, const weir_op *op) {
  weir_matrix_place m = weir_matrix_place_of(op);
  weir_value *args[ARG_COUNT] = {[TILE] = weir_tile_address(w, weir_tile_of(op, 0))};
  args[BASE] = weir_first_active(w, m.memory.base);
  args[OFFSET] = weir_first_active(w, m.memory.offset);
  args[STRIDE] = weir_first_active(w, m.stride);
  args[SIZE] = m.memory.size ? weir_first_active(w, m.memory.size) : weir_llvm_i64(w->b, -1);
  // A raw offset may be negative.
  if (!m.memory.size) {
    args[BASE] = weir_llvm_address(w->b, args[BASE], args[OFFSET]);
    args[OFFSET] = weir_llvm_i64(w->b, 0);
  }
  const char *name =
      weir_arena_format(w->arena, "weir.%s_%s.%dx%d.%d", m.is_store ? "store" : "load",
                        m.is_column_major ? "columns" : "rows", (int)m.lines, (int)m.line_length,
                        (int)m.element_bytes);
  weir_call_routine(w, &(weir_routine){name, build_routine, .data = op},
                    (weir_values){args, ARG_COUNT});
}
