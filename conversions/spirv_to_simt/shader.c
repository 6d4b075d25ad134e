// Reads the execution modes of an entry point.
#include "lowering.h"

const weir_attr *weir_constant_of_symbol(const weir_op *symbol) {
  return weir_op_is(symbol, &weir_spirv_global_constant_op) ? weir_op_attr(symbol, "value") : NULL;
}

/// An operand of an execution mode as a number; 0 if it has not been specialized.
static int64_t mode_operand(const weir_op *mode, size_t index) {
  weir_attrs values = weir_attr_elements(weir_op_attr(mode, "values"));
  const weir_attr *value = index < values.count ? values.at[index] : NULL;
  if (weir_attr_is(value, &weir_symbol_attr_def))
    value = weir_constant_of_symbol(weir_symbol_lookup(mode, value));
  return weir_attr_is(value, &weir_integer_attr_def) ? weir_attr_int(value) : 0;
}

static void read_mode(weir_lowering *lowering, const weir_op *mode, int64_t *subgroup_count) {
  int64_t kind = weir_attr_int(weir_op_attr(mode, "execution_mode"));
  switch (kind) {
  case WEIR_SPIRV_EXECUTION_MODE_LOCAL_SIZE:
  case WEIR_SPIRV_EXECUTION_MODE_LOCAL_SIZE_ID:
    for (size_t i = 0; i < 3; i++) lowering->local_size[i] = mode_operand(mode, i);
    break;
  case WEIR_SPIRV_EXECUTION_MODE_SUBGROUP_SIZE:
    lowering->subgroup_size = (int32_t)mode_operand(mode, 0);
    break;
  case WEIR_SPIRV_EXECUTION_MODE_SUBGROUPS_PER_WORKGROUP:
  case WEIR_SPIRV_EXECUTION_MODE_SUBGROUPS_PER_WORKGROUP_ID:
    *subgroup_count = mode_operand(mode, 0);
    break;
  case WEIR_SPIRV_EXECUTION_MODE_DERIVATIVE_GROUP_QUADS_NV:
  case WEIR_SPIRV_EXECUTION_MODE_DERIVATIVE_GROUP_LINEAR_NV:
    lowering->derivative_group = (weir_spirv_execution_mode_kind)kind;
    break;
  default: weir_read_float_control(lowering, mode); break;
  }
}

/// MLIR states the subgroup size in an attribute of the function: a record of names and values.
static void read_entry_point_abi(weir_lowering *lowering, const weir_op *function) {
  const weir_attr *abi = weir_op_attr(function, "spirv.entry_point_abi");
  weir_attrs record = abi ? weir_attr_params(abi)->attrs : (weir_attrs){0};
  for (size_t i = 0; i + 1 < record.count; i += 2)
    if (weir_string_equal(weir_attr_string(record.at[i]), weir_str("subgroup_size")))
      lowering->subgroup_size = (int32_t)weir_attr_int(record.at[i + 1]);
}

static bool is_workgroup_size(const weir_op *op) {
  const weir_attr *built_in = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_BUILT_IN);
  return weir_spirv_decoration_word(built_in, -1) == WEIR_SPIRV_BUILT_IN_WORKGROUP_SIZE &&
         !weir_op_is(op, &weir_spirv_global_variable_op);
}

static void read_workgroup_size(weir_lowering *lowering, const weir_op *symbol) {
  const weir_attr *value = weir_constant_of_symbol(symbol);
  const weir_type *type = weir_spirv_symbol_type(symbol);
  bool is_known = value && weir_is_vector(type) && weir_element_count(type) == 3;
  for (size_t i = 0; i < 3; i++)
    lowering->local_size[i] =
        is_known ? weir_attr_int(weir_spirv_constant_element(value, type, i)) : 0;
}

static weir_status check_local_size(const weir_op *entry_point, const int64_t size[3]) {
  uint64_t invocations = 1;
  for (size_t i = 0; i < 3; i++)
    invocations *= WEIR_MIN((uint64_t)size[i], WEIR_MAX_INVOCATIONS + 1);
  if (!invocations)
    return weir_op_error(entry_point, "needs a workgroup size of three positive constants, from "
                                      "LocalSize, LocalSizeId or the built-in WorkgroupSize");
  if (invocations > WEIR_MAX_INVOCATIONS)
    return weir_op_error(
        entry_point, "has a workgroup of %u x %u x %u, past the limit of %d invocations",
        (uint32_t)size[0], (uint32_t)size[1], (uint32_t)size[2], WEIR_MAX_INVOCATIONS);
  return WEIR_OK;
}

static weir_status check_quads(const weir_lowering *lowering, const weir_op *entry_point) {
  const int64_t *size = lowering->local_size;
  bool are_whole = lowering->derivative_group == WEIR_SPIRV_EXECUTION_MODE_DERIVATIVE_GROUP_QUADS_NV
                       ? size[0] % 2 == 0 && size[1] % 2 == 0
                       : size[0] * size[1] * size[2] % 4 == 0;
  if (!lowering->derivative_group || are_whole) return WEIR_OK;
  return weir_op_error(
      entry_point, "has a workgroup of %u x %u x %u, which %s cannot divide into quads",
      (uint32_t)size[0], (uint32_t)size[1], (uint32_t)size[2],
      weir_enum_name(&weir_spirv_execution_mode_attr_def, lowering->derivative_group));
}

weir_status weir_read_execution_modes(weir_lowering *lowering, const weir_pass *pass,
                                      const weir_op *entry_point) {
  const weir_op *built_in = NULL;
  int64_t subgroup_count = 0;
  read_entry_point_abi(lowering, weir_symbol_lookup(entry_point, weir_op_attr(entry_point, "fn")));
  weir_for_each_op (op, weir_op_body(lowering->module)) {
    if (weir_op_is(op, &weir_spirv_execution_mode_op) ||
        weir_op_is(op, &weir_spirv_execution_mode_id_op)) {
      if (weir_op_attr(op, "fn") == weir_op_attr(entry_point, "fn"))
        read_mode(lowering, op, &subgroup_count);
    } else if (is_workgroup_size(op)) built_in = op;
  }
  if (built_in) read_workgroup_size(lowering, built_in);
  if (weir_choose_local_size(lowering, pass, entry_point) ||
      check_local_size(entry_point, lowering->local_size) || check_quads(lowering, entry_point))
    return WEIR_FAILED;
  return weir_choose_subgroup_size(lowering, pass, entry_point, subgroup_count);
}
