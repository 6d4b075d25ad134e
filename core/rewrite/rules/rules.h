// What the files of this folder share, and what the pattern index asks of them.
#ifndef WEIR_REWRITE_RULES_RULES_H
#define WEIR_REWRITE_RULES_RULES_H

#include <weir/internal/rules.h>

/// NULL if there is none of that name and number of operands.
const weir_rule_function *weir_find_rule_function(weir_string name, size_t operand_count);
/// Fills in `typed_as` and `sort`. Returns what is wrong, or NULL.
const char *weir_infer_rule_types(weir_rule_tree *rule);
/// For a pattern whose `arg_pointer` is a weir_rule_tree.
weir_rewrite_fn weir_apply_rule;
/// The rule of a pattern can match `op` only if these have every bit of the pattern's `arg`.
uint64_t weir_operand_kinds(const weir_op *op);
/// A pattern for each rule whose root is `def`, in order. They live in the context.
weir_patterns weir_patterns_of_rules(weir_context *ctx, const weir_rule_set *set,
                                     const weir_op_def *def);

#endif
