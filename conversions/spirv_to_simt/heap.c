// SPV_EXT_descriptor_heap, as far as plain data goes: the resource heap is one more buffer. Kernels
// trust their descriptors, so none may come from bytes that the program wrote.
#include "lowering.h"
#include <weir/dispatch.h>
#include <weir/specialize.h>

// Older grammars lack these numbers.
enum { RESOURCE_HEAP = 5123, ARRAY_STRIDE_ID, OFFSET_ID, HEAP_CAPABILITY = 5128, CONSTANT_SIZE_OF };
enum { TYPE_BUFFER = 5115 };

enum { DESCRIPTOR_SIZE = 32 };

/// Takes the decoration out of the list, if it is there and names a number.
static int64_t take_number(weir_arena *arena, weir_attrs *decorations, int kind) {
  const weir_attr *taken = weir_spirv_find_decoration(*decorations, (weir_spirv_decoration)kind);
  int64_t number = weir_spirv_decoration_word(taken, -1);
  if (number < 0) return -1;
  weir_attr_vector rest = {0};
  for (size_t i = 0; i < decorations->count; i++)
    if (decorations->at[i] != taken) weir_push(arena, &rest, decorations->at[i]);
  *decorations = WEIR_AS(weir_attrs, rest);
  return number;
}

/// Descriptors become bytes, so that what follows them has a place.
static const weir_type *as_data(weir_substitution *s, const weir_type *type) {
  if (weir_is_spirv_array(type)) {
    weir_spirv_type_spec spec = weir_spirv_type_spec_of(weir_substitute_type(s, type));
    spec.element = as_data(s, spec.element);
    return weir_spirv_type_from_spec(&spec);
  }
  if (weir_is_descriptor(type) || (int)weir_spirv_type_opcode(type) == TYPE_BUFFER)
    return weir_spirv_array_type(weir_integer_type(weir_type_context(type), 8), DESCRIPTOR_SIZE, 1);
  return weir_spirv_is_pointer(type) ? type : weir_substitute_type(s, type);
}

static const weir_type *with_literal_layout(const weir_type *type, void *data) {
  weir_substitution *s = data;
  if (weir_is_spirv_array(type)) {
    weir_spirv_type_spec spec = weir_spirv_type_spec_of(type);
    int64_t stride = take_number(s->arena, &spec.decorations, ARRAY_STRIDE_ID);
    spec.stride = (uint32_t)stride;
    return stride < 0 ? type : weir_spirv_type_from_spec(&spec);
  }
  if (!weir_type_is(type, &weir_spirv_struct_type_def)) return type;
  size_t count = weir_spirv_element_count(type);
  weir_spirv_member *members = WEIR_NEW(s->arena, weir_spirv_member, count);
  bool has_changed = false;
  for (size_t i = 0; i < count; i++) {
    weir_spirv_member old = members[i] = weir_spirv_struct_member(type, i);
    int64_t offset = take_number(s->arena, &members[i].decorations, OFFSET_ID);
    if (offset >= 0) members[i].offset = offset;
    members[i].type = as_data(s, old.type);
    has_changed |= offset >= 0 || members[i].type != old.type;
  }
  if (!has_changed) return type;
  weir_spirv_struct_body body = {members, count, .decorations = weir_spirv_type_decorations(type)};
  return weir_spirv_struct_type(weir_type_context(type), &body);
}

static weir_status give_size(weir_op *op) {
  weir_builder b = weir_builder_before(op);
  weir_string name = weir_spirv_declaration_sym_name(op);
  const weir_type *type = weir_spirv_declaration_type(op);
  if (!weir_is_integer(type)) return weir_op_error(op, "must give an integer");
  weir_op_set_attr(op, "sym_name", NULL);
  weir_spirv_spec_constant(&b, name, weir_integer_attr(type, DESCRIPTOR_SIZE));
  return weir_erase(&b, op);
}

static void bind_heap(weir_op *variable) {
  weir_context *ctx = weir_op_context(variable);
  weir_spirv_undecorate(variable, WEIR_SPIRV_DECORATION_BUILT_IN);
  weir_spirv_decorate(variable, weir_spirv_decoration_with_word(
                                    ctx, WEIR_SPIRV_DECORATION_DESCRIPTOR_SET, WEIR_HEAP_SET));
  weir_spirv_decorate(variable, weir_spirv_decoration_with_word(ctx, WEIR_SPIRV_DECORATION_BINDING,
                                                                WEIR_HEAP_BINDING));
}

weir_status weir_bind_resource_heap(weir_arena *arena, weir_op *module) {
  const weir_op *first = weir_block_first_op(weir_op_body(module));
  if (!first || !weir_spirv_declares(first, (weir_spirv_capability)HEAP_CAPABILITY)) return WEIR_OK;
  weir_for_each_op (op, weir_op_body(module))
    if (weir_op_is(op, &weir_spirv_declaration_op) &&
        (int)weir_spirv_declaration_opcode(op) == CONSTANT_SIZE_OF && give_size(op))
      return WEIR_FAILED;
  if (weir_run_pass(module, &weir_spirv_specialize_pass, NULL)) return WEIR_FAILED;
  weir_substitution s = {.arena = arena, .type = with_literal_layout, .data = &s};
  weir_for_each_op (op, weir_op_body(module)) {
    weir_substitute_within(&s, op);
    const weir_attr *built_in = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_BUILT_IN);
    if (weir_spirv_decoration_word(built_in, 0) == RESOURCE_HEAP) bind_heap(op);
  }
  return WEIR_OK;
}
