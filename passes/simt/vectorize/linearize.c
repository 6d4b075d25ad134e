// Lays out the new kernel's control flow, node by node, as the analysis of divergence has planned
// it. An edge first hands its lanes and their values over to its target's variables; control then
// goes to the earliest node that may have lanes.
#include "vectorize/widener.h"

// A block of no more pure ops than this is cheaper to run than to test for lanes.
enum { FEW_OPS = 3 };

// What stands for a node in the new body.
typedef struct landing {
  weir_block *entry;
  weir_block *body;             // After the test for lanes, if a shortcut leads there.
  weir_block *iteration;        // For a header: where each iteration of the loop starts.
  weir_wide_variable *arrivals; // The lanes that have come, unless that is known beforehand.
  weir_wide_variable *is_full;  // Whether those are all, so that a loop's stores need not ask.
  weir_wide_variable **args;
  weir_parts entry_mask, body_mask; // They differ only in the header of a divergent loop.
  weir_parts first_mask;
  uint32_t edges_seen;
  bool masks_differ;
  bool is_cut_short; // A latch whose one edge goes straight to the next iteration.
} landing;

typedef struct linearizer {
  weir_widener *w;
  weir_widen_fn *widen;
  landing *landings;
  bool may_be_empty; // The current block.
  uint32_t unkept;   // The position of the first block whose live-outs are still to be kept.
} linearizer;

static landing *landing_of(const linearizer *l, const weir_node *node) {
  return &l->landings[node->position];
}

static const weir_divergence *divergence_at(const linearizer *l, const weir_node *node) {
  return weir_divergence_at(l->w->shapes, node);
}

static bool is_latch(const weir_node *node) { return !node->block && node->loop; }

static void write_mask(weir_widener *w, const landing *s, weir_parts mask) {
  weir_wide wide = weir_wide_varying(weir_int_type(w->b, 1), weir_explicit_mask(w, mask));
  weir_wide_write(w, s->arrivals, &wide, WEIR_ALL_LANES);
  if (!s->is_full) return;
  wide = weir_wide_uniform(mask.at[0] ? weir_every_lane(w, mask) : weir_llvm_bool(w->b, true));
  weir_wide_write(w, s->is_full, &wide, WEIR_ALL_LANES);
}

static weir_parts read_mask(weir_widener *w, const landing *s) {
  weir_parts mask = weir_wide_read(w, s->arrivals).parts;
  if (s->is_full)
    weir_note_votes(w, mask, (weir_votes){.every = weir_wide_read(w, s->is_full).bases.at[0]});
  return mask;
}

static void track_fullness(weir_widener *w, landing *s) {
  s->is_full = weir_wide_variable_create(w, WEIR_UNIFORM_SHAPE, weir_int_type(w->b, 1));
}

// All its lanes come at once, from a branch that they disagree about.
static bool is_arm(const linearizer *l, const weir_node *node) {
  return node->block && node->edge_count == 1 && !node->is_loop_exit && !weir_is_header(node) &&
         divergence_at(l, node->parent)->of_branch;
}

static void set_up(linearizer *l, const weir_node *node) {
  weir_widener *w = l->w;
  landing *s = landing_of(l, node);
  s->entry = weir_block_create(w->body, NULL);
  bool needs_mask = is_latch(node) ? weir_is_divergent_loop(w->shapes, node->loop)
                                   : node->block && node->parent && !node->reconverges;
  if (weir_is_header(node)) needs_mask |= weir_is_divergent_loop(w->shapes, node->loop);
  if (needs_mask)
    s->arrivals = weir_wide_variable_create(w, WEIR_VARYING_SHAPE, weir_int_type(w->b, 1));
  if (!node->block) return;
  if (weir_is_header(node) && weir_is_divergent_loop(w->shapes, node->loop)) track_fullness(w, s);
  weir_values args = weir_block_args(node->block);
  s->args = WEIR_NEW(w->arena, weir_wide_variable *, args.count);
  for (size_t i = 0; i < args.count; i++)
    s->args[i] = weir_wide_variable_create(w, weir_shape_of(w->shapes, args.at[i]),
                                           weir_value_type(args.at[i]));
}

