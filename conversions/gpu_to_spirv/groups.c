// Ids, barriers, and what subgroups and workgroups compute together.
#include "lowering.h"

#define SUBGROUP WEIR_SPIRV_SCOPE_SUBGROUP

static weir_value *load_built_in(weir_builder *b, const weir_match *m, const char *built_in,
                                 bool is_vector) {
  const weir_type *word = weir_integer_type(b->context, 32);
  const weir_type *type =
      weir_spirv_pointer_type(is_vector ? weir_vector_type(word, 3) : word, CLASS(INPUT));
  const weir_attr *name = weir_string_attr(
      b->context, weir_str(weir_arena_format(weir_match_arena(m), "__builtin__%s__", built_in)));
  if (!weir_symbol_lookup(m->op, name)) {
    weir_builder top = weir_builder_before(
        weir_block_first_op(weir_op_body(weir_op_ancestor(m->op, WEIR_SYMBOL_TABLE))));
    weir_spirv_global_variable_set_built_in(
        weir_spirv_global_variable(&top, type, weir_attr_string(name)), weir_str(built_in));
  }
  return weir_spirv_load(b, weir_spirv_addressof(b, type, name));
}

static weir_value *lane_id(weir_builder *b, const weir_match *m) {
  return load_built_in(b, m, "SubgroupLocalInvocationId", false);
}

static weir_status lower_id(weir_builder *b, const weir_match *m) {
  const weir_attr *dimension = weir_op_attr(m->op, "dimension");
  weir_value *id = load_built_in(b, m, m->pattern->arg_pointer, dimension);
  if (dimension) id = weir_gpu_component(b, id, weir_attr_int(dimension));
  return weir_replace(
      b, m->op, weir_gpu_resized(b, id, weir_bit_width(weir_converted_result_type(m)), false));
}

static weir_status lower_block_dim(weir_builder *b, const weir_match *m) {
  int64_t size[3];
  if (!weir_gpu_workgroup_size(m->op, size))
    return weir_no_match(b, "the workgroup's size is unknown");
  return weir_replace(b, m->op,
                      weir_spirv_constant_int(b, weir_converted_result_type(m),
                                              size[weir_gpu_block_dim_dimension(m->op)]));
}

static weir_status lower_barrier(weir_builder *b, const weir_match *m) {
  weir_spirv_control_barrier(b, WEIR_SPIRV_SCOPE_WORKGROUP, WEIR_SPIRV_SCOPE_WORKGROUP,
                             // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): bits.
                             WEIR_SPIRV_MEMORY_SEMANTICS_ACQUIRE_RELEASE |
                                 WEIR_SPIRV_MEMORY_SEMANTICS_WORKGROUP_MEMORY |
                                 WEIR_SPIRV_MEMORY_SEMANTICS_UNIFORM_MEMORY);
  return weir_erase(b, m->op);
}

// ---- Subgroups

static weir_status lower_shuffle(weir_builder *b, const weir_match *m) {
  static const struct {
    const weir_op_def *shuffle, *source;
  } modes[] = {
      [WEIR_GPU_XOR] = {&weir_spirv_group_non_uniform_shuffle_xor_op, &weir_spirv_bitwise_xor_op},
      [WEIR_GPU_DOWN] = {&weir_spirv_group_non_uniform_shuffle_down_op, &weir_spirv_iadd_op},
      [WEIR_GPU_UP] = {&weir_spirv_group_non_uniform_shuffle_up_op, &weir_spirv_isub_op},
      [WEIR_GPU_IDX] = {&weir_spirv_group_non_uniform_shuffle_op, NULL}};
  struct weir_gpu_shuffle_converted_operands x = weir_gpu_shuffle_converted(m);
  weir_gpu_lane_choice mode = weir_gpu_shuffle_mode(m->op);
  weir_value *result = weir_op_result(
      weir_build_from_fields(b, modes[mode].shuffle, x.value, x.offset, (int64_t)SUBGROUP), 0);
  weir_value *source = modes[mode].source
                           ? weir_gpu_binary(b, modes[mode].source, lane_id(b, m), x.offset)
                           : x.offset;
  weir_value *is_valid = weir_spirv_uless_than(b, source, x.width);
  return weir_replace_all(b, m->op, WEIR_VALUES(result, is_valid));
}

