// The users of each symbol, found in one walk.
#include <weir/analysis.h>
#include <weir/internal/ir.h>

struct weir_symbol_uses {
  weir_arena *arena;
  weir_id_map users; // By the symbol's op.
  weir_op *current;
};

static void add_user(const weir_attr *name, void *data) {
  weir_symbol_uses *uses = data;
  const weir_op *symbol = weir_symbol_lookup(uses->current, name);
  if (!symbol) return;
  void **slot = weir_id_map_slot(uses->arena, &uses->users, weir_op_id(symbol));
  if (!*slot) *slot = WEIR_NEW(uses->arena, weir_op_vector, 1);
  weir_op_vector *users = *slot;
  if (!users->count || users->at[users->count - 1] != uses->current)
    weir_push(uses->arena, users, uses->current);
}

const weir_symbol_uses *weir_symbol_uses_compute(weir_arena *arena, weir_op *root) {
  weir_symbol_uses *uses = WEIR_NEW(arena, weir_symbol_uses, 1);
  uses->arena = arena;
  for (uses->current = root; uses->current;
       uses->current = weir_op_next_within(uses->current, root))
    weir_op_for_each_symbol_use(uses->current, add_user, uses);
  return uses;
}

weir_ops weir_symbol_users(const weir_symbol_uses *uses, const weir_op *symbol) {
  const weir_op_vector *users = weir_id_map_get(&uses->users, weir_op_id(symbol));
  return users ? WEIR_AS(weir_ops, *users) : (weir_ops){0};
}
