// spirv-unroll: unrolls a loop fully if it asks for that, or if the result is no larger.
//
// The trip count comes from running the exit condition on the ops' folders, so any induction that
// folds will do. The loop's own blocks become the last trip, which keeps the uses after it valid.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_constructs.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/rewrite.h>

// A request is a hint, which is not followed past these. All requests in a function share the ops.
enum { MAX_REQUESTED_TRIPS = 1024, REQUESTED_OPS = 1 << 17 };
enum { MAX_UNREQUESTED_TRIPS = 16, MAX_DEPTH = 32, MAX_ROUNDS = 4 };
// What a loop takes besides its ops: labels, branches and the merge instruction.
enum { LOOP_OVERHEAD = 8 };

typedef struct loop {
  weir_arena *arena;
  weir_blocks blocks; // The header is first.
  weir_block *merge;
  weir_edge *entry, *back_edge, *exit;
  weir_id_map known; // For one trip: the constant that a value has, or `unknown`.
} loop;

static const char unknown;

static weir_values passed_on(const weir_edge *edge) {
  return weir_op_successor(weir_edge_op(edge), weir_edge_index(edge)).args;
}

// ---- Trips

static const weir_attr *evaluate(loop *l, const weir_value *value, int depth) {
  const weir_op *op = weir_value_op(value);
  if (weir_value_constant(value)) return weir_value_constant(value);
  void **slot = weir_id_map_slot(l->arena, &l->known, weir_value_id(value));
  if (*slot) return *slot == &unknown ? NULL : *slot;
  *slot = (void *)&unknown;
  const weir_attr *operands[4];
  size_t count = op ? weir_op_operands(op).count : 0;
  if (!count || count > WEIR_COUNT_OF(operands) || !weir_op_def_of(op)->fold || depth > MAX_DEPTH)
    return NULL;
  for (size_t i = 0; i < count; i++) {
    operands[i] = evaluate(l, weir_op_operand(op, i), depth + 1);
    if (!operands[i]) return NULL;
  }
  const weir_attr *constant = weir_op_def_of(op)->fold(op, (weir_attrs){operands, count}).constant;
  if (constant) *slot = (void *)constant;
  return constant;
}

static void begin_trip(loop *l, const weir_edge *edge) {
  weir_values args = weir_block_args(l->blocks.at[0]);
  weir_id_map next = {0};
  for (size_t i = 0; i < args.count; i++)
    weir_id_map_put(l->arena, &next, weir_value_id(args.at[i]),
                    evaluate(l, passed_on(edge).at[i], 0));
  l->known = next;
}

/// How often the back edge is taken; -1 if that is unknown or more than `limit`.
static int count_trips(loop *l, int limit) {
  const weir_value *condition = weir_op_operand(weir_edge_op(l->exit), 0);
  begin_trip(l, l->entry);
  for (int trips = 0; trips <= limit; trips++) {
    const weir_attr *value = evaluate(l, condition, 0);
    if (!value) return -1;
    if ((weir_attr_int(value) != 0) == (weir_edge_index(l->exit) == 0)) return trips;
    begin_trip(l, l->back_edge);
  }
  return -1;
}

// With constant indices, a variable will be promoted and a constant taken apart.
static bool picks_known_part(loop *l, const weir_op *op) {
  if (weir_op_is(op, &weir_spirv_load_op) || weir_op_is(op, &weir_spirv_store_op))
    op = weir_value_op(weir_op_operand(op, 0));
  if (!weir_spirv_is_access_chain(op) ||
      !weir_op_is(weir_value_op(weir_op_operand(op, 0)), &weir_spirv_variable_op))
    return false;
  // Any other index on the variable would keep it in memory.
  int uses = 0;
  weir_for_each_use (use, weir_op_operand(op, 0)) {
    weir_values operands = weir_op_operands(weir_use_op(use));
    if (++uses > MAX_DEPTH) return false;
    for (size_t i = 1; weir_spirv_is_access_chain(weir_use_op(use)) && i < operands.count; i++)
      if (!evaluate(l, operands.at[i], 0)) return false;
  }
  return true;
}

typedef struct size {
  size_t rolled, each_trip;
} size;

static size measure(loop *l) {
  size found = {LOOP_OVERHEAD + weir_block_args(l->blocks.at[0]).count, 0};
  for (size_t i = 0; i < l->blocks.count; i++) {
    weir_for_each_op (op, l->blocks.at[i]) {
      if (!weir_op_operands(op).count || op == weir_edge_op(l->exit) ||
          weir_spirv_debug_instruction(op) >= 0)
        continue;
      // Each way of a branch has a label and a branch of its own.
      size_t cost = 1 + 3 * weir_op_successor_count(op);
      found.rolled += cost;
      bool folds = weir_op_results(op).count && evaluate(l, weir_op_result(op, 0), 0);
      if (!folds && !picks_known_part(l, op)) found.each_trip += cost;
    }
  }
  return found;
}

// ---- Copies

static weir_status replace_by_branch(weir_op *branch, size_t way) {
  weir_builder b = weir_builder_before(branch);
  weir_spirv_build_plain_branch(&b, weir_op_successor(branch, way));
  return b.status == WEIR_OK ? weir_op_erase(branch) : b.status;
}

static void redirect(weir_op *branch, size_t way, weir_block *to) {
  weir_op_set_successor(branch, way, (weir_successor){to, weir_op_successor(branch, way).args});
}

