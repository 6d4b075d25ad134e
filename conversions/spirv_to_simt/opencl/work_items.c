// The built-ins that shaders lack, from those that they have.
#include "opencl/opencl.h"

/// Builds an i64: the built-in, or one coordinate of it.
typedef weir_value *build_fn(weir_builder *b, const weir_lowering *lowering, size_t dimension);

static weir_value *coordinate(weir_builder *b, const weir_lowering *lowering,
                              weir_spirv_built_in built_in, size_t dimension) {
  const weir_type *type = weir_vector_type(weir_int_type(b, 64), 3);
  return weir_llvm_extract(b, weir_build_built_in(b, lowering, built_in, type), dimension);
}

static weir_value *local_size(weir_builder *b, const weir_lowering *lowering, size_t dimension) {
  return weir_llvm_i64(b, lowering->local_size[dimension]);
}

static weir_value *global_size(weir_builder *b, const weir_lowering *lowering, size_t dimension) {
  weir_value *groups = coordinate(b, lowering, WEIR_SPIRV_BUILT_IN_NUM_WORKGROUPS, dimension);
  return weir_llvm_mul(b, groups, local_size(b, lowering, dimension));
}

static weir_value *global_offset(weir_builder *b, const weir_lowering *lowering, size_t dimension) {
  (void)lowering, (void)dimension;
  return weir_llvm_i64(b, 0);
}

/// Over the dimensions from this one on.
static weir_value *linear_id(weir_builder *b, const weir_lowering *lowering, size_t dimension) {
  weir_value *id = coordinate(b, lowering, WEIR_SPIRV_BUILT_IN_GLOBAL_INVOCATION_ID, dimension);
  if (dimension == 2) return id;
  weir_value *row = linear_id(b, lowering, dimension + 1);
  weir_value *first = weir_llvm_mul(b, row, global_size(b, lowering, dimension));
  return weir_llvm_add(b, first, id);
}

/// Those that the launch named, or more if more are in use.
static weir_value *dimensions(weir_builder *b, const weir_lowering *lowering, size_t dimension) {
  weir_value *count = weir_llvm_i64(b, WEIR_MAX(lowering->opencl->dimensions, 1));
  for (dimension = (size_t)lowering->opencl->dimensions; dimension < 3; dimension++) {
    weir_value *size = global_size(b, lowering, dimension);
    weir_value *is_used = weir_llvm_icmp_imm(b, WEIR_LLVM_UGT, size, 1);
    count = weir_llvm_select(b, is_used, weir_llvm_i64(b, (int64_t)dimension + 1), count);
  }
  return count;
}

static weir_value *subgroup_count(weir_builder *b, const weir_lowering *lowering,
                                  size_t dimension) {
  (void)dimension;
  return weir_build_built_in(b, lowering, WEIR_SPIRV_BUILT_IN_NUM_SUBGROUPS, weir_int_type(b, 64));
}

static weir_value *subgroup_limit(weir_builder *b, const weir_lowering *lowering,
                                  size_t dimension) {
  (void)dimension;
  return weir_llvm_i64(b, lowering->subgroup_size);
}

/// Unlike a shader's, it counts only the lanes that have a work-item.
static weir_value *subgroup_size(weir_builder *b, const weir_lowering *lowering, size_t dimension) {
  int64_t count = weir_simt_invocations(lowering->kernel), rest = count % lowering->subgroup_size;
  weir_value *full = subgroup_limit(b, lowering, dimension);
  if (!rest) return full;
  weir_value *index = weir_simt_local_index(b);
  weir_value *is_full = weir_llvm_icmp_imm(b, WEIR_LLVM_ULT, index, count - rest);
  return weir_llvm_select(b, is_full, full, weir_llvm_i64(b, rest));
}

static const struct {
  weir_spirv_built_in name;
  size_t count;
  build_fn *build;
} built_ins[] = {
    {WEIR_SPIRV_BUILT_IN_GLOBAL_SIZE, 3, global_size},
    {WEIR_SPIRV_BUILT_IN_GLOBAL_OFFSET, 3, global_offset},
    {WEIR_SPIRV_BUILT_IN_ENQUEUED_WORKGROUP_SIZE, 3, local_size},
    {WEIR_SPIRV_BUILT_IN_GLOBAL_LINEAR_ID, 1, linear_id},
    {WEIR_SPIRV_BUILT_IN_WORK_DIM, 1, dimensions},
    {WEIR_SPIRV_BUILT_IN_NUM_ENQUEUED_SUBGROUPS, 1, subgroup_count},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_MAX_SIZE, 1, subgroup_limit},
    {WEIR_SPIRV_BUILT_IN_SUBGROUP_SIZE, 1, subgroup_size},
};

weir_value *weir_build_work_item(weir_builder *b, const weir_lowering *lowering, int64_t built_in,
                                 const weir_type *type) {
  for (size_t i = 0; i < WEIR_COUNT_OF(built_ins); i++) {
    size_t count = built_ins[i].count;
    if (built_ins[i].name != built_in || count != weir_element_count(type)) continue;
    weir_value *parts[3];
    for (size_t k = 0; k < count; k++)
      parts[k] =
          weir_llvm_resize(b, weir_element_type(type), built_ins[i].build(b, lowering, k), false);
    return weir_pack(b, type, (weir_values){parts, count});
  }
  return NULL;
}
