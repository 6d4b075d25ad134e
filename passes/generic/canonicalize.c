// canonicalize: folders and every dialect's canonical patterns, until nothing changes.
#include <weir/internal/ir.h>
#include <weir/passes.h>
#include <weir/rewrite.h>

static weir_patterns canonical_patterns(weir_pass *pass) {
  weir_dialect_defs dialects = weir_context_dialects(pass->context);
  weir_pattern *rows = WEIR_NEW(pass->arena, weir_pattern, dialects.count);
  size_t count = 0;
  for (size_t i = 0; i < dialects.count; i++)
    if (dialects.at[i]->canonical_patterns)
      rows[count++].include = dialects.at[i]->canonical_patterns;
  return (weir_patterns){.at = rows, .count = count};
}

static weir_status run(weir_pass *pass) {
  const char *level = weir_pass_string(pass, "region-simplify");
  bool simplifies = strcmp(level, "normal") == 0 || strcmp(level, "aggressive") == 0;
  if (!simplifies && strcmp(level, "disabled") != 0)
    return weir_error(pass->context, (weir_location){0},
                      "region-simplify must be disabled, normal or aggressive, not '%s'", level);
  weir_patterns patterns = canonical_patterns(pass);
  weir_greedy_options options = {.simplify_regions = simplifies};
  return weir_apply_patterns(pass->root, &patterns, &options);
}

const weir_pass_def weir_canonicalize_pass = {
    .name = "canonicalize",
    .summary = "Folds constants, applies each dialect's canonical patterns and removes dead code.",
    .options = WEIR_OPTIONS({.name = "region-simplify",
                             .summary = "'disabled' leaves blocks and their arguments alone.",
                             .default_value = "normal"}),
    .run = run,
};
