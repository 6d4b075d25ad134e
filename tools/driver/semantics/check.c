// Watches a pipeline, has each entry point judged after each pass, and says what came of it.
#include "check.h"

#include <math.h>
#include <weir/dialect/spirv_ops.h>

enum { DEFAULT_STEPS = 100000, MOST_BLOCKS_NAMED = 3 };
#define MAX_STEPS (UINT64_C(1) << 48)
#define DEFAULT_TOLERANCE 1e-5

typedef struct watcher {
  const weir_tool *tool;
  weir_check_options options;
  weir_module *module, *before;
  weir_arena *arena; ///< For one pass.
  const weir_snapshot *snapshot;
  uint64_t version_before;
  size_t root_position;
  bool has_left_spirv;
} watcher;

// ---- Saying what happened. All but errors go to the tool, past any expected-* comments.

static weir_status could_not_check(const watcher *w, const weir_pass *pass, const char *entry,
                                   const char *reason) {
  bool is_strict = *w->options.flags->mode;
  const char *subject = entry ? weir_arena_format(w->tool->arena, " on \"%s\"", entry) : "";
  weir_report(is_strict ? pass->context : w->tool->context, is_strict ? WEIR_ERROR : WEIR_WARNING,
              (weir_location){0}, "could not check pass '%s'%s: %s", pass->def->name, subject,
              reason);
  return is_strict ? WEIR_FAILED : WEIR_OK;
}

static weir_status report_unreached(const watcher *w, const weir_check *check,
                                    weir_verdict verdict) {
  weir_status status = could_not_check(
      w, check->pass, check->entry,
      weir_arena_format(check->tool.arena,
                        "%u input%s gave the same results, but reached only %zu of the %zu blocks "
                        "that it changed",
                        verdict.agreements, verdict.agreements == 1 ? "" : "s",
                        check->changes.count - weir_unreached_count(check), check->changes.count));
  for (size_t i = 0, named = 0; i < check->changes.count && named < MOST_BLOCKS_NAMED; i++) {
    if (check->changes.at[i].is_reached) continue;
    weir_op_note(check->changes.at[i].op, "no input reached this");
    named++;
  }
  return status;
}

static weir_status announce(const watcher *w, const weir_check *check, weir_verdict verdict) {
  if (verdict.differs) return WEIR_FAILED;
  if (verdict.doubt) return could_not_check(w, check->pass, check->entry, verdict.doubt);
  if (weir_unreached_count(check)) return report_unreached(w, check, verdict);
  size_t blocks = check->changes.count;
  const char *reach =
      blocks > 1
          ? weir_arena_format(check->tool.arena, ", which reached all %zu changed blocks", blocks)
      : blocks ? ", which reached the changed block"
               : "";
  weir_report(w->tool->context, WEIR_REMARK, (weir_location){0},
              "pass '%s' kept the %sresults of \"%s\" on %u input%s%s", check->pass->def->name,
              verdict.ignored_undefined ? "defined " : "", check->entry, verdict.agreements,
              verdict.agreements == 1 ? "" : "s", reach);
  if (verdict.non_finite_difference)
    weir_report(w->tool->context, WEIR_NOTE, (weir_location){0},
                "it changes a result that comes of a NaN or an infinity, as the kernel allows: %s",
                verdict.non_finite_difference);
  return WEIR_OK;
}

// ---- One pass

static bool holds_spirv(const weir_module *module) {
  weir_for_each_op_within (op, weir_module_op(module))
    if (weir_op_is(op, &weir_spirv_module_op)) return true;
  return false;
}

/// NULL unless `op` declares an entry point that is to be checked.
static const char *chosen_entry(const watcher *w, const weir_op *op) {
  const char *name = weir_compute_entry_name(op), *wanted = w->options.flags->entry;
  return name && (!wanted || strcmp(name, wanted) == 0) ? name : NULL;
}

static weir_status check_entry(const watcher *w, const weir_pass *pass, const weir_op *entry_point,
                               size_t namesakes) {
  weir_check check = {.options = &w->options,
                      .tool = {w->tool->name, pass->context, weir_arena_create(pass->context)},
                      .pass = pass,
                      .before = w->before,
                      .after = w->module,
                      .root_position = w->root_position,
                      .entry_point = entry_point,
                      .entry = weir_compute_entry_name(entry_point),
                      .namesakes = namesakes,
                      .exact_formats = weir_exact_formats(entry_point)};
  weir_find_changes(&check, w->snapshot);
  weir_verdict verdict = {0};
  weir_status status = weir_judge(&check, &verdict) ? WEIR_FAILED : announce(w, &check, verdict);
  while (check.kernels.count) w->options.codegen->destroy_kernel(weir_pop(&check.kernels));
  weir_arena_destroy(check.tool.arena);
  return status;
}

