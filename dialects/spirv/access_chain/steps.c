// The steps of an access chain, and the queries on it. Nothing here emits an op.
#include "chain.h"

weir_spirv_chain weir_spirv_chain_from(weir_arena *arena, weir_value *base) {
  weir_chain_state *state = WEIR_NEW(arena, weir_chain_state, 1);
  const weir_type *type = weir_value_type(base);
  state->base = base;
  state->view.type = weir_spirv_is_pointer(type) ? weir_spirv_pointee(type) : type;
  if (!state->view.type) state->error = "cannot start at an untyped pointer";
  return (weir_spirv_chain){.arena_ = arena, .state_ = state};
}

weir_chain_state *weir_chain_step(weir_spirv_chain *chain) {
  weir_chain_state *next = weir_arena_copy(chain->arena_, chain->state_, 1, sizeof *next);
  chain->state_ = next;
  chain->pointer_ = NULL;
  return next;
}

static void refuse(weir_spirv_chain *chain, const char *what) {
  const char *type = weir_type_text(weir_spirv_chain_type(chain));
  weir_chain_step(chain)->error = weir_arena_format(chain->arena_, "%s %s", what, type);
}

// ---- Indices

void weir_chain_push_index(weir_arena *arena, weir_chain_state *state, weir_chain_index index) {
  const weir_type *type = state->view.type;
  index.previous = state->last_index;
  index.enters_vector = weir_is_vector(type);
  state->last_index = weir_arena_copy(arena, &index, 1, sizeof index);
  state->index_count++;
  bool has_offset =
      weir_type_is(type, &weir_spirv_struct_type_def) || (index.enters_vector && index.is_constant);
  state->offset_bits |= has_offset ? weir_spirv_element_offset(state->view, index.number)
                                   : weir_spirv_element_stride(state->view);
  state->view = weir_spirv_element_view(state->view, index.number);
}

/// A specialization constant is no constant here.
static weir_chain_index index_from(weir_value *value) {
  const weir_attr *constant = weir_value_constant(value);
  int64_t number = weir_attr_int(constant);
  bool is_known = weir_attr_is(constant, &weir_integer_attr_def) ||
                  weir_attr_is(constant, &weir_spirv_null_attr_def);
  if (!is_known || number < 0 || number > UINT32_MAX) return (weir_chain_index){.value = value};
  return (weir_chain_index){.value = value, .number = (uint32_t)number, .is_constant = true};
}

static bool check_index(weir_spirv_chain *chain, const weir_value *index) {
  const weir_type *type = weir_value_type(index);
  if (!chain->state_->error && (!weir_is_integer(type) || weir_is_bool(type)))
    refuse(chain, "needs an integer to index");
  return !chain->state_->error;
}

static void enter(weir_spirv_chain *chain, weir_chain_index index) {
  const weir_type *type = chain->state_->view.type;
  bool is_struct = weir_type_is(type, &weir_spirv_struct_type_def);
  if (chain->state_->component || !weir_spirv_is_composite(type)) {
    refuse(chain, "cannot index");
    return;
  }
  // Out of range, an index of any other kind of l-value is wrong only if it is ever used.
  size_t count = weir_spirv_element_count(type);
  bool must_fit = is_struct || (count && !weir_chain_is_lvalue(chain->state_));
  if (is_struct && !index.is_constant) refuse(chain, "needs a constant to index");
  else if (must_fit && index.number >= count) refuse(chain, "has an index past the end of");
  else weir_chain_push_index(chain->arena_, weir_chain_step(chain), index);
}

void weir_spirv_chain_index(weir_spirv_chain *chain, weir_value *index) {
  if (!check_index(chain, index)) return;
  if (chain->state_->swizzle_count) weir_spirv_chain_component(chain, index);
  else enter(chain, index_from(index));
}

void weir_spirv_chain_literal(weir_spirv_chain *chain, uint32_t index) {
  if (chain->state_->error) return;
  if (chain->state_->swizzle_count) weir_spirv_chain_swizzle(chain, WEIR_INTS(index));
  else enter(chain, (weir_chain_index){.number = index, .is_constant = true});
}

// ---- Swizzles

static bool can_select_components(weir_spirv_chain *chain) {
  const weir_chain_state *state = chain->state_;
  if (!state->error && (state->component || !weir_is_vector(state->view.type)))
    refuse(chain, "cannot select components of");
  return !chain->state_->error;
}

