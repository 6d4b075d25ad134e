// Subgroup ops. They work on vectors that hold whole subgroups, whatever a register holds, so lanes
// combine in the same order on every target. LLVM splits what is too wide.
#include "vectorize/memory.h"

// Each lane gets the value `distance` lanes before it in its cluster, or else `filler`'s.
static weir_value *shift_up(weir_builder *b, weir_value *vector, weir_value *filler,
                            unsigned distance, unsigned cluster) {
  int64_t picks[WEIR_MAX_LANES];
  unsigned lanes = weir_lanes_in(vector);
  for (unsigned lane = 0; lane < lanes; lane++)
    picks[lane] = lane % cluster >= distance ? lane - distance : lanes + lane;
  return weir_llvm_shuffle(b, vector, filler, (weir_ints){picks, lanes});
}

static weir_value *swap_lanes(weir_builder *b, weir_value *vector, unsigned distance) {
  int64_t picks[WEIR_MAX_LANES];
  for (unsigned lane = 0; lane < weir_lanes_in(vector); lane++) picks[lane] = lane ^ distance;
  return weir_llvm_shuffle(b, vector, NULL, (weir_ints){picks, weir_lanes_in(vector)});
}

weir_value *weir_scan(weir_builder *b, weir_simt_combine kind, weir_simt_scan scan,
                      unsigned cluster, weir_value *vector) {
  if (scan == WEIR_SIMT_NO_SCAN) {
    // Far lanes first: whole registers combine with no shuffle, and leave fewer to go on with.
    for (unsigned distance = cluster / 2; distance; distance /= 2)
      vector = weir_simt_combined(b, kind, vector, swap_lanes(b, vector, distance));
    return vector;
  }
  weir_value *identity = weir_simt_identity(b, kind, weir_value_type(vector));
  if (scan == WEIR_SIMT_EXCLUSIVE) vector = shift_up(b, vector, identity, 1, cluster);
  for (unsigned distance = 1; distance < cluster; distance *= 2)
    vector = weir_simt_combined(b, kind, vector, shift_up(b, vector, identity, distance, cluster));
  return vector;
}

// ---- Operands and results

typedef struct subgroups {
  unsigned size, count;
  unsigned vector_lanes; // A subgroup's, or a part's if that is more.
  weir_parts vectors;    // The op's first operand, with bools in place of a mask.
} subgroups;

static subgroups regroup(weir_widener *w, const weir_op *op, weir_parts parts) {
  unsigned size = w->facts.subgroup_size;
  subgroups s = {size, w->gang.lanes / size, WEIR_MAX(size, w->part_lanes), parts};
  if (weir_is_bool(weir_operand_type(op, 0)))
    for_each_part(part, w) s.vectors.at[part] = weir_bools_from_mask(w->b, parts.at[part]);
  s.vectors = weir_regroup(w, s.vectors, s.vector_lanes);
  return s;
}

static void define_vectors(weir_widener *w, const weir_op *op, weir_parts vectors) {
  weir_parts parts = weir_regroup(w, vectors, w->part_lanes);
  if (weir_is_bool(weir_result_type(op)))
    for_each_part(part, w) parts.at[part] = weir_mask_from_bools(w, parts.at[part]);
  weir_define(w, weir_op_result(op, 0), (weir_wide){.parts = parts});
}

// `lane` is taken modulo the subgroup's size.
static weir_value *read_lane(weir_builder *b, const subgroups *s, unsigned subgroup,
                             weir_value *lane) {
  unsigned first = subgroup * s->size;
  lane = weir_llvm_add_imm(b, weir_llvm_and_imm(b, lane, s->size - 1), first % s->vector_lanes);
  return weir_llvm_extractelement(b, s->vectors.at[first / s->vector_lanes], lane);
}

// An integer with a bit for each lane of one subgroup.
static weir_value *bits_of_subgroup(weir_widener *w, weir_parts mask, unsigned subgroup) {
  unsigned size = w->facts.subgroup_size, first = subgroup * size, part = first / w->part_lanes;
  weir_value *bits = size > w->part_lanes
                         ? weir_lane_bits(w, mask)
                         : weir_mask_bits(w->b, weir_explicit_mask(w, mask).at[part]);
  bits = weir_llvm_lshr_imm(w->b, bits, size > w->part_lanes ? first : first % w->part_lanes);
  return weir_llvm_resize(w->b, weir_int_type(w->b, size), bits, false);
}

// Returns whether the op's first operand is uniform, and has been made its result.
static bool passes_uniform_value(weir_widener *w, const weir_op *op) {
  weir_wide value = weir_wide_of(w, weir_op_operand(op, 0));
  if (value.shape.kind == WEIR_UNIFORM) weir_define(w, weir_op_result(op, 0), value);
  return value.shape.kind == WEIR_UNIFORM;
}

// ---- The ops

void weir_widen_ballot(weir_widener *w, const weir_op *op) {
  weir_parts votes = weir_intersect(w, w->mask, weir_parts_of(w, weir_simt_ballot_predicate(op)));
  weir_parts words = {0};
  unsigned size = w->facts.subgroup_size;
  for (unsigned i = 0; i < w->gang.lanes / size; i++) {
    weir_value *bits = bits_of_subgroup(w, votes, i);
    if (weir_simt_ballot_high(op))
      bits = size > 32 ? weir_llvm_lshr_imm(w->b, bits, 32) : weir_llvm_i32(w->b, 0);
    words.at[i] = weir_llvm_resize(w->b, weir_int_type(w->b, 32), bits, false);
  }
  weir_define_each(w, weir_op_result(op, 0), words, size);
}

