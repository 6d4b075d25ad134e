// Reads the text of a rule, by recursive descent.
//
//   rule       ::= tree `=>` tree (`if` expression)? (`needs` RELAXATION (`,` RELAXATION)*)?
//   tree       ::= (NAME `@`)? OP (`<` VARIANT `>`)? `(` tree (`,` tree)* `)`
//                | NAME | `#` NAME | `#(` expression `)` | NUMBER
//   expression ::= operand (OPERATOR operand)*
//   operand    ::= NAME | NUMBER | FUNCTION `(` expression (`,` expression)* `)`
//                | OPERATOR operand | `(` expression `)`
#include "rules.h"
#include "text/lexer.h"

typedef struct rule_parser {
  weir_context *ctx;
  const weir_dialect_def *dialect;
  const char *at;
  const char *fault; ///< The first. Nothing is read after it.
  bool in_source;
  unsigned depth;
  weir_rule_tree rule;
} rule_parser;

// ---- Ops

static weir_string word_at(const char *text) {
  weir_string word = {text, 0};
  while (weir_is_word_character(text[word.count])) word.count++;
  return word;
}

const weir_op_def *weir_rule_find_op(weir_context *ctx, const weir_dialect_def *dialect,
                                     const char *name) {
  weir_string word = word_at(name);
  if (name[word.count] == '@') word = word_at(name + word.count + 1);
  weir_text_buffer full = {.arena = weir_context_arena(ctx)};
  weir_append(&full, weir_str(dialect->name));
  weir_append(&full, weir_str("."));
  weir_append(&full, word);
  const weir_op_def *def = weir_find_op_def(ctx, WEIR_AS(weir_string, full));
  return def ? def : weir_find_op_def(ctx, word);
}

const weir_attr *weir_rule_variant_attr(weir_context *ctx, const weir_op_def *def,
                                        int64_t variant) {
  const weir_constraint *constraint = def->attrs.at[0].constraint;
  weir_attr_form form = constraint ? constraint->form : WEIR_FORM_I64;
  if (form == WEIR_FORM_ENUM) return weir_enum_attr(ctx, constraint->attr, variant);
  unsigned width = form == WEIR_FORM_BOOL ? 1 : form == WEIR_FORM_I32 ? 32 : 64;
  return weir_integer_attr(weir_integer_type(ctx, width), variant);
}

// ---- Tokens and nodes

static WEIR_PRINTF(2) void fail(rule_parser *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!p->fault) p->fault = weir_arena_vformat(weir_context_arena(p->ctx), format, arguments);
  va_end(arguments);
  p->at = "";
}

static char peek(rule_parser *p) {
  while (weir_is_space(*p->at)) p->at++;
  return *p->at;
}

static bool accept(rule_parser *p, const char *token) {
  peek(p);
  bool is_there = weir_is_letter(*token) ? weir_spells(word_at(p->at), token)
                                         : strncmp(p->at, token, strlen(token)) == 0;
  if (is_there) p->at += strlen(token);
  return is_there;
}

static void expected(rule_parser *p, const char *what) {
  if (*p->at) fail(p, "expected %s at '%s'", what, p->at);
  else fail(p, "expected %s at its end", what);
}

static weir_string expect_word(rule_parser *p) {
  if (!weir_is_letter(peek(p))) expected(p, "a name");
  weir_string word = word_at(p->at);
  p->at += word.count;
  return word;
}

static uint8_t index_of(const rule_parser *p, const weir_rule_node *node) {
  return (uint8_t)(node - p->rule.nodes);
}

static weir_rule_node *add_node(rule_parser *p, weir_node_kind kind) {
  if (p->rule.count < WEIR_MAX_RULE_NODES) p->rule.count++;
  else fail(p, "it is past the limit of %d parts", WEIR_MAX_RULE_NODES);
  weir_rule_node *node = &p->rule.nodes[p->rule.count - 1];
  *node = (weir_rule_node){.kind = kind, .binder = index_of(p, node)};
  return node;
}