static void clear_deferred(linearizer *l, const weir_node *first) {
  for (const weir_node *node = first; node; node = node->next_sibling) {
    const landing *s = landing_of(l, node);
    if (!divergence_at(l, node)->is_deferred) continue;
    if (s->arrivals) weir_wide_clear(l->w, s->arrivals);
    for (size_t i = 0; node->block && i < weir_block_args(node->block).count; i++)
      weir_wide_clear(l->w, s->args[i]);
  }
}

// Blocks that always run one after another do this together, at the last one's branch, where a
// shortcut may pass it by.
static void keep_live_outs(linearizer *l) {
  weir_widener *w = l->w;
  for (uint32_t at = l->unkept; w->node->loop && at <= w->node->position; at++)
    weir_keep_live_outs(w, w->schedule->nodes.at[at]->block);
}

static bool continues_predecessor(const linearizer *l, const weir_node *node) {
  return node->block && node->edge_count == 1 && node->loop == node->parent->loop &&
         node->position == node->parent->position + 1 && weir_target_count(node->parent) == 1 &&
         !divergence_at(l, node)->is_deferred;
}

// ---- Edges

static void hand_over_lanes(linearizer *l, const weir_node *target, weir_parts mask) {
  weir_widener *w = l->w;
  landing *s = landing_of(l, target);
  if (!s->edges_seen) s->first_mask = mask;
  for_each_part(part, w) s->masks_differ |= s->first_mask.at[part] != mask.at[part];
  if (!s->arrivals || (is_arm(l, target) && !s->body)) return;
  if (!is_arm(l, target) && divergence_at(l, target)->is_deferred && mask.at[0]) {
    weir_parts waiting = weir_wide_read(w, s->arrivals).parts;
    for_each_part(part, w) mask.at[part] = weir_llvm_or(w->b, waiting.at[part], mask.at[part]);
  }
  write_mask(w, s, mask);
}

static void hand_over(linearizer *l, size_t index, weir_parts mask) {
  weir_widener *w = l->w;
  const weir_node *target = weir_node_target(w->schedule, w->node, index);
  landing *s = landing_of(l, target);
  const landing *receiver = is_latch(target) ? landing_of(l, target->loop->header) : s;
  // The first lanes to come have nobody's values to preserve.
  bool preserves = weir_mixes_lanes(w->shapes, w->node, target) &&
                   (s->edges_seen || weir_leaves_divergent_loop(w->shapes, w->node, target));
  weir_values passed = weir_op_successor(w->op, index).args;
  for (size_t i = 0; i < passed.count; i++) {
    weir_wide value = weir_wide_of(w, passed.at[i]);
    weir_wide_write(w, receiver->args[i], &value, preserves ? mask : WEIR_ALL_LANES);
  }
  hand_over_lanes(l, target, mask);
  s->edges_seen++;
}

static const weir_node *earlier(const weir_node *a, const weir_node *b) {
  return !b || (a && a->position < b->position) ? a : b;
}

static void go_to(linearizer *l, const weir_node *node) {
  weir_llvm_jump(l->w->b, landing_of(l, node)->entry, WEIR_NO_VALUES);
}

static void follow_edge(linearizer *l, size_t index) {
  weir_widener *w = l->w;
  hand_over(l, index, w->mask);
  const weir_node *target = weir_node_target(w->schedule, w->node, index);
  if (is_latch(target) && weir_is_divergent_loop(w->shapes, target->loop) &&
      target == divergence_at(l, w->node)->next_deferred && target->edge_count == 1 &&
      target->loop == w->node->loop && !l->may_be_empty) {
    const landing *header = landing_of(l, target->loop->header);
    write_mask(w, header, w->mask);
    landing_of(l, target)->is_cut_short = true;
    weir_llvm_jump(w->b, header->iteration, WEIR_NO_VALUES);
  } else {
    go_to(l, earlier(target, divergence_at(l, w->node)->next_deferred));
  }
}

static void branch_together(linearizer *l, const weir_op *branch) {
  weir_widener *w = l->w;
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
    follow_edge(l, i);
  }
}

// Hands over the lanes for which `taken` holds, and removes them from `rest`.
static void split_off(linearizer *l, size_t index, weir_parts taken, weir_parts *rest) {
  hand_over(l, index, weir_intersect(l->w, l->w->mask, taken));
  *rest = weir_intersect(l->w, *rest, weir_complement(l->w, taken));
}

