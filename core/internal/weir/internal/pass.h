// What Weir's own tools may do to a pipeline.
#ifndef WEIR_INTERNAL_PASS_H
#define WEIR_INTERNAL_PASS_H

#include <weir/pass.h>

/// One option's value, which needs no quoting. Each setting of a list adds to it.
typedef struct weir_setting {
  const char *name;
  const char *value; ///< NULL turns a boolean on.
} weir_setting;

// clang-format off
typedef struct weir_settings { const weir_setting *at; size_t count; } weir_settings;
// clang-format on

/// Like weir_pipeline_add(). The settings are copied.
WEIR_API WEIR_MUST_USE weir_status weir_pipeline_add_with(weir_pipeline *pipeline,
                                                          const weir_pass_def *pass,
                                                          weir_settings settings);

/// Whether `pass` is among its steps, at any depth.
WEIR_API bool weir_pipeline_runs(const weir_pipeline *pipeline, const weir_pass_def *pass);
/// Sets an option wherever the pipeline runs `pass` without it. Call under protection.
WEIR_API WEIR_MUST_USE weir_status weir_pipeline_set_default(weir_pipeline *pipeline,
                                                             const weir_pass_def *pass,
                                                             weir_setting setting);

/// NULL if none of `known` has that name.
WEIR_API const weir_pass_def *weir_find_pass(weir_pass_defs known, weir_string name);
/// Reports that none has, with the closest name. Returns WEIR_FAILED.
WEIR_API weir_status weir_unknown_pass(weir_context *ctx, weir_pass_defs known, weir_string name);

/// Watches each pass, those inside a named pipeline included, but not the named pipeline itself.
/// Either hook may be NULL, and a hook that fails stops the pipeline. Hooks may read the pass's
/// options; it has no arena and no analyses.
typedef struct weir_instrument {
  weir_status (*before)(void *data, const weir_pass *pass);
  /// `outcome` covers the verification that follows the pass.
  weir_status (*after)(void *data, const weir_pass *pass, weir_status outcome);
  void *data;
} weir_instrument;

/// The first instrument is the first before a pass, and the last after it. Call under protection.
WEIR_API void weir_pipeline_add_instrument(weir_pipeline *pipeline, weir_instrument instrument);
/// For a hook: runs the pass with the same options on another op, unwatched, and verifies that.
WEIR_API weir_status weir_rerun_pass(const weir_pass *pass, weir_op *root);
/// When off, the IR is verified once, after the last pass.
WEIR_API void weir_pipeline_set_verify_each(weir_pipeline *pipeline, bool verify_each);

#endif
