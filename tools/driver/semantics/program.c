// Compiles a copy of a module for the check. Errors become the reason why it cannot run.
#include "check.h"

#include <inttypes.h>
#include <weir/dialect/llvm.h>
#include <weir/internal/simt_passes.h>
#include <weir/pipelines.h>

/// A pass may add loops, so its result gets this many times the steps.
enum { STEP_MARGIN = 16 };

static void keep_first_error(void *data, const weir_diagnostic *diagnostic) {
  weir_silence *silence = data;
  if (diagnostic->severity == WEIR_ERROR && !silence->first_error)
    silence->first_error = weir_arena_format(silence->arena, "%s", diagnostic->message);
}

void weir_begin_silence(weir_silence *silence, const weir_tool *tool) {
  *silence = (weir_silence){.arena = tool->arena};
  silence->handler =
      weir_context_set_handler(tool->context, (weir_diagnostic_handler){keep_first_error, silence});
  silence->observer = weir_context_set_rewrite_observer(tool->context, (weir_rewrite_observer){0});
}

void weir_end_silence(const weir_silence *silence) {
  weir_context *ctx = weir_arena_context(silence->arena);
  weir_context_set_handler(ctx, silence->handler);
  weir_context_set_rewrite_observer(ctx, silence->observer);
}

static bool sets_spec_constants(const weir_pass_def *pass) {
  for (size_t i = 0; i < pass->options.count; i++)
    if (strcmp(pass->options.at[i].name, "spec") == 0)
      return pass->options.at[i].kind == WEIR_OPTION_LIST;
  return false;
}

weir_names weir_check_specs(const weir_check *check, const weir_module *module) {
  if (sets_spec_constants(check->pass->def))
    return module == check->before ? weir_pass_list(check->pass, "spec") : (weir_names){0};
  weir_setting_vector given = check->options->flags->specs;
  const char **specs = WEIR_NEW(check->tool.arena, const char *, given.count + 1);
  for (size_t i = 0; i < given.count; i++) specs[i] = given.at[i].value;
  return (weir_names){specs, given.count};
}

uint64_t weir_check_steps(const weir_check *check, const weir_module *module) {
  return check->options->steps * (module == check->before ? 1 : STEP_MARGIN);
}

static weir_settings settings_for(const weir_check *check, const weir_module *module,
                                  weir_variant variant) {
  weir_arena *arena = check->tool.arena;
  const char *lanes =
      weir_arena_format(arena, "%u", variant.lanes ? variant.lanes : WEIR_CHECK_LANES);
  const char *steps = weir_arena_format(arena, "%" PRIu64, weir_check_steps(check, module));
  weir_setting_vector settings = {0};
  weir_push(arena, &settings, (weir_setting){"entry", check->entry});
  weir_push(arena, &settings, (weir_setting){"lanes", lanes});
  weir_push(arena, &settings, (weir_setting){"steps", steps});
  weir_names specs = weir_check_specs(check, module);
  for (size_t i = 0; i < specs.count; i++)
    weir_push(arena, &settings, (weir_setting){"spec", specs.at[i]});
  return WEIR_AS(weir_settings, settings);
}

/// Whether LLVM fuses a multiply and an add depends on where they stand, which any pass may change.
static void forbid_contraction(weir_op *root) {
  weir_for_each_op_within (op, root)
    if (weir_llvm_fastmath(op)) weir_op_set_attr(op, "fastmathFlags", NULL);
}

static weir_status adjust_scalar_code(void *data, const weir_pass *pass, weir_status outcome) {
  const weir_variant *variant = data;
  if (outcome != WEIR_OK || pass->def != &weir_scalarize_pass) return WEIR_OK;
  forbid_contraction(pass->root);
  if (!variant->varies_undefined) return WEIR_OK;
  const char *option = weir_arena_format(weir_context_arena(pass->context), "bits=%" PRId64,
                                         variant->undefined_bits);
  return weir_run_pass(pass->root, &weir_simt_vary_undefined_pass, option);
}

static weir_status lower(weir_op *root, weir_settings settings, weir_variant variant) {
  weir_pipeline *pipeline = weir_verify(root) ? NULL : weir_pipeline_create(weir_op_context(root));
  if (!pipeline) return WEIR_FAILED;
  weir_pipeline_add_instrument(pipeline,
                               (weir_instrument){.after = adjust_scalar_code, .data = &variant});
  weir_status status = weir_pipeline_add_with(pipeline, &weir_spirv_to_cpu_pass, settings);
  if (status == WEIR_OK) status = weir_pipeline_run(pipeline, root);
  weir_pipeline_destroy(pipeline);
  return status;
}

static weir_executable load(weir_check *check, const weir_op *root) {
  const weir_codegen *codegen = check->options->codegen;
  weir_lowered_kernels found;
  if (codegen->find_kernels(check->tool.arena, root, &found) || found.count <= check->namesakes)
    return (weir_executable){0};
  weir_kernel *kernel =
      codegen->load_kernel(check->tool.arena, root, &found.at[check->namesakes], NULL);
  if (!kernel) return (weir_executable){0};
  weir_push(check->tool.arena, &check->kernels, kernel);
  return (weir_executable){codegen->descriptor_of(kernel), found.at[check->namesakes].interface,
                           NULL};
}

weir_executable weir_compile_executable(weir_check *check, const weir_module *module,
                                        weir_variant variant) {
  weir_silence silence;
  weir_begin_silence(&silence, &check->tool);
  weir_executable program = {0};
  weir_module *copy = weir_module_clone(module);
  if (copy && !lower(weir_module_op(copy), settings_for(check, module, variant), variant))
    program = load(check, weir_module_op(copy));
  weir_module_destroy(copy);
  weir_end_silence(&silence);
  if (!program.descriptor)
    program.refusal = silence.first_error ? silence.first_error : "the entry point is gone";
  return program;
}
