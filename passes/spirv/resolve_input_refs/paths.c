// Paths into objects, and the pointers that they come from.
#include <weir/internal/spirv_semantics.h>

#include "resolve.h"

const weir_path *weir_intern_path(weir_resolver *r, weir_path path) {
  const weir_path *known =
      weir_string_map_get(&r->paths, (weir_string){(const char *)&path, sizeof path});
  if (known) return known;
  weir_path *added = weir_arena_copy(r->arena, &path, 1, sizeof path);
  *weir_string_map_slot(r->arena, &r->paths, (weir_string){(const char *)added, sizeof path}) =
      added;
  return added;
}

const weir_path *weir_prepend_index(weir_resolver *r, weir_value *index, const weir_path *rest) {
  const weir_attr *constant = weir_value_constant(index);
  bool is_literal = weir_attr_is(constant, &weir_integer_attr_def) &&
                    (uint64_t)weir_attr_int(constant) <= UINT32_MAX;
  if (!is_literal) return weir_intern_path(r, (weir_path){.index = index, .rest = rest});
  return weir_intern_path(r,
                          (weir_path){.literal = (uint64_t)weir_attr_int(constant), .rest = rest});
}

const weir_path *weir_prepend_literals(weir_resolver *r, const weir_attr *words,
                                       const weir_path *rest) {
  for (size_t i = weir_attr_elements(words).count; i-- > 0;)
    rest = weir_intern_path(r, (weir_path){.literal = weir_spirv_word_at(words, i), .rest = rest});
  return rest;
}

weir_overlap weir_compare_paths(const weir_path *outer, const weir_path **inner,
                                bool indices_are_current) {
  const weir_path *rest = *inner;
  bool is_certain = true;
  for (; outer && rest; outer = outer->rest, rest = rest->rest) {
    if (outer->index || rest->index)
      is_certain &= indices_are_current && outer->index == rest->index && !rest->swizzle;
    else if (outer->literal != rest->literal) return WEIR_APART;
  }
  if (outer || !is_certain) return WEIR_MAY_OVERLAP;
  *inner = rest;
  return WEIR_CONTAINS;
}

weir_place weir_split_pointer(weir_resolver *r, weir_value *pointer, const weir_path *rest) {
  // Code that never runs may define a pointer by itself, so a second cursor watches for a cycle.
  const weir_value *slow = pointer;
  for (bool moves_slow = false;; moves_slow = !moves_slow) {
    const weir_op *op = weir_value_op(pointer);
    if (!weir_spirv_is_access_chain(op) && !weir_op_is(op, &weir_spirv_copy_object_op)) break;
    weir_values operands = weir_op_operands(op);
    for (size_t i = operands.count; i-- > 1;) rest = weir_prepend_index(r, operands.at[i], rest);
    pointer = operands.at[0];
    if (moves_slow) slow = weir_op_operand(weir_value_op(slow), 0);
    if (pointer == slow) break;
  }
  return (weir_place){pointer, rest};
}

bool weir_points_into(const weir_value *value, weir_spirv_storage_class storage) {
  return weir_spirv_points_into(weir_value_type(value), storage);
}

bool weir_is_interpolation(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_gl_interpolate_at_centroid_op) ||
         weir_op_is(op, &weir_spirv_gl_interpolate_at_sample_op) ||
         weir_op_is(op, &weir_spirv_gl_interpolate_at_offset_op);
}
