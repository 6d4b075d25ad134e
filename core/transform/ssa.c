// SSA construction.
//
// A variable can need an argument only on the iterated dominance frontier of its writes (Cytron et
// al., 1991). Those places and the writes, sorted by a pre-order of the dominator tree, answer
// "which definition reaches this block?" by binary search. An argument is created when a read first
// reaches its place, so no liveness analysis is needed and no variable pays for blocks it is not
// in.
//
// The result itself can be quadratic: n variables that each meet at n joins need n * n arguments.
// So there is a limit, which grows with the input.
#include "block_args.h"
#include <stdlib.h>
#include <weir/internal/ssa.h>

enum { BASE_STEP_LIMIT = 1 << 22, STEPS_FOR_EACH_ACCESS = 8 };

// A reachable block. It dominates those whose `first` lies in [first, first + size).
typedef struct node {
  weir_block *block;
  struct node *dominator;
  struct node *leap;   // A dominator further up, by which any is reached in logarithmic time.
  struct node *header; // A dominator in its iterated frontier.
  uint32_t first, size, next_child, depth;
  WEIR_VECTOR(struct node *) frontier;
  struct definition *latest; // Of the variable whose definitions are being found.
} node;

// A block in which a variable is written, may need an argument, or both.
typedef struct definition {
  weir_variable *variable;
  node *node;
  struct definition *outer; // The nearest one in a dominating block.
  weir_value *written, *arg;
  bool is_join;
} definition;

// From this pre-order position to the next span's, `definition` is the nearest.
typedef struct span {
  uint32_t first;
  definition *definition;
} span;

// What one block does with one variable.
typedef struct access {
  weir_variable *variable;
  weir_block *block;
  struct access *next;
  weir_value *written;
  weir_value *stand_in, *incoming; // For the value on entry, and what that turned out to be.
  bool is_resolving;
} access;

struct weir_variable {
  const weir_type *type;
  weir_location location;
  uint32_t index;
  access *accesses;
  WEIR_VECTOR(span) spans;
  bool may_come_from_outside; // `spans` lacks the joins outside the blocks that use it.
};

typedef WEIR_VECTOR(definition *) definition_vector;

struct weir_ssa {
  weir_arena *arena;
  weir_region *region;
  weir_initial_value_fn *initial;
  void *data;
  uint32_t variable_count;
  size_t steps; // The definitions found and the values passed.
  weir_map accesses, initial_values;
  weir_id_map stand_ins, nodes;
  WEIR_VECTOR(access *) reads, chain;
  definition_vector found, joins;
};

// ---- Recording

weir_ssa *weir_ssa_create(weir_arena *arena, weir_region *region, weir_initial_value_fn *initial,
                          void *data) {
  weir_ssa *ssa = WEIR_NEW(arena, weir_ssa, 1);
  *ssa = (weir_ssa){.arena = arena, .region = region, .initial = initial, .data = data};
  return ssa;
}

weir_variable *weir_ssa_variable(weir_ssa *ssa, const weir_type *type, weir_location location) {
  weir_variable *variable = WEIR_NEW(ssa->arena, weir_variable, 1);
  *variable = (weir_variable){.type = type, .location = location, .index = ssa->variable_count++};
  return variable;
}

static access *access_of(weir_ssa *ssa, weir_variable *variable, weir_block *block) {
  uint64_t key = (uint64_t)variable->index << 32 | weir_block_id(block);
  void **slot = weir_map_slot(ssa->arena, &ssa->accesses, key);
  if (!*slot) {
    access *added = WEIR_NEW(ssa->arena, access, 1);
    *added = (access){.variable = variable, .block = block, .next = variable->accesses};
    *slot = variable->accesses = added;
  }
  return *slot;
}

void weir_ssa_write(weir_ssa *ssa, weir_variable *variable, weir_block *block, weir_value *value) {
  access_of(ssa, variable, block)->written = value;
}

weir_value *weir_ssa_read(weir_ssa *ssa, weir_variable *variable, weir_block *block) {
  access *read = access_of(ssa, variable, block);
  if (read->written) return read->written;
  if (!read->stand_in) {
    read->stand_in = weir_forward_value(weir_block_module(block), variable->type);
    weir_id_map_put(ssa->arena, &ssa->stand_ins, weir_value_id(read->stand_in), read);
    weir_push(ssa->arena, &ssa->reads, read);
  }
  return read->stand_in;
}

