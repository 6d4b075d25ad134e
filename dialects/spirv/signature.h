// What grammar/ops.txt says of a regular op: how its types relate, and how it is written.
#ifndef WEIR_SPIRV_SIGNATURE_H
#define WEIR_SPIRV_SIGNATURE_H

#include "hooks.h"

typedef enum weir_spirv_relation_kind {
  WEIR_SPIRV_UNRELATED,
  WEIR_SPIRV_SAME,
  WEIR_SPIRV_SAME_BUT_SIGN,
  WEIR_SPIRV_BOOLS,
  WEIR_SPIRV_SHAPE,
  WEIR_SPIRV_SHAPE_OR_SAME,
  WEIR_SPIRV_COMPONENT,
  WEIR_SPIRV_POINTEE,
} weir_spirv_relation_kind;

/// Places below this one are operands. Later operands are in no relation.
#define WEIR_SPIRV_RESULT 4

typedef struct weir_spirv_relation {
  uint8_t kind;   ///< weir_spirv_relation_kind
  uint8_t source; ///< The place whose type it refers to.
} weir_spirv_relation;

typedef struct weir_spirv_signature {
  const char *syntax;      ///< NULL for the regular one.
  const char *shown_attrs; ///< Those that the syntax has a place for.
  weir_spirv_check_fn *check;
  weir_spirv_relation relations[WEIR_SPIRV_RESULT + 1];
} weir_spirv_signature;

const weir_spirv_signature *weir_spirv_signature_of(const weir_op_def *def);

/// The types of an op, of which any may be NULL.
typedef struct weir_spirv_op_types {
  const weir_type **operands;
  size_t operand_count;
  const weir_type *result;
} weir_spirv_op_types;

/// Gives each type that is NULL its default, where it has one.
void weir_spirv_complete_types(weir_context *ctx, const weir_op_def *def,
                               weir_spirv_op_types *types);

static inline const weir_type *weir_spirv_input_type(const weir_op *op, size_t index) {
  return weir_value_type(weir_op_operand(op, index));
}

static inline const weir_type *weir_spirv_output_type(const weir_op *op) {
  return weir_value_type(weir_op_result(op, 0));
}

/// Reports "WHAT must be WANTED, not ACTUAL" unless the two are equal.
weir_status weir_spirv_require_type(const weir_op *op, const char *what, const weir_type *actual,
                                    const weir_type *wanted);
bool weir_spirv_same_shape(const weir_type *a, const weir_type *b);

#endif
