// The search is delta debugging (Zeller and Hildebrandt, 2002): an edit is tried on all the ops
// that it suits, then on halves of them, and so on down to single ones. Only a candidate that
// verifies and is lighter reaches the script, so the search ends.
#include "reduce.h"

#include <weir/internal/cfg.h>
#include <weir/internal/load.h>

typedef struct reduce_flags {
  weir_opt_flags common;
  const char *script, *timeout;
  weir_setting_vector arguments;
  bool no_passes;
} reduce_flags;

typedef struct reducer {
  weir_opt_session session; ///< Its format is the input's.
  reduce_flags flags;
  int argc;
  char **argv;
  weir_context *context;
  weir_script script;
  weir_module *best;
  uint64_t weight;
  bool has_failed;
} reducer;

// ---- Candidates

static uint64_t weight_of(const weir_module *module) {
  uint64_t weight = 0;
  weir_for_each_op_within (op, weir_module_op(module)) {
    weight += (weir_op_has_trait(op, WEIR_CONSTANT) ? 2 : 4) + weir_op_all_operands(op).count +
              weir_op_successor_count(op);
    // Values that are used again weigh less, so that users come to share a few.
    for (size_t i = 0; i < weir_op_results(op).count; i++)
      weight += weir_value_first_use(weir_op_result(op, i)) != NULL;
    if (op == weir_block_first_op(weir_op_block(op)))
      weight += 1 + weir_block_args(weir_op_block(op)).count;
  }
  return weight;
}

static size_t count_ops(const weir_module *module) {
  size_t count = 0;
  weir_for_each_op_within (op, weir_module_op(module)) count++;
  return count;
}

static weir_status write_module(const weir_opt_session *session, const weir_module *module,
                                const char *path) {
  weir_arena *arena = weir_arena_create(session->tool.context);
  weir_output *output = weir_output_open(arena, path);
  weir_status status =
      output ? weir_output_close(output, weir_opt_emit(session, weir_module_op(module), output))
             : WEIR_FAILED;
  weir_arena_destroy(arena);
  return status;
}

static weir_status test(reducer *r, const weir_module *module, bool shows_output) {
  if (write_module(&r->session, module, r->script.candidate)) return WEIR_NO_MATCH;
  return weir_script_run(&r->script, shows_output);
}

/// Takes the candidate, and keeps it if it is better.
static bool consider(reducer *r, weir_module *candidate) {
  uint64_t weight = weight_of(candidate);
  weir_status status = weight < r->weight && !weir_verify(weir_module_op(candidate))
                           ? test(r, candidate, false)
                           : WEIR_NO_MATCH;
  r->has_failed |= status == WEIR_FAILED;
  weir_module_destroy(status ? candidate : r->best);
  if (status) return false;
  r->best = candidate;
  r->weight = weight;
  return true;
}

static weir_module *clone_best(reducer *r) {
  weir_module *copy = weir_module_clone(r->best);
  if (!copy) weir_out_of_memory(r->context);
  return copy;
}

// ---- The search

/// Tries the edit on `count` of the ops that it suits, after the last `skipped` of them. Users come
/// after what they use, so it works from the end. Returns how many ops it suits.
static size_t try_edit(reducer *r, weir_edit edit, size_t skipped, size_t count, bool *is_kept) {
  weir_arena *arena = weir_arena_create(r->context);
  weir_module *copy = clone_best(r);
  weir_op *root = weir_module_op(copy);
  const weir_symbol_uses *uses = weir_symbol_uses_compute(arena, root);
  weir_op_vector ops = {0};
  weir_for_each_op_within (op, root)
    if (edit.suits(op, uses)) weir_push(arena, &ops, op);
  size_t total = ops.count;
  for (size_t i = skipped; i < total && i - skipped < count; i++)
    edit.apply(ops.at[total - 1 - i], edit.variant);
  for (weir_op *op = root; op; op = weir_op_next_within(op, root))
    for (size_t i = 0; i < weir_op_region_count(op) && !weir_op_has_trait(op, WEIR_UNREGISTERED);
         i++)
      weir_erase_unreachable_blocks(weir_op_region(op, i));
  weir_arena_destroy(arena);
  *is_kept = consider(r, copy);
  return total;
}

