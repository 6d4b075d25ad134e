// Lays out the new kernel's control flow, stop by stop. An edge first hands its lanes and their
// values over to its target's variables; control then goes to the earliest stop that may have
// lanes.
#include "vectorize/widener.h"

// A block of no more pure ops than this is cheaper to run than to test for lanes.
enum { FEW_OPS = 3 };

typedef struct station {
  weir_block *entry;
  weir_block *turn;             // For a header: where each turn of the loop starts.
  weir_wide_variable *arrivals; // The lanes that have come, unless that is known beforehand.
  weir_wide_variable **args;
  weir_pieces entry_mask, body_mask; // They differ only in the header of a divergent loop.
  weir_pieces first_mask;
  uint32_t edges_seen;
  bool masks_differ;
  bool is_cut_short; // A latch whose one edge goes straight to the next turn.
} station;

typedef struct router {
  weir_widener *w;
  station *stations;
  bool may_be_empty; // The current block.
} router;

static const weir_shape varying = {.kind = WEIR_VARYING};

static station *station_of(const router *r, const weir_stop *stop) {
  return &r->stations[stop->position];
}

static bool is_latch(const weir_stop *stop) { return !stop->block && stop->loop; }

static void write_mask(weir_widener *w, const weir_wide_variable *variable, weir_pieces mask) {
  weir_wide wide = weir_wide_varying(variable->type, weir_explicit_mask(w, mask));
  weir_wide_write(w, variable, &wide, (weir_pieces){0});
}

static void set_up(router *r, const weir_stop *stop) {
  weir_widener *w = r->w;
  station *s = station_of(r, stop);
  s->entry = weir_block_create(w->body, NULL);
  bool needs_mask =
      is_latch(stop) ? stop->loop->is_divergent : stop->block && stop->owner && !stop->reconverges;
  if (weir_is_header(stop)) needs_mask |= stop->loop->is_divergent;
  if (needs_mask) s->arrivals = weir_wide_variable_create(w, varying, weir_int_type(w->b, 1));
  if (!stop->block) return;
  weir_values args = weir_block_args(stop->block);
  s->args = WEIR_NEW(w->arena, weir_wide_variable *, args.count);
  for (size_t i = 0; i < args.count; i++)
    s->args[i] = weir_wide_variable_create(w, weir_shape_of(w->shapes, args.at[i]),
                                           weir_value_type(args.at[i]));
}

static void clear_waiting_places(router *r, const weir_stop *first) {
  for (const weir_stop *stop = first; stop; stop = stop->next_sibling) {
    const station *s = station_of(r, stop);
    if (!stop->has_waiters) continue;
    if (s->arrivals) weir_wide_clear(r->w, s->arrivals);
    for (size_t i = 0; stop->block && i < weir_block_args(stop->block).count; i++)
      weir_wide_clear(r->w, s->args[i]);
  }
}

// ---- Edges

static void hand_over_lanes(router *r, const weir_stop *target, weir_pieces mask) {
  weir_widener *w = r->w;
  station *s = station_of(r, target);
  if (!s->edges_seen) s->first_mask = mask;
  for_each_slice (slice, w) s->masks_differ |= s->first_mask.at[slice] != mask.at[slice];
  if (!s->arrivals) return;
  if (target->has_waiters && mask.at[0]) {
    weir_pieces waiting = weir_wide_read(w, s->arrivals).slices;
    for_each_slice (slice, w)
      mask.at[slice] = weir_llvm_or(w->b, waiting.at[slice], mask.at[slice]);
  }
  write_mask(w, s->arrivals, mask);
}

static void hand_over(router *r, size_t index, weir_pieces mask) {
  weir_widener *w = r->w;
  const weir_stop *target = weir_stop_target(w->schedule, w->stop, index);
  station *s = station_of(r, target);
  const station *receiver = is_latch(target) ? station_of(r, target->loop->header) : s;
  // The first lanes to come have nobody's values to preserve.
  bool preserves = weir_mixes_lanes(w->stop, target) &&
                   (s->edges_seen || weir_leaves_divergent_loop(w->stop, target));
  weir_values passed = weir_op_successor(w->op, index).args;
  for (size_t i = 0; i < passed.count; i++) {
    weir_wide value = weir_wide_of(w, passed.at[i]);
    weir_wide_write(w, receiver->args[i], &value, preserves ? mask : (weir_pieces){0});
  }
  hand_over_lanes(r, target, mask);
  s->edges_seen++;
}

