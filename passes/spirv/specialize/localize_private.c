// spirv-localize-private: a Private variable lives as long as its invocation, and so does a
// Function variable of an entry point that nothing calls. As the latter, it can be split and
// promoted.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/specialize.h>
#include <weir/internal/spirv_semantics.h>

// ---- In one function

typedef struct function_locals {
  weir_arena *arena;
  const weir_op *module;
  weir_spirv_storage_class storage;
  weir_op *start;  // New variables go ahead of it.
  weir_map locals; // From a global variable.
} function_locals;

static bool is_private(const weir_op *symbol) {
  const weir_type *type = weir_spirv_symbol_type(symbol);
  return weir_op_is(symbol, &weir_spirv_global_variable_op) && weir_spirv_pointee(type) &&
         weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_PRIVATE &&
         !weir_spirv_op_decoration(symbol, WEIR_SPIRV_DECORATION_BUILT_IN);
}

static const weir_type *in_storage(const weir_type *pointer, weir_spirv_storage_class storage) {
  return weir_spirv_pointer_type(weir_spirv_pointee(pointer), storage);
}

static weir_value *create(const function_locals *f, const weir_op *global,
                          const weir_op_spec *spec) {
  return weir_op_result(
      weir_op_create(spec, weir_op_location(global), weir_op_block(f->start), f->start), 0);
}

static weir_value *local_for(function_locals *f, const weir_op *global);

// NULL if the initializer is a symbol of another type.
static weir_value *initial_value(function_locals *f, const weir_op *global,
                                 const weir_attr *initializer) {
  const weir_type *type = weir_spirv_pointee(weir_spirv_symbol_type(global));
  const weir_op_def *def = &weir_spirv_constant_op;
  if (weir_attr_is(initializer, &weir_symbol_attr_def)) {
    const weir_op *symbol = weir_symbol_lookup(f->module, initializer);
    if (weir_spirv_symbol_type(symbol) != type) return NULL;
    if (is_private(symbol)) return local_for(f, symbol);
    def = weir_op_is(symbol, &weir_spirv_global_variable_op) ? &weir_spirv_addressof_op
                                                             : &weir_spirv_referenceof_op;
  } else if (weir_spirv_typed_value(initializer)) initializer = weir_spirv_typed_value(initializer);
  return create(
      f, global,
      &(weir_op_spec){.def = def, .results = WEIR_TYPES(type), .attrs = WEIR_ATTRS(initializer)});
}

static weir_value *local_for(function_locals *f, const weir_op *global) {
  weir_value *local = weir_map_get(&f->locals, WEIR_KEY(global));
  if (local) return local;
  const weir_attr *initializer = weir_op_attr(global, "initializer");
  weir_value *initial = initializer ? initial_value(f, global, initializer) : NULL;
  if (initializer && !initial) return NULL;
  const weir_type *type = in_storage(weir_spirv_symbol_type(global), f->storage);
  local = create(f, global,
                 &(weir_op_spec){.def = &weir_spirv_variable_op,
                                 .operands = {&initial, initial != NULL},
                                 .results = WEIR_TYPES(type)});
  weir_op_set_attr(
      weir_value_op(local), "storage_class",
      weir_enum_attr(weir_op_context(global), &weir_spirv_storage_class_attr_def, f->storage));
  weir_attrs decorations = weir_spirv_op_decorations(global);
  for (size_t i = 0; i < decorations.count; i++)
    weir_spirv_decorate(weir_value_op(local), decorations.at[i]);
  if (weir_spirv_debug_name(global).count)
    weir_spirv_set_debug_name(weir_value_op(local), weir_spirv_debug_name(global));
  weir_map_put(f->arena, &f->locals, WEIR_KEY(global), local);
  return local;
}

weir_status weir_localize_private(weir_arena *arena, weir_op *function, const weir_op *module,
                                  weir_spirv_storage_class storage) {
  function_locals f = {arena, module, storage, weir_block_first_op(weir_op_body(function)), {0}};
  weir_op_vector addresses = {0};
  weir_for_each_op_within (op, function) {
    if (!weir_op_is(op, &weir_spirv_addressof_op) ||
        weir_spirv_pointer_storage_class(weir_result_type(op)) != storage)
      continue;
    const weir_op *global = weir_symbol_lookup(module, weir_op_attr(op, "variable"));
    if (!is_private(global)) continue;
    weir_value *local = local_for(&f, global);
    if (!local) return weir_op_error(global, "has an initializer of another type");
    weir_value_replace_uses(weir_op_result(op, 0), local);
    weir_push(arena, &addresses, op);
  }
  while (addresses.count) weir_op_erase(weir_pop(&addresses));
  return WEIR_OK;
}

// ---- The pass, which first finds the variables whose pointers may change their storage class

typedef struct global {
  weir_op_vector addresses;
  bool must_stay;
} global;

typedef struct localizer {
  weir_arena *arena;
  weir_op *module;
  weir_map globals;          // From each candidate's op.
  weir_map uncalled_entries; // A set of functions.
  weir_op *user;
  weir_value_vector pointers;
} localizer;

