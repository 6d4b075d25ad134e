// The sparse solver. A worklist holds the ops whose block has been reached or whose operands have
// changed. States only ever grow, and each does so a bounded number of times, so the time is
// linear.
#include <weir/control_flow.h>
#include <weir/dataflow.h>
#include <weir/internal/ir.h>

enum { JOINS_BEFORE_WIDENING = 3, MAX_CHANGES = 12 };

typedef struct cell {
  uint64_t changes;
  uint64_t state[];
} cell;

struct weir_dataflow {
  weir_arena *arena;
  const weir_dataflow_def *def;
  void *data;
  weir_id_map cells, reached, queued;
  weir_op_vector worklist, next_round;
  weir_attr_vector constants;
  void *scratch; ///< Room for one state.
};

void *weir_dataflow_data(const weir_dataflow *flow) { return flow->data; }

const void *weir_dataflow_state(const weir_dataflow *flow, const weir_value *value) {
  const cell *found = weir_id_map_get(&flow->cells, weir_value_id(value));
  return found ? found->state : NULL;
}

const weir_attr *weir_dataflow_constant(const weir_dataflow *flow, const weir_value *value) {
  const void *state = weir_dataflow_state(flow, value);
  return state && flow->def->constant ? flow->def->constant(state, weir_value_type(value)) : NULL;
}

bool weir_dataflow_reaches(const weir_dataflow *flow, const weir_block *block) {
  return weir_id_map_get(&flow->reached, weir_block_id(block));
}

// ---- States

static void enqueue(weir_dataflow *flow, weir_op *op) {
  void **queued = weir_id_map_slot(flow->arena, &flow->queued, weir_op_id(op));
  if (!*queued) weir_push(flow->arena, &flow->next_round, op);
  *queued = op;
}

static void *unknown_state(weir_dataflow *flow, void *state, const weir_value *value) {
  memset(state, 0, flow->def->state_size);
  flow->def->set_unknown(state, weir_value_type(value));
  return state;
}

/// Only block arguments and the results of regions can be on a cycle. They also change once for
/// each edge that is found, but only a value with many edges and a tall lattice loses by that.
static void join(weir_dataflow *flow, const weir_value *value, const void *state, bool may_cycle) {
  const weir_dataflow_def *def = flow->def;
  void **slot = weir_id_map_slot(flow->arena, &flow->cells, weir_value_id(value));
  cell *known = *slot;
  if (!known) {
    *slot = known = weir_arena_alloc(flow->arena, 1, sizeof(cell) + def->state_size);
    memcpy(known->state, state, def->state_size);
  } else {
    bool widens = may_cycle && def->widen && known->changes >= JOINS_BEFORE_WIDENING;
    if (known->changes == MAX_CHANGES || !(widens ? def->widen : def->join)(known->state, state))
      return;
    if (++known->changes == MAX_CHANGES) unknown_state(flow, known->state, value);
  }
  weir_for_each_use (use, value)
    if (weir_dataflow_reaches(flow, weir_op_block(weir_use_op(use))))
      enqueue(flow, weir_use_op(use));
}

static void make_unknown(weir_dataflow *flow, weir_values values) {
  for (size_t i = 0; i < values.count; i++)
    join(flow, values.at[i], unknown_state(flow, flow->scratch, values.at[i]), false);
}

static void transfer(weir_dataflow *flow, const weir_value *value) {
  flow->def->transfer(flow, value, unknown_state(flow, flow->scratch, value));
  join(flow, value, flow->scratch, false);
}

static void pass_along(weir_dataflow *flow, weir_values passed, weir_values received) {
  if (passed.count != received.count) make_unknown(flow, received);
  else
    for (size_t i = 0; i < passed.count; i++)
      join(flow, received.at[i], weir_dataflow_state(flow, passed.at[i]), true);
}

// ---- Control flow

static void reach(weir_dataflow *flow, weir_block *block) {
  if (weir_dataflow_reaches(flow, block)) return;
  weir_id_map_put(flow->arena, &flow->reached, weir_block_id(block), block);
  weir_for_each_op (op, block) enqueue(flow, op);
}

static void enter_opaque_regions(weir_dataflow *flow, const weir_op *op) {
  for (size_t i = 0; i < weir_op_region_count(op); i++) {
    weir_block *entry = weir_region_entry(weir_op_region(op, i));
    if (!entry) continue;
    make_unknown(flow, weir_block_args(entry));
    // Values may depend on each other in a cycle there, which nothing would start.
    if (weir_op_has_trait(op, WEIR_GRAPH_REGIONS | WEIR_UNREGISTERED))
      weir_for_each_op (inner, entry) make_unknown(flow, weir_op_results(inner));
    reach(flow, entry);
  }
}

