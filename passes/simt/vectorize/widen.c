// simt-widen: analyses a kernel, chooses its gang, and replaces its body with the gang's.
#include "analysis/lanes.h"
#include "prepare/split_offsets.h"
#include "vectorize/widener.h"
#include <weir/internal/cfg.h>
#include <weir/internal/simt_passes.h>

// ---- Which function widens which op

static void widen_local_index(weir_widener *w, const weir_op *op) {
  weir_value *first = w->gang_count == 1 ? weir_llvm_i32(w->b, 0) : weir_simt_gang_id(w->b);
  first = weir_llvm_mul_imm(w->b, first, w->gang.lanes);
  weir_parts bases = {0};
  for_each_row (row, w)
    bases.at[row] = weir_llvm_add_imm(w->b, first, (int64_t)row * w->gang.row_length);
  weir_define_each(w, weir_op_result(op, 0), bases, w->gang.row_length);
}

static void run_once(weir_widener *w, const weir_op *op) {
  weir_op *copy = weir_clone(w->b, op, NULL);
  for (size_t i = 0; i < weir_op_results(op).count; i++)
    weir_define(w, weir_op_result(op, i), weir_wide_uniform(weir_op_result(copy, i)));
}

// One thread runs a whole workgroup, so only what other workgroups can see needs a fence.
static bool orders_for_other_threads(weir_simt_scope scope, int64_t semantics) {
  return scope == WEIR_SIMT_FOR_DISPATCH && semantics & (WEIR_SIMT_BUFFERS | WEIR_SIMT_IMAGES);
}

static void widen_fence(weir_widener *w, const weir_op *op) {
  int64_t semantics = weir_op_attr(op, "semantics") ? weir_simt_fence_semantics(op) : -1;
  if (orders_for_other_threads(weir_simt_fence_scope(op), semantics)) weir_simt_fence(w->b);
}

// The lanes of a gang, and so of a subgroup, do everything in step.
static void widen_barrier(weir_widener *w, const weir_op *op) {
  if (orders_for_other_threads(weir_simt_barrier_scope(op), weir_simt_barrier_semantics(op)))
    weir_simt_fence(w->b);
  if (!weir_is_workgroup_barrier(op) || w->gang_count == 1) return;
  weir_simt_barrier(w->b);
  if (w->frame) weir_llvm_select_frame(w->b, w->frame);
}

static weir_widen_fn *widener_for(const weir_op *op) {
  static const struct {
    const weir_op_def *def;
    weir_widen_fn *widen;
  } wideners[] = {
      {&weir_llvm_constant_op, run_once},
      {&weir_llvm_zero_op, run_once},
      {&weir_llvm_addressof_op, run_once},
      {&weir_llvm_clock_op, run_once},
      {&weir_llvm_bitcast_op, weir_widen_arithmetic},
      {&weir_simt_load_op, weir_widen_access},
      {&weir_simt_store_op, weir_widen_access},
      {&weir_simt_atomic_op, weir_widen_atomic},
      {&weir_simt_atomic_cas_op, weir_widen_atomic},
      {&weir_simt_call_op, weir_widen_call},
      {&weir_simt_watch_op, weir_widen_watch},
      {&weir_simt_statement_op, weir_widen_statement},
      {&weir_simt_allocate_op, weir_widen_allocate},
      {&weir_simt_resource_op, run_once},
      {&weir_simt_group_id_op, run_once},
      {&weir_simt_group_count_op, run_once},
      {&weir_simt_group_span_op, run_once},
      {&weir_simt_local_index_op, widen_local_index},
      {&weir_simt_fence_op, widen_fence},
      {&weir_simt_barrier_op, widen_barrier},
      {&weir_simt_ballot_op, weir_widen_ballot},
      {&weir_simt_shuffle_op, weir_widen_shuffle},
      {&weir_simt_broadcast_first_op, weir_widen_broadcast_first},
      {&weir_simt_reduce_op, weir_widen_reduce},
      {&weir_simt_matrix_load_op, weir_widen_matrix_access},
      {&weir_simt_matrix_store_op, weir_widen_matrix_access},
      {&weir_simt_matrix_multiply_op, weir_widen_matrix_multiply},
  };
  for (size_t i = 0; i < WEIR_COUNT_OF(wideners); i++)
    if (weir_op_is(op, wideners[i].def)) return wideners[i].widen;
  size_t operands = weir_op_operands(op).count;
  bool is_arithmetic = weir_op_has_trait(op, WEIR_ELEMENTWISE) &&
                       weir_op_has_trait(op, WEIR_PURE) && weir_op_results(op).count == 1 &&
                       operands >= 1 && operands <= 3;
  return is_arithmetic ? weir_widen_arithmetic : NULL;
}

