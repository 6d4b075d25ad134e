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

/// Whether the module around `op` declares it.
WEIR_API bool weir_spirv_declares(const weir_op *op, weir_spirv_capability capability);
/// AccessChain or InBoundsAccessChain. False for NULL.
WEIR_API bool weir_spirv_is_access_chain(const weir_op *op);
/// Whether the use is the address of a Load, a Store or a CopyMemory.
WEIR_API bool weir_spirv_is_address_use(const weir_use *use);
/// Undef, or a null pointer, since a logical pointer may not be undefined.
WEIR_API weir_value *weir_spirv_build_undef(weir_builder *b, const weir_type *type);
/// A variable in Function storage. `initializer` may be NULL.
WEIR_API weir_value *weir_spirv_build_variable(weir_builder *b, const weir_type *content,
                                               weir_value *initializer);

WEIR_API bool weir_spirv_has_entry_point(const weir_op *module);
/// Whether the symbol must stay although nothing refers to it.
WEIR_API bool weir_spirv_is_root(const weir_op *symbol);

enum { WEIR_SPIRV_MAX_COMPONENTS = 16 };

// ---- Branches

WEIR_API void weir_spirv_build_plain_branch(weir_builder *b, weir_successor target);
/// A Switch with no cases: a construct that may be left early.
WEIR_API weir_op *weir_spirv_build_breakable(weir_builder *b, weir_successor target,
                                             weir_block *merge);
/// Gives a branch the merge block, continue target and controls of another.
WEIR_API void weir_spirv_head_loop_like(weir_op *branch, const weir_op *header);
/// Takes those away from a Branch or BranchConditional.
WEIR_API void weir_spirv_stop_heading(weir_op *branch);

/// Gives a function that returns an image or another handle one return, so that it can be inlined.
/// The handle goes through a variable, which no client API allows.
WEIR_API weir_status weir_spirv_merge_returns_of_handles(weir_arena *arena, weir_op *function);

// ---- The rules on values

enum {
  WEIR_SPIRV_HOLDS_OPAQUE = 1 << 0,  ///< An image, a sampler or another handle.
  WEIR_SPIRV_HOLDS_POINTER = 1 << 1, ///< Other than to PhysicalStorageBuffer.
  WEIR_SPIRV_HOLDS_INT8 = 1 << 2,
  WEIR_SPIRV_HOLDS_INT16 = 1 << 3,
  WEIR_SPIRV_HOLDS_FLOAT16 = 1 << 4,
  WEIR_SPIRV_HOLDS_MATRIX = 1 << 5,
  WEIR_SPIRV_HOLDS_VOLATILE = 1 << 6, ///< A member that is decorated so.
  WEIR_SPIRV_HOLDS_COHERENT = 1 << 7, ///< The same.
};

/// What the type is or has among its parts, not counting what pointers point to.
WEIR_API unsigned weir_spirv_contents_of(const weir_type *type);
/// Whether a value of this type may be an OpPhi in the module around `op`.
WEIR_API bool weir_spirv_may_be_phi(const weir_op *op, const weir_type *type);
/// Whether no other value may stand for the op's result: it is marked NonUniform, or is the body of
/// a SpecConstantOperation.
WEIR_API bool weir_spirv_is_pinned(const weir_op *op);
/// Whether it converts to half with a rounding mode in a shader, which only a store may then use.
WEIR_API bool weir_spirv_must_be_stored(const weir_op *op);
/// Reports the first value of a shader's function that breaks a rule.
WEIR_API weir_status weir_spirv_check_values(const weir_op *function);

// ---- Memory

/// False for a type that is no pointer.
static inline bool weir_spirv_points_into(const weir_type *type, weir_spirv_storage_class storage) {
  return weir_spirv_is_pointer(type) && weir_spirv_pointer_storage_class(type) == storage;
}
/// The pointer that this one is derived from by access chains and copies.
WEIR_API weir_value *weir_spirv_base_of(weir_value *pointer);
/// The spirv.Variable or spirv.GlobalVariable that `base` is, or NULL.
WEIR_API weir_op *weir_spirv_variable_of(const weir_value *base);
/// For a Load, Store or CopyMemory: whether its operands or its memory's decorations make it so.
WEIR_API bool weir_spirv_is_volatile(const weir_op *access);

/// Whether nothing writes to it while the entry point runs.
WEIR_API bool weir_spirv_never_changes(weir_value *pointer);
/// Whether a variable of this type is small enough to be promoted.
WEIR_API bool weir_spirv_fits_in_value(const weir_type *type);

// ---- Debug information

/// These have the same numbers in every set of debug instructions.
enum {
  WEIR_DEBUG_GLOBAL_VARIABLE = 18,
  WEIR_DEBUG_SCOPE = 23,
  WEIR_DEBUG_NO_SCOPE = 24,
  WEIR_DEBUG_INLINED_AT = 25,
  WEIR_DEBUG_DECLARE = 28,
  WEIR_DEBUG_VALUE = 29,
  WEIR_DEBUG_FUNCTION_DEFINITION = 101,
  WEIR_DEBUG_LINE = 103,
  WEIR_DEBUG_NO_LINE = 104,
};

/// The number of a spirv.ExtInst or spirv.Declaration that is debug information; otherwise -1.
WEIR_API int64_t weir_spirv_debug_instruction(const weir_op *op);

/// On a module: it is written with no OpName or OpMemberName.
#define WEIR_SPIRV_NAMELESS_ATTR "spirv.nameless"

/// The symbol of a DebugInfoNone in the instruction set of `description`, a spirv.Declaration.
WEIR_API const weir_attr *weir_spirv_no_debug_info(const weir_op *description);

#endif
