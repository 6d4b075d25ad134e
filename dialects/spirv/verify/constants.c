// Whether a value suits a type, and the rules of constants and specialization constants.
#include <weir/dialect/spirv_ops.h>

#include "signature.h"
#include "type_classes.h"

static const char *dense_fault(const weir_attr *value, const weir_type *type) {
  const weir_type *held = weir_attr_type(value);
  if (weir_spirv_foreign_component(type) == weir_element_type(held) && weir_attr_is_splat(value))
    return NULL;
  // It may also fill nested arrays and matrices, so divide by each level's count.
  size_t count = weir_element_count(held);
  if (weir_is_vector(type) || weir_bit_width(type)) return "the value has another type";
  while (!weir_bit_width(type)) {
    size_t length = weir_spirv_accepts_structure(type) ? 0 : weir_spirv_element_count(type);
    if (!length || count % length) return "the value has another number of elements";
    count /= length;
    type = weir_spirv_element_type(type, 0);
  }
  if (type != weir_element_type(held)) return "the elements have another type";
  return count == 1 ? NULL : "the value has another number of elements";
}

static const char *elements_fault(weir_attrs elements, const weir_type *type) {
  size_t count = weir_spirv_element_count(type);
  if (weir_type_is(type, &weir_spirv_runtime_array_type_def) ||
      (elements.count != count && (count || weir_spirv_accepts_structure(type))))
    return "the value has another number of elements";
  for (size_t i = 0; i < elements.count; i++) {
    const weir_type *element = weir_spirv_element_type(type, i);
    if (i && elements.at[i] == elements.at[i - 1] &&
        element == weir_spirv_element_type(type, i - 1))
      continue;
    const char *fault = weir_spirv_constant_fault(elements.at[i], element);
    if (fault) return fault;
  }
  return NULL;
}

static const char *replicate_fault(const weir_attr *element, const weir_type *type) {
  const weir_type *first = weir_spirv_element_type(type, 0);
  weir_types members = weir_spirv_struct_member_types(type);
  for (size_t i = 0; i < members.count; i++)
    if (members.at[i] != first) return "the members have different types";
  return first ? weir_spirv_constant_fault(element, first) : "the type has no elements";
}

const char *weir_spirv_constant_fault(const weir_attr *value, const weir_type *type) {
  if (!weir_spirv_accepts_value(type) || weir_type_is(type, &weir_none_type_def))
    return "that is not the type of a SPIR-V value";
  if (weir_attr_is(value, &weir_integer_attr_def) || weir_attr_is(value, &weir_float_attr_def))
    return weir_attr_type(value) == type ? NULL : "the value has another type";
  if (weir_attr_is(value, &weir_dense_attr_def))
    return weir_attr_type(value) == type ? NULL : dense_fault(value, type);
  if (weir_attr_is(value, &weir_spirv_null_attr_def) ||
      weir_attr_is(value, &weir_spirv_undef_attr_def))
    return NULL;
  if (!weir_spirv_is_composite(type)) return "the value is not a scalar";
  if (weir_attr_is(value, &weir_array_attr_def))
    return elements_fault(weir_attr_elements(value), type);
  if (weir_attr_is(value, &weir_spirv_replicate_attr_def))
    return replicate_fault(weir_attr_params(value)->attrs.at[0], type);
  return "the value is not a constant";
}

static weir_status report(const weir_op *op, const weir_type *type, const char *fault) {
  if (!fault) return WEIR_OK;
  return weir_op_error(op, "is not a constant of type %s: %s", weir_type_text(type), fault);
}

weir_status weir_spirv_check_constant(const weir_op *op) {
  const weir_type *type = weir_spirv_output_type(op);
  return report(op, type, weir_spirv_constant_fault(weir_spirv_constant_value(op), type));
}

weir_status weir_spirv_check_global_constant(const weir_op *op) {
  const weir_type *type = weir_spirv_global_constant_type(op);
  return report(op, type, weir_spirv_constant_fault(weir_spirv_global_constant_value(op), type));
}

