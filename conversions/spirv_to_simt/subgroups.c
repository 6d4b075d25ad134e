// Every subgroup op, from simt's four: ballot, shuffle, broadcast_first and reduce.
#include "lowering.h"

/// What each pattern's `arg_pointer` points to.
typedef struct recipe {
  weir_value *(*build_result)(weir_builder *b, const weir_match *m);
} recipe;

/// Bools go between lanes as integers.
static weir_value *shareable(weir_builder *b, weir_value *value) {
  const weir_type *type = weir_value_type(value);
  if (!weir_is_bool(weir_element_type(type))) return value;
  return weir_llvm_zext(b, weir_with_element_type(type, weir_int_type(b, 32)), value);
}

static weir_value *as_result(weir_builder *b, const weir_match *m, weir_value *value) {
  const weir_type *type = weir_converted_result_type(m);
  return weir_value_type(value) == type ? value : weir_llvm_resize(b, type, value, false);
}

// ---- Votes and ballots

static weir_value *elect(weir_builder *b, const weir_match *m) {
  (void)m;
  weir_value *lane = weir_build_lane(b);
  return weir_llvm_icmp(b, WEIR_LLVM_EQ, lane, weir_simt_broadcast_first(b, lane));
}

static weir_value *in_all_lanes(weir_builder *b, weir_value *predicate) {
  weir_value *fails = weir_llvm_not(b, predicate);
  return weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_simt_whole_ballot(b, fails), 0);
}

static weir_value *all(weir_builder *b, const weir_match *m) {
  return in_all_lanes(b, m->operands.at[0]);
}

static weir_value *any(weir_builder *b, const weir_match *m) {
  return weir_llvm_icmp_imm(b, WEIR_LLVM_NE, weir_simt_whole_ballot(b, m->operands.at[0]), 0);
}

static weir_value *all_equal(weir_builder *b, const weir_match *m) {
  weir_value *value = shareable(b, m->operands.at[0]);
  weir_value *first = weir_simt_broadcast_first(b, value);
  const weir_type *type = weir_value_type(value);
  weir_value *is_equal = weir_is_float(weir_element_type(type))
                             ? weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OEQ, value, first)
                             : weir_llvm_icmp(b, WEIR_LLVM_EQ, value, first);
  return in_all_lanes(b, weir_is_vector(type) ? weir_llvm_reduce_and(b, is_equal) : is_equal);
}

static weir_value *ballot(weir_builder *b, const weir_match *m) {
  weir_value *bits = weir_simt_whole_ballot(b, m->operands.at[0]);
  return weir_build_ballot_value(b, weir_converted_result_type(m), bits);
}

/// The bits of the ballot in operand 0 that stand for lanes, as an i32 or an i64.
static weir_value *ballot_bits(weir_builder *b, const weir_match *m) {
  unsigned size = (unsigned)weir_subgroup_size_at(b);
  if (size == 64)
    return weir_llvm_bitcast(b, weir_int_type(b, 64),
                             weir_llvm_shuffle(b, m->operands.at[0], NULL, WEIR_INTS(0, 1)));
  return weir_llvm_and_imm(b, weir_llvm_extract(b, m->operands.at[0], 0),
                           (int64_t)weir_zero_extend(UINT64_MAX, size));
}

/// The bit that operand 1 names, or else this lane's.
static weir_value *ballot_bit(weir_builder *b, const weir_match *m) {
  weir_value *bits = ballot_bits(b, m);
  weir_value *index = m->operands.count > 1 ? m->operands.at[1] : weir_build_lane(b);
  bits = weir_llvm_lshr(b, bits, weir_llvm_resize(b, weir_value_type(bits), index, false));
  return weir_llvm_icmp_imm(b, WEIR_LLVM_NE, weir_llvm_and_imm(b, bits, 1), 0);
}

static int64_t group_operation(const weir_match *m) {
  return weir_attr_int(weir_op_attr_field(m->op, 1));
}

