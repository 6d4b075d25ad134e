// symbol-dce: erases the symbols that no root reaches, cycles included.
#include "symbols.h"
#include <weir/passes.h>

typedef struct marker {
  weir_arena *arena;
  weir_op *table;
  weir_map unreached;
  weir_op_vector worklist;
} marker;

const weir_symbol_roots *weir_roots_of(const weir_op *table) {
  const weir_symbol_roots *roots = weir_op_interface(table, &weir_symbol_roots_interface);
  return roots && (!roots->is_closed || roots->is_closed(table)) ? roots : NULL;
}

bool weir_symbol_may_go(const weir_op *op, const weir_symbol_roots *roots) {
  if (!weir_symbol_name(op) || weir_op_results(op).count) return false;
  if (weir_op_has_trait(op, WEIR_UNREGISTERED)) return false;
  if (roots) return !roots->is_root(op);
  const weir_attr *visibility = weir_op_attr(op, "sym_visibility");
  return weir_attr_is(visibility, &weir_string_attr_def) &&
         weir_string_equal(weir_attr_string(visibility), weir_str("private"));
}

static void reach(const weir_attr *symbol, void *data) {
  marker *m = data;
  weir_op *op = weir_symbol_lookup(m->table, symbol);
  while (op && weir_op_parent(op) != m->table) op = weir_op_parent(op);
  if (!op || !weir_map_get(&m->unreached, WEIR_KEY(op))) return;
  weir_map_put(m->arena, &m->unreached, WEIR_KEY(op), NULL);
  weir_push(m->arena, &m->worklist, op);
}

void weir_erase_dead_symbols(weir_arena *arena, weir_op *table, weir_traits traits) {
  if (!weir_op_body(table)) return;
  marker m = {.arena = arena, .table = table};
  const weir_symbol_roots *roots = weir_roots_of(table);
  weir_for_each_op (op, weir_op_body(table)) {
    if (weir_op_has_trait(op, traits) && weir_symbol_may_go(op, roots))
      weir_map_put(arena, &m.unreached, WEIR_KEY(op), op);
    else weir_push(arena, &m.worklist, op);
  }
  if (!m.unreached.count) return;

  weir_op_for_each_symbol_use(table, reach, &m);
  while (m.worklist.count) {
    const weir_op *live = weir_pop(&m.worklist);
    weir_op_for_each_symbol_use(live, reach, &m);
    weir_for_each_op_within (op, live) weir_op_for_each_symbol_use(op, reach, &m);
  }
  weir_for_each_op (op, weir_op_body(table)) {
    if (weir_map_get(&m.unreached, WEIR_KEY(op))) weir_op_erase(op);
  }
}

static void collect_tables(weir_arena *arena, weir_op *op, weir_op_vector *tables) {
  for (size_t i = 0; i < weir_op_region_count(op); i++) {
    weir_for_each_block (block, weir_op_region(op, i)) {
      weir_for_each_op (inner, block) collect_tables(arena, inner, tables);
    }
  }
  if (weir_op_has_trait(op, WEIR_SYMBOL_TABLE) && weir_op_body(op)) weir_push(arena, tables, op);
}

weir_op_vector weir_symbol_tables_within(weir_arena *arena, weir_op *root) {
  weir_op_vector tables = {0};
  collect_tables(arena, root, &tables);
  return tables;
}

static weir_status run(weir_pass *pass) {
  weir_op_vector tables = weir_symbol_tables_within(pass->arena, pass->root);
  for (size_t i = 0; i < tables.count; i++)
    weir_erase_dead_symbols(pass->arena, tables.at[i], WEIR_SYMBOL);
  return WEIR_OK;
}

const weir_pass_def weir_symbol_dce_pass = {
    .name = "symbol-dce",
    .summary = "Erases functions, globals and other symbols that nothing visible uses.",
    .run = run,
};
