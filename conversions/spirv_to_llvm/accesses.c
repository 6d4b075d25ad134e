// Loads, stores and copies. What LLVM would lay out differently is accessed part by part.
#include "lowering.h"

/// The most parts in one access.
enum { MAX_PARTS = 1 << 18 };

typedef struct transfer {
  weir_builder *b;
  weir_llvm_lowering *lowering;
  weir_spirv_memory_operands access;
  size_t part_count;
} transfer;

static bool has_bit(const transfer *t, uint32_t bit) { return t->access.access & bit; }

static void describe(const transfer *t, weir_op *op, const weir_place *place) {
  if (t->b->status != WEIR_OK) return;
  const weir_attr *flag = weir_unit_attr(t->b->context);
  if (has_bit(t, WEIR_SPIRV_MEMORY_ACCESS_VOLATILE)) weir_op_set_attr(op, "volatile_", flag);
  if (has_bit(t, WEIR_SPIRV_MEMORY_ACCESS_NONTEMPORAL)) weir_op_set_attr(op, "nontemporal", flag);
  if (has_bit(t, WEIR_SPIRV_MEMORY_ACCESS_ALIGNED) ||
      place->alignment < weir_memory_layout_of(t->lowering, place->view).llvm_alignment) {
    const weir_type *i64 = weir_integer_type(t->b->context, 64);
    weir_op_set_attr(op, "alignment", weir_integer_attr(i64, (int64_t)place->alignment));
  }
}

static bool has_room_for_part(transfer *t) {
  if (++t->part_count > MAX_PARTS)
    weir_builder_fail(t->b, "an access with explicit layout may have %d parts at most", MAX_PARTS);
  return t->b->status == WEIR_OK;
}

static weir_place part_of(const transfer *t, const weir_place *whole, size_t index) {
  uint64_t offset = weir_memory_offset(t->lowering, whole->view, index);
  weir_place part = {.address = whole->address,
                     .view = weir_spirv_element_view(whole->view, index),
                     .alignment = alignment_after(whole->alignment, offset)};
  if (offset == 0) return part;
  const weir_type *i64 = weir_integer_type(t->b->context, 64);
  weir_value *bytes = weir_llvm_constant_int(t->b, i64, (int64_t)offset);
  part.address = weir_llvm_byte_offset(t->b, whole->address, bytes);
  return part;
}

/// A store of an LLVM aggregate may write its padding, where another member can lie.
static bool is_one_access(const transfer *t, const weir_place *place) {
  bool is_aggregate =
      weir_spirv_is_composite(place->view.type) && !weir_is_vector(place->view.type);
  return weir_memory_layout_of(t->lowering, place->view).is_native &&
         !(is_aggregate && (place->is_in_foreign_layout || t->part_count));
}

static weir_value *load(transfer *t, const weir_place *place, const weir_type *type) {
  if (is_one_access(t, place)) {
    weir_value *value = weir_llvm_load(t->b, type, place->address);
    describe(t, weir_value_op(value), place);
    return value;
  }
  weir_value *whole = weir_llvm_poison(t->b, type);
  for (size_t i = 0; i < weir_llvm_member_count(type) && has_room_for_part(t); i++) {
    weir_place part = part_of(t, place, i);
    weir_value *value = load(t, &part, weir_llvm_member_type(type, i));
    whole = weir_llvm_insert(t->b, whole, value, i);
  }
  return whole;
}

static void store(transfer *t, const weir_place *place, weir_value *whole) {
  if (is_one_access(t, place)) {
    describe(t, weir_llvm_store(t->b, whole, place->address), place);
    return;
  }
  for (size_t i = 0; i < weir_llvm_member_count(type_of(whole)) && has_room_for_part(t); i++) {
    weir_place part = part_of(t, place, i);
    weir_value *value = weir_llvm_extract(t->b, whole, i);
    store(t, &part, value);
  }
}

