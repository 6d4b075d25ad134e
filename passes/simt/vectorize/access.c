// Chooses how to widen a load or a store by the shape of its offset, and puts the test in front.
#include "vectorize/memory.h"

// ---- Two paths to one result

// Ends one path. What it has loaded into `vectors` becomes the arguments of `join`.
static void join_paths(weir_transfer *t, weir_block *join, weir_range vectors) {
  weir_value *loaded[WEIR_MAX_MEMBERS * WEIR_MAX_PARTS];
  size_t count = 0;
  for (size_t member = 0; !t->access->is_store && member < t->access->count; member++) {
    for (size_t i = vectors.first; i < vectors.first + vectors.count; i++) {
      weir_value **vector = &t->members[member].at[i];
      if (!weir_block_arg(join, count))
        weir_block_add_arg(join, weir_value_type(*vector), t->w->b->location);
      loaded[count] = *vector;
      *vector = weir_block_arg(join, count++);
    }
  }
  weir_llvm_jump(t->w->b, join, (weir_values){loaded, count});
}

// What is built after `fork` runs if the condition holds, and what is built after `otherwise` if it
// does not. The latter returns the block where they meet, for `merge`.
static weir_op *fork_on(weir_builder *b, weir_value *condition) {
  weir_block *second = weir_llvm_next_block(b), *first = weir_llvm_next_block(b);
  weir_op *branch = weir_llvm_branch(b, condition, first, second);
  weir_builder_move_to_end(b, first);
  return branch;
}

static weir_block *otherwise(weir_transfer *t, const weir_op *fork, weir_range vectors) {
  weir_builder *b = t->w->b;
  weir_block *second = b->status ? b->block : weir_op_successor(fork, 1).block;
  weir_block *join = weir_block_create(weir_block_region(second), weir_block_next(second));
  join_paths(t, join, vectors);
  weir_builder_move_to_end(b, second);
  return join;
}

static void merge(weir_transfer *t, weir_block *join, weir_range vectors) {
  join_paths(t, join, vectors);
  weir_builder_move_to_end(t->w->b, join);
}

// What is built between these two runs if `condition`, which may be NULL, holds. Otherwise the
// access goes lane by lane.
static weir_op *open_fast_path(weir_transfer *t, weir_value *condition) {
  weir_op *fork = condition ? fork_on(t->w->b, condition) : NULL;
  if (fork) weir_llvm_expect_first(fork);
  return fork;
}

// Narrow members cross the join as whole words. LLVM can then see on one side that they were loaded
// so, and on the other that the kernel puts them together again.
static void close_fast_path(weir_transfer *t, const weir_op *fork) {
  if (!fork) return;
  weir_range all = {0, t->w->part_count};
  weir_pack_members(t);
  weir_block *join = otherwise(t, fork, all);
  weir_transfer_by_lanes(t);
  weir_pack_members(t);
  merge(t, join, all);
  weir_unpack_members(t);
}

// ---- Uniform offsets: one scalar for the gang, or for each row

static weir_value *zeros(weir_widener *w) {
  static const char bytes[8] = {0};
  return weir_simt_constant_bytes(w->b, w->kernel, "weir.zeros",
                                  (weir_string){bytes, sizeof bytes});
}

// In a loop a predicted branch is cheapest. Elsewhere straight code is worth more: it can be
// hoisted.
static weir_value *load_scalar(const weir_transfer *t, unsigned row) {
  weir_builder *b = t->w->b;
  weir_row_place place = weir_locate_row(t, row);
  if (place.is_valid && !t->w->node->loop)
    return weir_transfer_load(t, t->access->type,
                              weir_llvm_select(b, place.is_valid, place.address, zeros(t->w)));
  weir_block *join = weir_open_check(b, place.is_valid, t->access->type);
  return weir_close_check(b, join, weir_transfer_load(t, t->access->type, place.address));
}

static bool repeats_row(const weir_transfer *t, unsigned row) {
  return row && t->root.bases.at[row] == t->root.bases.at[row - 1];
}

static void load_by_rows(const weir_transfer *t) {
  weir_parts scalars = {0};
  for_each_row (row, t->w)
    scalars.at[row] = repeats_row(t, row) ? scalars.at[row - 1] : load_scalar(t, row);
  weir_define_each(t->w, weir_op_result(t->access->leader, 0), scalars, t->w->gang.row_length);
}