// ---- The dominator tree

static node *node_of(const weir_ssa *ssa, const weir_block *block) {
  return block ? weir_id_map_get(&ssa->nodes, weir_block_id(block)) : NULL;
}

static bool dominates(const node *outer, const node *inner) {
  return inner->first - outer->first < outer->size;
}

static node *outermost_header(node *inner) {
  node *outermost = inner;
  while (outermost->header) outermost = outermost->header;
  for (node *next; inner != outermost; inner = next) {
    next = inner->header;
    inner->header = outermost;
  }
  return outermost;
}

// Only iterated frontiers are wanted, so a block whose frontier has a loop's header is spared all
// that the header's has. That keeps nested loops linear. Joins must come last to first.
static void add_to_frontiers(weir_ssa *ssa, node *join) {
  weir_for_each_edge (edge, join->block) {
    node *runner = node_of(ssa, weir_op_block(weir_edge_op(edge)));
    bool is_back_edge = runner && dominates(join, runner);
    for (; runner && runner != join->dominator; runner = runner->dominator) {
      runner = outermost_header(runner);
      if (runner->frontier.count && runner->frontier.at[runner->frontier.count - 1] == join) break;
      weir_push(ssa->arena, &runner->frontier, join);
      if (is_back_edge && runner != join) runner->header = join;
    }
  }
}

// The skew-binary ancestors of Myers ("An applicative random-access stack", 1983).
static void set_leap(node *inner) {
  node *parent = inner->dominator;
  inner->leap = parent ? parent : inner;
  if (!parent) return;
  inner->depth = parent->depth + 1;
  if (parent->depth - parent->leap->depth == parent->leap->depth - parent->leap->leap->depth)
    inner->leap = parent->leap->leap;
}

static const node *common_dominator(const node *one, const node *other) {
  while (!dominates(one, other)) one = dominates(one->leap, other) ? one->dominator : one->leap;
  return one;
}

static void build_tree(weir_ssa *ssa, const weir_dominance *dominance) {
  weir_blocks order = weir_dominance_order(dominance);
  node *nodes = WEIR_NEW(ssa->arena, node, order.count);
  for (size_t i = 0; i < order.count; i++) {
    nodes[i] = (node){.block = order.at[i], .size = 1, .next_child = 1};
    nodes[i].dominator = node_of(ssa, weir_immediate_dominator(dominance, order.at[i]));
    set_leap(&nodes[i]);
    weir_id_map_put(ssa->arena, &ssa->nodes, weir_block_id(order.at[i]), &nodes[i]);
  }
  for (size_t i = order.count; i-- > 1;) nodes[i].dominator->size += nodes[i].size;
  for (size_t i = 1; i < order.count; i++) {
    nodes[i].first = nodes[i].dominator->first + nodes[i].dominator->next_child;
    nodes[i].dominator->next_child += nodes[i].size;
  }
  for (size_t i = order.count; i-- > 1;) add_to_frontiers(ssa, &nodes[i]);
}

// ---- Where a variable is defined

// The innermost write that comes before every read, or NULL. Nothing outside it matters.
static const node *find_covering_write(const weir_ssa *ssa, const weir_variable *variable) {
  uint32_t lowest = UINT32_MAX, highest = 0;
  for (const access *a = variable->accesses; a; a = a->next) {
    const node *read = a->stand_in ? node_of(ssa, a->block) : NULL;
    if (!read) continue;
    lowest = WEIR_MIN(lowest, read->first);
    highest = WEIR_MAX(highest, read->first);
  }
  const node *scope = NULL;
  for (const access *a = variable->accesses; a; a = a->next) {
    const node *write = a->written ? node_of(ssa, a->block) : NULL;
    if (!write || write->first >= lowest || highest >= write->first + write->size) continue;
    if (!scope || write->first > scope->first) scope = write;
  }
  return scope;
}

// The innermost block that dominates all that read or write the variable.
static const node *find_home(const weir_ssa *ssa, const weir_variable *variable) {
  const node *home = NULL;
  for (const access *a = variable->accesses; a; a = a->next) {
    const node *place = node_of(ssa, a->block);
    if (place) home = home ? common_dominator(home, place) : place;
  }
  return home;
}

