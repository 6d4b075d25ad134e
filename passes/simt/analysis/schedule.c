// Finds a kernel's loops and puts its blocks in order.
#include "analysis/schedule.h"
#include <weir/dialect/llvm.h>

// The functions here keep each stop's place in reverse post-order in `position`, until
// number_stops() gives it its own.
typedef struct planner {
  weir_arena *arena;
  weir_schedule *schedule;
  const weir_dominance *dominance;
  weir_stop *stops;
  size_t count;
} planner;

static weir_stop *source_of(const planner *p, const weir_edge *edge) {
  return weir_stop_of(p->schedule, weir_op_block(weir_edge_op(edge)));
}

// ---- Loops

static weir_loop *outermost(weir_loop *loop) {
  while (loop->parent) loop = loop->parent;
  return loop;
}

static weir_status gather_body(planner *p, weir_loop *loop, weir_stop_vector *pending) {
  while (pending->count) {
    weir_stop *stop = weir_pop(pending);
    if (stop->loop) {
      weir_loop *inner = outermost(stop->loop);
      if (inner == loop) continue;
      inner->parent = loop;
      loop->depth = WEIR_MAX(loop->depth, inner->depth + 1); // Its height, for now.
      stop = inner->header;
    } else {
      stop->loop = loop;
    }
    weir_for_each_edge (edge, stop->block)
      if (source_of(p, edge)) weir_push(p->arena, pending, source_of(p, edge));
  }
  if (loop->depth <= WEIR_MAX_LOOP_DEPTH) return WEIR_OK;
  const weir_op *branch = weir_block_last_op(loop->header->block);
  return weir_error(weir_op_context(branch), weir_op_location(branch),
                    "loops are nested deeper than the limit of %d", WEIR_MAX_LOOP_DEPTH);
}

static weir_status find_natural_loop(planner *p, weir_stop *header, weir_stop_vector *pending) {
  weir_for_each_edge (edge, header->block) {
    weir_stop *source = source_of(p, edge);
    if (!source || source->position < header->position) continue;
    if (!weir_block_dominates(p->dominance, header->block, source->block))
      return weir_error(weir_arena_context(p->arena), weir_op_location(weir_edge_op(edge)),
                        "irreducible control flow is not supported: this branch closes a loop "
                        "that has more than one entry");
    weir_push(p->arena, pending, source);
  }
  if (!pending->count) return WEIR_OK;
  weir_loop *loop = WEIR_NEW(p->arena, weir_loop, 1);
  *loop = (weir_loop){.header = header, .latch = WEIR_NEW(p->arena, weir_stop, 1), .depth = 1};
  header->loop = loop->latch->loop = loop;
  return gather_body(p, loop, pending);
}

static bool is_within(const weir_loop *inner, const weir_loop *outer) {
  while (inner && outer && inner->depth > outer->depth) inner = inner->parent;
  return !outer || inner == outer;
}

static weir_block *named_block(const weir_loop *loop, size_t field) {
  return weir_op_reference(weir_block_last_op(loop->header->block), field);
}

static bool is_in_construct(const planner *p, const weir_stop *stop, const weir_loop *loop) {
  if (!named_block(loop, WEIR_LLVM_CONTINUE)) return false;
  for (const weir_loop *each = loop; each; each = each->parent)
    if (named_block(each, WEIR_LLVM_MERGE) == stop->block ||
        (each != loop && named_block(each, WEIR_LLVM_CONTINUE) == stop->block))
      return false;
  weir_for_each_edge (edge, stop->block) {
    const weir_stop *source = source_of(p, edge);
    if (source && source->position < stop->position && !is_within(source->loop, loop)) return false;
  }
  return true;
}

// Moves a block that only leaves a loop, or a whole loop that does, into the loop's construct.
static void extend_loops(planner *p, weir_stop *stop, const weir_stop *dominator) {
  weir_loop **home = weir_is_header(stop) ? &stop->loop->parent : &stop->loop;
  weir_loop *deepest = NULL;
  for (weir_loop *loop = dominator->loop; loop && loop != *home; loop = loop->parent) {
    if (!is_in_construct(p, stop, loop)) deepest = NULL;
    else if (!deepest) deepest = loop;
  }
  if (deepest && is_within(deepest, *home)) *home = deepest;
  if (weir_is_header(stop)) stop->loop->depth = *home ? (*home)->depth + 1 : 1;
}

// ---- Order

static void adopt(weir_stop **list, weir_stop *owner, weir_stop *child) {
  child->owner = owner;
  child->next_sibling = *list;
  *list = child;
}

static weir_stop *dominator_of(const planner *p, const weir_stop *stop) {
  return weir_stop_of(p->schedule, weir_immediate_dominator(p->dominance, stop->block));
}

