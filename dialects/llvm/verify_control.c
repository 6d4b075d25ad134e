// Verifies functions, globals, calls and branches.
#include <stdlib.h>

#include "hooks.h"

static weir_status verify_value_types(const weir_op *op, weir_types types) {
  for (size_t i = 0; i < types.count; i++)
    if (!weir_llvm_is_value_type(types.at[i]))
      return weir_op_error(op, "uses %s, which is not a type of the llvm dialect",
                           weir_type_text(types.at[i]));
  return WEIR_OK;
}

static const weir_type *signature_of(const weir_op *function) {
  return weir_attr_type(weir_op_attr(function, "function_type"));
}

static const weir_type *type_of_global(const weir_op *global) {
  return weir_attr_type(weir_op_attr(global, "global_type"));
}

weir_status weir_llvm_verify_func(const weir_op *op) {
  weir_types results = weir_function_results(signature_of(op));
  if (results.count > 1) return weir_op_error(op, "may have one result at most");
  if (verify_value_types(op, results) != WEIR_OK) return WEIR_FAILED;
  return verify_value_types(op, weir_function_inputs(signature_of(op)));
}

weir_status weir_llvm_verify_call(const weir_op *op) {
  const weir_attr *name = weir_op_attr(op, "callee");
  const weir_op *callee = weir_symbol_lookup(op, name);
  if (weir_op_has_trait(callee, WEIR_UNREGISTERED)) return WEIR_OK;
  if (!weir_op_is(callee, &weir_llvm_func_op))
    return weir_op_error(op, "calls %s, which is not an llvm.func", weir_attr_text(name));
  const weir_type *type = signature_of(callee);
  if (!weir_values_have_types(weir_op_operands(op), weir_function_inputs(type)) ||
      !weir_values_have_types(weir_op_results(op), weir_function_results(type)))
    return weir_op_error(op, "does not match the callee's type %s", weir_type_text(type));
  return WEIR_OK;
}

weir_status weir_llvm_verify_return(const weir_op *op) {
  const weir_op *parent = weir_op_parent(op);
  if (weir_op_is(parent, &weir_llvm_global_op) &&
      !weir_values_have_types(weir_op_operands(op), WEIR_TYPES(type_of_global(parent))))
    return weir_op_error(op, "must give a value of type %s",
                         weir_type_text(type_of_global(parent)));
  if (weir_op_is(parent, &weir_llvm_func_op) &&
      !weir_values_have_types(weir_op_operands(op), weir_function_results(signature_of(parent))))
    return weir_op_error(op, "does not match the function's type %s",
                         weir_type_text(signature_of(parent)));
  return WEIR_OK;
}

// ---- Globals

weir_status weir_llvm_verify_global(const weir_op *op) {
  const weir_type *type = type_of_global(op);
  const weir_attr *value = weir_op_attr(op, "value");
  if (verify_value_types(op, WEIR_TYPES(type)) != WEIR_OK) return WEIR_FAILED;
  if (value && !weir_llvm_constant_has_type(value, type))
    return weir_op_error(op, "value is not a constant of type %s", weir_type_text(type));
  return WEIR_OK;
}

weir_status weir_llvm_verify_initializer(const weir_op *op) {
  weir_block *body = weir_op_body(op);
  if (!body) return WEIR_OK;
  if (weir_op_attr(op, "value")) return weir_op_error(op, "has both a value and an initializer");
  if (weir_block_next(body) || weir_block_args(body).count)
    return weir_op_error(op, "initializer must be one block with no arguments");
  weir_for_each_op (inner, body) {
    if (!weir_op_has_trait(inner, WEIR_PURE | WEIR_UNREGISTERED) &&
        !weir_op_is(inner, &weir_llvm_return_op))
      return weir_op_error(inner, "may not be in a global's initializer");
  }
  return WEIR_OK;
}

weir_status weir_llvm_verify_addressof(const weir_op *op) {
  const weir_attr *name = weir_op_attr(op, "global_name");
  const weir_op *symbol = weir_symbol_lookup(op, name);
  if (weir_op_has_trait(symbol, WEIR_UNREGISTERED)) return WEIR_OK;
  if (!weir_op_is(symbol, &weir_llvm_global_op) && !weir_op_is(symbol, &weir_llvm_func_op))
    return weir_op_error(op, "names %s, which is not an llvm.mlir.global or an llvm.func",
                         weir_attr_text(name));
  if (weir_llvm_address_space(result_type(op)) != int_attr(symbol, "addr_space"))
    return weir_op_error(op, "result must be in the address space of %s", weir_attr_text(name));
  return WEIR_OK;
}

// ---- Branches

weir_status weir_llvm_verify_weights(const weir_op *op) {
  const weir_attr *weights = weir_op_attr(op, "branch_weights");
  if (!weights || weir_attr_ints(weights).count == weir_op_successor_count(op)) return WEIR_OK;
  return weir_op_error(op, "must have one weight for each successor");
}

static int compare_cases(const void *first, const void *second) {
  int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
  return (a > b) - (a < b);
}

static weir_status verify_distinct_cases(const weir_op *op, size_t count) {
  weir_arena *arena = weir_arena_create(weir_op_context(op));
  int64_t *cases = WEIR_NEW(arena, int64_t, count);
  for (size_t i = 0; i < count; i++) cases[i] = weir_llvm_switch_case(op, i);
  qsort(cases, count, sizeof *cases, compare_cases);
  weir_status status = WEIR_OK;
  for (size_t i = 1; i < count && status == WEIR_OK; i++)
    if (cases[i] == cases[i - 1])
      status = weir_op_error(op, "has case %lld twice", (long long)cases[i]);
  weir_arena_destroy(arena);
  return status;
}

weir_status weir_llvm_verify_switch(const weir_op *op) {
  const weir_attr *values = weir_op_attr(op, "case_values");
  size_t count = weir_op_successor_count(op) - 1;
  bool matches = count ? weir_attr_is(values, &weir_dense_attr_def) &&
                             weir_attr_type(values) == weir_vector_type(operand_type(op, 0), count)
                       : !values;
  if (!matches) return weir_op_error(op, "must have a value of its operand's type for each case");
  if (count > 1 && verify_distinct_cases(op, count) != WEIR_OK) return WEIR_FAILED;
  return weir_llvm_verify_weights(op);
}