static const char *swizzle_fault(weir_ints components, size_t width) {
  if (components.count == 0 || components.count > WEIR_MAX_SWIZZLE || width > WEIR_MAX_SWIZZLE)
    return "needs 1 to 16 components in a swizzle of";
  for (size_t i = 0; i < components.count; i++)
    if ((uint64_t)components.at[i] >= width) return "has a component past the end of";
  return NULL;
}

void weir_spirv_chain_swizzle(weir_spirv_chain *chain, weir_ints components) {
  if (!can_select_components(chain)) return;
  const weir_chain_state *before = chain->state_;
  size_t length = weir_element_count(before->view.type);
  const char *fault =
      swizzle_fault(components, before->swizzle_count ? before->swizzle_count : length);
  if (fault) {
    refuse(chain, fault);
    return;
  }
  weir_chain_state *state = weir_chain_step(chain);
  bool is_identity = components.count == length;
  for (size_t i = 0; i < components.count; i++) {
    uint8_t component = (uint8_t)components.at[i];
    state->swizzle[i] = before->swizzle_count ? before->swizzle[component] : component;
    is_identity &= state->swizzle[i] == i;
  }
  state->swizzle_count = is_identity ? 0 : (uint32_t)components.count;
}

void weir_spirv_chain_component(weir_spirv_chain *chain, weir_value *component) {
  if (!check_index(chain, component) || !can_select_components(chain)) return;
  if (chain->state_->swizzle_count == 1) return;
  weir_chain_index index = index_from(component);
  if (index.is_constant) weir_spirv_chain_swizzle(chain, WEIR_INTS(index.number));
  else weir_chain_step(chain)->component = component;
}

// ---- Qualities

void weir_spirv_chain_flag(weir_spirv_chain *chain, uint32_t flags) {
  if (flags & ~chain->state_->flags) weir_chain_step(chain)->flags |= flags;
}

static int breadth_of(weir_spirv_scope scope) {
  switch (scope) {
  case WEIR_SPIRV_SCOPE_INVOCATION: return 0;
  case WEIR_SPIRV_SCOPE_SUBGROUP: return 1;
  case WEIR_SPIRV_SCOPE_WORKGROUP: return 2;
  case WEIR_SPIRV_SCOPE_QUEUE_FAMILY: return 4;
  case WEIR_SPIRV_SCOPE_DEVICE: return 5;
  case WEIR_SPIRV_SCOPE_CROSS_DEVICE: return 6;
  default: return 3;
  }
}

static weir_spirv_scope covering_scope(weir_spirv_scope a, weir_spirv_scope b) {
  weir_spirv_scope wider = breadth_of(a) > breadth_of(b) ? a : b, other = wider == a ? b : a;
  // The invocations of a shader call need not share a subgroup or a workgroup.
  bool are_unordered = wider == WEIR_SPIRV_SCOPE_SHADER_CALL_KHR && other != wider &&
                       other != WEIR_SPIRV_SCOPE_INVOCATION;
  return are_unordered ? WEIR_SPIRV_SCOPE_QUEUE_FAMILY : wider;
}

void weir_spirv_chain_coherent(weir_spirv_chain *chain, weir_spirv_scope scope) {
  weir_chain_state *state = weir_chain_step(chain);
  state->scope = state->is_coherent ? covering_scope(state->scope, scope) : scope;
  state->is_coherent = true;
}

void weir_spirv_chain_align(weir_spirv_chain *chain, uint32_t alignment) {
  weir_chain_step(chain)->base_alignment |= alignment;
}

void weir_spirv_chain_inherit(weir_spirv_chain *chain, const weir_spirv_memory_operands *operands) {
  if (!operands->access && !chain->state_->inherited) return;
  weir_chain_step(chain)->inherited = weir_arena_copy(chain->arena_, operands, 1, sizeof *operands);
}

// ---- Queries

const weir_type *weir_spirv_chain_type(const weir_spirv_chain *chain) {
  const weir_chain_state *state = chain->state_;
  if (state->error) return NULL;
  if (!state->component && !state->swizzle_count) return state->view.type;
  const weir_type *element = weir_element_type(state->view.type);
  if (state->component || state->swizzle_count == 1) return element;
  return weir_vector_type(element, state->swizzle_count);
}

bool weir_spirv_chain_is_addressable(const weir_spirv_chain *chain) {
  const weir_chain_state *state = chain->state_;
  return !state->error && weir_chain_is_lvalue(state) &&
         (state->component || state->swizzle_count <= 1);
}
