// Turns a chain's flags, scope and alignment into the memory operands of an access.
#include "chain.h"

enum {
  AVAILABLE = WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_AVAILABLE,
  VISIBLE = WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_VISIBLE,
  NON_PRIVATE = WEIR_SPIRV_MEMORY_ACCESS_NON_PRIVATE_POINTER,
};

static bool is_shared(weir_spirv_storage_class storage) {
  return storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM ||
         storage == WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER ||
         storage == WEIR_SPIRV_STORAGE_CLASS_WORKGROUP ||
         storage == WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER;
}

/// Among the parts of `type` that are not in `seen`.
static uint64_t largest_scalar(weir_arena *arena, weir_map *seen, const weir_type *type) {
  if (!weir_spirv_is_composite(type))
    return weir_spirv_layout_of((weir_spirv_view){.type = type}).size;
  if (weir_map_get(seen, WEIR_KEY(type))) return 0;
  weir_map_put(arena, seen, WEIR_KEY(type), type);
  bool is_struct = weir_type_is(type, &weir_spirv_struct_type_def);
  uint64_t largest = 0;
  for (size_t i = 0, count = is_struct ? weir_spirv_element_count(type) : 1; i < count; i++) {
    uint64_t size = largest_scalar(arena, seen, weir_spirv_element_type(type, i));
    largest = WEIR_MAX(largest, size);
  }
  return largest;
}

/// A base of unknown alignment has what every layout guarantees: that of the scalars accessed.
static uint32_t alignment_of(const weir_spirv_chain *chain, const weir_type *type) {
  uint64_t bits = chain->state_->base_alignment;
  if (!bits) bits = largest_scalar(chain->arena_, &(weir_map){0}, type);
  bits = (bits ? bits : 1) | chain->state_->offset_bits;
  return (uint32_t)(bits & -bits);
}

static uint32_t mask_of(const weir_chain_state *state) {
  uint32_t mask = state->is_coherent ? AVAILABLE | VISIBLE | NON_PRIVATE : 0;
  if (state->flags & WEIR_SPIRV_CHAIN_NON_PRIVATE) mask |= NON_PRIVATE;
  if (state->flags & WEIR_SPIRV_CHAIN_VOLATILE) mask |= WEIR_SPIRV_MEMORY_ACCESS_VOLATILE;
  if (state->flags & WEIR_SPIRV_CHAIN_NONTEMPORAL) mask |= WEIR_SPIRV_MEMORY_ACCESS_NONTEMPORAL;
  return mask;
}

void weir_chain_set_memory_operands(const weir_spirv_chain *chain, weir_op *access,
                                    const weir_type *type) {
  const weir_chain_state *state = chain->state_;
  weir_spirv_memory_operands operands = {0};
  if (state->inherited) operands = *state->inherited;
  operands.access |= mask_of(state);
  if (state->is_coherent)
    operands.available_scope = operands.visible_scope =
        weir_enum_attr(weir_op_context(access), &weir_spirv_scope_attr_def, state->scope);

  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(weir_value_type(state->base));
  operands.access &= ~(uint32_t)(weir_op_is(access, &weir_spirv_load_op) ? AVAILABLE : VISIBLE);
  if (!is_shared(storage)) operands.access &= ~(uint32_t)(AVAILABLE | VISIBLE | NON_PRIVATE);
  if (storage == WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER &&
      !(operands.access & WEIR_SPIRV_MEMORY_ACCESS_ALIGNED)) {
    operands.access |= WEIR_SPIRV_MEMORY_ACCESS_ALIGNED;
    operands.alignment = alignment_of(chain, type);
  }
  if (operands.access) weir_spirv_set_memory_operands(access, 0, &operands);
}
