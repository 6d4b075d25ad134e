// Finds every op that may write to a variable, by following the uses of its address.
#include <stdlib.h>
#include <weir/internal/spirv_semantics.h>

#include "resolve.h"

typedef struct block_writes {
  weir_write_vector list;
  bool is_sorted;
} block_writes;

typedef struct variable_writes {
  weir_map by_block, constructs;
} variable_writes;

/// A pointer into the variable. In a callee, `call` is where it left the variable's own code.
typedef struct alias {
  weir_value *pointer;
  weir_op *call;
  const weir_path *passed; ///< The part that was passed there.
} alias;

typedef struct survey {
  weir_resolver *r;
  variable_writes *writes;
  bool is_global, has_escaped;
  WEIR_VECTOR(alias) pending;
  weir_map seen; ///< From a call to the parameters that it has been followed into.
} survey;

static bool is_local_pointer(const weir_value *value) {
  return weir_points_into(value, WEIR_SPIRV_STORAGE_CLASS_FUNCTION) ||
         weir_points_into(value, WEIR_SPIRV_STORAGE_CLASS_PRIVATE);
}

/// Whether the op neither writes through operand `index` nor hands it on.
static bool only_reads(const weir_op *op, size_t index) {
  if (weir_op_is(op, &weir_spirv_ext_inst_op))
    return strncmp(weir_attr_string(weir_op_attr(op, "set")).at, "NonSemantic.", 12) == 0;
  return weir_op_is(op, &weir_spirv_load_op) || weir_is_interpolation(op) ||
         (weir_op_is(op, &weir_spirv_copy_memory_op) && index == 1);
}

static bool writes_indirectly(weir_resolver *r, const weir_op *op) {
  if (weir_op_is(op, &weir_spirv_function_call_op)) return true;
  if (weir_op_has_trait(op, WEIR_PURE | WEIR_REMOVABLE | WEIR_TERMINATOR)) return false;
  weir_values operands = weir_op_operands(op);
  size_t count = weir_op_is(op, &weir_spirv_store_op) ? 1 : operands.count;
  for (size_t i = 0; i < count; i++)
    if (is_local_pointer(operands.at[i]) && !only_reads(op, i) &&
        !weir_spirv_variable_of(weir_split_pointer(r, operands.at[i], NULL).base))
      return true;
  return false;
}

static void *get_or_add(weir_arena *arena, weir_map *map, const void *key, size_t size) {
  void **slot = weir_map_slot(arena, map, WEIR_KEY(key));
  if (!*slot) *slot = WEIR_NEW(arena, uint64_t, size / sizeof(uint64_t) + 1);
  return *slot;
}

void weir_index_module(weir_resolver *r) {
  r->calls = weir_spirv_find_calls(r->arena, r->module);
  weir_for_each_op_within (op, r->module) {
    if (writes_indirectly(r, op)) weir_push(r->arena, &r->indirect_writes, op);
    const weir_attr *symbol = weir_op_is(op, &weir_spirv_addressof_op)
                                  ? weir_spirv_addressof_variable(op)
                              : weir_op_is(op, &weir_spirv_global_variable_op)
                                  ? weir_spirv_global_variable_initializer(op)
                                  : NULL;
    if (!weir_attr_is(symbol, &weir_symbol_attr_def)) continue;
    weir_op_vector *users =
        get_or_add(r->arena, &r->addresses, weir_symbol_lookup(op, symbol), sizeof *users);
    weir_push(r->arena, users, op);
  }
}

// ---- Recording

static void record(survey *s, weir_write write) {
  weir_arena *arena = s->r->arena;
  for (;;) {
    block_writes *own =
        get_or_add(arena, &s->writes->by_block, weir_op_block(write.op), sizeof *own);
    weir_push(arena, &own->list, write);
    write = (weir_write){.op = weir_op_parent(write.op)};
    if (weir_op_has_trait(write.op, WEIR_ISOLATED) ||
        weir_map_get(&s->writes->constructs, WEIR_KEY(write.op)))
      return;
    weir_map_put(arena, &s->writes->constructs, WEIR_KEY(write.op), s);
  }
}

/// A write to a global is also one by every call that leads to it.
static void record_with_callers(survey *s, weir_write write) {
  record(s, write);
  if (!s->is_global) return;
  weir_spirv_functions writers = {0};
  weir_spirv_add_callers(&s->r->calls, weir_op_ancestor(write.op, WEIR_FUNCTION), &writers);
  for (size_t i = 0; i < writers.list.count; i++) {
    weir_op_vector calls = weir_spirv_calls_to(&s->r->calls, writers.list.at[i]);
    for (size_t j = 0; j < calls.count; j++)
      record(s, (weir_write){calls.at[j], write.path, false});
  }
}

// ---- Following the address

