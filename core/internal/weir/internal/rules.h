// A rule once it has been read: what the rewriter applies and the prover proves.
#ifndef WEIR_INTERNAL_RULES_H
#define WEIR_INTERNAL_RULES_H

#include <weir/internal/ir.h>
#include <weir/rules.h>

enum { WEIR_MAX_RULE_NODES = 64, WEIR_MAX_RULE_OPERANDS = 4 };

typedef enum weir_node_kind {
  WEIR_NODE_OP,
  WEIR_NODE_VALUE,    ///< x
  WEIR_NODE_CONSTANT, ///< #n, or n within an expression
  WEIR_NODE_NUMBER,   ///< 1, -0.5 or true
  WEIR_NODE_FUNCTION, ///< n - 1, or log2(n)
} weir_node_kind;

/// A function or operator of the expressions in `#(...)` and after `if`.
typedef struct weir_rule_function {
  weir_meaning meaning;
  int precedence; ///< Of a binary operator; higher binds tighter.
  /// Operands are zero-extended from `width`, which is that of the first.
  uint64_t (*evaluate)(uint64_t a, uint64_t b, unsigned width);
} weir_rule_function;

/// Nodes name each other by their index in the rule.
typedef struct weir_rule_node {
  weir_node_kind kind;
  uint8_t operand_count, operands[WEIR_MAX_RULE_OPERANDS];
  uint8_t binder;   ///< The first node of this name, which may be this one.
  uint8_t typed_as; ///< The first node that must have this type, which may be this one.
  char sort;        ///< In that first node: 'i', 'f', 'b', or 0 for any type.
  bool has_variant;
  weir_string name; ///< Of a value or constant, or the x of x@Op(...).
  int64_t integer;  ///< A number, or an op's variant.
  double real;      ///< A number again.
  const weir_op_def *def;
  const weir_rule_semantics *semantics; ///< Of the op's dialect.
  const weir_rule_function *function;
  const weir_meaning *meaning; ///< Of an op or function; NULL if it has none.
} weir_rule_node;

typedef struct weir_rule_tree {
  /// The source in pre-order, then the result, then the condition.
  weir_rule_node *nodes;
  size_t count, source_count;
  uint8_t result, condition; ///< The condition is 0 if there is none.
  unsigned needs;            ///< Of weir_relaxation.
  bool makes_several;        ///< The result has more than one op that does not fold.
} weir_rule_tree;

/// Lives in the context. NULL for a mistake, which `*fault` then describes.
WEIR_API const weir_rule_tree *weir_rule_parse(weir_context *ctx, const weir_dialect_def *dialect,
                                               const char *text, const char **fault);
/// The op that `name` starts with, or NULL. It is of `dialect` unless it has a prefix of its own.
WEIR_API const weir_op_def *weir_rule_find_op(weir_context *ctx, const weir_dialect_def *dialect,
                                              const char *name);
/// With all that the dialect leaves out filled in. A faulty meaning is reported, and dropped.
WEIR_API const weir_rule_semantics *weir_rule_semantics_of(weir_context *ctx,
                                                           const weir_dialect_def *dialect);
/// The first attribute of the op that a node with a variant stands for.
WEIR_API const weir_attr *weir_rule_variant_attr(weir_context *ctx, const weir_op_def *def,
                                                 int64_t variant);
/// The bits of a number node as a float or an integer of `width` bits.
WEIR_API uint64_t weir_rule_number_bits(const weir_rule_node *number, bool is_float,
                                        unsigned width);

/// 'i', 'f', 'b' or 0, for a letter of a signature.
static inline char weir_sort_of_letter(char letter) {
  if (letter == 'i' || letter == 'j') return 'i';
  if (letter == 'f' || letter == 'g') return 'f';
  return letter == 'b' ? 'b' : '\0';
}

#endif
