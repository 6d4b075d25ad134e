// Finds a kernel's loops and puts its blocks in order.
#include "analysis/schedule.h"
#include <weir/dialect/llvm.h>

// The functions here keep each node's place in reverse post-order in `position`, until
// number_nodes() gives it its own.
typedef struct planner {
  weir_arena *arena;
  weir_schedule *schedule;
  const weir_dominance *dominance;
  weir_node *nodes;
  size_t count;
} planner;

static weir_node *source_of(const planner *p, const weir_edge *edge) {
  return weir_node_of(p->schedule, weir_op_block(weir_edge_op(edge)));
}

// ---- Loops

static weir_simt_loop *outermost(weir_simt_loop *loop) {
  while (loop->parent) loop = loop->parent;
  return loop;
}

static weir_status gather_body(planner *p, weir_simt_loop *loop, weir_node_vector *pending) {
  while (pending->count) {
    weir_node *node = weir_pop(pending);
    if (node->loop) {
      weir_simt_loop *inner = outermost(node->loop);
      if (inner == loop) continue;
      inner->parent = loop;
      loop->depth = WEIR_MAX(loop->depth, inner->depth + 1); // Its height, for now.
      node = inner->header;
    } else {
      node->loop = loop;
    }
    weir_for_each_edge (edge, node->block)
      if (source_of(p, edge)) weir_push(p->arena, pending, source_of(p, edge));
  }
  if (loop->depth <= WEIR_MAX_LOOP_DEPTH) return WEIR_OK;
  const weir_op *branch = weir_block_last_op(loop->header->block);
  return weir_error(weir_op_context(branch), weir_op_location(branch),
                    "loops are nested deeper than the limit of %d", WEIR_MAX_LOOP_DEPTH);
}

static weir_status find_natural_loop(planner *p, weir_node *header, weir_node_vector *pending) {
  weir_for_each_edge (edge, header->block) {
    weir_node *source = source_of(p, edge);
    if (!source || source->position < header->position) continue;
    if (!weir_block_dominates(p->dominance, header->block, source->block))
      return weir_error(weir_arena_context(p->arena), weir_op_location(weir_edge_op(edge)),
                        "irreducible control flow is not supported: this branch closes a loop "
                        "that has more than one entry");
    weir_push(p->arena, pending, source);
  }
  if (!pending->count) return WEIR_OK;
  weir_simt_loop *loop = WEIR_NEW(p->arena, weir_simt_loop, 1);
  *loop = (weir_simt_loop){.header = header, .latch = WEIR_NEW(p->arena, weir_node, 1), .depth = 1};
  header->loop = loop->latch->loop = loop;
  return gather_body(p, loop, pending);
}

static bool is_within(const weir_simt_loop *inner, const weir_simt_loop *outer) {
  while (inner && outer && inner->depth > outer->depth) inner = inner->parent;
  return !outer || inner == outer;
}

static weir_block *named_block(const weir_simt_loop *loop, size_t field) {
  return weir_op_reference(weir_block_last_op(loop->header->block), field);
}

static bool is_in_construct(const planner *p, const weir_node *node, const weir_simt_loop *loop) {
  if (!named_block(loop, WEIR_LLVM_CONTINUE)) return false;
  for (const weir_simt_loop *each = loop; each; each = each->parent)
    if (named_block(each, WEIR_LLVM_MERGE) == node->block ||
        (each != loop && named_block(each, WEIR_LLVM_CONTINUE) == node->block))
      return false;
  weir_for_each_edge (edge, node->block) {
    const weir_node *source = source_of(p, edge);
    if (source && source->position < node->position && !is_within(source->loop, loop)) return false;
  }
  return true;
}

// Moves a block that only leaves a loop, or a whole loop that does, into the loop's construct.
static void extend_loops(planner *p, weir_node *node, const weir_node *dominator) {
  weir_simt_loop **home = weir_is_header(node) ? &node->loop->parent : &node->loop;
  weir_simt_loop *deepest = NULL;
  for (weir_simt_loop *loop = dominator->loop; loop && loop != *home; loop = loop->parent) {
    if (!is_in_construct(p, node, loop)) deepest = NULL;
    else if (!deepest) deepest = loop;
  }
  if (deepest && is_within(deepest, *home)) *home = deepest;
  if (weir_is_header(node)) node->loop->depth = *home ? (*home)->depth + 1 : 1;
}

// ---- Order

static void adopt(weir_node **list, weir_node *parent, weir_node *child) {
  child->parent = parent;
  child->next_sibling = *list;
  *list = child;
}

static weir_node *dominator_of(const planner *p, const weir_node *node) {
  return weir_node_of(p->schedule, weir_immediate_dominator(p->dominance, node->block));
}

