// Warns of weir_op_attr(op, "calee"), which only gives NULL.
//
// Any op may carry attributes that it does not declare, and generic code asks for those that it may
// lack. So only a name that is all but a declared one counts, and only in passes from outside Weir.
#include "session.h"

typedef struct lookups {
  weir_arena *arena;
  weir_string_map seen; ///< "op attribute"
} lookups;

static void on_missing(void *data, const weir_op *op, const char *name) {
  lookups *all = data;
  char key[256];
  snprintf(key, sizeof key, "%s %s", weir_op_name(op), name);
  if (strchr(name, '.') || weir_string_map_get(&all->seen, weir_str(key))) return;
  *weir_string_map_slot(all->arena, &all->seen,
                        weir_str(weir_arena_format(all->arena, "%s", key))) = all;
  weir_suggestion suggestion = {.typed = weir_str(name)};
  weir_fields declared = weir_op_def_of(op)->attrs;
  for (size_t i = 0; i < declared.count; i++)
    weir_suggestion_offer(&suggestion, declared.at[i].name);
  if (suggestion.best && suggestion.distance * 4 <= strlen(name))
    weir_op_warning(
        op, "was asked for the attribute '%s', which it does not declare; did you mean '%s'?", name,
        suggestion.best);
}

static bool holds(weir_pass_defs passes, const weir_pass_def *pass) {
  for (size_t i = 0; i < passes.count; i++)
    if (passes.at[i] == pass || holds(passes.at[i]->pipeline, pass)) return true;
  return false;
}

static weir_status before_pass(void *data, const weir_pass *pass) {
  if (!holds(weir_registered_passes, pass->def))
    weir_context_watch_lookups(pass->context, on_missing, data);
  return WEIR_OK;
}

static weir_status after_pass(void *data, const weir_pass *pass, weir_status outcome) {
  (void)data, (void)outcome;
  weir_context_watch_lookups(pass->context, NULL, NULL);
  return WEIR_OK;
}

void weir_opt_watch_lookups(weir_context *ctx, weir_pipeline *pipeline) {
  lookups *all = WEIR_NEW(weir_context_arena(ctx), lookups, 1);
  all->arena = weir_context_arena(ctx);
  weir_pipeline_add_instrument(pipeline, (weir_instrument){before_pass, after_pass, all});
}