static bool is_candidate(const weir_op *op) {
  if (!is_private(op) || weir_op_attr(op, "linkage_attributes")) return false;
  const weir_attr *initializer = weir_op_attr(op, "initializer");
  return !weir_attr_is(initializer, &weir_symbol_attr_def) ||
         !weir_op_is(weir_symbol_lookup(op, initializer), &weir_spirv_global_variable_op);
}

static void find_candidates(localizer *l) {
  weir_for_each_op (op, weir_op_body(l->module)) {
    if (is_candidate(op))
      weir_map_put(l->arena, &l->globals, WEIR_KEY(op), WEIR_NEW(l->arena, global, 1));
    if (!weir_op_is(op, &weir_spirv_entry_point_op)) continue;
    const weir_op *function = weir_symbol_lookup(op, weir_op_attr(op, "fn"));
    if (function && !weir_op_attr(function, "linkage_attributes"))
      weir_map_put(l->arena, &l->uncalled_entries, WEIR_KEY(function), function);
  }
}

static void note_use(const weir_attr *symbol, void *data) {
  localizer *l = data;
  const weir_op *named = weir_symbol_lookup(l->module, symbol);
  if (weir_op_has_trait(l->user, WEIR_CALL))
    weir_map_put(l->arena, &l->uncalled_entries, WEIR_KEY(named), NULL);
  global *g = weir_map_get(&l->globals, WEIR_KEY(named));
  if (!g || weir_op_is(l->user, &weir_spirv_entry_point_op)) return;
  if (weir_op_is(l->user, &weir_spirv_addressof_op)) weir_push(l->arena, &g->addresses, l->user);
  else g->must_stay = true;
}

// Lists the pointers that derive from the addresses, if no user minds their storage class.
static bool find_pointers(localizer *l, const global *g) {
  l->pointers.count = 0;
  for (size_t i = 0; i < g->addresses.count; i++) {
    const weir_op *function = weir_op_ancestor(g->addresses.at[i], WEIR_FUNCTION);
    if (!weir_map_get(&l->uncalled_entries, WEIR_KEY(function))) return false;
    weir_push(l->arena, &l->pointers, weir_op_result(g->addresses.at[i], 0));
  }
  for (size_t i = 0; i < l->pointers.count; i++) {
    weir_for_each_use (use, l->pointers.at[i]) {
      const weir_op *user = weir_use_op(use);
      if (weir_spirv_is_access_chain(user) || weir_op_is(user, &weir_spirv_copy_object_op))
        weir_push(l->arena, &l->pointers, weir_op_result(user, 0));
      else if (!weir_spirv_is_address_use(use)) return false;
    }
  }
  return true;
}

static bool is_gone(const localizer *l, const weir_op *op) {
  const global *g = weir_map_get(&l->globals, WEIR_KEY(op));
  return g && !g->must_stay;
}

static void shorten_interface(const localizer *l, weir_op *entry_point) {
  weir_attrs interface = weir_attr_elements(weir_op_attr(entry_point, "interface"));
  weir_attr_vector kept = {0};
  for (size_t i = 0; i < interface.count; i++)
    if (!is_gone(l, weir_symbol_lookup(l->module, interface.at[i])))
      weir_push(l->arena, &kept, interface.at[i]);
  weir_op_set_attr(entry_point, "interface",
                   weir_array_attr(weir_op_context(entry_point), WEIR_AS(weir_attrs, kept)));
}

static weir_status run(weir_pass *pass) {
  localizer l = {.arena = pass->arena, .module = pass->root};
  find_candidates(&l);
  if (!l.globals.count) return WEIR_OK;
  weir_for_each_op_within (op, l.module) {
    l.user = op;
    weir_op_for_each_symbol_use(op, note_use, &l);
  }
  weir_block *body = weir_op_body(l.module);
  const weir_spirv_storage_class local = WEIR_SPIRV_STORAGE_CLASS_FUNCTION;
  weir_for_each_op (op, body) {
    global *g = weir_map_get(&l.globals, WEIR_KEY(op));
    if (!g) continue;
    g->must_stay = g->must_stay || !g->addresses.count || !find_pointers(&l, g);
    for (size_t i = 0; !g->must_stay && i < l.pointers.count; i++)
      weir_value_set_type(l.pointers.at[i], in_storage(weir_value_type(l.pointers.at[i]), local));
  }
  weir_for_each_op (op, body) {
    if (weir_map_get(&l.uncalled_entries, WEIR_KEY(op)) && weir_op_body(op) &&
        weir_localize_private(l.arena, op, l.module, local))
      return WEIR_FAILED;
    if (weir_op_is(op, &weir_spirv_entry_point_op)) shorten_interface(&l, op);
  }
  weir_for_each_op (op, body) {
    if (weir_op_is(op, &weir_spirv_global_variable_op) && is_gone(&l, op)) weir_op_erase(op);
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_localize_private_pass = {
    .name = "spirv-localize-private",
    .summary = "Turns Private variables that only entry points use into Function variables.",
    .anchor = &weir_spirv_module_op,
    .run = run,
};