// In a loop that strides up to a bound, scalars tell that no lane leaves, in all iterations but the
// last. Those go straight on to the loop's next block, with the mask and the values that they have.
static void offer_shortcut(linearizer *l, weir_parts condition) {
  weir_widener *w = l->w;
  const weir_simt_loop *loop = w->node->loop;
  if (!loop || loop->exit_count != 1) return;
  size_t stay = weir_is_in_loop(weir_node_target(w->schedule, w->node, 1), loop);
  const weir_node *next = weir_node_target(w->schedule, w->node, stay);
  if (weir_is_in_loop(weir_node_target(w->schedule, w->node, 1 - stay), loop) ||
      next->position != w->node->position + 1 || !is_arm(l, next) ||
      weir_block_args(next->block).count)
    return;
  weir_value *all_stay =
      weir_known_votes(w, stay ? weir_complement(w, condition) : condition).every;
  if (!all_stay) return;

  landing *s = landing_of(l, next);
  s->body = weir_block_create(w->body, weir_block_next(s->entry));
  track_fullness(w, s);
  weir_block *apart = weir_llvm_next_block(w->b), *together = weir_llvm_next_block(w->b);
  weir_llvm_expect_first(weir_llvm_branch(w->b, all_stay, together, apart));
  weir_builder_move_to_end(w->b, together);
  write_mask(w, s, w->mask);
  weir_llvm_jump(w->b, s->body, WEIR_NO_VALUES);
  weir_builder_move_to_end(w->b, apart);
}

static void branch_apart(linearizer *l, const weir_op *branch) {
  weir_widener *w = l->w;
  weir_parts selector = weir_parts_of(w, weir_op_operand(branch, 0)), rest = w->mask;
  bool is_switch = weir_op_is(branch, &weir_llvm_switch_op);
  bool selects_by_mask = weir_is_bool(weir_value_type(weir_op_operand(branch, 0)));
  if (!is_switch) offer_shortcut(l, selector);
  keep_live_outs(l);
  if (!is_switch) split_off(l, 0, selector, &rest);
  for (size_t i = 1; is_switch && i < weir_op_successor_count(branch); i++) {
    int64_t label = weir_llvm_switch_case(branch, i - 1);
    weir_parts taken = {0};
    for_each_part(part, w) {
      weir_value *equal = weir_llvm_icmp_imm(w->b, WEIR_LLVM_EQ, selector.at[part],
                                             selects_by_mask ? -(label & 1) : label);
      taken.at[part] = weir_mask_from_bools(w, equal);
    }
    split_off(l, i, taken, &rest);
  }
  hand_over(l, is_switch ? 0 : 1, rest);

  const weir_node *next = divergence_at(l, w->node)->next_deferred;
  for (size_t i = 0; i < weir_op_successor_count(branch); i++)
    next = earlier(weir_node_target(w->schedule, w->node, i), next);
  go_to(l, next);
}

// ---- Nodes

static weir_parts whole_gang(weir_widener *w) {
  if (w->facts.invocations % w->gang.lanes == 0) return WEIR_ALL_LANES;
  weir_value *first = weir_llvm_mul_imm(w->b, weir_simt_gang_id(w->b), w->gang.lanes);
  first = weir_llvm_splat(w->b, first, w->part_lanes);
  weir_parts mask = {0};
  for_each_part(part, w) {
    int64_t limits[WEIR_MAX_PART_LANES];
    for (unsigned lane = 0; lane < w->part_lanes; lane++)
      limits[lane] = w->facts.invocations - (int64_t)part * w->part_lanes - lane;
    weir_value *limit =
        weir_llvm_numbers(w->b, weir_int_type(w->b, 32), (weir_ints){limits, w->part_lanes});
    mask.at[part] = weir_mask_from_bools(w, weir_llvm_icmp(w->b, WEIR_LLVM_SLT, first, limit));
  }
  return mask;
}

static weir_parts arriving_lanes(linearizer *l, const weir_node *node) {
  const landing *s = landing_of(l, node);
  if (!node->parent) return whole_gang(l->w);
  const landing *parent = landing_of(l, node->parent);
  if (node->reconverges) return node->is_loop_exit ? parent->entry_mask : parent->body_mask;
  if (is_arm(l, node) || (!divergence_at(l, node)->is_deferred && !s->masks_differ))
    return s->first_mask;
  return read_mask(l->w, s);
}

