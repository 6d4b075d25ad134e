// Patterns, and the greedy driver that applies them until nothing changes.
//
// A pattern decides, then builds. It may decline with weir_no_match() only before it has changed
// anything, since nothing is undone.
#ifndef WEIR_REWRITE_H
#define WEIR_REWRITE_H

#include <weir/builder.h>

WEIR_BEGIN_DECLS

typedef struct weir_pattern weir_pattern;
typedef struct weir_rule_set weir_rule_set;

/// What a driver hands to a pattern. It, and any copy of it, is valid during that call.
typedef struct weir_match {
  weir_op *op;
  /// One for each of the op's operands. In a conversion they have their converted types, and one
  /// that became none or several is NULL: see weir_converted_operand().
  weir_values operands;
  const weir_pattern *pattern;
  void *data; ///< The `data` of the conversion, or of the greedy driver's options.
  const struct weir_attempt *attempt_; ///< The driver's own.
} weir_match;

/// The builder arrives ahead of the op, with the op's location.
typedef weir_status weir_rewrite_fn(weir_builder *b, const weir_match *m);

struct weir_pattern {
  /// The op to match. If NULL, any op that has all of `root_traits`.
  const weir_op_def *root;
  weir_traits root_traits;
  weir_rewrite_fn *rewrite;
  /// Without `rewrite`: the op is replaced by this one, with the same operands, successors, block
  /// references and like-named attributes, and its result types converted.
  const weir_op_def *becomes;
  /// What differs between the rows of a table that share one `rewrite`.
  int64_t arg;
  const void *arg_pointer;
  int benefit; ///< Higher goes first; ties go in order.
  /// May be applied again to the ops that it makes. It must see to it that this ends.
  bool recursive;
  /// For messages. WEIR_PATTERNS() supplies the name of `rewrite`.
  const char *name;
  /// Makes this row stand for all the rows of another set. If `arg_pointer` is set too, it is their
  /// `m->data`, in place of the driver's.
  const weir_patterns *include;
  /// Makes this row stand for a pattern for each rule, with this row's benefit. See <weir/rules.h>.
  const weir_rule_set *rules;
  WEIR_RESERVED(1);
};

struct weir_patterns {
  const weir_pattern *at;
  size_t count;
  const char *spelling; ///< The rows as written, from which unnamed ones get their names.
};

#define WEIR_PATTERNS(...)                                                                         \
  {WEIR_DECAY_((const weir_pattern[]){__VA_ARGS__}),                                               \
   sizeof((const weir_pattern[]){__VA_ARGS__}) / sizeof(weir_pattern), #__VA_ARGS__}

/// Declines. The reason is shown if the op ends up illegal, and in traces. Returns WEIR_NO_MATCH.
WEIR_API WEIR_PRINTF(2) weir_status weir_no_match(weir_builder *b, const char *format, ...);

// These return the builder's failure, if it has one, and then change nothing. In a conversion a
// replacement may have another type than the result.

WEIR_API weir_status weir_replace(weir_builder *b, weir_op *op, weir_value *replacement);
/// One value for each result.
WEIR_API weir_status weir_replace_all(weir_builder *b, weir_op *op, weir_values replacements);
WEIR_API weir_status weir_replace_with_op(weir_builder *b, weir_op *op, weir_op *replacement);
WEIR_API weir_status weir_erase(weir_builder *b, weir_op *op);

/// The part of `m->operands` in the definition's field number `field`.
WEIR_API weir_values weir_match_field(const weir_match *m, size_t field);

typedef struct weir_greedy_options {
  void *data;
  bool no_folding;
  /// Also removes unreachable blocks and unused block arguments, and merges straight-line blocks.
  /// In a large input, only during the first 16 sweeps.
  bool simplify_regions;
  WEIR_RESERVED(4);
} weir_greedy_options;

/// Rewrites, folds and erases dead ops inside `root` until nothing changes. Patterns that undo each
/// other are an error that names them. `patterns` and `options` may be NULL.
WEIR_API WEIR_MUST_USE weir_status weir_apply_patterns(weir_op *root, const weir_patterns *patterns,
                                                       const weir_greedy_options *options);

WEIR_END_DECLS
#endif
