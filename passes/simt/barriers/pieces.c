// Finds the pieces.
#include "barriers/pieces.h"

static const weir_shape uniform = {.kind = WEIR_UNIFORM}, varying = {.kind = WEIR_VARYING};

// Memory that can change is never taken as the same for all gangs, even where only a race could
// make it differ: gangs that parted unexpectedly would read slots that they never wrote.
static weir_shape shape_across_gangs(const weir_shapes *shapes, const weir_op *op) {
  bool is_constant_load = weir_op_is(op, &weir_llvm_load_op) && weir_llvm_load_invariant(op);
  if (weir_op_is(op, &weir_simt_gang_id_op) ||
      !(weir_op_has_trait(op, WEIR_PURE) || is_constant_load))
    return varying;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (weir_shape_at(shapes, operands.at[i], op).kind != WEIR_UNIFORM) return varying;
  return uniform;
}

// The ops from `checked` to the end of its block are known to have none.
static bool ends_without_effect(const weir_op *op, const weir_op *checked) {
  for (op = weir_op_next(op); op != checked && weir_op_next(op); op = weir_op_next(op))
    if (!weir_op_has_trait(op, WEIR_PURE)) return false;
  return op == checked || weir_op_is(op, &weir_llvm_br_op);
}

// The loops around the blocks in `marked`.
static weir_map find_loops_around(const weir_schedule *schedule, const weir_map *marked) {
  weir_map loops = {0};
  for (size_t i = 0; i < schedule->stops.count; i++) {
    const weir_stop *stop = schedule->stops.at[i];
    if (!weir_map_get(marked, WEIR_KEY(stop->block))) continue;
    for (const weir_loop *loop = stop->loop; loop && !weir_map_get(&loops, WEIR_KEY(loop));
         loop = loop->parent)
      weir_map_put(schedule->arena, &loops, WEIR_KEY(loop), loop);
  }
  return loops;
}

// Ends a block at each barrier, and notes the block that follows. A barrier with only pure ops
// between it and a place that starts a piece anyway may as well be there.
static void split_at_barriers(weir_division *d, const weir_schedule *schedule,
                              weir_map *follows_barrier) {
  weir_op_vector barriers = {0};
  weir_map holders = {0};
  weir_for_each_op_within (op, d->kernel) {
    if (!weir_op_is(op, &weir_simt_barrier_op)) continue;
    weir_push(d->arena, &barriers, op);
    weir_map_put(d->arena, &holders, WEIR_KEY(weir_op_block(op)), op);
  }
  weir_map divided = find_loops_around(schedule, &holders);
  const weir_op *checked = NULL;
  while (barriers.count) {
    weir_op *barrier = weir_pop(&barriers);
    weir_block *block = weir_op_block(barrier);
    weir_block *next = weir_op_successor(weir_block_last_op(block), 0).block;
    const weir_stop *stop = weir_stop_of(schedule, next);
    bool starts_piece =
        weir_map_get(follows_barrier, WEIR_KEY(next)) ||
        (stop && weir_is_header(stop) && weir_map_get(&divided, WEIR_KEY(stop->loop)));
    if (!starts_piece || !ends_without_effect(barrier, checked)) {
      next = weir_block_split(block, weir_op_next(barrier));
      weir_builder b = weir_builder_at_end(block, weir_op_location(barrier));
      weir_llvm_jump(&b, next, WEIR_NO_VALUES);
    }
    weir_map_put(d->arena, follows_barrier, WEIR_KEY(next), next);
    checked = weir_op_next(barrier);
    weir_op_erase(barrier);
  }
}

static void add_prologue(weir_division *d) {
  weir_block *entry = weir_op_body(d->kernel);
  weir_block *rest = weir_block_split(entry, weir_block_first_op(entry));
  weir_builder b = weir_builder_at_end(entry, weir_op_location(d->kernel));
  weir_llvm_jump(&b, rest, WEIR_NO_VALUES);
}

