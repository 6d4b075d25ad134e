// Gives each descriptor binding one global, named as MLIR names it. Variables that share a binding
// are one memory, so they become the first of them, with the type of the largest.
#include "lowering.h"

typedef struct renaming {
  weir_llvm_lowering *lowering;
  weir_map by_binding; ///< The variable that stays.
  weir_map new_names;  ///< Symbols, by the old ones.
} renaming;

static uint64_t variable_size(weir_llvm_lowering *lowering, const weir_op *variable) {
  const weir_type *pointee = weir_spirv_pointee(weir_spirv_symbol_type(variable));
  return pointee ? weir_memory_layout_of(lowering, (weir_spirv_view){.type = pointee}).size : 0;
}

static void name_after_binding(weir_arena *arena, weir_op *variable, uint32_t set,
                               uint32_t binding) {
  const weir_op *module = weir_op_parent(variable);
  bool is_named = weir_op_is(module, &weir_spirv_module_op) && weir_symbol_name(module);
  const char *name = weir_arena_format(
      arena, "%s%s%s_descriptor_set%u_binding%u",
      is_named ? weir_attr_string(weir_symbol_name(module)).at : "", is_named ? "_" : "",
      weir_attr_string(weir_symbol_name(variable)).at, set, binding);
  weir_op_set_attr(variable, "sym_name", weir_symbol_unique_name(variable, weir_str(name)));
}

static void bind_variable(renaming *r, weir_op *variable) {
  weir_arena *arena = r->lowering->arena;
  const weir_attr *set_attr = weir_op_attr(variable, "descriptor_set");
  const weir_attr *binding_attr = weir_op_attr(variable, "binding");
  uint32_t set = (uint32_t)weir_attr_int(set_attr), binding = (uint32_t)weir_attr_int(binding_attr);
  uint64_t key = (uint64_t)set << 32 | binding;
  if (!set_attr || !binding_attr || key == UINT64_MAX) return;

  const weir_attr *old_symbol = weir_symbol_attr(weir_symbol_name(variable));
  weir_op *first = weir_map_get(&r->by_binding, key);
  if (!first) {
    first = variable;
    weir_map_put(arena, &r->by_binding, key, variable);
    name_after_binding(arena, variable, set, binding);
  } else {
    if (variable_size(r->lowering, variable) > variable_size(r->lowering, first))
      weir_op_set_attr(first, "type", weir_op_attr(variable, "type"));
    weir_op_erase(variable);
  }
  weir_map_put(arena, &r->new_names, WEIR_KEY(old_symbol),
               weir_symbol_attr(weir_symbol_name(first)));
}

static void redirect(const renaming *r, weir_op *op) {
  bool is_variable = weir_op_is(op, &weir_spirv_global_variable_op);
  if (!is_variable && !weir_op_is(op, &weir_spirv_addressof_op)) return;
  const char *name = is_variable ? "initializer" : "variable";
  const weir_attr *symbol = weir_map_get(&r->new_names, WEIR_KEY(weir_op_attr(op, name)));
  if (symbol) weir_op_set_attr(op, name, symbol);
}

static void name_in_table(weir_llvm_lowering *lowering, weir_op *table) {
  renaming r = {.lowering = lowering};
  weir_for_each_op (op, weir_op_body(table))
    if (weir_op_is(op, &weir_spirv_global_variable_op)) bind_variable(&r, op);
  weir_for_each_op (op, weir_op_body(table)) {
    if (weir_op_has_trait(op, WEIR_SYMBOL_TABLE)) {
      weir_name_bindings(lowering, op);
    } else if (r.new_names.count) {
      redirect(&r, op);
      weir_for_each_op_within (inner, op) redirect(&r, inner);
    }
  }
}

void weir_name_bindings(weir_llvm_lowering *lowering, weir_op *root) {
  if (weir_op_has_trait(root, WEIR_SYMBOL_TABLE) && weir_op_body(root))
    name_in_table(lowering, root);
}
