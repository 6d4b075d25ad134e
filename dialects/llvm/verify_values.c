// Verifies the ops that compute values, and infers their results.
#include "hooks.h"

static bool have_same_shape(const weir_type *a, const weir_type *b) {
  return weir_is_vector(a) == weir_is_vector(b) && weir_element_count(a) == weir_element_count(b);
}

static weir_status refuse_cast(const weir_op *op, const char *reason) {
  return weir_op_error(op, "cannot cast %s to %s: %s", weir_type_text(operand_type(op, 0)),
                       weir_type_text(result_type(op)), reason);
}

weir_status weir_llvm_verify_same_shape(const weir_op *op) {
  const weir_type *first = operand_type(op, 0);
  const weir_type *other = weir_op_results(op).count ? result_type(op) : operand_type(op, 1);
  if (have_same_shape(first, other)) return WEIR_OK;
  return weir_op_error(op, "mixes the shapes of %s and %s", weir_type_text(first),
                       weir_type_text(other));
}

weir_status weir_llvm_verify_narrowing(const weir_op *op) {
  if (weir_element_width(result_type(op)) >= weir_element_width(operand_type(op, 0)))
    return refuse_cast(op, "the result must be narrower");
  return weir_llvm_verify_same_shape(op);
}

weir_status weir_llvm_verify_widening(const weir_op *op) {
  if (weir_element_width(result_type(op)) <= weir_element_width(operand_type(op, 0)))
    return refuse_cast(op, "the result must be wider");
  return weir_llvm_verify_same_shape(op);
}

weir_status weir_llvm_verify_bitcast(const weir_op *op) {
  const weir_type *from = operand_type(op, 0), *to = result_type(op);
  if (weir_llvm_is_ptr(weir_element_type(from)) || weir_llvm_is_ptr(weir_element_type(to)))
    return from == to ? WEIR_OK : refuse_cast(op, "a pointer must keep its type");
  if (weir_element_width(from) * weir_element_count(from) !=
      weir_element_width(to) * weir_element_count(to))
    return refuse_cast(op, "their sizes differ");
  return WEIR_OK;
}

weir_status weir_llvm_verify_bswap(const weir_op *op) {
  if (weir_element_width(result_type(op)) % 16 == 0) return WEIR_OK;
  return weir_op_error(op, "needs an even number of bytes");
}

weir_status weir_llvm_verify_select(const weir_op *op) {
  return weir_is_vector(operand_type(op, 0)) ? weir_llvm_verify_same_shape(op) : WEIR_OK;
}

// ---- Constants

/// A tensor fills nested arrays, the innermost of which may be a vector.
static bool tensor_fills(const weir_type *tensor, const weir_type *type) {
  uint64_t count = 1;
  for (; weir_type_is(type, &weir_llvm_array_type_def); type = weir_llvm_member_type(type, 0))
    if (__builtin_mul_overflow(count, weir_llvm_member_count(type), &count)) return false;
  if (__builtin_mul_overflow(count, weir_element_count(type), &count)) return false;
  return weir_element_type(type) == weir_element_type(tensor) &&
         count == weir_element_count(tensor);
}

static bool members_have_types(weir_attrs members, const weir_type *type) {
  if (!weir_llvm_is_aggregate(type) || members.count != weir_llvm_member_count(type)) return false;
  for (size_t i = 0; i < members.count; i++)
    if (!weir_llvm_constant_has_type(members.at[i], weir_llvm_member_type(type, i))) return false;
  return true;
}

bool weir_llvm_constant_has_type(const weir_attr *value, const weir_type *type) {
  weir_context *ctx = weir_type_context(type);
  if (weir_attr_is(value, &weir_array_attr_def))
    return members_have_types(weir_attr_elements(value), type);
  if (weir_attr_is(value, &weir_string_attr_def))
    return type == weir_llvm_array_type(weir_integer_type(ctx, 8), weir_attr_string(value).count);
  const weir_type *written = weir_attr_type(value);
  if (weir_attr_is(value, &weir_dense_attr_def))
    return weir_llvm_is_aggregate(type) ? tensor_fills(written, type) : written == type;
  // MLIR's own lowerings write sizes as index attributes.
  if (weir_attr_is(value, &weir_integer_attr_def))
    return written == type || (written == weir_index_type(ctx) && weir_is_integer(type));
  return weir_attr_is(value, &weir_float_attr_def) && written == type;
}

weir_status weir_llvm_verify_constant(const weir_op *op) {
  if (weir_llvm_constant_has_type(weir_llvm_constant_value(op), result_type(op))) return WEIR_OK;
  return weir_op_error(op, "value is not a constant of type %s", weir_type_text(result_type(op)));
}

// ---- Vectors and aggregates

const weir_type *weir_llvm_infer_shufflevector(weir_context *ctx, const weir_op_spec *spec) {
  (void)ctx;
  if (!spec->operands.count || !spec->attrs.count) return NULL;
  const weir_type *source = weir_value_type(spec->operands.at[0]);
  size_t length = weir_attr_ints(spec->attrs.at[0]).count;
  if (!weir_is_vector(source) || length == 0) return NULL;
  return weir_vector_type(weir_element_type(source), length);
}

weir_status weir_llvm_verify_shufflevector(const weir_op *op) {
  const weir_type *source = operand_type(op, 0);
  weir_ints mask = weir_llvm_shufflevector_mask(op);
  if (!mask.count || result_type(op) != weir_vector_type(weir_element_type(source), mask.count))
    return weir_op_error(op, "result must have one element for each in the mask");
  for (size_t i = 0; i < mask.count; i++)
    if (mask.at[i] < -1 || mask.at[i] >= 2 * (int64_t)weir_element_count(source))
      return weir_op_error(op, "picks element %lld, which is out of range", (long long)mask.at[i]);
  return WEIR_OK;
}

const weir_type *weir_llvm_type_at(const weir_type *type, weir_ints position) {
  for (size_t i = 0; i < position.count; i++) {
    uint64_t index = (uint64_t)position.at[i];
    if (!weir_llvm_is_aggregate(type) || index >= weir_llvm_member_count(type)) return NULL;
    type = weir_llvm_member_type(type, index);
  }
  return position.count ? type : NULL;
}

const weir_type *weir_llvm_infer_extractvalue(weir_context *ctx, const weir_op_spec *spec) {
  (void)ctx;
  if (!spec->operands.count || !spec->attrs.count) return NULL;
  return weir_llvm_type_at(weir_value_type(spec->operands.at[0]),
                           weir_attr_ints(spec->attrs.at[0]));
}

weir_status weir_llvm_verify_member_access(const weir_op *op) {
  const weir_type *container = operand_type(op, 0);
  const weir_type *member =
      weir_op_is(op, &weir_llvm_insertvalue_op) ? operand_type(op, 1) : result_type(op);
  if (weir_llvm_type_at(container, weir_attr_ints(weir_op_attr(op, "position"))) == member)
    return WEIR_OK;
  return weir_op_error(op, "%s has no %s at that position", weir_type_text(container),
                       weir_type_text(member));
}