static bool is_past_limit(const weir_ssa *ssa) {
  return ssa->steps > BASE_STEP_LIMIT + STEPS_FOR_EACH_ACCESS * ssa->accesses.count;
}

static definition *define(weir_ssa *ssa, weir_variable *variable, node *place) {
  if (!place->latest || place->latest->variable != variable) {
    place->latest = WEIR_NEW(ssa->arena, definition, 1);
    *place->latest = (definition){.variable = variable, .node = place};
    weir_push(ssa->arena, &ssa->found, place->latest);
    ssa->steps++;
  }
  return place->latest;
}

// Adds to those that `spans` has, within `scope` if there is one.
static void find_definitions(weir_ssa *ssa, weir_variable *variable, const node *scope) {
  ssa->found.count = 0;
  for (size_t i = 0; i < variable->spans.count; i++) {
    if (variable->spans.at[i].definition) variable->spans.at[i].definition->node->latest = NULL;
  }
  for (size_t i = 0; i < variable->spans.count; i++) {
    definition *known = variable->spans.at[i].definition;
    if (!known || known->node->latest) continue;
    known->node->latest = known;
    weir_push(ssa->arena, &ssa->found, known);
  }
  if (is_past_limit(ssa)) return;
  for (const access *a = variable->accesses; a; a = a->next) {
    node *place = a->written ? node_of(ssa, a->block) : NULL;
    if (place && (!scope || dominates(scope, place)))
      define(ssa, variable, place)->written = a->written;
  }
  for (size_t i = 0; i < ssa->found.count; i++) {
    const node *place = ssa->found.at[i]->node;
    for (size_t j = 0; j < place->frontier.count; j++) {
      node *join = place->frontier.at[j];
      if (!scope || (join != scope && dominates(scope, join)))
        define(ssa, variable, join)->is_join = true;
    }
  }
}

static int compare_definitions(const void *left, const void *right) {
  uint32_t a = (*(definition *const *)left)->node->first;
  uint32_t b = (*(definition *const *)right)->node->first;
  return (a > b) - (a < b);
}

static void build_spans(weir_ssa *ssa, weir_variable *variable, const node *scope) {
  find_definitions(ssa, variable, scope);
  variable->spans.count = 0;
  size_t count = ssa->found.count;
  if (count) qsort((void *)ssa->found.at, count, sizeof(definition *), compare_definitions);
  weir_reserve(ssa->arena, &variable->spans, 2 * count + 1);
  weir_push(ssa->arena, &variable->spans, (span){0, NULL});
  definition *open = NULL;
  for (size_t i = 0; i <= count; i++) {
    definition *next = i < count ? ssa->found.at[i] : NULL;
    for (; open && !(next && dominates(open->node, next->node)); open = open->outer)
      weir_push(ssa->arena, &variable->spans,
                (span){open->node->first + open->node->size, open->outer});
    if (!next) break;
    next->outer = open;
    open = next;
    weir_push(ssa->arena, &variable->spans, (span){next->node->first, next});
  }
}

static definition *search_spans(const weir_variable *variable, const node *place) {
  size_t low = 0, high = variable->spans.count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    if (variable->spans.at[middle].first <= place->first) low = middle;
    else high = middle;
  }
  return variable->spans.at[low].definition;
}

static definition *search(const weir_variable *variable, const node *place, bool on_entry) {
  definition *nearest = search_spans(variable, place);
  bool is_later = on_entry && nearest && nearest->node == place && !nearest->is_join;
  return is_later ? nearest->outer : nearest;
}

// A variable deep in nested selections has a join at the end of each. Those outside its home matter
// only if it can be read before it is written, so they wait until that is seen.
static definition *nearest_definition(weir_ssa *ssa, weir_variable *variable, const node *place,
                                      bool on_entry) {
  if (!place) return NULL;
  if (!variable->spans.count) {
    const node *write = find_covering_write(ssa, variable);
    variable->may_come_from_outside = !write;
    build_spans(ssa, variable, write ? write : find_home(ssa, variable));
  }
  definition *nearest = search(variable, place, on_entry);
  if (nearest || !variable->may_come_from_outside) return nearest;
  variable->may_come_from_outside = false;
  build_spans(ssa, variable, NULL);
  return search(variable, place, on_entry);
}