static weir_status unroll(const loop *l, int trips) {
  weir_block *header = l->blocks.at[0];
  weir_block *exiting = weir_op_block(weir_edge_op(l->exit));
  weir_block *latch = weir_op_block(weir_edge_op(l->back_edge));
  size_t way_out = weir_edge_index(l->exit), way_back = weir_edge_index(l->back_edge);
  weir_op *entering = weir_edge_op(l->entry);
  size_t way_in = weir_edge_index(l->entry);
  weir_spirv_stop_heading(weir_block_last_op(header));
  for (int trip = 0; trip < trips; trip++) {
    weir_mapping *copy = weir_mapping_create(l->arena);
    weir_clone_blocks(l->blocks, weir_block_region(header), header, copy);
    redirect(entering, way_in, weir_mapped_block(copy, header));
    // The loop may begin in the merge block of a construct ahead of it.
    for (weir_edge *edge; (edge = weir_block_first_reference(header));)
      weir_op_set_reference(weir_edge_op(edge), weir_edge_index(edge),
                            weir_mapped_block(copy, header));
    if (replace_by_branch(weir_block_last_op(weir_mapped_block(copy, exiting)), 1 - way_out))
      return WEIR_FAILED;
    entering = weir_block_last_op(weir_mapped_block(copy, latch));
    way_in = latch == exiting ? 0 : way_back;
    redirect(entering, way_in, header);
  }
  return replace_by_branch(weir_block_last_op(exiting), way_out);
}

// ---- Choosing

static bool is_directly_in(const weir_constructs *all, const weir_construct *construct,
                           const weir_op *branch) {
  const weir_block_role *role = weir_spirv_role_of(all, weir_op_block(branch));
  if (!role || role->heads) return role && role->heads == construct;
  return role->within->header == construct->header;
}

// It has one way in, one conditional way out on every trip, and no `continue`.
static bool is_simple(loop *l, const weir_constructs *all, const weir_construct *construct) {
  weir_block *header = weir_op_block(construct->header);
  size_t first = weir_spirv_role_of(all, header)->position;
  size_t end = weir_spirv_role_of(all, construct->merge)->position;
  l->blocks = (weir_blocks){all->blocks.at + first, end > first ? end - first : 0};
  l->merge = construct->merge;
  weir_for_each_edge (edge, header) {
    weir_edge **role =
        is_directly_in(all, construct, weir_edge_op(edge)) ? &l->back_edge : &l->entry;
    if (*role) return false;
    *role = edge;
  }
  l->exit = weir_block_first_edge(l->merge);
  if (!l->blocks.count || !l->entry || !l->back_edge || !l->exit || weir_edge_next(l->exit) ||
      !weir_op_is(weir_edge_op(l->exit), &weir_spirv_branch_conditional_op) ||
      !is_directly_in(all, construct, weir_edge_op(l->exit)))
    return false;
  const weir_block *next = weir_spirv_continue_of(construct->header);
  const weir_edge *into = weir_block_first_edge(next);
  return next == header ||
         (into && !weir_edge_next(into) && is_directly_in(all, construct, weir_edge_op(into)) &&
          (weir_edge_op(into) == weir_edge_op(l->exit) ||
           weir_op_successor_count(weir_edge_op(into)) == 1));
}

/// The trips to unroll it by, or -1.
static int choose(loop *l, const weir_op *header, size_t *budget) {
  int64_t control = weir_attr_int(weir_op_attr(header, "loop_control"));
  bool is_requested = control & WEIR_SPIRV_LOOP_CONTROL_UNROLL;
  if (control & WEIR_SPIRV_LOOP_CONTROL_DONT_UNROLL) return -1;
  int trips = count_trips(l, is_requested ? MAX_REQUESTED_TRIPS : MAX_UNREQUESTED_TRIPS);
  if (trips < 0) return -1;
  size found = measure(l);
  // A loop that tests at its end runs once more than it branches back.
  size_t runs = (size_t)trips + (weir_edge_op(l->exit) == weir_edge_op(l->back_edge));
  if (runs * found.each_trip <= found.rolled) return trips;
  if (!is_requested || runs * found.rolled > *budget) return -1;
  *budget -= runs * found.rolled;
  return trips;
}

// A round leaves the loops within one that it unrolls to the next.
static weir_status unroll_outermost(weir_pass *pass, weir_arena *scratch, size_t *budget) {
  weir_constructs all = weir_spirv_find_constructs(pass->arena, pass->root);
  weir_status status = WEIR_NO_MATCH;
  for (size_t i = 0; i < all.blocks.count && status != WEIR_FAILED; i++) {
    const weir_construct *construct = weir_spirv_role_of(&all, all.blocks.at[i])->heads;
    if (!construct || construct->loop != construct) continue;
    weir_arena_reset(scratch);
    loop l = {.arena = scratch};
    int trips = is_simple(&l, &all, construct) ? choose(&l, construct->header, budget) : -1;
    if (trips < 0) continue;
    status = unroll(&l, trips);
    i += l.blocks.count - 1;
  }
  return status;
}

static weir_status run(weir_pass *pass) {
  if (!weir_block_next(weir_op_body(pass->root))) return WEIR_OK;
  weir_arena *scratch = weir_arena_create(pass->context);
  size_t budget = REQUESTED_OPS;
  weir_status status = WEIR_OK;
  for (int round = 0; round < MAX_ROUNDS && status == WEIR_OK; round++) {
    status = unroll_outermost(pass, scratch, &budget);
    // Folding gives the inner loops their bounds, and the passes that follow constant indices.
    if (status == WEIR_OK)
      status =
          weir_apply_patterns(pass->root, NULL, &(weir_greedy_options){.simplify_regions = true});
  }
  weir_arena_destroy(scratch);
  return status == WEIR_FAILED ? status : WEIR_OK;
}

const weir_pass_def weir_spirv_unroll_pass = {
    .name = "spirv-unroll",
    .summary = "Unrolls loops of known length that ask for it, or that get no larger.",
    .anchor = &weir_spirv_func_op,
    .run = run,
};
