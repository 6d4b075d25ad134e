// Matches a rule against the IR, and builds its result.
//
// The source is in pre-order, so matching is one walk along its nodes: each op hands its operands
// to nodes further on. A commutative op tries the rest of the walk twice, once each way round.
#include "rules.h"

enum { MAX_LANES = 1024 };

typedef struct matcher {
  const weir_rule_tree *rule;
  const weir_match *m;
  weir_value *values[WEIR_MAX_RULE_NODES]; ///< Of the source's nodes.
} matcher;

// ---- Expressions

/// NULL for a class that is not in the source.
static const weir_type *type_of(const matcher *m, const weir_rule_node *node) {
  return node->typed_as < m->rule->source_count ? weir_value_type(m->values[node->typed_as]) : NULL;
}

static unsigned width_of(const matcher *m, const weir_rule_node *node) {
  if (m->rule->nodes[node->typed_as].sort == 'b') return 1;
  return type_of(m, node) ? weir_element_width(type_of(m, node)) : 64;
}

uint64_t weir_rule_number_bits(const weir_rule_node *number, bool is_float, unsigned width) {
  if (!is_float) return weir_zero_extend((uint64_t)number->integer, width);
  return weir_float_to_bits(width == 16   ? WEIR_F16
                            : width == 32 ? WEIR_F32
                                          : WEIR_F64,
                            number->real);
}

static uint64_t evaluate(const matcher *m, const weir_rule_node *node, size_t lane) {
  unsigned width = width_of(m, node);
  if (node->kind == WEIR_NODE_NUMBER) {
    const weir_type *type = type_of(m, node);
    return weir_rule_number_bits(node, type && weir_is_float(weir_element_type(type)), width);
  }
  if (node->kind != WEIR_NODE_FUNCTION) {
    const weir_attr *constant = weir_value_constant(m->values[node->binder]);
    return weir_zero_extend((uint64_t)weir_attr_int_at(constant, lane), width);
  }
  const weir_rule_node *a = &m->rule->nodes[node->operands[0]];
  uint64_t b = node->operand_count > 1 ? evaluate(m, &m->rule->nodes[node->operands[1]], lane) : 0;
  return weir_zero_extend(node->function->evaluate(evaluate(m, a, lane), b, width_of(m, a)), width);
}

/// 1 if every constant of the match is a scalar or a splat.
static size_t count_lanes(const matcher *m) {
  size_t count = 1;
  for (size_t i = 0; i < m->rule->source_count; i++)
    if (m->rule->nodes[i].kind == WEIR_NODE_CONSTANT)
      count = WEIR_MAX(count, weir_attr_ints(weir_value_constant(m->values[i])).count);
  return count;
}

static bool condition_holds(const matcher *m) {
  size_t lanes = m->rule->condition ? count_lanes(m) : 0;
  for (size_t lane = 0; lane < lanes; lane++)
    if (!evaluate(m, &m->rule->nodes[m->rule->condition], lane)) return false;
  return true;
}

// ---- Matching

/// Whether it is one of the types at which the rule is proved.
static bool has_sort(const matcher *m, const weir_type *type, char sort) {
  const weir_type *element = weir_element_type(type);
  if (weir_is_float(element))
    return (!sort || sort == 'f') && weir_float_type_format(element) <= WEIR_F64;
  unsigned width = weir_bit_width(element);
  if (width == 1 && sort != 'i') return sort != 'f';
  weir_ints widths = m->rule->nodes[0].semantics->integer_widths;
  for (size_t i = 0; (!sort || sort == 'i') && i < widths.count; i++)
    if (widths.at[i] == width) return true;
  return false;
}

static bool is_number(const matcher *m, const weir_value *value) {
  const weir_attr *constant = weir_value_constant(value);
  size_t count = weir_attr_type(constant) ? weir_attr_ints(constant).count : 0;
  return count && count <= MAX_LANES && has_sort(m, weir_value_type(value), 0);
}

static bool is_permitted(const matcher *m, const weir_rule_node *node, const weir_op *op) {
  if (node->semantics->permits) return node->semantics->permits(op, m->m->op, m->rule->needs);
  weir_attrs attrs = weir_op_attr_fields(op);
  for (size_t i = node->has_variant; i < attrs.count; i++)
    if (attrs.at[i]) return false;
  return !weir_op_extra_attrs(op) && !m->rule->needs;
}

static bool match_from(matcher *m, size_t index);

