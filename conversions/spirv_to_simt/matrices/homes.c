// Takes matrices out of SSA form, so that tile ops work in place.
//
// The result of a load or a product, and a block argument, each get a home: a variable that holds
// the value for as long as it is live. Values share a home unless their lives overlap, so an
// accumulator goes round its loop with no copy. Where the kernel already has the matrix in a
// variable, that serves instead. Any other op reads the fragment from its home.
#include "matrices.h"
#include <weir/analysis.h>
#include <weir/control_flow.h>

// Each newcomer is tested against all the residents.
enum { MOST_RESIDENTS = 64 };

typedef struct home {
  weir_value_vector residents;
  weir_value *variable;
} home;

typedef struct housing {
  weir_arena *arena;
  weir_op *kernel;
  weir_op_vector ops; // Those that need tiles.
  weir_value_vector residents;
  const weir_liveness *liveness;
  weir_map home_of;
  weir_map guest_rooms[WEIR_MAX_TILES]; // By type: for an operand that has no home.
} housing;

// ---- The kernel's own variables

// Only there do the lanes' elements alternate as a tile needs.
static bool points_to_tile(const weir_value *pointer) {
  const weir_op *source = weir_value_op(pointer);
  while (source && weir_spirv_is_access_chain(source))
    source = weir_value_op(weir_op_operand(source, 0));
  return weir_op_is(source, &weir_spirv_variable_op) &&
         weir_is_cooperative(weir_without_arrays(weir_spirv_pointee(weir_result_type(source))));
}

// The variable that still holds `matrix` at `op`, or NULL.
static weir_value *loaded_from(const weir_value *matrix, const weir_op *op) {
  const weir_op *load = weir_value_op(matrix);
  bool is_there = weir_op_is(load, &weir_spirv_load_op) &&
                  points_to_tile(weir_op_operand(load, 0)) &&
                  weir_nothing_is_written_between(load, op);
  return is_there ? weir_op_operand(load, 0) : NULL;
}

// The store that is the only use of the op's result, if the op can do that too.
static weir_op *sole_store(const weir_op *op) {
  const weir_value *result = weir_op_result(op, 0);
  if (!result || !weir_value_has_one_use(result)) return NULL;
  weir_op *store = weir_use_op(weir_value_first_use(result));
  bool serves = weir_op_is(store, &weir_spirv_store_op) &&
                points_to_tile(weir_op_operand(store, 0)) &&
                weir_nothing_is_written_between(op, store);
  return serves ? store : NULL;
}

// ---- Who shares a home

static home *home_of(const housing *h, const weir_value *value) {
  return weir_map_get(&h->home_of, weir_value_id(value));
}

static void give_home(housing *h, weir_value *value) {
  home *own = WEIR_NEW(h->arena, home, 1);
  weir_push(h->arena, &own->residents, value);
  weir_push(h->arena, &h->residents, value);
  weir_map_put(h->arena, &h->home_of, weir_value_id(value), own);
}

static bool is_live_at_birth_of(const housing *h, const weir_value *value,
                                const weir_value *other) {
  if (weir_value_op(other)) return weir_is_live_after(h->liveness, value, weir_value_op(other));
  if (!weir_value_op(value) && weir_value_block(value) == weir_value_block(other)) return true;
  weir_values live = weir_live_in(h->liveness, weir_value_block(other));
  for (size_t i = 0; i < live.count; i++)
    if (live.at[i] == value) return true;
  return false;
}

static void try_to_share(housing *h, const weir_value *first, const weir_value *second) {
  home *kept = home_of(h, first), *left = home_of(h, second);
  if (!kept || !left || kept == left || weir_value_type(first) != weir_value_type(second) ||
      kept->residents.count + left->residents.count > MOST_RESIDENTS)
    return;
  for (size_t i = 0; i < kept->residents.count; i++)
    for (size_t j = 0; j < left->residents.count; j++)
      if (is_live_at_birth_of(h, kept->residents.at[i], left->residents.at[j]) ||
          is_live_at_birth_of(h, left->residents.at[j], kept->residents.at[i]))
        return;
  for (size_t i = 0; i < left->residents.count; i++) {
    weir_push(h->arena, &kept->residents, left->residents.at[i]);
    weir_map_put(h->arena, &h->home_of, weir_value_id(left->residents.at[i]), kept);
  }
}

