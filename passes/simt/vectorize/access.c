// Chooses how to widen a load or a store, and does those that need only scalars.
#include "vectorize/memory.h"

enum { QUAD = 16 };

weir_transfer weir_begin_transfer(weir_widener *w, const weir_op *op) {
  const weir_access *access = weir_id_map_get(&w->accesses, weir_op_id(op));
  weir_transfer t = {.w = w, .access = access, .element = weir_byte_size(access->type)};
  t.base = weir_wide_of(w, access->base);
  t.root = weir_wide_of(w, access->root);
  t.size.shape.kind = WEIR_UNIFORM;
  if (access->size) t.size = weir_wide_of(w, access->size);
  return t;
}

bool weir_reads_quads(const weir_access *access) {
  int64_t extent = access->high - access->low, quads = (extent + QUAD - 1) / QUAD;
  return !access->is_store && weir_byte_size(access->type) == 4 &&
         (int64_t)access->count >= 3 * quads && (extent % QUAD == 0 || !is_raw(access));
}

int64_t weir_extent_of(const weir_access *access) {
  return (int64_t)weir_align_up((uint64_t)(access->high - access->low),
                                weir_reads_quads(access) ? QUAD : 1);
}

weir_value *weir_transfer_load(const weir_transfer *t, const weir_type *type, weir_value *address) {
  weir_value *value = weir_llvm_load_unaligned(t->w->b, type, address);
  const weir_access *access = t->access;
  bool is_invariant =
      !access->is_store && !access->is_volatile && weir_simt_load_invariant(access->leader);
  weir_llvm_load_set_invariant(weir_value_op(value), is_invariant && !weir_is_vector(type));
  weir_op_set_attr(weir_value_op(value), "volatile_",
                   access->is_volatile ? weir_unit_attr(t->w->b->context) : NULL);
  return value;
}

void weir_transfer_store(const weir_transfer *t, weir_value *value, weir_value *address) {
  weir_op *store = weir_llvm_store_unaligned(t->w->b, value, address);
  weir_op_set_attr(store, "volatile_",
                   t->access->is_volatile ? weir_unit_attr(t->w->b->context) : NULL);
}

// ---- The two paths

void weir_join_paths(weir_transfer *t, weir_block *join, weir_range slices) {
  weir_value *loaded[WEIR_MAX_MEMBERS * WEIR_MAX_SLICES];
  size_t count = 0;
  for (size_t member = 0; !t->access->is_store && member < t->access->count; member++) {
    for (size_t slice = slices.first; slice < slices.first + slices.count; slice++) {
      weir_value **piece = &t->members[member].at[slice];
      if (!weir_block_arg(join, count))
        weir_block_add_arg(join, weir_value_type(*piece), t->w->b->location);
      loaded[count] = *piece;
      *piece = weir_block_arg(join, count++);
    }
  }
  weir_llvm_jump(t->w->b, join, (weir_values){loaded, count});
}

void weir_transfer_guarded(weir_transfer *t, weir_value *condition,
                           void (*fast)(weir_transfer *t, const void *data), const void *data) {
  weir_builder *b = t->w->b;
  if (!condition) {
    fast(t, data);
    return;
  }
  weir_block *join = weir_llvm_next_block(b), *slow_path = weir_llvm_next_block(b),
             *fast_path = weir_llvm_next_block(b);
  weir_llvm_expect_first(weir_llvm_branch(b, condition, fast_path, slow_path));
  weir_builder_move_to_end(b, fast_path);
  fast(t, data);
  weir_join_paths(t, join, (weir_range){0, t->w->slice_count});
  weir_builder_move_to_end(b, slow_path);
  weir_transfer_by_lanes(t);
  weir_join_paths(t, join, (weir_range){0, t->w->slice_count});
  weir_builder_move_to_end(b, join);
}

// ---- Scalars

