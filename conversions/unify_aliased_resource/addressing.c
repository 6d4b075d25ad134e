// Turns places into indices of the survivor.
//
// An offset is never computed in bytes unless it has to be: its varying part is counted in
// steps, the grain, that are elements if its strides allow, or else units, or else less.
#include "unify.h"

// ---- Arithmetic on indices, in which NULL is zero

/// Indices are signed. The result has at least `width` bits.
static weir_value *widened(weir_builder *b, weir_value *index, unsigned width) {
  if (weir_bit_width(weir_value_type(index)) >= width) return index;
  return weir_spirv_sconvert(b, weir_integer_type(b->context, width), index);
}

static weir_value *with_constant(weir_builder *b, const weir_op_def *def, weir_value *index,
                                 int64_t number) {
  index = widened(b, index, 32);
  weir_value *constant = weir_spirv_constant_int(b, weir_value_type(index), number);
  return weir_binary(b, def, index, constant);
}

static weir_value *times(weir_builder *b, weir_value *index, uint64_t factor) {
  if (!index || factor == 1) return index;
  return with_constant(b, &weir_spirv_imul_op, index, (int64_t)factor);
}

static weir_value *plus(weir_builder *b, weir_value *index, int64_t number) {
  return number ? with_constant(b, &weir_spirv_iadd_op, index, number) : index;
}

static weir_value *sum_of(weir_builder *b, weir_value *left, weir_value *right) {
  if (!left) return right;
  left = widened(b, left, WEIR_MAX(weir_bit_width(weir_value_type(right)), 32U));
  right = widened(b, right, weir_bit_width(weir_value_type(left)));
  return weir_binary(b, &weir_spirv_iadd_op, left, right);
}

/// Rounds down, since a constant part may be negative where the varying part makes up for it.
static int64_t in_steps(uint64_t bytes, uint64_t step) {
  return (int64_t)(bytes - bytes % step) / (int64_t)step;
}

// ---- The varying part

static uint64_t grain_for(const weir_alias_group *binding, uint64_t stride_bits) {
  if (stride_bits % binding->element_size == 0) return binding->element_size;
  return weir_lowest_bit(stride_bits | binding->unit_size);
}

static uint64_t grain_of(const weir_place *place) {
  const weir_alias_group *binding = place->alias->binding;
  uint64_t merged_bits = place->is_after_merge ? binding->needs.merge_bits : 0;
  return grain_for(binding, place->stride_bits | merged_bits);
}

typedef struct summing {
  weir_builder b;
  uint64_t grain;
  weir_value *sum;
} summing;

static void add_term(void *data, weir_value *index, uint64_t stride) {
  summing *s = data;
  s->sum = sum_of(&s->b, s->sum, times(&s->b, index, stride / s->grain));
}

static void derive_from_parent(const weir_emitter *e, weir_place *place) {
  const weir_place *parent = place->parent;
  weir_op *chain = weir_value_op(place->value);
  summing s = {.b = weir_builder_before(chain), .grain = grain_of(place)};
  s.b.status = e->b->status;
  s.sum = times(&s.b, parent->sum, grain_of(parent) / s.grain);
  weir_place moved = *parent;
  weir_follow_chain(&moved, chain, add_term, &s);
  e->b->status = s.b.status;
  place->base = moved.base;
  place->descriptor = moved.descriptor;
  place->sum = s.sum;
  place->has_sum = true;
}

void weir_retarget(const weir_alias_group *binding, weir_op *address) {
  weir_spirv_addressof_set_variable(address, binding->symbol);
  weir_value_set_type(weir_op_result(address, 0), binding->pointer_type);
}

/// Computes the sums of the place and of its ancestors, each where its pointer was computed.
static const weir_place *prepared(const weir_emitter *e) {
  weir_place_vector *path = &e->unifier->pending;
  weir_place *place = e->place;
  for (; !place->has_sum && place->parent; place = place->parent)
    weir_push(e->unifier->arena, path, place);
  if (!place->has_sum) weir_retarget(place->alias->binding, weir_value_op(place->value));
  place->has_sum = true;
  while (path->count) derive_from_parent(e, weir_pop(path));
  return e->place;
}

// ---- Pointers

static weir_spirv_chain buffer_chain(weir_arena *arena, const weir_place *place) {
  weir_spirv_chain chain = weir_spirv_chain_from(arena, place->base);
  if (weir_is_non_uniform(place)) weir_spirv_chain_flag(&chain, WEIR_SPIRV_CHAIN_NON_UNIFORM);
  if (place->descriptor) weir_spirv_chain_index(&chain, place->descriptor);
  else if (place->alias->binding->has_descriptors) weir_spirv_chain_literal(&chain, 0);
  return chain;
}

weir_spirv_chain weir_buffer_chain(const weir_emitter *e) {
  return buffer_chain(e->arena, prepared(e));
}

bool weir_starts_element(const weir_place *place, uint64_t offset) {
  uint64_t size = place->alias->binding->element_size;
  return grain_of(place) == size && (place->constant + offset) % size == 0;
}

