// spirv-trim-parameters: removes the parameters that a function does not use, if it is only called.
#include <weir/analysis.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>

static bool has_unused_parameter(const weir_op *op) {
  if (!weir_op_is(op, &weir_spirv_func_op) || !weir_op_body(op)) return false;
  weir_values parameters = weir_block_args(weir_op_body(op));
  for (size_t i = 0; i < parameters.count; i++)
    if (!weir_value_first_use(parameters.at[i])) return !weir_spirv_is_root(op);
  return false;
}

static bool is_only_called(weir_ops users) {
  for (size_t i = 0; i < users.count; i++)
    if (!weir_op_is(users.at[i], &weir_spirv_function_call_op) ||
        weir_op_attr(users.at[i], "arg_attrs"))
      return false;
  return users.count;
}

static void trim(weir_pass *pass, weir_op *function, weir_ops calls) {
  weir_values parameters = weir_block_args(weir_op_body(function));
  weir_attrs old_attrs = weir_attr_elements(weir_spirv_func_arg_attrs(function));
  weir_value_vector kept = {0};
  weir_type_vector types = {0};
  weir_attr_vector attrs = {0};
  for (size_t i = 0; i < parameters.count; i++) {
    if (!weir_value_first_use(parameters.at[i])) continue;
    weir_push(pass->arena, &kept, parameters.at[i]);
    weir_push(pass->arena, &types, weir_value_type(parameters.at[i]));
    if (old_attrs.count) weir_push(pass->arena, &attrs, old_attrs.at[i]);
  }
  weir_value **arguments = WEIR_NEW(pass->arena, weir_value *, kept.count);
  for (size_t i = 0; i < calls.count; i++) {
    for (size_t j = 0; j < kept.count; j++)
      arguments[j] = weir_op_operand(calls.at[i], weir_value_index(kept.at[j]));
    weir_op_set_operand_field(calls.at[i], 0, (weir_values){arguments, kept.count});
  }
  weir_block_keep_args(weir_op_body(function), WEIR_AS(weir_values, kept));
  weir_types results = weir_function_results(weir_spirv_func_function_type(function));
  weir_spirv_func_set_function_type(
      function, weir_function_type(pass->context, WEIR_AS(weir_types, types), results));
  weir_op_set_attr(function, "arg_attrs",
                   attrs.count ? weir_array_attr(pass->context, WEIR_AS(weir_attrs, attrs)) : NULL);
}

static weir_status run(weir_pass *pass) {
  // Without an entry point, anything may be called from outside.
  if (!weir_spirv_has_entry_point(pass->root)) return WEIR_OK;
  weir_for_each_op (op, weir_op_body(pass->root)) {
    if (!has_unused_parameter(op)) continue;
    weir_ops users = weir_symbol_users(weir_pass_symbol_uses(pass, pass->root), op);
    if (is_only_called(users)) trim(pass, op, users);
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_trim_parameters_pass = {
    .name = "spirv-trim-parameters",
    .summary = "Removes the unused parameters of functions that are only called.",
    .anchor = &weir_spirv_module_op,
    .run = run,
};