weir_status weir_spirv_check_replicated_constant(const weir_op *op) {
  // MLIR lets the value fill a composite at any depth.
  const weir_attr *value = weir_spirv_constant_composite_replicate_ext_value(op);
  const weir_type *type = weir_spirv_output_type(op), *level = type;
  const char *fault = replicate_fault(value, level);
  while (fault && !weir_spirv_accepts_structure(level) &&
         weir_spirv_is_composite(level = weir_spirv_element_type(level, 0)))
    fault = replicate_fault(value, level);
  return report(op, type, fault);
}

weir_status weir_spirv_check_spec_constant(const weir_op *op) {
  const weir_type *type = weir_spirv_typed_type(weir_spirv_spec_constant_default_value(op));
  const weir_attr *id = weir_op_attr(op, "spec_id");
  if (id && (!weir_attr_is(id, &weir_integer_attr_def) || weir_attr_int(id) < 0 ||
             weir_attr_int(id) > UINT32_MAX))
    return weir_op_error(op, "spec_id must be an integer from 0 to %u", UINT32_MAX);
  if (type && type == weir_attr_type(weir_spirv_spec_constant_default_value(op)) &&
      weir_spirv_accepts_scalar(type))
    return WEIR_OK;
  return weir_op_error(op, "default value must be a bool, an integer or a float");
}

static weir_status check_constituent(const weir_op *op, const weir_attr *constituent,
                                     size_t index) {
  const weir_type *whole = weir_spirv_symbol_type(op), *type;
  if (weir_spirv_resolve_operand(op, constituent, &type) != WEIR_OK) return WEIR_FAILED;
  const weir_type *wanted = weir_spirv_element_type(whole, index);
  if (!wanted) return weir_op_error(op, "type %s has no element %zu", weir_type_text(whole), index);
  if (!type) return weir_op_error(op, "constituent %s is not a value", weir_attr_text(constituent));
  return weir_spirv_require_type(op, "a constituent", type, wanted);
}

weir_status weir_spirv_check_constituent_count(const weir_op *op, const weir_type *type,
                                               size_t given) {
  size_t count = weir_spirv_element_count(type);
  if (!count || count == given) return WEIR_OK;
  return weir_op_error(op, "has %zu constituents for the %zu of %s", given, count,
                       weir_type_text(type));
}

weir_status weir_spirv_check_spec_constant_composite(const weir_op *op) {
  const weir_type *type = weir_spirv_symbol_type(op);
  weir_attrs constituents = weir_attr_elements(weir_spirv_spec_constant_composite_constituents(op));
  if (!weir_spirv_is_composite(type) || !weir_spirv_accepts_value(type))
    return weir_op_error(op, "type must be a composite, not %s", weir_type_text(type));
  weir_status status = weir_spirv_check_constituent_count(op, type, constituents.count);
  for (size_t i = 0; i < constituents.count && status == WEIR_OK; i++)
    status = check_constituent(op, constituents.at[i], i);
  return status;
}

weir_status weir_spirv_check_spec_constant_replicate(const weir_op *op) {
  const weir_attr *constituent = weir_spirv_spec_constant_composite_replicate_ext_constituent(op);
  size_t members = weir_spirv_struct_member_types(weir_spirv_symbol_type(op)).count;
  weir_status status = check_constituent(op, constituent, 0);
  for (size_t i = 1; i < members && status == WEIR_OK; i++)
    status = check_constituent(op, constituent, i);
  return status;
}

weir_status weir_spirv_check_spec_constant_op(const weir_op *op) {
  const weir_spirv_instruction *instruction =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, weir_spirv_spec_constant_op_opcode(op));
  const weir_op_def *def = instruction ? weir_spirv_instruction_op_def(instruction) : NULL;
  if (!def || !(instruction->flags & WEIR_SPIRV_IS_REGULAR) || !(def->traits & WEIR_PURE))
    return weir_op_error(op, "opcode must be that of a pure op");
  if (!weir_spirv_accepts_value(weir_spirv_symbol_type(op)))
    return weir_op_error(op, "type must be a SPIR-V type");
  return weir_spirv_check_arguments(op, instruction,
                                    weir_attr_elements(weir_spirv_spec_constant_op_arguments(op)));
}
