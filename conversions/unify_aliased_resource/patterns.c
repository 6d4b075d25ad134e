// The conversion: an op is illegal while it names a variable that goes, or uses a pointer of a view
// that is rewritten. Places are known by the original values, which a pattern's op still has.
#include "unify.h"

/// NULL unless `pointer` is of a view that is rewritten.
static weir_place *rewritten_place(const weir_unifier *unifier, const weir_value *pointer) {
  weir_place *place = weir_place_of(unifier, pointer);
  return place && place->alias->is_rewritten ? place : NULL;
}

static weir_emitter emitter_for(weir_builder *b, const weir_match *m, size_t operand) {
  return (weir_emitter){.unifier = m->data,
                        .b = b,
                        .arena = weir_match_arena(m),
                        .place = rewritten_place(m->data, weir_op_operand(m->op, operand))};
}

// ---- Pointers

static weir_status retarget_address(weir_builder *b, const weir_match *m) {
  weir_retarget(weir_place_of(m->data, weir_op_result(m->op, 0))->alias->binding, m->op);
  return b->status;
}

/// Each access computes what it needs from its place, so nothing stands for the pointer itself.
static weir_status drop_pointer(weir_builder *b, const weir_match *m) {
  return weir_replace_with_many(b, m->op, &WEIR_NO_VALUES);
}

/// For a call, a branch or a select, whose receiving end has its new type already.
static weir_status pass_offsets(weir_builder *b, const weir_match *m) {
  for (size_t i = 0; i < weir_op_all_operands(m->op).count; i++) {
    weir_emitter e = emitter_for(b, m, i);
    if (e.place) weir_op_set_operand(m->op, i, weir_merge_offset(&e));
  }
  return b->status;
}

/// Before SPIR-V 1.4, a select of vectors needs a condition for each component.
static weir_status select_offsets(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_value_type(weir_op_result(m->op, 0));
  weir_value *condition = weir_op_operand(m->op, 0);
  if (weir_is_vector(type))
    weir_op_set_operand(m->op, 0,
                        weir_spirv_composite_construct(b, weir_bool_shaped_like(type),
                                                       WEIR_VALUES(condition, condition)));
  return pass_offsets(b, m);
}

// ---- Accesses

/// Through the op's pointer operand, which may be an ordinary one.
static weir_value *load_operand(weir_builder *b, const weir_match *m, size_t operand,
                                weir_spirv_memory_operands operands) {
  weir_emitter e = emitter_for(b, m, operand);
  e.operands = operands;
  if (e.place) return weir_load_view(&e, e.place->view, 0);
  weir_spirv_chain chain = weir_spirv_chain_from(e.arena, m->operands.at[operand]);
  weir_spirv_chain_inherit(&chain, &operands);
  return weir_spirv_chain_load(b, &chain);
}

static weir_status store_and_erase(weir_builder *b, const weir_match *m, weir_value *value) {
  weir_emitter e = emitter_for(b, m, 0);
  e.operands = weir_spirv_memory_operands_of(m->op, 0);
  if (e.place) {
    weir_store_view(&e, e.place->view, 0, value);
  } else {
    weir_spirv_chain chain = weir_spirv_chain_from(e.arena, m->operands.at[0]);
    weir_spirv_chain_inherit(&chain, &e.operands);
    weir_spirv_chain_store(b, &chain, value);
  }
  return weir_erase(b, m->op);
}

/// The name and the decorations of the result go to the op that now gives it.
static weir_status replace_result(weir_builder *b, weir_op *op, weir_value *value) {
  weir_op *heir = weir_value_op(value);
  const weir_attr *attrs = weir_op_extra_attrs(op);
  for (size_t i = 0; i < weir_dictionary_count(attrs); i++) {
    weir_named_attr entry = weir_dictionary_entry(attrs, i);
    weir_op_set_attr(heir, weir_attr_string(entry.name).at, entry.value);
  }
  return weir_replace(b, op, value);
}

static weir_status unify_load(weir_builder *b, const weir_match *m) {
  return replace_result(b, m->op, load_operand(b, m, 0, weir_spirv_memory_operands_of(m->op, 0)));
}

static weir_status unify_store(weir_builder *b, const weir_match *m) {
  return store_and_erase(b, m, m->operands.at[1]);
}

/// One set of memory operands is for both the target and the source.
static weir_status unify_copy(weir_builder *b, const weir_match *m) {
  size_t source_set = weir_op_attr(m->op, "source_memory_access") ? 1 : 0;
  weir_value *value = load_operand(b, m, 1, weir_spirv_memory_operands_of(m->op, source_set));
  return store_and_erase(b, m, value);
}

