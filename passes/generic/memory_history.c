// Each partition of memory has a list of its writes along the dominator tree, latest first, like
// the definitions of memory SSA. Where paths join, one write of unknown extent stands for all that
// lie on them.
#include "memory_history.h"
#include <weir/internal/ir.h>

// How many writes to other places a search looks past. It keeps the time linear.
enum { MAX_STEPS = 32 };
// Past these, a join is taken to follow every write of the function.
enum { MAX_BLOCKS_ON_WAY = 256, MAX_ROUNDS = 8 };
enum { ALL_WRITABLE = (1 << WEIR_PARTITION_COUNT) - 1 - (1 << WEIR_CONSTANT_PARTITION) };

typedef struct weir_write {
  struct weir_write *previous; // NULL if its extent is unknown.
  uint64_t number;
  weir_op *store; // NULL once it is erased.
  weir_value *address, *stored;
} weir_write;

// Sets of partitions.
typedef struct summary {
  unsigned written_within, written_before;
  struct summary *dominator;
  size_t visit;
} summary;

static summary *summary_of(const weir_history *history, const weir_block *block) {
  return block ? weir_id_map_get(&history->blocks, weir_block_id(block)) : NULL;
}

static unsigned written_on_ways_to(const weir_history *history, const weir_block *block,
                                   unsigned anywhere, size_t visit) {
  const summary *own = summary_of(history, block);
  unsigned written = 0;
  weir_for_each_edge (edge, block) {
    summary *on_way = summary_of(history, weir_op_block(weir_edge_op(edge)));
    for (int steps = 0; on_way && on_way != own->dominator && on_way->visit != visit;
         on_way = on_way->dominator) {
      if (++steps > MAX_BLOCKS_ON_WAY) return anywhere;
      on_way->visit = visit;
      written |= on_way->written_within | on_way->written_before;
    }
  }
  return written;
}

void weir_summarize_writes(weir_history *history, const weir_dominance *dominance) {
  weir_blocks order = weir_dominance_order(dominance);
  summary *all = WEIR_NEW(history->arena, summary, order.count);
  unsigned anywhere = 0;
  for (size_t i = 0; i < order.count; i++) {
    weir_id_map_put(history->arena, &history->blocks, weir_block_id(order.at[i]), &all[i]);
    all[i].dominator = summary_of(history, weir_immediate_dominator(dominance, order.at[i]));
    weir_for_each_op (op, order.at[i]) {
      if (weir_op_has_trait(op, WEIR_PURE | WEIR_REMOVABLE)) continue;
      weir_access access = history->model->access_of(op);
      if (access.kind == WEIR_ACCESS_STORE) all[i].written_within |= 1U << access.partition;
      if (access.kind == WEIR_ACCESS_OTHER) all[i].written_within = ALL_WRITABLE;
    }
    anywhere |= all[i].written_within;
  }
  // Last to first settles a loop's header after the loops within it, and first to last the joins.
  size_t visit = 0;
  bool has_changed = true;
  for (int round = 0; has_changed; round++) {
    has_changed = false;
    for (size_t step = 1; step < order.count; step++) {
      size_t i = round % 2 ? order.count - step : step;
      if (all[i].written_before == anywhere) continue;
      unsigned written =
          round < MAX_ROUNDS
              ? all[i].written_before | written_on_ways_to(history, order.at[i], anywhere, ++visit)
              : anywhere;
      has_changed |= written != all[i].written_before;
      all[i].written_before = written;
    }
  }
  all[0].written_before = ALL_WRITABLE | 1U << WEIR_CONSTANT_PARTITION;
}

static void overwrite(const weir_history *history, weir_memory_state *state, unsigned partitions) {
  if (!partitions) return;
  weir_write *unknown = WEIR_NEW(history->arena, weir_write, 1);
  unknown->number = ++*history->clock;
  for (unsigned i = 0; i < WEIR_PARTITION_COUNT; i++)
    if (partitions >> i & 1) state->latest[i] = unknown;
}

void weir_enter_block(const weir_history *history, weir_memory_state *state,
                      const weir_block *block) {
  overwrite(history, state, summary_of(history, block)->written_before);
  // Another successor of an earlier block may read what that block stored.
  for (unsigned i = 0; i < WEIR_PARTITION_COUNT; i++) state->last_read[i] = *history->clock;
}

weir_reaching_write weir_write_reaching(const weir_history *history, const weir_memory_state *state,
                                        weir_access load) {
  const weir_write *write = state->latest[load.partition];
  for (int i = 0; i < MAX_STEPS && load.address && write->previous; i++, write = write->previous) {
    if (write->address == load.address) return (weir_reaching_write){write->number, write->stored};
    if (history->model->may_alias(write->address, load.address)) break;
  }
  return (weir_reaching_write){write->number, NULL};
}

void weir_record_access(const weir_history *history, weir_memory_state *state, weir_op *op,
                        weir_access access) {
  if (access.kind == WEIR_ACCESS_NONE) return;
  if (access.kind == WEIR_ACCESS_OTHER) overwrite(history, state, ALL_WRITABLE);
  if (access.kind != WEIR_ACCESS_STORE) {
    state->last_read[access.partition] = *history->clock;
    return;
  }
  weir_write *old = state->latest[access.partition];
  for (int i = 0;
       i < MAX_STEPS && old->previous && old->number > state->last_read[access.partition];
       i++, old = old->previous) {
    if (old->address != access.address || !old->store) continue;
    weir_op_erase(old->store);
    old->store = NULL;
  }
  weir_write added = {state->latest[access.partition], ++*history->clock, op, access.address,
                      access.stored};
  state->latest[access.partition] = weir_arena_copy(history->arena, &added, 1, sizeof added);
}