// Last to first, so that each list ends up in reverse post-order, with a latch at its end.
static void build_tree(planner *p) {
  for (size_t i = 0; i < p->count; i++) {
    weir_node *node = &p->nodes[i];
    if (weir_is_header(node)) adopt(&node->children, node, node->loop->latch);
  }
  for (size_t i = p->count; i-- > 1;) {
    weir_node *node = &p->nodes[i], *dominator = dominator_of(p, node);
    weir_simt_loop *left = NULL;
    for (weir_simt_loop *loop = dominator->loop; !is_within(node->loop, loop); loop = loop->parent)
      left = loop;
    node->is_loop_exit = left != NULL;
    if (left) adopt(&left->exits, left->header, node);
    else adopt(&dominator->children, dominator, node);
  }
}

static void number_nodes(planner *p) {
  weir_node_vector stack = {0};
  weir_push(p->arena, &stack, WEIR_NEW(p->arena, weir_node, 1)); // The end.
  weir_push(p->arena, &stack, &p->nodes[0]);
  while (stack.count) {
    weir_node *node = weir_pop(&stack);
    node->position = (uint32_t)p->schedule->nodes.count;
    weir_push(p->arena, &p->schedule->nodes, node);
    if (node->next_sibling) weir_push(p->arena, &stack, node->next_sibling);
    if (weir_is_header(node) && node->loop->exits) weir_push(p->arena, &stack, node->loop->exits);
    if (node->children) weir_push(p->arena, &stack, node->children);
  }
}

size_t weir_target_count(const weir_node *node) {
  if (!node->block) return 0;
  return WEIR_MAX(weir_op_successor_count(weir_block_last_op(node->block)), (size_t)1);
}

weir_node *weir_node_target(const weir_schedule *schedule, const weir_node *node, size_t index) {
  weir_block *block = weir_op_successor(weir_block_last_op(node->block), index).block;
  if (!block) return weir_schedule_end(schedule);
  weir_node *target = weir_node_of(schedule, block);
  return target->position <= node->position ? target->loop->latch : target;
}

// `reach` is the furthest position that the parent, and so far its other children, can branch to.
static uint32_t mark_reconvergence(weir_node *children, uint32_t reach, const uint32_t *reaches) {
  for (weir_node *child = children; child; child = child->next_sibling) {
    child->reconverges = reach <= child->position;
    reach = WEIR_MAX(reach, reaches[child->position]);
  }
  return reach;
}

static void find_reconvergence(weir_arena *arena, weir_schedule *schedule) {
  uint32_t *reaches = WEIR_NEW(arena, uint32_t, schedule->nodes.count);
  for (size_t i = schedule->nodes.count; i-- > 0;) {
    weir_node *node = schedule->nodes.at[i];
    uint32_t reach = 0;
    for (size_t j = 0; j < weir_target_count(node); j++) {
      weir_node *target = weir_node_target(schedule, node, j);
      target->edge_count++;
      for (weir_simt_loop *left = node->loop; !weir_is_in_loop(target, left); left = left->parent)
        left->exit_count++;
      reach = WEIR_MAX(reach, target->position);
    }
    reach = mark_reconvergence(node->children, reach, reaches);
    if (weir_is_header(node)) reach = mark_reconvergence(node->loop->exits, reach, reaches);
    reaches[i] = reach;
  }
}

weir_schedule *weir_schedule_create(weir_arena *arena, const weir_op *kernel) {
  weir_schedule *schedule = WEIR_NEW(arena, weir_schedule, 1);

  planner p = {.arena = arena, .schedule = schedule};
  p.dominance = weir_dominance_compute(arena, weir_op_region(kernel, 0));
  weir_blocks order = weir_dominance_order(p.dominance);
  p.count = order.count;
  p.nodes = WEIR_NEW(arena, weir_node, p.count);
  for (uint32_t i = 0; i < p.count; i++) {
    p.nodes[i] = (weir_node){.block = order.at[i], .position = i};
    weir_id_map_put(arena, &schedule->by_block, weir_block_id(order.at[i]), &p.nodes[i]);
  }

  weir_node_vector pending = {0};
  for (size_t i = p.count; i-- > 0;)
    if (find_natural_loop(&p, &p.nodes[i], &pending) != WEIR_OK) return NULL;
  for (size_t i = 1; i < p.count; i++) extend_loops(&p, &p.nodes[i], dominator_of(&p, &p.nodes[i]));
  build_tree(&p);
  number_nodes(&p);
  find_reconvergence(arena, schedule);
  return schedule;
}

static void *compute(weir_op *kernel, weir_arena *arena) {
  return weir_schedule_create(arena, kernel);
}

const weir_analysis_def weir_schedule_analysis = {.name = "schedule", .compute = compute};

bool weir_find_loop_edges(const weir_schedule *schedule, const weir_simt_loop *loop,
                          weir_edge **entry, weir_edge **back_edge) {
  if (loop->header->edge_count != 1 || loop->latch->edge_count != 1) return false;
  weir_for_each_edge (edge, loop->header->block) {
    const weir_node *source = weir_node_of(schedule, weir_op_block(weir_edge_op(edge)));
    if (source) *(weir_is_in_loop(source, loop) ? back_edge : entry) = edge;
  }
  return true;
}
