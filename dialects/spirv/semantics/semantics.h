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

/// Whether that module is OpenCL's kind, with free control flow and pointers that are data.
bool weir_spirv_is_in_kernel(const weir_op *op);
/// The value of a spirv.Constant, or NULL.
const weir_attr *weir_spirv_constant_of(const weir_value *value);
/// For an integer or bool constant whose components are all equal; sign-extended.
bool weir_spirv_splat_of(const weir_value *value, int64_t *splat);
/// A list of literals, in `arena`.
weir_ints weir_spirv_words_of(weir_arena *arena, const weir_attr *words);

// ---- value_rules.c

/// Whether `type` has 8- or 16-bit numbers that the module around `op` may only load, store, copy
/// and convert.
bool weir_spirv_is_storage_only(const weir_op *op, const weir_type *type);
/// Whether it is or holds a pointer that is no data in that module.
bool weir_spirv_holds_logical_pointer(const weir_op *op, const weir_type *type);
bool weir_spirv_has_variable_pointers(const weir_op *op);
bool weir_spirv_is_block_local(const weir_op *op);

// ---- memory.c

/// Those of the function's parameter that `value` is; none for any other value.
weir_attrs weir_spirv_decorations_of_parameter(const weir_value *value);

/// Whether the chain stays within its base whenever it runs.
bool weir_spirv_has_constant_indices(const weir_op *chain);
/// Whether the load could run anywhere in its function.
bool weir_spirv_is_always_readable(const weir_op *load);

// ---- debug_info.c

/// Where the ops of a block are, as the debug instructions ahead of them say.
typedef struct weir_debug_place {
  const weir_op *scope, *line;
} weir_debug_place;

void weir_spirv_follow_debug_place(weir_debug_place *place, const weir_op *op);
/// Has the code after a call that is to be inlined stay at `place`, and notes that place on the
/// call. `callee_set` is the instruction set of the callee's debug information, or NULL.
void weir_spirv_mark_call_place(weir_op *call, weir_debug_place place, const weir_attr *callee_set);
/// Has an op that was copied for `call` say that it is inlined there.
void weir_spirv_adapt_debug_info(weir_op *copy, const weir_op *call);
/// Whether a debug instruction no longer fits its operands or its function.
bool weir_spirv_is_stale_debug_info(const weir_op *op, const weir_op *function);
/// For a spirv.Declaration: whether it is debug information that means nothing by itself.
bool weir_spirv_describes_only_when_used(const weir_op *declaration);
/// A DebugValue for what a DebugDeclare describes.
void weir_spirv_describe_value(weir_builder *b, const weir_op *declaration, weir_value *value);
/// A DebugDeclare for one part of it, if the instruction set has those.
void weir_spirv_describe_part(weir_builder *b, const weir_op *declaration, weir_value *variable,
                              size_t index);

// ---- evaluate_scalar.c

/// For an instruction that works on each component alike.
const weir_attr *weir_spirv_evaluate_components(weir_spirv_evaluation *e);
/// The bits of one component of a scalar or vector operand.
uint64_t weir_spirv_component_bits(weir_spirv_evaluation *e, const weir_attr *operand,
                                   size_t index);

// ---- build.c

/// These two take any number of indices, and fold what they can.
weir_value *weir_spirv_build_extract(weir_builder *b, weir_value *composite, weir_ints indices);
weir_value *weir_spirv_build_insert(weir_builder *b, weir_value *object, weir_value *composite,
                                    weir_ints indices);
/// A copy that is decorated NonUniform.
weir_value *weir_spirv_build_non_uniform(weir_builder *b, weir_value *value);
/// Replaces a CopyMemory by a load and a store.
weir_status weir_spirv_expand_copy(weir_op *copy);
/// Takes a Variable's initializer away and stores it instead. False if it had none.
bool weir_spirv_store_initializer(weir_builder *b, weir_op *variable);
/// A Branch that heads a loop like `header`, or a plain one if that is NULL.
weir_op *weir_spirv_build_branch(weir_builder *b, weir_successor target, const weir_op *header);

// ---- merge_returns.c, repair_uses.c

/// Whether the function has anything but one return, outside all constructs, and no Unreachable.
bool weir_spirv_has_early_exits(const weir_constructs *constructs);
/// Leaves a structured function with that one return.
weir_status weir_spirv_merge_returns(weir_arena *arena, weir_op *function,
                                     const weir_constructs *constructs);
/// Mends each use that its definition no longer dominates; it sees Undef on the new paths.
weir_status weir_spirv_repair_dominance(weir_arena *arena, weir_region *region);
/// The hook `restore` of weir_value_rules.
weir_status weir_spirv_restore_values(weir_op *function);

// ---- canonical_composites.c, canonical_branches.c

extern const weir_patterns weir_spirv_composite_patterns, weir_spirv_branch_patterns;

// ---- Branches

/// Leaves a loop's header only its arguments and a branch to the next block, which gets its ops.
weir_status weir_spirv_empty_loop_header(weir_block *header);
/// The successor that a spirv.Switch takes.
size_t weir_spirv_chosen_case(const weir_op *branch, int64_t selector);

#endif
