// What has been written on the way to each op of a function, for gvn's walk of the dominator tree.
#ifndef WEIR_PASSES_MEMORY_HISTORY_H
#define WEIR_PASSES_MEMORY_HISTORY_H

#include <weir/internal/optimizer.h>

typedef struct weir_history {
  weir_arena *arena;
  const weir_memory_model *model;
  uint64_t *clock; ///< Gives each write a number that nothing else has.
  weir_id_map blocks;
} weir_history;

/// At one place. A block starts with a copy of its immediate dominator's last.
typedef struct weir_memory_state {
  struct weir_write *latest[WEIR_PARTITION_COUNT];
  uint64_t last_read[WEIR_PARTITION_COUNT];
} weir_memory_state;

/// Finds what may be written between each block and its immediate dominator.
void weir_summarize_writes(weir_history *history, const weir_dominance *dominance);
void weir_enter_block(const weir_history *history, weir_memory_state *state,
                      const weir_block *block);

typedef struct weir_reaching_write {
  uint64_t number;    ///< Loads of one address that have the same give the same value.
  weir_value *stored; ///< That value, if it is known.
} weir_reaching_write;

weir_reaching_write weir_write_reaching(const weir_history *history, const weir_memory_state *state,
                                        weir_access load);
/// Takes in an op that stays. Erases a store that it overwrites unread.
void weir_record_access(const weir_history *history, weir_memory_state *state, weir_op *op,
                        weir_access access);

#endif
