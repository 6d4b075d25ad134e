// Compiles a copy of a module for the check. Errors become the reason why it cannot run.
#include "check.h"

#include <weir/dialect/llvm.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/simt_passes.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/internal/spirv_to_simt.h>
#include <weir/pipelines.h>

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

typedef struct build {
  weir_check *check;
  const weir_module *source;
  weir_build_kind kind;
} build;

/// Only the two sides of the pass, and not the stops between them, tell of the inputs.
static bool is_watched(const build *b) {
  return b->kind == WEIR_QUICK_BUILD &&
         (b->source == b->check->before || b->source == b->check->after);
}

/// One initializer may serve several variables, which overlay each other.
static bool initializes_workgroup_memory(const weir_op *root) {
  weir_for_each_op_within (op, root)
    if (weir_op_is(op, &weir_spirv_global_variable_op) && weir_op_attr(op, "initializer") &&
        weir_spirv_points_into(weir_spirv_symbol_type(op), WEIR_SPIRV_STORAGE_CLASS_WORKGROUP))
      return true;
  return false;
}

static weir_status tag_unset_variables(void *data, const weir_pass *pass) {
  (void)data;
  if (pass->def != &weir_spirv_to_simt_pass) return WEIR_OK;
  weir_location tag = weir_file_location(pass->context, weir_str(WEIR_UNSET_TAG), 1, 0);
  bool is_workgroup_unset = !initializes_workgroup_memory(pass->root);
  weir_for_each_op_within (op, pass->root) {
    bool is_unset =
        weir_op_is(op, &weir_spirv_addressof_op)
            ? is_workgroup_unset &&
                  weir_spirv_points_into(weir_result_type(op), WEIR_SPIRV_STORAGE_CLASS_WORKGROUP)
            : weir_op_is(op, &weir_spirv_variable_op) && !weir_spirv_variable_initializer(op);
    if (is_unset) weir_op_set_location(op, tag);
  }
  return WEIR_OK;
}

/// Whether LLVM fuses a multiply and an add depends on where they stand, which any pass may change.
static void forbid_contraction(weir_op *root) {
  weir_for_each_op_within (op, root)
    if (weir_llvm_fastmath(op)) weir_op_set_attr(op, "fastmathFlags", NULL);
}

static weir_status instrument_scalar_code(void *data, const weir_pass *pass, weir_status outcome) {
  const build *b = data;
  if (outcome != WEIR_OK || pass->def != &weir_scalarize_pass || b->kind == WEIR_RACE_BUILD)
    return WEIR_OK;
  if (is_watched(b)) weir_survey(b->check, weir_op_module(pass->root));
  if (weir_run_pass(pass->root, &weir_simt_vary_undefined_pass,
                    b->kind == WEIR_THOROUGH_BUILD ? "at-run-time" : "at-run-time quick"))
    return WEIR_FAILED;
  forbid_contraction(pass->root);
  return weir_run_pass(pass->root, &weir_simt_record_marks_pass, NULL);
}

static weir_status lower(build *b, const weir_module *copy) {
  weir_check *check = b->check;
  weir_op *root = weir_module_op(copy);
  if (weir_verify(root) || (is_watched(b) && weir_mark_changes(check, b->source, copy)))
    return WEIR_FAILED;
  if (b->kind == WEIR_THOROUGH_BUILD) weir_tag_finite_ops(check, copy);
  if (weir_keep_only_spirv(root)) return WEIR_FAILED;
  int lanes = b->kind == WEIR_NARROW_BUILD ? 1 : b->kind == WEIR_WIDE_BUILD ? 64 : WEIR_CHECK_LANES;
  weir_setting_vector settings = weir_launch_settings(check, b->source);
  weir_push(check->tool.arena, &settings,
            (weir_setting){"lanes", weir_arena_format(check->tool.arena, "%d", lanes)});
  if (b->kind == WEIR_RACE_BUILD)
    weir_push(check->tool.arena, &settings, (weir_setting){"check", "races"});

  weir_pipeline *pipeline = weir_pipeline_create(check->tool.context);
  if (!pipeline) return WEIR_FAILED;
  weir_pipeline_set_verify_each(pipeline, false);
  weir_pipeline_add_instrument(pipeline,
                               (weir_instrument){tag_unset_variables, instrument_scalar_code, b});
  weir_status status =
      weir_pipeline_add_with(pipeline, &weir_spirv_to_cpu_pass, WEIR_AS(weir_settings, settings));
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

const weir_executable *weir_executable_of(weir_check *check, weir_version *version,
                                          weir_build_kind kind) {
  weir_executable *program = &version->builds[kind];
  if (program->descriptor || program->refusal) return program;
  weir_silence silence;
  weir_begin_silence(&silence, &check->tool);
  weir_module *copy = weir_module_clone(version->module);
  if (copy && !lower(&(build){check, version->module, kind}, copy))
    *program = load(check, weir_module_op(copy));
  weir_module_destroy(copy);
  weir_end_silence(&silence);
  if (!program->descriptor)
    program->refusal = silence.first_error ? silence.first_error : "the entry point is gone";
  return program;
}
