// A kernel's parameters. Argument N has slot N, and is bound at 0:N.
#include "opencl/opencl.h"
#include <weir/internal/scalar_text.h>
#include <weir/internal/spirv_grammar.h>

/// False for a pointer into a space that the host has no part in.
static bool find_kind(const weir_type *type, weir_attrs decorations, weir_slot_kind *kind) {
  *kind = WEIR_SLOT_VALUE;
  if (!weir_spirv_is_pointer(type)) return true;
  switch (weir_spirv_pointer_storage_class(type)) {
  case WEIR_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP:
  case WEIR_SPIRV_STORAGE_CLASS_GENERIC: *kind = WEIR_SLOT_STORAGE; return true;
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT: *kind = WEIR_SLOT_UNIFORM; return true;
  case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP: *kind = WEIR_SLOT_LOCAL; return true;
  case WEIR_SPIRV_STORAGE_CLASS_FUNCTION:
    return weir_spirv_pointee(type) &&
           weir_spirv_has_parameter_attribute(decorations,
                                              WEIR_SPIRV_FUNCTION_PARAMETER_ATTRIBUTE_BY_VAL);
  default: return false;
  }
}

static const weir_type *content_of(const weir_type *type) {
  return weir_spirv_pointee(type) ? weir_spirv_pointee(type) : type;
}

/// To the host, a pointer is the start of an array.
static const weir_type *viewed_type(weir_slot_kind kind, const weir_type *type) {
  const weir_type *content = content_of(type);
  if (kind == WEIR_SLOT_VALUE) return content;
  weir_spirv_layout layout = weir_spirv_layout_of((weir_spirv_view){.type = content});
  if (!layout.is_known || !layout.size || content == type)
    content = weir_integer_type(weir_type_context(type), 8);
  return weir_spirv_runtime_array_type(content, 0);
}

typedef struct collector {
  weir_lowering *lowering;
  const weir_pass *pass;
  const weir_op *function;
  weir_string_map local_sizes; ///< The text of each size, by an argument's number or name.
  uint64_t values_end;         ///< Among the push constants.
} collector;

static weir_status place_value(collector *c, weir_slot *slot, const weir_type *type) {
  weir_spirv_layout layout = weir_spirv_layout_of((weir_spirv_view){.type = type});
  if (!layout.is_known)
    return weir_op_error(c->function, "takes argument %u as %s, which has no known size",
                         slot->binding, weir_type_text(type));
  uint64_t offset = weir_align_up(c->values_end, WEIR_MAX(layout.alignment, 1));
  c->values_end = offset + layout.size;
  if (c->values_end > WEIR_MAX_PRIVATE_BYTES)
    return weir_op_error(c->function, "passes the limit of %d MiB of arguments by value",
                         WEIR_MAX_PRIVATE_BYTES >> 20);
  slot->offset = (uint32_t)offset;
  slot->size = (uint32_t)layout.size;
  return WEIR_OK;
}

static weir_status size_local_memory(const collector *c, weir_slot *slot, weir_string name) {
  const char *number = weir_arena_format(c->lowering->arena, "%u", slot->binding);
  const char *text = weir_string_map_get(&c->local_sizes, weir_str(number));
  if (!text && name.count) text = weir_string_map_get(&c->local_sizes, name);
  if (!text && weir_pass_bool(c->pass, "any-launch")) return WEIR_OK;
  if (!text)
    return weir_op_error(c->function,
                         "takes local memory as argument %s, and needs its size in bytes: "
                         "--arg %s=BYTES, or the option local-memory",
                         number, number);
  uint64_t size;
  slot->size =
      weir_read_count(weir_str(text), WEIR_MAX_WORKGROUP_BYTES, &size) ? (uint32_t)size : 0;
  if (slot->size) return WEIR_OK;
  return weir_op_error(c->function, "needs 1 to %d bytes of local memory as argument %s, not '%s'",
                       WEIR_MAX_WORKGROUP_BYTES, number, text);
}

static weir_status collect(collector *c, const weir_type *type, const weir_attr *attrs) {
  weir_lowering *lowering = c->lowering;
  weir_attrs decorations = weir_spirv_parameter_decorations(attrs);
  weir_simt_binding *binding = WEIR_NEW(lowering->arena, weir_simt_binding, 1);
  weir_slot *slot = &binding->slot;
  binding->number = (int32_t)lowering->bindings.count;
  slot->binding = (uint32_t)binding->number;
  if (weir_refuse_opaque_type(c->function, type)) return WEIR_FAILED;
  if (!find_kind(type, decorations, &slot->kind))
    return weir_op_error(c->function, "takes argument %u as %s, which a host cannot supply",
                         slot->binding, weir_type_text(type));
  binding->is_restrict = weir_spirv_has_parameter_attribute(
                             decorations, WEIR_SPIRV_FUNCTION_PARAMETER_ATTRIBUTE_NO_ALIAS) ||
                         weir_spirv_find_decoration(decorations, WEIR_SPIRV_DECORATION_RESTRICT);
  weir_slot_view view = {weir_spirv_parameter_name(attrs), viewed_type(slot->kind, type)};
  weir_push(lowering->arena, &binding->views, view);
  weir_push(lowering->arena, &lowering->bindings, binding);
  if (slot->kind == WEIR_SLOT_VALUE) return place_value(c, slot, view.type);
  return slot->kind == WEIR_SLOT_LOCAL ? size_local_memory(c, slot, view.name) : WEIR_OK;
}

