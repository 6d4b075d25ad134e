// Narrows a difference down by running the pass again with only its first so many rewrites allowed.
#include "check.h"

/// The stops that are tried between two known ones before the module counts as unable to run there.
enum { MOST_PROBES = 15, MOST_PATTERNS_NAMED = 20 };

/// The module after the pass, with `count` of its rewrites.
typedef struct stop {
  size_t count;
  weir_module *module; ///< NULL for the check's own `before` and `after`.
  weir_difference difference;
} stop;

typedef struct bisection {
  weir_check *check;
  const weir_trial *trial;
  WEIR_VECTOR(weir_rewrite_event) rewrites;
  size_t allowed, applied;
  stop right, wrong;
} bisection;

// ---- Running the pass again

static bool allow(void *data, const weir_rewrite_event *event) {
  (void)event;
  const bisection *b = data;
  return b->applied < b->allowed;
}

static void note_rewrite(void *data, const weir_rewrite_event *event, bool applied) {
  bisection *b = data;
  if (!applied || b->applied++ < b->rewrites.count) return;
  weir_arena *arena = b->check->tool.arena;
  weir_push(arena, &b->rewrites,
            (weir_rewrite_event){weir_arena_format(arena, "%s", event->pattern),
                                 weir_arena_format(arena, "%s", event->op_name), event->location});
}

/// NULL if the pass cannot stop there.
static weir_module *rerun(bisection *b, size_t allowed) {
  weir_module *module = weir_module_clone(b->check->before);
  if (!module) return NULL;
  weir_op *root = weir_module_op(module);
  for (size_t i = 0; i < b->check->root_position; i++)
    root = weir_op_next_within(root, weir_module_op(module));
  b->allowed = allowed;
  b->applied = 0;
  weir_silence silence;
  weir_begin_silence(&silence, &b->check->tool);
  weir_context_set_rewrite_observer(
      b->check->tool.context,
      (weir_rewrite_observer){.before = allow, .after = note_rewrite, .data = b});
  weir_status status = weir_rerun_pass(b->check->pass, root);
  weir_end_silence(&silence);
  if (status == WEIR_OK) return module;
  weir_module_destroy(module);
  return NULL;
}

// ---- Searching

/// Moves one end of the range to `count`. False if the module cannot run there.
static bool probe(bisection *b, size_t count) {
  stop found = {.count = count, .module = rerun(b, count)};
  if (!found.module) return false;
  weir_version version = {.module = found.module};
  weir_simt_variation variation = {0};
  if (b->wrong.difference.is_undefined) variation = b->trial->variation;
  bool is_race = b->wrong.difference.is_race;
  weir_outcome outcome = weir_execute(
      b->check,
      weir_executable_of(b->check, &version, is_race ? WEIR_RACE_BUILD : WEIR_QUICK_BUILD),
      b->trial, variation);
  if (outcome.ending == WEIR_NOT_RUN) {
    weir_module_destroy(found.module);
    return false;
  }
  found.difference =
      is_race ? weir_compare_races(b->trial, outcome) : weir_compare(b->check, b->trial, outcome);
  found.difference.is_undefined = b->wrong.difference.is_undefined;
  stop *end = found.difference.text ? &b->wrong : &b->right;
  weir_module_destroy(end->module);
  *end = found;
  return true;
}

/// Tries the middle, then the quarters, then the eighths.
static bool narrow(bisection *b) {
  size_t first = b->right.count, length = b->wrong.count - first;
  weir_map tried = {0};
  for (size_t parts = 2; parts <= MOST_PROBES + 1; parts *= 2)
    for (size_t part = 1; part < parts; part += 2) {
      size_t step = length * part / parts;
      if (!step || weir_map_get(&tried, step)) continue;
      weir_map_put(b->check->tool.arena, &tried, step, b);
      if (probe(b, first + step)) return true;
    }
  return false;
}

// ---- Reporting

