#include "checked_access.h"

static const struct {
  const weir_op_def *op;
  const char *what;
  size_t base; ///< The number of that operand. The offset and the size follow it.
} access_kinds[] = {
    {&weir_simt_load_op, "load", 0},
    {&weir_simt_store_op, "store", 1},
    {&weir_simt_atomic_op, "atomic", 1},
    {&weir_simt_atomic_cas_op, "atomic", 2},
};

static int64_t access_width(const weir_op *op) {
  const weir_value *data =
      weir_op_results(op).count ? weir_op_result(op, 0) : weir_op_operand(op, 0);
  return weir_llvm_is_ptr(weir_value_type(data)) ? 8 : weir_bit_width(weir_value_type(data)) / 8;
}

bool weir_is_checked_access(const weir_op *op, weir_checked_access *access) {
  for (size_t i = 0; i < WEIR_COUNT_OF(access_kinds); i++) {
    size_t base = access_kinds[i].base;
    if (!weir_op_is(op, access_kinds[i].op) || weir_op_operands(op).count < base + 3) continue;
    *access = (weir_checked_access){access_kinds[i].what, weir_op_operand(op, base),
                                    weir_op_operand(op, base + 1), weir_op_operand(op, base + 2),
                                    access_width(op)};
    return true;
  }
  return false;
}

weir_value *weir_build_is_outside(weir_builder *b, weir_checked_access access) {
  weir_value *slack = weir_llvm_constant_int(b, weir_value_type(access.size), access.width - 1);
  return weir_llvm_icmp(b, WEIR_LLVM_UGE, access.offset, weir_llvm_usub_sat(b, access.size, slack));
}