static weir_status read_local_sizes(collector *c) {
  weir_names given = weir_pass_list(c->pass, "local-memory");
  for (size_t i = 0; i < given.count; i++) {
    const char *equals = strchr(given.at[i], '=');
    if (!equals)
      return weir_op_error(c->function, "needs local memory as ARGUMENT=BYTES, not '%s'",
                           given.at[i]);
    weir_string argument = {given.at[i], (size_t)(equals - given.at[i])};
    *weir_string_map_slot(c->lowering->arena, &c->local_sizes, argument) = (void *)(equals + 1);
  }
  return WEIR_OK;
}

weir_status weir_collect_arguments(weir_lowering *lowering, const weir_pass *pass,
                                   const weir_op *function) {
  collector c = {.lowering = lowering, .pass = pass, .function = function};
  if (read_local_sizes(&c)) return WEIR_FAILED;
  weir_types types = weir_function_inputs(weir_spirv_symbol_type(function));
  weir_attrs attrs = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  for (size_t i = 0; i < types.count; i++)
    if (collect(&c, types.at[i], i < attrs.count ? attrs.at[i] : NULL)) return WEIR_FAILED;
  return WEIR_OK;
}

// ---- Inside the kernel. The ops made here are lowered next, and are not verified.

static weir_value *create_address(weir_op *before, const weir_type *type, size_t number) {
  weir_context *ctx = weir_type_context(type);
  weir_op *address = weir_create_before(before, &weir_spirv_addressof_op, WEIR_NO_VALUES, type);
  weir_op_set_attr(address, "variable",
                   weir_symbol_attr(weir_string_attr(ctx, weir_str(WEIR_ARGUMENT_ATTR))));
  weir_op_set_attr(address, WEIR_ARGUMENT_ATTR,
                   weir_integer_attr(weir_integer_type(ctx, 64), (int64_t)number));
  return weir_op_result(address, 0);
}

static weir_value *create_value(weir_op *before, const weir_type *type, size_t number) {
  const weir_type *pointer =
      weir_spirv_pointer_type(type, WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT);
  weir_value *address = create_address(before, pointer, number);
  return weir_op_result(weir_create_before(before, &weir_spirv_load_op, WEIR_VALUES(address), type),
                        0);
}

static weir_value *create_copy(weir_op *before, weir_value *source) {
  weir_value *copy = weir_op_result(
      weir_create_before(before, &weir_spirv_variable_op, WEIR_NO_VALUES, weir_value_type(source)),
      0);
  weir_create_before(before, &weir_spirv_copy_memory_op, WEIR_VALUES(copy, source), NULL);
  return copy;
}

/// Inlining copies what is passed by value. A copy that is only read may as well be the original.
static void forward_to_copies(weir_arena *arena, weir_value *original) {
  weir_op_vector copies = {0};
  weir_value_vector aliases = {0};
  weir_push(arena, &aliases, original);
  for (size_t i = 0; i < aliases.count; i++) {
    weir_for_each_use (use, aliases.at[i]) {
      weir_op *copy = weir_use_op(use);
      if (!weir_op_is(copy, &weir_spirv_copy_memory_op) || weir_use_index(use) != 1) continue;
      weir_value *target = weir_op_operand(copy, 0);
      const weir_op *variable = weir_value_op(target);
      weir_op_vector writes = {0};
      if (!weir_op_is(variable, &weir_spirv_variable_op) || weir_op_operands(variable).count ||
          weir_value_type(target) != weir_value_type(original) ||
          !weir_is_only_read(arena, target, &writes) || writes.count != 1)
        continue;
      weir_push(arena, &copies, copy);
      weir_push(arena, &aliases, target);
    }
  }
  for (size_t i = 0; i < copies.count; i++) weir_op_erase(copies.at[i]);
  for (size_t i = 1; i < aliases.count; i++) {
    weir_value_replace_uses(aliases.at[i], original);
    weir_op_erase(weir_value_op(aliases.at[i]));
  }
}

static void replace_argument(weir_lowering *lowering, weir_value *argument) {
  weir_op *start = weir_block_first_op(weir_op_body(lowering->kernel));
  const weir_type *type = weir_value_type(argument);
  size_t number = weir_value_index(argument);
  if (!weir_spirv_is_pointer(type)) {
    weir_value_replace_uses(argument, create_value(start, type, number));
    return;
  }
  weir_value *address = create_address(start, type, number);
  weir_op_vector writes = {0};
  bool is_value = lowering->bindings.at[number]->slot.kind == WEIR_SLOT_VALUE;
  bool is_changed =
      is_value && (!weir_is_only_read(lowering->arena, argument, &writes) || writes.count);
  weir_value_replace_uses(argument, is_changed ? create_copy(start, address) : address);
  if (is_value && !is_changed) forward_to_copies(lowering->arena, address);
}

void weir_replace_arguments(weir_lowering *lowering) {
  weir_block *entry = weir_op_body(lowering->kernel);
  size_t count = weir_block_args(entry).count;
  bool *erased = WEIR_NEW(lowering->arena, bool, count + 1);
  for (size_t i = count; i-- > 0;) {
    erased[i] = true;
    if (weir_value_first_use(weir_block_arg(entry, i)))
      replace_argument(lowering, weir_block_arg(entry, i));
  }
  weir_block_erase_args(entry, erased);
}
