// Makes patterns of a set's rules, lazily and once for each context. When an op of its dialect is
// first met, the set is sorted by root, which takes the first word of each rule. The rest is read
// when that root is first met.
//
// Most rules fail on the kinds of their root's operands. Those are a small Bloom filter in each
// pattern's `arg`, so that the driver can pass over a rule with one test.
#include "rules.h"

enum { KIND_BITS = 62 };
#define CONSTANT_BIT (UINT64_C(1) << KIND_BITS)

typedef WEIR_VECTOR(weir_pattern) pattern_vector;

typedef struct indexed_set {
  weir_map by_root;
  /// Rules with no root of the dialect. Any op tries these, and so has the mistake reported.
  pattern_vector strays;
} indexed_set;

uint64_t weir_operand_kinds(const weir_op *op) {
  uint64_t kinds = 0;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_op *source = weir_value_op(operands.at[i]);
    if (weir_op_has_trait(source, WEIR_CONSTANT)) kinds |= CONSTANT_BIT;
    if (source) kinds |= UINT64_C(1) << weir_op_kind_id(source) % KIND_BITS;
  }
  return kinds;
}

static uint64_t required_kinds(weir_context *ctx, const weir_rule_tree *rule) {
  uint64_t kinds = 0;
  for (size_t i = 0; i < rule->nodes[0].operand_count; i++) {
    const weir_rule_node *operand = &rule->nodes[rule->nodes[0].operands[i]];
    if (operand->def) kinds |= UINT64_C(1) << weir_op_def_kind_id(ctx, operand->def) % KIND_BITS;
    else if (operand->kind != WEIR_NODE_VALUE) kinds |= CONSTANT_BIT;
  }
  return kinds;
}

static weir_status report_mistake(weir_builder *b, const weir_match *m) {
  return weir_error(b->context, (weir_location){0}, "in rule '%s': %s", m->pattern->name,
                    (const char *)m->pattern->arg_pointer);
}

static void read_rule(weir_context *ctx, const weir_rule_set *set, weir_pattern *pattern) {
  const char *fault;
  const weir_rule_tree *rule = weir_rule_parse(ctx, set->dialect, pattern->name, &fault);
  pattern->arg = rule ? (int64_t)required_kinds(ctx, rule) : 0;
  pattern->arg_pointer = rule ? (const void *)rule : fault;
  pattern->rewrite = rule ? weir_apply_rule : report_mistake;
}

static bool is_of(const weir_dialect_def *dialect, const weir_op_def *def) {
  size_t length = strlen(dialect->name);
  return def && strncmp(def->name, dialect->name, length) == 0 && def->name[length] == '.';
}

static indexed_set *index_set(weir_context *ctx, const weir_rule_set *set) {
  weir_arena *arena = weir_context_arena(ctx);
  indexed_set *index = WEIR_NEW(arena, indexed_set, 1);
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
    weir_push(arena, patterns, (weir_pattern){.root = root, .name = text});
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
  for (size_t i = 0; found && i < found->count; i++)
    if (!found->at[i].rewrite) read_rule(ctx, set, &found->at[i]);
  return found ? (weir_patterns){.at = found->at, .count = found->count} : (weir_patterns){0};
}
