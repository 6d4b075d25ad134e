// Gives variables their memory: a resource, an allocation, or a constant global.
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

// ---- Patterns

static weir_status lower_variable(weir_builder *b, const weir_match *m) {
  weir_lowering *lowering = m->data;
  const weir_attr *table = weir_map_get(&lowering->table_of, weir_op_id(m->op));
  if (table) return weir_lower_table(b, m, table);
  const weir_type *type = weir_result_type(m->op);
  const char *refusal = weir_access_refusal(m, type, true);
  if (refusal) return weir_no_match(b, "%s", refusal);

  bool has_planes = weir_facts_of(lowering, weir_spirv_pointee(type)).has_logical_pointer;
  uint64_t size = weir_align_up(weir_variable_size(type), has_planes ? 8 : 1);
  weir_value *base = weir_allocate(b, lowering, WEIR_SIMT_PRIVATE, size);
  weir_pointer pointer = weir_pointer_to(type, base, weir_llvm_i64(b, size));
  if (has_planes)
    pointer.planes = weir_allocate(b, lowering, WEIR_SIMT_PRIVATE, size * WEIR_POINTER_PLANES);
  return weir_replace_with_pointer(b, m, pointer);
}

/// Blocks have explicit layout, and are all views of one memory.
static weir_status lower_workgroup(weir_builder *b, const weir_match *m, const weir_op *variable) {
  weir_lowering *lowering = m->data;
  const weir_type *type = weir_result_type(m->op);
  const weir_attr *initializer = weir_op_attr(variable, "initializer");
  if (initializer && !weir_is_null_or_undef(weir_spirv_typed_value(initializer)) &&
      !weir_is_null_or_undef(initializer))
    return weir_no_match(b, "the initializer of workgroup memory must be a null constant");
  if (!weir_spirv_layout_of((weir_spirv_view){.type = weir_spirv_pointee(type)}).is_known)
    return weir_no_match(b, "the variable has no known size");

  bool is_view = weir_is_block(weir_without_arrays(weir_spirv_pointee(type)));
  uint64_t size = is_view ? lowering->workgroup_blocks : weir_variable_size(type);
  uint64_t key = is_view ? 0 : WEIR_KEY(variable);
  weir_value *base = weir_map_get(&lowering->allocation_of, key);
  if (!base) base = weir_allocate(b, lowering, WEIR_SIMT_WORKGROUP, size);
  weir_map_put(lowering->arena, &lowering->allocation_of, key, base);
  return weir_replace_with_pointer(b, m, weir_pointer_to(type, base, weir_llvm_i64(b, size)));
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
  pointer.is_volatile = weir_has_coherence(weir_spirv_op_decorations(variable));
  if (binding->slot.is_array && !weir_is_table_pointer(type))
    pointer = weir_follow_descriptor(b, m, pointer);
  return weir_replace_with_pointer(b, m, pointer);
}

static weir_status lower_input(weir_builder *b, const weir_match *m, const weir_op *variable) {
  int64_t built_in = weir_spirv_decoration_word(
      weir_spirv_op_decoration(variable, WEIR_SPIRV_DECORATION_BUILT_IN), -1);
  weir_value *value = weir_build_built_in(b, m->data, built_in, weir_converted_result_type(m));
  if (value) return weir_replace(b, m->op, value);
  const char *name = weir_enum_name(&weir_spirv_built_in_attr_def, built_in);
  if (!name) return weir_no_match(b, "a compute kernel's only inputs are built-ins");
  return weir_no_match(b, "a compute kernel has no built-in %s of type %s", name,
                       weir_type_text(weir_converted_result_type(m)));
}

static weir_status lower_address(weir_builder *b, const weir_match *m) {
  const weir_lowering *lowering = m->data;
  const weir_op *variable = weir_symbol_lookup(lowering->module, weir_op_attr(m->op, "variable"));
  if (!weir_op_is(variable, &weir_spirv_global_variable_op))
    return weir_no_match(b, "only variables have addresses on the CPU");
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(weir_result_type(m->op));
  switch (storage) {
  case WEIR_SPIRV_STORAGE_CLASS_INPUT: return lower_input(b, m, variable);
  case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP: return lower_workgroup(b, m, variable);
  case WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER:
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM:
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: return lower_resource(b, m, variable);
  default:
    return weir_no_match(
        b, "the storage class %s is not supported on the CPU",
        weir_attr_text(weir_enum_attr(b->context, &weir_spirv_storage_class_attr_def, storage)));
  }
}

const weir_patterns weir_variable_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_variable_op, .rewrite = lower_variable},
                  {.root = &weir_spirv_addressof_op, .rewrite = lower_address});
