// What the files of this folder share, and what the pattern index asks of them.
#ifndef WEIR_REWRITE_RULES_RULES_H
#define WEIR_REWRITE_RULES_RULES_H

#include <weir/internal/rules.h>

/// NULL if there is none of that name and number of operands.
const weir_rule_function *weir_find_rule_function(weir_string name, size_t operand_count);
/// Fills in `typed_as` and `sort`. Returns what is wrong, or NULL.
const char *weir_infer_rule_types(weir_rule_tree *rule);
weir_status weir_apply_rule(weir_builder *b, const weir_match *m, const weir_rule_tree *rule);
/// A pattern for each rule whose root is `def`, in order. They live in the context.
weir_patterns weir_patterns_of_rules(weir_context *ctx, const weir_rule_set *set,
                                     const weir_op_def *def);

#endif
