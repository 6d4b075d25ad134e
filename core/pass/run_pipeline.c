// Running a pipeline: finds the ops that each step applies to, and verifies what a pass changed.
#include "pipeline.h"

#include <weir/internal/rewrite.h>

typedef struct pipeline_run {
  const weir_pipeline *pipeline;
  weir_op *root;
  weir_arena *arena;
  weir_analysis_cache cache;
  uint64_t verified_version; ///< When all of the root was last known to be valid.
} pipeline_run;

static uint64_t version_of(const weir_op *op) { return weir_module_version(weir_op_module(op)); }

static weir_status run_steps(pipeline_run *run, weir_steps steps, weir_op *op);

/// A pass has failed if it says so, or if it has reported an error.
static weir_status call_pass(pipeline_run *run, const weir_step *step, weir_op *op) {
  weir_context *ctx = run->pipeline->context;
  weir_pass_state state = {
      {step->pass, ctx, op, weir_arena_create(ctx), &state}, step->values, &run->cache};
  weir_location location = weir_op_location(op);
  size_t errors_before = weir_context_error_count(ctx);
  uint64_t version_before = version_of(run->root);
  weir_status status = step->pass->run(&state.pass);
  weir_arena_destroy(state.pass.arena);
  weir_analysis_cache_end_pass(&run->cache, version_of(run->root) != version_before);
  if (weir_context_error_count(ctx) != errors_before) return WEIR_FAILED;
  if (status != WEIR_FAILED) return WEIR_OK;
  return weir_error(ctx, location, "pass '%s' failed without saying why", step->pass->name);
}

/// Lists the ops directly inside `op`, since a step may move or erase the one that it runs on.
static weir_op_vector children_of(weir_arena *arena, const weir_op *op) {
  weir_op_vector children = {0};
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    weir_for_each_block (block, weir_op_region(op, i)) {
      weir_for_each_op (child, block) weir_push(arena, &children, child);
    }
  return children;
}

static void find_anchors(weir_arena *arena, weir_op *op, const weir_op_def *anchor,
                         weir_op_vector *found) {
  if (!anchor || weir_op_is(op, anchor)) {
    weir_push(arena, found, op);
    return;
  }
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    weir_for_each_block (block, weir_op_region(op, i)) {
      weir_for_each_op (child, block) find_anchors(arena, child, anchor, found);
    }
}

/// Runs a pass or a named pipeline on the outermost ops of its kind.
static weir_status run_on_anchors(pipeline_run *run, const weir_step *step, weir_op *op) {
  weir_op_vector anchors = {0};
  find_anchors(run->arena, op, step->pass->anchor, &anchors);
  for (size_t i = 0; i < anchors.count; i++) {
    weir_status status = step->pass->run ? call_pass(run, step, anchors.at[i])
                                         : run_steps(run, step->children, anchors.at[i]);
    if (status != WEIR_OK) return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status run_and_verify(pipeline_run *run, const weir_step *step, weir_op *op) {
  uint64_t version_before = version_of(op);
  if (run_on_anchors(run, step, op)) return WEIR_FAILED;
  if (!run->pipeline->verify_each || version_of(op) == version_before) return WEIR_OK;
  if (op == run->root) run->verified_version = version_of(op);
  if (weir_verify(op) == WEIR_OK) return WEIR_OK;
  weir_report(run->pipeline->context, WEIR_NOTE, (weir_location){0},
              "pass '%s' left the IR in this state", step->pass->name);
  return WEIR_FAILED;
}

static weir_status run_instrumented(pipeline_run *run, const weir_step *step, weir_op *op) {
  const weir_instrument *instruments = run->pipeline->instruments.at;
  size_t count = run->pipeline->instruments.count;
  const weir_pass_state watched = {.pass = {step->pass, run->pipeline->context, op, NULL, &watched},
                                   .values = step->values};
  for (size_t i = 0; i < count; i++)
    if (instruments[i].before && instruments[i].before(instruments[i].data, &watched.pass))
      return WEIR_FAILED;
  weir_status status = run_and_verify(run, step, op);
  for (size_t i = count; i-- > 0;)
    if (instruments[i].after && instruments[i].after(instruments[i].data, &watched.pass, status))
      status = WEIR_FAILED;
  return status;
}

static bool nest_matches(const weir_step *nest, const weir_op *op) {
  if (!nest->nest_op) return weir_op_has_trait(op, WEIR_ISOLATED);
  return strcmp(weir_op_name(op), nest->nest_op) == 0;
}

static weir_status run_nest(pipeline_run *run, const weir_step *nest, weir_op *op) {
  weir_op_vector children = children_of(run->arena, op);
  for (size_t i = 0; i < children.count; i++)
    if (nest_matches(nest, children.at[i]) && run_steps(run, nest->children, children.at[i]))
      return WEIR_FAILED;
  return WEIR_OK;
}

static weir_status run_step(pipeline_run *run, const weir_step *step, weir_op *op) {
  if (!step->pass) return run_nest(run, step, op);
  return step->pass->run ? run_instrumented(run, step, op) : run_on_anchors(run, step, op);
}

static weir_status run_steps(pipeline_run *run, weir_steps steps, weir_op *op) {
  for (const weir_step *step = steps.first; step; step = step->next)
    if (run_step(run, step, op)) return WEIR_FAILED;
  return WEIR_OK;
}

/// As in MLIR, the outermost name of a textual pipeline is that of the root itself.
static weir_status run_outermost_steps(pipeline_run *run) {
  for (const weir_step *step = run->pipeline->steps.first; step; step = step->next) {
    bool names_root = !step->pass && nest_matches(step, run->root);
    if (names_root ? run_steps(run, step->children, run->root) : run_step(run, step, run->root))
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status run_protected(void *data) {
  pipeline_run *run = data;
  run->arena = run->cache.arena = weir_arena_create(run->pipeline->context);
  run->verified_version = version_of(run->root);
  weir_status status = run_outermost_steps(run);
  weir_analysis_cache_destroy(&run->cache);
  weir_arena_destroy(run->arena);
  bool unverified = version_of(run->root) != run->verified_version;
  return status == WEIR_OK && unverified ? weir_verify(run->root) : status;
}

weir_status weir_pipeline_run(weir_pipeline *pipeline, weir_op *root) {
  pipeline_run run = {.pipeline = pipeline, .root = root};
  return weir_protect(pipeline->context, run_protected, &run);
}

weir_status weir_rerun_pass(const weir_pass *pass, weir_op *root) {
  weir_step step = {.pass = pass->def, .values = (weir_option_value *)pass->state_->values};
  weir_pipeline pipeline = {.context = pass->context, .steps = {&step, &step}};
  return weir_pipeline_run(&pipeline, root);
}

void weir_pass_count(const weir_pass *pass, const char *name, uint64_t amount) {
  weir_rewrite_observer observer = weir_context_rewrite_observer(pass->context);
  if (observer.counted) observer.counted(observer.data, name, amount);
}
