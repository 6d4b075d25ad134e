// Gives variables their memory: a resource, an allocation, or a constant global. A built-in is a
// private variable that starts with its value.
#include "pointer.h"

static weir_builder at_entry(const weir_builder *b, const weir_lowering *lowering) {
  weir_builder entry = *b;
  weir_builder_move_before(&entry, weir_block_first_op(weir_op_body(lowering->kernel)));
  return entry;
}

uint64_t weir_variable_size(const weir_type *pointer_type) {
  weir_spirv_layout layout = weir_spirv_layout_of(weir_pointer_to(pointer_type, NULL, NULL).view);
  return layout.is_known ? WEIR_MAX(layout.size, layout.extent) : UINT64_C(1) << 60;
}

bool weir_take_bytes(weir_builder *b, uint64_t *taken, uint64_t size, int limit, const char *kind) {
  *taken += WEIR_MIN(size, (uint64_t)limit + 1);
  if (*taken > (uint64_t)limit)
    weir_builder_fail(b, "the kernel passes the limit of %d MiB of %s", limit >> 20, kind);
  return !b->status;
}

weir_value *weir_allocate(weir_builder *b, weir_lowering *lowering, weir_simt_space space,
                          uint64_t size) {
  if (space == WEIR_SIMT_WORKGROUP)
    weir_take_bytes(b, &lowering->allocated[space], size, WEIR_MAX_WORKGROUP_BYTES,
                    "workgroup memory");
  else
    weir_take_bytes(b, &lowering->allocated[space], size, WEIR_MAX_PRIVATE_BYTES,
                    "private memory for each invocation");
  weir_builder entry = at_entry(b, lowering);
  weir_value *base = weir_simt_allocate(&entry, space, (int64_t)size);
  b->status = entry.status;
  return base;
}

static weir_value *allocate_once(weir_builder *b, weir_lowering *lowering, uint64_t key,
                                 weir_simt_space space, uint64_t size) {
  weir_value *base = weir_map_get(&lowering->allocation_of, key);
  if (!base) base = weir_allocate(b, lowering, space, size);
  weir_map_put(lowering->arena, &lowering->allocation_of, key, base);
  return base;
}

// ---- Alignment. An allocation that needs more than all have gets that many bytes to spare, if
// the kernel could tell.

uint64_t weir_alignment_of(weir_builder *b, const weir_op *variable, const weir_type *type) {
  uint64_t alignment = weir_spirv_layout_of(weir_pointer_to(type, NULL, NULL).view).alignment;
  weir_attrs decorations = weir_spirv_op_decorations(variable);
  for (size_t i = 0; i < decorations.count; i++) {
    weir_spirv_decoration kind = weir_spirv_decoration_kind(decorations.at[i]);
    if (kind == WEIR_SPIRV_DECORATION_ALIGNMENT || kind == WEIR_SPIRV_DECORATION_ALIGNMENT_ID)
      alignment = WEIR_MAX(alignment, (uint64_t)weir_spirv_decoration_word(decorations.at[i], 1));
  }
  if (alignment > WEIR_MAX_ALIGNMENT || alignment & (alignment - 1))
    weir_builder_fail(b, "a variable's alignment must be a power of two of at most %d, not %llu",
                      WEIR_MAX_ALIGNMENT, (unsigned long long)alignment);
  return b->status ? WEIR_USUAL_ALIGNMENT : WEIR_MAX(alignment, WEIR_USUAL_ALIGNMENT);
}

weir_pointer weir_allocate_variable(weir_builder *b, const weir_match *m, const weir_op *variable,
                                    uint64_t key, uint64_t size) {
  const weir_type *type = weir_result_type(m->op);
  bool is_shared = weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_WORKGROUP;
  const weir_lowering *lowering = m->data;
  uint64_t alignment = lowering->reveals_addresses ? weir_alignment_of(b, variable, type) : 0;
  size += alignment > WEIR_USUAL_ALIGNMENT ? alignment : 0;
  weir_value *base = is_shared ? allocate_once(b, m->data, key, WEIR_SIMT_WORKGROUP, size)
                               : weir_allocate(b, m->data, WEIR_SIMT_PRIVATE, size);
  weir_pointer pointer = weir_pointer_to(type, base, weir_llvm_i64(b, (int64_t)size));
  if (variable != m->op || !is_shared) pointer.variable = variable;
  if (is_shared) weir_note_site(b, m->data, weir_value_op(base), &pointer);
  if (alignment > WEIR_USUAL_ALIGNMENT) {
    weir_value *start = weir_llvm_ptrtoint(b, weir_int_type(b, 64), base);
    pointer.varying = weir_llvm_and_imm(b, weir_llvm_mul_imm(b, start, -1), (int64_t)alignment - 1);
  }
  return pointer;
}