static const char *culprit_text(weir_arena *arena, const weir_rewrite_event *rewrite) {
  if (strcmp(rewrite->pattern, "fold") == 0)
    return weir_arena_format(arena, "the folder of '%s'", rewrite->op_name);
  return weir_arena_format(arena, "pattern '%s', applied to '%s'", rewrite->pattern,
                           rewrite->op_name);
}

static void name_suspects(const bisection *b) {
  weir_context *ctx = b->check->tool.context;
  weir_report(ctx, WEIR_NOTE, (weir_location){0},
              "the module cannot run between its rewrites %zu to %zu of %zu, in which these fired:",
              b->right.count + 1, b->wrong.count, b->rewrites.count);
  weir_string_map named = {0};
  for (size_t i = b->right.count; i < b->wrong.count; i++) {
    const char *text = culprit_text(b->check->tool.arena, &b->rewrites.at[i]);
    void **slot = weir_string_map_slot(b->check->tool.arena, &named, weir_str(text));
    if (!*slot && named.count <= MOST_PATTERNS_NAMED)
      weir_report(ctx, WEIR_NOTE, b->rewrites.at[i].location, "%s", text);
    *slot = &named;
  }
  if (named.count > MOST_PATTERNS_NAMED)
    weir_report(ctx, WEIR_NOTE, (weir_location){0}, "and %zu more",
                named.count - MOST_PATTERNS_NAMED);
}

static void report(const bisection *b) {
  const weir_check *check = b->check;
  weir_context *ctx = check->tool.context;
  const char *change = weir_arena_format(
      check->tool.arena, "%s \"%s\": %s",
      b->wrong.difference.is_race ? "breaks the synchronization of" : "changes the results of",
      check->entry, b->wrong.difference.text);
  if (b->right.module && b->wrong.count == b->right.count + 1) {
    const weir_rewrite_event *rewrite = &b->rewrites.at[b->right.count];
    weir_error(ctx, rewrite->location, "in pass '%s', %s, %s", check->pass->def->name,
               culprit_text(check->tool.arena, rewrite), change);
    weir_report(ctx, WEIR_NOTE, (weir_location){0}, "that is the pass's rewrite %zu of %zu",
                b->wrong.count, b->rewrites.count);
    return;
  }
  weir_error(ctx, (weir_location){0}, "pass '%s' %s", check->pass->def->name, change);
  if (b->wrong.count) name_suspects(b);
  else weir_report(ctx, WEIR_NOTE, (weir_location){0}, "it does so without any pattern or folder");
}

static void note_conditions(const weir_check *check, weir_difference difference) {
  weir_context *ctx = check->tool.context;
  weir_text_buffer specs = {.arena = check->tool.arena};
  for (size_t i = 0; i < check->made_up_specs.count; i++)
    weir_append_format(&specs, " --check-spec %s", check->made_up_specs.at[i].value);
  if (specs.count) weir_report(ctx, WEIR_NOTE, (weir_location){0}, "that is with%s", specs.at);
  if (difference.is_undefined)
    weir_report(ctx, WEIR_NOTE, (weir_location){0},
                "it now depends on an undefined value, which spv-run happens to choose well");
}

void weir_blame(weir_check *check, const weir_trial *trial, weir_difference difference) {
  bisection b = {.check = check, .trial = trial};
  weir_module_destroy(rerun(&b, SIZE_MAX));
  b.wrong = (stop){.count = b.rewrites.count, .difference = difference};
  if (b.rewrites.count) probe(&b, 0);
  while (narrow(&b)) continue;
  report(&b);
  note_conditions(check, b.wrong.difference);
  weir_write_reproducer(check, trial, b.right.module ? b.right.module : check->before,
                        b.wrong.module ? b.wrong.module : check->after, b.wrong.difference);
  weir_module_destroy(b.right.module);
  weir_module_destroy(b.wrong.module);
}
