// What a dialect's values may and may not do, beyond SSA's own rules. The generic passes ask before
// they merge, move or replace a value.
#ifndef WEIR_VALUE_RULES_H
#define WEIR_VALUE_RULES_H

#include <weir/builder.h>

WEIR_BEGIN_DECLS

/// Offered by a whole dialect. Any hook may be NULL, which gives the answer in brackets.
typedef struct weir_value_rules {
  /// Whether a value of this type may be a block argument, or be selected, near `op`. [Yes]
  bool (*may_merge)(const weir_op *op, const weir_type *type);
  /// Whether the op's results may be used only in its own block. [With weir_block_local_trait]
  bool (*is_block_local)(const weir_op *op);
  /// Whether the op says something about its result, so that only an equal op may replace it. [No]
  bool (*is_pinned)(const weir_op *op);
  /// Whether an op without effects may also run where it did not, on any operands. [No]
  bool (*may_speculate)(const weir_op *op);
  /// Whether the op only describes the program, as debug information does. It then has no effect,
  /// and goes when one of its operands does. [No]
  bool (*is_annotation)(const weir_op *op);
  /// Any value of the type, for a use that does not matter. [Such uses keep their values]
  weir_value *(*build_undefined)(weir_builder *b, const weir_type *type);
  /// Runs after a pass has given ops of the function other operands or other blocks, and mends what
  /// that broke: it repeats block-local ops where they are used, for one.
  weir_status (*restore)(weir_op *function);
  WEIR_RESERVED(6);
} weir_value_rules;

WEIR_API const weir_interface weir_value_rules_interface;

WEIR_END_DECLS
#endif
