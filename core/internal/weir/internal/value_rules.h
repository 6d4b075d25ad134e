// The questions of <weir/value_rules.h>, for an op of any dialect.
#ifndef WEIR_INTERNAL_VALUE_RULES_H
#define WEIR_INTERNAL_VALUE_RULES_H

#include <weir/value_rules.h>

WEIR_API bool weir_may_merge(const weir_op *op, const weir_type *type);
WEIR_API bool weir_is_block_local(const weir_op *op);
WEIR_API bool weir_is_pinned(const weir_op *op);
WEIR_API bool weir_may_speculate(const weir_op *op);
WEIR_API bool weir_is_annotation(const weir_op *op);
/// Built ahead of `user`. NULL if its dialect has no such values.
WEIR_API weir_value *weir_undefined_for(weir_op *user, const weir_type *type);
WEIR_API WEIR_MUST_USE weir_status weir_restore_values(weir_op *function);

#endif