void weir_widen_broadcast_first(weir_widener *w, const weir_op *op) {
  if (passes_uniform_value(w, op)) return;
  subgroups s = regroup(w, op, weir_parts_of(w, weir_simt_broadcast_first_value(op)));
  weir_parts firsts = {0};
  for (unsigned i = 0; i < s.count; i++)
    firsts.at[i] =
        read_lane(w->b, &s, i, weir_llvm_cttz(w->b, bits_of_subgroup(w, w->mask, i), false));
  weir_define_each(w, weir_op_result(op, 0), firsts, s.size);
}

// Where the lanes that are read are known when compiling.
static weir_value *rearrange(weir_builder *b, const subgroups *s, unsigned index,
                             weir_shape source) {
  int64_t picks[WEIR_MAX_LANES];
  for (unsigned lane = 0; lane < s->vector_lanes; lane++)
    picks[lane] =
        (lane & -s->size) + (weir_step(source, index * s->vector_lanes + lane) & (s->size - 1));
  return weir_llvm_shuffle(b, s->vectors.at[index], NULL, (weir_ints){picks, s->vector_lanes});
}

// LLVM knows this as one variable permutation, if a register holds the vector. A wider one it would
// spill anew for each lane, so that is put in memory here, once.
static weir_value *permute(weir_widener *w, const subgroups *s, unsigned index,
                           weir_value *sources) {
  weir_builder *b = w->b;
  int64_t starts[WEIR_MAX_LANES];
  for (unsigned lane = 0; lane < s->vector_lanes; lane++) starts[lane] = lane & -s->size;
  sources = weir_llvm_and_imm(b, sources, s->size - 1);
  sources = weir_llvm_or(
      b, sources, weir_llvm_numbers(b, weir_int_type(b, 32), (weir_ints){starts, s->vector_lanes}));
  weir_value *elements[WEIR_MAX_LANES], *vector = s->vectors.at[index], *staged = NULL;
  bool are_bools = weir_element_width(weir_value_type(vector)) == 1;
  if (are_bools) vector = weir_llvm_to_width(b, 32, vector);
  const weir_type *element = weir_element_type(weir_value_type(vector));
  if (s->vector_lanes > w->part_lanes) {
    staged = weir_simt_scratch(b, SCRATCH_DATA);
    weir_llvm_store_unaligned(b, vector, staged);
  }
  for (unsigned lane = 0; lane < s->vector_lanes; lane++) {
    weir_value *source = weir_llvm_extract(b, sources, lane);
    elements[lane] = staged ? weir_llvm_load_unaligned(
                                  b, element, weir_staged_element(b, staged, 0, element, source))
                            : weir_llvm_extractelement(b, vector, source);
  }
  vector = weir_llvm_compose(b, weir_value_type(vector), (weir_values){elements, s->vector_lanes});
  return are_bools ? weir_llvm_to_width(b, 1, vector) : vector;
}

void weir_widen_shuffle(weir_widener *w, const weir_op *op) {
  if (passes_uniform_value(w, op)) return;
  subgroups s = regroup(w, op, weir_parts_of(w, weir_simt_shuffle_value(op)));
  weir_wide source = weir_wide_of(w, weir_simt_shuffle_lane(op));
  weir_parts results = {0};
  if (source.shape.kind == WEIR_UNIFORM) {
    for (unsigned i = 0; i < s.count; i++)
      results.at[i] = read_lane(w->b, &s, i, source.bases.at[0]);
    weir_define_each(w, weir_op_result(op, 0), results, s.size);
    return;
  }
  bool is_fixed = source.shape.kind == WEIR_LINEAR && !source.shape.is_speculative &&
                  source.shape.low_zeros >= weir_low_zeros_in(s.size);
  weir_parts sources = weir_regroup(w, weir_spread(w, &source), s.vector_lanes);
  for (unsigned i = 0; i < w->gang.lanes / s.vector_lanes; i++)
    results.at[i] =
        is_fixed ? rearrange(w->b, &s, i, source.shape) : permute(w, &s, i, sources.at[i]);
  define_vectors(w, op, results);
}

void weir_widen_reduce(weir_widener *w, const weir_op *op) {
  weir_simt_combine kind = weir_simt_reduce_kind(op);
  weir_wide identity = weir_wide_uniform(weir_simt_identity(w->b, kind, weir_result_type(op)));
  weir_parts values = weir_parts_of(w, weir_simt_reduce_value(op));
  weir_parts identities = weir_spread(w, &identity);
  for_each_part(part, w) values.at[part] =
      weir_blend(w->b, w->mask.at[part], values.at[part], identities.at[part]);
  subgroups s = regroup(w, op, values);
  for (unsigned i = 0; i < w->gang.lanes / s.vector_lanes; i++)
    s.vectors.at[i] = weir_scan(w->b, kind, weir_simt_reduce_scan(op),
                                (unsigned)weir_simt_reduce_cluster(op), s.vectors.at[i]);
  if (weir_shape_of(w->shapes, weir_op_result(op, 0)).kind == WEIR_VARYING) {
    define_vectors(w, op, s.vectors);
    return;
  }
  weir_parts totals = {0};
  for (unsigned i = 0; i < s.count; i++)
    totals.at[i] = read_lane(w->b, &s, i, weir_llvm_i32(w->b, 0));
  weir_define_each(w, weir_op_result(op, 0), totals, s.size);
}
