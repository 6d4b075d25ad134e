// The built-in variables, as pure computations.
#include "lowering.h"

weir_value *weir_build_lane(weir_builder *b) {
  weir_value *index = weir_simt_local_index(b);
  return weir_llvm_and_imm(b, index, weir_subgroup_size_at(b) - 1);
}

weir_value *weir_build_lane_mask(weir_builder *b, weir_llvm_predicate relation) {
  unsigned size = (unsigned)weir_subgroup_size_at(b);
  weir_value *lane =
      weir_llvm_resize(b, weir_int_type(b, WEIR_MAX(size, 32U)), weir_build_lane(b), false);
  if (relation == WEIR_LLVM_EQ) return weir_llvm_shl(b, weir_llvm_int_like(b, lane, 1), lane);
  bool starts_above = relation == WEIR_LLVM_UGT || relation == WEIR_LLVM_ULE;
  weir_value *mask = weir_llvm_shl(b, weir_llvm_int_like(b, lane, starts_above ? -2 : -1), lane);
  if (relation == WEIR_LLVM_ULT || relation == WEIR_LLVM_ULE) return weir_llvm_not(b, mask);
  return weir_llvm_and_imm(b, mask, (int64_t)weir_zero_extend(UINT64_MAX, size));
}

weir_value *weir_build_ballot_value(weir_builder *b, const weir_type *type, weir_value *bits) {
  if (!weir_is_vector(type)) return weir_llvm_resize(b, type, bits, false);
  const weir_type *word = weir_element_type(type);
  weir_value *words = weir_llvm_constant_int(b, type, 0);
  for (unsigned i = 0, first = 0;
       i < weir_element_count(type) && first < weir_bit_width(weir_value_type(bits));
       i++, first += weir_bit_width(word))
    words = weir_llvm_insert(
        b, words, weir_llvm_resize(b, word, weir_llvm_lshr_imm(b, bits, first), false), i);
  return words;
}

// ---- Each of these builds an integer: the built-in, or coordinate `arg` of it.

typedef weir_value *build_fn(weir_builder *b, const weir_lowering *lowering, int32_t arg);

static weir_value *number(weir_builder *b, const weir_lowering *lowering, int32_t arg) {
  (void)lowering;
  return weir_llvm_i32(b, arg);
}

static weir_value *local_size(weir_builder *b, const weir_lowering *lowering, int32_t dimension) {
  return weir_llvm_i32(b, lowering->local_size[dimension]);
}

/// A quad is four lanes in a row. Under DerivativeGroupQuads it must also be a square of ids, so
/// the ids are dealt out to the lanes square by square.
static bool has_square_quads(const weir_lowering *lowering) {
  return lowering->derivative_group == WEIR_SPIRV_EXECUTION_MODE_DERIVATIVE_GROUP_QUADS_NV;
}

static weir_value *local_id(weir_builder *b, const weir_lowering *lowering, int32_t dimension) {
  const int64_t *size = lowering->local_size;
  if (size[dimension] == 1) return weir_llvm_i32(b, 0);
  if (!has_square_quads(lowering) || dimension == 2) return weir_simt_local_id(b, dimension);
  weir_value *index = weir_simt_local_index(b);
  weir_value *square = weir_llvm_udiv_imm(b, index, dimension ? 2 * size[0] : 4);
  weir_value *corner = weir_llvm_mul_imm(b, weir_llvm_urem_imm(b, square, size[dimension] / 2), 2);
  return weir_llvm_add(b, corner, weir_llvm_and_imm(b, weir_llvm_lshr_imm(b, index, dimension), 1));
}

static weir_value *group_id(weir_builder *b, const weir_lowering *lowering, int32_t dimension) {
  (void)lowering;
  return weir_simt_group_id(b, dimension);
}

static weir_value *group_count(weir_builder *b, const weir_lowering *lowering, int32_t dimension) {
  (void)lowering;
  return weir_simt_group_count(b, dimension);
}

static weir_value *global_id(weir_builder *b, const weir_lowering *lowering, int32_t dimension) {
  weir_value *group = weir_simt_group_id(b, dimension);
  weir_value *first = weir_llvm_mul(b, group, local_size(b, lowering, dimension));
  return weir_llvm_add(b, first, local_id(b, lowering, dimension));
}

