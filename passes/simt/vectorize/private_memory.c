// Lays out the private memory of a gang's lanes in one allocation.
#include "analysis/accesses.h"
#include "analysis/bounds.h"
#include "analysis/linear.h"
#include "vectorize/prepare.h"
#include <weir/internal/llvm_build.h>

enum { DEEPEST_TERM = 16 };

static unsigned known_alignment(const weir_value *value, unsigned depth) {
  int64_t number;
  if (weir_value_is_int(value, &number)) return weir_low_zero_bits(number);
  const weir_op *op = depth < DEEPEST_TERM ? weir_value_op(value) : NULL;
  if (weir_op_is(op, &weir_llvm_sext_op)) return known_alignment(weir_op_operand(op, 0), depth + 1);
  if (weir_op_is(op, &weir_llvm_mul_op))
    return known_alignment(weir_op_operand(op, 1), DEEPEST_TERM);
  if (!weir_op_is(op, &weir_llvm_add_op)) return 0;
  unsigned right = known_alignment(weir_op_operand(op, 1), depth + 4);
  unsigned left = known_alignment(weir_op_operand(op, 0), depth + 1);
  return WEIR_MIN(left, right);
}

// The bytes in the widest access, or 0 if the lanes' memory cannot alternate.
static int64_t granule_of(const weir_op *allocation) {
  int64_t granule = 1;
  weir_for_each_use (use, weir_op_result(allocation, 0)) {
    if (!weir_is_direct_access(use, allocation)) return 0;
    int64_t bytes = weir_byte_size(weir_accessed_type(weir_use_op(use)));
    if (known_alignment(weir_memory_operands_of(weir_use_op(use)).offset, 0) <
        weir_low_zero_bits(bytes))
      return 0;
    granule = WEIR_MAX(granule, bytes);
  }
  return granule;
}

typedef struct layout {
  const weir_bounds *bounds;
  weir_value *lane;
  int64_t lanes, granule; // Each lane has `granule` bytes in turn.
  int64_t size;           // For one lane.
} layout;

// The i32 offset of an access, brought within one lane's memory.
static weir_value *confined_offset(weir_builder *b, const layout *l, const weir_op *op) {
  weir_value *offset = weir_memory_operands_of(op).offset;
  weir_interval range = weir_bounds_of(l->bounds, offset);
  int64_t last = l->size - weir_byte_size(weir_accessed_type(op)), constant = 0;
  const weir_op *step = weir_value_op(offset);
  if (weir_op_is(step, &weir_llvm_add_op) && weir_value_is_int(weir_op_operand(step, 1), &constant))
    step = weir_value_op(weir_op_operand(step, 0));
  offset = weir_llvm_add_imm(b, weir_op_operand(step, 0), constant);
  if (range.low >= 0 && range.high <= last) return offset;
  return weir_llvm_umin_imm(b, offset, last);
}

static weir_status relocate(const layout *l, weir_op *op) {
  weir_builder b = weir_builder_before(op);
  weir_value *offset = confined_offset(&b, l, op);
  weir_value *own = weir_llvm_mul_imm(&b, l->lane, l->granule);
  if (l->granule == weir_byte_size(weir_accessed_type(op))) {
    offset = weir_llvm_mul_imm(&b, offset, l->lanes);
  } else if (l->granule < l->size) {
    weir_value *within = weir_llvm_and_imm(&b, offset, l->granule - 1);
    own = weir_llvm_add(&b, own, within);
    offset = weir_llvm_mul_imm(&b, weir_llvm_sub(&b, offset, within), l->lanes);
  }
  offset = weir_llvm_sext(&b, weir_int_type(&b, 64), weir_llvm_add(&b, offset, own));
  weir_set_memory_operands(
      op, (weir_memory_operands){.base = weir_memory_operands_of(op).base, .offset = offset});
  return b.status;
}

static weir_status share_out(weir_arena *arena, layout l, weir_op *allocation) {
  weir_value *memory = weir_op_result(allocation, 0);
  WEIR_VECTOR(weir_use *) escapes = {0};
  weir_op_vector accesses = {0};
  weir_for_each_use (use, memory) {
    if (weir_is_direct_access(use, allocation)) weir_push(arena, &accesses, weir_use_op(use));
    else weir_push(arena, &escapes, use);
  }
  l.size = (int64_t)weir_align_up((uint64_t)WEIR_MAX(weir_simt_allocate_size(allocation), 1), 8);
  l.granule = granule_of(allocation);
  if (!l.granule) l.granule = l.size = (int64_t)weir_align_up((uint64_t)l.size, 64);
  weir_simt_allocate_set_size(allocation, l.size * l.lanes);

  weir_builder b = weir_builder_after(allocation);
  l.lane = weir_llvm_and_imm(&b, weir_simt_local_index(&b), l.lanes - 1);
  if (escapes.count) {
    weir_value *start = weir_llvm_ptrtoint(&b, weir_int_type(&b, 64), memory);
    weir_value *own =
        weir_llvm_mul_imm(&b, weir_llvm_zext(&b, weir_int_type(&b, 64), l.lane), l.size);
    own = weir_llvm_inttoptr(&b, weir_value_type(memory), weir_llvm_add(&b, start, own));
    for (size_t i = 0; i < escapes.count; i++)
      weir_op_set_operand(weir_use_op(escapes.at[i]), weir_use_index(escapes.at[i]), own);
  }
  for (size_t i = 0; i < accesses.count; i++)
    if (relocate(&l, accesses.at[i]) != WEIR_OK) return WEIR_FAILED;
  return b.status;
}

weir_status weir_share_out_private_memory(weir_schedule *schedule, weir_op *kernel,
                                          weir_gang gang) {
  if (gang.lanes == 1) return WEIR_OK;
  layout l = {.lanes = gang.lanes};
  l.bounds = weir_find_bounds(schedule, weir_kernel_facts_of(kernel).invocations);
  weir_for_each_op (op, weir_op_body(kernel))
    if (weir_op_is(op, &weir_simt_allocate_op) &&
        weir_simt_allocate_space(op) == WEIR_SIMT_PRIVATE &&
        share_out(schedule->arena, l, op) != WEIR_OK)
      return WEIR_FAILED;
  return WEIR_OK;
}
