// simt.matrix_multiply, as the micro-kernel of a GEMM (Goto and van de Geijn, "Anatomy of
// high-performance matrix multiplication", 2008).
//
// A and B are first converted to one working type. Then a block of the product stays in registers
// while each step along K adds the outer product of a piece of A's column and a piece of B's row.
// Each element is summed in the order of K and then added to C, whatever the size of the block.
#include "matrices.h"

enum { WORKSPACE = WEIR_MAX_TILES, ARG_COUNT };
enum { MOST_SUMS = 16, WIDEST_BLOCK = 2, STEPS_AT_ONCE = 4, CONVERSIONS_AT_ONCE = 8 };

typedef struct product {
  weir_tile tiles[WEIR_MAX_TILES];
  int64_t rows, columns, depth;
  bool saturates;
  const weir_type *working;
  int64_t bytes, lanes;  // Of the working type, and how many are in a vector.
  int64_t height, width; // Of the block, in rows and in vectors.
} product;

static const weir_type *working_type(const weir_op *op) {
  weir_context *ctx = weir_op_context(op);
  unsigned widths[WEIR_MAX_TILES], widest = 0;
  for (size_t i = 0; i < WEIR_MAX_TILES; i++) {
    widths[i] = weir_bit_width(weir_tile_of(op, i).element);
    widest = WEIR_MAX(widest, widths[i]);
  }
  if (weir_is_float(weir_tile_of(op, WEIR_TILE_D).element))
    return weir_float_type(ctx, widest == 64 ? WEIR_F64 : WEIR_F32);
  // Floats multiply faster than 32-bit integers, and hold any sum of products of bytes exactly.
  _Static_assert(WEIR_MAX_MATRIX_SIDE * UINT8_MAX * UINT8_MAX < 1 << 24, "f32 is exact");
  if (widths[WEIR_TILE_A] == 8 && widths[WEIR_TILE_B] == 8) return weir_float_type(ctx, WEIR_F32);
  return weir_integer_type(ctx, widths[WEIR_TILE_D]);
}

static int64_t converted_bytes(weir_tile tile, const weir_type *working) {
  return (int64_t)weir_align_up((uint64_t)(tile.rows * tile.columns * weir_byte_size(working)), 64);
}

int64_t weir_matrix_workspace(const weir_op *op) {
  if (!weir_op_is(op, &weir_simt_matrix_multiply_op)) return 0;
  return converted_bytes(weir_tile_of(op, WEIR_TILE_A), working_type(op)) +
         converted_bytes(weir_tile_of(op, WEIR_TILE_B), working_type(op));
}

static product plan(const weir_op *op, weir_simt_target target) {
  product p = {.saturates = weir_simt_matrix_multiply_saturating(op), .working = working_type(op)};
  for (size_t i = 0; i < WEIR_MAX_TILES; i++) p.tiles[i] = weir_tile_of(op, i);
  p.rows = p.tiles[WEIR_TILE_D].rows;
  p.columns = p.tiles[WEIR_TILE_D].columns;
  p.depth = p.tiles[WEIR_TILE_A].columns;
  p.bytes = weir_byte_size(p.working);
  p.lanes = weir_even_share(p.columns, target.register_bits / 8 / p.bytes);
  p.width = weir_even_share(p.columns / p.lanes, WIDEST_BLOCK);
  int64_t sums = WEIR_MAX(WIDEST_BLOCK, WEIR_MIN(target.registers / 2, MOST_SUMS));
  p.height = weir_largest_divisor(p.rows, sums / p.width);
  return p;
}

// ---- Conversions

static bool is_signed(const weir_type *element) {
  return weir_integer_signedness(element) == WEIR_SIGNED;
}