static weir_write write_through(survey *s, alias from, weir_op *op, bool is_exact) {
  if (from.call) return (weir_write){from.call, from.passed, false};
  return (weir_write){op, weir_split_pointer(s->r, from.pointer, NULL).path, is_exact};
}

static void follow_into_callee(survey *s, alias from, weir_op *call, weir_value *parameter) {
  weir_write site = write_through(s, from, call, false);
  weir_map *by_part = get_or_add(s->r->arena, &s->seen, site.op, sizeof *by_part);
  weir_map *parameters = get_or_add(s->r->arena, by_part, site.path, sizeof *parameters);
  if (weir_map_get(parameters, WEIR_KEY(parameter))) return;
  weir_map_put(s->r->arena, parameters, WEIR_KEY(parameter), s);
  weir_push(s->r->arena, &s->pending, (alias){parameter, site.op, site.path});
}

static void follow_use(survey *s, alias from, weir_op *op, size_t index) {
  if (only_reads(op, index)) return;
  bool is_store =
      weir_op_is(op, &weir_spirv_store_op) || weir_op_is(op, &weir_spirv_copy_memory_op);
  const weir_block *callee =
      weir_op_is(op, &weir_spirv_function_call_op) ? weir_op_body(weir_spirv_callee(op)) : NULL;
  if (weir_spirv_is_access_chain(op) || weir_op_is(op, &weir_spirv_copy_object_op))
    weir_push(s->r->arena, &s->pending, (alias){weir_op_result(op, 0), from.call, from.passed});
  else if (callee) follow_into_callee(s, from, op, weir_block_arg(callee, index));
  else if ((is_store && index == 0) || weir_op_is(op, &weir_spirv_gl_modf_op) ||
           weir_op_is(op, &weir_spirv_gl_frexp_op))
    record_with_callers(s, write_through(s, from, op, is_store));
  else {
    s->has_escaped = true;
    if (!weir_op_has_trait(op, WEIR_PURE | WEIR_REMOVABLE | WEIR_TERMINATOR) && !is_store)
      record_with_callers(s, write_through(s, from, op, false));
  }
}

static void start_from_addresses(survey *s, const weir_op *variable) {
  const weir_op_vector *users = weir_map_get(&s->r->addresses, WEIR_KEY(variable));
  s->has_escaped = weir_op_attr(variable, "linkage_attributes");
  for (size_t i = 0; users && i < users->count; i++) {
    if (weir_op_is(users->at[i], &weir_spirv_global_variable_op)) s->has_escaped = true;
    else weir_push(s->r->arena, &s->pending, (alias){.pointer = weir_op_result(users->at[i], 0)});
  }
}

static variable_writes *survey_variable(weir_resolver *r, weir_op *variable) {
  survey s = {.r = r, .is_global = weir_op_is(variable, &weir_spirv_global_variable_op)};
  s.writes = WEIR_NEW(r->arena, variable_writes, 1);
  if (s.is_global) start_from_addresses(&s, variable);
  else {
    record(&s, (weir_write){variable, NULL, true});
    weir_push(r->arena, &s.pending, (alias){.pointer = weir_op_result(variable, 0)});
  }
  while (s.pending.count) {
    alias from = weir_pop(&s.pending);
    weir_for_each_use (use, from.pointer)
      follow_use(&s, from, weir_use_op(use), weir_use_index(use));
  }
  for (size_t i = 0; s.has_escaped && i < r->indirect_writes.count; i++)
    record(&s, (weir_write){.op = r->indirect_writes.at[i]});
  return s.writes;
}

// ---- Queries

static int compare_writes(const void *first, const void *second) {
  const weir_op *a = ((const weir_write *)first)->op, *b = ((const weir_write *)second)->op;
  return a == b ? 0 : weir_op_is_before(a, b) ? -1 : 1;
}

weir_write_vector weir_writes_before(weir_resolver *r, weir_op *variable, const weir_block *block,
                                     const weir_op *before) {
  variable_writes *writes = weir_map_get(&r->writes, WEIR_KEY(variable));
  if (!writes) {
    writes = survey_variable(r, variable);
    weir_map_put(r->arena, &r->writes, WEIR_KEY(variable), writes);
  }
  block_writes *own = weir_map_get(&writes->by_block, WEIR_KEY(block));
  if (!own) return (weir_write_vector){0};
  if (!own->is_sorted) qsort(own->list.at, own->list.count, sizeof(weir_write), compare_writes);
  own->is_sorted = true;
  weir_write_vector earlier = own->list;
  for (size_t low = 0; before && low < earlier.count;) {
    size_t middle = (low + earlier.count) / 2;
    const weir_op *op = earlier.at[middle].op;
    if (op != before && weir_op_is_before(op, before)) low = middle + 1;
    else earlier.count = middle;
  }
  return earlier;
}
