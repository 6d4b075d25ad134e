#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_access.h>

// The fields base, offset and size follow the values that are written.
static int base_field(const weir_op *op) {
  if (weir_op_is(op, &weir_simt_load_op)) return 0;
  if (weir_op_is(op, &weir_simt_store_op) || weir_op_is(op, &weir_simt_atomic_op)) return 1;
  return weir_op_is(op, &weir_simt_atomic_cas_op) ? 2 : -1;
}

weir_memory_operands weir_memory_operands_of(const weir_op *op) {
  if (base_field(op) < 0) return (weir_memory_operands){0};
  size_t field = (size_t)base_field(op);
  return (weir_memory_operands){weir_op_operand(op, field), weir_op_operand(op, field + 1),
                                weir_op_operand(op, field + 2)};
}

void weir_set_memory_operands(weir_op *op, weir_memory_operands place) {
  size_t field = (size_t)base_field(op);
  weir_op_set_operand(op, field, place.base);
  weir_op_set_operand(op, field + 1, place.offset);
  weir_op_set_operand_field(op, field + 2, (weir_values){&place.size, place.size != NULL});
}

const weir_type *weir_accessed_type(const weir_op *op) {
  return weir_value_type(base_field(op) ? weir_op_operand(op, 0) : weir_op_result(op, 0));
}

weir_op *weir_allocation_of(const weir_op *op) {
  weir_op *source = weir_value_op(weir_memory_operands_of(op).base);
  return weir_op_is(source, &weir_simt_allocate_op) ? source : NULL;
}

bool weir_is_direct_access(const weir_use *use, const weir_op *allocation) {
  const weir_op *user = weir_use_op(use);
  bool is_stored = weir_use_index(use) == 0 && !weir_op_is(user, &weir_simt_load_op);
  return weir_allocation_of(user) == allocation && !is_stored;
}

weir_value *weir_room_for(weir_builder *b, weir_value *size, int64_t bytes) {
  return bytes == 1 ? size : weir_llvm_usub_sat_imm(b, size, bytes - 1);
}
