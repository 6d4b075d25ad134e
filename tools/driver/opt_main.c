// An opt tool from start to end: read, split, run the pipeline, write.
#include "session.h"

#include <weir/dialect/spirv_binary.h>
#include <weir/internal/load.h>
#include <weir/internal/prepare_debugging.h>
#include <weir/internal/rewrite.h>

/// Each chunk has a context of its own, so that the names of its types are its own too.
typedef struct workspace {
  weir_opt_session *session;
  weir_context *context;
  weir_pipeline *pipeline;
  weir_chunk chunk;
  weir_arena *spent_input; ///< Holds the input, if nothing needs that once it is loaded.
  weir_output *output;
} workspace;

static weir_status add_passes(const weir_opt_session *session, weir_pipeline *pipeline) {
  for (size_t i = 0; i < session->flags.passes.count; i++) {
    weir_setting flag = session->flags.passes.at[i];
    const weir_pass_def *pass = weir_find_pass(session->passes, weir_str(flag.name));
    if (weir_opt_is_pipeline_flag(flag.name)
            ? weir_pipeline_parse(pipeline, weir_str(flag.value), session->passes)
            : weir_pipeline_add(pipeline, pass, flag.value))
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status keep_debug_info(const weir_opt_session *session, weir_pipeline *pipeline) {
  const char *level = session->flags.debug;
  if (!level) return WEIR_OK;
  if (!weir_pipeline_runs(pipeline, &weir_spirv_prepare_debugging_pass))
    return weir_tool_error(&session->tool, "-g is for the kernels that --spirv-to-cpu makes");
  return weir_pipeline_set_default(pipeline, &weir_spirv_prepare_debugging_pass,
                                   (weir_setting){"debug", *level ? level : "full"});
}

/// The --preserve-* flags are the default of that option in every pass.
static weir_status preserve(const weir_opt_session *session, weir_pipeline *pipeline,
                            const char *option, bool is_wanted) {
  for (size_t i = 0; is_wanted && i < session->passes.count; i++) {
    const weir_pass_def *pass = session->passes.at[i];
    for (size_t j = 0; j < pass->options.count; j++)
      if (strcmp(pass->options.at[j].name, option) == 0 &&
          weir_pipeline_set_default(pipeline, pass, (weir_setting){option, "true"}))
        return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status furnish(void *data) {
  workspace *space = data;
  const weir_opt_session *session = space->session;
  if (session->flags.debug_conversion)
    weir_context_set_rewrite_observer(space->context,
                                      (weir_rewrite_observer){.trace = weir_stream_sink(stderr)});
  space->pipeline = weir_pipeline_create(space->context);
  if (!space->pipeline || add_passes(session, space->pipeline) ||
      weir_opt_set_target(session, space->pipeline) || keep_debug_info(session, space->pipeline))
    return WEIR_FAILED;
  const weir_opt_flags *flags = &session->flags;
  if (preserve(session, space->pipeline, "preserve-bindings", flags->preserve_bindings) ||
      preserve(session, space->pipeline, "preserve-interface", flags->preserve_interface) ||
      preserve(session, space->pipeline, "preserve-spec-constants", flags->preserve_spec_constants))
    return WEIR_FAILED;
  weir_pipeline_set_verify_each(space->pipeline, session->flags.verify_each);
  // In this order, so that checking and printing are not timed.
  if (weir_opt_add_semantics_check(session, space->context, space->pipeline)) return WEIR_FAILED;
  if (weir_opt_add_ir_printer(session, space->context, space->pipeline)) return WEIR_FAILED;
  weir_statistics_watch(session->statistics, space->context, space->pipeline);
  weir_opt_watch_lookups(space->context, space->pipeline);
  weir_opt_watch_for_crashes(space->pipeline);
  weir_timing_watch(session->timing, space->pipeline);
  return WEIR_OK;
}

/// Replaces the workspace's context and pipeline with fresh ones.
static weir_status renew(workspace *space) {
  weir_context_destroy(space->context);
  space->context = weir_opt_create_context(space->session);
  return space->context ? weir_protect(space->context, furnish, space) : WEIR_FAILED;
}

/// The op that the pipeline runs on and that is printed, or NULL after an error.
static weir_op *root_of(const weir_opt_session *session, const weir_module *module) {
  weir_op *top = weir_module_op(module);
  weir_context *ctx = weir_op_context(top);
  weir_position position = weir_location_position(ctx, weir_op_location(top));
  bool is_implicit = position.file.count && !position.line;
  if (!session->flags.no_implicit_module || !is_implicit) return top;
  weir_op *first = weir_block_first_op(weir_op_body(top));
  if (first && !weir_op_next(first)) return first;
  weir_error(ctx, weir_op_location(first ? weir_op_next(first) : top),
             "with --no-implicit-module, the source must contain a single top-level operation");
  return NULL;
}

static weir_status transform(const workspace *space) {
  const weir_opt_session *session = space->session;
  weir_parse_options options = {.lines_before = space->chunk.lines_before};
  space->session->input_is_assembly = weir_spirv_is_assembly(space->chunk.text);
  bool is_spirv = session->input_is_assembly || weir_spirv_is_binary(space->chunk.text);
  weir_timing_start(session->timing);
  weir_module *module =
      weir_load_module(space->context, space->chunk.file, space->chunk.text, &options);
  weir_arena_destroy(space->spent_input);
  weir_timing_stop(session->timing, "(input)");
  weir_op *root = module ? root_of(session, module) : NULL;
  if (!root || weir_opt_verify_roundtrip(space->session, module)) return WEIR_FAILED;
  uint64_t version = weir_module_version(module);
  if (weir_opt_run_reproducibly(session, space->pipeline, root)) return WEIR_FAILED;
  if (weir_module_version(module) != version && weir_opt_verify_roundtrip(space->session, module))
    return WEIR_FAILED;
  space->session->is_as_read_from_spirv = is_spirv && weir_module_version(module) == version;
  weir_timing_start(session->timing);
  weir_status status = weir_opt_emit(
      session, weir_opt_emits_ir_text(session) ? root : weir_module_op(module), space->output);
  weir_timing_stop(session->timing, "(output)");
  return status;
}

static weir_status process_chunk(void *data) {
  const workspace *space = data;
  const char *level = space->session->flags.verify_diagnostics;
  if (!level) return transform(space);
  weir_expectations *expectations =
      weir_expect_diagnostics(space->context, space->chunk, strcmp(level, "only-expected") == 0);
  bool failed = transform(space) != WEIR_OK;
  bool failed_silently = failed && weir_context_error_count(space->context) == 0;
  return weir_check_expectations(expectations) || failed_silently ? WEIR_FAILED : WEIR_OK;
}

static weir_status process_chunks(workspace *space, weir_string text) {
  const weir_opt_flags *flags = &space->session->flags;
  weir_sink sink = weir_output_sink(space->output);
  weir_chunk rest = {.file = weir_input_name(flags->input), .text = text};
  weir_status status = WEIR_OK;
  for (;;) {
    space->chunk = rest;
    bool more = weir_split_chunk(&space->chunk, flags->split_marker, &rest);
    if (!space->spent_input && weir_context_add_source(space->context, rest.file, text))
      return WEIR_FAILED;
    if (weir_protect(space->context, process_chunk, space)) status = WEIR_FAILED;
    if (!more) return status;
    sink.write(sink.data, weir_str(flags->output_split_marker ? flags->output_split_marker
                                                              : flags->split_marker));
    sink.write(sink.data, weir_str("\n"));
    if (weir_output_flush(space->output) || renew(space)) return WEIR_FAILED;
  }
}

static weir_status read_input(workspace *space, weir_string *text) {
  const weir_opt_flags *flags = &space->session->flags;
  weir_tool reader = space->session->tool;
  reader.arena = weir_arena_create(weir_arena_context(reader.arena));
  if (weir_read_file(&reader, flags->input, text)) return WEIR_FAILED;
  // As for mlir-opt, no text is an empty module. Otherwise an earlier step has most likely failed.
  if (!text->count && (!weir_opt_emits_ir_text(space->session) ||
                       weir_has_extension(weir_input_name(flags->input).at, ".spv")))
    return weir_refuse_empty_input(&reader, flags->input);
  if (weir_spirv_is_binary(*text) && !flags->split_marker && !flags->verify_diagnostics)
    space->spent_input = reader.arena;
  return WEIR_OK;
}

static weir_status process_file(workspace *space) {
  const weir_opt_session *session = space->session;
  weir_string text;
  // The pipeline comes first, so that a mistake in it does not wait for standard input.
  if (renew(space) || read_input(space, &text)) return WEIR_FAILED;
  if (session->flags.run_reproducer &&
      (weir_opt_read_reproducer(space->session, &text) || renew(space)))
    return WEIR_FAILED;
  space->output = weir_output_open(session->tool.arena, session->flags.output);
  if (!space->output) return WEIR_FAILED;
  weir_status status = weir_output_close(space->output, process_chunks(space, text));
  weir_timing_print(session->timing);
  weir_statistics_print(session->statistics);
  return status;
}

typedef struct invocation {
  weir_opt_session session;
  workspace space;
  const weir_opt_tool *description;
  int argc;
  char **argv;
} invocation;

static weir_status run(void *data) {
  invocation *call = data;
  weir_opt_session *session = &call->session;
  if (weir_opt_gather(session, call->description, call->argc, call->argv)) return WEIR_FAILED;
  weir_status status = weir_opt_read_flags(session, call->argc, call->argv);
  if (status != WEIR_OK) return status == WEIR_NO_MATCH ? WEIR_OK : status;
  if (session->flags.prove_rules) return weir_opt_prove_rules(session);
  if (weir_opt_choose_format(session)) return WEIR_FAILED;
  if (session->flags.timing) session->timing = weir_timing_create(session->tool.arena);
  if (session->flags.statistics) session->statistics = weir_statistics_create(session->tool.arena);
  return process_file(&call->space);
}

int weir_opt_main(int argc, char **argv, const weir_opt_tool *tool) {
  invocation call = {.description = tool, .argc = argc, .argv = argv};
  call.session.tool.name = tool->name ? tool->name : "opt";
  call.space.session = &call.session;
  int status = weir_tool_main(&call.session.tool, run, &call);
  weir_tool_abandon_context(call.space.context);
  return status;
}
