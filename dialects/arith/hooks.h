// What the definitions name from the dialect's other files.
#ifndef WEIR_ARITH_HOOKS_H
#define WEIR_ARITH_HOOKS_H

#include <weir/dialect/arith_ops.h>
#include <weir/rules.h>

weir_folded weir_arith_fold_float(const weir_op *op, weir_attrs constants);
weir_folded weir_arith_fold_conversion(const weir_op *op, weir_attrs constants);
extern const weir_patterns weir_arith_canonical_patterns;
extern const weir_rule_semantics weir_arith_rule_semantics;

#endif
