// Finds the rules of a tool's dialects and passes, and prints a verdict on each.
#include "prove.h"

enum { DEFAULT_SECONDS = 10, MAX_SECONDS = 1 << 20 };

typedef struct survey {
  weir_prover prover;
  weir_map seen;
  size_t counts[WEIR_REFUTED + 1];
} survey;

static bool is_new(survey *s, const void *item) {
  void **slot = weir_map_slot(s->prover.tool->arena, &s->seen, WEIR_KEY(item));
  bool was_seen = *slot;
  *slot = s;
  return !was_seen;
}

static void announce(survey *s, const weir_dialect_def *dialect, const char *claim,
                     weir_proof proof) {
  static const char *const labels[] = {"proved", "not proved", "WRONG"};
  s->counts[proof.outcome]++;
  printf("%-10s  %s: %s\n", labels[proof.outcome], dialect->name, claim);
  if (proof.outcome != WEIR_PROVED) printf("%-10s  %s\n", "", proof.detail);
  (void)fflush(stdout);
  weir_arena_reset(s->prover.arena);
}

static weir_status prove_set(survey *s, const weir_rule_set *set) {
  weir_context *ctx = s->prover.tool->context;
  if (weir_context_add_dialect(ctx, set->dialect)) return WEIR_FAILED;
  for (size_t i = 0; i < set->rules.count; i++) {
    weir_proof proof = {.outcome = WEIR_REFUTED};
    const weir_rule_tree *rule =
        weir_rule_parse(ctx, set->dialect, set->rules.at[i], &proof.detail);
    if (rule && weir_prove_rule(&s->prover, rule, &proof)) return WEIR_FAILED;
    announce(s, set->dialect, set->rules.at[i], proof);
  }
  return WEIR_OK;
}

static weir_status prove_patterns(survey *s, const weir_patterns *patterns) {
  if (!patterns || !is_new(s, patterns)) return WEIR_OK;
  for (const weir_pattern *row = patterns->at; row < patterns->at + patterns->count; row++) {
    if (prove_patterns(s, row->include)) return WEIR_FAILED;
    if (row->rules && is_new(s, row->rules) && prove_set(s, row->rules)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status prove_pass(survey *s, const weir_pass_def *pass) {
  if (!pass || !is_new(s, pass)) return WEIR_OK;
  for (size_t i = 0; i < pass->pipeline.count; i++)
    if (prove_pass(s, pass->pipeline.at[i])) return WEIR_FAILED;
  return prove_patterns(s, pass->patterns);
}

static weir_status prove_dialect(survey *s, const weir_dialect_def *dialect) {
  weir_context *ctx = s->prover.tool->context;
  size_t errors = weir_context_error_count(ctx);
  weir_meanings meanings = weir_rule_semantics_of(ctx, dialect)->meanings;
  if (weir_context_error_count(ctx) != errors) return WEIR_FAILED;
  for (const weir_meaning *meaning = meanings.at; meaning < meanings.at + meanings.count;
       meaning++) {
    const weir_op_def *def = weir_rule_find_op(ctx, dialect, meaning->op);
    weir_proof proof = {WEIR_REFUTED, "there is no such op"};
    if (def && !(def->fold && dialect->materialize_constant)) continue;
    if (def && weir_prove_folder(&s->prover, dialect, def, meaning, &proof)) return WEIR_FAILED;
    announce(s, dialect, weir_arena_format(s->prover.arena, "the folder of %s", meaning->op),
             proof);
  }
  return prove_patterns(s, dialect->canonical_patterns);
}

weir_status weir_opt_prove_rules(const weir_opt_session *session) {
  const weir_tool *tool = &session->tool;
  survey s = {.prover = {tool, weir_arena_create(tool->context), DEFAULT_SECONDS}};
  const char *limit = session->flags.prove_rules;
  if (*limit &&
      !(weir_read_count(weir_str(limit), MAX_SECONDS, &s.prover.seconds) && s.prover.seconds))
    return weir_tool_error(tool, "--prove-rules takes the seconds for each rule, not '%s'", limit);
  for (size_t i = 0; i < session->dialects.count; i++)
    if (weir_context_add_dialect(tool->context, session->dialects.at[i])) return WEIR_FAILED;

  weir_setting_vector chosen = session->flags.passes;
  for (size_t i = 0; i < chosen.count; i++)
    if (prove_pass(&s, weir_find_pass(session->passes, weir_str(chosen.at[i].name))))
      return WEIR_FAILED;
  if (chosen.count && !s.counts[WEIR_PROVED] && !s.counts[WEIR_NOT_PROVED] &&
      !s.counts[WEIR_REFUTED])
    return weir_tool_error(tool, "these passes have no rules among their 'patterns'");
  for (size_t i = 0; !chosen.count && i < session->dialects.count; i++)
    if (prove_dialect(&s, session->dialects.at[i])) return WEIR_FAILED;
  for (size_t i = 0; !chosen.count && i < session->passes.count; i++)
    if (prove_pass(&s, session->passes.at[i])) return WEIR_FAILED;
  printf("%zu proved, %zu not proved, %zu wrong\n", s.counts[WEIR_PROVED],
         s.counts[WEIR_NOT_PROVED], s.counts[WEIR_REFUTED]);
  (void)fflush(stdout);
  return s.counts[WEIR_REFUTED] ? weir_tool_error(tool, "some rules are wrong") : WEIR_OK;
}
