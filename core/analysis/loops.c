// The forest of natural loops. Headers are taken in post-order, so inner loops come first, and each
// is searched backwards from its latches, stepping over the loops found so far (Tarjan, "Testing
// flow graph reducibility", 1974). The blocks are then laid out so that each loop is one interval.
#include <weir/analysis.h>
#include <weir/internal/ir.h>

typedef struct loop {
  weir_natural_loop public;
  struct loop *outermost; // Leads to the outermost loop found so far; NULL in that one.
  size_t first, filled;   // In the layout.
} loop;

typedef struct place {
  loop *innermost;
  size_t order, position; // In reverse post-order, and in the layout.
} place;

struct weir_loop_forest {
  weir_arena *arena;
  weir_id_map places;
  WEIR_VECTOR(const weir_natural_loop *) loops;
  bool is_reducible;
};

static place *place_of(const weir_loop_forest *forest, const weir_block *block) {
  return weir_id_map_get(&forest->places, weir_block_id(block));
}

static weir_block *source_of(const weir_edge *edge) { return weir_op_block(weir_edge_op(edge)); }

static loop *outermost_around(loop *inner) {
  loop *root = inner;
  while (root->outermost) root = root->outermost;
  for (loop *next; inner != root; inner = next) {
    next = inner->outermost;
    inner->outermost = root;
  }
  return root;
}

/// Claims for `found` all that reaches the blocks in `pending`.
static void search_backwards(weir_loop_forest *forest, loop *found, weir_block_vector *pending) {
  while (pending->count) {
    weir_block *block = weir_pop(pending);
    place *at = place_of(forest, block);
    if (!at) continue;
    if (at->innermost) {
      loop *inner = outermost_around(at->innermost);
      if (inner == found) continue;
      inner->outermost = found;
      inner->public.parent = &found->public;
      found->public.blocks.count += inner->public.blocks.count;
      block = inner->public.header;
    } else {
      at->innermost = found;
      found->public.blocks.count++;
    }
    weir_for_each_edge (edge, block) weir_push(forest->arena, pending, source_of(edge));
  }
}

static void find_loop(weir_loop_forest *forest, const weir_dominance *dominance, weir_block *header,
                      weir_block_vector *pending) {
  weir_block_vector latches = {0};
  weir_map is_latch = {0};
  weir_block *entering = NULL;
  bool has_several_entries = false;
  weir_for_each_edge (edge, header) {
    weir_block *source = source_of(edge);
    const place *from = place_of(forest, source);
    if (!from) continue;
    if (!weir_block_dominates(dominance, header, source)) {
      if (from->order > place_of(forest, header)->order) forest->is_reducible = false;
      has_several_entries |= entering && entering != source;
      entering = source;
    } else if (!weir_map_get(&is_latch, WEIR_KEY(source))) {
      weir_map_put(forest->arena, &is_latch, WEIR_KEY(source), source);
      weir_push(forest->arena, &latches, source);
      weir_push(forest->arena, pending, source);
    }
  }
  if (!latches.count) return;
  loop *found = place_of(forest, header)->innermost = WEIR_NEW(forest->arena, loop, 1);
  found->public = (weir_natural_loop){.header = header,
                                      .blocks.count = 1,
                                      .latches = WEIR_AS(weir_blocks, latches),
                                      .entering = has_several_entries ? NULL : entering};
  weir_push(forest->arena, &forest->loops, &found->public);
  search_backwards(forest, found, pending);
}

/// A loop takes the room for all its blocks where its header comes in the loop around it.
static void lay_out(weir_loop_forest *forest, weir_blocks order) {
  weir_block **layout = WEIR_NEW(forest->arena, weir_block *, order.count);
  loop region = {0};
  for (size_t i = 0; i < order.count; i++) {
    place *at = place_of(forest, order.at[i]);
    loop *own = at->innermost ? at->innermost : &region;
    if (own->public.header == order.at[i]) {
      loop *outer = own->public.parent ? (loop *)own->public.parent : &region;
      own->first = outer->first + outer->filled;
      outer->filled += own->public.blocks.count;
      own->public.blocks.at = layout + own->first;
      own->public.depth = outer->public.depth + 1;
    }
    at->position = own->first + own->filled++;
    layout[at->position] = order.at[i];
  }
}

const weir_loop_forest *weir_loops_compute(weir_arena *arena, const weir_region *region) {
  weir_loop_forest *forest = WEIR_NEW(arena, weir_loop_forest, 1);
  *forest = (weir_loop_forest){.arena = arena, .is_reducible = true};
  const weir_dominance *dominance = weir_dominance_compute(arena, region);
  weir_blocks order = weir_dominance_order(dominance);
  place *places = WEIR_NEW(arena, place, order.count);
  for (size_t i = 0; i < order.count; i++) {
    places[i].order = i;
    weir_id_map_put(arena, &forest->places, weir_block_id(order.at[i]), &places[i]);
  }
  weir_block_vector pending = {0};
  for (size_t i = order.count; i-- > 0;) find_loop(forest, dominance, order.at[i], &pending);
  lay_out(forest, order);
  return forest;
}

weir_natural_loops weir_loops_inner_first(const weir_loop_forest *forest) {
  return WEIR_AS(weir_natural_loops, forest->loops);
}

bool weir_loops_are_reducible(const weir_loop_forest *forest) { return forest->is_reducible; }

const weir_natural_loop *weir_innermost_loop(const weir_loop_forest *forest,
                                             const weir_block *block) {
  const place *at = place_of(forest, block);
  return at && at->innermost ? &at->innermost->public : NULL;
}

bool weir_block_is_in_loop(const weir_loop_forest *forest, const weir_block *block,
                           const weir_natural_loop *around) {
  const place *at = place_of(forest, block);
  return at && at->position - ((const loop *)around)->first < around->blocks.count;
}

weir_blocks weir_loop_exits(weir_arena *arena, const weir_loop_forest *forest,
                            const weir_natural_loop *around) {
  weir_block_vector exits = {0};
  weir_map seen = {0};
  for (size_t i = 0; i < around->blocks.count; i++) {
    const weir_op *branch = weir_block_last_op(around->blocks.at[i]);
    for (size_t j = 0; j < weir_op_successor_count(branch); j++) {
      weir_block *target = weir_op_successor(branch, j).block;
      if (weir_block_is_in_loop(forest, target, around) || weir_map_get(&seen, WEIR_KEY(target)))
        continue;
      weir_map_put(arena, &seen, WEIR_KEY(target), target);
      weir_push(arena, &exits, target);
    }
  }
  return WEIR_AS(weir_blocks, exits);
}