static weir_status unify_atomic(weir_builder *b, const weir_match *m) {
  if (!weir_is_atomic(m->op)) return weir_no_match(b, "it is not an atomic");
  weir_emitter e = emitter_for(b, m, 0);
  const weir_type *unit = weir_element_type(e.place->alias->binding->element);
  weir_value **operands = WEIR_NEW(e.arena, weir_value *, m->operands.count);
  operands[0] = weir_piece_pointer(&e, 0, false);
  for (size_t i = 1; i < m->operands.count; i++)
    operands[i] = weir_reinterpret(&e, m->operands.at[i], unit);
  weir_types results = {&unit, weir_op_results(m->op).count};
  weir_op *atomic = weir_build_like(b, m->op, (weir_values){operands, m->operands.count}, results);
  if (!results.count) return weir_erase(b, m->op);
  return weir_replace(b, m->op,
                      weir_reinterpret(&e, weir_op_result(atomic, 0), e.place->view.type));
}

/// max(length - first, 0), without needing an extended instruction.
static weir_value *elements_from(weir_builder *b, weir_value *length, uint64_t first) {
  weir_value *start = weir_spirv_constant_int(b, weir_value_type(length), (int64_t)first);
  weir_value *is_longer = weir_spirv_ugreater_than(b, length, start);
  weir_value *end = weir_spirv_select(b, is_longer, length, start);
  return weir_binary(b, &weir_spirv_isub_op, end, start);
}

static weir_status unify_length(weir_builder *b, const weir_match *m) {
  weir_emitter e = emitter_for(b, m, 0);
  size_t member = (size_t)weir_spirv_array_length_array_member(m->op);
  uint64_t size = e.place->alias->binding->element_size;
  uint64_t offset = weir_spirv_element_offset(e.place->view, member);
  uint64_t stride = weir_spirv_element_stride(weir_spirv_element_view(e.place->view, member));
  uint64_t unit = weir_lowest_bit(size | offset | stride);
  uint64_t first = offset / unit, each = stride / unit;
  const weir_type *type = weir_value_type(weir_op_result(m->op, 0));

  weir_spirv_chain buffer = weir_buffer_chain(&e);
  weir_value *length = weir_spirv_array_length(b, type, weir_spirv_chain_pointer(b, &buffer), 0);
  if (size > unit)
    length = weir_binary(b, &weir_spirv_imul_op, length,
                         weir_spirv_constant_int(b, type, (int64_t)(size / unit)));
  if (first) length = elements_from(b, length, first);
  if (each > 1)
    length = weir_binary(b, &weir_spirv_udiv_op, length,
                         weir_spirv_constant_int(b, type, (int64_t)each));
  return replace_result(b, m->op, length);
}

// ---- The target

static weir_legality address_legality(const weir_op *op, void *data) {
  const weir_place *place = weir_place_of(data, weir_op_result(op, 0));
  const weir_alias_group *binding = place ? place->alias->binding : NULL;
  bool is_stale = binding && binding->survivor &&
                  (weir_spirv_addressof_variable(op) != binding->symbol ||
                   weir_value_type(place->value) != binding->pointer_type);
  return is_stale ? WEIR_ILLEGAL : WEIR_LEGAL;
}

static weir_legality user_legality(const weir_op *op, void *data) {
  const weir_unifier *unifier = data;
  if (weir_op_id(op) >= unifier->first_new_op) return WEIR_LEGAL;
  weir_values operands = weir_op_all_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (rewritten_place(unifier, operands.at[i])) return WEIR_ILLEGAL;
  return WEIR_LEGAL;
}

static const weir_conversion unification = {
    .target = {.rules = WEIR_RULES({.op = &weir_spirv_addressof_op, .decide = address_legality},
                                   {.decide = user_legality})},
    .patterns = WEIR_PATTERNS(
        {.root = &weir_spirv_addressof_op, .rewrite = retarget_address},
        {.root = &weir_spirv_access_chain_op, .rewrite = drop_pointer},
        {.root = &weir_spirv_in_bounds_access_chain_op, .rewrite = drop_pointer},
        {.root = &weir_spirv_ptr_access_chain_op, .rewrite = drop_pointer},
        {.root = &weir_spirv_in_bounds_ptr_access_chain_op, .rewrite = drop_pointer},
        {.root = &weir_spirv_copy_object_op, .rewrite = drop_pointer},
        {.root = &weir_spirv_select_op, .rewrite = select_offsets},
        {.root = &weir_spirv_function_call_op, .rewrite = pass_offsets},
        {.root_traits = WEIR_TERMINATOR, .rewrite = pass_offsets},
        {.root = &weir_spirv_load_op, .rewrite = unify_load},
        {.root = &weir_spirv_store_op, .rewrite = unify_store},
        {.root = &weir_spirv_copy_memory_op, .rewrite = unify_copy},
        {.root = &weir_spirv_array_length_op, .rewrite = unify_length}, {.rewrite = unify_atomic}),
};

weir_status weir_rewrite_accesses(weir_unifier *unifier) {
  weir_conversion conversion = unification;
  conversion.data = unifier;
  return weir_convert_partial(unifier->module, &conversion);
}
