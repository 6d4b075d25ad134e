// Chooses the variable that stands for a binding, and its type.
//
// An existing linear view is preferred: the smallest vector, or else the smallest scalar, as in
// MLIR. If none can serve every access, one variable is given a new type that can.
#include "unify.h"

/// Uniform buffers lay arrays out in steps of this many bytes.
enum { UNIFORM_STRIDE = 16 };
#define UNBOUNDED UINT64_MAX

// ---- Facts about variables

static const weir_alias *any_used(const weir_alias_group *binding) {
  return binding->used ? binding->used : binding->aliases.at[0];
}

static bool have_one_type(const weir_alias_group *binding) {
  for (size_t i = 1; i < binding->aliases.count; i++)
    if (binding->aliases.at[i]->pointer_type != binding->aliases.at[0]->pointer_type) return false;
  return true;
}

static bool is_uniform_buffer(const weir_alias *alias) {
  return weir_spirv_pointer_storage_class(alias->pointer_type) ==
             WEIR_SPIRV_STORAGE_CLASS_UNIFORM &&
         !weir_spirv_find_decoration(weir_spirv_type_decorations(alias->block),
                                     WEIR_SPIRV_DECORATION_BUFFER_BLOCK);
}

static uint64_t extent_of(const weir_type *block) {
  size_t count = weir_spirv_element_count(block);
  const weir_type *last = count ? weir_spirv_element_type(block, count - 1) : NULL;
  weir_spirv_layout layout = weir_spirv_layout_of((weir_spirv_view){.type = block});
  bool is_bounded = layout.is_known && !weir_type_is(last, &weir_spirv_runtime_array_type_def);
  return is_bounded ? layout.extent : UNBOUNDED;
}

/// Whether the descriptors of `alias` include those of `other`. A lone one is element 0.
static bool has_descriptors_of(const weir_alias *alias, const weir_alias *other) {
  const weir_type *own = alias->descriptors, *wanted = other->descriptors;
  if (!wanted || weir_type_is(own, &weir_spirv_runtime_array_type_def)) return true;
  if (!own || weir_type_is(wanted, &weir_spirv_runtime_array_type_def)) return false;
  size_t count = weir_spirv_element_count(wanted);
  return count ? weir_spirv_element_count(own) >= count
               : weir_spirv_type_spec_of(own).length == weir_spirv_type_spec_of(wanted).length;
}

/// The element of a linear view, or NULL.
static const weir_type *linear_element(const weir_alias *alias) {
  weir_spirv_view block = {.type = alias->block};
  if (weir_spirv_element_count(block.type) != 1 || weir_spirv_element_offset(block, 0)) return NULL;
  weir_spirv_view array = weir_spirv_element_view(block, 0);
  if (!weir_type_is(array.type, &weir_spirv_runtime_array_type_def) &&
      !(weir_type_is(array.type, &weir_spirv_array_type_def) && extent_of(block.type) != UNBOUNDED))
    return NULL;
  const weir_type *element = weir_spirv_element_type(array.type, 0);
  uint64_t size = weir_data_size(element);
  bool is_dense = size && size == weir_lowest_bit(size) && size == weir_spirv_element_stride(array);
  return is_dense && weir_element_count(element) <= 4 ? element : NULL;
}

// ---- What a binding asks for

typedef struct demand {
  const weir_needs *needs;
  uint64_t extent;
  uint64_t grain;           ///< Divides the size and the offset of every scalar that is accessed.
  const weir_alias *widest; ///< Has every descriptor; NULL if none has.
  const weir_alias *escaping;
  bool escapes_in_several_types;
} demand;

static uint64_t offset_bits_of(const weir_needs *needs, size_t size_class) {
  const weir_scalar_needs *scalars = &needs->scalars[size_class];
  return scalars->offset_bits | (scalars->is_after_merge ? needs->merge_bits : 0);
}

static const weir_alias *widest_of(const weir_alias_group *binding) {
  const weir_alias *widest = binding->aliases.at[0];
  for (size_t i = 1; i < binding->aliases.count; i++)
    if (!has_descriptors_of(widest, binding->aliases.at[i])) widest = binding->aliases.at[i];
  for (size_t i = 0; i < binding->aliases.count; i++)
    if (!has_descriptors_of(widest, binding->aliases.at[i])) return NULL;
  return widest;
}

static demand demand_of(const weir_alias_group *binding) {
  demand d = {.needs = &binding->needs, .widest = widest_of(binding)};
  for (size_t i = 0; i < binding->aliases.count; i++) {
    const weir_alias *alias = binding->aliases.at[i];
    d.extent = WEIR_MAX(d.extent, extent_of(alias->block));
    if (!alias->escape.reason) continue;
    if (!d.escaping) d.escaping = alias;
    d.escapes_in_several_types |= alias->pointer_type != d.escaping->pointer_type;
  }
  uint64_t bits = d.needs->length_bits | 8;
  for (size_t i = 0; i < WEIR_SCALAR_SIZES; i++)
    if (d.needs->scalars[i].is_accessed) bits |= UINT64_C(1) << i | offset_bits_of(d.needs, i);
  d.grain = weir_lowest_bit(bits);
  return d;
}

