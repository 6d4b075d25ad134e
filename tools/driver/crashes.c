// What a pipeline leaves behind when it goes wrong: the name of the pass and the pattern that
// crashed, and a reproducer in MLIR's form.
#include "session.h"

#include <signal.h>
#include <weir/internal/rewrite.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

/// A signal handler has no other way to them.
static struct {
  const weir_pass *pass;
  const weir_opt_session *session;
  weir_string reproducer; ///< Made beforehand, since the IR may be in any state by then.
  struct sigaction earlier[WEIR_COUNT_OF(fatal_signals)];
} running;

// ---- Reproducers

/// The pipeline as it stands in the metadata, between quotes.
static void append_escaped(weir_text_buffer *text, const char *words) {
  for (; *words; words++) {
    if (strchr("\"\\\n", *words)) weir_append_format(text, "\\%02X", *words);
    else weir_append(text, (weir_string){words, 1});
  }
}

static weir_status make_reproducer(const weir_opt_flags *flags, const weir_op *root,
                                   weir_text_buffer *text) {
  if (weir_print(root, weir_buffer_sink(text), &(weir_print_options){.locations = true}))
    return WEIR_FAILED;
  bool is_anchored = false;
  for (size_t i = 0; i < flags->passes.count; i++)
    is_anchored |= weir_opt_is_pipeline_flag(flags->passes.at[i].name);
  weir_append(
      text, weir_str("\n{-#\n  external_resources: {\n    mlir_reproducer: {\n      pipeline: \""));
  if (!is_anchored) weir_append_format(text, "%s(", weir_op_name(root));
  for (size_t i = 0; i < flags->passes.count; i++) {
    weir_setting pass = flags->passes.at[i];
    if (i) weir_append(text, weir_str(","));
    append_escaped(text, weir_opt_is_pipeline_flag(pass.name) ? pass.value
                         : pass.value && *pass.value
                             ? weir_arena_format(text->arena, "%s{%s}", pass.name, pass.value)
                             : pass.name);
  }
  weir_append_format(text, "%s\",\n      verify_each: %s\n    }\n  }\n#-}\n",
                     is_anchored ? "" : ")", flags->verify_each ? "true" : "false");
  return WEIR_OK;
}

static void write_reproducer(void) {
  const weir_tool *tool = &running.session->tool;
  const char *path = running.session->flags.crash_reproducer;
  if (path && weir_write_file(tool->arena, path, running.reproducer) == WEIR_OK)
    weir_report(tool->context, WEIR_NOTE, (weir_location){0},
                "to reproduce it, give --run-reproducer and %s", path);
}

weir_status weir_opt_read_reproducer(weir_opt_session *session, weir_string *text) {
  const char *start = NULL;
  for (const char *next = text->at; (next = strstr(next, "{-#")); next++) start = next;
  const char *section = start ? strstr(start, "mlir_reproducer") : NULL;
  const char *key = section ? strstr(section, "pipeline:") : NULL;
  if (!key)
    return weir_tool_error(&session->tool, "--run-reproducer finds no pipeline in the input");
  weir_string line = {key, strcspn(key, "\n")};
  while (strchr(", \r", line.at[line.count - 1])) line.count--;
  // The parser knows the escapes.
  const char *holder =
      weir_arena_format(session->tool.arena, "module attributes {reproducer.pipeline = %.*s} {}",
                        (int)(line.count - strlen("pipeline:")), line.at + strlen("pipeline:"));
  weir_module *parsed =
      weir_parse(session->tool.context, weir_str("<the reproducer's pipeline>"), weir_str(holder));
  if (!parsed) return WEIR_FAILED;
  weir_string pipeline =
      weir_attr_string(weir_op_attr(weir_module_op(parsed), "reproducer.pipeline"));
  weir_push(session->tool.arena, &session->flags.passes,
            (weir_setting){"pass-pipeline", pipeline.at});
  if (strstr(section, "verify_each: false")) session->flags.verify_each = false;
  if (!strstr(start, "dialect_resources")) text->count = (size_t)(start - text->at);
  return WEIR_OK;
}

// ---- Crashes

static void restore_handlers(void) {
  for (size_t i = 0; i < WEIR_COUNT_OF(fatal_signals); i++)
    sigaction(fatal_signals[i], &running.earlier[i], NULL);
}

static void name_culprit(const weir_pass *pass, const char *cause) {
  weir_context_set_handler(pass->context, weir_tool_handler((weir_tool *)&running.session->tool));
  weir_rewrite_event rewrite = weir_current_rewrite(pass->context);
  if (!rewrite.pattern)
    weir_error(pass->context, (weir_location){0}, "pass '%s' crashed: %s", pass->def->name, cause);
  else
    weir_error(pass->context, rewrite.location,
               "pass '%s' crashed in pattern '%s', applied to '%s': %s", pass->def->name,
               rewrite.pattern, rewrite.op_name, cause);
}

/// Little of this is safe in a handler, but the process is lost anyway. A second fault ends it.
static void on_crash(int number, siginfo_t *info, void *state) {
  (void)state;
  restore_handlers();
  if (running.pass) name_culprit(running.pass, strsignal(number));
  write_reproducer();
  // A faulting instruction runs again, which shows a debugger or a sanitizer the true place.
  if (info->si_code <= 0 || number == SIGTRAP) raise(number);
}

static void install_handlers(void) {
  static char stack[1 << 18]; // Endless recursion leaves no other.
  stack_t current;
  if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t i = 0; i < WEIR_COUNT_OF(fatal_signals); i++)
    sigaction(fatal_signals[i], &action, &running.earlier[i]);
}

static weir_status before_pass(void *data, const weir_pass *pass) {
  (void)data;
  running.pass = pass;
  return WEIR_OK;
}

static weir_status after_pass(void *data, const weir_pass *pass, weir_status outcome) {
  (void)pass, (void)outcome;
  return before_pass(data, NULL);
}

void weir_opt_watch_for_crashes(weir_pipeline *pipeline) {
  weir_pipeline_add_instrument(pipeline, (weir_instrument){before_pass, after_pass, NULL});
}

weir_status weir_opt_run_reproducibly(const weir_opt_session *session, weir_pipeline *pipeline,
                                      weir_op *root) {
  weir_text_buffer text = {.arena = weir_context_arena(weir_op_context(root))};
  if (session->flags.crash_reproducer && make_reproducer(&session->flags, root, &text))
    return WEIR_FAILED;
  running.session = session;
  running.reproducer = WEIR_AS(weir_string, text);
  install_handlers();
  weir_status status = weir_pipeline_run(pipeline, root);
  restore_handlers();
  if (status) write_reproducer();
  return status;
}
