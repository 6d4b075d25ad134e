// Compiles the simt dialect's definitions, with their verifiers.
#include "load.h"
#include <weir/dialect/simt.h>

static bool is_numeric(const weir_type *type) {
  const weir_type *element = weir_element_type(type);
  return weir_llvm_is_value_type(type) && (weir_is_integer(element) || weir_is_float(element));
}

static bool is_storable(const weir_type *type) {
  if (weir_is_float(type)) return weir_float_type_format(type) <= WEIR_F64;
  if (weir_llvm_is_ptr(type)) return weir_llvm_address_space(type) == 0;
  unsigned width = weir_bit_width(type);
  return is_numeric(type) && (width == 8 || width == 16 || width == 32 || width == 64);
}

static weir_status verify_kernel(const weir_op *op) {
  weir_ints size = weir_simt_kernel_local_size(op);
  if (size.count != 3 || size.at[0] < 1 || size.at[1] < 1 || size.at[2] < 1)
    return weir_op_error(op, "needs a local size of three positive numbers");
  return WEIR_OK;
}

static weir_status verify_kernel_body(const weir_op *op) {
  if (!weir_op_body(op) || weir_block_args(weir_op_body(op)).count)
    return weir_op_error(op, "needs an entry block with no arguments");
  return WEIR_OK;
}

static weir_status verify_dimension(const weir_op *op) {
  int64_t dimension = weir_attr_int(weir_op_attr(op, "dimension"));
  if (dimension < 0 || dimension > 2) return weir_op_error(op, "dimension must be 0, 1 or 2");
  return WEIR_OK;
}

static weir_status verify_slot(const weir_op *op) {
  int32_t slot = weir_simt_resource_slot(op);
  if (slot < 0) return weir_op_error(op, "slot %d is negative", slot);
  return WEIR_OK;
}

static weir_status verify_allocate(const weir_op *op) {
  if (weir_simt_allocate_size(op) < 0) return weir_op_error(op, "size is negative");
  const weir_op *parent = weir_op_parent(op);
  if (!weir_op_is(parent, &weir_simt_kernel_op) || weir_op_body(parent) != weir_op_block(op))
    return weir_op_error(op, "must be in the entry block of a kernel");
  return WEIR_OK;
}

static weir_status verify_kind(const weir_op *op, const char *kind, bool is_for_floats) {
  const weir_type *type = weir_element_type(weir_value_type(weir_op_operand(op, 0)));
  if (is_for_floats ? weir_is_float(type) : weir_is_integer(type)) return WEIR_OK;
  return weir_op_error(op, "%s does not apply to %s", kind, weir_type_text(type));
}

static weir_status verify_atomic(const weir_op *op) {
  weir_llvm_atomic_kind kind = weir_simt_atomic_kind(op);
  if (kind == WEIR_LLVM_ATOMIC_XCHG) return WEIR_OK;
  return verify_kind(op, weir_enum_name(&weir_llvm_atomic_kind_attr_def, kind),
                     kind >= WEIR_LLVM_ATOMIC_FADD);
}

static weir_status verify_reduce(const weir_op *op) {
  int32_t cluster = weir_simt_reduce_cluster(op);
  if (cluster < 1 || WEIR_SUBGROUP_SIZE % cluster)
    return weir_op_error(op, "cluster must be 1, 2, 4 or 8, not %d", cluster);
  weir_simt_combine kind = weir_simt_reduce_kind(op);
  return verify_kind(op, weir_enum_name(&weir_simt_combine_attr_def, kind), kind >= WEIR_SIMT_FADD);
}

static weir_value *materialize_constant(weir_builder *b, const weir_attr *value,
                                        const weir_type *type) {
  return weir_llvm_dialect.materialize_constant(b, value, type);
}

#include "simt_ops.def"
