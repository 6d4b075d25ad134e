// Collectives over a whole workgroup. Subgroups combine their own values, and the first invocations
// then combine the subgroups' in the same way, until one subgroup holds them all.
#include "opencl/opencl.h"

typedef struct collective {
  weir_builder *b;
  weir_lowering *lowering;
  weir_simt_combine kind;
  weir_value *index; ///< The local one.
} collective;

static weir_value *offset_of(const collective *c, weir_value *index, const weir_type *type) {
  weir_value *wide = weir_llvm_sext(c->b, weir_int_type(c->b, 64), index);
  return weir_llvm_mul(c->b, wide, weir_llvm_i64(c->b, weir_bit_width(type) / 8));
}

/// The `value` that invocation `source` has.
static weir_value *exchange(const collective *c, weir_value *value, weir_value *source) {
  weir_builder *b = c->b;
  weir_opencl *opencl = c->lowering->opencl;
  uint64_t bytes = (uint64_t)weir_simt_invocations(c->lowering->kernel) * sizeof(uint64_t);
  if (!opencl->exchange)
    opencl->exchange = weir_allocate(b, c->lowering, WEIR_SIMT_WORKGROUP, bytes);
  const weir_type *type = weir_value_type(value);
  weir_value *size = weir_llvm_i64(b, (int64_t)bytes);
  weir_simt_store(b, value, opencl->exchange, offset_of(c, c->index, type), size);
  weir_simt_barrier(b);
  value = weir_simt_load(b, type, opencl->exchange, offset_of(c, source, type), size);
  weir_simt_barrier(b);
  return value;
}

static weir_value *scan_subgroup(const collective *c, weir_value *value) {
  return weir_simt_reduce(c->b, value, c->kind, WEIR_SIMT_INCLUSIVE, c->lowering->subgroup_size);
}

static int64_t subgroups_of(const collective *c, int64_t count) {
  return (count - 1) / c->lowering->subgroup_size + 1;
}

/// Gives invocation N the total of subgroup N, from a scan in each subgroup. Here and below only
/// the first `count` invocations matter; what the others hold never reaches them.
static weir_value *gather_totals(const collective *c, weir_value *scanned, int64_t count) {
  weir_value *first = weir_llvm_mul_imm(c->b, c->index, c->lowering->subgroup_size);
  weir_value *last = weir_llvm_add_imm(c->b, first, c->lowering->subgroup_size - 1);
  return exchange(c, scanned, weir_llvm_umin_imm(c->b, last, count - 1));
}

static weir_value *reduce(const collective *c, weir_value *value, int64_t count) {
  weir_value *scanned = scan_subgroup(c, value);
  if (count <= c->lowering->subgroup_size)
    return exchange(c, scanned, weir_llvm_i32(c->b, count - 1));
  return reduce(c, gather_totals(c, scanned, count), subgroups_of(c, count));
}

/// The value that the invocation before `place` has, and whether there is one.
static weir_value *from_before(const collective *c, weir_value *value, weir_value *place,
                               weir_value **exists) {
  *exists = weir_llvm_icmp_imm(c->b, WEIR_LLVM_NE, place, 0);
  return exchange(c, value, weir_llvm_add_imm(c->b, place, -1));
}

static weir_value *scan_inclusive(const collective *c, weir_value *value, int64_t count) {
  weir_value *scanned = scan_subgroup(c, value), *exists;
  if (count <= c->lowering->subgroup_size) return scanned;
  weir_value *totals = scan_inclusive(c, gather_totals(c, scanned, count), subgroups_of(c, count));
  weir_value *subgroup = weir_llvm_udiv_imm(c->b, c->index, c->lowering->subgroup_size);
  weir_value *earlier = from_before(c, totals, subgroup, &exists);
  return weir_llvm_select(c->b, exists, weir_simt_combined(c->b, c->kind, earlier, scanned),
                          scanned);
}

