// The formats that an opt tool writes.
#include "session.h"

#include <weir/conversion/flatten_regions.h>
#include <weir/dialect/spirv_binary.h>
#include <weir/internal/spirv_to_simt.h>

struct weir_output_format {
  const char *name, *extension;
  weir_status (*write)(const weir_opt_session *session, weir_op *module, weir_sink sink);
  weir_emit_format codegen;
  bool is_binary;
};

/// Whether the module came from SPIR-V with OpLine instructions, which became its locations.
static bool has_line_information(const weir_opt_session *session, weir_op *module) {
  weir_context *ctx = weir_op_context(module);
  weir_position own = weir_location_position(ctx, weir_op_location(module));
  if (!own.is_binary && !session->input_is_assembly) return false;
  weir_for_each_op_within (op, module) {
    weir_position position = weir_location_position(ctx, weir_op_location(op));
    if (position.file.count && !position.is_binary && !weir_string_equal(position.file, own.file))
      return true;
  }
  return false;
}

static weir_status write_text(const weir_opt_session *session, weir_op *module, weir_sink sink) {
  weir_print_options options = session->flags.print;
  options.locations = options.locations || has_line_information(session, module);
  return weir_print(module, sink, &options);
}

static weir_status write_spirv(const weir_opt_session *session, weir_op *module, weir_sink sink) {
  if (!session->is_as_read_from_spirv &&
      weir_run_pass(module, &weir_spirv_flatten_regions_pass, NULL))
    return WEIR_FAILED;
  return session->format->is_binary ? weir_spirv_write(module, sink)
                                    : weir_spirv_write_assembly(module, sink);
}

static weir_status write_code(const weir_opt_session *session, weir_op *module, weir_sink sink) {
  const weir_codegen *codegen = weir_load_codegen(&session->tool);
  return codegen ? codegen->emit(module, &session->flags.codegen, sink) : WEIR_FAILED;
}

static const weir_output_format formats[] = {
    {"mlir", ".mlir", write_text, .is_binary = false},
    {"spirv", ".spv", write_spirv, .is_binary = true},
    {"spvasm", ".spvasm", write_spirv, .is_binary = false},
    {"llvm", ".ll", write_code, WEIR_EMIT_LLVM, .is_binary = false},
    {"asm", ".s", write_code, WEIR_EMIT_ASSEMBLY, .is_binary = false},
    {"obj", ".o", write_code, WEIR_EMIT_OBJECT, .is_binary = true},
    {"c-header", ".h", write_code, WEIR_EMIT_C_HEADER, .is_binary = false},
};

static const weir_output_format *find_format(const weir_opt_flags *flags) {
  for (size_t i = 0; i < WEIR_COUNT_OF(formats); i++)
    if (flags->emit ? strcmp(flags->emit, formats[i].name) == 0
                    : weir_has_extension(flags->output, formats[i].extension))
      return &formats[i];
  return flags->emit ? NULL : &formats[flags->defaults_to_binary ? 1 : 0];
}

static weir_status report_unknown_format(const weir_tool *tool, const char *name) {
  weir_suggestion suggestion = {.typed = weir_str(name)};
  for (size_t i = 0; i < WEIR_COUNT_OF(formats); i++)
    weir_suggestion_offer(&suggestion, formats[i].name);
  if (suggestion.best)
    return weir_tool_error(tool, "unknown format '%s'; did you mean '%s'?", name, suggestion.best);
  return weir_tool_error(
      tool, "unknown format '%s'; --emit takes mlir, spirv, spvasm, llvm, asm, obj or c-header",
      name);
}

/// "saxpy" for "kernels/saxpy.comp.spv", and NULL for standard input.
static const char *stem_of(weir_arena *arena, const char *path) {
  if (strcmp(path, "-") == 0) return NULL;
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  return weir_arena_format(arena, "%.*s", (int)strcspn(name, "."), name);
}

weir_status weir_opt_choose_format(weir_opt_session *session) {
  weir_opt_flags *flags = &session->flags;
  const weir_output_format *format = session->format = find_format(flags);
  if (!format) return report_unknown_format(&session->tool, flags->emit);
  if (format->is_binary && flags->split_marker)
    return weir_tool_error(&session->tool, "--split-input-file needs a text format, not %s",
                           format->name);
  flags->codegen.format = format->codegen;
  if (!flags->codegen.name) flags->codegen.name = stem_of(session->tool.arena, flags->input);
  return WEIR_OK;
}

weir_status weir_opt_set_target(const weir_opt_session *session, weir_pipeline *pipeline) {
  const weir_emit_options *cpu = &session->flags.codegen;
  bool is_for_a_cpu =
      session->format->write == write_code || cpu->triple || cpu->cpu || cpu->features;
  if (!is_for_a_cpu || !weir_pipeline_runs(pipeline, &weir_spirv_to_simt_pass)) return WEIR_OK;
  const weir_codegen *codegen = weir_load_codegen(&session->tool);
  const char *target = codegen ? codegen->describe_target(session->tool.arena, cpu, false) : NULL;
  if (!target) return WEIR_FAILED;
  return weir_pipeline_set_default(pipeline, &weir_spirv_to_simt_pass,
                                   (weir_setting){"target", target});
}

bool weir_opt_emits_ir_text(const weir_opt_session *session) {
  return session->format->write == write_text;
}

weir_status weir_opt_emit(const weir_opt_session *session, weir_op *module, weir_output *output) {
  if (session->format->is_binary && weir_output_is_terminal(output))
    return weir_tool_error(&session->tool, "%s output is binary; give -o FILE, or redirect it",
                           session->format->name);
  return session->format->write(session, module, weir_output_sink(output));
}