static weir_value *zeros(weir_widener *w) {
  const weir_attr *name = weir_string_attr(w->b->context, weir_str("weir.zeros"));
  if (!weir_symbol_lookup(w->kernel, name)) {
    weir_builder b = weir_builder_before(w->kernel);
    weir_op *global =
        weir_llvm_global(&b, weir_attr_string(name), weir_int_type(&b, 64), WEIR_LLVM_PRIVATE);
    weir_llvm_global_set_constant(global, true);
    weir_llvm_global_set_value(global, weir_integer_attr(weir_int_type(&b, 64), 0));
  }
  return weir_llvm_addressof(w->b, weir_llvm_ptr_type(w->b->context), name);
}

weir_block *weir_open_check(weir_builder *b, weir_value *condition, const weir_type *result) {
  if (!condition) return NULL;
  weir_block *join = weir_llvm_next_block(b), *body = weir_llvm_next_block(b);
  weir_value *zero = result ? weir_llvm_zero_bits(b, result) : NULL;
  if (result) weir_block_add_arg(join, result, b->location);
  weir_llvm_expect_first(weir_llvm_cond_br(b, condition, (weir_successor){.block = body},
                                           (weir_successor){join, {&zero, result != NULL}}));
  weir_builder_move_to_end(b, body);
  return join;
}

weir_value *weir_close_check(weir_builder *b, weir_block *join, weir_value *result) {
  if (!join) return result;
  weir_llvm_jump(b, join, (weir_values){&result, result != NULL});
  weir_builder_move_to_end(b, join);
  return weir_block_arg(join, 0);
}

// In a loop a predicted branch is cheapest. Elsewhere straight code is worth more: it can be
// hoisted.
static weir_value *load_scalar(const weir_transfer *t, unsigned row) {
  weir_builder *b = t->w->b;
  weir_row_place place = weir_locate_row(t, row);
  if (place.is_valid && !t->w->stop->loop)
    return weir_transfer_load(t, t->access->type,
                              weir_llvm_select(b, place.is_valid, place.address, zeros(t->w)));
  weir_block *join = weir_open_check(b, place.is_valid, t->access->type);
  return weir_close_check(b, join, weir_transfer_load(t, t->access->type, place.address));
}

static void load_by_rows(const weir_transfer *t) {
  weir_pieces scalars = {0};
  for_each_row (row, t->w) {
    bool repeats = row && t->root.bases.at[row] == t->root.bases.at[row - 1];
    scalars.at[row] = repeats ? scalars.at[row - 1] : load_scalar(t, row);
  }
  weir_define_by_rows(t->w, weir_op_result(t->access->leader, 0), scalars);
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

// ---- The choice

static void transfer_slices(weir_transfer *t) {
  const weir_access *access = t->access;
  for (size_t i = 0; access->is_store && i < access->count; i++)
    t->members[i] = weir_slices_of(t->w, weir_simt_store_value(access->ops[i]));
  if (!weir_is_one_memory(t)) weir_transfer_by_lanes(t);
  else if (t->root.shape.kind == WEIR_VARYING || !weir_transfer_linear(t))
    weir_transfer_scattered(t);
  for (size_t i = 0; !access->is_store && i < access->count; i++)
    weir_define(t->w, weir_op_result(access->ops[i], 0),
                weir_wide_varying(access->type, t->members[i]));
}

void weir_widen_access(weir_widener *w, const weir_op *op) {
  if (((const weir_access *)weir_id_map_get(&w->accesses, weir_op_id(op)))->leader != op) return;
  weir_transfer t = weir_begin_transfer(w, op);
  bool is_one_memory = weir_is_one_memory(&t);
  bool is_one_address = is_one_memory && t.root.shape.kind == WEIR_UNIFORM;
  bool is_one_for_each_row = is_one_memory && weir_is_flat(t.root.shape) && !is_raw(t.access);
  if (t.access->is_store && is_one_address) store_scalar(&t);
  else if (!t.access->is_store && (is_one_address || is_one_for_each_row)) load_by_rows(&t);
  else transfer_slices(&t);
}
