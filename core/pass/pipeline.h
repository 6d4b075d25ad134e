// A pipeline is a tree of steps: passes at the leaves, named pipelines and nests above them.
#ifndef WEIR_PASS_PIPELINE_H
#define WEIR_PASS_PIPELINE_H

#include <weir/internal/ir.h>
#include <weir/internal/pass.h>

typedef struct weir_option_value {
  const char *text;
  int64_t number; ///< Also a boolean.
  WEIR_VECTOR(const char *) list;
} weir_option_value;

typedef struct weir_step weir_step;

typedef struct weir_steps {
  weir_step *first, *last;
} weir_steps;

struct weir_step {
  const weir_pass_def *pass; ///< NULL in a nest.
  weir_option_value *values; ///< One for each option of the pass.
  const char *nest_op;       ///< The op that a nest runs on; NULL for any isolated one.
  weir_steps children;
  weir_step *next;
};

struct weir_pipeline {
  weir_context *context;
  weir_arena *arena;
  weir_steps steps;
  WEIR_VECTOR(weir_instrument) instruments;
  bool verify_each;
};

/// Moves `more` to the end of `steps`.
void weir_steps_append(weir_steps *steps, weir_steps more);
/// Appends the step of `pass`, and adds the dialects that it makes to the context.
weir_status weir_steps_add_pass(weir_arena *arena, weir_steps *steps, const weir_pass_def *pass,
                                weir_settings settings);

// ---- Options

/// The length of the start of `text` that has none of `stops` outside quotes and braces. SIZE_MAX
/// if a quote or brace is left open.
size_t weir_span_until(weir_string text, const char *stops);
/// Splits "name=value other".
weir_status weir_parse_settings(weir_arena *arena, const weir_pass_def *pass, weir_string text,
                                weir_settings *settings);
/// The value of each option of `pass`, or NULL after an error.
weir_option_value *weir_resolve_options(weir_arena *arena, const weir_pass_def *pass,
                                        weir_settings settings);
/// NULL if `pass` has no option of that name.
const weir_option *weir_find_option(const weir_pass_def *pass, const char *name);

// ---- Running

/// The results of one analysis, by op id.
typedef struct weir_analysis_results {
  const weir_analysis_def *def;
  weir_arena *arena;
  weir_map by_op;
  bool preserved;
} weir_analysis_results;

typedef struct weir_analysis_cache {
  weir_arena *arena;
  WEIR_VECTOR(weir_analysis_results *) analyses;
} weir_analysis_cache;

/// Forgets, if the pass that just ended changed the IR, whatever it did not preserve.
void weir_analysis_cache_end_pass(weir_analysis_cache *cache, bool changed);
void weir_analysis_cache_destroy(weir_analysis_cache *cache);

/// A run of a pass, with what only the accessors need.
typedef struct weir_pass_state {
  weir_pass pass;
  const weir_option_value *values;
  weir_analysis_cache *cache;
} weir_pass_state;

#endif
