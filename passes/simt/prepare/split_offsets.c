// simt-split-offsets: brings the constant part of each offset to the outside. Once cse has run,
// neighbouring accesses such as a[i] and a[i + 1] have the rest in common, and can be merged.
#include "analysis/accesses.h"
#include "vectorize/prepare.h"
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_passes.h>

enum { LARGEST_CONSTANT = 1 << 14 };

// If `*value` is `def` of something and a small positive constant, takes it apart.
static bool peel(weir_value **value, const weir_op_def *def, int64_t *constant) {
  const weir_op *op = weir_value_op(*value);
  int64_t found;
  if (!weir_op_is(op, def) || !weir_value_is_int(weir_op_operand(op, 1), &found) || found <= 0 ||
      found > LARGEST_CONSTANT)
    return false;
  *constant = found;
  *value = weir_op_operand(op, 0);
  return true;
}

// sext(i + c) * scale differs from sext(i) * scale + c * scale where i + c wraps. Then the first is
// negative and the second at least 2^31 * scale, so limiting the size to that makes them alike.
static weir_status split_index(weir_op *op) {
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_value *index = place.offset;
  int64_t member = 0, scale = 1, addend = 0;
  peel(&index, &weir_llvm_add_op, &member);
  peel(&index, &weir_llvm_mul_op, &scale);
  if (!weir_op_is(weir_value_op(index), &weir_llvm_sext_op) ||
      member + weir_byte_size(weir_accessed_type(op)) > scale)
    return WEIR_OK;
  index = weir_op_operand(weir_value_op(index), 0);
  if (weir_bit_width(weir_value_type(index)) != 32) return WEIR_OK;

  weir_builder b = weir_builder_before(op);
  place.size = weir_llvm_umin_imm(&b, place.size, scale << 31);
  if (peel(&index, &weir_llvm_add_op, &addend)) {
    weir_value *wide = weir_llvm_sext(&b, weir_int_type(&b, 64), index);
    place.offset =
        weir_llvm_add_imm(&b, weir_llvm_mul_imm(&b, wide, scale), addend * scale + member);
  }
  weir_set_memory_operands(op, place);
  return b.status;
}

static weir_status run(weir_pass *pass) {
  weir_schedule *schedule = weir_schedule_create(pass->arena, pass->root);
  if (!schedule || weir_prepare_kernel(schedule, pass->root) != WEIR_OK) return WEIR_FAILED;
  weir_for_each_op_within (op, pass->root)
    if (weir_memory_operands_of(op).size && split_index(op) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

const weir_pass_def weir_simt_split_offsets_pass = {
    .name = "simt-split-offsets",
    .summary =
        "Separates the constant part of each offset, so that neighbouring accesses can merge.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
