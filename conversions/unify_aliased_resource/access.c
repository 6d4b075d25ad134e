// Loads and stores any type through the survivor. Exactly the bytes of the original access are
// written, and never padding or a neighbour.
#include "unify.h"

static const weir_alias_group *binding_of(const weir_emitter *e) {
  return e->place->alias->binding;
}

static const weir_type *unit_of(const weir_emitter *e) {
  return weir_element_type(binding_of(e)->element);
}

/// A buffer address is moved as two words, which needs no 64-bit integers.
static const weir_type *address_words(const weir_emitter *e) {
  return weir_vector_type(weir_integer_type(e->b->context, 32), 2);
}

/// The type of the pieces in which `view` is accessed; NULL if it is accessed part by part.
static const weir_type *piece_for(const weir_emitter *e, weir_spirv_view view, uint64_t offset) {
  const weir_alias_group *binding = binding_of(e);
  uint64_t scalar_size = weir_scalar_size(view.type);
  if (!scalar_size) return NULL;
  if (weir_is_vector(view.type) && weir_spirv_element_stride(view) != scalar_size) return NULL;
  if (weir_data_size(view.type) % binding->element_size == 0 &&
      weir_starts_element(e->place, offset))
    return binding->element;
  return scalar_size >= binding->unit_size ? unit_of(e) : NULL;
}

static weir_spirv_chain chain_to(const weir_emitter *e, uint64_t offset, const weir_type *piece) {
  weir_value *pointer = weir_piece_pointer(e, offset, piece == binding_of(e)->element);
  weir_spirv_chain chain = weir_spirv_chain_from(e->arena, pointer);
  weir_spirv_memory_operands operands = e->operands;
  operands.alignment = (uint32_t)weir_lowest_bit(operands.alignment | offset);
  weir_spirv_chain_inherit(&chain, &operands);
  if (weir_is_non_uniform(e->place)) weir_spirv_chain_flag(&chain, WEIR_SPIRV_CHAIN_NON_UNIFORM);
  return chain;
}

// ---- Scalars narrower than the unit

static const weir_type *integer_like(const weir_type *type) {
  return weir_integer_type(weir_type_context(type), weir_bit_width(type));
}

/// A relaxed atomic, which neither races with accesses to the rest of the unit nor undoes them.
static weir_value *atomic_on_unit(const weir_emitter *e, const weir_op_def *def,
                                  weir_value *pointer, weir_value *operand) {
  weir_context *ctx = e->b->context;
  bool is_vulkan =
      weir_spirv_module_memory_model(e->unifier->module) == WEIR_SPIRV_MEMORY_MODEL_VULKAN;
  bool is_volatile = is_vulkan && (e->operands.access & WEIR_SPIRV_MEMORY_ACCESS_VOLATILE);
  const weir_attr *scope =
      weir_enum_attr(ctx, &weir_spirv_scope_attr_def,
                     is_vulkan ? WEIR_SPIRV_SCOPE_QUEUE_FAMILY : WEIR_SPIRV_SCOPE_DEVICE);
  const weir_attr *semantics =
      weir_enum_attr(ctx, &weir_spirv_memory_semantics_attr_def,
                     is_volatile ? WEIR_SPIRV_MEMORY_SEMANTICS_VOLATILE : 0);
  weir_value *operands[] = {pointer, operand ? weir_reinterpret(e, operand, unit_of(e)) : NULL};
  weir_op_spec spec = {.def = def,
                       .operands = {operands, operand ? 2 : 1},
                       .results = WEIR_TYPES(unit_of(e)),
                       .attrs = WEIR_ATTRS(scope, semantics)};
  return weir_op_result(weir_build(e->b, &spec), 0);
}

static weir_value *load_unit_around(const weir_emitter *e, uint64_t offset) {
  if (binding_of(e)->needs.any_atomic)
    return atomic_on_unit(e, &weir_spirv_atomic_load_op, weir_piece_pointer(e, offset, false),
                          NULL);
  weir_emitter unaligned = *e;
  unaligned.operands.access &= ~(uint32_t)WEIR_SPIRV_MEMORY_ACCESS_ALIGNED;
  weir_spirv_chain chain = chain_to(&unaligned, offset, unit_of(e));
  return weir_spirv_chain_load(e->b, &chain);
}

