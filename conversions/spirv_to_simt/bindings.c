// The slots of a shader's interface, and what is known about who writes them.
#include "lowering.h"
#include <weir/dispatch.h>

static int64_t decoration_word(const weir_op *op, weir_spirv_decoration kind, int64_t otherwise) {
  return weir_spirv_decoration_word(weir_spirv_op_decoration(op, kind), otherwise);
}

static bool is_at(const weir_op *variable, uint32_t set, uint32_t binding) {
  return (uint32_t)decoration_word(variable, WEIR_SPIRV_DECORATION_DESCRIPTOR_SET, 0) == set &&
         (uint32_t)decoration_word(variable, WEIR_SPIRV_DECORATION_BINDING, 0) == binding;
}

/// GLSL's memory qualifiers end up on the variable, or on every member of its block.
static bool is_qualified(const weir_op *variable, const weir_type *block,
                         weir_spirv_decoration kind) {
  if (weir_spirv_op_decoration(variable, kind)) return true;
  if (!weir_type_is(block, &weir_spirv_struct_type_def)) return false;
  for (size_t i = 0; i < weir_spirv_element_count(block); i++)
    if (!weir_spirv_find_decoration(weir_spirv_struct_member(block, i).decorations, kind))
      return false;
  return true;
}

static bool holds_descriptors(const weir_type *type, weir_slot_kind *kind) {
  return weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT &&
         weir_descriptor_kind(weir_without_arrays(weir_spirv_pointee(type)), kind);
}

/// The kind that serves variables of two kinds on one binding.
static weir_slot_kind common_kind(weir_slot_kind a, weir_slot_kind b) {
  if (a == b) return a;
  if (a < WEIR_SLOT_SAMPLER) return WEIR_SLOT_STORAGE;
  return WEIR_MIN(a, b) <= WEIR_SLOT_COMBINED ? WEIR_SLOT_COMBINED : WEIR_SLOT_SAMPLED_IMAGE;
}

static weir_slot_kind kind_of(const weir_type *type) {
  weir_slot_kind kind;
  if (holds_descriptors(type, &kind)) return kind;
  switch (weir_spirv_pointer_storage_class(type)) {
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: return WEIR_SLOT_PUSH;
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM: {
    weir_attrs block = weir_spirv_type_decorations(weir_without_arrays(weir_spirv_pointee(type)));
    if (!weir_spirv_find_decoration(block, WEIR_SPIRV_DECORATION_BUFFER_BLOCK))
      return WEIR_SLOT_UNIFORM;
    return WEIR_SLOT_STORAGE;
  }
  default: return WEIR_SLOT_STORAGE;
  }
}

static void widen_array(weir_slot *slot, const weir_type *array) {
  uint64_t count = 1;
  for (; weir_is_spirv_array(array); array = weir_spirv_element_type(array, 0))
    count = WEIR_MIN(count * weir_spirv_element_count(array), UINT32_MAX);
  bool is_unsized = count == 0 || (slot->is_array && slot->count == 0);
  slot->count = is_unsized ? 0 : WEIR_MAX(slot->count, (uint32_t)count);
  slot->is_array = true;
}

static void add_view(weir_lowering *lowering, weir_simt_binding *binding, const weir_op *variable) {
  const weir_type *type = weir_spirv_symbol_type(variable), *pointee = weir_spirv_pointee(type);
  const weir_type *block = weir_without_arrays(pointee);
  weir_slot_view view = {weir_spirv_debug_name(variable), pointee};
  weir_push(lowering->arena, &binding->views, view);
  binding->slot.kind = common_kind(binding->slot.kind, kind_of(type));
  if (weir_slot_has_record(&binding->slot)) weir_declare_image(lowering, binding, block);
  if (weir_is_table_pointer(type)) widen_array(&binding->slot, pointee);
  binding->is_restrict &= is_qualified(variable, block, WEIR_SPIRV_DECORATION_RESTRICT);
  binding->is_aliased |= is_qualified(variable, block, WEIR_SPIRV_DECORATION_ALIASED);
  lowering->has_coherent_memory |= weir_has_coherence(weir_spirv_op_decorations(variable)) ||
                                   weir_facts_of(lowering, pointee).has_coherent_member;
  weir_map_put(lowering->arena, &lowering->binding_of, WEIR_KEY(variable), binding);
}

/// All the buffers on one binding share a slot. So do its images and samplers, and all push
/// constants.
static void bind(weir_lowering *lowering, weir_string_map *bound, const weir_op *variable) {
  weir_slot slot = {.kind = kind_of(weir_spirv_symbol_type(variable))};
  const char *key = "push";
  if (slot.kind != WEIR_SLOT_PUSH) {
    if (!weir_spirv_op_decoration(variable, WEIR_SPIRV_DECORATION_BINDING)) return;
    slot.set = (uint32_t)decoration_word(variable, WEIR_SPIRV_DECORATION_DESCRIPTOR_SET, 0);
    slot.binding = (uint32_t)decoration_word(variable, WEIR_SPIRV_DECORATION_BINDING, 0);
    key = weir_arena_format(lowering->arena, "%u:%u", slot.set, slot.binding);
  }
  weir_simt_binding *buffer = NULL;
  if (weir_slot_has_record(&slot)) {
    buffer = *weir_string_map_slot(lowering->arena, bound, weir_str(key));
    key = weir_arena_format(lowering->arena, "%s image", key);
  }
  weir_simt_binding **binding =
      (weir_simt_binding **)weir_string_map_slot(lowering->arena, bound, weir_str(key));
  if (!*binding) {
    *binding = WEIR_NEW(lowering->arena, weir_simt_binding, 1);
    **binding = (weir_simt_binding){.slot = slot,
                                    .number = (int32_t)lowering->bindings.count,
                                    .is_restrict = true,
                                    .buffer = buffer};
    weir_push(lowering->arena, &lowering->bindings, *binding);
  }
  add_view(lowering, *binding, variable);
}

