// Merges the decorations that say how memory is used. A promise holds for the survivor only if
// every variable in use makes it; a demand holds if any makes it.
#include "unify.h"

static const struct {
  weir_spirv_decoration kind;
  bool is_promise;
} qualifiers[] = {
    {WEIR_SPIRV_DECORATION_NON_READABLE, true}, {WEIR_SPIRV_DECORATION_NON_WRITABLE, true},
    {WEIR_SPIRV_DECORATION_RESTRICT, true},     {WEIR_SPIRV_DECORATION_RELAXED_PRECISION, true},
    {WEIR_SPIRV_DECORATION_COHERENT, false},    {WEIR_SPIRV_DECORATION_VOLATILE, false},
    {WEIR_SPIRV_DECORATION_ALIASED, false},
};

static uint32_t bit_of(weir_spirv_decoration kind) {
  for (uint32_t i = 0; i < WEIR_COUNT_OF(qualifiers); i++)
    if (qualifiers[i].kind == kind) return 1U << i;
  return 0;
}

static uint32_t all_promises(void) {
  uint32_t promises = 0;
  for (uint32_t i = 0; i < WEIR_COUNT_OF(qualifiers); i++)
    promises |= (uint32_t)qualifiers[i].is_promise << i;
  return promises;
}

uint32_t weir_qualifiers_in(weir_attrs decorations) {
  uint32_t bits = 0;
  for (size_t i = 0; i < decorations.count; i++)
    bits |= bit_of(weir_spirv_decoration_kind(decorations.at[i]));
  return bits;
}

static uint32_t on_every_member(const weir_type *type) {
  size_t count = weir_is_struct(type) ? weir_spirv_element_count(type) : 0;
  uint32_t bits = count ? UINT32_MAX : 0;
  for (size_t i = 0; i < count; i++)
    bits &= weir_qualifiers_in(weir_spirv_struct_member(type, i).decorations);
  return bits;
}

/// At any depth, in the structs that are not in `seen`.
static uint32_t on_any_member(weir_arena *arena, weir_map *seen, const weir_type *type,
                              unsigned depth) {
  while (type && !weir_is_struct(type)) type = weir_spirv_element_type(type, 0);
  if (!type || depth > WEIR_MAX_NESTING || weir_map_get(seen, WEIR_KEY(type))) return 0;
  weir_map_put(arena, seen, WEIR_KEY(type), type);
  uint32_t bits = 0;
  for (size_t i = 0; i < weir_spirv_element_count(type); i++) {
    weir_spirv_member member = weir_spirv_struct_member(type, i);
    bits |=
        weir_qualifiers_in(member.decorations) | on_any_member(arena, seen, member.type, depth + 1);
  }
  return bits;
}

static uint32_t on_variable(const weir_alias *alias) {
  return weir_qualifiers_in(weir_spirv_op_decorations(alias->op));
}

uint32_t weir_shared_promises(const weir_alias_group *binding) {
  uint32_t of_used = all_promises(), of_all = of_used;
  bool is_used = false;
  for (size_t i = 0; i < binding->aliases.count; i++) {
    const weir_alias *alias = binding->aliases.at[i];
    uint32_t promises = on_variable(alias) | on_every_member(alias->block);
    of_all &= promises;
    if (alias->is_used) of_used &= promises;
    is_used |= alias->is_used;
  }
  uint32_t promises = is_used ? of_used : of_all;
  // Beside atomics, narrow stores become atomics, which read.
  if (binding->needs.any_atomic) promises &= ~bit_of(WEIR_SPIRV_DECORATION_NON_READABLE);
  return promises;
}

weir_spirv_member weir_shared_member(weir_arena *arena, const weir_alias_group *binding,
                                     weir_spirv_member member) {
  if (!member.decorations.count) return member;
  // Precision belongs to a type, and other views have other types.
  uint32_t unwanted =
      (all_promises() & ~binding->promises) | bit_of(WEIR_SPIRV_DECORATION_RELAXED_PRECISION);
  weir_attr_vector kept = {0};
  for (size_t i = 0; i < member.decorations.count; i++)
    if (!(bit_of(weir_spirv_decoration_kind(member.decorations.at[i])) & unwanted))
      weir_push(arena, &kept, member.decorations.at[i]);
  member.decorations = WEIR_AS(weir_attrs, kept);
  return member;
}

static uint32_t all_demands(weir_arena *arena, const weir_alias_group *binding) {
  uint32_t bits = binding->needs.parameter_qualifiers & ~bit_of(WEIR_SPIRV_DECORATION_ALIASED);
  weir_map seen = {0};
  for (size_t i = 0; i < binding->aliases.count; i++) {
    const weir_alias *alias = binding->aliases.at[i];
    bits |= on_variable(alias);
    // Where no access is rewritten, members keep their own demands.
    if (binding->element) bits |= on_any_member(arena, &seen, alias->block, 0);
  }
  return bits & ~all_promises();
}

static bool may_alias_others(const weir_unifier *unifier) {
  return unifier->aliased_bindings > 1 ||
         weir_spirv_module_addressing_model(unifier->module) != WEIR_SPIRV_ADDRESSING_MODEL_LOGICAL;
}

void weir_merge_qualifiers(weir_unifier *unifier, const weir_alias_group *binding) {
  uint32_t wanted = binding->promises | all_demands(unifier->arena, binding);
  if (!may_alias_others(unifier)) wanted &= ~bit_of(WEIR_SPIRV_DECORATION_ALIASED);
  if (wanted & bit_of(WEIR_SPIRV_DECORATION_ALIASED))
    wanted &= ~bit_of(WEIR_SPIRV_DECORATION_RESTRICT);
  if (binding->element) wanted &= ~bit_of(WEIR_SPIRV_DECORATION_RELAXED_PRECISION);

  const weir_type *block = weir_spirv_pointee(binding->pointer_type);
  if (!weir_is_struct(block)) block = weir_spirv_element_type(block, 0);
  weir_op *variable = binding->survivor->op;
  uint32_t present = on_variable(binding->survivor) | on_every_member(block);
  for (uint32_t i = 0; i < WEIR_COUNT_OF(qualifiers); i++) {
    weir_spirv_decoration kind = qualifiers[i].kind;
    if (!(wanted >> i & 1)) weir_spirv_undecorate(variable, kind);
    else if (!(present >> i & 1))
      weir_spirv_decorate(
          variable, weir_spirv_decoration_attr(weir_op_context(variable), kind, (weir_attrs){0}));
  }
}
