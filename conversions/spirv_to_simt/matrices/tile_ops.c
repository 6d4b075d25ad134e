// Tile ops, which exist only between the preparation of a kernel and its conversion. Each has the
// attributes of the simt op that it becomes, and SPIR-V pointers as operands.
#include "matrices.h"
#include <weir/define.h>

#define TILE_OP(name_)                                                                             \
  {.name = (name_),                                                                                \
   .operands = WEIR_FIELDS({"operands", NULL, WEIR_VARIADIC}),                                     \
   .attrs = WEIR_FIELDS({"shape"}, {"elements"}, {"flag", NULL, WEIR_OPTIONAL})}

// A load or a store takes the tile, the pointer into other memory, and perhaps a stride.
static const weir_op_def tile_load_op = TILE_OP("spirv.tile.Load");
static const weir_op_def tile_store_op = TILE_OP("spirv.tile.Store");
static const weir_op_def tile_multiply_op = TILE_OP("spirv.tile.MulAdd");

bool weir_needs_tiles(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_cooperative_matrix_load_khr_op) ||
         weir_op_is(op, &weir_spirv_cooperative_matrix_store_khr_op) ||
         weir_op_is(op, &weir_spirv_cooperative_matrix_mul_add_khr_op);
}

// ---- Making them

static const weir_type *matrix_at(const weir_value *tile) {
  return weir_spirv_pointee(weir_value_type(tile));
}

static void create(weir_op *op, const weir_op_def *def, weir_values operands, weir_ints shape,
                   weir_attrs elements, bool flag) {
  weir_context *ctx = weir_op_context(op);
  weir_attrs attrs = WEIR_ATTRS(weir_int_array_attr(weir_integer_type(ctx, 32), shape),
                                weir_array_attr(ctx, elements), flag ? weir_unit_attr(ctx) : NULL);
  weir_op_create(&(weir_op_spec){.def = def, .operands = operands, .attrs = attrs},
                 weir_op_location(op), weir_op_block(op), op);
}

static weir_status create_access(weir_op *op, weir_value *tile) {
  int64_t layout = weir_attr_int(weir_op_attr(op, "matrix_layout"));
  bool is_column_major = layout == WEIR_SPIRV_COOPERATIVE_MATRIX_LAYOUT_COLUMN_MAJOR;
  if (!is_column_major && layout != WEIR_SPIRV_COOPERATIVE_MATRIX_LAYOUT_ROW_MAJOR)
    return weir_op_error(op, "has the layout %s, but the CPU has only RowMajor and ColumnMajor",
                         weir_attr_text(weir_op_attr(op, "matrix_layout")));
  bool is_store = !weir_op_results(op).count;
  weir_value *stride = weir_op_operand(op, is_store ? 2 : 1);
  if (!stride) return weir_op_error(op, "needs a stride");
  weir_matrix_shape shape = weir_shape_of_matrix(matrix_at(tile));
  const weir_type *bits = weir_integer_type(
      weir_op_context(op), weir_bit_width(weir_spirv_element_type(matrix_at(tile), 0)));
  create(op, is_store ? &tile_store_op : &tile_load_op,
         WEIR_VALUES(tile, weir_op_operand(op, 0), stride), WEIR_INTS(shape.rows, shape.columns),
         WEIR_ATTRS(weir_type_attr(bits)), is_column_major);
  return WEIR_OK;
}