static weir_value *ballot_count(weir_builder *b, const weir_match *m) {
  weir_value *bits = ballot_bits(b, m);
  if (group_operation(m) == WEIR_SPIRV_GROUP_OPERATION_INCLUSIVE_SCAN)
    bits = weir_llvm_and(b, bits, weir_build_lane_mask(b, WEIR_LLVM_ULE));
  if (group_operation(m) == WEIR_SPIRV_GROUP_OPERATION_EXCLUSIVE_SCAN)
    bits = weir_llvm_and(b, bits, weir_build_lane_mask(b, WEIR_LLVM_ULT));
  return as_result(b, m, weir_llvm_ctpop(b, bits));
}

static weir_value *ballot_lowest(weir_builder *b, const weir_match *m) {
  return as_result(b, m, weir_llvm_cttz(b, ballot_bits(b, m), false));
}

static weir_value *ballot_highest(weir_builder *b, const weir_match *m) {
  weir_value *zeros = weir_llvm_ctlz(b, ballot_bits(b, m), false);
  return as_result(
      b, m,
      weir_llvm_sub(b, weir_llvm_int_like(b, zeros, weir_bit_width(weir_value_type(zeros)) - 1),
                    zeros));
}

// ---- Shuffles

static weir_value *broadcast_first(weir_builder *b, const weir_match *m) {
  weir_value *value = shareable(b, m->operands.at[0]);
  return as_result(b, m, weir_simt_broadcast_first(b, value));
}

static weir_value *from_lane(weir_builder *b, const weir_match *m, weir_value *lane) {
  weir_value *value = shareable(b, m->operands.at[0]);
  return as_result(b, m, weir_simt_shuffle(b, value, lane));
}

static weir_value *shuffle(weir_builder *b, const weir_match *m) {
  return from_lane(b, m, weir_llvm_to_width(b, 32, m->operands.at[1]));
}

enum { ADD, SUBTRACT, XOR };

static weir_value *relative_lane(weir_builder *b, const weir_match *m, int how) {
  static weir_value *(*const combine[])(weir_builder *, weir_value *, weir_value *) = {
      [ADD] = weir_llvm_add, [SUBTRACT] = weir_llvm_sub, [XOR] = weir_llvm_xor};
  weir_value *lane = weir_build_lane(b);
  return combine[how](b, lane, weir_llvm_to_width(b, 32, m->operands.at[1]));
}

static weir_value *shuffle_relative(weir_builder *b, const weir_match *m) {
  return from_lane(b, m, relative_lane(b, m, (int)m->pattern->arg));
}

/// Reads lane `place`, taken modulo `size`, of this lane's cluster of that size.
static weir_value *from_cluster(weir_builder *b, const weir_match *m, weir_value *place,
                                int32_t size) {
  weir_value *lane = weir_build_lane(b);
  weir_value *first = weir_llvm_and_imm(b, lane, -size);
  weir_value *within = weir_llvm_and_imm(b, place, size - 1);
  return from_lane(b, m, weir_llvm_or(b, first, within));
}

/// The size in the optional operand `index`. No cluster is larger than the subgroup.
static int32_t cluster_size(weir_builder *b, const weir_match *m, size_t index) {
  if (index >= m->operands.count) return weir_subgroup_size_at(b);
  uint64_t size = (uint64_t)weir_attr_int(weir_value_constant(m->operands.at[index]));
  if (!size || size & (size - 1))
    weir_builder_fail(b, "a cluster size must be a constant power of two");
  return (int32_t)WEIR_MIN(size, (uint64_t)weir_subgroup_size_at(b));
}

static weir_value *rotate(weir_builder *b, const weir_match *m) {
  weir_value *place = relative_lane(b, m, ADD);
  return from_cluster(b, m, place, cluster_size(b, m, 2));
}

static weir_value *quad_broadcast(weir_builder *b, const weir_match *m) {
  return from_cluster(b, m, weir_llvm_to_width(b, 32, m->operands.at[1]), 4);
}