static weir_value *passed_along(const weir_edge *edge, const weir_value *arg) {
  return weir_op_successor(weir_edge_op(edge), weir_edge_index(edge))
      .args.at[weir_value_index(arg)];
}

static void assign_homes(housing *h) {
  weir_for_each_block (block, weir_op_region(h->kernel, 0)) {
    weir_values args = weir_block_args(block);
    for (size_t i = 0; i < args.count; i++)
      if (weir_is_cooperative(weir_value_type(args.at[i]))) give_home(h, args.at[i]);
  }
  size_t arg_count = h->residents.count;
  for (size_t i = 0; i < h->ops.count; i++) {
    weir_op *op = h->ops.at[i], *store = sole_store(op);
    if (store) weir_op_move(op, weir_op_block(store), store);
    else if (weir_op_results(op).count) give_home(h, weir_op_result(op, 0));
  }
  h->liveness = weir_liveness_compute(h->arena, weir_op_region(h->kernel, 0));
  // An argument's sharing saves a copy. A product's only saves memory.
  for (size_t i = 0; i < h->residents.count; i++) {
    const weir_value *value = h->residents.at[i];
    if (i < arg_count) {
      weir_for_each_edge (edge, weir_value_block(value))
        try_to_share(h, value, passed_along(edge, value));
    } else if (weir_op_is(weir_value_op(value), &weir_spirv_cooperative_matrix_mul_add_khr_op)) {
      try_to_share(h, weir_op_operand(weir_value_op(value), 2), value);
    }
  }
}

// ---- Moving in

static weir_value *create_variable(const housing *h, const weir_value *matrix) {
  return weir_create_variable(weir_block_first_op(weir_op_body(h->kernel)),
                              weir_value_type(matrix));
}

static weir_value *address_of(const housing *h, const weir_value *resident) {
  home *own = home_of(h, resident);
  if (!own->variable) own->variable = create_variable(h, resident);
  return own->variable;
}

static weir_value *read_fragment(const housing *h, weir_value *matrix, weir_op *before) {
  if (!home_of(h, matrix)) return matrix;
  return weir_op_result(weir_create_before(before, &weir_spirv_load_op,
                                           WEIR_VALUES(address_of(h, matrix)),
                                           weir_value_type(matrix)),
                        0);
}

static weir_value *lodge(housing *h, weir_value *matrix, size_t tile, weir_op *before) {
  weir_value **room = (weir_value **)weir_map_slot(h->arena, &h->guest_rooms[tile],
                                                   WEIR_KEY(weir_value_type(matrix)));
  if (!*room) *room = create_variable(h, matrix);
  weir_create_before(before, &weir_spirv_store_op, WEIR_VALUES(*room, matrix), NULL);
  return *room;
}

static weir_status work_on_tiles(housing *h, weir_op *op) {
  weir_value *matrices[WEIR_MAX_TILES] = {weir_op_result(op, 0)}, *tiles[WEIR_MAX_TILES] = {0};
  size_t count = weir_op_results(op).count;
  weir_op *store = count && !home_of(h, matrices[0]) ? weir_op_next(op) : NULL;
  if (store) tiles[0] = weir_op_operand(store, 0);
  for (size_t i = 0; i < weir_op_operands(op).count; i++) {
    if (!weir_is_cooperative(weir_operand_type(op, i))) continue;
    matrices[count] = weir_op_operand(op, i);
    tiles[count++] = loaded_from(weir_op_operand(op, i), op);
  }
  for (size_t i = 0; i < count; i++)
    if (!tiles[i])
      tiles[i] =
          home_of(h, matrices[i]) ? address_of(h, matrices[i]) : lodge(h, matrices[i], i, op);
  if (weir_create_tile_op(op, (weir_values){tiles, count})) return WEIR_FAILED;
  return store ? weir_op_erase(store) : WEIR_OK;
}

