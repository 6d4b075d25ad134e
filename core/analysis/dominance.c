// Dominator trees, by the algorithm of Lengauer and Tarjan ("A fast algorithm for finding
// dominators in a flowgraph", 1979) with simple linking, and with loops in place of recursion.
//
// Post-dominance is the same on the reversed graph, whose root is a node without a block.
#include "ir/storage.h"
#include <weir/analysis.h>

// Nodes are numbered from 1 in depth-first pre-order, so 0 means none.
typedef struct node {
  weir_block *block;
  uint32_t parent, dominator;
  uint32_t semi, ancestor, label;    // The algorithm's forest.
  uint32_t bucket, next_in_bucket;   // The nodes whose semidominator this is.
  uint32_t next_successor;           // Where the depth-first search stands.
  const weir_edge *next_edge;        // The same, on the reversed graph.
  uint32_t first_child, child_count; // In `children`.
  uint32_t entry, size;              // The dominator subtree, as an interval.
} node;

struct weir_dominance {
  weir_arena *arena;
  const weir_region *region;
  node *nodes;
  uint32_t count;
  bool is_reversed;
  weir_block **order, **children;
  weir_map nodes_by_block; // Filled in only once a block's hint has proved wrong.
};

static const node *hinted_node(const weir_dominance *d, const weir_block *block) {
  uint32_t hint = block->dominance_hint;
  return hint && hint <= d->count && d->nodes[hint].block == block ? &d->nodes[hint] : NULL;
}

static const node *node_of(const weir_dominance *d, const weir_block *block) {
  const node *found = hinted_node(d, block);
  if (found) return found;
  weir_map *map = (weir_map *)&d->nodes_by_block;
  for (uint32_t i = (uint32_t)map->count + 1 + d->is_reversed; i <= d->count; i++)
    weir_map_put(d->arena, map, WEIR_KEY(d->nodes[i].block), &d->nodes[i]);
  return weir_map_get(map, WEIR_KEY(block));
}

static uint32_t add_node(weir_dominance *d, weir_block *block, uint32_t parent) {
  uint32_t number = ++d->count;
  d->nodes[number] = (node){.block = block, .parent = parent, .semi = number, .label = number};
  if (block) block->dominance_hint = number;
  return number;
}

// Visits successors last first, so that the reverse post-order has them in their written order.
static void search(weir_dominance *d, size_t block_count) {
  weir_block **finished = WEIR_NEW(d->arena, weir_block *, block_count) + block_count;
  for (uint32_t current = add_node(d, d->region->first, 0); current;) {
    node *n = &d->nodes[current];
    const weir_op *branch = n->block->last;
    if (!branch || n->next_successor == op_successor_count(branch)) {
      *--finished = n->block;
      current = n->parent;
      continue;
    }
    weir_block *next = op_edges(branch)[op_successor_count(branch) - ++n->next_successor].block;
    if (next && next->region == d->region && !hinted_node(d, next))
      current = add_node(d, next, current);
  }
  d->order = finished;
}

// Searches against the branches from `exit`, which becomes a child of the root.
static void search_backwards(weir_dominance *d, weir_block *exit) {
  if (hinted_node(d, exit)) return;
  uint32_t current = add_node(d, exit, 1);
  d->nodes[current].next_edge = exit->first_edge;
  while (current > 1) {
    node *n = &d->nodes[current];
    if (!n->next_edge) {
      *--d->order = n->block;
      current = n->parent;
      continue;
    }
    weir_block *source = n->next_edge->op->block;
    n->next_edge = n->next_edge->next;
    if (source->region != d->region || hinted_node(d, source)) continue;
    current = add_node(d, source, current);
    d->nodes[current].next_edge = source->first_edge;
  }
}

// The node of least semidominator on the forest's path up from `number`, compressing that path.
static uint32_t evaluate(node *nodes, uint32_t number, uint32_t *path) {
  size_t length = 0;
  for (uint32_t at = number; nodes[nodes[at].ancestor].ancestor; at = nodes[at].ancestor)
    path[length++] = at;
  while (length) {
    node *n = &nodes[path[--length]], *ancestor = &nodes[n->ancestor];
    if (nodes[ancestor->label].semi < nodes[n->label].semi) n->label = ancestor->label;
    n->ancestor = ancestor->ancestor;
  }
  return nodes[number].label;
}

static void lower_semidominator(weir_dominance *d, node *n, const weir_block *predecessor,
                                uint32_t *path) {
  const node *source = hinted_node(d, predecessor);
  if (!source) return;
  uint32_t semi = d->nodes[evaluate(d->nodes, (uint32_t)(source - d->nodes), path)].semi;
  n->semi = WEIR_MIN(n->semi, semi);
}

