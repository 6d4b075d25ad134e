// mem2reg: turns memory slots that are only loaded and stored into values and block arguments.
#include <weir/interfaces.h>
#include <weir/internal/ir.h>
#include <weir/internal/ssa.h>
#include <weir/internal/value_rules.h>
#include <weir/passes.h>

typedef struct slot {
  weir_op *op;
  const weir_memory_slot *methods;
  const weir_type *type;
  weir_variable *variable;
} slot;

// Of one round over one region.
typedef struct promoter {
  weir_arena *arena;
  weir_region *region;
  const weir_dominance *dominance;
  weir_ssa *ssa;
  WEIR_VECTOR(slot *) slots;
  weir_id_map slot_of_op; // For each slot's op, and for its loads and stores.
  weir_map slot_of_type;  // Any slot with that content.
  weir_op_vector accesses;
  bool moves_block_locals;
  bool uncovered_slot; // A promoted slot held the address of another.
  weir_status status;
} promoter;

static bool is_used_only_in(const weir_value *value, const weir_region *region) {
  weir_for_each_use (use, value) {
    if (weir_block_region(weir_op_block(weir_use_op(use))) != region) return false;
  }
  return true;
}

// What one block does with a slot, and the store that reaches its start.
typedef struct block_accesses {
  const weir_op *first_store, *last_store, *incoming;
} block_accesses;

static block_accesses *accesses_in(const promoter *p, weir_map *blocks, const weir_block *block) {
  void **known = weir_map_slot(p->arena, blocks, WEIR_KEY(block));
  if (!*known) *known = WEIR_NEW(p->arena, block_accesses, 1);
  return *known;
}

// Whether every path to the block's start has the same last store.
static bool has_one_incoming_store(const promoter *p, weir_map *blocks, const weir_block *start,
                                   const weir_op *load) {
  const weir_op *only = NULL;
  WEIR_VECTOR(const weir_block *) passed = {0};
  weir_push(p->arena, &passed, start);
  for (size_t i = 0; i < passed.count; i++) {
    if (passed.at[i] == weir_region_entry(p->region)) return false;
    weir_for_each_edge (edge, passed.at[i]) {
      const weir_block *source = weir_op_block(weir_edge_op(edge));
      block_accesses *there = accesses_in(p, blocks, source);
      const weir_op *store = there->last_store ? there->last_store : there->incoming;
      if (store == load || !weir_block_is_reachable(p->dominance, source)) continue;
      if (store && only && store != only) return false;
      if (store) only = store;
      else weir_push(p->arena, &passed, source);
      if (!store) there->incoming = load; // Until the answer is known.
    }
  }
  for (size_t i = 0; i < passed.count; i++) accesses_in(p, blocks, passed.at[i])->incoming = only;
  return true;
}

// Whether each load has one store that it reads, so that no block argument can be needed.
static bool needs_no_merge(const promoter *p, const slot *s) {
  weir_map blocks = {0};
  const weir_op *any_store = NULL;
  size_t store_count = 0;
  weir_for_each_use (use, weir_op_result(s->op, 0)) {
    const weir_op *store = weir_use_op(use);
    if (!s->methods->stored_value(store)) continue;
    block_accesses *own = accesses_in(p, &blocks, weir_op_block(store));
    if (!own->first_store || weir_op_is_before(store, own->first_store)) own->first_store = store;
    if (!own->last_store || weir_op_is_before(own->last_store, store)) own->last_store = store;
    any_store = store;
    store_count++;
  }
  weir_for_each_use (use, weir_op_result(s->op, 0)) {
    const weir_op *load = weir_use_op(use);
    const weir_block *block = weir_op_block(load);
    if (s->methods->stored_value(load)) continue;
    const block_accesses *own = accesses_in(p, &blocks, block);
    if (own->incoming || (own->first_store && weir_op_is_before(own->first_store, load))) continue;
    bool follows_only_store = store_count == 1 && !own->first_store &&
                              weir_block_dominates(p->dominance, weir_op_block(any_store), block);
    if (!follows_only_store && !has_one_incoming_store(p, &blocks, block, load)) return false;
  }
  return true;
}

static void consider(promoter *p, weir_op *op) {
  slot candidate = {.op = op, .methods = weir_op_interface(op, &weir_memory_slot_interface)};
  weir_value *address = weir_op_result(op, 0);
  if (!is_used_only_in(address, p->region)) return;
  weir_builder b = weir_builder_after(op);
  candidate.type = candidate.methods->prepare(&b, op);
  if (b.status != WEIR_OK) p->status = WEIR_FAILED;
  if (!candidate.type || !is_used_only_in(address, p->region)) return;
  if (candidate.methods->may_merge && !candidate.methods->may_merge(op) &&
      !needs_no_merge(p, &candidate))
    return;
  candidate.variable = weir_ssa_variable(p->ssa, candidate.type, weir_op_location(op));
  weir_push(p->arena, &p->slots, weir_arena_copy(p->arena, &candidate, 1, sizeof candidate));
}