static void fill_prologue(weir_division *d) {
  weir_block *prologue = weir_op_body(d->kernel);
  weir_for_each_op (op, weir_block_next(prologue)) {
    const weir_value *result = weir_op_result(op, 0);
    if (result && weir_shape_of(&d->shapes, result).kind == WEIR_UNIFORM)
      weir_op_move(op, prologue, weir_block_last_op(prologue));
  }
}

// NULL if the block's predecessors so far are in several.
static weir_piece *common_piece(const weir_division *d, const weir_stop *stop) {
  weir_piece *common = NULL;
  weir_for_each_edge (edge, stop->block) {
    weir_piece *piece = weir_piece_of(d, weir_op_block(weir_edge_op(edge)));
    if (piece && common && piece != common) return NULL;
    if (piece) common = piece;
  }
  return common;
}

static void assign_pieces(weir_division *d, const weir_map *follows_barrier) {
  weir_map divided = find_loops_around(d->shapes.schedule, follows_barrier);
  weir_stop_vector stops = d->shapes.schedule->stops;
  d->in_lockstep = true;
  for (size_t i = 1; i < stops.count; i++) {
    const weir_stop *stop = stops.at[i];
    if (!stop->block) continue;
    bool heads_divided_loop = weir_is_header(stop) && weir_map_get(&divided, WEIR_KEY(stop->loop));
    bool starts = heads_divided_loop || weir_map_get(follows_barrier, WEIR_KEY(stop->block));
    weir_piece *piece = starts ? NULL : common_piece(d, stop);
    if (!piece) {
      piece = WEIR_NEW(d->arena, weir_piece, 1);
      *piece = (weir_piece){.entry = stop->block, .stop = stop};
      weir_push(d->arena, &d->pieces, piece);
      d->in_lockstep &= !stop->pending;
    }
    weir_id_map_put(d->arena, &d->by_block, weir_block_id(stop->block), piece);
  }
}

static void add_exit(weir_division *d, const weir_stop *stop, weir_op *branch, size_t index,
                     const weir_stop *target) {
  weir_piece *piece = weir_piece_of(d, stop->block);
  weir_successor edge = weir_op_successor(branch, index);
  weir_builder b = weir_builder_before(branch);
  weir_block *block = weir_llvm_next_block(&b);
  weir_id_map_put(d->arena, &d->by_block, weir_block_id(block), piece);
  if (edge.block) {
    weir_builder_move_to_end(&b, block);
    weir_llvm_jump(&b, edge.block, edge.args);
    weir_op_set_successor(branch, index, (weir_successor){.block = block});
  } else {
    weir_llvm_jump(&b, block, WEIR_NO_VALUES);
    weir_op_move(branch, block, NULL);
  }
  weir_exit exit = {weir_block_last_op(block), weir_piece_of(d, edge.block), target->position};
  weir_push(d->arena, &piece->exits, exit);
}

static void find_exits(weir_division *d, const weir_stop *stop) {
  weir_op *branch = weir_block_last_op(stop->block);
  for (size_t i = 0, count = weir_target_count(stop); i < count; i++) {
    const weir_block *block = weir_op_successor(branch, i).block;
    if (!block || weir_piece_of(d, block)->entry == block)
      add_exit(d, stop, branch, i, weir_stop_target(d->shapes.schedule, stop, i));
  }
}

weir_status weir_divide_kernel(weir_division *d) {
  weir_map follows_barrier = {0};
  const weir_schedule *uncut = weir_schedule_create(d->arena, d->kernel);
  if (!uncut) return WEIR_FAILED;
  split_at_barriers(d, uncut, &follows_barrier);
  add_prologue(d);
  d->shapes = (weir_shapes){.arena = d->arena, .rule = shape_across_gangs};
  d->shapes.schedule = weir_schedule_create(d->arena, d->kernel);
  if (!d->shapes.schedule) return WEIR_FAILED;
  weir_find_shapes(&d->shapes);
  fill_prologue(d);
  assign_pieces(d, &follows_barrier);
  weir_stop_vector stops = d->shapes.schedule->stops;
  for (size_t i = 1; i < stops.count; i++)
    if (stops.at[i]->block) find_exits(d, stops.at[i]);
  return WEIR_OK;
}