/// Aligned may speak of the padded layout that OpenCL gives a struct, which is packed here. So it
/// never raises the alignment of a pointer that may come from an access chain.
static weir_place with_promised_alignment(const transfer *t, weir_place place) {
  uint64_t promised = alignment_after(1u << 30, t->access.alignment);
  if (!has_bit(t, WEIR_SPIRV_MEMORY_ACCESS_ALIGNED) || !t->access.alignment) return place;
  bool is_derived = t->lowering->has_loose_pointers ||
                    weir_map_get(&t->lowering->places, WEIR_KEY(place.address));
  place.alignment = is_derived ? WEIR_MIN(place.alignment, promised) : promised;
  return place;
}

weir_value *weir_load_place(weir_builder *b, const weir_match *m, const weir_place *place,
                            weir_spirv_memory_operands access) {
  transfer t = {.b = b, .lowering = m->data, .access = access};
  weir_place from = with_promised_alignment(&t, *place);
  weir_value *value = load(&t, &from, weir_convert_type(m, from.view.type));
  return from.component ? weir_llvm_extractelement(b, value, from.component) : value;
}

void weir_store_place(weir_builder *b, const weir_match *m, const weir_place *place,
                      weir_value *value, weir_spirv_memory_operands access) {
  transfer t = {.b = b, .lowering = m->data, .access = access};
  weir_place to = with_promised_alignment(&t, *place);
  if (to.component) {
    weir_value *old = load(&t, &to, weir_convert_type(m, to.view.type));
    // The bits share a byte, so one that was never written must not spoil the others.
    weir_value *vector = weir_llvm_freeze(b, old);
    value = weir_llvm_insertelement(b, vector, value, to.component);
  }
  store(&t, &to, value);
}

static weir_status lower_load(weir_builder *b, const weir_match *m) {
  weir_place place;
  if (weir_find_place(b, m, 0, &place) != WEIR_OK) return WEIR_NO_MATCH;
  return weir_replace(b, m->op,
                      weir_load_place(b, m, &place, weir_spirv_memory_operands_of(m->op, 0)));
}

static weir_status lower_store(weir_builder *b, const weir_match *m) {
  weir_place place;
  if (weir_find_place(b, m, 0, &place) != WEIR_OK) return WEIR_NO_MATCH;
  weir_store_place(b, m, &place, m->operands.at[1], weir_spirv_memory_operands_of(m->op, 0));
  return weir_erase(b, m->op);
}

/// A copy with one set of memory operands means it for both sides.
static weir_spirv_memory_operands source_access(const weir_op *copy) {
  return weir_spirv_memory_operands_of(copy, weir_op_attr(copy, "source_memory_access") ? 1 : 0);
}

static weir_status lower_copy(weir_builder *b, const weir_match *m) {
  weir_place target, source;
  if (weir_find_place(b, m, 0, &target) != WEIR_OK || weir_find_place(b, m, 1, &source) != WEIR_OK)
    return WEIR_NO_MATCH;
  weir_value *value = weir_load_place(b, m, &source, source_access(m->op));
  weir_store_place(b, m, &target, value, weir_spirv_memory_operands_of(m->op, 0));
  return weir_erase(b, m->op);
}

static weir_status lower_sized_copy(weir_builder *b, const weir_match *m) {
  uint32_t access = weir_spirv_memory_operands_of(m->op, 0).access | source_access(m->op).access;
  weir_llvm_memmove(b, m->operands.at[0], m->operands.at[1], m->operands.at[2],
                    access & WEIR_SPIRV_MEMORY_ACCESS_VOLATILE);
  return weir_erase(b, m->op);
}

// clang-format off
const weir_patterns weir_spirv_accesses_to_llvm = WEIR_PATTERNS(
    REWRITE(load, lower_load),
    REWRITE(store, lower_store),
    REWRITE(copy_memory, lower_copy),
    REWRITE(copy_memory_sized, lower_sized_copy),
    REWRITE(lifetime_start, weir_drop_op),
    REWRITE(lifetime_stop, weir_drop_op));
// clang-format on