static void index_slots(promoter *p) {
  for (size_t i = 0; i < p->slots.count; i++) {
    const slot *s = p->slots.at[i];
    weir_map_put(p->arena, &p->slot_of_type, WEIR_KEY(s->type), s);
    weir_id_map_put(p->arena, &p->slot_of_op, weir_op_id(s->op), s);
    weir_for_each_use (use, weir_op_result(s->op, 0)) {
      weir_id_map_put(p->arena, &p->slot_of_op, weir_op_id(weir_use_op(use)), s);
    }
  }
}

static weir_value *build_unwritten(weir_builder *b, const weir_type *type, void *data) {
  promoter *p = data;
  const slot *s = weir_map_get(&p->slot_of_type, WEIR_KEY(type));
  weir_value *value = s->methods->build_unwritten(b, type);
  if (b->status != WEIR_OK) p->status = WEIR_FAILED;
  return value;
}

static void replay(promoter *p, const slot *s, weir_op *op) {
  weir_block *block = weir_op_block(op);
  if (op == s->op) {
    if (block == weir_region_entry(p->region)) return;
    // In a loop, each trip has a fresh slot.
    weir_builder b = weir_builder_before(op);
    weir_ssa_write(p->ssa, s->variable, block, build_unwritten(&b, s->type, p));
    return;
  }
  weir_push(p->arena, &p->accesses, op);
  weir_value *stored = s->methods->stored_value(op);
  if (stored) {
    weir_ssa_write(p->ssa, s->variable, block, stored);
    p->moves_block_locals |= weir_value_op(stored) && weir_is_block_local(weir_value_op(stored));
    p->uncovered_slot |= weir_value_op(stored) && weir_value_op(stored) != op &&
                         weir_op_interface(weir_value_op(stored), &weir_memory_slot_interface);
  } else {
    weir_value_replace_uses(weir_op_result(op, 0), weir_ssa_read(p->ssa, s->variable, block));
  }
}

static void replay_block(promoter *p, const weir_block *block) {
  weir_for_each_op (op, block) {
    const slot *s = weir_id_map_get(&p->slot_of_op, weir_op_id(op));
    if (s) replay(p, s, op);
  }
}

// Dominators go first, so that a load is replaced before any store of its result is recorded.
static void promote(promoter *p) {
  index_slots(p);
  weir_blocks order = weir_dominance_order(p->dominance);
  for (size_t i = 0; i < order.count; i++) replay_block(p, order.at[i]);
  weir_for_each_block (block, p->region) {
    if (!weir_block_is_reachable(p->dominance, block)) replay_block(p, block);
  }
  for (size_t i = 0; i < p->accesses.count; i++) weir_op_erase(p->accesses.at[i]);
  for (size_t i = 0; i < p->slots.count; i++) weir_op_erase(p->slots.at[i]->op);
  if (weir_ssa_finish(p->ssa) != WEIR_OK) p->status = WEIR_FAILED;
  weir_op *function = weir_region_parent(p->region);
  if (!weir_op_has_trait(function, WEIR_FUNCTION))
    function = weir_op_ancestor(function, WEIR_FUNCTION);
  if (p->moves_block_locals && function && p->status == WEIR_OK)
    p->status = weir_restore_values(function);
}

static void run_round(promoter *p) {
  weir_op_vector candidates = {0};
  weir_for_each_block (block, p->region) {
    weir_for_each_op (op, block) {
      // The successors of an unknown op cannot be given arguments.
      if (weir_op_has_trait(op, WEIR_UNREGISTERED) && weir_op_successor_count(op)) return;
      if (weir_op_interface(op, &weir_memory_slot_interface)) weir_push(p->arena, &candidates, op);
    }
  }
  if (!candidates.count) return;
  p->dominance = weir_dominance_compute(p->arena, p->region);
  p->ssa = weir_ssa_create(p->arena, p->region, build_unwritten, p);
  for (size_t i = 0; i < candidates.count && p->status == WEIR_OK; i++)
    consider(p, candidates.at[i]);
  if (p->slots.count && p->status == WEIR_OK) promote(p);
}

// Each round removes one level of pointers to pointers.
enum { MAX_ROUNDS = 8 };

static weir_status promote_region(weir_arena *arena, weir_region *region) {
  for (int round = 1;; round++) {
    promoter p = {.arena = arena, .region = region};
    run_round(&p);
    weir_arena_reset(arena);
    if (p.status != WEIR_OK || !p.uncovered_slot || round == MAX_ROUNDS) return p.status;
  }
}

static weir_status promote_within(weir_arena *arena, weir_op *parent) {
  for (size_t i = 0; i < weir_op_region_count(parent); i++) {
    weir_region *region = weir_op_region(parent, i);
    if (!weir_op_has_trait(parent, WEIR_GRAPH_REGIONS) && promote_region(arena, region) != WEIR_OK)
      return WEIR_FAILED;
    weir_for_each_block (block, region) {
      weir_for_each_op (op, block) {
        if (promote_within(arena, op) != WEIR_OK) return WEIR_FAILED;
      }
    }
  }
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  weir_arena *arena = weir_arena_create(pass->context);
  weir_status status = promote_within(arena, pass->root);
  weir_arena_destroy(arena);
  return status;
}

const weir_pass_def weir_mem2reg_pass = {
    .name = "mem2reg",
    .summary = "Promotes variables that are only loaded and stored to values.",
    .run = run,
};
