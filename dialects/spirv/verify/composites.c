// The rules of the ops that build composites and take them apart.
#include <weir/dialect/spirv_ops.h>

#include "signature.h"
#include "type_classes.h"

const weir_type *weir_spirv_indexed_type(const weir_type *type, const weir_attr *indices) {
  for (size_t i = 0; type && i < weir_attr_elements(indices).count; i++) {
    size_t index = weir_spirv_word_at(indices, i), count = weir_spirv_element_count(type);
    type = count && index >= count ? NULL : weir_spirv_element_type(type, index);
  }
  return type;
}

const weir_type *weir_spirv_infer_composite_extract(weir_context *ctx, const weir_op_spec *spec) {
  (void)ctx;
  if (!spec->operands.count || !spec->attrs.count) return NULL;
  return weir_spirv_indexed_type(weir_value_type(spec->operands.at[0]), spec->attrs.at[0]);
}

static weir_status check_part(const weir_op *op, const weir_type *whole, const weir_type *part) {
  const weir_attr *indices = weir_op_attr_field(op, 0);
  if (!weir_attr_elements(indices).count) return weir_op_error(op, "needs at least one index");
  const weir_type *wanted = weir_spirv_indexed_type(whole, indices);
  if (!wanted)
    return weir_op_error(op, "indices %s are outside %s", weir_attr_text(indices),
                         weir_type_text(whole));
  return weir_spirv_require_type(op, "the indexed part", part, wanted);
}

weir_status weir_spirv_check_composite_extract(const weir_op *op) {
  return check_part(op, weir_spirv_input_type(op, 0), weir_spirv_output_type(op));
}

weir_status weir_spirv_check_composite_insert(const weir_op *op) {
  return check_part(op, weir_spirv_input_type(op, 1), weir_spirv_input_type(op, 0));
}

bool weir_spirv_joins_other_vectors(const weir_type *result, weir_values parts) {
  if (weir_spirv_type_opcode(result) != WEIR_SPIRV_OPCODE_TYPE_VECTOR &&
      !weir_spirv_foreign_component(result))
    return false;
  for (size_t i = 0; i < parts.count; i++) {
    const weir_type *part = weir_value_type(parts.at[i]);
    if (weir_is_vector(part)
            ? !weir_is_vector(result)
            : weir_spirv_type_operands(part).count && weir_spirv_is_composite(part))
      return true;
  }
  return false;
}

static weir_status require_plain_vectors(const weir_op *op) {
  if (!weir_spirv_joins_other_vectors(weir_spirv_output_type(op), weir_op_operands(op)))
    return WEIR_OK;
  return weir_op_error(op, "joins builtin vectors only; use spirv.RawInstruction for others");
}

weir_status weir_spirv_check_composite_construct(const weir_op *op) {
  if (require_plain_vectors(op) != WEIR_OK) return WEIR_FAILED;
  const weir_type *type = weir_spirv_output_type(op);
  weir_values constituents = weir_op_operands(op);
  bool joins_vectors = weir_is_vector(type);
  size_t given = 0, count = weir_spirv_element_count(type);
  for (size_t i = 0; i < constituents.count; i++) {
    const weir_type *part = weir_value_type(constituents.at[i]);
    const weir_type *wanted = weir_spirv_element_type(type, i);
    given += joins_vectors ? weir_element_count(part) : 1;
    if (joins_vectors) part = weir_spirv_scalar_of(part);
    if (wanted && weir_spirv_require_type(op, "a constituent", part, wanted) != WEIR_OK)
      return WEIR_FAILED;
  }
  if (given == count || (!count && !weir_spirv_accepts_structure(type))) return WEIR_OK;
  return weir_op_error(op, "has %zu elements for the %zu of %s", given, count,
                       weir_type_text(type));
}

weir_status weir_spirv_check_composite_replicate(const weir_op *op) {
  const weir_type *type = weir_spirv_output_type(op);
  size_t kinds = weir_spirv_accepts_structure(type) ? weir_spirv_element_count(type) : 1;
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < kinds && status == WEIR_OK; i++)
    status = weir_spirv_require_type(op, "'value'", weir_spirv_input_type(op, 0),
                                     weir_spirv_element_type(type, i));
  return status;
}

static weir_status require_result_components(const weir_op *op, size_t operand) {
  return weir_spirv_require_type(op, "each operand's component",
                                 weir_spirv_scalar_of(weir_spirv_input_type(op, operand)),
                                 weir_spirv_scalar_of(weir_spirv_output_type(op)));
}

weir_status weir_spirv_check_masked_shuffle(const weir_op *op) {
  return require_result_components(op, 0);
}

weir_status weir_spirv_check_vector_shuffle(const weir_op *op) {
  if (require_plain_vectors(op) != WEIR_OK || require_result_components(op, 0) != WEIR_OK ||
      require_result_components(op, 1) != WEIR_OK)
    return WEIR_FAILED;
  size_t first = weir_spirv_element_count(weir_spirv_input_type(op, 0));
  size_t second = weir_spirv_element_count(weir_spirv_input_type(op, 1));
  size_t wanted = weir_spirv_element_count(weir_spirv_output_type(op));
  const weir_attr *components = weir_spirv_vector_shuffle_components(op);
  size_t count = weir_attr_elements(components).count;
  if (count != wanted)
    return weir_op_error(op, "selects %zu components for a result of %zu", count, wanted);
  for (size_t i = 0; i < count; i++) {
    uint32_t component = weir_spirv_word_at(components, i);
    if (component >= first + second && component != UINT32_MAX)
      return weir_op_error(op, "component %u is outside its %zu", component, first + second);
  }
  return WEIR_OK;
}

// Neighbouring members of one type are compared once, which keeps deep nests of them cheap.
static bool match_logically(const weir_type *a, const weir_type *b) {
  if (a == b) return true;
  if (weir_type_def_of(a) != weir_type_def_of(b) ||
      weir_spirv_element_count(a) != weir_spirv_element_count(b))
    return false;
  if (weir_type_is(a, &weir_spirv_array_type_def))
    return match_logically(weir_spirv_element_type(a, 0), weir_spirv_element_type(b, 0));
  weir_types left = weir_spirv_struct_member_types(a), right = weir_spirv_struct_member_types(b);
  for (size_t i = 0; i < left.count; i++) {
    bool repeats = i && left.at[i] == left.at[i - 1] && right.at[i] == right.at[i - 1];
    if (!repeats && !match_logically(left.at[i], right.at[i])) return false;
  }
  return weir_spirv_accepts_structure(a);
}

weir_status weir_spirv_check_copy_logical(const weir_op *op) {
  if (match_logically(weir_spirv_input_type(op, 0), weir_spirv_output_type(op))) return WEIR_OK;
  return weir_op_error(op, "operand and result must differ only in their decorations");
}
