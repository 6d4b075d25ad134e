// Finds what is known of the memory behind a pointer.
//
// An access chain records its place for the ops that use it directly. A pointer that has been
// through a call, a select or a block argument has only its type.
#include "lowering.h"

static const weir_op_def *const chains[] = {
    &weir_spirv_access_chain_op, &weir_spirv_in_bounds_access_chain_op,
    &weir_spirv_ptr_access_chain_op, &weir_spirv_in_bounds_ptr_access_chain_op};

static bool is_chain(const weir_op *op) {
  for (size_t i = 0; i < WEIR_COUNT_OF(chains); i++)
    if (weir_op_is(op, chains[i])) return true;
  return false;
}

/// Atomics, which are the ops with a memory scope, and comparisons need only the address.
static bool uses_place(const weir_use *use) {
  const weir_op *op = weir_use_op(use);
  if (weir_op_is(op, &weir_spirv_store_op)) return weir_use_index(use) == 0;
  return is_chain(op) || weir_op_is(op, &weir_spirv_load_op) ||
         weir_op_is(op, &weir_spirv_copy_memory_op) || weir_op_is(op, &weir_spirv_gl_modf_op) ||
         weir_op_is(op, &weir_spirv_gl_frexp_op) || weir_op_is(op, &weir_spirv_ptr_equal_op) ||
         weir_op_is(op, &weir_spirv_ptr_not_equal_op) ||
         (weir_op_attr(op, "memory_scope") && weir_use_index(use) == 0);
}

bool weir_pointer_escapes(const weir_value *pointer) {
  weir_for_each_use (use, pointer)
    if (!uses_place(use)) return true;
  return false;
}

void weir_find_loose_pointers(weir_llvm_lowering *lowering, const weir_op *root) {
  bool any_is_tight = false, any_escapes = false;
  weir_for_each_op_within (op, root) {
    if (!is_chain(op)) continue;
    const weir_type *base = type_of(weir_op_operand(op, 0));
    weir_memory_layout layout =
        weir_memory_layout_of(lowering, (weir_spirv_view){.type = weir_spirv_pointee(base)});
    any_is_tight |= layout.is_tight || weir_spirv_type_stride(base) % layout.llvm_alignment;
    any_escapes |= weir_pointer_escapes(weir_op_result(op, 0));
  }
  lowering->has_loose_pointers = any_is_tight && any_escapes;
}

static uint64_t assumed_alignment(const weir_llvm_lowering *lowering, const weir_value *address,
                                  const weir_memory_layout *layout) {
  const weir_op *source = weir_value_op(address);
  bool is_variable =
      weir_op_is(source, &weir_llvm_alloca_op) || weir_op_is(source, &weir_llvm_addressof_op);
  if (lowering->has_loose_pointers && !is_variable) return 1;
  return WEIR_MAX(layout->scalar_alignment, layout->is_native ? layout->llvm_alignment : 1);
}

weir_status weir_find_place(weir_builder *b, const weir_match *m, size_t operand,
                            weir_place *place) {
  weir_llvm_lowering *lowering = m->data;
  const weir_type *pointee = weir_spirv_pointee(type_of(weir_op_operand(m->op, operand)));
  if (!pointee) return weir_no_match(b, "the pointer has no type");
  if (!weir_convert_type(m, pointee)) return WEIR_NO_MATCH;
  *place = (weir_place){.address = m->operands.at[operand], .view = {.type = pointee}};
  weir_memory_layout layout = weir_memory_layout_of(lowering, place->view);
  if (layout.has_no_stride)
    return weir_no_match(b, "the elements of %s have no size", weir_type_text(pointee));

  const weir_place *known = weir_map_get(&lowering->places, WEIR_KEY(place->address));
  if (known && (known->component || known->view.type == pointee)) *place = *known;
  else if (known) place->alignment = known->alignment;
  else place->alignment = assumed_alignment(lowering, place->address, &layout);
  return WEIR_OK;
}