static weir_status lower_rotate(weir_builder *b, const weir_match *m) {
  weir_value *lane = lane_id(b, m), *width = weir_gpu_word(b, weir_gpu_rotate_width(m->op));
  weir_value *source = weir_spirv_umod(
      b, weir_spirv_iadd(b, lane, weir_gpu_word(b, weir_gpu_rotate_offset(m->op))), width);
  weir_value *result = weir_spirv_group_non_uniform_shuffle(b, m->operands.at[0], source, SUBGROUP);
  weir_value *is_valid = weir_spirv_uless_than(b, lane, width);
  return weir_replace_all(b, m->op, WEIR_VALUES(result, is_valid));
}

/// Before SPIR-V 1.5, only a shuffle takes a lane that is no constant.
static weir_status lower_broadcast(weir_builder *b, const weir_match *m) {
  weir_value *const *x = m->operands.at;
  if (m->operands.count == 1)
    return weir_replace(b, m->op, weir_spirv_group_non_uniform_broadcast_first(b, x[0], SUBGROUP));
  bool is_plain =
      weir_value_constant(x[1]) && weir_gpu_has(m->data, CAPABILITY(GROUP_NON_UNIFORM_BALLOT));
  return weir_replace(b, m->op,
                      (is_plain ? weir_spirv_group_non_uniform_broadcast
                                : weir_spirv_group_non_uniform_shuffle)(b, x[0], x[1], SUBGROUP));
}

#define GROUP(name) &weir_spirv_group_non_uniform_##name##_op

static weir_value *reduce(weir_builder *b, const weir_op_def *def, weir_value *x,
                          weir_value *cluster) {
  int64_t operation =
      cluster ? WEIR_SPIRV_GROUP_OPERATION_CLUSTERED_REDUCE : WEIR_SPIRV_GROUP_OPERATION_REDUCE;
  return weir_op_result(weir_build_from_fields(b, def, x, cluster, (int64_t)SUBGROUP, operation),
                        0);
}

static weir_status lower_subgroup_reduce(weir_builder *b, const weir_match *m) {
  // By weir_vector_kind.
  static const weir_op_def *const reductions[] = {
      GROUP(iadd),        GROUP(imul), GROUP(umin), GROUP(smin),        GROUP(fmin),
      GROUP(umax),        GROUP(smax), GROUP(fmax), GROUP(bitwise_and), GROUP(bitwise_or),
      GROUP(bitwise_xor), GROUP(fmin), GROUP(fmax)};
  if (weir_gpu_subgroup_reduce_cluster_stride(m->op) > 1)
    return weir_no_match(b, "SPIR-V's clusters have no gaps");
  weir_vector_kind kind = (weir_vector_kind)weir_attr_int(weir_op_attr(m->op, "op"));
  weir_value *x = weir_gpu_as_number(b, m->operands.at[0]);
  const weir_op_def *def = reductions[kind];
  if (weir_is_float(weir_element_type(weir_value_type(x))) && kind <= WEIR_VECTOR_MUL)
    def = kind == WEIR_VECTOR_ADD ? GROUP(fadd) : GROUP(fmul);
  int32_t size = weir_gpu_subgroup_reduce_cluster_size(m->op);
  weir_value *cluster = size ? weir_gpu_word(b, size) : NULL, *result = reduce(b, def, x, cluster);
  if (kind >= WEIR_VECTOR_MINIMUMF) {
    weir_value *has_nan = reduce(b, GROUP(logical_or), weir_spirv_is_nan(b, x), cluster);
    result = weir_spirv_select(
        b, has_nan, weir_spirv_constant_float(b, weir_value_type(x), __builtin_nan("")), result);
  }
  return weir_replace(b, m->op, weir_gpu_narrowed(b, result, weir_result_type(m->op)));
}