/// For a place whose varying part is a whole number of elements.
static void index_by_elements(weir_builder *b, weir_spirv_chain *chain, const weir_place *place,
                              uint64_t constant, bool enters_element) {
  const weir_alias_group *binding = place->alias->binding;
  int64_t elements = in_steps(constant, binding->element_size);
  if (place->sum) weir_spirv_chain_index(chain, plus(b, place->sum, elements));
  else weir_spirv_chain_literal(chain, (uint32_t)elements);
  if (enters_element)
    weir_spirv_chain_literal(chain,
                             (uint32_t)(constant % binding->element_size / binding->unit_size));
}

static void index_by_units(weir_builder *b, weir_spirv_chain *chain, const weir_place *place,
                           uint64_t constant) {
  const weir_alias_group *binding = place->alias->binding;
  uint64_t grain = grain_of(place);
  weir_value *index = plus(b, place->sum, in_steps(constant, grain));
  if (grain < binding->unit_size)
    index = with_constant(b, &weir_spirv_sdiv_op, index, (int64_t)(binding->unit_size / grain));
  if (weir_is_vector(binding->element)) {
    index = widened(b, index, 32);
    weir_value *length = weir_spirv_constant_int(b, weir_value_type(index),
                                                 (int64_t)weir_element_count(binding->element));
    weir_spirv_chain_index(chain, weir_binary(b, &weir_spirv_sdiv_op, index, length));
    index = weir_binary(b, &weir_spirv_smod_op, index, length);
  }
  weir_spirv_chain_index(chain, index);
}

static weir_value *build_pointer(weir_builder *b, weir_arena *arena, const weir_place *place,
                                 uint64_t offset, bool is_element) {
  const weir_alias_group *binding = place->alias->binding;
  weir_spirv_chain chain = buffer_chain(arena, place);
  if (place->zero) weir_spirv_chain_index(&chain, place->zero);
  else weir_spirv_chain_literal(&chain, 0);
  if (grain_of(place) == binding->element_size)
    index_by_elements(b, &chain, place, place->constant + offset,
                      !is_element && weir_is_vector(binding->element));
  else index_by_units(b, &chain, place, place->constant + offset);
  return weir_spirv_chain_pointer(b, &chain);
}

weir_value *weir_piece_pointer(const weir_emitter *e, uint64_t offset, bool is_element) {
  const weir_place *place = prepared(e);
  if (offset) return build_pointer(e->b, e->arena, place, offset, is_element);
  // All the accesses through one pointer start with the same piece, and share its pointer.
  if (!place->first_pointer) {
    weir_builder b = weir_builder_after(weir_value_op(place->value));
    if (place->parent) b.before = weir_value_op(place->value);
    b.status = e->b->status;
    e->place->first_pointer = build_pointer(&b, e->arena, place, 0, is_element);
    e->b->status = b.status;
  }
  return place->first_pointer;
}

/// Cuts or extends an index.
static weir_value *resized(weir_builder *b, weir_value *index, const weir_type *type) {
  const weir_type *old = weir_value_type(index);
  if (weir_bit_width(old) != weir_bit_width(type)) return weir_spirv_sconvert(b, type, index);
  return old == type ? index : weir_spirv_bitcast(b, type, index);
}

weir_value *weir_bits_into_unit(const weir_emitter *e, uint64_t offset, const weir_type *type) {
  const weir_place *place = prepared(e);
  uint64_t unit = place->alias->binding->unit_size, grain = grain_of(place);
  int64_t bits = (int64_t)((place->constant + offset) % unit * 8);
  if (grain >= unit) return weir_spirv_constant_int(e->b, type, bits);
  weir_value *total = plus(e->b, times(e->b, place->sum, 8 * grain), bits);
  total = with_constant(e->b, &weir_spirv_bitwise_and_op, total, (int64_t)(8 * unit - 1));
  return resized(e->b, total, type);
}

// ---- Merges

const weir_type *weir_merge_type(weir_context *ctx, const weir_alias_group *binding) {
  const weir_type *offset = weir_integer_type(ctx, binding->needs.has_wide_index ? 64 : 32);
  return binding->has_descriptors ? weir_vector_type(offset, 2) : offset;
}

weir_value *weir_merge_offset(const weir_emitter *e) {
  weir_builder *b = e->b;
  const weir_place *place = prepared(e);
  const weir_alias_group *binding = place->alias->binding;
  const weir_type *merge = weir_merge_type(b->context, binding), *type = weir_element_type(merge);
  uint64_t grain = grain_for(binding, binding->needs.merge_bits);
  int64_t steps = in_steps(place->constant, grain);
  weir_value *offset = place->sum ? resized(b, place->sum, type) : NULL;
  offset = offset ? plus(b, times(b, offset, grain_of(place) / grain), steps)
                  : weir_spirv_constant_int(b, type, steps);
  if (!binding->has_descriptors) return offset;
  weir_value *descriptor =
      place->descriptor ? resized(b, place->descriptor, type) : weir_spirv_constant_int(b, type, 0);
  return weir_spirv_composite_construct(b, merge, WEIR_VALUES(descriptor, offset));
}