static void add_operand(rule_parser *p, weir_rule_node *node, const weir_rule_node *operand) {
  if (node->operand_count == WEIR_MAX_RULE_OPERANDS)
    fail(p, "an op is past the limit of %d operands", WEIR_MAX_RULE_OPERANDS);
  else node->operands[node->operand_count++] = index_of(p, operand);
}

/// The node binds the name if it is the first in the source to have it, and else refers to that
/// one.
static weir_rule_node *give_name(rule_parser *p, weir_rule_node *node, weir_string name) {
  node->name = name;
  const weir_rule_node *binder = p->rule.nodes;
  while (!weir_string_equal(binder->name, name)) binder++;
  node->binder = index_of(p, binder);
  if (binder == node ? !p->in_source : node->kind == WEIR_NODE_OP)
    fail(p, "'%.*s' is %s", WEIR_QUOTE(name), binder == node ? "not in the source" : "named twice");
  if (node->kind == WEIR_NODE_CONSTANT && binder->kind != WEIR_NODE_CONSTANT)
    fail(p, "'%.*s' is no constant: the source does not write it with '#'", WEIR_QUOTE(name));
  if (binder->kind == WEIR_NODE_CONSTANT && node->kind == WEIR_NODE_VALUE)
    node->kind = WEIR_NODE_CONSTANT;
  return node;
}

static weir_rule_node *accept_number(rule_parser *p) {
  bool is_true = accept(p, "true"), is_truth = is_true || accept(p, "false");
  bool is_negative = *p->at == '-';
  if (!is_truth && !weir_is_digit(p->at[is_negative])) return NULL;
  weir_rule_node *node = add_node(p, WEIR_NODE_NUMBER);
  node->integer = is_true;
  node->sort = is_truth ? 'b' : '\0';
  if (is_truth || p->fault) return node;
  weir_string digits = {p->at, is_negative + word_at(p->at + is_negative).count};
  p->at += digits.count;
  if (!weir_read_integer(digits, 64, WEIR_SIGNLESS, &node->integer)) node->sort = 'f';
  const char *text = weir_arena_format(weir_context_arena(p->ctx), "%.*s", WEIR_QUOTE(digits));
  if (!weir_read_double(text, &node->real)) fail(p, "'%s' is not a number", text);
  return node;
}

// ---- Expressions

static weir_rule_node *parse_expression(rule_parser *p, int above);

static weir_rule_node *apply_function(rule_parser *p, weir_rule_node *node, weir_string name) {
  node->function = weir_find_rule_function(name, node->operand_count);
  if (node->function) node->meaning = &node->function->meaning;
  else fail(p, "no function '%.*s' takes %d operands", WEIR_QUOTE(name), node->operand_count);
  return node;
}

static weir_rule_node *parse_operand(rule_parser *p) {
  weir_rule_node *node = accept_number(p);
  if (node) return node;
  if (accept(p, "(")) {
    node = parse_expression(p, 0);
    if (!accept(p, ")")) expected(p, "')'");
    return node;
  }
  weir_string name = {p->at, 1};
  if (weir_find_rule_function(name, 1)) {
    p->at++;
    node = add_node(p, WEIR_NODE_FUNCTION);
    add_operand(p, node, parse_operand(p));
    return apply_function(p, node, name);
  }
  name = expect_word(p);
  if (!accept(p, "(")) return give_name(p, add_node(p, WEIR_NODE_CONSTANT), name);
  node = add_node(p, WEIR_NODE_FUNCTION);
  if (weir_spells(name, "width")) {
    weir_rule_node *value = add_node(p, WEIR_NODE_VALUE);
    add_operand(p, node, give_name(p, value, expect_word(p)));
  } else {
    do add_operand(p, node, parse_expression(p, 0));
    while (accept(p, ","));
  }
  if (!accept(p, ")")) expected(p, "')'");
  return apply_function(p, node, name);
}