// Of lanes that store to one address, any may win.
static void store_scalar(const weir_transfer *t) {
  weir_widener *w = t->w;
  weir_wide stored = weir_wide_of(w, weir_simt_store_value(t->access->leader));
  weir_value *value = stored.bases.at[0];
  if (stored.shape.kind != WEIR_UNIFORM) {
    weir_stage(w, SCRATCH_DATA, weir_spread(w, &stored));
    weir_value *first = weir_llvm_cttz(w->b, weir_lane_bits(w, w->mask), false);
    weir_value *scratch = weir_simt_scratch(w->b, 0);
    value = weir_llvm_load_unaligned(
        w->b, stored.type, weir_staged_element(w->b, scratch, SCRATCH_DATA, stored.type, first));
  }
  weir_row_place place = weir_locate_row(t, 0);
  weir_block *join = weir_open_check(w->b, place.is_valid, NULL);
  weir_transfer_store(t, value, place.address);
  weir_close_check(w->b, join, NULL);
}

// ---- Linear offsets: one test for each row. No vector of memory spans two rows.

static weir_footprint footprint_of(const weir_transfer *t, unsigned vector) {
  weir_footprint footprint = {.lowest = INT64_MAX};
  for (unsigned lane = 0; lane < t->lanes; lane++) {
    footprint.distances[lane] = weir_step(t->root.shape, vector * t->lanes + lane);
    footprint.lowest = WEIR_MIN(footprint.lowest, footprint.distances[lane]);
  }
  for (unsigned lane = 0; lane < t->lanes; lane++) footprint.distances[lane] -= footprint.lowest;
  return footprint;
}

static bool can_store_under_mask(const weir_transfer *t) {
  for (unsigned vector = 0; vector < t->w->gang.row_length / t->lanes; vector++) {
    weir_footprint footprint = footprint_of(t, vector);
    if (!weir_is_contiguous(t, &footprint)) return false;
  }
  // Without mask registers, only a vector of whole words has an instruction.
  bool has_instruction = t->w->facts.target.masks || (t->access->count == 1 && t->element >= 4);
  return t->access->allocation || (has_instruction && !t->access->is_volatile);
}

// Works on a copy, since the members are regrouped for it.
static void move_rows(weir_transfer *whole, unsigned lanes, weir_parts addresses, weir_parts mask) {
  weir_widener *w = whole->w;
  weir_transfer t = *whole;
  t.lanes = lanes;
  mask = weir_regroup(w, mask, lanes);
  for (size_t i = 0; t.access->is_store && i < t.access->count; i++)
    t.members[i] = weir_regroup(w, t.members[i], lanes);
  int64_t lowest = weir_step_range(t.root.shape).low;
  for (unsigned vector = 0; vector < w->gang.lanes / lanes; vector++) {
    weir_footprint footprint = footprint_of(&t, vector);
    weir_value *address = weir_llvm_byte_offset_imm(
        w->b, addresses.at[vector * lanes / w->gang.row_length], footprint.lowest - lowest);
    weir_move_nearby(&t, vector, &footprint, address, mask.at[vector]);
  }
  for (size_t i = 0; !t.access->is_store && i < t.access->count; i++)
    whole->members[i] = weir_regroup(w, t.members[i], w->part_lanes);
}

// Whether the lanes that are off can take part too; NULL if there are none. A load may read their
// places if those are in the page of a lane that is on.
static weir_value *may_serve_every_lane(const weir_transfer *t, weir_value *address) {
  enum { SMALLEST_PAGE = 4096 };
  weir_builder *b = t->w->b;
  weir_value *are_on = weir_every_lane(t->w, t->w->mask);
  if (!are_on || t->access->is_store || t->access->is_volatile || t->w->row_count > 1)
    return are_on;
  weir_value *start =
      weir_llvm_and_imm(b, weir_llvm_ptrtoint(b, weir_int_type(b, 64), address), SMALLEST_PAGE - 1);
  int64_t last_start = SMALLEST_PAGE - weir_row_span(t->w, t->access);
  return weir_llvm_or(b, are_on, weir_llvm_icmp_imm(b, WEIR_LLVM_SLE, start, last_start));
}