static weir_value *load_as(weir_builder *b, const weir_type *wanted, const weir_type *element,
                           weir_value *address) {
  const weir_type *stored = weir_integers_like(wanted, weir_bit_width(element));
  weir_value *bits = weir_llvm_load_unaligned(b, stored, address);
  if (weir_is_integer(weir_element_type(wanted)))
    return weir_llvm_resize(b, wanted, bits, is_signed(element));
  if (weir_is_integer(element))
    return weir_llvm_sitofp(
        b, wanted, weir_llvm_resize(b, weir_integers_like(wanted, 32), bits, is_signed(element)));
  weir_float_format format = weir_float_type_format(element);
  if (format == WEIR_BF16) {
    bits = weir_llvm_shl_imm(b, weir_llvm_to_width(b, 32, bits), 16);
    format = WEIR_F32;
  }
  return weir_llvm_resize_float(b, wanted,
                                weir_llvm_bitcast(b, weir_floats_like(wanted, format), bits));
}

// Returns where the tile is in the working type.
static weir_value *convert(weir_builder *b, const product *p, weir_tile tile, weir_value *source,
                           weir_value *room) {
  if (tile.element == p->working) return source;
  int64_t count = tile.rows * tile.columns, lanes = weir_even_share(count, p->lanes);
  int64_t step = weir_even_share(count, lanes * CONVERSIONS_AT_ONCE);
  int64_t bytes = weir_byte_size(tile.element);
  weir_structure loop = weir_count_to(b, count, step, WEIR_NO_VALUES);
  weir_value *from = weir_step_by(b, source, loop.counter, bytes);
  weir_value *to = weir_step_by(b, room, loop.counter, p->bytes);
  for (int64_t i = 0; i < step; i += lanes) {
    weir_value *vector = load_as(b, weir_vector_type(p->working, (size_t)lanes), tile.element,
                                 weir_llvm_byte_offset_imm(b, from, i * bytes));
    weir_llvm_store_unaligned(b, vector, weir_llvm_byte_offset_imm(b, to, i * p->bytes));
  }
  weir_loop_end(b, &loop, WEIR_NO_VALUES);
  return room;
}

// ---- One block

// `left` and `right` point to the block's first row of A, and to its first column of B.
static weir_values sum_products(weir_builder *b, const product *p, weir_value *left,
                                weir_value *right) {
  const weir_type *type = weir_vector_type(p->working, (size_t)p->lanes);
  weir_value *sums[MOST_SUMS], *zero = weir_llvm_zero_bits(b, type);
  weir_values all = {sums, (size_t)(p->height * p->width)};
  for (size_t i = 0; i < all.count; i++) sums[i] = zero;
  int64_t steps = weir_largest_divisor(p->depth, STEPS_AT_ONCE);
  weir_structure loop = weir_count_to(b, p->depth, steps, all);
  for (size_t i = 0; i < all.count; i++) sums[i] = loop.carried.at[i];
  left = weir_step_by(b, left, loop.counter, p->bytes);
  right = weir_step_by(b, right, loop.counter, p->columns * p->bytes);

  for (int64_t k = 0; k < steps; k++) {
    weir_value *row[WIDEST_BLOCK] = {0};
    for (int64_t j = 0; j < p->width; j++)
      row[j] = weir_llvm_load_unaligned(
          b, type, weir_llvm_byte_offset_imm(b, right, (k * p->columns + j * p->lanes) * p->bytes));
    for (int64_t i = 0; i < p->height; i++) {
      weir_value *factor = weir_llvm_load_unaligned(
          b, p->working, weir_llvm_byte_offset_imm(b, left, (i * p->depth + k) * p->bytes));
      factor = weir_llvm_splat(b, factor, (size_t)p->lanes);
      for (int64_t j = 0; j < p->width; j++) {
        weir_value **sum = &sums[i * p->width + j];
        *sum = weir_is_float(p->working) ? weir_llvm_fmuladd(b, factor, row[j], *sum)
                                         : weir_llvm_add(b, *sum, weir_llvm_mul(b, factor, row[j]));
      }
    }
  }
  return weir_loop_end(b, &loop, all);
}

