// Emits an access chain as a pointer, a load or a store.
#include "chain.h"

static weir_value *decorated(weir_value *value, bool is_wanted, weir_spirv_decoration kind) {
  weir_op *op = weir_value_op(value);
  if (is_wanted)
    weir_spirv_decorate(op, weir_spirv_decoration_attr(weir_op_context(op), kind, (weir_attrs){0}));
  return value;
}

static weir_value *with_precision(const weir_chain_state *state, weir_value *value) {
  return decorated(value, state->flags & WEIR_SPIRV_CHAIN_RELAXED_PRECISION,
                   WEIR_SPIRV_DECORATION_RELAXED_PRECISION);
}

static weir_value *with_uniformity(const weir_chain_state *state, weir_value *value) {
  return decorated(value, state->flags & WEIR_SPIRV_CHAIN_NON_UNIFORM,
                   WEIR_SPIRV_DECORATION_NON_UNIFORM);
}

/// Fails the builder, unless the chain and the builder are both sound.
static bool check(weir_builder *b, const weir_spirv_chain *chain, const char *fault) {
  if (chain->state_->error) fault = chain->state_->error;
  if (fault) weir_builder_fail(b, "an access chain %s", fault);
  return b->status == WEIR_OK;
}

static weir_value *placeholder(weir_builder *b) {
  return weir_builder_fail(b, "an access chain has failed");
}

static weir_ints swizzle_of(const weir_chain_state *state, int64_t *room) {
  for (size_t i = 0; i < state->swizzle_count; i++) room[i] = state->swizzle[i];
  return (weir_ints){room, state->swizzle_count};
}

static weir_value *shuffle(weir_builder *b, weir_value *vector, weir_ints components) {
  const weir_type *element = weir_element_type(weir_value_type(vector));
  return weir_spirv_vector_shuffle(b, weir_vector_type(element, components.count), vector, vector,
                                   weir_spirv_words_attr(b->context, components));
}

static weir_value *extract(weir_builder *b, weir_value *composite, weir_ints path) {
  return weir_spirv_composite_extract(b, composite, weir_spirv_words_attr(b->context, path));
}

// ---- Pointers

static weir_value *mapped_component(weir_builder *b, const weir_chain_state *state) {
  if (!state->swizzle_count) return state->component;
  int64_t room[WEIR_MAX_SWIZZLE];
  const weir_type *type = weir_vector_type(weir_integer_type(b->context, 32), state->swizzle_count);
  weir_value *numbers = weir_spirv_constant(b, type, weir_bits_attr(type, swizzle_of(state, room)));
  return weir_spirv_vector_extract_dynamic(b, numbers, state->component);
}

/// Turns the selection of one component into a last index.
static void index_component(weir_builder *b, weir_spirv_chain *chain) {
  const weir_chain_state *before = chain->state_;
  if (!before->component && before->swizzle_count != 1) return;
  weir_chain_index index = {.number = before->swizzle[0], .is_constant = true};
  if (before->component) index = (weir_chain_index){.value = mapped_component(b, before)};
  weir_chain_state *state = weir_chain_step(chain);
  state->component = NULL;
  state->swizzle_count = 0;
  weir_chain_push_index(chain->arena_, state, index);
}

static const weir_chain_index **indices_of(const weir_spirv_chain *chain) {
  size_t count = chain->state_->index_count;
  const weir_chain_index **indices = WEIR_NEW(chain->arena_, const weir_chain_index *, count);
  for (const weir_chain_index *index = chain->state_->last_index; index; index = index->previous)
    indices[--count] = index;
  return indices;
}

static weir_value *pointer_through_indices(weir_builder *b, const weir_spirv_chain *chain) {
  const weir_chain_state *state = chain->state_;
  if (!state->index_count) return state->base;
  const weir_chain_index **indices = indices_of(chain);
  weir_value **values = WEIR_NEW(chain->arena_, weir_value *, state->index_count);
  const weir_type *word = weir_integer_type(b->context, 32);
  for (size_t i = 0; i < state->index_count; i++)
    values[i] = indices[i]->value ? indices[i]->value
                                  : weir_spirv_constant_int(b, word, indices[i]->number);
  weir_value *pointer =
      weir_spirv_access_chain(b, state->base, (weir_values){values, state->index_count});
  return with_uniformity(state, pointer);
}

/// Returns the chain as it is accessed: with its pointer, and no selection but a longer swizzle.
static weir_spirv_chain address(weir_builder *b, weir_spirv_chain *chain) {
  weir_spirv_chain accessed = *chain;
  if (chain->pointer_ && chain->state_->component) {
    // The kept pointer has the index already, and only its effect on the alignment is needed.
    weir_chain_step(&accessed)->swizzle_count = 0;
  }
  index_component(b, &accessed);
  if (!chain->pointer_) chain->pointer_ = pointer_through_indices(b, &accessed);
  accessed.pointer_ = chain->pointer_;
  return accessed;
}

weir_value *weir_spirv_chain_pointer(weir_builder *b, weir_spirv_chain *chain) {
  const char *fault = NULL;
  if (!weir_chain_is_lvalue(chain->state_)) fault = "has no pointer to an r-value";
  else if (!weir_spirv_chain_is_addressable(chain)) fault = "has no pointer to a swizzle";
  return check(b, chain, fault) ? address(b, chain).pointer_ : placeholder(b);
}

