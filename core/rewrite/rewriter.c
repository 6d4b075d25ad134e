// Starts and ends a driver, and runs single patterns, checking that each keeps the rules.
#include "rewrite/rewriter.h"

static const char current_rewriter_key, observer_key;

// ---- The observer

weir_rewrite_observer weir_context_set_rewrite_observer(weir_context *ctx,
                                                        weir_rewrite_observer observer) {
  weir_rewrite_observer previous = weir_context_rewrite_observer(ctx);
  void **slot = weir_context_slot(ctx, &observer_key);
  if (!*slot) *slot = WEIR_NEW(weir_context_arena(ctx), weir_rewrite_observer, 1);
  *(weir_rewrite_observer *)*slot = observer;
  return previous;
}

weir_rewrite_observer weir_context_rewrite_observer(weir_context *ctx) {
  void **slot = weir_context_slot(ctx, &observer_key);
  return *slot ? *(const weir_rewrite_observer *)*slot : (weir_rewrite_observer){0};
}

bool weir_observer_allows(const weir_rewriter *rewriter, const weir_rewrite_event *event) {
  return !rewriter->observer.before || rewriter->observer.before(rewriter->observer.data, event);
}

void weir_observer_tell(const weir_rewriter *rewriter, const weir_rewrite_event *event,
                        bool applied) {
  if (rewriter->observer.after) rewriter->observer.after(rewriter->observer.data, event, applied);
}

// ---- Listening. A driver may run inside another's pattern, so each passes the news on.

static void on_created(void *data, weir_op *op) {
  weir_rewriter *rewriter = data;
  const weir_listener *outer = &rewriter->outer_listener;
  if (outer->created) outer->created(outer->data, op);
  rewriter->hooks->created(rewriter, op);
}

static void on_changed(void *data, weir_op *op) {
  weir_rewriter *rewriter = data;
  const weir_listener *outer = &rewriter->outer_listener;
  if (outer->changed) outer->changed(outer->data, op);
  rewriter->hooks->changed(rewriter, op);
}

static void on_erasing(void *data, weir_op *op) {
  weir_rewriter *rewriter = data;
  const weir_listener *outer = &rewriter->outer_listener;
  if (outer->erasing) outer->erasing(outer->data, op);
  *weir_op_flags(rewriter, weir_op_id(op)) |= WEIR_OP_ERASED;
  if (rewriter->hooks->erasing) rewriter->hooks->erasing(rewriter, op);
}

// ---- A driver's life

static weir_status run_protected(void *data) {
  weir_rewriter *rewriter = data;
  rewriter->current = weir_context_slot(rewriter->context, &current_rewriter_key);
  rewriter->outer = *rewriter->current;
  *rewriter->current = rewriter;
  rewriter->observer = weir_context_rewrite_observer(rewriter->context);
  rewriter->arena = rewriter->patterns.arena = weir_arena_create(rewriter->context);
  rewriter->scratch = weir_arena_create(rewriter->context);

  weir_status status = WEIR_OK;
  if (rewriter->pattern_set)
    status = weir_pattern_index_add(&rewriter->patterns, rewriter->pattern_set, rewriter->root);
  if (status == WEIR_OK) status = rewriter->hooks->run(rewriter);
  weir_arena_destroy(rewriter->scratch);
  weir_arena_destroy(rewriter->arena);
  return status;
}

weir_status weir_rewriter_run(weir_rewriter *rewriter) {
  rewriter->context = weir_op_context(rewriter->root);
  rewriter->module = weir_op_module(rewriter->root);
  weir_listener listener = {on_created, on_changed, on_erasing, rewriter};
  rewriter->outer_listener = weir_module_set_listener(rewriter->module, listener);
  weir_status status = weir_protect(rewriter->context, run_protected, rewriter);
  weir_module_set_listener(rewriter->module, rewriter->outer_listener);
  if (rewriter->current) *rewriter->current = rewriter->outer;
  return status;
}