static void find_dominators(weir_dominance *d) {
  node *nodes = d->nodes;
  uint32_t *path = WEIR_NEW(d->arena, uint32_t, d->count);
  for (uint32_t number = d->count; number > 1; number--) {
    node *n = &nodes[number];
    n->semi = n->parent;
    if (d->is_reversed) {
      const weir_op *branch = n->block->last;
      for (size_t i = 0; branch && i < op_successor_count(branch); i++)
        lower_semidominator(d, n, op_edges(branch)[i].block, path);
    } else {
      for (const weir_edge *edge = n->block->first_edge; edge; edge = edge->next)
        if (!edge->op->next) lower_semidominator(d, n, edge->op->block, path);
    }
    n->next_in_bucket = nodes[n->semi].bucket;
    nodes[n->semi].bucket = number;
    n->ancestor = n->parent;
    for (uint32_t each = nodes[n->parent].bucket; each; each = nodes[each].next_in_bucket) {
      uint32_t least = evaluate(nodes, each, path);
      nodes[each].dominator = nodes[least].semi < nodes[each].semi ? least : n->parent;
    }
    nodes[n->parent].bucket = 0;
  }
  for (uint32_t number = 2; number <= d->count; number++) {
    node *n = &nodes[number];
    if (n->dominator != n->semi) n->dominator = nodes[n->dominator].dominator;
  }
}

static void build_tree(weir_dominance *d) {
  node *nodes = d->nodes;
  for (uint32_t number = d->count; number; number--) {
    nodes[nodes[number].dominator].size += ++nodes[number].size;
    nodes[nodes[number].dominator].child_count++;
  }
  for (uint32_t number = 1, first = 0; number <= d->count; number++) {
    nodes[number].first_child = first;
    first += nodes[number].child_count;
    nodes[number].child_count = 0;
  }
  d->children = WEIR_NEW(d->arena, weir_block *, d->count);
  uint32_t *used = WEIR_NEW(d->arena, uint32_t, d->count + 1); // Of each subtree's interval.
  for (uint32_t i = 1; i < d->count; i++) {
    node *n = &nodes[d->order[i]->dominance_hint], *dominator = &nodes[n->dominator];
    d->children[dominator->first_child + dominator->child_count++] = n->block;
    n->entry = dominator->entry + 1 + used[n->dominator];
    used[n->dominator] += n->size;
  }
}

static weir_dominance *create(weir_arena *arena, const weir_region *region, size_t *block_count) {
  *block_count = 0;
  for (const weir_block *block = region->first; block; block = block->next) {
    ++*block_count;
    // The search would wait for each branch in turn, and here they load side by side.
    for (int line = 0; block->last && line < 3; line++)
      __builtin_prefetch((const char *)block->last + (ptrdiff_t)64 * line);
  }
  weir_dominance *d = WEIR_NEW(arena, weir_dominance, 1);
  d->arena = arena;
  d->region = region;
  d->nodes = WEIR_NEW(arena, node, *block_count + 2);
  return d;
}

const weir_dominance *weir_dominance_compute(weir_arena *arena, const weir_region *region) {
  size_t block_count;
  weir_dominance *d = create(arena, region, &block_count);
  if (!block_count) return d;
  search(d, block_count);
  find_dominators(d);
  build_tree(d);
  return d;
}

const weir_dominance *weir_post_dominance_compute(weir_arena *arena, const weir_region *region) {
  weir_blocks forward = weir_dominance_order(weir_dominance_compute(arena, region));
  size_t block_count;
  weir_dominance *d = create(arena, region, &block_count);
  d->is_reversed = true;
  d->order = WEIR_NEW(arena, weir_block *, block_count + 1) + block_count + 1;
  add_node(d, NULL, 0);
  for (weir_block *block = region->first; block; block = block->next)
    if (!block->last || !op_successor_count(block->last)) search_backwards(d, block);
  // What is left cannot reach an exit, so it gets one as late as possible.
  for (size_t i = forward.count; i-- > 0;) search_backwards(d, forward.at[i]);
  for (weir_block *block = region->last; block; block = block->previous) search_backwards(d, block);
  d->order--;
  find_dominators(d);
  build_tree(d);
  return d;
}

weir_blocks weir_dominance_order(const weir_dominance *dominance) {
  if (dominance->is_reversed) return (weir_blocks){dominance->order + 1, dominance->count - 1};
  return (weir_blocks){dominance->order, dominance->count};
}

bool weir_block_is_reachable(const weir_dominance *dominance, const weir_block *block) {
  return node_of(dominance, block) != NULL;
}

weir_block *weir_immediate_dominator(const weir_dominance *dominance, const weir_block *block) {
  const node *n = node_of(dominance, block);
  return n ? dominance->nodes[n->dominator].block : NULL;
}

weir_blocks weir_dominator_children(const weir_dominance *dominance, const weir_block *block) {
  const node *n = node_of(dominance, block);
  return n ? (weir_blocks){dominance->children + n->first_child, n->child_count} : (weir_blocks){0};
}

bool weir_block_dominates(const weir_dominance *dominance, const weir_block *block,
                          const weir_block *other) {
  const node *inner = node_of(dominance, other);
  if (!inner) return true;
  const node *outer = node_of(dominance, block);
  return outer && inner->entry - outer->entry < outer->size;
}

bool weir_value_dominates(const weir_dominance *dominance, const weir_value *value,
                          const weir_op *user) {
  while (user && user->block->region != dominance->region) user = weir_op_parent(user);
  if (!user) return false;
  const weir_block *block = value_block(value);
  if (block != user->block) return weir_block_dominates(dominance, block, user->block);
  return value->kind != WEIR_RESULT || weir_op_is_before(result_op(value), user);
}