static const weir_stop *earlier(const weir_stop *a, const weir_stop *b) {
  return !b || (a && a->position < b->position) ? a : b;
}

static void go_to(router *r, const weir_stop *stop) {
  weir_llvm_jump(r->w->b, station_of(r, stop)->entry, WEIR_NO_VALUES);
}

static void follow_edge(router *r, size_t index) {
  weir_widener *w = r->w;
  hand_over(r, index, w->mask);
  const weir_stop *target = weir_stop_target(w->schedule, w->stop, index);
  if (is_latch(target) && target->loop->is_divergent && target == w->stop->pending &&
      target->edge_count == 1 && target->loop == w->stop->loop && !r->may_be_empty) {
    const station *header = station_of(r, target->loop->header);
    write_mask(w, header->arrivals, w->mask);
    station_of(r, target)->is_cut_short = true;
    weir_llvm_jump(w->b, header->turn, WEIR_NO_VALUES);
  } else {
    go_to(r, earlier(target, w->stop->pending));
  }
}

static void branch_together(router *r, const weir_op *branch) {
  weir_widener *w = r->w;
  size_t count = weir_op_successor_count(branch);
  weir_successor *edges = WEIR_NEW(w->arena, weir_successor, count);
  for (size_t i = count; i-- > 0;) edges[i].block = weir_llvm_next_block(w->b);
  weir_value *selector = weir_scalar_of(w, weir_op_operand(branch, 0));
  weir_build(w->b, &(weir_op_spec){.def = weir_op_def_of(branch),
                                   .operands = {&selector, 1},
                                   .attrs = weir_op_attr_fields(branch),
                                   .successors = {edges, count}});
  for (size_t i = 0; i < count; i++) {
    weir_builder_move_to_end(w->b, edges[i].block);
    follow_edge(r, i);
  }
}

// Hands over the lanes for which `taken` holds, and removes them from `rest`.
static void split_off(router *r, size_t index, weir_pieces taken, weir_pieces *rest) {
  weir_widener *w = r->w;
  hand_over(r, index, weir_intersect(w, w->mask, taken));
  for_each_slice (slice, w) taken.at[slice] = weir_llvm_not(w->b, taken.at[slice]);
  *rest = weir_intersect(w, *rest, taken);
}

static void branch_apart(router *r, const weir_op *branch) {
  weir_widener *w = r->w;
  weir_pieces selector = weir_slices_of(w, weir_op_operand(branch, 0)), rest = w->mask;
  bool is_switch = weir_op_is(branch, &weir_llvm_switch_op);
  bool selects_by_mask = weir_is_bool(weir_value_type(weir_op_operand(branch, 0)));
  if (!is_switch) split_off(r, 0, selector, &rest);
  for (size_t i = 1; is_switch && i < weir_op_successor_count(branch); i++) {
    int64_t label = weir_llvm_switch_case(branch, i - 1);
    weir_pieces taken = {0};
    for_each_slice (slice, w) {
      weir_value *equal = weir_llvm_icmp_imm(w->b, WEIR_LLVM_EQ, selector.at[slice],
                                             selects_by_mask ? -(label & 1) : label);
      taken.at[slice] = weir_mask_from_bools(w->b, equal);
    }
    split_off(r, i, taken, &rest);
  }
  hand_over(r, is_switch ? 0 : 1, rest);

  const weir_stop *next = w->stop->pending;
  for (size_t i = 0; i < weir_op_successor_count(branch); i++)
    next = earlier(weir_stop_target(w->schedule, w->stop, i), next);
  go_to(r, next);
}

// ---- Stops

static weir_pieces whole_gang(weir_widener *w) {
  if (w->facts.invocations % w->gang.lanes == 0) return (weir_pieces){0};
  weir_value *first = weir_llvm_mul_imm(w->b, weir_simt_gang_id(w->b), w->gang.lanes);
  first = weir_llvm_splat(w->b, first, SLICE);
  weir_pieces mask = {0};
  for_each_slice (slice, w) {
    int64_t limits[SLICE];
    for (unsigned lane = 0; lane < SLICE; lane++)
      limits[lane] = w->facts.invocations - (int64_t)slice * SLICE - lane;
    weir_value *limit =
        weir_llvm_numbers(w->b, weir_int_type(w->b, 32), (weir_ints){limits, SLICE});
    mask.at[slice] = weir_mask_from_bools(w->b, weir_llvm_icmp(w->b, WEIR_LLVM_SLT, first, limit));
  }
  return mask;
}

