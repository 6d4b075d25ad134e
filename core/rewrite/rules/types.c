// Works out which nodes of a rule have one type, by unification over the signatures of its ops.
//
// The first node of each class stands for it. If that is in the source, the match gives the class
// its type, which is how the result's ops and constants get theirs.
#include "rules.h"

typedef struct unifier {
  weir_rule_node *nodes;
  const char *fault;
} unifier;

static weir_rule_node *class_of(const unifier *u, size_t node) {
  while (u->nodes[node].typed_as != node) node = u->nodes[node].typed_as;
  return &u->nodes[node];
}

/// A Boolean is also an integer, of one bit.
static void restrict_sort(unifier *u, weir_rule_node *class, char sort) {
  if (sort && class->sort && (sort == 'f') != (class->sort == 'f'))
    u->fault = "it uses one value both as a float and as an integer";
  if (sort && class->sort != 'b') class->sort = sort;
}

static void unify(unifier *u, size_t a, size_t b) {
  weir_rule_node *first = WEIR_MIN(class_of(u, a), class_of(u, b));
  weir_rule_node *second = WEIR_MAX(class_of(u, a), class_of(u, b));
  second->typed_as = first->typed_as;
  restrict_sort(u, first, second->sort);
}

/// Operand `place` of a node, or past the last the node itself.
static size_t part_of(const unifier *u, size_t node, size_t place) {
  return place < u->nodes[node].operand_count ? u->nodes[node].operands[place] : node;
}

static void follow_signature(unifier *u, size_t node, const char *signature) {
  size_t count = u->nodes[node].operand_count;
  for (size_t place = 0; place <= count; place++) {
    char letter = signature[place + (place == count)];
    restrict_sort(u, class_of(u, part_of(u, node, place)), weir_sort_of_letter(letter));
    size_t first = (size_t)(strchr(signature, letter) - signature);
    unify(u, part_of(u, node, place), part_of(u, node, first));
  }
}

/// For an op with no meaning: what its traits and `type_from` say.
static void follow_definition(unifier *u, size_t node, const weir_op_def *def) {
  size_t count = u->nodes[node].operand_count;
  for (size_t place = 0; place <= count; place++) {
    weir_traits same = WEIR_SAME_OPERAND_AND_RESULT_TYPE;
    if (place < count) same |= WEIR_SAME_OPERAND_TYPES;
    if (def->traits & same) unify(u, part_of(u, node, place), part_of(u, node, 0));
    if (count != def->operands.count) continue;
    const weir_field *field = place < count ? &def->operands.at[place] : def->results.at;
    if (!field->type_from || field->derive) continue;
    int source = weir_field_index(def->operands, field->type_from);
    if (source >= 0 || weir_field_index(def->results, field->type_from) >= 0)
      unify(u, part_of(u, node, place), source >= 0 ? part_of(u, node, (size_t)source) : node);
  }
}

/// Gives a type to each constant of the result that has none yet, such as the amount of a shift.
static void anchor_constants(unifier *u, const weir_rule_tree *rule, const weir_rule_node *op) {
  for (size_t i = 0; op->kind == WEIR_NODE_OP && i < op->operand_count; i++) {
    size_t operand = op->operands[i];
    anchor_constants(u, rule, &u->nodes[operand]);
    if (u->nodes[operand].kind == WEIR_NODE_OP) continue;
    if (class_of(u, operand)->typed_as >= rule->source_count) unify(u, operand, op->operands[0]);
    if (class_of(u, operand)->typed_as >= rule->source_count)
      u->fault = "nothing in its source has the type of a constant in its result";
  }
}

const char *weir_infer_rule_types(weir_rule_tree *rule) {
  unifier u = {.nodes = rule->nodes};
  for (size_t i = 0; i < rule->count; i++) u.nodes[i].typed_as = (uint8_t)i;
  for (size_t i = 0; i < rule->count; i++) {
    const weir_rule_node *node = &u.nodes[i];
    unify(&u, i, node->binder);
    if (node->meaning) follow_signature(&u, i, node->meaning->signature);
    else if (node->def) follow_definition(&u, i, node->def);
  }
  unify(&u, 0, rule->result);
  if (u.nodes[rule->result].binder == 0) return "its result is its source";
  if (rule->condition && class_of(&u, rule->condition)->sort != 'b')
    return "its condition is not Boolean";
  anchor_constants(&u, rule, &u.nodes[rule->result]);
  for (size_t i = 0; i < rule->count; i++) u.nodes[i].typed_as = class_of(&u, i)->typed_as;
  return u.fault;
}
