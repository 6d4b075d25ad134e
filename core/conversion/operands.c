// Gives a pattern its op's operands in their converted types.
#include "conversion/driver.h"

/// One value has one cast, right after its definition, for all of its users.
static weir_op *shared_cast(weir_converter *converter, weir_value *input, weir_types types,
                            weir_op *user) {
  weir_rewriter *rewriter = &converter->rewriter;
  void **slot = weir_map_slot(rewriter->arena, &converter->target_casts, weir_value_id(input));
  if (!*slot) *slot = WEIR_NEW(rewriter->arena, weir_op_handle, 1);
  weir_op_handle *known = *slot;
  if (known->op && !(*weir_op_flags(rewriter, known->id) & WEIR_OP_GONE) &&
      weir_values_have_types(weir_op_results(known->op), types))
    return known->op;
  weir_builder at = weir_builder_after_value(input, user);
  weir_op *cast = weir_add_cast(converter, at, WEIR_VALUES(input), types, WEIR_CAST_TO_TARGET);
  if (at.before != user || at.block == weir_value_block(input)) *known = weir_handle_of(cast);
  return cast;
}

static weir_values with_types(weir_converter *converter, weir_values current, weir_types types,
                              weir_op *user) {
  if (!types.count) return WEIR_NO_VALUES;
  if (weir_values_have_types(current, types)) return current;
  weir_values source = weir_look_through_casts(current, types);
  if (weir_values_have_types(source, types)) return source;
  if (current.count == 1)
    return weir_op_results(shared_cast(converter, current.at[0], types, user));
  weir_builder at = weir_builder_before(user);
  return weir_op_results(weir_add_cast(converter, at, current, types, WEIR_CAST_TO_TARGET));
}

static const char *refusal_among(weir_converter *converter, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    const weir_type *type = weir_value_type(values.at[i]);
    const char *refusal = weir_converted_type_of(&converter->types, type)->refusal;
    if (refusal) return refusal;
  }
  return NULL;
}

const char *weir_convert_operands(weir_converter *converter, weir_attempt *attempt) {
  weir_arena *arena = converter->rewriter.arena;
  weir_op *op = attempt->match.op;
  weir_values originals = weir_op_all_operands(op);
  bool has_converter = converter->types.converter != NULL;
  const char *refusal = has_converter ? refusal_among(converter, weir_op_results(op)) : NULL;
  if (refusal) return refusal;

  weir_reserve(arena, &converter->operands, originals.count);
  weir_reserve(arena, &converter->starts, originals.count + 1);
  converter->converted.count = converter->starts.at[0] = 0;
  for (size_t i = 0; i < originals.count; i++) {
    weir_values values = weir_current_values(converter, originals.at[i]);
    if (has_converter) {
      const weir_converted_type *type =
          weir_converted_type_of(&converter->types, weir_value_type(originals.at[i]));
      if (type->refusal) return type->refusal;
      values = with_types(converter, values, type->types, op);
    }
    for (size_t j = 0; j < values.count; j++) weir_push(arena, &converter->converted, values.at[j]);
    converter->operands.at[i] = values.count == 1 ? values.at[0] : NULL;
    converter->starts.at[i + 1] = converter->converted.count;
  }
  attempt->match.operands = (weir_values){converter->operands.at, weir_op_operands(op).count};
  attempt->converted = WEIR_AS(weir_values, converter->converted);
  attempt->starts = converter->starts.at;
  return NULL;
}
