// Where pointers meet: parameters, block arguments and selects. Each becomes an offset, so all the
// pointers that reach it must go into one binding.
#include "unify.h"

static bool are_alike(const weir_place *a, const weir_place *b) {
  if (!a || !b) return a == b;
  return a->alias->binding == b->alias->binding && a->view.row_major == b->view.row_major &&
         a->view.matrix_stride == b->view.matrix_stride;
}

/// The function that has `value` as a parameter, or NULL.
static weir_op *owner_of_parameter(const weir_value *value) {
  weir_op *parent = weir_value_op(value) ? NULL : weir_block_parent(weir_value_block(value));
  bool is_owner =
      weir_op_has_trait(parent, WEIR_FUNCTION) && weir_op_body(parent) == weir_value_block(value);
  return is_owner ? parent : NULL;
}

// ---- A copy of a callee for each way of calling it

static bool may_be_rewritten(const weir_alias_group *binding) {
  return !binding->has_escapes && binding->uses_several_types;
}

/// Text that is equal for calls that can share a callee.
static weir_string way_of_calling(weir_unifier *unifier, const weir_op *call) {
  weir_text_buffer way = {.arena = unifier->arena};
  weir_append(&way, weir_str("."));
  weir_values arguments = weir_op_operands(call);
  for (size_t i = 0; i < arguments.count; i++) {
    const weir_place *place = weir_place_of(unifier, arguments.at[i]);
    if (place && may_be_rewritten(place->alias->binding))
      weir_append_format(&way, "%zu %p %u %d,", i, (void *)place->alias->binding,
                         place->view.matrix_stride, place->view.row_major);
  }
  return WEIR_AS(weir_string, way);
}

static const weir_attr *copy_function(weir_op *function, size_t *copied_ops) {
  const weir_attr *name =
      weir_symbol_unique_name(function, weir_attr_string(weir_symbol_name(function)));
  weir_builder b = weir_builder_after(function);
  weir_op *copy = weir_clone(&b, function, NULL);
  weir_op_set_attr(copy, "sym_name", name);
  weir_for_each_op_within (op, copy) ++*copied_ops;
  return name;
}

static bool split_callee(weir_unifier *unifier, weir_op *callee, const weir_op_vector *calls,
                         size_t *copied_ops) {
  weir_string_map names = {0};
  for (size_t i = 0; i < calls->count && *copied_ops <= WEIR_MAX_COPIED_OPS; i++) {
    void **name =
        weir_string_map_slot(unifier->arena, &names, way_of_calling(unifier, calls->at[i]));
    if (!*name) *name = (void *)(i ? copy_function(callee, copied_ops) : weir_symbol_name(callee));
    weir_op_set_attr(calls->at[i], "callee", weir_symbol_attr(*name));
  }
  return names.count > 1;
}

bool weir_split_callees(weir_unifier *unifier, size_t *copied_ops) {
  weir_map done = {0};
  bool has_split = false;
  for (size_t i = 0; i < unifier->merges.count; i++) {
    weir_op *callee = owner_of_parameter(unifier->merges.at[i]->value);
    if (!callee || weir_map_get(&done, WEIR_KEY(callee))) continue;
    weir_map_put(unifier->arena, &done, WEIR_KEY(callee), callee);
    const weir_op_vector *calls = weir_map_get(&unifier->calls, WEIR_KEY(callee));
    has_split |= split_callee(unifier, callee, calls, copied_ops);
  }
  return has_split;
}

// ---- Checking

static void check_incoming(weir_unifier *unifier, weir_place *merge, const weir_op *op,
                           const weir_value *incoming) {
  static const char reason[] = "a pointer may point either into this binding or elsewhere";
  const weir_place *place = weir_place_of(unifier, incoming);
  if (are_alike(place, merge)) return;
  weir_escape(merge->alias, op, reason);
  if (place) weir_escape(place->alias, op, reason);
}

static const weir_attr *parameter_attrs(const weir_op *function, size_t index) {
  weir_attrs all = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  return index < all.count ? all.at[index] : NULL;
}

