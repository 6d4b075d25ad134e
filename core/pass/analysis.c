// Analyses, cached for one run of a pipeline. Each has an arena, emptied when its results go stale.
#include "pipeline.h"

static weir_analysis_results *results_of(weir_pass *pass, const weir_analysis_def *analysis) {
  weir_analysis_cache *cache = pass->state_->cache;
  for (size_t i = 0; i < cache->analyses.count; i++)
    if (cache->analyses.at[i]->def == analysis) return cache->analyses.at[i];
  weir_analysis_results *results = WEIR_NEW(cache->arena, weir_analysis_results, 1);
  results->def = analysis;
  results->arena = weir_arena_create(pass->context);
  weir_push(cache->arena, &cache->analyses, results);
  return results;
}

void *weir_pass_analysis(weir_pass *pass, const weir_analysis_def *analysis, weir_op *op) {
  weir_analysis_results *results = results_of(pass, analysis);
  // Ids count within a module, so an op of some other module has no key.
  if (weir_op_module(op) != weir_op_module(pass->root)) return analysis->compute(op, pass->arena);
  void *result = weir_map_get(&results->by_op, weir_op_id(op));
  if (result) return result;
  result = analysis->compute(op, results->arena);
  weir_map_put(results->arena, &results->by_op, weir_op_id(op), result);
  return result;
}

void weir_pass_invalidate(weir_pass *pass) {
  weir_analysis_cache *cache = pass->state_->cache;
  for (size_t i = 0; i < cache->analyses.count; i++)
    if (!cache->analyses.at[i]->preserved) cache->analyses.at[i]->by_op = (weir_map){0};
}

void weir_pass_preserve(weir_pass *pass, const weir_analysis_def *analysis) {
  results_of(pass, analysis)->preserved = true;
}

void weir_analysis_cache_end_pass(weir_analysis_cache *cache, bool changed) {
  for (size_t i = 0; i < cache->analyses.count; i++) {
    weir_analysis_results *results = cache->analyses.at[i];
    if (changed && !results->preserved) {
      weir_arena_reset(results->arena);
      results->by_op = (weir_map){0};
    }
    results->preserved = false;
  }
}

void weir_analysis_cache_destroy(weir_analysis_cache *cache) {
  for (size_t i = 0; i < cache->analyses.count; i++)
    weir_arena_destroy(cache->analyses.at[i]->arena);
}
