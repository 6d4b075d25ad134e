// Atomics. Lanes go in order. One thread runs a whole workgroup, so those on
// workgroup memory need no lock.
#include "vectorize/memory.h"

static const struct {
  const weir_op_def *def;
  bool merges; // Several lanes' values can be combined first, with `combine`.
  weir_simt_combine combine;
} kinds[] = {
    [WEIR_LLVM_ATOMIC_XCHG] = {.def = NULL},
    [WEIR_LLVM_ATOMIC_ADD] = {&weir_llvm_add_op, true, WEIR_SIMT_ADD},
    [WEIR_LLVM_ATOMIC_SUB] = {&weir_llvm_sub_op, true, WEIR_SIMT_ADD},
    [WEIR_LLVM_ATOMIC_AND] = {&weir_llvm_and_op, true, WEIR_SIMT_AND},
    [WEIR_LLVM_ATOMIC_NAND] = {.def = &weir_llvm_and_op},
    [WEIR_LLVM_ATOMIC_OR] = {&weir_llvm_or_op, true, WEIR_SIMT_OR},
    [WEIR_LLVM_ATOMIC_XOR] = {&weir_llvm_xor_op, true, WEIR_SIMT_XOR},
    [WEIR_LLVM_ATOMIC_MAX] = {&weir_llvm_smax_op, true, WEIR_SIMT_SMAX},
    [WEIR_LLVM_ATOMIC_MIN] = {&weir_llvm_smin_op, true, WEIR_SIMT_SMIN},
    [WEIR_LLVM_ATOMIC_UMAX] = {&weir_llvm_umax_op, true, WEIR_SIMT_UMAX},
    [WEIR_LLVM_ATOMIC_UMIN] = {&weir_llvm_umin_op, true, WEIR_SIMT_UMIN},
    [WEIR_LLVM_ATOMIC_FADD] = {.def = &weir_llvm_fadd_op},
    [WEIR_LLVM_ATOMIC_FSUB] = {.def = &weir_llvm_fsub_op},
    [WEIR_LLVM_ATOMIC_FMAX] = {.def = &weir_llvm_maxnum_op},
    [WEIR_LLVM_ATOMIC_FMIN] = {.def = &weir_llvm_minnum_op},
};

// The first operand, and for a compare-and-swap the second too.
static size_t value_count(const weir_op *op) {
  return weir_op_is(op, &weir_simt_atomic_cas_op) ? 2 : 1;
}

static weir_value *updated(weir_builder *b, const weir_op *op, weir_value *old,
                           weir_value *const *values) {
  if (value_count(op) == 2)
    return weir_llvm_select(b, weir_llvm_icmp(b, WEIR_LLVM_EQ, old, values[0]), values[1], old);
  weir_llvm_atomic_kind kind = weir_simt_atomic_kind(op);
  if (!kinds[kind].def) return values[0];
  weir_value *value = weir_llvm_binary(b, kinds[kind].def, old, values[0]);
  return kind == WEIR_LLVM_ATOMIC_NAND ? weir_llvm_not(b, value) : value;
}

// Returns the old value.
static weir_value *update(const weir_transfer *t, weir_value *address, weir_value *const *values) {
  weir_builder *b = t->w->b;
  const weir_op *op = t->access->leader;
  if (t->access->allocation) {
    weir_value *old = weir_llvm_load_unaligned(b, t->access->type, address);
    weir_llvm_store_unaligned(b, updated(b, op, old, values), address);
    return old;
  }
  if (value_count(op) == 2)
    return weir_llvm_extract(
        b,
        weir_llvm_cmpxchg(b, address, values[0], values[1], WEIR_LLVM_SEQ_CST, WEIR_LLVM_SEQ_CST),
        0);
  return weir_llvm_atomicrmw(b, address, values[0], weir_simt_atomic_kind(op),
                             weir_simt_atomic_relaxed(op) ? WEIR_LLVM_MONOTONIC
                                                          : WEIR_LLVM_SEQ_CST);
}

static weir_value *update_once(const weir_transfer *t, weir_value *const *values,
                               weir_value **is_in_range) {
  weir_row_place place = weir_locate_row(t, 0);
  *is_in_range = place.is_valid;
  weir_block *join = weir_open_check(t->w->b, *is_in_range, t->access->type);
  return weir_close_check(t->w->b, join, update(t, place.address, values));
}

// For one address: a single update by the lanes' total. Each gets what it would have seen in turn.
static weir_parts update_by_total(weir_transfer *t) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  weir_llvm_atomic_kind kind = weir_simt_atomic_kind(t->access->leader);
  weir_simt_combine combine = kinds[kind].combine;
  weir_value *identity = weir_simt_identity(b, combine, weir_part_type(w, t->access->type));
  weir_value *total = weir_simt_identity(b, combine, t->access->type), *is_in_range;
  weir_parts earlier = {0};
  for_each_part(part, w) {
    weir_value *own = weir_blend(b, w->mask.at[part], t->members[0].at[part], identity);
    weir_value *within = weir_scan(b, combine, WEIR_SIMT_EXCLUSIVE, w->part_lanes, own);
    earlier.at[part] =
        weir_simt_combined(b, combine, within, weir_llvm_splat(b, total, w->part_lanes));
    weir_value *sum = weir_scan(b, combine, WEIR_SIMT_NO_SCAN, w->part_lanes, own);
    total = weir_simt_combined(b, combine, total, weir_llvm_extract(b, sum, 0));
  }
  weir_value *old = weir_llvm_splat(b, update_once(t, &total, &is_in_range), w->part_lanes);
  for_each_part(part, w) {
    weir_value *seen = weir_llvm_binary(b, kinds[kind].def, old, earlier.at[part]);
    earlier.at[part] = is_in_range ? weir_llvm_select(b, is_in_range, seen, old) : seen;
  }
  return earlier;
}

