// Questions about ops and modules, and the hooks that are no more than that.
#include "semantics.h"

static const weir_op *module_around(const weir_op *op) {
  const weir_op *table = weir_op_ancestor(op, WEIR_SYMBOL_TABLE);
  return weir_op_is(table, &weir_spirv_module_op) ? table : NULL;
}

bool weir_spirv_declares(const weir_op *op, weir_spirv_capability capability) {
  const weir_op *module = module_around(op);
  if (!module) return false;
  weir_ints declared = weir_spirv_vce_of(weir_op_attr(module, "vce_triple")).capabilities;
  for (size_t i = 0; i < declared.count; i++)
    if (declared.at[i] == capability) return true;
  return false;
}

bool weir_spirv_is_in_kernel(const weir_op *op) {
  const weir_op *module = module_around(op);
  return module &&
         weir_attr_int(weir_op_attr(module, "memory_model")) == WEIR_SPIRV_MEMORY_MODEL_OPEN_CL;
}

const weir_attr *weir_spirv_constant_of(const weir_value *value) {
  return weir_op_is(weir_value_op(value), &weir_spirv_constant_op) ? weir_value_constant(value)
                                                                   : NULL;
}

bool weir_spirv_splat_of(const weir_value *value, int64_t *splat) {
  const weir_attr *constant = weir_spirv_constant_of(value);
  const weir_type *element = weir_element_type(weir_value_type(value));
  if (!constant || !weir_is_integer(element)) return false;
  *splat = 0;
  if (weir_attr_is(constant, &weir_spirv_null_attr_def)) return true;
  if (!weir_attr_is_splat(constant)) return false;
  *splat = weir_sign_extend((uint64_t)weir_attr_int_at(constant, 0), weir_bit_width(element));
  return true;
}

weir_ints weir_spirv_words_of(weir_arena *arena, const weir_attr *words) {
  size_t count = weir_attr_elements(words).count;
  int64_t *values = WEIR_NEW(arena, int64_t, count);
  for (size_t i = 0; i < count; i++) values[i] = weir_spirv_word_at(words, i);
  return (weir_ints){values, count};
}

bool weir_spirv_is_access_chain(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_access_chain_op) ||
         weir_op_is(op, &weir_spirv_in_bounds_access_chain_op);
}

bool weir_spirv_is_address_use(const weir_use *use) {
  const weir_op *user = weir_use_op(use);
  return weir_op_is(user, &weir_spirv_load_op) || weir_op_is(user, &weir_spirv_copy_memory_op) ||
         (weir_op_is(user, &weir_spirv_store_op) && weir_use_index(use) == 0);
}

// ---- Symbols

// A module without entry points is a library or a fragment, whose every symbol may be wanted.
bool weir_spirv_has_entry_point(const weir_op *module) {
  weir_for_each_op (op, weir_op_body(module)) {
    if (weir_op_is(op, &weir_spirv_entry_point_op)) return true;
  }
  return false;
}

bool weir_spirv_is_root(const weir_op *symbol) {
  if (weir_op_is(symbol, &weir_spirv_declaration_op))
    return !weir_spirv_describes_only_when_used(symbol);
  if (weir_spirv_op_decoration(symbol, WEIR_SPIRV_DECORATION_LINKAGE_ATTRIBUTES) ||
      weir_op_attr(symbol, "linkage_attributes"))
    return true;
  // The constant WorkgroupSize takes effect by being there.
  return !weir_op_is(symbol, &weir_spirv_global_variable_op) &&
         weir_spirv_op_decoration(symbol, WEIR_SPIRV_DECORATION_BUILT_IN);
}

const weir_symbol_roots weir_spirv_symbol_roots = {.is_closed = weir_spirv_has_entry_point,
                                                   .is_root = weir_spirv_is_root};
