// cse and gvn: replace an op by an equal one that dominates it. gvn also follows memory from block
// to block, so that it merges more loads, gives a load what was stored, and erases overwritten
// stores.
//
// Blocks are visited in pre-order of the dominator tree, so a block that has been left never
// dominates one still to come. One table therefore serves all scopes: an entry counts while its
// block is open, and is overwritten once it is not.
#include "functions.h"
#include "memory_history.h"
#include <weir/interfaces.h>
#include <weir/internal/ir.h>
#include <weir/internal/value_rules.h>
#include <weir/passes.h>

typedef struct scope {
  weir_block *block;
  size_t next_child;
  bool is_open;
  weir_memory_state *memory; // At the op that is visited, and then at the block's end. May be NULL.
} scope;

typedef struct entry {
  weir_op *op;
  const scope *scope;
  uint64_t era;
} entry;

// Equal ops are interchangeable only within one era. A new one begins wherever that ends: for most
// ops at an isolated region, for convergent ones at a block, and for reads at any effect.
typedef struct eras {
  uint64_t isolation, block, memory;
} eras;

typedef struct eliminator {
  weir_arena *arena;
  weir_map table;
  uint64_t last_era;
  weir_history history; // Of the function's own blocks, for gvn.
  bool moves_block_locals;
} eliminator;

static bool may_swap_operands(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_COMMUTATIVE) && weir_op_operands(op).count == 2;
}

static bool have_same_operands(const weir_op *op, const weir_op *other) {
  weir_values a = weir_op_operands(op), b = weir_op_operands(other);
  if (may_swap_operands(op) && b.count == 2 && a.at[0] == b.at[1] && a.at[1] == b.at[0])
    return true;
  if (a.count != b.count) return false;
  for (size_t i = 0; i < a.count; i++)
    if (a.at[i] != b.at[i]) return false;
  if (!weir_op_has_trait(op, WEIR_OPERAND_SEGMENTS)) return true;
  weir_ints sizes = weir_op_operand_segments(op);
  return memcmp(sizes.at, weir_op_operand_segments(other).at, sizes.count * sizeof *sizes.at) == 0;
}

static bool are_equal(const weir_op *op, const weir_op *other) {
  if (weir_op_def_of(op) != weir_op_def_of(other) || !have_same_operands(op, other)) return false;
  weir_values results = weir_op_results(op);
  if (results.count != weir_op_results(other).count) return false;
  for (size_t i = 0; i < results.count; i++)
    if (weir_value_type(results.at[i]) != weir_value_type(weir_op_result(other, i))) return false;
  weir_attrs a = weir_op_attr_fields(op), b = weir_op_attr_fields(other);
  for (size_t i = 0; i < a.count; i++)
    if (a.at[i] != b.at[i]) return false;
  return weir_op_extra_attrs(op) == weir_op_extra_attrs(other);
}

static uint64_t hash_attr(uint64_t hash, const weir_attr *attr) {
  return weir_hash_mix(hash, attr ? weir_attr_id(attr) + 1 : 0);
}

static uint64_t hash_op(const weir_op *op, uint64_t era) {
  uint64_t hash = weir_hash_mix(weir_hash_mix(1, era), weir_op_kind_id(op));
  weir_values operands = weir_op_operands(op);
  bool swap =
      may_swap_operands(op) && weir_value_id(operands.at[0]) > weir_value_id(operands.at[1]);
  for (size_t i = 0; i < operands.count; i++)
    hash = weir_hash_mix(hash, weir_value_id(operands.at[swap ? 1 - i : i]));
  weir_attrs attrs = weir_op_attr_fields(op);
  for (size_t i = 0; i < attrs.count; i++) hash = hash_attr(hash, attrs.at[i]);
  hash = hash_attr(hash, weir_op_extra_attrs(op));
  return weir_hash_mix(hash, weir_type_id(weir_value_type(weir_op_result(op, 0)))) >> 1;
}

static weir_read_kind read_kind(const weir_op *op) {
  if (weir_op_has_trait(op, WEIR_PURE)) return WEIR_READ_INVARIANT;
  const weir_memory_read *read = weir_op_interface(op, &weir_memory_read_interface);
  return read ? read->kind(op) : WEIR_READ_VOLATILE;
}

/// Returns whether the op is gone.
static bool merge(eliminator *e, weir_op *op, const scope *here, uint64_t era) {
  entry **slot = (entry **)weir_map_slot(e->arena, &e->table, hash_op(op, era));
  if (!*slot) {
    *slot = WEIR_NEW(e->arena, entry, 1);
  } else if ((*slot)->scope->is_open && (*slot)->era == era && are_equal(op, (*slot)->op)) {
    weir_values results = weir_op_results(op);
    for (size_t i = 0; i < results.count; i++)
      weir_value_replace_uses(results.at[i], weir_op_result((*slot)->op, i));
    weir_op_erase(op);
    return true;
  }
  **slot = (entry){op, here, era};
  return false;
}