/// Why an array of `element` cannot serve the accesses. A scalar narrower than the unit is shifted
/// out of it, and stored with atomics.
static weir_obstacle obstacle_to(const weir_needs *needs, const weir_type *element) {
  uint64_t unit = weir_scalar_size(element);
  bool is_float = weir_is_float(weir_element_type(element));
  if (needs->atomic_sizes && needs->atomic_sizes != unit)
    return (weir_obstacle){"it has atomics of different widths", needs->any_atomic};
  if (is_float ? needs->integer_atomic : needs->float_atomic)
    return (weir_obstacle){"it has both integer and floating-point atomics", needs->float_atomic};
  // Such a length counts whole elements only, so it is the last resort, where atomics leave no
  // other.
  if (needs->length_bits % weir_data_size(element) &&
      needs->atomic_sizes != weir_data_size(element))
    return (weir_obstacle){"an array whose length is taken is finer than its elements", NULL};
  for (size_t i = 0; i < WEIR_SCALAR_SIZES; i++) {
    uint64_t size = UINT64_C(1) << i;
    if (needs->scalars[i].is_accessed && offset_bits_of(needs, i) % WEIR_MIN(size, unit))
      return (weir_obstacle){"a scalar is not aligned to its size", NULL};
    if (needs->scalars[i].is_stored && size < unit && (is_float || unit < 4))
      return (weir_obstacle){"it has stores narrower than its floating-point atomics",
                             needs->any_atomic};
  }
  return (weir_obstacle){0};
}

// ---- Types

static const weir_type *pointer_to_buffers(const weir_alias *host, const weir_type *descriptors,
                                           const weir_type *block) {
  weir_spirv_type_spec pointer = weir_spirv_type_spec_of(host->pointer_type);
  pointer.element = block;
  if (descriptors) {
    weir_spirv_type_spec array = weir_spirv_type_spec_of(descriptors);
    array.element = block;
    pointer.element = weir_spirv_type_from_spec(&array);
  }
  return weir_spirv_type_from_spec(&pointer);
}

static const weir_type *block_like(const weir_type *old, weir_spirv_member member) {
  weir_context *ctx = weir_type_context(old);
  weir_spirv_struct_body body = {
      .members = &member, .count = 1, .decorations = weir_spirv_type_decorations(old)};
  if (!weir_spirv_struct_is_identified(old)) return weir_spirv_struct_type(ctx, &body);
  return weir_spirv_named_struct_type(ctx, weir_spirv_struct_name(old), 0, &body);
}

/// A linear view's type, once it has lost the promises that others do not make.
static const weir_type *type_as_survivor(weir_arena *arena, const weir_alias *alias) {
  weir_spirv_member member = weir_spirv_struct_member(alias->block, 0);
  weir_spirv_member shared = weir_shared_member(arena, alias->binding, member);
  if (shared.decorations.count == member.decorations.count) return alias->pointer_type;
  return pointer_to_buffers(alias, alias->descriptors, block_like(alias->block, shared));
}

// ---- Choosing

static void keep(weir_alias_group *binding, const weir_alias *survivor) {
  binding->survivor = (weir_alias *)survivor;
  binding->symbol = weir_symbol_attr(weir_symbol_name(survivor->op));
  binding->pointer_type = survivor->pointer_type;
}

static void rewrite_onto(weir_alias_group *binding, const weir_alias *survivor,
                         const weir_type *pointer_type, const weir_type *element) {
  keep(binding, survivor);
  binding->pointer_type = pointer_type;
  binding->element = element;
  binding->element_size = weir_data_size(element);
  binding->unit_size = weir_scalar_size(element);
  binding->has_descriptors = !weir_is_struct(weir_spirv_pointee(pointer_type));
  for (size_t i = 0; i < binding->aliases.count; i++) {
    weir_alias *alias = binding->aliases.at[i];
    alias->is_rewritten = alias->pointer_type != pointer_type || binding->needs.has_merges;
  }
}

static bool can_serve(weir_arena *arena, const demand *d, const weir_alias *alias,
                      const weir_type *element) {
  // A uniform buffer has no stores, so a wide unit costs only shifts.
  bool may_be_wide = d->needs->atomic_sizes || (is_uniform_buffer(alias) && d->grain < 4);
  if (obstacle_to(d->needs, element).reason || extent_of(alias->block) < d->extent ||
      !has_descriptors_of(alias, d->widest) ||
      (weir_scalar_size(element) > d->grain && !may_be_wide))
    return false;
  // Pointers that cannot be rewritten must keep their type.
  return !d->escaping || (!d->escapes_in_several_types && !d->needs->has_merges &&
                          d->escaping->pointer_type == type_as_survivor(arena, alias));
}

