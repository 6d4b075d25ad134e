#include <math.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_kernel.h>

int64_t weir_simt_invocations(const weir_op *kernel) {
  weir_ints size = weir_simt_kernel_local_size(kernel);
  return size.at[0] * size.at[1] * size.at[2];
}

// ---- Subgroups

bool weir_is_subgroup_size(int64_t lanes) {
  return lanes >= WEIR_DEFAULT_SUBGROUP_SIZE && lanes <= WEIR_MAX_LANES &&
         weir_is_power_of_two((uint64_t)lanes);
}

unsigned weir_simt_subgroup_size(const weir_op *op) {
  while (op && !weir_op_is(op, &weir_simt_kernel_op)) op = weir_op_parent(op);
  int32_t size = op ? weir_simt_kernel_subgroup_size(op) : 0;
  return size ? (unsigned)size : WEIR_DEFAULT_SUBGROUP_SIZE;
}

bool weir_is_workgroup_barrier(const weir_op *op) {
  return weir_op_is(op, &weir_simt_barrier_op) && !weir_simt_barrier_subgroup(op);
}

bool weir_is_subgroup_op(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_CONVERGENT) && !weir_is_workgroup_barrier(op);
}

weir_value *weir_simt_whole_ballot(weir_builder *b, weir_value *predicate) {
  weir_value *low = weir_simt_ballot(b, predicate);
  if (weir_simt_subgroup_size(weir_block_parent(b->block)) <= 32) return low;
  weir_value *high = weir_simt_ballot(b, predicate);
  if (!b->status) weir_simt_ballot_set_high(weir_value_op(high), true);
  low = weir_llvm_zext(b, weir_int_type(b, 64), low);
  high = weir_llvm_shl_imm(b, weir_llvm_zext(b, weir_int_type(b, 64), high), 32);
  return weir_llvm_or(b, low, high);
}

static const weir_op_def *const combiners[] = {
    [WEIR_SIMT_ADD] = &weir_llvm_add_op,     [WEIR_SIMT_MUL] = &weir_llvm_mul_op,
    [WEIR_SIMT_SMIN] = &weir_llvm_smin_op,   [WEIR_SIMT_SMAX] = &weir_llvm_smax_op,
    [WEIR_SIMT_UMIN] = &weir_llvm_umin_op,   [WEIR_SIMT_UMAX] = &weir_llvm_umax_op,
    [WEIR_SIMT_AND] = &weir_llvm_and_op,     [WEIR_SIMT_OR] = &weir_llvm_or_op,
    [WEIR_SIMT_XOR] = &weir_llvm_xor_op,     [WEIR_SIMT_FADD] = &weir_llvm_fadd_op,
    [WEIR_SIMT_FMUL] = &weir_llvm_fmul_op,   [WEIR_SIMT_FMIN] = &weir_llvm_minnum_op,
    [WEIR_SIMT_FMAX] = &weir_llvm_maxnum_op,
};

weir_value *weir_simt_combined(weir_builder *b, weir_simt_combine kind, weir_value *x,
                               weir_value *y) {
  return weir_llvm_binary(b, combiners[kind], x, y);
}

weir_value *weir_simt_identity(weir_builder *b, weir_simt_combine kind, const weir_type *type) {
  int64_t greatest = (int64_t)weir_zero_extend(INT64_MAX, weir_element_width(type) - 1);
  switch (kind) {
  case WEIR_SIMT_MUL: return weir_llvm_constant_int(b, type, 1);
  case WEIR_SIMT_SMIN: return weir_llvm_constant_int(b, type, greatest);
  case WEIR_SIMT_SMAX: return weir_llvm_constant_int(b, type, ~greatest);
  case WEIR_SIMT_UMIN:
  case WEIR_SIMT_AND: return weir_llvm_constant_int(b, type, -1);
  case WEIR_SIMT_FMUL: return weir_llvm_constant_float(b, type, 1);
  case WEIR_SIMT_FMIN: return weir_llvm_constant_float(b, type, INFINITY);
  case WEIR_SIMT_FMAX: return weir_llvm_constant_float(b, type, -INFINITY);
  default: return weir_llvm_zero_bits(b, type);
  }
}

// ---- After widening

weir_simt_layout weir_simt_layout_of(const weir_op *kernel) {
  return (weir_simt_layout){
      weir_simt_kernel_simt_lanes(kernel), weir_simt_kernel_simt_gangs(kernel),
      weir_simt_kernel_simt_scratch_size(kernel), weir_simt_kernel_simt_group_memory(kernel),
      weir_simt_kernel_simt_margins(kernel)};
}