static weir_value *load_narrow(const weir_emitter *e, const weir_type *type, uint64_t offset) {
  const weir_type *word = integer_like(unit_of(e));
  weir_value *unit = weir_reinterpret(e, load_unit_around(e, offset), word);
  weir_value *shift = weir_bits_into_unit(e, offset, word);
  weir_value *shifted = weir_binary(e->b, &weir_spirv_shift_right_logical_op, unit, shift);
  return weir_reinterpret(e, weir_spirv_uconvert(e->b, integer_like(type), shifted), type);
}

static void store_narrow(const weir_emitter *e, uint64_t offset, weir_value *value) {
  weir_builder *b = e->b;
  const weir_type *word = integer_like(unit_of(e)), *type = integer_like(weir_value_type(value));
  weir_value *pointer = weir_piece_pointer(e, offset, false);
  weir_value *shift = weir_bits_into_unit(e, offset, word);
  weir_value *ones = weir_spirv_constant_int(b, word, (INT64_C(1) << weir_bit_width(type)) - 1);
  weir_value *mask = weir_binary(b, &weir_spirv_shift_left_logical_op, ones, shift);
  atomic_on_unit(e, &weir_spirv_atomic_and_op, pointer, weir_spirv_not(b, mask));
  weir_value *bits = weir_spirv_uconvert(b, word, weir_reinterpret(e, value, type));
  weir_value *placed = weir_binary(b, &weir_spirv_shift_left_logical_op, bits, shift);
  atomic_on_unit(e, &weir_spirv_atomic_or_op, pointer, placed);
}

// ---- Loads

static weir_value *load_pieces(const weir_emitter *e, const weir_type *type, uint64_t offset,
                               const weir_type *piece) {
  uint64_t size = weir_data_size(piece), count = weir_data_size(type) / size;
  weir_value **pieces = WEIR_NEW(e->arena, weir_value *, count);
  for (uint64_t i = 0; i < count; i++) {
    weir_spirv_chain chain = chain_to(e, offset + i * size, piece);
    pieces[i] = weir_spirv_chain_load(e->b, &chain);
  }
  return weir_join(e, type, (weir_values){pieces, count});
}

weir_value *weir_load_view(const weir_emitter *e, weir_spirv_view view, uint64_t offset) {
  if (weir_spirv_is_pointer(view.type)) {
    weir_value *words = weir_load_view(e, (weir_spirv_view){.type = address_words(e)}, offset);
    return weir_reinterpret(e, words, view.type);
  }
  const weir_type *piece = piece_for(e, view, offset);
  if (piece) return load_pieces(e, view.type, offset, piece);
  if (!weir_spirv_is_composite(view.type)) return load_narrow(e, view.type, offset);

  size_t count = weir_spirv_element_count(view.type);
  weir_value **parts = WEIR_NEW(e->arena, weir_value *, count);
  for (size_t i = 0; i < count; i++)
    parts[i] = weir_load_view(e, weir_spirv_element_view(view, i),
                              offset + weir_spirv_element_offset(view, i));
  return weir_construct(e, view.type, (weir_values){parts, count});
}

// ---- Stores

static void store_pieces(const weir_emitter *e, uint64_t offset, weir_value *value,
                         const weir_type *piece) {
  weir_value_vector pieces = {0};
  weir_split(e, value, piece, &pieces);
  for (size_t i = 0; i < pieces.count; i++) {
    weir_spirv_chain chain = chain_to(e, offset + i * weir_data_size(piece), piece);
    weir_spirv_chain_store(e->b, &chain, pieces.at[i]);
  }
}

void weir_store_view(const weir_emitter *e, weir_spirv_view view, uint64_t offset,
                     weir_value *value) {
  if (weir_spirv_is_pointer(view.type)) {
    view.type = address_words(e);
    value = weir_reinterpret(e, value, view.type);
  }
  const weir_type *piece = piece_for(e, view, offset);
  if (piece) store_pieces(e, offset, value, piece);
  else if (!weir_spirv_is_composite(view.type)) store_narrow(e, offset, value);
  else
    for (size_t i = 0; i < weir_spirv_element_count(view.type); i++)
      weir_store_view(e, weir_spirv_element_view(view, i),
                      offset + weir_spirv_element_offset(view, i), weir_part(e, value, i));
}
