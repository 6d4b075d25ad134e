// Proves that a rule's result refines its source: wherever the source is defined and the condition
// holds, the result is defined and equal.
#include "prove.h"

/// The rule at one choice of types.
typedef struct instance {
  const weir_rule_tree *rule;
  weir_sort sorts[WEIR_MAX_RULE_NODES]; ///< Of the first node of each class.
  /// A part of the condition that leaves a constant few values, or NULL: power_of_two(n), or
  /// n < width(x). Trying each turns a product or quotient that z3 would not finish into a shift.
  const weir_rule_node *split;
  unsigned choice;
  weir_smt_term terms[WEIR_MAX_RULE_NODES];
} instance;

static weir_sort sort_of(const instance *at, size_t index) {
  const weir_rule_node *class = &at->rule->nodes[at->rule->nodes[index].typed_as];
  if (class->typed_as < at->rule->source_count) return at->sorts[class->typed_as];
  return (weir_sort){.width = class->sort == 'b' ? 1 : 64};
}

static weir_smt_term term_of(instance *at, weir_query *q, size_t index) {
  const weir_rule_node *node = &at->rule->nodes[index];
  weir_sort sort = sort_of(at, index);
  weir_smt_term *term = &at->terms[index];
  if (node->binder != index) return at->terms[node->binder];
  if (node->kind == WEIR_NODE_NUMBER)
    return weir_smt_number(q, sort, weir_rule_number_bits(node, sort.is_float, sort.width));
  if (!node->meaning) return *term;
  weir_smt_term operands[WEIR_MAX_RULE_OPERANDS];
  for (size_t i = 0; i < node->operand_count; i++) operands[i] = term_of(at, q, node->operands[i]);
  return *term = weir_smt_apply(q, node->meaning, operands, sort);
}

static const weir_rule_node *operand_of(const weir_rule_tree *rule, const weir_rule_node *node,
                                        size_t index) {
  return &rule->nodes[node->operands[index]];
}

static bool is_function(const weir_rule_node *node, const char *name) {
  return node->function && strcmp(node->meaning->op, name) == 0;
}

static bool is_input(const weir_rule_tree *rule, size_t index) {
  const weir_rule_node *node = &rule->nodes[index];
  return node->binder == index &&
         (node->kind == WEIR_NODE_VALUE || node->kind == WEIR_NODE_CONSTANT);
}

static weir_query pose(weir_arena *arena, instance *at, weir_smt_term *result) {
  const weir_rule_tree *rule = at->rule;
  weir_query q = {.text.arena = arena, .needs = rule->needs};
  for (size_t i = 1; i < rule->source_count; i++) {
    if (at->split && i == operand_of(rule, at->split, 0)->binder)
      at->terms[i] = weir_smt_number(
          &q, sort_of(at, i), is_function(at->split, "<") ? at->choice : UINT64_C(1) << at->choice);
    else if (is_input(rule, i))
      at->terms[i] = weir_smt_input(&q, sort_of(at, i), rule->nodes[i].kind == WEIR_NODE_VALUE);
  }
  weir_smt_term source = term_of(at, &q, 0);
  *result = term_of(at, &q, rule->result);
  if (rule->condition) {
    const char *holds = term_of(at, &q, rule->condition).value;
    weir_append_format(&q.text, "(assert (= %s #b1))\n", holds);
  }
  weir_append_format(&q.text, "(assert %s)\n", weir_smt_violation(&q, source, *result));
  return q;
}

static const weir_rule_node *find_split(const weir_rule_tree *rule,
                                        const weir_rule_node *condition) {
  if (is_function(condition, "&&")) {
    const weir_rule_node *found = find_split(rule, operand_of(rule, condition, 0));
    return found ? found : find_split(rule, operand_of(rule, condition, 1));
  }
  bool leaves_few =
      is_function(condition, "power_of_two") ||
      (is_function(condition, "<") && is_function(operand_of(rule, condition, 1), "width"));
  return leaves_few && operand_of(rule, condition, 0)->kind == WEIR_NODE_CONSTANT ? condition
                                                                                  : NULL;
}

static unsigned count_choices(const instance *at) {
  if (!at->split) return 1;
  const weir_rule_node *measure =
      is_function(at->split, "<") ? operand_of(at->rule, at->split, 1) : at->split;
  return sort_of(at, measure->operands[0]).width;
}

