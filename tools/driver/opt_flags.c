// The flags of an opt tool, and the answers to those that only ask a question.
#include "session.h"

#include <stdlib.h>

#define SWITCH(name, member, summary)                                                              \
  {name, WEIR_FLAG_SWITCH, offsetof(weir_opt_flags, member), NULL, summary}
#define VALUE(name, kind, member, value_name, summary)                                             \
  {name, WEIR_FLAG_##kind, offsetof(weir_opt_flags, member), value_name, summary}

static const weir_flag flags[] = {
    VALUE("o", TEXT, output, "FILE", "The output; standard output by default"),
    VALUE("emit", TEXT, emit, "FORMAT", "mlir, spirv, spvasm, llvm, asm, obj or c-header"),
    VALUE("pass-pipeline", LIST, passes, "TEXT", "'builtin.module(a, spirv.module(b{x=1}))'"),
    VALUE("p", LIST, passes, "TEXT", NULL),
    VALUE("target", TEXT, codegen.triple, "TRIPLE", "The target of llvm, asm and obj output"),
    VALUE("cpu", TEXT, codegen.cpu, "NAME", "Its CPU: by default the host's, or the baseline"),
    VALUE("features", TEXT, codegen.features, "LIST", "Changes to the CPU's features: +avx2,-fma"),
    VALUE("mtriple", TEXT, codegen.triple, "TRIPLE", NULL),
    VALUE("mcpu", TEXT, codegen.cpu, "NAME", NULL),
    VALUE("mattr", TEXT, codegen.features, "LIST", NULL),
    VALUE("name", TEXT, codegen.name, "NAME", "For weir_aot_NAME_ENTRY; by default the input's"),
    VALUE("g", OPTIONAL_TEXT, debug, "lines", "Compile kernels for gdb; with lines, for perf"),
    SWITCH("preserve-bindings", preserve_bindings, "Have the optimiser keep unused resources"),
    SWITCH("preserve-interface", preserve_interface, "... and what the entry points list"),
    SWITCH("preserve-spec-constants", preserve_spec_constants, "... and specialization constants"),
    VALUE("split-input-file", OPTIONAL_TEXT, split_marker, "MARKER",
          "Process each part between '// -----' lines by itself"),
    VALUE("output-split-marker", TEXT, output_split_marker, "MARKER",
          "... and put this between the results"),
    VALUE("verify-diagnostics", OPTIONAL_TEXT, verify_diagnostics, "only-expected",
          "Check diagnostics against expected-* comments"),
    SWITCH("verify-each", verify_each, "Verify after each pass (the default; =false: at the end)"),
    SWITCH("verify-roundtrip", verify_roundtrip, "Check that the IR's text reads back the same"),
    SWITCH("no-implicit-module", no_implicit_module, "Take the input's only op as the root"),
    SWITCH("allow-unregistered-dialect", allow_unregistered_dialects,
           "Accept ops, types and attributes of unknown dialects"),
    SWITCH("mlir-print-op-generic", print.generic, "Print every op in the generic form"),
    SWITCH("mlir-print-debuginfo", print.locations, "Print locations"),
    SWITCH("mlir-print-local-scope", ignored, "Print no aliases, as Weir never does"),
    VALUE("mlir-print-ir-before", LIST, print_before, "PASSES", "Print the IR before these passes"),
    VALUE("mlir-print-ir-after", LIST, print_after, "PASSES", "Print the IR after these passes"),
    SWITCH("mlir-print-ir-before-all", print_before_all, "Print the IR before each pass"),
    SWITCH("mlir-print-ir-after-all", print_after_all, "Print the IR after each pass"),
    SWITCH("mlir-print-ir-after-change", print_after_change, "... only if the pass changed it"),
    SWITCH("mlir-print-ir-after-failure", print_after_failure, "... only if the pass failed"),
    SWITCH("mlir-print-ir-module-scope", print_module_scope,
           "Print the whole module, even for a nested pass"),
    SWITCH("mlir-timing", timing, "Print how long each pass took"),
    SWITCH("mlir-pass-statistics", statistics, "Print what each pass did, pattern by pattern"),
    VALUE("mlir-pass-pipeline-crash-reproducer", TEXT, crash_reproducer, "FILE",
          "If a pass fails or crashes, write its input and the pipeline here"),
    SWITCH("run-reproducer", run_reproducer, "Run the pipeline that such an input holds"),
    SWITCH("mlir-disable-threading", ignored, NULL),
    SWITCH("debug-conversion", debug_conversion, "Trace every conversion as a tree"),
    VALUE("check-semantics", OPTIONAL_TEXT, check.mode, "strict",
          "Run the kernels around each pass, and name the rewrite that changes a result"),
    VALUE("check-entry", TEXT, check.entry, "NAME", "... only this entry point"),
    VALUE("check-groups", TEXT, check.groups, "X[,Y[,Z]]", "... this many workgroups"),
    VALUE("check-buffer", LIST, check.buffers, "PLACE=SOURCE", "... on this buffer, as in spv-run"),
    VALUE("check-memory", LIST, check.buffers, "NAME=SOURCE", "... and this unbound memory"),
    VALUE("check-push", LIST, check.push, "SOURCE", "... with these push constants"),
    VALUE("check-spec", LIST, check.specs, "ID=VALUE", "... and this specialization constant"),
    VALUE("check-seed", TEXT, check.seed, "N", "... with other inputs from this seed"),
    VALUE("check-tolerance", TEXT, check.tolerance, "X",
          "... letting floats differ by this (1e-5)"),
    VALUE("check-steps", TEXT, check.steps, "N", "... for at most N loop iterations (100000)"),
    VALUE("check-reproducer", TEXT, check.reproducer, "FOLDER", "... and write a reproducer here"),
    VALUE("prove-rules", OPTIONAL_TEXT, prove_rules, "SECONDS",
          "Have z3 prove every rule, or those of the given passes"),
    VALUE("load-pass-plugin", TEXT, last_plugin, "FILE", "Offer the passes of this plugin too"),
    VALUE("load-dialect-plugin", TEXT, last_plugin, "FILE", "Offer its dialects and passes too"),
    VALUE("print-reference", TEXT, reference, "TOPIC",
          "Describe 'passes', a dialect or the flags of 'spirv-opt'"),
    SWITCH("list-passes", list_passes, "List the passes"),
    SWITCH("show-dialects", show_dialects, "List the dialects"),
    SWITCH("help", help, "Print this text"),
    SWITCH("h", help, NULL),
    SWITCH("version", version, "Print the version"),
};

bool weir_opt_is_pipeline_flag(const char *name) {
  return strcmp(name, "pass-pipeline") == 0 || strcmp(name, "p") == 0;
}

bool weir_opt_is_flag(const char *name) {
  for (size_t i = 0; i < WEIR_COUNT_OF(flags); i++)
    if (strcmp(name, flags[i].name) == 0) return true;
  return false;
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const weir_pass_def *const *)a)->name, (*(const weir_pass_def *const *)b)->name);
}