// ---- Loads

static weir_value *apply_swizzle(weir_builder *b, const weir_chain_state *state,
                                 weir_value *value) {
  int64_t room[WEIR_MAX_SWIZZLE];
  weir_ints swizzle = swizzle_of(state, room);
  if (!swizzle.count) return value;
  value = swizzle.count == 1 ? extract(b, value, swizzle) : shuffle(b, value, swizzle);
  return with_precision(state, value);
}

static weir_value *load_lvalue(weir_builder *b, weir_spirv_chain *chain) {
  weir_spirv_chain accessed = address(b, chain);
  const weir_chain_state *state = accessed.state_;
  weir_value *value = weir_spirv_load(b, accessed.pointer_);
  weir_chain_set_memory_operands(&accessed, weir_value_op(value), state->view.type);
  value = with_precision(state, with_uniformity(state, value));
  return apply_swizzle(b, state, value);
}

static weir_value *load_from_copy(weir_builder *b, const weir_spirv_chain *chain) {
  weir_spirv_chain copy = *chain;
  weir_value *variable = weir_chain_spill(b, chain->state_->base);
  if (b->status != WEIR_OK) return placeholder(b);
  weir_chain_state *state = weir_chain_step(&copy);
  state->base = variable;
  // What qualified the memory that the value came from does not qualify the copy.
  state->flags &= WEIR_SPIRV_CHAIN_RELAXED_PRECISION | WEIR_SPIRV_CHAIN_NON_UNIFORM;
  state->inherited = NULL;
  return load_lvalue(b, &copy);
}

static weir_value *load_rvalue(weir_builder *b, weir_spirv_chain chain) {
  if (chain.state_->swizzle_count == 1) index_component(b, &chain);
  const weir_chain_state *state = chain.state_;
  const weir_chain_index **indices = indices_of(&chain);
  int64_t *path = WEIR_NEW(chain.arena_, int64_t, state->index_count);
  size_t known = 0;
  for (; known < state->index_count && indices[known]->is_constant; known++)
    path[known] = indices[known]->number;
  if (known < state->index_count && !indices[known]->enters_vector)
    return load_from_copy(b, &chain);

  weir_value *value = state->base;
  if (known) value = with_precision(state, extract(b, value, (weir_ints){path, known}));
  value = apply_swizzle(b, state, value);
  weir_value *component = known < state->index_count ? indices[known]->value : state->component;
  if (!component) return value;
  return with_precision(state, weir_spirv_vector_extract_dynamic(b, value, component));
}

weir_value *weir_spirv_chain_load(weir_builder *b, weir_spirv_chain *chain) {
  if (!check(b, chain, NULL)) return placeholder(b);
  return weir_chain_is_lvalue(chain->state_) ? load_lvalue(b, chain) : load_rvalue(b, *chain);
}

// ---- Stores

static void store_whole(weir_builder *b, weir_spirv_chain *chain, weir_value *value) {
  weir_spirv_chain accessed = address(b, chain);
  weir_op *store = weir_spirv_store(b, accessed.pointer_, value);
  weir_chain_set_memory_operands(&accessed, store, weir_value_type(value));
}

/// The other components are left alone, since another invocation may own them.
static void store_components(weir_builder *b, const weir_spirv_chain *chain, weir_value *value) {
  for (uint32_t i = 0; i < chain->state_->swizzle_count; i++) {
    weir_value *component = extract(b, value, WEIR_INTS(i));
    weir_spirv_chain one = *chain;
    weir_spirv_chain_literal(&one, i);
    store_whole(b, &one, component);
  }
}

static weir_value *unpermuted(weir_builder *b, const weir_chain_state *state, weir_value *value) {
  int64_t inverse[WEIR_MAX_SWIZZLE];
  for (uint32_t i = 0; i < state->swizzle_count; i++) inverse[state->swizzle[i]] = i;
  return shuffle(b, value, (weir_ints){inverse, state->swizzle_count});
}

static const char *store_fault(const weir_spirv_chain *chain, const weir_value *value) {
  const weir_chain_state *state = chain->state_;
  if (state->error) return state->error;
  if (!weir_chain_is_lvalue(state)) return "cannot store to an r-value";
  for (uint32_t i = 0, seen = 0; i < state->swizzle_count; seen |= 1U << state->swizzle[i++])
    if (seen >> state->swizzle[i] & 1) return "cannot store to a swizzle that repeats a component";
  const weir_type *type = weir_spirv_chain_type(chain);
  if (weir_value_type(value) == type) return NULL;
  return weir_arena_format(chain->arena_, "cannot store %s to %s",
                           weir_type_text(weir_value_type(value)), weir_type_text(type));
}

weir_status weir_spirv_chain_store(weir_builder *b, weir_spirv_chain *chain, weir_value *value) {
  if (!check(b, chain, store_fault(chain, value))) return b->status;
  const weir_chain_state *state = chain->state_;
  if (weir_spirv_chain_is_addressable(chain)) store_whole(b, chain, value);
  else if (state->swizzle_count < weir_element_count(state->view.type))
    store_components(b, chain, value);
  else store_whole(b, chain, unpermuted(b, state, value));
  return b->status;
}