static weir_value *scan_exclusive(const collective *c, weir_value *value, int64_t count) {
  weir_value *exists, *earlier = from_before(c, scan_inclusive(c, value, count), c->index, &exists);
  return weir_llvm_select(c->b, exists, earlier,
                          weir_simt_identity(c->b, c->kind, weir_value_type(value)));
}

// ---- Patterns

/// The flat index of the local id that a broadcast names.
static weir_value *source_of(const collective *c, weir_value *id) {
  const weir_type *i32 = weir_int_type(c->b, 32), *type = weir_value_type(id);
  if (!weir_is_vector(type)) return weir_llvm_resize(c->b, i32, id, false);
  weir_value *index = weir_llvm_i32(c->b, 0);
  for (size_t i = WEIR_MIN(weir_element_count(type), 3); i-- > 0;) {
    weir_value *coordinate = weir_llvm_resize(c->b, i32, weir_llvm_extract(c->b, id, i), false);
    index = weir_llvm_mul_imm(c->b, index, c->lowering->local_size[i]);
    index = weir_llvm_add(c->b, index, coordinate);
  }
  return index;
}

/// Votes have no group operation, which reads as Reduce.
static int64_t group_operation(const weir_op *op) {
  return weir_op_attr_fields(op).count > 1 ? weir_attr_int(weir_op_attr_field(op, 1)) : 0;
}

static weir_value *apply(const collective *c, const weir_match *m, weir_value *value) {
  int64_t count = weir_simt_invocations(c->lowering->kernel);
  if (weir_op_is(m->op, &weir_spirv_group_broadcast_op))
    return exchange(c, value, source_of(c, m->operands.at[1]));
  switch (group_operation(m->op)) {
  case WEIR_SPIRV_GROUP_OPERATION_REDUCE: return reduce(c, value, count);
  case WEIR_SPIRV_GROUP_OPERATION_INCLUSIVE_SCAN: return scan_inclusive(c, value, count);
  case WEIR_SPIRV_GROUP_OPERATION_EXCLUSIVE_SCAN: return scan_exclusive(c, value, count);
  default: return weir_builder_fail(c->b, "a workgroup can only reduce and scan as a whole");
  }
}

/// Bools go between invocations as integers.
static weir_value *apply_to_scalar(const collective *c, const weir_match *m, weir_value *value) {
  const weir_type *type = weir_value_type(value);
  if (!weir_is_bool(type)) return apply(c, m, value);
  value = weir_llvm_zext(c->b, weir_int_type(c->b, 32), value);
  return weir_llvm_trunc(c->b, type, apply(c, m, value));
}

static weir_status lower_collective(weir_builder *b, const weir_match *m) {
  if (!weir_is_for_workgroup(m->op)) return weir_no_match(b, "its scope is not Workgroup");
  const weir_type *type = weir_converted_result_type(m);
  if (!type || !weir_bit_width(weir_element_type(type)))
    return weir_no_match(b, "only scalars and vectors go between invocations");
  collective c = {b, m->data, (weir_simt_combine)m->pattern->arg, weir_simt_local_index(b)};
  weir_value *value = m->operands.at[0];
  if (!weir_is_vector(type)) return weir_replace(b, m->op, apply_to_scalar(&c, m, value));
  for (size_t i = 0; i < weir_element_count(type); i++)
    value = weir_llvm_insert(b, value, apply_to_scalar(&c, m, weir_llvm_extract(b, value, i)), i);
  return weir_replace(b, m->op, value);
}

#define GROUP(op, kind)                                                                            \
  {.root = &weir_spirv_group_##op##_op, .rewrite = lower_collective, .arg = WEIR_SIMT_##kind}

const weir_patterns weir_opencl_collective_patterns =
    WEIR_PATTERNS(WEIR_GROUP_ARITHMETIC(GROUP), GROUP(all, AND), GROUP(any, OR),
                  {.root = &weir_spirv_group_broadcast_op, .rewrite = lower_collective});
