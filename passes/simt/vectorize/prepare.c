#include "vectorize/prepare.h"
#include "analysis/accesses.h"
#include <weir/internal/cfg.h>
#include <weir/internal/llvm_build.h>
#include <weir/rewrite.h>

// How far into an offset's expression narrowing looks.
enum { DEEPEST_TERM = 12 };

// A 32-bit value, or NULL for none, plus a constant.
typedef struct narrow_sum {
  weir_value *value;
  uint32_t constant;
} narrow_sum;

typedef struct preparer {
  weir_arena *arena;
  weir_map narrowed;
  weir_status status;
} preparer;

static weir_builder builder_after_definition(weir_value *value) {
  if (weir_value_op(value)) return weir_builder_after(weir_value_op(value));
  return weir_builder_before(weir_block_first_op(weir_value_block(value)));
}

static narrow_sum narrow(preparer *p, weir_value *value, unsigned depth);

static narrow_sum narrow_operand(preparer *p, const weir_op *op, size_t index, unsigned depth) {
  return narrow(p, weir_op_operand(op, index), depth + 1);
}

static narrow_sum take_apart(preparer *p, weir_builder *b, weir_value *value, unsigned depth) {
  const weir_op *op = depth < DEEPEST_TERM ? weir_value_op(value) : NULL;
  bool is_narrow = weir_bit_width(weir_value_type(value)) == 32;
  int64_t factor;
  if (weir_op_is(op, &weir_llvm_add_op)) {
    narrow_sum x = narrow_operand(p, op, 0, depth), y = narrow_operand(p, op, 1, depth);
    if (is_narrow && !x.constant && !y.constant) return (narrow_sum){value, 0};
    weir_value *either = x.value ? x.value : y.value;
    return (narrow_sum){x.value && y.value ? weir_llvm_add(b, x.value, y.value) : either,
                        x.constant + y.constant};
  }
  if (weir_op_is(op, &weir_llvm_mul_op) && weir_value_is_int(weir_op_operand(op, 1), &factor)) {
    narrow_sum x = narrow_operand(p, op, 0, depth);
    if (is_narrow && !x.constant) return (narrow_sum){value, 0};
    return (narrow_sum){x.value ? weir_llvm_mul_imm(b, x.value, factor) : NULL,
                        x.constant * (uint32_t)factor};
  }
  bool is_signed = weir_op_is(op, &weir_llvm_sext_op);
  if (is_signed || weir_op_is(op, &weir_llvm_zext_op)) {
    value = weir_op_operand(op, 0);
    if (weir_bit_width(weir_value_type(value)) == 32) return narrow(p, value, depth + 1);
  }
  return (narrow_sum){weir_llvm_resize(b, weir_int_type(b, 32), value, is_signed), 0};
}

static narrow_sum narrow(preparer *p, weir_value *value, unsigned depth) {
  int64_t number;
  if (weir_value_is_int(value, &number)) return (narrow_sum){NULL, (uint32_t)number};
  const narrow_sum *known = weir_map_get(&p->narrowed, weir_value_id(value));
  if (known) return *known;
  weir_builder b = builder_after_definition(value);
  narrow_sum sum = take_apart(p, &b, value, depth);
  if (b.status != WEIR_OK) p->status = WEIR_FAILED;
  weir_map_put(p->arena, &p->narrowed, weir_value_id(value),
               weir_arena_copy(p->arena, &sum, 1, sizeof sum));
  return sum;
}

// The constant stays apart only if it is small, as weir_find_accesses() expects.
static void set_narrow_offset(weir_builder *b, weir_op *op, narrow_sum sum) {
  int64_t constant = (int32_t)sum.constant;
  if (!sum.value || constant > INT32_MAX / 4 || constant < INT32_MIN / 4) {
    sum.value = sum.value ? weir_llvm_add_imm(b, sum.value, constant) : weir_llvm_i32(b, constant);
    constant = 0;
  }
  weir_value *wide = weir_llvm_sext(b, weir_int_type(b, 64), sum.value);
  weir_set_memory_operands(op, (weir_memory_operands){weir_memory_operands_of(op).base,
                                                      weir_llvm_add_imm(b, wide, constant), NULL});
}

static void move_address_into_offset(weir_builder *b, weir_op *op) {
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_value *address = weir_op_operand(weir_value_op(place.base), 0);
  address = weir_llvm_resize(b, weir_int_type(b, 64), address, false);
  const weir_op *sum = weir_value_op(place.offset);
  int64_t constant;
  if (weir_op_is(sum, &weir_llvm_add_op) && weir_value_is_int(weir_op_operand(sum, 1), &constant))
    place.offset =
        weir_llvm_add_imm(b, weir_llvm_add(b, address, weir_op_operand(sum, 0)), constant);
  else place.offset = weir_llvm_add(b, address, place.offset);
  place.base = weir_llvm_zero(b, weir_value_type(place.base));
  weir_set_memory_operands(op, place);
}

static weir_value *local_id(weir_builder *b, weir_ints size, int32_t dimension) {
  int64_t stride = 1, beyond = 1;
  for (int32_t i = 0; i < 3; i++)
    if (i != dimension) *(i < dimension ? &stride : &beyond) *= size.at[i];
  if (size.at[dimension] == 1) return weir_llvm_i32(b, 0);
  weir_value *id = weir_simt_local_index(b);
  if (stride > 1) id = weir_llvm_udiv_imm(b, id, stride);
  return beyond > 1 ? weir_llvm_urem_imm(b, id, size.at[dimension]) : id;
}

static weir_status expand_local_ids(weir_op *kernel) {
  weir_for_each_op_within (op, kernel) {
    if (!weir_op_is(op, &weir_simt_local_id_op)) continue;
    weir_builder b = weir_builder_before(op);
    weir_value *id =
        local_id(&b, weir_simt_kernel_local_size(kernel), weir_simt_local_id_dimension(op));
    if (weir_replace(&b, op, id) != WEIR_OK) return WEIR_FAILED;
  }
  return WEIR_OK;
}

void weir_erase_unreachable_code(weir_arena *arena, weir_op *kernel) {
  weir_region *region = weir_op_region(kernel, 0);
  const weir_dominance *dominance = weir_dominance_compute(arena, region);
  weir_for_each_block (block, region) {
    if (weir_block_is_reachable(dominance, block)) continue;
    for (const weir_edge *edge; (edge = weir_block_first_reference(block));)
      weir_op_set_reference(weir_edge_op(edge), weir_edge_index(edge), NULL);
  }
  weir_erase_unreachable_blocks(region);
}

weir_status weir_prepare_kernel(weir_schedule *schedule, weir_op *kernel) {
  preparer p = {.arena = schedule->arena, .status = expand_local_ids(kernel)};
  for (size_t i = 0; i < schedule->stops.count; i++) {
    weir_for_each_op (op, schedule->stops.at[i]->block) {
      weir_memory_operands place = weir_memory_operands_of(op);
      weir_builder b = weir_builder_before(op);
      if (weir_allocation_of(op)) set_narrow_offset(&b, op, narrow(&p, place.offset, 0));
      else if (!place.size && weir_op_is(weir_value_op(place.base), &weir_llvm_inttoptr_op))
        move_address_into_offset(&b, op);
      if (b.status != WEIR_OK) p.status = WEIR_FAILED;
    }
  }
  return p.status;
}
