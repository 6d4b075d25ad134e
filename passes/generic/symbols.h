// What symbol-dce and inline share.
#ifndef WEIR_PASSES_SYMBOLS_H
#define WEIR_PASSES_SYMBOLS_H

#include <weir/interfaces.h>
#include <weir/internal/ir.h>

/// What decides about the table's symbols; NULL if their visibility does.
const weir_symbol_roots *weir_roots_of(const weir_op *table);
/// Whether the op is a symbol that is not needed unless something refers to it.
bool weir_symbol_may_go(const weir_op *op, const weir_symbol_roots *roots);

/// The symbol tables in `root`, itself included, each after those inside it.
weir_op_vector weir_symbol_tables_within(weir_arena *arena, weir_op *root);

/// Erases the symbols of `table` that have any of `traits` and that no root reaches.
void weir_erase_dead_symbols(weir_arena *arena, weir_op *table, weir_traits traits);

#endif