/// Takes the operators whose precedence is higher than `above`.
static weir_rule_node *parse_expression(rule_parser *p, int above) {
  if (++p->depth > WEIR_MAX_NESTING) fail(p, "it is nested too deeply");
  weir_rule_node *left = parse_operand(p);
  while (peek(p)) {
    weir_string symbol = {p->at, 2};
    if (!weir_find_rule_function(symbol, 2)) symbol.count = 1;
    const weir_rule_function *function = weir_find_rule_function(symbol, 2);
    if (!function || function->precedence <= above) break;
    p->at += symbol.count;
    weir_rule_node *node = add_node(p, WEIR_NODE_FUNCTION);
    add_operand(p, node, left);
    add_operand(p, node, parse_expression(p, function->precedence));
    left = apply_function(p, node, symbol);
  }
  p->depth--;
  return left;
}

// ---- Trees

/// Finds the op that `spelling` names, with its meaning and variant.
static void resolve_op(rule_parser *p, weir_rule_node *node, weir_string spelling) {
  const weir_op_def *def = node->def = weir_rule_find_op(p->ctx, p->dialect, spelling.at);
  if (!def) {
    weir_suggestion suggestion = {.typed = word_at(spelling.at)};
    for (size_t i = 0; i < p->dialect->ops.count; i++)
      weir_suggestion_offer(&suggestion,
                            p->dialect->ops.at[i]->name + strlen(p->dialect->name) + 1);
    if (suggestion.best)
      fail(p, "there is no op '%.*s'; did you mean '%s'?", WEIR_QUOTE(spelling), suggestion.best);
    fail(p, "there is no op '%.*s'", WEIR_QUOTE(spelling));
    return;
  }
  weir_string prefix = {def->name, strcspn(def->name, ".")};
  node->semantics = weir_rule_semantics_of(p->ctx, weir_context_find_dialect(p->ctx, prefix));
  weir_string variant = weir_drop(spelling, word_at(spelling.at).count);
  const char *name = weir_arena_format(weir_context_arena(p->ctx), "%s%.*s",
                                       def->name + prefix.count + 1, WEIR_QUOTE(variant));
  weir_meanings meanings = node->semantics->meanings;
  for (size_t i = 0; i < meanings.count && !node->meaning; i++)
    if (strcmp(meanings.at[i].op, name) == 0) node->meaning = &meanings.at[i];

  node->has_variant = variant.count > 0;
  if (!node->has_variant) return;
  variant = (weir_string){variant.at + 1, variant.count - 2};
  const weir_constraint *constraint = def->attrs.count ? def->attrs.at[0].constraint : NULL;
  if (node->meaning && def->attrs.count) node->integer = node->meaning->variant;
  else if (!constraint ||
           !(constraint->attr ? weir_enum_find(constraint->attr, variant, &node->integer)
                              : weir_read_integer(variant, 64, WEIR_SIGNED, &node->integer)))
    fail(p, "'%s' has no variant '%.*s'", def->name, WEIR_QUOTE(variant));
}

static void check_op(rule_parser *p, const weir_rule_node *node) {
  const weir_op_def *def = node->def;
  if (!(def->traits & WEIR_PURE) || def->traits & WEIR_CONVERGENT || def->results.count != 1 ||
      def->regions.count)
    fail(p, "'%s' is not a pure op with one result", def->name);
  for (size_t i = node->has_variant; i < def->attrs.count; i++) {
    const weir_field *field = &def->attrs.at[i];
    if (field->arity == WEIR_ONE &&
        !(field->constraint && field->constraint->form == WEIR_FORM_FLAG))
      fail(p, "'%s' needs the attribute '%s'%s", def->name, field->name,
           i ? ", which a rule cannot give" : ", in angle brackets after its name");
  }
  size_t least = 0;
  for (size_t i = 0; i < def->operands.count; i++) least += def->operands.at[i].arity == WEIR_ONE;
  if (node->meaning) least = strcspn(node->meaning->signature, ">");
  if (node->operand_count < least ||
      (node->operand_count > least && (node->meaning || least == def->operands.count)))
    fail(p, "'%s' takes %zu operands, not %d", def->name, least, node->operand_count);
}

