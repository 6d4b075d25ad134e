// The rules of arithmetic, matrix and conversion ops that signatures cannot state.
#include <weir/dialect/spirv_ops.h>

#include "signature.h"
#include "type_classes.h"

static unsigned component_width(const weir_type *type) {
  return weir_bit_width(weir_spirv_scalar_of(type));
}

// The second member of a result whose first has the type of the first operand, or NULL.
static const weir_type *second_of_pair(const weir_op *op) {
  weir_types members = weir_spirv_struct_member_types(weir_spirv_output_type(op));
  return members.count == 2 && members.at[0] == weir_spirv_input_type(op, 0) ? members.at[1] : NULL;
}

weir_status weir_spirv_check_extended_arithmetic(const weir_op *op) {
  if (second_of_pair(op) == weir_spirv_input_type(op, 0)) return WEIR_OK;
  return weir_op_error(op, "result must be a struct of two %s",
                       weir_type_text(weir_spirv_input_type(op, 0)));
}

weir_status weir_spirv_check_modf_struct(const weir_op *op) {
  return weir_spirv_check_extended_arithmetic(op);
}

weir_status weir_spirv_check_frexp_struct(const weir_op *op) {
  const weir_type *exponent = second_of_pair(op);
  if (exponent && weir_spirv_accepts_ints(exponent) &&
      weir_spirv_same_shape(exponent, weir_spirv_input_type(op, 0)))
    return WEIR_OK;
  return weir_op_error(op, "result must be a struct of %s and as many integers",
                       weir_type_text(weir_spirv_input_type(op, 0)));
}

weir_status weir_spirv_check_integer_dot(const weir_op *op) {
  const weir_type *factor = weir_spirv_input_type(op, 0);
  bool is_packed = weir_op_attr_field(op, 0) != NULL;
  if (is_packed != weir_is_integer(factor))
    return weir_op_error(op, "must have a packed format exactly if its factors are scalars");
  if (is_packed && weir_bit_width(factor) != 32)
    return weir_op_error(op, "packed factors must have 32 bits, not %u", weir_bit_width(factor));
  if (weir_bit_width(weir_spirv_output_type(op)) < (is_packed ? 8 : component_width(factor)))
    return weir_op_error(op, "result is narrower than the components of its factors");
  return WEIR_OK;
}

weir_status weir_spirv_check_select(const weir_op *op) {
  const weir_type *condition = weir_spirv_input_type(op, 0);
  if (weir_is_bool(condition) || weir_spirv_same_shape(condition, weir_spirv_output_type(op)))
    return WEIR_OK;
  return weir_op_error(op, "condition must be a scalar, or have as many components as the result");
}

weir_status weir_spirv_check_group_arithmetic(const weir_op *op) {
  if (weir_op_operands(op).count < 2) return WEIR_OK;
  const weir_type *last = weir_spirv_input_type(op, 1);
  if (weir_attr_int(weir_op_attr(op, "group_operation")) <
      WEIR_SPIRV_GROUP_OPERATION_PARTITIONED_REDUCE_NV)
    return weir_spirv_accepts_integer(last)
               ? WEIR_OK
               : weir_op_error(op, "cluster size must be an integer, not %s", weir_type_text(last));
  if (weir_spirv_accepts_i32x4(last)) return WEIR_OK;
  return weir_op_error(op, "is partitioned, so it takes a ballot of four 32-bit integers, not %s",
                       weir_type_text(last));
}

weir_status weir_spirv_check_upsample(const weir_op *op) {
  if (component_width(weir_spirv_output_type(op)) ==
      2 * component_width(weir_spirv_input_type(op, 0)))
    return WEIR_OK;
  return weir_op_error(op, "result must be twice as wide as its operands");
}

// ---- Matrices

weir_status weir_spirv_check_matrix_times_scalar(const weir_op *op) {
  const weir_type *matrix = weir_spirv_input_type(op, 0);
  if (!weir_spirv_accepts_matrix(matrix) && !weir_spirv_foreign_component(matrix))
    return weir_op_error(op, "'matrix' must be a matrix, not %s", weir_type_text(matrix));
  return weir_spirv_require_type(op, "'scalar'", weir_spirv_input_type(op, 1),
                                 weir_spirv_scalar_of(matrix));
}