// Last to first, so that each list ends up in reverse post-order, with a latch at its end.
static void build_tree(planner *p) {
  for (size_t i = 0; i < p->count; i++) {
    weir_stop *stop = &p->stops[i];
    if (weir_is_header(stop)) adopt(&stop->children, stop, stop->loop->latch);
  }
  for (size_t i = p->count; i-- > 1;) {
    weir_stop *stop = &p->stops[i], *dominator = dominator_of(p, stop);
    weir_loop *left = NULL;
    for (weir_loop *loop = dominator->loop; !is_within(stop->loop, loop); loop = loop->parent)
      left = loop;
    stop->follows_loop = left != NULL;
    if (left) adopt(&left->followers, left->header, stop);
    else adopt(&dominator->children, dominator, stop);
  }
}

static void append(weir_schedule *schedule, weir_stop *stop) {
  stop->position = (uint32_t)schedule->stops.count;
  weir_push(schedule->arena, &schedule->stops, stop);
}

static void number_stops(planner *p) {
  weir_stop_vector stack = {0};
  weir_push(p->arena, &stack, &p->stops[0]);
  while (stack.count) {
    weir_stop *stop = weir_pop(&stack);
    append(p->schedule, stop);
    if (stop->next_sibling) weir_push(p->arena, &stack, stop->next_sibling);
    if (weir_is_header(stop) && stop->loop->followers)
      weir_push(p->arena, &stack, stop->loop->followers);
    if (stop->children) weir_push(p->arena, &stack, stop->children);
  }
  append(p->schedule, WEIR_NEW(p->arena, weir_stop, 1));
}

size_t weir_target_count(const weir_stop *stop) {
  if (!stop->block) return 0;
  return WEIR_MAX(weir_op_successor_count(weir_block_last_op(stop->block)), (size_t)1);
}

weir_stop *weir_stop_target(const weir_schedule *schedule, const weir_stop *stop, size_t index) {
  weir_block *block = weir_op_successor(weir_block_last_op(stop->block), index).block;
  if (!block) return weir_schedule_end(schedule);
  weir_stop *target = weir_stop_of(schedule, block);
  return target->position <= stop->position ? target->loop->latch : target;
}

// `reach` is the furthest position that the owner, and so far its other children, can branch to.
static uint32_t mark_reconvergence(weir_stop *children, uint32_t reach, const uint32_t *reaches) {
  for (weir_stop *child = children; child; child = child->next_sibling) {
    child->reconverges = reach <= child->position;
    reach = WEIR_MAX(reach, reaches[child->position]);
  }
  return reach;
}

static void find_reconvergence(weir_schedule *schedule) {
  uint32_t *reaches = WEIR_NEW(schedule->arena, uint32_t, schedule->stops.count);
  for (size_t i = schedule->stops.count; i-- > 0;) {
    weir_stop *stop = schedule->stops.at[i];
    uint32_t reach = 0;
    for (size_t j = 0; j < weir_target_count(stop); j++) {
      weir_stop *target = weir_stop_target(schedule, stop, j);
      target->edge_count++;
      reach = WEIR_MAX(reach, target->position);
    }
    reach = mark_reconvergence(stop->children, reach, reaches);
    if (weir_is_header(stop)) reach = mark_reconvergence(stop->loop->followers, reach, reaches);
    reaches[i] = reach;
  }
}

weir_schedule *weir_schedule_create(weir_arena *arena, const weir_op *kernel) {
  weir_schedule *schedule = WEIR_NEW(arena, weir_schedule, 1);
  schedule->arena = arena;
  planner p = {.arena = arena, .schedule = schedule};
  p.dominance = weir_dominance_compute(arena, weir_op_region(kernel, 0));
  weir_blocks order = weir_dominance_order(p.dominance);
  p.count = order.count;
  p.stops = WEIR_NEW(arena, weir_stop, p.count);
  for (uint32_t i = 0; i < p.count; i++) {
    p.stops[i] = (weir_stop){.block = order.at[i], .position = i};
    weir_id_map_put(arena, &schedule->stops_by_block, weir_block_id(order.at[i]), &p.stops[i]);
  }

  weir_stop_vector pending = {0};
  for (size_t i = p.count; i-- > 0;)
    if (find_natural_loop(&p, &p.stops[i], &pending) != WEIR_OK) return NULL;
  for (size_t i = 1; i < p.count; i++) extend_loops(&p, &p.stops[i], dominator_of(&p, &p.stops[i]));
  build_tree(&p);
  number_stops(&p);
  find_reconvergence(schedule);
  return schedule;
}
