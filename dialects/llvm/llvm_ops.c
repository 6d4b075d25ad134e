// Compiles the dialect's definitions, with the tests behind their constraints.
#include "hooks.h"

static bool is_integer(const weir_type *type) {
  return weir_is_integer(type) && weir_llvm_is_value_type(type);
}
static bool is_byte(const weir_type *type) { return is_integer(type) && weir_bit_width(type) == 8; }

static bool is_first_class(const weir_type *type) {
  return weir_llvm_is_value_type(type) && !weir_llvm_is_aggregate(type);
}
static bool is_integer_like(const weir_type *type) {
  return weir_is_integer(weir_element_type(type)) && weir_llvm_is_value_type(type);
}
static bool is_float_like(const weir_type *type) {
  return weir_is_float(weir_element_type(type)) && weir_llvm_is_value_type(type);
}
static bool is_pointer_like(const weir_type *type) {
  return weir_llvm_is_ptr(weir_element_type(type)) && weir_llvm_is_value_type(type);
}
static bool is_comparable(const weir_type *type) {
  return is_integer_like(type) || is_pointer_like(type);
}

static bool is_vector(const weir_type *type) {
  return weir_is_vector(type) && weir_llvm_is_value_type(type);
}
static bool is_integer_vector(const weir_type *type) {
  return weir_is_vector(type) && is_integer_like(type);
}
static bool is_float_vector(const weir_type *type) {
  return weir_is_vector(type) && is_float_like(type);
}

static bool is_case_of(const weir_attr_def *def, const weir_attr *attr) {
  return weir_enum_name(def, weir_attr_int(attr)) != NULL;
}
static bool is_predicate(const weir_attr *attr) {
  return is_case_of(&weir_llvm_predicate_attr_def, attr);
}
static bool is_float_predicate(const weir_attr *attr) {
  return is_case_of(&weir_llvm_float_predicate_attr_def, attr);
}
static bool is_ordering(const weir_attr *attr) {
  return is_case_of(&weir_llvm_ordering_attr_def, attr);
}
static bool is_atomic_kind(const weir_attr *attr) {
  return is_case_of(&weir_llvm_atomic_kind_attr_def, attr);
}
static bool is_overflow(const weir_attr *attr) {
  return (weir_attr_int(attr) & ~(int64_t)(WEIR_LLVM_NSW | WEIR_LLVM_NUW)) == 0;
}
static bool is_alignment(const weir_attr *attr) {
  int64_t bytes = weir_attr_int(attr);
  return bytes > 0 && bytes <= INT32_MAX && (bytes & (bytes - 1)) == 0;
}

static const weir_type *with_success(const weir_type *type) {
  weir_context *ctx = weir_type_context(type);
  return weir_llvm_struct_type(ctx, WEIR_TYPES(type, weir_integer_type(ctx, 1)), false);
}

static weir_value *materialize_constant(weir_builder *b, const weir_attr *value,
                                        const weir_type *type) {
  if (!weir_llvm_is_value_type(type) || !weir_llvm_constant_has_type(value, type)) return NULL;
  return weir_llvm_constant(b, type, value);
}

#include "llvm_ops.def"

const weir_llvm_intrinsic *weir_llvm_intrinsic_of(const weir_op *op) {
  return weir_op_dialect(op) == &weir_llvm_dialect ? weir_op_def_of(op)->data : NULL;
}