static instance first_instance(const weir_rule_tree *rule) {
  instance at = {rule, .split = find_split(rule, &rule->nodes[rule->condition])};
  for (size_t i = 0; i < rule->source_count; i++)
    weir_next_sort(&at.sorts[i], rule->nodes[i].sort, rule->nodes[0].semantics);
  return at;
}

static bool next_instance(instance *at) {
  const weir_rule_tree *rule = at->rule;
  if (++at->choice < count_choices(at)) return true;
  at->choice = 0;
  for (size_t i = rule->source_count; i-- > 0;)
    if (rule->nodes[i].typed_as == i &&
        weir_next_sort(&at->sorts[i], rule->nodes[i].sort, rule->nodes[0].semantics))
      return true;
  return false;
}

static const char *type_text(const weir_prover *prover, weir_sort sort) {
  return weir_type_text(weir_type_of_sort(prover->tool->context, sort));
}

/// `found` has z3's answers to whether a term is defined, and to what it is.
static const char *outcome_text(const weir_prover *prover, const char **found, weir_sort sort) {
  return strcmp(found[0], "false") == 0 ? "poison" : weir_value_text(prover, found[1], sort);
}

static weir_status describe_counterexample(const weir_prover *prover, instance *at,
                                           weir_proof *proof) {
  const weir_rule_tree *rule = at->rule;
  weir_smt_term result;
  weir_query q = pose(prover->arena, at, &result);
  enum { VALID, SAFE, RESULT, SOURCE = RESULT + 2, INPUTS = SOURCE + 2 };
  const char *asked[INPUTS + 2 * WEIR_MAX_RULE_NODES] = {result.valid,         result.safe,
                                                         result.defined,       result.value,
                                                         at->terms[0].defined, at->terms[0].value};
  size_t count = INPUTS;
  for (size_t i = 0; i < rule->source_count; i++) {
    if (!is_input(rule, i)) continue;
    asked[count++] = at->terms[i].defined;
    asked[count++] = at->terms[i].value;
  }
  const char **found;
  if (weir_solution(prover, &q, (weir_names){asked, count}, &found)) return WEIR_FAILED;

  weir_text_buffer text = {.arena = prover->arena};
  weir_append(&text, weir_str("with "));
  for (size_t i = 0, next = INPUTS; i < rule->source_count; i++) {
    if (!is_input(rule, i)) continue;
    weir_string name = rule->nodes[i].name;
    weir_append_format(&text, "%.*s = %s : %s, ", (int)name.count, name.at,
                       outcome_text(prover, &found[next], sort_of(at, i)),
                       type_text(prover, sort_of(at, i)));
    next += 2;
  }
  const char *outcome = outcome_text(prover, &found[RESULT], result.sort);
  if (strcmp(found[SAFE], "false") == 0) outcome = "undefined behaviour";
  if (strcmp(found[VALID], "false") == 0) outcome = "not a valid op";
  weir_append_format(&text, "the source is %s : %s but the result is %s",
                     outcome_text(prover, &found[SOURCE], result.sort),
                     type_text(prover, result.sort), outcome);
  proof->detail = text.at;
  return WEIR_OK;
}

weir_status weir_prove_rule(const weir_prover *prover, const weir_rule_tree *rule,
                            weir_proof *proof) {
  for (const weir_rule_node *node = rule->nodes; node < rule->nodes + rule->count; node++) {
    bool has_type = node->typed_as < rule->source_count || rule->nodes[node->typed_as].sort == 'b';
    if (!node->def || (node->meaning && has_type)) continue;
    *proof = (weir_proof){WEIR_NOT_PROVED,
                          weir_arena_format(prover->arena, "'%s' has no %s", node->def->name,
                                            node->meaning ? "type from the source" : "meaning")};
    return WEIR_OK;
  }
  weir_queries queries = {0};
  weir_smt_term result;
  instance at = first_instance(rule);
  do weir_push(prover->arena, &queries, pose(prover->arena, &at, &result));
  while (next_instance(&at));

  size_t index;
  if (weir_solve(prover, queries, proof, &index)) return WEIR_FAILED;
  if (proof->outcome == WEIR_PROVED) {
    if (rule->needs & WEIR_REASSOC)
      *proof = (weir_proof){WEIR_NOT_PROVED, "it holds for real numbers"};
    return WEIR_OK;
  }
  while (index--) next_instance(&at);
  if (proof->outcome == WEIR_REFUTED) return describe_counterexample(prover, &at, proof);
  proof->detail = weir_arena_format(prover->arena, "%s at %s", proof->detail,
                                    type_text(prover, sort_of(&at, 1)));
  return WEIR_OK;
}
