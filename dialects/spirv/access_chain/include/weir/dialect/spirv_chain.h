// The access-chain builder. It collects a path such as a.b[i].zyx[j] step by step, and emits
// nothing until it is asked for a pointer, a load or a store. docs/access-chains.md has the rules.
#ifndef WEIR_DIALECT_SPIRV_CHAIN_H
#define WEIR_DIALECT_SPIRV_CHAIN_H

#include <weir/dialect/spirv.h>

WEIR_BEGIN_DECLS

/// A plain value: a copy takes further steps on its own. The members are private.
typedef struct weir_spirv_chain {
  weir_arena *arena_;
  const struct weir_spirv_chain_state *state_;
  weir_value *pointer_;
} weir_spirv_chain;

/// A pointer makes an l-value, and any other value an r-value. The chain and its copies last as
/// long as `arena`.
WEIR_API weir_spirv_chain weir_spirv_chain_from(weir_arena *arena, weir_value *base);

// ---- Steps. The first wrong one sticks, and fails the builder that later emits the chain.

/// Enters a member, element, column or component. A struct needs a constant.
WEIR_API void weir_spirv_chain_index(weir_spirv_chain *chain, weir_value *index);
WEIR_API void weir_spirv_chain_literal(weir_spirv_chain *chain, uint32_t index);
/// Selects components of a vector, or of the swizzle before it.
WEIR_API void weir_spirv_chain_swizzle(weir_spirv_chain *chain, weir_ints components);
/// Picks one component of the swizzled vector at run time.
WEIR_API void weir_spirv_chain_component(weir_spirv_chain *chain, weir_value *component);

enum {
  WEIR_SPIRV_CHAIN_NON_PRIVATE = 1 << 0,
  WEIR_SPIRV_CHAIN_VOLATILE = 1 << 1,
  WEIR_SPIRV_CHAIN_NONTEMPORAL = 1 << 2,
  WEIR_SPIRV_CHAIN_NON_UNIFORM = 1 << 3,
  WEIR_SPIRV_CHAIN_RELAXED_PRECISION = 1 << 4,
};

/// Flags only accumulate.
WEIR_API void weir_spirv_chain_flag(weir_spirv_chain *chain, uint32_t flags);
/// Of several scopes, one that includes them all counts.
WEIR_API void weir_spirv_chain_coherent(weir_spirv_chain *chain, weir_spirv_scope scope);
/// The base's alignment in bytes. Of several, the least counts.
WEIR_API void weir_spirv_chain_align(weir_spirv_chain *chain, uint32_t alignment);
/// Starts accesses from the operands of one that they replace. `operands` is copied.
WEIR_API void weir_spirv_chain_inherit(weir_spirv_chain *chain,
                                       const weir_spirv_memory_operands *operands);

// ---- Queries

/// What a load would give. NULL after a wrong step.
WEIR_API const weir_type *weir_spirv_chain_type(const weir_spirv_chain *chain);
/// Whether a single pointer can name the selection.
WEIR_API bool weir_spirv_chain_is_addressable(const weir_spirv_chain *chain);

// ---- Emitting. A chain keeps its pointer until the next step, so one that is used twice must be
// used where its first use dominates. Copy it beforehand to use it in two branches.

WEIR_API weir_value *weir_spirv_chain_pointer(weir_builder *b, weir_spirv_chain *chain);
WEIR_API weir_value *weir_spirv_chain_load(weir_builder *b, weir_spirv_chain *chain);
/// Returns the builder's status.
WEIR_API weir_status weir_spirv_chain_store(weir_builder *b, weir_spirv_chain *chain,
                                            weir_value *value);

WEIR_END_DECLS
#endif
