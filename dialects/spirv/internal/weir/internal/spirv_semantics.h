// What SPIR-V's ops mean, for the passes that evaluate or rearrange them.
#ifndef WEIR_INTERNAL_SPIRV_SEMANTICS_H
#define WEIR_INTERNAL_SPIRV_SEMANTICS_H

#include <weir/dialect/spirv.h>

/// One instruction on constants.
typedef struct weir_spirv_evaluation {
  weir_arena *arena;
  weir_spirv_opcode opcode;
  const weir_type *type;
  weir_attrs operands; ///< As weir_spirv_typed_attr() gives them.
  weir_ints literals;  ///< Indices or components.
  size_t max_elements; ///< How many an insertion may copy. Those that it does are taken off.
  /// Set if a device may give another value: SPIR-V leaves it undefined, or a NaN, an infinity or a
  /// subnormal number takes part.
  bool is_unspecified;
  bool has_rounded, has_subnormal; ///< Whether floats were computed, and any was subnormal.
} weir_spirv_evaluation;

/// The value, or NULL if the opcode is not known here or the operands do not suit it.
WEIR_API const weir_attr *weir_spirv_evaluate(weir_spirv_evaluation *e);
/// Evaluation rounds to nearest, keeps subnormals and never saturates. Afterwards this tells
/// whether a decoration of `op`, or an execution mode of some entry point, may ask for another
/// value.
WEIR_API bool weir_spirv_needs_float_controls(const weir_spirv_evaluation *e, const weir_op *op);

/// AccessChain or InBoundsAccessChain. False for NULL.
WEIR_API bool weir_spirv_is_access_chain(const weir_op *op);
/// Whether the use is the address of a Load, a Store or a CopyMemory.
WEIR_API bool weir_spirv_is_address_use(const weir_use *use);
/// A variable in Function storage. `initializer` may be NULL.
WEIR_API weir_value *weir_spirv_build_variable(weir_builder *b, const weir_type *content,
                                               weir_value *initializer);

#endif