/// Horizontal, vertical and diagonal are 0, 1 and 2.
static weir_value *quad_swap(weir_builder *b, const weir_match *m) {
  weir_value *direction = weir_llvm_to_width(b, 32, m->operands.at[1]);
  weir_value *flipped = weir_llvm_add(b, direction, weir_llvm_i32(b, 1));
  return from_lane(b, m, weir_llvm_xor(b, weir_build_lane(b), flipped));
}

// ---- Derivatives. A quad's lanes are top left, top right, bottom left and bottom right.

enum { ALONG_X = 1, ALONG_Y = 2, COARSE = 4 };

/// A coarse one is that of the quad's first lane.
static weir_value *difference(weir_builder *b, const weir_match *m, int32_t direction) {
  weir_value *start =
      weir_llvm_and_imm(b, weir_build_lane(b), m->pattern->arg & COARSE ? ~3 : ~direction);
  weir_value *far = from_lane(b, m, weir_llvm_or_imm(b, start, direction));
  return weir_llvm_fsub(b, far, from_lane(b, m, start));
}

/// With both directions, the sum of their magnitudes.
static weir_value *derivative(weir_builder *b, const weir_match *m) {
  const weir_lowering *lowering = m->data;
  if (!lowering->derivative_group)
    return weir_builder_fail(b, "a derivative needs the execution mode DerivativeGroupQuads or "
                                "DerivativeGroupLinear");
  int32_t direction = (int32_t)m->pattern->arg & (ALONG_X | ALONG_Y);
  if (direction != (ALONG_X | ALONG_Y)) return difference(b, m, direction);
  weir_value *across = weir_llvm_fabs(b, difference(b, m, ALONG_X));
  return weir_llvm_fadd(b, across, weir_llvm_fabs(b, difference(b, m, ALONG_Y)));
}

// ---- Arithmetic

#ifdef WEIR_SPIRV_HAS_GROUP_NON_UNIFORM_QUAD_ALL_KHR
static weir_value *quad_vote(weir_builder *b, const weir_match *m) {
  weir_value *vote = shareable(b, m->operands.at[0]);
  weir_simt_combine kind = (weir_simt_combine)m->pattern->arg;
  return as_result(b, m, weir_simt_reduce(b, vote, kind, WEIR_SIMT_NO_SCAN, 4));
}

#define QUAD_VOTES                                                                                 \
  ROW(group_non_uniform_quad_all_khr, quad_vote, .arg = WEIR_SIMT_AND),                            \
      ROW(group_non_uniform_quad_any_khr, quad_vote, .arg = WEIR_SIMT_OR),
#else
#define QUAD_VOTES
#endif

static weir_value *reduce(weir_builder *b, const weir_match *m) {
  weir_simt_scan scan = WEIR_SIMT_NO_SCAN;
  int32_t cluster = weir_subgroup_size_at(b);
  switch (group_operation(m)) {
  case WEIR_SPIRV_GROUP_OPERATION_REDUCE: break;
  case WEIR_SPIRV_GROUP_OPERATION_INCLUSIVE_SCAN: scan = WEIR_SIMT_INCLUSIVE; break;
  case WEIR_SPIRV_GROUP_OPERATION_EXCLUSIVE_SCAN: scan = WEIR_SIMT_EXCLUSIVE; break;
  case WEIR_SPIRV_GROUP_OPERATION_CLUSTERED_REDUCE: cluster = cluster_size(b, m, 1); break;
  default: return weir_builder_fail(b, "partitioned group operations are not supported on the CPU");
  }
  weir_value *value = shareable(b, m->operands.at[0]);
  weir_simt_combine kind = (weir_simt_combine)m->pattern->arg;
  return as_result(b, m, weir_simt_reduce(b, value, kind, scan, cluster));
}

