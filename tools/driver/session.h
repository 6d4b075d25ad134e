// One run of an opt tool: what its command line asked for, and the parts that act on it.
#ifndef WEIR_DRIVER_SESSION_H
#define WEIR_DRIVER_SESSION_H

#include <weir/internal/jit.h>
#include <weir/internal/tool.h>
#include <weir/opt.h>
#include <weir/plugin.h>
#include <weir/text.h>

/// Generated: everything that Weir's modules name in weir_add_module().
extern const weir_pass_defs weir_registered_passes;
extern const weir_dialect_defs weir_registered_dialects;

typedef struct weir_check_flags {
  const char *mode; ///< NULL without --check-semantics.
  const char *entry, *groups, *seed, *tolerance, *steps, *reproducer;
  weir_setting_vector buffers, push, specs;
} weir_check_flags;

typedef struct weir_opt_flags {
  const char *input, *output, *emit;
  weir_setting_vector passes; ///< Pass flags and pipelines, in order.
  const char *split_marker, *output_split_marker, *verify_diagnostics, *crash_reproducer;
  bool verify_each, verify_roundtrip, run_reproducer, allow_unregistered_dialects,
      no_implicit_module;
  weir_print_options print;
  weir_setting_vector print_before, print_after;
  bool print_before_all, print_after_all, print_after_change, print_after_failure;
  bool print_module_scope, timing, statistics, debug_conversion;
  weir_emit_options codegen;
  const char *debug;
  weir_check_flags check;
  const char *last_plugin, *reference, *prove_rules;
  bool preserve_bindings, preserve_interface, preserve_spec_constants;
  bool defaults_to_binary; ///< As spirv-opt writes, whatever the output is called.
  bool help, version, list_passes, show_dialects, ignored;
} weir_opt_flags;

typedef struct weir_output_format weir_output_format;
typedef struct weir_timing weir_timing;
typedef struct weir_statistics weir_statistics;

typedef struct weir_opt_session {
  weir_tool tool;
  weir_opt_flags flags;
  weir_pass_defs passes;
  weir_dialect_defs dialects;
  WEIR_VECTOR(const weir_plugin *) plugins;
  const weir_output_format *format;
  bool input_is_assembly;
  bool is_as_read_from_spirv;  ///< No pass has changed the module, so it has no nested regions.
  weir_timing *timing;         ///< NULL unless it was asked for.
  weir_statistics *statistics; ///< Likewise.
  bool acts_as_spirv_opt;      ///< The command line has one of that tool's flags.
} weir_opt_session;

// ---- opt_flags.c

/// The session's passes in the order of their names.
weir_pass_defs weir_opt_sorted_passes(const weir_opt_session *session);
/// How the option is written, such as "lanes=N".
const char *weir_option_usage(weir_arena *arena, const weir_option *option);
/// The flag that adds a textual pipeline to `passes`.
bool weir_opt_is_pipeline_flag(const char *name);
/// WEIR_NO_MATCH if the command line only asked a question, such as --help, which is now answered.
weir_status weir_opt_read_flags(weir_opt_session *session, int argc, char **argv);

/// Whether `name` is one of the tool's own flags.
bool weir_opt_is_flag(const char *name);

// ---- spirv_opt_flags.c

/// Gives a command line that has the tool's own flags in place of spirv-opt's.
weir_status weir_translate_spirv_opt_flags(weir_opt_session *session, int *argc, char ***argv);
void weir_suggest_spirv_opt_flag(weir_arena *arena, weir_suggestion *suggestion);
/// As Markdown.
void weir_print_spirv_opt_flags(void);

// ---- plugins.c

/// Fills in the session's passes, dialects and plugins.
weir_status weir_opt_gather(weir_opt_session *session, const weir_opt_tool *own, int argc,
                            char **argv);
/// One that has them all, or NULL after an error.
weir_context *weir_opt_create_context(weir_opt_session *session);

// ---- crashes.c