// ---- Workgroups

/// A tree in workgroup memory: each step folds the upper part of what is left onto the lower.
static weir_status expand_all_reduce(weir_builder *b, const weir_match *m) {
  int64_t size[3];
  if (!weir_gpu_all_reduce_uniform(m->op))
    return weir_no_match(b, "it needs barriers, so it must be marked 'uniform'");
  if (!weir_gpu_workgroup_size(m->op, size))
    return weir_no_match(b, "the workgroup's size is unknown");
  const weir_type *type = weir_result_type(m->op);
  const weir_op_def *combiner =
      weir_vector_combiner((weir_vector_kind)weir_attr_int(weir_op_attr(m->op, "op")), type);
  int64_t count = size[0] * size[1] * size[2];
  weir_memref_spec spec = {.element = type,
                           .shape = {&count, 1},
                           .memory_space = weir_enum_attr(
                               b->context, &weir_gpu_address_space_attr_def, WEIR_GPU_WORKGROUP)};
  weir_value *shared =
      weir_memref_alloc(b, weir_memref_type(&spec), WEIR_NO_VALUES, WEIR_NO_VALUES);
  weir_value *id = weir_gpu_resized(b, load_built_in(b, m, "LocalInvocationIndex", false),
                                    ((weir_gpu_target *)m->data)->index_width, false);
  id = weir_gpu_cast(b, id, weir_index_type(b->context));
  weir_memref_store(b, weir_op_operand(m->op, 0), shared, WEIR_VALUES(id));
  for (int64_t half; count > 1; count = half) {
    half = (count + 1) / 2;
    weir_gpu_barrier(b);
    weir_op *guard =
        weir_scf_if(b, WEIR_NO_TYPES,
                    weir_arith_cmpi(b, id, weir_arith_index(b, count - half), WEIR_ARITH_ULT));
    weir_builder in = weir_scf_enter(b, guard, 0, WEIR_NO_VALUES);
    weir_value *partner = weir_arith_addi(&in, id, weir_arith_index(&in, half));
    weir_value *own = weir_memref_load(&in, shared, WEIR_VALUES(id)),
               *other = weir_memref_load(&in, shared, WEIR_VALUES(partner));
    weir_memref_store(&in, weir_gpu_binary(&in, combiner, own, other), shared, WEIR_VALUES(id));
    weir_scf_leave(b, &in, WEIR_NO_VALUES);
  }
  weir_gpu_barrier(b);
  weir_value *zero = weir_arith_index(b, 0),
             *total = weir_memref_load(b, shared, WEIR_VALUES(zero));
  weir_gpu_barrier(b);
  return weir_replace(b, m->op, total);
}

#define ID(op, built_in)                                                                           \
  {.root = &weir_gpu_##op##_op, .rewrite = lower_id, .name = "lower_id", .arg_pointer = (built_in)}

const weir_patterns weir_gpu_group_patterns =
    WEIR_PATTERNS(ID(thread_id, "LocalInvocationId"), ID(block_id, "WorkgroupId"),
                  ID(global_id, "GlobalInvocationId"), ID(grid_dim, "NumWorkgroups"),
                  ID(lane_id, "SubgroupLocalInvocationId"), ID(subgroup_id, "SubgroupId"),
                  ID(subgroup_size, "SubgroupSize"), ID(num_subgroups, "NumSubgroups"),
                  {.root = &weir_gpu_block_dim_op, .rewrite = lower_block_dim},
                  {.root = &weir_gpu_barrier_op, .rewrite = lower_barrier},
                  {.root = &weir_gpu_shuffle_op, .rewrite = lower_shuffle},
                  {.root = &weir_gpu_rotate_op, .rewrite = lower_rotate},
                  {.root = &weir_gpu_subgroup_broadcast_op, .rewrite = lower_broadcast},
                  {.root = &weir_gpu_subgroup_reduce_op, .rewrite = lower_subgroup_reduce},
                  {.root = &weir_gpu_all_reduce_op, .rewrite = expand_all_reduce});