// Only the components may differ. A size or a scope that is a symbol may turn out to be anything.
weir_status weir_spirv_check_matrix_multiply_add(const weir_op *op) {
  weir_attrs addend = weir_spirv_type_operands(weir_spirv_input_type(op, 2));
  weir_attrs sum = weir_spirv_type_operands(weir_spirv_output_type(op));
  for (size_t i = 1; i < addend.count; i++)
    if (weir_spirv_typed_value(addend.at[i]) && weir_spirv_typed_value(sum.at[i]) &&
        weir_attr_int(addend.at[i]) != weir_attr_int(sum.at[i]))
      return weir_op_error(op, "result must have the scope, size and use of 'c'");
  return WEIR_OK;
}

weir_status weir_spirv_check_determinant(const weir_op *op) {
  return weir_spirv_require_type(op, "result", weir_spirv_output_type(op),
                                 weir_spirv_scalar_of(weir_spirv_input_type(op, 0)));
}

typedef struct shape {
  size_t rows, columns;
  const weir_type *scalar;
} shape;

// A vector is a column, unless it is to be a row.
static shape shape_of(const weir_type *type, bool is_row) {
  size_t count = weir_spirv_element_count(type);
  const weir_type *scalar = weir_spirv_scalar_of(type);
  if (weir_spirv_accepts_matrix(type))
    return (shape){weir_element_count(weir_spirv_element_type(type, 0)), count, scalar};
  return is_row ? (shape){1, count, scalar} : (shape){count, 1, scalar};
}

static weir_status require_shape(const weir_op *op, shape actual, shape wanted) {
  if (actual.rows == wanted.rows && actual.columns == wanted.columns &&
      actual.scalar == wanted.scalar)
    return WEIR_OK;
  return weir_op_error(op, "result must have %zu rows and %zu columns of %s", wanted.rows,
                       wanted.columns, weir_type_text(wanted.scalar));
}

weir_status weir_spirv_check_matrix_product(const weir_op *op) {
  bool left_is_row = weir_op_is(op, &weir_spirv_vector_times_matrix_op);
  shape left = shape_of(weir_spirv_input_type(op, 0), left_is_row);
  shape right =
      shape_of(weir_spirv_input_type(op, 1), weir_op_is(op, &weir_spirv_outer_product_op));
  if (left.columns != right.rows || left.scalar != right.scalar)
    return weir_op_error(op, "cannot multiply %zu columns of %s by %zu rows of %s", left.columns,
                         weir_type_text(left.scalar), right.rows, weir_type_text(right.scalar));
  return require_shape(op, shape_of(weir_spirv_output_type(op), left_is_row),
                       (shape){left.rows, right.columns, left.scalar});
}

weir_status weir_spirv_check_transpose(const weir_op *op) {
  shape matrix = shape_of(weir_spirv_input_type(op, 0), false);
  return require_shape(op, shape_of(weir_spirv_output_type(op), false),
                       (shape){matrix.columns, matrix.rows, matrix.scalar});
}

// ---- Conversions

weir_status weir_spirv_check_resize(const weir_op *op) {
  const weir_type *from = weir_spirv_input_type(op, 0), *to = weir_spirv_output_type(op);
  bool changes = weir_op_is(op, &weir_spirv_fconvert_op)
                     ? from != to
                     : component_width(from) != component_width(to);
  if (changes || weir_spirv_foreign_component(from)) return WEIR_OK;
  return weir_op_error(op, "must change the width of its operand");
}

weir_status weir_spirv_check_address_cast(const weir_op *op) {
  if (weir_spirv_is_composite(weir_spirv_input_type(op, 0)) ==
      weir_spirv_is_composite(weir_spirv_output_type(op)))
    return WEIR_OK;
  return weir_op_error(op, "operand and result must both be vectors, or neither");
}

weir_status weir_spirv_check_bitcast(const weir_op *op) {
  const weir_type *types[] = {weir_spirv_input_type(op, 0), weir_spirv_output_type(op)};
  size_t bits[2];
  for (size_t i = 0; i < 2; i++) {
    if (!weir_spirv_accepts_pointers(types[i]) && !weir_spirv_accepts_scalars(types[i]))
      return weir_op_error(op, "casts pointers, scalars and vectors, not %s",
                           weir_type_text(types[i]));
    if (weir_spirv_accepts_pointers(types[i]) && !weir_spirv_accepts_pointers(types[1 - i]) &&
        !weir_spirv_accepts_ints(types[1 - i]))
      return weir_op_error(op, "casts a pointer only to or from a pointer or integers");
    bits[i] = weir_element_count(types[i]) * weir_bit_width(weir_element_type(types[i]));
  }
  // The size of a pointer depends on the module.
  if (bits[0] == bits[1] || !bits[0] || !bits[1]) return WEIR_OK;
  return weir_op_error(op, "cannot cast %zu bits to %zu", bits[0], bits[1]);
}
