// What an access chain holds. A state never changes: each step makes a new one, so copies are free.
#ifndef WEIR_ACCESS_CHAIN_CHAIN_H
#define WEIR_ACCESS_CHAIN_CHAIN_H

#include <weir/dialect/spirv_chain.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/containers.h>

enum { WEIR_MAX_SWIZZLE = 16 };

typedef struct weir_chain_index {
  const struct weir_chain_index *previous;
  weir_value *value; ///< NULL for a literal.
  uint32_t number;
  bool is_constant; ///< `number` is its value.
  bool enters_vector;
} weir_chain_index;

typedef struct weir_spirv_chain_state {
  weir_value *base;
  const weir_chain_index *last_index;
  weir_spirv_view view; ///< What the indices lead to.
  uint8_t swizzle[WEIR_MAX_SWIZZLE];
  uint32_t swizzle_count; ///< 0 for none.
  uint32_t index_count;
  weir_value *component;

  uint32_t flags;
  bool is_coherent;
  weir_spirv_scope scope;
  uint32_t base_alignment; ///< 0 if none was given.
  uint64_t offset_bits;    ///< Every offset and stride on the path, ORed together.
  const weir_spirv_memory_operands *inherited;
  const char *error;
} weir_chain_state;

static inline bool weir_chain_is_lvalue(const weir_chain_state *state) {
  return weir_spirv_is_pointer(weir_value_type(state->base));
}

/// Makes the chain's next state, for the caller to fill in.
weir_chain_state *weir_chain_step(weir_spirv_chain *chain);
/// Adds an index that is known to suit the view.
void weir_chain_push_index(weir_arena *arena, weir_chain_state *state, weir_chain_index index);
/// Gives a load or store of `type` its memory operands.
void weir_chain_set_memory_operands(const weir_spirv_chain *chain, weir_op *access,
                                    const weir_type *type);
/// A pointer to a Function variable that holds `value`, which is no pointer.
weir_value *weir_chain_spill(weir_builder *b, weir_value *value);

#endif