bool weir_may_be_overlaid(const weir_op *variable) {
  enum { UNTYPED_POINTERS = 4473 }; // Older grammars lack it.
  return weir_is_block(weir_without_arrays(weir_spirv_pointee(weir_spirv_symbol_type(variable)))) &&
         (weir_spirv_find_decoration(weir_spirv_op_decorations(variable),
                                     WEIR_SPIRV_DECORATION_ALIASED) ||
          !weir_spirv_declares(variable, (weir_spirv_capability)UNTYPED_POINTERS));
}

static void measure_workgroup_block(weir_lowering *lowering, const weir_op *variable,
                                    const weir_type *pointee) {
  bool is_explicit =
      !weir_op_attr(lowering->module, "vce_triple") ||
      weir_spirv_declares(variable, WEIR_SPIRV_CAPABILITY_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_KHR) ||
      weir_spirv_declares(variable,
                          WEIR_SPIRV_CAPABILITY_WORKGROUP_MEMORY_EXPLICIT_LAYOUT8_BIT_ACCESS_KHR) ||
      weir_spirv_declares(variable,
                          WEIR_SPIRV_CAPABILITY_WORKGROUP_MEMORY_EXPLICIT_LAYOUT16_BIT_ACCESS_KHR);
  if (!is_explicit || !weir_is_block(weir_without_arrays(pointee))) return;
  lowering->has_explicit_layout = true;
  if (!weir_may_be_overlaid(variable)) return;
  lowering->has_zeroed_block |= weir_op_attr(variable, "initializer") != NULL;
  weir_spirv_layout layout = weir_spirv_layout_of((weir_spirv_view){.type = pointee});
  if (layout.is_known)
    lowering->workgroup_blocks =
        WEIR_MAX(lowering->workgroup_blocks, WEIR_MAX(layout.size, layout.extent));
}

weir_status weir_collect_bindings(weir_lowering *lowering) {
  weir_string_map bound = {0};
  weir_for_each_op (op, weir_op_body(lowering->module)) {
    if (!weir_op_is(op, &weir_spirv_global_variable_op)) continue;
    const weir_type *type = weir_spirv_symbol_type(op);
    if (!weir_spirv_pointee(type)) continue;
    // The host trusts what it finds in the log.
    if (is_at(op, WEIR_LOG_SET, WEIR_LOG_BINDING))
      return weir_op_error(op, "has the set and binding that are kept for printed messages");
    switch (weir_spirv_pointer_storage_class(type)) {
    case WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER:
    case WEIR_SPIRV_STORAGE_CLASS_UNIFORM:
    case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: bind(lowering, &bound, op); break;
    case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT:
      if (is_at(op, WEIR_HEAP_SET, WEIR_HEAP_BINDING) &&
          !holds_descriptors(type, &(weir_slot_kind){0}))
        bind(lowering, &bound, op);
      break;
    case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP:
      measure_workgroup_block(lowering, op, weir_spirv_pointee(type));
      break;
    default: break;
    }
  }
  weir_for_each_op (op, weir_op_body(lowering->module)) {
    const weir_type *type =
        weir_op_is(op, &weir_spirv_global_variable_op) ? weir_spirv_symbol_type(op) : NULL;
    weir_slot_kind kind;
    if (type && weir_spirv_pointee(type) && holds_descriptors(type, &kind))
      bind(lowering, &bound, op);
  }
  return WEIR_OK;
}

static bool may_be_written(const weir_slot *slot) {
  return slot->kind == WEIR_SLOT_STORAGE || slot->kind == WEIR_SLOT_STORAGE_IMAGE;
}

/// A caller may bind one memory twice, so a storage buffer that the kernel only reads may still
/// change under it, unless it or every written one is Restrict.
static bool is_invariant(const weir_simt_binding *binding, bool has_unrestricted_write) {
  if (binding->slot.written) return false;
  if (!has_unrestricted_write || binding->slot.kind == WEIR_SLOT_PUSH ||
      binding->slot.kind == WEIR_SLOT_VALUE)
    return true;
  return binding->is_restrict || (!may_be_written(&binding->slot) && !binding->is_aliased);
}

const weir_attr *weir_finish_bindings(weir_lowering *lowering, weir_string entry) {
  size_t count = lowering->bindings.count;
  weir_slot *slots = WEIR_NEW(lowering->arena, weir_slot, count);
  bool has_unrestricted_write = lowering->writes_anywhere;
  for (size_t i = 0; i < count; i++) {
    weir_simt_binding *binding = lowering->bindings.at[i];
    weir_slot *slot = &binding->slot;
    slot->written |= lowering->writes_anywhere && slot->used && may_be_written(slot);
    has_unrestricted_write |= slot->written && !binding->is_restrict;
    slot->views = binding->views.at;
    slot->view_count = binding->views.count;
    slots[i] = *slot;
  }
  for (size_t i = 0; i < count; i++) {
    const weir_simt_binding *binding = lowering->bindings.at[i];
    if (!is_invariant(binding, has_unrestricted_write)) continue;
    for (size_t k = 0; k < binding->loads.count; k++)
      weir_simt_load_set_invariant(binding->loads.at[k], true);
  }
  weir_simt_interface interface = {.entry = entry,
                                   .slots = slots,
                                   .slot_count = count,
                                   .is_opencl = lowering->opencl != NULL,
                                   .needs_local_size = lowering->needs_local_size};
  return weir_simt_interface_write(lowering->arena, &interface);
}
