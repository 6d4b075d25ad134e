// From words to optimised words.
#include <weir/dialect/spirv_binary.h>
#include <weir/internal/containers.h>
#include <weir/internal/pass.h>
#include <weir/optimize.h>
#include <weir/pipelines.h>

typedef struct job {
  weir_pipeline *pipeline;
  const weir_optimize_options *options;
} job;

static weir_status add_passes(void *data) {
  const job *j = data;
  const weir_optimize_options *options = j->options;
  weir_setting preserved[] = {
      {"preserve-bindings", options->preserve_bindings ? "true" : "false"},
      {"preserve-interface", options->preserve_interface ? "true" : "false"},
      {"preserve-spec-constants", options->preserve_spec_constants ? "true" : "false"}};
  weir_settings settings = {preserved, WEIR_COUNT_OF(preserved)};
  weir_pipeline_set_verify_each(j->pipeline, false);
  if (options->legalize_hlsl &&
      weir_pipeline_add_with(j->pipeline, &weir_spirv_legalize_hlsl_pass, settings))
    return WEIR_FAILED;
  return weir_pipeline_add_with(
      j->pipeline, options->for_size ? &weir_spirv_optimize_size_pass : &weir_spirv_optimize_pass,
      settings);
}

weir_status weir_spirv_optimize(weir_context *ctx, const uint32_t *words, size_t count,
                                const weir_optimize_options *options, weir_sink sink) {
  static const weir_optimize_options defaults;
  job j = {weir_pipeline_create(ctx), options ? options : &defaults};
  weir_string bytes = {(const char *)words, count * sizeof *words};
  weir_module *module = j.pipeline && weir_protect(ctx, add_passes, &j) == WEIR_OK
                            ? weir_spirv_read(ctx, weir_str("<module>"), bytes)
                            : NULL;
  weir_status status = module ? weir_pipeline_run(j.pipeline, weir_module_op(module)) : WEIR_FAILED;
  if (status == WEIR_OK) status = weir_spirv_write(weir_module_op(module), sink);
  weir_module_destroy(module);
  weir_pipeline_destroy(j.pipeline);
  return status;
}