static bool match_op(matcher *m, size_t index) {
  const weir_rule_node *node = &m->rule->nodes[index];
  const weir_op *op = weir_value_op(m->values[index]);
  if (!weir_op_is(op, node->def)) return false;
  if (node->has_variant && weir_attr_int(weir_op_attr_field(op, 0)) != node->integer) return false;
  // Otherwise this op would stay, and the code grow.
  if (index && m->rule->makes_several && !weir_value_has_one_use(m->values[index])) return false;
  weir_values operands = index ? weir_op_operands(op) : m->m->operands;
  if (operands.count != node->operand_count) return false;
  // What its folder has left would only be moved about, for ever.
  bool is_for_the_folder = node->def->fold != NULL;
  for (size_t i = 0; i < operands.count; i++) {
    if (!operands.at[i]) return false;
    m->values[node->operands[i]] = operands.at[i];
    is_for_the_folder = is_for_the_folder && weir_value_constant(operands.at[i]);
  }
  if (is_for_the_folder) return false;
  if (match_from(m, index + 1)) return true;
  if (!(node->def->traits & WEIR_COMMUTATIVE) || operands.count != 2) return false;
  m->values[node->operands[0]] = operands.at[1];
  m->values[node->operands[1]] = operands.at[0];
  return match_from(m, index + 1);
}

/// What is checked once the shape has matched, which few attempts get to.
static bool is_applicable(const matcher *m) {
  for (size_t i = 0; i < m->rule->source_count; i++) {
    const weir_rule_node *node = &m->rule->nodes[i];
    const weir_type *type = weir_value_type(m->values[i]);
    if (type != type_of(m, node)) return false;
    if (node->typed_as == i && node->sort && !has_sort(m, type, node->sort)) return false;
    if (node->def && !is_permitted(m, node, weir_value_op(m->values[i]))) return false;
  }
  for (size_t i = m->rule->source_count; i < m->rule->count; i++) {
    const weir_rule_node *node = &m->rule->nodes[i];
    if (node->kind == WEIR_NODE_NUMBER && type_of(m, node) && !has_sort(m, type_of(m, node), 0))
      return false;
  }
  return condition_holds(m);
}

static bool match_from(matcher *m, size_t index) {
  for (; index < m->rule->source_count; index++) {
    const weir_rule_node *node = &m->rule->nodes[index];
    const weir_value *value = m->values[index];
    if (node->kind == WEIR_NODE_OP) return match_op(m, index);
    if (node->kind == WEIR_NODE_VALUE) {
      if (value != m->values[node->binder]) return false;
      continue;
    }
    const weir_attr *constant = weir_value_constant(value);
    if (!constant || constant != weir_value_constant(m->values[node->binder]) ||
        !is_number(m, value))
      return false;
    if (node->kind == WEIR_NODE_NUMBER &&
        (!weir_attr_is_splat(constant) ||
         weir_zero_extend((uint64_t)weir_attr_int(constant), width_of(m, node)) !=
             evaluate(m, node, 0)))
      return false;
  }
  return is_applicable(m);
}

// ---- Building

static weir_value *build_constant(weir_builder *b, const matcher *m, const weir_rule_node *node) {
  const weir_type *type = type_of(m, node);
  int64_t lanes[MAX_LANES];
  size_t count = WEIR_MIN(count_lanes(m), weir_element_count(type));
  for (size_t lane = 0; lane < count; lane++) lanes[lane] = (int64_t)evaluate(m, node, lane);
  const weir_dialect_def *dialect = weir_op_dialect(m->m->op);
  const weir_attr *attr = weir_bits_attr(type, (weir_ints){lanes, count});
  weir_value *value =
      dialect->materialize_constant ? dialect->materialize_constant(b, attr, type) : NULL;
  if (value) return value;
  return weir_builder_fail(b, "the dialect '%s' cannot materialize the constant %s", dialect->name,
                           weir_attr_text(attr));
}

static weir_value *build(weir_builder *b, const matcher *m, const weir_rule_node *node) {
  if (node->kind == WEIR_NODE_VALUE || node->kind == WEIR_NODE_CONSTANT)
    return m->values[node->binder];
  if (node->kind != WEIR_NODE_OP) return build_constant(b, m, node);
  weir_value *operands[WEIR_MAX_RULE_OPERANDS];
  for (size_t i = 0; i < node->operand_count; i++)
    operands[i] = build(b, m, &m->rule->nodes[node->operands[i]]);
  const weir_type *type = type_of(m, node);
  const weir_attr *variant =
      node->has_variant ? weir_rule_variant_attr(b->context, node->def, node->integer) : NULL;
  weir_op *made = weir_build(b, &(weir_op_spec){.def = node->def,
                                                .operands = {operands, node->operand_count},
                                                .results = {&type, type != NULL},
                                                .attrs = {&variant, variant != NULL}});
  if (b->status == WEIR_OK && node->semantics->inherit) node->semantics->inherit(made, m->m->op);
  return weir_op_result(made, 0);
}

weir_status weir_apply_rule(weir_builder *b, const weir_match *m) {
  const weir_rule_tree *rule = m->pattern->arg_pointer;
  matcher state;
  state.rule = rule;
  state.m = m;
  state.values[0] = weir_op_result(m->op, 0);
  if (!match_from(&state, 0)) return weir_no_match(b, "the rule does not match");
  return weir_replace(b, m->op, build(b, &state, &rule->nodes[rule->result]));
}
