// Removes Coherent and Volatile from variables, parameters and members.
#include <weir/internal/spirv_substitution.h>

#include "upgrade.h"

static bool is_qualifier(const weir_attr *attr, void *data) {
  (void)data;
  return weir_attr_is(attr, &weir_spirv_decoration_attr_def) && weir_qualifier_of(attr);
}

static const weir_type *strip_type(const weir_type *type, void *data) {
  return weir_spirv_substitute_struct(data, type);
}

static const weir_attr *strip_parameter(weir_arena *arena, const weir_attr *attrs) {
  weir_attrs decorations = weir_spirv_parameter_decorations(attrs);
  weir_attr_vector kept = {0};
  for (size_t i = 0; i < decorations.count; i++)
    if (!weir_qualifier_of(decorations.at[i])) weir_push(arena, &kept, decorations.at[i]);
  if (kept.count == decorations.count) return attrs;
  weir_context *ctx = weir_attr_context(attrs);
  const weir_attr *stripped =
      weir_spirv_parameter_attrs(ctx, weir_str(""), WEIR_AS(weir_attrs, kept));
  const weir_string keys[] = {weir_str("spirv.decoration"), weir_str("spirv.decorations")};
  for (size_t i = 0; i < WEIR_COUNT_OF(keys); i++)
    attrs = weir_dictionary_with(ctx, attrs, keys[i], weir_dictionary_find(stripped, keys[i]));
  return attrs ? attrs : weir_dictionary_attr(ctx, NULL, 0);
}

static void strip_parameters(weir_arena *arena, weir_op *function) {
  weir_attrs attrs = weir_attr_elements(weir_spirv_func_arg_attrs(function));
  if (!attrs.count) return;
  const weir_attr **stripped = WEIR_NEW(arena, const weir_attr *, attrs.count);
  for (size_t i = 0; i < attrs.count; i++) stripped[i] = strip_parameter(arena, attrs.at[i]);
  weir_spirv_func_set_arg_attrs(
      function, weir_array_attr(weir_op_context(function), (weir_attrs){stripped, attrs.count}));
  weir_drop_empty_signature_attrs(function);
}

weir_status weir_remove_qualifiers(weir_arena *arena, weir_op *module) {
  weir_for_each_op_within (op, module) {
    if (weir_op_is(op, &weir_spirv_func_op)) strip_parameters(arena, op);
    if (!weir_op_extra_attrs(op)) continue;
    weir_spirv_undecorate(op, WEIR_SPIRV_DECORATION_COHERENT);
    weir_spirv_undecorate(op, WEIR_SPIRV_DECORATION_VOLATILE);
  }
  weir_spirv_substitution stripping = {.changes = is_qualifier, .current = module};
  stripping.core = (weir_substitution){.arena = arena, .type = strip_type, .data = &stripping};
  weir_substitute_within(&stripping.core, module);
  return stripping.status;
}
