// Removes block arguments that receive only one value besides themselves.
//
// Replacements are recorded in a union-find forest and applied at the end, so that no use moves
// twice. An argument that is looked at again resumes at the branch that stopped it.
#include "block_args.h"

typedef struct candidate {
  weir_value *arg;
  weir_value *replacement;
  weir_value *first_source; // What the branches ahead of `edge` pass.
  weir_edge *edge;
  WEIR_VECTOR(struct candidate *) waiting;
} candidate;

typedef struct finder {
  weir_arena *arena;
  const weir_dominance *dominance;
  weir_id_map candidates;
  WEIR_VECTOR(candidate *) worklist;
} finder;

static candidate *candidate_of(const finder *f, const weir_value *value) {
  return weir_value_op(value) ? NULL : weir_id_map_get(&f->candidates, weir_value_id(value));
}

static weir_value *resolve(const finder *f, weir_value *value) {
  weir_value *root = value;
  for (candidate *c; (c = candidate_of(f, root)) && c->replacement;) root = c->replacement;
  while (value != root) {
    candidate *c = candidate_of(f, value);
    value = c->replacement;
    c->replacement = root;
  }
  return root;
}

static void wait_for(finder *f, candidate *waiter, const weir_value *source) {
  candidate *c = candidate_of(f, source);
  if (c) weir_push(f->arena, &c->waiting, waiter);
}

static void examine(finder *f, candidate *c) {
  weir_value *only = c->first_source ? resolve(f, c->first_source) : NULL;
  if (only == c->arg) only = NULL;
  for (; c->edge; c->edge = weir_edge_next(c->edge)) {
    weir_op *branch = weir_edge_op(c->edge);
    if (!weir_block_is_reachable(f->dominance, weir_op_block(branch))) continue;
    weir_values passed = weir_op_successor(branch, weir_edge_index(c->edge)).args;
    weir_value *source = resolve(f, passed.at[weir_value_index(c->arg)]);
    if (source == c->arg || source == only) continue;
    if (only) {
      wait_for(f, c, only);
      wait_for(f, c, source);
      return;
    }
    only = c->first_source = source;
  }
  if (!only || weir_value_type(only) != weir_value_type(c->arg)) return;
  c->replacement = only;
  while (c->waiting.count) weir_push(f->arena, &f->worklist, weir_pop(&c->waiting));
}

static void find_replacements(finder *f, candidate *candidates, size_t count) {
  for (size_t i = 0; i < count; i++) examine(f, &candidates[i]);
  // A bound on second looks keeps the time linear; real code needs a small part of it.
  for (size_t i = 0; i < f->worklist.count && i < 16 * count; i++)
    if (!f->worklist.at[i]->replacement) examine(f, f->worklist.at[i]);
}

bool weir_remove_trivial_args(weir_arena *arena, const weir_dominance *dominance,
                              weir_values args) {
  finder f = {.arena = arena, .dominance = dominance};
  candidate *candidates = WEIR_NEW(arena, candidate, args.count);
  for (size_t i = 0; i < args.count; i++) {
    candidates[i].arg = args.at[i];
    candidates[i].edge = weir_block_first_edge(weir_value_block(args.at[i]));
    weir_id_map_put(arena, &f.candidates, weir_value_id(args.at[i]), &candidates[i]);
  }
  find_replacements(&f, candidates, args.count);

  weir_value_vector trivial = {0};
  for (size_t i = 0; i < args.count; i++) {
    if (!candidates[i].replacement) continue;
    weir_value_replace_uses(args.at[i], resolve(&f, args.at[i]));
    weir_push(arena, &trivial, args.at[i]);
  }
  weir_stop_passing_args(arena, WEIR_AS(weir_values, trivial));
  weir_drop_block_args(arena, WEIR_AS(weir_values, trivial));
  return trivial.count > 0;
}