// One vector of D, from its sum of products and the address of its C.
static weir_value *add_c(weir_builder *b, const product *p, weir_value *sum, weir_value *c) {
  const weir_type *type = weir_value_type(sum), *result = p->tiles[WEIR_TILE_D].element;
  if (weir_is_float(result)) {
    sum = weir_llvm_fadd(b, sum, load_as(b, type, p->tiles[WEIR_TILE_C].element, c));
    return weir_llvm_resize_float(b, weir_with_element_type(type, result), sum);
  }
  if (weir_is_float(p->working)) sum = weir_llvm_fptosi(b, weir_integers_like(type, 32), sum);
  type = weir_integers_like(type, weir_bit_width(result));
  sum = weir_llvm_resize(b, type, sum, true);
  weir_binary_builder *add = !p->saturates       ? weir_llvm_add
                             : is_signed(result) ? weir_llvm_sadd_sat
                                                 : weir_llvm_uadd_sat;
  return add(b, sum, load_as(b, type, p->tiles[WEIR_TILE_C].element, c));
}

static void build_routine(weir_builder *b, weir_value *const *args, const void *data) {
  const product *p = data;
  weir_value *room = args[WORKSPACE];
  weir_value *left = convert(b, p, p->tiles[WEIR_TILE_A], args[WEIR_TILE_A], room);
  room = weir_llvm_byte_offset_imm(b, room, converted_bytes(p->tiles[WEIR_TILE_A], p->working));
  weir_value *right = convert(b, p, p->tiles[WEIR_TILE_B], args[WEIR_TILE_B], room);

  weir_structure row = weir_count_to(b, p->rows, p->height, WEIR_NO_VALUES);
  weir_structure column = weir_count_to(b, p->columns, p->width * p->lanes, WEIR_NO_VALUES);
  left = weir_step_by(b, left, row.counter, p->depth * p->bytes);
  weir_values sums = sum_products(b, p, left, weir_step_by(b, right, column.counter, p->bytes));

  int64_t c_bytes = weir_byte_size(p->tiles[WEIR_TILE_C].element);
  int64_t d_bytes = weir_byte_size(p->tiles[WEIR_TILE_D].element);
  weir_value *first =
      weir_llvm_add(b, weir_llvm_mul_imm(b, row.counter, p->columns), column.counter);
  weir_value *c = weir_step_by(b, args[WEIR_TILE_C], first, c_bytes);
  weir_value *d = weir_step_by(b, args[WEIR_TILE_D], first, d_bytes);
  for (int64_t i = 0; i < (int64_t)sums.count; i++) {
    int64_t index = i / p->width * p->columns + i % p->width * p->lanes;
    weir_value *result = add_c(b, p, sums.at[i], weir_llvm_byte_offset_imm(b, c, index * c_bytes));
    weir_llvm_store_unaligned(b, result, weir_llvm_byte_offset_imm(b, d, index * d_bytes));
  }
  weir_loop_end(b, &column, WEIR_NO_VALUES);
  weir_loop_end(b, &row, WEIR_NO_VALUES);
}

void weir_widen_matrix_multiply(weir_widener *w, const weir_op *op) {
  product p = plan(op, w->facts.target);
  weir_text_buffer name = {.arena = w->arena};
  weir_append_format(&name, "weir.multiply%s.%dx%dx%d", p.saturates ? "_saturating" : "",
                     (int)p.rows, (int)p.columns, (int)p.depth);
  weir_value *args[ARG_COUNT];
  for (size_t i = 0; i < WEIR_MAX_TILES; i++) {
    weir_append_format(&name, ".%s", weir_type_text(p.tiles[i].element));
    args[i] = weir_tile_address(w, p.tiles[i]);
  }
  args[WORKSPACE] = weir_simt_scratch(w->b, SCRATCH_RESERVED);
  weir_call_routine(w, &(weir_routine){name.at, build_routine, .data = &p},
                    (weir_values){args, ARG_COUNT});
}
