// The rules of the ops that make, walk and use pointers.
#include <weir/dialect/spirv_ops.h>

#include "signature.h"
#include "type_classes.h"

static weir_status require_storage_class(const weir_op *op, const char *what, const weir_type *type,
                                         weir_spirv_storage_class wanted) {
  if (weir_spirv_pointer_storage_class(type) == wanted) return WEIR_OK;
  const char *name = weir_enum_name(&weir_spirv_storage_class_attr_def, wanted);
  return weir_op_error(op, "%s must be in the storage class %s", what, name ? name : "of its base");
}

weir_status weir_spirv_check_variable(const weir_op *op) {
  if (weir_spirv_variable_storage_class(op) != WEIR_SPIRV_STORAGE_CLASS_FUNCTION)
    return weir_op_error(op, "is for the Function storage class; use spirv.GlobalVariable");
  return require_storage_class(op, "result", weir_spirv_output_type(op),
                               WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
}

weir_status weir_spirv_check_copy_memory(const weir_op *op) {
  const weir_type *target = weir_spirv_pointee(weir_spirv_input_type(op, 0));
  const weir_type *source = weir_spirv_pointee(weir_spirv_input_type(op, 1));
  return target && source ? weir_spirv_require_type(op, "the source's pointee", source, target)
                          : WEIR_OK;
}

// ---- Access chains

static size_t first_index_of(const weir_op_def *def) { return def->operands.count - 1; }

// A constant index, or SIZE_MAX.
static size_t constant_index(const weir_value *index) {
  const weir_attr *value = weir_value_constant(index);
  const weir_op *source = weir_value_op(index);
  if (weir_op_is(source, &weir_spirv_referenceof_op)) {
    const weir_op *symbol = weir_symbol_lookup(source, weir_spirv_referenceof_spec_const(source));
    if (weir_op_is(symbol, &weir_spirv_global_constant_op))
      value = weir_spirv_global_constant_value(symbol);
  }
  if (weir_attr_is(value, &weir_spirv_null_attr_def)) return 0;
  return weir_attr_is(value, &weir_integer_attr_def) ? (size_t)weir_attr_int(value) : SIZE_MAX;
}

// Follows the indices while they lead somewhere, and returns the number of the first that does not.
static size_t follow_indices(const weir_op_def *def, weir_values operands, const weir_type **type) {
  size_t next = first_index_of(def);
  *type = weir_spirv_pointee(weir_value_type(operands.at[0]));
  for (; *type && next < operands.count; next++) {
    size_t index = weir_spirv_accepts_structure(*type) ? constant_index(operands.at[next]) : 0;
    const weir_type *element = weir_spirv_element_type(*type, index);
    if (!element) break;
    *type = element;
  }
  return next;
}

const weir_type *weir_spirv_infer_access_chain(weir_context *ctx, const weir_op_spec *spec) {
  (void)ctx;
  const weir_type *type = NULL;
  if (!spec->operands.count) return NULL;
  if (follow_indices(spec->def, spec->operands, &type) != spec->operands.count || !type)
    return NULL;
  const weir_type *base = weir_value_type(spec->operands.at[0]);
  if (type == weir_spirv_pointee(base)) return base;
  return weir_spirv_pointer_type(type, weir_spirv_pointer_storage_class(base));
}

weir_status weir_spirv_check_access_chain(const weir_op *op) {
  const weir_type *type, *result = weir_spirv_output_type(op);
  size_t stop = follow_indices(weir_op_def_of(op), weir_op_operands(op), &type);
  if (stop < weir_op_operands(op).count)
    return weir_op_error(op,
                         weir_spirv_accepts_structure(type)
                             ? "operand %zu must be the constant number of a member of %s"
                             : "operand %zu indexes %s, which is not a composite",
                         stop, weir_type_text(type));
  if (weir_spirv_require_type(op, "the result's pointee", weir_spirv_pointee(result), type) !=
      WEIR_OK)
    return WEIR_FAILED;
  return require_storage_class(op, "result", result,
                               weir_spirv_pointer_storage_class(weir_spirv_input_type(op, 0)));
}

weir_status weir_spirv_check_array_length(const weir_op *op) {
  weir_types members =
      weir_spirv_struct_member_types(weir_spirv_pointee(weir_spirv_input_type(op, 0)));
  uint32_t member = (uint32_t)weir_spirv_array_length_array_member(op);
  if (member < members.count &&
      weir_type_is(members.at[member], &weir_spirv_runtime_array_type_def))
    return WEIR_OK;
  return weir_op_error(op, "must point to a struct whose member %u is a runtime array", member);
}

// ---- Casts, and ops that read or write through their last operand

static weir_status check_generic_cast(const weir_op *op, const weir_type *generic,
                                      const weir_type *specific) {
  if (weir_spirv_check_address_cast(op) != WEIR_OK) return WEIR_FAILED;
  generic = weir_spirv_pointer_in(generic);
  specific = weir_spirv_pointer_in(specific);
  weir_spirv_storage_class storage_class = weir_spirv_pointer_storage_class(specific);
  if (weir_spirv_pointer_storage_class(generic) != WEIR_SPIRV_STORAGE_CLASS_GENERIC ||
      storage_class == WEIR_SPIRV_STORAGE_CLASS_GENERIC)
    return weir_op_error(op, "cannot cast %s to %s", weir_type_text(weir_spirv_input_type(op, 0)),
                         weir_type_text(weir_spirv_output_type(op)));
  const weir_type *from = weir_spirv_pointee(generic), *to = weir_spirv_pointee(specific);
  return from && to && from != to ? weir_op_error(op, "must keep the pointee's type") : WEIR_OK;
}

weir_status weir_spirv_check_cast_to_generic(const weir_op *op) {
  return check_generic_cast(op, weir_spirv_output_type(op), weir_spirv_input_type(op, 0));
}

weir_status weir_spirv_check_cast_from_generic(const weir_op *op) {
  return check_generic_cast(op, weir_spirv_input_type(op, 0), weir_spirv_output_type(op));
}

// NULL for an untyped pointer.
static const weir_type *last_pointee(const weir_op *op) {
  return weir_spirv_pointee(weir_spirv_input_type(op, weir_op_operands(op).count - 1));
}

weir_status weir_spirv_check_atomic_flag(const weir_op *op) {
  if (!last_pointee(op) || weir_spirv_accepts_int32(last_pointee(op))) return WEIR_OK;
  return weir_op_error(op, "must point to a 32-bit integer");
}

weir_status weir_spirv_check_float_output(const weir_op *op) {
  if (!last_pointee(op)) return WEIR_OK;
  return weir_spirv_require_type(op, "the pointee", last_pointee(op), weir_spirv_output_type(op));
}

weir_status weir_spirv_check_integer_output(const weir_op *op) {
  const weir_type *pointee = last_pointee(op);
  if (!pointee || (weir_spirv_accepts_ints(pointee) &&
                   weir_spirv_same_shape(pointee, weir_spirv_output_type(op))))
    return WEIR_OK;
  return weir_op_error(op, "must point to an integer for each component of its result");
}

weir_status weir_spirv_check_vector_load(const weir_op *op) {
  weir_attrs attrs = weir_op_attr_fields(op);
  int64_t count = attrs.count ? weir_attr_int(attrs.at[0]) : 1;
  if ((int64_t)weir_element_count(weir_spirv_output_type(op)) == count) return WEIR_OK;
  return weir_op_error(op, "result must have %lld components", (long long)count);
}