// ---- Variables with memory

static weir_status lower_variable(weir_builder *b, const weir_match *m) {
  weir_lowering *lowering = m->data;
  const weir_attr *table = weir_map_get(&lowering->table_of, weir_op_id(m->op));
  if (table) return weir_lower_table(b, m, table);
  const weir_type *type = weir_result_type(m->op);
  const char *refusal = weir_access_refusal(m, type, true);
  if (refusal) return weir_no_match(b, "%s", refusal);

  bool has_planes = weir_facts_of(lowering, weir_spirv_pointee(type)).has_logical_pointer;
  uint64_t size = weir_align_up(weir_variable_size(type), has_planes ? 8 : 1);
  weir_pointer pointer = weir_allocate_variable(b, m, m->op, 0, size);
  if (has_planes)
    pointer.planes = weir_allocate(b, lowering, WEIR_SIMT_PRIVATE, size * WEIR_POINTER_PLANES);
  return weir_replace_with_pointer(b, m, pointer);
}

static weir_status lower_workgroup(weir_builder *b, const weir_match *m, const weir_op *variable) {
  weir_lowering *lowering = m->data;
  const weir_type *type = weir_result_type(m->op);
  const weir_attr *initializer = weir_op_attr(variable, "initializer");
  if (initializer && !weir_is_null_or_undef(weir_spirv_typed_value(initializer)) &&
      !weir_is_null_or_undef(initializer))
    return weir_no_match(b, "the initializer of workgroup memory must be a null constant");
  if (!weir_spirv_layout_of((weir_spirv_view){.type = weir_spirv_pointee(type)}).is_known)
    return weir_no_match(b, "the variable has no known size");

  if (lowering->workgroup_blocks && weir_may_be_overlaid(variable))
    return weir_replace_with_pointer(
        b, m, weir_allocate_variable(b, m, variable, 0, lowering->workgroup_blocks));
  const weir_type *laid_out = weir_as_laid_out(lowering, type);
  weir_pointer pointer =
      weir_allocate_variable(b, m, variable, WEIR_KEY(variable), weir_variable_size(laid_out));
  pointer.view = weir_pointer_to(laid_out, NULL, NULL).view;
  return weir_replace_with_pointer(b, m, pointer);
}

weir_pointer weir_pointer_to_binding(weir_builder *b, const weir_lowering *lowering,
                                     const weir_type *type, weir_simt_binding *binding) {
  if (!binding->resource) {
    weir_builder entry = at_entry(b, lowering);
    binding->resource = weir_simt_resource(&entry, binding->number);
    binding->slot.used = true;
  }
  weir_pointer pointer = weir_pointer_to(type, weir_simt_resource_base(binding->resource),
                                         weir_simt_resource_size(binding->resource));
  pointer.binding = binding;
  return pointer;
}

static weir_status lower_resource(weir_builder *b, const weir_match *m, const weir_op *variable) {
  weir_lowering *lowering = m->data;
  weir_simt_binding *binding = weir_map_get(&lowering->binding_of, WEIR_KEY(variable));
  if (!binding) return weir_no_match(b, "the variable has no binding");
  const weir_type *type = weir_result_type(m->op);
  weir_pointer pointer = weir_pointer_to_binding(b, lowering, type, binding);
  pointer.variable = variable;
  pointer.is_volatile = weir_has_coherence(weir_spirv_op_decorations(variable));
  if (binding->slot.is_array && !weir_is_table_pointer(type))
    pointer = weir_follow_descriptor(b, m, pointer);
  return weir_replace_with_pointer(b, m, pointer);
}

// ---- Built-ins

static const weir_attr *built_in_of(const weir_type *block, size_t member) {
  if (!weir_type_is(block, &weir_spirv_struct_type_def) || !weir_spirv_element_count(block))
    return NULL;
  return weir_spirv_find_decoration(weir_spirv_struct_member(block, member).decorations,
                                    WEIR_SPIRV_DECORATION_BUILT_IN);
}

