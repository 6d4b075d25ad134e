// Gathers what each access asks of its binding's survivor.
#include "unify.h"

/// An aggregate is accessed scalar by scalar, so it may have only so many parts.
enum { MAX_PARTS = 16384 };

typedef struct access {
  const weir_place *place;
  bool stores;
  size_t parts;
} access;

static void note_scalar(const access *a, uint64_t size, uint64_t offset) {
  weir_alias *alias = a->place->alias;
  weir_scalar_needs *needs = &alias->binding->needs.scalars[__builtin_ctzll(size)];
  needs->offset_bits |= offset | a->place->stride_bits;
  needs->is_accessed = true;
  needs->is_stored |= a->stores;
  needs->is_after_merge |= a->place->is_after_merge;
  if (!alias->smallest_access || size < alias->smallest_access)
    alias->smallest_access = (uint32_t)size;
}

static bool is_number(const weir_type *type) {
  unsigned width = weir_bit_width(type);
  return width == 8 || width == 16 || width == 32 || width == 64;
}

/// Returns what is wrong with the type, or NULL.
static const char *note_parts(access *a, weir_spirv_view view, uint64_t offset) {
  if (++a->parts > MAX_PARTS) return "an aggregate that is accessed whole is too large";
  if (weir_spirv_is_pointer(view.type)) {
    note_scalar(a, 4, offset);
    bool is_address = weir_spirv_pointer_storage_class(view.type) ==
                      WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER;
    return is_address ? NULL : "a logical pointer has no bytes";
  }
  if (is_number(view.type)) {
    note_scalar(a, weir_scalar_size(view.type), offset);
    return NULL;
  }
  size_t count = weir_spirv_is_composite(view.type) ? weir_spirv_element_count(view.type) : 0;
  const char *fault = count ? NULL : "a type that is accessed has no known size";
  for (size_t i = 0; i < count && !fault; i++)
    fault = note_parts(a, weir_spirv_element_view(view, i),
                       offset + weir_spirv_element_offset(view, i));
  return fault;
}

void weir_note_access(const weir_place *place, const weir_op *op, bool stores) {
  const char *fault = note_parts(&(access){place, stores, 0}, place->view, place->constant);
  if (fault) weir_escape(place->alias, op, fault);
}

static bool only_moves_bits(const weir_op *atomic) {
  return weir_op_is(atomic, &weir_spirv_atomic_load_op) ||
         weir_op_is(atomic, &weir_spirv_atomic_store_op) ||
         weir_op_is(atomic, &weir_spirv_atomic_exchange_op);
}

void weir_note_atomic(const weir_place *place, const weir_op *op) {
  const weir_type *type = place->view.type;
  if (!is_number(type)) {
    weir_escape(place->alias, op, "an atomic works on a vector");
    return;
  }
  weir_note_access(place, op, true);
  weir_needs *needs = &place->alias->binding->needs;
  needs->atomic_sizes |= (uint32_t)weir_scalar_size(type);
  needs->any_atomic = op;
  if (!only_moves_bits(op))
    *(weir_is_float(type) ? &needs->float_atomic : &needs->integer_atomic) = op;
}

void weir_note_length(const weir_place *place, const weir_op *op) {
  size_t member = (size_t)weir_spirv_array_length_array_member(op);
  uint64_t stride = weir_spirv_element_stride(weir_spirv_element_view(place->view, member));
  if (place->view.type != place->alias->block || !stride)
    weir_escape(place->alias, op, "the extent of an array whose length is taken is not known");
  place->alias->binding->needs.length_bits |=
      stride | weir_spirv_element_offset(place->view, member);
}