static weir_status create_product(weir_op *op, weir_values tiles) {
  static const int64_t signs[] = {[WEIR_TILE_D] =
                                      WEIR_SPIRV_COOPERATIVE_MATRIX_OPERANDS_RESULT_SIGNED,
                                  [WEIR_TILE_A] = WEIR_SPIRV_COOPERATIVE_MATRIX_OPERANDS_ASIGNED,
                                  [WEIR_TILE_B] = WEIR_SPIRV_COOPERATIVE_MATRIX_OPERANDS_BSIGNED,
                                  [WEIR_TILE_C] = WEIR_SPIRV_COOPERATIVE_MATRIX_OPERANDS_CSIGNED};
  int64_t flags = weir_attr_int(weir_op_attr(op, "matrix_operands"));
  const weir_attr *elements[WEIR_MAX_TILES];
  weir_matrix_shape shapes[WEIR_MAX_TILES];
  for (size_t i = 0; i < WEIR_MAX_TILES; i++) {
    const weir_type *element = weir_spirv_element_type(matrix_at(tiles.at[i]), 0);
    if (weir_is_integer(element))
      element = weir_integer_type_with_sign(weir_op_context(op), weir_bit_width(element),
                                            flags & signs[i] ? WEIR_SIGNED : WEIR_UNSIGNED);
    elements[i] = weir_type_attr(element);
    shapes[i] = weir_shape_of_matrix(matrix_at(tiles.at[i]));
  }
  int64_t m = shapes[WEIR_TILE_A].rows, n = shapes[WEIR_TILE_B].columns,
          k = shapes[WEIR_TILE_B].rows;
  if (shapes[WEIR_TILE_A].columns != k || shapes[WEIR_TILE_C].rows != m ||
      shapes[WEIR_TILE_C].columns != n || shapes[WEIR_TILE_D].rows != m ||
      shapes[WEIR_TILE_D].columns != n)
    return weir_op_error(op, "needs matrices of M x K, K x N and M x N");
  create(op, &tile_multiply_op, tiles, WEIR_INTS(m, n, k), (weir_attrs){elements, WEIR_MAX_TILES},
         flags & WEIR_SPIRV_COOPERATIVE_MATRIX_OPERANDS_ACC_SAT);
  return WEIR_OK;
}

weir_status weir_create_tile_op(weir_op *op, weir_values tiles) {
  return tiles.count == 1 ? create_access(op, tiles.at[0]) : create_product(op, tiles);
}

// ---- Converting them

static void put_tile(weir_builder *b, const weir_match *m, size_t index, weir_value **operands) {
  weir_pointer tile = weir_pointer_operand(m, index);
  operands[2 * index] = tile.base;
  operands[2 * index + 1] = weir_pointer_offset(b, &tile);
}

static weir_op *build(weir_builder *b, const weir_match *m, weir_values operands) {
  return weir_build(b, &(weir_op_spec){.def = m->pattern->arg_pointer,
                                       .operands = operands,
                                       .attrs = weir_op_attr_fields(m->op)});
}

static weir_status lower_product(weir_builder *b, const weir_match *m) {
  weir_value *operands[2 * WEIR_MAX_TILES];
  for (size_t i = 0; i < WEIR_MAX_TILES; i++) put_tile(b, m, i, operands);
  build(b, m, (weir_values){operands, WEIR_COUNT_OF(operands)});
  return weir_erase(b, m->op);
}

static weir_status lower_access(weir_builder *b, const weir_match *m) {
  bool is_store = weir_op_is(m->op, &tile_store_op);
  const char *refusal = weir_access_refusal(m, weir_operand_type(m->op, 1), is_store);
  if (refusal) return weir_no_match(b, "%s", refusal);
  weir_pointer pointer = weir_pointer_operand(m, 1);
  if (is_store) weir_note_write(m->data, &pointer);
  // The stride counts pointees, whatever the ArrayStride of their array.
  weir_value *stride =
      weir_llvm_umin_imm(b, weir_llvm_to_width(b, 64, m->operands.at[2]), INT64_C(1) << 40);
  stride = weir_llvm_mul_imm(b, stride, (int64_t)weir_spirv_layout_of(pointer.view).size);
  weir_address at = weir_address_of(b, m->data, &pointer);
  weir_value *operands[] = {NULL, NULL, stride, at.base, at.offset, at.size};
  put_tile(b, m, 0, operands);
  weir_op *access = build(b, m, (weir_values){operands, WEIR_COUNT_OF(operands) - !at.size});
  weir_note_site(b, m->data, access, &pointer);
  return weir_erase(b, m->op);
}

const weir_patterns weir_tile_patterns = WEIR_PATTERNS(
    {.root = &tile_load_op, .rewrite = lower_access, .arg_pointer = &weir_simt_matrix_load_op},
    {.root = &tile_store_op, .rewrite = lower_access, .arg_pointer = &weir_simt_matrix_store_op},
    {.root = &tile_multiply_op,
     .rewrite = lower_product,
     .arg_pointer = &weir_simt_matrix_multiply_op});
