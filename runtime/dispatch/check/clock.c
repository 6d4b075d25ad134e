// Each function that returns a node returns a reference to it, and borrows those that it is given.
#include "clock.h"
#include <stdlib.h>

struct vector_clock {
  uint64_t prefix; ///< A leaf's key, or the bits above `bit` that all keys below have in common.
  uint64_t bit;    ///< Chooses between the sides; 0 in a leaf.
  vector_clock *sides[2];
  uint32_t time, references;
};

void *weir_budget_allocate(clock_budget *budget, uint64_t size) {
  void *memory = budget->used + size <= budget->limit ? calloc(1, size) : NULL;
  if (memory) budget->used += size;
  else budget->is_exhausted = true;
  return memory;
}

void weir_budget_free(clock_budget *budget, void *memory, uint64_t size) {
  if (memory) budget->used -= size;
  free(memory);
}

static vector_clock *share(vector_clock *node) {
  if (node) node->references++;
  return node;
}

static void drop(clock_budget *budget, vector_clock *node) {
  if (!node || --node->references) return;
  drop(budget, node->sides[0]);
  drop(budget, node->sides[1]);
  weir_budget_free(budget, node, sizeof *node);
}

/// Takes over the references in `model`.
static vector_clock *create(clock_budget *budget, vector_clock model) {
  vector_clock *node = weir_budget_allocate(budget, sizeof *node);
  if (node) {
    *node = model;
    node->references = 1;
  } else {
    drop(budget, model.sides[0]);
    drop(budget, model.sides[1]);
  }
  return node;
}

static uint64_t bits_above(uint64_t key, uint64_t bit) { return key & -bit & ~bit; }

static bool has_sides(const vector_clock *node, const vector_clock *model) {
  return node->sides[0] == model->sides[0] && node->sides[1] == model->sides[1];
}

/// Returns one of the two wherever it can, which is what keeps later joins short.
static vector_clock *join(clock_budget *budget, vector_clock *a, vector_clock *b) {
  if (!a || !b || a == b) return share(a ? a : b);
  if (a->bit < b->bit) return join(budget, b, a);
  if (!a->bit && a->prefix == b->prefix) return share(a->time >= b->time ? a : b);
  if (!a->bit || bits_above(b->prefix, a->bit) != a->prefix) {
    uint64_t bit = UINT64_C(1) << (63 - __builtin_clzll(a->prefix ^ b->prefix));
    bool swaps = a->prefix & bit;
    return create(budget, (vector_clock){.prefix = bits_above(a->prefix, bit),
                                         .bit = bit,
                                         .sides = {share(swaps ? b : a), share(swaps ? a : b)}});
  }

  vector_clock joined = *a;
  for (int side = 0; side < 2; side++) {
    vector_clock *within = side == ((b->prefix & a->bit) != 0) ? b : NULL;
    joined.sides[side] = join(budget, a->sides[side], a->bit == b->bit ? b->sides[side] : within);
  }
  vector_clock *same = has_sides(a, &joined) ? a : NULL;
  if (!same && a->bit == b->bit && has_sides(b, &joined)) same = b;
  if (!same) return create(budget, joined);
  drop(budget, joined.sides[0]);
  drop(budget, joined.sides[1]);
  return share(same);
}

uint32_t weir_clock_time(const vector_clock *clock, uint64_t key) {
  while (clock && clock->bit) clock = clock->sides[(key & clock->bit) != 0];
  return clock && clock->prefix == key ? clock->time : 0;
}

void weir_clock_join(clock_budget *budget, vector_clock **clock, vector_clock *other) {
  vector_clock *joined = join(budget, other, *clock);
  drop(budget, *clock);
  *clock = joined;
}

void weir_clock_advance(clock_budget *budget, vector_clock **clock, uint64_t key, uint32_t time) {
  if (weir_clock_time(*clock, key) >= time) return;
  vector_clock *leaf = create(budget, (vector_clock){.prefix = key, .time = time});
  weir_clock_join(budget, clock, leaf);
  drop(budget, leaf);
}

void weir_clock_clear(clock_budget *budget, vector_clock **clock) {
  drop(budget, *clock);
  *clock = NULL;
}