static bool is_better(const weir_type *element, const weir_type *best) {
  if (!best || weir_is_vector(element) != weir_is_vector(best))
    return !best || weir_is_vector(element);
  return weir_data_size(element) < weir_data_size(best);
}

static bool choose_linear_view(weir_arena *arena, weir_alias_group *binding, const demand *d) {
  const weir_alias *best = NULL;
  const weir_type *best_element = NULL;
  for (size_t i = 0; i < binding->aliases.count; i++) {
    const weir_alias *alias = binding->aliases.at[i];
    const weir_type *element = linear_element(alias);
    if (!element || !is_better(element, best_element) || !can_serve(arena, d, alias, element))
      continue;
    best = alias;
    best_element = element;
  }
  if (best) rewrite_onto(binding, best, type_as_survivor(arena, best), best_element);
  return best != NULL;
}

/// The variable with the narrowest access has a storage class that allows such units.
static const weir_alias *host_of(const weir_alias_group *binding) {
  const weir_alias *host = any_used(binding);
  for (size_t i = 0; i < binding->aliases.count; i++) {
    const weir_alias *alias = binding->aliases.at[i];
    if (alias->smallest_access - 1 < host->smallest_access - 1) host = alias;
  }
  return host;
}

static const weir_type *new_element(weir_context *ctx, const demand *d, bool is_uniform) {
  if (is_uniform) return weir_vector_type(weir_integer_type(ctx, 32), UNIFORM_STRIDE / 4);
  if (d->needs->float_atomic) return weir_value_type(weir_op_result(d->needs->float_atomic, 0));
  uint64_t atomic_size = weir_lowest_bit(d->needs->atomic_sizes);
  return weir_integer_type(ctx, 8 * (unsigned)(atomic_size ? atomic_size : WEIR_MIN(d->grain, 4U)));
}

static weir_obstacle make_linear_view(weir_alias_group *binding, const demand *d) {
  const weir_alias *host = host_of(binding);
  bool is_uniform = is_uniform_buffer(host);
  const weir_type *element = new_element(weir_op_context(host->op), d, is_uniform);
  weir_obstacle obstacle = obstacle_to(d->needs, element);
  if (obstacle.reason) return obstacle;
  if (is_uniform && d->extent > UINT32_MAX)
    return (weir_obstacle){"the size of a uniform buffer is not known", NULL};

  uint32_t stride = (uint32_t)weir_data_size(element);
  uint32_t length = (uint32_t)(weir_align_up(WEIR_MAX(d->extent, 1U), stride) / stride);
  weir_spirv_member member = {.type = is_uniform ? weir_spirv_array_type(element, length, stride)
                                                 : weir_spirv_runtime_array_type(element, stride)};
  const weir_type *block = block_like(host->block, member);
  rewrite_onto(binding, host, pointer_to_buffers(host, d->widest->descriptors, block), element);
  return obstacle;
}

static weir_obstacle check_kinds(const weir_alias_group *binding) {
  for (size_t i = 0; i < binding->aliases.count; i++) {
    const weir_alias *alias = binding->aliases.at[i];
    if (!alias->block)
      return (weir_obstacle){"their types differ, and one is not a buffer", alias->op};
    if (is_uniform_buffer(alias) != is_uniform_buffer(binding->aliases.at[0]))
      return (weir_obstacle){"one is a uniform buffer and one a storage buffer", alias->op};
  }
  return (weir_obstacle){0};
}

static weir_obstacle choose_among_buffers(weir_arena *arena, weir_alias_group *binding) {
  demand d = demand_of(binding);
  bool may_keep = !binding->uses_several_types;
  if (d.widest && !(may_keep && d.needs->has_merges) && choose_linear_view(arena, binding, &d))
    return (weir_obstacle){0};
  if (may_keep) keep(binding, any_used(binding));
  else if (d.escaping) return d.escaping->escape;
  else if (!d.widest)
    return (weir_obstacle){"no array of descriptors is known to be the longest", NULL};
  else return make_linear_view(binding, &d);
  return (weir_obstacle){0};
}

void weir_choose_survivor(weir_unifier *unifier, weir_alias_group *binding) {
  if (binding->obstacle.reason) return;
  binding->promises = weir_shared_promises(binding);
  if (have_one_type(binding)) {
    keep(binding, binding->aliases.at[0]);
    return;
  }
  binding->obstacle = check_kinds(binding);
  if (!binding->obstacle.reason) binding->obstacle = choose_among_buffers(unifier->arena, binding);
}