static void store_built_in(weir_builder *b, const weir_match *m, weir_pointer place,
                           const weir_attr *decoration) {
  const weir_lowering *lowering = m->data;
  if (!decoration && built_in_of(place.view.type, 0)) {
    for (size_t i = 0; i < weir_spirv_element_count(place.view.type); i++)
      store_built_in(b, m, weir_pointer_member(place, i), built_in_of(place.view.type, i));
    return;
  }
  int64_t built_in = weir_spirv_decoration_word(decoration, -1);
  const char *name = weir_enum_name(&weir_spirv_built_in_attr_def, built_in);
  weir_value *value = NULL;
  if (weir_is_integer(weir_element_type(place.view.type))) {
    const weir_type *type = weir_convert_type(m, place.view.type);
    if (lowering->opencl) value = weir_build_work_item(b, lowering, built_in, type);
    if (!value) value = weir_build_built_in(b, lowering, built_in, type);
  }
  if (value) weir_store_pointee(b, m, place, value);
  else if (name && strstr(name, "Heap"))
    weir_builder_fail(b, "samplers cannot come from a heap on the CPU");
  else if (!name) weir_builder_fail(b, "a compute kernel's only inputs are built-ins");
  else
    weir_builder_fail(b, "a compute kernel has no built-in %s of type %s", name,
                      weir_type_text(place.view.type));
}

/// Whether the pointer only leads to loads at constant offsets.
static bool needs_no_address(weir_arena *arena, weir_value *pointer) {
  weir_value_vector pending = {0};
  weir_push(arena, &pending, pointer);
  while (pending.count) {
    weir_value *next = weir_pop(&pending);
    weir_for_each_use (use, next) {
      const weir_op *user = weir_use_op(use);
      if (weir_op_is(user, &weir_spirv_load_op)) continue;
      if (!weir_is_any_access_chain(user)) return false;
      for (size_t i = 1; i < weir_op_operands(user).count; i++)
        if (!weir_plain_constant(weir_op_operand(user, i))) return false;
      weir_push(arena, &pending, weir_op_result(user, 0));
    }
  }
  return true;
}

static weir_status lower_built_in(weir_builder *b, const weir_match *m) {
  weir_lowering *lowering = m->data;
  const weir_op *variable = weir_addressed_variable(m);
  const weir_type *type = weir_result_type(m->op);
  const weir_attr *decoration =
      variable ? weir_spirv_op_decoration(variable, WEIR_SPIRV_DECORATION_BUILT_IN) : NULL;
  if (!decoration && !(variable && built_in_of(weir_spirv_pointee(type), 0)) &&
      weir_spirv_pointer_storage_class(type) != WEIR_SPIRV_STORAGE_CLASS_INPUT)
    return weir_no_match(b, "it is not a built-in");
  uint64_t size = weir_variable_size(type);
  weir_pointer pointer = weir_pointer_to(type, NULL, weir_llvm_i64(b, (int64_t)size));
  pointer.storage = WEIR_SPIRV_STORAGE_CLASS_FUNCTION;
  if (needs_no_address(weir_match_arena(m), weir_op_result(m->op, 0)))
    pointer.scalars = WEIR_NEW(lowering->arena, weir_map, 1);
  else pointer.base = allocate_once(b, lowering, WEIR_KEY(variable), WEIR_SIMT_PRIVATE, size);
  store_built_in(b, m, pointer, decoration);
  return weir_replace_with_pointer(b, m, pointer);
}

// ---- Any global variable

weir_op *weir_addressed_variable(const weir_match *m) {
  const weir_lowering *lowering = m->data;
  weir_op *symbol = weir_symbol_lookup(lowering->module, weir_op_attr(m->op, "variable"));
  return weir_op_is(symbol, &weir_spirv_global_variable_op) ? symbol : NULL;
}

static weir_status lower_address(weir_builder *b, const weir_match *m) {
  const weir_op *variable = weir_addressed_variable(m);
  if (!variable) return weir_no_match(b, "only variables have addresses on the CPU");
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(weir_result_type(m->op));
  switch (storage) {
  case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP: return lower_workgroup(b, m, variable);
  case WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER:
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM:
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT:
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: return lower_resource(b, m, variable);
  default:
    return weir_no_match(
        b, "the storage class %s is not supported on the CPU",
        weir_attr_text(weir_enum_attr(b->context, &weir_spirv_storage_class_attr_def, storage)));
  }
}

const weir_patterns weir_variable_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_variable_op, .rewrite = lower_variable},
                  {.root = &weir_spirv_addressof_op, .rewrite = lower_built_in, .benefit = 1},
                  {.root = &weir_spirv_addressof_op, .rewrite = lower_address});