static weir_rule_node *parse_tree(rule_parser *p) {
  weir_rule_node *node = accept_number(p);
  if (node) return node;
  if (accept(p, "#")) {
    if (!p->in_source && peek(p) == '(') return parse_operand(p);
    node = add_node(p, WEIR_NODE_CONSTANT);
    return give_name(p, node, expect_word(p));
  }
  weir_string word = expect_word(p);
  if (!*p->at || !strchr("@<(", *p->at)) return give_name(p, add_node(p, WEIR_NODE_VALUE), word);
  node = add_node(p, WEIR_NODE_OP);
  if (accept(p, "@")) {
    give_name(p, node, word);
    word = expect_word(p);
  }
  if (*p->at == '<') {
    p->at += strcspn(p->at, ">(");
    if (!accept(p, ">")) expected(p, "'>'");
  }
  if (!p->fault) resolve_op(p, node, weir_span(word.at, p->at));
  if (!accept(p, "(")) expected(p, "'('");
  do add_operand(p, node, parse_tree(p));
  while (accept(p, ","));
  if (!accept(p, ")")) expected(p, "',' or ')'");
  if (!p->fault) check_op(p, node);
  return node;
}

static void parse_needs(rule_parser *p) {
  static const char *const names[] = {"nnan", "ninf", "nsz", "reassoc"};
  do {
    size_t bit = 0;
    while (bit < WEIR_COUNT_OF(names) && !accept(p, names[bit])) bit++;
    if (bit == WEIR_COUNT_OF(names)) expected(p, "nnan, ninf, nsz or reassoc");
    p->rule.needs |= 1U << bit;
  } while (accept(p, ","));
}

/// The ops of a tree that will not fold away.
static size_t count_lasting_ops(const weir_rule_node *nodes, const weir_rule_node *node) {
  size_t count = 0;
  bool lasts = false;
  for (size_t i = 0; node->kind == WEIR_NODE_OP && i < node->operand_count; i++) {
    const weir_rule_node *operand = &nodes[node->operands[i]];
    count += count_lasting_ops(nodes, operand);
    lasts |= count || operand->kind == WEIR_NODE_VALUE;
  }
  return count + lasts;
}

const weir_rule_tree *weir_rule_parse(weir_context *ctx, const weir_dialect_def *dialect,
                                      const char *text, const char **fault) {
  weir_rule_node nodes[WEIR_MAX_RULE_NODES];
  rule_parser p = {ctx, dialect, text, .in_source = true, .rule = {.nodes = nodes}};
  weir_rule_tree *rule = &p.rule;
  if (parse_tree(&p)->kind != WEIR_NODE_OP) fail(&p, "its source is not an op");
  if (!p.fault && !weir_starts_with(weir_str(nodes[0].def->name), dialect->name))
    fail(&p, "its root is not an op of the dialect '%s'", dialect->name);
  rule->source_count = rule->count;
  p.in_source = false;
  if (!accept(&p, "=>")) expected(&p, "'=>'");
  rule->result = index_of(&p, parse_tree(&p));
  if (accept(&p, "if")) rule->condition = index_of(&p, parse_expression(&p, 0));
  if (accept(&p, "needs")) parse_needs(&p);
  if (peek(&p)) expected(&p, "'if', 'needs' or the end");
  *fault = p.fault ? p.fault : weir_infer_rule_types(rule);
  if (*fault) return NULL;

  rule->makes_several = count_lasting_ops(nodes, &nodes[rule->result]) > 1;
  weir_arena *arena = weir_context_arena(ctx);
  rule->nodes = weir_arena_copy(arena, nodes, rule->count, sizeof *nodes);
  return weir_arena_copy(arena, rule, 1, sizeof *rule);
}