static void check_merge(weir_unifier *unifier, weir_place *merge) {
  const weir_op *select = weir_value_op(merge->value), *function = owner_of_parameter(merge->value);
  size_t index = weir_value_index(merge->value);
  if (select) {
    check_incoming(unifier, merge, select, weir_op_operand(select, 1));
    check_incoming(unifier, merge, select, weir_op_operand(select, 2));
  } else if (function) {
    const weir_op_vector *calls = weir_map_get(&unifier->calls, WEIR_KEY(function));
    for (size_t i = 0; i < calls->count; i++)
      check_incoming(unifier, merge, calls->at[i], weir_op_operand(calls->at[i], index));
    merge->alias->binding->needs.parameter_qualifiers |=
        weir_qualifiers_in(weir_spirv_parameter_decorations(parameter_attrs(function, index)));
  } else {
    weir_for_each_edge (edge, weir_value_block(merge->value)) {
      weir_successor successor = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge));
      check_incoming(unifier, merge, weir_edge_op(edge), successor.args.at[index]);
    }
  }
}

void weir_check_merges(weir_unifier *unifier) {
  for (size_t i = 0; i < unifier->merges.count; i++) check_merge(unifier, unifier->merges.at[i]);
}

// ---- Retyping

/// What decorated a pointer does not suit an offset.
static void retype_parameter(weir_arena *arena, weir_op *function, const weir_value *parameter) {
  weir_context *ctx = weir_op_context(function);
  size_t index = weir_value_index(parameter);
  const weir_type *signature = weir_attr_type(weir_op_attr(function, "function_type"));
  weir_types old = weir_function_inputs(signature);
  const weir_type **inputs = WEIR_NEW(arena, const weir_type *, old.count);
  for (size_t i = 0; i < old.count; i++) inputs[i] = old.at[i];
  inputs[index] = weir_value_type(parameter);
  signature =
      weir_function_type(ctx, (weir_types){inputs, old.count}, weir_function_results(signature));
  weir_op_set_attr(function, "function_type", weir_type_attr(signature));

  weir_attrs all = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  if (index >= all.count) return;
  const weir_attr **attrs = WEIR_NEW(arena, const weir_attr *, all.count);
  for (size_t i = 0; i < all.count; i++) attrs[i] = all.at[i];
  attrs[index] =
      weir_spirv_parameter_attrs(ctx, weir_spirv_parameter_name(all.at[index]), (weir_attrs){0});
  weir_op_set_attr(function, "arg_attrs", weir_array_attr(ctx, (weir_attrs){attrs, all.count}));
  weir_drop_empty_signature_attrs(function);
}

static weir_builder builder_after(weir_value *value) {
  if (weir_value_op(value)) return weir_builder_after(weir_value_op(value));
  weir_builder b = weir_builder_at_end(weir_value_block(value), weir_value_location(value));
  b.before = weir_block_first_op(b.block);
  while (weir_op_is(b.before, &weir_spirv_variable_op)) b.before = weir_op_next(b.before);
  return b;
}

/// A cast stands for the pointer until its users are converted, and the conversion then drops it.
static weir_status retype_merge(weir_unifier *unifier, weir_place *place) {
  const weir_alias_group *binding = place->alias->binding;
  weir_value *merge = place->value;
  weir_builder b = builder_after(merge);
  weir_op_spec spec = {.def = &weir_builtin_cast_op, .results = WEIR_TYPES(weir_value_type(merge))};
  weir_op *cast = weir_op_create(&spec, b.location, b.block, b.before);
  weir_value_replace_uses(merge, weir_op_result(cast, 0));
  weir_set_place(unifier, merge, NULL);
  weir_set_place(unifier, weir_op_result(cast, 0), place);
  weir_value_set_type(merge, weir_merge_type(b.context, binding));
  weir_op *function = owner_of_parameter(merge);
  if (function) retype_parameter(unifier->arena, function, merge);

  b.before = cast;
  place->base = weir_spirv_addressof(&b, binding->pointer_type, binding->symbol);
  place->has_sum = true;
  place->sum = merge;
  if (!binding->has_descriptors) return b.status;
  place->descriptor = weir_extract(&b, merge, 0);
  place->sum = weir_extract(&b, merge, 1);
  return b.status;
}

weir_status weir_retype_merges(weir_unifier *unifier) {
  for (size_t i = 0; i < unifier->merges.count; i++) {
    weir_place *place = unifier->merges.at[i];
    if (place->alias->is_rewritten && retype_merge(unifier, place) != WEIR_OK) return WEIR_FAILED;
  }
  return WEIR_OK;
}
