// spirv-localize-private: a Private variable lives as long as its invocation, and so does a
// Function variable of an entry point that nothing calls. As the latter, it can be split and
// promoted.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/specialize.h>

typedef struct global {
  weir_op_vector addresses; // In the order of the module, so those of one function are together.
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
  if (!weir_op_is(op, &weir_spirv_global_variable_op)) return false;
  const weir_type *type = weir_spirv_symbol_type(op);
  const weir_op *initializer = weir_attr_is(weir_op_attr(op, "initializer"), &weir_symbol_attr_def)
                                   ? weir_symbol_lookup(op, weir_op_attr(op, "initializer"))
                                   : NULL;
  return weir_spirv_pointee(type) &&
         weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_PRIVATE &&
         !weir_op_attr(op, "linkage_attributes") &&
         !weir_op_is(initializer, &weir_spirv_global_variable_op);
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

static const weir_type *in_function(const weir_type *pointer) {
  return weir_spirv_pointer_type(weir_spirv_pointee(pointer), WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
}

static weir_value *build_initializer(weir_builder *b, const weir_op *variable) {
  const weir_attr *value = weir_op_attr(variable, "initializer");
  const weir_type *type = weir_spirv_pointee(weir_spirv_symbol_type(variable));
  if (!value) return NULL;
  if (weir_attr_is(value, &weir_symbol_attr_def)) return weir_spirv_referenceof(b, type, value);
  return weir_spirv_constant(b, type, weir_spirv_typed_value(value));
}

static weir_value *build_local(const weir_op *variable, const weir_op *function) {
  weir_builder b = weir_builder_before(weir_block_first_op(weir_op_body(function)));
  b.location = weir_op_location(variable);
  weir_value *initializer = build_initializer(&b, variable);
  weir_value *local = weir_spirv_build_variable(
      &b, weir_spirv_pointee(weir_spirv_symbol_type(variable)), initializer);
  if (b.status != WEIR_OK) return NULL;
  weir_attrs decorations = weir_spirv_op_decorations(variable);
  for (size_t i = 0; i < decorations.count; i++)
    weir_spirv_decorate(weir_value_op(local), decorations.at[i]);
  if (weir_spirv_debug_name(variable).count)
    weir_spirv_set_debug_name(weir_value_op(local), weir_spirv_debug_name(variable));
  return local;
}

static weir_status localize(const localizer *l, const weir_op *variable, const global *g) {
  for (size_t i = 0; i < l->pointers.count; i++)
    weir_value_set_type(l->pointers.at[i], in_function(weir_value_type(l->pointers.at[i])));
  const weir_op *owner = NULL;
  weir_value *local = NULL;
  for (size_t i = 0; i < g->addresses.count; i++) {
    const weir_op *function = weir_op_ancestor(g->addresses.at[i], WEIR_FUNCTION);
    if (function != owner) local = build_local(variable, owner = function);
    if (!local) return WEIR_FAILED;
    weir_value_replace_uses(weir_op_result(g->addresses.at[i], 0), local);
    weir_op_erase(g->addresses.at[i]);
  }
  return WEIR_OK;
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
  weir_for_each_op (op, body) {
    global *g = weir_map_get(&l.globals, WEIR_KEY(op));
    if (!g) continue;
    g->must_stay = g->must_stay || !g->addresses.count || !find_pointers(&l, g);
    if (!g->must_stay && localize(&l, op, g) != WEIR_OK) return WEIR_FAILED;
  }
  weir_for_each_op (op, body) {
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