static void widen_op(weir_widener *w, const weir_op *op) { widener_for(op)(w, op); }

// ---- What can be widened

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

static weir_status check_ops(const weir_op *kernel) {
  weir_for_each_op_within (op, kernel) {
    if (!are_scalars(weir_op_all_operands(op)) || !are_scalars(weir_op_results(op)))
      return weir_op_error(op, "cannot be widened, as it is not on scalars; run --scalarize first");
    if (!widener_for(op) && !is_branch(op) && !weir_op_is(op, &weir_simt_local_id_op))
      return weir_op_error(op, "cannot run on SIMD lanes");
  }
  return WEIR_OK;
}

// ---- The pass

static weir_status analyse(weir_widener *w, weir_pass *pass, unsigned lanes) {
  w->schedule = weir_split_offsets(pass);
  if (!w->schedule) return WEIR_FAILED;
  w->offsets = weir_offsets_of(pass, w->schedule);
  w->facts = weir_kernel_facts_of(w->kernel);
  w->gang = weir_choose_gang(w, lanes);
  w->part_lanes = weir_part_lanes(w->facts.target, w->gang.lanes);
  w->part_count = w->gang.lanes == 1 ? 0 : w->gang.lanes / w->part_lanes;
  w->row_count = weir_row_count(w->gang);
  w->gang_count = (w->facts.invocations + w->gang.lanes - 1) / w->gang.lanes;
  weir_settle_lanes(w->offsets, w->gang_count * w->gang.lanes);
  if (weir_share_out_private_memory(w)) return WEIR_FAILED;
  w->shapes = weir_find_shapes(w->arena, w->schedule, w->gang, weir_shape_across_lanes);
  w->accesses = weir_find_accesses(w->shapes, w->offsets);
  weir_find_group_dependents(w);
  return WEIR_OK;
}

static weir_status replace_body(weir_widener *w) {
  w->body = weir_detached_region(weir_op_module(w->kernel));
  w->ssa = weir_llvm_ssa_create(w->arena, w->body);
  weir_linearize(w, widen_op);
  if (w->b->status || weir_ssa_finish(w->ssa)) return WEIR_FAILED;

  weir_region *region = weir_op_region(w->kernel, 0);
  weir_block_vector original = {0};
  weir_for_each_block (block, region) weir_push(w->arena, &original, block);
  if (weir_blocks_erase(WEIR_AS(weir_blocks, original))) return WEIR_FAILED;
  weir_region_move_blocks(w->body, region, NULL);
  weir_simplify_region(region);
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  int64_t lanes = weir_pass_int(pass, "lanes");
  if (lanes != 0 && lanes != 1 && !weir_is_subgroup_size(lanes))
    return weir_error(pass->context, (weir_location){0},
                      "lanes must be 1, 8, 16, 32 or 64, not %lld", (long long)lanes);
  weir_op *kernel = pass->root;
  if (weir_simt_layout_of(kernel).lanes) return WEIR_OK;
  weir_widener w = {.builder = weir_builder_before(kernel), .arena = pass->arena, .kernel = kernel};
  w.b = &w.builder;
  if (check_ops(kernel) || analyse(&w, pass, (unsigned)lanes)) return WEIR_FAILED;
  weir_simt_layout layout = {.lanes = w.gang.lanes, .gangs = w.gang_count};
  if (weir_place_allocations(&w, &layout) || replace_body(&w)) return WEIR_FAILED;
  weir_simt_set_layout(kernel, layout);
  return WEIR_OK;
}

const weir_pass_def weir_simt_widen_pass = {
    .name = "simt-widen",
    .summary = "Runs a kernel's invocations in SIMD lanes.",
    .options = WEIR_OPTIONS({.name = "lanes",
                             .kind = WEIR_OPTION_INT,
                             .summary = "The invocations that run together: 1, 8, 16, 32 or 64. "
                                        "With 0, the number expected to be fastest."}),
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
