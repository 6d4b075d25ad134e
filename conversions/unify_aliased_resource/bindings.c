// The module's variables: which share a binding, and removing those that do not survive.
#include "unify.h"

// ---- Finding

static weir_alias *describe(weir_arena *arena, weir_op *variable, weir_alias_group *binding) {
  weir_alias *alias = WEIR_NEW(arena, weir_alias, 1);
  *alias = (weir_alias){
      .op = variable, .binding = binding, .pointer_type = weir_spirv_symbol_type(variable)};
  const weir_type *type = weir_spirv_pointee(alias->pointer_type);
  if (weir_type_is(type, &weir_spirv_array_type_def) ||
      weir_type_is(type, &weir_spirv_runtime_array_type_def)) {
    alias->descriptors = type;
    type = weir_spirv_element_type(type, 0);
  }
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(alias->pointer_type);
  if (weir_is_struct(type) && (storage == WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER ||
                               storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM))
    alias->block = type;
  return alias;
}

/// NULL if the variable has none.
static weir_alias_group *binding_of(weir_arena *arena, weir_map *known, const weir_op *variable) {
  const weir_attr *number = weir_op_attr(variable, "binding");
  if (!number) return NULL;
  uint32_t set = (uint32_t)weir_attr_int(weir_op_attr(variable, "descriptor_set"));
  uint32_t index = (uint32_t)weir_attr_int(number);
  uint64_t key = (uint64_t)set << 32 | index;
  if (key == UINT64_MAX) return NULL;
  void **slot = weir_map_slot(arena, known, key);
  if (!*slot)
    *slot = weir_arena_copy(arena, &(weir_alias_group){.set = set, .number = index}, 1,
                            sizeof(weir_alias_group));
  return *slot;
}

static const weir_attr *symbol_of(const weir_alias *alias) {
  return weir_symbol_attr(weir_symbol_name(alias->op));
}

static void block(weir_alias_group *binding, const weir_op *op, const char *reason) {
  if (!binding->obstacle.reason) binding->obstacle = (weir_obstacle){reason, op};
}

static void enlist(weir_unifier *unifier, weir_alias *alias) {
  weir_map_put(unifier->arena, &unifier->aliases, WEIR_KEY(symbol_of(alias)), alias);
  if (weir_op_attr(alias->op, "initializer") || weir_op_attr(alias->op, "linkage_attributes"))
    block(alias->binding, alias->op, "one has an initializer or linkage");
  if (!weir_spirv_pointee(alias->pointer_type)) block(alias->binding, alias->op, "one is untyped");
}

static void find_initializer_uses(weir_unifier *unifier) {
  weir_for_each_op (op, weir_op_body(unifier->module)) {
    if (!weir_op_is(op, &weir_spirv_global_variable_op)) continue;
    weir_alias *alias = weir_map_get(&unifier->aliases, WEIR_KEY(weir_op_attr(op, "initializer")));
    if (alias) block(alias->binding, op, "the address of one initializes a variable");
  }
}

void weir_find_bindings(weir_unifier *unifier) {
  weir_arena *arena = unifier->arena;
  weir_map by_number = {0}, aliased = {0};
  weir_for_each_op (op, weir_op_body(unifier->module)) {
    if (!weir_op_is(op, &weir_spirv_global_variable_op)) continue;
    weir_alias_group *binding = binding_of(arena, &by_number, op);
    if (!binding) continue;
    if (weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_ALIASED))
      weir_map_put(arena, &aliased, WEIR_KEY(binding), binding);
    weir_push(arena, &binding->aliases, describe(arena, op, binding));
    if (binding->aliases.count == 2) weir_push(arena, &unifier->bindings, binding);
  }
  unifier->aliased_bindings = aliased.count;
  for (size_t i = 0; i < unifier->bindings.count; i++)
    for (size_t j = 0; j < unifier->bindings.at[i]->aliases.count; j++)
      enlist(unifier, unifier->bindings.at[i]->aliases.at[j]);
  find_initializer_uses(unifier);
}

// ---- Erasing

static const weir_attr *surviving_symbol(const weir_attr *attr, void *data) {
  const weir_alias *alias = weir_map_get(&((const weir_unifier *)data)->aliases, WEIR_KEY(attr));
  return alias && alias->binding->survivor ? alias->binding->symbol : attr;
}

static void drop_repeats(weir_arena *arena, weir_op *entry_point) {
  weir_attrs listed = weir_attr_elements(weir_op_attr(entry_point, "interface"));
  weir_attr_vector kept = {0};
  weir_map seen = {0};
  for (size_t i = 0; i < listed.count; i++) {
    if (!weir_map_get(&seen, WEIR_KEY(listed.at[i]))) weir_push(arena, &kept, listed.at[i]);
    weir_map_put(arena, &seen, WEIR_KEY(listed.at[i]), listed.at[i]);
  }
  weir_op_set_attr(entry_point, "interface",
                   weir_array_attr(weir_op_context(entry_point), WEIR_AS(weir_attrs, kept)));
}

static void rename_uses(weir_unifier *unifier) {
  weir_substitution renaming = {.arena = unifier->arena, .attr = surviving_symbol, .data = unifier};
  weir_for_each_op (op, weir_op_body(unifier->module)) {
    if (!weir_op_has_trait(op, WEIR_FUNCTION)) weir_substitute_within(&renaming, op);
    if (weir_op_is(op, &weir_spirv_entry_point_op)) drop_repeats(unifier->arena, op);
  }
  for (size_t i = 0; i < unifier->symbol_users.count; i++)
    weir_substitute_within(&renaming, unifier->symbol_users.at[i]);
}

weir_status weir_erase_aliases(weir_unifier *unifier) {
  rename_uses(unifier);
  for (size_t i = 0; i < unifier->bindings.count; i++) {
    const weir_alias_group *binding = unifier->bindings.at[i];
    if (!binding->survivor) continue;
    weir_op_set_attr(binding->survivor->op, "type", weir_type_attr(binding->pointer_type));
    for (size_t j = 0; j < binding->aliases.count; j++) {
      const weir_alias *alias = binding->aliases.at[j];
      if (alias != binding->survivor && weir_op_erase(alias->op) != WEIR_OK) return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}