static bool merge_load(eliminator *e, weir_op *op, weir_access load, const scope *here,
                       const eras *now) {
  weir_reaching_write write = weir_write_reaching(&e->history, here->memory, load);
  if (write.stored && !weir_is_pinned(op)) {
    const weir_op *source = weir_value_op(write.stored);
    e->moves_block_locals |= source && weir_is_block_local(source);
    weir_value_replace_uses(weir_op_result(op, 0), write.stored);
    weir_op_erase(op);
    return true;
  }
  // Eras and writes are numbered alike, so the later of the two tells both apart.
  bool stays_in_block = weir_op_has_trait(op, WEIR_CONVERGENT) || weir_is_block_local(op);
  return merge(e, op, here, stays_in_block ? WEIR_MAX(write.number, now->block) : write.number);
}

static void visit_access(eliminator *e, weir_op *op, const scope *here, eras *now) {
  weir_access access = e->history.model->access_of(op);
  if (access.kind == WEIR_ACCESS_LOAD && merge_load(e, op, access, here, now)) return;
  if (access.kind == WEIR_ACCESS_OTHER) now->memory = ++e->last_era;
  weir_record_access(&e->history, here->memory, op, access);
}

static void visit_regions(eliminator *e, weir_op *op, uint64_t isolation);

static void visit_op(eliminator *e, weir_op *op, const scope *here, eras *now) {
  if (weir_op_is_dead(op)) {
    weir_op_erase(op);
    return;
  }
  if (here->memory && !weir_op_has_trait(op, WEIR_PURE)) {
    visit_regions(e, op, now->isolation);
    visit_access(e, op, here, now);
    return;
  }
  weir_read_kind kind = read_kind(op);
  if (kind == WEIR_READ_VOLATILE && weir_is_annotation(op)) return;
  bool has_regions = weir_op_region_count(op) > 0;
  if (has_regions) visit_regions(e, op, now->isolation);
  if (kind == WEIR_READ_VOLATILE || has_regions) {
    now->memory = ++e->last_era;
    return;
  }
  if (kind == WEIR_READ_SHARED || !weir_op_results(op).count) return;
  if (weir_op_has_trait(op, WEIR_TERMINATOR)) return;
  // An effect may end an invocation's part in convergent ops, so those are treated like reads.
  if (kind == WEIR_READ_PLAIN || weir_op_has_trait(op, WEIR_CONVERGENT))
    merge(e, op, here, now->memory);
  else merge(e, op, here, weir_is_block_local(op) ? now->block : now->isolation);
}

static scope *open_block(eliminator *e, weir_block *block, uint64_t isolation,
                         const weir_memory_state *memory) {
  scope *here = WEIR_NEW(e->arena, scope, 1);
  *here = (scope){.block = block, .is_open = true};
  if (memory) {
    here->memory = weir_arena_copy(e->arena, memory, 1, sizeof *memory);
    weir_enter_block(&e->history, here->memory, block);
  }
  eras now = {.isolation = isolation, .block = e->last_era + 1, .memory = e->last_era + 2};
  e->last_era += 2;
  weir_for_each_op (op, block) visit_op(e, op, here, &now);
  return here;
}

static void visit_tree(eliminator *e, const weir_dominance *dominance, uint64_t isolation,
                       const weir_memory_state *memory) {
  WEIR_VECTOR(scope *) stack = {0};
  weir_push(e->arena, &stack,
            open_block(e, weir_dominance_order(dominance).at[0], isolation, memory));
  while (stack.count) {
    scope *top = stack.at[stack.count - 1];
    weir_blocks children = weir_dominator_children(dominance, top->block);
    if (top->next_child == children.count) weir_pop(&stack)->is_open = false;
    else
      weir_push(e->arena, &stack,
                open_block(e, children.at[top->next_child++], isolation, top->memory));
  }
}

static void visit_region(eliminator *e, const weir_region *region, uint64_t isolation) {
  weir_block *first = weir_region_entry(region);
  if (weir_block_next(first))
    visit_tree(e, weir_dominance_compute(e->arena, region), isolation, NULL);
  else if (first) open_block(e, first, isolation, NULL)->is_open = false;
}

static void visit_regions(eliminator *e, weir_op *op, uint64_t isolation) {
  if (weir_op_has_trait(op, WEIR_ISOLATED | WEIR_UNREGISTERED)) isolation = ++e->last_era;
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    visit_region(e, weir_op_region(op, i), isolation);
}

static weir_status run(weir_pass *pass) {
  eliminator e = {.arena = pass->arena};
  visit_regions(&e, pass->root, 0);
  return WEIR_OK;
}

const weir_pass_def weir_cse_pass = {
    .name = "cse",
    .summary = "Replaces each pure op or repeated read by an equal one that dominates it.",
    .run = run,
};

static weir_status number_values(weir_pass *pass, weir_arena *arena, weir_op *function) {
  (void)pass;
  eliminator e = {.arena = arena};
  e.history = (weir_history){.arena = arena,
                             .model = weir_op_interface(function, &weir_memory_model_interface),
                             .clock = &e.last_era};
  const weir_dominance *dominance = weir_dominance_compute(arena, weir_op_region(function, 0));
  if (e.history.model) weir_summarize_writes(&e.history, dominance);
  visit_tree(&e, dominance, 0, e.history.model ? &(weir_memory_state){0} : NULL);
  return e.moves_block_locals ? weir_restore_values(function) : WEIR_OK;
}

static weir_status run_gvn(weir_pass *pass) { return weir_run_on_functions(pass, number_values); }

const weir_pass_def weir_gvn_pass = {
    .name = "gvn",
    .summary = "Like cse, but also forwards stores and loads, and erases overwritten stores.",
    .run = run_gvn,
};
