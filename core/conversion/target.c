// Decides whether an op is legal. What the target says of each kind is looked up once.
#include "conversion/driver.h"

typedef struct kind_legality {
  /// Those that must look at the op, most specific first.
  WEIR_VECTOR(const weir_legality_rule *) dynamic;
  weir_legality otherwise;
  bool is_known;
} kind_legality;

static void add_rules(weir_converter *converter, kind_legality *kind, const weir_op_def *op,
                      const weir_dialect_def *dialect) {
  weir_legality_rules rules = converter->conversion->target.rules;
  for (size_t i = 0; i < rules.count && kind->otherwise == WEIR_UNDECIDED; i++) {
    const weir_legality_rule *rule = &rules.at[i];
    if (rule->op != op || (!op && rule->dialect != dialect)) continue;
    if (rule->decide || rule->if_types_are_legal)
      weir_push(converter->rewriter.arena, &kind->dynamic, rule);
    else kind->otherwise = rule->legality;
  }
}

static void settle(kind_legality *kind, bool condition, weir_legality legality) {
  if (condition && kind->otherwise == WEIR_UNDECIDED) kind->otherwise = legality;
}

static bool lists_op(weir_op_defs list, const weir_op_def *def) {
  for (size_t i = 0; i < list.count; i++)
    if (list.at[i] == def) return true;
  return false;
}

static bool lists_dialect(weir_dialect_defs list, const weir_dialect_def *dialect) {
  for (size_t i = 0; i < list.count; i++)
    if (list.at[i] == dialect) return true;
  return false;
}

static void look_up_kind(weir_converter *converter, kind_legality *kind, const weir_op *op) {
  const weir_target *target = &converter->conversion->target;
  const weir_op_def *def = weir_op_def_of(op);
  const weir_dialect_def *dialect = weir_op_dialect(op);
  add_rules(converter, kind, def, NULL);
  settle(kind, lists_op(target->illegal_ops, def), WEIR_ILLEGAL);
  settle(kind, lists_op(target->legal_ops, def) || def == &weir_builtin_cast_op, WEIR_LEGAL);
  if (dialect) add_rules(converter, kind, NULL, dialect);
  settle(kind, lists_dialect(target->illegal, dialect), WEIR_ILLEGAL);
  settle(kind, lists_dialect(target->legal, dialect), WEIR_LEGAL);
  add_rules(converter, kind, NULL, NULL);
  kind->is_known = true;
}

static weir_legality decide(weir_converter *converter, const weir_legality_rule *rule,
                            const weir_op *op) {
  if (!rule->if_types_are_legal) return rule->decide(op, converter->conversion->data);
  return weir_op_types_are_legal(&converter->types, op) ? WEIR_LEGAL : WEIR_ILLEGAL;
}

weir_legality weir_legality_of(weir_converter *converter, const weir_op *op) {
  kind_legality *kind = WEIR_ID_SLOT(kind_legality, converter->rewriter.arena,
                                     &converter->legality_by_kind, weir_op_kind_id(op));
  if (!kind->is_known) look_up_kind(converter, kind, op);
  for (size_t i = 0; i < kind->dynamic.count; i++) {
    weir_legality legality = decide(converter, kind->dynamic.at[i], op);
    if (legality != WEIR_UNDECIDED) return legality;
  }
  return kind->otherwise;
}
