// Access chains, and the other ops that make or compare pointers.
//
// A chain through a type that LLVM lays out rightly is one typed getelementptr, as in MLIR. Any
// other adds up bytes.
#include "lowering.h"

/// One index of a chain.
typedef struct step {
  weir_value *index; ///< NULL for a member of a struct.
  int64_t member;
  uint64_t bytes; ///< The member's offset, or the stride.
} step;

typedef struct chain {
  weir_place place; ///< Where the steps so far lead, but for the address.
  WEIR_VECTOR(step) steps;
  bool is_native;
} chain;

static void add_step(const weir_match *m, chain *c, step next) {
  c->place.alignment = alignment_after(c->place.alignment, next.bytes);
  weir_push(weir_match_arena(m), &c->steps, next);
}

static uint64_t pointer_stride(const weir_match *m, weir_spirv_view pointee) {
  uint64_t given = weir_spirv_type_stride(type_of(weir_op_operand(m->op, 0)));
  return given ? given : weir_memory_layout_of(m->data, pointee).size;
}

static weir_status step_inside(weir_builder *b, const weir_match *m, chain *c, weir_value *index) {
  weir_spirv_view view = c->place.view;
  size_t member = 0;
  if (weir_is_vector(view.type) && weir_is_bool(weir_element_type(view.type))) {
    c->place.component = index;
    return WEIR_OK;
  }
  if (weir_type_is(view.type, &weir_spirv_struct_type_def)) {
    member = (size_t)weir_attr_int(weir_value_constant(index));
    if (!weir_value_constant(index) || member >= weir_spirv_element_count(view.type))
      return weir_no_match(b, "an index into a struct must be a constant that names a member");
    add_step(m, c, (step){NULL, (int64_t)member, weir_memory_offset(m->data, view, member)});
  } else {
    add_step(m, c, (step){.index = index, .bytes = weir_memory_stride(m->data, view)});
  }
  c->place.view = weir_spirv_element_view(view, member);
  return WEIR_OK;
}

static weir_value *typed_address(weir_builder *b, const weir_match *m, const chain *c,
                                 const weir_type *pointee, bool has_element) {
  weir_arena *arena = weir_match_arena(m);
  weir_value_vector operands = {0};
  weir_int_vector indices = {0};
  if (!has_element) {
    weir_push(arena, &operands, weir_llvm_int_like(b, m->operands.at[1], 0));
    weir_push(arena, &indices, WEIR_LLVM_DYNAMIC_INDEX);
  }
  for (const step *s = c->steps.at; s < c->steps.at + c->steps.count; s++) {
    if (s->index) weir_push(arena, &operands, s->index);
    weir_push(arena, &indices, s->index ? WEIR_LLVM_DYNAMIC_INDEX : s->member);
  }
  return weir_llvm_getelementptr(b, c->place.address, WEIR_AS(weir_values, operands),
                                 WEIR_AS(weir_ints, indices), weir_convert_type(m, pointee));
}

static weir_value *byte_address(weir_builder *b, const chain *c) {
  const weir_type *i64 = weir_integer_type(b->context, 64);
  uint64_t fixed = 0;
  for (size_t i = 0; i < c->steps.count; i++)
    if (!c->steps.at[i].index) fixed += c->steps.at[i].bytes;
  weir_value *offset = weir_llvm_constant_int(b, i64, (int64_t)fixed);
  for (size_t i = 0; i < c->steps.count; i++) {
    if (!c->steps.at[i].index) continue;
    weir_value *index = weir_llvm_resize(b, i64, c->steps.at[i].index, true);
    weir_value *bytes = weir_llvm_mul_imm(b, index, (int64_t)c->steps.at[i].bytes);
    offset = weir_llvm_add(b, offset, bytes);
  }
  return weir_llvm_byte_offset(b, c->place.address, offset);
}

/// Whether the place's type alone would be read in the same way.
static bool is_ordinary(weir_llvm_lowering *lowering, const weir_place *place) {
  const weir_type *type = place->view.type;
  if (place->component) return false;
  if (!place->view.matrix_stride) return true;
  weir_memory_layout plain = weir_memory_layout_of(lowering, (weir_spirv_view){.type = type});
  weir_memory_layout actual = weir_memory_layout_of(lowering, place->view);
  return plain.size == actual.size && (!place->view.row_major || !weir_spirv_is_composite(type));
}

enum { HAS_ELEMENT = 1 };

