// Makes patterns of a set's rules, lazily and once for each context. When an op of its dialect is
// first met, the set is sorted by root, which takes the first word of each rule. The rest of a rule
// is read when it is first tried.
#include "rules.h"

typedef struct lazy_rule {
  const weir_dialect_def *dialect;
  const weir_rule_tree *tree;
} lazy_rule;

typedef WEIR_VECTOR(weir_pattern) pattern_vector;

typedef struct indexed_set {
  weir_map by_root;
  /// Rules with no root of the dialect. Any op tries these, and so has the mistake reported.
  pattern_vector strays;
} indexed_set;

static weir_status try_rule(weir_builder *b, const weir_match *m) {
  lazy_rule *rule = (lazy_rule *)m->pattern->arg_pointer;
  if (!rule->tree) rule->tree = weir_rule_parse(b->context, rule->dialect, m->pattern->name);
  return rule->tree ? weir_apply_rule(b, m, rule->tree) : WEIR_FAILED;
}

static bool is_of(const weir_dialect_def *dialect, const weir_op_def *def) {
  size_t length = strlen(dialect->name);
  return def && strncmp(def->name, dialect->name, length) == 0 && def->name[length] == '.';
}

static indexed_set *index_set(weir_context *ctx, const weir_rule_set *set) {
  weir_arena *arena = weir_context_arena(ctx);
  indexed_set *index = WEIR_NEW(arena, indexed_set, 1);
  lazy_rule *rules = WEIR_NEW(arena, lazy_rule, set->rules.count);
  weir_context_add_dialect(ctx, set->dialect);
  for (size_t i = 0; i < set->rules.count; i++) {
    const char *text = set->rules.at[i] + strspn(set->rules.at[i], " ");
    const weir_op_def *root = weir_rule_find_op(ctx, set->dialect, text);
    pattern_vector *patterns = &index->strays;
    if (is_of(set->dialect, root)) {
      void **slot = weir_map_slot(arena, &index->by_root, WEIR_KEY(root));
      if (!*slot) *slot = WEIR_NEW(arena, pattern_vector, 1);
      patterns = *slot;
    }
    rules[i].dialect = set->dialect;
    weir_push(
        arena, patterns,
        (weir_pattern){.root = root, .rewrite = try_rule, .arg_pointer = &rules[i], .name = text});
  }
  return index;
}

weir_patterns weir_patterns_of_rules(weir_context *ctx, const weir_rule_set *set,
                                     const weir_op_def *def) {
  if (!is_of(set->dialect, def)) return (weir_patterns){0};
  void **slot = weir_context_slot(ctx, set);
  if (!*slot) *slot = index_set(ctx, set);
  const indexed_set *index = *slot;
  const pattern_vector *found =
      index->strays.count ? &index->strays : weir_map_get(&index->by_root, WEIR_KEY(def));
  return found ? (weir_patterns){.at = found->at, .count = found->count} : (weir_patterns){0};
}