static weir_status check_entries(const watcher *w, const weir_pass *pass) {
  weir_arena *arena = w->arena;
  weir_string_map counts = {0};
  weir_for_each_op_within (op, weir_module_op(w->before)) {
    const char *entry = chosen_entry(w, op);
    if (!entry) continue;
    size_t **count = (size_t **)weir_string_map_slot(arena, &counts, weir_str(entry));
    if (!*count) *count = WEIR_NEW(arena, size_t, 1);
    if (check_entry(w, pass, op, (**count)++)) return WEIR_FAILED;
  }
  if (counts.count) return WEIR_OK;
  if (!w->options.flags->entry)
    return could_not_check(w, pass, NULL, "the module has no compute entry point");
  return weir_error(pass->context, (weir_location){0}, "no compute entry point is called \"%s\"",
                    w->options.flags->entry);
}

static weir_status check_pass(watcher *w, const weir_pass *pass) {
  bool had_left_spirv = w->has_left_spirv;
  w->has_left_spirv = !holds_spirv(w->module);
  if (w->has_left_spirv)
    return had_left_spirv ? WEIR_OK
                          : could_not_check(w, pass, NULL,
                                            "its result is not SPIR-V, which also goes for the "
                                            "passes after it");
  if (weir_module_version(w->module) != w->version_before) return check_entries(w, pass);
  weir_report(w->tool->context, WEIR_REMARK, (weir_location){0}, "pass '%s' changed nothing",
              pass->def->name);
  return WEIR_OK;
}

static weir_status before_pass(void *data, const weir_pass *pass) {
  watcher *w = data;
  w->module = weir_op_module(pass->root);
  w->version_before = weir_module_version(w->module);
  w->root_position = 0;
  const weir_op *top = weir_module_op(w->module);
  for (const weir_op *op = top; op != pass->root; op = weir_op_next_within(op, top))
    w->root_position++;
  w->before = weir_module_clone(w->module);
  if (!w->before) return WEIR_FAILED;
  w->arena = weir_arena_create(pass->context);
  w->snapshot = weir_take_snapshot(w->arena, w->module, w->before);
  return WEIR_OK;
}

static weir_status after_pass(void *data, const weir_pass *pass, weir_status outcome) {
  watcher *w = data;
  weir_status status = outcome == WEIR_OK ? check_pass(w, pass) : WEIR_OK;
  weir_module_destroy(w->before);
  weir_arena_destroy(w->arena);
  return status;
}

// ---- The flags

static weir_status refuse(const weir_tool *tool, const char *flag, const char *form,
                          const char *text) {
  return weir_tool_error(tool, "--check-%s takes %s, not '%s'", flag, form, text);
}

static bool read_tolerance(const char *text, double *tolerance) {
  return weir_read_double(text, tolerance) && isfinite(*tolerance) && *tolerance >= 0;
}

static weir_status read_options(const weir_tool *tool, weir_check_options *options) {
  const weir_check_flags *flags = options->flags;
  uint32_t *groups = options->groups;
  if (*flags->mode && strcmp(flags->mode, "strict") != 0)
    return refuse(tool, "semantics", "no value or 'strict'", flags->mode);
  if (flags->groups && !weir_read_groups(flags->groups, groups))
    return refuse(tool, "groups", "X[,Y[,Z]], each below 2^32", flags->groups);
  if (flags->seed && !weir_read_count(weir_str(flags->seed), UINT64_MAX, &options->seed))
    return refuse(tool, "seed", "a whole number", flags->seed);
  if (flags->steps && !weir_read_count(weir_str(flags->steps), MAX_STEPS, &options->steps))
    return refuse(tool, "steps", "a whole number up to 2^48", flags->steps);
  if (flags->tolerance && !read_tolerance(flags->tolerance, &options->tolerance))
    return refuse(tool, "tolerance", "a number that is not negative", flags->tolerance);
  return WEIR_OK;
}

static bool has_details(const weir_check_flags *flags) {
  return flags->entry || flags->groups || flags->seed || flags->tolerance || flags->steps ||
         flags->reproducer || flags->buffers.count || flags->push.count || flags->specs.count;
}

weir_status weir_opt_add_semantics_check(const weir_opt_session *session, weir_context *ctx,
                                         weir_pipeline *pipeline) {
  const weir_tool *tool = &session->tool;
  const weir_check_flags *flags = &session->flags.check;
  if (!flags->mode)
    return has_details(flags) ? weir_tool_error(tool, "the --check-* flags need --check-semantics")
                              : WEIR_OK;
  if (!session->flags.passes.count)
    return weir_tool_error(tool, "--check-semantics needs a pass to check");
  watcher *w = WEIR_NEW(weir_context_arena(ctx), watcher, 1);
  *w = (watcher){tool, .options = {flags, .groups = {1, 1, 1}, .steps = DEFAULT_STEPS,
                                   .tolerance = DEFAULT_TOLERANCE}};
  if (read_options(tool, &w->options)) return WEIR_FAILED;
  w->options.codegen = weir_load_codegen(tool);
  if (!w->options.codegen) return WEIR_FAILED;
  weir_pipeline_add_instrument(pipeline, (weir_instrument){before_pass, after_pass, w});
  return WEIR_OK;
}
