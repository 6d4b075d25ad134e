// The call graph, and the interfaces of entry points that follow from it.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_calls.h>

typedef struct function_uses {
  weir_op_vector incoming, outgoing, addresses;
} function_uses;

static function_uses *record_of(weir_spirv_calls *calls, const weir_op *function) {
  void **slot = weir_map_slot(calls->arena, &calls->functions, WEIR_KEY(function));
  if (!*slot) *slot = WEIR_NEW(calls->arena, function_uses, 1);
  return *slot;
}

static function_uses uses_of(const weir_spirv_calls *calls, const weir_op *function) {
  const function_uses *uses = weir_map_get(&calls->functions, WEIR_KEY(function));
  return uses ? *uses : (function_uses){0};
}

weir_op *weir_spirv_callee(const weir_op *call) {
  return weir_symbol_lookup(call, weir_spirv_function_call_callee(call));
}

weir_spirv_calls weir_spirv_find_calls(weir_arena *arena, weir_op *module) {
  weir_spirv_calls calls = {.arena = arena};
  weir_for_each_op (function, weir_op_body(module)) {
    if (!weir_op_is(function, &weir_spirv_func_op)) continue;
    function_uses *uses = record_of(&calls, function);
    weir_for_each_op_within (op, function) {
      if (weir_op_is(op, &weir_spirv_addressof_op)) weir_push(arena, &uses->addresses, op);
      if (!weir_op_is(op, &weir_spirv_function_call_op)) continue;
      function_uses *callee = record_of(&calls, weir_spirv_callee(op));
      weir_push(arena, &uses->outgoing, op);
      weir_push(arena, &callee->incoming, op);
    }
  }
  return calls;
}

weir_op_vector weir_spirv_calls_to(const weir_spirv_calls *calls, const weir_op *function) {
  return uses_of(calls, function).incoming;
}

/// Returns whether it is new.
static bool insert(weir_arena *arena, weir_map *set, const void *member) {
  if (weir_map_get(set, WEIR_KEY(member))) return false;
  weir_map_put(arena, set, WEIR_KEY(member), member);
  return true;
}

static void add_function(weir_arena *arena, weir_spirv_functions *set, weir_op *function) {
  if (function && insert(arena, &set->members, function)) weir_push(arena, &set->list, function);
}

static void spread(const weir_spirv_calls *calls, weir_op *function, weir_spirv_functions *set,
                   bool to_callers) {
  size_t next = set->list.count;
  add_function(calls->arena, set, function);
  for (; next < set->list.count; next++) {
    function_uses uses = uses_of(calls, set->list.at[next]);
    weir_op_vector sites = to_callers ? uses.incoming : uses.outgoing;
    for (size_t i = 0; i < sites.count; i++)
      add_function(calls->arena, set,
                   to_callers ? weir_op_ancestor(sites.at[i], WEIR_FUNCTION)
                              : weir_spirv_callee(sites.at[i]));
  }
}

void weir_spirv_add_callees(const weir_spirv_calls *calls, weir_op *function,
                            weir_spirv_functions *set) {
  spread(calls, function, set, false);
}

void weir_spirv_add_callers(const weir_spirv_calls *calls, weir_op *function,
                            weir_spirv_functions *set) {
  spread(calls, function, set, true);
}

static bool belongs_in_interface(const weir_op *address, uint32_t version) {
  weir_spirv_storage_class storage =
      weir_spirv_pointer_storage_class(weir_value_type(weir_op_result(address, 0)));
  return version >= WEIR_SPIRV_VERSION(1, 4) || storage == WEIR_SPIRV_STORAGE_CLASS_INPUT ||
         storage == WEIR_SPIRV_STORAGE_CLASS_OUTPUT;
}

static void complete_interface(const weir_spirv_calls *calls, weir_op *entry, uint32_t version) {
  weir_attrs old = weir_attr_elements(weir_spirv_entry_point_interface(entry));
  weir_attr_vector variables = {0};
  weir_map listed = {0};
  for (size_t i = 0; i < old.count; i++)
    if (insert(calls->arena, &listed, old.at[i])) weir_push(calls->arena, &variables, old.at[i]);
  weir_spirv_functions tree = {0};
  weir_spirv_add_callees(calls, weir_symbol_lookup(entry, weir_spirv_entry_point_fn(entry)), &tree);
  for (size_t i = 0; i < tree.list.count; i++) {
    weir_op_vector addresses = uses_of(calls, tree.list.at[i]).addresses;
    for (size_t j = 0; j < addresses.count; j++) {
      const weir_attr *variable = weir_spirv_addressof_variable(addresses.at[j]);
      if (belongs_in_interface(addresses.at[j], version) && insert(calls->arena, &listed, variable))
        weir_push(calls->arena, &variables, variable);
    }
  }
  weir_spirv_entry_point_set_interface(
      entry, weir_array_attr(weir_op_context(entry), WEIR_AS(weir_attrs, variables)));
}

void weir_spirv_complete_interfaces(const weir_spirv_calls *calls, weir_op *module,
                                    uint32_t version) {
  weir_for_each_op (op, weir_op_body(module))
    if (weir_op_is(op, &weir_spirv_entry_point_op)) complete_interface(calls, op, version);
}
