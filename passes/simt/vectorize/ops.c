// Which function widens which op.
#include "vectorize/widener.h"

static void widen_local_index(weir_widener *w, const weir_op *op) {
  weir_value *first = w->gang_count == 1 ? weir_llvm_i32(w->b, 0) : weir_simt_gang_id(w->b);
  first = weir_llvm_mul_imm(w->b, first, w->gang.lanes);
  weir_pieces bases = {0};
  for_each_row (row, w)
    bases.at[row] = weir_llvm_add_imm(w->b, first, (int64_t)row * w->gang.row_length);
  weir_define_by_rows(w, weir_op_result(op, 0), bases);
}

static void run_once(weir_widener *w, const weir_op *op) {
  weir_op *copy = weir_clone(w->b, op, NULL);
  for (size_t i = 0; i < weir_op_results(op).count; i++)
    weir_define(w, weir_op_result(op, i), weir_wide_uniform(weir_op_result(copy, i)));
}

static void widen_barrier(weir_widener *w, const weir_op *op) {
  if (w->gang_count > 1) run_once(w, op);
}

static const struct {
  const weir_op_def *def;
  void (*widen)(weir_widener *w, const weir_op *op);
} wideners[] = {
    {&weir_llvm_constant_op, run_once},
    {&weir_llvm_zero_op, run_once},
    {&weir_llvm_addressof_op, run_once},
    {&weir_llvm_bitcast_op, weir_widen_arithmetic},
    {&weir_simt_load_op, weir_widen_access},
    {&weir_simt_store_op, weir_widen_access},
    {&weir_simt_atomic_op, weir_widen_atomic},
    {&weir_simt_atomic_cas_op, weir_widen_atomic},
    {&weir_simt_allocate_op, weir_widen_allocate},
    {&weir_simt_resource_op, run_once},
    {&weir_simt_group_id_op, run_once},
    {&weir_simt_group_count_op, run_once},
    {&weir_simt_local_index_op, widen_local_index},
    {&weir_simt_fence_op, run_once},
    {&weir_simt_barrier_op, widen_barrier},
    {&weir_simt_ballot_op, weir_widen_ballot},
    {&weir_simt_shuffle_op, weir_widen_shuffle},
    {&weir_simt_broadcast_first_op, weir_widen_broadcast_first},
    {&weir_simt_reduce_op, weir_widen_reduce},
};

static size_t find_widener(const weir_op *op) {
  size_t index = 0;
  while (index < WEIR_COUNT_OF(wideners) && !weir_op_is(op, wideners[index].def)) index++;
  return index;
}

static bool are_scalars(weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    const weir_type *type = weir_value_type(values.at[i]);
    if (!weir_is_integer(type) && !weir_is_float(type) && !weir_llvm_is_ptr(type)) return false;
  }
  return true;
}

static bool is_branch(const weir_op *op) {
  return weir_op_is(op, &weir_llvm_br_op) || weir_op_is(op, &weir_llvm_cond_br_op) ||
         weir_op_is(op, &weir_llvm_switch_op) || weir_op_is(op, &weir_llvm_unreachable_op) ||
         weir_op_is(op, &weir_simt_return_op);
}

static bool is_arithmetic(const weir_op *op) {
  size_t operands = weir_op_operands(op).count;
  return weir_op_has_trait(op, WEIR_ELEMENTWISE) && weir_op_has_trait(op, WEIR_PURE) &&
         weir_op_results(op).count == 1 && operands >= 1 && operands <= 3;
}

weir_status weir_check_widenable(const weir_op *kernel) {
  weir_for_each_op_within (op, kernel) {
    if (!are_scalars(weir_op_all_operands(op)) || !are_scalars(weir_op_results(op)))
      return weir_op_error(op, "cannot be widened, as it is not on scalars; run --scalarize first");
    if (find_widener(op) == WEIR_COUNT_OF(wideners) && !is_arithmetic(op) && !is_branch(op) &&
        !weir_op_is(op, &weir_simt_local_id_op))
      return weir_op_error(op, "cannot run on SIMD lanes");
  }
  return WEIR_OK;
}

void weir_widen_op(weir_widener *w, const weir_op *op) {
  w->op = op;
  w->b->location = weir_op_location(op);
  size_t index = find_widener(op);
  (index < WEIR_COUNT_OF(wideners) ? wideners[index].widen : weir_widen_arithmetic)(w, op);
}