// The bytes from each lane to the next, if they follow each other closely; otherwise 0.
static int64_t close_stride(const weir_transfer *t) {
  int64_t stride = weir_step(t->root.shape, 1) - weir_step(t->root.shape, 0);
  for (unsigned lane = 1; lane < t->w->gang.row_length; lane++)
    if (weir_step(t->root.shape, lane) - weir_step(t->root.shape, lane - 1) != stride) return 0;
  return stride >= t->access->high - t->access->low && stride <= WEIR_MAX_EXTENT ? stride : 0;
}

// Unless the condition holds, the slow path makes a copy of the rows, and these are its addresses.
// The loads and their shuffles then stand once, and no vector has to cross a join.
static weir_parts rows_or_their_copy(weir_transfer *t, weir_parts addresses, weir_value *condition,
                                     int64_t stride) {
  weir_widener *w = t->w;
  weir_block *join = weir_llvm_next_block(w->b), *slow = weir_llvm_next_block(w->b);
  weir_llvm_expect_first(weir_llvm_cond_br(w->b, condition,
                                           (weir_successor){join, {addresses.at, w->row_count}},
                                           (weir_successor){.block = slow}));
  weir_builder_move_to_end(w->b, slow);
  weir_stage_records(t, stride);
  weir_parts copies = {0};
  for_each_row (row, w) {
    copies.at[row] = weir_simt_scratch(w->b, SCRATCH_DATA + stride * row * w->gang.row_length);
    addresses.at[row] = weir_block_add_arg(join, weir_llvm_ptr_type(w->b->context), w->b->location);
  }
  weir_llvm_jump(w->b, join, (weir_values){copies.at, w->row_count});
  weir_builder_move_to_end(w->b, join);
  t->may_be_staged = true;
  return addresses;
}

// Returns false, having built nothing, if an allocation cannot take it.
static bool transfer_linear(weir_transfer *t) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  unsigned lanes = t->lanes = WEIR_MIN(w->part_lanes, w->gang.row_length);
  bool needs_every_lane = access->is_store ? !can_store_under_mask(t) : weir_is_raw(access);
  t->lanes = w->part_lanes;
  if (access->allocation &&
      ((needs_every_lane && w->mask.at[0]) ||
       (weir_row_span(w, access) > LARGEST_MARGIN && !weir_stays_in_margins(w, access))))
    return false;

  weir_parts addresses = {0};
  weir_value *condition = NULL;
  for_each_row (row, w) {
    if (repeats_row(t, row)) {
      addresses.at[row] = addresses.at[row - 1];
      continue;
    }
    weir_row_place place = weir_locate_row(t, row);
    weir_prefetch_ahead(t, addresses.at[row] = place.address);
    condition = weir_llvm_both(w->b, condition, place.is_valid);
  }
  if (needs_every_lane)
    condition = weir_llvm_both(w->b, condition, may_serve_every_lane(t, addresses.at[0]));

  // Rows that share their addresses also share their loads, but a copy would not.
  int64_t stride =
      access->is_store || (w->row_count > 1 && repeats_row(t, 1)) ? 0 : close_stride(t);
  if (condition && stride) {
    move_rows(t, lanes, rows_or_their_copy(t, addresses, condition, stride), WEIR_ALL_LANES);
    return true;
  }
  weir_op *fast_path = open_fast_path(t, condition);
  weir_parts mask = access->is_store && !needs_every_lane ? w->mask : WEIR_ALL_LANES;
  if (mask.at[0] && !access->allocation && !w->facts.target.masks) {
    // Such a CPU's masked store is slow enough to be worth avoiding.
    weir_op *fork = fork_on(w->b, weir_every_lane(w, mask));
    move_rows(t, lanes, addresses, WEIR_ALL_LANES);
    weir_block *join = otherwise(t, fork, (weir_range){0});
    move_rows(t, lanes, addresses, mask);
    merge(t, join, (weir_range){0});
  } else {
    move_rows(t, lanes, addresses, mask);
  }
  close_fast_path(t, fast_path);
  return true;
}

// ---- Varying offsets: one test for the gang

typedef enum origin { FROM_ARITHMETIC, FROM_SHUFFLED_BITS, FROM_DATA } origin;