// All are read before any is written, since an edge may swap two.
static weir_status copy_along_edge(const housing *h, weir_op *branch, size_t index) {
  weir_successor edge = weir_op_successor(branch, index);
  weir_value_vector sources = {0}, targets = {0};
  for (size_t i = 0; i < edge.args.count; i++) {
    weir_value *arg = weir_block_arg(edge.block, i), *passed = edge.args.at[i];
    if (home_of(h, arg) == home_of(h, passed) ||
        weir_op_is(weir_value_op(passed), &weir_spirv_undef_op))
      continue;
    weir_push(h->arena, &sources, passed);
    weir_push(h->arena, &targets, address_of(h, arg));
  }
  if (sources.count && weir_op_successor_count(branch) > 1) {
    const weir_block *middle = weir_split_edge(branch, index, &weir_spirv_dialect);
    if (!middle) return WEIR_FAILED;
    branch = weir_block_last_op(middle);
  }
  for (size_t i = 0; i < sources.count; i++)
    sources.at[i] = read_fragment(h, sources.at[i], branch);
  for (size_t i = 0; i < sources.count; i++)
    weir_create_before(branch, &weir_spirv_store_op, WEIR_VALUES(targets.at[i], sources.at[i]),
                       NULL);
  return WEIR_OK;
}

// Branches, and the ops that have been replaced, are left with a placeholder.
static void redirect_uses(const housing *h, weir_value *resident) {
  weir_op *start = weir_block_first_op(weir_op_body(h->kernel));
  weir_value *placeholder = weir_op_result(
      weir_create_before(start, &weir_spirv_undef_op, WEIR_NO_VALUES, weir_value_type(resident)),
      0);
  for (const weir_use *use; (use = weir_value_first_use(resident));) {
    weir_op *user = weir_use_op(use);
    bool is_done = weir_needs_tiles(user) || weir_op_has_trait(user, WEIR_TERMINATOR);
    weir_op_set_operand(user, weir_use_index(use),
                        is_done ? placeholder : read_fragment(h, resident, user));
  }
}

static void erase_arguments(const housing *h, weir_block *block) {
  weir_values args = weir_block_args(block);
  bool *is_resident = WEIR_NEW(h->arena, bool, args.count);
  for (size_t i = 0; i < args.count; i++) is_resident[i] = home_of(h, args.at[i]);
  weir_block_erase_args(block, is_resident);
}

weir_status weir_move_matrices_to_tiles(weir_lowering *lowering) {
  housing h = {.arena = lowering->arena, .kernel = lowering->kernel};
  weir_op_vector branches = {0};
  weir_for_each_op_within (op, h.kernel) {
    if (weir_needs_tiles(op)) weir_push(h.arena, &h.ops, op);
    if (weir_op_successor_count(op)) weir_push(h.arena, &branches, op);
  }
  assign_homes(&h);
  for (size_t i = 0; i < h.ops.count; i++)
    if (work_on_tiles(&h, h.ops.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < branches.count; i++)
    for (size_t j = 0; j < weir_op_successor_count(branches.at[i]); j++)
      if (copy_along_edge(&h, branches.at[i], j)) return WEIR_FAILED;
  for (size_t i = 0; i < h.residents.count; i++) redirect_uses(&h, h.residents.at[i]);
  weir_for_each_block (block, weir_op_region(h.kernel, 0)) erase_arguments(&h, block);
  for (size_t i = 0; i < h.ops.count; i++)
    if (weir_op_erase(h.ops.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}