static void sweep(reducer *r, weir_edit edit, size_t finest) {
  bool is_kept;
  size_t total = try_edit(r, edit, 0, SIZE_MAX, &is_kept);
  for (size_t count = total / 2; count && count >= finest; count = WEIR_MIN(count, total) / 2)
    for (size_t skipped = 0; skipped < total && !r->has_failed; skipped += is_kept ? 0 : count)
      total = try_edit(r, edit, skipped, count, &is_kept);
}

/// These do in one step what would take edits many, or what no edit does.
static void try_passes(reducer *r) {
  static const char *const names[] = {"spirv-strip-debug",
                                      "spirv-strip-non-semantic",
                                      "inline",
                                      "sroa",
                                      "mem2reg",
                                      "canonicalize",
                                      "cse",
                                      "spirv-simplify-cfg",
                                      "spirv-trim-parameters",
                                      "spirv-remove-unused",
                                      "symbol-dce"};
  for (size_t i = 0; i < WEIR_COUNT_OF(names) && !r->has_failed; i++) {
    weir_module *copy = clone_best(r);
    const weir_pass_def *pass = weir_find_pass(weir_registered_passes, weir_str(names[i]));
    if (weir_run_pass(weir_module_op(copy), pass, NULL)) weir_module_destroy(copy);
    else consider(r, copy);
  }
}

static void ignore(void *data, const weir_diagnostic *diagnostic) { (void)data, (void)diagnostic; }

static void search(reducer *r) {
  enum { COARSE_PARTS = 16 };
  weir_diagnostic_handler handler =
      weir_context_set_handler(r->context, (weir_diagnostic_handler){ignore, NULL});
  // Every edit has its turn at large parts before any is tried op by op.
  for (size_t finest = count_ops(r->best) / COARSE_PARTS; !r->has_failed;) {
    uint64_t before = r->weight;
    for (size_t i = 0; i < weir_reducing_edits.count && !r->has_failed; i++)
      sweep(r, weir_reducing_edits.at[i], finest);
    if (r->weight == before && finest <= 1 && !r->flags.no_passes) try_passes(r);
    if (r->weight == before && finest <= 1) break;
    finest = WEIR_MIN(finest / 2, count_ops(r->best) / COARSE_PARTS);
  }
  weir_context_set_handler(r->context, handler);
}

// ---- The command