static origin origin_of(const weir_widener *w, const weir_value *value, unsigned depth) {
  enum { DEEPEST_OPERAND = 8 };
  const weir_op *op = weir_value_op(value);
  if (weir_shape_at(w->shapes, value, w->op).kind != WEIR_VARYING) return FROM_ARITHMETIC;
  if (depth == DEEPEST_OPERAND || !weir_op_has_trait(op, WEIR_PURE)) return FROM_DATA;
  bool shuffles = weir_op_is(op, &weir_llvm_and_op) || weir_op_is(op, &weir_llvm_xor_op) ||
                  weir_op_is(op, &weir_llvm_or_op) || weir_op_is(op, &weir_llvm_lshr_op);
  origin found = shuffles ? FROM_SHUFFLED_BITS : FROM_ARITHMETIC;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count && found != FROM_DATA; i++) {
    origin further = origin_of(w, operands.at[i], depth + 1);
    found = WEIR_MAX(found, further);
  }
  return found;
}

// The butterflies of an FFT or a sorting network, such as id ^ distance, are consecutive whenever
// the distance is a vector or more.
static bool may_be_consecutive(const weir_transfer *t) {
  return weir_is_dense(t->access) && !(weir_is_raw(t->access) && t->w->mask.at[0]) &&
         origin_of(t->w, t->access->root, 0) == FROM_SHUFFLED_BITS;
}

static void move_as_found(weir_transfer *t, unsigned part, weir_value *origin,
                          weir_value *offsets) {
  weir_builder *b = t->w->b;
  weir_footprint consecutive = {0};
  for (unsigned lane = 0; lane < t->lanes; lane++)
    consecutive.distances[lane] = lane * (t->access->high - t->access->low);
  weir_value *first = weir_llvm_extract(b, offsets, 0);
  weir_value *start = weir_llvm_splat(b, first, t->lanes);
  weir_value *distances =
      weir_llvm_numbers(b, weir_value_type(first), (weir_ints){consecutive.distances, t->lanes});
  weir_value *equal = weir_llvm_icmp(b, WEIR_LLVM_EQ, offsets, weir_llvm_add(b, start, distances));

  weir_op *fork = fork_on(b, weir_all_are_on(b, equal));
  first = weir_llvm_resize(b, weir_int_type(b, 64), first, false);
  weir_move_nearby(t, part, &consecutive, weir_llvm_address(b, origin, first), NULL);
  weir_block *join = otherwise(t, fork, (weir_range){part, 1});
  weir_move_apart(t, part, origin, offsets, NULL);
  merge(t, join, (weir_range){part, 1});
}

static void transfer_scattered(weir_transfer *t) {
  weir_widener *w = t->w;
  const weir_access *access = t->access;
  weir_lane_places places = weir_locate_lanes(t);
  bool needs_every_lane =
      weir_is_raw(access) ? !weir_is_gathered(access) : access->is_store && !access->allocation;
  weir_value *every = needs_every_lane ? weir_every_lane(w, w->mask) : NULL;
  weir_op *fast_path = open_fast_path(t, weir_llvm_both(w->b, places.are_valid, every));
  bool is_worth_testing = may_be_consecutive(t);
  for_each_part(part, w) {
    weir_value *mask = weir_is_raw(access) ? w->mask.at[part] : NULL;
    if (is_worth_testing) move_as_found(t, part, places.origin, places.offsets.at[part]);
    else weir_move_apart(t, part, places.origin, places.offsets.at[part], mask);
  }
  close_fast_path(t, fast_path);
}

// ---- The choice

void weir_widen_access(weir_widener *w, const weir_op *op) {
  const weir_access *access = weir_access_of(w, op);
  if (access->leader != op) return;
  weir_transfer t = weir_begin_transfer(w, op);
  bool is_one_address = weir_is_one_memory(&t) && t.root.shape.kind == WEIR_UNIFORM;
  bool is_one_for_each_row =
      weir_is_one_memory(&t) && weir_is_row_uniform(t.root.shape) && !weir_is_raw(access);
  if (access->is_store && is_one_address) {
    store_scalar(&t);
    return;
  }
  if (!access->is_store && (is_one_address || is_one_for_each_row)) {
    load_by_rows(&t);
    return;
  }
  for (size_t i = 0; access->is_store && i < access->count; i++)
    t.members[i] = weir_parts_of(w, weir_simt_store_value(access->ops[i]));
  if (!weir_is_one_memory(&t)) weir_transfer_by_lanes(&t);
  else if (t.root.shape.kind == WEIR_VARYING || !transfer_linear(&t)) transfer_scattered(&t);
  for (size_t i = 0; !access->is_store && i < access->count; i++)
    weir_define(w, weir_op_result(access->ops[i], 0), (weir_wide){.parts = t.members[i]});
}
