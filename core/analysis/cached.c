// The analyses as the pass manager caches them. It knows only ops, so an analysis of regions has an
// array for an op, which is filled in as its regions are asked for.
#include "ir/storage.h"
#include <weir/analysis.h>
#include <weir/dataflow.h>

typedef struct by_region {
  weir_arena *arena;
  const void *results[];
} by_region;

static void *make_room(weir_op *op, weir_arena *arena) {
  by_region *room =
      weir_arena_alloc(arena, 1, sizeof(by_region) + op_region_count(op) * sizeof(void *));
  room->arena = arena;
  return room;
}

#define REGION_ANALYSIS(stem, type)                                                                \
  const weir_analysis_def weir_##stem##_analysis = {.name = #stem, .compute = make_room};          \
  const type *weir_pass_##stem(weir_pass *pass, const weir_region *region) {                       \
    by_region *room = weir_pass_analysis(pass, &weir_##stem##_analysis, region->parent);           \
    const void **result = &room->results[region - op_regions(region->parent)];                     \
    if (!*result) *result = weir_##stem##_compute(room->arena, region);                            \
    return *result;                                                                                \
  }

REGION_ANALYSIS(dominance, weir_dominance)
REGION_ANALYSIS(post_dominance, weir_dominance)
REGION_ANALYSIS(loops, weir_loop_forest)
REGION_ANALYSIS(liveness, weir_liveness)

#define OP_ANALYSIS(stem, type, result)                                                            \
  static void *compute_##stem(weir_op *op, weir_arena *arena) { return (void *)(result); }         \
  const weir_analysis_def weir_##stem##_analysis = {.name = #stem, .compute = compute_##stem};     \
  const type *weir_pass_##stem(weir_pass *pass, weir_op *root) {                                   \
    return weir_pass_analysis(pass, &weir_##stem##_analysis, root);                                \
  }

OP_ANALYSIS(symbol_uses, weir_symbol_uses, weir_symbol_uses_compute(arena, op))
OP_ANALYSIS(call_graph, weir_call_graph, weir_call_graph_compute(arena, op))
OP_ANALYSIS(constants, weir_dataflow, weir_dataflow_solve(arena, op, &weir_constant_dataflow, NULL))
OP_ANALYSIS(ranges, weir_dataflow, weir_dataflow_solve(arena, op, &weir_range_dataflow, NULL))