// ---- Resolving reads

static weir_value *initial_value(weir_ssa *ssa, const weir_variable *variable) {
  weir_value *value = weir_map_get(&ssa->initial_values, WEIR_KEY(variable->type));
  if (value) return value;
  weir_builder b = weir_builder_at_end(weir_region_entry(ssa->region), variable->location);
  b.before = weir_block_first_op(b.block);
  value = ssa->initial(&b, variable->type, ssa->data);
  weir_map_put(ssa->arena, &ssa->initial_values, WEIR_KEY(variable->type), value);
  return value;
}

static weir_value *arg_of(weir_ssa *ssa, definition *join) {
  if (!join->arg) {
    const weir_variable *variable = join->variable;
    join->arg = weir_block_add_arg(join->node->block, variable->type, variable->location);
    weir_push(ssa->arena, &ssa->joins, join);
  }
  return join->arg;
}

// These two may give a stand-in that was written to the variable.
static weir_value *value_after(weir_ssa *ssa, weir_variable *variable, definition *nearest) {
  if (!nearest) return initial_value(ssa, variable);
  return nearest->written ? nearest->written : arg_of(ssa, nearest);
}

static weir_value *value_on_entry(weir_ssa *ssa, const access *read) {
  const node *place = node_of(ssa, read->block);
  definition *nearest = nearest_definition(ssa, read->variable, place, true);
  if (nearest && nearest->node == place) return arg_of(ssa, nearest);
  return value_after(ssa, read->variable, nearest);
}

static weir_value *resolve(weir_ssa *ssa, weir_value *value) {
  for (access *read; (read = weir_id_map_get(&ssa->stand_ins, weir_value_id(value)));) {
    if (read->incoming) {
      value = read->incoming;
    } else if (read->is_resolving) { // Copies that only feed each other.
      value = initial_value(ssa, read->variable);
    } else {
      read->is_resolving = true;
      weir_push(ssa->arena, &ssa->chain, read);
      value = value_on_entry(ssa, read);
    }
  }
  while (ssa->chain.count) weir_pop(&ssa->chain)->incoming = value;
  return value;
}

static void pass_to(weir_ssa *ssa, const definition *join, weir_new_args *passed) {
  weir_for_each_edge (edge, join->node->block) {
    const node *source = node_of(ssa, weir_op_block(weir_edge_op(edge)));
    definition *nearest = nearest_definition(ssa, join->variable, source, false);
    weir_value *value = resolve(ssa, value_after(ssa, join->variable, nearest));
    weir_queue_arg(passed, edge, value);
    ssa->steps++;
  }
}

static weir_status report_limit(const weir_ssa *ssa) {
  const weir_op *first = weir_block_first_op(weir_region_entry(ssa->region));
  return weir_error(weir_op_context(first), weir_op_location(first),
                    "the variables of this function meet at too many joins of control flow: the "
                    "limit is %d values passed, and %d more for each use of a variable",
                    BASE_STEP_LIMIT, STEPS_FOR_EACH_ACCESS);
}

weir_status weir_ssa_finish(weir_ssa *ssa) {
  if (!ssa->reads.count) return WEIR_OK;
  const weir_dominance *dominance = weir_dominance_compute(ssa->arena, ssa->region);
  build_tree(ssa, dominance);
  for (size_t i = 0; i < ssa->reads.count; i++) {
    weir_value *stand_in = ssa->reads.at[i]->stand_in;
    if (weir_value_first_use(stand_in)) weir_value_replace_uses(stand_in, resolve(ssa, stand_in));
  }
  // In the order of creation, which keeps each branch's arguments in step with its target's.
  weir_value_vector added = {0};
  weir_new_args passed = {.arena = ssa->arena};
  for (size_t i = 0; i < ssa->joins.count && !is_past_limit(ssa); i++) {
    pass_to(ssa, ssa->joins.at[i], &passed);
    weir_push(ssa->arena, &added, ssa->joins.at[i]->arg);
  }
  if (is_past_limit(ssa)) return report_limit(ssa);
  weir_pass_queued_args(&passed);
  weir_remove_trivial_args(ssa->arena, dominance, WEIR_AS(weir_values, added));
  return WEIR_OK;
}