static bool is_cheap_to_run_empty(const linearizer *l, const weir_node *node) {
  if (weir_is_header(node) || weir_target_count(node) != 1) return false;
  const weir_node *target = weir_node_target(l->w->schedule, node, 0);
  size_t count = 0;
  for (const weir_op *op = weir_block_first_op(node->block); weir_op_next(op);
       op = weir_op_next(op))
    if (!weir_op_has_trait(op, WEIR_PURE) || ++count > FEW_OPS) return false;
  return divergence_at(l, target)->is_deferred;
}

static void skip_if_empty(linearizer *l, const weir_node *node) {
  weir_widener *w = l->w;
  landing *s = landing_of(l, node);
  const weir_node *bypass = divergence_at(l, node)->bypass;
  l->may_be_empty = bypass && !s->body && is_cheap_to_run_empty(l, node);
  if (!bypass || l->may_be_empty) return;
  weir_block *body = s->body ? s->body : weir_llvm_next_block(w->b);
  weir_llvm_branch(w->b, weir_any_lane(w, w->mask), body, landing_of(l, bypass)->entry);
  weir_builder_move_to_end(w->b, body);
  if (s->body) s->entry_mask = w->mask = read_mask(w, s);
}

static void enter_loop(linearizer *l, const weir_node *header) {
  weir_widener *w = l->w;
  landing *s = landing_of(l, header);
  clear_deferred(l, header->loop->exits);
  if (weir_is_divergent_loop(w->shapes, header->loop)) write_mask(w, s, w->mask);
  s->iteration = weir_llvm_next_block(w->b);
  weir_llvm_jump(w->b, s->iteration, WEIR_NO_VALUES);
  weir_builder_move_to_end(w->b, s->iteration);
  if (weir_is_divergent_loop(w->shapes, header->loop)) w->mask = read_mask(w, s);
}

static void widen_block(linearizer *l, const weir_node *node) {
  weir_widener *w = l->w;
  landing *s = landing_of(l, node);
  if (!continues_predecessor(l, node)) l->unkept = node->position;
  s->entry_mask = w->mask = arriving_lanes(l, node);
  skip_if_empty(l, node);
  if (weir_is_header(node)) enter_loop(l, node);
  s->body_mask = w->mask;
  weir_values args = weir_block_args(node->block);
  for (size_t i = 0; i < args.count; i++) weir_define(w, args.at[i], weir_wide_read(w, s->args[i]));

  const weir_op *branch = weir_block_last_op(node->block);
  weir_for_each_op (op, node->block) {
    w->op = op;
    w->b->location = weir_op_location(op);
    if (op != branch) l->widen(w, op);
  }
  clear_deferred(l, node->children);
  if (divergence_at(l, node)->of_branch) {
    branch_apart(l, branch);
    return;
  }
  if (!continues_predecessor(l, w->schedule->nodes.at[node->position + 1])) keep_live_outs(l);
  if (weir_target_count(node) > 1) branch_together(l, branch);
  else follow_edge(l, 0);
}

static void close_loop(linearizer *l, const weir_node *latch) {
  weir_widener *w = l->w;
  const landing *s = landing_of(l, latch), *header = landing_of(l, latch->loop->header);
  if (!weir_is_divergent_loop(w->shapes, latch->loop)) {
    weir_llvm_jump(w->b, header->iteration, WEIR_NO_VALUES);
  } else if (s->is_cut_short) {
    go_to(l, divergence_at(l, latch)->next_deferred);
  } else {
    weir_parts staying = weir_wide_read(w, s->arrivals).parts;
    write_mask(w, header, staying);
    weir_llvm_branch(w->b, weir_any_lane(w, staying), header->iteration,
                     landing_of(l, divergence_at(l, latch)->next_deferred)->entry);
  }
}

void weir_linearize(weir_widener *w, weir_widen_fn *widen) {
  weir_node_vector nodes = w->schedule->nodes;
  linearizer l = {.w = w, .widen = widen, .landings = WEIR_NEW(w->arena, landing, nodes.count)};
  for (size_t i = 0; i < nodes.count; i++) set_up(&l, nodes.at[i]);
  for (size_t i = 0; i < nodes.count && w->b->status == WEIR_OK; i++) {
    w->node = nodes.at[i];
    weir_builder_move_to_end(w->b, l.landings[i].entry);
    if (w->node->block) widen_block(&l, w->node);
    else if (is_latch(w->node)) close_loop(&l, w->node);
    else weir_simt_return(w->b);
  }
}