static weir_status lower_chain(weir_builder *b, const weir_match *m) {
  weir_llvm_lowering *lowering = m->data;
  bool has_element = m->pattern->arg == HAS_ELEMENT;
  if (m->operands.count == 1) return weir_replace(b, m->op, m->operands.at[0]);
  chain c = {0};
  if (weir_find_place(b, m, 0, &c.place) != WEIR_OK) return WEIR_NO_MATCH;
  if (c.place.component) return weir_no_match(b, "it starts from a component of a vector of bools");
  weir_spirv_view start = c.place.view;
  weir_memory_layout layout = weir_memory_layout_of(lowering, start);
  c.is_native = layout.is_native && (!has_element || pointer_stride(m, start) == layout.size);

  if (has_element) add_step(m, &c, (step){m->operands.at[1], 0, pointer_stride(m, start)});
  for (size_t i = 1 + has_element; i < m->operands.count; i++)
    if (step_inside(b, m, &c, m->operands.at[i]) != WEIR_OK) return WEIR_NO_MATCH;
  if (!is_ordinary(lowering, &c.place) && weir_pointer_escapes(weir_op_result(m->op, 0)))
    return weir_no_match(b, "a pointer into a strided matrix or a vector of bools can only be "
                            "loaded from or stored to");

  c.place.is_in_foreign_layout |= !c.is_native;
  c.place.address =
      c.is_native ? typed_address(b, m, &c, start.type, has_element) : byte_address(b, &c);
  weir_map_put(lowering->arena, &lowering->places, WEIR_KEY(c.place.address),
               weir_arena_copy(lowering->arena, &c.place, 1, sizeof c.place));
  return weir_replace(b, m->op, c.place.address);
}

// ---- Casts and comparisons

static weir_value *to_address_space(weir_builder *b, const weir_formula_args *in) {
  return type_of(in->x) == in->type ? in->x : weir_llvm_addrspacecast(b, in->type, in->x);
}

static const weir_type *integer_as_wide_as(const weir_type *type) {
  return weir_integer_type(weir_type_context(type),
                           weir_element_width(type) * (unsigned)weir_element_count(type));
}

/// The value patterns have taken the casts between numbers.
static weir_value *reinterpret_pointer(weir_builder *b, const weir_formula_args *in) {
  if (!weir_llvm_is_ptr(type_of(in->x))) {
    weir_value *integer = weir_llvm_reinterpret(b, integer_as_wide_as(type_of(in->x)), in->x);
    return weir_llvm_inttoptr(b, in->type, integer);
  }
  if (weir_llvm_is_ptr(in->type)) return to_address_space(b, in);
  weir_value *integer = weir_llvm_ptrtoint(b, integer_as_wide_as(in->type), in->x);
  return weir_llvm_reinterpret(b, in->type, integer);
}

static weir_value *pointer_comparison(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_icmp(b, (weir_llvm_predicate)in->variant, in->x, in->y);
}

static weir_status lower_difference(weir_builder *b, const weir_match *m) {
  weir_place place;
  if (weir_find_place(b, m, 0, &place) != WEIR_OK) return WEIR_NO_MATCH;
  uint64_t stride = pointer_stride(m, place.view);
  if (stride == 0) return weir_no_match(b, "the elements have no size");
  const weir_type *i64 = weir_integer_type(b->context, 64);
  weir_value *first = weir_llvm_ptrtoint(b, i64, m->operands.at[0]);
  weir_value *second = weir_llvm_ptrtoint(b, i64, m->operands.at[1]);
  weir_value *bytes = weir_llvm_sub(b, first, second);
  weir_value *count = weir_llvm_sdiv_imm(b, bytes, (int64_t)stride);
  return weir_replace(b, m->op, weir_llvm_resize(b, weir_converted_result_type(m), count, true));
}

static weir_status refuse_length(weir_builder *b, const weir_match *m) {
  (void)m;
  return weir_no_match(b, "a plain pointer does not carry its buffer's size; --spirv-to-cpu does");
}

// clang-format off
const weir_patterns weir_spirv_pointers_to_llvm = WEIR_PATTERNS(
    REWRITE(access_chain, lower_chain),
    REWRITE(in_bounds_access_chain, lower_chain),
    REWRITE(ptr_access_chain, lower_chain, HAS_ELEMENT),
    REWRITE(in_bounds_ptr_access_chain, lower_chain, HAS_ELEMENT),
    REWRITE(array_length, refuse_length),
    BECOMES(convert_ptr_to_u, ptrtoint),
    BECOMES(convert_u_to_ptr, inttoptr),
    FORMULA(ptr_cast_to_generic, to_address_space),
    FORMULA(generic_cast_to_ptr, to_address_space),
    FORMULA(bitcast, reinterpret_pointer),
    FORMULA(ptr_equal, pointer_comparison, WEIR_LLVM_EQ),
    FORMULA(ptr_not_equal, pointer_comparison, WEIR_LLVM_NE),
    REWRITE(ptr_diff, lower_difference));
// clang-format on
