// Copies an r-value to a variable, so that it can be indexed at run time. Each value is copied
// once, where it is defined, however many chains index it.
#include "chain.h"

/// Marks the variables made here, which nothing else writes. No source language can spell it.
static const char spill_name[] = "weir.indexable";

static bool is_spill(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_variable_op) &&
         weir_string_equal(weir_spirv_debug_name(op), weir_str(spill_name));
}

static weir_value *existing_spill(const weir_value *value) {
  weir_for_each_use (use, value) {
    weir_op *user = weir_use_op(use);
    weir_op *variable =
        weir_op_is(user, &weir_spirv_store_op) ? weir_value_op(weir_op_operand(user, 0)) : user;
    if (is_spill(variable)) return weir_op_result(variable, 0);
  }
  return NULL;
}

static bool allows_read_only_locals(const weir_op *function) {
  const weir_op *module = weir_op_parent(function);
  return module &&
         weir_spirv_vce_of(weir_op_attr(module, "vce_triple")).version >= WEIR_SPIRV_VERSION(1, 4);
}

static weir_op *build_variable(weir_builder *b, const weir_type *type, weir_values initializer) {
  weir_spirv_storage_class storage = WEIR_SPIRV_STORAGE_CLASS_FUNCTION;
  weir_op_spec spec = {
      .def = &weir_spirv_variable_op,
      .operands = initializer,
      .results = WEIR_TYPES(weir_spirv_pointer_type(type, storage)),
      .attrs = WEIR_ATTRS(weir_enum_attr(b->context, &weir_spirv_storage_class_attr_def, storage))};
  weir_op *variable = weir_build(b, &spec);
  weir_spirv_set_debug_name(variable, weir_str(spill_name));
  return variable;
}

static weir_op *build_table(weir_builder *at_entry, weir_value *constant) {
  weir_op *definition = weir_value_op(constant);
  weir_op_move(definition, at_entry->block, at_entry->before);
  at_entry->before = weir_op_next(definition);
  weir_op *variable = build_variable(at_entry, weir_value_type(constant), WEIR_VALUES(constant));
  weir_spirv_decorate(variable, weir_spirv_decoration_attr(at_entry->context,
                                                           WEIR_SPIRV_DECORATION_NON_WRITABLE,
                                                           (weir_attrs){0}));
  return variable;
}

static weir_op *build_copy(weir_builder *at, weir_value *value) {
  weir_op *variable = build_variable(at, weir_value_type(value), WEIR_NO_VALUES);
  weir_op *definition = weir_value_op(value);
  if (definition || weir_value_block(value) != at->block) {
    at->block = weir_value_block(value);
    at->before = definition ? weir_op_next(definition) : weir_block_first_op(at->block);
  }
  weir_spirv_store(at, weir_op_result(variable, 0), value);
  return variable;
}

weir_value *weir_chain_spill(weir_builder *b, weir_value *value) {
  weir_value *existing = existing_spill(value);
  if (existing) return existing;
  weir_op *function = weir_block_parent(b->block);
  if (function && !weir_op_has_trait(function, WEIR_FUNCTION))
    function = weir_op_ancestor(function, WEIR_FUNCTION);
  if (!function) return weir_builder_fail(b, "an access chain can copy a value only in a function");

  weir_builder at_entry = weir_builder_at_end(weir_op_body(function), b->location);
  at_entry.before = weir_block_first_op(at_entry.block);
  weir_op *variable = weir_value_constant(value) && allows_read_only_locals(function)
                          ? build_table(&at_entry, value)
                          : build_copy(&at_entry, value);
  b->status = at_entry.status;
  return weir_op_result(variable, 0);
}