/// The only successor or region edge that may be taken, or -1.
static int64_t way_taken(weir_dataflow *flow, const weir_op *op) {
  const weir_conditional *conditional = weir_op_interface(op, &weir_conditional_interface);
  if (!conditional) return -1;
  weir_values operands = weir_op_operands(op);
  flow->constants.count = 0;
  for (size_t i = 0; i < operands.count; i++)
    weir_push(flow->arena, &flow->constants, weir_dataflow_constant(flow, operands.at[i]));
  return conditional->taken(op, WEIR_AS(weir_attrs, flow->constants));
}

static void follow_successors(weir_dataflow *flow, const weir_op *branch) {
  int64_t taken = weir_op_successor_count(branch) > 1 ? way_taken(flow, branch) : -1;
  for (size_t i = 0; i < weir_op_successor_count(branch); i++) {
    if (taken >= 0 && (size_t)taken != i) continue;
    weir_successor successor = weir_op_successor(branch, i);
    pass_along(flow, successor.args, weir_block_args(successor.block));
    reach(flow, successor.block);
  }
}

static void follow_region_edges(weir_dataflow *flow, const weir_op *op,
                                const weir_region_branch *methods, const weir_op *from) {
  size_t count = methods->edge_count(op, from);
  int64_t taken = count > 1 ? way_taken(flow, from) : -1;
  for (size_t i = 0; i < count; i++) {
    if (taken >= 0 && (size_t)taken != i) continue;
    weir_region_edge edge = methods->edge(op, from, i);
    pass_along(flow, edge.passed, edge.received);
    if (!edge.target) continue;
    weir_block *entry = weir_region_entry(edge.target);
    weir_values args = weir_block_args(entry);
    size_t first = edge.received.count ? weir_value_index(edge.received.at[0]) : 0;
    for (size_t j = 0; j < args.count; j++)
      if (j - first >= edge.received.count) transfer(flow, args.at[j]);
    reach(flow, entry);
  }
}

// ---- The worklist

static bool has_all_operands(weir_dataflow *flow, const weir_op *root, const weir_op *op) {
  weir_values operands = weir_op_all_operands(op);
  for (size_t i = 0; i < operands.count; i++) {
    if (weir_dataflow_state(flow, operands.at[i])) continue;
    const weir_op *around = weir_block_parent(weir_value_block(operands.at[i]));
    while (around && around != root) around = weir_op_parent(around);
    if (around) return false;
    make_unknown(flow, (weir_values){&operands.at[i], 1});
  }
  return true;
}

static const weir_region_branch *region_branch_of(const weir_op *op) {
  return weir_op_region_count(op) ? weir_op_interface(op, &weir_region_branch_interface) : NULL;
}

static void visit(weir_dataflow *flow, const weir_op *root, const weir_op *op) {
  if (!has_all_operands(flow, root, op)) return;
  weir_values results = weir_op_results(op);
  if (region_branch_of(op)) {
    follow_region_edges(flow, op, region_branch_of(op), op);
  } else if (weir_op_region_count(op)) {
    enter_opaque_regions(flow, op);
    make_unknown(flow, results);
  } else {
    for (size_t i = 0; i < results.count; i++) transfer(flow, results.at[i]);
  }
  if (weir_op_next(op)) return;
  const weir_op *parent = weir_op_parent(op);
  if (weir_op_successor_count(op)) follow_successors(flow, op);
  else if (parent != root && region_branch_of(parent))
    follow_region_edges(flow, parent, region_branch_of(parent), op);
}

const weir_dataflow *weir_dataflow_solve(weir_arena *arena, weir_op *root,
                                         const weir_dataflow_def *def, void *data) {
  weir_dataflow *flow = WEIR_NEW(arena, weir_dataflow, 1);
  *flow = (weir_dataflow){.arena = arena, .def = def, .data = data};
  flow->scratch = weir_arena_alloc(arena, 1, def->state_size);
  enter_opaque_regions(flow, root);
  while (flow->next_round.count) {
    weir_op_vector round = flow->next_round;
    flow->next_round = flow->worklist;
    flow->next_round.count = 0;
    flow->worklist = round;
    for (size_t i = 0; i < round.count; i++) {
      weir_id_map_put(arena, &flow->queued, weir_op_id(round.at[i]), NULL);
      visit(flow, root, round.at[i]);
    }
  }
  return flow;
}