const char *weir_option_usage(weir_arena *arena, const weir_option *option) {
  static const char *const forms[] = {[WEIR_OPTION_STRING] = "=TEXT",
                                      [WEIR_OPTION_BOOL] = "",
                                      [WEIR_OPTION_INT] = "=N",
                                      [WEIR_OPTION_LIST] = "=A,B,..."};
  return weir_arena_format(arena, "%s%s", option->name, forms[option->kind]);
}

static void print_pass(weir_arena *arena, const weir_pass_def *pass) {
  weir_print_help_row(2, weir_arena_format(arena, "--%s", pass->name), pass->summary);
  for (size_t i = 0; i < pass->options.count; i++) {
    const weir_option *option = &pass->options.at[i];
    const char *summary = option->summary ? option->summary : "";
    if (option->default_value)
      summary = weir_arena_format(arena, "%s (default: %s)", summary, option->default_value);
    weir_print_help_row(6, weir_option_usage(arena, option), summary);
  }
}

weir_pass_defs weir_opt_sorted_passes(const weir_opt_session *session) {
  weir_arena *arena = session->tool.arena;
  weir_pass_defs passes = session->passes;
  const weir_pass_def **sorted = (const weir_pass_def **)weir_arena_copy(
      arena, (const void *)passes.at, passes.count, sizeof(void *));
  if (passes.count) qsort((void *)sorted, passes.count, sizeof(void *), compare_names);
  return (weir_pass_defs){sorted, passes.count};
}

static void print_passes(const weir_opt_session *session) {
  weir_pass_defs passes = weir_opt_sorted_passes(session);
  for (size_t i = 0; i < passes.count; i++) print_pass(session->tool.arena, passes.at[i]);
}

static void print_dialects(const weir_opt_session *session) {
  weir_print_help_row(2, weir_builtin_dialect.name, weir_builtin_dialect.summary);
  for (size_t i = 0; i < session->dialects.count; i++)
    weir_print_help_row(2, session->dialects.at[i]->name, session->dialects.at[i]->summary);
}

static void print_help(const weir_opt_session *session, const weir_command *command) {
  printf("usage: %s [INPUT] [-o OUT] [--emit=FORMAT] [--PASS[=\"name=value other\"]]...\n\n"
         "Reads IR text or a SPIR-V binary, runs passes on it, and writes the result.\n"
         "Without --emit, the extension of OUT decides: .spv, .ll, .s, .o, .h, or else text.\n"
         "\nFlags, with one dash or two:\n",
         session->tool.name);
  weir_print_flags(command);
  printf("\nPasses:\n");
  print_passes(session);
  printf("\nDialects:\n");
  print_dialects(session);
}

static weir_status check_and_fill_in(weir_opt_session *session) {
  weir_opt_flags *given = &session->flags;
  if (!given->input) given->input = "-";
  given->defaults_to_binary =
      session->acts_as_spirv_opt && given->output && !weir_has_extension(given->input, ".mlir");
  if (!given->output) given->output = "-";
  if (given->split_marker && !given->split_marker[0]) given->split_marker = "// -----";
  const char *level = given->verify_diagnostics;
  if (level && level[0] && strcmp(level, "all") != 0 && strcmp(level, "only-expected") != 0)
    return weir_tool_error(&session->tool,
                           "--verify-diagnostics takes all or only-expected, not '%s'", level);
  return WEIR_OK;
}

weir_status weir_opt_read_flags(weir_opt_session *session, int argc, char **argv) {
  weir_opt_flags *given = &session->flags;
  *given = (weir_opt_flags){.verify_each = true};
  weir_command command = {.flags = flags,
                          .flag_count = WEIR_COUNT_OF(flags),
                          .values = given,
                          .input = &given->input,
                          .passes = session->passes,
                          .chosen_passes = &given->passes,
                          .suggest = weir_suggest_spirv_opt_flag};
  if (weir_translate_spirv_opt_flags(session, &argc, &argv)) return WEIR_FAILED;
  if (weir_parse_command_line(&session->tool, &command, argc, argv)) return WEIR_FAILED;
  if (given->help) print_help(session, &command);
  else if (given->version) weir_tool_print_version(&session->tool);
  else if (given->list_passes) print_passes(session);
  else if (given->show_dialects) print_dialects(session);
  else if (!given->reference) return check_and_fill_in(session);
  else if (weir_opt_print_reference(session, given->reference)) return WEIR_FAILED;
  return WEIR_NO_MATCH;
}
