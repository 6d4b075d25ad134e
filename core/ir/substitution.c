// Replacing types and attributes wherever they occur.
#include "ir/storage.h"

// Returns whether any part was replaced.
static bool substitute_parts(weir_substitution *s, weir_params *params) {
  const weir_type **types = WEIR_NEW(s->arena, const weir_type *, params->types.count);
  const weir_attr **attrs = WEIR_NEW(s->arena, const weir_attr *, params->attrs.count);
  bool changed = false;
  for (size_t i = 0; i < params->types.count; i++) {
    types[i] = weir_substitute_type(s, params->types.at[i]);
    changed |= types[i] != params->types.at[i];
  }
  for (size_t i = 0; i < params->attrs.count; i++) {
    attrs[i] = weir_substitute_attr(s, params->attrs.at[i]);
    changed |= attrs[i] != params->attrs.at[i];
  }
  params->types.at = types;
  params->attrs.at = attrs;
  return changed;
}

const weir_type *weir_substitute_type(weir_substitution *s, const weir_type *type) {
  const weir_type *result = type ? weir_map_get(&s->done, WEIR_KEY(type)) : NULL;
  if (result || !type) return result;
  weir_params params = type->base.params;
  result = substitute_parts(s, &params) ? weir_type_get(type->base.context, type->base.def, &params)
                                        : type;
  if (s->type) result = s->type(result, s->data);
  weir_map_put(s->arena, &s->done, WEIR_KEY(type), result);
  return result;
}

const weir_attr *weir_substitute_attr(weir_substitution *s, const weir_attr *attr) {
  const weir_attr *result = attr ? weir_map_get(&s->done, WEIR_KEY(attr)) : NULL;
  if (result || !attr) return result;
  weir_params params = attr->base.params;
  result = substitute_parts(s, &params) ? weir_attr_get(attr->base.context, attr->base.def, &params)
                                        : attr;
  if (s->attr) result = s->attr(result, s->data);
  weir_map_put(s->arena, &s->done, WEIR_KEY(attr), result);
  return result;
}

static void substitute_in_values(weir_substitution *s, weir_values values) {
  for (size_t i = 0; i < values.count; i++)
    weir_value_set_type(values.at[i], weir_substitute_type(s, values.at[i]->type));
}

static void substitute_in_op(weir_substitution *s, weir_op *op) {
  for (size_t i = 0; i < op->kind->def->attrs.count; i++)
    weir_op_set_attr_field(op, i, weir_substitute_attr(s, op_attrs(op)[i]));
  weir_op_set_extra_attrs(op, weir_substitute_attr(s, op_extra_attrs(op)));
  substitute_in_values(s, weir_op_results(op));
  for (size_t i = 0; i < op_region_count(op); i++)
    weir_for_each_block (block, &op_regions(op)[i]) substitute_in_values(s, weir_block_args(block));
}

void weir_substitute_within(weir_substitution *s, weir_op *root) {
  substitute_in_op(s, root);
  weir_for_each_op_within (op, root) substitute_in_op(s, op);
}
