// Within one kernel a Private variable is like a Function variable, so it becomes a spirv.Variable.
// That keeps its storage class, which the verifier would refuse, but it is lowered next.
#include "lowering.h"

typedef struct localizer {
  weir_arena *arena;
  const weir_op *module;
  weir_op *start;  ///< New variables go ahead of it.
  weir_map locals; ///< From a global variable.
} localizer;

static bool is_private(const weir_type *type) {
  return weir_spirv_pointee(type) &&
         weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_PRIVATE;
}

static weir_value *create(const localizer *l, const weir_op *origin, const weir_op_spec *spec) {
  return weir_op_result(
      weir_op_create(spec, weir_op_location(origin), weir_op_block(l->start), l->start), 0);
}

static weir_value *local_for(localizer *l, const weir_op *global);

static weir_value *initial_value(localizer *l, const weir_op *global,
                                 const weir_attr *initializer) {
  const weir_type *type = weir_spirv_pointee(weir_spirv_symbol_type(global));
  const weir_op_def *def = &weir_spirv_constant_op;
  if (weir_attr_is(initializer, &weir_symbol_attr_def)) {
    const weir_op *symbol = weir_symbol_lookup(l->module, initializer);
    bool is_variable = weir_op_is(symbol, &weir_spirv_global_variable_op);
    if (weir_spirv_symbol_type(symbol) != type) return NULL;
    if (is_variable && is_private(type)) return local_for(l, symbol);
    def = is_variable ? &weir_spirv_addressof_op : &weir_spirv_referenceof_op;
  } else if (weir_spirv_typed_value(initializer)) initializer = weir_spirv_typed_value(initializer);
  return create(
      l, global,
      &(weir_op_spec){.def = def, .results = WEIR_TYPES(type), .attrs = WEIR_ATTRS(initializer)});
}

static weir_value *local_for(localizer *l, const weir_op *global) {
  weir_value *local = weir_map_get(&l->locals, WEIR_KEY(global));
  if (local) return local;
  const weir_attr *initializer = weir_op_attr(global, "initializer");
  weir_value *initial = initializer ? initial_value(l, global, initializer) : NULL;
  if (initializer && !initial) return NULL;
  local = create(l, global,
                 &(weir_op_spec){.def = &weir_spirv_variable_op,
                                 .operands = {&initial, initial != NULL},
                                 .results = WEIR_TYPES(weir_spirv_symbol_type(global))});
  weir_map_put(l->arena, &l->locals, WEIR_KEY(global), local);
  return local;
}

weir_status weir_localize_private(weir_arena *arena, weir_op *function, const weir_op *module) {
  localizer l = {
      .arena = arena, .module = module, .start = weir_block_first_op(weir_op_body(function))};
  weir_op_vector addresses = {0};
  weir_for_each_op_within (op, function) {
    if (weir_op_is(op, &weir_spirv_addressof_op) && is_private(weir_result_type(op)))
      weir_push(arena, &addresses, op);
  }
  for (size_t i = 0; i < addresses.count; i++) {
    const weir_op *global = weir_symbol_lookup(module, weir_op_attr(addresses.at[i], "variable"));
    weir_value *local = local_for(&l, global);
    if (!local) return weir_op_error(global, "has an initializer of another type");
    weir_value_replace_uses(weir_op_result(addresses.at[i], 0), local);
  }
  for (size_t i = 0; i < addresses.count; i++) weir_op_erase(addresses.at[i]);
  return WEIR_OK;
}