/// Has a crash within the pipeline name the pass, the pattern and the op.
void weir_opt_watch_for_crashes(weir_pipeline *pipeline);
/// Runs the pipeline, and if it fails or crashes, leaves the reproducer that the flags ask for.
weir_status weir_opt_run_reproducibly(const weir_opt_session *session, weir_pipeline *pipeline,
                                      weir_op *root);
/// Takes a reproducer's pipeline out of `text`, and adds it to the flags.
weir_status weir_opt_read_reproducer(weir_opt_session *session, weir_string *text);

// ---- roundtrip.c, lookups.c

/// Does nothing without --verify-roundtrip.
weir_status weir_opt_verify_roundtrip(weir_opt_session *session, const weir_module *module);
/// Warns when a pass that is not Weir's asks for an attribute by a misspelt name.
void weir_opt_watch_lookups(weir_context *ctx, weir_pipeline *pipeline);

// ---- statistics.c. The last two accept NULL, and then do nothing.

weir_statistics *weir_statistics_create(weir_arena *arena);
void weir_statistics_watch(weir_statistics *statistics, weir_context *ctx, weir_pipeline *pipeline);
void weir_statistics_print(const weir_statistics *statistics);

// ---- reference.c

/// As Markdown. `topic` is "passes", or the name of a dialect.
weir_status weir_opt_print_reference(const weir_opt_session *session, const char *topic);

// ---- output_formats.c

/// From --emit, or else from the output's extension.
weir_status weir_opt_choose_format(weir_opt_session *session);
/// Tells a pipeline that lowers kernels which CPU they are for, if the flags or the format say.
weir_status weir_opt_set_target(const weir_opt_session *session, weir_pipeline *pipeline);
bool weir_opt_emits_ir_text(const weir_opt_session *session);
weir_status weir_opt_emit(const weir_opt_session *session, weir_op *module, weir_output *output);

// ---- load_codegen.c

/// NULL after an error.
const weir_codegen *weir_load_codegen(const weir_tool *tool);

// ---- semantics/check.c

/// Does nothing without --check-semantics.
weir_status weir_opt_add_semantics_check(const weir_opt_session *session, weir_context *ctx,
                                         weir_pipeline *pipeline);

// ---- prove/prove.c

/// Those of the passes that the command line names, or else all, with the folders.
weir_status weir_opt_prove_rules(const weir_opt_session *session);

// ---- print_ir.c

weir_status weir_opt_add_ir_printer(const weir_opt_session *session, weir_context *ctx,
                                    weir_pipeline *pipeline);

// ---- timing.c. All but the first accept NULL, and then do nothing.

weir_timing *weir_timing_create(weir_arena *arena);
void weir_timing_start(weir_timing *timing);
/// Adds the time since the start to the row called `name`.
void weir_timing_stop(weir_timing *timing, const char *name);
void weir_timing_watch(weir_timing *timing, weir_pipeline *pipeline);
void weir_timing_print(const weir_timing *timing);

// ---- chunks.c

/// A part of the input that is processed by itself.
typedef struct weir_chunk {
  weir_string file, text;
  uint32_t lines_before;
} weir_chunk;

/// Removes the first line of `text` and returns it, with its newline.
weir_string weir_take_line(weir_string *text);
/// Cuts `chunk` at its first marker, and leaves what follows in `rest`. False if it has none, or
/// if `marker` is NULL.
bool weir_split_chunk(weir_chunk *chunk, const char *marker, weir_chunk *rest);

// ---- expected_diagnostics.c

typedef struct weir_expectations weir_expectations;

/// Reads the chunk's expected-* comments, and takes over the diagnostics of `ctx`. With
/// `only_expected`, other diagnostics are no failure.
weir_expectations *weir_expect_diagnostics(weir_context *ctx, weir_chunk chunk, bool only_expected);
/// Gives the diagnostics back, and reports what was expected but did not come.
weir_status weir_check_expectations(weir_expectations *expectations);

#endif