weir_rewriter *weir_running_rewriter(weir_context *ctx) {
  void **slot = weir_context_slot(ctx, &current_rewriter_key);
  weir_rewriter *rewriter = *slot;
  return rewriter && rewriter->running ? rewriter : NULL;
}

// ---- One pattern

const char *weir_running_pattern_name(weir_rewriter *rewriter) {
  return weir_candidate_name(rewriter->arena, rewriter->running);
}

weir_rewrite_event weir_current_rewrite(weir_context *ctx) {
  weir_rewriter *rewriter = *weir_context_slot(ctx, &current_rewriter_key);
  if (rewriter && rewriter->folding)
    return (weir_rewrite_event){"fold", weir_op_name(rewriter->folding),
                                weir_op_location(rewriter->folding)};
  if (!rewriter || !rewriter->running) return (weir_rewrite_event){0};
  return (weir_rewrite_event){weir_running_pattern_name(rewriter), rewriter->event->op_name,
                              rewriter->event->location};
}

weir_status weir_report_erased_in_use(weir_context *ctx, const weir_rewrite_event *erasure,
                                      const weir_op *user) {
  weir_error(ctx, erasure->location, "pattern '%s' erased '%s', whose result is still in use",
             erasure->pattern, erasure->op_name);
  weir_report(ctx, WEIR_NOTE, weir_op_location(user), "'%s' uses it", weir_op_name(user));
  return WEIR_FAILED;
}

static uint64_t change_count(const weir_rewriter *rewriter) {
  return weir_module_version(rewriter->module) + rewriter->replacement_count;
}

static const char *misuse_of(weir_status status, bool has_changed) {
  if (status == WEIR_OK) return has_changed ? NULL : "claimed success without changing anything";
  if (status == WEIR_NO_MATCH) return has_changed ? "changed the IR and then declined" : NULL;
  return "failed without reporting an error";
}

static weir_status supervise(weir_rewriter *rewriter, weir_attempt *attempt,
                             const weir_rewrite_event *event) {
  weir_context *ctx = rewriter->context;
  const weir_pattern *pattern = attempt->match.pattern;
  uint64_t changes = change_count(rewriter);
  size_t errors = weir_context_error_count(ctx);
  weir_builder b = weir_builder_before(attempt->match.op);
  weir_status status =
      (pattern->rewrite ? pattern->rewrite : weir_rewrite_to_kind)(&b, &attempt->match);

  bool has_changed = change_count(rewriter) != changes;
  const char *misuse = misuse_of(status, has_changed);
  if (weir_context_error_count(ctx) != errors) {
    weir_report(ctx, WEIR_NOTE, event->location, "in pattern '%s', applied to '%s'",
                weir_running_pattern_name(rewriter), event->op_name);
  } else if (misuse) {
    weir_error(ctx, event->location, "pattern '%s', applied to '%s', %s",
               weir_running_pattern_name(rewriter), event->op_name, misuse);
  } else {
    return status;
  }
  rewriter->is_broken |= has_changed;
  return WEIR_FAILED;
}

weir_status weir_rewriter_apply(weir_rewriter *rewriter, weir_candidate *candidate,
                                weir_attempt *attempt) {
  const weir_op *op = attempt->match.op;
  weir_rewrite_event event = {.op_name = weir_op_name(op), .location = weir_op_location(op)};
  if (rewriter->observer.before || rewriter->observer.after)
    event.pattern = weir_candidate_name(rewriter->arena, candidate);
  rewriter->reason = rewriter->type_reason = NULL;
  rewriter->was_vetoed = !weir_observer_allows(rewriter, &event);
  if (rewriter->was_vetoed) return WEIR_NO_MATCH;

  attempt->rewriter = rewriter;
  attempt->match.attempt_ = attempt;
  attempt->match.pattern = candidate->pattern;
  attempt->match.data = candidate->data ? candidate->data : rewriter->data;
  rewriter->running = candidate;
  rewriter->event = &event;
  weir_status status = supervise(rewriter, attempt, &event);
  rewriter->running = NULL;
  rewriter->event = NULL;
  weir_observer_tell(rewriter, &event, status == WEIR_OK);
  return status;
}