static weir_status lower_subgroup_op(weir_builder *b, const weir_match *m) {
  weir_attrs attrs = weir_op_attr_fields(m->op);
  if (attrs.count && weir_attr_int(attrs.at[0]) != WEIR_SPIRV_SCOPE_SUBGROUP)
    return weir_no_match(b, "its scope must be Subgroup");
  for (size_t i = 0; i < m->operands.count; i++)
    if (!weir_bit_width(weir_element_type(weir_operand_type(m->op, i))))
      return weir_no_match(b, "only scalars and vectors go between lanes");
  const recipe *how = m->pattern->arg_pointer;
  return weir_replace(b, m->op, how->build_result(b, m));
}

#define ROW(op, build, ...)                                                                        \
  {.root = &weir_spirv_##op##_op,                                                                  \
   .rewrite = lower_subgroup_op,                                                                   \
   .name = #build,                                                                                 \
   .arg_pointer = &(const recipe){build},                                                          \
   __VA_ARGS__}
#define NON_UNIFORM(op, build) ROW(group_non_uniform_##op, build, )
#define RELATIVE(op, how) ROW(group_non_uniform_shuffle_##op, shuffle_relative, .arg = (how))
#define REDUCE(op, kind) ROW(group_non_uniform_##op, reduce, .arg = WEIR_SIMT_##kind)
#define GROUP(op, kind) ROW(group_##op, reduce, .arg = WEIR_SIMT_##kind)
#define DERIVATIVES(op, direction)                                                                 \
  ROW(op, derivative, .arg = (direction)), ROW(op##_fine, derivative, .arg = (direction)),         \
      ROW(op##_coarse, derivative, .arg = (direction) | COARSE)

// clang-format off
const weir_patterns weir_subgroup_patterns = WEIR_PATTERNS(
    QUAD_VOTES
    DERIVATIVES(dpdx, ALONG_X), DERIVATIVES(dpdy, ALONG_Y), DERIVATIVES(fwidth, ALONG_X | ALONG_Y),
    NON_UNIFORM(elect, elect),
    NON_UNIFORM(all, all),
    NON_UNIFORM(any, any),
    NON_UNIFORM(all_equal, all_equal),
    NON_UNIFORM(ballot, ballot),
    NON_UNIFORM(inverse_ballot, ballot_bit),
    NON_UNIFORM(ballot_bit_extract, ballot_bit),
    NON_UNIFORM(ballot_bit_count, ballot_count),
    NON_UNIFORM(ballot_find_lsb, ballot_lowest),
    NON_UNIFORM(ballot_find_msb, ballot_highest),
    NON_UNIFORM(broadcast, shuffle),
    NON_UNIFORM(broadcast_first, broadcast_first),
    NON_UNIFORM(shuffle, shuffle),
    NON_UNIFORM(rotate_khr, rotate),
    NON_UNIFORM(quad_broadcast, quad_broadcast),
    NON_UNIFORM(quad_swap, quad_swap),
    RELATIVE(xor, XOR), RELATIVE(up, SUBTRACT), RELATIVE(down, ADD),
    REDUCE(iadd, ADD), REDUCE(imul, MUL), REDUCE(fadd, FADD), REDUCE(fmul, FMUL),
    REDUCE(smin, SMIN), REDUCE(umin, UMIN), REDUCE(fmin, FMIN),
    REDUCE(smax, SMAX), REDUCE(umax, UMAX), REDUCE(fmax, FMAX),
    REDUCE(bitwise_and, AND), REDUCE(bitwise_or, OR), REDUCE(bitwise_xor, XOR),
    REDUCE(logical_and, AND), REDUCE(logical_or, OR), REDUCE(logical_xor, XOR),
    WEIR_GROUP_ARITHMETIC(GROUP),
    ROW(group_all, all, ),
    ROW(group_any, any, ),
    ROW(group_broadcast, shuffle, ),
    ROW(subgroup_all_khr, all, ),
    ROW(subgroup_any_khr, any, ),
    ROW(subgroup_all_equal_khr, all_equal, ),
    ROW(subgroup_ballot_khr, ballot, ),
    ROW(subgroup_first_invocation_khr, broadcast_first, ),
    ROW(subgroup_read_invocation_khr, shuffle, ));
// clang-format on