static weir_parts update_unrolled(weir_transfer *t) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  weir_lane_places places = weir_confine_lanes(t, w->mask);
  weir_parts results = {0};
  weir_stage(w, SCRATCH_OFFSETS, places.offsets); // Reloading a lane is cheaper than extracting it.
  for_each_part(part, w) {
    weir_value *old[WEIR_MAX_PART_LANES], *values[2];
    for (unsigned lane = 0; lane < w->part_lanes; lane++) {
      for (size_t i = 0; i < value_count(t->access->leader); i++)
        values[i] = weir_llvm_extract(b, t->members[i].at[part], lane);
      weir_value *offset = weir_llvm_zext(
          b, weir_int_type(b, 64),
          weir_llvm_load_unaligned(
              b, weir_int_type(b, 32),
              weir_simt_scratch(b, SCRATCH_OFFSETS + 4 * (part * w->part_lanes + lane))));
      old[lane] = update(t, weir_llvm_byte_offset(b, places.origin, offset), values);
    }
    results.at[part] =
        weir_llvm_compose(b, weir_part_type(w, t->access->type), (weir_values){old, w->part_lanes});
  }
  return results;
}

static weir_parts update_in_loop(weir_transfer *t) {
  static const int64_t operands[] = {SCRATCH_DATA, SCRATCH_MORE_DATA};
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  const weir_type *type = t->access->type;
  size_t count = value_count(t->access->leader);
  weir_value *values[2];
  weir_parts valid = w->mask;
  weir_lane_places places = {.origin = weir_llvm_zero_bits(b, t->base.type)};
  if (t->access->allocation) places = weir_confine_lanes(t, WEIR_ALL_LANES);
  else places.offsets = weir_lane_addresses(t, t->access->low, &valid);
  const weir_type *offset_type = weir_element_type(weir_value_type(places.offsets.at[0]));
  weir_stage(w, SCRATCH_OFFSETS, places.offsets);
  for (size_t i = 0; i < count; i++) weir_stage(w, operands[i], t->members[i]);

  weir_value *scratch = weir_simt_scratch(b, 0);
  weir_lane_loop loop = weir_open_lane_loop(b, weir_lane_bits(w, valid));
  weir_value *offset = weir_llvm_load_unaligned(
      b, offset_type, weir_staged_element(b, scratch, SCRATCH_OFFSETS, offset_type, loop.lane));
  for (size_t i = 0; i < count; i++)
    values[i] = weir_llvm_load_unaligned(
        b, type, weir_staged_element(b, scratch, operands[i], type, loop.lane));
  weir_value *old = update(t, weir_llvm_address(b, places.origin, offset), values);
  if (weir_value_first_use(weir_op_result(t->access->leader, 0)))
    weir_llvm_store_unaligned(b, old,
                              weir_staged_element(b, scratch, SCRATCH_DATA, type, loop.lane));
  weir_close_lane_loop(b, &loop);

  weir_parts results = weir_unstage(w, SCRATCH_DATA, type);
  weir_value *zero = weir_llvm_zero_bits(b, weir_part_type(w, type));
  for_each_part(part, w) results.at[part] = weir_blend(b, valid.at[part], results.at[part], zero);
  return results;
}

static weir_parts update_each_lane(weir_transfer *t) {
  const weir_op *op = t->access->leader;
  for (size_t i = 0; i < value_count(op); i++)
    t->members[i] = weir_parts_of(t->w, weir_op_operand(op, i));
  if (value_count(op) == 1 && kinds[weir_simt_atomic_kind(op)].merges && weir_is_one_memory(t) &&
      t->root.shape.kind == WEIR_UNIFORM)
    return update_by_total(t);
  return t->access->allocation && t->w->node->loop ? update_unrolled(t) : update_in_loop(t);
}

void weir_widen_atomic(weir_widener *w, const weir_op *op) {
  weir_transfer t = weir_begin_transfer(w, op);
  if (w->gang.lanes > 1) {
    weir_define(w, weir_op_result(op, 0), weir_wide_varying(t.access->type, update_each_lane(&t)));
    return;
  }
  weir_value *values[2], *is_in_range;
  for (size_t i = 0; i < value_count(op); i++)
    values[i] = weir_scalar_of(w, weir_op_operand(op, i));
  weir_define(w, weir_op_result(op, 0), weir_wide_uniform(update_once(&t, values, &is_in_range)));
}