static weir_value *local_index(weir_builder *b, const weir_lowering *lowering, int32_t arg) {
  (void)arg;
  if (!has_square_quads(lowering)) return weir_simt_local_index(b);
  weir_value *index = local_id(b, lowering, 2);
  for (int32_t i = 1; i >= 0; i--) {
    index = weir_llvm_mul_imm(b, index, lowering->local_size[i]);
    index = weir_llvm_add(b, index, local_id(b, lowering, i));
  }
  return index;
}

static weir_value *subgroup_id(weir_builder *b, const weir_lowering *lowering, int32_t arg) {
  (void)arg;
  return weir_llvm_lshr_imm(b, weir_simt_local_index(b),
                            __builtin_ctz((unsigned)lowering->subgroup_size));
}

static weir_value *subgroup_size(weir_builder *b, const weir_lowering *lowering, int32_t arg) {
  (void)arg;
  return weir_llvm_i32(b, lowering->subgroup_size);
}

static weir_value *subgroup_count(weir_builder *b, const weir_lowering *lowering, int32_t arg) {
  (void)arg;
  return weir_llvm_i32(b,
                       (weir_simt_invocations(lowering->kernel) - 1) / lowering->subgroup_size + 1);
}

static weir_value *lane(weir_builder *b, const weir_lowering *lowering, int32_t arg) {
  (void)lowering, (void)arg;
  return weir_build_lane(b);
}

static weir_value *lane_mask(weir_builder *b, const weir_lowering *lowering, int32_t relation) {
  (void)lowering;
  return weir_build_lane_mask(b, (weir_llvm_predicate)relation);
}

typedef enum shape { SCALAR, COORDINATES, MASK } shape;

static const struct built_in {
  weir_spirv_built_in name;
  shape shape;
  build_fn *build;
  int32_t arg;
} built_ins[] = {
    {WEIR_SPIRV_BUILT_IN_GLOBAL_INVOCATION_ID, COORDINATES, global_id, 0},
    {WEIR_SPIRV_BUILT_IN_LOCAL_INVOCATION_ID, COORDINATES, local_id, 0},
    {WEIR_SPIRV_BUILT_IN_WORKGROUP_ID, COORDINATES, group_id, 0},
    {WEIR_SPIRV_BUILT_IN_NUM_WORKGROUPS, COORDINATES, group_count, 0},
    {WEIR_SPIRV_BUILT_IN_WORKGROUP_SIZE, COORDINATES, local_size, 0},
    {WEIR_SPIRV_BUILT_IN_LOCAL_INVOCATION_INDEX, SCALAR, local_index, 0},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_ID, SCALAR, subgroup_id, 0},
    {WEIR_SPIRV_BUILT_IN_NUM_SUBGROUPS, SCALAR, subgroup_count, 0},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_SIZE, SCALAR, subgroup_size, 0},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_LOCAL_INVOCATION_ID, SCALAR, lane, 0},
    {WEIR_SPIRV_BUILT_IN_DEVICE_INDEX, SCALAR, number, 0},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_EQ_MASK, MASK, lane_mask, WEIR_LLVM_EQ},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_GE_MASK, MASK, lane_mask, WEIR_LLVM_UGE},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_GT_MASK, MASK, lane_mask, WEIR_LLVM_UGT},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_LE_MASK, MASK, lane_mask, WEIR_LLVM_ULE},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_LT_MASK, MASK, lane_mask, WEIR_LLVM_ULT},
};

static weir_value *build(weir_builder *b, const weir_lowering *lowering, const struct built_in *row,
                         const weir_type *type) {
  if (row->shape != MASK && weir_element_count(type) != (row->shape == SCALAR ? 1 : 3)) return NULL;
  if (row->shape != COORDINATES)
    return weir_build_ballot_value(b, type, row->build(b, lowering, row->arg));
  weir_value *coordinates[3];
  for (int32_t i = 0; i < 3; i++)
    coordinates[i] =
        weir_llvm_resize(b, weir_element_type(type), row->build(b, lowering, i), false);
  return weir_llvm_compose(b, type, (weir_values){coordinates, 3});
}

weir_value *weir_build_built_in(weir_builder *b, const weir_lowering *lowering, int64_t built_in,
                                const weir_type *type) {
  for (size_t i = 0; i < WEIR_COUNT_OF(built_ins); i++)
    if (built_ins[i].name == built_in) return build(b, lowering, &built_ins[i], type);
  return NULL;
}