#define FLAG(name, kind, member, value_name, summary)                                              \
  {name, WEIR_FLAG_##kind, offsetof(reduce_flags, member), value_name, summary}

static const weir_flag flags[] = {
    FLAG("test", TEXT, script, "SCRIPT",
         "Gets a file, and exits with 0 if that still shows the fault"),
    FLAG("test-arg", LIST, arguments, "TEXT", "An argument for it, ahead of the file"),
    FLAG("timeout", TEXT, timeout, "SECONDS",
         "For one run; by default ten times the first, and 2 more"),
    FLAG("o", TEXT, common.output, "FILE", "The output; standard output by default"),
    FLAG("no-passes", SWITCH, no_passes, NULL,
         "Use none of Weir's passes, if one of them has the fault"),
    FLAG("allow-unregistered-dialect", SWITCH, common.allow_unregistered_dialects, NULL,
         "Accept unknown dialects"),
    FLAG("load-dialect-plugin", TEXT, common.last_plugin, "FILE",
         "Know this plugin's dialects too"),
    FLAG("load-pass-plugin", TEXT, common.last_plugin, "FILE", NULL),
    FLAG("help", SWITCH, common.help, NULL, "Print this text"),
    FLAG("h", SWITCH, common.help, NULL, NULL),
    FLAG("version", SWITCH, common.version, NULL, "Print the version"),
};

static weir_status read_flags(reducer *r) {
  const weir_tool *tool = &r->session.tool;
  weir_opt_flags *common = &r->flags.common;
  common->output = "-";
  weir_command command = {flags, WEIR_COUNT_OF(flags), &r->flags, .input = &common->input};
  if (weir_opt_gather(&r->session, &(weir_opt_tool){0}, r->argc, r->argv) ||
      weir_parse_command_line(tool, &command, r->argc, r->argv))
    return WEIR_FAILED;
  r->session.flags = *common;
  if (common->help) {
    printf("usage: spv-reduce INPUT --test SCRIPT [-o OUT]\n\nShrinks IR text, SPIR-V or its "
           "assembly, "
           "keeping it valid, while the script still holds.\n\nFlags:\n");
    weir_print_flags(&command);
  } else if (common->version) {
    weir_tool_print_version(tool);
  } else if (!common->input || !r->flags.script) {
    return weir_tool_error(tool, "an input and --test SCRIPT are needed; see --help");
  } else if (r->flags.timeout &&
             !(weir_read_double(r->flags.timeout, &r->script.seconds) && r->script.seconds > 0)) {
    return weir_tool_error(tool, "--timeout takes a positive number, not '%s'", r->flags.timeout);
  } else {
    return WEIR_OK;
  }
  return WEIR_NO_MATCH;
}

static weir_status load(reducer *r) {
  weir_opt_session *session = &r->session;
  weir_string name = weir_input_name(session->flags.input), bytes;
  if (weir_read_file(&session->tool, session->flags.input, &bytes)) return WEIR_FAILED;
  if (!bytes.count) return weir_refuse_empty_input(&session->tool, session->flags.input);
  r->context = weir_opt_create_context(session);
  if (!r->context || weir_context_add_source(r->context, name, bytes)) return WEIR_FAILED;
  r->best = weir_load_module(r->context, name, bytes, NULL);
  if (!r->best) return WEIR_FAILED;
  r->weight = weight_of(r->best);
  session->input_is_assembly = weir_spirv_is_assembly(bytes);
  session->flags.emit = session->input_is_assembly    ? "spvasm"
                        : weir_spirv_is_binary(bytes) ? "spirv"
                                                      : "mlir";
  const char *slash = strrchr(session->flags.input, '/');
  return weir_opt_choose_format(session) ||
                 weir_script_open(&r->script, r->flags.script, r->flags.arguments,
                                  slash ? slash + 1 : session->flags.input)
             ? WEIR_FAILED
             : WEIR_OK;
}

static weir_status reduce(void *data) {
  reducer *r = data;
  weir_opt_session *session = &r->session;
  double started = weir_milliseconds();
  weir_status status = test(r, r->best, false);
  if (status == WEIR_NO_MATCH && test(r, r->best, true) != WEIR_FAILED)
    weir_tool_error(&session->tool,
                    "the script does not exit with 0 for the input as Weir writes it");
  if (status) return WEIR_FAILED;
  if (!r->flags.timeout) r->script.seconds = 2 + 10 * (weir_milliseconds() - started) / 1e3;
  size_t original = count_ops(r->best);
  search(r);

  // What has been gained is written even after an interrupt.
  const char *output = session->flags.output;
  bool is_piped = strcmp(output, "-") == 0;
  if (is_piped ? !session->input_is_assembly : strchr(output, '.') != NULL)
    session->flags.emit = NULL;
  if (weir_opt_choose_format(session) || write_module(session, r->best, output)) return WEIR_FAILED;
  weir_report(session->tool.context, WEIR_REMARK, (weir_location){0},
              "%zu ops became %zu, in %zu runs of the script", original, count_ops(r->best),
              r->script.runs);
  return r->has_failed ? WEIR_FAILED : WEIR_OK;
}

static weir_status run(void *data) {
  reducer *r = data;
  weir_status status = read_flags(r);
  if (status) return status == WEIR_NO_MATCH ? WEIR_OK : status;
  status = load(r) ? WEIR_FAILED : weir_protect(r->context, reduce, r);
  weir_script_close(&r->script);
  weir_context_destroy(r->context);
  return status;
}

int weir_reduce_main(int argc, char **argv) {
  reducer r = {.session.tool.name = "spv-reduce", .argc = argc, .argv = argv};
  r.script.tool = &r.session.tool;
  return weir_tool_main(&r.session.tool, run, &r);
}