static weir_pieces arriving_lanes(router *r, const weir_stop *stop) {
  const station *s = station_of(r, stop);
  if (!stop->owner) return whole_gang(r->w);
  const station *owner = station_of(r, stop->owner);
  if (stop->reconverges) return stop->follows_loop ? owner->entry_mask : owner->body_mask;
  if (!stop->has_waiters && !s->masks_differ) return s->first_mask;
  return weir_wide_read(r->w, s->arrivals).slices;
}

static bool is_cheap_to_run_empty(const weir_widener *w, const weir_stop *stop) {
  if (weir_is_header(stop) || weir_target_count(stop) != 1) return false;
  const weir_stop *target = weir_stop_target(w->schedule, stop, 0);
  size_t count = 0;
  for (const weir_op *op = weir_block_first_op(stop->block); weir_op_next(op);
       op = weir_op_next(op))
    if (!weir_op_has_trait(op, WEIR_PURE) || ++count > FEW_OPS) return false;
  return target->has_waiters;
}

static void skip_if_empty(router *r, const weir_stop *stop) {
  weir_widener *w = r->w;
  r->may_be_empty = stop->bypass && is_cheap_to_run_empty(w, stop);
  if (!stop->bypass || r->may_be_empty) return;
  weir_block *body = weir_llvm_next_block(w->b);
  weir_llvm_branch(w->b, weir_any_lane(w, w->mask), body, station_of(r, stop->bypass)->entry);
  weir_builder_move_to_end(w->b, body);
}

static void enter_loop(router *r, const weir_stop *header) {
  weir_widener *w = r->w;
  station *s = station_of(r, header);
  clear_waiting_places(r, header->loop->followers);
  if (header->loop->is_divergent) write_mask(w, s->arrivals, w->mask);
  s->turn = weir_llvm_next_block(w->b);
  weir_llvm_jump(w->b, s->turn, WEIR_NO_VALUES);
  weir_builder_move_to_end(w->b, s->turn);
  if (header->loop->is_divergent) w->mask = weir_wide_read(w, s->arrivals).slices;
}

static void widen_block(router *r, const weir_stop *stop) {
  weir_widener *w = r->w;
  station *s = station_of(r, stop);
  s->entry_mask = w->mask = arriving_lanes(r, stop);
  skip_if_empty(r, stop);
  if (weir_is_header(stop)) enter_loop(r, stop);
  s->body_mask = w->mask;
  weir_values args = weir_block_args(stop->block);
  for (size_t i = 0; i < args.count; i++) weir_define(w, args.at[i], weir_wide_read(w, s->args[i]));

  const weir_op *branch = weir_block_last_op(stop->block);
  for (const weir_op *op = weir_block_first_op(stop->block); op != branch; op = weir_op_next(op))
    weir_widen_op(w, op);
  w->op = branch;
  w->b->location = weir_op_location(branch);
  clear_waiting_places(r, stop->children);
  if (stop->diverges) branch_apart(r, branch);
  else if (weir_target_count(stop) > 1) branch_together(r, branch);
  else follow_edge(r, 0);
}

static void close_loop(router *r, const weir_stop *latch) {
  weir_widener *w = r->w;
  const station *s = station_of(r, latch), *header = station_of(r, latch->loop->header);
  if (!latch->loop->is_divergent) {
    weir_llvm_jump(w->b, header->turn, WEIR_NO_VALUES);
  } else if (s->is_cut_short) {
    go_to(r, latch->pending);
  } else {
    weir_pieces staying = weir_wide_read(w, s->arrivals).slices;
    write_mask(w, header->arrivals, staying);
    weir_llvm_branch(w->b, weir_any_lane(w, staying), header->turn,
                     station_of(r, latch->pending)->entry);
  }
}

void weir_widen_body(weir_widener *w) {
  weir_stop_vector stops = w->schedule->stops;
  router r = {.w = w, .stations = WEIR_NEW(w->arena, station, stops.count)};
  for (size_t i = 0; i < stops.count; i++) set_up(&r, stops.at[i]);
  for (size_t i = 0; i < stops.count && w->b->status == WEIR_OK; i++) {
    w->stop = stops.at[i];
    weir_builder_move_to_end(w->b, r.stations[i].entry);
    if (w->stop->block) widen_block(&r, w->stop);
    else if (is_latch(w->stop)) close_loop(&r, w->stop);
    else weir_simt_return(w->b);
  }
}
