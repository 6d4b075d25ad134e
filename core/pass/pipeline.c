// Building a pipeline from pass definitions.
#include "pipeline.h"

static weir_status create(void *data) {
  weir_pipeline **pipeline = (weir_pipeline **)data;
  weir_arena *arena = weir_arena_create((*pipeline)->context);
  *pipeline = weir_arena_copy(arena, *pipeline, 1, sizeof **pipeline);
  (*pipeline)->arena = arena;
  return WEIR_OK;
}

weir_pipeline *weir_pipeline_create(weir_context *ctx) {
  weir_pipeline initial = {.context = ctx, .verify_each = true}, *pipeline = &initial;
  return weir_protect(ctx, create, (void *)&pipeline) == WEIR_OK ? pipeline : NULL;
}

void weir_pipeline_destroy(weir_pipeline *pipeline) {
  if (pipeline) weir_arena_destroy(pipeline->arena);
}

void weir_pipeline_add_instrument(weir_pipeline *pipeline, weir_instrument instrument) {
  weir_push(pipeline->arena, &pipeline->instruments, instrument);
}

void weir_pipeline_set_verify_each(weir_pipeline *pipeline, bool verify_each) {
  pipeline->verify_each = verify_each;
}

void weir_steps_append(weir_steps *steps, weir_steps more) {
  if (!more.first) return;
  *(steps->last ? &steps->last->next : &steps->first) = more.first;
  steps->last = more.last;
}

/// What a named pipeline hands to `member`: its own defaults and settings, for the options that
/// the two share.
static weir_settings forwarded_settings(weir_arena *arena, const weir_pass_def *named,
                                        const weir_pass_def *member, weir_settings settings) {
  WEIR_VECTOR(weir_setting) forwarded = {0};
  for (size_t i = 0; i < named->options.count; i++) {
    const weir_option *option = &named->options.at[i];
    if (!weir_find_option(member, option->name)) continue;
    size_t count_before = forwarded.count;
    for (size_t j = 0; j < settings.count; j++)
      if (strcmp(settings.at[j].name, option->name) == 0)
        weir_push(arena, &forwarded, settings.at[j]);
    if (forwarded.count == count_before && option->default_value)
      weir_push(arena, &forwarded, (weir_setting){option->name, option->default_value});
  }
  return WEIR_AS(weir_settings, forwarded);
}

weir_status weir_steps_add_pass(weir_arena *arena, weir_steps *steps, const weir_pass_def *pass,
                                weir_settings settings) {
  if (!pass->run && !pass->pipeline.count)
    return weir_error(weir_arena_context(arena), (weir_location){0},
                      "pass '%s' has neither `run` nor `pipeline`", pass->name);
  weir_step *step = WEIR_NEW(arena, weir_step, 1);
  step->pass = pass;
  step->values = weir_resolve_options(arena, pass, settings);
  if (!step->values) return WEIR_FAILED;
  for (size_t i = 0; i < pass->dialects.count; i++)
    if (weir_context_add_dialect(weir_arena_context(arena), pass->dialects.at[i]))
      return WEIR_FAILED;
  for (size_t i = 0; !pass->run && i < pass->pipeline.count; i++) {
    const weir_pass_def *member = pass->pipeline.at[i];
    weir_settings forwarded = forwarded_settings(arena, pass, member, settings);
    if (weir_steps_add_pass(arena, &step->children, member, forwarded)) return WEIR_FAILED;
  }
  weir_steps_append(steps, (weir_steps){step, step});
  return WEIR_OK;
}

static bool has_step(weir_steps steps, const weir_pass_def *pass) {
  for (const weir_step *step = steps.first; step; step = step->next)
    if (step->pass == pass || has_step(step->children, pass)) return true;
  return false;
}

bool weir_pipeline_runs(const weir_pipeline *pipeline, const weir_pass_def *pass) {
  return has_step(pipeline->steps, pass);
}

static void fill_in(weir_steps steps, const weir_pass_def *pass, size_t option,
                    const weir_option_value *values) {
  for (weir_step *step = steps.first; step; step = step->next) {
    if (step->pass == pass && !step->values[option].text) step->values[option] = values[option];
    fill_in(step->children, pass, option, values);
  }
}

weir_status weir_pipeline_set_default(weir_pipeline *pipeline, const weir_pass_def *pass,
                                      weir_setting setting) {
  const weir_option_value *values =
      weir_resolve_options(pipeline->arena, pass, (weir_settings){&setting, 1});
  if (!values) return WEIR_FAILED;
  size_t option = (size_t)(weir_find_option(pass, setting.name) - pass->options.at);
  fill_in(pipeline->steps, pass, option, values);
  return WEIR_OK;
}

typedef struct addition {
  weir_pipeline *pipeline;
  const weir_pass_def *pass;
  const char *text; ///< Replaces `settings`.
  weir_settings settings;
} addition;

static weir_status add(void *data) {
  addition *added = data;
  weir_arena *arena = added->pipeline->arena;
  if (added->text &&
      weir_parse_settings(arena, added->pass, weir_str(added->text), &added->settings))
    return WEIR_FAILED;
  return weir_steps_add_pass(arena, &added->pipeline->steps, added->pass, added->settings);
}

weir_status weir_pipeline_add(weir_pipeline *pipeline, const weir_pass_def *pass,
                              const char *options) {
  addition added = {.pipeline = pipeline, .pass = pass, .text = options};
  return weir_protect(pipeline->context, add, &added);
}

weir_status weir_pipeline_add_with(weir_pipeline *pipeline, const weir_pass_def *pass,
                                   weir_settings settings) {
  addition added = {.pipeline = pipeline, .pass = pass, .settings = settings};
  return weir_protect(pipeline->context, add, &added);
}

weir_status weir_run_pass(weir_op *root, const weir_pass_def *pass, const char *options) {
  weir_pipeline *pipeline = weir_pipeline_create(weir_op_context(root));
  if (!pipeline) return WEIR_FAILED;
  weir_status status = weir_pipeline_add(pipeline, pass, options);
  if (status == WEIR_OK) status = weir_pipeline_run(pipeline, root);
  weir_pipeline_destroy(pipeline);
  return status;
}
