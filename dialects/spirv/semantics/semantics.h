// What the files of this folder share.
#ifndef WEIR_SPIRV_SEMANTICS_H
#define WEIR_SPIRV_SEMANTICS_H

#include "hooks.h"
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_constructs.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/rewrite.h>

// ---- queries.c

/// Whether the module around `op` declares it.
bool weir_spirv_declares(const weir_op *op, weir_spirv_capability capability);
/// Whether that module is OpenCL's kind, with free control flow and pointers that are data.
bool weir_spirv_is_in_kernel(const weir_op *op);
/// Whether a value of this type may be an OpPhi in the module around `op`.
bool weir_spirv_may_be_phi(const weir_op *op, const weir_type *type);
/// The value of a spirv.Constant, or NULL.
const weir_attr *weir_spirv_constant_of(const weir_value *value);
/// For an integer or bool constant whose components are all equal; sign-extended.
bool weir_spirv_splat_of(const weir_value *value, int64_t *splat);
/// A list of literals, in `arena`.
weir_ints weir_spirv_words_of(weir_arena *arena, const weir_attr *words);
bool weir_spirv_is_volatile(const weir_op *access);
/// Whether no other value may stand for the op's result: it is marked NonUniform, or is the body of
/// a SpecConstantOperation.
bool weir_spirv_is_pinned(const weir_op *op);

/// These have the same numbers in every set of debug instructions.
enum { WEIR_DEBUG_DECLARE = 28, WEIR_DEBUG_VALUE = 29, WEIR_DEBUG_FUNCTION_DEFINITION = 101 };
bool weir_spirv_is_debug_instruction(const weir_op *op, int64_t instruction);

// ---- evaluate_scalar.c

/// For an instruction that works on each component alike.
const weir_attr *weir_spirv_evaluate_components(weir_spirv_evaluation *e);
/// The bits of one component of a scalar or vector operand.
uint64_t weir_spirv_component_bits(weir_spirv_evaluation *e, const weir_attr *operand,
                                   size_t index);

// ---- build.c

weir_value *weir_spirv_build_undef(weir_builder *b, const weir_type *type);
/// These two take any number of indices, and fold what they can.
weir_value *weir_spirv_build_extract(weir_builder *b, weir_value *composite, weir_ints indices);
weir_value *weir_spirv_build_insert(weir_builder *b, weir_value *object, weir_value *composite,
                                    weir_ints indices);
/// Replaces a CopyMemory by a load and a store.
weir_status weir_spirv_expand_copy(weir_op *copy);
/// Takes a Variable's initializer away and stores it instead. False if it had none.
bool weir_spirv_store_initializer(weir_builder *b, weir_op *variable);
/// A Branch that heads a loop like `header`, or a plain one if that is NULL.
weir_op *weir_spirv_build_branch(weir_builder *b, weir_successor target, const weir_op *header);
/// A Switch with no cases: a construct that may be left early.
weir_op *weir_spirv_build_breakable(weir_builder *b, weir_successor target, weir_block *merge);

// ---- merge_returns.c, repair_uses.c

/// Whether the function has anything but one return, outside all constructs, and no Unreachable.
bool weir_spirv_has_early_exits(const weir_constructs *constructs);
/// Leaves a structured function with that one return.
weir_status weir_spirv_merge_returns(weir_arena *arena, weir_op *function,
                                     const weir_constructs *constructs);
/// Mends each use that its definition no longer dominates; it sees Undef on the new paths.
weir_status weir_spirv_repair_dominance(weir_arena *arena, weir_region *region);
/// Copies block-local ops into the blocks that have come to use them.
weir_status weir_spirv_repair_block_locals(weir_op *function);

// ---- canonical_composites.c, canonical_branches.c

extern const weir_patterns weir_spirv_composite_patterns, weir_spirv_branch_patterns;

#endif
