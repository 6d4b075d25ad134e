// simt-widen: analyses a kernel, chooses its gang, and replaces its body with the gang's.
#include "vectorize/prepare.h"
#include "vectorize/widener.h"
#include <weir/internal/cfg.h>
#include <weir/internal/kernel_attrs.h>
#include <weir/internal/simt_passes.h>

static weir_status analyse(weir_widener *w, unsigned lanes) {
  w->facts = weir_kernel_facts_of(w->kernel);
  w->schedule = weir_schedule_create(w->arena, w->kernel);
  if (!w->schedule || weir_prepare_kernel(w->schedule, w->kernel) != WEIR_OK) return WEIR_FAILED;
  w->gang = weir_choose_gang(w->schedule, w->facts, lanes);
  if (weir_share_out_private_memory(w->schedule, w->kernel, w->gang) != WEIR_OK) return WEIR_FAILED;

  w->slice_count = w->gang.lanes / SLICE;
  w->row_count = weir_row_count(w->gang);
  w->gang_count = (w->facts.invocations + w->gang.lanes - 1) / w->gang.lanes;
  w->shapes = weir_find_lane_shapes(w->arena, w->schedule, w->gang);
  w->bounds = weir_find_bounds(w->schedule, w->gang_count * w->gang.lanes);
  w->accesses = weir_find_accesses(w->shapes);
  return WEIR_OK;
}

static weir_status widen(weir_arena *arena, weir_op *kernel, unsigned lanes) {
  weir_widener w = {.builder = weir_builder_before(kernel), .arena = arena, .kernel = kernel};
  w.b = &w.builder;
  weir_erase_unreachable_code(arena, kernel);
  if (weir_check_widenable(kernel) || analyse(&w, lanes) || weir_place_allocations(&w))
    return WEIR_FAILED;

  w.body = weir_detached_region(weir_op_module(kernel));
  w.ssa = weir_llvm_ssa_create(arena, w.body);
  weir_widen_body(&w);
  if (w.builder.status != WEIR_OK || weir_ssa_finish(w.ssa) != WEIR_OK) return WEIR_FAILED;

  weir_region *region = weir_op_region(kernel, 0);
  weir_block_vector original = {0};
  weir_for_each_block (block, region) weir_push(arena, &original, block);
  if (weir_blocks_erase(WEIR_AS(weir_blocks, original)) != WEIR_OK) return WEIR_FAILED;
  weir_region_move_blocks(w.body, region, NULL);
  weir_simplify_region(region);
  weir_kernel_set_number(kernel, WEIR_LANES_ATTR, w.gang.lanes);
  weir_kernel_set_number(kernel, WEIR_GANGS_ATTR, w.gang_count);
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  int64_t lanes = weir_pass_int(pass, "lanes");
  bool is_power_of_two = lanes >= SLICE && lanes <= WEIR_MAX_LANES && !(lanes & (lanes - 1));
  if (lanes != 0 && lanes != 1 && !is_power_of_two)
    return weir_error(pass->context, (weir_location){0},
                      "lanes must be 1, 8, 16, 32 or 64, not %lld", (long long)lanes);
  if (weir_op_attr(pass->root, WEIR_LANES_ATTR)) return WEIR_OK;
  return widen(pass->arena, pass->root, (unsigned)lanes);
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
