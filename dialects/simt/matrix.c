#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_matrix.h>

// ---- Tiles

size_t weir_tile_count(const weir_op *op) {
  if (weir_op_is(op, &weir_simt_matrix_multiply_op)) return WEIR_MAX_TILES;
  return weir_op_is(op, &weir_simt_matrix_load_op) || weir_op_is(op, &weir_simt_matrix_store_op);
}

weir_tile weir_tile_of(const weir_op *op, size_t index) {
  enum { ROWS, COLUMNS, DEPTH };
  const int64_t *shape = weir_attr_ints(weir_op_attr(op, "shape")).at;
  return (weir_tile){
      .base = weir_op_operand(op, 2 * index),
      .offset = weir_op_operand(op, 2 * index + 1),
      .rows = shape[index == WEIR_TILE_B ? DEPTH : ROWS],
      .columns = shape[index == WEIR_TILE_A ? DEPTH : COLUMNS],
      .element = weir_attr_type(weir_attr_elements(weir_op_attr(op, "elements")).at[index])};
}

int64_t weir_fragment_bytes(const weir_op *op, weir_tile tile) {
  return weir_fragment_length(tile.rows, tile.columns, weir_simt_subgroup_size(op)) *
         weir_byte_size(tile.element);
}

bool weir_is_tile_element(const weir_type *type, size_t tile) {
  if (weir_is_integer(type))
    return weir_is_power_of_two(weir_bit_width(type)) && weir_bit_width(type) >= 8 &&
           weir_bit_width(type) <= 64;
  return weir_is_float(type) &&
         weir_float_type_format(type) <= (tile == WEIR_TILE_D ? WEIR_F64 : WEIR_BF16);
}

weir_status weir_simt_verify_tiles(const weir_op *op) {
  weir_ints shape = weir_attr_ints(weir_op_attr(op, "shape"));
  weir_attrs elements = weir_attr_elements(weir_op_attr(op, "elements"));
  size_t count = weir_tile_count(op), sides = count == 1 ? 2 : 3;
  if (shape.count != sides || elements.count != count)
    return weir_op_error(op, "needs a shape of %zu numbers, and an element type for each tile",
                         sides);
  for (size_t i = 0; i < sides; i++)
    if (shape.at[i] < 1 || shape.at[i] > WEIR_MAX_MATRIX_SIDE)
      return weir_op_error(op, "needs sides of 1 to %d elements", WEIR_MAX_MATRIX_SIDE);
  for (size_t i = 0; i < count; i++) {
    const weir_type *element = weir_tile_of(op, i).element;
    if (!element || !weir_is_tile_element(element, i))
      return weir_op_error(op, "cannot have elements of %s", weir_attr_text(elements.at[i]));
    if (weir_is_float(element) != weir_is_float(weir_tile_of(op, 0).element))
      return weir_op_error(op, "cannot mix integers and floats");
  }
  return WEIR_OK;
}

weir_status weir_simt_verify_fragments(const weir_op *op) {
  for (size_t i = 0; i < weir_tile_count(op); i++) {
    weir_tile tile = weir_tile_of(op, i);
    const weir_op *memory = weir_value_op(tile.base);
    if (!weir_op_is(memory, &weir_simt_allocate_op) ||
        weir_simt_allocate_space(memory) != WEIR_SIMT_PRIVATE ||
        weir_simt_allocate_size(memory) < weir_fragment_bytes(op, tile))
      return weir_op_error(op, "needs each tile in a private allocation with room for a fragment");
  }
  return WEIR_OK;
}

// ---- Matrices in other memory

weir_matrix_place weir_matrix_place_of(const weir_op *op) {
  enum { STRIDE = 2, BASE, OFFSET, SIZE };
  if (weir_tile_count(op) != 1) return (weir_matrix_place){0};
  weir_tile tile = weir_tile_of(op, 0);
  bool is_column_major = weir_op_attr(op, "column_major");
  return (weir_matrix_place){
      .memory = {weir_op_operand(op, BASE), weir_op_operand(op, OFFSET), weir_op_operand(op, SIZE)},
      .stride = weir_op_operand(op, STRIDE),
      .lines = is_column_major ? tile.columns : tile.rows,
      .line_length = is_column_major ? tile.rows : tile.columns,
      .element_bytes = weir_byte_size(tile.element),
      .is_column_major = is_column_major,
      .is_store = weir_op_is(op, &weir_simt_matrix_store_op)};
}

weir_value *weir_matrix_span(weir_builder *b, const weir_matrix_place *place) {
  weir_value *stride = weir_llvm_umin_imm(b, place->stride, INT64_MAX / WEIR_MAX_MATRIX_SIDE);
  return weir_llvm_add_imm(b, weir_llvm_mul_imm(b, stride, place->lines - 1),
                           place->line_length * place->element_bytes);
}
