// The call graph, its strongly connected components (Tarjan, 1972, with a stack in place of
// recursion), and each function's effects, which are summed up as its component is completed.
#include "analysis/effects.h"
#include <weir/control_flow.h>
#include <weir/internal/ir.h>

typedef struct node {
  weir_call_node public;
  weir_op_vector calls, callers;
  size_t number, low_link, next_call; // `number` is 0 until the search gets here.
  bool is_complete;
} node;

typedef WEIR_VECTOR(node *) node_vector;

struct weir_call_graph {
  weir_arena *arena;
  weir_id_map nodes;
  WEIR_VECTOR(const weir_call_node *) order;
  node_vector path, unassigned;
  size_t visited, components;
};

static node *node_of(const weir_call_graph *graph, const weir_op *function) {
  return function ? weir_id_map_get(&graph->nodes, weir_op_id(function)) : NULL;
}

/// Takes the component whose first node is `root` off the stack.
static void complete_component(weir_call_graph *graph, const node *root) {
  size_t first = graph->order.count;
  weir_effects effects = 0;
  for (node *member = NULL; member != root;) {
    member = weir_pop(&graph->unassigned);
    member->is_complete = true;
    weir_push(graph->arena, &graph->order, &member->public);
    const weir_op *function = member->public.function;
    effects |= weir_op_body(function) ? weir_effects_within(graph, function) : WEIR_ALL_EFFECTS;
  }
  bool is_recursive = root->public.is_recursive || graph->order.count - first > 1;
  for (size_t i = first; i < graph->order.count; i++) {
    weir_call_node *member = (weir_call_node *)graph->order.at[i];
    member->component = graph->components;
    member->is_recursive = is_recursive;
    member->effects = effects | (is_recursive ? WEIR_EFFECT_OTHER : 0);
  }
  graph->components++;
}

static void enter(weir_call_graph *graph, node *entered) {
  entered->number = entered->low_link = ++graph->visited;
  weir_push(graph->arena, &graph->path, entered);
  weir_push(graph->arena, &graph->unassigned, entered);
}

static void search(weir_call_graph *graph, node *start) {
  for (enter(graph, start); graph->path.count;) {
    node *caller = graph->path.at[graph->path.count - 1];
    if (caller->next_call == caller->calls.count) {
      graph->path.count--;
      if (caller->low_link == caller->number) complete_component(graph, caller);
      continue;
    }
    node *callee = node_of(graph, weir_call_callee(caller->calls.at[caller->next_call]));
    if (callee && !callee->number) {
      enter(graph, callee);
      continue;
    }
    caller->next_call++;
    caller->public.is_recursive |= callee == caller;
    if (callee && !callee->is_complete)
      caller->low_link = WEIR_MIN(caller->low_link, callee->low_link);
  }
}

const weir_call_graph *weir_call_graph_compute(weir_arena *arena, weir_op *root) {
  weir_call_graph *graph = WEIR_NEW(arena, weir_call_graph, 1);
  graph->arena = arena;
  node_vector nodes = {0};
  weir_op_vector calls = {0};
  for (weir_op *op = root; op; op = weir_op_next_within(op, root)) {
    if (weir_op_is_call(op)) weir_push(arena, &calls, op);
    if (!weir_op_has_trait(op, WEIR_FUNCTION)) continue;
    node *added = WEIR_NEW(arena, node, 1);
    added->public.function = op;
    weir_id_map_put(arena, &graph->nodes, weir_op_id(op), added);
    weir_push(arena, &nodes, added);
  }
  for (size_t i = 0; i < calls.count; i++) {
    node *caller = node_of(graph, weir_op_ancestor(calls.at[i], WEIR_FUNCTION));
    node *callee = node_of(graph, weir_call_callee(calls.at[i]));
    if (caller) weir_push(arena, &caller->calls, calls.at[i]);
    if (callee) weir_push(arena, &callee->callers, calls.at[i]);
  }
  for (size_t i = 0; i < nodes.count; i++) {
    node *each = nodes.at[i];
    each->public.calls = WEIR_AS(weir_ops, each->calls);
    each->public.callers = WEIR_AS(weir_ops, each->callers);
    if (!each->number) search(graph, each);
  }
  return graph;
}

weir_call_nodes weir_callees_first(const weir_call_graph *graph) {
  return WEIR_AS(weir_call_nodes, graph->order);
}

const weir_call_node *weir_call_node_of(const weir_call_graph *graph, const weir_op *function) {
  return (const weir_call_node *)node_of(graph, function);
}