void weir_simt_set_layout(weir_op *kernel, weir_simt_layout layout) {
  weir_simt_kernel_set_simt_lanes(kernel, layout.lanes);
  if (layout.gangs) weir_simt_kernel_set_simt_gangs(kernel, layout.gangs);
  else weir_op_set_attr(kernel, "simt.gangs", NULL);
  weir_simt_kernel_set_simt_scratch_size(kernel, layout.scratch_size);
  weir_simt_kernel_set_simt_group_memory(kernel, layout.group_memory);
  weir_simt_kernel_set_simt_margins(kernel, layout.margins);
}

weir_status weir_check_scratch_size(const weir_op *culprit, int64_t size) {
  if (size <= WEIR_MAX_SCRATCH) return WEIR_OK;
  return weir_op_error(culprit, "takes a workgroup's memory past the limit of %d bytes",
                       WEIR_MAX_SCRATCH);
}

static bool are_ranges_within(weir_ints ranges, int64_t size) {
  for (size_t i = 0; i + 1 < ranges.count; i += 2)
    if (ranges.at[i] < 0 || ranges.at[i + 1] < 0 || ranges.at[i + 1] > size - ranges.at[i])
      return false;
  return ranges.count % 2 == 0;
}

weir_status weir_simt_verify_layout(const weir_op *kernel) {
  weir_simt_layout layout = weir_simt_layout_of(kernel);
  if (layout.lanes && (!weir_is_power_of_two((uint64_t)layout.lanes) || layout.lanes < 0 ||
                       layout.lanes > WEIR_MAX_LANES))
    return weir_op_error(kernel, "needs simt.lanes to be a power of two up to %d", WEIR_MAX_LANES);
  if (layout.gangs &&
      (!layout.lanes || layout.gangs != (weir_simt_invocations(kernel) - 1) / layout.lanes + 1))
    return weir_op_error(kernel, "needs simt.gangs of simt.lanes to just cover its workgroup");
  if (layout.scratch_size < 0 || !are_ranges_within(layout.group_memory, layout.scratch_size) ||
      !are_ranges_within(layout.margins, layout.scratch_size))
    return weir_op_error(kernel, "needs simt.group_memory and simt.margins to be offsets and sizes "
                                 "within simt.scratch_size");
  return weir_check_scratch_size(kernel, layout.scratch_size);
}

weir_value *weir_simt_constant_bytes(weir_builder *b, weir_op *kernel, const char *name,
                                     weir_string bytes) {
  const weir_attr *symbol = weir_string_attr(b->context, weir_str(name));
  if (!weir_symbol_lookup(kernel, symbol)) {
    weir_builder outside = weir_builder_before(kernel);
    weir_op *global =
        weir_llvm_global(&outside, weir_str(name),
                         weir_llvm_array_type(weir_int_type(b, 8), bytes.count), WEIR_LLVM_PRIVATE);
    weir_llvm_global_set_constant(global, true);
    weir_llvm_global_set_value(global, weir_string_attr(b->context, bytes));
  }
  return weir_llvm_addressof(b, weir_llvm_ptr_type(b->context), symbol);
}

// ---- Control flow

bool weir_simt_heads_a_loop(const weir_block *block) {
  const weir_op *branch = weir_block_last_op(block);
  return weir_op_def_of(branch)->references.count > WEIR_LLVM_CONTINUE &&
         weir_op_reference(branch, WEIR_LLVM_CONTINUE);
}

weir_op *weir_simt_empty_header(weir_block *header) {
  weir_op *branch = weir_block_last_op(header);
  weir_block *rest = weir_block_split(header, weir_block_first_op(header));
  weir_builder b = weir_builder_at_end(header, weir_op_location(branch));
  weir_op *jump = weir_llvm_br(&b, (weir_successor){.block = rest});
  if (!weir_simt_heads_a_loop(rest)) return jump;

  weir_block *latch = weir_op_reference(branch, WEIR_LLVM_CONTINUE);
  weir_op_set_reference(jump, WEIR_LLVM_MERGE, weir_op_reference(branch, WEIR_LLVM_MERGE));
  weir_op_set_reference(jump, WEIR_LLVM_CONTINUE, latch == header ? rest : latch);
  weir_op_set_reference(branch, WEIR_LLVM_MERGE, NULL);
  weir_op_set_reference(branch, WEIR_LLVM_CONTINUE, NULL);
  return jump;
}
